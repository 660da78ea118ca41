"""Runs in a row: memory, descriptors and tasks at the end, against their level a tenth of the way in.

python -m tests.bench.soak [RUNS]
"""

import statistics
import sys
from contextlib import suppress

import anyio
import psutil

from tests.fixtures.daemon import open_daemon
from tests.fixtures.ledger import open_ledger
from tests.fixtures.wire import open_wire


async def _level(daemon, wire):
    """Once the last run's page has closed: when two readings in a row count the same."""
    last = None
    for _ in range(50):
        await anyio.sleep(0.3)
        level = (await wire.result("daemon.status"))["resources"]
        browser = psutil.Process(daemon.process.pid).children(recursive=True)
        level |= {"browser_processes": len(browser), "browser_descriptors": sum(map(_descriptors, browser))}
        counts = [level[name] for name in ("descriptors", "tasks", "browser_processes")]
        if counts == last:
            break
        last = counts
    return level


def _descriptors(process):
    with suppress(psutil.Error):
        return process.num_fds()
    return 0


async def measure(runs, marks, samples=5, report=lambda *_: None):
    """The level at each mark: the median of the readings after its last few runs."""
    levels, readings = {}, []
    with open_ledger() as ledger, open_daemon() as daemon:
        async with open_wire(daemon.endpoint) as editor:
            for number in range(1, runs + 1):
                # Every other run comes from an editor that stays connected, the rest from CI jobs that come and go.
                async with open_wire(daemon.endpoint) as job:
                    wire = editor if number % 2 else job
                    info = await wire.finish(**ledger.run(f"entry{number}"), subscribe=True)
                    assert info["verdict"] == "passed", info
                editor.events.clear()
                if any(0 <= mark - number < samples for mark in marks):
                    readings.append(await _level(daemon, editor))
                if number in marks:
                    levels[number] = {name: statistics.median(each[name] for each in readings) for name in readings[0]}
                    readings.clear()
                    report(number, levels[number])
        assert len(ledger.writes) == len(ledger.entries) == runs
    return levels


def _print_level(run, level):
    shown = (f"{name} {n / 2**20:.1f} MB" if "memory" in name else f"{name} {n:g}" for name, n in level.items())
    print(f"run {run}: {', '.join(shown)}", flush=True)


if __name__ == "__main__":
    total = int(sys.argv[1]) if sys.argv[1:] else 1000
    measured = anyio.run(measure, total, [total * tenth // 10 for tenth in range(1, 11)], 5, _print_level)
    ratios = {name: value / measured[total // 10][name] for name, value in measured[total].items()}
    print(", ".join(f"{name} {ratio:.2f}x" for name, ratio in ratios.items()), "(goal: at most 1.10x)")
    sys.exit(max(ratios.values()) > 1.1)
