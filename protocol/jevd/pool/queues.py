"""A queue is a JetStream consumer, which the workers that meet its needs all pull from."""

from contextlib import suppress
from dataclasses import dataclass

import msgspec
from nats.js import api
from nats.js.errors import NotFoundError

from jevd.pool.bus import Bus
from jevd.pool.messages import NEW_QUEUE, TESTS, Needs, queue_subject
from jevd.pool.seal import Unreadable

_UNUSED_SECONDS = 7 * 86400
_MOST_PULLING = 100_000
_PAGE = 256  # consumers, as JetStream lists them


@dataclass(frozen=True)
class Queue:
    name: str
    needs: Needs
    waiting: int
    taken: int


async def make_queue(bus: Bus, needs: Needs) -> str:
    name = bus.seal.name(msgspec.msgpack.encode((needs, bus.lease), order="deterministic"))
    config = api.ConsumerConfig(
        durable_name=name,
        description=bus.sealed(name, needs).hex(),
        filter_subject=queue_subject(name),
        ack_policy=api.AckPolicy.EXPLICIT,
        ack_wait=bus.lease,
        max_ack_pending=-1,
        max_waiting=_MOST_PULLING,
        inactive_threshold=_UNUSED_SECONDS,
    )
    try:
        await bus.patiently(lambda: bus.js.consumer_info(TESTS, name))
    except NotFoundError:
        await bus.patiently(lambda: bus.js.add_consumer(TESTS, config))
        await bus.tell(NEW_QUEUE)
    return name


async def list_queues(bus: Bus) -> list[Queue]:
    """Those that were made with this key."""
    consumers: list[api.ConsumerInfo] = []
    with suppress(NotFoundError):
        while page := await bus.patiently(lambda: bus.js.consumers_info(TESTS, offset=len(consumers))):
            consumers.extend(page)
            if len(page) < _PAGE:
                break
    queues = []
    for each in consumers:
        with suppress(Unreadable, ValueError):
            needs = bus.opened(each.name, bytes.fromhex(each.config.description or ""), Needs)
            queues.append(Queue(each.name, needs, each.num_pending or 0, each.num_ack_pending or 0))
    return queues
