"""One client's connection. Its calls run side by side, and nothing that it does can make a run wait."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import anyio
import structlog
from msgspec import UNSET
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from jevd.daemon.core.limits import Limits
from jevd.daemon.gateway.outbox import Outbox
from jevd.daemon.gateway.subscriptions import Subscription
from jevd.daemon.journal.journal import Journal
from jevd.daemon.tasks import background
from jevd.protocol import framing
from jevd.protocol.errors import CursorPruned, InternalError, InvalidParams, LimitExceeded, RpcError, Unavailable

log = structlog.get_logger()

_SMALL_FRAME = 4096  # a larger one may take a while to read, so a thread does that
_LAST_NOTIFICATIONS_SECONDS = 5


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
        """One that has ended already is no error, since a run's subscription ends by itself."""
        if id_ is not None and not id_.startswith("sub_"):
            raise InvalidParams("`subscription` is the id that events.subscribe returned.")
        subscriptions = self._peer.subscriptions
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
        self.outbox = Outbox(socket, limits.send_seconds)
        self._socket = socket
        self._dispatch = dispatch
        self._journal = journal
        self._linger = linger
        self._calls = 0

    @property
    def is_behind(self) -> bool:
        return self._calls > 0 or any(each.cursor < self._journal.head for each in self.subscriptions.values())

    async def serve(self) -> None:
        # Who sends a notification waits for nothing, and may hang up before it is carried out.
        async with anyio.create_task_group() as notifications:
            async with background() as self._tasks:
                while (frame := await self._next_frame()) is not None:
                    if self._calls + len(frame.entries) > self.limits.calls:
                        await self._refuse(frame)
                    elif not frame.wants_answer or self.outbox.is_open:
                        self._calls += len(frame.entries)
                        (self._tasks if frame.wants_answer else notifications).start_soon(self._answer, frame)
            notifications.cancel_scope.deadline = anyio.current_time() + _LAST_NOTIFICATIONS_SECONDS

    async def _next_frame(self) -> framing.Frame | None:
        await anyio.lowlevel.checkpoint()  # a flood from one client takes turns with everything else
        await self.outbox.caught_up()  # and answers that it does not read do not pile up
        with suppress(ConnectionClosed):
            text = await self._socket.recv()
            if len(text) <= _SMALL_FRAME:
                return framing.read_frame(text)
            return await anyio.to_thread.run_sync(framing.read_frame, text)
        return None

    async def _refuse(self, frame: framing.Frame) -> None:
        error = LimitExceeded(f"More than {self.limits.calls} calls would be under way on this connection: the limit.")
        await self._reply(frame, [framing.answer(each.id, error) for each in frame.entries if each.id is not UNSET])

    async def _answer(self, frame: framing.Frame) -> None:
        caller, answers, room = Caller(self), [], self.limits.frame_bytes
        try:
            # In order, so that a batch can add a target and then use it.
            for entry in frame.entries:
                if room < 0:
                    problem = f"The batch's answers passed the limit of {self.limits.frame_bytes:,} bytes. Split it."
                    entry = framing.Refusal(entry.id, LimitExceeded(f"This call was not carried out. {problem}"))
                outcome = entry.error if isinstance(entry, framing.Refusal) else await self._call(entry, caller)
                if entry.id is not UNSET:
                    answers.append(framing.answer(entry.id, outcome))
                    room -= len(answers[-1])
                if frame.batch:
                    await anyio.lowlevel.checkpoint()
            await self._reply(frame, answers)
        finally:
            self._calls -= len(frame.entries)
        for subscription in caller.new_subscriptions if self.outbox.is_open else ():
            self._tasks.start_soon(self._feed, subscription)

    async def _call(self, call: framing.Call, caller: Caller) -> Any:
        try:
            return await self._dispatch(call, caller)
        except RpcError as error:
            return error
        except Exception:
            log.exception("method.fault", method=call.method.name)
            return InternalError("jevd itself went wrong. Its log has the details; please report them.")

    async def _reply(self, frame: framing.Frame, answers: list[bytes]) -> None:
        if (text := framing.answer_frame(frame, answers)) is not None:
            await self.outbox.send(text)

    async def _feed(self, subscription: Subscription) -> None:
        try:
            await subscription.feed(self._journal, self.outbox.send_events, self._linger)
        except (CursorPruned, Unavailable):
            await self.outbox.close(CloseCode.TRY_AGAIN_LATER, "history cannot be read; subscribe again to learn why")
        finally:
            self.subscriptions.pop(subscription.id, None)
