"""Opens Flutter targets."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import anyio

from jevd.daemon.targets.flutter.address import address_of, source_of
from jevd.daemon.targets.flutter.settings import FlutterSettings
from jevd.daemon.targets.flutter.target import FlutterTarget
from jevd.daemon.targets.target import Address, Driver, Notify, Target, TargetError
from jevd.protocol.literals import TargetKind
from jevd.protocol.requests import BrowserOptions
from jevd.protocol.results import Finding

_DOCTOR_SECONDS = 4


class FlutterDriver:
    kind: TargetKind = "flutter"

    def __init__(self, settings: FlutterSettings, home: Path) -> None:
        self._settings = settings
        self._home = home
        self._targets: list[FlutterTarget] = []

    def address(self, text: str) -> Address | None:
        return address_of(text, self._home)

    @asynccontextmanager
    async def open(self, address: Address, options: BrowserOptions, notify: Notify) -> AsyncIterator[Target]:
        target = FlutterTarget(source_of(address.raw, self._home), self._settings, notify)
        self._targets.append(target)
        try:
            async with anyio.create_task_group() as tasks:
                # Shielded, so that the socket outlasts a cancel for as long as it takes to put the app back.
                keeping = anyio.CancelScope(shield=True)
                tasks.start_soon(_keep, target, keeping)
                try:
                    await target.connection.ready()
                    yield target
                finally:
                    await target.put_back()
                    keeping.cancel()
        except ExceptionGroup as group:
            raise group.exceptions[0] from None
        finally:
            target.connection.close()
            self._targets.remove(target)

    async def doctor(self) -> list[Finding]:
        if not self._targets:
            return [Finding(subject="flutter", ok=True, detail="no app is connected; `jevd target add` connects one")]
        return [await _examine(target) for target in list(self._targets)]


@asynccontextmanager
async def open_flutter_driver(settings: FlutterSettings, home: Path) -> AsyncIterator[Driver]:
    yield FlutterDriver(settings, home)


async def _keep(target: FlutterTarget, scope: anyio.CancelScope) -> None:
    with scope:
        await target.connection.keep()


async def _examine(target: FlutterTarget) -> Finding:
    subject, start = target.connection.source.shown, anyio.current_time()
    if not target.connected:
        return Finding(subject=subject, ok=False, detail="the connection is down; start the app again")
    try:
        with anyio.fail_after(_DOCTOR_SECONDS):
            await target.observe()
    except TargetError as error:
        return Finding(subject=subject, ok=False, detail=error.advice)
    except TimeoutError:
        return Finding(subject=subject, ok=False, detail=f"the app could not be read in {_DOCTOR_SECONDS} s")
    details = list(target.notes) or ["Read with the probe."]
    if "hotRestart" not in target.connection.services:
        details.append("jevd cannot restart it, since no `flutter run` is attached.")
    ms = round((anyio.current_time() - start) * 1000, 1)
    return Finding(subject=subject, ok=True, detail=" ".join(details), ms=ms)
