"""One run, as its events tell it."""

from collections import deque
from dataclasses import dataclass, field
from typing import Literal

from jevd.protocol import events
from jevd.protocol.events import Ranked, TimeSplit

MOST_ENTRIES = 1000

Fate = Literal["pending", "paused", "done", "unknown", "dropped", "held"]

_SAID_ELSEWHERE = (events.RunQueued, events.StepObserved, events.RunPaused, events.RunResumed, events.GoalFinished)


@dataclass
class Step:
    """A decision and what became of it: `dropped` if it went stale or was overruled, `held` if the run ended on it."""

    decided: events.StepDecided
    observed: events.StepObserved | None
    fate: Fate = "pending"
    acting_ms: float = 0

    @property
    def seq(self) -> int:
        return self.decided.seq


@dataclass(frozen=True)
class Offer:
    """What the user can choose from. Without a `pause`, the run has stopped and a choice continues it."""

    run: str
    options: list[Ranked]
    pause: int | None


@dataclass
class Story:
    run: str
    seq: int = 0
    entries: deque[Step | events.Event] = field(default_factory=lambda: deque(maxlen=MOST_ENTRIES))
    is_cut: bool = False
    queued: events.RunQueued | None = None
    goal: events.GoalStarted | None = None
    observed: events.StepObserved | None = None
    step: Step | None = None
    pause: events.RunPaused | None = None
    finished: events.RunFinished | None = None
    model_ms: float = 0
    transport_ms: float = 0
    tokens: int = 0
    cost: float = 0

    @property
    def ms(self) -> TimeSplit:
        """Until the verdict, only what the steps report: the wait for the app is not among that."""
        if self.finished is not None:
            return self.finished.ms
        return TimeSplit(self.model_ms + self.transport_ms, self.model_ms, self.transport_ms)

    @property
    def offer(self) -> Offer | None:
        if self.pause is not None:
            return Offer(self.run, self.pause.options, self.pause.pause)
        if self.finished is not None and self.finished.continuable_seconds:
            return Offer(self.run, [each for each in self.finished.top if each.option != "give_up"], None)
        return None

    def take(self, event: events.Event) -> None:
        self.seq = event.seq
        self._count(event)
        match event:
            case events.RunQueued():
                self.queued = event
            case events.GoalStarted():
                self.goal = event
            case events.StepObserved():
                self.observed = event
            case events.StepDecided():
                return self._decide(event)
            case events.StepActed() if self.step is not None:
                self.step.fate, self.step.acting_ms = event.fate, event.ms
            case events.StepStale() if not event.rebound:
                self._settle("dropped")
            case events.RunPaused():
                self._settle("paused")
                self.pause = event
            case events.RunResumed():
                self._settle("pending")
            case events.CheckEvaluated() | events.GoalFinished():
                self._settle("done")
            case events.RunFinished():
                self._settle("held")
                self.finished, self.tokens, self.cost = event, event.tokens, event.cost
        is_routine = isinstance(event, events.StepActed) and event.fate == "done" and not event.note
        if not is_routine and not isinstance(event, _SAID_ELSEWHERE):
            self._add(event)
        return None

    def _decide(self, decided: events.StepDecided) -> None:
        self._settle("dropped")
        self.step = Step(decided, self.observed)
        self._add(self.step)

    def _settle(self, fate: Fate) -> None:
        self.pause = None
        if self.step is not None and self.step.fate in ("pending", "paused"):
            self.step.fate = fate

    def _add(self, entry: Step | events.Event) -> None:
        self.is_cut |= len(self.entries) == MOST_ENTRIES
        self.entries.append(entry)

    def _count(self, event: events.Event) -> None:
        if isinstance(event, events.StepDecided | events.StepRefereed | events.StepWritten):
            self.model_ms += event.ms
            self.tokens += event.tokens
            self.cost += event.cost
        elif isinstance(event, events.StepObserved | events.StepActed):
            self.transport_ms += event.ms
