"""`jevd run`, `jevd merge` and the pytest plugin, as a team meets them."""

import json
import signal
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import pytest
from junitparser import JUnitXml

from jevd.protocol import methods
from tests.fixtures.daemon import JEVD, open_daemon
from tests.fixtures.static import serve_html
from tests.fixtures.suites import run_suites, write_suite

PAGE = """<title>Lamp</title><p>Dark</p>
<button onclick="document.querySelector('p').textContent = 'Lit'">Light</button>"""


@pytest.fixture(scope="module")
def url():
    with serve_html({"": PAGE}) as served:
        yield served


def lamp(name, text="Lit", **more):
    return {"name": name, "goals": [{"do": "click Light", "expect": [{"text": text}] if text else []}], **more}


def cases(path):
    return {
        case.name: [type(each).__name__ for each in case.result]
        for suite in JUnitXml.fromfile(str(path))
        for case in suite
    }


def recorded(folder):
    return list(json.loads((folder / "a.jevd.lock.json").read_text())["tests"])


def test_mixed_verdicts_reach_every_report(daemon, url, tmp_path):
    tests = [lamp("good"), lamp("bad", "Blue"), lamp("unproven", None), lamp("later", skip="not yet")]
    write_suite(tmp_path / "a.jevd.yaml", target=url, check_seconds=0.1, tests=tests)
    github = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md")}
    done = daemon.cli("run", "-j", 3, "--junit", "out/junit.xml", "--report", "out", cwd=tmp_path, environment=github)
    assert done.returncode == 1, done.stdout + done.stderr
    assert cases(tmp_path / "out/junit.xml") == {
        "good": [],
        "bad": ["Failure"],
        "unproven": ["Failure"],
        "later": ["Skipped"],
    }
    line = (tmp_path / "a.jevd.yaml").read_text().split("\n").index("    - text: Blue") + 1
    assert f"::error file=a.jevd.yaml,line={line},title=failed%3A bad::" in done.stdout
    assert "1 failed, 1 unverified, 1 passed, 1 skipped" in (tmp_path / "summary.md").read_text()
    assert 'class="outline"' in (tmp_path / "out/index.html").read_text()
    assert recorded(tmp_path) == ["good"]


def test_mistakes_exit_2_before_anything_runs(daemon, url, tmp_path):
    suite = write_suite(tmp_path / "a.jevd.yaml", target=url, tests=[lamp("a"), lamp("b", target="localhost:3000")])
    before = daemon.cli("runs", "--json").stdout
    for arguments, said in [
        ((), "with its http://"),
        (("-k", "zebra"), "No test selected"),
        (("--shard", "0/4"), "I/N"),
    ]:
        done = daemon.cli("run", suite, *arguments)
        assert (done.returncode, said in done.stderr) == (2, True), done.stderr
    assert daemon.cli("runs", "--json").stdout == before


@pytest.mark.parametrize(
    ("content", "said"),
    [('{\n<<<<<<< HEAD\n"version": 1', ":2: This lock file has a merge conflict"), ('{"version": 3}', "newer jevd")],
)
def test_a_lock_file_that_cannot_be_used_stops_the_command(daemon, url, tmp_path, content, said):
    write_suite(tmp_path / "a.jevd.yaml", target=url, tests=[lamp("a")])
    (lock := tmp_path / "a.jevd.lock.json").write_text(content)
    ran = run_suites(daemon, "--replay", "record", cwd=tmp_path)
    assert (ran.code, ran.tests, lock.read_text()) == (2, {}, content)
    assert ran.stderr.startswith(lock.name) and said in ran.stderr


def test_the_list_gives_lines_and_goes_on_past_a_broken_file(daemon, tmp_path):
    (tmp_path / "a.jevd.yaml").write_text(
        "before_each:\n- do: a\ntests:\n- name: b\n  tags: [c]\n  goals:\n  - do: d\n"
    )
    (tmp_path / "b.jevd.yaml").write_text("tests:\n- nmae: b\n")
    ran = run_suites(daemon, "--list", cwd=tmp_path)
    test, mistake = ran.lines
    assert (test["file"], test["name"], test["line"], test["tags"]) == ("a.jevd.yaml", "b", 4, ["c"])
    assert [(each["line"], each["before_each"]) for each in test["goals"]] == [(2, True), (7, False)]
    assert (ran.code, mistake["file"], mistake["line"]) == (2, "b.jevd.yaml", 2)


def test_shards_share_a_lock_file_and_merge_to_each_test_once(daemon, url, tmp_path):
    write_suite(tmp_path / "a.jevd.yaml", target=url, tests=[lamp("a"), lamp("b")])
    (tmp_path / "a.jevd.lock.json").write_text('{"version": 1, "tests": {"removed": {"goals": []}}}')
    commands = [[*JEVD, "run", "--shard", f"{number}/3", "--report", f"shards/{number}"] for number in (1, 2, 3)]
    shards = [
        subprocess.Popen(each, env=daemon.environment, cwd=tmp_path, stdout=subprocess.DEVNULL) for each in commands
    ]
    assert [each.wait(120) for each in shards] == [0, 0, 0]  # the third is empty
    done = daemon.cli("merge", "shards", "shards/1", "--junit", "all.xml", "--report", "all", cwd=tmp_path)
    assert (done.returncode, cases(tmp_path / "all.xml"), recorded(tmp_path)) == (0, {"a": [], "b": []}, ["a", "b"])


@contextmanager
def slow_suite(daemon, url, folder, *flags):
    """A `jevd run` whose first test is retrying a check."""
    write_suite(folder / "a.jevd.yaml", target=url, check_seconds=100, tests=[lamp("slow", "Blue"), lamp("next")])
    command = [*JEVD, "run", "--json", "--junit", "junit.xml", *flags]
    with subprocess.Popen(command, env=daemon.environment, cwd=folder, stdout=subprocess.PIPE) as process:
        try:
            process.run = next(each["run"] for each in map(json.loads, process.stdout) if each["type"] == "step.acted")
            yield process
        finally:
            process.kill()


def test_ctrl_c_cancels_the_run_and_still_writes_the_reports(daemon, url, tmp_path):
    with slow_suite(daemon, url, tmp_path) as process, daemon.sync() as client:
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert client.wait(process.run).verdict == "cancelled"
    assert cases(tmp_path / "junit.xml") == {"slow": ["Error"], "next": ["Error"]}


def test_a_daemon_that_stops_mid_suite_gives_every_test_an_error(url, tmp_path):
    with (
        open_daemon("limits.drain_seconds = 0.1") as own,
        slow_suite(own, url, tmp_path, "--reconnect", "0.5") as process,
    ):
        own.stop()
        assert process.wait(60) == 3
    assert cases(tmp_path / "junit.xml") == {"slow": ["Error"], "next": ["Error"]}


@contextmanager
def cutting_proxy(daemon):
    """Cuts the connection once in place of the first answer to a submit, and once in place of a step."""
    cuts = [b'"result":{"run":', b'"step.acted"']

    def pump(source, sink, watched):
        with suppress(OSError), source:
            while (data := source.recv(65536)) and not (watched and cuts and cuts[0] in data and cuts.pop(0)):
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    def accept():
        with suppress(OSError):
            while True:
                near, far = listener.accept()[0], socket.create_connection(("127.0.0.1", urlsplit(daemon.url).port))
                for ends in ((near, far, False), (far, near, True)):
                    threading.Thread(target=pump, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield {"JEVD_URL": f"ws://127.0.0.1:{listener.getsockname()[1]}", "JEVD_TOKEN": daemon.token}
        listener.shutdown(socket.SHUT_RDWR)
    assert cuts == []


def test_a_lost_socket_loses_no_event_and_submits_nothing_twice(daemon, url, tmp_path):
    suite = write_suite(tmp_path / "a.jevd.yaml", target=url, tests=[lamp("through a bad line")])
    with cutting_proxy(daemon) as remote:
        ran = run_suites(daemon, suite, environment=remote)
    with daemon.sync() as client:
        (run,) = [each.run for each in client.call(methods.LIST_RUNS).runs if each.name == "through a bad line"]
        journalled = [each.seq for each in client.events(run=run)]
    assert (ran.code, [line["seq"] for line in ran.lines if "seq" in line]) == (0, journalled)


def test_an_ephemeral_run_leaves_no_daemon_and_off_leaves_no_lock_file(daemon, url, tmp_path):
    suite = write_suite(tmp_path / "a.jevd.yaml", target="http://127.0.0.1:1/", tests=[lamp("a")])
    home = {"JEVD_HOME": str(tmp_path / "home")}
    ran = run_suites(daemon, suite, "--ephemeral", "--replay", "off", "--target", url, environment=home)
    assert (ran.code, list(tmp_path.iterdir())) == (0, [suite]), ran


def run_pytest(daemon, folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "-p", "no:hypothesispytest", *arguments]
    return subprocess.run(command, env=daemon.environment, cwd=folder, capture_output=True, text=True, timeout=170)


def test_pytest_collects_suites_and_offers_the_fixture_under_xdist(daemon, url, tmp_path):
    tests = [lamp("one"), lamp("two"), lamp("bad", "Blue"), lamp("later", skip="not yet")]
    write_suite(tmp_path / "a.jevd.yaml", target=url, check_seconds=0.1, tests=tests)
    (tmp_path / "conftest.py").write_text(
        "import pytest\n@pytest.fixture(autouse=True)\ndef mark(request): open(f'ran-{request.node.name}', 'x').close()"
    )
    (tmp_path / "test_own.py").write_text(
        f"def test_good(jevd): jevd.do({url!r}, 'click Light', expect=[{{'text': 'Lit'}}])\n"
        f"def test_bad(jevd): jevd.do({url!r}, 'click Light', expect=[{{'title': 'Sun'}}], check_seconds=0)\n"
    )
    said = run_pytest(daemon, tmp_path, "-n", "2").stdout
    assert "2 failed, 3 passed, 1 skipped" in said, said
    assert ": failed (check_failed)" in said and 'actual:   "Lamp"' in said
    assert (recorded(tmp_path), (tmp_path / "ran-one").exists()) == (["one", "two"], True)


def test_pytest_takes_the_options_of_jevd_run_and_selects_by_tag(daemon, url, tmp_path):
    tests = [lamp("one", tags=["smoke"]), lamp("two", tags=["smoke"]), lamp("other")]
    write_suite(tmp_path / "a.jevd.yaml", target="http://127.0.0.1:1/", tests=tests)
    assert run_suites(daemon, "--target", url, "--test", "one", cwd=tmp_path).code == 0
    lock = tmp_path / "a.jevd.lock.json"
    lock.write_text(lock.read_text().replace('"Light"', '"Light", "key": "switch"'))
    options = ("--jevd-replay", "frozen", "--jevd-target", url, "--jevd-ephemeral")
    said = run_pytest(daemon, tmp_path, "-k", "smoke", *options).stdout
    assert "1 failed, 1 passed, 1 deselected, 1 warning" in said, said
    assert "drifted (recording_missing)" in said and "JevdWarning: healed step 1" in said
    assert recorded(tmp_path) == ["one"]


def test_pytest_reports_a_mistake_in_a_suite_with_no_traceback(daemon, tmp_path):
    (tmp_path / "a.jevd.yaml").write_text("tests:\n- nmae: b\n")
    done = run_pytest(daemon, tmp_path)
    assert (done.returncode, "a.jevd.yaml:2: " in done.stdout, ".py:" in done.stdout) == (2, True, False), done.stdout


def test_the_plugin_costs_a_project_that_does_not_use_it_nothing(daemon, tmp_path):
    (tmp_path / "test_own.py").write_text(
        "import sys\ndef test_it():\n"
        "    loaded = {name for name in sys.modules if name.startswith(('jevd.', 'yaml', 'msgspec', 'websockets'))}\n"
        "    assert loaded == {'jevd.clients', 'jevd.clients.pytest_plugin'}\n"
    )
    done = run_pytest(daemon, tmp_path)
    assert done.returncode == 0, done.stdout
