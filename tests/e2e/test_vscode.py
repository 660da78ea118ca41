"""The built extension in a real editor, against a real daemon and real apps."""

import json
import re
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from jevd.clients.local_daemon import read_daemon_file
from jevd.clients.shop import EMAIL, PASSWORD, open_shop
from jevd.protocol import methods
from jevd.protocol.framing import read_params
from jevd.protocol.requests import OfRun, OfTarget, Step
from tests.fixtures.daemon import clean_environment, open_daemon, run_jevd
from tests.fixtures.editor import open_editor, soon
from tests.fixtures.flutter_app import open_flutter_app
from tests.fixtures.static import serve_html

pytestmark = pytest.mark.timeout(400)

JEVD = str(Path(sys.executable).with_name("jevd"))
SIGN_IN = f"type {EMAIL} into Email, type {{password}} into Password and click Sign in"
SUITE = """\
target: {url}
secrets: {{password: {{env: SHOP_PASSWORD}}}}
check_seconds: 0.5
tests:
  - name: signs in
    goals:
      - do: {sign_in}
        expect:
          - {{http: "{store}", path: sign_ins, changes_by: 1}}
  - name: --counts $(bug) returns
    goals:
      - do: {sign_in}
      - do: open Orders
        expect:
          - {{http: "{store}", path: "length(returns)", equals: 7}}
"""
MARKUP = "**bold** $(bug) [x](command:workbench.action.closeSidebar)"
PAGE = f"""<title>Pets</title><h1>Pets</h1><p id=said></p>
<button onclick="said.textContent = 'You have a cat'">Cat</button>
<button onclick="said.textContent = 'You have a dog'">Dog</button>
<button>Adopt {MARKUP}</button>"""


@pytest.fixture(scope="module")
def own_daemon():
    with open_daemon() as running:
        yield running


@pytest.fixture(scope="module")
def shop():
    with open_shop() as running:
        yield running


@pytest.fixture(scope="module")
def pets():
    with serve_html({"": PAGE}) as url:
        yield url


@pytest.fixture(scope="module")
def editor(own_daemon):
    with open_editor(own_daemon.environment | {"SHOP_PASSWORD": PASSWORD}, {"jevd.executable": JEVD}) as running:
        yield running


@pytest.fixture(scope="module")
def shared_window(editor, shop, tmp_path_factory):
    folder = tmp_path_factory.mktemp("my shop")
    store = f"{shop.url}api/store"
    (folder / "shop.jevd.yaml").write_text(SUITE.format(url=shop.url, store=store, sign_in=SIGN_IN))
    (folder / ".vscode").mkdir()
    with editor.window(folder) as opened:
        yield opened


@pytest.fixture
def jevd(own_daemon):
    with own_daemon.sync() as client:
        yield client


@pytest.fixture
def window(shared_window, jevd, tmp_path):
    """It leaves a picture of how the test ended in the test's temporary folder."""
    yield shared_window
    shared_window.page.screenshot(path=tmp_path / "editor.png")
    for run in jevd.call(methods.LIST_RUNS).runs:
        jevd.call(methods.CANCEL, OfRun(run=run.run))
    shared_window.page.keyboard.press("Escape")
    shared_window.command("Notifications: Clear All Notifications")


@contextmanager
def configured(window, **settings):
    window.configure(**settings)
    try:
        yield
    finally:
        window.configure()


def show_runs(window):
    window.command("jevd: Focus on Runs View")


def start(jevd, target, goal, expect, **fields):
    request = {"target": target, "goals": [{"do": goal, "expect": expect}], **fields}
    return jevd.call(methods.SUBMIT, read_params(methods.SUBMIT, request)).run


def newest_result(jevd):
    return jevd.wait(jevd.call(methods.LIST_RUNS).runs[0].run)


def test_steps_appear_live_and_are_steered(window, jevd, shop):
    show_runs(window)
    signed_in = [{"http": f"{shop.url}api/store", "path": "sign_ins", "changes_by": 1}]
    run = start(jevd, shop.url, SIGN_IN, signed_in, secrets={"password": PASSWORD}, paused=True)
    soon(window.row("1. fill_email")).to_contain_text("≥ 0.30 fill")
    soon(window.status).to_have_text("jevd: paused before fill_email")
    assert window.row("2. fill_password").count() == 0

    jevd.call(methods.STEP, Step(run=run))
    soon(window.row("2. fill_password")).to_be_visible()
    soon(window.status).to_have_text("jevd: paused before fill_password")
    window.command("jevd: Step")
    soon(window.status).to_have_text("jevd: paused before tap_sign_in")
    window.press(window.row("2. fill_password"), "Show What the Decider Saw")
    soon(window.page.locator(".editor-instance .view-lines")).to_contain_text("Step 2: fill_password, decided by local")

    window.command("jevd: Resume")
    soon(window.status).to_have_text("jevd: passed")
    assert jevd.wait(run).verdict == "passed"
    assert PASSWORD not in window.page.content()


def test_a_goal_is_typed_and_another_option_is_chosen(window, jevd, pets):
    window.command("jevd: Step Through a Goal...")
    window.answer("Target", pets)
    window.answer("Goal", "click Cat")
    window.answer("Check", "You have a dog")
    soon(window.status).to_have_text("jevd: paused before tap_cat")

    window.command("jevd: Choose an Option...")
    adopt = window.quick_input.locator(".monaco-list-row").filter(has_text="tap_adopt")
    assert MARKUP in adopt.inner_text().replace("\u2060", "")
    assert adopt.locator(".codicon-bug").count() == 0
    window.pick("tap_dog")
    soon(window.row("1. tap_dog")).to_contain_text("chosen by the user")
    soon(window.row("2. tap_cat")).to_be_visible()
    window.press(window.row(re.compile(r"\d\.\d\d\s+finish")), "Take This Option")
    soon(window.status).to_have_text("jevd: passed")
    assert newest_result(jevd).verdict == "passed"


def test_a_pause_that_another_client_answered_is_not_answered_again(window, jevd, pets):
    run = start(jevd, pets, "click Cat and click Dog", [{"text": "You have a dog"}], paused=True)
    soon(window.status).to_have_text("jevd: paused before tap_cat")
    window.command("jevd: Choose an Option...")
    soon(window.quick_input).to_contain_text("tap_dog")
    jevd.call(methods.STEP, Step(run=run))
    soon(window.status).to_have_text("jevd: paused before tap_dog")
    window.pick("tap_cat")
    soon(window.notifications).to_contain_text("another client answered that pause")
    assert jevd.call(methods.GET, OfRun(run=run)).pause.pause == 2


def test_a_run_that_stopped_under_a_floor_is_finished_by_choosing(window, jevd):
    button = """<form onsubmit="said.textContent = 'Sent to {0}'; return false"><button>Send to {0}</button></form>"""
    with serve_html({"": f"<p id=said></p>{button.format('Ada')}{button.format('Bob')}"}) as url:
        show_runs(window)
        stopped = jevd.wait(start(jevd, url, "click Send", [{"text": "Sent to Bob"}]))
        assert (stopped.verdict, stopped.reason) == ("stopped", "below_floor"), stopped.advice
        soon(window.status).to_have_text("jevd: stopped (below floor)")
        window.press(window.row(re.compile(r"\d\.\d\d\s+tap_send_to_bob")), "Take This Option")
        soon(window.status).to_have_text("jevd: passed")
        assert newest_result(jevd).parent == stopped.run


def test_a_stopped_run_goes_on_with_other_words_a_value_a_secret_and_more_budget(window, jevd, shop):
    sign_ins = [{"http": f"{shop.url}api/store", "path": "sign_ins", "changes_by": 1}]
    stopped = jevd.wait(start(jevd, shop.url, "type Ada into Email and click Sign in", sign_ins, budget={"steps": 1}))
    soon(window.status).to_have_text("jevd: stopped (over budget)")
    window.command("jevd: Continue a Stopped Run...")
    window.pick("Reword the goal")
    window.answer("Goal", SIGN_IN.replace(EMAIL, "{who}"))
    window.pick(re.compile("^Go on$"))
    soon(window.notifications).to_contain_text("has no value")
    for kind, name, text in (("Value", "who", EMAIL), ("Secret", "password", PASSWORD)):
        window.pick(f"Give a {kind.lower()}")
        window.answer(f"{kind}'s Name", name)
        window.answer(kind, text)
    window.pick("Set the budget")
    window.answer("Budget", "steps=5")
    soon(window.quick_input).to_contain_text("Go on step by step")
    assert PASSWORD not in window.page.content()
    window.pick(re.compile("^Go on$"))
    soon(window.status).to_have_text("jevd: passed")
    assert newest_result(jevd).parent == stopped.run


def test_a_suite_test_runs_from_the_test_explorer(window, shop):
    sign_ins = shop.store()["sign_ins"]
    show_tests(window)
    window.press(window.row("signs in"), "Run Test")
    soon(window.row("signs in")).to_have_attribute("aria-label", re.compile(r"\(Passed\)"))
    assert shop.store()["sign_ins"] == sign_ins + 1
    assert list(json.loads((window.folder / "shop.jevd.lock.json").read_text())["tests"]) == ["signs in"]


def test_a_failure_is_on_its_goals_line_with_expected_and_actual(window, shop):
    show_tests(window)
    window.press(window.row("--counts"), "Run Test")
    soon(window.row("--counts")).to_have_attribute("aria-label", re.compile(r"\(Failed\)"))
    assert window.row("--counts").locator(".codicon-bug").count() == 0
    window.row("--counts").locator(".label").click()
    peek = window.page.locator(".test-output-peek")
    soon(peek.locator(".editor.original .view-lines").first).to_have_text("7")
    soon(peek.locator(".editor.modified .view-lines:not(.line-delete)").first).to_have_text(
        str(len(shop.store()["returns"]))
    )
    goal_line = SUITE.splitlines().index("      - do: open Orders") + 1
    soon(window.page.locator('[id="status.editor.selection"]')).to_contain_text(f"Ln {goal_line},")


def show_tests(window, name="shop.jevd.yaml"):
    window.command("Testing: Focus on Test Explorer View")
    file = window.row(name)
    if file.get_attribute("aria-expanded") != "true":
        file.locator(".monaco-tl-twistie").click()


def test_a_scenario_is_listed_through_its_suite_and_fails_on_its_step(window, pets):
    suite, feature = window.folder / "pets.jevd.yaml", window.folder / "pets.feature"
    feature.write_text('Feature: Pets\n  Scenario: picks one\n    When I click Cat\n    Then I should see "a dog"\n')
    suite.write_text(f"target: {pets}\ncheck_seconds: 0\nfeatures: pets.feature\n")
    show_tests(window, "pets.feature")
    window.press(window.row("picks one"), "Run Test")
    soon(window.row("picks one")).to_have_attribute("aria-label", re.compile(r"\(Failed\)"))
    window.row("picks one").locator(".label").click()
    soon(window.page.locator('[id="status.editor.selection"]')).to_contain_text("Ln 4,")
    suite.unlink()
    feature.unlink()


def test_a_mistake_in_a_suite_is_marked_on_its_line(window):
    broken = window.folder / "broken.jevd.yaml"
    broken.write_text("target: http://127.0.0.1:1/\ntests:\n  - name: x\n    goals:\n      - doo: click Save\n")
    window.command("Problems: Focus on Problems View")
    marker = window.page.locator(".markers-panel .monaco-list-row").filter(has_text="doo")
    soon(marker).to_contain_text("Ln 5")
    broken.unlink()
    soon(marker).to_have_count(0)


def test_a_flutter_debug_session_is_a_target_and_its_token_is_never_shown(window, jevd):
    with open_flutter_app() as app:
        launch = {"name": "My app", "type": "dart", "request": "launch", "debuggerType": 2, "address": app.address}
        (window.folder / ".vscode" / "launch.json").write_text(json.dumps({"configurations": [launch]}))
        window.command("View: Show Run and Debug")
        soon(window.side_bar).to_contain_text("My app")
        window.command("Debug: Start Debugging")
        soon(window.page.locator(".debug-toolbar")).to_be_visible()
        window.command("jevd: Run a Goal...")
        soon(window.quick_input).to_contain_text("Flutter debug session at 127.0.0.1:")
        pages = [window.page.content()]
        window.pick("My app")
        window.answer("Goal", "tap Widget gallery")
        window.answer("Check", "Swipes")
        soon(window.row("tap Widget gallery")).to_contain_text("passed")
        assert [each["action"] for each in app.actions()] == ["tap"]

        window.press(window.row("My app"), "Name a Flutter Debug Session as a Target...")
        window.answer("Target Name", "phone")
        soon(window.row("phone")).to_contain_text("flutter:127.0.0.1:")
        pages.append(window.page.content())
        assert not [page for page in pages if app.address.split("/")[3].rstrip("=") in page]

        window.command("Debug: Stop")
        soon(window.row("Flutter debug session")).to_have_count(0)
        jevd.call(methods.REMOVE_TARGET, OfTarget(target="phone"))
        soon(window.row("phone")).to_have_count(0)


def test_it_outlives_a_daemon_that_is_killed(window, own_daemon, jevd, pets):
    show_runs(window)
    start(jevd, pets, "click Dog", [{"text": "You have a dog"}], name="cut off", paused=True)
    soon(window.status).to_have_text("jevd: paused before tap_dog")
    own_daemon.kill()
    soon(window.status).to_have_text("jevd: no daemon")
    own_daemon.start()
    soon(window.status).to_have_text("jevd: error (interrupted)")
    soon(window.row("cut off")).to_contain_text("error")
    soon(window.row("1. tap_dog")).to_be_visible()


def test_a_wrong_token_gets_a_plain_message(window, own_daemon):
    show_runs(window)
    with configured(window, environment={"JEVD_URL": own_daemon.url, "JEVD_TOKEN": "not-the-right-token"}):
        soon(window.status).to_have_text("jevd: cannot connect")
        soon(window.side_bar).to_contain_text("refused the token")
    soon(window.status).not_to_have_text("jevd: cannot connect")


def test_it_offers_to_start_a_daemon(window, tmp_path):
    show_runs(window)
    home = tmp_path / "home"
    button = window.side_bar.get_by_role("button", name="Start the Daemon")
    try:
        with configured(window, environment={"JEVD_HOME": str(home)}):
            soon(window.status).to_have_text("jevd: no daemon")
            button.click()
            soon(window.status).to_have_text("jevd: ready")
            soon(window.side_bar).to_contain_text("No runs yet")
            assert read_daemon_file(home) is not None
    finally:
        run_jevd("stop", environment=clean_environment(JEVD_HOME=home))
    soon(window.status).not_to_have_text(re.compile("jevd: (ready|no daemon|reconnecting)"))


def test_a_workspace_that_is_not_trusted_runs_nothing(editor, tmp_path):
    folder, ran = tmp_path / "stranger", tmp_path / "ran"
    script = folder / ".venv" / "bin" / "jevd"
    script.parent.mkdir(parents=True)
    script.write_text(f"#!/bin/sh\ntouch '{ran}'\n")
    script.chmod(0o755)
    (folder / "a.jevd.yaml").write_text("tests: []\n")
    (folder / ".vscode").mkdir()
    settings = {"jevd.executable": str(script), "jevd.environment": {"JEVD_HOME": str(tmp_path / "elsewhere")}}
    (folder / ".vscode" / "settings.json").write_text(json.dumps(settings))
    with editor.window(folder, trusted=False) as window:
        assert window.status.inner_text().strip() != "jevd: no daemon"
        window.command("Test: Refresh Tests")
        soon(window.notifications).to_contain_text("This workspace is not trusted")
        assert not ran.exists()
