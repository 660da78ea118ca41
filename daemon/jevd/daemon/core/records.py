"""A record whose name is new in this run was made by it. So it is there once, and as it was typed."""

from collections import Counter

import regex

from jevd.daemon.language.text import shorten
from jevd.daemon.matching.grades import has_text
from jevd.daemon.matching.rows import Rows


def why_misstored(name: str, rows: Rows, *, any_case: bool) -> str | None:
    having = {
        row: cells for row in rows.all if (cells := [it for it in row.cells if has_text(it, name, any_case=True)])
    }
    cells = [cell for each in having.values() for cell in each]
    if cells and not any(has_text(each, name, any_case=any_case) for each in cells):
        return f'its row says "{shorten(cells[0], 200)}", which is not as it was typed'
    # Copies differ by no more than an id or a time. Or each list has the name twice, as a log beside the records may.
    listed = [row for row in having if row.group]
    copies = Counter((row.group, *(regex.sub(r"\d+", "", cell) for cell in row.cells)) for row in listed)
    namesakes = Counter(row.group for row in listed if name in rows.naming(row))
    most = max(*copies.values(), min(namesakes.values(), default=0), 0)
    return f"its record is listed {most} times; give a `count` if that is right" if most > 1 else None
