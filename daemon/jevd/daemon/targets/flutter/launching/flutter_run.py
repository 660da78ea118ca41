"""`flutter run --machine`, from the build to the app's end."""

import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import anyio

from jevd.daemon.system import system
from jevd.daemon.targets.flutter.host import open_keeper
from jevd.daemon.targets.flutter.launching.devices import Device
from jevd.daemon.targets.flutter.launching.tool import Tool, Transcript, open_tool
from jevd.daemon.targets.target import TargetError
from jevd.protocol.requests import FlutterOptions

_STOP_SECONDS = 3
_ADDRESS_SECONDS = 5  # it normally comes before the app has started
_LAST_WORDS_SECONDS = 1
_MOST_TOLD = 200


class FlutterRun:
    """Most of the tool's lines are plain text, and the app's own `print` is among them."""

    tool: Tool

    def __init__(self, keeper: system.Keeper, transcript: Transcript, tell: Callable[[str], None]) -> None:
        self.transcript = transcript
        self.address = ""  # holds the token
        self._keeper = keeper
        self._tell = tell
        self._app_id: str | None = None
        self._mode = "debug"
        self._started_at: float | None = None
        self._stopped_at: float | None = None
        self._told: list[str] = []

    @property
    def has_ended(self) -> bool:
        return self.tool.ended.is_set() or self._stopped_at is not None

    async def until_started(self, seconds: float) -> None:
        deadline = anyio.current_time() + seconds
        while not (self.address and self._started_at is not None) or self._mode != "debug":
            now = anyio.current_time()
            if self._mode != "debug" or (self._started_at is not None and now > self._started_at + _ADDRESS_SECONDS):
                kind = "The app" if self._mode == "debug" else f"This is a {self._mode} build, which"
                advice = f"{kind} has no VM service that jevd can use. jevd needs a debug build."
                raise TargetError("no_vm_service", advice)
            if self.has_ended:
                await self.until_ended()
                raise self.transcript.error("launch_failed", "The app did not build or start.")
            if now > deadline:
                at = f", at: {self._told[-1]}" if self._told else "."
                what = f"The app had not started after {seconds:g} s{at} To wait longer, raise `launch_seconds`."
                raise self.transcript.error("launch_failed", what)
            await anyio.sleep(0.02)

    async def until_ended(self) -> None:
        """And until the tool has had its say, which may come on its other stream. What it leaves is then ended."""
        while not self.has_ended:
            with anyio.move_on_after(0.2):
                await self.tool.ended.wait()
        with anyio.move_on_after(_LAST_WORDS_SECONDS):
            await self.tool.ended.wait()
        await self._keeper.end()

    async def stop(self) -> None:
        """Only the tool can close the app on a phone. During a build there is none yet, and it would not answer."""
        if self._started_at is not None and not self.has_ended:
            with anyio.move_on_after(_STOP_SECONDS, shield=True):
                await self.tool.send(json.dumps([{"id": 1, "method": "app.stop", "params": {"appId": self._app_id}}]))
                await self.tool.ended.wait()

    def on_line(self, line: str) -> bool:
        if line.startswith("[{"):
            with suppress(ValueError, RecursionError):
                match json.loads(line):
                    case [{"event": str(name), "params": dict(params)}] if name.startswith(("app.", "daemon.")):
                        self._on_event(name, params)
                        return True
        if not self.address:  # from then on, most lines are the app's
            self._progress(line)
        return False

    def _on_event(self, name: str, params: dict[str, Any]) -> None:
        if name == "app.start" and self._app_id is None:
            self._app_id, self._mode = params.get("appId"), str(params.get("mode", "debug"))
        elif name == "app.stop" and self._app_id in (None, params.get("appId")):
            self._stopped_at = anyio.current_time()
            self.transcript.add(str(params.get("error") or ""))
        elif params.get("appId") != self._app_id or self._app_id is None:
            return
        elif name == "app.debugPort" and not self.address:
            self.address = str(params.get("wsUri") or "")
        elif name == "app.started":
            self._started_at = anyio.current_time()
        elif name == "app.progress" and self._started_at is None:
            self._progress(str(params.get("message") or ""))

    def _progress(self, line: str) -> None:
        message = self.transcript.scrub(line).strip()
        if message and self._told[-1:] != [message] and len(self._told) < _MOST_TOLD:
            self._told.append(message)
            self._tell(message)


@asynccontextmanager
async def open_flutter_run(
    flutter: str, folder: Path, device: Device, options: FlutterOptions, seconds: float, tell: Callable[[str], None]
) -> AsyncIterator[FlutterRun]:
    """The app has started on entry."""
    async with open_keeper() as keeper:
        run = FlutterRun(keeper, Transcript(options.secret_defines), tell)
        command = [flutter, "run", "--machine", *_arguments(device, options, keeper.scratch)]
        async with open_tool(keeper, command, folder, run.transcript, run.on_line) as run.tool:
            try:
                await run.until_started(seconds)
                yield run
            finally:
                await run.stop()


def _arguments(device: Device, options: FlutterOptions, scratch: Path) -> list[str]:
    given = {"device-id": device.id, "flavor": options.flavor, "target": options.entry}
    if defines := options.defines | options.secret_defines:
        # In a file, since anyone on the machine can read a command's arguments.
        (file := scratch / "defines.json").write_text(json.dumps(defines))
        given["dart-define-from-file"] = str(file)
    return [f"--{name}={value}" for name, value in given.items() if value is not None]
