"""Keys and line breaks, judged by what reached the test app."""

import pytest

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.targets.target import Stale
from tests.fixtures.flutter_app import open_flutter_app
from tests.fixtures.flutter_pilot import open_pilot

pytestmark = pytest.mark.slow


@pytest.fixture
def app():
    """A new one for each test, as an app lists its actions across restarts. Only marionette 0.7 submits on Enter."""
    with open_flutter_app(listing="0.7") as running:
        yield running


def sent(app, name, *fields):
    return [tuple(each["params"].get(field) for field in fields) for each in app.actions() if each["action"] == name]


@pytest.mark.parametrize("probe", [True, False], ids=["probe", "listing"])
async def test_only_a_field_of_several_lines_takes_a_line_break(app, probe):
    async with open_pilot(app.address, probe=probe) as pilot:
        await pilot.open_gallery("Feedback")
        with pytest.raises(RunEnded) as ended:
            await pilot.do("fill", "Subject", text="a\nb")
        assert ended.value.reason == "value_refused"
        await pilot.do("fill", "Subject", text="Late\r\n")
        await pilot.do("fill", "Message", text="a\r\nb")
    assert sent(app, "enterText", "input") == [("Late",), ("a\nb",)]
    assert app.store()["events"] == []


async def test_keys_reach_a_field_or_the_focus(app):
    async with open_pilot(app.address) as pilot:
        await pilot.open_gallery("Feedback")
        await pilot.do("fill", "Subject", text="Later")
        unfocused = await pilot.action("key", text="Backspace")
        await pilot.do("key", "Subject", text="Backspace")
        assert isinstance(await pilot.target.act(unfocused), Stale)
        await pilot.do("key", text="Control+Shift+Home")
        await pilot.do("key", text="Enter")
    assert sent(app, "pressKey", "key", "modifiers") == [
        ("backspace", None),
        ("home", "control,shift"),
        ("enter", None),
    ]
    assert app.store()["events"] == ["feedback Late"]


async def test_what_marionette_cannot_do_is_refused_and_not_declared(app):
    async with open_pilot(app.address) as pilot:
        await pilot.open_gallery("Feedback")
        assert {"reload", "visit", "hover"}.isdisjoint(pilot.target.operations) and "key" in pilot.target.operations
        before = app.actions()
        cases = (("key", None, "F2"), ("key", "Subject", "x"), ("key", "Send", "Space"), ("reload", None, None))
        for operation, name, text in cases:
            with pytest.raises(RunEnded) as ended:
                await pilot.do(operation, name, text=text)
            assert ended.value.reason == "unsupported"
        assert app.actions() == before
