"""The rows of a screen, and which of its cells name each one."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.meanings import means, singular
from jevd.daemon.language.risk_words import declines, writes
from jevd.daemon.language.text import by_text, fold, has_digit
from jevd.daemon.matching.grades import Grade, record_grade, same_grade
from jevd.protocol.screen import Control, Text

_WORDS_OF_A_TITLE = 3
_ROWS_THAT_TELL = 4
_ASIDE = frozenset(("navigation", "sidebar", "header", "footer", "toolbar"))


@dataclass(eq=False)
class Row:
    cells: tuple[str, ...]
    columns: tuple[str, ...]  # empty where there are no headings
    first: Control | Text  # tells where the row stands
    group: Hashable  # its table or list; None for a form, a dialog or a row of headings
    controls: list[Control] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)

    def under(self, column: str) -> list[str]:
        graded = [(same_grade(column, heading), cell) for heading, cell in zip(self.columns, self.cells, strict=False)]
        return [cell for grade, cell in graded if grade]

    def has_part_within(self, locator: str) -> bool:
        parts: list[Control | Text] = [*self.controls, *self.texts]
        return any(locator in each.within for each in parts)

    @property
    def is_a_form(self) -> bool:
        """A dialog or a group of boxes tells its controls apart as a row does, and is no record."""
        boxes = {each.label for each in self.controls if each.checked is not None and each.label in self.cells}
        closes = any(each.zone == "dialog" and declines(each.label) for each in self.controls)
        return self.group is None and (len(boxes) > 2 or closes)

    @cached_property
    def data(self) -> list[tuple[str, str]]:
        """Each cell that is no button, with its heading."""
        buttons = {each.label for each in self.controls if each.role in ("button", "link") and is_an_action(each.label)}
        buttons |= {each.label for each in self.controls if each.role == "button" and len(self.cells) > 1} - {
            self.cells[0]
        }
        if self.columns and _names_its_row(self.columns[0]) and len(self.cells) > 1:
            buttons.discard(self.cells[0])  # a record may be called "checkout"
        cells = (_before_buttons(cell, buttons) for cell in self.cells)
        return [
            (cell, heading)
            for cell, heading in zip(cells, self.columns or [""] * len(self.cells), strict=False)
            if cell
        ]


@by_text
def is_an_action(label: str) -> bool:
    """Whether the whole label is a verb, and so a designer's word and not a record's name."""
    is_short = len(terms(label)) <= (1 if label.isascii() else 2)
    is_singular = singular(fold(label)) == fold(label)  # not News
    is_a_verb = is_singular and means(label, "same.edit", "same.add", "same.sign_in")
    return is_a_verb or means(label, "same.more") or (is_short and (writes(label) or declines(label)))


def _before_buttons(cell: str, buttons: set[str]) -> str:
    """ "Ann Edit Delete" is Ann."""
    while last := next((each for each in buttons if each and (cell == each or cell.endswith(f" {each}"))), None):
        cell = cell.removesuffix(last).rstrip()
    return cell


def stands_for_all(control: Control) -> bool:
    return control.checked is not None and phrases("everything").within(terms(f"{control.label} {control.key or ''}"))


def is_in_a_tables_head(box: Control) -> bool:
    return box.checked is not None and box.item is None and bool(box.columns) and box.row == box.columns


def goes_by_its_row(box: Control) -> bool:
    """It has no name of its own. The box in a table's head stands for all rows, and not for the column titles."""
    is_nameless = not box.label or phrases("selecting").starts(terms(box.label))
    is_nameless = is_nameless or phrases("row_selection").within(terms(box.label))
    is_for_all = is_in_a_tables_head(box) or stands_for_all(box)
    return bool(box.row) and box.checked is not None and is_nameless and not is_for_all


class Rows:
    def __init__(self, controls: tuple[Control, ...], texts: tuple[Text, ...]) -> None:
        self._by_id: dict[str, Row] = {}
        self._of_control: dict[str, Row] = {}
        self._headings = {each.text for each in texts if each.kind == "heading"}
        self._naming: dict[Row, list[str]] = {}
        self._key_columns: dict[Hashable, str | None] = {}
        by_id: dict[str, list[Text]] = defaultdict(list)
        for text in texts:
            if text.row is not None:
                by_id[text.row].append(text)
        for id_, held in by_id.items():
            columns = tuple(each.column or "" for each in held) if any(each.column for each in held) else ()
            self._by_id[id_] = Row(tuple(each.text for each in held), columns, held[0], held[0].group, texts=held)
        self.all = list(self._by_id.values())
        self._namesakes = Counter((each.item, each.label) for each in controls)
        last: Row | None = None
        for control in controls:
            if control.row:
                last = self._of_control[control.id] = self._row_for(control, last)
                last.controls.append(control)
                if stands_for_all(control) and not last.texts:
                    last.group = None

    def _row_for(self, control: Control, last: Row | None) -> Row:
        row = self._by_id.get(control.item or "")
        # A control's own cells are finer than blocks of text. But a card that says no more is told by its whole column.
        is_a_bare_card = row is not None and control.id == control.item and row.cells == (control.label,)
        if row is not None and not (row.controls or is_a_bare_card):
            row.cells, row.columns = control.row, control.columns
        if row is not None and set(row.cells) <= set(control.row):
            return row
        if row is not None and control.columns and control.row == row.cells[: len(control.row)]:
            return row  # what tells it from a namesake in a later cell
        if row is not None and set(control.row) < set(row.cells) and self._namesakes[control.item, control.label] == 1:
            return row  # it stands in a box of its own, within the row
        if (
            last is not None
            and last.cells == control.row
            and all(each.label != control.label for each in last.controls)
        ):
            return last
        is_a_record = control.zone is None and not self._by_id and control.value is None
        self.all.append(Row(control.row, control.columns, control, (control.section,) if is_a_record else None))
        return self.all[-1]

    def of(self, item: Control | Text) -> Row | None:
        return self._of_control.get(item.id) if isinstance(item, Control) else self._by_id.get(item.row or "")

    @cached_property
    def lists(self) -> list[list[Row]]:
        """The tables and lists that the screen is about, and not those of its navigation."""
        groups: dict[Hashable, list[Row]] = defaultdict(list)
        for row in self.all:
            if row.group is not None and _ASIDE.isdisjoint(row.first.landmarks) and row.first.zone != "navigation":
                groups[row.group].append(row)
        on_top = [each for each in groups.values() if not each[0].first.covered]
        return on_top or list(groups.values())

    def column(self, names: Sequence[str]) -> list[str]:
        """The cells of the first column that has one of these headings."""
        columns = ([cell for row in rows for cell in row.under(name)[:1]] for name in names for rows in self.lists)
        return next(filter(None, columns), [])

    def grade(self, name: str, row: Row, *, in_any_cell: bool = False) -> Grade:
        """A cell that is about some other record, such as a manager, never counts."""
        if not any(record_grade(name, cell) for cell, _ in row.data):
            return Grade.NONE
        if best := max((record_grade(name, cell) for cell in self.naming(row)), default=Grade.NONE):
            return best
        others = (cell for cell, heading in row.data if not self._refers(heading)) if in_any_cell else ()
        if not any(record_grade(name, cell) for cell in others):
            return Grade.NONE
        # A short one may be the name of another record, which this row only refers to.
        is_sure = len(name.split()) >= _WORDS_OF_A_TITLE or "@" in name[1:] or f"{name}:" in row.cells
        return Grade.IN_KEY if is_sure else Grade.OTHER_CELL

    def naming(self, row: Row) -> list[str]:
        if row not in self._naming:
            self._naming[row] = list(dict.fromkeys(self._naming_cells(row)))
        return self._naming[row]

    def _naming_cells(self, row: Row) -> Iterator[str]:
        own = [pair for at, pair in enumerate(row.data) if not self._refers(pair[1]) or (at == 0 and self._leads(row))]
        headed = [cell for cell, heading in own if _names_its_row(heading)]
        yield from headed
        if not all(map(has_digit, headed)) or (
            headed and all(means(heading, "names") for cell, heading in own if cell in headed)
        ):
            return
        yield from (cell for cell, _ in own if cell in self._headings or cell.startswith("@"))
        yield from (cell for cell, heading in own if heading and not headed and heading == self._key_column(row))
        # An id and a name are often side by side. A badge or an avatar's initials may come before both.
        is_past_an_id = False
        for number, (cell, _) in enumerate(own):
            if not any(map(str.isalnum, cell)) or (len(cell) < 3 and cell.isupper() and number + 1 < len(own)):
                continue
            if not (is_past_an_id and has_digit(cell)):
                yield cell
            is_past_an_id |= has_digit(cell)
            if not has_digit(cell) and not self._is_a_badge(cell, row):
                return

    def _leads(self, row: Row) -> bool:
        """Its first cell is the way to its record, and no column says that it has the name."""
        links = (each.label for each in row.controls if each.role == "link")
        return row.data[0][0] in links and not any(map(_names_its_row, row.columns))

    def _key_column(self, row: Row) -> str | None:
        """Where no heading says "Name", the first column of words in which no two rows are alike."""
        if row.group not in self._key_columns:
            rows = [each for each in self.all if each.group == row.group]
            columns: dict[str, list[str]] = defaultdict(list)
            for cell, heading in (pair for each in rows for pair in each.data):
                columns[heading].append(cell)
            worded = (pair for pair in columns.items() if not all(map(has_digit, pair[1])))
            keys = (heading for heading, cells in worded if len(set(cells)) == len(rows) >= _ROWS_THAT_TELL)
            self._key_columns[row.group] = next(keys, None)
        return self._key_columns[row.group]

    def _is_a_badge(self, cell: str, row: Row) -> bool:
        return self._first_cells[row.group, fold(cell)] > 1

    @cached_property
    def _first_cells(self) -> Counter[tuple[Hashable, str]]:
        return Counter((each.group, fold(each.cells[0])) for each in self.all if each.group is not None)

    @staticmethod
    def _refers(heading: str) -> bool:
        return bool(heading) and phrases("relations").within(terms(heading))


def _names_its_row(heading: str) -> bool:
    """ "Name" and "Product name" do, and "First name" does not."""
    said = terms(heading)
    is_a_name = phrases("names", "identifiers").ends(said) and not phrases("parts_of_a_name").within(said)
    return bool(heading) and (means(heading, "naming_columns") or is_a_name)
