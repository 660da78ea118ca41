"""Actions on the test app, judged by what the app says happened."""

import dataclasses

import anyio
import msgspec
import pytest

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.targets.target import Action, Stale, TargetError, Unknown, Unreadable
from tests.fixtures.flutter_app import open_flutter_app
from tests.fixtures.flutter_app.tasks import EMAIL, PASSWORD
from tests.fixtures.flutter_pilot import open_pilot

both_sights = pytest.mark.parametrize("probe", [True, False], ids=["probe", "listing"])


def texts(screen):
    return [each.text for each in screen.texts]


@both_sights
async def test_settling_waits_for_a_request_that_only_disables_its_button(app, probe):
    async with open_pilot(app.address, probe=probe) as pilot:
        await pilot.do("fill", "Email", text=EMAIL)
        screen = await pilot.do("fill", "Password", text=PASSWORD)
        assert [each.secret for each in screen.controls[:2]] == [False, True]
        assert (await pilot.do("tap", "signin_button")).title == "Shop"
        assert (await pilot.target.read_state("shop.state"))["signedIn"]


@both_sights
async def test_a_shared_key_does_not_hit_the_wrong_row(app, probe):
    async with open_pilot(app.address, probe=probe) as pilot:
        await pilot.open_gallery("Buttons")
        await pilot.do("tap", "add", row="Eggs")
        await pilot.do("long_press", "Rating")
        await pilot.do("tap", "throw_button")
        assert app.store()["events"] == ["add Eggs", "rating long"]
        assert [each.message for each in pilot.events[1:]] == ["Exception caught by gesture: Bad state: boom"]
    async with open_pilot(app.address, probe=probe) as pilot:
        assert pilot.told == ["TargetConnected"]  # DDS has replayed that error


async def test_toggles_and_a_dropdown(app):
    async with open_pilot(app.address) as pilot:
        await pilot.open_gallery("Controls")
        for label in ("Gift wrap", "Newsletter", "Express"):
            screen = await pilot.do("toggle", label)
        assert [each.label for each in screen.controls if each.checked] == ["Gift wrap", "Newsletter", "Express"]
        for label in ("Size", "Large", "Apply"):
            await pilot.do("tap", label)
    assert app.store()["events"] == ["gift wrap on", "newsletter on", "shipping Express", "size Large"]


async def test_fills_are_read_back_and_a_control_off_screen_is_scrolled_to(app):
    async with open_pilot(app.address) as pilot:
        await pilot.open_gallery("Form")
        for label, text in {"Label": "[1, a]", "Street": "王 😀", "Notes": "null", "Postcode": "10491"}.items():
            await pilot.do("fill", label, text=text)
        await pilot.do("fill", "Door PIN", text="😀123")
        await pilot.do("tap", "Save")
        for label, why in (("Postcode", "only part of the text"), ("Country", "read-only")):
            with pytest.raises(RunEnded, match=why) as ended:
                await pilot.do("fill", label, text="987654321")
            assert ended.value.reason == "value_refused" and "98765" not in ended.value.advice
        await pilot.do("tap", "Delete address")
    assert app.store()["events"] == ["saved [1, a]|王 😀|null|10491", "address deleted"]


async def test_without_the_probe_an_unkeyed_field_is_filled_through_the_focus(app):
    async with open_pilot(app.address, probe=False) as pilot:
        await pilot.open_gallery("Form")
        await pilot.do("fill", "label_field", text="Home")
        outcome = await pilot.target.act(await pilot.action("fill", "", text="1 Mill Lane"))
        assert "cannot be read back" in outcome.note
        await pilot.do("tap", "save_button")
    assert app.store()["events"] == ["saved Home|1 Mill Lane||"]


async def test_a_broken_binding_sends_nothing(app):
    async with open_pilot(app.address) as pilot:
        submit = await pilot.action("tap", "Sign in")
        submit = dataclasses.replace(submit, fields=submit.screen.fields_beside(submit.control))
        toggle = await pilot.action("toggle", "Remember me")
        await pilot.do("toggle", "Remember me")
        sent = len(app.actions())
        assert await pilot.target.act(submit) == Stale("a value in its form changed")
        assert await pilot.target.act(toggle) == Stale("its state changed")
        assert len(app.actions()) == sent
        await pilot.open_gallery("Buttons")
        assert await pilot.target.act(toggle) == Stale("the control is gone")


@both_sights
async def test_back_is_never_sent_on_the_root_route(app, probe):
    async with open_pilot(app.address, probe=probe) as pilot:
        await pilot.open_gallery("Buttons")
        await pilot.do("back")
        root = await pilot.do("back")
        sent = len(app.actions())
        assert root.title == "Sign in" and not root.can_go_back
        assert isinstance(await pilot.target.act(Action("back", dataclasses.replace(root, can_go_back=True))), Stale)
        assert len(app.actions()) == sent


@both_sights
async def test_a_row_is_swiped_away(app, probe):
    async with open_pilot(app.address, probe=probe) as pilot:
        await pilot.open_gallery("Swipes")
        await pilot.do("swipe", "Eggs", direction="left")
    assert app.store()["events"] == ["dismissed Eggs"]


async def test_a_debounce_is_waited_out_and_the_keyboard_is_closed(app):
    async with open_pilot(app.address) as pilot:
        await pilot.open_gallery("Search")
        await pilot.do("fill", "Query", text="Bob")
        await pilot.do("tap", "Delete")
        app.show_keyboard()
        assert (await pilot.target.act(await pilot.action("tap", "Done"))).note == "the keyboard was closed first"
    assert app.store()["events"] == ["deleted Bob", "done"]


async def test_a_snackbar_over_the_button_is_waited_out(app):
    async with open_pilot(app.address) as pilot:
        await pilot.open_gallery("Snackbar")
        assert "Item removed" in texts(await pilot.do("tap", "Remove"))
        await pilot.do("tap", "Checkout")
    assert app.store()["events"] == ["checkout"]


@both_sights
async def test_a_busy_screen_is_waited_out(app, probe):
    async with open_pilot(app.address, probe=probe) as pilot:
        await pilot.open_gallery("Payment")
        screen = await pilot.do("tap", "Pay now" if probe else "")
        assert "Paid" in texts(screen) and not screen.busy


@pytest.mark.parametrize("page", ["Loading", "Ticker"])
async def test_an_endless_animation_does_not_block(app, page):
    async with open_pilot(app.address, busy_seconds=0.5, settle_seconds=0.5) as pilot:
        assert (await pilot.open_gallery(page)).busy == (page == "Loading")
        await pilot.do("tap", "Continue")
    assert app.store()["events"] == ["continued"]


async def test_an_unanswered_tap_is_unknown_and_is_not_sent_again(app):
    async with open_pilot(app.address, call_seconds=1.5) as pilot:
        await pilot.open_gallery("Buttons")
        app.swallow_reply("tap")
        assert isinstance(await pilot.target.act(await pilot.action("tap", "Add", row="Milk")), Unknown)
        await pilot.do("tap", "Add", row="Eggs")
    assert app.store()["events"] == ["add Milk", "add Eggs"]


async def test_actions_go_one_at_a_time(app):
    async with open_pilot(app.address) as pilot:
        await pilot.open_gallery("Buttons")
        action = await pilot.action("tap", "Add", row="Milk")
        async with anyio.create_task_group() as tasks:
            for _ in range(3):
                tasks.start_soon(pilot.target.act, action)
    assert app.store()["events"] == ["add Milk"] * 3


@both_sights
async def test_a_hidden_window_is_named(app, probe):
    async with open_pilot(app.address, probe=probe, settle_seconds=0.3) as pilot:
        app.hide_window(True)
        with pytest.raises(TargetError, match="window hidden"):
            await pilot.open_gallery("Buttons")
        app.hide_window(False)
        assert (await pilot.target.observe()).controls


async def test_a_paused_app_is_named_and_gets_no_action(app):
    async with open_pilot(app.address) as pilot:
        action, sent = await pilot.action("toggle", "Remember me"), len(app.actions())
        app.call("pause")
        await pilot.until(lambda: pilot.target.connection.isolate.paused)
        with pytest.raises(TargetError, match="paused in the debugger"):
            await pilot.target.act(action)
        app.call("resume")
        assert (await pilot.target.observe()).title == "Sign in"
        assert len(app.actions()) == sent


async def test_only_the_apps_own_extensions_can_be_read(app):
    async with open_pilot(app.address) as pilot:
        assert await pilot.target.read_state("ext.flutter.shop.state") == app.store()
        for name in ("shop.stat", "ext.shop", "marionette.interactiveElements", "timeDilation", "ext.jevd.observe.v1"):
            with pytest.raises(Unreadable, match=r"it lists fixture\.control, shop\.state$"):
                await pilot.target.read_state(name)
        assert (await pilot.target.screenshot()).data.startswith(b"\x89PNG")


@pytest.mark.slow
async def test_where_the_probe_does_not_compile_the_listing_of_0_7_will_do():
    with open_flutter_app(probe=False, listing="0.7") as app:
        async with open_pilot(app.address) as pilot:
            (connected,), (finding,) = pilot.events, await pilot.driver.doctor()
            assert connected.sight == pilot.target.sight == "listing"
            assert "probe is not installed" in connected.notes[0] and connected.notes[0] in finding.detail
            await pilot.do("fill", "Email", text=EMAIL)
            await pilot.do("fill", "Password", text=PASSWORD)
            await pilot.do("enter", "Password")
            await pilot.until(lambda: app.store()["signedIn"])
            assert PASSWORD.encode() not in msgspec.json.encode(pilot.events)
