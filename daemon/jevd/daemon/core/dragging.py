"""The two ends of a drag. Any control could go anywhere, so only the pairs that the goal speaks of are offered."""

from collections.abc import Iterator, Mapping
from itertools import islice, product

from msgspec.structs import replace

from jevd.daemon.core.goal import Goal
from jevd.daemon.core.option import Option
from jevd.daemon.core.recording.naming import Naming
from jevd.daemon.core.screen import Screen, name_of, stands_for_a_text
from jevd.daemon.language.asked import Asked
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.meanings import means
from jevd.daemon.language.selectors import Phrase, Selector
from jevd.daemon.matching.find import Finder, Match
from jevd.daemon.matching.grades import Grade
from jevd.daemon.matching.rows import Row
from jevd.protocol.literals import Direction
from jevd.protocol.placeholders import literal
from jevd.protocol.screen import Control

_MOST_PAIRS = 64
_SIDES: tuple[Direction | None, ...] = (None, "up", "down")


def dragged(phrase: Phrase, goal: Goal, screen: Screen) -> list[Match]:
    """What is named, or else the handle of the row that is."""
    finder = Finder(screen.index, goal.inputs.raw)
    named = finder.find(phrase)
    if movable := [each for each in named if each.control.draggable]:
        return [replace(each, control=_its_item(each.control, screen)) for each in movable]
    rows = finder.places.rows_of(phrase) or {
        row: each.grade
        for each in destinations(phrase, goal, screen)
        if (row := screen.index.row_of(screen.part_for(each.control)))
    }
    return _handles(rows, phrase) or named


def _handles(rows: Mapping[Row, Grade], phrase: Phrase) -> list[Match]:
    return [
        Match(control, grade, phrase.plainest())
        for row, grade in rows.items()
        for control in [each for each in row.controls if each.draggable][:1]
    ]


def _its_item(control: Control, screen: Screen) -> Control:
    """A link may keep a press to itself, so its row is held beside it."""
    own = (each for each in screen.controls if each.id == control.item and each.draggable)
    return next(own, control) if control.role == "link" else control


def destinations(phrase: Phrase, goal: Goal, screen: Screen, *, is_beside: bool = False) -> list[Match]:
    """Controls and texts alike. What a thing goes above or below is likely to move as well."""
    found = Finder(screen.with_texts.index, goal.inputs.raw).find(phrase, lambda each: not each.covered)
    if is_beside and not found:  # a row of fields has no text
        return _handles(Finder(screen.index, goal.inputs.raw).places.rows_of(phrase), phrase)
    movable = [each for each in found if _moves(each.control, screen)]
    return movable if is_beside and movable else found


def _moves(control: Control, screen: Screen) -> bool:
    row = screen.index.row_of(screen.part_for(control))
    return control.draggable or bool(row and any(each.draggable for each in row.controls))


def drags(asked: Asked, goal: Goal, screen: Screen) -> Iterator[Option]:
    yield from _file_drops(asked, goal, screen)
    if asked.target and asked.to:
        starts = [each.control for each in dragged(asked.target, goal, screen)]
        starts = [each for each in starts if each.draggable or not asked.only_if_draggable]
        ends = [each.control for each in destinations(asked.to, goal, screen, is_beside=bool(asked.direction))]
    else:
        named = _named_in(goal, screen)
        starts = [each for each in named if not stands_for_a_text(each)]
        movable = [each for each in screen.controls if each.draggable]
        starts = [each for each in starts if each.draggable] or movable or starts
        ends = list(dict.fromkeys([*named, *movable]))
    pairs = islice(((start, end) for start, end in product(starts, ends) if start.id != end.id), _MOST_PAIRS)
    for (start, end), side in product(pairs, [asked.direction] if asked.to else _SIDES):
        yield Option("", "drag", "", start, direction=side, to=end)


def file_named(phrase: Phrase, goal: Goal) -> str | None:
    """The name of the run's file that the phrase means, as a template."""
    files = (goal.inputs.file(each.name) for each in phrase if each.name)
    return next((literal(each.name) for each in files if each), None)


def drop_zones(phrase: Phrase | None, goal: Goal, screen: Screen) -> list[Match]:
    """What is named. "The drop zone" is whatever asks for files to be dropped on it."""
    if phrase and (found := destinations(phrase, goal, screen)):
        return found
    if phrase and not any(means(each.name, "drop_zones") for each in phrase):
        return []
    asking = (each for each in screen.with_texts.controls if phrases("same.drag").within(terms(each.label)))
    return [Match(each, Grade.KEY, Selector()) for each in asking if not each.covered]


def _file_drops(asked: Asked, goal: Goal, screen: Screen) -> Iterator[Option]:
    if asked.target:
        names = list(filter(None, [file_named(asked.target, goal)]))
    else:
        names = [literal(each.name) for each in goal.inputs.files.values()]
    ends = [each.control for each in drop_zones(asked.to, goal, screen)] if names and not asked.direction else []
    for name, end in islice(product(names, ends), _MOST_PAIRS):
        yield Option("", "drop_file", "", text=name, to=end)


def _named_in(goal: Goal, screen: Screen) -> list[Control]:
    naming = Naming(goal)
    return [each for each in screen.with_texts.controls if not each.covered and naming.has(name_of(each))]
