"""A NATS connection on which all is sealed, any size fits, and each call outlasts an outage or raises PoolLost."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

import msgspec
import nats.errors
from nats.aio.client import Client as Nats
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription
from nats.js import api
from nats.js.errors import APIError, NotFoundError, ServiceUnavailableError

from jevd.pool import BadPool, PoolLost
from jevd.pool.dialling import Address, dial
from jevd.pool.messages import RUNS, TESTS, TIMES, WORKERS, client_subject, new_id
from jevd.pool.seal import Seal, Unreadable

T = TypeVar("T")

NATS_ERRORS = (nats.errors.Error, OSError)

_DAY = 86400
_LEASE_SECONDS = 8.0
_REQUEST_SECONDS = 5
_RETRY_SECONDS = 0.1
_LARGEST_PART = 256 * 1024
_WHOLE, _IN_PARTS = b"w", b"p"
_NAME_IN_USE, _WRONG_LAST_SEQUENCE = 10058, 10071


class Overtaken(Exception):
    """Another has written to the subject meanwhile."""


class Bus:
    link: Nats

    def __init__(self, address: Address, seal: Seal, patience: float) -> None:
        self.address = address
        self.seal = seal
        self.patience = patience
        # Of silence, after which a worker counts as lost. All take it from the stream of workers, so they agree.
        self.lease = _LEASE_SECONDS
        self._changed_at = -float("inf")

    @property
    def beat(self) -> float:
        return self.lease / 4

    @property
    def steady_seconds(self) -> float:
        """Since the last outage. Just after one, the silence of others says nothing about them."""
        return time.monotonic() - self._changed_at if self.link.is_connected else 0

    async def connect(self) -> None:
        async def on_link() -> None:
            self._changed_at = time.monotonic()

        self.link = await dial(self.address, on_link)
        self.js = self.link.jetstream(timeout=_REQUEST_SECONDS)

    async def require_jetstream(self) -> None:
        try:
            await self.js.account_info()
        except ServiceUnavailableError:
            raise BadPool(f"{self.address} has no JetStream for this account. Start it with `-js`.") from None
        except NATS_ERRORS as error:
            raise BadPool(
                f"JetStream does not answer at {self.address} ({self.link.last_error or error}). "
                "The user must be allowed jevd.>, $JS.> and _INBOX.>."
            ) from None

    async def make_streams(self) -> None:
        """One that exists is left as its operator has set it."""
        for config in (
            api.StreamConfig(TESTS, subjects=["jevd.test.*"], retention=api.RetentionPolicy.WORK_QUEUE, max_age=_DAY),
            api.StreamConfig(RUNS, subjects=["jevd.run.>"], max_age=_DAY),
            api.StreamConfig(WORKERS, subjects=["jevd.worker.*"], max_msgs_per_subject=1, max_age=self.lease),
            api.StreamConfig(TIMES, subjects=["jevd.times.*"], max_msgs_per_subject=1, max_age=90 * _DAY),
        ):
            try:
                await self.js.add_stream(config)
            except APIError as error:
                if error.err_code != _NAME_IN_USE:
                    raise BadPool(f"{self.address} refused the stream {config.name}: {error.description}.") from None

    async def patiently(self, call: Callable[[], Awaitable[T]]) -> T:
        """`call` must be safe to repeat. NotFoundError is an answer, and is raised."""
        deadline, cause = time.monotonic() + self.patience, "the connection was lost"
        while True:
            try:
                if self.link.is_connected:
                    return await call()
            except NotFoundError:
                raise
            except NATS_ERRORS as error:
                cause = getattr(error, "description", None) or str(error).removeprefix("nats: ")
            if time.monotonic() >= deadline or self.link.is_closed:
                raise PoolLost(f"NATS at {self.address} has failed for {self.patience:g} s: {cause}.")
            await asyncio.sleep(_RETRY_SECONDS)

    def sealed(self, place: str, value: Any) -> bytes:
        return self.seal.close(place, _WHOLE + msgspec.msgpack.encode(value, order="deterministic"))

    def opened(self, place: str, sealed: bytes, kind: type[T]) -> T:
        return _decoded(self.seal.open(place, sealed)[1:], kind)

    async def packed(self, place: str, value: Any, client: str) -> bytes:
        """As `sealed`, but what is past the server's message size is stored in parts, among that client's things."""
        whole, size = self.sealed(place, value), min(self.link.max_payload // 2, _LARGEST_PART)
        if len(whole) <= size:
            return whole
        prefix, starts = f"{client_subject(client)}.part.{new_id()}", range(0, len(whole), size)
        for number, start in enumerate(starts):
            await self.store(f"{prefix}.{number}", whole[start : start + size])
        return self.seal.close(place, _IN_PARTS + msgspec.msgpack.encode((prefix, len(starts))))

    async def unpacked(self, place: str, sealed: bytes, kind: type[T]) -> T:
        data = self.seal.open(place, sealed)
        if data.startswith(_WHOLE):
            return _decoded(data[1:], kind)
        prefix, count = _decoded(data[1:], tuple[str, int])
        parts = []
        for number in range(count):
            if (part := await self.last(RUNS, f"{prefix}.{number}")) is None:
                raise Unreadable(f"A part of a message on {place} is no longer stored.")
            parts.append(part[1])
        return self.opened(place, b"".join(parts), kind)

    async def store(self, subject: str, data: bytes) -> int:
        """Its number in the stream."""
        once = {api.Header.MSG_ID.value: new_id()}
        return (await self.patiently(lambda: self.js.publish(subject, data, headers=once))).seq

    async def append(self, subject: str, data: bytes, after: int) -> int:
        """As `store`, but only if the subject's last message is still the one numbered `after`. Raises Overtaken."""

        async def call() -> int:
            expected = {api.Header.EXPECTED_LAST_SUBJECT_SEQUENCE.value: str(after)}
            try:
                return (await self.js.publish(subject, data, headers=expected)).seq
            except APIError as error:
                if error.err_code != _WRONG_LAST_SEQUENCE:
                    raise
            # It may be this very message, whose acknowledgement was lost.
            if (last := await self.last(RUNS, subject)) is None or last[1] != data:
                raise Overtaken
            return last[0]

        return await self.patiently(call)

    async def last(self, stream: str, subject: str) -> tuple[int, bytes] | None:
        try:
            message = await self.patiently(lambda: self.js.get_last_msg(stream, subject))
        except NotFoundError:
            return None
        return message.seq or 0, message.data or b""

    async def follow(self, stream: str, subject: str, on_message: Callable[[Msg], Awaitable[None]]) -> Subscription:
        """All that is stored and all that comes, in order, through outages."""
        return await self.patiently(
            lambda: self.js.subscribe(subject, stream=stream, cb=on_message, ordered_consumer=True, idle_heartbeat=1)
        )

    async def tell(self, subject: str, data: bytes = b"") -> None:
        """For what is said again, or made up for, if it is lost."""
        with suppress(*NATS_ERRORS):
            if self.link.is_connected:
                await self.link.publish(subject, data)

    async def ask(self, subject: str, data: bytes, seconds: float) -> bytes | None:
        with suppress(*NATS_ERRORS):
            if self.link.is_connected:
                return (await self.link.request(subject, data, timeout=seconds)).data
        return None


def _decoded(data: bytes, kind: type[T]) -> T:
    try:
        return msgspec.msgpack.decode(data, type=kind)
    except msgspec.DecodeError as error:
        raise Unreadable(f"A message is from another version of jevd ({error}).") from None


@asynccontextmanager
async def open_bus(url: str, environment: Mapping[str, str], patience: float) -> AsyncIterator[Bus]:
    """Raises BadPool or PoolLost within seconds."""
    bus = Bus(Address(url, environment), Seal(environment), patience)
    await bus.connect()
    try:
        await bus.require_jetstream()
        yield bus
    finally:
        with suppress(*NATS_ERRORS):
            await asyncio.wait_for(bus.link.close(), 2)
