"""Rows, sections and captions in layouts that are common in apps."""

import pytest

from tests.real_flutter.running import Case


def rows(count):
    return [{"rows": "*", "count": count}]


CASES = [
    Case("groups_of_tiles", "tap Remove in the row with Ada", ["Remove Ada"]),
    Case("groups_of_tiles", "tap the first Remove under Guests", ["Remove Bob"]),
    Case("dated_builder", "tap Call under Yesterday", ["Call Cy"]),
    Case("dated_builder", "verify that the list has 3 rows", [], rows(3)),
    Case("mixed_builder", "verify that the list has 4 rows", [], rows(4)),
    Case("cards_with_details", "tap Cancel in the row with 5199", ["Cancel Bob"]),
    Case("cards_with_details", "verify that the list has 3 rows", [], rows(3)),
    Case("tappable_cards", "tap Star in the row with Bob and tap Cy", ["star Bob", "open Cy"]),
    Case("quantities", "type 2 into Eggs and tap Remove in the row with Milk", ["Eggs 2", "Remove Milk"]),
    Case("two_addresses", "type Cork into City under Shipping", ["Shipping City Cork"]),
    Case("two_addresses", "type Cork into City", [], ends="stopped"),
    *(
        Case(screen, "tick Bob", ["Bob true"])
        for screen in (
            "column_of_captions",
            "captions_placed",
            "captions_right_to_left",
            "captions_wrapped",
            "tile_subclass",
        )
    ),
    Case("switch_with_its_state", "turn on Bluetooth", ["Bluetooth true"]),
    Case("sliders_over_their_names", "set Bass to 1", ["Bass 1.0"]),
    Case("sliders_under_name_and_value", "set Age to 1", ["Age 1.0"]),
    Case("fields_under_name_and_help", "type Cork into City", ["City Cork"]),
    Case("hidden_things", "tap Ghost", [], ends="not_found"),
    Case(
        "hidden_things",
        'verify that "however long it gets" is shown',
        [],
        [{"text": "On a card"}, {"text": "to begin"}],
    ),
    Case("pin_behind_a_handler", "type 1234 into Code", ["code 1234"]),
    Case("pin_of_no_size", "type 1234 into Code", ["code 1234"]),
    Case("dialog_subclass", "tap Open and tap Stay in the dialog", ["Stay", "got null"]),
    Case("simple_dialog", "tap Open and choose Bob", ["got Bob"]),
    Case("dialog_with_a_field", "tap Open, type Bills into New folder and tap Create", ["got Bills"]),
    Case("sheet_that_grows", "tap Open and tap Street 3", ["got 3"]),
    Case("calendar", "tap Open, tap 15 and tap OK", ["got 2024-03-15 00:00:00.000"]),
    Case("action_sheet", "tap Open and tap Library", ["got Library"]),
    Case("search_view", "tap Find a colour and tap Green", ["Green"]),
    Case("drawer_and_tabs", "tap the star tab", [], [{"text": "Second mail"}, {"title": "Mail"}]),
    Case("drawer_and_tabs", "tap Open navigation menu and tap Trash", ["drawer 1"]),
]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_a_goal_does_what_it_says(case, jevd, app):
    case.play(jevd, app)
