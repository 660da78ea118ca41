"""The commands, as a user runs them."""

import json
import signal
import subprocess

import pytest
from PIL import Image

from jevd.clients.terminal import printable
from tests.fixtures.daemon import JEVD, clean_environment, run_jevd
from tests.fixtures.notes_app import open_notes
from tests.fixtures.static import serve_html

SAVE = "type Ada into Name and click Save"


@pytest.fixture
def notes():
    with open_notes() as app:
        yield app


def test_do_prints_each_step_and_show_prints_it_again(daemon, notes):
    done = daemon.cli("do", notes.url, SAVE, "--expect-text", "Saved", "--expect", json.dumps(notes.one_more))
    assert done.returncode == 0, done.stdout + done.stderr
    lines = done.stdout.splitlines()
    assert "fill_name" in lines[2] and "≥ 0.30 fill" in lines[2] and "≥ 0.70 submit" in lines[3]
    assert lines[-1].startswith("PASSED 2 actions in")
    run = lines[0].split()[1]
    assert daemon.cli("show", run).stdout == done.stdout
    assert f"{run} " in daemon.cli("runs").stdout


@pytest.mark.parametrize(
    ("goal", "flags", "code", "verdict"),
    [
        ("click Help", ["--expect-title", "Help"], 1, "failed"),
        ("make me a sandwich", [], 4, "stopped"),
        ("click Help", [], 6, "unverified"),
        ("click Help", ["--allow-unverified"], 0, "unverified"),
    ],
)
def test_exit_codes_and_json(daemon, notes, goal, flags, code, verdict):
    done, events = daemon.cli_events("do", notes.url, goal, *flags)
    assert (done.returncode, events[-1]["type"], events[-1]["verdict"]) == (code, "run.finished", verdict)
    assert events[-1]["reason"] and events[-1]["advice"]


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (["do", "http://127.0.0.1:1234/", "click Go"], 3, "127.0.0.1:1234"),
        (["do", "localhost:3000", "click Go"], 2, "starts with http://"),
        (["do", "http://127.0.0.1:1234/", "type {name} into Name"], 2, "--value name="),
        (["do", "http://127.0.0.1:1234/", "go", "--expect", "{text: 1}"], 2, "takes JSON"),
        (["do", "http://127.0.0.1:1234/", "go", "--expect", '{"txet": "a"}'], 2, "Did you mean `text`?"),
        (["do", "http://127.0.0.1:1234/", "go", "--secret", "password=hunter2"], 2, "environment variable"),
        (["do", "http://127.0.0.1:1234/", "go", "--decider", "jev"], 2, "TYPESAFE_API_KEY"),
        (["do", "http://127.0.0.1:1234/", "go", "--floor", "submit=7"], 2, "floors.submit"),
        (["show", "r_nope"], 2, "no run 'r_nope'"),
        (["target", "restart", "nope"], 2, "no target named nope"),
    ],
)
def test_bad_input_names_its_cause(daemon, arguments, code, said):
    done = daemon.cli(*arguments)
    output = done.stdout + done.stderr
    assert (done.returncode, said in output) == (code, True), output
    assert "Traceback" not in output and "hunter2" not in output


def test_a_key_that_the_daemon_lacks_is_a_usage_error(daemon):
    done = daemon.cli("do", "http://127.0.0.1:1234/", "go", environment={"TYPESAFE_API_KEY": "sk-test"})
    assert done.returncode == 2 and "jevd stop" in done.stderr and "sk-test" not in done.stderr


def test_step_asks_and_ctrl_c_cancels(daemon, notes):
    command = [*JEVD, "do", notes.url, SAVE, "--step"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen(command, env=daemon.environment, **pipes) as process:
        process.stdin.write("\n")
        process.stdin.flush()
        assert any("paused before tap_save" in line for line in process.stdout)
        process.send_signal(signal.SIGINT)
        assert "CANCELLED" in process.stdout.read()
    assert (process.returncode, notes.posts) == (130, [])


def test_a_stopped_run_is_finished_from_a_second_terminal(daemon):
    page = "<table><tr><td>Ann<td><button onclick='document.title=1'>Delete</button><tr><td>Bob<td><button onclick='document.title=2'>Delete</button></table>"  # noqa: E501
    with serve_html({"index.html": page}) as url:
        done, events = daemon.cli_events("do", url, "click Delete", "--expect-title", "2")
        assert (done.returncode, events[-1]["reason"]) == (4, "below_floor")
        continued = daemon.cli("continue", events[-1]["run"], "--choose", "tap_delete_bob")
    assert continued.returncode == 0, continued.stdout


def test_look_numbers_the_options_and_draws_them(daemon, notes, tmp_path):
    done = daemon.cli("look", notes.url, "--png", tmp_path / "look.png")
    assert "tap_save" in done.stdout and "outside the run's `origins`: Elsewhere" in done.stdout
    assert (0xDC, 0x26, 0x26) in {colour for _, colour in Image.open(tmp_path / "look.png").getcolors(2**20)}
    looked = json.loads(daemon.cli("look", notes.url, "--json").stdout)
    assert looked.keys() >= {"controls", "texts", "options", "left_out"}
    assert looked["controls"][0].keys() >= {"id", "role", "label", "key", "value", "checked", "enabled"}


def test_an_apps_escape_codes_stay_text(daemon):
    page = r"<button id=b></button><script>b.textContent = document.title = 'Go\x1b]0;x\x07\x9b2J'</script>"
    with serve_html({"index.html": page}) as url:
        output = daemon.cli("look", url).stdout + daemon.cli("look", url, "--json").stdout
    assert "Go" in output and not {"\x1b", "\x07", "\x9b"} & set(output)
    assert printable("a\x1b[2Jb\nc") == r"a\x1b[2Jb c"


def test_targets(daemon, notes):
    assert daemon.cli("target", "add", "cli-notes", notes.url).returncode == 0
    assert daemon.cli("do", "cli-notes", "click Help", "--expect-text", "Ask us").returncode == 0
    assert "Ask us" in daemon.cli("look", "cli-notes").stdout
    assert daemon.cli("target", "reload", "cli-notes").returncode == 0
    assert "Ask us" not in daemon.cli("look", "cli-notes").stdout
    assert "cli-notes" in daemon.cli("status").stdout
    assert daemon.cli("target", "remove", "cli-notes").returncode == 0
    assert "cli-notes" not in daemon.cli("target", "list").stdout


def test_clients_start_one_daemon_between_them_and_stop_ends_it(tmp_path):
    environment = clean_environment(JEVD_HOME=tmp_path, JEVD_CHROMIUM=tmp_path / "no-chromium")
    assert run_jevd("status", environment=environment).returncode == 3
    try:
        starters = [subprocess.Popen([*JEVD, "runs"], env=environment, stdout=subprocess.DEVNULL) for _ in range(3)]
        assert [each.wait() for each in starters] == [0, 0, 0]
        assert (tmp_path / "daemon.log").read_text().count("daemon.ready") == 1
        doctor = run_jevd("doctor", environment=environment)
        assert doctor.returncode == 3 and "no-chromium" in doctor.stdout
    finally:
        assert run_jevd("stop", environment=environment).stdout == "Stopped.\n"
    assert not (tmp_path / "daemon.json").exists()


def test_a_bad_setting_reaches_the_user_whose_command_started_the_daemon(tmp_path):
    (tmp_path / "settings.toml").write_text("[floors]\nsubmt = 0.9\n")
    done = run_jevd("runs", environment=clean_environment(JEVD_HOME=tmp_path))
    assert done.returncode == 2 and "Did you mean `submit`?" in done.stderr
