"""Linux and macOS."""

import sys

assert sys.platform != "win32"

import asyncio
import os
import resource
import shutil
import signal
import socket
import subprocess
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import IO

import anyio
import psutil
from anyio.abc import Process

# Its input closes when the daemon is done with the program, or is killed. It then ends the program's whole group,
# since a build goes on without the `flutter` that began it.
_KEEPER = """
read -r group && { read -r _; kill -s TERM -- "-$group"; } && {
  for _ in 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15; do kill -s 0 -- "-$group" || break; sleep 0.1; done
  kill -s KILL -- "-$group"
}
rm -rf -- "$0"
"""
# Chromium takes the pipe as descriptors 3 and 4, and exits when it closes. The shell then removes its folder, so
# neither outlives a daemon that was killed.
_BROWSER_KEEPER = (
    'exec 3<&0 4>&0 </dev/null; "$@" & exec 3<&- 4>&-; wait; rm -rf -- "$0" || { sleep 1; rm -rf -- "$0"; }'
)
_SHARED_MEMORY, _ENOUGH_SHARED_BYTES = Path("/dev/shm"), 2 * 2**30

ENDS_SERVERS = False  # whether a keeper also ends a server that its program has started for everyone

new_event_loop = asyncio.new_event_loop
socket_error = os.strerror


def unsent(transport: asyncio.WriteTransport) -> int:
    """It falls as the other end reads."""
    return transport.get_write_buffer_size()


def allow_descriptors(wanted: int) -> None:
    """A shell may allow as few as 256, and past them a client would hang where it should be refused."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))


def descriptors(process: psutil.Process) -> int:
    return process.num_fds()


@contextmanager
def on_stop_signal(stop: Callable[[], None]) -> Iterator[None]:
    loop = asyncio.get_running_loop()
    with ExitStack() as handlers:
        for number in (signal.SIGTERM, signal.SIGINT):
            loop.add_signal_handler(number, stop)
            handlers.callback(loop.remove_signal_handler, number)
        yield


def find_program(name: str) -> str | None:
    """`name` is a path, or a name on PATH."""
    return shutil.which(os.path.expanduser(name))


def runnable(command: Sequence[str]) -> Sequence[str]:
    return command


class Keeper:
    """Runs one program. Neither that, nor what it starts, nor the private folder `scratch` outlives the daemon."""

    def __init__(self, keeper: Process, scratch: Path) -> None:
        self.scratch = scratch
        self.process: Process | None = None
        self._keeper = keeper

    async def start(self, command: Sequence[str], folder: Path, environment: Mapping[str, str]) -> Process:
        assert self._keeper.stdin is not None
        with anyio.CancelScope(shield=True):
            process = await anyio.open_process(command, cwd=folder, env=environment, start_new_session=True)
            self.process = process
            await self._keeper.stdin.send(f"{process.pid}\n".encode())
        return process

    async def end(self) -> None:
        """Begins to end all that is left of the program."""
        assert self._keeper.stdin is not None
        await self._keeper.stdin.aclose()


@asynccontextmanager
async def open_keeper(scratch: Path) -> AsyncIterator[Keeper]:
    quiet = subprocess.DEVNULL
    shell = await anyio.open_process(
        ["/bin/sh", "-c", _KEEPER, scratch], stdout=quiet, stderr=quiet, start_new_session=True
    )
    keeper = Keeper(shell, scratch)
    try:
        yield keeper
    finally:
        with anyio.CancelScope(shield=True):
            await shell.aclose()
            if keeper.process is not None:
                await keeper.process.aclose()


def browser_flags() -> list[str]:
    flags = ["--no-sandbox"] if os.geteuid() == 0 else []  # it refuses to start as root otherwise
    if not _SHARED_MEMORY.is_dir() or shutil.disk_usage(_SHARED_MEMORY).free < _ENOUGH_SHARED_BYTES:
        flags.append("--disable-dev-shm-usage")  # a container has 64 MB there, and a tab that runs out crashes
    return flags


@contextmanager
def _starting_batch_work() -> Iterator[None]:
    """Chromium's threads wake each other all the time. As batch work they get the same share, and interrupt nobody."""
    with ExitStack() as stack:
        if sys.platform == "linux":
            with suppress(OSError):  # a container may forbid it
                if os.sched_getscheduler(0) == os.SCHED_OTHER:
                    os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))  # a new process inherits it
                    stack.callback(os.sched_setscheduler, 0, os.SCHED_OTHER, os.sched_param(0))
        yield


@asynccontextmanager
async def open_browser(
    command: Sequence[str], scratch: Path, environment: Mapping[str, str], errors: IO[bytes], pipe: asyncio.Protocol
) -> AsyncIterator[None]:
    """Connects `pipe` to the browser. Neither the browser nor the folder `scratch` outlives the daemon."""
    ours, theirs = socket.socketpair()
    with ours, theirs:
        with _starting_batch_work():
            process = await anyio.open_process(
                ["/bin/sh", "-c", _BROWSER_KEEPER, scratch, *command],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=errors,
                env=environment,
                start_new_session=True,
            )
        theirs.close()
        transport = None
        try:
            transport, _ = await asyncio.get_running_loop().create_connection(lambda: pipe, sock=ours)
            yield
        finally:
            if transport:
                transport.abort()
            with anyio.CancelScope(shield=True):
                with anyio.move_on_after(3):
                    await process.wait()
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
                await process.aclose()
                await anyio.to_thread.run_sync(lambda: shutil.rmtree(scratch, ignore_errors=True))
