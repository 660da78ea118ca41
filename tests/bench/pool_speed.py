"""What a pool gains, and what it costs. Each worker is a process with a Chromium of its own, and one context.

python -m tests.bench.pool_speed scaling    eight workers beside one, and beside eight shards
python -m tests.bench.pool_speed overhead   the same tests on the same daemon, through the pool and directly
python -m tests.bench.pool_speed crowd      what NATS spends on 1,000 stand-ins that beat and pull, and run nothing
"""

import asyncio
import json
import os
import random
import resource
import statistics
import subprocess
import sys
import time
from contextlib import AsyncExitStack, suppress

import psutil

from jevd.clients.pool.executor import open_pool
from jevd.clients.suites.preparing import Options
from jevd.clients.suites.running import Batch
from jevd.clients.suites.suite import load_suite
from jevd.daemon.tasks import background
from jevd.pool.bus import open_bus
from jevd.pool.messages import TESTS as TESTS_STREAM
from jevd.pool.messages import Needs, Offer, worker_subject
from jevd.pool.queues import list_queues, make_queue
from jevd.protocol import VERSION
from tests.fixtures.daemon import JEVD
from tests.fixtures.desk import open_desk
from tests.fixtures.ledger import open_ledger
from tests.fixtures.pool import open_nats
from tests.fixtures.suites import write_suite

WORKERS = 8
TESTS = 40
PAIRS = 100
CROWD = 1000
IDLE_SECONDS = 20


def _load():
    return f"load {os.getloadavg()[0]:.1f}"


def _timed(what, commands):
    """Whole processes, side by side."""
    started = time.monotonic()
    processes = [subprocess.Popen([*JEVD, "run", *each], env=env, stdout=subprocess.DEVNULL) for each, env in commands]
    assert {each.wait() for each in processes} == {0}, f"{what}: a test did not pass"
    seconds = time.monotonic() - started
    print(f"{what}: {seconds:.1f} s, {_load()}", flush=True)
    return seconds


def scaling(nats, desk):
    chance = random.Random(1)
    waits = [round(min(4 + chance.expovariate(1 / 9), 45)) for _ in range(TESTS)]
    print(f"{TESTS} tests that wait from {min(waits)} to {max(waits)} s, {sum(waits)} s in all")
    suite = write_suite(nats.folder / "desk.jevd.yaml", tests=[desk.test(f"e{n:02}", s) for n, s in enumerate(waits)])
    warm_up = write_suite(nats.folder / "warm.jevd.yaml", tests=[desk.test("warm")])
    workers = [nats.worker(*(("--label", "alone") if n == 0 else ())) for n in range(WORKERS)]
    for worker in workers:
        assert worker.cli("run", warm_up).returncode == 0
    pooled, environment = [suite, "--pool", nats.url], nats.client_environment()
    first = _timed("eight workers, with no times yet", [(pooled, environment)])
    eight = _timed("eight workers", [(pooled, environment)])
    parts = [([suite, "--shard", f"{n}/{WORKERS}"], each.environment) for n, each in enumerate(workers, 1)]
    shards = _timed("eight shards", parts)
    one = _timed("one worker", [([*pooled, "--needs", "alone"], environment)])
    print(f"as fast as one: {one / eight:.2f}x; with no times yet {one / first:.2f}x; shards {one / shards:.2f}x")
    return one / eight < 7 or eight >= shards


def _processor_ms(process):
    return 1000 * sum(psutil.Process(process.pid).cpu_times()[:2])


async def overhead(nats, _desk):
    worker = nats.worker()
    with open_ledger() as ledger:
        runs = {fields + 1: ledger.run("entry", fields) for fields in (1, 9)}
        return max([await _added_ms(nats, worker, actions, run) for actions, run in runs.items()]) >= 50


async def _added_ms(nats, worker, actions, run):
    test = {"name": "entry", "target": run["target"], "goals": run["goals"]}
    tests = load_suite(write_suite(nats.folder / "ledger.jevd.yaml", tests=[test])).tests
    batch = Batch(tests, Options(replay="off"), {})

    async def ms_on(executor):
        started = time.perf_counter()
        result = await batch.run_one(executor, batch.tests[0], lambda *_: None)
        assert result.outcome.verdict == "passed", result.outcome.message
        return (time.perf_counter() - started) * 1000

    async with worker.connect() as client, open_pool(nats.url, (), nats.environment, 30) as pool:
        await ms_on(client), await ms_on(pool)
        direct, pooled, client_ms = [], [], 0
        before, traffic = _processor_ms(nats.process), dict(pool.bus.link.stats)
        stored = (await pool.bus.js.stream_info("JEVD_RUNS")).state
        for pair in range(PAIRS):
            for executor in (client, pool) if pair % 2 else (pool, client):
                own = time.process_time()
                (pooled if executor is pool else direct).append(await ms_on(executor))
                client_ms += (time.process_time() - own) * 1000 * (executor is pool)
        server_ms = _processor_ms(nats.process) - before
        now = (await pool.bus.js.stream_info("JEVD_RUNS")).state
        received = pool.bus.link.stats["in_msgs"] - traffic["in_msgs"]
    added = statistics.median(one - other for one, other in zip(pooled, direct, strict=True))
    print(f"{PAIRS} pairs of a test with {actions} actions, {_load()}")
    print(f"direct {statistics.median(direct):.0f} ms, pool {statistics.median(pooled):.0f} ms; it adds {added:.1f} ms")
    print(f"processor for a test: NATS {server_ms / PAIRS:.1f} ms, client {client_ms / PAIRS:.1f} ms")
    print(f"stored for a test: {(now.messages - stored.messages) / PAIRS:.1f} entries, ", end="")
    print(f"{(now.bytes - stored.bytes) / PAIRS / 1000:.1f} kB; the client gets {received / PAIRS:.0f} messages")
    return added


async def crowd(nats, _desk):
    async def beat(bus, offer):
        subject = worker_subject(offer.id)
        while True:
            await bus.js.publish(subject, bus.sealed(subject, offer))
            await asyncio.sleep(bus.beat)

    async def pull(bus):
        queue = await bus.js.pull_subscribe_bind(name, TESTS_STREAM)
        while True:
            for _ in range(2):
                with suppress(TimeoutError):
                    await queue.fetch(1, timeout=5)
            await list_queues(bus)

    resource.setrlimit(resource.RLIMIT_NOFILE, (4 * CROWD, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    async with AsyncExitStack() as stack:
        buses = [await stack.enter_async_context(open_bus(nats.url, nats.environment, 30)) for _ in range(CROWD)]
        await buses[0].make_streams()
        name = await make_queue(buses[0], Needs(VERSION, pages=1))
        async with background() as tasks:
            for number, bus in enumerate(buses):
                tasks.start_soon(beat, bus, Offer(str(number), f"host-{number}", VERSION, contexts=8))
                tasks.start_soon(pull, bus)
                await asyncio.sleep(10 / CROWD)
            before = _processor_ms(nats.process)
            await asyncio.sleep(IDLE_SECONDS)
            share = (_processor_ms(nats.process) - before) / IDLE_SECONDS / 1000
            started = time.monotonic()
            status = await asyncio.to_thread(nats.cli, "status", "--json")
            seconds, memory = time.monotonic() - started, psutil.Process(nats.process.pid).memory_info().rss
    listed = len(json.loads(status.stdout)["workers"])
    print(f"NATS: {share:.0%} of a core and {memory / 2**20:.0f} MB; {listed} listed in {seconds:.1f} s; {_load()}")
    return listed != CROWD


def main(part):
    with open_nats() as nats, open_desk() as desk:
        return (
            scaling(nats, desk)
            if part == "scaling"
            else asyncio.run({"overhead": overhead, "crowd": crowd}[part](nats, desk))
        )


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
