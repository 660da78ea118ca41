"""jevd.exe as a user of Windows meets it, under Wine. The apps run on Linux, and are judged by their own state."""

import json
import os
import re
import select
import signal
import tempfile
import termios
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import psutil
import pytest

from jevd.clients.shop import open_shop
from tests.fixtures.flutter_app import open_flutter_app
from tests.fixtures.flutter_app.driver import eventually
from tests.fixtures.flutter_app.tasks import PASSWORD, SIGN_IN, TASKS
from tests.fixtures.flutter_sdk import Project
from tests.fixtures.suites import SECRETS, shop_suite, write_suite
from tests.wine import prefix
from tests.wine.prefix import on_windows

pytestmark = pytest.mark.slow

BY_NAME = {task.name: task for task in TASKS}
GALLERY = ("tap Widget gallery", "--expect-text", "Swipes")
NEVER = {"do": "tap Widget gallery", "expect": [{"text": "It never says this"}]}


class User:
    def __init__(self, folder):
        self.folder = folder
        self.home = folder / "家 home"
        self.environment = {"JEVD_HOME": on_windows(self.home), **SECRETS}

    def start(self, *arguments, **options):
        return prefix.start(prefix.JEVD, *arguments, environment=self.environment, cwd=self.folder, **options)

    def jevd(self, *arguments, code=0):
        done = prefix.run(prefix.JEVD, *arguments, environment=self.environment, cwd=self.folder)
        assert done.returncode == code, done.stdout
        return done.stdout

    def lines(self, *arguments, code=0):
        return events_in(self.jevd(*arguments, "--json", code=code))

    def kill_daemon(self):
        prefix.require("taskkill", "/f", "/pid", json.loads((self.home / "daemon.json").read_bytes())["pid"])


@pytest.fixture
def user():
    with tempfile.TemporaryDirectory(prefix="Zoë 店 (R&D) ", dir=prefix.DRIVE / "users") as folder:
        user = User(Path(folder))
        yield user
        user.jevd("stop")
        eventually(lambda: not running("jevd.clients.cli", "msedge.exe", "time.sleep(600)", "flutter_sdk.tool"))
        if (log := user.home / "daemon.log").exists():
            assert "Traceback" not in log.read_text()


def running(*words):
    """Processes of this prefix that have one of the words in their command line."""
    found = []
    for each in psutil.process_iter():
        with suppress(psutil.Error):
            is_ours = each.environ().get("WINEPREFIX") == str(prefix.PREFIX.resolve())
            found += [each] if is_ours and any(word in " ".join(each.cmdline()) for word in words) else []
    return found


def events_in(output):
    """Notes and prompts come on the same pipe."""
    return [json.loads(each) for each in re.findall(r'{"type".*}(?=\r?\n)', output)]


def until(process, kind):
    said = b""
    for piece in prefix.output(process):
        said += piece
        for event in events_in(said.decode(errors="replace")):
            if event["type"] == kind:
                return event
    pytest.fail(f"It ended before any {kind}: {said.decode()}")


def test_a_client_starts_the_daemon_and_status_and_stop_find_it(user):
    del user.environment["JEVD_HOME"]
    assert "No daemon is running" in user.jevd("stop")
    user.jevd("target", "list")
    [announced] = prefix.DRIVE.glob("users/*/AppData/Local/jevd/daemon.json")
    assert f"pid {json.loads(announced.read_bytes())['pid']}" in user.jevd("status")
    assert user.jevd("stop") == "Stopped.\n"
    assert not announced.exists()


def test_a_flutter_goal_passes_across_a_hot_restart(user):
    task, flags = BY_NAME["add_to_cart"], ("--secret", "password=APP_PASSWORD")
    with open_flutter_app() as app:
        (user.folder / "地址.vm").write_text(app.address)
        user.jevd("do", "flutter:地址.vm", SIGN_IN, *flags, "--expect", json.dumps(BY_NAME["sign_in"].expect[0]))
        app.hot_restart()
        assert not app.store()["signedIn"]
        doing = user.start(
            *("do", f"flutter:{app.address}", f"{SIGN_IN}, then {task.steps}", *flags),
            *("--expect", json.dumps(task.expect[0]), "--step", "--json"),
        )
        until(doing, "run.paused")
        app.hot_restart()
        doing.stdin.write(b"r\r\n")
        doing.stdin.flush()
        done = prefix.finish(doing)
        assert done.returncode == 0 and "target.restarted" in done.stdout, done.stdout
        assert app.store()["cart"] == ["Oak shelf"] and [each["to"] for each in app.writes()] == ["cart"]
    assert PASSWORD.encode() not in b"".join(each.read_bytes() for each in user.home.glob("journal*"))


def test_a_suite_records_replays_and_reports_under_names_that_are_not_ascii(user):
    task, name = BY_NAME["add_address"], "添加地址 für Zoë ✓"
    values = task.values | {"name": "王小明", "street": "Große Straße 5"}
    check = {**task.expect[0], "path": "length(addresses[?name=='王小明' && street=='Große Straße 5'])"}
    with open_flutter_app(signed_in=True) as app:
        test = {"name": name, "values": values, "goals": [{"do": task.steps, "expect": [check]}]}
        write_suite(user.folder / "测试" / "店 é.jevd.yaml", target=f"flutter:{app.address}", tests=[test])
        for mode, decider in (("record", "local"), ("frozen", "replay")):
            reports = ("--report", "报告", "--junit", "报告\\结果.xml")
            lines = user.lines("run", "测试\\*.jevd.yaml", "--test", name, "--replay", mode, *reports)
            assert {each["by"] for each in lines if each["type"] == "step.decided"} == {decider}
            [finished] = [each for each in lines if each["type"] == "test.finished"]
            assert (finished["name"], finished["file"], finished["verdict"]) == (name, "测试/店 é.jevd.yaml", "passed")
            assert app.store()["addresses"][-1]["name"] == "王小明"
        assert [each["to"] for each in app.writes()] == ["addresses"] * 2
        assert "1 passed" in user.jevd("merge", "报告") and name in user.jevd("run", "--ephemeral")
        app.lose_writes = True
        user.jevd("run", "--replay", "frozen", code=1)
    lock = (user.folder / "测试" / "店 é.jevd.lock.json").read_bytes()
    assert name.encode() in lock and b"\r" not in lock
    assert name in (user.folder / "报告" / "index.html").read_text()
    assert [each.get("name") for each in ElementTree.parse(user.folder / "报告" / "结果.xml").iter("testcase")] == [
        name
    ]


def test_what_a_shell_would_expand_stays_text(user):
    text = "~ %USERNAME% $USERNAME"
    with open_flutter_app() as app:
        user.jevd("do", f"flutter:{app.address}", f'type "{text}" into Email', "--allow-unverified")
        assert text in json.dumps(app.actions())


@pytest.mark.parametrize("how", ["Ctrl-C in do", "Ctrl-C in run", "an editor closes its input"])
def test_cancelling_ends_the_run_and_leaves_the_daemon(user, how):
    with open_flutter_app() as app:
        target = f"flutter:{app.address}"
        write_suite(
            user.folder / "a.jevd.yaml", target=target, check_seconds=60, tests=[{"name": "a", "goals": [NEVER]}]
        )
        command = ("do", target, GALLERY[0], "--step") if "do" in how.split() else ("run", "--until-stdin-closes")
        process = user.start(*command, "--json", start_new_session=True)
        run = until(process, "step.decided")["run"]
        if how.startswith("Ctrl-C"):
            os.killpg(process.pid, signal.SIGINT)  # Wine hands it to each process as a console would
        else:
            process.stdin.close()
        assert prefix.finish(process).returncode == 130
        assert "cancelled" in next(line for line in user.jevd("runs").splitlines() if run in line)


def test_the_terminal_view_draws_in_a_console_and_takes_keys(user):
    keyboard, console = os.openpty()
    termios.tcsetwinsize(console, (35, 120))
    with open_flutter_app() as app, os.fdopen(keyboard, "r+b", buffering=0) as terminal:
        user.jevd("do", f"flutter:{app.address}", "点击 Widget gallery", "--expect-text", "Swipes")
        view = user.start("attach", stdin=console, stdout=console, start_new_session=True)
        os.close(console)
        drawn = b""
        while "点击".encode() not in drawn:
            drawn += terminal.read(1 << 16)
        terminal.write(b"q")
        while view.poll() is None:
            with suppress(OSError):  # it has closed the console
                _ = select.select([terminal], [], [], 0.1)[0] and terminal.read(1 << 16)
        assert view.returncode == 0 and "─".encode() in drawn


def test_flutter_bat_gets_its_arguments_whole_and_nothing_of_it_outlives_a_killed_daemon(user):
    project, sdk = Project(user.folder / "my shop"), user.folder / "sdk" / "bin"
    sdk.mkdir(parents=True)
    (sdk / "flutter").write_text("#!/bin/sh\n")
    tool = f"{on_windows(prefix.PYTHON)} -m tests.fixtures.flutter_sdk.tool"
    (sdk / "flutter.bat").write_text(f"@set PYTHONPATH={on_windows(prefix.ROOT)}\r\n@{tool} %*\r\n")
    (adb := user.folder / "android" / "platform-tools" / "adb.bat").parent.mkdir(parents=True)
    adb.write_text('@echo %~1>>"%~dp0log"\r\n')
    user.environment |= {"WINEPATH": on_windows(sdk), "ANDROID_HOME": on_windows(adb.parents[1])}
    entry, test = (
        "lib/a b & mkdir pwned & (c)^.dart",
        {"name": "a", "goals": [{"do": GALLERY[0], "expect": [{"text": "Swipes"}]}]},
    )
    suite = {"target": "flutter:my shop", "defines": {"KEY": {"env": "APP_PASSWORD"}}, "tests": [test]}
    with open_flutter_app() as app:
        project.play(address=app.address)
        for name in (entry, "lib/%USERNAME%.dart"):
            project.write(name, "")
        write_suite(user.folder / "a.jevd.yaml", entry="lib/%USERNAME%.dart", **suite)
        assert "a batch file cannot be given" in user.jevd("run", code=3)
        write_suite(user.folder / "a.jevd.yaml", entry=entry, **suite)
        user.jevd("run", "--ephemeral")
        assert project.log("request") == ["app.stop"] and adb.with_name("log").read_text().startswith("start-server")
        eventually(lambda: not running("flutter_sdk.tool", "time.sleep(600)"))
        app.hot_restart()
        user.jevd("run")
        flags, defines = project.log("run")[-1], project.log("defines file")[-1]
        assert (flags["target"], flags["defines"]) == (entry, {"KEY": PASSWORD})
        assert not list(user.folder.rglob("pwned"))
        file = prefix.DRIVE / defines.removeprefix("C:\\").replace("\\", "/")
        assert file.exists() and running("flutter_sdk.tool") and running("time.sleep(600)")
        user.kill_daemon()
        eventually(lambda: not running("flutter_sdk.tool", "time.sleep(600)") and not file.parent.exists())


def test_edge_is_found_and_driven_over_its_pipes_and_does_not_outlive_a_killed_daemon(user):
    assert "msedge.exe" in user.jevd("doctor")
    with open_shop() as shop:
        shop_suite(user.folder / "shop.jevd.yaml", shop.url, ["report_damage"])
        user.jevd("run", "--report", "report")
        pytest_run = prefix.require(
            prefix.PYTHON, "-m", "pytest", "--jevd-replay=frozen", environment=user.environment, cwd=user.folder
        )
        assert "1 passed" in pytest_run
    assert running("renderer") and list((user.home / "browser").iterdir())
    user.kill_daemon()
    eventually(lambda: not running("msedge.exe", "time.sleep(600)") and not list((user.home / "browser").iterdir()))


def test_the_demo(user):
    assert "check_failed" in user.jevd("demo")
