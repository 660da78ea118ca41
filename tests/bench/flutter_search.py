"""The time to find and tap row 400 of 500 on the real framework, beside another build of jevd.

    python -m tests.bench.flutter_search ADDRESS OTHER_JEVD

ADDRESS is that of tests/real_flutter/app, running with marionette, which 0.1 needs. OTHER_JEVD is that build's command.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.fixtures.daemon import clean_environment
from tests.real_flutter.running import RealApp

ROUNDS = 5


def seconds_for(command, environment, app):
    """The whole command, with its daemon already connected."""
    app.open("five_hundred")
    start = time.perf_counter()
    subprocess.run([command, "do", app.target, 'tap "Item 400"'], env=environment, capture_output=True, check=False)
    seconds = time.perf_counter() - start
    assert app.log() == ["Item 400"], f"{command} did not tap that row"
    return seconds


def main(address, other):
    app, builds = RealApp(address), {"this": Path(sys.executable).with_name("jevd"), "other": other}
    times = {name: [] for name in builds}
    with ExitStack() as stack:
        environments = {}
        for name, command in builds.items():
            environment = clean_environment(JEVD_HOME=stack.enter_context(tempfile.TemporaryDirectory()))
            environments[name] = {k: v for k, v in environment.items() if name == "this" or k != "PYTHONPATH"}
            stack.callback(subprocess.run, [command, "stop"], env=environments[name], capture_output=True)
            seconds_for(command, environments[name], app)
        for _ in range(ROUNDS):
            for name, command in builds.items():
                times[name].append(seconds_for(command, environments[name], app))
    for name, each in times.items():
        print(f"{name}: median {statistics.median(each):.1f} s, from {min(each):.1f} to {max(each):.1f}")
    print(f"ratio: {statistics.median(times['this']) / statistics.median(times['other']):.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
