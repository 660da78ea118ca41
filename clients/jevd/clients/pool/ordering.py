"""Longest first, by the times that the pool remembers: a long test that starts last leaves the other workers idle."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from jevd.clients.pool.executor import Pool
from jevd.clients.reports.outcomes import Outcome
from jevd.clients.suites.preparing import Prepared
from jevd.pool import PoolError
from jevd.pool.bus import Bus
from jevd.pool.messages import TIMES

Times = dict[str, float]  # a suite's, in milliseconds, by the name of the test

_LEAST_AT_ONCE = 256
_UPLOAD_BYTES_AT_ONCE = 256 * 2**20
_MOST_TIMES = 5000
_SECONDS = 3


class Order:
    """It only saves time, so no failure of its own stops a test."""

    def __init__(self, pool: Pool, tests: Sequence[Prepared]) -> None:
        self._pool = pool
        self._tests = tests
        self._times: dict[str, Times] = {each.test.file: {} for each in tests}

    @property
    def at_once(self) -> int:
        """Enough that no worker waits, and not so many that their uploads fill the memory."""
        room = sum(each.contexts + len(each.targets) for each in self._pool.workers)
        uploads = max(each.upload_bytes for each in self._tests)
        return max(1, min(max(_LEAST_AT_ONCE, 2 * room), _UPLOAD_BYTES_AT_ONCE // (uploads + 1)))

    async def longest_first(self) -> list[Prepared]:
        """A test that has no time yet may be the longest. Among those, the one with more words comes first."""

        async def read(bus: Bus, file: str) -> None:
            with suppress(PoolError):
                if stored := await bus.last(TIMES, _subject(bus, file)):
                    self._times[file] = bus.opened(_subject(bus, file), stored[1], Times)

        def length(prepared: Prepared) -> tuple[float, int]:
            test = prepared.test
            words = sum(len(each.goal.do or "") for each in test.goals)
            return self._times[test.file].get(test.name, float("inf")), words

        with suppress(TimeoutError):
            async with asyncio.timeout(_SECONDS):
                await asyncio.gather(*(read(self._pool.bus, file) for file in self._times))
        return sorted(self._tests, key=length, reverse=True)

    async def remember(self, outcomes: Sequence[Outcome]) -> None:
        bus, changed = self._pool.bus, set()
        for each in outcomes:
            if each.ms and each.verdict not in ("error", "cancelled") and each.file in self._times:
                self._times[each.file].pop(each.name, None)
                self._times[each.file][each.name] = each.ms
                changed.add(each.file)
        for file in changed:
            newest, subject = dict(list(self._times[file].items())[-_MOST_TIMES:]), _subject(bus, file)
            await bus.tell(subject, bus.sealed(subject, newest))


def _subject(bus: Bus, file: str) -> str:
    return f"jevd.times.{bus.seal.name(file.encode(errors='replace'))}"
