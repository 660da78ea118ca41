"""From the steps that a goal took to its recording."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from jevd.daemon.core.decision import Question, Taken
from jevd.daemon.core.goal import Goal
from jevd.daemon.core.operations import LOOKS
from jevd.daemon.core.option import FINISH
from jevd.daemon.core.recording.steps import Recorder, Replayed
from jevd.daemon.core.recording.stored import with_passwords_of
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.deciders.replay.agreement import is_local, is_readable
from jevd.daemon.deciders.replay.premises import Grounds
from jevd.daemon.deciders.replay.values import values_read
from jevd.protocol.recording import Premises, RecordedGoal, RecordedStep


def record(goal: Goal, history: Sequence[Taken], endings: Sequence[Question], redact: Redactor) -> RecordedGoal:
    """`endings` are the questions to which the answer was to finish: one for each stretch of the goal."""
    taken = list(_steps(goal, history, redact))
    steps = [step for step, _ in taken]
    if not (is_local(steps) and is_readable(goal)):
        steps = [step if at is None else _with_premises(step, goal, history, at, redact) for step, at in taken]
        steps += (_finish(each, history) for each in endings)
        if endings and (read := values_read(goal, steps)):
            steps[-1] = replace(steps[-1], given=replace(steps[-1].given or Premises(), values=read))
    return RecordedGoal(goal=goal.hash, steps=tuple(with_passwords_of(each, goal, goal.number, 1) for each in steps))


def _steps(goal: Goal, history: Sequence[Taken], redact: Redactor) -> Iterator[tuple[RecordedStep, int | None]]:
    """Each with its place in the history, unless it only looked or was passed over."""
    recorder = Recorder(goal, redact)
    for number, taken in enumerate(history):
        at = None if taken.option.operation in LOOKS else number
        if isinstance(taken.decision, Replayed):
            steps = taken.decision.steps
            yield from ((each, at if place == len(steps) else None) for place, each in enumerate(steps, 1))
        elif taken.option.operation == "search" and any(later.option.control for later in history[number:]):
            continue  # replay searches for a control by itself
        elif taken.option.operation != "wait":
            yield recorder.step(taken), at


def _with_premises(step: RecordedStep, goal: Goal, history: Sequence[Taken], at: int, redact: Redactor) -> RecordedStep:
    taken = history[at]
    question = Question(goal, taken.screen, (), history=tuple(history[:at]), redact=redact)
    return _given(step, Grounds(question, taken.option).premises(taken.tier, history))


def _finish(question: Question, history: Sequence[Taken]) -> RecordedStep:
    step = RecordedStep(operation="finish", tier="finish", at=question.goal.span)
    return _given(step, Grounds(question, FINISH).premises("finish", history))


def _given(step: RecordedStep, premises: Premises) -> RecordedStep:
    return replace(step, given=None if premises == Premises() else premises)
