"""A lazy list has only the rows near its window. This joins the windows into one screen, for a check on all rows."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from jevd.daemon.core.screen import Screen
from jevd.daemon.language.commands import Verify
from jevd.daemon.matching.rows import Row
from jevd.protocol.checks import COUNTS


def is_about_all_rows(verify: Verify) -> bool:
    check = verify.check
    is_in_one_row = any(each.kind == "row" for place in verify.places for each in place.phrase)
    counts = any(getattr(check, name) is not None for name in COUNTS)
    return verify.of_every_row or check.kind in ("order", "column") or (counts and not is_in_one_row)


def joined(windows: Sequence[Screen]) -> Screen | None:
    """`windows` run from the top down. None where like rows leave it open how far two of them overlap."""
    rows: list[Row] = []
    last: list[tuple[str, ...]] = []
    for window in windows:
        own = _longest_list(window)
        cells = [row.cells for row in own]
        overlaps = [size for size in range(1, min(len(last), len(cells)) + 1) if last[-size:] == cells[:size]]
        if len(overlaps) > 1:
            return None
        rows, last = [*rows, *own[sum(overlaps) :]], cells
    first = windows[0]
    listed = set(_longest_list(first))
    texts = [each for each in first.texts if first.index.row_of(each) not in listed]
    controls = [each for each in first.controls if first.index.row_of(each) not in listed]
    for number, row in enumerate(rows):
        name = f"row {number}"
        texts += (structs.replace(each, row=name, group="rows", offscreen=None) for each in row.texts)
        controls += (structs.replace(it, id=f"{name} {it.id}", item=name, offscreen=None) for it in row.controls)
    return replace(first, texts=tuple(texts), controls=tuple(controls))


def _longest_list(screen: Screen) -> list[Row]:
    return max([[], *screen.index.rows.lists], key=len)
