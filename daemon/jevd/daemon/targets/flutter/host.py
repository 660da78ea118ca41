"""Finds and runs the programs of the daemon's machine. All that differs by its operating system is here."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import anyio
from anyio.abc import Process

from jevd.daemon.targets.flutter.settings import FlutterSettings

_ANDROID_SDKS = ("~/Android/Sdk", "~/Library/Android/sdk")
# Its input closes when the daemon is done with the program, or is killed. It then ends the program's whole group,
# since a build goes on without the `flutter` that began it.
_KEEPER = """
read -r group && { read -r _; kill -s TERM -- "-$group"; } && {
  for _ in 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15; do kill -s 0 -- "-$group" || break; sleep 0.1; done
  kill -s KILL -- "-$group"
}
rm -rf -- "$0"
"""


def find_flutter(settings: FlutterSettings) -> str | None:
    return shutil.which(os.path.expanduser(settings.command))


def find_adb(settings: FlutterSettings) -> str | None:
    """The Android SDK's comes first: `flutter` uses it, and an adb of another version would end its server."""
    sdks = filter(None, (os.environ.get("ANDROID_HOME"), os.environ.get("ANDROID_SDK_ROOT"), *_ANDROID_SDKS))
    names = [settings.adb] if settings.adb else [*(f"{each}/platform-tools/adb" for each in sdks), "adb"]
    return next(filter(None, (shutil.which(os.path.expanduser(name)) for name in names)), None)


async def output_of(command: Sequence[str], seconds: float) -> tuple[int, str]:
    """The exit code, and both streams as one text. Raises TimeoutError or OSError."""
    with anyio.fail_after(seconds):
        done = await anyio.run_process(
            command, stdin=subprocess.DEVNULL, stderr=subprocess.STDOUT, check=False, env=_environment()
        )
    return done.returncode, done.stdout.decode(errors="replace")


class Keeper:
    """Runs one program. Neither that, nor what it starts, nor the private folder `scratch` outlives the daemon."""

    def __init__(self, keeper: Process, scratch: Path) -> None:
        self.scratch = scratch
        self.process: Process | None = None
        self._keeper = keeper

    async def start(self, command: Sequence[str], folder: Path) -> Process:
        assert self._keeper.stdin is not None
        with anyio.CancelScope(shield=True):
            process = await anyio.open_process(command, cwd=folder, env=_environment(), start_new_session=True)
            self.process = process
            await self._keeper.stdin.send(f"{process.pid}\n".encode())
        return process

    async def end(self) -> None:
        """Begins to end all that is left of the program."""
        assert self._keeper.stdin is not None
        await self._keeper.stdin.aclose()


@asynccontextmanager
async def open_keeper() -> AsyncIterator[Keeper]:
    scratch = tempfile.mkdtemp(prefix="jevd-flutter-")
    quiet = subprocess.DEVNULL
    shell = await anyio.open_process(
        ["/bin/sh", "-c", _KEEPER, scratch], stdout=quiet, stderr=quiet, start_new_session=True
    )
    keeper = Keeper(shell, Path(scratch))
    try:
        yield keeper
    finally:
        with anyio.CancelScope(shield=True):
            await shell.aclose()
            if keeper.process is not None:
                await keeper.process.aclose()


def _environment() -> dict[str, str]:
    """A build needs much of the user's environment, and none of the daemon's own token and keys."""
    return {name: value for name, value in os.environ.items() if not name.startswith(("JEVD_", "TYPESAFE_"))}
