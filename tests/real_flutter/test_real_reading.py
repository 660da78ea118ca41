"""How jevd reads the real framework's widgets."""

import pytest

from jevd.protocol.events import AppError
from tests.real_flutter.running import Case


def ticked(name):
    return [{"control": name, "checked": True}]


def cases(*each):
    return pytest.mark.parametrize("case", each, ids=str)


@cases(
    Case("all_button", "tap the All button", ["All"]),
    Case("all_checkbox", "tick the All checkbox", ["All true"], ticked("All")),
    Case("all_tab", "open the All tab", ["tab 0"]),
    Case("all_chip", "tap the All chip", ["All"]),
    Case("option_far_down", "tick Option 2", ["Option 2 true"], ticked("Option 2")),
    Case("zero_width_space", "tap Start", ["Start"], [{"text": "Next"}]),
    Case("panels", "expand Panel 2", ["panel 2 true"], [{"text": "Body 2"}]),
    Case("subclasses", "choose Large for Size", ["size Large"], [{"title": "Wardrobe"}, {"text": "Large"}]),
    Case("subclasses", "type Ada into Name", ["name Ada"]),
    Case("pin", "type 1234 into Code and tap Verify", ["code 1234", "Verify"]),
)
def test_a_name_means_its_own_control(case, jevd, app):
    case.play(jevd, app)


@cases(
    *(
        Case(screen, "tick Tue", ["Tue true"], ticked("Tue"))
        for screen in (
            "captions_before",
            "captions_after",
            "captions_after_a_heading",
            "captions_before_under_a_heading",
            "captions_in_a_table",
        )
    ),
    *(
        Case(screen, "turn on SMS alerts", ["SMS alerts true"], ticked("SMS alerts"))
        for screen in ("captions_below", "captions_below_in_a_row", "captions_below_flat")
    ),
    Case("captions_on_either_side", "tick Tue", [], ends="stopped"),
    Case("captions_in_a_matrix", "tick SMS in the row with Offers", ["Offers SMS true"]),
    Case("field_with_a_unit", "type 180 into Height", ["Height 180"]),
    Case("rows_of_fields", "tap Pin next to Straw hat", ["pin Straw hat"]),
    Case("radios_before", "choose No", ["chose No"], ticked("No")),
    Case("radios_after", "choose No", ["chose No"], ticked("No")),
    Case("min_and_max", "type 1 into Min and type 9 into Max", ["Min 1", "Max 9"]),
    Case("fields_with_help", "type Cork into City", ["City Cork"]),
    Case("caption_with_a_full_stop", "tick Remember me", ["remember true"]),
    Case("slider_under_its_value", "set Estimated value to 250", ["value 250"], [{"text": "$250"}]),
    Case("products_with_no_cards", "tap Buy under Toaster", ["buy Toaster"]),
    Case("products_with_no_cards", "tap Buy in the row with Blender", ["buy Blender"]),
    Case("products_in_one_column", "tap Buy under Toaster", ["buy Toaster"]),
)
def test_a_caption_goes_to_its_own_control(case, jevd, app):
    case.play(jevd, app)


@cases(
    *(
        Case(screen, "tap Delete in the row with Bob and tap Add", ["delete Bob", "add"])
        for screen in ("icons", "styled_icons", "cupertino_icons")
    ),
    Case("icons_of_another_font", "tap Delete in the row with Bob", [], ends="not_found"),
)
def test_an_icon_goes_by_its_name(case, jevd, app):
    case.play(jevd, app)


_NO_BOB = [{"no_text": "Bob"}]


@cases(
    Case("row_is_removed", "tap Remove in the row with Bob", ["Remove Bob"], _NO_BOB),
    Case("row_under_a_dialog", "tap Delete in the row with Bob", ["Delete Bob"], _NO_BOB, "failed"),
    Case("row_under_a_second_dialog", "delete Bob", ["Delete Bob", "Delete"], _NO_BOB, "failed"),
    Case("row_behind_loading", "tap Remove in the row with Bob", ["Remove Bob"], _NO_BOB, "failed"),
    Case("row_under_a_barrier", "tap Remove", ["Remove Bob"], _NO_BOB, "failed"),
    Case(
        "row_moves_to_the_end",
        "tap Remove in the row with Task 2",
        ["Remove Task 2"],
        [{"no_text": "Task 2"}],
        "failed",
    ),
)
def test_out_of_sight_is_not_gone(case, jevd, app):
    case.play(jevd, app)


@cases(
    Case("unpainted_spinner", "verify that the page shows Go", [], [{"showing": "busy", "negated": True}]),
    Case("spinner", "verify that the page shows Go", [], [{"showing": "busy"}]),
    Case("text_in_plain_sight", "tap Go", ["Go"], [{"text": "Shipped"}]),
    Case("text_past_an_ellipsis", "tap Go", ["Go"], [{"text": "Order 5198"}]),
    *(
        Case(f"text_{how}", "tap Go", ["Go"], [{"text": "Shipped"}], "failed", {"check_seconds": 0.2})
        for how in (
            *("moved_out_of_a_clip", "past_a_height_factor", "outside_a_stack", "in_no_height", "clear", "clear_span"),
            *("past_an_ellipsis", "past_its_last_line", "past_its_box", "past_an_ellipsis_in_a_tile"),
            *("faded_out", "scaled_to_nothing", "of_no_size"),
        )
    ),
)
def test_only_text_that_can_be_seen_is_shown(case, jevd, app):
    case.play(jevd, app)


@cases(
    Case("sound_handler", "tap Save", ["Save"], [{"text": "Saved"}]),
    Case("red_box", "tap Open", ["Open"], [{"text": "Profile"}], "failed"),
    Case("handler_throws", "tap Save", ["Save"], [{"text": "Saved"}], "failed"),
    Case("handler_throws_to_a_crash_reporter", "tap Save", ["Save", "reported"], [{"text": "Saved"}], "failed"),
    Case("async_handler_throws", "tap Save", ["Save"], [{"text": "Saved"}], "failed"),
)
def test_an_app_that_breaks_fails(case, jevd, app):
    case.play(jevd, app)


@pytest.mark.parametrize("screen", ["handler_throws", "handler_throws_to_a_crash_reporter", "async_handler_throws"])
def test_an_error_is_reported_once(screen, jevd, app):
    app.open(screen)
    events = jevd.events(run=jevd.run(app.target, "tap Save").run)
    (message,) = (each.message for each in events if isinstance(each, AppError))
    assert message.endswith("Bad state: disk full")
