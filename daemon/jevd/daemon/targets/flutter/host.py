"""Finds and runs the programs of the daemon's machine that Flutter needs."""

import os
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, suppress
from pathlib import Path

import anyio

from jevd.daemon.system import system
from jevd.daemon.targets.flutter.settings import FlutterSettings

_ANDROID_SDKS = ("~/Android/Sdk", "~/Library/Android/sdk", "~/AppData/Local/Android/Sdk")
_ADB_START_SECONDS = 20


def find_flutter(settings: FlutterSettings) -> str | None:
    return system.find_program(settings.command)


def find_adb(settings: FlutterSettings) -> str | None:
    """The Android SDK's comes first: `flutter` uses it, and an adb of another version would end its server."""
    sdks = filter(None, (os.environ.get("ANDROID_HOME"), os.environ.get("ANDROID_SDK_ROOT"), *_ANDROID_SDKS))
    names = [settings.adb] if settings.adb else [*(f"{each}/platform-tools/adb" for each in sdks), "adb"]
    return next(filter(None, map(system.find_program, names)), None)


async def output_of(command: Sequence[str], seconds: float) -> tuple[int, str]:
    """The exit code, and both streams as one text. Raises TimeoutError or OSError."""
    with anyio.fail_after(seconds):
        done = await anyio.run_process(
            system.runnable(command),
            stdin=subprocess.DEVNULL,
            stderr=subprocess.STDOUT,
            check=False,
            env=tool_environment(),
        )
    return done.returncode, done.stdout.decode(errors="replace").replace("\r\n", "\n")


async def start_adb_apart(settings: FlutterSettings) -> None:
    """Or `flutter` would start adb's server, which would then end with that one app while others need it."""
    if system.ENDS_SERVERS and (adb := find_adb(settings)):
        with suppress(OSError):  # a time-out too. `flutter` says what is wrong with adb, if it needs it
            await output_of([adb, "start-server"], _ADB_START_SECONDS)


def open_keeper() -> AbstractAsyncContextManager[system.Keeper]:
    return system.open_keeper(Path(tempfile.mkdtemp(prefix="jevd-flutter-")))


def tool_environment() -> dict[str, str]:
    """A build needs much of the user's environment, and none of the daemon's own token and keys."""
    return {name: value for name, value in os.environ.items() if not name.startswith(("JEVD_", "TYPESAFE_"))}
