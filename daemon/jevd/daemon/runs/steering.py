"""Pausing a run and taking it over. Each pause has exactly one answer, whoever gives it first."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import anyio
from msgspec.structs import replace

from jevd.daemon.core.decision import Question
from jevd.daemon.core.operations import OPERATIONS
from jevd.daemon.core.option import Option, submitted_by
from jevd.daemon.targets.target import Restarted
from jevd.protocol.errors import InvalidParams, OptionGone, WrongState
from jevd.protocol.events import RunPaused

_REACH_PAUSE_SECONDS = 30


@dataclass(frozen=True)
class Answer:
    how: Literal["resume", "step", "choose"]
    option: str | None = None
    text: str | None = None  # a template


def still_means(key: str, shown: Question, now: Question, *, is_submit: bool) -> bool:
    """Whether an option that a stopped run showed is the same on the present screen. Its text may be new."""
    before, after = shown.by_key[key], now.by_key[key]
    is_same_control = replace(before, text=None).meaning == replace(after, text=None).meaning
    return is_same_control and not (is_submit and submitted_by(before, shown.screen) != submitted_by(after, now.screen))


class Steering:
    def __init__(self, *, paused: bool, first_choice: str | None = None) -> None:
        self.paused = paused
        self.first_choice = first_choice
        self.waiting: RunPaused | None = None
        self.pauses = 0
        self._options: Mapping[str, Option] = {}
        self._answer: Answer | None = None
        self._answered = anyio.Event()
        self._first_pause: anyio.Event | None = anyio.Event() if paused else None

    def pause(self) -> None:
        if not self.paused:
            self.paused, self._first_pause = True, anyio.Event()

    def resume(self) -> None:
        self.paused = False
        self._stop_awaiting_first_pause()
        if self.waiting is not None:
            self._give(Answer("resume"))

    async def answer(self, answer: Answer, pause: int | None) -> None:
        if self._first_pause is not None:
            # The run has been asked to pause, and is on its way there.
            with anyio.move_on_after(_REACH_PAUSE_SECONDS):
                await self._first_pause.wait()
        if self.waiting is None or pause not in (None, self.waiting.pause):
            raise WrongState(
                "The run has moved on: another client answered that pause, or the app restarted."
                if self.paused and self.pauses
                else "The run is not paused. Pause it first."
            )
        if answer.option is not None and answer.option not in self._options:
            offered = ", ".join(each.option for each in self.waiting.options[:8])
            raise OptionGone(f"{answer.option[:80]!r} is not on offer. The likeliest options are: {offered}.")
        if (
            answer.option
            and answer.text is not None
            and not OPERATIONS[self._options[answer.option].operation].takes_text
        ):
            raise InvalidParams(f"{answer.option} takes no text. Leave `text` out, or choose another option.")
        self._give(answer)

    def interrupt(self) -> None:
        """The app restarted, so the options are void. The run stays paused."""
        if self.waiting is not None:
            self._give(None)

    async def hold(self, pause: RunPaused, options: Mapping[str, Option]) -> Answer:
        self.waiting, self._options, self._answered = pause, options, anyio.Event()
        self._stop_awaiting_first_pause()
        try:
            await self._answered.wait()
        finally:
            self.waiting = None
        if self._answer is None:
            raise Restarted
        return self._answer

    def _give(self, answer: Answer | None) -> None:
        self.waiting, self._answer = None, answer
        self._answered.set()

    def _stop_awaiting_first_pause(self) -> None:
        if self._first_pause is not None:
            self._first_pause.set()
            self._first_pause = None
