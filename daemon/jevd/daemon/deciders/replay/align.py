"""Where a goal stands in its recording, worked out from its history alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from jevd.daemon.core.decision import Decision, Question, Taken
from jevd.daemon.core.goal import Goal
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.operations import EDITS
from jevd.daemon.core.option import Option
from jevd.daemon.core.recording.fit import ends_at, find, resembles
from jevd.daemon.core.recording.steps import Replayed
from jevd.daemon.core.screen import Screen
from jevd.daemon.deciders.local.position import is_behind
from jevd.daemon.language.text import squeeze
from jevd.protocol.placeholders import names_in
from jevd.protocol.recording import RecordedStep


@dataclass(frozen=True)
class Position:
    settled: frozenset[int]  # the recorded steps that were replayed, passed over, or done by the other decider
    following: bool  # the last action was the recording's own
    stray_submit: bool  # the other decider sent something that no recorded step accounts for


def position_in(steps: Sequence[RecordedStep], question: Question) -> Position:
    history = question.history
    screens_after = [*(taken.screen for taken in history[1:]), question.screen]
    settled: frozenset[int] = frozenset()
    stray_submit = False
    for taken, after in zip(history, screens_after, strict=False):
        if isinstance(taken.decision, Replayed):
            settled = taken.decision.settled
        else:
            pending = [number for number in range(len(steps)) if number not in settled]
            done = _done_by_clause(steps, pending, taken.decision) or _done_by_likeness(
                steps, pending, taken, after, question.goal
            )
            stray_submit |= taken.tier == "submit" and not done
            settled |= done
    return Position(settled, len(history) == question.since or isinstance(history[-1].decision, Replayed), stray_submit)


def text_of(step: RecordedStep, goal: Goal) -> str | None:
    """The step's template, if the run still has all that it refers to."""
    span = step.text_in_goal
    text = squeeze(goal.template)[span.start : span.end] if span else step.text
    return text if text is not None and goal.inputs.names.issuperset(names_in(text)) else None


def is_same_step(step: RecordedStep, option: Option, text: str | None, screen: Screen, goal: Goal) -> bool:
    if option.operation != step.operation or option.direction != step.direction:
        return False
    if not ends_at(step, option.to, screen, goal.inputs):
        return False
    if step.role is None:
        return True
    control = find(step, screen, goal.inputs)
    if control is None or option.control is None or control.id != option.control.id:
        return False
    return _has_same_effect(step, option, text, goal)


def _has_same_effect(step: RecordedStep, option: Option, text: str | None, goal: Goal) -> bool:
    if step.operation == "toggle":
        return option.control is not None and option.control.checked != step.checked
    recorded = text_of(step, goal)
    return recorded is None or goal.inputs.raw(recorded) == goal.inputs.raw(text or "")


def _done_by_clause(steps: Sequence[RecordedStep], pending: list[int], decision: Decision) -> set[int]:
    """For a goal that is spelled out, both the step and the recording say which clause they are for."""
    if decision.at is None or decision.completes is None:
        return set()
    spans = ((number, steps[number].at) for number in pending if steps[number].completes is not None)
    return {number for number, span in spans if span and is_behind(span, decision.at, completes=decision.completes)}


def _done_by_likeness(
    steps: Sequence[RecordedStep], pending: list[int], taken: Taken, after: Screen, goal: Goal
) -> set[int]:
    option = taken.option
    if option.operation in ("wait", "scroll", "search"):
        return set()
    ahead = [number for number in pending if steps[number].operation not in ("scroll", "search")]
    # Past the next recorded submit, a control with the same name belongs to another part of the flow.
    horizon = next((place + 1 for place, number in enumerate(ahead) if steps[number].tier == "submit"), len(ahead))
    ahead = ahead[:horizon]
    same = (number for number in ahead if is_same_step(steps[number], option, option.text, taken.screen, goal))
    number = next(same, None)
    if number is None and ahead and _stands_for(steps[ahead[0]], taken, goal):
        number = ahead[0]
    if number is None and len(ahead) > 1 and _led_on(steps[ahead[0]], steps[ahead[1]], taken, after, goal.inputs):
        number = ahead[0]
    if number is None:
        return set()
    # A form's fields may be set in any order. Any other action leaves what came before it behind.
    return {number} if option.operation in EDITS else {each for each in pending if each <= number}


def _stands_for(step: RecordedStep, taken: Taken, goal: Goal) -> bool:
    option = taken.option
    if option.control is None or option.operation != step.operation:
        return False
    if resembles(step, option.control, goal.inputs):
        return True
    return text_of(step, goal) is not None and _has_same_effect(step, option, option.text, goal)


def _led_on(step: RecordedStep, following: RecordedStep, taken: Taken, after: Screen, inputs: Inputs) -> bool:
    """Whether an action on a wholly reworded control brought up what the recorded one used to."""
    control = taken.option.control
    return (
        control is not None
        and (taken.option.operation, control.zone == "dialog") == (step.operation, step.zone == "dialog")
        and find(step, after, inputs) is None
        and find(following, taken.screen, inputs) is None
        and find(following, after, inputs) is not None
    )
