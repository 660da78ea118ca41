"""Widgets that the test app does not model. The bounds are those that marionette 0.6 gave for the real ones."""

import math
from types import SimpleNamespace

import pytest

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.targets.flutter.listing import Memory, read_listing
from jevd.daemon.targets.flutter.probe import read_probe
from jevd.daemon.targets.flutter.sliders import slide

BACK = ("IconButton", 4, 4, 48, 48, {"tooltip": "Back"})


def listed(*rows):
    def entry(type_, x, y, width, height, facts=None):
        facts = {"text": facts} if isinstance(facts, str) else facts or {}
        return {"type": type_, "bounds": {"x": x, "y": y, "width": width, "height": height}, **facts}

    return read_listing({"elements": [entry(*row) for row in rows]}, Memory()).screen


def tiles(count, top, handler="InkWell", height=56):
    for number in range(count):
        yield handler, 0, top + number * height, 390, height
        yield "Text", 16, top + number * height + 12, 90, 20, f"Row {number}"


def names(screen):
    return [(each.role, each.label) for each in screen.controls]


def test_a_sheet_is_known_by_its_drag_handle_and_scrolls_only_if_it_looks_like_a_list():
    handle = ("Semantics", 171, 300, 48, 48, {"text": "Dismiss", "label": "Dismiss"})
    short, long = listed(handle, *tiles(2, 348)), listed(handle, *tiles(8, 348))
    assert (
        {each.zone for each in short.controls} == {"sheet"}
        and short.can_go_back
        and all(each.row for each in short.texts)
    )
    assert (len(short.scrollables), len(long.scrollables)) == (0, 1)


def test_the_rows_under_a_cupertino_sliver_bar_are_no_snackbar():
    screen = listed(("Text", 170, 12, 51, 20, "Recent"), *tiles(4, 96, "GestureDetector", 44))
    assert [each.label for each in screen.controls] == ["Row 0", "Row 1", "Row 2", "Row 3"]
    assert not screen.blind_spots


def test_a_cupertino_bar_has_a_way_back():
    back = [("Semantics", 0, 4, 52, 36, {"text": "Back", "label": "Back"}), ("Text", 14, 4, 30, 36, "\uf3cf")]
    screen = listed(("Text", 160, 400, 70, 20, "Number 1"), *back, ("Text", 161, 12, 68, 20, "Card"))
    assert (screen.title, names(screen), screen.can_go_back) == ("Card", [("button", "Back")], True)


def test_every_action_of_a_cupertino_sheet_is_a_button():
    screen = listed(
        ("Semantics", 0, 593, 390, 243, {"label": "Alert", "role": "SemanticsRole.dialog"}),
        ("Text", 24, 626, 342, 16, "Photo"),
        *(("Text", 160, y, 70, 25, text) for y, text in ((672, "Duplicate"), (730, "Hide"), (795, "Cancel"))),
    )
    assert [each.label for each in screen.controls] == ["Duplicate", "Hide", "Cancel"]


def test_a_navigation_bar_is_tabs_though_nothing_else_shows_the_windows_width():
    parts = [
        part
        for place, text in enumerate(("Home", "Chat", "Profile"))
        for part in (("GestureDetector", 130 * place, 764, 130, 80), ("Text", 130 * place + 50, 814, 30, 16, text))
    ]
    assert names(listed(*parts)) == [("tab", "Home"), ("tab", "Chat"), ("tab", "Profile")]


def test_a_control_in_a_table_has_the_cells_beside_it_as_its_row():
    parts = [
        part
        for y, name in ((112, "Ada"), (160, "Bob"))
        for part in (
            ("Checkbox", 24, y, 18, 48),
            ("GestureDetector", 54, y, 90, 48),
            ("Text", 66, y + 14, 30, 20, name),
        )
    ]
    assert [each.row for each in listed(*parts, BACK).controls if each.role == "checkbox"] == [("Ada",), ("Bob",)]


def test_a_badge_does_not_name_its_button():
    (cart,) = listed(("IconButton", 119, 410, 48, 48, {"tooltip": "Cart"}), ("Text", 155, 410, 6, 16, "3")).controls
    assert (cart.label, cart.detail) == ("Cart", ("3",))


def test_a_slider_in_a_tile_and_a_search_bar_are_one_control_each():
    tile = [("InkWell", 16, 320, 358, 88), ("Text", 32, 328, 318, 24, "Font size"), ("Slider", 32, 352, 318, 48)]
    bar = [("InkWell", 16, 420, 358, 56), ("TextField", 32, 424, 326, 48, {"label": "Find"})]
    assert names(listed(*tile, *bar, BACK))[1:] == [("slider", "Font size"), ("textfield", "Find")]


class CupertinoSlider:
    """Stands in for Actions and Observer, on a slider from 0 to 100 whose thumb travels 314 pixels."""

    def __init__(self, value, divisions, in_a_list):
        self.value, self.divisions, self.in_a_list = value, divisions, in_a_list
        self.observer = SimpleNamespace(rest=self.look, look=self.look)

    async def look(self):
        thumb = 22 + 3.14 * self.value if isinstance(self.value, float) else 22
        slider = {"id": 1, "role": "slider", "value": str(self.value), "range": "0.0..100.0", "thumb": thumb}
        place = {"bounds": [16, 280, 358, 44], "tap": [round(16 + thumb), 302]}
        return read_probe({"size": [390, 844], "controls": [slider | place]})

    async def send(self, name, **drag):
        assert name == "swipe" and abs(drag["startX"] - (38 + 3.14 * self.value)) < 22
        dx, dy = drag["endX"] - drag["startX"], drag["endY"] - drag["startY"]
        moves = math.ceil(math.hypot(dx, dy) / 40)
        assert not self.in_a_list or abs(dx) / moves > 18 > abs(dy) / moves  # Flutter's touch slop
        shift = dx - (dx / moves if self.in_a_list else 0)
        share = min(1, max(0, (self.value + shift / 3.14) / 100))
        self.value = 100.0 * (round(share * self.divisions) / self.divisions if self.divisions else share)

    async def set(self, text):
        now = await self.look()
        await slide(self, now.controls["1"], now, text)


@pytest.mark.parametrize("in_a_list", [True, False])
@pytest.mark.parametrize("divisions", [None, 4, 10, 20, 100])
async def test_a_cupertino_slider_is_dragged_from_any_value_to_any_other(divisions, in_a_list):
    stops = [0, 1, 4, 25, 50, 53, 65, 98, 100] if divisions in (None, 100) else range(0, 101, 100 // divisions)
    for start in stops:
        for wanted in set(stops) - {start}:
            slider = CupertinoSlider(float(start), divisions, in_a_list)
            await slider.set(str(wanted))
            assert slider.value == pytest.approx(wanted, abs=0.2)


@pytest.mark.parametrize(
    ("value", "text", "why"),
    [
        (20.0, "35", "does not stop"),
        (20.0, "101", "from 0 to 100"),
        (20.0, "loud", "one number"),
        ("1..9", "5", "Range"),
    ],
)
async def test_a_value_that_a_slider_cannot_take_stops_the_run(value, text, why):
    with pytest.raises(RunEnded) as ended:
        await CupertinoSlider(value, 10, in_a_list=True).set(text)
    assert why in ended.value.advice
