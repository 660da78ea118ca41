import json
import tempfile
from contextlib import suppress
from pathlib import Path
from unittest import mock

import anyio
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from jevd.daemon.gateway.subscriptions import subscribe
from jevd.daemon.journal import journal as journal_module
from jevd.daemon.journal.journal import History, open_journal
from jevd.daemon.tasks import background
from jevd.protocol.errors import CursorPruned
from jevd.protocol.requests import Subscribe
from tests.fixtures.history import add_history, finished, observed, queued
from tests.fixtures.wire import QUICK_RUN, eventually, open_wire, request

NOTHING = History(megabytes=0.001)


async def emit(journal, count, size=10):
    for _ in range(count):
        journal.append(observed(None, "x" * size))
    await journal.flush()


def seqs(events):
    return [event["seq"] for event in events]


async def test_a_late_subscriber_gets_exactly_what_an_early_one_got(serving):
    async with serving() as (daemon, early), open_wire(daemon.endpoint) as late:
        await early.result("events.subscribe")
        runs = [(await early.finish(**QUICK_RUN))["run"] for _ in range(3)]
        await emit(daemon.journal, 1500)  # more than the daemon keeps in memory
        head = (await late.result("events.subscribe", after=0))["seq"]
        assert await late.events_through(head) == await early.events_through(head)
        assert seqs(late.events) == [*range(1, head + 1)]

        late.events = []
        await late.result("events.subscribe", run=runs[1])
        await late.event("run.finished")
        assert late.events == [event for event in early.events if event["run"] == runs[1]]


async def test_the_answer_comes_before_the_events(serving):
    async with serving() as (_, wire):
        answer = await wire.exchange(request("run.submit", **QUICK_RUN, subscribe=True))
        assert wire.events == []
        assert (await wire.event("run.queued"))["run"] == answer["result"]["run"]


async def test_a_subscription_to_a_run_ends_with_it(serving):
    async with serving(subscriptions=1) as (_, wire):
        for _ in range(3):
            wire.events = []
            submitted = await wire.result("run.submit", **QUICK_RUN, subscribe=True)
            await wire.event("run.finished")
        assert await wire.result("events.unsubscribe", subscription=submitted["subscription"]) == {}


async def test_without_a_cursor_the_stream_starts_now_and_unsubscribing_ends_it(serving):
    async with serving() as (daemon, wire):
        await emit(daemon.journal, 2)
        assert (await wire.result("events.subscribe"))["seq"] == 2
        await emit(daemon.journal, 1)
        await wire.events_through(3)
        await wire.result("events.unsubscribe")
        await emit(daemon.journal, 1)
        await wire.result("events.subscribe")
        await emit(daemon.journal, 1)
        assert seqs(await wire.events_through(5)) == [3, 5]


async def test_a_cursor_that_cannot_be_followed_gets_its_own_error(serving):
    async with serving() as (daemon, wire):
        run = (await wire.finish(**QUICK_RUN))["run"]
        for cursor in ({"journal": "j_other", "after": 1}, {"after": 999}):
            error = await wire.error("events.subscribe", **cursor)
            assert (error["code"], error["data"]["journal"]) == (-32004, daemon.journal.id)

        await daemon.journal.prune(NOTHING)
        error = await wire.error("events.subscribe", after=1)
        assert (error["code"], error["data"]) == (-32005, {"oldest": daemon.journal.head})
        assert (await wire.error("events.subscribe", run=run))["code"] == -32001
        await emit(daemon.journal, 1)
        for after in (0, error["data"]["oldest"]):
            wire.events = []
            await wire.result("events.subscribe", after=after)
            assert seqs(await wire.events_through(daemon.journal.head)) == [daemon.journal.head]


async def test_history_that_is_pruned_during_a_replay_leaves_no_silent_gap(tmp_path):
    add_history(tmp_path, 100)
    async with open_journal(tmp_path, History()) as journal:
        subscription = await subscribe(Subscribe(after=0), journal)
        with pytest.raises(CursorPruned):
            await subscription.feed(journal, lambda _: journal.prune(NOTHING), lambda: 0)


async def test_a_stalled_subscriber_is_dropped_and_resumes_with_no_gap(serving):
    async with serving(send_seconds=0.3) as (daemon, wire), open_wire(daemon.endpoint, narrow=True) as stalled:
        await stalled.result("events.subscribe")
        await emit(daemon.journal, 1)
        await stalled.events_through(1)
        stalled.stop_reading()
        await emit(daemon.journal, 100, size=100_000)
        head = (await wire.finish(**QUICK_RUN))["result"]["seq"]

        async def is_dropped():
            return (await wire.result("daemon.status"))["resources"]["connections"] == 2

        await eventually(is_dropped)
        stalled.read_again()
        with suppress(ConnectionClosed):
            await stalled.events_through(head)
        assert len(stalled.events) < head
        async with open_wire(daemon.endpoint) as again:
            await again.result("events.subscribe", after=stalled.events[-1]["seq"], journal=daemon.journal.id)
            assert seqs(stalled.events + await again.events_through(head)) == [*range(1, head + 1)]


picks = st.integers(0, 99)
moves = st.lists(
    st.tuples(st.sampled_from(["start", "finish", "flush", "yield"]), picks)
    | st.tuples(st.just("emit"), picks, st.integers(1, 12))
    | st.tuples(st.just("subscribe"), st.none() | picks, st.none() | picks, st.integers(0, 30)),
    min_size=8,
    max_size=40,
)


async def _play(home, script):
    written, runs, open_runs, watchers = [], [], [], []

    def append(event):
        written.append(event)
        journal.append(event)

    async def watch(which, after, slowness):
        run = runs[which % len(runs)] if runs and which is not None else None
        after = None if after is None else after % (journal.head + 1)
        subscription, got = await subscribe(Subscribe(run=run, after=after), journal), []
        watchers.append((subscription, after if after is not None else 0 if run else journal.head, got))

        async def send(events):
            for _ in range(slowness):
                await anyio.lowlevel.checkpoint()
            got.extend(seqs(map(json.loads, events)))

        (bounded if run else endless).start_soon(subscription.feed, journal, send, lambda: 0.001 * (slowness % 2))

    async with open_journal(home, History()) as journal, background() as endless:
        with anyio.fail_after(30):
            async with anyio.create_task_group() as bounded:
                for move, pick, *more in script:
                    if move == "start":
                        written.append(event := queued(f"r_{len(runs)}"))
                        await journal.add_run(event, None)
                        runs.append(event.run)
                        open_runs.append(event.run)
                    elif move == "finish" and open_runs:
                        append(finished(open_runs.pop(pick % len(open_runs))))
                    elif move == "emit":
                        for _ in range(more[0]):
                            append(observed([None, *open_runs][pick % (len(open_runs) + 1)]))
                    elif move == "subscribe":
                        await watch(pick, *more)
                    else:
                        await (journal.flush() if move == "flush" else anyio.lowlevel.checkpoint())
                for run in open_runs:
                    append(finished(run))
                await journal.flush()
            while any(each.run is None and each.cursor < journal.head for each, _, _ in watchers):  # noqa: ASYNC110
                await anyio.sleep(0.001)
    assert [event.seq for event in written] == [*range(1, len(written) + 1)]
    for subscription, after, got in watchers:
        assert got == [event.seq for event in written[after:] if subscription.run in (None, event.run)]


@settings(max_examples=60)
@given(moves)
def test_each_subscriber_gets_its_events_once_and_in_order_however_things_interleave(script):
    # Small, so that subscribers cross between the file and memory, and between pages.
    with tempfile.TemporaryDirectory() as home, mock.patch.multiple(journal_module, _RECENT_EVENTS=5, _PAGE=3):
        anyio.run(_play, Path(home), script)
