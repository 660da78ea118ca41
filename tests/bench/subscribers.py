"""Step time of parallel runs with a crowd watching, some of it stalled, against the same runs unwatched.

python -m tests.bench.subscribers [ROUNDS]

Watchers are elsewhere in real use. Here they share the daemon's cores, so they only store bytes during the runs.
"""

import asyncio
import itertools
import json
import statistics
import sys
from contextlib import AsyncExitStack, suppress
from datetime import datetime

import anyio
from websockets.exceptions import ConnectionClosed

from tests.fixtures.daemon import open_daemon
from tests.fixtures.ledger import open_ledger
from tests.fixtures.wire import eventually, open_wire, request

_names = (f"entry{number}" for number in itertools.count())


class Tape(asyncio.Protocol):
    """Takes a wire's place on its socket, and later plays back what came."""

    def __init__(self, wire):
        self._socket, self._chunks = wire.socket, []
        self.data_received = self._chunks.append
        self._socket.transport.set_protocol(self)

    def connection_lost(self, error):
        self._socket.connection_lost(error)

    def play(self):
        self._socket.transport.set_protocol(self._socket)
        self._socket.data_received(b"".join(self._chunks))


async def _stall(wire):
    """Asks for more than the kernel's buffers hold, so that the daemon's next send to it really blocks."""
    wire.stop_reading()
    await wire.send([request("rpc.discover", number) for number in range(120)])


async def _run_all(daemon, ledger, runs, fields):
    async with daemon.connect() as client, anyio.create_task_group() as tasks:

        async def one():
            run = ledger.run(next(_names), fields)
            info = await client.run(run["target"], *run["goals"])
            assert info.verdict == "passed", info.advice

        for _ in range(runs):
            tasks.start_soon(one)


def _step_ms(events):
    """The mean time from a run's first look at the screen to its last action, for each action."""
    times = []
    for run in {event["run"] for event in events if event["type"] == "run.finished"}:
        steps = [event for event in events if event["run"] == run and event["type"] in ("step.observed", "step.acted")]
        acted = [event for event in steps if event["type"] == "step.acted"]
        span = datetime.fromisoformat(acted[-1]["time"]) - datetime.fromisoformat(steps[0]["time"])
        times.append(span.total_seconds() * 1000 / len(acted))
    return statistics.mean(times)


async def one_round(daemon, ledger, *, watchers, stalled, runs=8, fields=10):
    """The step time. Raises AssertionError unless everyone gets every event in order, the stalled ones on resuming."""
    async with AsyncExitStack() as stack:
        judge = await stack.enter_async_context(open_wire(daemon.endpoint))
        start = (await judge.result("daemon.status"))["seq"]
        wires = [
            await stack.enter_async_context(open_wire(daemon.endpoint, narrow=number < stalled))
            for number in range(watchers)
        ]
        for wire in wires:
            await wire.result("events.subscribe", after=start)
        for wire in wires[:stalled]:
            await _stall(wire)
        tapes = [Tape(wire) for wire in wires[stalled:]]
        await anyio.sleep(0.1 * stalled)  # the answers that fill their buffers are no part of watching

        await _run_all(daemon, ledger, runs, fields)

        end = (await judge.result("events.subscribe", after=start))["seq"]
        events = await judge.events_through(end)
        assert [event["seq"] for event in events] == list(range(start + 1, end + 1))
        for tape, wire in zip(tapes, wires[stalled:], strict=True):
            tape.play()
            assert await wire.events_through(end) == events

        async def stalled_are_dropped():
            return (await judge.result("daemon.status"))["resources"]["connections"] == 1 + watchers - stalled

        await eventually(stalled_are_dropped)
        for wire in wires[:stalled]:
            wire.read_again()
            with suppress(ConnectionClosed):
                while True:
                    await wire.receive()
            async with open_wire(daemon.endpoint) as again:
                again.events = wire.events
                await again.result("events.subscribe", after=wire.events[-1]["seq"] if wire.events else start)
                assert await again.events_through(end) == events
    return _step_ms(events)


async def measure(rounds):
    crowds = {"unwatched": {"watchers": 0, "stalled": 0}, "watched": {"watchers": 200, "stalled": 10}}
    times = {name: [] for name in crowds}
    with open_ledger() as ledger, open_daemon() as daemon:
        await one_round(daemon, ledger, **crowds["unwatched"])  # starts the browser
        for number in range(rounds):
            for name in sorted(crowds, reverse=number % 2):
                times[name].append(round(await one_round(daemon, ledger, **crowds[name]), 1))
    return times


if __name__ == "__main__":
    measured = anyio.run(measure, int(sys.argv[1]) if sys.argv[1:] else 7)
    for crowd, samples in measured.items():
        print(f"{crowd:10} median {statistics.median(samples):.0f} ms a step, of {json.dumps(samples)}")
    ratio = statistics.median(measured["watched"]) / statistics.median(measured["unwatched"])
    print(f"ratio {ratio:.2f} (goal: at most 1.2); everyone got every event in order")
    sys.exit(ratio > 1.2)
