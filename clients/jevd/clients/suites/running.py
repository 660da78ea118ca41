"""Runs tests on a daemon or a pool, and keeps their recordings."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from jevd.clients.errors import BadSetup, ClientError, PoolGone
from jevd.clients.reports.outcomes import Outcome, Result, by_place, not_run, outcome_of
from jevd.clients.suites.before_all import BeforeAll, SignIn
from jevd.clients.suites.executor import Executor
from jevd.clients.suites.lock import drop_recordings, read_lock, save_recording
from jevd.clients.suites.mistake import Mistake, SuiteError
from jevd.clients.suites.placed import BEFORE_ALL
from jevd.clients.suites.preparing import Options, Prepared
from jevd.clients.suites.retrying import with_retries
from jevd.clients.suites.suite import Suite, SuiteTest, lock_path
from jevd.clients.terminal import printable
from jevd.protocol.errors import InvalidParams, LimitExceeded, RpcError, UnknownTarget
from jevd.protocol.events import DownloadFinished, Event, RunFinished, StepDecided, read_event
from jevd.protocol.literals import TargetKind
from jevd.protocol.recording import Recording
from jevd.protocol.requests import Submit
from jevd.protocol.results import Screenshot

_LAUNCH_FAILURES = ("flutter_missing", "no_device", "launch_failed", "no_vm_service")

OnEvent = Callable[[SuiteTest, dict[str, Any]], None]


class Batch:
    """Tests that are ready to run. Raises SuiteError with all that stands in their way."""

    def __init__(
        self,
        tests: Sequence[SuiteTest],
        options: Options,
        environment: Mapping[str, str],
        before_all: BeforeAll | None = None,
    ) -> None:
        self._before_all = before_all or BeforeAll(options.retries)
        self.tests = [Prepared(test, options, environment) for test in tests]
        self.to_run = [each for each in self.tests if each.test.skip is None]
        self._options = options
        self._recordings: dict[Path, dict[str, Recording]] = {}
        self._kinds: dict[str, TargetKind] = {}
        self._open_runs: set[str] = set()
        self._is_interrupted = False
        self._daemon_lost: str | None = None
        self._failed_launches: dict[bytes, str] = {}  # the test that met each
        mistakes = [mistake for each in self.to_run for mistake in each.mistakes()]
        paths = (each.path for test in tests for each in (test, test.before_all) if each)
        for path in dict.fromkeys(paths) if options.replay != "off" else ():
            try:
                self._recordings[path] = read_lock(lock_path(path))
            except SuiteError as error:
                mistakes += error.mistakes
        if mistakes:
            raise SuiteError(*mistakes)

    async def meet(self, client: Executor) -> None:
        """Raises SuiteError or BadSetup for what the daemon lacks."""
        await client.require_settings()
        if self._options.replay != "frozen" and any(each.decider != "local" for each in self.to_run):
            await client.require_model_settings()
        if any(each.target_names for each in self.to_run):
            self._kinds = {each.name: each.kind for each in await client.targets()}
            if mistakes := [mistake for each in self.to_run for mistake in each.unknown_targets(self._kinds)]:
                raise SuiteError(*mistakes)

    async def run(self, client: Executor, jobs: int, on_event: OnEvent, on_result: Callable[[Result], None]) -> None:
        """Each test gets exactly one result, whatever becomes of the daemon."""
        waiting = iter(self.to_run)

        async def work() -> None:
            for prepared in waiting:
                on_result(await self.result_of(client, prepared, on_event))

        await asyncio.gather(*(work() for _ in range(min(jobs, len(self.to_run)))))

    async def result_of(self, client: Executor, prepared: Prepared, on_event: OnEvent) -> Result:
        def attempt(is_first: bool) -> Awaitable[Result]:
            return self.run_one(client, prepared, on_event, records=is_first)

        return await with_retries(attempt, self._options.retries)

    async def interrupt(self, client: Executor) -> None:
        self._is_interrupted = True
        await asyncio.gather(*(_cancel(client, run) for run in self._open_runs))

    async def run_one(
        self, client: Executor, prepared: Prepared, on_event: OnEvent, *, records: bool = True, **fields: Any
    ) -> Result:
        """One try, after its suite's `before_all`. `fields` replace those of its request."""
        test, before_all = prepared.test, prepared.before_all
        if test.problem:
            return Result(
                replace(not_run(test, "stopped", "unbound_step", test.problem[1]), failure_line=test.problem[0])
            )

        async def run(sign_in: SignIn | None) -> Result:
            return await self._submit(client, prepared, on_event, sign_in, fields, records=records)

        async def set_up() -> tuple[Result, SignIn | None]:
            assert before_all is not None
            result = await self._submit(client, before_all, lambda _, event: on_event(test, event), None, {})
            return await _with_sign_in(client, result)

        return await (self._before_all.then(test, set_up, run) if before_all else run(None))

    async def _submit(
        self,
        client: Executor,
        prepared: Prepared,
        on_event: OnEvent,
        sign_in: SignIn | None,
        fields: Mapping[str, Any],
        *,
        records: bool = True,
    ) -> Result:
        test = prepared.test
        if self._is_interrupted:
            return Result(not_run(test, "cancelled", "not_run", "The run was interrupted before this test began."))
        if self._daemon_lost:
            return Result(not_run(test, "error", "not_run", f"It was not run. {self._daemon_lost}"))
        recording = None if self._options.replay == "record" else self._recordings.get(test.path, {}).get(test.name)
        seen: list[dict[str, Any]] = []
        try:
            request = replace(prepared.request(recording, self._kinds, sign_in), **fields)
            if first := self._failed_launches.get(_launch_of(request)):
                return Result(not_run(test, "error", "not_run", f"The app could not be launched; see `{first}`."))
            await self._follow(client, await client.submit(request), test, seen, on_event)
        except (BadSetup, InvalidParams, LimitExceeded, UnknownTarget, OSError) as error:
            return Result(not_run(test, "error", "invalid_test", by_place(str(error), test)))
        except (ClientError, RpcError) as error:
            what = "pool" if isinstance(error, PoolGone) else "daemon"
            advice = f"The {what} was lost. {error}" if isinstance(error, ClientError) else str(error)
            self._daemon_lost = advice if isinstance(error, ClientError) else None
            lost = {"type": "run.finished", "verdict": "error", "reason": "daemon_lost", "advice": advice}
            seen.append(lost | {"run": seen[0]["run"] if seen else None})
        events = [event for each in seen if (event := read_event(each)) is not None]
        outcome = outcome_of(test, events)
        if outcome.message and (worker := seen[0].get("worker")):
            outcome.message += f"\nworker: {printable(worker)}"
        if outcome.reason in _LAUNCH_FAILURES:
            self._failed_launches[_launch_of(request)] = test.name
        if records:
            await self._keep_recording(test, recording, events, outcome, was_sent=bool(seen[-1].get("recording")))
        if self._daemon_lost:
            return Result(outcome, seen)
        return Result(outcome, seen, await _screenshots(client, seen), await _downloads(client, events))

    def drop_stale_recordings(self, suites: Sequence[Suite]) -> list[Mistake]:
        """Removes those of tests that are no longer in their suite, and returns a note for each."""
        notes = []
        for suite in suites if self._options.replay in ("auto", "record") else ():
            stale = self._recordings.get(suite.path, {}).keys() - {test.name for test in suite.tests}
            stale -= {BEFORE_ALL} if suite.features or any(test.before_all for test in suite.tests) else set()
            with suppress(SuiteError, OSError):  # they do no harm where they are
                if stale:
                    drop_recordings(lock_path(suite.path), stale)
                for name in sorted(stale):
                    notes.append(Mistake(lock_path(suite.path), None, f"Dropped `{name}`, which is no longer a test."))
        return notes

    async def _follow(
        self, client: Executor, run: str, test: SuiteTest, seen: list[dict[str, Any]], on_event: OnEvent
    ) -> None:
        self._open_runs.add(run)
        try:
            if self._is_interrupted:
                await _cancel(client, run)
            async for fields in client.raw_events(run=run):
                if fields["type"] == "run.queued":
                    seen.clear()
                seen.append(fields)
                on_event(test, fields)
        finally:
            self._open_runs.discard(run)

    async def _keep_recording(
        self, test: SuiteTest, old: Recording | None, events: list[Event], outcome: Outcome, *, was_sent: bool
    ) -> None:
        finished = events[-1]
        assert isinstance(finished, RunFinished)
        decided = [each for each in events if isinstance(each, StepDecided)]
        if any(each.by == "replay" for each in decided):
            outcome.recording = "replayed"
        new = finished.recording
        good = ("passed", "unverified") if test.is_before_all else ("passed",)
        if self._options.replay not in ("auto", "record") or finished.verdict not in good:
            return
        if new is None and was_sent:
            outcome.warnings.append("The recording was not saved, as it has more than this jevd knows. Upgrade jevd.")
        if new is None or new == old:
            return
        # A step that was passed over is missing from the new recording, and the next run may need it.
        is_as_recorded = all(each.by == "replay" and not each.healed for each in decided)
        if old is not None and is_as_recorded and [g.goal for g in old.goals] == [g.goal for g in new.goals]:
            return
        try:
            await asyncio.to_thread(save_recording, lock_path(test.path), test.name, new)
            outcome.recording = "written"
        except (SuiteError, OSError) as error:
            outcome.warnings.append(f"The recording was not saved. {error}")


def _launch_of(request: Submit) -> bytes:
    """The same for tests that wait for the same build, which is not tried again for each of them."""
    targets = sorted({goal.target or request.target or "" for goal in request.goals})
    return msgspec.json.encode((targets, replace(request.flutter, permissions={})))


async def _cancel(client: Executor, run: str) -> None:
    with suppress(ClientError, RpcError):  # the run's stream meets the same fault, and reports it
        await client.cancel(run)


async def _with_sign_in(client: Executor, result: Result) -> tuple[Result, SignIn | None]:
    """`before_all` needs no check of its own: the tests show whether it worked."""
    outcome = result.outcome
    if outcome.run is None or outcome.verdict not in ("passed", "unverified"):
        return result, None
    try:
        return result, await client.sign_in_of(outcome.run)
    except (ClientError, RpcError) as error:
        return Result(
            replace(outcome, verdict="error", reason="daemon_lost", advice=str(error), message=str(error))
        ), None


async def _screenshots(client: Executor, events: list[dict[str, Any]]) -> dict[str, Screenshot]:
    screenshots = {}
    with suppress(ClientError, RpcError):  # a picture is not worth a verdict
        for name in filter(None, (each.get("screenshot") for each in events)):
            screenshots[name] = await client.screenshot(name)
    return screenshots


async def _downloads(client: Executor, events: Sequence[Event]) -> dict[str, bytes]:
    downloads = {}
    with suppress(ClientError, RpcError):
        for name in filter(None, (each.download for each in events if isinstance(each, DownloadFinished))):
            downloads[name] = await client.download(name)
    return downloads
