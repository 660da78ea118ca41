"""Workers and a client in this process, on a real NATS server."""

import asyncio
import base64
import os
import shutil
from contextlib import AsyncExitStack

import pytest

from jevd.clients.errors import PoolGone
from jevd.clients.pool import executor, watchdog
from jevd.clients.pool.ordering import Order
from jevd.clients.suites.preparing import Options
from jevd.clients.suites.running import Batch
from jevd.clients.suites.suite import load_suite
from jevd.daemon.worker import asking
from jevd.daemon.worker.worker import Worker
from jevd.pool import messages
from jevd.pool.bus import Overtaken
from jevd.pool.messages import RUNS, TESTS, TIMES, Entry
from jevd.pool.queues import list_queues
from jevd.protocol import methods
from jevd.protocol.errors import InvalidParams, UnknownTarget
from jevd.protocol.requests import AddTarget
from jevd.protocol.results import Screenshot
from tests.fixtures.memory_target import MemoryTarget
from tests.fixtures.pool import ending_of, events_of, soon
from tests.fixtures.suites import write_suite


async def is_queue_empty(pool):
    return (await pool.bus.js.stream_info(TESTS)).state.messages == 0


async def waiting_at_the_desk(office, pool, name="Ada"):
    """A test that has typed, and waits to save. Its log says that it has sent no submit."""
    office.is_open = False
    ticket = await pool.submit(office.request(name))
    await soon(lambda: office.app.actions and not pool._tickets[ticket].last.may_have_submitted)
    return ticket


async def test_a_test_goes_only_to_a_worker_with_its_label_and_its_target(office):
    async with office.worker() as plain, office.worker("gpu") as labelled:
        await plain.client.call(methods.ADD_TARGET, AddTarget(name="desk", address=office.url))
        async with office.client("gpu") as pool:
            tickets = [await pool.submit(office.request(f"n{n}")) for n in range(3)]
            assert [await ending_of(pool, each) for each in tickets] == [("passed", None)] * 3
            with pytest.raises(UnknownTarget):
                await pool.submit(office.request("far", target="desk"))
        async with office.client() as pool:
            await soon(lambda: any(each.targets for each in pool._roster.workers))
            assert await ending_of(pool, await pool.submit(office.request("named", target="desk"))) == ("passed", None)
        assert [len(await each.runner.recent(None, 9)) for each in (plain, labelled)] == [1, 3]
    assert office.app.store == ["n0", "n1", "n2", "named"]


async def test_two_clients_share_a_pool_and_leave_nothing_stored(office):
    async def run(names):
        async with office.client() as pool:
            tickets = [await pool.submit(office.request(each)) for each in names]
            return [await ending_of(pool, each) for each in tickets]

    async with office.worker(), office.worker():
        few, many = await asyncio.gather(run("ab"), run("cdefghijkl"))
        async with office.client() as pool:
            await soon(lambda: is_queue_empty(pool))
            kept = (await pool.bus.js.stream_info(RUNS, "jevd.run.>")).state.subjects or {}
            assert all(pool._id in each for each in kept)
    assert few + many == [("passed", None)] * 12
    assert sorted(office.app.store) == list("abcdefghijkl")


async def test_large_files_arrive_and_nats_holds_nothing_in_clear(office, monkeypatch):
    picture, upload, uploaded = Screenshot(media_type="image/png", data=os.urandom(300_000)), os.urandom(300_000), []
    act = MemoryTarget.act

    async def screenshot(self, lossless=False):
        return picture

    async def noting(self, action):
        uploaded.extend([action.file.content] if action.file else [])
        return await act(self, action)

    monkeypatch.setattr(MemoryTarget, "screenshot", screenshot)
    monkeypatch.setattr(MemoryTarget, "act", noting)
    do = "attach {scan} to Scan, type {name} into Name, then click Save"
    request = office.request("Adalbert", do, files={"scan": upload}, screenshots="all")
    async with office.worker("secret-lab"), office.client("secret-lab") as pool:
        events = await events_of(pool, await pool.submit(request))
        assert await pool.screenshot(next(each["screenshot"] for each in events if each.get("screenshot"))) == picture
        stored = office.nats.stored()
    assert events[-1]["verdict"] == "passed"
    assert uploaded == [upload]
    assert len(stored) > len(upload) + len(picture.data)
    hidden = (b"Adalbert", b"Desk is open", b"secret-lab", picture.data[:30], base64.b64encode(upload)[:30])
    assert not [each for each in hidden if each in stored]


async def test_a_worker_refuses_what_a_remote_client_may_not_do(office, tmp_path, monkeypatch):
    monkeypatch.setattr(executor, "_folders", lambda _: frozenset())  # a client that does not look at the offers
    (tmp_path / "pubspec.yaml").write_text("name: app")
    async with office.worker(), office.client() as pool:
        for target, said in ((f"flutter:{tmp_path}", "`projects`"), (tmp_path.as_uri(), "allow_files")):
            with pytest.raises(InvalidParams, match=said):
                await events_of(pool, await pool.submit(office.request("x", target=target)))


async def test_the_mark_is_stored_before_an_action_is_sent(office, monkeypatch):
    act, marks = MemoryTarget.act, []

    async def looking_first(self, action):
        subject = messages.log_subject(pool._id, ticket)
        marks.append(pool.bus.opened(subject, (await pool.bus.last(RUNS, subject))[1], Entry).may_have_submitted)
        return await act(self, action)

    monkeypatch.setattr(MemoryTarget, "act", looking_first)
    async with office.worker(), office.client() as pool:
        ticket = await pool.submit(office.request("Ada"))
        assert await ending_of(pool, ticket) == ("passed", None)
    assert marks == [True, True]


async def test_a_worker_whose_test_was_taken_cannot_submit(office):
    async with office.worker() as inner, office.client() as pool:
        ticket = await waiting_at_the_desk(office, pool)
        subject = messages.log_subject(pool._id, ticket)
        await pool.bus.store(subject, b"what another worker wrote")
        with pytest.raises(Overtaken):
            await pool.bus.append(subject, b"late", 1)
        office.is_open = True
        await soon(lambda: not inner.runner.open)
    assert office.app.store == []


async def test_a_worker_that_stops_hands_back_a_test_that_has_sent_no_submit(office):
    async with AsyncExitStack() as first:
        await first.enter_async_context(office.worker())
        async with office.client() as pool:
            ticket = await waiting_at_the_desk(office, pool)
            await first.aclose()
            office.is_open = True
            async with office.worker():
                events = await events_of(pool, ticket)
    assert [each["verdict"] for each in events if "verdict" in each] == ["passed"]
    (warning,) = [each for each in events if "warnings" in each][-1]["warnings"]
    assert warning.endswith("handed it back before it sent a submit. The worker was stopped.")
    assert office.app.store == ["Ada"]


async def test_a_captured_test_is_not_run_again_even_with_its_log_deleted(office):
    async with office.worker() as inner, office.client() as pool:
        captured = await pool.bus.link.subscribe("jevd.test.*")
        assert await ending_of(pool, await pool.submit(office.request("Ada"))) == ("passed", None)
        job = await captured.next_msg()
        await pool.bus.js.purge_stream(RUNS, subject=messages.log_subject(pool._id, "*"))
        await pool.bus.store(job.subject, job.data)
        await pool.bus.store(job.subject, b"not sealed")
        assert await ending_of(pool, await pool.submit(office.request("Bob"))) == ("passed", None)
        assert len(await inner.runner.recent(None, 9)) == 2
    assert office.app.store == ["Ada", "Bob"]


async def test_a_captured_pass_is_not_taken_for_another_test(office):
    async with office.worker(), office.client() as pool:
        passed = await pool.submit(office.request("Ada"))
        await events_of(pool, passed)
        _, verdict = await pool.bus.last(RUNS, messages.log_subject(pool._id, passed))
        office.app.actions.clear()
        ticket = await waiting_at_the_desk(office, pool, "Bob")
        await pool.bus.store(messages.log_subject(pool._id, ticket), verdict)
        await asyncio.sleep(0.2)
        assert pool._tickets[ticket].is_open


async def test_cancelling_ends_running_and_queued_tests(office):
    async with office.worker() as inner:
        async with office.client() as pool:
            tickets = [await waiting_at_the_desk(office, pool), await pool.submit(office.request("Bob"))]
            await soon(lambda: pool._tickets[tickets[1]].job)
            await asyncio.gather(*map(pool.cancel, tickets))
            endings = [await ending_of(pool, each) for each in tickets]
        async with office.client() as pool:
            await soon(lambda: is_queue_empty(pool))
            assert [(each.waiting, each.taken) for each in await list_queues(pool.bus)] == [(0, 0)]
        assert [each.verdict for each in await inner.runner.recent(None, 9)] == ["cancelled"]
    assert endings == [("cancelled", "cancelled"), ("cancelled", "not_run")]


async def test_the_tests_of_a_dead_client_are_ended_and_dropped(office, monkeypatch):
    monkeypatch.setattr(asking, "PATIENCE_SECONDS", 0.9)
    async with office.worker() as inner, office.client() as dead, office.client() as living:
        await waiting_at_the_desk(office, dead)
        queued = await dead.submit(office.request("Bob"))
        await soon(lambda: dead._tickets[queued].job)
        await dead.bus.link.close()
        office.is_open = True
        assert await ending_of(living, await living.submit(office.request("Cy"))) == ("passed", None)
        await soon(lambda: is_queue_empty(living))
        await soon(lambda: not inner.runner.open)
    assert office.app.store == ["Cy"]


async def test_a_test_goes_on_through_a_restart_of_the_server(office):
    async with office.worker(), office.client() as pool:
        pool.bus.js = pool.bus.link.jetstream(timeout=1)  # a call that the kill cuts off is repeated sooner
        tickets = [await waiting_at_the_desk(office, pool), await pool.submit(office.request("Bob"))]
        office.nats.kill()
        office.is_open = True
        await asyncio.sleep(0.5)
        assert office.app.store == []
        await asyncio.to_thread(office.nats.start)
        assert [await ending_of(pool, each) for each in tickets] == [("passed", None)] * 2
    assert office.app.store == ["Ada", "Bob"]


async def test_no_wait_is_endless(office):
    async with office.worker(), office.client(patience=0.5) as pool:
        running, queued = await waiting_at_the_desk(office, pool), await pool.submit(office.request("Bob"))
        await soon(lambda: pool._tickets[queued].job)
        await pool.bus.js.purge_stream(TESTS)
        assert [await ending_of(pool, each) for each in (running, queued)] == [("error", "interrupted")] * 2
        ticket = await pool.submit(office.request("Cy"))
        office.nats.kill()
        with pytest.raises(PoolGone):
            await events_of(pool, ticket)
        await asyncio.to_thread(office.nats.start)


async def test_tests_end_when_no_worker_is_left(office):
    async with AsyncExitStack() as only:
        await only.enter_async_context(office.worker())
        async with office.client(patience=0.5) as pool:
            await only.aclose()
            assert await ending_of(pool, await pool.submit(office.request("Ada"))) == ("error", "not_run")


async def test_tests_end_when_idle_workers_do_not_take_them(office, monkeypatch):
    monkeypatch.setattr(watchdog, "_IDLE_SECONDS", -1.5)
    monkeypatch.setattr(Worker, "_has_room", lambda *_: False)
    async with office.worker(), office.client() as pool:
        assert await ending_of(pool, await pool.submit(office.request("Ada"))) == ("error", "not_run")


async def test_a_server_that_lost_its_data_ends_the_command_and_serves_the_next(office):
    async with office.worker():
        async with office.client() as pool:
            ticket = await waiting_at_the_desk(office, pool)
            office.nats.kill()
            shutil.rmtree(office.nats.store)
            await asyncio.to_thread(office.nats.start)
            with pytest.raises(PoolGone, match="no longer has"):
                await events_of(pool, ticket)
        office.is_open = True
        async with office.client() as pool:
            assert await ending_of(pool, await pool.submit(office.request("Bob"))) == ("passed", None)
    assert office.app.store == ["Bob"]


async def test_the_longest_go_first(office, tmp_path):
    tests = [
        {"name": name, "goals": [{"do": f'type "{name}" into Name, click Save', "expect": [{"text": "Entry stored"}]}]}
        for name in ("short", "long", "new")
    ]
    suite = load_suite(write_suite(tmp_path / "a.jevd.yaml", target=office.url, tests=tests))
    batch, results = Batch(suite.tests, Options(replay="off"), {}), []
    async with office.worker(), office.client() as pool:
        await batch.run(pool, 3, lambda *_: None, results.append)
        results[0].outcome.ms, results[1].outcome.ms = 1, 1000
        await Order(pool, batch.to_run).remember([each.outcome for each in results[:2]])
        await soon(lambda: pool.bus.last(TIMES, "jevd.times.*"))
        batch.to_run = await Order(pool, batch.to_run).longest_first()
        await batch.run(pool, 3, lambda *_: None, results.append)
    assert office.app.store == ["short", "long", "new", "new", "long", "short"]
