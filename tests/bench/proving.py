"""What `jevd prove` costs, and whether the tests that it accepts pass on apps with bugs of other kinds than its own.

    python -m tests.bench.proving {shop,flutter} [SOUND_RUNS]

Each test is recorded and proven. Those that are accepted then run in three replay modes under each bug of bugs.py,
and at last on the sound app. `record` is left out, as it picks its steps just as `off` does.
"""

import asyncio
import statistics
import sys
import tempfile
from collections import Counter
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path

from jevd.clients.shop import open_shop
from jevd.clients.shop.tasks import TASKS
from jevd.clients.suites.preparing import Options
from jevd.clients.suites.proving import Proofs
from jevd.clients.suites.running import Batch
from jevd.clients.suites.suite import load_suite, lock_path
from tests.bench.bugs import IN_THE_FLUTTER_APP, IN_THE_SHOP, MESSAGE, ORDER, TOPIC
from tests.fixtures.daemon import open_daemon
from tests.fixtures.flutter_app import open_flutter_app
from tests.fixtures.suites import SECRETS, write_suite

MODES = ("frozen", "auto", "off")
RECORD = f"length(tickets[?order=='{ORDER}' && topic=='{TOPIC}' && message=='{{message}}'])"


def tests_of(do, source, message, **more):
    checks = {
        "expects Saved": [{"text": "Saved"}],
        "counts records": [source | {"path": "length(tickets)", "changes_by": 1}],
        "reads the data": [source | {"path": RECORD, "changes_by": 1}],
        **more,
    }
    return [
        {"name": name, "values": {"message": message}, "goals": [{"do": do, "expect": expect}]}
        for name, expect in checks.items()
    ]


@contextmanager
def shop():
    do = (
        f'open Orders, click "Report a problem" in the row with {ORDER}, choose "{TOPIC}" for Topic,'
        " type {message} into Message and click Send ticket"
    )
    on_screen = {"reads the page": [{"text": each, "row": "{message}"} for each in (ORDER, TOPIC)]}
    start = {"secrets": {"password": {"env": "SHOP_PASSWORD"}}, "before_each": [{"do": TASKS["sign_in"].steps}]}
    tests = tests_of(do, {"http": "/api/store"}, f"{MESSAGE} {{unique}}", **on_screen)
    with open_shop() as app:

        def plant(bug):
            app.reset()
            app.plant_bug(bug)

        yield {"target": app.url, **start, "tests": tests}, IN_THE_SHOP, plant


@contextmanager
def flutter():
    do = (
        f'open Help, tap Contact support, choose "{TOPIC}" for Topic, type {ORDER} into Order number,'
        " type {message} into Message and tap Send message"
    )
    with open_flutter_app(signed_in=True) as app:
        suite = {
            "target": f"flutter:{app.address}",
            "tests": tests_of(do, {"state": "ext.flutter.shop.state"}, MESSAGE),
        }
        yield suite, IN_THE_FLUTTER_APP, lambda bug: app.plant_bug(**bug or {})


async def outcomes_of(client, batch):
    results = []
    await batch.run(client, 1, lambda *_: None, results.append)
    return [each.outcome for each in results]


async def measure(daemon, path, suite, bugs, plant, sound_runs):
    def say(line):
        print(line, flush=True)

    async with daemon.connect() as client:

        async def run(tests, mode):
            return await outcomes_of(client, Batch(tests, Options(replay=mode), SECRETS))

        tests = load_suite(write_suite(path, **suite)).tests
        assert all(each.verdict == "passed" for each in await run(tests, "auto"))
        lock, ratios, accepted = lock_path(path).read_bytes(), [], []
        for test in tests:
            before = await run([test], "frozen")
            (proof,) = await outcomes_of(client, Proofs([test], Options(replay="frozen"), SECRETS, lambda *_: None))
            replay = statistics.mean(each.ms for each in before + await run([test], "frozen"))
            ratios += [each.ms / replay for each in proof.faults]
            accepted += [test.name] * (proof.verdict == "passed")
            say(f"{test.name}: {proof.reason or 'accepted'}, {dict(Counter(each.fate for each in proof.faults))}")
        say(f"{len(ratios)} faults cost {statistics.mean(ratios):.2f} replays each, at most {max(ratios):.2f}")

        # No bug goes away with time, so a check need not be retried for long.
        quick = load_suite(write_suite(path, **suite, check_seconds=0.3)).tests
        verdicts = Counter()
        for name, bug in bugs.items():
            for test in (each for each in quick if each.name in accepted):
                for mode in MODES:
                    plant(bug)
                    (outcome,) = await run([test], mode)
                    lock_path(path).write_bytes(lock)
                    verdicts[outcome.verdict] += 1
                    if outcome.verdict == "passed":
                        say(f"  passed though {name}: {test.name}, {mode}")
        say(f"{len(bugs)} bugs: {dict(verdicts)}")

        plant(None)
        verdicts.clear()
        turns = [(test, mode) for test in tests if test.name in accepted for mode in MODES]
        for test, mode in islice(cycle(turns), sound_runs):
            (outcome,) = await run([test], mode)
            verdicts[outcome.verdict] += 1
            if outcome.verdict != "passed":
                say(f"  red on the sound app: {test.name}, {mode}: {outcome.message}")
        say(f"{sound_runs} runs on the sound app: {dict(verdicts)}")


if __name__ == "__main__":
    open_app = {"shop": shop, "flutter": flutter}[sys.argv[1]]
    with tempfile.TemporaryDirectory() as folder, open_daemon() as running, open_app() as opened:
        asyncio.run(measure(running, Path(folder, "bench.jevd.yaml"), *opened, int([*sys.argv, 100][2])))
