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
