"""One run of the `flutter` command: its lines, and the last of them, which are the only account of a failure."""

import base64
import re
from collections import deque
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import anyio
from anyio.abc import ByteReceiveStream, Process

from jevd.daemon.language.text import shorten
from jevd.daemon.system import system
from jevd.daemon.targets.flutter.host import tool_environment
from jevd.daemon.targets.target import TargetError
from jevd.daemon.tasks import background
from jevd.protocol.reasons import Reason

_LAST_LINES, _LINE_CHARACTERS, _LONGEST_LINE_BYTES = 40, 300, 1 << 20
_DRAIN_SECONDS = 0.5
_STYLE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_TOKEN = re.compile(r"(?:(?<=/)|(?<=%2F))[\w-]{4,64}(?:=|%3D)(?=/|%2F|\s|$)", re.IGNORECASE)

# Says whether the line was a message, and so no part of what the tool said to the user.
OnLine = Callable[[str], bool]


class Transcript:
    def __init__(self, secret_defines: Mapping[str, str]) -> None:
        self._lines: deque[str] = deque(maxlen=_LAST_LINES)
        self._secrets = sorted(
            ((form, name) for name, secret in secret_defines.items() for form in _forms(name, secret)),
            key=lambda each: -len(each[0]),
        )

    def scrub(self, line: str) -> str:
        line = _STYLE.sub("", line)
        for form, name in self._secrets:
            line = line.replace(form, f"{{{name}}}")
        return shorten(_TOKEN.sub("{token}", line).rstrip(), _LINE_CHARACTERS)

    def add(self, text: str) -> None:
        self._lines.extend(self.scrub(line) for line in text.splitlines() if line.strip())

    def clear(self) -> None:
        self._lines.clear()

    def error(self, reason: Reason, what: str) -> TargetError:
        said = "".join(f"\n  | {line}" for line in self._lines)
        return TargetError(reason, f"{what} The last lines of `flutter`:{said}" if said else what)


def _forms(name: str, secret: str) -> list[str]:
    """Flutter hands each define to Gradle and Xcode in base64, and they print their arguments when they fail."""
    coded = base64.b64encode(f"{name}={secret}".encode()).decode().rstrip("=")
    return [coded, *filter(None, map(str.strip, secret.splitlines()))]


class Tool:
    def __init__(self, process: Process, transcript: Transcript, on_line: OnLine) -> None:
        self.ended = anyio.Event()
        self._process = process
        self._transcript = transcript
        self._on_line = on_line

    async def send(self, line: str) -> None:
        assert self._process.stdin is not None
        with suppress(anyio.BrokenResourceError, anyio.ClosedResourceError, OSError):  # `ended` tells of that
            await self._process.stdin.send(f"{line}\n".encode())

    async def follow(self) -> None:
        assert self._process.stdout is not None and self._process.stderr is not None
        async with anyio.create_task_group() as readers:
            readers.start_soon(self._read, self._process.stdout, self._on_line)
            readers.start_soon(self._read, self._process.stderr, lambda _: False)
            # Not `wait`, which also waits for the pipes, and a process that the tool began may hold those.
            while self._process.returncode is None:  # noqa: ASYNC110
                await anyio.sleep(0.05)
            readers.cancel_scope.deadline = anyio.current_time() + _DRAIN_SECONDS
        self.ended.set()

    async def _read(self, stream: ByteReceiveStream, on_line: OnLine) -> None:
        def take(raw: bytes) -> None:
            if not on_line(line := raw.decode(errors="replace").rstrip()):
                self._transcript.add(line)

        rest = b""
        async for chunk in stream:
            *lines, rest = (rest + chunk).split(b"\n")
            rest = rest[:_LONGEST_LINE_BYTES]
            for each in lines:
                take(each)
        take(rest)


@asynccontextmanager
async def open_tool(
    keeper: system.Keeper, command: Sequence[str], folder: Path, transcript: Transcript, on_line: OnLine
) -> AsyncIterator[Tool]:
    try:
        tool = Tool(await keeper.start(command, folder, tool_environment()), transcript, on_line)
    except OSError as error:
        raise TargetError("flutter_missing", f"{command[0]} cannot be run: {error.strerror}.") from None
    # Shielded, so that the tool is still heard while it is asked to stop after a cancel.
    hearing = anyio.CancelScope(shield=True)

    async def hear() -> None:
        with hearing:
            await tool.follow()

    async with background() as tasks:
        tasks.start_soon(hear)
        try:
            yield tool
        finally:
            hearing.cancel()
