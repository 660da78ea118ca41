"""`jevd prove` on the shop and on the Flutter test app."""

import json
import shutil
from pathlib import Path

import yaml
from junitparser import JUnitXml

from jevd.clients.shop import open_shop
from jevd.clients.shop.tasks import TASKS
from jevd.clients.suites.suite import lock_path
from tests.daemon.targets.browser.harness import Reply, Site
from tests.fixtures.flutter_app import open_flutter_app
from tests.fixtures.suites import SECRETS, Ran, run_suites, write_suite

EXAMPLE = Path(__file__).parents[2] / "docs/examples/ci/shop.jevd.yaml"


def prove(daemon, *arguments):
    done = daemon.cli("prove", *arguments, "--json", environment=SECRETS)
    return Ran(done.returncode, [json.loads(line) for line in done.stdout.splitlines()], done.stderr)


def missed(ran, name):
    return [each for each in ran.tests[name]["faults"] if each["fate"] != "caught"]


def test_the_example_suite_catches_every_fault(daemon, tmp_path):
    suite = tmp_path / EXAMPLE.name
    shutil.copy(EXAMPLE, suite)
    shutil.copy(lock_path(EXAMPLE), lock_path(suite))
    with open_shop() as shop:
        ran = prove(daemon, suite, "--target", shop.url, "-j", 2)
        store = shop.store()
    assert ran.code == 0, ran
    assert [each["fate"] for each in ran.of_type("fault.tried")] == ["caught"] * 6
    assert lock_path(suite).read_bytes() == lock_path(EXAMPLE).read_bytes()
    # The two sound runs and the altered values reached the shop. What was withheld or lost did not.
    assert [line["quantity"] for line in store["cart"]] == [2]
    assert [(each["topic"], each["message"]) for each in store["tickets"][1:]] == [
        ("Damaged item", "The sleeve is torn"),
        ("Billing question", "The sleeve is torn"),
        ("Damaged item", "The sleeve is torm"),
        ("Damaged item", "The sleeve is torn"),
    ]


def test_on_the_web_a_message_and_a_count_are_refused(daemon, tmp_path):
    count = {"http": "/api/store", "path": "length(tickets)", "changes_by": 1}
    ticket = 'go to /support/new?order=5198&topic=Late+parcel, type "Torn" into Message and click Send ticket'
    tests = [
        {
            "name": "toast",
            "goals": [{"do": "click Add to cart in the row with Ridge Tent", "expect": [{"text": "Saved"}]}],
        },
        {"name": "notice", "unchecked": ["Message"], "goals": [{"do": ticket, "expect": [{"text": "Saved"}]}]},
        {"name": "count", "unchecked": ["Send ticket"], "goals": [{"do": ticket, "expect": [count]}]},
    ]
    start = {"secrets": {"password": {"env": "SHOP_PASSWORD"}}, "before_each": [{"do": TASKS["sign_in"].steps}]}
    with open_shop() as shop:
        suite = write_suite(tmp_path / "weak.jevd.yaml", target=shop.url, **start, tests=tests)
        assert (recorded := run_suites(daemon, suite)).code == 0, recorded
        ran = prove(daemon, suite, "--junit", tmp_path / "junit.xml", "--report", tmp_path / "report")
    assert (ran.code, {each["reason"] for each in ran.tests.values()}) == (1, {"fault_missed"}), ran
    faults = {name: [each for each in missed(ran, name) if each["fate"] != "unchecked"] for name in ran.tests}
    assert {name: [(each["kind"], each["fate"]) for each in found] for name, found in faults.items()} == {
        "toast": [("lost_write", "missed")],
        "notice": [("lost_write", "missed")],
        "count": [("altered_value", "missed")],
    }
    advised = yaml.safe_load(faults["count"][0]["detail"].partition(": ")[2])
    assert advised == count | {"path": "length(tickets[?message=='Torn'])"}
    assert JUnitXml.fromfile(str(tmp_path / "junit.xml")).failures == 3
    assert "Send ticket&#34; is lost" in (tmp_path / "report/index.html").read_text()


def test_an_appended_text_is_replayed_and_altered(daemon, tmp_path):
    page = """<label>Note <input id=n value=old></label>
    <button onclick="fetch('/save', { method: 'POST', headers: { note: n.value } })">Save</button>"""
    saved = []
    last = {"http": "/last", "path": "note", "equals": "older"}
    with Site() as site:
        site.pages = {
            "/": lambda _: saved.append("old") or page,
            "/save": lambda request: saved.append(request.headers["note"]) or Reply("{}"),
            "/last": lambda _: Reply(json.dumps({"note": saved[-1]}), headers={"Content-Type": "application/json"}),
        }
        tests = [{"name": "append", "goals": [{"do": 'append "er" to Note, click Save', "expect": [last]}]}]
        suite = write_suite(tmp_path / "note.jevd.yaml", target=site.url, tests=tests)
        assert (recorded := run_suites(daemon, suite)).code == 0, recorded
        ran = prove(daemon, suite)
    assert ran.code == 0, ran
    assert ("altered_value", "caught") in [(each["kind"], each["fate"]) for each in ran.tests["append"]["faults"]]
    assert set(saved) == {"old", "older", "oldeq"}


def test_on_flutter_only_reading_the_record_back_is_accepted(daemon, tmp_path):
    def test(name, check, *unchecked):
        do = 'open Orders, tap Return in the row with 5198, choose "Wrong size" for Reason and tap Submit return'
        return {"name": name, "unchecked": ["Return", *unchecked], "goals": [{"do": do, "expect": [check]}]}

    def count(path):
        return {"state": "ext.flutter.shop.state", "path": path, "changes_by": 1}

    tests = [
        test("message", {"text": "Saved"}, "Reason"),
        test("count", count("length(returns)"), "Submit return"),
        test("record", count("length(returns[?reason=='Wrong size'])")),
    ]
    with open_flutter_app(signed_in=True) as app:
        suite = write_suite(tmp_path / "app.jevd.yaml", target=f"flutter:{app.address}", tests=tests)
        assert (recorded := run_suites(daemon, suite)).code == 0, recorded
        ran = prove(daemon, suite)
    assert {name: [each["fate"] for each in test["faults"][-2:]] for name, test in ran.tests.items()} == {
        "message": ["unchecked", "missed"],
        "count": ["missed", "unchecked"],
        "record": ["caught", "caught"],
    }, ran
    assert (ran.code, ran.tests["record"]["verdict"]) == (1, "passed")
