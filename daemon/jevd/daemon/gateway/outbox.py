"""Sending to one client. One that stops reading is dropped, as the library's own timeouts never fire for it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

import anyio
import structlog
from websockets.asyncio.server import ServerConnection
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from jevd.daemon.system import system
from jevd.protocol.framing import event_frame

log = structlog.get_logger()


def _framed(text: bytes) -> bytes:
    return Frame(Opcode.TEXT, text).serialize(mask=False)


@lru_cache(maxsize=256)
def _framed_event(event: bytes) -> bytes:
    """A server's frames are not masked, so one framing of an event serves every subscriber."""
    return _framed(event_frame(event))


class Outbox:
    """A send returns when the client has taken it, or is gone."""

    def __init__(self, socket: ServerConnection, patience: float) -> None:
        self._socket = socket
        self._patience = patience
        self._turn = anyio.Lock(fast_acquire=True)

    @property
    def is_open(self) -> bool:
        return self._socket.state is State.OPEN and not self._socket.transport.is_closing()

    async def send(self, text: bytes) -> None:
        await self._write(_framed(text))

    async def send_events(self, events: Sequence[bytes]) -> None:
        # One write for all that is due: with hundreds of subscribers, the system calls are the cost.
        await self._write(b"".join(map(_framed_event, events)))

    async def caught_up(self) -> None:
        await self._write(b"")

    async def close(self, code: int, reason: str) -> None:
        with anyio.move_on_after(1):
            await self._socket.close(code, reason)
        self._socket.transport.abort()

    async def _write(self, data: bytes) -> None:
        transport = self._socket.transport
        async with self._turn:
            if self.is_open:
                transport.write(data)
            while self.is_open and transport.get_write_buffer_size():
                unsent = system.unsent(transport)
                with anyio.move_on_after(self._patience), suppress(OSError):
                    await self._socket.drain()
                    return
                if self.is_open and system.unsent(transport) >= unsent:  # a slow reader is no stalled one
                    log.warning("client.dropped", why="it stopped reading")
                    transport.abort()
