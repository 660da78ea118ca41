"""The commands as processes, with workers that drive Chromium. The site's own count of writes is the judge."""

import signal

import pytest

from tests.fixtures.desk import open_desk
from tests.fixtures.pool import until
from tests.fixtures.suites import write_suite

FEATURE = """Feature: Desk
  Scenario: from a feature
    When I type "feature" into Name
    And I click Save
    Then I should see "Entry stored"
"""


@pytest.fixture
def desk():
    with open_desk() as site:
        yield site


def worker_of(nats, run, name):
    queued = until(lambda: [each for each in run.so_far.of_type("run.queued") if each["name"] == name])
    return next(each for each in nats.workers if queued[-1]["worker"].endswith(f":{each.process.pid}"))


def has_settled(run, name):
    """Its first action has."""
    runs = [each["run"] for each in run.so_far.of_type("run.queued") if each["name"] == name]
    return any(each["run"] in runs and each["step"] == 2 for each in run.so_far.of_type("step.observed"))


def test_a_lost_workers_test_is_run_again_only_if_it_sent_no_write(nats, desk):
    """One worker is killed in the middle of a write that no label told of. Another is only paused, and wakes up."""
    tests = [desk.test("paused", "told"), desk.test("killed", by="More")]
    nats.workers_with([{}] * 3)
    desk.may_answer.clear()
    with nats.running(write_suite(nats.folder / "a.jevd.yaml", tests=tests), "--retries", 1) as run:
        killed = worker_of(nats, run, "killed")
        until(lambda: desk.writes["killed"])
        killed.kill()
        desk.may_answer.set()
        until(lambda: has_settled(run, "paused"))
        paused = worker_of(nats, run, "paused")
        paused.process.send_signal(signal.SIGSTOP)
        try:
            desk.opening.set()
            until(lambda: worker_of(nats, run, "paused") is not paused)
        finally:
            paused.process.send_signal(signal.SIGCONT)
        ran = run.ended()
    endings = [(each["name"], each["verdict"], each["reason"]) for each in ran.of_type("test.finished")]
    assert sorted(endings) == [("killed", "error", "interrupted"), ("paused", "passed", None)]
    assert (ran.code, desk.writes) == (3, {"killed": 1, "paused": 1})
    assert ran.tests["killed"]["ms"] > 0
    until(lambda: "pool.overtaken" in paused.log())


def test_suites_work_as_on_one_machine(nats, desk):
    """Beside a worker that has no browser."""
    _, broken = nats.workers_with([{}, {"JEVD_CHROMIUM": nats.folder / "no-chromium"}], "--label", "linux")
    cookie = {"script": "document.cookie.includes('signed-in')", "equals": True}
    saved = {"do": 'type "own" into Name and click Save', "expect": [{"text": "Entry stored"}]}
    suite = write_suite(
        nats.folder / "e2e" / "a.jevd.yaml",
        target=desk.url,
        check_seconds=0.2,
        before_all=[{"do": 'type "signed-in" into Name and click Save'}],
        after_each=[{"do": 'type "tidied" into Name and click Save'}],
        tests=[{"name": "signed in", "goals": [{"expect": [cookie]}, saved]}, desk.test("lost", loses=True)],
    )
    (suite.parent / "b.feature").write_text(FEATURE)
    report = nats.folder / "report"
    with nats.running(suite, "--needs", "linux", "--retries", 1, "--report", report) as run:
        ran = run.ended()
    assert {name: (each["verdict"], each["attempts"]) for name, each in ran.tests.items()} == {
        "signed in": ("passed", 1),
        "lost": ("failed", 2),
    }, ran
    assert "signed in" in suite.with_name("a.jevd.lock.json").read_text()
    assert "data:image/" in (report / "index.html").read_text()
    assert nats.cli("run", suite.parent / "b.feature", "--target", desk.url).returncode == 0
    assert (ran.code, desk.writes) == (1, {"signed-in": 1, "own": 1, "tidied": 1, "feature": 1})

    with nats.running(write_suite(suite, tests=[desk.test(name, 60) for name in "ab"])) as run:
        until(lambda: run.so_far.of_type("run.started"))
        status = until(lambda: "1 running, 1 queued" in (said := nats.cli("status").stdout) and said)
        run.process.send_signal(signal.SIGINT)
        ran = run.ended()
    assert "linux" in status and f":{broken.process.pid} takes no test that needs its browser" in status
    assert "no-chromium" in status and "no-chromium" in broken.log() and "run.finished" not in broken.log()
    assert (ran.code, sorted(each["reason"] for each in ran.tests.values())) == (130, ["cancelled", "not_run"])
    until(lambda: "0 running, 0 queued" in nats.cli("status").stdout)
