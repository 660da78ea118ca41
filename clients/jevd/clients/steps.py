"""Folds a run's events into its steps, for the terminal view, the reports and calibration."""

from dataclasses import dataclass, field
from typing import Literal

from jevd.protocol import events

Fate = Literal["pending", "paused", "done", "unknown", "dropped", "held"]


@dataclass
class Decision:
    """One and what became of it: `dropped` if it went stale or was overruled, `held` if the run ended on it."""

    decided: events.StepDecided
    observed: events.StepObserved | None
    refereed: events.StepRefereed | None = None
    acted: events.StepActed | None = None
    fate: Fate = "pending"

    @property
    def seq(self) -> int:
        return self.decided.seq


@dataclass
class Step:
    """`decisions` are those since it last went stale: the decider's, then any that overruled it."""

    number: int
    observed: events.StepObserved | None = None
    changed: bool | None = None  # by the step before
    decisions: list[Decision] = field(default_factory=list)
    is_stale: bool = False

    @property
    def decided(self) -> events.StepDecided | None:
        return self.decisions[-1].decided if self.decisions else None

    @property
    def refereed(self) -> events.StepRefereed | None:
        return self.decisions[-1].refereed if self.decisions else None

    @property
    def acted(self) -> events.StepActed | None:
        return self.decisions[-1].acted if self.decisions else None


class StepFold:
    """Keeps only the step in hand, so that each reader holds as much of the past as it needs."""

    def __init__(self) -> None:
        self.step: Step | None = None
        self.decision: Decision | None = None

    def take(self, event: events.Event) -> Step | None:
        """Returns the step that the event begins, if it begins one."""
        before, decision = self.step, self.decision
        match event:
            case events.GoalStarted():
                self.step = None
            case events.StepObserved():
                step = self._numbered(event.step)
                step.observed, step.changed = event, step.changed if event.changed is None else event.changed
            case events.StepDecided():
                self._decide(self._numbered(event.step), event)
            case events.StepRefereed() if decision:
                decision.refereed = event
            case events.StepActed() if decision:
                decision.acted, decision.fate = event, "done" if event.fate == "done" else "unknown"
            case events.StepStale(rebound=False):
                self._numbered(event.step).is_stale = True
                self._settle("dropped")
            case events.RunPaused():
                self._settle("paused")
            case events.RunResumed():
                self._settle("pending")
            case events.CheckEvaluated() | events.ValueRemembered() | events.GoalFinished():
                self._settle("done")
            case events.RunFinished():
                self._settle("held")
        return None if self.step is before else self.step

    def _numbered(self, number: int) -> Step:
        if self.step is None or self.step.number != number:
            self.step = Step(number)
        return self.step

    def _decide(self, step: Step, decided: events.StepDecided) -> None:
        self._settle("dropped")
        self.decision = Decision(decided, step.observed)
        step.decisions = [self.decision] if step.is_stale else [*step.decisions, self.decision]
        step.is_stale = False

    def _settle(self, fate: Fate) -> None:
        if self.decision is not None and self.decision.fate in ("pending", "paused"):
            self.decision.fate = fate
