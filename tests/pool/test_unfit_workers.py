"""A worker whose machine is at fault fails no test that another can run."""

import asyncio

import pytest

from jevd.daemon.targets.target import TargetError
from jevd.pool.messages import JOURNAL
from jevd.protocol import methods
from jevd.protocol.errors import UnknownTarget
from jevd.protocol.requests import AddTarget
from jevd.protocol.results import Finding
from tests.fixtures.memory_target import MemoryTarget
from tests.fixtures.pool import ending_of, events_of, soon

CAUSE = "It is broken here."
PASSED = ("passed", None)


def break_driver(inner, monkeypatch, reason):
    def refuse(*_):
        raise TargetError(reason, CAUSE)

    async def doctor():
        return [Finding(subject="browser", ok=False, detail=CAUSE)] * reason.startswith("browser")

    monkeypatch.setattr(inner.memory, "open", refuse)
    monkeypatch.setattr(inner.memory, "doctor", doctor)
    for target in inner.memory.targets:
        target.connected, target.broken = False, True


@pytest.mark.parametrize(
    ("reason", "target", "part"), [("browser_failed", None, "browser"), ("target_unreachable", "desk", "target desk")]
)
async def test_a_worker_that_breaks_hands_back_and_takes_no_more_until_it_is_mended(
    office, monkeypatch, reason, target, part
):
    def request(name):
        return office.request(name, target=target or office.url)

    desk = AddTarget(name="desk", address=office.url)
    async with office.worker() as broken, office.client() as pool:
        await broken.client.call(methods.ADD_TARGET, desk)
        await soon(lambda: pool._roster.workers[0].targets)
        break_driver(broken, monkeypatch, reason)
        alone = (await events_of(pool, await pool.submit(request("alone"))))[-1]
        assert (alone["verdict"], alone["reason"], CAUSE in alone["advice"]) == ("error", "not_run", True)
        (offer,) = pool._roster.workers
        assert (offer.faults, offer.contexts) == ({part: CAUSE}, int(bool(target)))
        async with office.worker() as sound:
            await sound.client.call(methods.ADD_TARGET, desk)
            await soon(lambda: sum(bool(each.targets) for each in pool._roster.workers) == 2)
            tickets = [await pool.submit(request(name)) for name in "abc"]
            assert [await ending_of(pool, each) for each in tickets] == [PASSED] * 3
            assert len(await broken.runner.recent(None, 9)) <= 1
            monkeypatch.undo()
        await soon(lambda: [each.faults for each in pool._roster.workers] == [{}])
        assert await ending_of(pool, await pool.submit(request("mended"))) == PASSED
    assert office.app.store == ["a", "b", "c", "mended"]


async def test_a_test_that_met_a_passing_fault_begins_again_but_not_after_an_action(office, monkeypatch):
    act, faults = MemoryTarget.act, ["open", "act"]

    async def dying(self, action):
        if action.operation == "tap" and faults:
            raise TargetError("browser_died", faults.pop())
        return await act(self, action)

    async with office.worker() as inner, office.client() as pool:
        opening = inner.memory.open

        def open_(*arguments):
            if "open" in faults:
                raise TargetError("browser_died", faults.pop(0))
            return opening(*arguments)

        monkeypatch.setattr(inner.memory, "open", open_)
        monkeypatch.setattr(MemoryTarget, "act", dying)
        events = await events_of(pool, await pool.submit(office.request("Ada")))
    assert [each["type"] for each in events].count("run.queued") == 2
    assert (events[-1]["reason"], events[-1]["advice"], office.app.store) == ("browser_died", "act", [])


async def test_a_missing_sdk_a_damaged_journal_and_an_unlisted_folder_are_named(office, tmp_path):
    (tmp_path / "pubspec.yaml").write_text("name: app")
    settings = f"[flutter]\ncommand = 'no-such-flutter'\nprojects = ['{tmp_path}']"
    async with office.worker(settings=settings) as inner, office.client() as pool:
        inner.runner.connections.journal._damage = "The journal is damaged."
        await soon(lambda: JOURNAL in pool._roster.workers[0].faults)
        assert "no-such-flutter" in pool._roster.workers[0].faults["flutter"]
        assert "journal is damaged" in (await events_of(pool, await pool.submit(office.request("x"))))[-1]["advice"]
        inner.runner.connections.journal._damage = None
        await soon(lambda: JOURNAL not in pool._roster.workers[0].faults)
        tickets = [await pool.submit(office.request("y", target=each)) for each in (f"flutter:{tmp_path}", office.url)]
        app, page = await asyncio.gather(*(events_of(pool, each) for each in tickets))
        assert ("no-such-flutter" in app[-1]["advice"], page[-1]["verdict"]) == (True, "passed")
        with pytest.raises(UnknownTarget, match="`projects`"):
            await pool.submit(office.request("z", target=f"flutter:{tmp_path.parent}"))
    assert office.app.store == ["y"]
