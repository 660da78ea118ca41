"""Ends the tests for which no verdict can come, so that a client never waits for ever."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress

from nats.js.errors import NotFoundError

from jevd.clients.pool.ticket import DAMAGED, Ticket
from jevd.pool.bus import Bus
from jevd.pool.messages import BEAT_SECONDS, RUNS, TESTS, Entry, Needs, interruption, log_subject
from jevd.pool.roster import Roster
from jevd.pool.seal import Unreadable


class Watchdog:
    def __init__(self, bus: Bus, roster: Roster, client: str, tickets: Mapping[str, Ticket]) -> None:
        self._bus = bus
        self._roster = roster
        self._client = client
        self._tickets = tickets
        self._unserved_since: dict[Needs, float] = {}
        self._suspected: set[Ticket] = set()

    async def keep_watch(self) -> None:
        """Raises PoolLost."""
        while True:
            await asyncio.sleep(BEAT_SECONDS / 2)
            tickets = [each for each in self._tickets.values() if each.is_open]
            suspects = await self._no_longer_queued(tickets)
            if self._bus.steady_seconds > BEAT_SECONDS * 2:
                suspects |= self._left_by_workers(tickets)
                self._end_unserved(tickets)
            # Only at the second look, and with the log read to its end: its verdict may have been on the way.
            for ticket in suspects.keys() & self._suspected:
                if not await self._is_behind(ticket):
                    ticket.end("error", "interrupted", suspects[ticket])
            self._suspected = set(suspects)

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

    def _left_by_workers(self, tickets: list[Ticket]) -> dict[Ticket, str]:
        """Those that no other worker would run, so there is no need to wait for one to say so."""
        live = {each.id for each in self._roster.workers}
        return {
            each: interruption(each.last)
            for each in tickets
            if each.last and each.last.may_have_submitted and each.last.worker_id not in live
        }

    def _end_unserved(self, tickets: list[Ticket]) -> None:
        now, workers, patience = time.monotonic(), self._roster.workers, self._bus.patience
        for needs in {each.needs for each in tickets} | self._unserved_since.keys():
            if any(each.meets(needs) for each in workers):
                self._unserved_since.pop(needs, None)
            else:
                self._unserved_since.setdefault(needs, now)
        advice = f"No worker that can run it has been in the pool for {patience:g} s. See `jevd status --pool`."
        for ticket in tickets:
            if now - self._unserved_since.get(ticket.needs, now) > max(patience, BEAT_SECONDS):
                if ticket.last is None:
                    ticket.end("error", "not_run", advice)
                else:
                    ticket.end("error", "interrupted", f"{interruption(ticket.last)} {advice}")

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
