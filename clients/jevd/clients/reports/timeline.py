"""A run's events, gathered into the goals and steps that the page shows."""

import io
from base64 import b64encode
from dataclasses import dataclass, field
from datetime import datetime
from itertools import zip_longest

from jevd.clients.narration import download_words, stub_words, written_words
from jevd.clients.reports.outcomes import Outcome, Result
from jevd.clients.shells import command_line
from jevd.clients.steps import Step, StepFold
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
class Note:
    kind: str
    text: str
    file: tuple[str, str] | None = None  # a download's name, and its contents as an address


@dataclass
class ShownStep:
    """`ms` includes the wait for the app after the action. `led_to` is the title of the page that the action opened."""

    step: Step
    picture: Picture | None = None
    is_out_of_view: bool = False
    notes: list[Note] = field(default_factory=list)
    ms: float = 0
    led_to: str | None = None

    @property
    def is_routine(self) -> bool:
        """Replayed as it was recorded, so that there was no choice to show."""
        decided = self.step.decided
        return decided is not None and decided.by == "replay" and not decided.healed


@dataclass
class Goal:
    """`entries` are what its words ask for, in order. `checks` are those of its `expect`."""

    started: ev.GoalStarted
    entries: list[ShownStep | ev.CheckEvaluated | ev.ValueRemembered] = field(default_factory=list)
    checks: list[ev.CheckEvaluated] = field(default_factory=list)

    @property
    def steps(self) -> list[ShownStep]:
        return [each for each in self.entries if isinstance(each, ShownStep)]

    def add_sentence(self, event: ev.CheckEvaluated | ev.ValueRemembered) -> None:
        """The screen of the step that it comes before may have been read already."""
        last = self.entries[-1] if self.entries else None
        is_read = isinstance(last, ShownStep) and last.step.decided is None
        self.entries.insert(len(self.entries) - is_read, event)


class Timeline:
    def __init__(self, result: Result) -> None:
        self.outcome: Outcome = result.outcome
        self.goals: list[Goal] = []
        self.notes: list[Note] = []
        self.target = ""
        self.finished: ev.RunFinished | None = None
        self.last_picture: Picture | None = None
        self._observed: dict[int, ev.StepObserved] = {}  # the last, by how many goals had begun
        self._screenshots = result.screenshots
        self._downloads = result.downloads
        fold = StepFold()
        for event in filter(None, map(ev.read_event, result.events)):
            if step := fold.take(event):
                self.goals[-1].entries.append(ShownStep(step))
            self._take(event)
        for goal in self.goals:
            steps = goal.steps
            for shown, following in zip_longest(steps, steps[1:]):
                self._illustrate(shown)
                _close(shown, following.step.observed if following else None)
            if steps and _was_read_for_a_check(goal):
                goal.entries.pop()

    @property
    def steps(self) -> list[ShownStep]:
        return [step for goal in self.goals for step in goal.steps]

    @property
    def healed(self) -> list[ev.StepDecided]:
        return [decided for each in self.steps if (decided := each.step.decided) and decided.healed]

    @property
    def refused(self) -> ev.StepDecided | None:
        """The decision at which the gate stopped the run."""
        steps = [step for goal in self._deciding_goals for step in goal.steps]
        return steps[-1].step.decided if steps and self.outcome.reason == "below_floor" else None

    @property
    def command(self) -> str:
        verb = "run" if self.outcome.faults is None else "prove"
        return command_line(["jevd", verb, self.outcome.file, "--test", self.outcome.name])

    @property
    def broken_checks(self) -> list[ev.CheckEvaluated]:
        told = [each for goal in self._deciding_goals for each in (*goal.entries, *goal.checks)]
        return [each for each in told if isinstance(each, ev.CheckEvaluated) and not each.holds]

    @property
    def last_observed(self) -> ev.StepObserved | None:
        begun = next((self.goals.index(each) + 1 for each in self._deciding_goals), 0)
        return next((event for count, event in reversed(self._observed.items()) if count <= begun), None)

    @property
    def _deciding_goals(self) -> list[Goal]:
        """The one that the verdict is about. Those that clean up may come after it."""
        number = self.finished and self.finished.goal
        return ([each for each in self.goals if each.started.goal == number] or self.goals)[-1:]

    def _take(self, event: ev.Event) -> None:
        match event:
            case ev.RunQueued():
                self.target = event.target
            case ev.GoalStarted():
                self.goals.append(Goal(event))
            case ev.StepObserved():
                self._observed[len(self.goals)] = event
            case ev.StepWritten():
                self._note("writer", written_words(event))
            case ev.StepStale():
                rebound = "; the same option was found again" if event.rebound else "; nothing was sent"
                self._note("stale", event.cause + rebound)
            case ev.StepActed() if event.note or event.fate == "unknown":
                self._note("fate unknown" if event.fate == "unknown" else "note", event.note or "")
            case ev.CheckEvaluated(said=None):
                self.goals[-1].checks.append(event)
            case ev.CheckEvaluated() | ev.ValueRemembered():
                self.goals[-1].add_sentence(event)
            case ev.AppError():
                self._note("failed request" if event.request else "app error", event.message)
            case ev.RequestStubbed():
                self._note("stubbed", stub_words(event))
            case ev.DownloadFinished():
                data = self._downloads.get(event.download or "")
                source = f"data:application/octet-stream;base64,{b64encode(data or b'').decode()}"
                self._note("download", download_words(event), None if data is None else (event.name, source))
            case ev.TargetRestarted() | ev.TargetLost():
                self._note(event.type.removeprefix("target."), event.cause)
            case ev.RunFinished():
                self.finished = event
                self.last_picture = _picture(self._screenshots.get(event.screenshot or ""))

    def _note(self, kind: str, text: str, file: tuple[str, str] | None = None) -> None:
        steps = self.goals[-1].steps if self.goals else []
        (steps[-1].notes if steps else self.notes).append(Note(kind, text, file))

    def _illustrate(self, shown: ShownStep) -> None:
        if not shown.step.decisions or (observed := shown.step.decisions[-1].observed) is None:
            return
        shown.picture = _picture(self._screenshots.get(observed.screenshot or ""))
        box, view = shown.step.decisions[-1].decided.bounds, observed.viewport
        if shown.picture is None or box is None or not view or not view.width or not view.height:
            return
        shown.is_out_of_view = not (-box.width < box.x < view.width and -box.height < box.y < view.height)
        if not shown.is_out_of_view:
            across, down = 100 / view.width, 100 / view.height
            shown.picture.outline = Bounds(box.x * across, box.y * down, box.width * across, box.height * down)


def _was_read_for_a_check(goal: Goal) -> bool:
    """Whether its last screen led to no step because a sentence, not an action, came last."""
    *earlier, last = goal.entries
    is_bare = isinstance(last, ShownStep) and last.step.decided is None and not last.notes
    return is_bare and bool(earlier) and not isinstance(earlier[-1], ShownStep)


def _close(shown: ShownStep, after: ev.StepObserved | None) -> None:
    step, before = shown.step, shown.step.observed
    if before is None or after is None:
        shown.ms = sum(each.ms for each in (before, step.decided, step.refereed, step.acted) if each)
        return
    between = datetime.fromisoformat(after.time) - datetime.fromisoformat(before.time)
    shown.ms = max(0, between.total_seconds() * 1000 + before.ms - after.ms)
    if (after.url, after.title) != (before.url, before.title):
        shown.led_to = after.title or after.url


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
