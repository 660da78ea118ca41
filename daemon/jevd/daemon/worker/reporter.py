"""Writes a test's log: the events of its run, their files, and whether it may have sent a submit."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any

import anyio
import msgspec

from jevd.daemon.gateway.subscriptions import Subscription
from jevd.daemon.runs.runner import Runner
from jevd.daemon.tasks import background
from jevd.pool.bus import Bus
from jevd.pool.messages import Entry, Job, Offer
from jevd.protocol.errors import RpcError
from jevd.protocol.requests import Submit


class HandedBack(Exception):
    """This worker cannot go on with the test. The message says why."""


class _Glance(msgspec.Struct):
    """What of an event bears on its entry."""

    type: str
    verdict: str | None = None
    reason: str | None = None
    advice: str | None = None
    screenshot: str | None = None
    download: str | None = None


# From the reason and advice of an error that came before any action: the fault of this machine, if it is one.
Blame = Callable[[str | None, str | None], Awaitable[str | None]]


class Reporter:
    """Its methods raise Overtaken if another worker has taken the test."""

    def __init__(
        self, bus: Bus, runner: Runner, job: Job, worker: Offer, claim: str, last: Entry | None, seq: int
    ) -> None:
        self._may_have_submitted = bool(last and last.may_have_submitted)
        self._has_acted = self._has_written = False
        self._bus = bus
        self._runner = runner
        self._job = job
        self._seq = seq
        self._index = last.index if last else 0
        self.tries = tries = last.tries + 1 if last else 1
        self._author: dict[str, Any] = {"claim": claim, "tries": tries, "worker_id": worker.id, "worker": worker.name}
        self._events: list[bytes] = []
        self._marks: list[anyio.Event] = []
        self._has_news = anyio.Event()

    async def write(self, **fields: Any) -> None:
        entry = Entry(index=self._index + 1, may_have_submitted=self._may_have_submitted, **self._author, **fields)
        packed = await self._bus.packed(self._job.log, entry, self._job.client)
        self._seq, self._index = await self._bus.append(self._job.log, packed, self._seq), entry.index

    async def hand_back(self, cause: str) -> bool:
        """False if it may have sent a submit, and so is given up."""
        if not self._may_have_submitted:
            await self.write(handed_back=cause)
            return True
        advice = f"{cause} The app may have got a submit, so the test was not run again. Look before you run it."
        await self.write(given_up=advice, is_last=True)
        return False

    async def mark(self) -> int:
        """Returns, with the log's last index, once the log says that a submit may have been sent.

        `report` does the writing, so that a run which is cancelled here leaves no entry half written.
        """
        self._may_have_submitted = self._has_acted = True
        self._marks.append(stored := anyio.Event())
        self._has_news.set()
        await stored.wait()
        return self._index

    def clear_mark(self) -> None:
        """With the next entry."""
        self._may_have_submitted = self._has_written

    def mark_for_good(self) -> None:
        if not self._may_have_submitted:
            self._has_news.set()
        self._may_have_submitted = self._has_written = True

    async def report(self, run: str, request: Submit, blame: Blame) -> None:
        """Returns when the verdict is stored, or raises HandedBack."""

        async def gather(events: Sequence[bytes]) -> None:
            self._events += events
            self._has_news.set()

        async with background() as tasks:
            tasks.start_soon(Subscription(0, run).feed, self._runner.connections.journal, gather, lambda: 0)
            is_last = False
            while not is_last:
                await self._has_news.wait()
                events, marks = self._events, self._marks
                self._events, self._marks, self._has_news = [], [], anyio.Event()
                is_last = await self._write_events(events, run, request, blame)
                for stored in marks:
                    stored.set()

    async def _write_events(self, events: list[bytes], run: str, request: Submit, blame: Blame) -> bool:
        journal, seen = self._runner.connections.journal, [msgspec.json.decode(each, type=_Glance) for each in events]
        finished = next((each for each in seen if each.type == "run.finished"), None)
        if finished and finished.verdict == "error" and not self._may_have_submitted:
            if finished.reason == "interrupted":
                raise HandedBack("The worker was stopped.")
            # After an action the test may be what broke the app, and a pass elsewhere would hide that.
            if not self._has_acted and (cause := await blame(finished.reason, finished.advice)):
                raise HandedBack(cause)
        screenshots, downloads, sign_in = {}, {}, None
        for each in seen:
            with suppress(RpcError):  # a picture is not worth a verdict
                if each.screenshot:
                    screenshots[each.screenshot] = await journal.screenshot(each.screenshot)
                if each.download:
                    downloads[each.download] = (await journal.download(each.download)).data
        if finished and request.gives_sign_in:
            with suppress(RpcError):  # it did not pass
                sign_in = self._runner.sign_ins.take(run)
        is_last = finished is not None
        await self.write(events=events, screenshots=screenshots, downloads=downloads, sign_in=sign_in, is_last=is_last)
        return is_last
