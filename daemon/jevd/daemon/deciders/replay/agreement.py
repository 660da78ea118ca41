"""A replay is the same run with the picks filled in. What the local decider recorded, it must still agree to."""

from collections.abc import Sequence
from dataclasses import replace

from jevd.daemon.core.decision import Decision, Question
from jevd.daemon.core.options import with_text
from jevd.daemon.core.recording.steps import Replayed
from jevd.daemon.core.stretches import stretches_of
from jevd.daemon.deciders.local.decider import aligned, decide
from jevd.daemon.deciders.replay.follow import NAME, Broken, Follower
from jevd.daemon.language.commands import Free
from jevd.protocol.recording import RecordedStep

_IDLE = ("wait", "search")


def held_to_the_goal(steps: Sequence[RecordedStep], question: Question, *, frozen: bool) -> Replayed | Broken:
    goal, follower = question.goal, Follower(steps, question, frozen=frozen)
    answer = follower.next()
    is_readable = not any(isinstance(each.command, Free) for each in goal.parsed.clauses)
    is_local = all(each.completes is not None or each.progress for each in steps)
    # Version 1 does not say where in the goal a step belongs, so the local decider tells where a stretch ends.
    later = [
        each
        for each in stretches_of(goal.parsed.clauses)
        if not each.by_code and each.clauses[0].at.start >= goal.span.end
    ]
    needs_cutting = bool(later) and any(each.at is None for each in steps)
    if not (is_local or needs_cutting):
        return (
            answer
            if follower.has_steps or not goal.clauses[0].condition
            else Broken(None, why="it has no steps for this case")
        )
    if not is_readable or aligned(question) is None:
        return (
            Broken(None, why="it does not say between which steps the goal's checks belong")
            if needs_cutting
            else answer
        )
    own = decide(question)
    if own.option == "finish" and (needs_cutting or (isinstance(answer, Replayed) and answer.option == "finish")):
        return replace(follower.finish(), reason=own.reason, advice=own.advice)
    return _agreed(answer, own, follower, question) if is_local else answer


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
    is_one_control = recorded.control == wanted.control or bool(
        recorded.control and wanted.control and recorded.control.href and recorded.control.href == wanted.control.href
    )
    if (
        is_one_control
        and (recorded.operation, recorded.direction) == (wanted.operation, wanted.direction)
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
