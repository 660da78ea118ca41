"""A run's events, gathered into the goals and steps that the page shows."""

import io
import shlex
from base64 import b64encode
from dataclasses import dataclass, field
from datetime import datetime
from itertools import zip_longest

from jevd.clients.reports.outcomes import Outcome, Result, as_json
from jevd.protocol import events as ev
from jevd.protocol.results import Screenshot
from jevd.protocol.screen import Bounds

_MOST_PIXELS = 1440


@dataclass
class Picture:
    """`outline` is the chosen control, in percent of the picture."""

    source: str
    outline: Bounds | None = None


@dataclass
class Step:
    """`decided` is missing where the run ended on this screen before any decision.

    `ms` includes the wait for the app after the action. `led_to` is the title of the page that the action opened.
    """

    number: int
    observed: ev.StepObserved | None = None
    decided: ev.StepDecided | None = None
    refereed: ev.StepRefereed | None = None
    acted: ev.StepActed | None = None
    picture: Picture | None = None
    is_out_of_view: bool = False
    notes: list[tuple[str, str]] = field(default_factory=list)
    ms: float = 0
    led_to: str | None = None

    @property
    def is_routine(self) -> bool:
        """Replayed as it was recorded, so that there was no choice to show."""
        return self.decided is not None and self.decided.by == "replay" and not self.decided.healed


@dataclass
class Goal:
    started: ev.GoalStarted
    steps: dict[int, Step] = field(default_factory=dict)
    checks: list[ev.CheckEvaluated] = field(default_factory=list)
    holds: bool | None = None


class Timeline:
    def __init__(self, result: Result) -> None:
        self.outcome: Outcome = result.outcome
        self.goals: list[Goal] = []
        self.notes: list[tuple[str, str]] = []
        self.target = ""
        self.finished: ev.RunFinished | None = None
        self.last_observed: ev.StepObserved | None = None
        self.last_picture: Picture | None = None
        self._screenshots = result.screenshots
        for event in filter(None, map(ev.read_event, result.events)):
            self._take(event)
        for goal in self.goals:
            steps = list(goal.steps.values())
            for step, following in zip_longest(steps, steps[1:]):
                _close(step, following.observed if following else None)

    @property
    def steps(self) -> list[Step]:
        return [step for goal in self.goals for step in goal.steps.values()]

    @property
    def healed(self) -> list[ev.StepDecided]:
        return [step.decided for step in self.steps if step.decided and step.decided.healed]

    @property
    def refused(self) -> ev.StepDecided | None:
        """The decision at which the gate stopped the run."""
        return self.steps[-1].decided if self.steps and self.outcome.reason == "below_floor" else None

    @property
    def command(self) -> str:
        return shlex.join(["jevd", "run", self.outcome.file, "--test", self.outcome.name])

    @property
    def broken_checks(self) -> list[ev.CheckEvaluated]:
        return [each for each in self.goals[-1].checks if not each.holds] if self.goals else []

    def _take(self, event: ev.Event) -> None:
        match event:
            case ev.RunQueued():
                self.target = event.target
            case ev.GoalStarted():
                self.goals.append(Goal(event))
            case ev.StepObserved():
                self.last_observed = self._step(event.step).observed = event
            case ev.StepDecided():
                self._decide(self._step(event.step), event)
            case ev.StepRefereed():
                self._step(event.step).refereed = event
            case ev.StepWritten():
                self._step(event.step).notes.append(("writer", as_json(event.texts)))
            case ev.StepStale():
                rebound = "; the same option was found again" if event.rebound else "; nothing was sent"
                self._step(event.step).notes.append(("stale", event.cause + rebound))
            case ev.StepActed():
                step = self._step(event.step)
                step.acted = event
                if event.note or event.fate == "unknown":
                    step.notes.append(("fate unknown" if event.fate == "unknown" else "note", event.note or ""))
            case ev.CheckEvaluated():
                self.goals[-1].checks.append(event)
            case ev.GoalFinished():
                self.goals[-1].holds = event.holds
            case ev.AppError():
                self._note("app error", event.message)
            case ev.TargetRestarted() | ev.TargetLost():
                self._note(event.type.removeprefix("target."), event.cause)
            case ev.RunFinished():
                self.finished = event
                self.last_picture = _picture(self._screenshots.get(event.screenshot or ""))

    def _step(self, number: int) -> Step:
        return self.goals[-1].steps.setdefault(number, Step(number))

    def _note(self, kind: str, text: str) -> None:
        steps = list(self.goals[-1].steps.values()) if self.goals else []
        (steps[-1].notes if steps else self.notes).append((kind, text))

    def _decide(self, step: Step, decided: ev.StepDecided) -> None:
        step.decided, observed = decided, step.observed
        step.picture = _picture(self._screenshots.get(observed.screenshot or "")) if observed else None
        box, view = decided.bounds, observed and observed.viewport
        if step.picture is None or box is None or not view or not view.width or not view.height:
            return
        step.is_out_of_view = not (-box.width < box.x < view.width and -box.height < box.y < view.height)
        if not step.is_out_of_view:
            across, down = 100 / view.width, 100 / view.height
            step.picture.outline = Bounds(box.x * across, box.y * down, box.width * across, box.height * down)


def _close(step: Step, after: ev.StepObserved | None) -> None:
    before = step.observed
    if before is None or after is None:
        step.ms = sum(each.ms for each in (before, step.decided, step.refereed, step.acted) if each)
        return
    between = datetime.fromisoformat(after.time) - datetime.fromisoformat(before.time)
    step.ms = max(0, between.total_seconds() * 1000 + before.ms - after.ms)
    if (after.url, after.title) != (before.url, before.title):
        step.led_to = after.title or after.url


def _picture(screenshot: Screenshot | None) -> Picture | None:
    """As WebP, which makes the page of a large suite several times smaller."""
    if screenshot is None:
        return None
    from PIL import Image

    packed = io.BytesIO()
    try:
        with Image.open(io.BytesIO(screenshot.data), formats=("PNG", "JPEG", "WEBP")) as image:
            image.thumbnail((_MOST_PIXELS, _MOST_PIXELS))
            image.save(packed, "WEBP", quality=70, method=1)
    except (OSError, Image.DecompressionBombError):
        return None
    return Picture(f"data:image/webp;base64,{b64encode(packed.getvalue()).decode()}")
