"""The journal's file. Every call blocks, and only one may run at a time."""

import secrets
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jevd.protocol.files import make_private_file

FORMAT = 1
_APPLICATION_ID = 0x6A657664  # "jevd"
_PRUNE_BATCH = 2000
_PRUNE_BATCH_BY_SIZE = 100  # one run's screenshots may be all that has to go
_LAST_SEQ = 2**62

# Entry N takes a file from format N to N + 1. Released entries never change.
_MIGRATIONS = (
    f"""
    PRAGMA application_id = {_APPLICATION_ID};
    CREATE TABLE journal (id TEXT NOT NULL, pruned_through INTEGER NOT NULL);
    CREATE TABLE events (seq INTEGER PRIMARY KEY, time TEXT NOT NULL, run TEXT, body BLOB NOT NULL);
    CREATE INDEX events_of_run ON events (run, seq);
    CREATE TABLE runs (seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, key TEXT UNIQUE, finished_seq INTEGER);
    CREATE INDEX open_runs ON runs (seq) WHERE finished_seq IS NULL;
    CREATE TABLE screenshots (id TEXT PRIMARY KEY, run TEXT NOT NULL, media_type TEXT NOT NULL, data BLOB NOT NULL);
    CREATE INDEX screenshots_of_run ON screenshots (run);
    INSERT INTO journal VALUES ('j_' || lower(hex(randomblob(8))), 0);
    """,
)
_RUNS = """SELECT queued.body, finished.body FROM runs JOIN events queued ON queued.seq = runs.seq
    LEFT JOIN events finished ON finished.seq = runs.finished_seq"""
_OPEN_RUNS = "FROM runs INDEXED BY open_runs WHERE finished_seq IS NULL"


class JournalRefused(Exception):
    """The file is damaged, from a newer jevd, or something else altogether. It is left as it is."""


@dataclass(frozen=True, slots=True)
class Row:
    seq: int
    time: str
    run: str | None
    type: str
    body: bytes
    key: str | None = None  # with run.queued


@dataclass(frozen=True)
class StoredFile:
    """A screenshot or a download. Both are in the table `screenshots`."""

    id: str
    run: str
    media_type: str
    data: bytes


Events = list[tuple[int, bytes]]  # seq and body
RunBodies = tuple[bytes, bytes | None]  # its run.queued and run.finished events


def new_id(prefix: str) -> str:
    return f"{prefix}_{secrets.token_hex(6)}"


def damaged(path: Path, cause: object) -> str:
    return f"The journal {path} is damaged ({cause}). Stop jevd and move {path.name}* away to start a new one."


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            if not path.exists():
                make_private_file(path)
            self._db = sqlite3.connect(path, check_same_thread=False)
            try:
                self._prepare(path)
                self.id: str = self._one("SELECT id FROM journal")
                if not self.id:
                    raise sqlite3.DatabaseError("it has no id")
                self.pruned_through: int = self._one("SELECT pruned_through FROM journal")
                self.head: int = max(self._one("SELECT max(seq) FROM events"), self.pruned_through)
                self.open_runs = [row[0] for row in self._db.execute(f"SELECT id {_OPEN_RUNS} ORDER BY seq")]
                make_private_file(path.with_name(f"{path.name}-wal"))  # on Windows it takes after its folder
            except BaseException:
                self.abandon()
                raise
        except (OSError, sqlite3.OperationalError) as error:
            raise JournalRefused(f"The journal {path} cannot be opened: {error}. It was left as it is.") from None
        except sqlite3.Error as error:
            raise JournalRefused(damaged(path, error)) from None

    def _prepare(self, path: Path) -> None:
        version = self._one("PRAGMA user_version")
        is_empty = not self._one("SELECT count(*) FROM sqlite_master")
        if not is_empty and self._one("PRAGMA application_id") != _APPLICATION_ID:
            raise JournalRefused(f"{path} is not a jevd journal. It was left as it is: move it away.")
        if version > FORMAT:
            raise JournalRefused(
                f"The journal {path} has format {version}, from a newer jevd; this one reads up to {FORMAT}. "
                "It was left as it is: upgrade jevd, or set JEVD_HOME to another folder."
            )
        if is_empty:
            self._db.execute("PRAGMA auto_vacuum = INCREMENTAL")
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA fullfsync = ON")  # on macOS, a plain sync stops at the drive's cache
        self._db.execute("PRAGMA journal_size_limit = 8388608")
        self._db.execute("PRAGMA cache_size = -512")  # kilobytes: most pages are written once and not read again
        for number, script in enumerate(_MIGRATIONS[version:], version + 1):
            self._db.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")

    def _one(self, query: str, *params: object) -> Any:
        """The first value of the first row, or 0 where there is none."""
        row = self._db.execute(query, params).fetchone()
        return (row and row[0]) or 0

    def close(self) -> None:
        self._db.close()

    def abandon(self) -> None:
        """Closes it as it is. The last connection to close would move the log into the file, so a reader is last."""
        with closing(sqlite3.connect(f"{self.path.absolute().as_uri()}?mode=ro", uri=True)) as reader:
            with suppress(sqlite3.Error):
                reader.execute("PRAGMA user_version")
            self._db.close()

    def write(self, rows: Sequence[Row], files: Sequence[StoredFile]) -> None:
        queued = [(row.seq, row.run, row.key) for row in rows if row.type == "run.queued"]
        finished = [(row.seq, row.run) for row in rows if row.type == "run.finished"]
        # A power cut may lose the last steps of a run, but neither the run nor its verdict.
        self._db.execute(f"PRAGMA synchronous = {'FULL' if queued or finished else 'NORMAL'}")
        with self._db:
            events = [(row.seq, row.time, row.run, row.body) for row in rows]
            self._db.executemany("INSERT INTO events VALUES (?, ?, ?, ?)", events)
            self._db.executemany("INSERT INTO runs (seq, id, key) VALUES (?, ?, ?)", queued)
            self._db.executemany("UPDATE runs SET finished_seq = ? WHERE id = ?", finished)
            kept = [(each.id, each.run, each.media_type, each.data) for each in files]
            self._db.executemany("INSERT INTO screenshots VALUES (?, ?, ?, ?)", kept)

    def events(self, run: str | None, after: int = 0, through: int = _LAST_SEQ, most: int = -1) -> Events | None:
        """None if some of them were pruned."""
        if after < self.pruned_through if run is None else self.first_seq_of(run) is None:
            return None
        of_run = "" if run is None else "run = :run AND"
        query = f"SELECT seq, body FROM events WHERE {of_run} seq > :after AND seq <= :through ORDER BY seq LIMIT :most"
        return self._db.execute(query, {"run": run, "after": after, "through": through, "most": most}).fetchall()

    def run(self, id_: str) -> RunBodies | None:
        bodies: RunBodies | None = self._db.execute(f"{_RUNS} WHERE id = ?", (id_,)).fetchone()
        return bodies

    def first_seq_of(self, run: str) -> int | None:
        return self._one("SELECT seq FROM runs WHERE id = ?", run) or None

    def run_with_key(self, key: str) -> str | None:
        return self._one("SELECT id FROM runs WHERE key = ?", key) or None

    def runs(self, before_seq: int, most: int) -> list[RunBodies]:
        query = f"{_RUNS} WHERE runs.seq < ? ORDER BY runs.seq DESC LIMIT ?"
        return self._db.execute(query, (before_seq, most)).fetchall()

    def file(self, id_: str) -> StoredFile | None:
        row = self._db.execute("SELECT id, run, media_type, data FROM screenshots WHERE id = ?", (id_,)).fetchone()
        return StoredFile(*row) if row else None

    def prune_some(self, older_than: str, most_bytes: int) -> bool:
        """Deletes a batch of the oldest history, whole runs at a time, and says whether there was any to delete."""
        used = (self._one("PRAGMA page_count") - self._one("PRAGMA freelist_count")) * self._one("PRAGMA page_size")
        first_open = self._one(f"SELECT min(seq) {_OPEN_RUNS}") or _LAST_SEQ
        batch, too_old = (_PRUNE_BATCH_BY_SIZE, "9999") if used > most_bytes else (_PRUNE_BATCH, older_than)
        oldest = "SELECT seq, time FROM events WHERE seq < ? ORDER BY seq LIMIT ?"
        cut = self._one(f"SELECT max(seq) FROM ({oldest}) WHERE time < ?", first_open, batch, too_old)
        if not cut:
            return False
        doomed = "SELECT id FROM runs WHERE seq <= ?"
        through = max(cut, self.pruned_through, self._one("SELECT max(finished_seq) FROM runs WHERE seq <= ?", cut))
        with self._db:
            self._db.execute(f"DELETE FROM screenshots WHERE run IN ({doomed})", (cut,))
            self._db.execute(f"DELETE FROM events WHERE run IN ({doomed})", (cut,))
            self._db.execute("DELETE FROM events WHERE seq <= ?", (cut,))
            self._db.execute("DELETE FROM runs WHERE seq <= ?", (cut,))
            self._db.execute("UPDATE journal SET pruned_through = ?", (through,))
        self.pruned_through = through
        self._db.executescript("PRAGMA incremental_vacuum")
        return True
