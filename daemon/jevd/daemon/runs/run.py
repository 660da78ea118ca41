"""A run that has no verdict yet: its plan, how far it has come, what it has spent, and its events."""

import math
import time
from collections import deque
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import anyio
import structlog
from msgspec import structs

from jevd.daemon.core.budget import Part, Spent
from jevd.daemon.core.checks import Typed
from jevd.daemon.core.credentials import credentials_in
from jevd.daemon.core.decision import Question, Taken
from jevd.daemon.core.downloads import Download
from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.goal import Goal
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.screen import Screen
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.journal.journal import Journal
from jevd.daemon.language.text import shorten
from jevd.daemon.matching.grades import mentions
from jevd.daemon.runs.connections import TargetHandle, redacted
from jevd.daemon.runs.lease import Lease
from jevd.daemon.runs.pictures import picture_of
from jevd.daemon.runs.plan import Plan
from jevd.daemon.runs.steering import Steering
from jevd.daemon.targets.target import Locates, Restarted, Target, TargetError
from jevd.daemon.tasks import background
from jevd.protocol.events import AppError, DownloadFinished, Event, Ranked, RunQueued, TargetEvent, TargetRestarted

if TYPE_CHECKING:
    from jevd.daemon.runs.checks import Watch
    from jevd.daemon.runs.trials.trials import Trying

log = structlog.get_logger()

_GLIMPSE_SECONDS = 0.3
_MOST_GLIMPSES = 40
_MOMENT_MS = 30
_RENEWED = ("steps", "decisions")


@dataclass
class RunState:
    """How far a run has come. A run that continues a stopped one takes this over."""

    redact: Redactor
    index: int = 0  # of the goal in hand
    stretch: int = 0  # of that goal
    since: int = 0  # how much of its history came before that stretch
    remembered: dict[str, str] = field(default_factory=dict)
    healed: set[int] = field(default_factory=set)  # the goals that left their recording
    histories: dict[int, list[Taken]] = field(default_factory=dict)
    endings: dict[int, dict[int, Question]] = field(default_factory=dict)  # the last of each goal's stretches
    finished: set[int] = field(default_factory=set)
    watch: "Watch | None" = None
    question: Question | None = None  # the last one, from which the user may choose once the run has stopped
    typed: set[Typed] = field(default_factory=set)
    # The screen on which the last action was taken, and those seen since.
    glimpses: dict[TargetHandle, list[Screen]] = field(default_factory=dict)
    generations: dict[TargetHandle, tuple[Target, int]] = field(default_factory=dict)  # in which the work was done
    has_submitted: bool = False
    writes: set[Hashable] = field(default_factory=set)  # the meanings of the options that were seen to send one
    broke: str | None = None  # the first error that a step caused and the run does not allow
    withheld: str | None = None  # why an action since the previous checks did not reach the app in full
    downloads: set[str] = field(default_factory=set)  # the ids of those that were told
    start_overs: int = 0
    is_whole: bool = True  # the histories hold every step, so that they can be recorded


@dataclass
class Latencies:
    """The daemon's most recent samples, in milliseconds."""

    model: deque[float] = field(default_factory=lambda: deque(maxlen=500))
    step: deque[float] = field(default_factory=lambda: deque(maxlen=500))


class Stopwatch:
    def __init__(self) -> None:
        self._start = time.perf_counter()

    @property
    def ms(self) -> float:
        return round((time.perf_counter() - self._start) * 1000, 1)


class Run:
    def __init__(
        self, queued: RunQueued, plan: Plan, state: RunState, steering: Steering, journal: Journal, latencies: Latencies
    ) -> None:
        self.id = queued.run or ""
        self.queued = queued
        self.plan = plan
        self.state = state
        self.steering = steering
        self.journal = journal
        self.latencies = latencies
        self.redact = state.redact
        self.spent = Spent()
        self.targets: dict[TargetHandle, Target] = {}
        self.trying: Trying | None = None
        self.lease: Lease | None = None
        self.step = 1
        self.offered = 0  # options, at the step in hand
        self.top: list[Ranked] = []
        self.pending_option: str | None = None  # decided, and not yet known to be done
        self.clock: Stopwatch | None = None  # runs from the start
        self.paused_ms = 0.0
        self.is_launching = False
        self.scope = anyio.CancelScope()  # its deadline is the time budget
        self.ended: RunEnded | None = None  # why it was ended from outside
        self.finished = anyio.Event()
        self._seen: tuple[TargetHandle, Screen, Stopwatch] | None = None  # the last look, until the app is touched
        self._is_handed_on = False

    @property
    def inputs(self) -> Inputs:
        """The plan's, and the values that have been remembered so far."""
        given = self.plan.inputs
        return replace(given, values={**given.values, **self.state.remembered}) if self.state.remembered else given

    def goal(self, index: int) -> Goal:
        goal = self.plan.goals[index].do
        assert goal is not None
        return replace(goal, inputs=self.inputs)

    def hold(self, connection: TargetHandle, target: Target) -> Target:
        is_own = not self.state.finished.issuperset(self.plan.own)  # no fault is planted in cleaning up
        self.targets[connection] = self.trying.wrap(target, self) if self.trying and is_own else target
        return self.targets[connection]

    def deadline_in(self, seconds: float) -> float:
        """For a wait on the app. A trial does not wait much longer than its sound run had to."""
        trial = self.plan.request.trial
        return anyio.current_time() + min(seconds, (trial and trial.patience) or math.inf)

    def emit(self, event: Event) -> None:
        event.run = self.id
        self.journal.append(event)

    def notice(self, connection: TargetHandle, event: TargetEvent) -> None:
        """An event from a target that this run holds."""
        is_fatal = isinstance(event, AppError) and event.breaks and not self._allows(event.message)
        event = redacted(event, self.redact)
        if is_fatal and isinstance(event, AppError):
            self.state.broke = self.state.broke or event.message
        unfinished = [goal for index, goal in enumerate(self.plan.goals) if index not in self.state.finished]
        if not any(goal.connection is connection for goal in unfinished):
            self.journal.append(event)
            return
        self.emit(event)
        if isinstance(event, TargetRestarted) and unfinished[0].connection is connection:
            self.steering.interrupt()

    def _allows(self, error: str) -> bool:
        return any(mentions(pattern, error) for pattern in self.plan.request.allow_errors)

    @property
    def breakage(self) -> RunEnded | None:
        """It comes before whatever else then goes wrong."""
        if self.state.broke is None:
            return None
        error = shorten(self.state.broke.partition("\n")[0], 300)
        advice = f"A step broke the app: {error}. Fix the app, or add that to `allow_errors` if it is expected."
        return RunEnded("failed", "app_error", advice)

    def require_unbroken(self) -> None:
        if ended := self.breakage:
            raise ended

    def begin_cleaning_up(self) -> None:
        """Whatever became of its own goals, those of `after` start with a clean slate and a new budget of steps."""
        state, budget = self.state, self.plan.budget
        state.finished.update(self.plan.own)
        state.stretch = state.since = 0
        state.watch = state.broke = state.withheld = None
        state.generations.clear()
        left = {name: limit + getattr(self.spent, name) for name in _RENEWED if (limit := getattr(budget, name))}
        self.plan = replace(self.plan, budget=structs.replace(budget, **left))
        self.scope, self.step, self.pending_option = anyio.CancelScope(), self.step + 1, None

    def end(self, ended: RunEnded) -> None:
        self.ended = self.ended or ended
        self.scope.cancel()

    @contextmanager
    def timing(self, part: Part) -> Iterator[Stopwatch]:
        watch = Stopwatch()
        try:
            yield watch
        finally:
            self.spent.ms[part] += watch.ms

    @contextmanager
    def clock_stopped(self) -> Iterator[None]:
        """A pause does not use up the time budget."""
        left, watch = self.scope.deadline - anyio.current_time(), Stopwatch()
        self.scope.deadline = math.inf
        try:
            yield
        finally:
            self.scope.deadline = anyio.current_time() + left
            self.paused_ms += watch.ms

    @contextmanager
    def launching(self) -> Iterator[None]:
        """A build has a time limit of its own."""
        self.is_launching = True
        try:
            with self.clock_stopped():
                yield
        finally:
            self.is_launching = False

    def hand_on(self) -> None:
        """The screen on which the steps ended also serves the look that follows, if that comes within a moment."""
        self._is_handed_on = True

    async def observe(self, connection: TargetHandle) -> Screen:
        is_handed_on, self._is_handed_on = self._is_handed_on, False
        if is_handed_on and self._seen and not self.plan.locators[connection]:
            where, screen, age = self._seen
            if where is connection and age.ms < _MOMENT_MS and screen.generation == self.targets[where].generation:
                return screen
        if (locators := self.plan.locators[connection]) and isinstance(connection.target, Locates):
            connection.target.locate({name: each.as_css(self.inputs.raw) for name, each in locators.items()})
        with self.timing("transport"):
            screen = await self.look(connection)
        self.require_same_app(connection, screen.generation)
        self._keep(connection, screen)
        self._seen = connection, screen, Stopwatch()
        return screen

    async def look(self, connection: TargetHandle) -> Screen:
        """A run that gives a sign-in learns its tokens as they come, before any screen that shows one is told."""
        target = self.targets[connection]
        screen = await target.observe()
        if self.plan.request.gives_sign_in and connection.driver.kind == "browser":
            with suppress(TargetError):  # a page with a dialog open cannot be asked
                self.redact.add(credentials_in(await target.sign_in_state()))
        return screen

    def _keep(self, connection: TargetHandle, screen: Screen) -> None:
        self.redact.note(screen)
        if screen.wrote and self.lease is not None:
            self.lease.saw_write()
        for download in (each for each in screen.downloads if each.id not in self.state.downloads):
            self._tell_of(download)
        seen = self.state.glimpses.get(connection)
        if seen and len(seen) < _MOST_GLIMPSES and seen[-1].fingerprint != screen.fingerprint:
            seen.append(screen)

    def _tell_of(self, download: Download) -> None:
        self.state.downloads.add(download.id)
        note, data = download.why_not_kept, download.data
        if self.redact(download.text) != download.text:
            note, data = "holds a secret", None
        kept = None if data is None else self.journal.append_file(self.id, "application/octet-stream", data)
        name = self.redact(download.name)
        self.emit(DownloadFinished(name=name, size=len(download.data or b""), download=kept, note=note))

    async def settle(self, connection: TargetHandle) -> None:
        self._seen = None
        try:
            with self.timing("app"):
                async with background() as tasks:
                    tasks.start_soon(self._glimpse, connection)
                    await self.targets[connection].settle()
        except ExceptionGroup as group:
            if all(isinstance(each, RunEnded | Restarted) for each in group.exceptions):  # both met the same fault
                raise group.exceptions[0] from None
            raise

    async def _glimpse(self, connection: TargetHandle) -> None:
        """A message may come and go while the app settles."""
        pause = _GLIMPSE_SECONDS
        while True:
            await anyio.sleep(pause)
            clock = Stopwatch()
            self._keep(connection, await self.look(connection))
            pause = max(_GLIMPSE_SECONDS, 2 * clock.ms / 1000)  # a large page needs time for its own work

    def require_same_app(self, connection: TargetHandle, generation: int | None = None) -> None:
        """Raises Restarted if the app has lost its memory since this run began to work in it."""
        target = self.targets[connection]
        now = (target, target.generation if generation is None else generation)
        if self.state.generations.setdefault(connection, now) != now:
            raise Restarted

    async def screenshot(self, connection: TargetHandle, screen: Screen) -> str | None:
        """None where it would give a secret away, or cannot be had: a picture is not worth a run."""
        try:
            with self.timing("transport"):
                picture = await picture_of(self.targets[connection], screen, self.redact)
            return None if picture is None else self.journal.append_file(self.id, picture.media_type, picture.data)
        except RunEnded as ended:
            log.warning("screenshot.failed", reason=ended.reason)
            return None
