"""`flutter:FOLDER` through a real daemon, with a stand-in `flutter` whose app is the Dart test app."""

import json
import os
import signal
import socket
import subprocess
from urllib.parse import urlsplit

import pytest

from jevd.protocol.errors import InvalidParams
from tests.fixtures.daemon import JEVD, clean_environment, open_daemon, open_inner_daemon, run_jevd
from tests.fixtures.flutter_app.driver import eventually
from tests.fixtures.flutter_sdk import Project, install_tools

GALLERY = ("tap Widget gallery", "--expect-text", "Swipes")
SUITE = """
target: flutter:..
device: Linux
flavor: staging
entry: lib/main_e2e.dart
defines:
  API: https://api.test/?a=1&b="2"
  KEY: {env: SHOP_KEY}
timeout: 20
tests:
- {name: one, goals: [{do: tap Widget gallery, expect: [{text: Swipes}]}]}
- {name: two, goals: [{do: tap Widget gallery, expect: [{text: Snackbar}]}]}
"""
KEY = "k3y-of-the-Shop"


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    return install_tools(tmp_path_factory.mktemp("tools"))


@pytest.fixture(scope="module")
def daemon(settings):
    with open_daemon(settings) as running:
        yield running


@pytest.fixture(scope="module")
def jevd(daemon):
    with daemon.sync() as client:
        yield client


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path / "my shop 店")
    project.write("e2e/shop.jevd.yaml", SUITE)
    project.write("lib/main_e2e.dart", "")
    return project


def open_gallery(jevd, project, **fields):
    return jevd.run(project.target, GALLERY[0], expect=[{"text": "Swipes"}], **fields)


def begin(daemon, *arguments):
    return subprocess.Popen([*JEVD, *arguments], env=daemon.environment, stdout=subprocess.PIPE, text=True)


def test_one_command_launches_and_the_app_follows_its_code_until_it_ends(daemon, jevd, project):
    done = daemon.cli("do", "flutter:.", *GALLERY, cwd=project.folder)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "startup lock" in done.stdout and "flutter: Building the application..." in done.stdout
    assert project.log("run") == [{"machine": "", "device-id": "linux", "defines": {}}]
    assert project.log("environment") == [[]]

    project.write("report/index.html", "no part of the app")
    project.write("linux/flutter/ephemeral/generated.cmake", "nor this")
    assert jevd.run(project.target, expect=[{"text": "Swipes"}]).verdict == "passed"  # it has kept its screen
    assert project.log("compiled") == ["// first\n"]

    project.write("lib/main.dart", "// broken\n")
    for _ in range(2):  # the old code is never tested in its place
        run = open_gallery(jevd, project)
        assert run.reason == "restart_failed" and "Expected ';'" in run.advice
    project.write("lib/main.dart", "// second\n")
    assert open_gallery(jevd, project).verdict == "passed"
    assert project.log("compiled")[1:] == ["// second\n"] and len(project.log("run")) == 1

    project.write("linux/main.cc", "int main() {}")
    assert open_gallery(jevd, project).verdict == "passed"
    assert len(project.log("run")) == 2 and project.log("request") == ["app.stop"]

    waiting = begin(daemon, "do", project.target, "tap Swipes and wait for Never")
    assert any("tap_swipes" in line for line in waiting.stdout)
    os.kill(project.log("app")[-1], signal.SIGKILL)
    said = waiting.communicate()[0]
    assert "target_lost" in said and "Lost connection to device" in said, daemon.log()
    project.assert_nothing_is_left()
    stored = b"".join(each.read_bytes() for each in daemon.home.iterdir() if each.is_file()) + said.encode()
    assert not any(urlsplit(each).path[1:9].encode() in stored for each in project.log("address"))


def test_a_suite_is_the_whole_recipe(settings, project, tmp_path):
    (tmp_path / "settings.toml").write_text(settings)
    environment = clean_environment(JEVD_HOME=tmp_path, SHOP_KEY=KEY, JEVD_TOKEN="a token of another daemon")
    done = run_jevd("run", project.folder / "e2e", "--ephemeral", environment=environment, cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count("flutter: Building the application...") == 1
    defines = {"API": 'https://api.test/?a=1&b="2"', "KEY": KEY}
    flags = {"machine": "", "device-id": "linux", "flavor": "staging", "target": "lib/main_e2e.dart"}
    assert project.log("run") == [flags | {"defines": defines}]
    assert len(project.log("compiled")) == 2  # only the second test needs a restart
    assert project.log("request") == ["app.stop"]
    project.assert_nothing_is_left()


def test_a_failed_build_is_tried_once_and_shows_no_secret(daemon, project):
    project.play(failure="gradle")
    done = daemon.cli("run", "e2e", cwd=project.folder, environment={"SHOP_KEY": KEY})
    assert done.returncode == 3 and len(project.log("run")) == 1
    assert "| FAILURE: Build failed with an exception.\n" in done.stdout
    assert "-Pdart-defines={KEY}" in done.stdout and KEY not in done.stdout + daemon.log()
    project.assert_nothing_is_left()


@pytest.mark.parametrize(
    ("play", "flutter", "reason", "words"),
    [
        ({"failure": "broken sdk"}, {}, "launch_failed", "Unable to find git"),
        ({"failure": "pub get"}, {}, "launch_failed", "version solving failed"),
        ({"failure": "tool throws"}, {}, "launch_failed", "No application found"),
        ({"failure": "crash at start"}, {}, "launch_failed", "MissingPluginException"),
        ({"failure": "release"}, {}, "no_vm_service", "release build, which has no VM service"),
        ({"failure": "pub get"}, {"device": "flutter-tester"}, "launch_failed", "version solving failed"),
        ({}, {"device": "pixel"}, "no_device", "\n  linux  Linux (linux-x64)"),
        ({}, {"device": "chrome"}, "no_device", "give jevd its URL"),
        ({"devices": []}, {}, "no_device", "Start an emulator"),
        ({"devices": ["linux", "android"]}, {}, "no_device", "\n  emulator-5554  sdk gphone64"),
    ],
)
def test_a_launch_that_fails_names_the_cause(jevd, project, play, flutter, reason, words):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        project.play(**play, dead_port=unheard.getsockname()[1])
        run = open_gallery(jevd, project, flutter=flutter)
    assert (run.verdict, run.reason) == ("error", reason) and words in run.advice, run.advice
    project.assert_nothing_is_left()


def test_bad_input_starts_nothing(daemon, jevd, project):
    project.write("../elsewhere.dart", "")
    assert "There is no file" in open_gallery(jevd, project, flutter={"entry": "../elsewhere.dart"}).advice
    for arguments, words in (
        (("flutter:lib",), "has no pubspec.yaml"),
        (("flutter:.", "--permission", "camara"), "did you mean `camera`?"),
    ):
        done = daemon.cli("do", *arguments, *GALLERY, cwd=project.folder)
        assert done.returncode == 2 and words in done.stderr
    done = daemon.cli("run", "e2e", cwd=project.folder)
    assert done.returncode == 2 and "shop.jevd.yaml:8: The secret `KEY` needs" in done.stderr
    assert not project.log("process")


def test_a_build_is_outside_the_time_budget_and_ends_with_a_cancel(daemon, project):
    project.play(failure="endless build")
    waiting = begin(daemon, "do", project.target, *GALLERY, "--budget", "seconds=0.05", "--define", "A=1")
    eventually(lambda: project.log("building"))
    waiting.send_signal(signal.SIGINT)
    assert "CANCELLED" in waiting.communicate()[0]
    project.assert_nothing_is_left()


def test_a_killed_daemon_leaves_neither_a_build_nor_an_app(settings, project, tmp_path):
    building = Project(tmp_path / "other")
    building.play(failure="endless build")
    with open_daemon(settings) as daemon:
        waiting = begin(daemon, "look", building.target)
        added = daemon.cli("target", "add", "shop", project.target, "--define", "A=1")
        assert added.returncode == 0 and "flutter: Building the application..." in added.stderr
        assert daemon.cli("do", "shop", *GALLERY).returncode == 0 and len(project.log("run")) == 1
        eventually(lambda: building.log("building"))
        daemon.kill()
        waiting.communicate()
    project.assert_nothing_is_left()
    building.assert_nothing_is_left()


@pytest.mark.parametrize(
    ("own", "environment"), [('allowed_hosts = ["ci.test"]', {}), ("", {"JEVD_TOKEN": "handed-out-to-the-team"})]
)
async def test_a_daemon_that_others_reach_launches_nothing_by_default(settings, project, own, environment):
    async with open_inner_daemon(settings=f"{own}\n{settings}", environment=environment) as inner:
        with pytest.raises(InvalidParams, match="Others can reach this daemon"):
            await open_gallery(inner.client, project)


async def test_only_listed_folders_are_launched_and_not_for_ever(settings, project, tmp_path):
    (project.folder / "link").symlink_to(Project(tmp_path / "other").folder)
    project.play(failure="endless build")
    listed = f"{settings}launch_seconds = 3\nprojects = [{json.dumps(str(project.folder))}]"
    async with open_inner_daemon(settings=f'allowed_hosts = ["ci.test"]\n{listed}') as inner:
        with pytest.raises(InvalidParams, match="only the folders that its settings list"):
            await inner.client.run(f"{project.target}/link", GALLERY[0])
        assert "had not started after 3 s, at: Building" in (await open_gallery(inner.client, project)).advice
    project.assert_nothing_is_left()


async def test_with_no_sdk_a_run_and_the_doctor_say_so(project, tmp_path):
    async with open_inner_daemon(settings=install_tools(tmp_path)) as inner:
        driver = next(each for each in inner.runner.connections.drivers if each.kind == "flutter")
        flutter, adb, *_ = await driver.doctor()
        assert flutter.detail == f"{tmp_path}/flutter" and adb.detail.startswith("not found")
        (tmp_path / "flutter").unlink()
        assert (await driver.doctor())[0].detail.startswith("not found")
        assert (await open_gallery(inner.client, project)).reason == "flutter_missing"
