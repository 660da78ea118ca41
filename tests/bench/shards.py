"""200 replayed sign-ins to the web shop in four shards, merged, beside 20 tests done the same way.

    python -m tests.bench.shards [--short]

The shards run in turn, each with a new daemon, as the machines of a CI matrix would have. Memory is the largest peak
among the shards; the browser's is what its processes hold after the last test.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil
from junitparser import JUnitXml

from jevd.clients.shop import open_shop
from jevd.clients.shop.tasks import TASKS
from tests.fixtures.daemon import JEVD, open_daemon
from tests.fixtures.suites import SECRETS, as_installed, write_suite

SHARDS = 4
TESTS_IN_A_FILE = 10
TASK = TASKS["sign_in"]


def write_tests(path, url, names):
    tests = [{"name": name, "goals": [{"do": TASK.steps, "expect": TASK.expect(url)}]} for name in names]
    return write_suite(path, target=url, secrets={"password": {"env": "SHOP_PASSWORD"}}, tests=tests)


def write_suites(folder, url, recording, count):
    """Returns the names of the tests."""
    names = [f"test {number:03}" for number in range(count)]
    for start in range(0, count, TESTS_IN_A_FILE):
        own = names[start : start + TESTS_IN_A_FILE]
        write_tests(folder / f"{start:03}.jevd.yaml", url, own)
        lock = {"version": 1, "tests": dict.fromkeys(own, recording)}
        (folder / f"{start:03}.jevd.lock.json").write_text(json.dumps(lock))
    return names


def peak_mb(pid):
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def measured(daemon, folder, *arguments):
    """The seconds and peak MB of one command, which must exit 0."""
    began, peak = time.perf_counter(), 0
    with (
        (folder / "output").open("w") as output,
        subprocess.Popen([*JEVD, *arguments], env=daemon.environment | SECRETS, cwd=folder, stdout=output) as process,
    ):
        # Sampled, because the figure that `wait4` gives starts from the size of this process.
        while process.poll() is None:
            peak = max(peak, peak_mb(process.pid))
            time.sleep(0.02)
    assert process.returncode == 0, (folder / "output").read_text()
    return time.perf_counter() - began, peak


def sharded(folder, shop, recording, count, environment):
    names, shards = write_suites(folder, shop.url, recording, count), []
    shop.reset()
    for number in range(1, SHARDS + 1):
        with open_daemon(environment=environment) as daemon:
            flags = ("--replay", "frozen", "--shard", f"{number}/{SHARDS}", "--report", f"shards/{number}")
            seconds, mb = measured(daemon, folder, "run", *flags)
            browser = sum(each.memory_full_info().pss for each in psutil.Process(daemon.process.pid).children(True))
            shards.append((seconds, mb, peak_mb(daemon.process.pid), browser / 2**20))
    merge_seconds, merge_mb = measured(daemon, folder, "merge", "shards", "--junit", "all.xml", "--report", "all")

    page = (folder / "all/index.html").read_text()
    in_junit = [case.name for suite in JUnitXml.fromfile(str(folder / "all.xml")) for case in suite if case.is_passed]
    assert in_junit == names and Counter(re.findall(r"<b>(test \d+)</b>", page)) == Counter(names)
    assert shop.store()["sign_ins"] == count

    seconds, command, own, browser = zip(*shards, strict=True)
    return {
        "ms a test": sum(seconds) / count * 1000,
        "jevd run, MB": max(command),
        "daemon, MB": max(own),
        "browser, MB": max(browser),
        "jevd merge, ms": merge_seconds * 1000,
        "jevd merge, MB": merge_mb,
        "page, kB": len(page) / 1000,
    }


def main(few, many):
    with tempfile.TemporaryDirectory() as name, open_shop() as shop:
        folder, environment = Path(name), as_installed(name)
        with open_daemon(environment=environment) as daemon:
            measured(daemon, folder, "run", write_tests(folder / "a.jevd.yaml", shop.url, [TASK.name]), "--report", "r")
        recording = json.loads((folder / "a.jevd.lock.json").read_text())["tests"][TASK.name]
        small, large = (sharded(folder / str(count), shop, recording, count, environment) for count in (few, many))
    print(f"Each test ran once and is once in the merged reports (load {os.getloadavg()[0]:.1f}).")
    print(f"{'':16}{few:>8}{many:>8} tests")
    for figure in small:
        print(f"{figure:16}{small[figure]:8.0f}{large[figure]:8.0f} = {large[figure] / small[figure]:.2f}x")


if __name__ == "__main__":
    main(*((4, 24) if "--short" in sys.argv else (20, 200)))
