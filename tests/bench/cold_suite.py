"""Twelve tests of stock Django admin from a cold start, one at a time: `jevd run` beside a Playwright script.

    python -m tests.bench.cold_suite [ROUNDS]

Each side is a whole process that starts its own Chromium, and signs in for each test in a fresh context. The script
turns off the features that jevd does; the plain script leaves Chromium as Playwright starts it. jevd starts a daemon
too, and replays frozen. The database judges each round.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from jevd.daemon.targets.browser.finding import find_chromium
from jevd.daemon.targets.browser.settings import BrowserSettings
from tests.bench.replay import FLAGS, REST_SECONDS
from tests.fixtures.daemon import clean_environment
from tests.fixtures.django_admin import PASSWORD, open_django_admin
from tests.fixtures.suites import as_installed, write_suite

GOAL = 0.65
PLAIN_FLAGS = [each for each in FLAGS if not each.startswith("--disable-features")]
ADDED, CHANGED = "was added successfully", "was changed successfully"
TESTS = {
    "open Groups, click Add group, set Name to Editors and click Save": ADDED,
    "open Groups, click Add group, set Name to Accounting and click Save": "already exists",
    "open Groups, open Support leads, set Name to Helpdesk and click Save": CHANGED,
    "open Groups, open Reviewers, click Delete and confirm": "was deleted successfully",
    "open Users, open bob, tick Staff status and click Save": CHANGED,
    "open Users, open carol, set Email address to c@c.test and click Save": CHANGED,
    "open Users, open dave, untick Active and click Save": CHANGED,
    "open Users and search for bobby": "1 result",
    "open Users and filter by group Accounting": "1 result",
    "open Users, click Add user, set Username to frank, set Password to {new}, set Password confirmation to {new}"
    " and click Save": ADDED,
    'open Users, tick erin, choose "Delete selected users" for Action, click Go and confirm': "deleted 1 user",
    "click Log out": "Log in again",
}
STATE = """select (select group_concat(name) from (select name from auth_group order by name)),
    (select group_concat(username || is_staff || is_active || substr(email, 1, 2)) from auth_user)"""
EXPECTED = [("Accounting,Editors,Helpdesk,Support", "admin11ad,alice11al,bob11bo,bobby01bo,carol11c@,dave00da,frank01")]


def arms_for(site, folder):
    suite = write_suite(
        Path(folder, "admin.jevd.yaml"),
        target=site.url,
        secrets={"password": {"env": "ADMIN_PASSWORD"}, "new": {"env": "NEW_PASSWORD"}},
        before_each=[{"do": "log in as admin with password {password}"}],
        tests=[{"name": do, "goals": [{"do": do, "expect": [{"text": text}]}]} for do, text in TESTS.items()],
    )
    variables = {"ADMIN_PASSWORD": PASSWORD, "NEW_PASSWORD": "N3w-secret-77", "JEVD_HOME": f"{folder}/home"}
    environment = clean_environment(**variables, **as_installed(folder))

    def run(*command):
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr

    jevd = (Path(sys.executable).with_name("jevd"), "run", suite, "--ephemeral", "--replay")
    script = (sys.executable, "-P", Path(__file__).with_name("cold_script.py"), site.url)
    run(*jevd, "record")
    return {
        "script": lambda: run(*script, find_chromium(BrowserSettings()), *FLAGS),
        "plain script": lambda: run(*script, find_chromium(BrowserSettings()), *PLAIN_FLAGS),
        "jevd": lambda: run(*jevd, "frozen"),
    }


def main(rounds):
    with tempfile.TemporaryDirectory() as folder, open_django_admin() as site:
        arms, ratios = arms_for(site, folder), {"script": [], "plain script": []}
        for number in range(rounds + 1):
            seconds = {}
            for name in sorted(arms, reverse=number % 2 == 0):
                site.reset()
                time.sleep(REST_SECONDS)
                began = time.perf_counter()
                arms[name]()
                seconds[name] = time.perf_counter() - began
                assert site.query(STATE) == EXPECTED, (name, site.query(STATE))
            if number:  # the first compiles the byte code
                for name, each in ratios.items():
                    each.append(seconds["jevd"] / seconds[name])
                times = ", ".join(f"{name} {seconds[name]:.1f} s" for name in arms)
                print(f"{times} (load {os.getloadavg()[0]:.1f})", flush=True)
        for name, each in ratios.items():
            print(f"median {statistics.median(each):.2f}x the {name} (goal: at most {GOAL}x)")


if __name__ == "__main__":
    main(int([*sys.argv, 5][1]))
