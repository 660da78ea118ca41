"""Absence must be seen: what keeps a screen from showing that something is not there."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from jevd.daemon.core.decision import Taken
from jevd.daemon.core.messages import tells_of_failure
from jevd.daemon.core.operations import LOOKS
from jevd.daemon.core.screen import Screen
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.text import shorten
from jevd.daemon.matching.rows import Row
from jevd.protocol.checks import STATES, Check
from jevd.protocol.screen import Control, Scrollable, Text

_OVERLAYS = ("dialog", "sheet", "drawer", "menu")
_MOST_WORDS = 12  # of a text that stands in for a screen's content


@dataclass(frozen=True)
class Hindrance:
    kind: str
    why: str = field(compare=False)  # empty for one that hides nothing
    text: str = field(default="", compare=False)  # the app's own words for it
    is_sure: bool = field(default=True, compare=False)  # else it counts only against what was there before it came


@dataclass(frozen=True)
class Neighbours:
    screen: Screen
    row: Row  # the record's own
    names: set[str]  # of the rows beside it that no step touched


def claims_absence(check: Check, actual: object) -> bool:
    """Whether a check that holds does so because something is missing. `actual` is what it found."""
    if check.kind in ("text", "control", "rows") and isinstance(actual, int):
        return actual == 0 or check.at_most is not None
    if check.kind == "control":
        return check.negated and all(getattr(check, name) is None for name in ("value", *STATES))
    return check.kind == "no_text" or (check.showing == "error" and check.negated)


def why_unseen(
    screen: Screen, having: Callable[[], Sequence[Screen]], is_expected: Callable[[str], bool], *, in_a_dialog: bool
) -> str | None:
    """`having` gives the earlier screens that had the thing. What was on each of those did not hide it."""
    found = [each for each in _hindrances(screen) if each.why and not (each.text and is_expected(each.text))]
    found = [each for each in found if not (in_a_dialog and each.kind == "overlay")]
    may_have_lost_a_table = not (in_a_dialog or any(each.columns for each in screen.index.rows.all))
    screens = having() if found or may_have_lost_a_table else []
    earlier = [set(_hindrances(each)) for each in screens]
    for hindrance in found:
        is_usual = all(hindrance in each for each in earlier) if earlier else not hindrance.is_sure
        if not is_usual:
            return hindrance.why
    is_lost = may_have_lost_a_table and screens and _lost_its_table(screens[-1], screen)
    return "its whole table is gone, and nothing says why" if is_lost else None


def lost_its_neighbours(steps: Sequence[Taken], is_its_row: Callable[[Screen, Row], bool], now: Screen) -> bool:
    """A step on one record leaves the others in place. If they went too, the list is not being shown."""
    last = max((at for at, each in enumerate(steps) if each.tier == "submit"), default=None)
    if last is None or any(each.option.operation not in (*LOOKS, "reload") for each in steps[last + 1 :]):
        return False
    if not (neighbours := neighbours_of_the_record(steps, is_its_row)):
        return False
    before, row, shown = neighbours.screen, neighbours.row, names_shown(now)
    if not neighbours.names:  # an empty list says so, or at least keeps its heading
        section, known = row.first.section, {each.text for each in before.texts}
        return section in known and section not in shown and shown <= known and before.url == now.url
    has_another_page = any(len(each) > 1 and each[0].columns == row.columns for each in now.index.rows.lists)
    return not has_another_page and shown.isdisjoint(neighbours.names)


def neighbours_of_the_record(steps: Sequence[Taken], is_its_row: Callable[[Screen, Row], bool]) -> Neighbours | None:
    """In the list where the record was last worked on, if it was."""
    worked = [(each.screen, each.screen.index.row_of(each.option.control)) for each in steps if each.option.control]
    its = [(screen, row) for screen, row in worked if row and row.group is not None and is_its_row(screen, row)]
    if not its:
        return None
    before, row = its[-1]
    touched = {name for screen, each in worked if each for name in screen.index.rows.naming(each)}
    others = (before.index.rows.naming(each) for each in before.index.rows.all if each.group == row.group)
    return Neighbours(before, row, {name for names in others if touched.isdisjoint(names) for name in names})


def names_shown(screen: Screen) -> set[str]:
    return {each.text for each in screen.texts} | {cell for each in screen.index.rows.all for cell in each.cells}


def _lost_its_table(before: Screen, now: Screen) -> bool:
    """Headings and other rows went too. A tab, a filter or an empty list would have put something in their place."""
    tables = [rows for rows in before.index.rows.lists if rows[0].columns]
    if (before.url, before.title) != (now.url, now.title) or not any(len(rows) > 1 for rows in tables):
        return False
    headings = {heading for rows in tables for heading in rows[0].columns if heading}
    shown = {each.text for each in now.texts} | {each.label for each in now.controls}
    if any(heading in text for heading in headings for text in shown):
        return False
    known = {(each.label, each.value, each.checked, each.selected, each.expanded) for each in before.controls}
    new = [
        each
        for each in now.controls
        if (each.label, each.value, each.checked, each.selected, each.expanded) not in known
    ]
    return not new and {each.text for each in now.texts} <= {each.text for each in before.texts}


def _hindrances(screen: Screen) -> Iterator[Hindrance]:
    items: list[Control | Text] = [*screen.controls, *screen.texts]
    if screen.fault:
        yield Hindrance("fault", screen.fault)
    if not items:
        yield Hindrance("blank", "the screen is blank")
    if screen.busy:
        yield Hindrance("busy", "the app is still at work")
    beneath = [each for each in items if each.zone not in (*_OVERLAYS, "snackbar")]
    is_modal = any(each.zone in _OVERLAYS for each in items) and all(each.covered for each in beneath)
    if is_modal or screen.hides_more:
        yield Hindrance("overlay", "a dialog or barrier lies over the screen", is_sure=screen.hides_more or not beneath)
    for text in (each for each in screen.texts if each.seen != "" and len(each.text) < 300):
        words, says = terms(text.text), f'the screen says "{shorten(text.text, 100)}"'
        if _says_busy(text):
            yield Hindrance(f"busy {text.text}", says, text.text)
        elif not text.row and phrases("screen_breakdowns").within(words[:_MOST_WORDS]):
            yield Hindrance("breakdown", says, text.text)
        elif text.kind == "error" or (not text.row and len(words) <= _MOST_WORDS and tells_of_failure(text.text)):
            # Red alone may be the app's way to say "Deleted". It shows that errors were there before, though.
            yield Hindrance("error", says if tells_of_failure(text.text) else "", text.text, is_sure=False)
    if screen.was_refused:
        yield Hindrance("refused", "the server refused the last step", is_sure=False)
    if any(phrases("screen_retries").has(terms(each.label)) for each in screen.controls if not each.item):
        yield Hindrance("retry", "the screen offers to try again", is_sure=False)
    if any(each.error for each in screen.controls):
        yield Hindrance("error", "", is_sure=False)


def _says_busy(text: Text) -> bool:
    words = terms(text.text)
    if phrases("busy").has(words):
        return True
    if text.row or not words or len(words) > _MOST_WORDS or not text.text.endswith(("…", "...")):
        return False
    endings = phrases("screen_ongoing_endings").written
    is_ongoing = words[0].endswith(endings) or words[-1] in endings
    return is_ongoing or phrases("busy", "screen_ongoing_openings").starts(words)


def is_overlaid(screen: Screen) -> bool:
    return any(each.kind == "overlay" for each in _hindrances(screen))


def unbuilt_lists(screen: Screen) -> list[Scrollable]:
    """The upright lists that may have rows which are not listed."""
    upright = [each for each in screen.scrollables if each.lazy and {"up", "down"} & set(each.more)]
    return upright if screen.index.rows.lists else []
