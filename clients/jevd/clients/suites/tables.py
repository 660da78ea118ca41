"""Tables whose rows are tests: a test's `cases`, and the names of the tests that any rows make."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from jevd.clients.suites.mistake import Mistake, SuiteError
from jevd.clients.suites.parsing import read_any_unicode
from jevd.clients.terminal import counted
from jevd.protocol.placeholders import names_in

MOST_ROWS = 10_000

_DELIMITERS = ",;\t|"
_SECRET_COLUMN = re.compile(
    r"pass(w|code|phrase|key|(?![a-z]))|pwd|secret|token|(?<![a-z])pin(?![a-z])|密码|密碼|口令", re.IGNORECASE
)
_MOST_IN_A_NAME = 40


def column_name(heading: str) -> str:
    """As `{name}` can hold it."""
    return "_".join(unicodedata.normalize("NFC", heading).split())


def is_secret(column: str) -> bool:
    """Such a column stays out of a test's name, which is in every report and in the lock file."""
    return _SECRET_COLUMN.search(column) is not None


def name_with_row(name: str, row: Mapping[str, str], slot: re.Pattern[str]) -> str:
    """`slot` finds a column's `name` in it."""
    shown = {column: text for column, text in row.items() if not is_secret(column)}
    return " ".join(slot.sub(lambda found: shown.get(found["name"], found[0]), name).split())[:500]


def names_of_rows(names: Sequence[str], rows: Sequence[Mapping[str, str]]) -> list[str]:
    """Where rows would share a name, each gets its first cell with a text, and failing that its number too."""
    shared = {name for name, count in Counter(names).items() if count > 1}
    labelled = [
        _with_first_cell(name, row) if row and name in shared else name for name, row in zip(names, rows, strict=True)
    ]
    return _numbered(labelled)


def _numbered(names: Sequence[str]) -> list[str]:
    """The first of each name keeps it, so that a copy further down does not take its recording."""
    taken, counts, distinct = set(names), Counter[str](), []
    for name in names:
        counts[name] += 1
        while counts[name] > 1 and f"{name} ({counts[name]})" in taken:
            counts[name] += 1
        distinct.append(name if counts[name] == 1 else f"{name} ({counts[name]})")
    return distinct


def _with_first_cell(name: str, row: Mapping[str, str]) -> str:
    cells = (" ".join(text.split()) for column, text in row.items() if not is_secret(column))
    return next((f"{name} [{each[:_MOST_IN_A_NAME].rstrip()}]" for each in cells if each), name)


def read_csv(path: Path, used: Sequence[str]) -> list[dict[str, str]]:
    """Its rows, by the names in its first. Raises SuiteError.

    The names that the test has `used` come first and in its spelling, whatever the order and capitals of the columns.
    """
    rows = list(_rows(read_any_unicode(path), path))
    if len(rows) < 2:
        raise SuiteError(Mistake(path, 1, "A table needs a row that names its columns, and then a row for each test."))
    (first, headings), *body = rows
    spellings = {each.casefold(): each for each in reversed(used)}
    names = [each if each in used else spellings.get(each.casefold(), each) for each in map(column_name, headings)]
    while not names[-1]:  # a spreadsheet saves every column that was ever used
        names.pop()
    mistakes = [Mistake(path, first, problem) for problem in _problems_with(names, headings)]
    for line, cells in body:
        if len(cells) < len(names) or any(cells[len(names) :]):
            advice = (
                f"This row has {counted(len(cells), 'cell')}, and line {first} names {len(names)}. The names must be "
                "in the first row, and a cell with a separator in it needs double quotes."
            )
            mistakes.append(Mistake(path, line, advice))
    if mistakes:
        raise SuiteError(*mistakes)
    order = dict.fromkeys((*(each for each in used if each in names), *names))
    return [{name: cells[names.index(name)] for name in order} for _, cells in body]


def _problems_with(names: Sequence[str], headings: Sequence[str]) -> Iterator[str]:
    for number, name in enumerate(names):
        if names_in(f"{{{name}}}") != [name]:
            yield (
                f"Column {number + 1} is called `{headings[number][:60]}`. The first row names the columns, "
                "each with letters, digits and underscores, and a letter first."
            )
        elif name in names[:number]:
            yield f"Two columns are called `{name}`. Rename one."


def _rows(text: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    """With their lines, and without empty ones. No column's name holds a separator, so the first row tells it."""
    hint = re.match(r"sep=(.)\n", text)  # Excel's
    heading = text.lstrip().partition("\n")[0]
    delimiter = hint[1] if hint else max(_DELIMITERS, key=heading.count)
    reader, line = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True), 1
    try:
        for number, row in enumerate(reader):
            if number > MOST_ROWS:
                raise SuiteError(Mistake(path, line, f"A table may have {MOST_ROWS:,} rows. Split it."))
            if any(cells := [each.strip() for each in row]) and not (hint and number == 0):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        advice = f'This row cannot be read ({error}). Close each double quote, and write "" for one inside a cell.'
        raise SuiteError(Mistake(path, line, advice)) from None
