"""Error text that the goal's own steps brought up."""

from jevd.daemon.core.decision import Question
from jevd.daemon.core.operations import EDITS, LOOKS


def new_errors(question: Question, *, still_editing: bool) -> list[str]:
    """A half-filled form may complain, so what typing brings up counts only once the typing is over."""
    steps = [step for step in question.history[question.since :] if step.option.operation not in LOOKS]
    if not steps or (still_editing and steps[-1].option.operation in EDITS):
        return []
    first = steps.pop()
    while first.option.operation in EDITS and steps and steps[-1].option.operation in EDITS:
        first = steps.pop()
    before = set(first.screen.errors)
    return [each for each in question.screen.errors if each not in before]
