"""Error text that the goal's own steps brought up."""

from jevd.daemon.core.decision import Question
from jevd.daemon.core.operations import EDITS, LOOKS
from jevd.daemon.core.screen import Screen


def errors_on(screen: Screen) -> list[str]:
    errors = [text.text for text in screen.texts if text.kind == "error"]
    return list(dict.fromkeys(errors + [each.error for each in screen.controls if each.error]))


def new_errors(question: Question, *, still_editing: bool) -> list[str]:
    """A half-filled form may complain, so what typing brings up counts only once the typing is over."""
    steps = [step for step in question.history[question.since :] if step.option.operation not in LOOKS]
    if not steps or (still_editing and steps[-1].option.operation in EDITS):
        return []
    first = steps.pop()
    while first.option.operation in EDITS and steps and steps[-1].option.operation in EDITS:
        first = steps.pop()
    before = set(errors_on(first.screen))
    return [each for each in errors_on(question.screen) if each not in before]
