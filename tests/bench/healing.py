"""Recordings of the web shop and the Flutter test app under light churn, and with writes lost.

    python -m tests.bench.healing [SEED...]

Each seed starts from the recording of the unchurned app, and the local decider heals. The checks read the app's store.
"""

import sys
import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

from jevd.clients.shop import open_shop
from jevd.clients.suites.suite import lock_path
from tests.fixtures.daemon import open_daemon
from tests.fixtures.flutter_app import open_flutter_app
from tests.fixtures.suites import flutter_suite, run_suites, shop_suite


@contextmanager
def web_shop(suite, *churn, lose_writes=False):
    with open_shop(*churn, lose_writes=lose_writes) as shop:
        shop_suite(suite, shop.url, check_seconds=1)
        yield shop.reset


@contextmanager
def flutter_app(suite, *churn, lose_writes=False):
    with open_flutter_app(*churn, lose_writes=lose_writes) as app:
        flutter_suite(suite, app.address, check_seconds=1)
        yield lambda: None  # the restart before each test empties its store


def measure(daemon, suite, open_app, seeds):
    lock, counts = lock_path(suite), Counter()

    def count(name, ran, verdict):
        for test in ran.tests.values():
            counts[name] += test["verdict"] == verdict
            if test["verdict"] != verdict:
                print(f"  not {name}: {test['name']} is {test['verdict']}\n{test['message']}", file=sys.stderr)

    with open_app(suite):
        first = run_suites(daemon, suite)
    assert first.code == 0, first
    recorded = lock.read_text()
    for seed in seeds:
        lock.write_text(recorded)
        with open_app(suite, "light", seed) as reset:
            ran = run_suites(daemon, suite)
            count("passed", ran, "passed")
            counts["healed"] += sum(bool(test["healed"]) for test in ran.tests.values())
            counts.update(each["by"] for each in ran.of_type("step.decided") if each["healed"])
            reset()
            count("passed again", run_suites(daemon, suite, "--replay", "frozen"), "passed")
    lock.write_text(recorded)
    with open_app(suite, lose_writes=True):
        count("failed", run_suites(daemon, suite), "failed")
    assert lock.read_text() == recorded
    tests = len(first.tests)
    print(
        f"{open_app.__name__}: under churn {counts['passed']} of {tests * len(seeds)} passed, {counts['healed']}"
        f" of them healed ({counts['replay']} steps by code, {counts['local']} by the decider);"
        f" {counts['passed again']} then passed frozen; with writes lost {counts['failed']} of {tests} failed"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, open_daemon() as running:
        for app in (web_shop, flutter_app):
            measure(running, Path(folder, f"{app.__name__}.jevd.yaml"), app, [*map(int, sys.argv[1:])] or [1, 2, 3, 4])
