"""The next decision that a recording gives on a screen, or the step at which it breaks."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from msgspec.structs import replace

from jevd.daemon.core.decision import Question, Taken
from jevd.daemon.core.operations import LOOKS
from jevd.daemon.core.option import FINISH, WAIT, Option
from jevd.daemon.core.options import holds
from jevd.daemon.core.recording.fit import ends_at, find, has_key, resembles, stands_in
from jevd.daemon.core.recording.steps import Recorder, Replayed
from jevd.daemon.core.recording.templates import longest_fixed_part, reads_as
from jevd.daemon.core.screen import Screen
from jevd.daemon.deciders.replay.align import position_in, text_of
from jevd.protocol.recording import RecordedStep, Span
from jevd.protocol.screen import Control

NAME = "replay"
# A control that changed its key is very likely the same one, but a floor may ask for more than that.
_CONFIDENCE_WITH_NEW_KEY = 0.9
_MOST_WAITS = 8
_MOST_WAITS_WHILE_BUSY = 20


@dataclass(frozen=True)
class Broken:
    """The recording has no answer here. With no `step` it has run out, but another decider had the last word."""

    step: RecordedStep | None
    number: int = 0
    why: str = ""
    is_doubt: bool = False  # the step still fits the screen, but may no longer be what the goal means


class Follower:
    """Answers one question. A frozen replay gives a late control longer, as nobody else will."""

    def __init__(self, steps: Sequence[RecordedStep], question: Question, *, frozen: bool) -> None:
        self._steps = steps
        self._question = question
        self._inputs = question.goal.inputs
        self._is_frozen = frozen
        self._position = position_in(steps, question)
        self._settled = set(self._position.settled)
        self._passed_over: list[RecordedStep] = []
        self._next: int | None = None  # the step that `next` has come to
        span = question.goal.span
        self._in_hand = [number for number, each in enumerate(steps) if each.at is None or _lies_in(each.at, span)]

    @property
    def has_steps(self) -> bool:
        return bool(self._in_hand)

    @property
    def settled_before(self) -> frozenset[int]:
        return self._position.settled

    def broken(self, why: str) -> Broken:
        return Broken(None, why=why) if self._next is None else Broken(self._steps[self._next], self._next, why)

    def next(self) -> Replayed | Broken:
        pending = [number for number in self._in_hand if number not in self._settled]
        for place, number in enumerate(pending):
            step = self._steps[number]
            control = find(step, self._question.screen, self._inputs) if step.role else None
            option = self._option_for(step, control)
            if self._is_needless(step, control, option, [self._steps[later] for later in pending[place + 1 :]]):
                self._settled.add(number)
                self._passed_over.append(step)
            elif option is None:
                return self._look_for(step, control) or Broken(step, number, self._why_not(step, control))
            elif step.tier == "submit" and self._position.stray_submit:
                return Broken(step, number, "it may have been sent already in another way")
            else:
                self._next = number
                self._settled.add(number)
                return self._take(step, option)
        if not self._position.following:
            return Broken(None)
        return self._wait_for_answer() or self.finish()

    def finish(self) -> Replayed:
        return self._decision(FINISH, done=1)

    def _option_for(self, step: RecordedStep, control: Control | None) -> Option | None:
        text = text_of(step, self._question.goal)
        if (step.role and control is None) or (
            step.operation in ("fill", "insert", "select", "upload", "search") and text is None
        ):
            return None
        options = [
            option
            for option in self._question.options
            if (option.operation, option.direction) == (step.operation, step.direction)
            and (option.control and option.control.id) == (control and control.id)
            and ends_at(step, option.to, self._question.screen, self._inputs)
        ]
        if step.operation in ("scroll", "search"):
            named = [
                o for o in options if o.scrollable and reads_as(step.label or "", o.scrollable.label, self._inputs)
            ]
            options = named or options
        if text is not None:
            wanted = self._inputs.raw(text)
            exact = [each for each in options if each.text is not None and self._inputs.raw(each.text) == wanted]
            options = exact or [each for each in options if each.text is None and step.operation in ("fill", "search")]
        return options[0] if options else None

    def _is_needless(
        self, step: RecordedStep, control: Control | None, option: Option | None, later: list[RecordedStep]
    ) -> bool:
        if step.operation in LOOKS:
            aim = next((each for each in later if each.operation not in ("scroll", "search")), None)
            found = aim and aim.role and find(aim, self._question.screen, self._inputs)
            within_reach = bool(found and found.enabled and not found.covered)
            if step.operation == "hover":
                return option is None and within_reach
            return option is None or (within_reach and not self._spells_out(step))
        if control is None:
            return False
        text = text_of(step, self._question.goal)
        if step.operation == "fill" and text is not None:
            return holds(control, self._inputs.raw(text), self._question.history)
        if step.operation == "select" and text is not None:
            return self._inputs.raw(text) in (control.value or "").split("\n")
        if step.checked is not None:
            return control.checked == step.checked
        return step.expanded is not None and control.expanded == step.expanded

    def _spells_out(self, step: RecordedStep) -> bool:
        return any(each.operation == step.operation for each in self._question.goal.parsed.asked)

    def _take(self, step: RecordedStep, option: Option) -> Replayed:
        healed = None
        if option.control and step.key and not has_key(step, option.control, self._inputs):
            key = Recorder(self._question.goal, self._question.redact).key_of(option.control)
            now = f'is now "{key}"' if key else "is gone or generated"
            healed = self._inputs.shown(f'the key "{step.key}" of {describe_control(step)} {now}')
            step = replace(step, key=key)
        confidence = _CONFIDENCE_WITH_NEW_KEY if healed else 1
        return Replayed(
            option.key,
            NAME,
            confidence,
            {option.key: confidence},
            commits=commits_of(step),
            text=text_of(step, self._question.goal),
            at=step.at,
            completes=step.completes,
            healed=healed,
            settled=frozenset(self._settled),
            steps=(*self._passed_over, step),
        )

    def _look_for(self, step: RecordedStep, control: Control | None) -> Replayed | None:
        """A search or a wait, if the step's control may yet turn up."""
        screen = self._question.screen
        if not self._position.following:
            return None
        if not screen.busy and control is None:
            if any(self._is_renamed(step, each) for each in screen.controls):
                return None
            if search := self._search(step):
                return search
        waits = [taken.screen for taken in self._idling() if taken.option.operation == "wait"]
        if screen.busy:
            return self._wait() if len(waits) < _MOST_WAITS_WHILE_BUSY else None
        in_vain = sum(not before.busy and _ids(before) == _ids(screen) for before in waits)
        return self._wait() if in_vain < (2 if self._is_frozen else 1) and len(waits) < _MOST_WAITS else None

    def _is_renamed(self, step: RecordedStep, control: Control) -> bool:
        """Then waiting only delays the healing. A like name is not enough: "Save draft" may show before "Save" does."""
        if self._is_frozen or control.role != step.role or not stands_in(step, control, self._inputs):
            return False
        is_redesigned = any(taken.decision.healed for taken in self._question.history)
        return (resembles if is_redesigned and step.tier != "submit" else has_key)(step, control, self._inputs)

    def _search(self, step: RecordedStep) -> Replayed | None:
        sought = longest_fixed_part(step.row[0] if step.row else step.label or "")
        searched = [taken.option.scrollable.id for taken in self._idling() if taken.option.scrollable]
        for option in self._question.options:
            fresh = option.scrollable is not None and option.scrollable.id not in searched
            if sought and fresh and option.operation == "search" and option.text is None:
                return self._decision(option, text=sought)
        return None

    def _wait_for_answer(self) -> Replayed | None:
        """The last action set the app to work, so the goal is not done yet."""
        history, idling = self._question.history, self._idling()
        if not self._question.screen.busy or len(idling) == len(history) or history[-len(idling) - 1].screen.busy:
            return None
        return self._wait() if len(idling) < _MOST_WAITS and history[-len(idling) - 1].tier == "submit" else None

    def _idling(self) -> list[Taken]:
        """The waits and searches since the last real action."""
        recent = reversed(self._question.history)
        return list(takewhile(lambda taken: taken.option.operation in ("wait", "search"), recent))

    def _wait(self) -> Replayed | None:
        return self._decision(WAIT) if WAIT.key in self._question.by_key else None

    def _decision(self, option: Option, *, done: float | None = None, text: str | None = None) -> Replayed:
        return Replayed(
            option.key,
            NAME,
            1,
            {option.key: 1},
            done=done,
            text=text,
            settled=frozenset(self._settled),
            steps=tuple(self._passed_over),
        )

    def _why_not(self, step: RecordedStep, control: Control | None) -> str:
        if control is None:
            return "no single control on the screen fits it" if step.role else "it is not on offer"
        if why := next((each.why for each in self._question.left_out if each.control == control.id), None):
            return why
        if step.operation in ("fill", "upload") and text_of(step, self._question.goal) is None:
            return "the run has no text for it"
        if step.to:
            return f"no single place on the screen fits {describe_control(step.to)}"
        return "the control no longer offers that"


def _lies_in(inner: Span, outer: Span) -> bool:
    """An implied clause has an empty span, at the end of the clause before it."""
    return outer.start <= inner.start and inner.end <= outer.end and inner.end > outer.start


def _ids(screen: Screen) -> list[str]:
    return [control.id for control in screen.controls]


def commits_of(step: RecordedStep) -> float | None:
    """The recording's opinion. With it, a tap on a button that code cannot judge stays a tap."""
    return {"submit": 1, "tap": 0}.get(step.tier)


def describe_control(step: RecordedStep) -> str:
    name = step.label or step.key
    place = " | ".join(step.row) or step.section
    return (f'the "{name}" {step.role}' if name else f"the unnamed {step.role}") + (f' in "{place}"' if place else "")


def describe(step: RecordedStep) -> str:
    """A template: the step in a few words."""
    operation = step.operation.replace("_", " ")
    if step.role is None:
        return " ".join(filter(None, (operation, step.direction, step.text)))
    if step.operation == "select":
        return f'select "{step.text}" in {describe_control(step)}'
    return f"{'press Enter in' if step.operation == 'enter' else operation} {describe_control(step)}"
