"""Writes a test's log: the events of its run, their files, and whether it may have sent a submit."""

from collections.abc import Sequence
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
    """The daemon is stopping, and the run has sent no submit."""


class _Glance(msgspec.Struct):
    """What of an event bears on its entry."""

    type: str
    reason: str | None = None
    screenshot: str | None = None
    download: str | None = None


class Reporter:
    """Its methods raise Overtaken if another worker has taken the test."""

    def __init__(
        self, bus: Bus, runner: Runner, job: Job, worker: Offer, claim: str, last: Entry | None, seq: int
    ) -> None:
        self._may_have_submitted = bool(last and last.may_have_submitted)
        self._has_written = False
        self._bus = bus
        self._runner = runner
        self._job = job
        self._seq = seq
        self._index = last.index if last else 0
        tries = last.tries + 1 if last else 1
        self._author: dict[str, Any] = {"claim": claim, "tries": tries, "worker_id": worker.id, "worker": worker.name}
        self._events: list[bytes] = []
        self._marks: list[anyio.Event] = []
        self._has_news = anyio.Event()

    async def write(self, **fields: Any) -> None:
        entry = Entry(index=self._index + 1, may_have_submitted=self._may_have_submitted, **self._author, **fields)
        packed = await self._bus.packed(self._job.log, entry, self._job.client)
        self._seq, self._index = await self._bus.append(self._job.log, packed, self._seq), entry.index

    async def mark(self) -> int:
        """Returns, with the log's last index, once the log says that a submit may have been sent.

        `report` does the writing, so that a run which is cancelled here leaves no entry half written.
        """
        self._may_have_submitted = True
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

    async def report(self, run: str, request: Submit) -> None:
        """Returns when the verdict is stored."""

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
                is_last = await self._write_events(events, run, request)
                for stored in marks:
                    stored.set()

    async def _write_events(self, events: list[bytes], run: str, request: Submit) -> bool:
        journal, seen = self._runner.connections.journal, [msgspec.json.decode(each, type=_Glance) for each in events]
        finished = next((each for each in seen if each.type == "run.finished"), None)
        if finished and finished.reason == "interrupted" and not self._may_have_submitted:
            await self.write()  # the last entry may still have the mark
            raise HandedBack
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
