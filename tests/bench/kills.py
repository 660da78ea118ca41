"""`kill -9` at seeded moments under load: nothing acknowledged or delivered is lost, repeated or left behind.

python -m tests.bench.kills [KILLS] [SEED]
"""

import random
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

import anyio
import psutil
from websockets.exceptions import ConnectionClosed

from tests.fixtures.daemon import open_daemon
from tests.fixtures.ledger import open_ledger
from tests.fixtures.wire import eventually, open_wire

SUBMITTERS = 4
LATEST_EVENT = 90  # the kill comes within so many events, which is about six runs


@dataclass
class Witnessed:
    """What the clients were told."""

    runs: dict[str, str | None] = field(default_factory=dict)  # by key; None if the submit was never answered
    verdicts: dict[str, str] = field(default_factory=dict)
    events: list[dict] = field(default_factory=list)


async def _load_then_kill(daemon, ledger, seen, chance):
    """Returns the processes that the daemon had started."""

    async def keep_submitting():
        with suppress(ConnectionClosed):
            async with open_wire(daemon.endpoint) as wire:
                connected.release()
                while True:
                    key = f"entry{len(seen.runs)}"
                    seen.runs[key] = None
                    run = seen.runs[key] = (await wire.result("run.submit", **ledger.run(key)))["run"]
                    seen.verdicts[run] = (await wire.result("run.wait", run=run))["verdict"]

    connected = anyio.Semaphore(0)
    async with open_wire(daemon.endpoint) as watcher, anyio.create_task_group() as tasks:
        head = (await watcher.result("events.subscribe"))["seq"]
        for _ in range(SUBMITTERS):
            tasks.start_soon(keep_submitting)
        for _ in range(SUBMITTERS):
            await connected.acquire()
        await watcher.events_through(head + chance.randint(1, LATEST_EVENT))
        await anyio.sleep(chance.uniform(0, 0.05))
        children = psutil.Process(daemon.process.pid).children(recursive=True)
        daemon.kill()
        with suppress(ConnectionClosed):
            while True:
                await watcher.receive()
        seen.events += watcher.events
    return children


def _survivors(children, home):
    """Those that were its children, and any that detached but name its home."""
    found = []
    for process in psutil.process_iter(["cmdline", "status"]):
        is_ours = process in children or any(f"{home}/" in word for word in process.info["cmdline"] or ())
        if is_ours and process.info["status"] != psutil.STATUS_ZOMBIE:
            found.append(process)
    return found


async def require_no_orphan(children, home):
    async def are_gone():
        return not _survivors(children, home)

    with suppress(TimeoutError):
        await eventually(are_gone)
    assert not _survivors(children, home)


async def _audit(daemon, ledger, seen, keys):
    """Returns how the runs with these keys ended."""
    outcomes = Counter()
    async with open_wire(daemon.endpoint) as wire:
        assert (await wire.result("daemon.status"))["queue"] == {"queued": 0, "running": 0, "paused": 0}
        for key in keys:
            # As a client does that has lost its socket: it sends the same key again.
            info = await wire.finish(**ledger.run(key))
            assert seen.runs[key] in (None, info["run"]), f"the acknowledged run {key} was lost"
            assert seen.verdicts.get(info["run"], info["verdict"]) == info["verdict"], f"{key} changed its verdict"
            assert (info["verdict"], info["reason"]) in (("passed", None), ("error", "interrupted")), info
            assert ledger.writes[key] == 1 or info["verdict"] != "passed", f"{key} passed, and was not written once"
            outcomes["passed" if info["verdict"] == "passed" else "interrupted"] += 1
            outcomes["interrupted after its write"] += info["verdict"] != "passed" and ledger.writes[key] > 0
        stored = await wire.events_through((await wire.result("events.subscribe", after=0))["seq"])
    assert [event["seq"] for event in stored] == list(range(1, len(stored) + 1))
    assert all(stored[event["seq"] - 1] == event for event in seen.events), "a delivered event was lost"
    verdicts = Counter(event["run"] for event in stored if event["type"] == "run.finished")
    assert verdicts == Counter(event["run"] for event in stored if event["type"] == "run.queued")
    submits = {event["run"] for event in stored if event["type"] == "step.decided" and event["tier"] == "submit"}
    assert all(seen.runs[key] in (None, *submits) for key in ledger.writes), "the journal does not show a write"
    assert max(ledger.writes.values(), default=0) <= 1, "a write was repeated"
    return outcomes


async def measure(kills, seed=1):
    """Raises AssertionError at the first loss."""
    chance, seen, tally = random.Random(seed), Witnessed(), Counter()
    with open_ledger() as ledger, open_daemon() as daemon:
        for _ in range(kills):
            known = len(seen.runs)
            children = await _load_then_kill(daemon, ledger, seen, chance)
            await require_no_orphan(children, daemon.home)
            daemon.start()
            tally.update(await _audit(daemon, ledger, seen, list(seen.runs)[known:]))
            tally.update({"kills": 1, "browser processes that ended": len(children)})
        tally.update({"writes": len(ledger.entries), "events delivered": len(seen.events)})
    return tally


if __name__ == "__main__":
    for name, count in anyio.run(measure, *map(int, sys.argv[1:] or ["50"])).items():
        print(f"{count:6} {name}")
    print("Nothing was lost, repeated or left behind.")
