"""Goals in words, through the whole loop, on an app in memory."""

import pytest

from jevd.daemon.deciders.decider import Deciders
from jevd.daemon.deciders.local.decider import LocalDecider
from jevd.protocol.screen import Control
from tests.fixtures.memory_target import MemoryApp


@pytest.fixture
def app(inner):
    def home(page):
        return [f"Members: {len(page.store)}", Control("join", "link", "Membership")]

    def form(page):
        return [
            Control("name", "textfield", "Name", form="form"),
            Control("plan", "dropdown", "Plan", choices=("Free", "Team"), form="form"),
            Control("news", "checkbox", "News", checked=False, form="form"),
            Control("save", "button", "Save", form="form", submits=True),
        ]

    inner.deciders = Deciders(LocalDecider())
    handlers = {"join": lambda page: page.go("Form"), "save": lambda page: page.store.append(dict(page.values))}
    return MemoryApp({"Home": home, "Form": form}, handlers, store=[])


async def test_each_clause_reaches_the_app_once(inner, app):
    goal = "open Membership, choose Team for Plan, tick News, type Ada into Name, press Enter and go back"
    run = await inner.client.run(inner.memory.serve(app), goal, expect=[{"text": "Members: 1"}])
    assert (run.verdict, app.store) == ("passed", [{"plan": "Team", "news": True, "name": "Ada"}]), run.advice
    assert len(app.actions) == 6


async def test_a_missing_control_stops_the_run_before_later_clauses(inner, app):
    run = await inner.client.run(inner.memory.serve(app), "open Membership, tick Offers and click Save")
    assert (run.verdict, run.reason, app.actions) == ("stopped", "not_found", [("tap", "join", None)])


@pytest.mark.parametrize(
    ("check", "verdict", "reason"),
    [
        ('I should see "Members: 1"', "passed", None),
        ("页面显示“Members: 1”", "passed", None),
        ("Members should be 1", "passed", None),
        ("Members should be 2", "failed", "check_failed"),
        ('verify that "Guests" is 1', "failed", "check_failed"),
        ("I should be on the Form page", "failed", "check_failed"),
        ("verify that the Membership link is visible", "unverified", "checks_prove_nothing"),
        # These may have been misread, so the app is not blamed.
        ("Guests should be 1", "stopped", "not_found"),
        ("Members should be shown in bold red", "stopped", "not_found"),
    ],
)
async def test_a_sentence_gives_the_verdict(inner, app, check, verdict, reason):
    goal = f"open Membership, click Save and go back. {check}"
    run = await inner.client.run(inner.memory.serve(app), goal, check_seconds=0)
    assert (run.verdict, run.reason) == (verdict, reason), run.advice


async def test_a_false_check_guards_the_steps_after_it(inner, app):
    goal = "open Membership, verify that News is ticked, click Save"
    run = await inner.client.run(inner.memory.serve(app), goal, check_seconds=0)
    assert (run.verdict, app.store) == ("failed", [])


async def test_a_remembered_value_is_typed(inner, app):
    goal = "remember Members as n, open Membership, type {n} into Name and save"
    await inner.client.run(inner.memory.serve(app), goal)
    assert app.store == [{"name": "0"}]


@pytest.mark.parametrize(("condition", "saved"), [("a dialog appears", []), ("News is unticked", [{}])])
async def test_a_step_waits_on_its_condition(inner, app, condition, saved):
    await inner.client.run(inner.memory.serve(app), f"open Membership. If {condition}, click Save")
    assert app.store == saved


async def test_before_saving_does_not_save_first(inner, app):
    run = await inner.client.run(inner.memory.serve(app), "open Membership. Before saving, type Ada into Name")
    assert (run.reason, app.actions) == ("needs_model", [])


async def test_two_readings_that_would_act_differently_are_both_shown(inner):
    labels = ("Save", "Continue", "Save and continue")
    app = MemoryApp({"Home": lambda page: [Control(each, "button", each) for each in labels]})
    inner.deciders = Deciders(LocalDecider())
    run = await inner.client.run(inner.memory.serve(app), "click Save and continue")
    assert (run.reason, app.actions) == ("ambiguous", [])
    assert '"Save and continue" button`, or `Tap the "Save" button, then Tap the "Continue"' in run.advice


@pytest.mark.parametrize(("wrote", "tier"), [(False, "tap"), (True, "submit")])
async def test_a_step_that_sent_a_write_is_recorded_as_a_submit(inner, wrote, tier):
    def follow(page):
        page.wrote = wrote
        page.say("Shown")

    app = MemoryApp({"Home": lambda page: [Control("more", "link", "Details"), page.said]}, {"more": follow})
    inner.deciders = Deciders(LocalDecider())
    run = await inner.client.run(inner.memory.serve(app), 'click Details, see "Shown"')
    assert [step.tier for step in run.result.recording.goals[0].steps] == [tier]
