"""Queues, named targets, keys and cancelling."""

import anyio
import pytest

from jevd.clients.client import submission
from jevd.daemon.deciders.decider import Deciders
from jevd.protocol import methods
from jevd.protocol.errors import TargetFailed, UnknownRun, UnknownTarget, WrongState
from jevd.protocol.requests import AddTarget, ListRuns, OfRun, OfTarget
from tests.fixtures.deciders import ByGoal, for_ever, scripted


async def submit(inner, target, *goals, expect=(), **fields):
    return await inner.client.submit(submission(target, goals, expect, fields))


async def until(inner, run, event_type):
    async for event in inner.client.events(run=run):
        if event.type == event_type:
            return event
    raise AssertionError(f"{run} ended without {event_type}")


async def status(inner, run):
    return (await inner.client.call(methods.GET, OfRun(run=run))).status


async def cancel(inner, run):
    return await inner.client.call(methods.CANCEL, OfRun(run=run))


async def add(inner, name, address):
    return await inner.client.call(methods.ADD_TARGET, AddTarget(name=name, address=address))


async def test_a_named_target_keeps_its_state_and_a_url_does_not(inner, notes):
    inner.deciders = Deciders(ByGoal())
    await add(inner, "kept", notes.url)
    helped = [{"text": "Ask us"}]
    for target, verdict in (("kept", "passed"), (notes.url, "failed")):
        assert (await inner.client.run(target, "tap_help", expect=helped)).verdict == "passed"
        assert (await inner.client.run(target, expect=helped)).verdict == verdict
    assert (await inner.client.run("kept", expect=helped, restart=True)).verdict == "failed"


async def test_one_target_takes_turns_while_others_run_side_by_side(inner, notes):
    inner.deciders = scripted(for_ever)
    await add(inner, "a", notes.url)
    await add(inner, "b", notes.url)
    first = await submit(inner, "a", "hang")
    both = await submit(inner, "a", "hang", {"do": "hang", "target": "b"})
    behind_both = await submit(inner, "b", "hang")
    elsewhere = await submit(inner, notes.url, "hang")
    await until(inner, elsewhere, "step.observed")
    assert [await status(inner, each) for each in (first, both, behind_both)] == ["running", "queued", "queued"]
    with pytest.raises(WrongState, match="not finished"):
        await inner.client.call(methods.REMOVE_TARGET, OfTarget(target="a"))

    assert (await cancel(inner, both)).verdict == "cancelled"
    await until(inner, behind_both, "step.observed")
    for run in (first, behind_both, elsewhere):
        assert (await cancel(inner, run)).verdict == "cancelled"


async def test_the_same_key_is_the_same_run_even_at_the_same_moment(inner, notes):
    inner.deciders = Deciders(ByGoal())
    runs = []

    async def submit_once():
        runs.append(await submit(inner, notes.url, "tap_save", expect=[notes.one_more], key="nightly-7"))

    async with anyio.create_task_group() as tasks:
        for _ in range(5):
            tasks.start_soon(submit_once)
    await inner.client.wait(runs[0])
    await submit_once()
    assert len(set(runs)) == 1 and notes.posts == ["/notes"]


async def test_a_run_outlives_its_client_and_its_verdict_is_final(inner, notes):
    inner.deciders = Deciders(ByGoal())
    async with inner.connect() as leaving:
        run = await leaving.submit(submission(notes.url, ["tap_save"], [notes.one_more], {"subscribe": True}))
    assert (await inner.client.wait(run)).verdict == "passed"
    assert (await cancel(inner, run)).verdict == "passed"
    newest, before = (await inner.client.call(methods.LIST_RUNS, ListRuns(limit=2))).runs[:1], ListRuns(before=run)
    assert [each.run for each in newest] == [run]
    assert run not in [each.run for each in (await inner.client.call(methods.LIST_RUNS, before)).runs]


async def test_what_does_not_exist_is_named(inner):
    with pytest.raises(UnknownRun, match="r_nope"):
        await inner.client.wait("r_nope")
    with pytest.raises(UnknownTarget, match="no target named shpo"):
        await submit(inner, "shpo", "go")


@pytest.mark.slow
async def test_a_target_that_cannot_be_opened_is_not_added(inner):
    with pytest.raises(TargetFailed, match="127.0.0.1:1"):  # noqa: RUF043
        await add(inner, "gone", "http://127.0.0.1:1234/")
    assert "gone" not in [each.name for each in (await inner.client.call(methods.LIST_TARGETS)).targets]
