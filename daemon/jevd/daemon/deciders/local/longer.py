"""Whether a clause ends at its joint, or goes on as one name: "Save and continue"."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from jevd.daemon.core.decision import Question, Taken
from jevd.daemon.core.operations import LOOKS
from jevd.daemon.core.options import Offer
from jevd.daemon.core.screen import Screen
from jevd.daemon.deciders.local.dispatch import follow, is_borne_out, two_ways
from jevd.daemon.deciders.local.outcomes import Act, Holds, Missing, Outcome
from jevd.daemon.deciders.local.position import Position
from jevd.daemon.deciders.local.scene import Board, Scene
from jevd.daemon.language import commands as to
from jevd.daemon.language.commands import Clause
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.meanings import stems
from jevd.daemon.matching.grades import Grade


def outcome_and_reading(
    board: Board, position: Position, whole: Sequence[Clause], clause: Clause
) -> tuple[Outcome, Clause]:
    """What to do about the clause, and the reading of it that says so. The longest name that fits wins."""
    before = [each for each in whole if each.at.end <= clause.at.start and not each.is_implied]

    def after(reading: Clause) -> list[Clause]:
        return [
            each
            for each in whole
            if each.at.start >= reading.at.end and each.at != reading.at and not isinstance(each.command, to.Nothing)
        ]

    def outcome_of(reading: Clause, own: Sequence[Taken], on: Board = board) -> Outcome:
        rest = after(reading)
        later, leads_a_path = tuple(each.command for each in rest), bool(rest) and rest[0].follows_a_path
        return follow(Scene(on, own, before[-1].command if before else None, later, leads_a_path), reading)

    def was_passed_over(reading: Clause, longer: Outcome) -> bool:
        """Once a list is open, its entry fits whatever the field is called, even a name that holds the next clause."""
        acted = [number for number, step in enumerate(own) if step.option.operation not in LOOKS]
        if not acted:
            return False
        then, earlier = Board(_asked_before(board.question, own[acted[-1]])), own[: acted[-1]]
        adds_nothing = longer == outcome or _fits(outcome_of(clause, earlier, then))
        return adds_nothing and not _fits(outcome_of(reading, earlier, then))

    own = position.own(clause)
    outcome = outcome_of(clause, own)
    following = next((each for each in after(clause) if not each.is_implied), None)
    for reading in reversed(clause.longer):
        longer = outcome_of(reading, own)
        if not _fits(longer) or was_passed_over(reading, longer) or _searches_alike(longer, outcome):
            continue
        swallowed = [each for each in after(clause) if each.at.end <= reading.at.end and not each.is_implied]
        if _fits(outcome) and any(_begins_alike(longer, outcome_of(each, ())) for each in swallowed):
            continue
        if _ends_it(longer) and not _is_one_name(Scene(board, own), (clause, *swallowed)):
            continue
        second = outcome_of(following, ()) if following and reading is clause.longer[0] else None
        if isinstance(longer, Act) and isinstance(outcome, Act) and isinstance(second, Act):
            are_sure = min(outcome.grade, second.grade) >= Grade.SAME_WORDS and not second.only_reveals
            if are_sure and len({each.option.key for each in (longer, outcome, second)}) == 3:
                return two_ways(Scene(board), longer, outcome, second), reading
        return longer, reading
    # "Delete Research and Development" does not begin by deleting Research.
    may_be_half = clause.longer and isinstance(clause.command, to.Do) and isinstance(outcome, Act) and not own
    if may_be_half and following and following.borrows_verb:
        second = outcome_of(following, ())
        if isinstance(second, Missing):
            return second, clause
    return outcome, clause


def _searches_alike(one: Outcome, other: Outcome) -> bool:
    """Typed into a picker, "Ann" also finds "Ann and Bob", but not the other way round."""
    if not (isinstance(one, Act) and isinstance(other, Act)):
        return False
    return one.option == other.option and one.text != other.text and not (one.completes or other.completes)


def _begins_alike(longer: Outcome, later: Outcome) -> bool:
    """To open the list of "Small for Size" shows nothing of an entry "Red for Colour and Small"."""
    if not (isinstance(longer, Act) and isinstance(later, Act)):
        return False
    return longer.option == later.option and not longer.completes


def _fits(outcome: Outcome) -> bool:
    is_absent = isinstance(outcome, Missing) and not outcome.blocked
    return is_borne_out(outcome) and outcome.grade >= Grade.GAINED_WORDS and not is_absent


def _asked_before(question: Question, step: Taken) -> Question:
    earlier = tuple(
        takewhile(lambda each: each.screen is not step.screen or each.option is not step.option, question.history)
    )
    return Offer(question.goal, step.screen, history=earlier, since=question.since).question()


def _ends_it(outcome: Outcome) -> bool:
    return isinstance(outcome, Holds) or (isinstance(outcome, Act) and outcome.completes)


def _is_one_name(scene: Scene, parts: Sequence[Clause]) -> bool:
    """A reading takes in the next clause only where something shown has the words on both sides of their joint."""
    screens = (scene.screen, *(step.screen for step in scene.own))
    names = [stems(name) for screen in screens for name in _names_on(screen) if name]
    said = [phrases("fillers").removed_from(terms(scene.raw(each.written))) for each in parts]
    joints = (stems(" ; ".join((*one[-1:], *other[:1]))) for one, other in pairwise(said))
    return all(any(joint <= name for name in names) for joint in joints)


def _names_on(screen: Screen) -> Iterator[str | None]:
    yield screen.title
    yield from (each.text for each in screen.texts)
    for each in screen.controls:
        yield from (each.label, each.hint, each.key, each.value, each.section, *each.choices, *each.row)
