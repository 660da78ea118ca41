"""Keys and line breaks, judged by what reached the test app."""

import json

import pytest

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.targets.flutter.keyboard import is_reformatted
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
        unfocused = await pilot.action("key", text="Backspace")
        await pilot.do("fill", "Subject", text="Later")
        await pilot.do("key", "Subject", text="Backspace")
        assert isinstance(await pilot.target.act(unfocused), Stale)
        await pilot.do("key", text="Control+Shift+Home")
        await pilot.do("key", text="Enter")
    backspace, control, shift, home = 0x100000008, 0x200000100, 0x200000102, 0x100000306
    pressed = [[logical for _, logical, _ in json.loads(keys)] for (keys,) in sent(app, "keys", "keys")]
    assert pressed == [[backspace], [control, shift, home]]
    assert app.store()["events"] == ["feedback Late"]


@pytest.mark.parametrize(
    ("text", "same", "other"),
    [
        (
            "12000",
            ["12,000", "12.000", "12 000", "$12,000.00", "12.000,00 €"],
            ["120.00", "1,200", "-12000", "12,000.5"],
        ),
        ("1234.5", ["1,234.5", "1.234,50"], ["12,345", "1,234"]),
        ("1234567", ["12,34,567", "123-4567", "(123) 4567"], ["1,234.567"]),
        ("ab12", ["AB 12"], ["ab1", "ab,12"]),
    ],
)
def test_a_formatter_may_respell_a_text_and_not_alter_it(text, same, other):
    assert [each for each in (*same, *other) if is_reformatted(text, each)] == same


async def test_what_marionette_cannot_do_is_refused_and_not_declared(app):
    async with open_pilot(app.address, probe=False) as pilot:
        await pilot.open_gallery("Feedback")
        assert {"visit", "hover"}.isdisjoint(pilot.target.operations) and "key" in pilot.target.operations
        before = app.actions()
        cases = (("key", None, "F2"), ("key", "Subject", "x"), ("key", "", "Space"), ("reload", None, None))
        for operation, name, text in cases:
            with pytest.raises(RunEnded) as ended:
                await pilot.do(operation, name, text=text)
            assert ended.value.reason == "unsupported"
        assert app.actions() == before
