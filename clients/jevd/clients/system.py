"""All that differs by operating system for a client."""

import asyncio
import glob
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from jevd.protocol.files import end_of_stdin

if sys.platform == "win32":
    # A pipe would get the ANSI code page, which lacks most letters.
    OUTPUT_ENCODING: str | None = "utf-8"
    _INTERRUPTS = (signal.SIGINT, signal.SIGBREAK)
    _OBEY_ESCAPE_CODES = 4

    def prepare_terminal() -> None:
        """The older console shows escape codes as text until it is asked to obey them."""
        import pywintypes
        import win32console

        for stream in (win32console.STD_OUTPUT_HANDLE, win32console.STD_ERROR_HANDLE):
            with suppress(pywintypes.error):  # it is no console
                console: Any = win32console.GetStdHandle(stream)
                console.SetConsoleMode(console.GetConsoleMode() | _OBEY_ESCAPE_CODES)

    def start_apart(command: Sequence[str], *, outlives: bool, **options: Any) -> subprocess.Popen[bytes]:
        """Neither Ctrl-C nor the closing of the terminal reaches it."""
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        if outlives:
            with suppress(PermissionError):  # this process is in a job that lets nothing leave
                return subprocess.Popen(command, creationflags=flags | subprocess.CREATE_BREAKAWAY_FROM_JOB, **options)
        return subprocess.Popen(command, creationflags=flags, **options)

    def runs_as(process: subprocess.Popen[bytes], pid: int) -> bool:
        """The python.exe of a virtual environment only starts the real one."""
        import psutil

        with suppress(psutil.Error):
            return pid == process.pid or psutil.Process(pid) in psutil.Process(process.pid).children(recursive=True)
        return False

    def expanded(paths: Sequence[Path]) -> tuple[Path, ...]:
        """No shell of Windows expands `*` for a program."""
        return tuple(each for path in paths for each in matching(path))

    def _handle(number: signal.Signals, handler: Callable[[], None]) -> Callable[[], object]:
        loop = asyncio.get_running_loop()
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(handler))
        return lambda: signal.signal(number, signal.default_int_handler)

else:
    OUTPUT_ENCODING: str | None = None
    _INTERRUPTS = (signal.SIGINT, signal.SIGTERM)

    def prepare_terminal() -> None:
        pass

    def start_apart(command: Sequence[str], *, outlives: bool, **options: Any) -> subprocess.Popen[bytes]:
        """Neither Ctrl-C nor the closing of the terminal reaches it."""
        return subprocess.Popen(command, start_new_session=True, **options)

    def runs_as(process: subprocess.Popen[bytes], pid: int) -> bool:
        return pid == process.pid

    def expanded(paths: Sequence[Path]) -> tuple[Path, ...]:
        return tuple(paths)

    def _handle(number: signal.Signals, handler: Callable[[], None]) -> Callable[[], object]:
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(number, handler)
        return lambda: loop.remove_signal_handler(number)


def matching(pattern: Path) -> list[Path]:
    """Only `*` and `**` are special: a folder may well have brackets in its name. One that fits nothing stays."""
    found = glob.glob(str(pattern).replace("[", "[[]"), recursive=True)  # noqa: PTH207 (it may be absolute)
    return sorted(Path(each) for each in found if not each.endswith(".jevd.lock.json")) or [pattern]


@contextmanager
def on_interrupt(interrupt: Callable[[], None], *, or_stdin_closing: bool = False) -> Iterator[None]:
    """Ctrl-C, or the system's request to end, calls `interrupt` in the loop. A second one ends the command at once."""

    def once() -> None:
        handlers.close()
        interrupt()

    async def watch_stdin() -> None:
        await asyncio.wrap_future(end_of_stdin())
        once()

    with ExitStack() as handlers:
        for number in _INTERRUPTS:
            handlers.callback(_handle(number, once))
        if or_stdin_closing:
            handlers.callback(asyncio.create_task(watch_stdin()).cancel)
        yield
