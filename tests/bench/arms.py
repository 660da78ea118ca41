"""Compares a plain script with jevd's deciders, judged from each app's own store.

    python -m tests.bench.arms [--app shop|flutter] [--arm NAME] [--condition NAME] [--stand-in]

An arm with a model uses the keys in the environment, and is "not run" without them. With --stand-in those arms ask a
scripted server on loopback, which shows that they work and says nothing of a model.
"""

import argparse
import os
import shutil
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

import jmespath
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import sync_playwright

from jevd.clients import shop as web
from jevd.clients.shop import tasks as web_tasks
from jevd.daemon.deciders.endpoint import jev_endpoint, llm_endpoint
from jevd.daemon.deciders.presets import JEV_PRESETS, LLM_PRESETS
from jevd.daemon.deciders.settings import JevSettings, LlmSettings
from jevd.protocol.home import MODEL_VARIABLES
from tests.fixtures import routes, shop_script
from tests.fixtures.daemon import open_daemon
from tests.fixtures.flutter_app import keyed_script, open_flutter_app
from tests.fixtures.flutter_app import tasks as flutter_tasks
from tests.fixtures.flutter_app.driver import open_driver
from tests.fixtures.flutter_app.service import ServiceError
from tests.fixtures.model_server import open_model_server

# By name: the decider, and the LLM's roles beside it.
ARMS = {
    "script": (None, []),
    "local": ("local", []),
    "jev": ("jev", []),
    "llm": ("llm", ["writer"]),
    "jev+writer": ("jev", ["writer"]),
    "jev+writer+referee": ("jev", ["writer", "referee"]),
}
CONDITIONS = ("plain", "churned", "contradicted", "lost-writes")
# Contradicted: the goal says one thing in words, and the run's values, or the script's data, say these.
WRONG_VALUES = {
    "product": "Trail Mug",
    "order": "5199",
    "city": "Cork",
    "postcode": "T12 X70A",
    "message": "Please cancel it",
    "details": "It is the wrong colour",
}
_CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_HEADINGS = "passes false passes wrong writes ms a run model/transport/app   $ a run"
_RECORDS = ("cart", "returns", "tickets", "addresses")


class Shop:
    tasks, routes, password = tuple(web_tasks.TASKS.values()), staticmethod(routes.SHOP), web.PASSWORD

    @contextmanager
    def open(self, task, **condition):
        with web.open_shop(**condition) as self.app:
            self.target, self.checks = self.app.url, task.expect(self.app.url)
            self.before = [] if task is self.tasks[0] else [self.tasks[0]]
            yield self

    @contextmanager
    def scripts(self):
        def run(task, values):
            with browser.new_context() as context:
                page = context.new_page()
                page.set_default_timeout(3000)
                page.goto(self.target)
                for each in (*self.before, task):
                    shop_script.SCRIPTS[each.name](page, **(values if each is task else {}))

        with sync_playwright() as playwright:
            chromium, sandbox = os.environ.get("JEVD_CHROMIUM") or shutil.which("chromium"), os.geteuid() != 0
            browser = playwright.chromium.launch(
                executable_path=chromium, args=_CHROMIUM_FLAGS, chromium_sandbox=sandbox
            )
            yield run
            browser.close()


class Flutter:
    tasks, routes, password = tuple(flutter_tasks.TASKS), staticmethod(routes.FLUTTER), flutter_tasks.PASSWORD

    @contextmanager
    def open(self, task, **condition):
        with open_flutter_app(signed_in=task is not self.tasks[0], **condition) as self.app:
            self.target, self.checks, self.before = f"flutter:{self.app.address}", task.expect, []
            yield self

    @contextmanager
    def scripts(self):
        def run(task, values):
            with open_driver(self.app) as driver:
                keyed_script.SCRIPTS[task.name](driver, values)

        yield run


APPS = {"shop": Shop, "flutter": Flutter}


@dataclass
class Row:
    counts: Counter = field(default_factory=Counter)
    notes: list = field(default_factory=list)


def compare(app, arm, conditions, keys, tasks=None):
    """A Row for each condition, or None if the arm lacks a key."""
    decider, roles = ARMS[arm]
    lacks_jev = decider == "jev" and jev_endpoint(JevSettings(), keys) is None
    if lacks_jev or (roles and llm_endpoint(LlmSettings(), keys) is None):
        return None
    with ExitStack() as stack:
        if decider is None:
            attempt = _scripted(stack.enter_context(app.scripts()))
        else:
            daemon = stack.enter_context(open_daemon(f"[llm]\nroles = {roles}", keys))
            attempt = _decided(app, stack.enter_context(daemon.sync()), decider)
        return {condition: _row(app, attempt, condition, tasks or app.tasks) for condition in conditions}


def _row(app, attempt, condition, tasks):
    row, is_contradicted = Row(), condition == "contradicted"
    setting = {"churned": {"churn": "light", "seed": 1}, "lost-writes": {"lose_writes": True}}.get(condition, {})
    for task in tasks:
        if (is_contradicted and not task.values) or (condition == "lost-writes" and task.name == "sign_in"):
            continue
        values = {name: WRONG_VALUES.get(name, each) if is_contradicted else each for name, each in task.values.items()}
        with app.open(task, **setting):
            before, started = app.app.store(), time.perf_counter()
            complaint, spent = attempt(task, values, is_contradicted)
            spent["ms"] = (time.perf_counter() - started) * 1000
            after = app.app.store()
        is_right = all(_holds(check, before, after) for check in app.checks)
        wrote = any(before[name] != after[name] for name in _RECORDS)
        row.counts.update(spent, runs=1, passes=int(not complaint and is_right))
        row.counts.update(false_passes=int(not complaint and not is_right), wrong_writes=int(wrote and not is_right))
        row.notes += [f"{task.name}: {complaint}"] if complaint else []
    return row


def _holds(check, before, after):
    was, now = (jmespath.search(check["path"], store) for store in (before, after))
    return now == check["equals"] if "equals" in check else now - was == check["changes_by"]


def _scripted(run):
    def attempt(task, values, _):
        try:
            run(task, values)
        except (PlaywrightError, ServiceError, AssertionError, LookupError, StopIteration, TimeoutError) as error:
            return f"{type(error).__name__}: {str(error)[:80]!r}", {}
        return None, {}

    return attempt


def _decided(app, jevd, decider):
    def attempt(task, values, is_contradicted):
        goals = [each.steps if decider == "local" else each.goal for each in (*app.before, task)]
        if is_contradicted:
            goals[-1] = goals[-1].format_map(task.values)
        inputs = {"values": values, "secrets": {"password": app.password}}
        run = jevd.run(app.target, *goals, expect=app.checks, decider=decider, check_seconds=1, **inputs)
        ms = run.result.ms
        spent = {"model": ms.model, "transport": ms.transport, "app": ms.app, "cost": run.result.cost}
        return None if run.verdict == "passed" else f"{run.verdict}: {run.advice}", spent

    return attempt


def _print(app, arm, condition, row):
    counts, runs = row.counts, row.counts["runs"]
    split = "/".join(f"{counts[part] / runs:.0f}" for part in ("model", "transport", "app")) if arm != "script" else "-"
    print(
        f"{app:<8} {arm:<19} {condition:<13} {counts['passes']:>4}/{runs} {counts['false_passes']:>12}"
        f" {counts['wrong_writes']:>12} {counts['ms'] / runs:>8.0f} {split:>19} {counts['cost'] / runs:>9.5f}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--app", choices=APPS, action="append")
    parser.add_argument("--arm", choices=ARMS, action="append")
    parser.add_argument("--condition", choices=CONDITIONS, action="append")
    parser.add_argument("--stand-in", action="store_true")
    parser.add_argument("--why", action="store_true", help="say why each run did not pass")
    arguments = parser.parse_args()
    names = {*MODEL_VARIABLES, *(each.key_variable for each in (*JEV_PRESETS.values(), *LLM_PRESETS.values()))}
    keys = {name: value for name, value in os.environ.items() if name in names}
    with open_model_server(delay=0.25) as server:
        if arguments.stand_in:
            print("The model arms ask a scripted stand-in. Their figures measure jevd, not a model.")
            keys, server.writer = server.environment(llm=True), routes.WRITER
        print(f"{'app':<8} {'arm':<19} {'condition':<13} {_HEADINGS}")
        for name in arguments.app or APPS:
            app = APPS[name]()
            server.judge = app.routes
            for arm in arguments.arm or ARMS:
                rows = compare(app, arm, arguments.condition or CONDITIONS, keys)
                if rows is None:
                    print(f"{name:<8} {arm:<19} not run: it has no key")
                for condition, row in (rows or {}).items():
                    _print(name, arm, condition, row)
                    for note in row.notes if arguments.why else ():
                        print(f"    {note}")


if __name__ == "__main__":
    main()
