"""`before_all`'s sign-in in a real browser, `--watch`, and feature files and `act` in pytest."""

import json
import subprocess
import sys

import pytest

from tests.fixtures.daemon import JEVD
from tests.fixtures.static import serve_html
from tests.fixtures.suites import run_suites, write_suite

TOKENS = ("c00kie5ecret0123456789", "st0red5ecret9876543210")
PAGE = f"""<title>Lamp</title><p>Dark</p>
<button onclick="document.querySelector('p').textContent = 'Lit'">Light</button>
<button onclick="document.cookie = 'sid={TOKENS[0]}'; localStorage.token = '{TOKENS[1]}'">Enter</button>
<button onclick="document.querySelector('p').textContent = document.cookie + ' ' + localStorage.token">Who</button>"""
FEATURE = 'Feature: Lamp\n  Scenario: {name}\n    When I click Light\n    Then I should see "{text}"\n'


@pytest.fixture(scope="module")
def url():
    with serve_html({"": PAGE}) as served:
        yield served


def test_the_sign_in_of_before_all_reaches_each_test_and_no_file(daemon, url, tmp_path):
    lengths = {"script": "document.cookie.length + localStorage.token.length", "equals": 48}
    tests = [
        {"name": "has it", "goals": [{"do": "click Light", "expect": [{"text": "Lit"}, lengths]}]},
        {"name": "shows it", "goals": [{"do": "click Who", "expect": [{"script": "document.cookie", "equals": ""}]}]},
    ]
    before_all = [{"do": "click Enter, click Who"}]
    write_suite(tmp_path / "a.jevd.yaml", target=url, check_seconds=0, before_all=before_all, tests=tests)
    ran = run_suites(daemon, "--report", "report", "--junit", "junit.xml", cwd=tmp_path)
    assert [each["verdict"] for each in ran.tests.values()] == ["passed", "failed"], ran
    assert "sid={sign_in_1}" in ran.tests["shows it"]["message"]
    files = [each for each in (*tmp_path.rglob("*"), *daemon.home.glob("*")) if each.is_file()]
    written = json.dumps(ran.lines).encode() + b"".join(each.read_bytes() for each in files)
    assert not any(each.encode() in written for each in TOKENS)

    assert [each["name"] for each in run_suites(daemon, "--last-failed", "--list", cwd=tmp_path).lines] == ["shows it"]


def test_watch_runs_what_was_saved_and_outlives_a_mistake(daemon, url, tmp_path):
    unrun = "Feature: Lamp\n  Scenario: {}\n"  # with no steps it has its result at once, and needs no page
    (tmp_path / "a.feature").write_text(FEATURE.format(name="a", text="Lit"))
    (tmp_path / "b.feature").write_text(unrun.format("b"))
    command = [*JEVD, "run", "--watch", "--json", "--until-stdin-closes", "--target", url]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=tmp_path, env=daemon.environment, text=True, **pipes) as watching:

        def next_round():
            lines = []
            while not (line := watching.stdout.readline()).startswith("Watching"):
                assert line
                lines += [json.loads(line)] if line.startswith("{") else []
            return [each.get("name", "mistake") for each in lines if each["type"] in ("test.finished", "mistake")]

        try:
            assert next_round() == ["a", "b"]
            (tmp_path / "server.log").write_text("no source")
            (tmp_path / "b.feature").write_text("Featur: b")
            assert next_round() == ["mistake"]
            (tmp_path / "b.feature").write_text(unrun.format("c"))
            assert next_round() == ["c"]
            (tmp_path / "app.js").write_text("")
            assert next_round() == ["a", "c"]
            watching.stdin.close()
            assert watching.wait(20) == 130
        finally:
            watching.kill()


def test_pytest_takes_listed_features_and_steps_for_an_assert(daemon, url, tmp_path):
    write_suite(tmp_path / "a.jevd.yaml", target=url, check_seconds=0, features=["good.feature", "bad.feature"])
    for name, text in (("good", "Lit"), ("bad", "Blue"), ("not_listed", "Blue")):
        (tmp_path / f"{name}.feature").write_text(FEATURE.format(name=name, text=text))
    (tmp_path / "test_own.py").write_text(
        f"def test_acts(jevd): assert jevd.act({url!r}, 'click Light').result.steps == 1\n"
        f"def test_cannot(jevd): jevd.act({url!r}, 'the moon is made of cheese')\n"
    )
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "-p", "no:hypothesispytest"]
    said = subprocess.run(command, env=daemon.environment, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "2 failed, 2 passed" in said and "bad.feature:4: failed" in said and "needs_model" in said, said
