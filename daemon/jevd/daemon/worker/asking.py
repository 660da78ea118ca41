"""A worker does nothing for a client that does not answer."""

from contextlib import suppress

import anyio

from jevd.pool.bus import Bus
from jevd.pool.messages import ANSWER_SECONDS, Ask, Job, ask_subject, new_id
from jevd.pool.seal import Unreadable

PATIENCE_SECONDS = 30.0  # for NATS, and for a client

_MOST_REMEMBERED = 1000


class Clients:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._silences: dict[str, tuple[float, float]] = {}  # when each was first and last found silent

    async def is_wanted(self, job: Job, claim: str, index: int | None = None) -> bool | None:
        """None if there is no answer."""
        ask, subject = Ask(job.ticket, new_id(), claim, index), ask_subject(job.client)
        if (answer := await self._bus.ask(subject, self._bus.sealed(subject, ask), ANSWER_SECONDS)) is not None:
            with suppress(Unreadable):
                is_wanted = self._bus.opened(ask.nonce, answer, bool)
                self._silences.pop(job.client, None)
                return is_wanted
        now = anyio.current_time()
        first, last = self._silences.pop(job.client, (now, now))
        self._silences[job.client] = (first if now - last < PATIENCE_SECONDS else now, now)
        if len(self._silences) > _MOST_REMEMBERED:
            del self._silences[next(iter(self._silences))]
        return None

    def was_just_silent(self, job: Job) -> bool:
        """Then its other tests are not asked about, each with a wait of its own."""
        return job.client in self._silences and anyio.current_time() - self._silences[job.client][1] < self._bus.beat

    def is_gone(self, job: Job) -> bool:
        """Only the time in which NATS was there counts."""
        first, last = self._silences.get(job.client, (0, 0))
        return min(last - first, self._bus.steady_seconds) >= PATIENCE_SECONDS
