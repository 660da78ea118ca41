"""An app that jevd has launched. It is the Flutter target, and also knows what the app was built from."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import Any

import anyio
import msgspec

from jevd.daemon.targets.flutter.launching.devices import Device
from jevd.daemon.targets.flutter.launching.flutter_run import FlutterRun
from jevd.daemon.targets.flutter.launching.sources import Sources, State
from jevd.daemon.targets.flutter.native.permissions import Effect
from jevd.daemon.targets.target import Target, TargetError
from jevd.protocol.literals import PermissionState
from jevd.protocol.requests import FlutterOptions

SetPermissions = Callable[[Mapping[str, PermissionState]], Awaitable[Effect]]


@dataclass
class Launch:
    run: FlutterRun
    device: Device
    options: FlutterOptions
    sources: Sources
    state: State  # of the code that the app is running
    tell: Callable[[str], None]


class LaunchedTarget:
    def __init__(self, app: Target, launch: Launch, set_permissions: SetPermissions) -> None:
        self._app = app
        self._launch = launch
        self._set_permissions = set_permissions
        self._fresh_until = anyio.current_time() + 5  # so new that a restart would gain nothing

    def __getattr__(self, name: str) -> Any:
        return getattr(self._app, name)

    @property
    def broken(self) -> bool:
        return self._launch.run.has_ended or self._app.broken

    @asynccontextmanager
    async def driving(self, origins: frozenset[str]) -> AsyncIterator[None]:
        self._fresh_until = 0
        self._launch.run.transcript.clear()  # what an earlier run had the app print may hold that run's secrets
        async with self._app.driving(origins):
            yield

    async def prepare(self, options: FlutterOptions, *, restart: bool) -> bool:
        launch = self._launch
        now = await anyio.to_thread.run_sync(launch.sources.state)
        if why := self._why_outdated(options, now):
            launch.tell(f"Launching again, as {why}.")
            return False
        effect = await self._set_permissions(options.permissions) if options.permissions else Effect.NONE
        if effect is Effect.RELAUNCH:
            launch.tell("Launching again, as a change of its permissions ends the app.")
            return False
        is_edited = now.restarted != launch.state.restarted
        if is_edited:
            launch.tell("Hot restarting, as the code has changed.")
        if is_edited or effect is Effect.RESTART or (restart and anyio.current_time() > self._fresh_until):
            await self._restart(now)
        return True

    async def restart(self) -> None:
        await self._restart(await anyio.to_thread.run_sync(self._launch.sources.state))

    async def refresh(self) -> None:
        await self.restart()

    async def reload(self) -> None:
        """It does not run `main` or set fields again, so the next run still restarts an app that was edited."""
        launch = self._launch
        if (await anyio.to_thread.run_sync(launch.sources.state)).restarted != launch.state.restarted:
            launch.state = replace(launch.state, restarted={})
        await self._compiling(self._app.reload)

    async def _restart(self, now: State) -> None:
        await self._compiling(self._app.restart)
        self._launch.state = replace(self._launch.state, restarted=now.restarted)

    async def _compiling(self, call: Callable[[], Awaitable[None]]) -> None:
        transcript = self._launch.run.transcript
        transcript.clear()
        try:
            await call()
        except TargetError as error:
            if error.reason != "restart_failed":
                raise
            await anyio.sleep(0.2)  # the compiler's lines come by another way than the answer
            raise transcript.error("restart_failed", "`flutter` could not put the code into the app.") from None

    def _why_outdated(self, options: FlutterOptions, now: State) -> str | None:
        launch = self._launch
        if options.device is not None and not launch.device.goes_by(options.device):
            return "another device is asked for"
        if _build_of(options) != _build_of(launch.options):
            return "the flavor, entry point or defines have changed"
        if (now.built, now.resolved) != (launch.state.built, launch.state.resolved):
            return "its packages or native code have changed"
        return None


def _build_of(options: FlutterOptions) -> FlutterOptions:
    return msgspec.structs.replace(options, device=None, permissions={})
