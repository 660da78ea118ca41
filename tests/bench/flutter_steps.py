"""The time of a step on the Flutter test app: jevd's own share, and the whole beside a script bound to keys.

jevd's own time is all of a run in which the decider was not at work, no call to the app was outstanding, and jevd was
not pausing between two looks at a spinner or a snackbar. Those pauses are the app's delays, and are printed apart.
"""

import statistics
import sys
import time
from contextlib import contextmanager
from unittest.mock import patch

import anyio
import structlog

from jevd.daemon.targets.flutter.vm import VmService
from jevd.protocol import methods
from jevd.protocol.requests import AddTarget
from tests.fixtures.daemon import open_inner_daemon
from tests.fixtures.flutter_app import open_flutter_app
from tests.fixtures.flutter_app.driver import open_driver
from tests.fixtures.flutter_app.keyed_script import SCRIPTS
from tests.fixtures.flutter_app.tasks import PASSWORD, TASKS

ROUNDS = 3


@contextmanager
def timing(calls, pauses):
    call, sleep = VmService.call, anyio.sleep

    async def timed(waiting, spans):
        start = time.perf_counter()
        try:
            return await waiting
        finally:
            spans.append((start, time.perf_counter()))

    def timed_sleep(seconds):
        is_for_the_app = sys._getframe(1).f_globals["__name__"].startswith("jevd.daemon.targets.flutter.")
        return timed(sleep(seconds), pauses) if is_for_the_app else sleep(seconds)

    with (
        patch.object(VmService, "call", lambda *arguments: timed(call(*arguments), calls)),
        patch.object(anyio, "sleep", timed_sleep),
    ):
        yield


def covered_ms(spans):
    """Calls may overlap, and their common time counts once."""
    total, reached = 0, 0
    for start, end in sorted(spans):
        total, reached = total + max(0, end - max(start, reached)), max(reached, end)
    return total * 1000


async def with_jevd(client, app):
    """Steps, and milliseconds in all, of jevd's own and of pauses."""
    await client.call(methods.ADD_TARGET, AddTarget(name="shop", address=f"flutter:{app.address}"))
    calls, pauses, results = [], [], []
    with timing(calls, pauses):
        for task in TASKS:
            fields = {"values": task.values, "secrets": {"password": PASSWORD}}
            run = await client.run("shop", task.steps, expect=task.expect, **fields)
            assert run.verdict == "passed", run.advice
            results.append(run.result)
    total, model = sum(each.ms.total for each in results), sum(each.ms.model for each in results)
    return sum(each.steps for each in results), total, total - model - covered_ms(calls + pauses), covered_ms(pauses)


def with_the_script(app):
    with open_driver(app) as driver:
        driver.call("ext.flutter.timeDilation", timeDilation="0.1")  # as jevd has it
        start = time.perf_counter()
        for task in TASKS:
            SCRIPTS[task.name](driver, task.values)
        return (time.perf_counter() - start) * 1000


async def main():
    structlog.configure(logger_factory=structlog.ReturnLoggerFactory())
    rounds = []
    for _ in range(ROUNDS):
        with open_flutter_app() as app:
            async with open_inner_daemon() as daemon:
                measured = await with_jevd(daemon.client, app)
        with open_flutter_app() as app:
            rounds.append((*measured, with_the_script(app)))
    steps, total, own, paused, script = map(statistics.median, zip(*rounds, strict=True))
    print(f"six tasks, {steps} steps, medians of {ROUNDS} rounds")
    print(f"jevd's own time  {own / steps:6.1f} ms a step")
    print(f"pauses           {paused / steps:6.1f} ms a step")
    print(f"with the app's   {total / steps:6.1f} ms a step")
    print(f"against a script {total / script:6.2f} times its {script / 1000:.1f} s")


if __name__ == "__main__":
    anyio.run(main)
