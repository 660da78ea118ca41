"""The tools through the SDK's client, on apps in memory, judged by what the app's back end holds."""

from contextlib import asynccontextmanager

import pytest

from jevd.clients.exploring.explorer import Setup
from jevd.clients.mcp.tools import make_server
from jevd.clients.suites import load_suite
from jevd.protocol import methods
from jevd.protocol.screen import Control, Text
from tests.fixtures.agent import agent_of
from tests.fixtures.daemon import open_inner_daemon
from tests.fixtures.memory_target import MemoryApp
from tests.fixtures.notes_app import in_memory, open_notes
from tests.fixtures.systems import link_or_skip

SECRET = "tr0ub4dor&three"
SUITE = "notes.jevd.yaml"


@pytest.fixture
def notes():
    with open_notes() as app:
        yield app


@pytest.fixture
async def inner():
    async with open_inner_daemon(settings="check_seconds = 0.1") as running:
        yield running


@pytest.fixture
def explore(inner, notes, tmp_path):
    @asynccontextmanager
    async def opened(app=None, **setup):
        target = inner.memory.serve(app) if app else inner.memory.serve(in_memory(notes), notes.url)
        server = make_server(Setup(tmp_path, **setup), inner.connect)
        async with agent_of(server, target=target, suite=SUITE) as agent:
            yield agent

    return opened


def sentences(folder):
    return [each.goal.do for each in load_suite(folder / SUITE).tests[-1].goals]


async def test_steps_become_a_test_that_replays_and_can_fail(explore, notes, tmp_path):
    async with explore() as agent:
        assert set(agent.takes) == {"look", "act", "do", "save_test", "run", "prove", "restart", "reload"}
        assert "tap_save!" in await agent.call("look")
        await agent.act("fill_name", "Bea")
        await agent.act("fill_name", "Ada {unique}")
        await agent.act("toggle_pinned")
        await agent.act("wait")
        assert "Saved" in await agent.act("tap_save!")
        assert [each["pinned"] for each in notes.notes] == ["on"]
        await agent.call("save_test", name="adds", expect=[notes.one_more])
        said = ['type "Bea" into Name', 'type "Ada {unique}" into Name', "tick Pinned", "click Save"]
        assert sentences(tmp_path) == said
        assert "passed (replayed)" in await agent.call("run", frozen=True)
        assert len({each["name"] for each in notes.notes}) == 3
        assert "fault_missed" in await agent.call("prove", test="adds")
        notes.lose_writes = True
        assert (await agent.call("run")).startswith("1 failed\nfailed (check")


async def test_a_test_that_its_checks_do_not_prove_is_not_saved(explore, notes, tmp_path):
    async with explore() as agent:
        assert "nothing to save" in await agent.refused("save_test", name="adds", expect=[{"text": "Saved"}])
        await agent.act("tap_save")
        assert "has a check" in await agent.refused("save_test", name="adds", expect=[])
        assert "not a check" in await agent.refused("save_test", name="adds", expect=[{"txt": "Saved"}])
        assert "prove nothing" in await agent.refused("save_test", name="adds", expect=[{"text": "Notes"}])
        assert not list(tmp_path.iterdir())
        await agent.call("save_test", name="adds", expect=[notes.one_more])


async def test_saving_keeps_the_suite_and_refuses_a_name_that_is_taken(explore, notes, tmp_path):
    before = f"# Ours.\ntarget: {notes.url}\ntests:\n  - name: old  # keep\n    goals: [{{do: click Help}}]\n"
    (tmp_path / SUITE).write_text(before)
    async with explore() as agent:
        await agent.act("tap_save")
        assert "already" in await agent.refused("save_test", name="old", expect=[{"text": "Saved"}])
        assert len(notes.notes) == 1
        notes.lose_writes = True
        assert "is failed" in await agent.refused("save_test", name="new", expect=[notes.one_more])
        assert (tmp_path / SUITE).read_text() == before
        await agent.call("save_test", name="new", expect=[{"text": "Saved"}])
    assert (tmp_path / SUITE).read_text().startswith(before)


@pytest.mark.parametrize("by_link", [False, True])
async def test_files_stay_under_the_folder(explore, notes, tmp_path, tmp_path_factory, by_link):
    outside = tmp_path_factory.mktemp("outside")
    suites, folder = (f"../{outside.name}/{SUITE}", str(outside / SUITE)), str(outside)
    if by_link:
        link_or_skip(tmp_path / "link", outside)
        link_or_skip(tmp_path / "own.jevd.lock.json", outside / "lock")
        suites, folder = (f"link/{SUITE}", "own.jevd.yaml"), "link"
    async with explore() as agent:
        await agent.act("tap_save")
        for suite in suites:
            assert "is outside" in await agent.refused("save_test", suite=suite, name="a", expect=[notes.one_more])
        assert "is outside" in await agent.refused("run", suite=folder)
    assert not list(outside.iterdir())


async def test_never_patterns_and_origins_hold(explore, notes, tmp_path):
    test = "tests: [{name: wipes, goals: [{do: click Delete account, expect: [{text: Saved}]}]}]"
    (tmp_path / SUITE).write_text(f"target: {notes.url}\n{test}\n")
    async with explore(never=("Delete account",)) as agent:
        options = (await agent.call("look")).partition("options:")[2]
        assert "delete" not in options and "elsewhere" not in options
        for option in ("tap_delete_account", "tap_elsewhere", "finish"):
            assert "tap_help" in await agent.refused("act", option=option)
        assert (await agent.call("do", goal="click Delete account")).startswith("stopped")
        assert (await agent.call("run")).startswith("1 stopped")
    assert notes.posts == []


@pytest.mark.parametrize("is_declared", [True, False])
async def test_a_password_stays_a_placeholder(explore, inner, notes, tmp_path, is_declared):
    notes.reply = "Saved {password}"
    declared = {"secrets": {"password": SECRET}, "variables": {"password": "PW"}} if is_declared else {}
    async with explore(**declared) as agent:
        await agent.act("fill_password", "{password}" if is_declared else SECRET)
        assert "Saved {password}" in await agent.act("tap_save")
        said = await agent.call("save_test", name="adds", expect=[notes.one_more])
        assert f"reads {'PW' if is_declared else 'PASSWORD'} from" in said
    assert [each["password"] for each in notes.notes] == [SECRET] * 2
    journal = [repr(event) async for event in inner.client.history()]
    assert SECRET not in "".join([*agent.replies, *journal, *(each.read_text() for each in tmp_path.iterdir())])


async def test_an_option_whose_row_has_changed_gives_the_fresh_options(explore):
    names, deleted = ["ann", "bob"], []

    def screen(_):
        return [Control(f"d{at}", "button", "Delete", row=(name, "Delete")) for at, name in enumerate(names)]

    app = MemoryApp({"People": screen}, {f"d{at}": lambda _, at=at: deleted.append(names[at]) for at in (0, 1)})
    async with explore(app) as agent:
        await agent.call("look")
        names[0] = "cy"
        assert "tap_delete_cy" in await agent.refused("act", option="tap_delete_ann")
        assert deleted == []
        await agent.act("tap_delete_cy")
    assert deleted == ["cy"]


async def test_a_submit_is_bound_to_the_form_that_was_shown(explore, inner, notes):
    async with explore() as agent:
        await agent.act("fill_name", "Ada")
        inner.memory.targets[0].page.values["name"] = "Eve"
        assert '"Eve"' in await agent.refused("act", option="tap_save")
    assert notes.posts == []


async def test_the_daemon_keeps_the_state_and_the_steps(explore, inner, notes, tmp_path):
    async with explore() as agent:
        await agent.call("do", goal="type {who} into Name", values={"who": "Bea"})
        await agent.call("do", goal="type {who} into Name", values={"who": "Ada"})
        assert (await agent.call("do", goal="tick Pinned and click Xyzzy")).startswith("stopped")
    async with explore() as agent:
        await agent.act("tap_save")
        await agent.call("save_test", name="adds", expect=[notes.one_more])
    assert [(each["name"], each["pinned"]) for each in notes.notes] == [("Ada", "on")] * 2
    said = ["type {who} into Name", "type {who_2} into Name", 'Tick the "Pinned" checkbox', "click Save"]
    assert sentences(tmp_path) == said
    assert ["click Save"] in [each.goals for each in (await inner.client.call(methods.LIST_RUNS)).runs]


@pytest.mark.parametrize(
    "text", ['a "b" and click Help', '“a” 「b」 "c"', "  two  spaces", "台灯，点击保存", "{{x}} \\n"]
)
async def test_text_stays_text(explore, notes, text):
    async with explore() as agent:
        await agent.act("fill_name", text)
        await agent.act("tap_save")
        notes.notes.append({"name": ""})
        await agent.call("save_test", name="adds", expect=[notes.one_more])
    assert [each["name"] for each in notes.notes[::2]] == [text.replace("{{x}}", "{x}")] * 2


async def test_a_long_dropdown_is_one_option_that_takes_its_entry(explore):
    entries = tuple(f"A city with a long name, number {number}" for number in range(200))
    app = MemoryApp({"Trip": lambda _: [Text("Trip"), Control("city", "dropdown", "City", value="", choices=entries)]})
    async with explore(app) as agent:
        assert len(await agent.call("look")) < 1000
        assert "needs an entry" in await agent.refused("act", option="select_city", text="Cork")
        assert f'"City" = "{entries[177]}"' in await agent.act("select_city", entries[177])


async def test_a_goal_gives_its_verdict_and_keeps_its_checks(explore, notes, tmp_path):
    one_more = notes.one_more | {"http": "/api"}
    async with explore() as agent:
        assert (await agent.call("do", goal="click Help", expect=[{"text": "Nope"}])).startswith("failed")
        assert (await agent.call("do", goal="click Save", expect=[one_more])).startswith("passed")
        await agent.call("save_test", name="adds", expect=[])
    assert [len(each.goal.expect) for each in load_suite(tmp_path / SUITE).tests[0].goals] == [0, 1]


async def test_bad_input_is_named(explore):
    async with explore() as agent:
        assert "not an address" in await agent.refused("look", target="no such thing")
        assert "needs `text`" in await agent.refused("act", option="fill_name")
        assert "takes no text" in await agent.refused("act", option="tap_help", text="x")
        assert "{pin} is none of" in await agent.refused("act", option="fill_name", text="{pin}")
        assert "ends in .jevd.yaml" in await agent.refused("save_test", suite="a.py", name="a", expect=[])
        assert SUITE in await agent.refused("run")
