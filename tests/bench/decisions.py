"""Decisions per action, and the size of a request, on the demo shop.

    python -m tests.bench.decisions

The server is a stand-in that is right after 250 ms, so this measures jevd's loop and says nothing of a model.
"""

import argparse
import statistics
from dataclasses import dataclass

from jevd.clients.shop import PASSWORD, open_shop
from jevd.clients.shop.tasks import SIGN_IN, TASKS
from tests.fixtures.daemon import open_daemon
from tests.fixtures.model_server import open_model_server
from tests.fixtures.routes import SHOP


@dataclass(frozen=True)
class Measured:
    runs: int
    passed: int
    actions: int
    decisions: int  # all that the server was asked for, dropped ones too, less one finish for each goal
    sizes: list


def measure(daemon, server, tasks, rounds=1):
    server.judge, asked_before = SHOP, len(server.requests)
    passed = actions = finishes = 0
    with open_shop() as shop, daemon.sync() as jevd:
        for task in tasks * rounds:
            shop.reset()
            goals = list(dict.fromkeys([SIGN_IN, task.goal]))
            inputs = {"values": task.values, "secrets": {"password": PASSWORD}}
            run = jevd.run(shop.url, *goals, expect=task.expect(shop.url), decider="jev", **inputs)
            if run.verdict != "passed":
                print(f"{task.name}: {run.verdict}: {run.advice}")
            passed += run.verdict == "passed"
            actions += run.result.steps
            finishes += len(goals)
    sizes = [len(request.text) for request in server.requests[asked_before:] if request.kind == "jev"]
    return Measured(len(tasks) * rounds, passed, actions, len(sizes) - finishes, sizes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    with open_model_server(delay=0.25) as server, open_daemon(environment=server.environment()) as daemon:
        found = measure(daemon, server, tuple(TASKS.values()), rounds=parser.parse_args().rounds)
    ratio, median = found.decisions / found.actions, statistics.median(found.sizes)
    print(f"passed               {found.passed} of {found.runs}")
    print(f"decisions per action {ratio:.2f} ({found.decisions} for {found.actions}); the goal is 1.1 at most")
    print(f"request characters   median {median:,.0f}, longest {max(found.sizes):,}; the goal is 4,500 at most")
    raise SystemExit(found.passed < found.runs or ratio > 1.1 or median > 4500)


if __name__ == "__main__":
    main()
