"""Says what this daemon offers, and pulls a test whenever it has room for one."""

import os
import socket
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress

import anyio
import structlog
from anyio.abc import TaskGroup
from nats.aio.msg import Msg
from nats.js.errors import NoStreamResponseError

from jevd.daemon.runs.runner import Runner
from jevd.daemon.runs.targets import Targets
from jevd.daemon.tasks import background
from jevd.daemon.worker.asking import PATIENCE_SECONDS, Clients
from jevd.daemon.worker.delivery import Delivery
from jevd.daemon.worker.fitness import Fitness
from jevd.pool import PoolError, PoolLost
from jevd.pool.bus import NATS_ERRORS, Bus, open_bus
from jevd.pool.messages import ANSWER_SECONDS, BROWSER, NEW_QUEUE, TESTS, Needs, Offer, new_id, worker_subject
from jevd.pool.queues import Queue, list_queues
from jevd.pool.roster import Roster
from jevd.protocol import VERSION

log = structlog.get_logger()

_LOOK_SECONDS = 0.2  # for what the daemon's own clients have changed: its targets, and its room
_PULL_BEATS = 2.5
_LIST_BEATS = 5
_LAST_WORDS_SECONDS = 5
_FIRST_START_SECONDS = 2  # of the browser. After that the worker joins, and takes no page until it knows


class Worker:
    def __init__(self, bus: Bus, runner: Runner, labels: Sequence[str], tasks: TaskGroup) -> None:
        self._id = new_id()
        self._name = f"{socket.gethostname()}:{os.getpid()}"
        self._bus = bus
        self._runner = runner
        self._labels = sorted(set(labels))
        self._tasks = tasks
        self._clients = Clients(bus)
        self._fitness = Fitness(runner)
        self._held: set[Delivery] = set()
        self._pulled: set[str] = set()
        self._freed = anyio.Event()
        self._must_list = anyio.Event()
        self._is_stopping = False

    @property
    def offer(self) -> Offer:
        named = {name for each in self._runner.connections.lasting for name in each.names}
        targets = [each for each in Targets(self._runner, has_writer=False).all() if each.name in named]
        projects, faults, running = self._fitness.projects, self._fitness.faults, len(self._runner.open)
        contexts = 0 if BROWSER in faults else self._runner.policy.limits.browser_contexts
        return Offer(self._id, self._name, VERSION, self._labels, targets, contexts, running, projects, faults)

    async def join(self) -> None:
        async def on_new_queue(_: Msg) -> None:
            self._must_list.set()

        roster = Roster(self._bus)
        await roster.follow()
        roster.require_same_key()
        await roster.close()
        await self._bus.make_streams()
        await self._bus.link.subscribe(NEW_QUEUE, cb=on_new_queue)
        self._tasks.start_soon(self._fitness.keep_checking, self._bus.lease)
        with anyio.move_on_after(_FIRST_START_SECONDS):
            await self._fitness.has_tried_browser.wait()
        await self._announce(offer := self.offer)
        self._tasks.start_soon(self._keep_announcing, offer)
        self._tasks.start_soon(self._keep_listing)
        log.info("pool.joined", pool=str(self._bus.address), worker=self._name, labels=self._labels)

    async def drain(self) -> None:
        self._is_stopping = True
        await self._runner.drain()
        with anyio.move_on_after(_LAST_WORDS_SECONDS):
            while self._held:
                await self._freed.wait()

    async def say_goodbye(self) -> None:
        await self._bus.tell(worker_subject(self._id))

    async def _announce(self, offer: Offer) -> None:
        subject = worker_subject(self._id)
        try:
            await self._bus.js.publish(subject, self._bus.sealed(subject, offer), timeout=ANSWER_SECONDS)
        except NoStreamResponseError:  # the server has come back without its data
            await self._bus.make_streams()

    async def _keep_announcing(self, told: Offer) -> None:
        told_at, problem = anyio.current_time(), None
        while not self._bus.link.is_closed:
            await anyio.sleep(_LOOK_SECONDS)
            offer = self.offer
            names, told_names = ([each.name for each in it.targets] for it in (offer, told))
            if names != told_names or offer.faults != told.faults:
                self._must_list.set()
            elif offer.running == told.running and anyio.current_time() < told_at + self._bus.beat:
                continue
            try:
                if not self._bus.link.is_connected:
                    raise PoolLost("the connection was lost")
                await self._announce(offer)
            except (PoolError, *NATS_ERRORS) as error:
                if problem is None:
                    log.warning("pool.lost", cause=str(error))
                problem = error
            else:
                if problem is not None:
                    log.info("pool.back")
                    self._must_list.set()
                told, told_at, problem = offer, anyio.current_time(), None
        raise PoolLost(f"NATS at {self._bus.address} closed the connection: {self._bus.link.last_error}.")

    async def _keep_listing(self) -> None:
        while True:
            self._must_list = anyio.Event()
            with suppress(PoolLost):
                for queue in await list_queues(self._bus):
                    if queue.name not in self._pulled and self.offer.meets(queue.needs):
                        self._pulled.add(queue.name)
                        self._tasks.start_soon(self._keep_pulling, queue)
            with anyio.move_on_after(_LIST_BEATS * self._bus.beat):
                await self._must_list.wait()

    async def _keep_pulling(self, queue: Queue) -> None:
        with suppress(*NATS_ERRORS):  # it is tried again when the queues are next listed
            pull = await self._bus.js.pull_subscribe_bind(queue.name, TESTS)
            while self.offer.meets(queue.needs) and not self._is_stopping:
                if not self._has_room(queue.needs):
                    with anyio.move_on_after(_LOOK_SECONDS):
                        await self._freed.wait()
                    continue
                try:
                    (message,) = await pull.fetch(1, timeout=_PULL_BEATS * self._bus.beat)
                except NATS_ERRORS as error:
                    await anyio.sleep(0 if isinstance(error, TimeoutError) and self._bus.steady_seconds else 0.5)
                    continue
                if self._has_room(queue.needs) and self.offer.meets(queue.needs):
                    delivery = Delivery(
                        self._bus, self._runner, self._clients, self._fitness, lambda: self.offer, queue.needs, message
                    )
                    self._held.add(delivery)
                    self._tasks.start_soon(self._see_through, delivery)
                else:  # another queue filled the room meanwhile
                    await message.nak()
            await pull.unsubscribe()
        self._pulled.remove(queue.name)

    async def _see_through(self, delivery: Delivery) -> None:
        try:
            await delivery.see_through()
        except Exception:  # its lease runs out, as if this worker had died
            log.exception("pool.fault")
        finally:
            self._held.remove(delivery)
            self._freed.set()
            self._freed = anyio.Event()

    def _has_room(self, needs: Needs) -> bool:
        """Whether its run would start at once. One that waited here would be kept from a worker that is free."""
        runner, held = self._runner, [each.needs for each in self._held]
        if self._is_stopping or not self._bus.link.is_connected:
            return False
        if needs.pages and not self._fitness.has_tried_browser.is_set():
            return False
        ours = {each.run for each in self._held}
        turns = runner.queue.holding + runner.queue.waiting
        pages = sum(each.pages for each in held) + sum(turn.contexts for turn in turns if turn.run not in ours)
        busy = {name for each in held for name in each.targets}
        busy |= {name for turn in turns for connection in turn.connections for name in connection.names}
        # With no page open it is taken anyway, so that the daemon refuses a test that could never fit.
        has_pages = not needs.pages or not pages or pages + needs.pages <= runner.policy.limits.browser_contexts
        has_app = not needs.has_app or not any(each.has_app for each in held)
        return has_pages and has_app and busy.isdisjoint(needs.targets)


@asynccontextmanager
async def open_worker(
    url: str, labels: Sequence[str], environment: Mapping[str, str], runner: Runner
) -> AsyncIterator[None]:
    """Raises BadPool or PoolLost. Leaving the block drains the daemon."""
    async with open_bus(url, environment, PATIENCE_SECONDS) as bus:
        async with background() as tasks:
            worker = Worker(bus, runner, labels, tasks)
            try:
                await worker.join()
            except NATS_ERRORS as error:
                raise PoolLost(f"Cannot join the pool at {bus.address}: {bus.link.last_error or error}.") from None
            yield
            await worker.drain()
        await worker.say_goodbye()
