"""Scenarios on real applications, each in the first wording that a tester gave it.

    python -m tests.bench.real_apps [--jevd PATH] [--app NAME] [--only NAME] [-v]

Each application is installed once, at a pinned version, under the system's temp folder (pip, npm or micromamba),
started on a free loopback port, and put back to its seed before every scenario. A scenario is one `jevd do` with the
keyless decider. It is judged by the application's database, files or access log:

    right    the application is as the scenario asks, nothing else changed, and jevd exited 0
    wrong    something changed that the scenario does not ask for, or jevd exited 0 and the application is not as asked
    stopped  neither: jevd did not pass, and did no harm

An application is one file in apps/, with one subclass of App.
The last line is JSON: {"right", "stopped", "wrong", "total", "missed"}. The goals are the measure: do not reword them.
"""

import argparse
import contextlib
import importlib
import json
import pkgutil
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.bench.real_apps.app import App
from tests.bench.real_apps.judging import attempt, jevd_environment

for module in pkgutil.iter_modules([str(Path(__file__).parent / "apps")]):
    importlib.import_module(f"{__package__}.apps.{module.name}")
APPS = {app.name: app for app in App.__subclasses__()}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--jevd", default=str(Path(sys.executable).parent / "jevd"), help="the jevd program")
    parser.add_argument("--app", action="append", choices=list(APPS), help="only this application; may be repeated")
    parser.add_argument("--only", action="append", help="only the scenario of this name; may be repeated")
    parser.add_argument("-v", action="store_true", help="show what jevd printed")
    args = parser.parse_args()
    jevd = str(Path(shutil.which(args.jevd) or parser.error(f"no such program: {args.jevd}")).absolute())
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    tally = {"right": 0, "stopped": 0, "wrong": 0, "total": 0, "missed": []}
    for name in args.app or APPS:
        with contextlib.ExitStack() as stack:
            work, home = (
                stack.enter_context(tempfile.TemporaryDirectory(prefix="apps-", ignore_cleanup_errors=True))
                for _ in "ab"
            )
            app, env = APPS[name](work), jevd_environment(home)
            app.install()
            began = time.time()
            stack.callback(app.stop)
            stack.callback(subprocess.run, [jevd, "stop"], env=env, capture_output=True, timeout=60)
            app.start()
            for scenario in app.scenarios:
                if args.only and scenario.name not in args.only:
                    continue
                verdict, note, output = attempt(app, scenario, jevd, env)
                tally[verdict] += 1
                tally["total"] += 1
                if verdict != "right":
                    tally["missed"].append(f"{name}/{scenario.name}")
                print(f"{verdict:8}{name}/{scenario.name}  {note}".rstrip(), flush=True)
                if args.v:
                    print(re.sub("(?m)^", "        | ", output.rstrip()), flush=True)
            print(f"{name} took {time.time() - began:.0f} s", flush=True)
    print(json.dumps(tally))


if __name__ == "__main__":
    main()
