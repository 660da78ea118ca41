"""The parts of a screen that go by their kind alone: the dialog, the sidebar, the table."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable
from functools import cached_property
from operator import itemgetter

from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.selectors import LANDMARKS
from jevd.daemon.matching.grades import Grade
from jevd.daemon.matching.index import Index
from jevd.daemon.matching.rows import Row
from jevd.protocol.screen import Bounds, Control, Text

Item = Control | Text

ON_TOP = ("dialog", "menu", "sheet")
ZONES = {
    "dialog": ("dialog", "sheet"),
    "header": ("appbar",),
    "toolbar": ("appbar",),
    "sidebar": ("drawer", "navigation"),
    "navigation": ("navigation", "drawer", "appbar"),
    "menu": ("menu", "navigation", "drawer", "sheet"),
    "dropdown": ("menu",),
}
_KNOWN_BY_SIGHT = ("header", "sidebar", "navigation", "menu")
_EDGE, _BAR_HEIGHT, _BANNER_HEIGHT, _SIDEBAR_WIDTH, _NARROW = 24, 120, 180, 300, 900  # pixels


class Parts:
    def __init__(self, index: Index, *, guesses: bool) -> None:
        self.index = index
        self._guesses = guesses

    def grade(self, kind: str, item: Item, row: Row | None) -> Grade:
        """Most pages do not mark all their parts, and then only where a control is drawn can tell."""
        if self.holds(kind, item, row):
            if not self._is_an_inner_one(kind, item, row):
                return Grade.EXACT
            return Grade.PART if self._guesses or kind not in self._outer_landmarks else Grade.NONE
        if kind == "column":
            return Grade.OTHER_CELL if self._guesses and self._heads_a_list(item, row) else Grade.NONE
        is_listed = is_a_records(row, item) and not (kind == "sidebar" and self._fills_a_left_column(item))
        if kind not in (*LANDMARKS, "menu") or is_listed or item.zone in ON_TOP:
            return Grade.NONE
        if kind == "menu" and (not isinstance(item, Control) or not item.href or self._has_an_open_menu):
            return Grade.NONE
        is_unmarked = kind in LANDMARKS and kind not in self.index.landmarks
        if isinstance(item, Control) and item.bounds and kind in _KNOWN_BY_SIGHT:
            is_there = (self._guesses or is_unmarked) and self._is_drawn_as(kind, item.bounds, item.zone)
            return Grade.NEARLY if is_there else Grade.NONE
        may_be_there = is_unmarked and self._guesses and not (item.zone or is_in_a_list(row, item))
        return Grade.PART if may_be_there else Grade.NONE

    def is_on_its_side(self, side: str, control: Control) -> bool:
        """Unless it is plainly at the other edge."""
        if control.bounds is None or self._width < _NARROW:
            return True
        across = (control.bounds.x + control.bounds.width / 2) / self._width
        return not (("right" in side and across < 1 / 3) or ("left" in side and across > 2 / 3))

    @cached_property
    def _width(self) -> float:
        """A row may be far wider than the window."""
        in_view = (each.bounds for each in self.index.controls if each.offscreen not in ("left", "right"))
        return max((each.x + min(each.width, _NARROW) for each in in_view if each), default=0)

    def _is_drawn_as(self, kind: str, box: Bounds, zone: str | None) -> bool:
        is_at_the_left = box.x < _SIDEBAR_WIDTH / 2 and box.width < _SIDEBAR_WIDTH
        is_under_a_banner = zone == "navigation" and not is_at_the_left and box.y < _BANNER_HEIGHT + _BAR_HEIGHT
        is_at_the_top = box.y < _BAR_HEIGHT or is_under_a_banner
        if kind == "sidebar":
            return is_at_the_left or (self._width >= _NARROW and box.x > self._width - _SIDEBAR_WIDTH - 2 * _EDGE)
        return is_at_the_top or (is_at_the_left and kind != "header")

    def _heads_a_list(self, item: Item, row: Row | None) -> bool:
        """A table may be made of plain boxes. Its headings are the last line before its rows."""
        box = item.bounds if isinstance(item, Control) and not (item.zone or is_a_records(row, item)) else None
        if box is None or "table" in self.index.landmarks:
            return False
        at = bisect_left(self._from_the_top, box.y + box.height, key=itemgetter(0))
        return any(is_a_records(self.index.row_of(each), each) for _, each in self._from_the_top[at : at + 1])

    @cached_property
    def _from_the_top(self) -> list[tuple[float, Control]]:
        return sorted(((each.bounds.y, each) for each in self.index.controls if each.bounds), key=itemgetter(0))

    def _fills_a_left_column(self, item: Item) -> bool:
        """A sidebar lists records too, each a link from edge to edge."""
        box = item.bounds if isinstance(item, Control) and item.detail and not item.columns else None
        return box is not None and box.x < _EDGE and _SIDEBAR_WIDTH / 2 < box.width < _SIDEBAR_WIDTH

    def _is_an_inner_one(self, kind: str, item: Item, row: Row | None) -> bool:
        """A card may have a header or a toolbar of its own."""
        is_in_main = kind in ("header", "footer") and "main" in item.landmarks
        return kind in LANDMARKS and (is_in_main or is_a_records(row, item))

    @cached_property
    def _outer_landmarks(self) -> set[str]:
        return {kind for each in self.index.controls if "main" not in each.landmarks for kind in each.landmarks}

    def holds(self, kind: str, item: Item, row: Row | None) -> bool:
        match kind:
            case "screen" | "it" | "section":
                return True
            case "heading":
                return isinstance(item, Text) and item.kind == "heading"
            case "row":
                return row is not None
            case "list":
                is_in_a_menu = isinstance(item, Control) and bool(item.scrollable) and not self.index.rows.lists
                is_listed = row is not None or is_in_a_menu or not {"table", "list"}.isdisjoint(item.landmarks)
                return is_listed and not _only_tells_of_success(item, row)
            case "form":
                is_in_one = "form" in item.landmarks or (isinstance(item, Control) and item.form is not None)
                return is_in_one or not any(each.form for each in self.index.controls)
        if item.zone in ZONES.get(kind, ()) or kind in item.landmarks:
            return True
        is_an_entry = isinstance(item, Control) and item.role in ("menuitem", "option", "tab")
        return is_an_entry and kind in ("menu", "dropdown", "navigation")

    def nth_holds(self, kind: str, nth: int, item: Item, row: Row | None) -> bool:
        """For "the second table". One form that has several tables of fields looks like several forms."""
        if kind == "form" and len(self._forms) > 1:
            return isinstance(item, Control) and [item.form] == self._forms[nth:][:1]
        groups = self._tables_of_fields if kind == "form" else [each[0].group for each in self.index.rows.lists]
        return kind in ("list", "form") and row is not None and [row.group] == groups[nth:][:1] and -len(groups) <= nth

    @cached_property
    def _fields(self) -> list[Control]:
        return [each for each in self.index.controls if each.role == "textfield" and not each.zone]

    @cached_property
    def _forms(self) -> list[str]:
        return [form for form, count in Counter(each.form for each in self._fields).items() if form and count > 1]

    @cached_property
    def _tables_of_fields(self) -> list[Hashable]:
        with_fields = {row.group for each in self._fields if (row := self.index.row_of(each))}
        return [each[0].group for each in self.index.rows.lists if each[0].group in with_fields]

    @cached_property
    def _has_an_open_menu(self) -> bool:
        return any(each.zone == "menu" or each.expanded for each in self.index.controls)


def is_in_a_list(row: Row | None, item: Item) -> bool:
    return (
        row is not None
        and row.group is not None
        and isinstance(item, Control)
        and item.role in ("button", "link")
        and not item.form
        and item.zone is None
    )


def is_a_records(row: Row | None, item: Item) -> bool:
    """A menu may be marked up as a list, whose rows say no more than their links."""
    is_listed = row is not None and bool(row.texts or row.columns) and len(row.cells) > 1
    return is_listed and is_in_a_list(row, item)


def _only_tells_of_success(item: Item, row: Row | None) -> bool:
    """Many apps mark their messages up as a list. "Editors was added" there does not show that it is listed."""
    texts = row.texts if row else [item] if isinstance(item, Text) else []
    are_messages = all(each.kind == "status" and phrases("screen_successes").within(terms(each.text)) for each in texts)
    return bool(texts) and are_messages and "table" not in item.landmarks
