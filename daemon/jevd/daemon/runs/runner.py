"""Every open run: taking it in, giving it its turn, and storing its verdict."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import anyio
import msgspec
import structlog
from anyio.abc import TaskGroup

from jevd.daemon.core.budget import over_budget
from jevd.daemon.core.credentials import credentials_in
from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.deciders.decider import Deciders
from jevd.daemon.journal.journal import Journal
from jevd.daemon.journal.runs import run_info
from jevd.daemon.journal.store import new_id
from jevd.daemon.runs.backend import Backend
from jevd.daemon.runs.connections import Connections
from jevd.daemon.runs.goals import Goals, recording_of, shown_goal
from jevd.daemon.runs.lease import Lease
from jevd.daemon.runs.plan import Plan, continue_plan, make_plan
from jevd.daemon.runs.policy import Policy
from jevd.daemon.runs.queue import Queue, Turn
from jevd.daemon.runs.run import Latencies, Run, RunState, Stopwatch
from jevd.daemon.runs.sign_ins import SignIns
from jevd.daemon.runs.steering import Steering
from jevd.daemon.runs.trials.trials import Trials
from jevd.daemon.targets.target import Restarted, Sleeps
from jevd.daemon.tasks import ungrouped
from jevd.protocol.errors import InvalidParams, LimitExceeded, Unavailable, WrongState
from jevd.protocol.events import RunFinished, RunQueued, RunStarted, TimeSplit
from jevd.protocol.literals import DeciderName
from jevd.protocol.requests import Continue, Submit
from jevd.protocol.results import RunInfo

log = structlog.get_logger()

_LAST_SCREENSHOT_SECONDS = 3
_IDLE_APP_SECONDS = 3600


@dataclass(frozen=True)
class StoppedRun:
    """A stopped run, with its pages still open."""

    plan: Plan
    state: RunState
    until: float


class Runner:
    def __init__(
        self,
        connections: Connections,
        deciders_named: Callable[[DeciderName], Deciders],
        backend: Backend,
        policy: Policy,
        tasks: TaskGroup,
    ) -> None:
        self.connections = connections
        self.queue = Queue(policy.limits.browser_contexts)
        self.policy = policy
        self.latencies = Latencies()
        self.open: dict[str, Run] = {}
        self._journal: Journal = connections.journal
        self._deciders_named = deciders_named
        self._backend = backend
        self._trials = Trials(backend)
        self._tasks = tasks
        self._kept: dict[str, StoppedRun] = {}
        self.sign_ins = SignIns()
        self._admitting = anyio.Lock(fast_acquire=True)
        self._is_draining = False

    async def submit(self, request: Submit, lease: Lease | None = None) -> str:
        async with self._admitting:
            if request.key is not None and (known := await self._journal.run_with_key(request.key)):
                return known
            self._require_room()
            try:
                deciders = self._deciders_named(request.decider)
            except ValueError as error:
                raise InvalidParams(str(error)) from None
            plan = await make_plan(request, deciders, self.connections, self.policy)
            steering = Steering(paused=request.paused)
            return await self._admit(plan, RunState(Redactor()), steering, key=request.key, lease=lease)

    async def continue_(self, request: Continue) -> str:
        async with self._admitting:
            self._require_room()
            if (kept := self._kept.get(request.run)) is None:
                info = await self.get(request.run)
                raise WrongState(
                    f"{info.run} was continued already, or its page is no longer kept. Submit it again."
                    if info.verdict == "stopped"
                    else f"Only a stopped run can be continued, and {info.run} is {info.verdict or info.status}."
                )
            state = replace(kept.state, histories=dict(kept.state.histories), start_overs=0)
            plan = await continue_plan(kept.plan, state.index, request, self.policy.limits)
            if any(each.is_lasting and each not in self.connections.lasting for each in plan.connections):
                raise WrongState(f"A target of {request.run} has been removed. Submit the run again.")
            if request.goal is not None:
                state.is_whole &= not state.histories.get(state.index)
                state.histories[state.index], state.stretch, state.since = [], 0, 0
            del self._kept[request.run]
            try:
                steering = Steering(paused=request.paused, first_choice=request.option)
                return await self._admit(plan, state, steering, parent=request.run)
            except Unavailable:
                self._kept[request.run] = kept
                raise

    def _require_room(self) -> None:
        if self._is_draining:
            raise Unavailable("The daemon is stopping and takes no new runs.")
        if len(self.queue.waiting) >= self.policy.limits.queue:
            raise LimitExceeded(f"{self.policy.limits.queue} runs are waiting, which is the limit. Try again later.")

    async def _admit(
        self,
        plan: Plan,
        state: RunState,
        steering: Steering,
        *,
        key: str | None = None,
        parent: str | None = None,
        lease: Lease | None = None,
    ) -> str:
        state.redact.add(plan.inputs.secrets)
        state.redact.add(plan.request.flutter.secret_defines)
        state.redact.add(credentials_in(plan.request.browser.sign_in_state))
        own_text = Redactor(plan.inputs.secrets)
        queued = RunQueued(
            run=new_id("r"),
            target=own_text(plan.goals[0].connection.name),
            goals=[shown_goal(plan, index) for index in range(len(plan.goals))],
            decider=plan.deciders.decider.name,
            name=plan.request.name and own_text(plan.request.name),
            parent=parent,
            language=plan.request.language,
        )
        run = Run(queued, plan, state, steering, self._journal, self.latencies)
        run.lease = lease
        run.trying = self._trials.begin(plan.request.trial) if plan.request.trial else None
        # Shielded: once it is stored it must also run, even if the client that asked has left.
        with anyio.CancelScope(shield=True):
            await self._journal.add_run(queued, key)
            self.open[run.id] = run
            self._tasks.start_soon(self._see_through, run, self.queue.join(run.id, plan.connections))
        return run.id

    async def get(self, id_: str) -> RunInfo:
        run = self.open.get(id_)
        return await self._journal.run(id_) if run is None else _info(run)

    async def recent(self, before: str | None, most: int) -> list[RunInfo]:
        stored = await self._journal.runs(before, most)
        return [_info(self.open[each.run]) if each.run in self.open else each for each in stored]

    async def wait(self, id_: str, seconds: float | None) -> RunInfo:
        if (run := self.open.get(id_)) is not None:
            with anyio.move_on_after(seconds):
                await run.finished.wait()
        return await self.get(id_)

    async def cancel(self, id_: str) -> RunInfo:
        if (run := self.open.get(id_)) is not None:
            run.end(cancellation())
        return await self.wait(id_, 5)

    async def steering(self, id_: str) -> Steering:
        if (run := self.open.get(id_)) is not None:
            return run.steering
        info = await self.get(id_)
        fix = " Take it on with run.continue, which also takes an option." if info.verdict == "stopped" else ""
        raise WrongState(f"{id_} has finished: {info.verdict}.{fix}")

    async def drain(self) -> None:
        """Runs under way get until the deadline. The rest, and those still open then, are interrupted."""
        self._is_draining = True
        async with self._admitting:
            runs = list(self.open.values())
        ended = RunEnded(
            "error", "interrupted", "The daemon was stopped during this run. Submit it again once it is back."
        )
        for run in runs:
            if run.clock is None or run.steering.paused or run.is_launching:
                run.end(ended)
        for seconds in (self.policy.limits.drain_seconds, 5):
            with anyio.move_on_after(seconds):
                for run in runs:
                    await run.finished.wait()
            for run in runs:
                run.end(ended)

    async def keep_tidy(self) -> None:
        while True:
            await anyio.sleep(min(self.policy.limits.keep_seconds / 4, 5))
            now = anyio.current_time()
            for id_ in [id_ for id_, kept in self._kept.items() if kept.until < now]:
                _close_pages(self._kept.pop(id_).plan)
            self.sign_ins.forget_old()
            held = {each for kept in self._kept.values() for each in kept.plan.connections}
            for each in [each for each in self.connections.lasting if not each.names and each not in held]:
                is_connected = each.target is not None and each.target.connected
                if each.is_opening:
                    each.idle_since = now
                is_idle = now - each.idle_since > (_IDLE_APP_SECONDS if is_connected else 60)
                if is_idle and not self.queue.is_wanted(each):
                    self.connections.drop(each)

    async def _see_through(self, run: Run, turn: Turn) -> None:
        structlog.contextvars.clear_contextvars()
        structlog.contextvars.bind_contextvars(run=run.id)
        try:
            ended = await self._execute(run, turn)
            finished = await self._finished(run, ended)
            if run.trying:
                await run.trying.conclude(run, finished)
            if run.plan.after and run.targets and run.ended is None:
                finished = await self._cleaned_up(run, finished)
        except Exception:
            log.exception("run.fault")
            advice = "jevd itself went wrong. Its log has the details; please report them."
            finished = RunFinished(verdict="error", reason="internal_error", advice=advice, decider=run.queued.decider)
        for connection in run.plan.connections if turn.granted.is_set() else ():
            connection.listener = None
        self._keep_or_close(run, finished)
        run.emit(finished)
        self.queue.leave(turn)
        log.info("run.finished", verdict=finished.verdict, reason=finished.reason, steps=finished.steps)
        await self._store_verdict()
        del self.open[run.id]
        run.steering.resume()  # a call may still wait for a pause that will never come
        run.finished.set()

    async def _execute(self, run: Run, turn: Turn) -> RunEnded | None:
        plan = run.plan

        async def work() -> None:
            await turn.granted.wait()
            run.clock = Stopwatch()
            for connection in plan.connections:
                connection.listener = run.notice
            run.emit(RunStarted(target=run.queued.target, decider=run.queued.decider, warnings=list(plan.warnings)))
            await self._reach(run, plan.own)

        return await self._ending_of(run, work())

    async def _reach(self, run: Run, indexes: range) -> None:
        run.scope.deadline = anyio.current_time() + (run.plan.budget.seconds or 0)
        try:
            await Goals(run, indexes, self._backend, self.policy.limits.pause_seconds).reach()
        except RunEnded as ended:
            if ended.verdict == "unverified":
                await self.sign_ins.keep(run)
            raise
        await self.sign_ins.keep(run)

    async def _cleaned_up(self, run: Run, before: RunFinished) -> RunFinished:
        """What went wrong first is the verdict. A planted fault is caught by the run's own goals or not at all."""
        run.begin_cleaning_up()
        ended = await self._ending_of(run, self._reach(run, run.plan.after))
        after = await self._finished(run, ended)
        trial = run.plan.request.trial
        if ended is not None and before.verdict in ("passed", "unverified") and not (trial and trial.fault):
            return after
        spent = {name: getattr(after, name) for name in vars(run.spent)}
        finished = msgspec.structs.replace(before, **spent, after_advice=after.advice)
        finished.recording = before.recording and after.recording
        return finished

    async def _ending_of(self, run: Run, work: Awaitable[None]) -> RunEnded | None:
        plan = run.plan
        try:
            with ungrouped(), run.scope:
                await work
                return None
        except RunEnded as ended:
            return run.breakage or ended
        except Restarted:
            return RunEnded(
                "stopped", "restarted_too_often", "The app restarted while the run was setting it up. Run it again."
            )
        return run.ended or over_budget("seconds", plan.budget.seconds)

    async def _finished(self, run: Run, ended: RunEnded | None) -> RunFinished:
        spent, plan = run.spent, run.plan
        total = run.clock.ms - run.paused_ms if run.clock else 0
        finished = RunFinished(
            verdict="passed",
            decider=run.queued.decider,
            ms=TimeSplit(*(round(ms, 1) for ms in (total, spent.ms["model"], spent.ms["transport"], spent.ms["app"]))),
            **{name: count for name, count in vars(spent).items() if name != "ms"},
        )
        if ended is None or ended.verdict == "unverified":
            inputs = plan.inputs
            finished.values = {name: run.redact(text) for name, text in inputs.values.items() if name != "unique"}
            finished.secrets, finished.files = list(inputs.secrets), list(inputs.files)
            if run.state.is_whole and (ended is None or plan.request.gives_sign_in):
                finished.recording = recording_of(run)
        if ended is None:
            return finished
        finished.verdict, finished.reason, finished.advice = ended.verdict, ended.reason, run.redact(ended.advice)
        finished.top, finished.goal = run.top, run.state.index + 1
        connection = plan.goals[run.state.index].connection
        if plan.request.screenshots != "off" and connection in run.targets and run.ended is None:
            with anyio.move_on_after(_LAST_SCREENSHOT_SECONDS), suppress(RunEnded, Restarted):
                finished.screenshot = await run.screenshot(connection, await run.look(connection))
        return finished

    def _keep_or_close(self, run: Run, finished: RunFinished) -> None:
        limits = self.policy.limits
        if finished.verdict != "stopped" or not run.plan.request.keep:
            _close_pages(run.plan)
            return
        finished.continuable_seconds = limits.keep_seconds
        for connection in run.plan.connections:
            if not connection.is_lasting and isinstance(connection.target, Sleeps):
                connection.target.sleep()
        self._kept[run.id] = StoppedRun(run.plan, run.state, anyio.current_time() + limits.keep_seconds)
        while len(self._kept) > limits.kept_runs:
            _close_pages(self._kept.pop(next(iter(self._kept))).plan)

    async def _store_verdict(self) -> None:
        """A verdict is told only once it is safe, so that it is final."""
        while True:
            with suppress(Unavailable):
                return await self._journal.flush()
            await anyio.sleep(0.2)


def cancellation() -> RunEnded:
    return RunEnded("cancelled", "cancelled", "A client cancelled the run. What it had done by then stays done.")


def _info(run: Run) -> RunInfo:
    pause = run.steering.waiting
    status = "queued" if run.clock is None else "running" if pause is None else "paused"
    return msgspec.structs.replace(run_info(run.queued, None), status=status, pause=pause)


def _close_pages(plan: Plan) -> None:
    for connection in plan.connections:
        if not connection.is_lasting:
            connection.close()
