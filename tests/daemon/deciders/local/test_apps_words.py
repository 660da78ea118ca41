"""Words that people use of a phone's screen."""

import pytest

from jevd.daemon.deciders.decider import Deciders
from jevd.daemon.deciders.local.decider import LocalDecider
from jevd.protocol.screen import Control
from tests.fixtures.daemon import open_inner_daemon
from tests.fixtures.memory_target import MemoryApp

CONTROLS = [
    Control("heart", "button", hint="favorite"),
    Control("wipe", "button", "Clear"),
    Control("day", "button", "15"),
    "Range",
    Control("week", "button", "Week", selected=False),
    Control("picker", "button", "Show time picker"),
]


@pytest.fixture(scope="module")
async def inner():
    async with open_inner_daemon(Deciders(LocalDecider()), "check_seconds = 0") as daemon:
        yield daemon


@pytest.mark.parametrize(
    ("goal", "tapped"),
    [
        ("tap the heart", ["heart"]),
        ("点击爱心图标", ["heart"]),
        ("tap the cross icon", []),
        ("tap the 15th", ["day"]),
        ("选择 15 号", ["day"]),
        ("select Week in Range", ["week"]),
        ("scroll down to Show time picker and tap it", ["picker"]),
        ('I should see "Range" and a "Week" button. Tap Week', ["week"]),
    ],
)
async def test_each_reaches_its_control(inner, goal, tapped):
    app = MemoryApp({"Home": lambda _: CONTROLS})
    run = await inner.client.run(inner.memory.serve(app), goal)
    assert [name for _, name, _ in app.actions] == tapped, run.advice
