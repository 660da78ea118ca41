"""One run, as its events tell it."""

from collections import deque
from dataclasses import dataclass, field

from jevd.clients.steps import Decision, StepFold
from jevd.protocol import events
from jevd.protocol.events import Ranked, TimeSplit

MOST_ENTRIES = 1000

_SAID_ELSEWHERE = (events.RunQueued, events.StepObserved, events.RunPaused, events.RunResumed, events.GoalFinished)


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
    entries: deque[Decision | events.Event] = field(default_factory=lambda: deque(maxlen=MOST_ENTRIES))
    is_cut: bool = False
    queued: events.RunQueued | None = None
    goal: events.GoalStarted | None = None
    observed: events.StepObserved | None = None
    pause: events.RunPaused | None = None
    finished: events.RunFinished | None = None
    model_ms: float = 0
    transport_ms: float = 0
    tokens: int = 0
    unpriced_tokens: int = 0
    cost: float = 0
    _fold: StepFold = field(default_factory=StepFold)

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

    @property
    def decision(self) -> Decision | None:
        return self._fold.decision

    def take(self, event: events.Event) -> None:
        self.seq = event.seq
        self._count(event)
        self._fold.take(event)
        if self.decision is not None and self.decision.fate != "paused":
            self.pause = None
        match event:
            case events.RunQueued():
                self.queued = event
            case events.GoalStarted():
                self.goal = event
            case events.StepObserved():
                self.observed = event
            case events.RunPaused():
                self.pause = event
            case events.RunFinished():
                self.finished, self.tokens, self.cost = event, event.tokens, event.cost
        is_routine = isinstance(event, events.StepActed) and event.fate == "done" and not event.note
        if isinstance(event, events.StepDecided) and self.decision is not None:
            self._add(self.decision)
        elif not is_routine and not isinstance(event, _SAID_ELSEWHERE):
            self._add(event)

    def _add(self, entry: Decision | events.Event) -> None:
        self.is_cut |= len(self.entries) == MOST_ENTRIES
        self.entries.append(entry)

    def _count(self, event: events.Event) -> None:
        if isinstance(event, events.StepDecided | events.StepRefereed | events.StepWritten):
            self.model_ms += event.ms
            self.tokens += event.tokens
            self.unpriced_tokens += event.unpriced_tokens
            self.cost += event.cost
        elif isinstance(event, events.StepObserved | events.StepActed):
            self.transport_ms += event.ms
