"""System dialogs and permissions: the real adb on a stand-in phone, judged by that phone and by the app's own log."""

import os

import anyio
import pytest

from jevd.clients.client import submission
from jevd.protocol import methods
from jevd.protocol.events import RunPaused, StepDecided
from jevd.protocol.requests import OfRun, OfTarget
from tests.fixtures.daemon import open_daemon
from tests.fixtures.flutter_sdk import BUNDLE, Project, install_tools
from tests.fixtures.flutter_sdk.phone import CAMERA, Dialog, open_phone, permission_dialog
from tests.fixtures.flutter_sdk.relay import open_relay

SWIPES = [{"text": "Swipes"}]
ALLOWED, DENIED = "permission_allow_foreground_only_button", "permission_deny_button"
IN_GERMAN = ("Darf Shop Bilder aufnehmen?", ("Bei Nutzung der App", "Nur dieses Mal", "Nicht zulassen"))


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    return tmp_path_factory.mktemp("tools")


@pytest.fixture(scope="module")
def server():
    with open_phone() as phone:
        yield phone


@pytest.fixture(scope="module")
def daemon(tools, server):
    with open_daemon(install_tools(tools, server.port), {"PATH": f"{tools}:{os.environ['PATH']}"}) as running:
        yield running


@pytest.fixture(scope="module")
def jevd(daemon):
    with daemon.sync() as client:
        yield client


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("apps") / "shop", "android")


@pytest.fixture
def phone(server, project, jevd):
    server.reset(project.hidden / "inactive")
    jevd.call(methods.RESTART, OfTarget(target=project.target))
    (project.hidden / "actions.jsonl").write_text("")
    return server


@pytest.mark.parametrize(
    ("step", "dialogs", "pressed"),
    [
        ("允許權限", [permission_dialog(*IN_GERMAN)], [ALLOWED]),
        (
            "deny the permission, allow the permission",
            [permission_dialog(), permission_dialog("Use location?")],
            [DENIED, ALLOWED],
        ),
        ("if a dialog appears, allow the permission", [], []),
    ],
)
def test_a_dialog_is_a_screen(jevd, project, phone, step, dialogs, pressed):
    phone.show(*dialogs)
    run = jevd.run(project.target, step, "tap Widget gallery", expect=SWIPES)
    assert run.verdict == "passed", run.advice
    assert phone.pressed == pressed


def test_it_is_recorded_and_replayed(daemon, project, phone):
    test = "{name: a, goals: [{do: allow the permission and tap Widget gallery, expect: [{text: Swipes}]}]}"
    project.write("a.jevd.yaml", f"target: flutter:.\nrestart: false\ntests: [{test}]")
    phone.has_tty, phone.dump_failures = False, ["ERROR: null root node returned by UiTestAutomationBridge.", "Killed"]
    for replay in ("auto", "frozen"):
        assert daemon.cli("target", "restart", project.target).returncode == 0
        phone.show(permission_dialog())
        done = daemon.cli("run", project.folder, "--replay", replay)
        assert done.returncode == 0, done.stdout
    assert "replayed" in done.stdout and phone.pressed == [ALLOWED, ALLOWED]


def test_nothing_is_tapped_or_seen_through_it(jevd, project, phone):
    phone.show(permission_dialog())
    assert jevd.run(project.target, "tap Widget gallery", expect=SWIPES).verdict == "stopped"
    for check in ({"text": "Widget gallery"}, {"no_text": "Widget gallery"}):
        assert jevd.run(project.target, expect=[check], check_seconds=0).verdict == "failed"
    assert not project.app.actions() and not phone.pressed
    # It would outlive a restart, and lie over every later test.
    assert jevd.run(project.target, "tap Widget gallery", expect=SWIPES, restart=True).verdict == "passed"
    assert phone.pressed == ["back"]


@pytest.mark.parametrize(
    ("goal", "before", "after"),
    [("tap Widget gallery", [], [permission_dialog()]), ("tap Only this time", [permission_dialog()], [])],
)
async def test_a_tap_is_not_sent_if_a_dialog_came_or_went(daemon, project, phone, goal, before, after):
    phone.show(*before)
    async with daemon.connect() as client:
        run = await client.submit(submission(project.target, [goal], SWIPES, {"paused": True}))
        async for event in client.events(run=run):
            if isinstance(event, RunPaused):
                phone.show(*after)
                await client.call(methods.RESUME, OfRun(run=run))
    assert event.verdict == "stopped" and not project.app.actions() and not phone.pressed


async def test_nor_if_one_came_while_the_tap_waited_for_a_snackbar(daemon, project, phone):
    goal = "tap Widget gallery, tap Snackbar, tap Remove and tap Checkout"
    async with daemon.connect() as client:
        run = await client.submit(submission(project.target, [goal], SWIPES, {}))
        async for event in client.events(run=run):
            if isinstance(event, StepDecided) and event.option == "tap_checkout" and not phone.dialogs:
                await anyio.sleep(0.5)
                phone.show(permission_dialog())
    assert event.verdict == "stopped" and phone.dialogs and len(project.app.actions()) == 3


@pytest.mark.parametrize(
    ("state", "reason", "words"),
    [
        ({"dump_failures": ["ERROR: could not get idle state."] * 99}, "adb_failed", "never comes to rest"),
        ({"allows_input": False}, "adb_failed", "USB debugging (Security settings)"),
        (
            {"dialogs": [Dialog("Mail", {"x:id/y": "Allow"}, "com.android.systemui")]},
            "system_dialog",
            "systemui covers",
        ),
    ],
)
def test_what_cannot_be_answered_is_named(jevd, project, phone, state, reason, words):
    phone.show(permission_dialog())
    vars(phone).update(state)
    run = jevd.run(project.target, "allow the permission", expect=SWIPES)
    assert run.reason == reason and words in run.advice and not phone.pressed


def test_an_app_that_the_user_started_is_watched_too(jevd, project, phone):
    phone.show(permission_dialog())
    with open_relay(project.log("address")[-1], "android") as address:
        run = jevd.run(f"flutter:{address}", "allow the permission and tap Widget gallery", expect=SWIPES)
    assert run.verdict == "passed" and phone.pressed == [ALLOWED]


def test_a_desktop_window_without_the_focus_is_no_dialog(jevd, project, phone):
    phone.show(permission_dialog())
    run = jevd.run(f"flutter:{project.log('address')[-1]}", "tap Widget gallery", expect=SWIPES)
    assert run.verdict == "passed" and not phone.commands


def test_permissions_are_set_beforehand_on_android(daemon, jevd, project, phone):
    test = "{name: a, goals: [{do: tap Widget gallery, expect: [{text: Swipes}]}]}"
    project.write("b.jevd.yaml", f"target: flutter:.\npermissions: [camera, location]\ntests: [{test}]")
    phone.show(permission_dialog())  # it asked as it started
    assert daemon.cli("run", project.folder / "b.jevd.yaml").returncode == 0
    assert phone.granted == phone.declared
    launches = len(project.log("run"))
    run = jevd.run(project.target, "tap Widget gallery", expect=SWIPES, flutter={"permissions": {"camera": "ask"}})
    assert run.verdict == "passed" and CAMERA not in phone.granted and len(project.log("run")) == launches + 1
    run = jevd.run(project.target, expect=SWIPES, flutter={"permissions": {"microphone": "allow"}})
    assert run.reason == "permission_failed" and "has not requested permission" in run.advice


def test_on_ios_permissions_are_set_and_a_dialog_stops_the_run(jevd, tools, tmp_path):
    project = Project(tmp_path, "simulator", "iphone")

    def run(device="iPhone 16", **permissions):
        options = {"device": device, "permissions": permissions}
        return jevd.run(project.target, "tap Widget gallery", expect=SWIPES, restart=True, flutter=options)

    assert run(photos="allow").verdict == "passed"
    (project.hidden / "inactive").touch()
    stopped = run(photos="allow")
    assert (stopped.verdict, stopped.reason) == ("stopped", "system_dialog") and len(project.app.actions()) == 1
    assert (tools / "xcrun.log").read_text() == f"simctl privacy 5A1F-77C0 grant photos {BUNDLE}\n"
    assert "no way to set `camera`" in run(camera="allow").advice
    assert "Operation not permitted" in run(siri="allow").advice
    assert "Test iPhone is neither" in run("Test iPhone", photos="allow").advice
