"""Which decisions in the journal proved right. Where the evidence is mixed they count as wrong, so floors err high."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from jevd.clients.steps import Step, StepFold
from jevd.protocol import events
from jevd.protocol.literals import Tier

_NOT_DECIDERS = ("replay", "code")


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
class _Run:
    id: str
    parent: str | None = None
    fold: StepFold = field(default_factory=StepFold)
    steps: list[Step] = field(default_factory=list)  # since the last checks
    checks: list[events.CheckEvaluated] = field(default_factory=list)
    repeated: int | None = None  # the step that only asked again what its parent stopped at


class Labeller:
    """Takes the journal's events in order, and keeps only the decisions."""

    def __init__(self) -> None:
        self.decisions: list[Labelled] = []
        self._runs: dict[str, _Run] = {}
        self._stopped_at: dict[str, Labelled] = {}

    def see(self, event: events.Event) -> None:
        if event.run is None:
            return
        run = self._runs.get(event.run) or self._runs.setdefault(event.run, _Run(event.run))
        if step := run.fold.take(event):
            run.steps.append(step)
        match event:
            case events.RunQueued():
                run.parent = event.parent
            case events.StepDecided():
                self._decided(run, event)
            case events.CheckEvaluated():
                run.checks.append(event)
            case events.GoalFinished() if run.checks:
                self._close(run)
            case events.GoalStarted() if event.attempt > 1:
                self._close(run)  # A restart wiped what those steps did.
            case events.RunFinished():
                last = run.steps[-1] if run.steps else Step(0)
                labelled = self._close(self._runs.pop(event.run))
                if event.verdict == "stopped" and not last.acted and last.number in labelled:
                    self._stopped_at[event.run] = labelled[last.number]

    def _decided(self, run: _Run, event: events.StepDecided) -> None:
        if run.checks:  # A check within a goal says nothing of the steps after it.
            following = run.steps.pop()
            self._close(run)
            run.steps.append(following)
        if event.by == "user" and (stopped := self._stopped_at.pop(run.parent or "", None)):
            stopped.mark_taken_over(event.option)
            run.repeated = event.step
        if event.by == "user" or len(run.steps) > 1:
            run.parent = None  # Only its first step takes over from the parent.

    def _close(self, run: _Run) -> dict[int, Labelled]:
        labelled = dict(_label(run))
        self.decisions += labelled.values()
        run.steps, run.checks = [], []
        return labelled


def _unlabelled(run: _Run, step: Step) -> Labelled | None:
    """The decider's own pick, unless code took its place."""
    decided = next((each.decided for each in reversed(step.decisions) if each.decided.by != "user"), None)
    if decided is None or decided.by in _NOT_DECIDERS or step.is_stale or step.number == run.repeated:
        return None
    return Labelled(
        f"{run.id}/{step.number}",
        decided.by,
        decided.model,
        decided.tier,
        decided.confidence,
        decided.floor,
        decided.option,
        decided.sentence,
    )


def _label(run: _Run) -> Iterator[tuple[int, Labelled]]:
    steps, checks = run.steps, run.checks
    failed = any(not check.holds for check in checks)
    proved = not failed and any(check.proves for check in checks)
    last = next((step for step in reversed(steps) if step.decided), None)
    last_submit = next((step for step in reversed(steps) if step.acted and step.acted.tier == "submit"), None)
    for place, step in enumerate(steps):
        if (decision := _unlabelled(run, step)) is None:
            continue
        finished = decision.option == "finish" and (place + 1 < len(steps) or bool(checks))
        if step.decided and step.decided.by == "user":
            decision.mark_taken_over(step.decided.option)
        elif step.acted is None and not finished:
            decision.mark(None, "it was not acted on")
        elif step.refereed and step.refereed.option != decision.option:
            decision.mark(False if proved else None, f"the referee chose {step.refereed.option}")
        elif why := _backtracking(step, steps[place + 1 : place + 3]):
            decision.mark(False, why)
        elif proved:
            decision.mark(True, "the checks proved its goal")
        elif failed and (step is last_submit or step is last):
            decision.mark(False, "a check failed after it")
        elif failed:
            decision.mark(None, "a check failed, but not right after it")
        yield step.number, decision


def _backtracking(step: Step, after: list[Step]) -> str | None:
    if step.acted is None or step.acted.tier in ("scroll", "submit") or not after:
        return None
    if after[0].changed is False:
        return "it changed nothing"
    undoing = after[0].acted
    if undoing is None or undoing.tier in ("scroll", "submit"):
        return None
    views = [each.observed and each.observed.view for each in (step, *after)]
    if undoing.operation == "back" or (len(views) == 3 and views[0] == views[2] != views[1]):
        return "the next step undid it"
    if undoing.operation == step.acted.operation == "fill" and undoing.control == step.acted.control:
        return "the next step typed over it"
    return None
