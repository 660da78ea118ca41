"""What each method does."""

import os
from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any

import anyio

from jevd.daemon.deciders.models import Models
from jevd.daemon.gateway import health
from jevd.daemon.gateway.peer import Caller
from jevd.daemon.gateway.subscriptions import Subscription, subscribe
from jevd.daemon.runs.runner import Runner
from jevd.daemon.runs.steering import Answer
from jevd.daemon.runs.targets import Targets
from jevd.protocol import OLDEST_PROTOCOL, PROTOCOL, VERSION, methods, openrpc
from jevd.protocol import requests as asks
from jevd.protocol import results as gives
from jevd.protocol.errors import WrongState
from jevd.protocol.framing import Call
from jevd.protocol.home import fingerprint

_openrpc_document = cache(openrpc.document)


class Handlers:
    def __init__(self, runner: Runner, models: Models, connections: Callable[[], int]) -> None:
        self.stop_requested = anyio.Event()
        self.are_settings_current: Callable[[], bool] = lambda: True
        self._runner = runner
        self._models = models
        self._connections = connections
        self._journal = journal = runner.connections.journal
        self._targets = targets = Targets(runner, has_writer=models.has_writer)
        self._started = anyio.current_time()
        self._by_method: dict[methods.Method[Any, Any], Callable[[Any, Caller], Awaitable[Any]]] = {
            methods.DISCOVER: lambda _, __: anyio.to_thread.run_sync(_openrpc_document),
            methods.STATUS: self._status,
            methods.DOCTOR: self._doctor,
            methods.STOP: self._stop,
            methods.ADD_TARGET: lambda request, _: targets.add(request),
            methods.LIST_TARGETS: self._list_targets,
            methods.REMOVE_TARGET: self._remove_target,
            methods.LOOK: lambda request, _: targets.look(request),
            methods.RESTART: self._restart,
            methods.RELOAD: self._reload,
            methods.SIGN_IN_STATE: self._sign_in_state,
            methods.SUBMIT: self._start_run,
            methods.CONTINUE: self._start_run,
            methods.GET: lambda request, _: runner.get(request.run),
            methods.WAIT: self._wait,
            methods.CANCEL: lambda request, _: runner.cancel(request.run),
            methods.LIST_RUNS: self._list_runs,
            methods.PAUSE: self._pause,
            methods.RESUME: self._resume,
            methods.STEP: self._answer_pause,
            methods.CHOOSE: self._answer_pause,
            methods.SCREENSHOT: lambda request, _: journal.screenshot(request.screenshot),
            methods.DOWNLOAD: lambda request, _: journal.download(request.download),
            methods.RUN_SIGN_IN: self._run_sign_in,
            methods.SUBSCRIBE: self._subscribe,
            methods.UNSUBSCRIBE: self._unsubscribe,
            methods.ASK: lambda request, _: models.ask(request),
        }

    async def dispatch(self, call: Call, caller: Caller) -> Any:
        return await self._by_method[call.method](call.params, caller)

    async def _status(self, _: asks.Params, __: Caller) -> gives.Status:
        runs = self._runner.open.values()
        queued = sum(run.clock is None for run in runs)
        paused = sum(run.steering.waiting is not None for run in runs)
        return gives.Status(
            version=VERSION,
            protocol=PROTOCOL,
            oldest_protocol=OLDEST_PROTOCOL,
            journal=self._journal.id,
            seq=self._journal.head,
            journal_problem=self._journal.problem,
            pid=os.getpid(),
            uptime=round(anyio.current_time() - self._started, 1),
            deciders=self._models.describe(),
            model_settings={name: fingerprint(value) for name, value in self._models.variables().items()},
            targets=self._targets.all(),
            queue=gives.QueueInfo(queued=queued, running=len(runs) - queued - paused, paused=paused),
            model_latency=health.latency(self._runner.latencies.model),
            step_latency=health.latency(self._runner.latencies.step),
            resources=await health.resources(self._connections()),
        )

    async def _doctor(self, _: asks.Params, __: Caller) -> gives.Findings:
        problem = self._journal.problem
        findings = [gives.Finding(subject="journal", ok=not problem, detail=problem or f"{self._journal.head} events")]
        for driver in self._runner.connections.drivers:
            findings += await driver.doctor()
        for target in self._targets.all():
            state = f"connected, read through its {target.sight}" if target.connected else "not connected"
            detail = " ".join([f"{state}.", *target.notes])
            findings.append(gives.Finding(subject=f"target {target.name}", ok=target.connected, detail=detail))
        return gives.Findings(findings=findings + await self._models.doctor())

    async def _stop(self, _: asks.Params, __: Caller) -> gives.Result:
        self.stop_requested.set()
        return gives.Result()

    async def _list_targets(self, _: asks.Params, __: Caller) -> gives.Targets:
        return gives.Targets(targets=self._targets.all())

    async def _remove_target(self, request: asks.OfTarget, _: Caller) -> gives.Result:
        self._targets.remove(request.which)
        return gives.Result()

    async def _restart(self, request: asks.OfTarget, _: Caller) -> gives.Result:
        async with self._targets.using(request.which) as target:
            await target.restart()
        return gives.Result()

    async def _reload(self, request: asks.OfTarget, _: Caller) -> gives.Result:
        async with self._targets.using(request.which) as target:
            await target.reload()
        return gives.Result()

    async def _sign_in_state(self, request: asks.OfTarget, _: Caller) -> gives.SignInState:
        async with self._targets.using(request.which) as target:
            return gives.SignInState(state=await target.sign_in_state())

    async def _run_sign_in(self, request: asks.OfRun, _: Caller) -> gives.SignInState:
        return gives.SignInState(state=self._runner.sign_ins.take(request.run))

    async def _start_run(self, request: asks.Submit | asks.Continue, caller: Caller) -> gives.Submitted:
        if not self.are_settings_current():
            raise WrongState("The settings have changed since the daemon started. Run `jevd stop`, then try again.")
        if request.subscribe:
            caller.require_room_to_subscribe()
        runner = self._runner
        run = await (runner.submit(request) if isinstance(request, asks.Submit) else runner.continue_(request))
        return gives.Submitted(run=run, subscription=caller.follow(Subscription(0, run)) if request.subscribe else None)

    async def _wait(self, request: asks.Wait, _: Caller) -> gives.RunInfo:
        if request.timeout is None:
            while self._journal.is_open(request.run):
                await self._journal.grown_past(self._journal.head, request.run)
        return await self._runner.wait(request.run, request.timeout)

    async def _list_runs(self, request: asks.ListRuns, _: Caller) -> gives.Runs:
        return gives.Runs(runs=await self._runner.recent(request.before, request.limit))

    async def _pause(self, request: asks.OfRun, _: Caller) -> gives.RunInfo:
        if run := self._runner.open.get(request.run):
            run.steering.pause()
        return await self._runner.get(request.run)

    async def _resume(self, request: asks.OfRun, _: Caller) -> gives.RunInfo:
        if run := self._runner.open.get(request.run):
            run.steering.resume()
        return await self._runner.get(request.run)

    async def _answer_pause(self, request: asks.Step, _: Caller) -> gives.RunInfo:
        answer = Answer("choose", request.option, request.text) if isinstance(request, asks.Choose) else Answer("step")
        await (await self._runner.steering(request.run)).answer(answer, request.pause)
        return await self._runner.get(request.run)

    async def _subscribe(self, request: asks.Subscribe, caller: Caller) -> gives.Subscribed:
        caller.require_room_to_subscribe()
        id_ = caller.follow(await subscribe(request, self._journal))
        return gives.Subscribed(subscription=id_, journal=self._journal.id, seq=self._journal.head)

    async def _unsubscribe(self, request: asks.Unsubscribe, caller: Caller) -> gives.Result:
        caller.unfollow(request.subscription)
        return gives.Result()
