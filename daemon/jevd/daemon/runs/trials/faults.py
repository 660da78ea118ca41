"""The faults that can be planted in the steps of a sound run."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field

from jevd.daemon.core.decision import Taken
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.operations import EDITS, LOOKS, OPERATIONS
from jevd.daemon.core.screen import Screen, name_of
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.risk_words import says, writes
from jevd.daemon.runs.trials.altering import altered, dropdown_of
from jevd.daemon.targets.target import Action
from jevd.daemon.targets.writes import Answer, Write
from jevd.protocol.literals import FaultKind, Operation
from jevd.protocol.placeholders import names_in
from jevd.protocol.screen import Control, Text


@dataclass
class Effects:
    """What came of one action."""

    answers: list[tuple[Write, Answer]] = field(default_factory=list)
    messages: list[Text] = field(default_factory=list)  # those that a fault takes away, and a lying app would not

    def see(self, screen: Screen, action: Action) -> None:
        """A page shows its own message when its write is answered. One that follows a redirect is the server's."""
        is_redirected = any(answer.redirects for _, answer in self.answers)
        if is_redirected or not self.answers:
            known = {each.text for each in (*self.messages, *(() if is_redirected else action.screen.texts))}
            # A badge in a record's row is data, but a list of messages has rows too.
            records = {each.row for each in screen.texts if each.kind != "status"} - {None}
            fresh = (each for each in screen.texts if each.text not in known and each.row not in records)
            self.messages += [
                each for each in fresh if _is_message(each, action) or (is_redirected and each.kind == "status")
            ]
        else:
            self.messages = []


@dataclass(frozen=True)
class Step:
    """An action of the sound run. `before` are the earlier ones of its goal."""

    goal: int
    number: int
    action: Action
    taken: Taken
    before: Sequence[Taken]
    effects: Effects

    @property
    def field(self) -> Control | None:
        """What the step works; for an entry of a dropdown, that dropdown."""
        control = self.action.control
        return control and (dropdown_of(control, self.before) or control)

    @property
    def name(self) -> str:
        return name_of(self.field) if self.field else self.action.text or ""


def signature(goal: int, action: Action, before: Sequence[Taken], inputs: Inputs) -> Hashable:
    """Equal for the same step in another run of the test, though its values and its counts differ."""

    def bare(operation: Operation, control: Control | None) -> Hashable:
        return operation, control and (control.role, without_variables(name_of(control), inputs))

    own = bare(action.operation, action.control)
    return goal, own, sum(bare(each.option.operation, each.option.control) == own for each in before)


def without_variables(text: str, inputs: Inputs) -> str:
    for value in sorted(filter(None, inputs.values.values()), key=len, reverse=True):
        text = text.replace(value, "")
    return re.sub(r"\w*\d\w*", "", text, flags=re.ASCII)


def faults_in(steps: Sequence[Step], inputs: Inputs) -> Iterator[tuple[FaultKind, Step]]:
    forms = list(_forms([each for each in steps if each.action.operation not in LOOKS]))
    for form, following in zip(forms, [*forms[1:], []], strict=False):
        if _signs_in(form, inputs) or _asks_who(form, following, inputs):
            continue
        for step in form:
            if not _is_secret(step, inputs) and altered(step.action, step.before):
                yield "altered_value", step
            elif step.taken.tier == "submit" and OPERATIONS[step.action.operation].does == "presses":
                yield "withheld_submit", step
            if step.effects.answers:
                yield "lost_write", step


def _is_message(text: Text, action: Action) -> bool:
    """A toast, or "Changes saved" after a button that says that it writes. "Status: Paid" is data."""
    if text.zone == "snackbar":
        return True
    if text.kind == "heading" or action.control is None or not writes(name_of(action.control)):
        return False
    successes, said = phrases("screen_successes"), terms(text.text)
    return successes.starts(said) or (successes.ends(said) and not re.search("[:：]", text.text))


def _forms(steps: Sequence[Step]) -> Iterator[list[Step]]:
    """Each step that is no edit, with the edits that lead up to it."""
    form: list[Step] = []
    for step in steps:
        form.append(step)
        if step.action.operation not in EDITS:
            yield form
            form = []
    if form:
        yield form


def _is_secret(step: Step, inputs: Inputs) -> bool:
    control = step.action.control
    named = not inputs.secrets.keys().isdisjoint(names_in(step.taken.option.text or ""))
    return step.action.operation in EDITS and (named or bool(control and control.secret))


def _commits(step: Step) -> bool:
    """Whether its label says more than "Submit" of what it writes."""
    return step.action.operation not in EDITS and writes(step.name) and not says(step.name, "submitting")


def _signs_in(form: Sequence[Step], inputs: Inputs) -> bool:
    """A password or a code, with at most a name beside it, under a button that does not say that it writes."""
    last, typed = form[-1], [each for each in form if each.action.operation == "fill"]
    if last.action.operation not in EDITS and says(last.name, "signing_in"):
        return True
    beside = last.action.screen.fields_beside(last.action.control) if last.action.control else []
    asks_little = sum(each.role == "textfield" and each.form is not None for each in beside) <= 2 and len(typed) <= 2
    is_repeated = sum(each.secret for each in beside) > 1
    return any(_is_secret(each, inputs) for each in typed) and asks_little and not is_repeated and not _commits(last)


def _asks_who(form: Sequence[Step], following: Sequence[Step], inputs: Inputs) -> bool:
    """The first page of a sign-in that asks for the password on a second."""
    typed = [each for each in following if each.action.operation == "fill"]
    only_secrets = bool(typed) and all(_is_secret(each, inputs) for each in typed)
    is_one_field = [each.action.operation for each in form[:-1]] == ["fill"]
    return is_one_field and not _commits(form[-1]) and only_secrets and _signs_in(following, inputs)
