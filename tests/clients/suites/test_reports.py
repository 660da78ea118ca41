"""The reports of results that are made by hand. tests/e2e/test_suites_in_ci.py makes them from real runs."""

import io
import json
import shlex
from html.parser import HTMLParser
from urllib.parse import unquote

import msgspec
import pytest
from click.testing import CliRunner
from junitparser import JUnitXml
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from jevd.clients.cli.merge import command as merge
from jevd.clients.reports import github
from jevd.clients.reports.console import JsonConsole, TextConsole
from jevd.clients.reports.junit import junit_xml
from jevd.clients.reports.outcomes import Result, exit_code, not_run, outcome_of
from jevd.clients.reports.publishing import open_reports, publish
from jevd.clients.reports.results import Header, Planned, Results
from jevd.clients.reports.timeline import Timeline
from jevd.clients.suites.suite import suite_from
from jevd.clients.terminal import defused
from jevd.daemon.targets.browser.finding import find_chromium
from jevd.daemon.targets.browser.settings import BrowserSettings
from jevd.protocol import events as ev
from jevd.protocol.checks import Check
from jevd.protocol.results import Screenshot
from jevd.protocol.screen import Bounds
from tests.bench.browser import QUIET

MARKUP = """</pre></details><img src=x onerror="document.title='ran'"><script>document.title='ran'</script>]]>&amp;"""
AWKWARD = f"{MARKUP} 100%0A, 退貨\x1b[2J\x00\ufffe\u202e\n\n::error::forged ##[error]forged\n# heading"


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)


@pytest.fixture
def ran(tmp_path):
    """A test's result: one tap, two seconds of waiting for the app, and one check. `text` is all that the app says."""

    def ran(name, verdict="passed", text="Save", *, healed=None, confidence=0.9, reason=None):
        quoted = json.dumps(name, ensure_ascii=False)
        written = f"tests:\n- name: {quoted}\n  goals:\n  - do: save\n    expect:\n    - text: Saved\n"
        (test,) = suite_from(written, tmp_path / "a.jevd.yaml").tests
        if verdict == "skipped":
            return Result(not_run(test, verdict, None, text))
        check, holds = Check(text="Saved"), verdict != "failed"
        seen = {"controls": 2, "options": 4, "left_out": 0, "view": text, "viewport": Bounds(0, 0, 200, 100)}
        picked = {"step": 1, "option": "tap_save", "tier": "submit", "sentence": text}
        top = [ev.Ranked("tap_save", 0.8, text), ev.Ranked("tap_cancel", 0.2, text)]
        judged = {"confidence": confidence, "floor": 0.7, "top": top, "options": 4, "bounds": Bounds(50, 50, 100, 25)}
        events = [
            ev.RunQueued(target=text, goals=["save"], decider="jev"),
            ev.RunStarted(target=text, decider="jev", warnings=[text]),
            ev.GoalStarted(goal=1, do="save", target=text, expect=[check]),
            ev.StepObserved(time="2031-03-04T10:00:00.000Z", step=1, url=text, title="Form", screenshot="s", **seen),
            ev.StepDecided(**picked, **judged, by="jev", ms=250, healed=healed),
        ]
        if verdict != "stopped":
            events += [
                ev.StepStale(step=1, option="tap_save", cause=text, rebound=True),
                ev.StepActed(**picked, operation="tap", ms=5),
                ev.AppError(message=text),
                ev.StepObserved(time="2031-03-04T10:00:02.000Z", step=2, url=text, title=text, **seen),
                ev.CheckEvaluated(goal=1, check=check, holds=holds, proves=holds, expected="Saved", actual=text),
            ]
        why = {} if verdict == "passed" else {"reason": reason or "some_reason", "advice": text, "top": top}
        events.append(
            ev.RunFinished(run="r_1", verdict=verdict, **why, cost=0.002, ms=ev.TimeSplit(2500, 250, 5, 2000))
        )
        picture = io.BytesIO()
        Image.new("RGB", (400, 200), "white").save(picture, "PNG")
        screenshots = {"s": Screenshot(media_type="image/png", data=picture.getvalue())}
        return Result(outcome_of(test, events), json.loads(msgspec.json.encode(events)), screenshots)

    return ran


def report(folder, results, *, finished=None, shard=1, shards=1, selection="one", allow_unverified=False):
    """Writes what `jevd run --report` would, had only the first `finished` tests finished."""
    planned = [
        Planned(place * shards + shard - 1, each.file, each.suite, each.name, each.line)
        for place, each in enumerate(result.outcome for result in results)
    ]
    run = {"selection": selection, "shard": shard, "shards": shards, "allow_unverified": allow_unverified}
    with open_reports(None, folder) as file:
        whole = Results.begin(
            Header(jevd="0", started="2031-03-04T10:00:00", replay="auto", tests=planned, **run), file
        )
        for result in results[:finished]:
            whole.add(result)
        publish(whole, None, folder, {})
    return whole


def junit_cases(xml):
    return {case.name: case for suite in JUnitXml.fromstring(xml) for case in suite}


@pytest.mark.parametrize("allow_unverified", [False, True])
def test_junit_tells_failures_from_errors_and_counts_them(ran, allow_unverified):
    kinds = {"passed": [], "failed": ["Failure"], "stopped": ["Failure"], "drifted": ["Failure"], "error": ["Error"]}
    kinds |= {"cancelled": ["Error"], "skipped": ["Skipped"], "unverified": [] if allow_unverified else ["Failure"]}
    xml = junit_xml(report(None, [ran(each, each) for each in kinds], allow_unverified=allow_unverified))
    cases, root = junit_cases(xml), JUnitXml.fromstring(xml)
    assert {name: [type(each).__name__ for each in case.result] for name, case in cases.items()} == kinds
    assert (root.tests, root.failures, root.errors, root.skipped) == (8, 3 if allow_unverified else 4, 2, 1)
    assert cases["failed"].time == 2.5
    assert cases["failed"].result[0].text.startswith("a.jevd.yaml:6: failed")


def test_junit_classes_split_well_in_jenkins_and_keep_namesakes_apart_in_gitlab(ran):
    classes = {
        ("e2e/shop.jevd.yaml", "e2e/shop.jevd.yaml"): "e2e.shop",
        ("/v1.2/商店.jevd.yml", "/v1.2/商店.jevd.yml"): "v1_2.商店",
        ("e2e/a.jevd.yaml", "Shop 2.0"): "e2e.a.Shop 2_0",
        ("e2e/b.jevd.yaml", "Shop 2.0"): "e2e.b.Shop 2_0",
    }
    outcome = ran("same").outcome
    results = [Result(msgspec.structs.replace(outcome, file=file, suite=suite)) for file, suite in classes]
    suites = list(JUnitXml.fromstring(junit_xml(report(None, results))))
    assert [case.classname for suite in suites for case in suite] == list(classes.values())
    assert [suite.name for suite in suites] == [name for _, name in classes]


def test_page_text_stays_text_in_junit(ran):
    (case,) = junit_cases(junit_xml(report(None, [ran(MARKUP, "failed", AWKWARD, healed=AWKWARD)]))).values()
    assert case.name == MARKUP
    for text in (case.result[0].message, case.result[0].text, case.system_out):
        assert f"{MARKUP} 100%0A, 退貨\\x1b[2J\\x00\\ufffe" in text


def test_an_annotation_is_one_command_on_the_line_at_fault(ran, tmp_path):
    results = [ran("a, b::c", "failed", AWKWARD), ran("d", healed=AWKWARD), ran("e"), ran("f", "unverified")]
    workspace = {"GITHUB_WORKSPACE": str(tmp_path.parent)}
    lines = "\n".join(github.annotations([each.outcome for each in results], workspace, True)).splitlines()
    file = f"{tmp_path.name}/a.jevd.yaml"
    assert [line.split("::")[1] for line in lines] == [
        f"error file={file},line=6,title=failed%3A a%2C b%3A%3Ac",
        f"warning file={file},line=2,title=healed%3A d",
        f"warning file={file},line=4,title=unverified%3A f",
    ]
    assert f"{MARKUP} 100%0A" in unquote(lines[0]) and "##[" not in "".join(lines)


@pytest.mark.parametrize(("count", "last_title"), [(10, "failed%3A red 9"), (12, "3 more errors")])
def test_the_ten_annotations_that_github_keeps_name_every_failure(ran, count, last_title):
    results = [ran("green", healed="renamed"), *(ran(f"red {number}", "failed") for number in range(count))]
    *errors, warning = github.annotations([each.outcome for each in results], {}, False)
    assert len(errors) == 10 and f"title={last_title}::" in errors[-1] and warning.startswith("::warning")
    assert all(f"failed: red {number}" in unquote("".join(errors)) for number in range(count))


class Html(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def summary_of(outcomes, path):
    github.append_summary(outcomes, 1000, "jevd", {"GITHUB_STEP_SUMMARY": str(path)})
    return path.read_text()


def test_page_text_is_neither_html_nor_markdown_in_the_summary(ran, tmp_path):
    results = [ran(MARKUP, "failed", AWKWARD), ran("b", healed=AWKWARD)]
    heading, _, *blocks = summary_of([each.outcome for each in results], tmp_path / "summary.md").strip().split("\n\n")
    assert heading == "## ❌ jevd: 1 failed, 1 passed"
    # Markdown starts again after a blank line, so none may come inside a block.
    assert len(blocks) == 3 and all(each.startswith("<details") and each.endswith("</details>") for each in blocks)
    assert all(MARKUP in Html(each).text and not Html(each).tags & {"img", "script"} for each in blocks)


@pytest.mark.parametrize("character", ["&", '"', "😀"])
def test_the_summary_of_a_huge_run_stays_under_the_limit_of_github(ran, tmp_path, character):
    outcome = ran(character * 500, "failed", character * 5000).outcome
    outcome.suite = character * 500
    summary = summary_of([outcome] * 2000, tmp_path / "summary.md")
    assert len(summary.encode()) < 2**20 and "2000 failed" in summary


@pytest.mark.parametrize("make", [lambda: TextConsole(2), lambda: TextConsole(2, verbose=True), JsonConsole])
def test_page_text_cannot_steer_a_terminal_or_a_runner(ran, capsys, make):
    console, results = make(), [ran("a", "failed", AWKWARD), ran("b", "passed", AWKWARD, healed=AWKWARD)]
    for result in results:
        console.result(result)
    console.end([each.outcome for each in results], 1000, 1)
    said = defused(capsys.readouterr().out)  # as the command's streams do
    assert "退貨" in said and not [mark for mark in ("\x1b", "\x00", "##[") if mark in said]
    assert "\u202e" not in said or make is JsonConsole
    assert not [line for line in said.splitlines() if line.lstrip().startswith("::")]


@pytest.mark.parametrize(
    ("verdicts", "code", "if_allowed"),
    [
        ("passed skipped", 0, 0),
        ("passed unverified", 6, 0),
        ("unverified drifted passed", 5, 5),
        ("drifted failed error", 1, 1),
        ("failed cancelled", 130, 130),
    ],
)
def test_the_exit_code_is_that_of_the_gravest_verdict(ran, verdicts, code, if_allowed):
    outcomes = [ran("a", each).outcome for each in verdicts.split()]
    assert [exit_code(outcomes, allow_unverified=each) for each in (False, True)] == [code, if_allowed]


def test_a_steps_time_includes_the_wait_for_the_app(ran):
    step = Timeline(ran("a", text="Thanks")).steps[0]
    assert (step.ms, step.led_to) == (2000, "Thanks")


@pytest.mark.slow
def test_the_page_in_a_browser(ran, tmp_path):
    results = [
        ran("plain"),
        ran("mended", healed='was: tap the "Keep" button'),
        ran(MARKUP, "failed", AWKWARD, healed=AWKWARD),
        ran("unsure", "stopped", confidence=0.4, reason="below_floor"),
    ]
    report(tmp_path, results)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium(BrowserSettings()), args=QUIET).new_page()
        requests, complaints = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", lambda error: complaints.append(error))
        page.goto((tmp_path / "index.html").as_uri())
        names = page.locator(".test:visible .title b")
        assert names.all_text_contents() == [MARKUP, "unsure", "mended", "plain"]
        assert (page.locator("script").count(), page.locator("img:not([src^='data:image/webp'])").count()) == (1, 0)

        failed, stopped = page.locator(".test.failed .why"), page.locator(".test.stopped .why")
        assert json.dumps(MARKUP)[:-1] in failed.locator(".actual").inner_text()
        assert shlex.split(failed.locator(".again code").inner_text())[2:] == ["a.jevd.yaml", "--test", MARKUP]
        assert "0.40 is under the submit floor of 0.70" in stopped.inner_text()

        page.get_by_role("button", name="healed").click()
        assert names.all_text_contents() == ["mended"]
        names.click()
        assert page.locator(".change:visible").locator("del, ins").all_inner_texts() == [
            'Tap the "Keep" button',
            "Save",
        ]
        page.locator(".shot:visible").click()
        expect(page.locator("dialog img")).to_have_js_property("naturalWidth", 400, timeout=60_000)
        picture, outline = (page.locator(f"dialog {each}").bounding_box() for each in ("img", ".outline"))
        box = (outline["x"] - picture["x"], outline["y"] - picture["y"], outline["width"], outline["height"])
        assert box == pytest.approx((100, 100, 200, 50), abs=1)
        page.keyboard.press("Escape")

        page.get_by_role("button", name="All").click()
        page.get_by_role("searchbox").fill("UNSURE")
        assert names.all_text_contents() == ["unsure"]
        assert (page.title(), complaints) == ("1 failed, 1 stopped, 2 passed · jevd", [])
        assert [url for url in requests if not url.startswith("data:")] == [(tmp_path / "index.html").as_uri()]


def merging(*arguments):
    return CliRunner().invoke(merge, [*arguments, "--junit", "all.xml"])


def test_a_killed_shard_leaves_errors_in_the_merged_report(ran, tmp_path):
    report(tmp_path / "s/1", [ran("a"), ran("c"), ran("e")], shard=1, shards=2, finished=2)
    report(tmp_path / "s/2", [ran("b"), ran("d")], shard=2, shards=2)
    cut = tmp_path / "s/1/results.jsonl"
    cut.write_bytes(cut.read_bytes()[:-100])
    for _ in range(2):  # the second time, its own report is among what it finds
        assert merging("s", "--report", "s/all").exit_code == 3
        cases = junit_cases((tmp_path / "all.xml").read_bytes())
        assert [(name, case.is_passed) for name, case in cases.items()] == [(n, n in "abd") for n in "abcde"]


@pytest.mark.parametrize(
    ("second", "said"),
    [
        ({"shard": 2, "shards": 3}, "No results for shard 3/3"),
        ({"shard": 1, "shards": 3}, "Shard 1/3 is given twice"),
        ({"shard": 2, "shards": 2}, "not shards of one run"),
        ({"shard": 2, "shards": 3, "selection": "other"}, "not shards of one run"),
        ('{"jevd_results": 2}\n', "newer jevd"),
        ("", "does not hold jevd's results"),
    ],
)
def test_shards_that_are_not_one_whole_run_are_not_merged(ran, tmp_path, second, said):
    report(tmp_path / "s/1", [ran("a")], shard=1, shards=3)
    if isinstance(second, str):
        (tmp_path / "s/results.jsonl").write_text(second)
    else:
        report(tmp_path / "s/2", [ran("b")], **second)
    done = merging("s")
    assert (done.exit_code, said in done.stderr, (tmp_path / "all.xml").exists()) == (2, True, False), done.stderr


def test_a_run_that_dies_leaves_no_green_report(ran, tmp_path):
    report(tmp_path, [ran("a")])
    with open_reports(None, tmp_path):
        assert (tmp_path / "index.html").read_text() == ""
