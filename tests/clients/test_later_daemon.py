"""Each client against a daemon that has operations, checks, roles and fields which this release lacks."""

import json
import subprocess
import sys
from typing import get_args

import pytest

from jevd.clients.attach.draft import draft_of
from jevd.clients.client import connect, submission
from jevd.clients.errors import BadSetup
from jevd.clients.sync import Jevd
from jevd.protocol.checks import Check, CheckKind
from jevd.protocol.errors import InvalidParams
from jevd.protocol.events import read_event
from tests.fixtures.attach_pilot import attached
from tests.fixtures.later_daemon import COLOUR, GOAL, RUN, TAP, open_later_daemon, recording_of, script
from tests.fixtures.suites import write_suite

TOLD = ["Drag", "验证购物车有 1 件商品", "remember the total as 总价", "¥18", "Pay", "colour", "chart"]


@pytest.fixture
def later(tmp_path):
    with open_later_daemon(tmp_path) as daemon:
        yield daemon


@pytest.fixture
def suite(tmp_path):
    return write_suite(tmp_path / "a.jevd.yaml", target="shop", tests=[{"name": "pay", "goals": [{"do": GOAL}]}])


@pytest.fixture
def failing(later, tmp_path):
    """A suite whose one `expect` the daemon tells with other fields, and as false."""
    later.events = script(holds=False)
    goals = [{"do": GOAL, "expect": [{"text": "red"}]}]
    return write_suite(tmp_path / "a.jevd.yaml", target="shop", tests=[{"name": "pay", "goals": goals}])


def assert_told_in_order(text):
    rest = text[text.index("Drag") :]
    for words in TOLD:
        _, found, rest = rest.partition(words)
        assert found, f"{words} is missing or out of order in:\n{text}"


def test_the_python_client_keeps_what_it_knows(later):
    later.events = script(holds=False)
    with Jevd(environment=later.environment) as jevd:
        assert jevd.run("shop", GOAL).result.reason == "wrong_colour"
        events = list(jevd.events(run=RUN))
    assert len(events) == len(later.events) - 1
    assert [each.operation for each in events if each.type == "step.acted"] == ["drag", "tap"]
    checks = [each.check for each in events if each.type == "check.evaluated"]
    assert [(each.kind, each.subject, each.text) for each in checks] == [
        ("text", "1 件商品", "1 件商品"),
        ("colour", "red", None),
    ]
    with pytest.raises(InvalidParams):
        submission("shop", [GOAL], checks[:1], {})


@pytest.mark.parametrize("command", [("do", "shop", GOAL), ("show", RUN), ("attach", RUN)])
def test_a_command_tells_the_run_in_order(later, command):
    done = later.cli(*command)
    assert (done.returncode, done.stderr) == (0, "")
    assert_told_in_order(done.stdout)


@pytest.mark.parametrize(
    ("command", "said"),
    [(("look", "shop"), "Turn Volume"), (("status",), "watch:1"), (("runs",), RUN), (("calibrate",), "submit")],
)
def test_a_command_reads_the_results(later, command, said):
    later.events = script(recording=recording_of(TAP | {"operation": "pinch"}))
    done = later.cli(*command)
    assert done.returncode == 0 and said in done.stdout, done.stderr


def test_an_unknown_verdict_is_never_taken_for_a_pass(later):
    later.events = script(verdict="flaky")
    done = later.cli("do", "shop", GOAL)
    assert done.returncode == 3 and "Upgrade jevd" in done.stderr


async def test_the_terminal_view(later):
    async with attached(later.environment, RUN, size=(140, 40)) as terminal:
        await terminal.shows("chart")
        assert_told_in_order(terminal.shown)


async def test_a_run_is_saved_as_a_test_whole_or_not_at_all(later):
    async with connect(environment=later.environment) as client:
        with pytest.raises(BadSetup, match="Upgrade jevd"):
            await draft_of(client, RUN)
        later.events = script(expect=())
        assert (await draft_of(client, RUN)).with_checks([]).goals[0].do == GOAL


def test_the_reports(later, failing, tmp_path):
    done = later.cli("run", failing, "--report", tmp_path / "out", "--junit", tmp_path / "junit.xml")
    assert done.returncode == 1, done.stderr
    assert_told_in_order(done.stdout)
    assert_told_in_order((tmp_path / "junit.xml").read_text())
    assert_told_in_order((tmp_path / "out/index.html").read_text())


def test_a_sentence_that_fails_ends_the_report_at_its_goal(later, failing, tmp_path):
    place = next(place for place, each in enumerate(later.events) if each.get("said"))
    later.events[place:-1] = [later.events[place] | {"holds": False, "actual": "2 件商品"}]
    done = later.cli("run", failing, "--report", tmp_path / "out", "--json")
    finished = json.loads(done.stdout.splitlines()[-2])
    assert finished["failure_line"] == finished["goal_line"] and "✗ 验证购物车有 1 件商品" in finished["message"]
    page = (tmp_path / "out/index.html").read_text()
    assert page.count('class="check failed"') == 2 and "No step was taken" not in page


def test_the_pytest_plugin(later, failing):
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "-p", "no:cacheprovider", failing]
    done = subprocess.run(command, env=later.environment, cwd=failing.parent, capture_output=True, text=True)
    assert done.returncode == 1
    assert_told_in_order(done.stdout)


@pytest.mark.parametrize(
    ("recording", "is_saved"),
    [
        (recording_of(TAP), True),
        (recording_of(TAP | {"operation": "pinch"}), False),
        (recording_of(TAP | {"place": {"number": 1, "of": 2, "from_end": True}}), False),
        (recording_of(TAP) | {"screens": []}, False),
    ],
)
def test_a_recording_reaches_the_lock_file_whole_or_not_at_all(later, suite, recording, is_saved):
    later.events = script(recording=recording, expect=())
    done, lock = later.cli("run", suite), suite.with_name("a.jevd.lock.json")
    assert (done.returncode, lock.exists(), "warning" in done.stdout) == (0, is_saved, not is_saved), done.stdout
    if is_saved:
        assert json.loads(lock.read_text())["tests"] == {"pay": recording}


def test_a_request_and_a_suite_stay_strict(later, tmp_path):
    suite = write_suite(tmp_path / "b.jevd.yaml", target="shop", tests=[{"name": "a", "goals": [{"expect": [COLOUR]}]}])
    for done in (later.cli("run", suite), later.cli("do", "shop", "--expect", json.dumps(COLOUR))):
        assert done.returncode == 2 and "colour" in done.stdout + done.stderr
    assert "run.submit" not in later.requests


@pytest.mark.parametrize(
    ("do", "code"),
    [
        ("remember the total as sum, then type {sum} into Tip", 0),
        ("记住合计为sum，然后在小费输入{sum}", 0),
        ("type {sum} into the sum field", 2),
        ("open the summary and type {sum} into Tip", 2),
    ],
)
def test_a_suite_may_use_a_name_that_its_goal_may_have_remembered(later, tmp_path, do, code):
    suite = write_suite(tmp_path / "b.jevd.yaml", target="shop", tests=[{"name": "a", "goals": [{"do": do}]}])
    assert later.cli("run", suite, "--list").returncode == code


def test_a_check_is_sent_with_its_kind_first_as_the_editor_shows_it():
    kinds = get_args(CheckKind)
    assert set(Check.__struct_fields__[: len(kinds)]) == set(kinds)


def test_a_step_in_a_journal_of_0_1_gets_the_fields_that_its_wording_held():
    acted = {"type": "step.acted", "step": 1, "option": "fill_name", "operation": "fill", "tier": "fill"}
    first, second = (read_event(acted | {"sentence": f'Type "{text}" into the "Name" field'}) for text in "AB")
    note = "This password was not given as a secret, so it is hidden only from here on."
    exposed = read_event(acted | {"sentence": 'Type "•" into the "Password" field', "note": note})
    assert first.control == second.control != exposed.control
    assert (first.exposed_password, exposed.exposed_password) == (False, True)
