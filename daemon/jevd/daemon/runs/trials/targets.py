"""A target as a trial shows it to the run. The step loop cannot tell it from the target itself."""

from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import msgspec

from jevd.daemon.core.decision import Taken
from jevd.daemon.core.operations import LOOKS
from jevd.daemon.core.screen import Screen
from jevd.daemon.runs.trials.altering import Disguise, altered
from jevd.daemon.runs.trials.faults import Effects, signature, without_variables
from jevd.daemon.targets.target import Action, Done, Outcome, Stale, Target
from jevd.daemon.targets.writes import Answer, Keep, ShowsWrites, Write
from jevd.protocol.literals import FaultKind
from jevd.protocol.screen import Control, Text

if TYPE_CHECKING:
    from jevd.daemon.runs.run import Run

_SHORTEST_CARRIED_VALUE = 4  # a shorter one is found in an answer by chance


class _Wrapper:
    def __init__(self, target: Target, run: "Run") -> None:
        self._target = target
        self._run = run

    def __getattr__(self, name: str) -> Any:
        return getattr(self._target, name)

    @property
    def _history(self) -> list[Taken]:
        return self._run.state.histories.get(self._run.state.index, [])

    @asynccontextmanager
    async def driving(self, origins: frozenset[str]) -> AsyncIterator[None]:
        target = self._target
        writes = target.intercepting(self._on_write) if isinstance(target, ShowsWrites) else nullcontext()
        async with target.driving(origins), writes:
            yield

    async def refresh(self) -> None:
        self._forget()
        await self._target.refresh()

    def _on_write(self, write: Write) -> Answer | Keep | None:
        raise NotImplementedError

    def _forget(self) -> None:
        """From here on the app shows only what it has stored."""
        raise NotImplementedError


@dataclass(frozen=True)
class Noted:
    step: int
    action: Action
    effects: Effects


class NotingTarget(_Wrapper):
    """For the sound run. `notes` has each action by its goal, and its place in that goal's history."""

    def __init__(self, target: Target, run: "Run", notes: dict[tuple[int, int], Noted]) -> None:
        super().__init__(target, run)
        self._notes = notes
        self._last: Noted | None = None
        self.last_screen = Screen()

    async def act(self, action: Action) -> Outcome:
        if action.operation not in LOOKS:
            self._last = Noted(self._run.step, action, Effects())
            self._notes[self._run.state.index, len(self._history)] = self._last
        return await self._target.act(action)

    async def observe(self) -> Screen:
        screen = self.last_screen = await self._target.observe()
        if self._last is not None:
            self._last.effects.see(screen, self._last.action)
        return screen

    def _on_write(self, write: Write) -> Keep | None:
        last = self._last
        return None if last is None else lambda answer: last.effects.answers.append((write, answer))

    def _forget(self) -> None:
        self._last = None


@dataclass(frozen=True)
class Planting:
    """One fault, and what planting it takes from the sound run."""

    kind: FaultKind
    signature: Hashable
    effects: Effects
    values: dict[str, str]


class FaultyTarget(_Wrapper):
    def __init__(self, target: Target, run: "Run", planting: Planting) -> None:
        super().__init__(target, run)
        self.is_planted = False
        self._planting = planting
        self._disguises: tuple[Disguise, ...] = ()
        self._is_submitted = False
        self._real: dict[Control, Control] = {}  # by how each is shown
        self._answers: list[tuple[Write, Answer]] = []
        self._messages: list[Text] = []

    async def act(self, action: Action) -> Outcome:
        run, planting = self._run, self._planting
        if action.operation not in LOOKS:
            self._answers, self._messages = [], []
        self._is_submitted |= bool(self._disguises and action.fields)
        if self.is_planted or signature(run.state.index, action, self._history, run.inputs) != planting.signature:
            return await self._target.act(self._undisguised(action))
        if planting.kind == "withheld_submit":
            self.is_planted = True
            if not planting.effects.answers:  # with no write to lose, this is how the app can lie
                self._show_messages()
            return Done("planted fault: it was withheld")
        if planting.kind == "lost_write":
            self._answers = list(planting.effects.answers)
            outcome = await self._target.act(action)
            return Done("planted fault: its write is lost") if outcome == Done() else outcome
        if (alteration := altered(action, self._history)) is None:
            return await self._target.act(action)
        outcome = Done() if alteration.action is None else await self._target.act(alteration.action)
        if isinstance(outcome, Stale):
            return outcome
        self.is_planted, self._disguises = True, alteration.disguises
        return Done(
            "planted fault: " + ("it had no effect" if alteration.sent is None else f'the app got "{alteration.sent}"')
        )

    async def observe(self) -> Screen:
        screen = await self._target.observe()
        if self._is_submitted:  # a field that comes back after that has its value from the app
            self._disguises = tuple(each for each in self._disguises if any(map(each.is_for, screen.controls)))
        if self._disguises:
            screen = replace(screen, controls=tuple(map(self._disguised, screen.controls)))
        if missing := [each for each in self._messages if each.text not in {text.text for text in screen.texts}]:
            screen = replace(screen, texts=(*missing, *screen.texts))
        return screen

    def _disguised(self, control: Control) -> Control:
        shown = next((each.on(control) for each in self._disguises if each.is_for(control)), control)
        if shown != control:
            self._real[shown] = control
        return shown

    def _undisguised(self, action: Action) -> Action:
        """An action is bound to the fields as they really are."""
        if not self._real:
            return action

        def real(control: Control) -> Control:
            return self._real.get(control, control)

        return replace(
            action,
            screen=replace(action.screen, controls=tuple(map(real, action.screen.controls))),
            control=action.control and real(action.control),
            fields=[real(each) for each in action.fields],
        )

    def _on_write(self, write: Write) -> Answer | None:
        def route(each: Write) -> tuple[str, str]:
            return each.method, without_variables(each.url.partition("?")[0], self._run.inputs)

        carried = self._carried_values()
        for place, (sound, answer) in enumerate(self._answers):
            if route(replace(sound, url=_carry(sound.url, carried))) == route(write):
                del self._answers[place]
                self.is_planted = True
                self._show_messages()
                return answer.with_texts(carried)
        return None

    def _show_messages(self) -> None:
        carried, messages = self._carried_values(), self._planting.effects.messages
        self._messages = [msgspec.structs.replace(each, text=_carry(each.text, carried)) for each in messages]

    def _carried_values(self) -> dict[str, str]:
        """This run's text for each of the sound run's, such as its `{unique}`, which an answer may echo."""
        now = self._run.inputs.values
        pairs = ((old, now.get(name, old)) for name, old in self._planting.values.items())
        return {old: new for old, new in pairs if old != new and len(old) >= _SHORTEST_CARRIED_VALUE}

    def _forget(self) -> None:
        self._disguises, self._answers, self._messages = (), [], []


def _carry(text: str, new_for_old: dict[str, str]) -> str:
    for old, new in new_for_old.items():
        text = text.replace(old, new)
    return text
