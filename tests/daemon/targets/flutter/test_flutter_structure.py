"""Rows and guessed names, on recorded screens, on the test app, and on replies laid out by hand."""

import pytest

from jevd.daemon.targets.flutter.listing import Memory, is_back_button, read_listing
from jevd.daemon.targets.flutter.probe import read_probe
from tests.fixtures.flutter_pilot import open_pilot
from tests.fixtures.flutter_screens import with_listing, with_probe

recorded_sights = pytest.mark.parametrize("sight", [with_probe, with_listing])


def rows_of(screen):
    rows = {}
    for text in screen.texts:
        if text.row:
            rows.setdefault(text.row, []).append(text.text)
    return rows


def probed(controls, texts):
    reply = {
        "size": [390, 844],
        "controls": [{"id": id_, **each} for id_, each in enumerate(controls)],
        "texts": [{"text": text, "bounds": [x, y, 60, 20]} for text, x, y in texts],
    }
    return read_probe(reply).screen


def captioned(role, caption, x, y=100, **more):
    return {"role": role, "label": caption, "caption": caption, "bounds": [x, y, 48, 48], **more}


@recorded_sights
def test_cards_and_tiles_are_rows(sight):
    cards = rows_of(sight("04-unkeyed-cards").screen)
    assert [each[:2] for each in cards.values()] == [
        *(["Desk lamp", "$24"], ["Oak shelf", "$89"], ["Wool rug", "$140"], ["Tea pot", "$18"])
    ]
    screen = sight("05-long-list").screen
    orders = rows_of(screen)
    buttons = [each for each in screen.controls if each.row and each.zone is None]
    assert len(orders) == len(buttons) >= 10
    assert all(orders[each.item][:2] == list(each.row) and each.landmarks == ("list",) for each in buttons)


@recorded_sights
@pytest.mark.parametrize("name", ["01-sign-in", "06-form-errors", "09-dropdown-open", "10-dialog", "12-drawer"])
def test_forms_menus_and_dialogs_have_no_rows(sight, name):
    assert rows_of(sight(name).screen) == {}


@pytest.mark.parametrize("probe", [True, False], ids=["probe", "listing"])
async def test_a_list_loses_the_row_that_is_swiped_away(app, probe):
    async with open_pilot(app.address, probe=probe) as pilot:
        screen = await pilot.open_gallery("Swipes")
        assert list(rows_of(screen).values())[:3] == [["Milk"], ["Eggs"], ["Bread"]]
        screen = await pilot.do("swipe", "Eggs", direction="left")
        assert list(rows_of(screen).values())[:2] == [["Milk"], ["Bread"]]
    assert app.store()["events"] == ["dismissed Eggs"]


def test_a_table_has_columns():
    rows = [("Name", "Age"), ("Ann", "31"), ("Bob", "45")]
    texts = [(text, 24 + 120 * x, 100 + 48 * y) for y, row in enumerate(rows) for x, text in enumerate(row)]
    button = {"role": "button", "label": "Edit", "context": ["Bob", "45"], "bounds": [300, 182, 64, 48]}
    screen = probed([button], texts)
    assert list(rows_of(screen).values()) == [["Ann", "31"], ["Bob", "45", "Edit"]]
    assert [each.column for each in screen.texts if each.row] == ["Name", "Age", "Name", "Age", None]
    assert (screen.controls[0].columns, screen.controls[0].landmarks) == (("Name", "Age"), ("table",))


def test_only_a_caption_is_marked_as_a_guess():
    guessed = [each.label for each in with_probe("07-toggles").screen.controls if each.guessed]
    assert guessed == ["Gift wrap", "Insurance", "Dark mode", "Volume"]
    fields = with_listing("06-form-errors").screen.controls
    assert [(each.label, each.hint, each.guessed) for each in fields if each.guessed] == [
        ("Delivery notes", None, "label")
    ]


@pytest.mark.parametrize(
    ("controls", "texts", "names"),
    [
        ([captioned("checkbox", "Gift", 16), captioned("textfield", "Gift", 200)], [("Gift", 64, 114)], ["Gift", ""]),
        (
            [captioned("textfield", "Max", 80), captioned("textfield", "Max", 200)],
            [("Min", 16, 114), ("Max", 132, 114)],
            ["Min", "Max"],
        ),
        (
            [captioned("textfield", "Note", 16), captioned("textfield", "Note", 16, 200)],
            [("Note", 16, 80), ("Note", 16, 180)],
            ["Note", "Note"],
        ),
        (
            [{"role": "button", "label": "Edit", "bounds": [16, 100, 64, 48]}, captioned("dropdown", "Edit", 200)],
            [],
            ["Edit", ""],
        ),
        (
            [{"role": "button", "label": "Milk", "bounds": [0, 96, 390, 56]}, captioned("checkbox", "Milk", 16)],
            [],
            ["Milk", "Milk"],
        ),
    ],
    ids=["one text between two", "captions that lead", "equal texts", "a neighbour's own text", "its tile's title"],
)
def test_a_guess_is_nobody_elses_name(controls, texts, names):
    assert [each.label for each in probed(controls, texts).controls] == names


def test_the_listing_shares_no_caption_and_knows_flutters_chinese():
    def listed(*entries):
        sides = ("x", "y", "width", "height")
        elements = [
            {"type": type_, "bounds": dict(zip(sides, box, strict=True)), **more} for type_, box, more in entries
        ]
        return read_listing({"elements": elements}, Memory()).screen

    line = ("Checkbox", (16, 200, 48, 48), {}), ("Text", (64, 214, 60, 20), {"text": "Gift"})
    screen = listed(*line, ("TextField", (200, 200, 170, 48), {}))
    assert [(each.label, each.guessed) for each in screen.controls] == [("Gift", "label"), ("", None)]
    assert is_back_button(listed(("IconButton", (4, 28, 48, 48), {"tooltip": "返回"})).controls[0])
    drawer = listed(("Semantics", (0, 0, 304, 844), {"label": "導覽選單"}), *line)
    assert drawer.controls[0].zone == "drawer"


@pytest.mark.parametrize(
    ("lines", "names"),
    [("* Email * SMS", ["Email", "SMS"]), ("Email * SMS *", ["Email", "SMS"]), ("Alerts * Email * SMS", ["", ""])],
)
def test_the_listing_gives_no_switch_in_a_column_its_neighbours_text(lines, names):
    elements = [
        {"bounds": {"x": 16, "y": 200 + 48 * at, "width": 60, "height": 48}}
        | ({"type": "Switch"} if line == "*" else {"type": "Text", "text": line})
        for at, line in enumerate(lines.split())
    ]
    assert [each.label for each in read_listing({"elements": elements}, Memory()).screen.controls] == names
