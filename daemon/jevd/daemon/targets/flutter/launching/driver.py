"""Opens Flutter targets: it launches the app of a folder, and watches for system dialogs over any app on a phone."""

import os
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import cast

import anyio

from jevd.daemon.targets.flutter.address import PREFIX, folder_of
from jevd.daemon.targets.flutter.driver import open_flutter_driver
from jevd.daemon.targets.flutter.host import find_adb, find_flutter, start_adb_apart
from jevd.daemon.targets.flutter.launching.devices import Device, find_device
from jevd.daemon.targets.flutter.launching.flutter_run import FlutterRun, open_flutter_run
from jevd.daemon.targets.flutter.launching.sources import Sources
from jevd.daemon.targets.flutter.launching.target import Launch, LaunchedTarget, SetPermissions
from jevd.daemon.targets.flutter.native import permissions
from jevd.daemon.targets.flutter.native.android import Android
from jevd.daemon.targets.flutter.native.target import PhoneTarget, process_of
from jevd.daemon.targets.flutter.settings import FlutterSettings
from jevd.daemon.targets.flutter.target import FlutterTarget
from jevd.daemon.targets.target import Address, Driver, Notify, Target, TargetError
from jevd.daemon.tasks import background
from jevd.protocol.events import TargetLaunching
from jevd.protocol.literals import TargetKind
from jevd.protocol.requests import BrowserOptions, FlutterOptions
from jevd.protocol.results import Finding

_INSTALL = "Put it on the PATH and run `jevd stop`, or give its path as `command` under [flutter] in the settings."


class LaunchingDriver:
    kind: TargetKind = "flutter"

    def __init__(self, apps: Driver, settings: FlutterSettings, home: Path, is_shared: bool) -> None:
        self._apps = apps
        self._settings = settings
        self._home = home
        self._is_shared = is_shared
        self._turns: dict[Path, anyio.Lock] = defaultdict(anyio.Lock)  # two builds in one folder would spoil each other
        self._simulators = permissions.Simulators()

    @property
    def projects(self) -> set[Path]:
        """Each as it is listed, and with its links followed."""
        listed = [Path(each).expanduser() for each in self._settings.projects]
        return {form for each in listed for form in (each.absolute(), each.resolve())}

    def why_no_flutter(self) -> str | None:
        return None if find_flutter(self._settings) else self._no_flutter().advice

    def _no_flutter(self) -> TargetError:
        return TargetError("flutter_missing", f"The daemon finds no `{self._settings.command}`. {_INSTALL}")

    def address(self, text: str) -> Address | None:
        if (folder := folder_of(text, self._home)) is None:
            return self._apps.address(text)
        listed = self.projects
        if (listed or self._is_shared) and folder not in listed:
            who = "This daemon" if listed else "Others can reach this daemon, so it"
            raise ValueError(
                f"Launching runs the project's code. {who} launches only the folders that its settings list. "
                f"Add {folder} to `projects` under [flutter]."
            )
        if not os.path.isfile(folder / "pubspec.yaml"):
            raise ValueError(f"{folder} has no pubspec.yaml, so it is not a Flutter app's folder.")
        name = f"{PREFIX}{folder}"
        return Address(raw=name, shown=name, identity=name, launch=FlutterOptions())

    @asynccontextmanager
    async def open(self, address: Address, options: BrowserOptions, notify: Notify) -> AsyncIterator[Target]:
        if address.launch is None:
            async with self._apps.open(address, options, notify) as app:
                yield (await self._on_its_system(app, None))[0]
            return
        folder = Path(address.raw.removeprefix(PREFIX))
        async with (
            self._turns[folder],
            self._launched(folder, address.launch, notify) as launch,
            self._connected(launch.run, notify) as app,
        ):
            target, android = await self._on_its_system(app, launch.device)
            yield cast(Target, LaunchedTarget(target, launch, self._permission_setter(folder, launch.device, android)))

    async def doctor(self) -> list[Finding]:
        """Neither is a fault: a daemon may be for web pages alone."""
        flutter = find_flutter(self._settings) or f"not found, so flutter:FOLDER cannot be launched. {_INSTALL}"
        adb = find_adb(self._settings) or "not found, so Android's dialogs and permissions are out of reach"
        return [
            Finding(subject="flutter command", ok=True, detail=flutter),
            Finding(subject="adb", ok=True, detail=adb),
            *await self._apps.doctor(),
        ]

    @asynccontextmanager
    async def _launched(self, folder: Path, options: FlutterOptions, notify: Notify) -> AsyncIterator[Launch]:
        def tell(message: str) -> None:
            notify(TargetLaunching(message=message))

        if (flutter := find_flutter(self._settings)) is None:
            raise self._no_flutter()
        _require_entry(folder, options.entry)
        seconds = self._settings.launch_seconds
        tell("Looking for devices...")
        await start_adb_apart(self._settings)
        device = await find_device(flutter, folder, options.device, seconds, tell)
        sources = Sources(folder, device.platform)
        before = await anyio.to_thread.run_sync(sources.state)
        async with open_flutter_run(flutter, folder, device, options, seconds, tell) as run:
            yield Launch(
                run, device, options, sources, await anyio.to_thread.run_sync(sources.after_build, before), tell
            )

    @asynccontextmanager
    async def _connected(self, run: FlutterRun, notify: Notify) -> AsyncIterator[Target]:
        """When the app ends, whoever waits for it learns so at once, in the tool's words."""
        app: Target | None = None

        async def watch(opening: anyio.CancelScope) -> None:
            await run.until_ended()
            if isinstance(app, FlutterTarget):
                app.connection.close(run.transcript.error("target_lost", "The app has ended."))
            else:
                opening.cancel()

        async with background() as tasks:
            with anyio.CancelScope() as opening:
                tasks.start_soon(watch, opening)
                try:
                    address = self._apps.address(f"{PREFIX}{run.address}")
                    assert address is not None
                    async with self._apps.open(address, BrowserOptions(), notify) as app:
                        yield app
                    return
                except (TargetError, ValueError) as error:
                    if app is not None:
                        raise
                    await anyio.sleep(1.5)  # the tool may be about to say why
                    reason = error.reason if isinstance(error, TargetError) else "launch_failed"
                    raise run.transcript.error(reason, str(error)) from None
            raise run.transcript.error("launch_failed", "The app ended as it started.")

    async def _on_its_system(self, app: Target, device: Device | None) -> tuple[Target, Android | None]:
        """On a desktop, an app is `inactive` whenever another window has the focus. That is no dialog."""
        assert isinstance(app, FlutterTarget)
        system, pid = await process_of(app, self._settings.call_seconds)
        system = device.platform if device else system
        android = Android(self._settings, device.id if device else None, pid) if system == "android" else None
        return (cast(Target, PhoneTarget(app, android)) if system in ("android", "ios") else app), android

    def _permission_setter(self, folder: Path, device: Device, android: Android | None) -> SetPermissions:
        if android is not None:
            return partial(permissions.set_on_android, android)
        if device.platform == "ios" and device.emulator:
            return partial(self._simulators.set, device.id, folder)
        return partial(permissions.refuse, device.name)


def _require_entry(folder: Path, entry: str | None) -> None:
    """One from elsewhere would run code that the daemon's settings do not list."""
    if entry and not (os.path.isfile(folder / entry) and (folder / entry).resolve().is_relative_to(folder)):
        raise TargetError("launch_failed", f"There is no file {entry} in {folder}. Give `entry` from that folder.")


@asynccontextmanager
async def open_launching_driver(settings: FlutterSettings, home: Path, *, is_shared: bool) -> AsyncIterator[Driver]:
    async with open_flutter_driver(settings, home) as apps:
        yield LaunchingDriver(apps, settings, home, is_shared)
