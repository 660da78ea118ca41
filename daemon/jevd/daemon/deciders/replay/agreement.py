"""A replay is the same run with the picks filled in.

What the local decider recorded, it must still agree to. What a model recorded is held to its premises.
"""

from collections.abc import Sequence
from dataclasses import replace

from jevd.daemon.core.decision import Decision, Question
from jevd.daemon.core.goal import Goal
from jevd.daemon.core.operations import EDITS
from jevd.daemon.core.option import Option
from jevd.daemon.core.options import with_text
from jevd.daemon.core.recording.steps import Replayed
from jevd.daemon.core.stretches import stretches_of
from jevd.daemon.deciders.local.decider import aligned, decide
from jevd.daemon.deciders.replay.follow import NAME, Broken, Follower
from jevd.daemon.deciders.replay.premises import Grounds
from jevd.daemon.deciders.replay.values import changed_value
from jevd.daemon.language.commands import Do, Free
from jevd.daemon.language.risk_words import destroys
from jevd.daemon.matching.find import Finder
from jevd.daemon.matching.grades import has_text, mentions
from jevd.protocol.recording import Premises, RecordedStep

_IDLE = ("wait", "search")


def is_local(steps: Sequence[RecordedStep]) -> bool:
    return all(each.completes is not None or each.progress for each in steps)


def is_readable(goal: Goal) -> bool:
    return not any(isinstance(each.command, Free) for each in goal.parsed.clauses)


def held_to_the_goal(recorded: Sequence[RecordedStep], question: Question, *, frozen: bool) -> Replayed | Broken:
    goal = question.goal
    steps = [each for each in recorded if each.operation != "finish"]
    finishes = [each for each in recorded if each.operation == "finish"]
    if name := changed_value(finishes[-1].given.values if finishes and finishes[-1].given else {}, goal):
        return Broken(None, why=f"its steps were picked for another {{{name}}}", is_doubt=True)
    follower = Follower(steps, question, frozen=frozen)
    answer = follower.next()
    if is_local(steps) and is_readable(goal) and not finishes:
        return _held_to_local(answer, steps, follower, question)
    needs_cutting = _needs_cutting(steps, goal)
    own = decide(question) if (needs_cutting or not finishes) and _can_follow(question) else None
    if needs_cutting:
        if own is None:
            return Broken(None, why="it does not say between which steps the goal's checks belong")
        if own.option == "finish":
            return replace(follower.finish(), reason=own.reason, advice=own.advice)
    elif not follower.has_steps and goal.clauses[0].condition and not any(each.at == goal.span for each in finishes):
        return Broken(None, why="it has no steps for this case")
    if isinstance(answer, Broken) or question.by_key[answer.option].operation in _IDLE:
        return answer
    why = _doubt(answer, finishes, question)
    if own is not None and not finishes:
        why = why or _contradiction(answer, own, question)
    return replace(follower.broken(why), is_doubt=True) if why else answer


def _needs_cutting(steps: Sequence[RecordedStep], goal: Goal) -> bool:
    """Version 1 does not say where in the goal a step belongs, so the local decider tells where a stretch ends."""
    stretches = (each for each in stretches_of(goal.parsed.clauses) if not each.by_code)
    return any(each.at is None for each in steps) and any(
        each.clauses[0].at.start >= goal.span.end for each in stretches
    )


def _can_follow(question: Question) -> bool:
    return is_readable(question.goal) and aligned(question) is not None


def _held_to_local(
    answer: Replayed | Broken, steps: Sequence[RecordedStep], follower: Follower, question: Question
) -> Replayed | Broken:
    if aligned(question) is None:
        why = "a model has taken the goal over"
        return answer if isinstance(answer, Broken) else follower.broken(why)
    own = decide(question)
    is_over = isinstance(answer, Replayed) and answer.option == "finish"
    if own.option == "finish" and (is_over or _needs_cutting(steps, question.goal)):
        return replace(follower.finish(), reason=own.reason, advice=own.advice)
    return _agreed(answer, own, follower, question)


def _doubt(answer: Replayed, finishes: Sequence[RecordedStep], question: Question) -> str | None:
    option, steps = question.by_key[answer.option], answer.steps
    if option.operation == "finish":
        own = [each for each in finishes if each.at == question.goal.span]
        if not own:  # Version 1 does not say what the goal ended on. The checks judge that.
            return None
        steps = (*steps, *own)
    excused = [said for each in steps if each.given for said in each.given.despite]
    return Grounds(question, option).doubt(steps[-1].given or Premises(), excused)


def _contradiction(answer: Replayed, own: Decision, question: Question) -> str | None:
    """Version 1 has no premises. A model may well go another way than the local decider, but not against the goal."""
    recorded = with_text(question.by_key[answer.option], answer.text, question)
    wanted = with_text(question.by_key[own.option], own.text, question)
    if own.reason or wanted.operation in _IDLE:
        return "the screen does not show the record" if _lacks_its_record(recorded, question) else None
    commits = recorded.operation == "finish" or answer.commits == 1
    if (commits and wanted.operation in EDITS) or _is_a_rival(recorded, wanted, question):
        return f"the goal now asks for another step ({wanted.sentence})"
    return None


def _lacks_its_record(recorded: Option, question: Question) -> bool:
    """ "Delete bob" on another's page."""
    control, raw = recorded.control, question.goal.inputs.raw
    if control is None or control.zone is not None or not destroys(control.label):
        return False
    commands = (each.command for each in question.goal.clauses)
    records = (each.record for each in commands if isinstance(each, Do) and mentions(each.verb, control.label))
    names = [raw(each.plainest().name) for each in records if each and each.plainest().name]
    shown = [question.screen.title, *(each.text for each in question.screen.texts), *control.row]
    return bool(names) and not any(has_text(text, name, any_case=True) for name in names for text in shown)


def _is_a_rival(recorded: Option, wanted: Option, question: Question) -> bool:
    """The same step with another text, or in another row."""
    one, other, raw = recorded.control, wanted.control, question.goal.inputs.raw
    if one is None or other is None or recorded.operation != wanted.operation:
        return False
    if one == other:
        return raw(recorded.text or "") != raw(wanted.text or "")
    are_records = all(map(Finder(question.screen.index, raw).is_record, (one, other)))
    return (
        one.row != other.row and (one.label == other.label or are_records) and not _leads_the_same_way(recorded, wanted)
    )


def _leads_the_same_way(one: Option, other: Option) -> bool:
    return bool(one.control and other.control and one.control.href and one.control.href == other.control.href)


def _agreed(answer: Replayed | Broken, own: Decision, follower: Follower, question: Question) -> Replayed | Broken:
    wanted = with_text(question.by_key[own.option], own.text, question)
    recorded = question.by_key[answer.option] if isinstance(answer, Replayed) else None
    if own.reason == "app_error" or (
        wanted.operation in _IDLE and (own.completes or recorded is None or recorded.operation not in _IDLE)
    ):
        return Replayed(**vars(replace(own, by=NAME)), settled=follower.settled_before)
    if isinstance(answer, Broken):
        return answer
    assert recorded is not None
    if recorded.operation in _IDLE:
        return answer
    is_one_control = recorded.control == wanted.control or _leads_the_same_way(recorded, wanted)
    if (
        is_one_control
        and (recorded.operation, recorded.direction, recorded.to) == (wanted.operation, wanted.direction, wanted.to)
        and not own.reason
    ):
        # The text is the goal's: a recording has a date or an entry as the screen spelt it then.
        key = own.option if recorded.control == wanted.control else answer.option
        confidence = min(answer.confidence, 1 if own.advice is None else own.confidence)
        return replace(
            answer,
            option=key,
            confidence=confidence,
            probabilities={key: confidence},
            text=own.text,
            at=own.at,
            completes=own.completes,
        )
    why = own.advice if own.reason else f"the goal now asks for another step ({wanted.sentence})"
    return follower.broken((why or "").removesuffix("."))
