"""A pool under `kill -9` of its workers and of NATS: each test is reported once, no write arrives twice, and no pass
is false. The site's own count of writes is the judge. Every tenth test is on a page that loses its write.

python -m tests.bench.pool_kills [TESTS] [KILLS] [SEED]
"""

import os
import random
import sys
import time
from collections import Counter

from tests.fixtures.desk import open_desk
from tests.fixtures.pool import open_nats, until
from tests.fixtures.suites import write_suite

WORKERS = 4
OUTAGE_SECONDS = 10  # longer than a lease


def main(count=200, kills=20, seed=1):
    chance = random.Random(seed)
    with open_nats() as nats, open_desk() as desk:
        desk.write_seconds = 0.5
        tests = [
            desk.test(f"entry{n}", chance.choice((0, 1, 4)), loses=n % 10 == 0, by=chance.choice(("Save", "More")))
            for n in range(count)
        ]
        suite = write_suite(nats.folder / "desk.jevd.yaml", check_seconds=1, tests=tests)
        workers = [nats.worker() for _ in range(WORKERS)]
        *moments, restart = chance.sample(range(1, count - 2 * WORKERS), kills + 1)
        started, killed = time.monotonic(), []
        with nats.running(suite) as run:
            for moment in sorted([*moments, restart]):
                until(lambda at=moment: time.sleep(0.3) or len(run.so_far.tests) >= at, 300)
                time.sleep(chance.uniform(0, 1))
                if moment == restart:
                    nats.kill()
                    time.sleep(OUTAGE_SECONDS)
                    nats.start()
                else:
                    worker = chance.choice(workers)
                    killed.append(f":{worker.process.pid} was lost")
                    worker.kill()
                    worker.join()
            ran = run.ended(600)
        seconds, writes = time.monotonic() - started, desk.writes
        faults = sum(worker.log().count("pool.fault") for worker in workers)
    reported = Counter(each["name"] for each in ran.of_type("test.finished"))
    losing = {each["name"] for each in tests if "loses" in each["target"]}
    endings = Counter((each["verdict"], each["reason"]) for each in ran.tests.values())
    again = [name for name, each in ran.tests.items() if any("was lost" in text for text in each["warnings"])]
    interrupted = [name for name, each in ran.tests.items() if each["reason"] == "interrupted"]
    wrong = {
        "not reported exactly once": [each["name"] for each in tests if reported[each["name"]] != 1],
        "written twice": [name for name, times in writes.items() if times > 1],
        "false passes": [name for name, each in ran.tests.items() if each["verdict"] == "passed" and writes[name] != 1],
        "ended otherwise than the site explains": [
            (name, each["message"])
            for name, each in ran.tests.items()
            if each["verdict"] != ("failed" if name in losing else "passed") and name not in interrupted
        ],
        "interrupted on a worker that lived": [
            name for name in interrupted if not any(each in ran.tests[name]["advice"] for each in killed)
        ],
        "faults in a worker": [None] * faults,
    }
    print(f"{count} tests, {WORKERS} workers, {kills} kills, NATS down for {OUTAGE_SECONDS} s, seed {seed}")
    print(f"{seconds:.0f} s at load {os.getloadavg()[1]:.1f}; {dict(endings)}")
    print(f"begun again: {len(again)}; interrupted: {len(interrupted)}, {sum(writes[n] for n in interrupted)} written")
    for what, names in wrong.items():
        print(f"{what}: {len(names)}", *names)
    return any(wrong.values())


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
