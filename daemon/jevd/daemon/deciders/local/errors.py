"""Error text that the goal's own steps brought up."""

from jevd.daemon.core.decision import Question, Taken
from jevd.daemon.core.messages import tells_of_failure
from jevd.daemon.core.operations import EDITS, LOOKS
from jevd.daemon.core.screen import Screen, name_of
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.risk_words import writes
from jevd.daemon.matching.grades import has_text

_BAD_NEWS = tuple(f"screen_{each}" for each in ("refusals", "failures", "negations", "complaints", "error_words"))


def new_errors(question: Question, *, still_editing: bool) -> list[str]:
    """A half-filled form may complain, so what typing brings up counts only once the typing is over."""
    steps = [step for step in question.history[question.since :] if step.option.operation not in LOOKS]
    if not steps or (still_editing and steps[-1].option.operation in EDITS):
        return []
    first = steps.pop()
    while first.option.operation in EDITS and steps and steps[-1].option.operation in EDITS:
        first = steps.pop()
    before = set(first.screen.errors)
    errors = [each for each in question.screen.errors if each not in before]
    if _only_leads_somewhere(first) and not question.screen.wrote:  # a page may have a red notice of its own
        errors = [each for each in errors if phrases(*_BAD_NEWS).within(terms(each))]
    return [] if still_editing and _only_ask_to_fill(errors, first, question.screen) else errors


def _only_leads_somewhere(step: Taken) -> bool:
    control = step.option.control
    return step.tier == "tap" and control is not None and (control.role == "tab" or control.zone == "navigation")


def _only_ask_to_fill(errors: list[str], step: Taken, now: Screen) -> bool:
    """A form may complain of its empty fields when it opens, or when one of its cards is picked."""
    pressed = step.option.control
    picks = pressed is not None and pressed.role == "clickable" and bool(pressed.item) and not writes(pressed.label)
    old = set() if picks else {name_of(each) for each in step.screen.controls if each.value is not None}
    empty = [each for each in now.controls if each.value == "" and name_of(each) not in old]

    def only_asks(error: str) -> bool:
        if phrases("screen_askings").within(terms(error)) and not tells_of_failure(error):
            return bool(empty)
        return any(
            error == each.error or (name_of(each) and has_text(error, name_of(each), any_case=True))
            for each in empty
            if each.error
        )

    return all(map(only_asks, errors))
