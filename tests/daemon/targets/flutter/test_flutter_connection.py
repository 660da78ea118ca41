"""The connection through restarts, cut sockets and new launches, on a real Dart VM."""

import logging
import re
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

import anyio
import pytest
from anyio.to_thread import run_sync
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from jevd.daemon.targets.flutter.address import endpoint_of
from jevd.daemon.targets.flutter.vm import IsolateGone, RpcError, dial
from jevd.daemon.targets.target import Restarted, TargetError, Unknown
from tests.fixtures.flutter_app import open_flutter_app
from tests.fixtures.flutter_app.tasks import EMAIL, PASSWORD
from tests.fixtures.flutter_pilot import open_pilot


class Cable:
    """A relay to the app that a test can pull out."""

    def __init__(self, port):
        self._port = port
        self._links = []
        self.is_plugged = True

    def pull(self):
        self.is_plugged = False
        for link in self._links:
            link.cancel()

    async def relay(self, near):
        async def pump(source, sink, link):
            with suppress(anyio.BrokenResourceError):
                async for chunk in source:
                    await sink.send(chunk)
            link.cancel()

        async with near:
            if self.is_plugged:
                async with await anyio.connect_tcp("127.0.0.1", self._port) as far, anyio.create_task_group() as pumps:
                    self._links.append(pumps.cancel_scope)
                    pumps.start_soon(pump, near, far, pumps.cancel_scope)
                    pumps.start_soon(pump, far, near, pumps.cancel_scope)


@asynccontextmanager
async def open_cable(app):
    port = urlsplit(app.address).port
    cable = Cable(port)
    async with await anyio.create_tcp_listener(local_host="127.0.0.1") as listener, anyio.create_task_group() as tasks:
        cable.address = app.address.replace(f":{port}/", f":{listener.extra(anyio.abc.SocketAttribute.local_port)}/")
        tasks.start_soon(listener.serve, cable.relay)
        yield cable
        tasks.cancel_scope.cancel()


async def during_a_tap(pilot, app, interrupt):
    """The outcome of a tap that the app takes and never answers."""
    action, sent = await pilot.action("toggle", "Remember me"), len(app.actions())
    app.swallow_reply("tap")

    async def once_it_has_arrived():
        await pilot.until(lambda: len(app.actions()) > sent)
        await interrupt()

    async with anyio.create_task_group() as tasks:
        tasks.start_soon(once_it_has_arrived)
        try:
            outcome = await pilot.target.act(action)
        except Restarted as restarted:
            outcome = restarted
    assert len(app.actions()) == sent + 1
    return outcome


async def test_a_restart_while_idle_is_announced_and_outdates_old_screens(app):
    async with open_pilot(app.address, driving=False) as pilot:
        old, sent = await pilot.action("toggle", "Remember me"), len(app.actions())
        await run_sync(app.hot_restart)
        await pilot.until(lambda: pilot.told == ["TargetConnected", "TargetRestarted"])
        with pytest.raises(Restarted) as restarted:
            await pilot.target.act(old)
        assert not restarted.value.sent and len(app.actions()) == sent
        assert (await pilot.target.observe()).generation == pilot.target.generation == old.screen.generation + 1
        assert pilot.target.sight == "probe" and app.time_dilation() == 1


async def test_a_restart_fails_the_action_in_flight_and_observe_waits_for_the_notice(app):
    async with open_pilot(app.address, call_seconds=60, time_dilation=0.1) as pilot:
        outcome = await during_a_tap(pilot, app, lambda: run_sync(app.hot_restart, False))
        assert isinstance(outcome, Restarted) and outcome.sent and pilot.target.generation == 1
        assert (await pilot.target.observe()).title == "Sign in"
        assert pilot.told == ["TargetConnected", "TargetRestarted"]
        assert app.time_dilation() == 0.1
    assert app.time_dilation() == 1


async def test_a_reload_keeps_the_state_and_a_restart_wipes_it(app):
    async with open_pilot(app.address) as pilot:
        await pilot.do("fill", "Email", text="ada")
        await pilot.target.reload()
        assert ((await pilot.target.observe()).controls[0].value, pilot.target.generation) == ("ada", 0)
        await pilot.target.restart()
        assert pilot.told[-1] == "TargetRestarted"
        assert ((await pilot.target.observe()).controls[0].value, pilot.target.generation) == ("", 1)


async def test_the_apps_own_dilation_is_put_back_after_a_cancel(app):
    app.call("ext.flutter.timeDilation", timeDilation="5.0")
    with anyio.CancelScope() as scope:
        async with open_pilot(app.address, time_dilation=0.1):
            assert app.time_dilation() == 0.1
            scope.cancel()
            await anyio.sleep_forever()
    assert app.time_dilation() == 5


async def test_a_cut_socket_leaves_an_actions_fate_unknown_and_is_redialled(app):
    async with open_cable(app) as cable, open_pilot(cable.address, call_seconds=60) as pilot:

        async def cut():
            cable.pull()
            await pilot.until(lambda: "TargetLost" in pilot.told)
            cable.is_plugged = True

        assert isinstance(await during_a_tap(pilot, app, cut), Unknown)
        assert pilot.told == ["TargetConnected", "TargetLost", "TargetConnected"]
        assert pilot.target.generation == 0
        await pilot.do("fill", "Email", text="ada")


async def test_what_happened_while_the_socket_was_down_is_made_good(app):
    async with (
        open_cable(app) as cable,
        open_pilot(cable.address, driving=False, redial_seconds=20, time_dilation=0.1) as pilot,
    ):
        async with pilot.target.driving(frozenset()):
            cable.pull()
            await pilot.until(lambda: not pilot.target.connected)
        assert app.time_dilation() == 0.1
        cable.is_plugged = True
        await pilot.target.observe()
        assert app.time_dilation() == 1
        cable.pull()
        await run_sync(app.hot_restart)
        cable.is_plugged = True
        assert (await pilot.target.observe()).generation == 1
        assert pilot.told[-3:] == ["TargetLost", "TargetConnected", "TargetRestarted"]


@pytest.mark.slow
async def test_a_file_leads_to_each_new_launch():
    with open_flutter_app() as app:
        async with open_pilot(app.address_file, redial_seconds=0.5) as pilot:
            await run_sync(app.stop)
            await pilot.until(lambda: not pilot.target.connected)
            with pytest.raises(TargetError, match="did not come back"):
                await pilot.target.observe()
            assert not (await pilot.driver.doctor())[0].ok
            await run_sync(app.relaunch)
            await pilot.until(lambda: "TargetRestarted" in pilot.told)
            assert (await pilot.target.observe()).generation == 1
            assert pilot.told == ["TargetConnected", "TargetLost", "TargetConnected", "TargetRestarted"]


@pytest.mark.slow
async def test_an_app_without_marionette_is_driven_across_a_restart():
    with open_flutter_app(marionette=False) as app:
        async with open_pilot(app.address) as pilot:
            for _ in range(2):
                assert app.time_dilation() == 1
                await pilot.do("fill", "Email", text=EMAIL)
                await pilot.do("fill", "Password", text=PASSWORD)
                await pilot.do("enter", "Password")
                await pilot.until(lambda: app.store()["signedIn"])
                assert (await pilot.target.read_state("shop.state"))["signedIn"]
                assert (await pilot.target.screenshot()).data.startswith(b"\x89PNG")
                await pilot.target.restart()


@pytest.mark.slow
async def test_an_app_with_no_way_in_is_named():
    with open_flutter_app(marionette=False, probe=False) as app, pytest.raises(TargetError, match="flutter attach"):
        async with open_pilot(app.address):
            pass


@pytest.mark.slow
async def test_the_probe_is_installed_once_a_compiler_is_attached():
    with open_flutter_app(probe="later") as app:
        async with open_pilot(app.address) as pilot:
            assert pilot.target.sight == "listing"
            await run_sync(app.attach)
            await pilot.until(lambda: len(pilot.events) == 2)
            assert [each.sight for each in pilot.events] == ["listing", "probe"]
            await pilot.do("toggle", "Remember me")
        assert [each["way"] for each in app.actions()] == ["hands"]


async def test_an_app_that_is_paused_on_connect_is_named(app):
    app.call("pause")
    try:
        with pytest.raises(TargetError, match="paused in the debugger"):
            async with open_pilot(app.address):
                pass
    finally:
        app.call("resume")


async def test_no_token_or_password_is_logged_or_raised(app, caplog):
    token = urlsplit(app.address).path.split("/")[1].rstrip("=")
    caplog.set_level(logging.DEBUG)
    async with open_pilot(app.address) as pilot:
        await pilot.do("fill", "Password", text=PASSWORD)
    with pytest.raises(TargetError, match="token") as refusal:
        async with open_pilot(app.address.replace(token, f"{token}x")):
            pass
    assert refusal.value.reason == "target_unreachable"
    assert not re.search(f"{re.escape(token)}|{PASSWORD}", caplog.text + refusal.value.advice + repr(pilot.events))


async def test_the_vms_own_address_is_followed_to_its_proxy(app):
    def redirect(connection, request):
        response = connection.respond(302, "")
        response.headers["Location"] = app.address.replace("ws://", "http://").removesuffix("ws")
        return response

    async with serve(None, "127.0.0.1", 0, process_request=redirect) as server:
        own_address = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/own=/"
        async with open_pilot(own_address) as pilot:
            assert (await pilot.target.observe()).title == "Sign in"


async def test_odd_frames_leave_no_call_waiting():
    replies = [
        r'{"id": "1", "result": {"text": "half \ud83d"}}',
        '{"id": "2", "result": {"type": "Sentinel", "kind": "Collected"}}',
        '{"id": "3", "error": {"code": -32000, "data": {"details": "no", "request": {"input": "hunter2"}}}}',
    ]

    async def answer(socket):
        for reply in replies:
            await socket.recv()
            for frame in (b"\x00\xff", "[]", reply):
                await socket.send(frame)

    async with serve(answer, "127.0.0.1", 0) as server, anyio.create_task_group() as tasks:
        vm = await dial(endpoint_of(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}/ws"), 10)
        tasks.start_soon(vm.listen, print)
        assert await vm.call("read", {}, 10) == {"text": "half ?"}
        with pytest.raises(IsolateGone) as gone:
            await vm.call("tap", {}, 10)
        with pytest.raises(RpcError) as error:
            await vm.call("enterText", {}, 10)
        assert not gone.value.sent and "hunter2" not in repr(vars(error.value)) + repr(error.value)
        await vm.close()


async def test_a_proxy_that_answers_all_but_subscriptions_will_do(app):
    async def relay(near):
        async def back():
            async for frame in far:
                await near.send(frame)

        async with connect(app.address, max_size=None, proxy=None) as far, anyio.create_task_group() as tasks:
            tasks.start_soon(back)
            async for frame in near:
                if "streamListen" not in frame:
                    await far.send(frame)
            tasks.cancel_scope.cancel()

    async with (
        serve(relay, "127.0.0.1", 0) as server,
        open_pilot(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}/ws") as pilot,
    ):
        await run_sync(app.hot_restart)
        assert (await pilot.do("fill", "Email", text="ada")).controls[0].value == "ada"


async def test_a_proxy_that_never_answers_a_subscription_does_not_hang_the_dial():
    async with serve(lambda socket: socket.wait_closed(), "127.0.0.1", 0) as server:
        address = f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}/ws"
        with anyio.fail_after(20), pytest.raises(TargetError, match="did not answer"):
            async with open_pilot(address, call_seconds=0.3):
                pass
