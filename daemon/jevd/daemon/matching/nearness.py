"""Whether a thing is beside, under or above another."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise

from jevd.daemon.language.lexicon import terms
from jevd.daemon.language.meanings import means, other_names, stems
from jevd.daemon.language.selectors import Place, Selector
from jevd.daemon.matching.grades import Grade, has_text, is_field, same_grade
from jevd.daemon.matching.index import Index
from jevd.daemon.matching.parts import Item, Parts, is_in_a_list
from jevd.daemon.matching.rows import Row
from jevd.daemon.matching.subject import Subject
from jevd.protocol.screen import Bounds, Control, Text

BY_SIGHT = ("beside", "under", "above")


class Nearness:
    def __init__(self, index: Index, raw: Callable[[str], str], subject: Subject, parts: Parts) -> None:
        self.index = index
        self._raw = raw
        self._subject = subject
        self._parts = parts

    def gap(self, places: Sequence[Place], control: Control) -> float:
        """To the nearest control, or else caption, that it is said to be beside, under or above."""
        names = [self._raw(it.name) for each in places if each.relation in BY_SIGHT for it in each.phrase if it.name]
        captions = (each for each in self.index.texts if each.row is None and each.text in names)
        anchors: list[Item] = [each for name in names for each in self._anchors(name)] or [*captions]
        is_by_the_list = any(it.kind == "list" for each in places if each.relation in BY_SIGHT for it in each.phrase)
        boxes = self._list_boxes.values() if is_by_the_list else [each.bounds for each in anchors if each.bounds]
        return min((_gap(control.bounds, each) for each in boxes if control.bounds), default=math.inf)

    def by_the_list(self, relation: str, anchor: Selector, item: Item) -> Grade:
        """What is straight above or below it comes before what is in a sidebar."""
        is_the_list = anchor.kind == "list" and (not anchor.name or self._subject.is_about(self._raw(anchor.name)))
        if not is_the_list or not isinstance(item, Control) or not item.bounds or item.id in self._list_boxes:
            return Grade.NONE
        box, boxes = item.bounds, self._list_boxes.values()
        if not any(_lies(box, relation, each) for each in boxes):
            return Grade.NONE
        is_straight = box.x + box.width > min(each.x for each in boxes)
        return Grade(Grade.PART + is_straight + all(_lies(box, relation, each) for each in boxes))

    def lines_up(self, row: Row, control: Control) -> bool:
        """A grid may be built column by column. Then a control and its namesakes stand level with a list's rows."""
        box = control.bounds
        if box is None or control.row or row.group is None or not self._is_level(box, row):
            return False
        namesakes = (each for each in self.index.controls if each.label == control.label and not each.row)
        column = [each.bounds for each in namesakes if each.bounds and abs(each.bounds.x - box.x) < 2]
        rows = [each for each in self.index.rows.all if each.group == row.group]
        levels = [[each for each in rows if self._is_level(cell, each)] for cell in column]
        return len(column) > 1 and all(len(each) == 1 for each in levels)

    def _is_level(self, box: Bounds, row: Row) -> bool:
        line = self._first_lines.get(row.texts[0].row) if row.texts else None
        return line is not None and _lies(box, "beside", line)

    @cached_property
    def _first_lines(self) -> dict[str | None, Bounds]:
        """Of each item, its first control. A tree's node is as tall as all that is under it."""
        return {it.item: it.bounds for it in reversed(self.index.controls) if it.bounds and it.role != "option"}

    def is_by(self, place: Place, anchor: Selector, item: Item) -> bool:
        name = self._raw(anchor.name)
        if not isinstance(item, Control):
            return item.kind in ("error", "status") and self._speaks_of_the_field(name, item)
        is_the_anchor = any(each.kind == item.role for each in place.phrase) and place.relation == "beside"
        is_by_its_label = (
            name and item.role != "button" and not is_the_anchor and (place.relation == "beside" or item.error)
        )
        if is_by_its_label and any(same_grade(name, each) for each in (item.label, item.hint) if each):
            return True  # "the checkbox next to Featured"
        if place.relation == "in":
            return False
        if place.relation == "beside" and self._is_by_its_heading(name, anchor, item):
            return True
        if (anchor.kind, place.relation, name) == ("form", "under", "") and item.submits:
            fields = [each.bounds for each in self.index.controls if each.form == item.form and is_field(each)]
            return any(box and item.bounds and _lies(item.bounds, "under", box) for box in fields)
        if anchor.kind in ("list", "form") and (not name or self._subject.is_about(name)):
            if anchor.kind == "list" and place.relation != "beside" and self._list_boxes:
                return False
            anchors = [
                each for each in self.index.controls if self._parts.holds(anchor.kind, each, self.index.row_of(each))
            ]
            if not anchors:
                return anchor.kind == "list" and bool(self.index.rows.lists)
        else:
            anchors = self._anchors(name) if name else []
            if not anchors and name:
                return self._is_by_a_text(place, name, item)
            rows = ((each, self.index.row_of(each)) for each in anchors)
            anchors = [
                each
                for each, row in rows
                if row is self.index.row_of(item)
                or (each.item and each.item == item.item)
                or not is_in_a_list(row, each)
            ]
        boxes = [each.bounds for each in anchors if each.bounds and each.id != item.id]
        return (
            item.bounds is not None
            and item not in anchors
            and any(_lies(item.bounds, place.relation, each) for each in boxes)
        )

    def _anchors(self, name: str) -> list[Control]:
        called = [each for each in self.index.mentioning(name) if same_grade(name, each.label)]
        if called:
            return called
        fields = (each for each in self.index.controls if is_field(each))
        names = other_names(name) if means(name, "same.search") else ()
        return [each for each in fields if any(same_grade(it, each.hint or "") for it in (name, *names))]

    @cached_property
    def _list_boxes(self) -> dict[str, Bounds]:
        """By id: of the controls in the screen's tables, else of their first texts, else of its lists' controls."""
        tabled = [each for each in self.index.controls if "table" in each.landmarks and each.zone is None]
        listed = tabled or [each for rows in self.index.rows.lists for row in rows for each in row.controls]
        boxes = {each.id: each.bounds for each in listed if each.bounds and not each.awaits_hover}
        tops = (each for each in self.index.texts if "table" in each.landmarks and each.zone is None)
        return (boxes if tabled else {}) or {str(each.group): each.bounds for each in tops if each.bounds} or boxes

    def _speaks_of_the_field(self, name: str, message: Text) -> bool:
        """It must be the field's own error, or follow its label before another field's."""
        fields = [each for each in self.index.controls if is_field(each)]
        if owners := [each for each in fields if each.error and message.text in each.error]:
            return any(same_grade(name, each.label) for each in owners)
        before = reversed(self.index.texts[: self.index.texts.index(message)])
        labelled = (field for text in before for field in fields if same_grade(field.label, text.text))
        if last := next(labelled, None):
            return bool(same_grade(name, last.label))
        are_labels_shown = any(same_grade(name, each.text) for each in self.index.texts)
        return not are_labels_shown and any(
            same_grade(name, each.label) and each.section == message.section for each in fields
        )

    def _is_by_its_heading(self, name: str, anchor: Selector, item: Control) -> bool:
        """It is within the heading of its section, or is the very next thing."""
        section = item.section
        if anchor.noun or anchor.kind not in ("", "section") or not section or not same_grade(name, section):
            return False
        lines = [
            (title.text.removeprefix(section), after.text)
            for title, after in pairwise((*self.index.texts, Text("")))
            if title.kind == "heading" and title.text.startswith(section) and title.section != section
        ]
        namesakes = [each for each in self.index.controls if (each.section, each.label) == (section, item.label)]
        is_there = bool(item.label) and any(same_grade(item.label, each) for line in lines for each in line)
        is_there |= item.is_an_icon and stems(section) <= stems(item.label)  # "Edit description"
        return is_there and item in namesakes[: None if len(lines) > 1 else 1]

    def _is_by_a_text(self, place: Place, name: str, item: Control) -> bool:
        """Only a text in no row counts. Where its place is not known, the control must be in its section and no row."""
        if place.relation == "under" and self._is_under_another_title(name, item):
            return False
        texts = (each for each in self.index.texts if each.row is None and each.kind != "heading")
        named = (each for each in texts if has_text(each.text, name) and len(terms(each.text)) <= len(terms(name)) + 2)
        return any(
            _lies(item.bounds, place.relation, _padded(each.bounds) if place.relation == "beside" else each.bounds)
            if item.bounds and each.bounds
            else not item.row
            for each in named
            if each.section == item.section
        )

    def _is_under_another_title(self, name: str, item: Control) -> bool:
        items: tuple[Item, ...] = (*self.index.controls, *self.index.texts)
        own = {title for titles in {each.titles for each in items} for title in titles if same_grade(name, title)}
        return bool(own and item.titles) and own.isdisjoint(item.titles)


def _padded(line: Bounds) -> Bounds:
    return Bounds(line.x, line.y - line.height / 2, line.width, 2 * line.height)


def _gap(one: Bounds, other: Bounds) -> float:
    across = max(one.x - other.x - other.width, other.x - one.x - one.width, 0)
    return math.hypot(across, max(one.y - other.y - other.height, other.y - one.y - one.height, 0))


def _lies(box: Bounds, relation: str, anchor: Bounds) -> bool:
    middle = box.y + box.height / 2
    if relation == "beside":
        return anchor.y <= middle <= anchor.y + anchor.height
    return middle > anchor.y + anchor.height if relation == "under" else middle < anchor.y
