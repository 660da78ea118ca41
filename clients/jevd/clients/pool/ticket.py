"""One test in the pool, as its client knows it from the test's log."""

import asyncio
from typing import Any

import msgspec

from jevd.pool.messages import Ask, Entry, Needs, departure, new_id
from jevd.protocol.errors import RpcError
from jevd.protocol.literals import Verdict
from jevd.protocol.reasons import Reason

LOG_SECONDS = 60  # for an entry that is stored to reach the client
DAMAGED = "NATS has lost or changed its record of this test. The app may have got a submit, so look before you run it."


class Ticket:
    """`events` ends with a `run.finished`, or with an error to raise."""

    def __init__(self, needs: Needs) -> None:
        self.id = new_id()
        self.needs = needs
        self.events: asyncio.Queue[dict[str, Any] | Exception] = asyncio.Queue()
        self.job: tuple[int, bytes] | None = None  # as it is stored
        self.last: Entry | None = None
        self.run: str | None = None
        self.is_open = True
        self._is_begun = False
        self._is_cancelled = False
        self._claims: list[str] = []  # of each entry
        self._departures: list[str] = []
        self._changed = asyncio.Event()

    def take(self, entry: Entry) -> bool:
        """Whether it is news. A log that breaks the rules ends the test, whoever changed it."""
        if not self.is_open or self._claims[entry.index - 1 : entry.index] == [entry.claim]:
            return False
        last = self.last
        is_taken_over = last is not None and last.claim != entry.claim
        is_repeated = last is not None and is_taken_over and last.may_have_submitted and not entry.given_up
        if entry.index != len(self._claims) + 1 or is_repeated:
            self.end("error", "interrupted", DAMAGED)
            return False
        if last is not None and is_taken_over:
            self._departures.append(departure(last))
        self._claims.append(entry.claim)
        self.last = msgspec.structs.replace(entry, events=[], screenshots={}, downloads={}, sign_in=None)
        for event in entry.events:
            self._tell(msgspec.json.decode(event), entry.worker)
        if entry.refusal:
            self.fail(RpcError.rebuild(*entry.refusal))
        elif entry.given_up:
            self.end("error", "interrupted", entry.given_up)
        self.is_open &= not entry.is_last
        self._wake()
        return True

    async def answer(self, ask: Ask) -> bool:
        try:
            async with asyncio.timeout(LOG_SECONDS):
                while self.is_open and not self._is_cancelled and len(self._claims) < (ask.index or 0):
                    await self._changed.wait()
        except TimeoutError:
            self.end("error", "interrupted", DAMAGED)
        if not self.is_open or self._is_cancelled:
            return False
        self._is_begun = True
        return ask.index is None or self._claims[-1] == ask.claim

    def cancel(self) -> None:
        self._is_cancelled = True
        if not self._is_begun:
            self.end("cancelled", "not_run", "The run was interrupted before this test began.")
        self._wake()

    def end(self, verdict: Verdict, reason: Reason, advice: str) -> None:
        self._close({"type": "run.finished", "run": self.run, "verdict": verdict, "reason": reason, "advice": advice})

    def fail(self, error: Exception) -> None:
        self._close(error)

    def _close(self, last: dict[str, Any] | Exception) -> None:
        if self.is_open:
            self.is_open = False
            self.events.put_nowait(last)
            self._wake()

    def _tell(self, event: dict[str, Any], worker: str) -> None:
        if event["type"] == "run.queued":
            self.run, event["worker"] = event["run"], worker
        elif event["type"] == "run.started":
            event["warnings"] = [*event.get("warnings", ()), *dict.fromkeys(self._departures)]
        self.events.put_nowait(event)

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
