"""The DevTools protocol: calls and events of many sessions over one link.

Sending never waits and events are handled as they arrive, so calls can be pipelined and no task is needed.
Messages hold typed passwords in clear: never log one.
"""

import asyncio
import itertools
import json
from collections.abc import Callable
from typing import Any

import anyio
import msgspec
import structlog

Json = dict[str, Any]
Handler = Callable[[Json], None]

_log = structlog.get_logger()


class CdpError(Exception):
    """The browser refused a call."""


class Detached(CdpError):
    """The tab, frame or browser is gone."""


class Silent(Exception):
    """No answer came in time."""


class Signal:
    """Lets a task wait for a condition that event handlers bring about."""

    def __init__(self) -> None:
        self._event: anyio.Event | None = None

    def fire(self) -> None:
        if self._event is not None:
            self._event.set()
            self._event = None

    async def until(self, condition: Callable[[], object], seconds: float) -> bool:
        with anyio.move_on_after(seconds):
            while not condition():
                self._event = self._event or anyio.Event()
                await self._event.wait()
        return bool(condition())


class Session:
    """The browser itself, one tab, or one frame that has a process of its own."""

    def __init__(self, connection: "CdpConnection", id_: str | None) -> None:
        self.connection = connection
        self.id = id_
        self.handlers: dict[str, Handler] = {}
        self.on_detach: Callable[[], None] = lambda: None
        self.attached = True
        self._waiting: dict[int, asyncio.Future[Json]] = {}

    def post(self, method: str, **params: Any) -> None:
        """Sends a call whose answer does not matter."""
        if self.attached:
            self.connection.write(self, method, params)

    async def call(self, method: str, seconds: float, /, **params: Any) -> Json:
        if not self.attached:
            raise Detached(method)
        number = self.connection.write(self, method, params)
        answer: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        self._waiting[number] = answer
        try:
            with anyio.move_on_after(seconds):
                return await answer
            raise Silent(method)
        finally:
            del self._waiting[number]

    def interrupt(self, error: Callable[[], Exception]) -> None:
        """Fails the calls in flight."""
        for answer in self._waiting.values():
            if not answer.done():
                answer.set_exception(error())

    def receive(self, message: Json) -> None:
        if "id" not in message:
            if handler := self.handlers.get(message["method"]):
                handler(message["params"])
        elif (answer := self._waiting.get(message["id"])) and not answer.done():
            if "error" in message:
                answer.set_exception(CdpError(message["error"]["message"]))
            else:
                answer.set_result(message["result"])

    def detach(self) -> None:
        if self.attached:
            self.attached = False
            self.connection.sessions.pop(self.id, None)
            self.handlers = {}
            self.interrupt(Detached)
            self.on_detach()


class CdpConnection:
    def __init__(self, send: Callable[[bytes], None]) -> None:
        self._send = send
        self._numbers = itertools.count(1)
        self.root = Session(self, None)
        self.sessions: dict[str | None, Session] = {None: self.root}

    def session(self, id_: str) -> Session:
        session = self.sessions[id_] = Session(self, id_)
        return session

    def write(self, session: Session, method: str, params: Json) -> int:
        number = next(self._numbers)
        message = {"id": number, "method": method, "params": params}
        self._send(msgspec.json.encode(message | {"sessionId": session.id} if session.id else message))
        return number

    def receive(self, frame: bytes | bytearray) -> None:
        try:
            message = _decode(frame)
            if message.get("method") == "Target.detachedFromTarget":
                if gone := self.sessions.get(message["params"]["sessionId"]):
                    gone.detach()
            elif session := self.sessions.get(message.get("sessionId")):
                session.receive(message)
        except Exception as error:  # All runs share this link, so one page's message must not end it.
            _log.error("browser.message_dropped", error=type(error).__name__)

    def close(self) -> None:
        for session in list(self.sessions.values()):
            session.detach()


def _decode(frame: bytes | bytearray) -> Json:
    try:
        return dict(msgspec.json.decode(frame))
    except msgspec.DecodeError:
        # Chromium sends half an emoji as a lone surrogate, which only the standard library's parser takes.
        text = json.dumps(json.loads(frame.decode(errors="replace")), ensure_ascii=False)
        return dict(json.loads(text.encode(errors="replace")))
