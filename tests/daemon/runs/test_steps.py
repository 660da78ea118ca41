"""The step loop, with deciders that are unsure, wrong or slow."""

import anyio
import msgspec
import pytest

from jevd.daemon.core.decision import Usage
from jevd.daemon.deciders.decider import Deciders, Written
from jevd.protocol import methods
from jevd.protocol.events import RunStarted, StepRefereed, StepStale
from jevd.protocol.requests import AddTarget, Look, OfTarget
from jevd.protocol.screen import Control
from tests.fixtures.deciders import Scripted, for_ever, pick, scripted
from tests.fixtures.memory_target import MemoryApp
from tests.fixtures.static import serve_html

ADA = {"values": {"name": "Ada"}}


class Referee:
    def __init__(self, option):
        self.option = option

    async def pick(self, question, unsure):
        return pick(self.option)


async def test_an_unsure_submit_stops_with_nothing_written_and_no_referee(inner, notes):
    unsure = pick("tap_save", 0.69, probabilities={"tap_save": 0.7, "tap_help": 0.3})
    inner.deciders = Deciders(Scripted(unsure), referee=Referee("tap_save"))
    run = await inner.client.run(notes.url, "save")
    assert (run.verdict, run.reason, notes.posts) == ("stopped", "below_floor", [])
    assert [(each.option, each.probability) for each in run.top] == [("tap_save", 0.7), ("tap_help", 0.3)]
    assert "0.69" in run.advice and "0.70" in run.advice


async def test_floors_are_settings_of_the_run(inner, notes):
    inner.deciders = scripted(pick("tap_save", 0.5))
    assert (
        await inner.client.run(notes.url, "save", expect=[notes.one_more], floors={"submit": 0.5})
    ).verdict == "passed"


@pytest.mark.parametrize(
    ("second", "verdict"), [("tap_help", "passed"), ("tap_save", "stopped"), ("finish", "stopped")]
)
async def test_a_referee_may_only_pick_what_can_be_undone(inner, notes, second, verdict):
    inner.deciders = Deciders(Scripted(pick("tap_nothing", 0.2, commits=0.1)), referee=Referee(second))
    run = await inner.client.run(notes.url, "get help", expect=[{"text": "Ask us"}])
    assert (run.verdict, notes.posts) == (verdict, [])
    (refereed,) = [each for each in await inner.events(run.run) if isinstance(each, StepRefereed)]
    assert (refereed.option, refereed.accepted) == (second, verdict == "passed")


@pytest.mark.parametrize(
    ("option", "goal", "fields"),
    [
        ("tap_delete_account", "tidy up", {"risk": {"never": ["Delete account"]}}),
        ("tap_delete_account", "tidy up but do not delete the account", {}),
        ("tap_elsewhere", "leave", {}),
    ],
)
async def test_what_is_ruled_out_cannot_be_picked(inner, notes, option, goal, fields):
    inner.deciders = scripted(option)
    run = await inner.client.run(notes.url, goal, **fields)
    assert (run.verdict, run.reason, notes.posts) == ("error", "invalid_decision", [])


async def test_a_field_with_no_text_is_named(inner, notes):
    inner.deciders = scripted("fill_name")
    run = await inner.client.run(notes.url, "fill in the form")
    assert (run.verdict, run.reason) == ("stopped", "value_missing") and '"Name"' in run.advice


async def test_the_writer_is_asked_once_a_form_and_its_text_stays_text(inner, notes):
    asked = []

    class Writer:
        async def write(self, question, fields):
            asked.append([each.label for each in fields])
            return Written({each.id: "{token}" for each in fields}, Usage())

    inner.deciders = Deciders(Scripted("fill_name", "tap_save", as_model=True), Writer())
    run = await inner.client.run(notes.url, "add a note", expect=[notes.one_more], secrets={"token": "maple-kite-42"})
    assert (run.verdict, asked, notes.notes[0]["name"]) == ("passed", [["Name"]], "{token}")


@pytest.mark.parametrize("budget", [{"steps": 1}, {"decisions": 1}, {"cost": 0.01}])
async def test_budgets(inner, notes, budget):
    inner.deciders = scripted(pick("fill_name", usage=Usage(cost=0.01)), "tap_save")
    run = await inner.client.run(notes.url, "save", budget=budget, **ADA)
    assert (run.verdict, run.reason, notes.posts) == ("stopped", "over_budget", [])
    assert f"budget.{next(iter(budget))}" in run.advice


async def test_the_time_budget_ends_a_decider_that_hangs(inner, notes):
    inner.deciders = scripted(for_ever)
    run = await inner.client.run(notes.url, "save", budget={"seconds": 0.5})
    assert (run.verdict, run.reason) == ("stopped", "over_budget")


async def test_a_run_that_goes_in_circles_is_stopped(inner, notes):
    inner.deciders = scripted(*["toggle_pinned"] * 50)
    run = await inner.client.run(notes.url, "pin it")
    assert (run.verdict, run.reason, run.result.steps) == ("stopped", "no_progress", 7)


async def test_a_fault_in_a_decider_ends_only_its_run(inner, notes):
    async def broken(question):
        raise RuntimeError("a bug")

    inner.deciders = scripted(broken)
    assert (await inner.client.run(notes.url, "save")).reason == "internal_error"
    assert (await inner.client.run(notes.url, expect=[{"title": "Notes"}])).verdict == "passed"


@pytest.mark.parametrize(("names", "rebound"), [(["Bob", "Ann"], True), (["Ann", "Cy"], False)])
async def test_a_decision_is_rebound_if_its_option_moved_and_dropped_if_it_went(inner, names, rebound):
    def rows(page):
        return [*(Control(f"{at}", "button", "Remove", row=(name,)) for at, name in enumerate(page.store)), page.said]

    def remover(at):
        return lambda page: page.say(f"Gone: {page.store.pop(at)}")

    async def while_the_rows_change(question):
        if "tap_remove_bob" not in question.by_key:
            return "give_up"
        app.store[:] = names
        return "tap_remove_bob"

    app = MemoryApp({"People": rows}, {"0": remover(0), "1": remover(1)}, store=["Ann", "Bob"])
    inner.deciders = scripted(while_the_rows_change)
    run = await inner.client.run(inner.memory.serve(app), "remove Bob", expect=[{"text": "Gone: Bob"}])
    (stale,) = [each for each in await inner.events(run.run) if isinstance(each, StepStale)]
    assert (stale.rebound, run.result.decisions, run.result.steps) == (rebound, 2, int(rebound)) and stale.cause
    assert (run.verdict, app.store) == (("passed", ["Ann"]) if rebound else ("stopped", names))


@pytest.mark.slow
async def test_the_next_decision_starts_while_the_screen_settles(inner):
    page = """<button onclick="this.textContent = 'Open'; this.style.marginLeft = '300px'"
        style="transition: margin 2s" ontransitionend="window.settled = true">Menu</button>"""
    settled = []

    async def note_the_page(question):
        (run,) = inner.runner.open.values()
        settled.append(await next(iter(run.targets.values())).read_script("Boolean(window.settled)", {}))
        await anyio.sleep(0.05)
        return "finish"

    inner.deciders = scripted("tap_menu", note_the_page, as_model=True)
    with serve_html({"index.html": page}) as url:
        run = await inner.client.run(url, "open the menu", expect=[{"text": "Open"}])
    assert (run.verdict, run.result.decisions, settled) == ("passed", 2, [False])


@pytest.mark.parametrize(
    ("goal", "fields"),
    [
        ("type {password} into Password", {"secrets": {"password": "maple kite&42"}}),
        ("type {password} into Password", {"values": {"password": "maple kite&42"}}),
        ('sign in with password "maple kite&42"', {}),
    ],
)
async def test_a_secret_reaches_the_keystroke_and_nothing_else(inner, notes_in_browser, capfd, goal, fields):
    notes = notes_in_browser
    notes.reply = "Wrong password {password}"
    inner.deciders = scripted("fill_password", "tap_save")
    await inner.client.call(methods.ADD_TARGET, AddTarget(name="notes", address=notes.url))
    checks = [{"text": "Wrong password"}, {"http": f"{notes.url}api", "equals": None}, {"no_text": "maple kite&42"}]
    run = await inner.client.run("notes", goal, expect=checks, screenshots="all", **fields)
    looked = await inner.client.call(methods.LOOK, Look(target="notes", screenshot=True))
    await inner.client.call(methods.REMOVE_TARGET, OfTarget(target="notes"))

    assert (run.verdict, notes.notes[0]["password"]) == ("failed", "maple kite&42")
    assert run.result.screenshot and looked.screenshot
    events = await inner.events(run.run)
    told = msgspec.json.encode([events, run, looked]) + "".join(capfd.readouterr()).encode()
    stored = b"".join(file.read_bytes() for file in inner.home.glob("journal*"))
    assert b"Wrong password {password" in told and b"maple" not in told + stored
    assert any(each.warnings for each in events if isinstance(each, RunStarted)) == (not fields)
