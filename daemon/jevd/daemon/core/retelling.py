"""A screen's texts in a few lines. A table keeps its cells, each under its heading."""

from collections.abc import Iterator, Sequence

from jevd.daemon.core.screen import Screen
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.language.meanings import stems
from jevd.daemon.language.text import shorten
from jevd.daemon.matching.rows import Row
from jevd.protocol.screen import Text


def text_lines(screen: Screen, goal: frozenset[str], redact: Redactor, room: float) -> list[str]:
    """About `room` characters of what bears most on the goal's stems."""
    tables = list(filter(_is_a_table, screen.index.rows.lists))
    in_rows = {id(text) for rows in tables for row in rows for text in row.texts if text.kind != "error"}
    labels = {screen.title, *(control.label for control in screen.controls)}
    labels |= {heading for rows in tables for heading in _headings(rows)}
    outside = (each for each in screen.texts if id(each) not in in_rows)
    texts = {each.text: each for each in outside if labels.isdisjoint((each.text, each.text.rstrip(":：")))}
    said: dict[Text | Row, str] = {each: each.text for each in texts.values()}
    for rows in tables:
        headings, idle = _headings(rows), _buttons_of_every_row(rows)
        said |= {row: " | ".join(shorten(redact(cell), 80) for cell in _cells(row, headings, idle)) for row in rows}

    def rank(part: Text | Row) -> tuple[bool, bool, int, bool, bool, bool]:
        first, kind = (part.first, "row") if isinstance(part, Row) else (part, part.kind)
        is_notable = kind in ("error", "status") or first.zone in ("dialog", "snackbar")
        named = len(stems(said[part][:300]) & goal)
        is_short = kind == "text" and len(said[part]) < 30  # such as "142 users", which a long table would push out
        return is_notable, not first.covered, named, kind == "heading", is_short, not first.offscreen

    kept: dict[Text | Row, str] = {}
    for part in sorted(said, key=rank, reverse=True):
        if room <= 0:
            break
        kept[part] = shorten(redact(said[part]), 240)
        room -= len(kept[part]) + 3
    shown = [each for each in texts.values() if each in kept]
    lines = [f"error: {kept[each]}" for each in shown if each.kind == "error"]
    if plain := [kept[each] for each in shown if each.kind != "error"]:
        lines.append(f"text: {' | '.join(plain)}")
    left_out = len(texts) - len(shown)
    for rows in tables:
        if (told := [kept[row] for row in rows if row in kept]) or _headings(rows):
            lines += _table_lines(rows, told, redact)
        else:
            left_out += len(rows)
    return [*lines, f"left out: {left_out} texts"] if left_out else lines


def _is_a_table(rows: Sequence[Row]) -> bool:
    """Fields that all stand among the same texts, each with a name of its own and under no heading, are a form."""
    fields = [each.label for row in rows for each in row.controls if each.value is not None]
    is_one_card = len({row.cells for row in rows}) == 1 and not _headings(rows)
    is_a_form = is_one_card and 0 < len(fields) == len(set(fields))
    return any(len(row.cells) > 1 for row in rows) and not is_a_form


def _table_lines(rows: Sequence[Row], kept: Sequence[str], redact: Redactor) -> Iterator[str]:
    count = f"{len(kept)} of {len(rows)}" if len(kept) < len(rows) else len(rows)
    headings = shorten(redact(" | ".join(_headings(rows))), 200)
    yield f"table, {count} rows: {headings}" if headings else f"list, {count} rows:"
    yield from (f"- {each}" for each in kept)


def _headings(rows: Sequence[Row]) -> list[str]:
    fullest = sorted((row.columns for row in rows), key=len, reverse=True)
    return list(dict.fromkeys(heading for columns in fullest for heading in columns if heading))


def _buttons_of_every_row(rows: Sequence[Row]) -> set[str]:
    """They say nothing of any one row, and the options name them."""
    roles = ("button", "link") if _headings(rows) else ("button",)  # with no headings, a link may be data
    buttons = [{each.label for each in row.controls if each.role in roles} for row in rows]
    return set.intersection(*buttons) if len(rows) > 1 else set()


def _cells(row: Row, headings: Sequence[str], idle: set[str]) -> list[str]:
    """An empty cell keeps its place. What has no heading comes last."""
    if not row.columns:
        return [cell for cell in row.cells if cell not in idle]
    pairs = list(zip(row.columns, row.cells, strict=False))
    under = [" ".join(cell for column, cell in pairs if column == heading) for heading in headings]
    return [*under, *(cell for column, cell in pairs if not column and cell not in idle)]
