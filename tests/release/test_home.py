"""The journal, labels, settings and results of release 0.1 open whole."""

import json
import shutil
import sqlite3
import tomllib
from contextlib import closing
from xml.etree import ElementTree

import msgspec
import pytest

from jevd.daemon.settings import load_settings
from jevd.protocol import methods
from jevd.protocol.requests import GetScreenshot
from tests.fixtures.daemon import clean_environment, open_daemon, run_jevd
from tests.fixtures.release_0_1 import HERE

HOME = HERE / "home"
RUNS = json.loads((HOME / "runs.json").read_text())["runs"]


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    home = shutil.copytree(HOME, tmp_path_factory.mktemp("release") / "home")
    with open_daemon((HOME / "settings.toml").read_text(), home=home) as daemon:
        yield daemon


def stored(sql):
    with closing(sqlite3.connect(f"{(HOME / 'journal.sqlite').as_uri()}?immutable=1", uri=True)) as journal:
        return journal.execute(sql).fetchall()


def cut_to(old, new):
    """`new`, less the fields that `old` does not have."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {name: cut_to(old[name], value) for name, value in new.items() if name in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [cut_to(*pair) for pair in zip(old, new, strict=True)]
    return new


def test_every_run_is_listed_as_it_was(upgraded):
    assert {run["verdict"] for run in RUNS} == {"passed", "failed", "stopped", "drifted", "unverified"}
    assert cut_to(RUNS, json.loads(upgraded.cli("runs", "--json").stdout)["runs"]) == RUNS


async def test_the_client_reads_every_event_with_all_its_fields(upgraded):
    events = [json.loads(body) for (body,) in stored("SELECT body FROM events WHERE run IS NOT NULL ORDER BY seq")]
    async with upgraded.connect() as client:
        read = [event for run in reversed(RUNS) async for event in client.events(run=run["run"])]
    read.sort(key=lambda event: event.seq)
    assert cut_to(events, json.loads(msgspec.json.encode(read))) == events


async def test_every_screenshot_is_served(upgraded):
    screenshots = dict(stored("SELECT id, data FROM screenshots"))
    async with upgraded.connect() as client:
        served = {
            name: (await client.call(methods.SCREENSHOT, GetScreenshot(screenshot=name))).data for name in screenshots
        }
    assert served == screenshots != {}


def test_a_healed_run_is_told(upgraded):
    healed = next(run for run in RUNS if (run["name"], run["verdict"]) == ("heals", "passed"))
    shown = upgraded.cli("show", healed["run"]).stdout
    assert "healed" in shown and 'Tap the "Save changes" button' in shown


def test_corrected_labels_still_apply(upgraded):
    right, wrong, ignored = json.loads((HOME / "labels.json").read_text())["labels"]
    decisions = json.loads(upgraded.cli("calibrate", "--list", "--json").stdout)["decisions"]
    labels = {each["id"]: each["right"] for each in decisions}
    assert (labels[right], labels[wrong], labels[ignored]) == (True, False, None)


def test_every_setting_is_read():
    written = tomllib.loads((HOME / "settings.toml").read_text())
    settings = load_settings(HOME, {})
    read = json.loads(msgspec.json.encode(settings)) | {"port": settings.port}  # The default is not encoded.
    assert cut_to(written, read) == written


def test_results_are_merged_into_reports(tmp_path):
    flags = ("--junit", tmp_path / "junit.xml", "--report", tmp_path / "report")
    done = run_jevd("merge", HOME, *flags, environment=clean_environment(JEVD_HOME=tmp_path))
    assert done.returncode == 1, done.stdout + done.stderr
    cases = ElementTree.parse(tmp_path / "junit.xml").iter("testcase")
    marks = {case.get("name"): {part.tag for part in case} & {"failure", "error", "skipped"} for case in cases}
    assert marks == {"heals": set(), "fails": {"failure"}, "stops": {"failure"}, "is skipped": {"skipped"}}
    page = (tmp_path / "report" / "index.html").read_text()
    assert "Save changes" in page and "data:image/" in page
