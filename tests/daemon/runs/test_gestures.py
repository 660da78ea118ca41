"""Gestures that name more than one control, through the whole loop, on an app in memory."""

import pytest

from jevd.daemon.core.screen import Screen
from jevd.daemon.deciders.decider import Deciders
from jevd.daemon.deciders.local.decider import LocalDecider
from jevd.protocol.screen import Control, Text
from tests.fixtures.memory_target import MemoryApp
from tests.fixtures.screens import question


@pytest.fixture
def board(inner):
    def home(page):
        cards = [Control(name.lower(), "clickable", name, draggable=True) for name in page.store]
        return [Text("Doing", "heading"), *cards, Text("Done", "heading"), Control("bin", "button", "Bin"), page.said]

    inner.deciders = Deciders(LocalDecider())
    return MemoryApp({"Board": home}, {("drag", "login"): lambda page: page.say("Moved")}, store=["Notes", "Login"])


@pytest.mark.parametrize(
    ("goal", "end"),
    [
        ("drag Login onto Done", ("Done", None)),
        ('Drag and drop "Login" to the Done column', ("Done", None)),
        ("drag Login and drop it on the Bin button", ("bin", None)),
        ("drag Login in front of Notes", ("notes", "up")),
        ("move Login below Notes", ("notes", "down")),
        ("move Login to Done", ("Done", None)),
        ("把 Login 拖到 Done", ("Done", None)),
        ("将“Login”拖动到“Notes”上方", ("notes", "up")),
        ("拖拽 Login 到 Notes 之后", ("notes", "down")),
    ],
)
async def test_a_drag_reaches_the_app_with_both_its_ends(inner, board, goal, end):
    run = await inner.client.run(inner.memory.serve(board), goal, expect=[{"text": "Moved"}])
    assert (run.verdict, board.actions) == ("passed", [("drag", "login", end)]), run.advice


@pytest.mark.parametrize(
    ("goal", "risk", "reason", "said"),
    [
        ("drag Login onto Archive", {}, "not_found", '"Archive"'),
        ("drag Logout onto Done", {}, "not_found", '"Logout"'),
        ("drag Login onto Bin", {"never": ["Bin"]}, "not_offered", "`never`"),
        ("drag Login onto Done. Do not drag Login", {}, "not_offered", "Do not drag"),
    ],
)
async def test_a_drag_that_cannot_be_made_presses_nothing(inner, board, goal, risk, reason, said):
    run = await inner.client.run(inner.memory.serve(board), goal, risk=risk)
    assert (run.verdict, run.reason, board.actions) == ("stopped", reason, [])
    assert said in run.advice


async def test_a_recorded_drag_ends_where_it_did(inner, board):
    url, goal, expect = inner.memory.serve(board), "drag Login above Notes", [{"text": "Moved"}]
    recording = (await inner.client.run(url, goal, expect=expect)).result.recording
    (step,) = recording.goals[0].steps
    assert (step.tier, step.label, step.direction, step.to.label) == ("submit", "Login", "up", "Notes")
    board.store[:] = ["Login", "Other", "Notes"]
    run = await inner.client.run(url, goal, expect=expect, recording=recording, replay="frozen")
    assert (run.verdict, board.actions[1:]) == ("passed", [("drag", "login", ("notes", "up"))]), run.advice


@pytest.mark.parametrize(
    ("goal", "keys"),
    [
        ("Ctrl-click Bin", "Control"),
        ("Ctrl + Alt + click Bin", "Control+Alt"),
        ("Shift+click Bin", "Shift"),
        ("hold down Ctrl+Shift and click Bin", "Control+Shift"),
        ("click Bin while holding the Alt key", "Alt"),
        ("按住 Ctrl 键并点击 Bin", "Control"),
    ],
)
async def test_a_click_is_sent_and_recorded_with_the_keys_that_are_held(inner, board, goal, keys):
    board.handlers["modified_tap", "bin"] = lambda page: page.say("Picked")
    url, expect = inner.memory.serve(board), [{"text": "Picked"}]
    run = await inner.client.run(url, goal, expect=expect)
    assert run.verdict == "passed", run.advice
    await inner.client.run(url, goal, expect=expect, recording=run.result.recording, replay="frozen")
    assert board.actions == [("modified_tap", "bin", keys)] * 2


def test_a_model_is_offered_the_drags_that_a_free_goal_speaks_of():
    cards = [Control(name, "clickable", name, draggable=True) for name in ("Notes", "Login")]
    screen = Screen(controls=tuple(cards), texts=(Text("Doing", "heading"), Text("Done", "heading")))
    asked = question(screen, "Login is finished, so rearrange the board to have it under Done")
    drags = [each.sentence for each in asked.options if each.operation == "drag"]
    assert 'Drag the "Login" item onto "Done"' in drags
    assert not any("Doing" in each or each.startswith('Drag the "Notes"') for each in drags)


def test_a_model_is_offered_the_chords_and_held_keys_that_a_free_goal_speaks_of():
    screen = Screen(controls=(Control("bin", "button", "Bin"),))
    asked = question(screen, "bring the palette up by way of Ctrl+K so that a ctrl-click picks the right home")
    offered = {(each.operation, each.text) for each in asked.options if each.text}
    assert offered == {("key", "Control+k"), ("modified_tap", "Control")}
