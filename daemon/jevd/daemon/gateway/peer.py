"""One client's connection. Its calls run side by side, and nothing that it does can make a run wait."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

import anyio
import structlog
from msgspec import UNSET
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import State

from jevd.daemon.core.limits import Limits
from jevd.daemon.gateway.subscriptions import Subscription
from jevd.daemon.journal.journal import Journal
from jevd.daemon.tasks import background
from jevd.protocol import framing
from jevd.protocol.errors import CursorPruned, InternalError, InvalidParams, LimitExceeded, RpcError, Unavailable

log = structlog.get_logger()


@lru_cache(maxsize=256)
def _on_the_wire(event: bytes) -> bytes:
    """A server's frames are not masked, so one framing of an event serves every subscriber."""
    return Frame(Opcode.TEXT, framing.event_frame(event)).serialize(mask=False)


class Caller:
    """What a method may do to the connection that called it. Its subscriptions start once it has been answered."""

    def __init__(self, peer: "Peer") -> None:
        self._peer = peer
        self.new_subscriptions: list[Subscription] = []

    def require_room_to_subscribe(self) -> None:
        most = self._peer.limits.subscriptions
        if len(self._peer.subscriptions) >= most:
            raise LimitExceeded(f"This connection has {most} subscriptions, which is the limit. Unsubscribe from some.")

    def follow(self, subscription: Subscription) -> str:
        self._peer.subscriptions[subscription.id] = subscription
        self.new_subscriptions.append(subscription)
        return subscription.id

    def unfollow(self, id_: str | None) -> None:
        subscriptions = self._peer.subscriptions
        if id_ is not None and id_ not in subscriptions and not id_.startswith("sub_"):
            raise InvalidParams("`subscription` is the id that events.subscribe returned.")
        for each in [each for each in subscriptions if id_ in (None, each)]:
            subscriptions.pop(each).scope.cancel()


Dispatch = Callable[[framing.Call, Caller], Awaitable[Any]]


class Peer:
    def __init__(
        self,
        socket: ServerConnection,
        dispatch: Dispatch,
        journal: Journal,
        limits: Limits,
        linger: Callable[[], float],
    ) -> None:
        self.limits = limits
        self.subscriptions: dict[str, Subscription] = {}
        self._socket = socket
        self._dispatch = dispatch
        self._journal = journal
        self._linger = linger
        self._calls = 0

    async def serve(self) -> None:
        async with background() as self._tasks:
            with suppress(ConnectionClosed):
                async for text in self._socket:
                    frame = framing.read_frame(text)
                    if self._calls + len(frame.entries) > self.limits.calls:
                        await self._refuse(frame)
                    else:
                        self._calls += len(frame.entries)
                        self._tasks.start_soon(self._answer, frame)
                    await anyio.lowlevel.checkpoint()  # a flood from one client takes turns with everything else

    async def close(self, code: int, reason: str) -> None:
        # Closing waits for the buffer to drain, which a stalled client never lets happen.
        with anyio.move_on_after(1):
            await self._socket.close(code, reason)
        self._socket.transport.abort()

    @property
    def is_behind(self) -> bool:
        return self._calls > 0 or any(each.cursor < self._journal.head for each in self.subscriptions.values())

    async def _refuse(self, frame: framing.Frame) -> None:
        error = LimitExceeded(f"{self.limits.calls} calls are under way on this connection, which is the limit.")
        await self._reply(
            frame, [framing.error_message(each.id, error) for each in frame.entries if each.id is not UNSET]
        )

    async def _answer(self, frame: framing.Frame) -> None:
        caller, answers = Caller(self), []

        async def carry_out(entry: framing.Call | framing.Refusal) -> None:
            result = entry.error if isinstance(entry, framing.Refusal) else await self._call(entry, caller)
            if entry.id is not UNSET:
                message = framing.error_message if isinstance(result, RpcError) else framing.result_message
                answers.append(message(entry.id, result))

        try:
            # In order, so that a batch can add a target and then use it.
            for entry in frame.entries:
                await carry_out(entry)
            await self._reply(frame, answers)
        finally:
            self._calls -= len(frame.entries)
        for subscription in caller.new_subscriptions:
            self._tasks.start_soon(self._feed, subscription)

    async def _call(self, call: framing.Call, caller: Caller) -> Any:
        try:
            return await self._dispatch(call, caller)
        except RpcError as error:
            return error
        except Exception:
            log.exception("method.fault", method=call.method.name)
            return InternalError("jevd itself went wrong. Its log has the details; please report them.")

    async def _reply(self, frame: framing.Frame, answers: list[dict[str, Any]]) -> None:
        if (text := framing.answer_frame(frame, answers)) is not None:
            await self._within_deadline(self._socket.send(text, text=True))

    async def _feed(self, subscription: Subscription) -> None:
        try:
            await subscription.feed(self._journal, self._send_events, self._linger)
        except (CursorPruned, Unavailable):
            await self.close(CloseCode.TRY_AGAIN_LATER, "the history cannot be read; subscribe again to learn why")
        finally:
            self.subscriptions.pop(subscription.id, None)

    async def _send_events(self, events: Sequence[bytes]) -> None:
        if self._socket.state is not State.OPEN:
            await anyio.sleep_forever()
        # One write for all that is due: with hundreds of subscribers, the system calls are the cost.
        self._socket.transport.write(b"".join(map(_on_the_wire, events)))
        if self._socket.transport.get_write_buffer_size():
            await self._within_deadline(self._socket.drain())

    async def _within_deadline(self, sending: Awaitable[None]) -> None:
        with anyio.move_on_after(self.limits.send_seconds) as deadline, suppress(ConnectionClosed, OSError):
            await sending
        if deadline.cancelled_caught:
            log.warning("client.dropped", why="it stopped reading")
            self._socket.transport.abort()
            self._tasks.cancel_scope.cancel()
