"""Whatever a decider claims, only checks that prove something make a run green."""

import anyio
import pytest

from jevd.daemon.deciders.decider import Deciders
from jevd.protocol.errors import InvalidParams
from jevd.protocol.events import CheckEvaluated
from jevd.protocol.screen import Control
from tests.fixtures.deciders import ByGoal, pick, scripted
from tests.fixtures.memory_target import MemoryApp
from tests.fixtures.static import serve_html

ADA = {"values": {"name": "Ada"}}
SAVE = "fill_name tap_save"


@pytest.fixture(autouse=True)
def goals_are_scripts(inner):
    inner.deciders = Deciders(ByGoal())


async def outcome(inner, *arguments, **fields):
    run = await inner.client.run(*arguments, **fields)
    return run.verdict, run.reason


async def test_a_pass_with_every_kind_of_check(inner, notes_in_browser):
    notes = notes_in_browser
    checks = [
        {"text": "Saved"},
        {"no_text": "Error"},
        {"title": "Notes"},
        {"url": "127.0.0.1"},
        {"control": "Name", "value": "{name}", "after_reload": True},
        {"script": "document.forms[0].name.value === values.name", "equals": True},
        {"http": f"{notes.url}api", "path": "notes[?name=='{name}'].name", "equals": ["{name}"]},
        notes.one_more,
    ]
    run = await inner.client.run(notes.url, SAVE, expect=checks, **ADA)
    assert (run.verdict, run.reason, run.result.steps) == ("passed", None, 2), run.advice
    assert [note["name"] for note in notes.notes] == ["Ada"]
    events = await inner.events(run.run)
    proofs = [each.proves for each in events if isinstance(each, CheckEvaluated)]
    assert proofs == [True, False, False, False, True, False, True, True]  # the script reads only what was typed
    step = ["step.observed", "step.decided", "step.acted"]
    assert [each.type for each in events if each.type not in ("check.evaluated", "target.connected")] == [
        *("run.queued", "run.started", "goal.started"),
        *(step * 2 + step[:2]),
        *("goal.finished", "run.finished"),
    ]


@pytest.mark.parametrize(
    ("check", "expected"),
    [({"text": "Saved"}, ("failed", "check_failed")), ({"text": "Notes"}, ("unverified", "checks_prove_nothing"))],
)
async def test_finishing_at_once_never_passes(inner, notes, check, expected):
    assert await outcome(inner, notes.url, "finish", expect=[check]) == expected


@pytest.mark.slow
async def test_nor_does_it_on_a_page_that_changes_by_itself(inner):
    page = (
        "<p id=p>Loading</p><script>setInterval(() => p.textContent = window.asked ? 'Ready' : 'Loading', 20)</script>"
    )
    with serve_html({"index.html": page}) as url:
        checks = [{"text": "Ready"}, {"script": "window.asked = window.seen; window.seen = true", "equals": True}]
        assert await outcome(inner, url, "finish", expect=checks, check_seconds=20) == ("unverified", "no_action")


async def test_a_run_needs_checks_that_did_not_hold_all_along(inner, notes):
    assert await outcome(inner, notes.url, SAVE, **ADA) == ("unverified", "no_checks")
    held = [{"title": "Notes"}, {"no_text": "Error"}, {**notes.one_more, "path": "`0`", "changes_by": 0}]
    assert await outcome(inner, notes.url, "tap_help", expect=held) == ("unverified", "checks_prove_nothing")


async def test_it_is_the_last_goal_that_needs_proof(inner, notes):
    proven = {"do": SAVE, "expect": [{"text": "Saved"}]}
    assert await outcome(inner, notes.url, proven, "tap_help", **ADA) == ("unverified", "no_checks")
    again = {"do": "tap_nothing", "expect": [{"text": "Saved"}]}
    assert await outcome(inner, notes.url, proven, again, values={"name": "Bo"}) == (
        "unverified",
        "checks_prove_nothing",
    )


async def test_a_later_goal_may_hold_the_checks_and_a_run_may_only_assert(inner, notes):
    assert await outcome(inner, notes.url, "fill_name", "tap_save", {"expect": [notes.one_more]}, **ADA) == (
        "passed",
        None,
    )
    assert await outcome(inner, notes.url, expect=[{"title": "Notes"}]) == ("passed", None)
    assert await outcome(inner, notes.url, expect=[{"title": "Note"}]) == ("failed", "check_failed")


async def test_a_failed_check_ends_the_run_before_later_goals(inner, notes):
    first = {"do": "tap_help", "expect": [{"text": "Nope"}]}
    run = await inner.client.run(notes.url, first, SAVE, **ADA)
    assert (run.verdict, run.result.goal, notes.posts) == ("failed", 1, [])


async def test_a_saved_that_saved_nothing_is_caught(inner, notes):
    notes.lose_writes = True
    for check in ({"control": "Name", "value": "Ada", "after_reload": True}, notes.one_more):
        assert await outcome(inner, notes.url, SAVE, expect=[{"text": "Saved"}, check], **ADA) == (
            "failed",
            "check_failed",
        )
    assert notes.posts == ["/notes"] * 2


async def test_typed_text_is_not_shown_text(inner, notes):
    assert await outcome(inner, notes.url, "fill_name", expect=[{"text": "Ada"}], **ADA) == ("failed", "check_failed")


async def test_a_back_end_that_cannot_be_read_ends_the_run_before_it_writes(inner, notes):
    gone = {**notes.one_more, "http": "http://127.0.0.1:9/"}
    assert await outcome(inner, notes.url, SAVE, expect=[gone], **ADA) == ("error", "check_unreachable")
    uncounted = {**notes.one_more, "path": "notes"}
    assert await outcome(inner, notes.url, SAVE, expect=[uncounted], **ADA) == ("error", "check_unreadable")
    assert notes.posts == []


@pytest.mark.parametrize(
    ("expect", "expected"),
    [
        ([], ("stopped", "not_done")),
        ([{"text": "Ask us"}], ("passed", None)),
        ([{"text": "Saved"}], ("failed", "check_failed")),
    ],
)
async def test_a_finish_needs_a_high_done_unless_checks_can_tell(inner, notes, expect, expected):
    inner.deciders = scripted("tap_help", pick("finish", done=0.5))
    assert await outcome(inner, notes.url, "get help", expect=expect) == expected


@pytest.mark.parametrize(
    ("goal", "check", "complaint"),
    [
        ("type {nmae}", {"text": "a"}, r"\{nmae\} has no value; did you mean \{name\}"),
        ("go", {"text": "{other}"}, r"\{other\} has no value"),
        ("go", {"text": "{blank}"}, "would say nothing"),
        ("go", {"state": "shop.state", "equals": 1}, "needs a flutter target"),
        ("go", {"http": "file:///etc/hosts", "equals": 1}, "starts with http"),
        ("go", {"http": "http://127.0.0.1:9/{key}", "equals": 1}, "secret cannot go"),
        ("go", {"http": "http://127.0.0.1:9/", "path": "[?", "equals": 1}, "not a JMESPath"),
        ("go", {"script": "document.title == '{name}'", "equals": True}, "values.name"),
    ],
)
async def test_mistakes_are_refused_before_anything_runs(inner, notes, goal, check, complaint):
    with pytest.raises(InvalidParams, match=complaint):
        await inner.client.run(
            notes.url, goal, expect=[check], values={"name": "Ada", "blank": ""}, secrets={"key": "k"}
        )


async def test_checks_look_anew_after_a_decider_took_its_time_to_finish(inner):
    def home(page):
        return [Control("save", "button", "Save"), page.store.get("said")]

    async def finish_slowly(question):
        app.store["said"] = "It was taken back"
        await anyio.sleep(0.1)
        return "finish"

    app = MemoryApp({"Home": home}, {"save": lambda page: page.store.update(said="Saved")})
    inner.deciders = scripted("tap_save", finish_slowly)
    ending = await outcome(inner, inner.memory.serve(app), "save", expect=[{"text": "Saved"}])
    assert ending == ("failed", "check_failed")
