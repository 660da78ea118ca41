"""Rows, columns and landmarks. What the widget tree does not tell, as all in a listing, goes by where things lie."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise, takewhile

from msgspec.structs import replace

from jevd.daemon.targets.flutter.geometry import bottom, encloses, is_tile_sized, on_one_line, right, union
from jevd.daemon.targets.flutter.observation import Placed
from jevd.daemon.targets.flutter.records import FORM_ROLES, ZONES_WITH_ROWS, lists_in, typed_in
from jevd.daemon.targets.flutter.sections import sections_in
from jevd.daemon.targets.flutter.tree import HEADINGS, TABLE_ROW, Node
from jevd.protocol.screen import Bounds, Control, Landmark, Text

_LANDMARKS: dict[str | None, tuple[Landmark, ...]] = {
    "appbar": ("header", "toolbar"),
    "drawer": ("sidebar", "navigation"),
}
_MOST_CELLS = 5
# The text of a tile with no handler has this much room above and below. The lines of a page have less.
_TILE_GAP = 24


@dataclass(eq=False)
class _Band:
    """A tile with what lies on it, or else what lies side by side. Its members are indexes."""

    bounds: Bounds
    is_tile: bool = False
    controls: list[int] = field(default_factory=list)
    texts: list[int] = field(default_factory=list)
    is_of_headings: bool = False  # the tree says so


def with_structure(
    controls: Sequence[Control], texts: Sequence[Placed], window: Bounds, tree: Node | None = None
) -> tuple[tuple[Control, ...], tuple[Text, ...]]:
    layout = _Layout(controls, texts)
    places = dict.fromkeys((each.zone, each.scrollable) for each in controls)
    places |= dict.fromkeys((each.text.zone, each.scrollable) for each in texts)
    lists = [[layout.take(row) for row in rows] for rows in (lists_in(tree, controls, texts) if tree else ())]
    lists += [rows for place in places if place[0] in ZONES_WITH_ROWS for rows in layout.lists(place, window)]
    if tree:
        layout.put_in_sections(tree, {index for rows in lists for row in rows for index in row.texts})
        layout.name_lone_fields()
    for number, rows in enumerate(sorted(lists, key=lambda rows: rows[0].bounds.y)):
        layout.mark(f"group{number}", rows)
    return tuple(layout.controls), tuple(layout.texts_in_order())


def _landmarks_of(control: Control) -> tuple[Landmark, ...]:
    if control.zone in _LANDMARKS:
        return _LANDMARKS[control.zone]
    return ("navigation",) if control.role == "tab" else ("form",) if control.form else ()


class _Layout:
    def __init__(self, controls: Sequence[Control], texts: Sequence[Placed]) -> None:
        self.controls = [replace(each, landmarks=_landmarks_of(each)) for each in controls]
        self._placed = texts
        self._texts = [replace(each.text, landmarks=_LANDMARKS.get(each.text.zone, ())) for each in texts]
        self._boxes = [each.bounds or Bounds(0, 0, 0, 0) for each in texts]
        self._added: dict[int, list[Text]] = {}  # what the rows' controls say, by the text that it comes before
        self._taken_controls: set[int] = set()
        self._taken_texts: set[int] = set()
        self._taken_tops: list[float] = []

    def take(self, row: Node) -> _Band:
        """A row of the tree. Its controls learn what it says, where they had seen only their own line of it."""
        self._taken_controls.update(row.controls)
        self._taken_texts.update(row.texts)
        named = self._title_first(row.texts)
        cells = tuple(self._texts[each].text for each in named[:_MOST_CELLS])
        cells = cells or typed_in([self.controls[each] for each in row.controls])
        for index in row.controls if cells and row.kind not in (TABLE_ROW, HEADINGS) else ():
            control = self.controls[index]
            is_below = named and control.bounds and control.bounds.y >= bottom(self._boxes[named[0]])
            self.controls[index] = replace(control, row=cells, section=cells[0] if is_below else None)
        if not cells and row.kind not in (TABLE_ROW, HEADINGS):  # a tile is its own row
            self.controls[row.controls[0]] = replace(self.controls[row.controls[0]], row=())
        boxes = (*(self.controls[each].bounds for each in row.controls), *(self._boxes[each] for each in row.texts))
        bounds = union(filter(None, boxes)) or Bounds(0, 0, 0, 0)
        self._taken_tops.append(bounds.y)
        return _Band(bounds, not row.texts, row.controls, row.texts, row.kind == HEADINGS)

    def _title_first(self, indexes: list[int]) -> list[int]:
        """An avatar's initials, or a small badge such as "Sale", may be built before the name."""
        worded = [each for each in indexes if any(map(str.isalpha, self._texts[each].text))]
        largest = max((self._placed[each].font[0] for each in worded), default=0)

        def is_an_ornament(index: int) -> bool:
            text = self._texts[index].text
            return text.isalpha() and (
                (len(text) < 3 and text.isupper()) or self._placed[index].font[0] < 0.8 * largest
            )

        ornaments = list(takewhile(is_an_ornament, indexes))
        return indexes[len(ornaments) :] + ornaments

    def put_in_sections(self, tree: Node, in_rows: set[int]) -> None:
        for leaf, headings in list(sections_in(tree, self.controls, self._placed, in_rows)):
            if leaf.control is not None:
                control = self.controls[leaf.control]
                nearest, *outer = filter(None, (control.section, *headings))
                self.controls[leaf.control] = replace(control, section=nearest, outer_sections=tuple(outer))
            elif leaf.text is not None:
                self._texts[leaf.text] = replace(
                    self._texts[leaf.text], section=headings[0], outer_sections=headings[1:]
                )

    def name_lone_fields(self) -> None:
        """Under "City" and then "As on your passport", the text nearest to the field is not what it is called."""
        sizes = Counter(each.section for each in self.controls)
        for index, each in enumerate(self.controls):
            is_alone = each.section and sizes[each.section] == 1
            if is_alone and each.role in FORM_ROLES and each.guessed == "label" and not each.hint:
                self.controls[index] = replace(each, hint=each.section)

    def texts_in_order(self) -> Iterator[Text]:
        for index, text in enumerate(self._texts):
            yield from self._added.get(index, ())
            yield text
        yield from self._added.get(len(self._texts), ())

    def lists(self, place: tuple[str | None, str | None], window: Bounds) -> Iterator[list[_Band]]:
        # What is left on either side of a row that the tree has told is not one list.
        tops = sorted(self._taken_tops)
        for (shape, _), run in groupby(
            self._bands(place), lambda band: (self._shape(band), bisect(tops, band.bounds.y))
        ):
            rows = list(run)
            if shape is None:
                continue
            if shape[0] == "text":
                gaps = [below.bounds.y - bottom(above.bounds) for above, below in pairwise(rows)]
                if gaps and min(gaps) >= _TILE_GAP and max(gaps) - min(gaps) <= 1 and shape[2] > 0.6 * window.width:
                    yield rows
            elif len(rows) > 1 or self._is_a_row_by_itself(rows[0], window):
                yield rows

    def _bands(self, place: tuple[str | None, str | None]) -> list[_Band]:
        parts: list[_Band] = []
        for index, control in enumerate(self.controls):
            is_here = (control.zone, control.scrollable) == place and index not in self._taken_controls
            if is_here and (box := control.bounds) and control.role != "tab":
                is_tile = is_tile_sized(box) and control.role not in FORM_ROLES
                # A floating button lies over a row, and has none of its texts.
                if is_tile or control.row or control.role != "button":
                    parts.append(_Band(box, is_tile, controls=[index]))
        for index, each in enumerate(self._placed):
            if (each.text.zone, each.scrollable) == place and each.bounds and index not in self._taken_texts:
                parts.append(_Band(each.bounds, texts=[index]))
        bands: list[_Band] = []
        for part in sorted(parts, key=lambda each: (each.bounds.y, not each.is_tile, each.bounds.x)):
            band = next((each for each in reversed(bands[-6:]) if _takes(each, part)), None)
            if band is None:
                bands.append(part)
                continue
            band.controls += part.controls
            band.texts += part.texts
            if not band.is_tile:
                old, new = band.bounds, part.bounds
                x = min(old.x, new.x)
                band.bounds = Bounds(x, old.y, max(right(old), right(new)) - x, max(bottom(old), bottom(new)) - old.y)
        return bands

    def _shape(self, band: _Band) -> tuple[str, float, float] | None:
        """Equal for the rows of one list."""
        if band.is_tile:
            return "tile", 0, round(band.bounds.width)
        if not band.texts or any(self.controls[each].role in FORM_ROLES for each in band.controls):
            return None
        if len(band.texts) + len(band.controls) == 1:
            return "text", round(band.bounds.x), round(band.bounds.width)
        return "line", round(band.bounds.x), 0

    def _is_a_row_by_itself(self, band: _Band, window: Bounds) -> bool:
        if band.is_tile:
            return band.bounds.width >= window.width - 8
        return any(self.controls[each].role == "button" for each in band.controls)

    def _is_heading(self, rows: list[_Band]) -> bool:
        """Words side by side, above rows that have buttons or numbers where they have none."""
        first, rest = rows[0], rows[1:]
        boxes = [self._boxes[each] for each in first.texts]

        def has_data(band: _Band) -> bool:
            has_number = any(letter.isdigit() for each in band.texts for letter in self._texts[each].text)
            return has_number or any(
                self.controls[each].role in ("button", "checkbox", "switch") for each in band.controls
            )

        is_a_line = len(boxes) > 1 and all(on_one_line(boxes[0], each) for each in boxes) and not first.is_tile
        return is_a_line and bool(rest) and not has_data(first) and all(map(has_data, rest))

    def mark(self, group: str, rows: list[_Band]) -> None:
        headings = self._cells(rows[0]) if rows[0].is_of_headings or self._is_heading(rows) else []
        landmarks: tuple[Landmark, ...] = ("table",) if headings else ("list",)
        for number, band in enumerate(rows):
            row = None if headings and number == 0 else f"{group}.{number}"
            for index in band.texts:
                column = _column(self._boxes[index], headings)
                self._texts[index] = replace(
                    self._texts[index], row=row, group=group, column=column, landmarks=landmarks
                )
            columns = {text: _column(box, headings) or "" for text, box in self._cells(band)}
            for index in band.controls:
                control = self.controls[index]
                self.controls[index] = replace(
                    control,
                    item=row,
                    columns=tuple(columns.get(each, "") for each in control.row) if headings else (),
                    landmarks=control.landmarks + landmarks,
                )
                said = (control.label, *control.detail) if control.guessed != "label" else ()
                column = _column(control.bounds, headings) if control.bounds else None
                shown = Text("", "text", control.zone, control.offscreen, bool(control.covered), row, group, column)
                shown = replace(
                    shown, section=control.section, outer_sections=control.outer_sections, landmarks=landmarks
                )
                self._added.setdefault(self._text_after(band), []).extend(
                    replace(shown, text=each, seen=None if each == seen else seen)
                    for each, seen in zip(said, control.seen or said, strict=False)
                    if each
                )

    def _cells(self, band: _Band) -> list[tuple[str, Bounds]]:
        """A heading that sorts, and a cell that can be tapped, are buttons."""
        controls = (self.controls[each] for each in band.controls)
        buttons = [
            (each.label, each.bounds) for each in controls if each.role == "button" and each.label and each.bounds
        ]
        return [*buttons, *((self._texts[each].text, self._boxes[each]) for each in band.texts)]

    def _text_after(self, band: _Band) -> int:
        if band.texts:
            return max(band.texts) + 1
        below = (at for at, box in enumerate(self._boxes) if box.y > band.bounds.y and self._texts[at].zone != "appbar")
        return next(below, len(self._texts))


def _column(box: Bounds, headings: list[tuple[str, Bounds]]) -> str | None:
    return next((text for text, at in headings if at.x < right(box) - 1 and box.x < right(at) - 1), None)


def _takes(band: _Band, part: _Band) -> bool:
    if band.is_tile or part.is_tile:
        return band.is_tile and encloses(band.bounds, part.bounds)
    old, new = band.bounds, part.bounds
    is_subtitle = len(band.texts) == 1 and new.x == old.x and abs(new.y - bottom(old)) <= 1 and new.height < old.height
    return on_one_line(old, new) or (is_subtitle and bool(part.texts))
