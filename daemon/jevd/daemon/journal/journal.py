"""The journal as the event loop uses it: an event is stored first, and only then can it be read."""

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
from jevd.daemon.journal.reserve import Reserve
from jevd.daemon.journal.runs import interrupted, stored_run
from jevd.daemon.journal.store import JournalRefused, Row, Store, StoredFile, damaged, new_id
from jevd.daemon.tasks import background
from jevd.protocol.errors import CursorPruned, Unavailable, UnknownRun
from jevd.protocol.events import Event, RunFinished, RunPaused, RunQueued
from jevd.protocol.framing import encode
from jevd.protocol.requests import Params
from jevd.protocol.results import Downloaded, RunInfo, Screenshot

T = TypeVar("T")
log = structlog.get_logger()

_RECENT_EVENTS = 1024
_PAGE = 250
_RETRY_SECONDS = 0.5
_PATIENCE_SECONDS = 3  # of writes that fail, before those who wait for a run are told
_PRUNE_EVERY_SECONDS = 60


class History(Params, frozen=True, kw_only=True):
    """How much is kept."""

    days: Annotated[float, Meta(gt=0, le=36_500)] = 30
    megabytes: Annotated[float, Meta(gt=0, le=1e9)] = 1024


def _stamp(time: datetime) -> str:
    return time.isoformat(timespec="milliseconds").replace("+00:00", "Z")


class Journal:
    def __init__(self, store: Store, reserve: Reserve) -> None:
        self._store = store
        self._reserve = reserve
        self._worker = anyio.CapacityLimiter(1)
        self._writing = anyio.Lock(fast_acquire=True)
        self._pending: list[Event] = []
        self._pending_files: list[StoredFile] = []
        self._recent: deque[Row] = deque(maxlen=_RECENT_EVENTS)
        self._has_pending = anyio.Event()
        self._tried = anyio.Event()  # a write has ended, well or not
        self._failing_since: float | None = None
        self._open_runs: set[str | None] = set(store.open_runs)
        self._damage: str | None = None
        self._no_room: str | None = None
        self.id = store.id
        self.head = store.head

    @property
    def problem(self) -> str | None:
        """Why new runs are refused. Lack of room passes; damage does not."""
        return self._damage or self._no_room

    @property
    def pruned_through(self) -> int:
        return self._store.pruned_through

    def is_open(self, run: str) -> bool:
        """Whether more events of this run may come after `head`."""
        return run in self._open_runs

    def append(self, event: Event) -> None:
        """Never waits. The event gets its `seq` when it is stored, so a failed write leaves no gap."""
        event.time = _stamp(datetime.now(UTC))
        self._pending.append(event)
        self._has_pending.set()

    def append_file(self, run: str, media_type: str, data: bytes) -> str:
        """A screenshot or a download."""
        stored = StoredFile(new_id("s"), run, media_type, data)
        self._pending_files.append(stored)
        return stored.id

    async def add_run(self, queued: RunQueued, key: str | None) -> None:
        """Stores a new run now, or raises Unavailable and leaves no trace of it."""
        if self._damage is not None:
            raise Unavailable(self._damage)
        if self._no_room is not None:
            await self._take_reserve()
        queued.time = _stamp(datetime.now(UTC))
        await self._write([queued], key)

    async def flush(self) -> None:
        """Returns when all that was appended is stored, or raises Unavailable."""
        await self._write([], None)

    async def _write(self, also: list[Event], key: str | None) -> None:
        with anyio.CancelScope(shield=True):
            async with self._writing:
                waiting, files = list(self._pending), list(self._pending_files)
                rows = []
                for seq, event in enumerate([*waiting, *also], self.head + 1):
                    event.seq = seq
                    rows.append(Row(seq, event.time, event.run, event.type, encode(event), key))
                if not rows:
                    return
                try:
                    await self._in_worker(self._store.write, rows, files)
                except Unavailable as error:
                    self._pending_files.clear()
                    self._lack_room(error)
                    self._failing_since = self._failing_since or anyio.current_time()
                    self._wake()
                    raise
                self._failing_since = None
                del self._pending[: len(waiting)], self._pending_files[: len(files)]
                self._publish(rows)

    def _publish(self, rows: list[Row]) -> None:
        self._recent.extend(rows)
        self._open_runs.update(row.run for row in rows if row.type == "run.queued")
        self._open_runs.difference_update(row.run for row in rows if row.type == "run.finished")
        self.head = rows[-1].seq
        self._wake()

    def _wake(self) -> None:
        self._tried.set()
        self._tried = anyio.Event()

    async def _in_worker(self, work: Callable[..., T], *args: object) -> T:
        try:
            return await anyio.to_thread.run_sync(work, *args, limiter=self._worker)
        except (sqlite3.OperationalError, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            is_locked = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
            fix = "Close the program that is writing to it" if is_locked else "Free some disk space"
            raise Unavailable(
                f"The journal {self._store.path} cannot be used: {cause}. {fix}; jevd then recovers by itself."
            ) from None
        except (sqlite3.Error, msgspec.DecodeError, UnicodeDecodeError) as error:
            self._damage = damaged(self._store.path, error)
            raise Unavailable(self._damage) from None

    def _lack_room(self, error: Unavailable) -> None:
        if self._no_room is None:
            log.error("journal.unwritable", problem=error.message)
            self._has_pending.set()  # the writer keeps trying
        self._no_room = error.message
        self._reserve.give_up()

    async def _take_reserve(self) -> None:
        try:
            await self._in_worker(self._reserve.take)
        except Unavailable as error:
            self._lack_room(error)
            raise
        if self._no_room is not None:
            log.info("journal.writable")
        self._no_room = None

    async def grown_past(self, seq: int, run: str | None = None) -> None:
        """Raises Unavailable if the wait is for a run of which nothing more can be told."""
        while self.head <= seq:
            self.require_not_stuck(run)
            await self._tried.wait()

    def require_not_stuck(self, run: str | None) -> None:
        """Raises Unavailable if the run has ended or paused, and that cannot be stored, and so cannot be told."""
        if self._failing_since is None or anyio.current_time() - self._failing_since < _PATIENCE_SECONDS:
            return
        if any(each.run == run and isinstance(each, RunFinished | RunPaused) for each in self._pending):
            raise Unavailable(f"{self.problem} `jevd show {run}` will then tell what became of this run.")

    async def read(self, after: int, run: str | None) -> tuple[list[bytes], int]:
        """The next encoded events after that `seq`, and the `seq` to go on from. Raises CursorPruned."""
        head = self.head
        if self._recent and after + 1 >= self._recent[0].seq:
            newest = list(islice(reversed(self._recent), head - after))
            return [row.body for row in reversed(newest) if run is None or row.run == run], head
        page = await self._in_worker(self._store.events, run, after, head, _PAGE)
        if page is None:
            raise self.cursor_pruned()
        return [body for _, body in page], page[-1][0] if len(page) == _PAGE else head

    def cursor_pruned(self) -> CursorPruned:
        oldest = self.pruned_through
        message = f"History up to seq {oldest} was pruned. Read run.list, then subscribe after {oldest} or later."
        return CursorPruned(message, {"oldest": oldest})

    async def run(self, id_: str) -> RunInfo:
        def read() -> RunInfo:
            if (bodies := self._store.run(id_)) is None:
                raise _unknown_run(id_)
            return stored_run(bodies)

        return await self._in_worker(read)

    async def run_with_key(self, key: str) -> str | None:
        return await self._in_worker(self._store.run_with_key, key)

    async def runs(self, before: str | None, most: int) -> list[RunInfo]:
        def read() -> list[RunInfo]:
            if (seq := self.head + 1 if before is None else self._store.first_seq_of(before)) is None:
                raise _unknown_run(before or "")
            return list(map(stored_run, self._store.runs(seq, most)))

        return await self._in_worker(read)

    async def screenshot(self, id_: str) -> Screenshot:
        stored = await self._file(id_, "screenshot")
        return Screenshot(media_type=stored.media_type, data=stored.data)

    async def download(self, id_: str) -> Downloaded:
        return Downloaded(data=(await self._file(id_, "download")).data)

    async def _file(self, id_: str, kind: str) -> StoredFile:
        if (stored := await self._in_worker(self._store.file, id_)) is None:
            raise UnknownRun(f"There is no {kind} {id_[:80]!r}, or it was pruned.")
        return stored

    async def prune(self, history: History) -> None:
        older_than = _stamp(datetime.now(UTC) - timedelta(days=history.days))
        while await self._in_worker(self._store.prune_some, older_than, int(history.megabytes * MEGABYTE)):
            await anyio.lowlevel.checkpoint()

    async def _recover(self) -> None:
        """Runs that a crash cut off get their verdict, and nothing of them is done again."""

        def verdict_of(run: str) -> Event:
            return interrupted([body for _, body in self._store.events(run) or ()])

        try:
            for run in self._store.open_runs:
                self.append(await self._in_worker(verdict_of, run))
        except Unavailable as error:
            raise JournalRefused(error.message) from None
        with suppress(Unavailable):
            await self.flush()
            await self._take_reserve()

    async def _keep_writing(self) -> None:
        while True:
            await self._has_pending.wait()
            self._has_pending = anyio.Event()
            try:
                await self.flush()
                if self._no_room is not None:
                    await self._take_reserve()
            except Unavailable:
                await anyio.sleep(_RETRY_SECONDS)
                self._has_pending.set()

    async def _keep_pruning(self, history: History) -> None:
        while self._damage is None:
            try:
                await self.prune(history)
            except Unavailable as error:
                log.error("journal.prune_failed", problem=error.message)
            await anyio.sleep(_PRUNE_EVERY_SECONDS)

    async def _close(self) -> None:
        with anyio.CancelScope(shield=True):
            with suppress(Unavailable):
                await self.flush()
            await self._in_worker(self._store.close if self._damage is None else self._store.abandon)


def _unknown_run(id_: str) -> UnknownRun:
    return UnknownRun(f"There is no run {id_[:80]!r}, or it was pruned. `jevd runs` lists them.")


@asynccontextmanager
async def open_journal(home: Path, history: History) -> AsyncIterator[Journal]:
    """Raises JournalRefused."""
    reserve = Reserve(home / "journal.reserve")
    reserve.give_up()  # opening takes a little room too
    journal = Journal(Store(home / "journal.sqlite"), reserve)
    try:
        await journal._recover()
        async with background() as tasks:
            tasks.start_soon(journal._keep_writing)
            tasks.start_soon(journal._keep_pruning, history)
            yield journal
    finally:
        await journal._close()
