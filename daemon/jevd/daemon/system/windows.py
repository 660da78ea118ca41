"""Windows. A job object stands for a process group: the system ends all that is in it when its handle closes."""

import sys

assert sys.platform == "win32"

import asyncio
import errno
import os
import re
import shutil
import signal
import subprocess
from asyncio import windows_utils
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import IO, Any

import anyio
import psutil
import pywintypes
import win32api
import win32con
import win32job
from anyio.abc import Process

_APART = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW  # from the daemon's terminal and its Ctrl-C
_PROGRAMS, _BATCH_FILES = (".exe", ".com"), (".bat", ".cmd")
# Its input closes when the daemon is done with the folder, or is killed. Files stay locked for a moment after that.
_SWEEPER = """
import os, shutil, sys, time
sys.stdin.read()
for _ in range(50):
    shutil.rmtree(sys.argv[1], ignore_errors=True)
    if not os.path.exists(sys.argv[1]):
        break
    time.sleep(0.1)
"""

_SLICE_BYTES = 1 << 18
_SOCKET_ERRORS = {
    errno.EADDRINUSE: "Address already in use",
    errno.WSAEACCES: "Windows or another program has reserved that port",
    errno.EADDRNOTAVAIL: "Cannot assign requested address",
}
_sent_so_far: dict[int, int] = {}  # of the large write that is under way, by socket

ENDS_SERVERS = True


class _Proactor(asyncio.IocpProactor):
    def accept(self, listener: Any) -> Any:
        """asyncio would close the listener for good when a client hangs up just as it is being accepted."""
        accept = super().accept

        async def next_client() -> Any:
            while True:
                try:
                    return await accept(listener)
                except OSError as error:
                    if not isinstance(error, ConnectionError) and error.winerror != 64:  # ERROR_NETNAME_DELETED
                        raise

        return asyncio.ensure_future(next_client())

    def send(self, conn: Any, buf: Any, flags: int = 0) -> Any:
        """One large write would show no progress until all of it is read."""
        send, number = super().send, conn.fileno()

        async def in_slices() -> int:
            try:
                for start in range(0, len(buf), _SLICE_BYTES):
                    _sent_so_far[number] = start
                    await send(conn, buf[start : start + _SLICE_BYTES], flags)
                return len(buf)
            finally:
                _sent_so_far.pop(number, None)

        return asyncio.ensure_future(in_slices()) if len(buf) > _SLICE_BYTES else send(conn, buf, flags)


def unsent(transport: asyncio.WriteTransport) -> int:
    return transport.get_write_buffer_size() - _sent_so_far.get(transport.get_extra_info("socket").fileno(), 0)


def socket_error(number: int) -> str:
    return _SOCKET_ERRORS.get(number, f"socket error {number}")


def new_event_loop() -> asyncio.AbstractEventLoop:
    return asyncio.ProactorEventLoop(_Proactor())


def allow_descriptors(wanted: int) -> None:
    """Sockets have no such limit here."""


def descriptors(process: psutil.Process) -> int:
    return process.num_handles()


@contextmanager
def on_stop_signal(stop: Callable[[], None]) -> Iterator[None]:
    loop = asyncio.get_running_loop()
    with ExitStack() as handlers:
        for number in (signal.SIGINT, signal.SIGBREAK):
            handlers.callback(signal.signal, number, signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop)))
        yield


def find_program(name: str) -> str | None:
    """Flutter's bin folder also holds a shell script named `flutter`, which Windows cannot run."""
    name = os.path.expanduser(name)
    endings = [""] if name.lower().endswith(_PROGRAMS + _BATCH_FILES) else _PROGRAMS + _BATCH_FILES
    found = next(filter(None, (shutil.which(name + each) for each in endings)), None)
    return found and str(Path(found).absolute())


def runnable(command: Sequence[str]) -> Sequence[str]:
    """cmd.exe reads the arguments of a batch file such as flutter.bat, and would obey an `&` outside quotes."""
    if not command[0].lower().endswith(_BATCH_FILES):
        return command
    for word in command:
        if re.search(r'["%\r\n\0]', word):
            raise OSError(errno.EINVAL, f"a batch file cannot be given a quote, a % or a line break, as in {word!r}")
    return " ".join('"' + re.sub(r"\\+$", r"\g<0>\g<0>", word) + '"' for word in command)


class Keeper:
    """Runs one program. Neither that, nor what it starts, nor the private folder `scratch` outlives the daemon."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.process: Process | None = None
        job: Any = win32job.CreateJobObject(None, "")  # type: ignore[func-returns-value]
        limits = win32job.QueryInformationJobObject(job, win32job.JobObjectExtendedLimitInformation)
        limits["BasicLimitInformation"]["LimitFlags"] = win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        win32job.SetInformationJobObject(job, win32job.JobObjectExtendedLimitInformation, limits)
        self._job = job

    async def start(
        self, command: Sequence[str], folder: Path, environment: Mapping[str, str], **options: Any
    ) -> Process:
        flags = _APART | win32con.CREATE_SUSPENDED  # so that it starts nothing before it is in the job
        with anyio.CancelScope(shield=True):
            process = self.process = await anyio.open_process(
                runnable(command), cwd=folder, env=environment, creationflags=flags, **options
            )
        try:
            rights = win32con.PROCESS_SET_QUOTA | win32con.PROCESS_TERMINATE
            win32job.AssignProcessToJobObject(self._job, win32api.OpenProcess(rights, False, process.pid))
        except pywintypes.error as error:
            process.kill()
            raise OSError(None, error.strerror.rstrip("."), command[0], error.winerror) from None
        psutil.Process(process.pid).resume()
        return process

    async def end(self) -> None:
        """Begins to end all that is left of the program."""
        self._job.Close()


@asynccontextmanager
async def open_keeper(scratch: Path) -> AsyncIterator[Keeper]:
    quiet, keeper = subprocess.DEVNULL, Keeper(scratch)
    sweeper = await anyio.open_process(
        [sys.executable, "-I", "-S", "-c", _SWEEPER, str(scratch)], stdout=quiet, stderr=quiet, creationflags=_APART
    )
    try:
        yield keeper
    finally:
        with anyio.CancelScope(shield=True):
            await keeper.end()
            if keeper.process is not None:
                await keeper.process.aclose()
            await sweeper.aclose()


def browser_flags() -> list[str]:
    # Started by an administrator, or under a compatibility layer, it would start itself anew without the pipes.
    return ["--do-not-de-elevate", "--edge-skip-compat-layer-relaunch"]


@asynccontextmanager
async def open_browser(
    command: Sequence[str], scratch: Path, environment: Mapping[str, str], errors: IO[bytes], pipe: asyncio.Protocol
) -> AsyncIterator[None]:
    """Two pipes, not one for both ways: the browser's read blocks, and would hold up its writes on the same pipe."""
    loop = asyncio.get_running_loop()
    async with open_keeper(scratch) as keeper:
        with ExitStack() as ours:
            with ExitStack() as theirs:
                ends = []
                for _ in range(2):
                    our_end, their_end = windows_utils.pipe(duplex=True, overlapped=(True, False), bufsize=1 << 20)
                    theirs.enter_context(windows_utils.PipeHandle(their_end))
                    os.set_handle_inheritable(their_end, True)
                    ends.append((ours.enter_context(windows_utils.PipeHandle(our_end)), their_end))
                (calls, their_input), (answers, their_output) = ends
                process = await keeper.start(
                    [*command, f"--remote-debugging-io-pipes={their_input},{their_output}"],
                    scratch,
                    environment,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=errors,
                    startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": [their_input, their_output]}),
                )
            reading, _ = await loop.connect_read_pipe(lambda: pipe, answers)
            writing, _ = await loop.connect_write_pipe(lambda: pipe, calls)  # last, so `pipe` writes to this one
            ours.pop_all()
        try:
            yield
        finally:
            writing.abort()
            reading.close()
            with anyio.move_on_after(3, shield=True):
                await process.wait()
