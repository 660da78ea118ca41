"""The journal as the event loop uses it: an event is stored first, and only then can it be read."""

import json
import sqlite3
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path
from typing import Annotated, TypeVar

import anyio
import msgspec
import structlog
from msgspec import Meta

from jevd.daemon.core.limits import MEGABYTE
from jevd.daemon.journal.store import Row, RunBodies, Store, StoredScreenshot, new_id
from jevd.daemon.tasks import background
from jevd.protocol.errors import Unavailable, UnknownRun
from jevd.protocol.events import Event, RunFinished, RunQueued
from jevd.protocol.requests import Params
from jevd.protocol.results import RunInfo, Screenshot

T = TypeVar("T")
log = structlog.get_logger()

_RECENT_EVENTS = 1024
_PAGE = 500
_RESERVE_BYTES = 2 * MEGABYTE
_RETRY_SECONDS = 0.5
_PRUNE_EVERY_SECONDS = 60


class History(Params, frozen=True, kw_only=True):
    """How much is kept."""

    days: Annotated[float, Meta(gt=0, le=36_500)] = 30
    megabytes: Annotated[float, Meta(gt=0)] = 1024


def _stamp(time: datetime) -> str:
    return time.isoformat(timespec="milliseconds").replace("+00:00", "Z")


class Journal:
    def __init__(self, store: Store, reserve: Path) -> None:
        self._store = store
        self._reserve = reserve  # given up when the disk is full, so that open runs can still store their verdicts
        self._worker = anyio.CapacityLimiter(1)
        self._writing = anyio.Lock(fast_acquire=True)
        self._pending: list[Event] = []
        self._pending_screenshots: list[StoredScreenshot] = []
        self._recent: deque[Row] = deque(maxlen=_RECENT_EVENTS)
        self._has_pending = anyio.Event()
        self._grown = anyio.Event()
        self.id: str = store.id
        self.head = store.head
        self.problem: str | None = None

    @property
    def pruned_through(self) -> int:
        return int(self._store.pruned_through)

    def append(self, event: Event) -> None:
        """Never waits. The event gets its `seq` when it is stored, so a failed write leaves no gap."""
        event.time = _stamp(datetime.now(UTC))
        self._pending.append(event)
        self._has_pending.set()

    def append_screenshot(self, run: str, screenshot: Screenshot) -> str:
        stored = StoredScreenshot(new_id("s"), run, screenshot.media_type, screenshot.data)
        self._pending_screenshots.append(stored)
        return stored.id

    async def add_run(self, queued: RunQueued, key: str | None) -> None:
        """Stores a new run now, or raises Unavailable and leaves no trace of it."""
        if self.problem is not None:
            await self._in_worker(self._keep_reserve)
            self.problem = None
        queued.time = _stamp(datetime.now(UTC))
        await self._write([queued], key)

    async def flush(self) -> None:
        """Returns when all that was appended is stored, or raises Unavailable."""
        await self._write([], None)

    async def _write(self, also: list[Event], key: str | None) -> None:
        with anyio.CancelScope(shield=True):
            async with self._writing:
                waiting, screenshots = list(self._pending), list(self._pending_screenshots)
                rows = []
                for seq, event in enumerate([*waiting, *also], self.head + 1):
                    event.seq = seq
                    rows.append(Row(seq, event.time, event.run, event.type, _encode(event), key))
                if not rows:
                    return
                try:
                    await self._in_worker(self._store.write, rows, screenshots)
                except Unavailable as error:
                    self.problem = error.message
                    self._pending_screenshots.clear()
                    with suppress(OSError):
                        self._reserve.unlink(missing_ok=True)
                    raise
                del self._pending[: len(waiting)], self._pending_screenshots[: len(screenshots)]
                self._recent.extend(rows)
                self.head = rows[-1].seq
                self._grown.set()
                self._grown = anyio.Event()

    async def _in_worker(self, work: Callable[..., T], *args: object) -> T:
        try:
            return await anyio.to_thread.run_sync(work, *args, limiter=self._worker)
        except (sqlite3.Error, OSError) as error:
            is_damage = type(error) is sqlite3.DatabaseError
            fix = "Stop jevd and move the file away." if is_damage else "Free some disk space; jevd recovers by itself."
            raise Unavailable(f"The journal in {self._reserve.parent} cannot be used: {error}. {fix}") from None

    def _keep_reserve(self) -> None:
        try:
            self._reserve.write_bytes(bytes(_RESERVE_BYTES))
        except OSError:
            self._reserve.unlink(missing_ok=True)
            raise

    async def grown_past(self, seq: int) -> None:
        while self.head <= seq:
            await self._grown.wait()

    async def read(self, after: int, run: str | None) -> tuple[list[bytes], int]:
        """The next encoded events after that `seq`, and the `seq` to go on from."""
        head = self.head
        if self._recent and after + 1 >= self._recent[0].seq:
            newest = list(islice(reversed(self._recent), head - after))
            return [row.body for row in reversed(newest) if run is None or row.run == run], head
        page = await self._in_worker(self._store.events, after, head, run, _PAGE)
        return [body for _, body in page], page[-1][0] if len(page) == _PAGE else head

    async def run(self, id_: str) -> RunInfo:
        bodies = await self._in_worker(self._store.run, id_)
        if bodies is None:
            raise UnknownRun(f"There is no run {id_[:80]!r}, or it was pruned. `jevd runs` lists them.")
        return _stored_run(bodies)

    async def run_with_key(self, key: str) -> str | None:
        return await self._in_worker(self._store.run_with_key, key)

    async def runs(self, before: str | None, most: int) -> list[RunInfo]:
        before_seq = self.head + 1
        if before is not None:
            await self.run(before)
            before_seq = (await self._in_worker(self._store.events, 0, self.head, before, 1))[0][0]
        return list(map(_stored_run, await self._in_worker(self._store.runs, before_seq, most)))

    async def screenshot(self, id_: str) -> Screenshot:
        stored = await self._in_worker(self._store.screenshot, id_)
        if stored is None:
            raise UnknownRun(f"There is no screenshot {id_[:80]!r}, or it was pruned.")
        return Screenshot(media_type=stored.media_type, data=stored.data)

    async def prune(self, history: History) -> None:
        older_than = _stamp(datetime.now(UTC) - timedelta(days=history.days))
        while await self._in_worker(self._store.prune_some, older_than, int(history.megabytes * MEGABYTE)):
            await anyio.lowlevel.checkpoint()

    async def _recover(self) -> None:
        """Runs that a crash cut off get their verdict, and nothing of them is done again."""
        advice = "The daemon died during this run. Nothing was repeated: look at the app's state, then submit it again."
        for body in self._store.open_runs:
            queued = msgspec.json.decode(body, type=RunQueued)
            self.append(
                RunFinished(
                    run=queued.run, verdict="error", reason="interrupted", advice=advice, decider=queued.decider
                )
            )
        try:
            await self.flush()
            await self._in_worker(self._keep_reserve)
        except Unavailable as error:
            self.problem = error.message

    async def _keep_writing(self) -> None:
        while True:
            await self._has_pending.wait()
            self._has_pending = anyio.Event()
            try:
                await self.flush()
            except Unavailable as error:
                log.error("journal.write_failed", problem=error.message)
                await anyio.sleep(_RETRY_SECONDS)
                self._has_pending.set()

    async def _keep_pruning(self, history: History) -> None:
        while True:
            try:
                await self.prune(history)
            except Unavailable as error:
                log.error("journal.prune_failed", problem=error.message)
            await anyio.sleep(_PRUNE_EVERY_SECONDS)


def _encode(event: Event) -> bytes:
    try:
        return msgspec.json.encode(event)
    except UnicodeEncodeError:
        # Half an emoji from an app must not block every event behind it.
        return json.dumps(msgspec.to_builtins(event), ensure_ascii=False).encode(errors="replace")


def run_info(queued: RunQueued, finished: RunFinished | None) -> RunInfo:
    info = RunInfo(
        run=queued.run or "",
        status="queued",
        target=queued.target,
        goals=queued.goals,
        decider=queued.decider,
        submitted=queued.time,
        name=queued.name,
        parent=queued.parent,
    )
    if finished is None:
        return info
    outcome = {name: getattr(finished, name) for name in ("verdict", "reason", "advice", "top")}
    return msgspec.structs.replace(info, status="finished", result=finished, **outcome)


def _stored_run(bodies: RunBodies) -> RunInfo:
    queued, finished = bodies
    result = None if finished is None else msgspec.json.decode(finished, type=RunFinished)
    return run_info(msgspec.json.decode(queued, type=RunQueued), result)


@asynccontextmanager
async def open_journal(home: Path, history: History) -> AsyncIterator[Journal]:
    """Raises JournalRefused."""
    store = Store(home / "journal.sqlite")
    journal = Journal(store, home / "journal.reserve")
    try:
        await journal._recover()
        async with background() as tasks:
            tasks.start_soon(journal._keep_writing)
            tasks.start_soon(journal._keep_pruning, history)
            yield journal
    finally:
        with suppress(Unavailable):
            await journal.flush()
        store.close()
