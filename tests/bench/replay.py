"""A replayed test on stock Django admin beside a hand-written Playwright script, interleaved in one run.

    python -m tests.bench.replay [--short]

Both use the same Chromium with the same features off, already running, and a fresh context for each test. The clock
stops at the verdict, before the context is closed. Each round is judged from the database.
"""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from jevd.clients.suites import load_suite
from jevd.clients.suites.lock import read_lock
from jevd.clients.suites.preparing import Options, Prepared
from jevd.clients.suites.suite import lock_path
from jevd.daemon.targets.browser.finding import find_chromium
from jevd.daemon.targets.browser.launch import _UNWANTED_FEATURES
from jevd.daemon.targets.browser.settings import BrowserSettings
from tests.bench.browser import QUIET
from tests.fixtures.daemon import open_daemon
from tests.fixtures.django_admin import PASSWORD, open_django_admin
from tests.fixtures.suites import as_installed, write_suite

GOALS = {"replay": 1.0, "jevd run": 1.5}
# Playwright leaves some of these on, and would pay for an address bar in each new context.
FLAGS = [*QUIET, f"--disable-features={','.join(_UNWANTED_FEATURES)}"]
# So that no arm pays for the context that the one before it is still closing.
REST_SECONDS = 0.5


def log_in(page):
    page.get_by_label("Username").fill("admin")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()


def add_group(page):
    page.get_by_role("link", name="Groups", exact=True).click()
    page.get_by_role("link", name="Add group").click()
    page.get_by_label("Name:").fill("Editors")
    page.get_by_role("button", name="Save", exact=True).click()


def edit_user(page):
    page.get_by_role("link", name="Users", exact=True).click()
    page.get_by_role("link", name="bob", exact=True).click()
    page.get_by_label("Email address").fill("b@b.test")
    page.get_by_label("Staff status").check()
    page.get_by_role("button", name="Save", exact=True).click()


@dataclass(frozen=True)
class Flow:
    goal: str
    script: Callable
    written: str  # a query that counts 1 once it is done


FLOWS = {
    "add a group": Flow(
        "open Groups, click Add group, set Name to Editors and click Save",
        add_group,
        "select count(*) from auth_group where name = 'Editors'",
    ),
    "edit a user": Flow(
        "open Users, open bob, set Email address to b@b.test, tick Staff status and click Save",
        edit_user,
        "select count(*) from auth_user where username = 'bob' and email = 'b@b.test' and is_staff",
    ),
}


def arms_for(flow, suite, site, daemon, client, browser):
    environment = {"ADMIN_PASSWORD": PASSWORD}

    def script():
        page = browser.new_context(viewport={"width": 1280, "height": 800}).new_page()
        page.goto(site.url)
        log_in(page)
        flow.script(page)
        expect(page.get_by_text("successfully")).to_be_visible(timeout=30_000)
        return page.context

    def command(replay="frozen"):
        done = daemon.cli("run", suite, "--replay", replay, environment=environment)
        assert done.returncode == 0, done.stdout + done.stderr

    def replay():
        run = client.wait(client.submit(request))
        assert run.verdict == "passed", run.advice

    write_suite(
        suite,
        target=site.url,
        secrets={"password": {"env": "ADMIN_PASSWORD"}},
        before_each=[{"do": "log in as admin with password {password}"}],
        tests=[{"name": "it", "goals": [{"do": flow.goal, "expect": [{"text": "successfully"}]}]}],
    )
    site.reset()
    command("record")
    prepared = Prepared(load_suite(suite).tests[0], Options(replay="frozen"), environment)
    request = prepared.request(read_lock(lock_path(suite))["it"], {})
    return {"script": script, "replay": replay, "jevd run": command}


def medians(arms, flow, site, rounds):
    """In ms. The first round warms up, and the order turns with each."""
    times, names = {name: [] for name in arms}, list(arms)
    for number in range(rounds + 1):
        for name in names[number % len(names) :] + names[: number % len(names)]:
            site.reset()
            time.sleep(REST_SECONDS)
            began = time.perf_counter()
            context = arms[name]()
            times[name].append((time.perf_counter() - began) * 1000)
            if context:
                context.close()
            assert site.query(flow.written) == [(1,)], name
    return {name: statistics.median(taken[1:]) for name, taken in times.items()}


def main(rounds):
    with (
        tempfile.TemporaryDirectory() as folder,
        open_django_admin() as site,
        open_daemon(environment=as_installed(folder)) as daemon,
        daemon.sync() as client,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=find_chromium(BrowserSettings()), args=FLAGS)
        for name, flow in FLOWS.items():
            arms = arms_for(flow, Path(folder, "admin.jevd.yaml"), site, daemon, client, browser)
            ms = medians(arms, flow, site, rounds)
            print(f"{name}: script {ms['script']:.0f} ms (median of {rounds}, load {os.getloadavg()[0]:.1f})")
            for arm, goal in GOALS.items():
                print(f"  {arm:9}{ms[arm]:6.0f} ms = {ms[arm] / ms['script']:.2f}x   (goal: at most {goal}x)")
        browser.close()


if __name__ == "__main__":
    main(5 if "--short" in sys.argv else 21)
