"""Start-up, `run.list` and subscribing to one run, with a million events in the journal and with 10,000.

python -m tests.bench.big_journal [EVENTS]
"""

import random
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

import anyio

from tests.fixtures.daemon import open_daemon
from tests.fixtures.history import EVENTS_A_RUN, add_history
from tests.fixtures.wire import open_wire


@contextmanager
def _timed(samples):
    start = time.perf_counter()
    yield
    samples.append((time.perf_counter() - start) * 1000)


async def _visit(home, runs, calls, times, chance):
    start = time.perf_counter()
    with open_daemon(home=home) as daemon:
        async with open_wire(daemon.endpoint) as wire:
            assert (await wire.result("daemon.status"))["seq"] == len(runs) * EVENTS_A_RUN
            times["start-up"].append((time.perf_counter() - start) * 1000)
            for _ in range(calls):
                with _timed(times["run.list"]):
                    listed = (await wire.result("run.list"))["runs"]
                assert [info["run"] for info in listed] == runs[:-51:-1]
                run, wire.events = chance.choice(runs), []
                with _timed(times["subscribing to one run"]):
                    await wire.result("events.subscribe", run=run)
                    await wire.event("run.finished")
                assert [event["run"] for event in wire.events] == [run] * EVENTS_A_RUN


async def measure(sizes, starts=7, calls=30):
    """Median milliseconds, by size and then by what was timed."""
    chance, times = random.Random(1), {size: defaultdict(list) for size in sizes}
    with tempfile.TemporaryDirectory(prefix="jevd-bench-") as folder:
        homes = {size: Path(tempfile.mkdtemp(dir=folder)) for size in sizes}
        runs = {size: add_history(home, size // EVENTS_A_RUN) for size, home in homes.items()}
        for _ in range(starts):
            for size in sizes:
                await _visit(homes[size], runs[size], calls, times[size], chance)
    return {size: {name: statistics.median(samples) for name, samples in times[size].items()} for size in sizes}


if __name__ == "__main__":
    events = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
    small, big = anyio.run(measure, (10_000, events)).values()
    for what, ms in small.items():
        print(f"{what:24}{ms:8.1f} ms with 10,000,{big[what]:8.1f} ms with {events:,}: {big[what] / ms:.2f}x")
    print("(goal: at most 2x)")
    sys.exit(any(big[what] > 2 * ms for what, ms in small.items()))
