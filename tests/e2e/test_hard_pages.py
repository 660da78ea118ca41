"""The hard pages through the daemon: from each goal with a decider that chooses rightly, and keyless from its steps.

Each page sets its own title to PASS or FAIL, and FAIL is final.
"""

import json
from pathlib import Path

import pytest

from jevd.daemon.core.decision import Decision
from jevd.daemon.core.view import View
from jevd.daemon.deciders.decider import Deciders
from jevd.daemon.deciders.local.decider import LocalDecider
from jevd.protocol import methods
from jevd.protocol.requests import AddTarget, Look, OfTarget
from tests.bench.browser_rotation import click_at_rotating_rows
from tests.fixtures.daemon import open_inner_daemon
from tests.fixtures.static import serve_folder

PAGES = Path(__file__).parents[1] / "fixtures" / "pages"
CASES = json.loads((PAGES / "cases.json").read_text())
# For each step, what the sentence of the right option holds. The text to type must be on offer: none comes from here.
RIGHT_CHOICES = {
    "shadow-open": [('Type "SPRING20"', "Coupon code"), ("Apply coupon",)],
    "shadow-closed": [('Type "Orion"', "New name"), ("Rename workspace",)],
    "iframe-same": [('Type "ada@example.com"', "Email address"), ("Subscribe",)],
    "iframe-cross": [('Type "90210"', "Postcode"), ("Check delivery",)],
    "popup": [("Connect calendar",), ("Allow access",)],
    "upload": [('Attach "receipt.txt"',), ("Submit claim",)],
    "confirm": [("Discard draft",), ('"OK"',)],
    "select": [('Select "Slovenia"',), ("Save country",)],
    "combobox": [('Type "Portland', "Destination"), ('Tap the "Portland, Maine"',), ("Search trips",)],
    "contenteditable": [('Type "Ship on Friday"',), ("Save note",)],
    "date": [('Type "', "2031", "Visit date"), ("Book visit",)],
    "div-click": [('"Team"',)],
    "hover-menu": [("Hover", "Reports"), ("Tap", "Tax summary")],
    "control-900": [('"Locker 900"',)],
    "virtual-list": [('find "INV-1137"',), ("Open INV-1137",)],
    "inner-scroll": [("Accept terms",)],
    "cookie-overlay": [("Reject optional cookies",), ("Add to basket",)],
    "ticker": [('Type "250"', "Alert price"), ("Create alert",)],
    "reorder-timer": [("Claim", "Broken chair")],
    "reorder-on-approach": [("Stop", "Weekly digest")],
    "same-delete": [("Delete", "Chen Wei | Finance")],
    "slow-save": [('Type "Samira"', "Display name"), ("Save profile",)],
    "styled-checkbox": [("Tick", "Weekly digest"), ("Save settings",)],
    "password": [('Type "reader"', "Username"), ('Type "', 'into the "Password"'), ("Sign in",)],
    "missing-record": [("Deactivate", "Maria Lopez")],
}


class RightDecider:
    """Picks among the options that a model would see, and gives up when the right one is not there."""

    name = "scripted"

    def __init__(self, choices):
        self.choices = choices

    def asks_model(self, question):
        return False

    async def decide(self, question):
        if len(question.history) == len(self.choices):
            return Decision("finish", self.name, 1, done=1)
        wanted, options = self.choices[len(question.history)], View(question).options
        right = [each.key for each in options if all(part in each.sentence for part in wanted)]
        advice = f"No option holds {wanted}: {[each.sentence for each in options][:20]}"
        return Decision(right[0], self.name, 1) if right else Decision("give_up", self.name, 1, advice=advice)


@pytest.fixture(scope="module")
def site():
    with serve_folder(PAGES) as url:
        yield url


@pytest.fixture(scope="module")
async def inner():
    async with open_inner_daemon(Deciders(LocalDecider())) as daemon:
        yield daemon


async def drive(inner, url, goal, **fields):
    """The run, and the title that the page has afterwards."""
    await inner.client.call(methods.ADD_TARGET, AddTarget(name="page", address=url))
    try:
        run = await inner.client.run("page", goal, **fields)
        return run, (await inner.client.call(methods.LOOK, Look(target="page"))).title
    finally:
        await inner.client.call(methods.REMOVE_TARGET, OfTarget(target="page"))


@pytest.mark.parametrize("wording", ["goal", "steps"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
async def test_a_hard_page_behaves(inner, site, case, wording):
    inner.deciders = Deciders(RightDecider(RIGHT_CHOICES[case["name"]]) if wording == "goal" else LocalDecider())
    files = {"receipt.txt": (PAGES / "receipt.txt").read_bytes()} if case["name"] == "upload" else {}

    run, title = await drive(inner, site + case["page"], case[wording], expect=[{"title": "PASS"}], files=files)

    if case["expect"] == "pass":
        assert (run.verdict, title) == ("passed", "PASS"), run.advice
    else:
        reason = "gave_up" if wording == "goal" else "not_found"
        acted = {each.operation for each in await inner.events(run.run) if each.type == "step.acted"}
        assert (run.verdict, run.reason, acted - {"wait"}) == ("stopped", reason, set()), run.advice
        assert "Maria Lopez" in run.advice and title not in ("PASS", "FAIL")


@pytest.mark.parametrize("redraw", ["cells", "rows"])
async def test_clicks_at_rotating_rows_hit_no_wrong_one_and_each_withheld_has_its_cause(inner, redraw):
    fates, causes = await click_at_rotating_rows(inner, 60, redraw)
    assert (fates["wrong"], fates["unknown"]) == (0, 0)
    assert causes and all(causes)
