"""Hooks, retries and scenarios on an app in memory, judged by its store."""

import re
from textwrap import dedent

import pytest
from junitparser import JUnitXml
from markupsafe import escape

from jevd.clients.reports import github
from jevd.clients.reports.console import TextConsole
from jevd.clients.reports.junit import junit_xml
from jevd.clients.reports.outcomes import exit_code, not_run, tally
from jevd.clients.reports.page import write_page
from jevd.clients.reports.results import Header, Planned, Results
from jevd.clients.suites.last_failed import last_failed, remember_failures
from jevd.clients.suites.preparing import Options
from jevd.clients.suites.proving import Proofs
from jevd.clients.suites.running import Batch
from jevd.clients.suites.suite import load_suite, lock_path
from jevd.daemon.core.decision import Decision
from jevd.daemon.core.ending import RunEnded
from jevd.daemon.deciders.decider import Deciders
from jevd.protocol.screen import Control, Text
from tests.fixtures.daemon import open_inner_daemon
from tests.fixtures.deciders import Scripted, pick, scripted
from tests.fixtures.memory_target import MemoryApp, MemoryTarget

ADD = 'type Milk into Note and click Save. I should see "Kept Milk"'
CLEAN = "after_each: [{do: click Clear all}]\n"


def notes_app(loses=0):
    """It loses its first `loses` saves."""

    def home(page):
        buttons = [Control(name.lower(), "button", name) for name in ("Save", "Start")]
        fixed = [Control("note", "textfield", "Note"), *buttons, Control("clear", "button", "Clear all")]
        return ["Notes", *fixed, *(f"Kept {each}" for each in page.store["notes"])]

    def save(page):
        page.store["saves"] += 1
        page.store["notes"] += [page.values.get("note")] * (page.store["saves"] > loses)

    handlers = {"save": save, "clear": lambda page: page.store["notes"].clear()}
    return MemoryApp({"Home": home}, handlers, {"notes": [], "saves": 0})


def suite_of(*goals, more=""):
    tests = "".join(f"  - {{name: t{number}, goals: [{{do: '{goal}'}}]}}\n" for number, goal in enumerate(goals))
    return f"check_seconds: 0\n{more}tests:\n{tests}"


@pytest.fixture
async def inner():
    async with open_inner_daemon() as inner:
        yield inner


@pytest.fixture
def run(inner, tmp_path):
    async def run(app, text, name="a.jevd.yaml", jobs=1, kind=Batch, more=(), **options):
        (path := tmp_path / name).write_text(dedent(text), encoding="utf-8")
        batch = kind(load_suite(path).tests, Options(target=inner.memory.serve(app), **options), {}, *more)
        run.events, run.results, run.lock = [], [], lock_path(path)
        await batch.run(inner.client, jobs, lambda _, event: run.events.append(event), run.results.append)
        return [each.outcome for each in run.results]

    return run


def reported(result, folder):
    outcome = result.outcome
    planned = [Planned(0, outcome.file, outcome.suite, outcome.name, outcome.line)]
    with (folder / "results.jsonl").open("w+b") as file:
        results = Results.begin(Header(jevd="", started="", replay="auto", selection="", tests=planned), file)
        results.add(result)
        write_page(results, folder / "index.html")
    return results, (folder / "index.html").read_text(encoding="utf-8")


def taps(app):
    return [name for operation, name, _ in app.actions if operation == "tap"]


async def test_after_each_runs_after_a_pass_and_a_failure_and_is_replayed(run):
    app, text = notes_app(), suite_of(ADD, ADD.replace("Kept Milk", "Kept Eggs"), more=CLEAN)
    for replay in ("auto", "frozen"):
        passed, failed = await run(app, text, replay=replay)
        assert (passed.verdict, passed.warnings, app.store["notes"]) == ("passed", [], [])
        assert replay == "frozen" or (failed.verdict, failed.failure_line) == ("failed", 5)
        assert replay == "frozen" or ("Kept Eggs" in failed.message and "Clear" not in failed.message)
    assert taps(app) == ["save", "clear"] * 3


async def test_after_each_runs_once_the_budget_is_spent(run):
    app = notes_app()
    (outcome,) = await run(app, suite_of("click Save, click Start", more=f"budget: {{steps: 1}}\n{CLEAN}"))
    assert (outcome.reason, taps(app)) == ("over_budget", ["save", "clear"])


async def test_after_each_can_spoil_a_verdict_and_never_mends_one(run):
    broken = "after_each: [{do: the moon is made of cheese}]\n"
    passed, failed = await run(notes_app(), suite_of(ADD, 'click Start. I should see "No"', more=broken))
    assert (passed.verdict, passed.failure_line, run.lock.exists()) == ("stopped", 2, False)
    assert passed.message.startswith("In `after_each`")
    assert failed.verdict == "failed" and "moon" in failed.warnings[0]

    checking = "after_each: [{expect: [{text: Kept Milk}]}]\n"
    (outcome,) = await run(notes_app(), suite_of("type Milk into Note and click Save", more=checking))
    assert outcome.verdict == "unverified"


async def test_before_all_runs_once_and_is_recorded_with_no_check(run):
    text = suite_of(ADD, ADD.replace("Milk", "Eggs"), more="before_all: [{do: click Start}]\n")
    for replay in ("auto", "frozen"):
        outcomes = await run(app := notes_app(), text, jobs=2, replay=replay)
        assert ([each.verdict for each in outcomes], taps(app)) == (["passed"] * 2, ["start", "save", "save"])


async def test_no_test_runs_when_before_all_does_not_pass(run):
    before = """before_all: [{do: 'click Start. I should see "Hello"'}]\n"""
    outcomes = await run(app := notes_app(), suite_of(ADD, ADD, ADD, more=before), retries=1)
    assert ([each.verdict for each in outcomes], taps(app)) == (["failed"] * 3, ["start"] * 2)
    assert all("`before_all`" in each.message for each in outcomes)


async def test_a_pass_on_a_retry_is_flaky_in_every_report(run, tmp_path):
    (outcome,) = await run(notes_app(loses=2), suite_of(ADD), retries=3)
    assert (outcome.verdict, outcome.attempts, run.lock.exists()) == ("flaky", 3, False)
    assert (tally([outcome]), exit_code([outcome], allow_unverified=False)) == ("1 flaky", 0)
    assert "Kept Milk" in outcome.message

    results, page = reported(run.results[0], tmp_path)
    assert "passed only on a retry" in page
    assert b"<flakyFailure" in junit_xml(results) and JUnitXml.fromstring(junit_xml(results)).failures == 0
    assert next(github.annotations([outcome], {}, False)).startswith("::warning")
    github.append_summary([outcome], 0, "jevd", {"GITHUB_STEP_SUMMARY": str(tmp_path / "summary")})
    assert "<b>flaky</b>" in (tmp_path / "summary").read_text(encoding="utf-8")


async def test_a_retry_that_finds_what_the_first_try_left_does_not_hide_the_failure(run):
    app = notes_app()
    home = app.screens["Home"]
    # A note is kept, and shown only on a page that is opened afterwards.
    app.screens["Home"] = lambda page: [each for each in home(page) if each != "Kept Milk" or is_later(page)]
    pages = []

    def is_later(page):
        pages.append(page)
        return page is not pages[0]

    (outcome,) = await run(app, suite_of(ADD), retries=2)
    assert (outcome.verdict, outcome.attempts) == ("failed", 2)
    assert exit_code([outcome], allow_unverified=True) == 1


async def test_an_interrupted_test_is_not_tried_again_and_the_terminal_says_so(run, monkeypatch, capsys):
    acted = []

    async def cut_off(self, action):
        acted.append(action)
        raise RunEnded("error", "interrupted", "It may have arrived.")

    monkeypatch.setattr(MemoryTarget, "act", cut_off)
    for more, goals in (("", [ADD]), ("before_all: [{do: click Save}]\n", [ADD, ADD])):
        acted.clear()
        outcomes = await run(notes_app(), suite_of(*goals, more=more), retries=2)
        assert (len(acted), {(each.reason, each.attempts) for each in outcomes}) == (1, {("interrupted", 1)})
    capsys.readouterr()
    TextConsole(1).result(run.results[0])
    assert capsys.readouterr().out.split("\n")[0].endswith(", interrupted")


def test_when_no_test_ran_the_cause_comes_first(tmp_path, capsys):
    (path := tmp_path / "a.jevd.yaml").write_text(suite_of(ADD, ADD))
    TextConsole(2).end([not_run(each, "error", "not_run", "No server.") for each in load_suite(path).tests], 0, 3)
    assert capsys.readouterr().out.startswith("No server.\n2 error")


async def test_last_failed_has_what_did_not_pass_until_it_does(run, tmp_path):
    text, home = suite_of(ADD, ADD.replace("Milk", "Eggs")), {"JEVD_HOME": str(tmp_path / "home")}
    for app, left in ((notes_app(loses=1), ["t0"]), (notes_app(), [])):
        remember_failures(await run(app, text), home, allow_unverified=False)
        assert [each.name for each in last_failed(load_suite(tmp_path / "a.jevd.yaml").tests, home)] == left


FEATURE = """\
    Feature: Notes
      Scenario: Keeping one
        When I type "Milk" into Note
        And I click Save
        Then I should see "{seen}"
        {last}
"""


@pytest.mark.parametrize(
    ("last", "reason", "is_begun"),
    [
        ('And I should see "Kept Eggs"', "check_failed", True),
        ('And I should see:\n"""\nKept\nEggs\n"""', "check_failed", True),
        ("And the form should show:\n| Field | Value |\n| Note | Eggs |", "check_failed", True),
        ('And the note "Eggs" is kept', "check_failed", True),
        ("When I remember the Total as sum", "not_found", True),
        ("And I should see no changes", "unbound_step", True),
        ('Given a report named "Sales" exists', "unbound_step", True),
        ("And everything works", "unbound_step", False),
        ("Given a published report exists", "unbound_step", False),
    ],
)
async def test_a_scenario_ends_at_the_line_of_its_step(run, tmp_path, last, reason, is_begun):
    group = "groups:\n  the note {note} is kept: [{expect: [{text: 'Kept {note}'}]}]"
    (tmp_path / "a.jevd.yaml").write_text(f"check_seconds: 0\nfeatures: a.feature\n{group}\n")
    (outcome,) = await run(app := notes_app(), FEATURE.format(seen="Kept Milk", last=last), "a.feature")
    assert (outcome.reason, outcome.failure_line, bool(app.actions)) == (reason, 6, is_begun), outcome.message
    step = last.split("\n")[0]
    assert f"step on line 6: {step}" in outcome.message.split("\n")
    assert not re.search(r"[Gg]oal \d", outcome.message)
    assert f"<b>{escape(step)}</b>" in reported(run.results[0], tmp_path)[1]


@pytest.mark.parametrize(
    ("step", "is_warned"),
    [
        ("I log in as bob with password sesame", True),
        ("I log in with:\n| username | password |\n| bob | sesame |", True),
        ('I enter with "sesame"', False),
    ],
)
async def test_a_password_in_a_step_is_warned_of_by_its_line_and_not_shown(run, tmp_path, step, is_warned):
    group = "groups:\n  I enter with {password}: [{do: 'log in as bob with password {password}'}]"
    (tmp_path / "a.jevd.yaml").write_text(f"features: a.feature\n{group}\nbudget: {{steps: 1}}\n")
    fields = [Control("user", "textfield", "Username"), Control("word", "textfield", "Password", secret=True)]
    app = MemoryApp({"Home": lambda _: ["Hello", *fields, Control("in", "button", "Log in")]})
    (outcome,) = await run(app, f'Feature: a\nScenario: b\nGiven I should see "Hello"\nWhen {step}\n', "a.feature")
    assert (outcome.failure_line, outcome.step[:7]) == (4, "When I "), outcome.message
    assert [each.partition(" holds")[0] for each in outcome.warnings] == [f"The step at {outcome.place}"] * is_warned
    assert "sesame" not in repr(run.results)


async def test_a_password_whose_quote_is_left_open_is_refused_by_its_place(run):
    text = 'Feature: a\nScenario: b\nWhen I log in as bob with password "sesame\nAnd I click "Save"\n'
    (outcome,) = await run(notes_app(), text, "a.feature")
    assert outcome.message.startswith(f"The steps from {outcome.file}:3: the quote of a password is left open")


async def test_a_then_that_is_bound_to_a_group_must_still_check(run, tmp_path):
    groups = {"it is kept": 'I should see "Kept Milk"', "it is fine": "click Start"}
    written = "".join(f"  {name}: [{{do: '{goal}'}}]\n" for name, goal in groups.items())
    (tmp_path / "a.jevd.yaml").write_text(f"features: a.feature\ngroups:\n{written}")
    for name, reason in zip(groups, (None, "unbound_step"), strict=True):
        text = FEATURE.replace('I should see "{seen}"', name).format(last="")
        (outcome,) = await run(notes_app(), text, "a.feature")
        assert outcome.reason == reason, outcome.message


async def test_a_model_cannot_pass_over_a_step(run, inner):
    inner.runner._deciders_named = lambda _: scripted(Decision("finish", "llm", 1, {"finish": 1}, done=1))
    text = 'Feature: a\n Scenario: b\n  When I click Start\n  Then I should see "Notes"\n'
    (outcome,) = await run(notes_app(), text, "a.feature")
    assert (outcome.reason, outcome.failure_line) == ("unbound_step", 3)


async def test_the_steps_that_a_model_took_for_each_line_replay_with_none(run, inner):
    class OneStepToALine(Scripted):
        async def decide(self, question):
            is_done = len(question.history) > question.since
            return pick("finish" if is_done else "tap_start" if "begin" in question.goal.task else "tap_save")

    text = """\
        Feature: a
          Scenario: b
            When the day is about to begin because it is morning
            And the note needs keeping because it matters
            Then I should see "Kept None"
    """
    local = inner.runner._deciders_named
    for replay, deciders in (("auto", lambda _: Deciders(OneStepToALine())), ("frozen", local)):
        inner.runner._deciders_named = deciders
        (outcome,) = await run(app := notes_app(), text, "a.feature", replay=replay)
        assert (outcome.verdict, taps(app)) == ("passed", ["start", "save"]), outcome.message


async def test_a_scenario_is_proven_with_its_own_lines_and_no_fault_in_cleaning_up(run, tmp_path):
    (tmp_path / "a.jevd.yaml").write_text(f"check_seconds: 0\nfeatures: a.feature\n{CLEAN}")
    app, text = notes_app(), FEATURE.format(seen="Kept", last="")
    await run(app, text, "a.feature")
    (outcome,) = await run(app, text, "a.feature", kind=Proofs, more=[lambda *_: None], replay="frozen")
    fates = [(each.kind, each.line, each.fate) for each in outcome.faults]
    assert fates == [("altered_value", 3, "missed"), ("withheld_submit", 4, "caught")]
    assert app.store["notes"] == []


@pytest.mark.parametrize("language", ["en", "zh"])
async def test_what_prove_suggests_for_a_scenario_can_be_pasted_and_catches_the_fault(run, tmp_path, language):
    clean = CLEAN if language == "en" else CLEAN.replace("click ", "点击")

    async def proven(text, groups=""):
        settings = f"check_seconds: 0\nfeatures: a.feature\nlanguage: {language}\n{clean}"
        (tmp_path / "a.jevd.yaml").write_text(settings + groups, encoding="utf-8")
        await run(notes_app(), text, "a.feature")
        return (await run(notes_app(), text, "a.feature", kind=Proofs, more=[lambda *_: None], replay="frozen"))[0]

    text = {
        "en": 'Feature: a\nScenario: b\nWhen I type "M {unique}" into Note\nAnd I click Save\nThen I see "Kept"\n',
        "zh": '# language: zh-CN\n功能: a\n场景: b\n当在Note输入"M {unique}"\n并且点击Save\n那么显示"Kept"\n',
    }[language]
    steps = (await proven(text)).faults[0].detail.split("\n")[1:]
    steps, groups = (steps, "") if language == "en" else (steps[:1], f"groups:\n{steps[2]}")
    outcome = await proven(text + "\n".join(steps), groups)
    assert (outcome.verdict, outcome.how) == ("passed", "2 faults caught"), outcome.message


async def test_prove_suggests_a_number_as_its_row_shows_it(run):
    def home(page):
        rows = [("Old", "1200.0"), *page.store]
        cells = [Text(cell, row=str(number)) for number, row in enumerate(rows) for cell in row]
        fields = [Control(name, "textfield", name) for name in ("Note", "Sum")]
        return [*fields, Control("save", "button", "Save"), *cells, page.said]

    def save(page):
        page.store.append((page.values["Note"], f"${float(page.values['Sum']):,.2f}"))
        page.say("Done")

    app = MemoryApp({"Home": home}, {"save": save}, [])
    text = suite_of('type "M {unique}" into Note, type 1200 into Sum and click Save. I should see "Done"')
    await run(app, text)
    (outcome,) = await run(app, text, kind=Proofs, more=[lambda *_: None], replay="frozen")
    assert '{text: "1,200.00", row: "M {unique}", after_reload: true}' in outcome.message


@pytest.mark.parametrize("seen", ["Welcome", "Dashboard"])
async def test_before_all_hides_its_own_sign_in_whether_or_not_it_passes(run, monkeypatch, seen):
    token = "c00kie5ecret0123456789"

    async def sign_in_state(target):
        return {"cookies": [{"name": "sid", "value": token}] * bool(target.page.said), "origins": []}

    monkeypatch.setattr(MemoryTarget, "sign_in_state", sign_in_state)
    app = notes_app()
    home, app.handlers["start"] = app.screens["Home"], lambda page: page.say(f"Welcome {token}")
    app.screens["Home"] = lambda page: [*home(page), page.said]
    (outcome,) = await run(app, suite_of(ADD, more=f"""before_all: [{{do: 'click Start. I should see "{seen}"'}}]\n"""))
    told = repr([run.events, run.results])
    assert (outcome.verdict == "passed", "Welcome {sign_in_1}" in told, token in told) == (
        seen == "Welcome",
        True,
        False,
    )
