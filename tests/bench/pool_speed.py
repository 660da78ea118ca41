"""What a pool gains, and what it costs. Each worker is a process with a Chromium of its own, and one context.

python -m tests.bench.pool_speed scaling    eight workers beside one, and beside eight shards
python -m tests.bench.pool_speed overhead   the same tests on the same daemon, through the pool and directly
"""

import asyncio
import os
import random
import statistics
import subprocess
import sys
import time

import psutil

from jevd.clients.pool.executor import open_pool
from jevd.clients.suites.preparing import Options
from jevd.clients.suites.running import Batch
from jevd.clients.suites.suite import load_suite
from tests.fixtures.daemon import JEVD
from tests.fixtures.desk import open_desk
from tests.fixtures.pool import open_nats
from tests.fixtures.suites import write_suite

WORKERS = 8
TESTS = 40
PAIRS = 150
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


async def overhead(nats, desk):
    worker = nats.worker()
    tests = load_suite(write_suite(nats.folder / "desk.jevd.yaml", tests=[desk.test("entry")])).tests
    batch = Batch(tests, Options(replay="off"), {})

    async def ms_on(executor):
        started = time.perf_counter()
        result = await batch.run_one(executor, batch.tests[0], lambda *_: None)
        assert result.outcome.verdict == "passed", result.outcome.message
        return (time.perf_counter() - started) * 1000

    async with worker.connect() as client, open_pool(nats.url, (), nats.environment, 30) as pool:
        await ms_on(client), await ms_on(pool)
        before = _processor_ms(nats.process)
        await asyncio.sleep(IDLE_SECONDS)
        idle_ms = (_processor_ms(nats.process) - before) / IDLE_SECONDS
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
    print(f"{PAIRS} pairs of a test with two actions, {_load()}")
    print(f"direct {statistics.median(direct):.0f} ms, pool {statistics.median(pooled):.0f} ms; it adds {added:.1f} ms")
    print(f"processor for a test: NATS {server_ms / PAIRS:.1f} ms, client {client_ms / PAIRS:.1f} ms")
    print(f"stored for a test: {(now.messages - stored.messages) / PAIRS:.1f} entries, ", end="")
    print(f"{(now.bytes - stored.bytes) / PAIRS / 1000:.1f} kB; the client gets {received / PAIRS:.0f} messages")
    print(f"NATS with an idle worker and client: {idle_ms:.1f} ms of processor a second, ", end="")
    print("which is also in its figure above")
    return added >= 50


def main(part):
    with open_nats() as nats, open_desk() as desk:
        return scaling(nats, desk) if part == "scaling" else asyncio.run(overhead(nats, desk))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
