"""Runs a suite's requests on a pool, as a `Client` runs them on one daemon."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Coroutine, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from nats.aio.msg import Msg

from jevd.clients.errors import BadSetup, PoolGone, Unreachable
from jevd.clients.pool.ticket import Ticket
from jevd.clients.pool.watchdog import Watchdog
from jevd.clients.suites.preparing import kind_of
from jevd.pool import BadPool, PoolLost
from jevd.pool import messages as to
from jevd.pool.bus import NATS_ERRORS, Bus, open_bus
from jevd.pool.messages import Ask, Entry, Job, Needs, Offer
from jevd.pool.queues import make_queue
from jevd.pool.roster import Roster
from jevd.pool.seal import Unreadable
from jevd.protocol import VERSION
from jevd.protocol.errors import UnknownRun, UnknownTarget
from jevd.protocol.origins import origin_of
from jevd.protocol.requests import Submit
from jevd.protocol.results import Screenshot, TargetInfo

T = TypeVar("T")

_JOINING_SECONDS = 5  # for a worker that was started just before this client
_CANCEL_SECONDS = 8
_TIDY_SECONDS = 3


class Pool:
    def __init__(self, bus: Bus, labels: Sequence[str]) -> None:
        self.bus = bus
        self.workers: list[Offer] = []  # those that could take its tests when it began
        self._id = to.new_id()
        self._least = Needs(VERSION, frozenset(labels))
        self._roster = Roster(bus)
        self._queues: dict[Needs, str] = {}
        self._tickets: dict[str, Ticket] = {}
        self._watchdog = Watchdog(bus, self._roster, self._id, self._tickets)
        self._screenshots: dict[str, Screenshot] = {}
        self._downloads: dict[str, bytes] = {}
        self._sign_ins: dict[str, dict[str, Any]] = {}
        self._in_order = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._lost: PoolGone | None = None

    async def begin(self) -> None:
        deadline = time.monotonic() + _JOINING_SECONDS
        while True:
            if not self._roster.is_followed:
                await self._roster.follow()
            self.workers = [each for each in self._roster.workers if each.is_set_up_for(self._least)]
            if self.workers:
                break
            if time.monotonic() > deadline:
                raise self._why_no_worker()
            await asyncio.sleep(0.1)
        await self.bus.link.subscribe(to.ask_subject(self._id), cb=self._on_ask)
        await self.bus.follow(to.RUNS, to.log_subject(self._id, "*"), self._on_entry)
        self._start(self._watchdog.keep_watch())

    async def end(self) -> None:
        for ticket in self._tickets.values():
            ticket.cancel()
        with suppress(*NATS_ERRORS):  # what is left is dropped by the workers, or grows old
            async with asyncio.timeout(_TIDY_SECONDS if self.bus.link.is_connected else 0):
                await asyncio.gather(*map(self._withdraw, self._tickets.values()))
                await self.bus.js.purge_stream(to.RUNS, subject=f"{to.client_subject(self._id)}.>")
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def require_settings(self) -> None:
        """A worker has its operator's settings."""

    async def require_model_settings(self) -> None:
        """Keys belong to the workers."""

    async def targets(self) -> list[TargetInfo]:
        return [target for worker in self.workers for target in worker.targets]

    async def submit(self, request: Submit) -> str:
        """Tests enter the queue in the order of the calls, and this returns without waiting for that."""
        needs = msgspec.structs.replace(self._least, **_needs_of(request))
        if not any(each.is_set_up_for(needs) for each in (*self.workers, *self._roster.workers)):
            wanted = ", ".join(sorted(needs.targets | needs.projects))
            fix = " A worker lists its folders as `projects` under [flutter]." * bool(needs.projects)
            raise UnknownTarget(f"No one worker has all of this test's targets: {wanted}.{fix}")
        if self._lost is not None:
            raise self._lost
        try:
            encoded = msgspec.json.encode(request)
        except UnicodeEncodeError:
            raise BadSetup("Some of the text is not valid Unicode. Check the file's encoding.") from None
        ticket = Ticket(needs)
        self._tickets[ticket.id] = ticket
        if advice := self._watchdog.why_unserved(needs):
            ticket.end("error", "not_run", advice)
        self._start(self._enqueue(ticket, Job(self._id, ticket.id, encoded)))
        return ticket.id

    async def raw_events(self, *, run: str) -> AsyncIterator[dict[str, Any]]:
        ticket = self._tickets[run]
        while True:
            if isinstance(event := await ticket.events.get(), Exception):
                raise event
            if event["type"] == "run.finished":
                break
            yield event
        if ticket.last and ticket.last.is_last:  # the others are withdrawn at the end
            del self._tickets[run]
        yield event

    async def cancel(self, run: str) -> None:
        if (ticket := self._tickets.get(run)) is None:
            return
        ticket.cancel()
        if ticket.is_open:
            advice = "It was cancelled, and its worker did not say how far it had come."
            asyncio.get_running_loop().call_later(_CANCEL_SECONDS, ticket.end, "cancelled", "cancelled", advice)
            await self.bus.tell(to.holder_subject(run))

    async def screenshot(self, name: str) -> Screenshot:
        return _taken(self._screenshots, name)

    async def download(self, name: str) -> bytes:
        return _taken(self._downloads, name)

    async def sign_in_of(self, run: str) -> dict[str, Any]:
        return _taken(self._sign_ins, run)

    def _why_no_worker(self) -> Exception:
        self._roster.require_same_key()
        address, workers = self.bus.address, self._roster.workers
        if not workers:
            return Unreachable(f"The pool at {address} has no worker. Start one with `jevd serve --pool {address}`.")
        labelled = [each for each in workers if self._least.labels <= set(each.labels)]
        if versions := ", ".join(sorted({each.version for each in labelled})):
            return BadSetup(f"This is jevd {VERSION}, and the workers run {versions}. Install the same on both.")
        offered = "; ".join(sorted({" and ".join(each.labels) or "none" for each in workers}))
        wanted = " and ".join(sorted(self._least.labels))
        count = len(self._least.labels)
        which = "the label" if count == 1 else "both of the labels" if count == 2 else "all of the labels"
        return BadSetup(f"No one worker at {address} has {which} {wanted}. Their labels are: {offered}.")

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        async def guarded() -> None:
            try:
                await work
            except Exception as error:  # no verdict can come without it
                self._lose(error)

        task = asyncio.create_task(guarded())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: work.close())  # it may have been cancelled before it began

    def _lose(self, error: Exception) -> None:
        self._lost = self._lost or PoolGone(str(error))
        for ticket in self._tickets.values():
            ticket.fail(self._lost)

    async def _enqueue(self, ticket: Ticket, job: Job) -> None:
        async with self._in_order:
            if not ticket.is_open:
                return
            if ticket.needs not in self._queues:
                self._queues[ticket.needs] = await make_queue(self.bus, ticket.needs)
            subject = to.queue_subject(self._queues[ticket.needs])
            packed = await self.bus.packed(subject, job, self._id)
            ticket.job = await self.bus.store(subject, packed), packed

    async def _withdraw(self, ticket: Ticket) -> None:
        await self.bus.tell(to.holder_subject(ticket.id))
        if ticket.job is not None:
            with suppress(*NATS_ERRORS):  # a worker has dropped it already
                if (await self.bus.js.get_msg(to.TESTS, ticket.job[0])).data == ticket.job[1]:
                    await self.bus.js.delete_msg(to.TESTS, ticket.job[0])

    async def _on_entry(self, message: Msg) -> None:
        if (ticket := self._tickets.get(message.subject.rpartition(".")[2])) is None:
            return
        try:
            entry = await self.bus.unpacked(message.subject, message.data, Entry)
        except Unreadable:
            return  # if it was a worker's, the next one shows the gap
        except PoolLost as error:
            self._lose(error)
            return
        if ticket.take(entry):
            self._screenshots |= entry.screenshots
            self._downloads |= entry.downloads
            if entry.sign_in is not None and ticket.run:
                self._sign_ins[ticket.run] = entry.sign_in

    async def _on_ask(self, message: Msg) -> None:
        with suppress(Unreadable):
            self._start(self._answer(self.bus.opened(message.subject, message.data, Ask), message.reply))

    async def _answer(self, ask: Ask, reply: str) -> None:
        ticket = self._tickets.get(ask.ticket)
        is_wanted = ticket is not None and await ticket.answer(ask)
        await self.bus.tell(reply, self.bus.sealed(ask.nonce, is_wanted))


def _needs_of(request: Submit) -> dict[str, Any]:
    targets = {goal.target or request.target or "" for goal in (*request.goals, *request.after)}
    names = {each for each in targets if kind_of(each) is None}
    pages = {each for each in targets - names if origin_of(each) or each.lower().startswith("file:")}
    apps = targets - names - pages
    return {"targets": frozenset(names), "pages": len(pages), "has_app": bool(apps), "projects": _folders(apps)}


def _folders(apps: set[str]) -> frozenset[str]:
    paths = (each.removeprefix("flutter:") for each in apps)
    return frozenset(str(Path(each).resolve()) for each in paths if os.path.isdir(each))  # noqa: PTH112


def _taken(arrived: dict[str, T], name: str) -> T:
    if name not in arrived:
        raise UnknownRun(f"The worker did not send {name}.")
    return arrived.pop(name)


@contextmanager
def as_client_errors() -> Iterator[None]:
    try:
        yield
    except BadPool as error:
        raise BadSetup(str(error)) from None
    except (PoolLost, *NATS_ERRORS) as error:
        raise Unreachable(str(error)) from None


@asynccontextmanager
async def open_pool(
    url: str, labels: Sequence[str], environment: Mapping[str, str], patience: float
) -> AsyncIterator[Pool]:
    """Raises BadSetup or Unreachable within seconds."""
    async with AsyncExitStack() as stack:
        with as_client_errors():
            pool = Pool(await stack.enter_async_context(open_bus(url, environment, patience)), labels)
            await pool.begin()
        stack.push_async_callback(pool.end)
        yield pool
