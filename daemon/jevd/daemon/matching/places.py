"""Whether a control or a text is in the record, section or screen that a selector names."""

from collections.abc import Callable, Mapping, Sequence

from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.locators import locator_in
from jevd.daemon.language.meanings import means, other_names, stems
from jevd.daemon.language.selectors import LANDMARKS, Phrase, Place, Selector
from jevd.daemon.matching.grades import Grade, record_grade, same_grade, without_its_count, without_its_help
from jevd.daemon.matching.index import Index
from jevd.daemon.matching.nearness import BY_SIGHT, Nearness
from jevd.daemon.matching.parts import ZONES, Item, Parts, is_a_records, is_in_a_list
from jevd.daemon.matching.rows import Row, is_an_action
from jevd.daemon.matching.subject import Subject
from jevd.protocol.screen import Control, Text

_BESIDE_A_TABLE = frozenset(("list", "header", "footer", "sidebar"))
_TITLED_KINDS = ("", "row", "section", "box", "form", "list", "sidebar", "menu")


class Places:
    """`raw` expands a template. `opened` has, for each phrase that a clause has opened, what was there before.

    With `guesses`, a part that the app does not mark is known by where it is drawn. Without, as in a check, only a
    control is placed that way, and only where the page marks no part of that kind.
    """

    def __init__(
        self, index: Index, raw: Callable[[str], str], opened: Mapping[str, frozenset[str]], *, guesses: bool = True
    ) -> None:
        self.index = index
        self.subject = Subject(index, raw)
        self.parts = Parts(index, guesses=guesses)
        self.nearness = Nearness(index, raw, self.subject, self.parts)
        self._raw = raw
        self._opened = opened
        self._guesses = guesses
        self._first_under: dict[str, Text | None] = {}
        self._rows: dict[tuple[Selector, bool], dict[Row, Grade]] = {}

    def grade(self, places: Sequence[Place], item: Item) -> Grade:
        """That of the place which fits worst."""
        worst = Grade.EXACT
        for place in places:
            if worst:
                worst = min(worst, self._place_grade(place, item))
        return worst

    def rows_of(self, phrase: Phrase, *, in_any_cell: bool = False) -> dict[Row, Grade]:
        """Those that fit best."""
        found: dict[Row, Grade] = {}
        counts_lists = any(each.kind in ("form", "list") and each.nth is not None and not each.name for each in phrase)
        for selector in () if counts_lists else phrase:
            for row, grade in self.rows_named(selector, in_any_cell=in_any_cell).items():
                found[row] = max(grade, found.get(row, Grade.NONE))
        best = max(found.values(), default=Grade.NONE)
        return {row: grade for row, grade in found.items() if grade == best}

    def rows_named(self, selector: Selector, *, in_any_cell: bool = False) -> dict[Row, Grade]:
        if (selector, in_any_cell) not in self._rows:
            is_any_cell = selector.kind == "row" or selector.is_owned or (selector.quoted and bool(selector.noun))
            self._rows[selector, in_any_cell] = self._rows_named(selector, in_any_cell or is_any_cell)
        return self._rows[selector, in_any_cell]

    def is_there(self, place: Place) -> bool:
        items: tuple[Item, ...] = (*self.index.controls, *self.index.texts)
        return any(self._place_grade(place, each) for each in items)

    def _rows_named(self, selector: Selector, in_any_cell: bool) -> dict[Row, Grade]:
        if selector.kind not in ("", "row") or not (selector.name or selector.kind):
            return {}
        rows, name = self.index.rows, self._raw(selector.name)
        held = [each for each in selector.places if each.relation == "holding"]
        if name and not selector.column and not self.subject.is_vouched_for(selector):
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
            if selector.is_owned:
                found = {row: grade or _owner_grade(name, row) for row, grade in found.items()}
        elif held:
            found = self._holding(held)
        else:
            found = {row: Grade.NEARLY for each in self.subject.lists_about(selector.noun) for row in each}
        others = [each for each in selector.places if each not in held]
        found = {row: grade for row, grade in found.items() if not (selector.kind and row.is_a_form)}
        found = {row: grade for row, grade in found.items() if self.subject.may_be_one(selector, row.first)}
        found = {row: grade for row, grade in found.items() if grade and self._row_is_in(row, others)}
        best = max(found.values(), default=Grade.NONE)
        found = {row: grade for row, grade in found.items() if grade == best}
        if selector.number > 1:
            ends = list(found)[: selector.number] if selector.nth == 0 else list(found)[-selector.number :]
            is_clear = len(ends) == selector.number and len({row.group for row in found}) == 1
            return {row: found[row] for row in ends if is_clear}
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
        return self.subject.is_vouched_for(selector) and any(record_grade(name, cell) for cell, _ in row.data)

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

    def _place_grade(self, place: Place, item: Item) -> Grade:
        row = self.index.row_of(item)
        before = self._opened.get(place.phrase.written)
        is_new = before is not None and isinstance(item, Control) and item.id not in before
        is_in_a_row = row is not None or (isinstance(item, Control) and item.item is not None)
        if is_new and (is_in_a_row if is_the_new_row(place) else not is_a_records(row, item)):
            return Grade.PART if self.rows_of(place.phrase) else Grade.EXACT
        if place.relation in ("in", "under") and (names := [it.name for it in place.phrase if locator_in(it.name)]):
            return Grade.EXACT if names[0] in item.within else Grade.NONE
        if place.relation == "for":
            return self._purpose_grade(place.phrase, row)
        in_row = self.rows_of(place.phrase, in_any_cell=place.relation == "beside").get(row) if row else None
        if (
            in_row
            and row
            and place.relation not in ("under", "above")
            and not self._names_one_of_its_fields(place, row)
        ):
            return in_row
        if row is None and isinstance(item, Control) and place.relation in ("in", "beside"):
            level = (grade for it, grade in self.rows_of(place.phrase).items() if self.nearness.lines_up(it, item))
            if grade := max(level, default=Grade.NONE):
                return min(grade, Grade.PART)
        around = max((self._around_grade(place, each, item, row) for each in place.phrase), default=Grade.NONE)
        return around if before is None else min(around, Grade.SAME_WORDS)

    def _names_one_of_its_fields(self, place: Place, row: Row) -> bool:
        """In a card of several fields, not all is next to the first."""
        if place.relation != "beside" or row.columns:
            return False
        names = [self._raw(each.name) for each in place.phrase if each.name]
        fields = [each for each in self.index.controls if each.value is not None and each.label in row.cells]
        return len(fields) > 1 and any(same_grade(name, each.label) for name in names for each in fields)

    def _purpose_grade(self, phrase: Phrase, row: Row | None) -> Grade:
        """ "Delete to remove bob" is not the Delete of another row."""
        if row is None or row.group is None:
            return Grade.EXACT
        plain = phrase.plainest()
        is_general = not plain.name or means(plain.name, "record_nouns") or self.subject.is_about(self._raw(plain.name))
        return self.rows_of(phrase).get(row) or (Grade.PART if is_general and not plain.quoted else Grade.NONE)

    def _around_grade(self, place: Place, selector: Selector, item: Item, row: Row | None) -> Grade:
        if selector.column or not self.grade(selector.places, item):
            return Grade.NONE
        if selector.nth is not None:
            is_counted = place.relation == "in" and not selector.name
            return (
                Grade.PART
                if is_counted and self.parts.nth_holds(selector.kind, selector.nth, item, row)
                else Grade.NONE
            )
        is_a_field = selector.kind == "textfield"  # "Required" is shown under it, or for it
        if place.relation in ("under", "above") and (
            grade := self.nearness.by_the_list(place.relation, selector, item)
        ):
            return grade
        if (is_a_field or place.relation in BY_SIGHT) and self.nearness.is_by(place, selector, item):
            return Grade.PART
        if place.relation in BY_SIGHT and self._guesses and not selector.quoted and means(selector.name, "pictures"):
            return Grade.OTHER_CELL  # jevd cannot see where that is
        if place.relation in ("beside", "above") or (place.relation == "under" and not selector.name):
            return Grade.NONE
        if selector.kind == "list" and self._is_outside_the_table(place, item):
            return Grade.NONE
        if not selector.name:
            is_titled_so = selector.kind == "menu" and any(means(each, "same.menu") for each in item.titles)
            return Grade.PART if is_titled_so else self.parts.grade(selector.kind, item, row)
        return self._named_grade(place, selector, item, row) or self._title_grade(place, selector, item, row)

    def _is_outside_the_table(self, place: Place, item: Item) -> bool:
        """A menu or a trail may be a list, and may still name a record that has left the table."""
        if "table" in item.landmarks or not phrases("tables").within(terms(place.phrase.written)):
            return False
        return item.zone == "navigation" or (self.index.has_a_table and not _BESIDE_A_TABLE.isdisjoint(item.landmarks))

    def _title_grade(self, place: Place, selector: Selector, item: Item, row: Row | None) -> Grade:
        """A plain text may only happen to have a record's name, so it never stands in for that record's row."""
        if selector.noun or selector.kind not in _TITLED_KINDS or self.rows_of(place.phrase):
            return Grade.NONE
        if selector.kind in ("", "row") and place.relation != "under" and row is not None and row.group is not None:
            return Grade.NONE
        name = self._raw(selector.name)
        titles = (*item.titles, item.section) if selector.kind == "section" and item.section else item.titles
        return Grade.PART if any(is_caption(name, each) for each in titles) else Grade.NONE

    def _named_grade(self, place: Place, selector: Selector, item: Item, row: Row | None) -> Grade:
        name = self._raw(selector.name)
        if selector.kind == "column":  # of a table, or else of a board
            is_on_a_board = not (row and row.columns) and self._is_captioned(name, item, row)
            return Grade.SAME_WORDS if _is_in_column(name, item, row) or is_on_a_board else Grade.NONE
        if not selector.kind and means(name, "later_tabs" if self.index.is_a_later_tab else "first_tabs"):
            return Grade.SAME_WORDS
        if selector.kind == "dialog":
            said = (each.text for each in self.index.texts if each.zone in ZONES["dialog"])
            is_it = item.zone in ZONES["dialog"] and stems(name) <= stems(" ; ".join((*said, item.section or "")))
            return Grade.PART if is_it else Grade.NONE
        if selector.kind in ("menu", "dropdown", "") and item.zone == "menu" and self._is_unfolded(name):
            return Grade.SAME_WORDS
        if self.subject.is_vouched_for(selector) and selector.kind != "screen" and self._is_captioned(name, item, row):
            return Grade.SAME_WORDS
        if selector.kind == "list":
            is_it = self.subject.is_about(name) or (name.islower() and means(name, "record_nouns"))
            is_it = is_it and not self._is_in_another_list(name, row)
            return Grade.PART if is_it and self.parts.holds("list", item, row) else Grade.NONE
        if selector.kind == "form" and self._is_in_the_form_for(name, item):
            return Grade.PART
        if selector.kind == "screen" and not selector.quoted and not name.istitle() and means(name, "record_screens"):
            return Grade.PART
        if selector.kind in ("screen", "tab", "form", ""):
            # On bob's page, the buttons of a list are about its rows. A page's name may be any list's, though.
            is_bobs = (
                selector.kind
                or not is_in_a_list(row, item)
                or (not self.rows_of(place.phrase) and self._is_a_lists_name(name))
            )
            is_here = is_bobs and self.subject.is_on(selector)
            return (
                Grade.PART if is_here and (selector.kind or not self._is_in_another_section(name, item)) else Grade.NONE
            )
        # Nothing says "admin" in "the admin menu". That will do for a link, and not for a submit.
        only_describes = selector.kind in (*LANDMARKS, "menu") and name.islower() and not selector.quoted
        if (
            self._guesses
            and only_describes
            and not any(same_grade(name, each.label) for each in self.index.mentioning(name))
        ):
            return min(self.parts.grade(selector.kind, item, row), Grade.OTHER_CELL)
        return Grade.NONE

    def _is_in_another_section(self, name: str, item: Item) -> bool:
        """A later heading may name the page, but not what stands under the heading after it."""
        if item.section is None or any(is_caption(name, each) for each in self.index.headings[:1]):
            return False
        if name not in self._first_under:
            under = (each for each in self.index.texts if is_caption(name, each.section or ""))
            self._first_under[name] = next(under, None)
        named = self._first_under[name]
        return named is not None and item.section not in named.outer_sections

    def _is_in_another_list(self, name: str, row: Row | None) -> bool:
        """Beside "Open bills", the table under "Payments" is not the bills table."""
        if row is None or not any(each[0].group == row.group for each in self.index.rows.lists):
            return False
        return all(each[0].group != row.group for each in self.subject.lists_about(name))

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
        captions = [without_its_help(each) for each in (item.section, *item.outer_sections) if each]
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


def is_the_new_row(place: Place) -> bool:
    rows = (each for each in place.phrase if each.kind == "row" and not (each.quoted or each.noun or each.places))
    return place.relation == "in" and any(means(each.name, "just_added") and not each.name.istitle() for each in rows)


def is_caption(name: str, caption: str) -> bool:
    """ "By status", "Status filter" and "Status (3)" are captions for Status."""
    bare = " ".join(phrases("filter_words").removed_from(terms(without_its_count(caption))))
    wanted = stems(name)
    return bool(same_grade(name, caption) or (wanted and wanted in (stems(caption), stems(bare))))


def _owner_grade(name: str, row: Row) -> Grade:
    """ "Maria's comment" has her under Author."""
    owners = (cell for cell, heading in row.data if means(heading, "owners"))
    return Grade.IN_KEY if any(record_grade(name, each) for each in owners) else Grade.NONE


def _is_in_column(name: str, item: Item, row: Row | None) -> bool:
    if isinstance(item, Text):
        return bool(same_grade(name, item.column or ""))
    if row is None:
        return False
    if item.item is None and item.titles and item.titles[0] in item.columns:
        return bool(same_grade(name, item.titles[0]))
    if item.columns[-1:] == ("",) and item.row[-1] in item.columns:  # it is told from a namesake by its heading
        return bool(same_grade(name, item.row[-1]))
    namesakes = [each for each in row.controls if each.label == item.label]
    headings = [heading for heading, cell in zip(row.columns, row.cells, strict=False) if cell == item.label]
    if len(namesakes) == len(headings) > 1:
        return bool(same_grade(name, headings[namesakes.index(item)]))
    # A cell that holds only buttons may have no text, and then the row does not tell of its heading.
    cells = row.under(name)
    return any(item.label in each for each in cells) if cells else means(name, "more") and bool(row.columns)


def _nth_of_each_list(found: dict[Row, Grade], nth: int) -> dict[Row, Grade]:
    lists: dict[object, list[Row]] = {}
    for row in found:
        lists.setdefault(row.group, []).append(row)
    return {rows[nth]: found[rows[nth]] for rows in lists.values() if -len(rows) <= nth < len(rows)}
