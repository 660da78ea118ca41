"""Pausing, stepping, choosing and continuing."""

import asyncio

import anyio
import pytest

from jevd.clients.client import submission
from jevd.daemon.deciders.decider import Deciders
from jevd.daemon.deciders.local.decider import LocalDecider
from jevd.protocol import methods
from jevd.protocol.errors import InvalidParams, OptionGone, WrongState
from jevd.protocol.events import RunPaused, StepDecided
from jevd.protocol.requests import AddTarget, Budget, Choose, Continue, OfRun, OfTarget, Step, Wait
from tests.fixtures.daemon import open_inner_daemon
from tests.fixtures.deciders import ByGoal, pick, scripted
from tests.fixtures.flutter_app import open_flutter_app
from tests.fixtures.flutter_app.tasks import PASSWORD, SIGN_IN
from tests.fixtures.notes_app import in_memory

ADA = {"values": {"name": "Ada"}}


async def paused(inner, notes, goal, **fields):
    return await inner.client.submit(submission(notes.url, [goal], [notes.one_more], {"paused": True, **ADA, **fields}))


async def pause_number(inner, run, number):
    async for event in inner.client.events(run=run):
        if isinstance(event, RunPaused) and event.pause == number:
            return event
    raise AssertionError(f"{run} ended before pause {number}")


async def go_on(inner, stopped, **fields):
    continued = await inner.client.call(methods.CONTINUE, Continue(run=stopped.run, **fields))
    return await inner.client.wait(continued.run)


async def test_step_choose_and_resume(inner, notes):
    inner.deciders = Deciders(ByGoal())
    async with inner.connect() as leaving:
        run = await leaving.submit(
            submission(notes.url, ["fill_name tap_help tap_save"], [notes.one_more], {"paused": True, **ADA})
        )
    await inner.client.call(methods.STEP, Step(run=run))
    second = await pause_number(inner, run, 2)
    assert (second.option, second.options[0].probability) == ("tap_help", 0.99)
    assert (await inner.client.call(methods.GET, OfRun(run=run))).pause == second
    with pytest.raises(OptionGone, match="tap_help"):
        await inner.client.call(methods.CHOOSE, Choose(run=run, option="tap_moon"))
    with pytest.raises(InvalidParams, match="takes no text"):
        await inner.client.call(methods.CHOOSE, Choose(run=run, option="tap_save", text="Eve"))
    await inner.client.call(methods.CHOOSE, Choose(run=run, option="toggle_pinned"))
    await pause_number(inner, run, 3)
    assert notes.posts == []
    for _ in range(2):
        await inner.client.call(methods.RESUME, OfRun(run=run))

    assert (await inner.client.wait(run)).verdict == "passed"
    assert notes.notes == [{"name": "Ada", "password": "", "pinned": "on"}]
    mine = [each.option for each in await inner.events(run) if isinstance(each, StepDecided) and each.by == "user"]
    assert mine == ["toggle_pinned"]


async def test_two_clients_steering_at_once_act_once(inner, notes):
    inner.deciders = Deciders(ByGoal())
    run = await paused(inner, notes, "tap_help")
    await pause_number(inner, run, 1)
    async with inner.connect() as other:
        choice = Choose(run=run, option="tap_save", pause=1)
        calls = [client.call(methods.CHOOSE, choice) for client in (inner.client, other)]
        answers = await asyncio.gather(*calls, return_exceptions=True)
    assert sum(isinstance(each, WrongState) for each in answers) == 1
    await pause_number(inner, run, 2)
    with pytest.raises(WrongState, match="moved on"):
        await inner.client.call(methods.STEP, Step(run=run, pause=1))
    await inner.client.call(methods.CANCEL, OfRun(run=run))
    assert notes.posts == ["/notes"]


async def test_a_running_run_can_be_paused_and_the_pause_is_off_the_clock(inner, notes):
    async def slowly(question):
        await inner.client.call(methods.PAUSE, OfRun(run=next(iter(inner.runner.open))))
        return "tap_save"

    inner.deciders = scripted(slowly)
    began = anyio.current_time()
    run = await paused(inner, notes, "save", paused=False)
    await pause_number(inner, run, 1)
    assert inner.runner.open[run].scope.deadline == float("inf")
    held = anyio.current_time()
    assert (await inner.client.call(methods.WAIT, Wait(run=run, timeout=0.3))).status == "paused"
    held = anyio.current_time() - held
    await inner.client.call(methods.RESUME, OfRun(run=run))
    passed = await inner.client.wait(run)
    assert passed.verdict == "passed"
    assert passed.result.ms.total / 1000 + held <= anyio.current_time() - began


@pytest.mark.slow
async def test_a_pause_survives_a_hot_restart(inner):
    inner.deciders = Deciders(LocalDecider())
    with open_flutter_app() as app:
        signed_in = {"state": "ext.flutter.shop.state", "path": "signedIn", "equals": True}
        fields = {"paused": True, "secrets": {"password": PASSWORD}}
        run = await inner.client.submit(submission(f"flutter:{app.address}", [SIGN_IN], [signed_in], fields))
        before = await pause_number(inner, run, 1)
        await anyio.to_thread.run_sync(app.hot_restart)
        after = await pause_number(inner, run, 2)
        with pytest.raises(WrongState, match="the app restarted"):
            await inner.client.call(methods.STEP, Step(run=run, pause=1))
        assert (after.option, app.actions()) == (before.option, [])
        await inner.client.call(methods.RESUME, OfRun(run=run))
        assert (await inner.client.wait(run)).verdict == "passed"
        assert app.store()["events"] == ["signed in"]


async def test_a_step_does_not_wait_for_a_run_that_ends_without_a_pause(inner, notes):
    run = await inner.client.submit(submission(notes.url, [], [{"text": "Notes"}], {"paused": True}))
    with pytest.raises(WrongState, match=r"not paused|has finished"):
        await inner.client.call(methods.STEP, Step(run=run))
    assert run not in inner.runner.open


async def test_a_choice_is_bound_to_the_form_on_which_the_run_stopped(inner, notes):
    await inner.client.call(methods.ADD_TARGET, AddTarget(name="shared-notes", address=notes.url))
    inner.deciders = scripted("fill_name", pick("tap_save", 0.5))
    stopped = await inner.client.run("shared-notes", "save", expect=[notes.one_more], **ADA)
    inner.deciders = scripted("fill_name")
    await inner.client.run("shared-notes", "rename", values={"name": "Eve"})
    refused = await go_on(inner, stopped, option="tap_save")
    assert (refused.reason, notes.posts) == ("option_gone", []) and "has changed" in refused.advice
    gone = await go_on(inner, refused, option="tap_moon")
    assert (gone.reason, notes.posts) == ("option_gone", []) and "not on offer" in gone.advice
    await go_on(inner, gone, option="tap_save")
    assert [note["name"] for note in notes.notes] == ["Eve"]
    await inner.client.call(methods.REMOVE_TARGET, OfTarget(target="shared-notes"))


async def test_a_run_stopped_under_the_submit_floor_is_finished_by_choosing(inner, notes):
    inner.deciders = scripted("fill_name", pick("tap_save", 0.5))
    stopped = await inner.client.run(notes.url, "save", expect=[notes.one_more], **ADA)
    assert (stopped.reason, notes.posts) == ("below_floor", []) and stopped.result.continuable_seconds == 600
    child = await go_on(inner, stopped, option="tap_save")
    assert (child.verdict, child.parent, notes.notes[0]["name"]) == ("passed", stopped.run, "Ada")
    assert (await inner.client.wait(stopped.run)).verdict == "stopped"
    for run, complaint in ((stopped, "continued already"), (child, "is passed")):
        with pytest.raises(WrongState, match=complaint):
            await go_on(inner, run)


async def test_continuing_with_a_value_then_budget_then_other_words(inner, notes):
    inner.deciders = scripted("fill_name", "tap_help", "give_up")
    run = await inner.client.run(notes.url, "add a note", expect=[notes.one_more], budget={"steps": 1})
    assert run.reason == "value_missing"
    assert (run := await go_on(inner, run, **ADA)).reason == "over_budget"
    assert (run := await go_on(inner, run, budget=Budget(steps=5))).reason == "gave_up"
    inner.deciders.decider.entries = ["tap_save"]
    assert (await go_on(inner, run, goal="save it")).verdict == "passed"
    assert [note["name"] for note in notes.notes] == ["Ada"]


async def test_a_pause_and_a_kept_page_both_expire(notes):
    async with open_inner_daemon(Deciders(ByGoal()), "[limits]\npause_seconds = 0.1\nkeep_seconds = 0.1") as inner:
        inner.memory.serve(in_memory(notes), notes.url)
        stopped = await inner.client.wait(await paused(inner, notes, "tap_save"))
        assert (stopped.verdict, stopped.reason, notes.posts) == ("stopped", "pause_expired", [])
        while inner.runner._kept:  # noqa: ASYNC110
            await anyio.sleep(0.05)
        with pytest.raises(WrongState, match="no longer kept"):
            await go_on(inner, stopped)
