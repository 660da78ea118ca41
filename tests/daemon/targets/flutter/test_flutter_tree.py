"""What the widget tree tells, on replies that were recorded from the real framework."""

from itertools import pairwise
from random import Random

import pytest

from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.recording.fit import namesakes
from jevd.daemon.language.selectors import named
from jevd.daemon.matching.find import Finder
from jevd.daemon.targets.flutter.icons import Icons, names_in
from jevd.daemon.targets.flutter.probe import read_probe
from jevd.daemon.targets.flutter.vm import RpcError
from jevd.protocol.recording import RecordedStep
from tests.fixtures.flutter_screens import PROBED

DAYS = ["Mon", "Tue", "Wed"]
ALERTS = ["Email alerts", "SMS alerts", "Push alerts"]
PEOPLE = ["Ada", "Bob", "Cy"]


def read(name, icons=None):
    return read_probe(PROBED[name], icons=icons).screen


def lists_on(name):
    return [[row.cells[0] for row in rows] for rows in read(name).index.rows.lists]


@pytest.mark.parametrize(
    ("name", "labels"),
    {
        "captions_before": DAYS,
        "captions_after": DAYS,
        "captions_after_a_heading": DAYS,
        "captions_before_under_a_heading": DAYS,
        "captions_in_a_table": DAYS,
        "captions_in_a_matrix": ["Push", "SMS"] * 2,
        "captions_on_either_side": [""] * 3,
        "captions_below": ALERTS,
        "captions_below_flat": ALERTS,
        "captions_below_in_a_row": ALERTS,
        "captions_placed": PEOPLE,
        "captions_right_to_left": PEOPLE,
        "captions_wrapped": [*PEOPLE, "Dee"],
        "radios_before": ["Yes", "No", "Maybe"],
        "min_and_max": ["Min", "Max"],
        "fields_with_help": ["Name", "City"],
        "field_with_a_unit": ["Weight", "Height"],
        "slider_under_its_value": ["Estimated value"],
        "sliders_over_their_names": ["Bass", "Treble"],
        "switch_with_its_state": ["Wi-Fi", "Bluetooth"],
        "pin": ["Code", "Verify"],
        "subclasses": ["Name", "Size"],
        "hidden_things": [],
    }.items(),
)
def test_each_control_has_its_own_caption(name, labels):
    assert [each.label for each in read(name).controls] == labels


@pytest.mark.parametrize(
    ("name", "lists"),
    {
        "products_with_no_cards": [["Kettle", "Toaster", "Blender"]],
        "products_in_one_column": [["Kettle", "Toaster", "Blender"]],
        "cards_with_details": [["Order 5198", "Order 5199", "Order 5200"]],
        "dated_builder": [PEOPLE],
        "mixed_builder": [[*PEOPLE, "Dee"]],
        "groups_of_tiles": [["Ada"], ["Bob", "Cy"]],
        "tappable_cards": [PEOPLE],
        "shop": [["Desk lamp", "Oak shelf", "Wool rug", "Tea pot", "Armchair", "Mirror", "Vase", "Stool"]],
        "shop_bag": [["Tea pot", "Vase"]],
        "feed": [["Grace Hopper", "Alan Turing", "Edsger Dijkstra"]],
        "messages": [["Are we still on for lunch?", "Yes, at noon", "See you there"]],
        "staff_selectable": [["Cy", "Ada", "Bob"]],
        "fields_with_help": [],
    }.items(),
)
def test_rows_are_siblings_that_are_built_alike(name, lists):
    assert lists_on(name) == lists


def test_headings_that_sort_and_cells_that_select_still_make_columns():
    (rows,) = read("staff_selectable").index.rows.lists
    assert [row.under("Age") for row in rows] == [["28"], ["41"], ["35"]]


@pytest.mark.parametrize(
    ("name", "label", "sections"),
    [
        ("settings", "Mentions", ["Email", "Push"]),
        ("settings", "Data saver", ["Display"]),
        ("survey", "No", ["Was the room clean?", "Would you come again?"]),
        ("dated_builder", "Call", ["Today", "Today", "Yesterday"]),
        ("products_with_no_cards", "Buy", ["Kettle", "Toaster", "Blender"]),
    ],
)
def test_a_text_over_controls_is_their_section(name, label, sections):
    assert [each.section for each in read(name).controls if each.label == label] == sections


@pytest.mark.parametrize(
    ("screen", "name", "role"),
    [
        ("caption_with_a_full_stop", "Remember me", "checkbox"),
        ("panels", "Panel 2", "button"),
        ("fields_under_name_and_help", "City", "textfield"),
    ],
)
def test_a_name_finds_one_control(screen, name, role):
    assert [each.control.role for each in Finder(read(screen).index, str).find(named(name))] == [role]


@pytest.mark.parametrize("name", [each for each in PROBED if each.startswith("text_")])
def test_only_text_that_can_be_seen_is_in_sight(name):
    def says_shipped(screen):
        return any("Shipped" in each for each in (*(t.text for t in screen.texts), *(c.label for c in screen.controls)))

    assert says_shipped(read(name))
    assert says_shipped(read(name).in_sight) == (name == "text_in_plain_sight")


def test_an_icon_is_named_by_its_font_and_code_point():
    minus, plus, bin_ = (
        each["icon"] for each in PROBED["shop_bag"]["controls"] if each.get("context", [""])[0] == "Vase"
    )
    declared = {"remove_circle_outline": minus, "add_circle_outline": plus, "delete_outline_rounded": bin_}
    names = names_in(
        "".join(f"static const IconData {name} = IconData(\n{code:#x}," for name, code in declared.items())
    )

    def hints(font):
        return [each.hint for each in read("shop_bag", {font: names}).controls if "Vase" in each.row]

    assert hints("MaterialIcons") == ["minus", "add", "delete"]
    assert hints("Brand") == [None] * 3


def test_of_two_names_for_an_icon_one_that_goals_use_is_taken():
    source = "static const IconData odd = IconData(0x1); static const IconData more_horiz = IconData(0x1);"
    assert names_in(source) == {1: "more"}


async def test_an_app_that_keeps_its_source_to_itself_is_asked_once():
    class Refusing:
        calls = 0

        async def call(self, method, **params):
            self.calls += 1
            raise RpcError({"code": 100})

    isolate = Refusing()
    icons = Icons(isolate)
    assert [await icons.names_for(PROBED["shop_bag"]) for _ in range(2)] == [{"MaterialIcons": {}}] * 2
    assert isolate.calls == 1


def test_a_lock_of_version_1_still_finds_an_icon_that_had_no_name():
    bin_ = PROBED["shop_bag"]["controls"][5]["icon"]
    screen = read("shop_bag", {"MaterialIcons": {bin_: "delete"}})
    icon = next(each for each in screen.controls if each.hint == "delete" and "Vase" in each.row)
    assert namesakes(RecordedStep(operation="tap", tier="submit", role="button", row=["Vase"]), [icon], Inputs()) == [
        icon
    ]


def test_a_mark_that_is_never_drawn_is_no_part_of_a_text():
    reply = {"size": [390, 844], "texts": [{"text": "Ne\u200bxt ques\u00adtion"}]}
    assert read_probe(reply).screen.texts[0].text == "Next question"


def shuffled(reply, dice):
    """The same items in another tree, some of them changed."""
    items = [dict(each) for each in (*reply["controls"], *reply["texts"])]
    dice.shuffle(items)
    for index, item in enumerate(items):
        item["index"] = index
        item.pop(dice.choice(["font", "bounds", "label", "caption", "context", *[""] * 10]), None)

    def branches(start, end):
        if end - start > 1:
            cuts = sorted({start, end, *(dice.randrange(start + 1, end) for _ in range(dice.randrange(1, 9)))})
            for part in pairwise(cuts):
                yield from branches(*part)
        if end - start > 1 or dice.random() < 0.1:
            yield dice.choice(["Row", "Row", "Column", "Tile", "TableRow", "Headings", "Builder", "Stack"]), start, end

    controls, texts = ([each for each in items if ("role" in each) == wanted] for wanted in (True, False))
    return {**reply, "controls": controls, "texts": texts, "branches": list(branches(0, len(items)))}


@pytest.mark.parametrize("seed", range(10))
def test_no_tree_loses_a_control(seed):
    dice = Random(seed)
    for reply in PROBED.values():
        assert len(read_probe(shuffled(reply, dice)).screen.controls) == len(reply["controls"])
