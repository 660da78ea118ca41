import json
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from jevd.daemon.journal.journal import History, open_journal
from jevd.daemon.journal.store import FORMAT, JournalRefused, Store
from jevd.protocol.errors import CursorPruned, Unavailable, UnknownRun
from jevd.protocol.events import GoalStarted, StepActed, read_event
from jevd.protocol.results import Screenshot
from tests.fixtures.history import EVENTS_A_RUN, add_history, finished, observed, queued
from tests.fixtures.systems import IS_WINDOWS, is_private
from tests.fixtures.wire import eventually

FOR_EVER = History(days=36_500)


async def stored(journal, after=0, run=None):
    events = []
    while after < journal.head:
        page, after = await journal.read(after, run)
        events += map(json.loads, page)
    return events


def execute(home, script):
    with closing(sqlite3.connect(home / "journal.sqlite")) as db:
        db.executescript(script)


async def test_an_event_can_be_read_only_once_it_is_stored(tmp_path):
    async with open_journal(tmp_path, FOR_EVER) as journal:
        await journal.add_run(queued("r_1"), None)
        journal.append(observed("r_1"))
        assert journal.head == 1
        await journal.grown_past(1)
        with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as db:
            assert db.execute("SELECT count(*) FROM events").fetchone() == (2,)


async def test_runs_keys_and_screenshots_outlast_a_restart(tmp_path):
    picture = Screenshot(media_type="image/png", data=b"\x89PNG\0")
    async with open_journal(tmp_path, FOR_EVER) as first:
        await first.add_run(queued("r_1"), "nightly")
        screenshot = first.append_file("r_1", picture.media_type, picture.data)
        first.append(observed("r_1", view="half an emoji: \ud83d"))
        first.append(finished("r_1"))
    async with open_journal(tmp_path, FOR_EVER) as journal:
        assert (journal.id, journal.head) == (first.id, 3)
        assert (await journal.run(await journal.run_with_key("nightly"))).verdict == "passed"
        assert await journal.screenshot(screenshot) == picture
        assert (await stored(journal))[1]["view"] == "half an emoji: ?"
        assert is_private(tmp_path / "journal.sqlite") and is_private(tmp_path / "journal.sqlite-wal")


async def test_a_run_left_open_is_interrupted_once_and_says_how_far_it_came(tmp_path):
    async with open_journal(tmp_path, FOR_EVER) as journal:
        await journal.add_run(queued("r_1"), None)
        journal.append(GoalStarted(run="r_1", goal=2, do="click Save", target="shop"))
        journal.append(StepActed(run="r_1", step=1, option="tap_save", operation="tap", tier="submit", sentence=""))
    for _ in range(2):
        async with open_journal(tmp_path, FOR_EVER) as journal:
            result = (await journal.run("r_1")).result
            assert (result.verdict, result.reason, result.goal, result.steps) == ("error", "interrupted", 2, 1)
            assert (journal.head, journal.is_open("r_1")) == (4, False)


async def test_runs_are_listed_newest_first_in_pages(tmp_path):
    runs = add_history(tmp_path, 7)
    async with open_journal(tmp_path, FOR_EVER) as journal:
        assert [info.run for info in await journal.runs(None, 3)] == [runs[6], runs[5], runs[4]]
        assert [info.run for info in await journal.runs(runs[2], 3)] == [runs[1], runs[0]]
        with pytest.raises(UnknownRun):
            await journal.runs("r_none", 3)


async def test_old_runs_are_pruned_whole_and_their_cursors_say_so(tmp_path):
    old, new = add_history(tmp_path, 150, days_ago=31), add_history(tmp_path, 5, days_ago=29)
    async with open_journal(tmp_path, FOR_EVER) as journal:
        await journal.prune(History(days=30))
        assert [info.run for info in await journal.runs(None, 1000)] == new[::-1]
        assert journal.pruned_through == 150 * EVENTS_A_RUN
        assert len(await stored(journal, journal.pruned_through)) == 5 * EVENTS_A_RUN
        for cursor in ((journal.pruned_through - 1, None), (0, old[-1])):
            with pytest.raises(CursorPruned):
                await journal.read(*cursor)


async def test_pruning_by_size_shrinks_the_file_and_keeps_the_newest(tmp_path):
    runs = add_history(tmp_path, 100, view="x" * 3000)
    assert (tmp_path / "journal.sqlite").stat().st_size > 5 * 2**20
    async with open_journal(tmp_path, FOR_EVER) as journal:
        await journal.prune(History(megabytes=2))
        kept = [info.run for info in await journal.runs(None, 1000)]
        assert len(kept) >= 15
        assert kept == runs[::-1][: len(kept)]
        assert [len(await stored(journal, run=run)) for run in kept] == [EVENTS_A_RUN] * len(kept)
    assert (tmp_path / "journal.sqlite").stat().st_size <= 2 * 2**20


async def test_pruning_spares_open_runs_and_never_reuses_a_seq(tmp_path):
    add_history(tmp_path, 5)
    async with open_journal(tmp_path, FOR_EVER) as journal:
        await journal.add_run(queued("r_1"), "nightly")
        screenshot = journal.append_file("r_1", "image/png", b"x")
        await journal.prune(History(megabytes=0.001))
        assert [info.run for info in await journal.runs(None, 1000)] == ["r_1"]
        journal.append(finished("r_1"))
        await journal.flush()
        await journal.prune(History(megabytes=0.001))
        assert await journal.run_with_key("nightly") is None
        with pytest.raises(UnknownRun):
            await journal.screenshot(screenshot)
    async with open_journal(tmp_path, FOR_EVER) as journal:
        assert journal.head == 5 * EVENTS_A_RUN + 2


def _cut_short(home):
    file = home / "journal.sqlite"
    file.write_bytes(file.read_bytes()[:20_000])


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda home: (home / "journal.sqlite").write_text("my notes\n" * 999), "is damaged"),
        (_cut_short, "is damaged"),
        (lambda home: execute(home, "DELETE FROM journal"), "is damaged"),
        (lambda home: execute(home, "UPDATE runs SET finished_seq = NULL; UPDATE events SET body = x'7b'"), "damaged"),
        (lambda home: execute(home, "PRAGMA application_id = 7"), "not a jevd journal"),
        (lambda home: execute(home, f"PRAGMA user_version = {FORMAT + 1}"), "from a newer jevd"),
    ],
)
async def test_a_file_that_cannot_be_used_is_named_and_left_as_it_is(tmp_path, spoil, says):
    add_history(tmp_path, 20)
    spoil(tmp_path)
    file = tmp_path / "journal.sqlite"
    before = file.read_bytes()
    with pytest.raises(JournalRefused, match=says) as refusal:
        async with open_journal(tmp_path, FOR_EVER):
            pass
    assert str(file) in str(refusal.value)
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    "script",
    [
        f"PRAGMA user_version = {FORMAT + 1}",
        "DELETE FROM journal",
        "UPDATE runs SET finished_seq = NULL; UPDATE events SET body = x'7b'",
    ],
)
async def test_so_is_its_log_after_a_crash(tmp_path, script):
    add_history(tmp_path, 20)
    (crashed := tmp_path / ("a 100% crash#" if IS_WINDOWS else "a 100% crash?")).mkdir()
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as db:
        db.executescript(script)
        files = {name: (tmp_path / name).read_bytes() for name in ("journal.sqlite", "journal.sqlite-wal")}
    for name, data in files.items():
        (crashed / name).write_bytes(data)
    with pytest.raises(JournalRefused):
        async with open_journal(crashed, FOR_EVER):
            pass
    assert [name for name, data in files.items() if (crashed / name).read_bytes() != data] == []


async def test_another_program_s_lock_is_named_and_passes(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, timeout=0.05))
    async with open_journal(tmp_path, FOR_EVER) as journal:
        with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as db:
            db.execute("BEGIN IMMEDIATE")
            with pytest.raises(Unavailable, match="Close the program"):
                await journal.add_run(queued("r_1"), None)
        await journal.add_run(queued("r_1"), None)
        assert (journal.head, journal.problem) == (1, None)


async def test_the_daemon_prunes_by_itself(tmp_path):
    add_history(tmp_path, 5, days_ago=31)
    new = add_history(tmp_path, 1)
    async with open_journal(tmp_path, History()) as journal:

        async def only_the_new_are_left():
            return [info.run for info in await journal.runs(None, 10)] == new

        await eventually(only_the_new_are_left)


async def test_damage_that_is_found_later_refuses_new_runs(tmp_path):
    add_history(tmp_path, 500)
    file = tmp_path / "journal.sqlite"
    data = bytearray(file.read_bytes())
    page = data.index(b'{"type":"step.observed","seq":5050,') // 4096 * 4096
    data[page : page + 4096] = b"\xff" * 4096
    file.write_bytes(data)
    async with open_journal(tmp_path, FOR_EVER) as journal:
        with pytest.raises(Unavailable, match="is damaged"):
            await stored(journal)
        with pytest.raises(Unavailable, match="is damaged"):
            await journal.add_run(queued("r_1"), None)
        assert str(file) in journal.problem
    assert file.read_bytes() == data


async def test_a_journal_of_format_1_opens_whole(tmp_path):
    """The fixture never changes: it stands for what users have on disk."""
    execute(tmp_path, Path(__file__).with_name("format_1.sql").read_text())
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as db:
        written = [json.loads(body) for (body,) in db.execute("SELECT body FROM events ORDER BY seq")]
    async with open_journal(tmp_path, FOR_EVER) as journal:
        *events, _ = await stored(journal)
        assert events == written
        assert all(map(read_event, events))
        cut_off, failed, passed = await journal.runs(None, 10)
        assert (passed.verdict, failed.verdict, cut_off.reason) == ("passed", "failed", "interrupted")
        assert [step.operation for step in passed.result.recording.goals[0].steps] == ["fill", "tap"]
        assert await journal.run_with_key("nightly") == passed.run
        assert (await journal.screenshot(failed.result.screenshot)).data.startswith(b"\x89PNG")
        await journal.add_run(queued("r_new"), None)
        assert journal.head == len(written) + 2


def test_the_work_of_opening_listing_and_replaying_does_not_grow_with_history(tmp_path_factory, monkeypatch):
    connect = sqlite3.connect

    def instructions(runs):
        home, counted = tmp_path_factory.mktemp("home"), []
        run = add_history(home, runs)[runs // 2]

        def counting(*arguments, **options):
            db = connect(*arguments, **options)
            db.set_progress_handler(lambda: counted.append(1), 1)
            return db

        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", counting)
            with closing(Store(home / "journal.sqlite")) as store:
                assert (len(store.runs(store.head, 50)), len(store.events(run))) == (50, EVENTS_A_RUN)
                assert not store.prune_some("2000", 2**30)
        return len(counted)

    assert instructions(1200) <= instructions(120) * 1.05
