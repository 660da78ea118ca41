"""Which decisions in the journal proved right. Where the evidence is mixed they count as wrong, so floors err high."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from jevd.protocol import events
from jevd.protocol.literals import Tier

_NOT_DECIDERS = ("user", "replay", "code")


class Labelled(Struct):
    """`id` is RUN/STEP. `right` is None where nothing shows either way."""

    id: str
    decider: str
    model: str | None
    tier: Tier
    confidence: float
    floor: float
    option: str
    sentence: str
    right: bool | None = None
    why: str = "no check covers it"

    def mark(self, right: bool | None, why: str) -> None:
        self.right, self.why = right, why

    def mark_taken_over(self, option: str) -> None:
        agrees = option == self.option
        self.mark(agrees, "you chose the same" if agrees else f"you chose {option}")


@dataclass
class _Step:
    view: str | None = None
    changed: bool | None = None  # by the step before
    decision: Labelled | None = None
    acted: events.StepActed | None = None
    refereed: events.StepRefereed | None = None
    chosen: str | None = None  # by the user


@dataclass
class _Run:
    parent: str | None = None
    steps: dict[int, _Step] = field(default_factory=dict)  # since the last checks
    checks: list[events.CheckEvaluated] = field(default_factory=list)

    def step(self, number: int) -> _Step:
        return self.steps.setdefault(number, _Step())


class Labeller:
    """Takes the journal's events in order, and keeps only the decisions."""

    def __init__(self) -> None:
        self.decisions: list[Labelled] = []
        self._runs: dict[str, _Run] = {}
        self._stopped_at: dict[str, Labelled] = {}

    def see(self, event: events.Event) -> None:
        if event.run is None:
            return
        run = self._runs.setdefault(event.run, _Run())
        match event:
            case events.RunQueued():
                run.parent = event.parent
            case events.StepObserved():
                step = run.step(event.step)
                step.view, step.changed = event.view, step.changed if event.changed is None else event.changed
            case events.StepDecided():
                self._decided(run, event)
            case events.StepRefereed():
                run.step(event.step).refereed = event
            case events.StepStale(rebound=False):
                run.steps[event.step] = _Step(changed=run.step(event.step).changed)
            case events.StepActed():
                run.step(event.step).acted = event
            case events.CheckEvaluated():
                run.checks.append(event)
            case events.GoalFinished() if run.checks:
                self._close(run)
            case events.GoalStarted() if event.attempt > 1:
                self._close(run)  # A restart wiped what those steps did.
            case events.RunFinished():
                last = run.steps[max(run.steps)] if run.steps else _Step()
                if event.verdict == "stopped" and last.decision and not last.acted:
                    self._stopped_at[event.run] = last.decision
                self._close(self._runs.pop(event.run))

    def _decided(self, run: _Run, event: events.StepDecided) -> None:
        if event.by == "user":
            run.step(event.step).chosen = event.option
            if stopped := self._stopped_at.pop(run.parent or "", None):
                stopped.mark_taken_over(event.option)
                run.step(event.step).decision = None  # It was the same question, asked again.
        elif event.by not in _NOT_DECIDERS:
            step = run.step(event.step)
            step.decision = Labelled(
                f"{event.run}/{event.step}",
                event.by,
                event.model,
                event.tier,
                event.confidence,
                event.floor,
                event.option,
                event.sentence,
            )
        elif event.by == "code":
            run.step(event.step).decision = None
        if event.by == "user" or len(run.steps) > 1:
            run.parent = None  # Only its first step takes over from the parent.

    def _close(self, run: _Run) -> None:
        self.decisions += _label([run.steps[number] for number in sorted(run.steps)], run.checks)
        run.steps, run.checks = {}, []


def _label(steps: list[_Step], checks: list[events.CheckEvaluated]) -> Iterator[Labelled]:
    failed = any(not check.holds for check in checks)
    proved = not failed and any(check.proves for check in checks)
    last_submit = next((step for step in reversed(steps) if step.acted and step.acted.tier == "submit"), None)
    for place, step in enumerate(steps):
        if (decision := step.decision) is None:
            continue
        finished = decision.option == "finish" and (place + 1 < len(steps) or bool(checks))
        if step.chosen is not None:
            decision.mark_taken_over(step.chosen)
        elif step.acted is None and not finished:
            decision.mark(None, "it was not acted on")
        elif step.refereed and step.refereed.option != decision.option:
            decision.mark(False if proved else None, f"the referee chose {step.refereed.option}")
        elif why := _backtracking(step, steps[place + 1 : place + 3]):
            decision.mark(False, why)
        elif proved:
            decision.mark(True, "the checks proved its goal")
        elif failed and (step is last_submit or step is steps[-1]):
            decision.mark(False, "a check failed after it")
        elif failed:
            decision.mark(None, "a check failed, but not right after it")
        yield decision


def _backtracking(step: _Step, after: list[_Step]) -> str | None:
    if step.acted is None or step.acted.tier in ("scroll", "submit") or not after:
        return None
    if after[0].changed is False:
        return "it changed nothing"
    undoing = after[0].acted
    if undoing is None or undoing.tier in ("scroll", "submit"):
        return None
    if undoing.operation == "back" or (len(after) == 2 and step.view == after[1].view != after[0].view):
        return "the next step undid it"
    if undoing.operation == step.acted.operation == "fill" and _field(undoing) == _field(step.acted):
        return "the next step typed over it"
    return None


def _field(typed: events.StepActed) -> str:
    return typed.sentence.rpartition('" into the ')[2]
