"""Whether a control or a text is in the record, section or screen that a selector names."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import regex

from jevd.daemon.language.dates import dates_in
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.locators import locator_in
from jevd.daemon.language.meanings import means, other_names, stems
from jevd.daemon.language.risk_words import destroys
from jevd.daemon.language.selectors import LANDMARKS, Phrase, Place, Selector
from jevd.daemon.matching.grades import Grade, has_text, is_field, record_grade, same_grade
from jevd.daemon.matching.index import Index
from jevd.daemon.matching.rows import Row, is_an_action
from jevd.protocol.screen import Bounds, Control, Text

Item = Control | Text

ON_TOP = ("dialog", "menu", "sheet")
_ZONES = {
    "dialog": ("dialog", "sheet"),
    "header": ("appbar",),
    "toolbar": ("appbar",),
    "sidebar": ("drawer", "navigation"),
    "navigation": ("navigation", "drawer", "appbar"),
    "menu": ("menu", "navigation", "drawer", "sheet"),
    "dropdown": ("menu",),
}
_BY_SIGHT = ("beside", "under", "above")
_BAR_HEIGHT, _SIDEBAR_WIDTH = 120, 300
_PARTS_OF_A_TITLE = regex.compile(r"\s[-–—/]\s|[·•|:：»›]")


class Places:
    """`raw` expands a template. `opened` has, for each phrase that a clause has opened, what was there before."""

    def __init__(self, index: Index, raw: Callable[[str], str], opened: Mapping[str, frozenset[str]]) -> None:
        self.index = index
        self._raw = raw
        self._opened = opened
        self._rows: dict[tuple[Selector, bool], dict[Row, Grade]] = {}

    def grade(self, places: Sequence[Place], item: Item) -> Grade:
        """That of the place which fits worst."""
        worst = Grade.EXACT
        for place in places:
            if worst:
                worst = min(worst, self._place_grade(place, item))
        return worst

    def gap(self, places: Sequence[Place], control: Control) -> float:
        """To the nearest control that it is said to be beside, under or above."""
        names = (self._raw(it.name) for each in places if each.relation in _BY_SIGHT for it in each.phrase if it.name)
        anchors = (each for name in names for each in self.index.mentioning(name) if same_grade(name, each.label))
        is_by_the_list = any(it.kind == "list" for each in places if each.relation in _BY_SIGHT for it in each.phrase)
        boxes = self._list_boxes.values() if is_by_the_list else [each.bounds for each in anchors if each.bounds]
        return min((_gap(control.bounds, each) for each in boxes if control.bounds), default=math.inf)

    def rows_of(self, phrase: Phrase, *, in_any_cell: bool = False) -> dict[Row, Grade]:
        """Those that fit best."""
        found: dict[Row, Grade] = {}
        for selector in phrase:
            for row, grade in self.rows_named(selector, in_any_cell=in_any_cell).items():
                found[row] = max(grade, found.get(row, Grade.NONE))
        best = max(found.values(), default=Grade.NONE)
        return {row: grade for row, grade in found.items() if grade == best}

    def rows_named(self, selector: Selector, *, in_any_cell: bool = False) -> dict[Row, Grade]:
        if (selector, in_any_cell) not in self._rows:
            is_any_cell = selector.kind == "row" or selector.is_owned or (selector.quoted and bool(selector.noun))
            self._rows[selector, in_any_cell] = self._rows_named(selector, in_any_cell or is_any_cell)
        return self._rows[selector, in_any_cell]

    def is_vouched_for(self, selector: Selector) -> bool:
        """Whether the noun says what the record is. If not, "Support leads" would be the "leads" called Support."""
        noun = self._raw(selector.noun)
        if selector.is_owned:  # "bob's email" is not bob, unless the list is one of emails
            return self.is_topic(noun) and not self._is_a_column(noun)
        if not noun or selector.noun_is_sure or means(noun, "record_nouns"):
            return True
        if selector.noun_is_set_off and not (
            means(noun, "tags") or self._is_a_column(noun) or self._is_listed_elsewhere(noun)
        ):
            return True
        if means(noun, "same.date") and any(dates_in(self._raw(selector.name))):
            return True
        is_of_a_longer_name = any(
            stems(each) == stems(f"{self._raw(selector.name)} {noun}") for each in self.index.headings
        )
        return self.is_about(noun) and not (is_of_a_longer_name and not any(map(str.isdigit, selector.name)))

    def _is_a_column(self, noun: str) -> bool:
        columns = (heading for rows in self.index.rows.lists for heading in _columns_after_the_first(rows[0]))
        return any(stems(noun) == stems(each) for each in columns)

    def _is_listed_elsewhere(self, noun: str) -> bool:
        """ "The second user" is not among the products, on a screen that has a way to Users."""
        ways = (each for each in self.index.controls if each.role in ("link", "tab") and not each.row)
        return not self.is_about(noun) and any(stems(each.label) == stems(noun) for each in ways)

    def is_topic(self, noun: str) -> bool:
        """Whether the screen's title and headings speak of things of that kind."""
        return any(stems(each) and stems(each) <= self.index.topic for each in (noun, *other_names(noun)))

    def is_about(self, noun: str) -> bool:
        """Whether the screen, or a list on it, is about things of that kind."""
        firsts = [each[0] for each in self.index.rows.lists]
        captions = " ; ".join(name for row in firsts for name in (row.first.section or "", *row.columns[:2]))
        known = self.index.topic | stems(captions) | self.index.row_nouns
        return any(stems(each) and stems(each) <= known for each in (noun, *other_names(noun)))

    def is_on(self, selector: Selector) -> bool:
        """Whether this is the screen of that name, or that record's own."""
        name, index = self._raw(selector.name), self.index
        if not name:
            return selector.kind in ("screen", "it")
        if not self.is_vouched_for(selector):
            return False
        if selector.kind not in ("screen", "tab", "form"):
            titles = (
                *_PARTS_OF_A_TITLE.split(index.title)[:1],
                *index.headings,
                *(each.label for each in index.current),
            )
            first = next(
                (each for each in index.controls if each.role == "textfield" and each.form and not each.zone), None
            )
            is_held = first is not None and not first.row[1:] and first.input_type != "search" and name == first.value
            return is_held or any(record_grade(name, each) for each in titles)
        if means(name, "asking_screens") and self._asks_to_confirm:
            return True
        names = (name, *other_names(name))
        tabs = [each for each in index.controls if each.role == "tab" and same_grade(name, each.label)]
        if tabs and all(each.selected is not None for each in tabs):
            return any(each.selected for each in tabs)
        titles = (*_PARTS_OF_A_TITLE.split(index.title), *index.headings[:2], *(each.label for each in index.current))
        return any(
            same_grade(each, title) or record_grade(each, title)
            for each in names
            for title in (*titles, self._path_end)
        )

    @property
    def _asks_to_confirm(self) -> bool:
        asks = any(phrases("asking").within(terms(each.text)) for each in self.index.texts)
        return asks or any(map(destroys, self.index.headings))

    @property
    def _path_end(self) -> str:
        """Nothing on a page that a link calls by another address, as when a form is answered with another page."""
        index = self.index
        try:
            parts = urlsplit(index.url)
            links = (each for each in index.controls if each.href and each.label in index.headings[:1])
            paths = {urlsplit(each.href or "").path for each in links if each.zone == "navigation"}
        except ValueError:
            return ""
        if paths and not any((each != "/" and parts.path.startswith(each)) or each == parts.path for each in paths):
            return ""
        last = unquote(parts.fragment or parts.path).rstrip("/").rpartition("/")[2].partition(".")[0]
        return last or phrases("same.home").written[0]

    def is_there(self, place: Place) -> bool:
        items: tuple[Item, ...] = (*self.index.controls, *self.index.texts)
        return any(self._place_grade(place, each) for each in items)

    def _rows_named(self, selector: Selector, in_any_cell: bool) -> dict[Row, Grade]:
        if selector.kind not in ("", "row") or not (selector.name or selector.kind):
            return {}
        rows, name = self.index.rows, self._raw(selector.name)
        held = [each for each in selector.places if each.relation == "holding"]
        if name and not selector.column and not self.is_vouched_for(selector):
            return {}
        if locator_in(selector.name):
            found = {row: Grade.EXACT for row in rows.all if row.has_part_within(selector.name)}
        elif selector.column:
            column = self._raw(selector.column)
            found = {
                row: max((record_grade(name, each) for each in row.under(column)), default=Grade.NONE)
                for row in rows.all
            }
        elif name:
            found = {row: rows.grade(name, row, in_any_cell=in_any_cell) for row in rows.all}
        elif held:
            found = self._holding(held)
        else:
            found = {row: Grade.NEARLY for each in self.lists_about(selector.noun) for row in each}
        others = [each for each in selector.places if each not in held]
        found = {row: grade for row, grade in found.items() if not (selector.kind and row.is_a_form)}
        found = {row: grade for row, grade in found.items() if grade and self._row_is_in(row, others)}
        best = max(found.values(), default=Grade.NONE)
        found = {row: grade for row, grade in found.items() if grade == best}
        return found if selector.nth is None else _nth_of_each_list(found, selector.nth)

    def _row_is_in(self, row: Row, places: Sequence[Place]) -> bool:
        """ "Chen Wei from Finance" may give another cell of the row, or what the row stands under."""
        return all(
            self._place_grade(place, row.first)
            or any(each.name and self._has_cell(row, each) for each in place.phrase if not each.places)
            for place in places
        )

    def _has_cell(self, row: Row, selector: Selector) -> bool:
        name = self._raw(selector.name)
        return self.is_vouched_for(selector) and any(record_grade(name, cell) for cell, _ in row.data)

    def _holding(self, held: Sequence[Place]) -> dict[Row, Grade]:
        """One of the names must be the row's own. The others may be in any cell."""
        named = [self.rows_of(each.phrase, in_any_cell=True) for each in held]
        return {
            row: grade
            for found in named
            for row, grade in sorted(found.items(), key=lambda each: each[1])
            if all(
                row in rows or any(self._has_cell(row, each) for each in place.phrase)
                for place, rows in zip(held, named, strict=True)
            )
            and grade == max(rows.get(row, Grade.NONE) for rows in named)
        }

    def lists_about(self, noun: str) -> list[list[Row]]:
        lists, wanted = self.index.rows.lists, stems(self._raw(noun))
        if not wanted:
            return lists
        named = [
            each for each in lists if wanted <= stems(" ; ".join((each[0].first.section or "", *each[0].columns[:2])))
        ]
        return named or ([] if self._is_listed_elsewhere(self._raw(noun)) else lists)

    def _place_grade(self, place: Place, item: Item) -> Grade:
        row = self.index.row_of(item)
        before = self._opened.get(place.phrase.written)
        if before is not None and isinstance(item, Control) and item.id not in before and not _is_a_records(row, item):
            return Grade.PART if self.rows_of(place.phrase) else Grade.EXACT
        if place.relation in ("in", "under") and (names := [it.name for it in place.phrase if locator_in(it.name)]):
            return Grade.EXACT if names[0] in item.within else Grade.NONE
        if place.relation == "for":
            return self._purpose_grade(place.phrase, row)
        in_row = self.rows_of(place.phrase, in_any_cell=place.relation == "beside").get(row) if row else None
        if in_row and place.relation not in ("under", "above"):
            return in_row
        around = max((self._around_grade(place, each, item, row) for each in place.phrase), default=Grade.NONE)
        return around if before is None else min(around, Grade.SAME_WORDS)

    def _purpose_grade(self, phrase: Phrase, row: Row | None) -> Grade:
        """ "Delete to remove bob" is not the Delete of another row."""
        if row is None or row.group is None:
            return Grade.EXACT
        plain = phrase.plainest()
        is_general = not plain.name or means(plain.name, "record_nouns") or self.is_about(self._raw(plain.name))
        return self.rows_of(phrase).get(row) or (Grade.PART if is_general and not plain.quoted else Grade.NONE)

    def _around_grade(self, place: Place, selector: Selector, item: Item, row: Row | None) -> Grade:
        if selector.nth is not None or selector.column or not self.grade(selector.places, item):
            return Grade.NONE
        is_a_field = selector.kind == "textfield"  # "Required" is shown under it, or for it
        if place.relation in ("under", "above") and (grade := self._by_the_list(place.relation, selector, item)):
            return grade
        if (is_a_field or place.relation in _BY_SIGHT) and self._is_by(place, selector, item):
            return Grade.PART
        if place.relation in ("beside", "above") or (place.relation == "under" and not selector.name):
            return Grade.NONE
        if not selector.name:
            return self._kind_grade(selector.kind, item, row)
        name = self._raw(selector.name)
        if selector.kind == "column":
            return Grade.SAME_WORDS if _is_in_column(name, item, row) else Grade.NONE
        if selector.kind == "dialog":
            said = (each.text for each in self.index.texts if each.zone in _ZONES["dialog"])
            is_it = item.zone in _ZONES["dialog"] and stems(name) <= stems(" ; ".join((*said, item.section or "")))
            return Grade.PART if is_it else Grade.NONE
        if selector.kind in ("menu", "dropdown", "") and item.zone == "menu" and self._is_unfolded(name):
            return Grade.SAME_WORDS
        if self.is_vouched_for(selector) and selector.kind != "screen" and self._is_captioned(name, item, row):
            return Grade.SAME_WORDS
        if selector.kind == "list":
            is_it = self.is_about(name) or (name.islower() and means(name, "record_nouns"))
            is_it = is_it and not self._is_in_another_list(name, row)
            return Grade.PART if is_it and self._is_in_kind("list", item, row) else Grade.NONE
        if selector.kind == "form" and self._is_in_the_form_for(name, item):
            return Grade.PART
        if selector.kind == "screen" and not selector.quoted and not name.istitle() and means(name, "record_screens"):
            return Grade.PART
        if selector.kind in ("screen", "tab", "form", ""):
            # On bob's page, the buttons of a list are about its rows. A page's name may be any list's, though.
            is_bobs = (
                selector.kind
                or not _is_in_a_list(row, item)
                or (not self.rows_of(place.phrase) and self._is_a_lists_name(name))
            )
            return Grade.PART if is_bobs and self.is_on(selector) else Grade.NONE
        # Nothing says "admin" in "the admin menu". That will do for a link, and not for a submit.
        only_describes = selector.kind in (*LANDMARKS, "menu") and name.islower() and not selector.quoted
        if only_describes and not any(same_grade(name, each.label) for each in self.index.mentioning(name)):
            return min(self._kind_grade(selector.kind, item, row), Grade.OTHER_CELL)
        return Grade.NONE

    def _kind_grade(self, kind: str, item: Item, row: Row | None) -> Grade:
        """Most pages do not mark all their parts, and then only where a control is drawn can tell."""
        if self._is_in_kind(kind, item, row):  # a card may have a header or a toolbar of its own
            return Grade.PART if kind in LANDMARKS and _is_a_records(row, item) else Grade.EXACT
        if kind not in (*LANDMARKS, "menu") or _is_a_records(row, item) or item.zone in ON_TOP:
            return Grade.NONE
        if kind == "menu" and (not isinstance(item, Control) or not item.href or self._has_an_open_menu):
            return Grade.NONE
        if isinstance(item, Control) and item.bounds and _is_drawn_as(kind, item.bounds):
            return Grade.NEARLY
        is_unmarked = kind in LANDMARKS and kind not in self.index.landmarks
        return Grade.PART if is_unmarked and not (item.zone or _is_in_a_list(row, item)) else Grade.NONE

    @cached_property
    def _has_an_open_menu(self) -> bool:
        return any(each.zone == "menu" or each.expanded for each in self.index.controls)

    def _is_in_another_list(self, name: str, row: Row | None) -> bool:
        """Beside "Open bills", the table under "Payments" is not the bills table."""
        if row is None or not any(each[0].group == row.group for each in self.index.rows.lists):
            return False
        return all(each[0].group != row.group for each in self.lists_about(name))

    def _is_in_the_form_for(self, name: str, item: Item) -> bool:
        """A form with no name goes by the button that sends it: "the login form"."""
        if not isinstance(item, Control) or item.form is None:
            return False
        names = (name, *other_names(name))
        sending = (each.label for each in self.index.controls if each.submits and each.form == item.form)
        return any(same_grade(each, label) for label in sending for each in names)

    def _is_a_lists_name(self, name: str) -> bool:
        return any(is_caption(name, each[0].first.section or self.index.title) for each in self.index.rows.lists)

    def _is_captioned(self, name: str, item: Item, row: Row | None) -> bool:
        captions = [each for each in (item.section, *item.outer_sections) if each]
        if isinstance(item, Control) and is_an_action(item.label) and row is not None and row.group is not None:
            return any(record_grade(name, each) for each in captions)  # the heading may be the record's name
        if (
            row is not None
            and len(row.controls) > 1
            and not row.columns
            and all(each.label != row.cells[0] or each.expanded for each in row.controls)
        ):
            captions.append(row.cells[0])  # a group of choices under their question
        return any(is_caption(name, each) for each in captions)

    def _is_unfolded(self, name: str) -> bool:
        openers = (each for each in self.index.mentioning(name) if each.expanded or each.covered)
        return any(same_grade(name, each.label) for each in openers)

    def _is_in_kind(self, kind: str, item: Item, row: Row | None) -> bool:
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
        if item.zone in _ZONES.get(kind, ()) or kind in item.landmarks:
            return True
        is_an_entry = isinstance(item, Control) and item.role in ("menuitem", "option", "tab")
        return is_an_entry and kind in ("menu", "dropdown", "navigation")

    @cached_property
    def _list_boxes(self) -> dict[str, Bounds]:
        """Of the controls in the screen's tables, or else in its lists, by id."""
        tabled = [each for each in self.index.controls if "table" in each.landmarks and each.zone is None]
        listed = tabled or [each for rows in self.index.rows.lists for row in rows for each in row.controls]
        return {each.id: each.bounds for each in listed if each.bounds and not each.awaits_hover}

    def _by_the_list(self, relation: str, anchor: Selector, item: Item) -> Grade:
        """What is straight above or below it comes before what is in a sidebar."""
        is_the_list = anchor.kind == "list" and (not anchor.name or self.is_about(self._raw(anchor.name)))
        if not is_the_list or not isinstance(item, Control) or not item.bounds or item.id in self._list_boxes:
            return Grade.NONE
        box, boxes = item.bounds, self._list_boxes.values()
        if not any(_lies(box, relation, each) for each in boxes):
            return Grade.NONE
        is_straight = box.x + box.width > min(each.x for each in boxes)
        return Grade(Grade.PART + is_straight + all(_lies(box, relation, each) for each in boxes))

    def _is_by(self, place: Place, anchor: Selector, item: Item) -> bool:
        name = self._raw(anchor.name)
        if not isinstance(item, Control):
            return item.kind in ("error", "status") and self._speaks_of_the_field(name, item)
        is_by_its_label = name and item.role != "button" and (place.relation == "beside" or item.error)
        if is_by_its_label and any(same_grade(name, each) for each in (item.label, item.hint) if each):
            return True  # "the checkbox next to Featured"
        if place.relation == "in":
            return False
        if place.relation == "beside" and self._is_by_its_heading(name, anchor, item):
            return True
        if anchor.kind in ("list", "form") and (not name or self.is_about(name)):
            if anchor.kind == "list" and place.relation != "beside" and self._list_boxes:
                return False
            anchors = [
                each for each in self.index.controls if self._is_in_kind(anchor.kind, each, self.index.row_of(each))
            ]
            if not anchors:
                return anchor.kind == "list" and bool(self.index.rows.lists)
        else:
            anchors = [each for each in self.index.mentioning(name) if same_grade(name, each.label)] if name else []
            if not anchors and name:
                return self._is_by_a_text(place, name, item)
            rows = ((each, self.index.row_of(each)) for each in anchors)
            anchors = [
                each
                for each, row in rows
                if row is self.index.row_of(item)
                or (each.item and each.item == item.item)
                or not _is_in_a_list(row, each)
            ]
        boxes = [each.bounds for each in anchors if each.bounds and each.id != item.id]
        return (
            item.bounds is not None
            and item not in anchors
            and any(_lies(item.bounds, place.relation, each) for each in boxes)
        )

    def _speaks_of_the_field(self, name: str, message: Text) -> bool:
        """A text has no bounds. So it must be the field's own error, or follow its label before another field's."""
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
        return is_there and item in namesakes[: None if len(lines) > 1 else 1]

    def _is_by_a_text(self, place: Place, name: str, item: Control) -> bool:
        """A text has no bounds, so only one in the control's own section counts, and only if it is in no row."""
        texts = (each for each in self.index.texts if each.row is None and each.kind != "heading")
        is_near = any(
            each.section == item.section and has_text(each.text, name) and len(terms(each.text)) <= len(terms(name)) + 2
            for each in texts
        )
        return is_near and not item.row


def title_grade(name: str, title: str) -> Grade:
    """ "Help" is the title "Help - Shop"."""
    by_part = any(same_grade(name, each) for each in _PARTS_OF_A_TITLE.split(title))
    return same_grade(name, title) or (Grade.PART if by_part else Grade.NONE)


def is_caption(name: str, caption: str) -> bool:
    """ "By status" and "Status filter" are captions for Status."""
    bare = " ".join(phrases("filter_words").removed_from(terms(caption)))
    wanted = stems(name)
    return bool(same_grade(name, caption) or (wanted and wanted in (stems(caption), stems(bare))))


def _columns_after_the_first(row: Row) -> list[str]:
    return [each for each in row.columns if each][1:]


def _is_in_column(name: str, item: Item, row: Row | None) -> bool:
    if isinstance(item, Text):
        return bool(same_grade(name, item.column or ""))
    if row is None:
        return False
    # A cell that holds only buttons may have no text, and then the row does not tell of its heading.
    cells = row.under(name)
    return any(item.label in each for each in cells) if cells else means(name, "more") and bool(row.columns)


def _only_tells_of_success(item: Item, row: Row | None) -> bool:
    """Many apps mark their messages up as a list. "Editors was added" there does not show that it is listed."""
    texts = row.texts if row else [item] if isinstance(item, Text) else []
    are_messages = all(each.kind == "status" and phrases("screen_successes").within(terms(each.text)) for each in texts)
    return bool(texts) and are_messages and "table" not in item.landmarks


def _is_in_a_list(row: Row | None, item: Item) -> bool:
    return (
        row is not None
        and row.group is not None
        and isinstance(item, Control)
        and item.role in ("button", "link")
        and not item.form
        and item.zone is None
    )


def _is_a_records(row: Row | None, item: Item) -> bool:
    """A menu may be marked up as a list, whose rows say no more than their links."""
    is_listed = row is not None and bool(row.texts or row.columns) and len(row.cells) > 1
    return is_listed and _is_in_a_list(row, item)


def _is_drawn_as(kind: str, box: Bounds) -> bool:
    is_at_the_top, is_at_the_left = 0 <= box.y < _BAR_HEIGHT, box.x + box.width < _SIDEBAR_WIDTH
    either = is_at_the_top or is_at_the_left
    return {"header": is_at_the_top, "sidebar": is_at_the_left, "navigation": either, "menu": either}.get(kind, False)


def _gap(one: Bounds, other: Bounds) -> float:
    across = max(one.x - other.x - other.width, other.x - one.x - one.width, 0)
    return math.hypot(across, max(one.y - other.y - other.height, other.y - one.y - one.height, 0))


def _lies(box: Bounds, relation: str, anchor: Bounds) -> bool:
    middle = box.y + box.height / 2
    if relation == "beside":
        return anchor.y <= middle <= anchor.y + anchor.height
    return middle > anchor.y + anchor.height if relation == "under" else middle < anchor.y


def _nth_of_each_list(found: dict[Row, Grade], nth: int) -> dict[Row, Grade]:
    lists: dict[object, list[Row]] = {}
    for row in found:
        lists.setdefault(row.group, []).append(row)
    return {rows[nth]: found[rows[nth]] for rows in lists.values() if -len(rows) <= nth < len(rows)}
