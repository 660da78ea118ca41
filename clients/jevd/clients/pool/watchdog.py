"""Ends the tests for which no verdict can come, so that a client never waits for ever."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress

from nats.js.errors import NotFoundError

from jevd.clients.pool.ticket import DAMAGED, LOG_SECONDS, Ticket
from jevd.pool import PoolLost
from jevd.pool.bus import Bus
from jevd.pool.messages import (
    ANSWER_SECONDS,
    RUNS,
    TESTS,
    Entry,
    Needs,
    client_subject,
    holder_subject,
    interruption,
    log_subject,
)
from jevd.pool.roster import Roster
from jevd.pool.seal import Unreadable

_IDLE_SECONDS = 24  # beyond a lease


def _give_up(ticket: Ticket, advice: str) -> None:
    if ticket.last is None or ticket.last.handed_back:
        ticket.end("error", "not_run", advice)
    else:
        ticket.end("error", "interrupted", f"{interruption(ticket.last)} {advice}")


class Watchdog:
    def __init__(self, bus: Bus, roster: Roster, client: str, tickets: Mapping[str, Ticket]) -> None:
        self._bus = bus
        self._roster = roster
        self._client = client
        self._tickets = tickets
        self._unserved_since: dict[Needs, float] = {}
        self._unmoved_since: dict[Needs, tuple[object, float]] = {}
        self._suspected_since: dict[Ticket, float] = {}

    async def keep_watch(self) -> None:
        """Raises PoolLost."""
        witness = f"{client_subject(self._client)}.begun"
        await self._bus.store(witness, b"")
        while True:
            await asyncio.sleep(self._bus.beat / 2)
            if await self._bus.last(RUNS, witness) is None:
                raise PoolLost(f"NATS at {self._bus.address} no longer has this command's tests. Keep its data folder.")
            tickets = [each for each in self._tickets.values() if each.is_open]
            suspects = await self._no_longer_queued(tickets)
            if self._bus.steady_seconds > 2 * max(self._bus.beat, 1):
                suspects |= await self._left_by_workers(tickets)
                self._end_unserved(tickets)
                self._end_untaken(tickets)
            # Only at the second look, and with the log read to its end: its verdict may have been on the way.
            now, since = time.monotonic(), self._suspected_since
            for ticket in suspects.keys() & since.keys():
                if now - since[ticket] > LOG_SECONDS or not await self._is_behind(ticket):
                    ticket.end("error", "interrupted", suspects[ticket])
            self._suspected_since = {each: since.get(each, now) for each in suspects}

    async def _no_longer_queued(self, tickets: list[Ticket]) -> dict[Ticket, str]:
        """A test stays in its queue until it has a verdict. The oldest are looked up; the others' turn comes."""
        gone = {}
        for ticket in tickets:
            if ticket.job is None or await self._stored(ticket.job[0]) == ticket.job[1]:
                break
            unrun = "The test has gone from the pool's queue: NATS lost it, or this command was silent for too long."
            gone[ticket] = f"{unrun} {'It may have sent a submit.' if ticket.last else 'It was not run.'}"
        return gone

    async def _stored(self, seq: int) -> bytes | None:
        with suppress(NotFoundError):
            return (await self._bus.patiently(lambda: self._bus.js.get_msg(TESTS, seq))).data
        return None

    async def _left_by_workers(self, tickets: list[Ticket]) -> dict[Ticket, str]:
        """Those that no other worker would run, so there is no need to wait for one to say so."""
        live = {each.id for each in self._roster.workers}
        left = {
            each: interruption(each.last)
            for each in tickets
            if each.last and each.last.may_have_submitted and each.last.worker_id not in live
        }
        # After an outage the list of workers may be the last thing to recover.
        answers = await asyncio.gather(*(self._bus.ask(holder_subject(each.id), b"", ANSWER_SECONDS) for each in left))
        return {each: advice for (each, advice), answer in zip(left.items(), answers, strict=True) if answer is None}

    def _end_unserved(self, tickets: list[Ticket]) -> None:
        now, workers = time.monotonic(), self._roster.workers
        for needs in {each.needs for each in tickets} | self._unserved_since.keys():
            if any(each.meets(needs) for each in workers):
                self._unserved_since.pop(needs, None)
            else:
                self._unserved_since.setdefault(needs, now)
        whys = {needs: self.why_unserved(needs) for needs in self._unserved_since}
        for ticket in tickets:
            if advice := whys.get(ticket.needs):
                _give_up(ticket, advice)

    def why_unserved(self, needs: Needs) -> str | None:
        """None while there is hope. A worker that has left may be back, and one that is at fault has said why."""
        if needs not in self._unserved_since:
            return None
        seconds, bus = time.monotonic() - self._unserved_since[needs], self._bus
        workers = [each for each in self._roster.workers if each.is_set_up_for(needs)]
        if any(each.meets(needs) for each in workers):
            return None
        if workers and seconds > 2 * bus.beat:
            return f"No worker can run it. On {workers[0].name}: {workers[0].fault_for(needs)}"
        if seconds > max(bus.patience, bus.beat):
            return f"No worker that can run it has been in the pool for {bus.patience:g} s. See `jevd status --pool`."
        return None

    def _end_untaken(self, tickets: list[Ticket]) -> None:
        """Where workers that could run them are there and idle, and yet nothing moves."""
        now, workers, before = time.monotonic(), self._roster.workers, self._unmoved_since
        self._unmoved_since = {}
        for needs in {each.needs for each in tickets}:
            fit, waiting = [each for each in workers if each.meets(needs)], [it for it in tickets if it.needs == needs]
            if not fit or any(each.running for each in fit) or not any(each.job for each in waiting):
                continue
            progress = [(each.id, each.job is None, each.last and each.last.index) for each in waiting]
            since = before[needs][1] if needs in before and before[needs][0] == progress else now
            self._unmoved_since[needs] = progress, since
            for ticket in waiting if now - since > self._bus.lease + _IDLE_SECONDS else ():
                _give_up(ticket, f"Workers such as {fit[0].name} are idle, and do not take it. See their logs.")

    async def _is_behind(self, ticket: Ticket) -> bool:
        subject = log_subject(self._client, ticket.id)
        if (stored := await self._bus.last(RUNS, subject)) is None:
            return False
        try:
            entry = await self._bus.unpacked(subject, stored[1], Entry)
        except Unreadable:
            ticket.end("error", "interrupted", DAMAGED)
            return False
        return entry.index > (ticket.last.index if ticket.last else 0)
