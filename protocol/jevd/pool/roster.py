"""The workers of a pool. Each keeps its offer in a stream that forgets it after one lease."""

import asyncio
import time
from contextlib import suppress

from nats.aio.msg import Msg
from nats.js.errors import NotFoundError

from jevd.pool import BadPool
from jevd.pool.bus import Bus
from jevd.pool.messages import ANSWER_SECONDS, WORKERS, Offer, worker_subject
from jevd.pool.seal import KEY_VARIABLE, Unreadable


class Roster:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._offers: dict[str, tuple[Offer | None, float]] = {}  # None if it has another key
        self._seq = 0
        self._changed = asyncio.Condition()
        self.is_followed = False

    @property
    def workers(self) -> list[Offer]:
        return [offer for offer in self._live() if offer is not None]

    def require_same_key(self) -> None:
        if self._live() and not self.workers:
            raise BadPool(f"The workers at {self._bus.address} have another {KEY_VARIABLE}. Give the same to all.")

    def _live(self) -> list[Offer | None]:
        since = time.monotonic() - self._bus.lease
        return [offer for offer, heard in self._offers.values() if heard > since]

    async def follow(self) -> None:
        """Returns once it has those that are there now. The first worker makes the stream."""
        try:
            stream = await self._bus.patiently(lambda: self._bus.js.stream_info(WORKERS))
            state, self._bus.lease = stream.state, stream.config.max_age or self._bus.lease
            self._following = await self._bus.follow(WORKERS, worker_subject("*"), self._hear)
        except NotFoundError:
            return
        self.is_followed = True
        with suppress(TimeoutError):  # the last one was forgotten meanwhile
            async with asyncio.timeout(ANSWER_SECONDS), self._changed:
                await self._changed.wait_for(lambda: not state.messages or self._seq >= state.last_seq)

    async def close(self) -> None:
        if self.is_followed:
            await self._following.unsubscribe()

    async def _hear(self, message: Msg) -> None:
        self._offers.pop(message.subject, None)
        if message.data:  # an empty one says goodbye
            offer = None
            with suppress(Unreadable):
                offer = self._bus.opened(message.subject, message.data, Offer)
            self._offers[message.subject] = offer, time.monotonic()
        self._seq = message.metadata.sequence.stream
        async with self._changed:
            self._changed.notify_all()
