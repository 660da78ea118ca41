"""Malformed frames are each answered or cut off, and frames at the size limit hold up other clients only briefly.

python -m tests.bench.bad_frames [FRAMES] [SEED]
"""

import base64
import json
import random
import sys
import threading
import time
from collections import Counter
from contextlib import AsyncExitStack, contextmanager

import anyio
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from jevd.daemon.core.limits import Limits
from jevd.protocol import methods
from jevd.protocol.framing import MAX_BATCH, MAX_NESTING, MAX_VALUES
from tests.fixtures.daemon import open_daemon
from tests.fixtures.wire import NO_BROWSER, QUICK_RUN, open_wire, request

_VALID = json.dumps(request("run.submit", **QUICK_RUN))
_ODD = (True, -1, 1.5e300, 10**30, "", "\0", "\ud83d", "\x1b[2J", "x" * 5000, [[]], [1], {"": {}})


def _raw(opcode, data, **bits):
    return Frame(opcode, data, **bits).serialize(mask=True)


def _text(message):
    return _raw(Opcode.TEXT, (message if isinstance(message, str) else json.dumps(message)).encode())


def malformed(chance):
    """The bytes of one websocket frame that is certainly wrong."""
    odd, method = chance.choice(_ODD), chance.choice(list(methods.METHODS))
    noise = chance.randbytes(chance.randint(1, 200))
    makers = (
        lambda: _text(_VALID[: chance.randrange(len(_VALID))]),
        lambda: _text(_VALID + chance.choice('}]",x')),
        lambda: _text(_VALID.replace('"', "'", chance.randint(1, 9))),
        lambda: _text("~" + noise.decode("latin-1")),
        lambda: _text(json.dumps(odd)),
        lambda: _text(request(method) | {chance.choice(("jsonrpc", "method", "params")): odd}),
        lambda: _text(request(method, chance.choice((True, [], {})))),
        lambda: _text(request(method, **{f"no_{noise.hex()}": odd})),
        lambda: _text(request("run.submit", **QUICK_RUN | {chance.choice(("goals", "floors", "decider")): odd})),
        lambda: _text(request("run.submit", target=json.dumps(odd), goals=[{"do": "click Save"}])),
        lambda: _text(request("run.get", run=odd)),
        lambda: _text(request("events.subscribe", run=odd)),
        lambda: _text("[" * (depth := chance.randint(MAX_NESTING + 1, 5000)) + "]" * chance.choice((0, depth))),
        lambda: _text([odd if len(str(odd)) < 99 else 0] * chance.choice((0, 1, 7, MAX_BATCH + 1))),
        lambda: _raw(Opcode.BINARY, _VALID.encode()),
        lambda: chance.choice(
            (
                _raw(Opcode.TEXT, b"\xff" + noise),
                _raw(Opcode.CONT, noise),
                Frame(Opcode.TEXT, _VALID.encode()).serialize(mask=False),
                b"\x83" + _text(_VALID)[1:],  # no such opcode
                b"\xc1" + _text(_VALID)[1:],  # compressed, which was not agreed
                b"\x81\xff" + chance.randint(2**30, 2**62).to_bytes(8) + noise[:1] * 4,  # a huge one is announced
            )
        ),
    )
    return chance.choice(makers)()


async def send_malformed(daemon, count, seed=1):
    """How many ended in each way. Raises AssertionError for one that is accepted, and TimeoutError for silence."""
    chance, endings = random.Random(seed), Counter()
    async with AsyncExitStack() as stack, open_wire(daemon.endpoint) as bystander:
        wire = await stack.enter_async_context(open_wire(daemon.endpoint))
        for _ in range(count):
            wire.socket.transport.write(frame := malformed(chance))
            try:
                answer = await wire.receive()
            except ConnectionClosed as closed:
                endings[f"closed with {closed.rcvd.code}"] += 1
                await stack.aclose()
                wire = await stack.enter_async_context(open_wire(daemon.endpoint))
                continue
            answers = answer if isinstance(answer, list) else [answer]
            assert all("error" in each and each["error"]["code"] != -32603 for each in answers), (frame, answer)
            endings[f"answered with {answers[0]['error']['code']}"] += 1
        assert (await bystander.result("run.list"))["runs"] == []
        assert (await bystander.finish(**QUICK_RUN))["reason"] == "browser_missing"
    assert "Traceback" not in daemon.log()
    return endings


def largest_frames(limits):
    """By name, frames that are as costly as the limits let them be."""

    def filled(start, piece, end):
        return start + piece * ((limits.frame_bytes - len(start) - len(end)) // len(piece)) + end

    upload = base64.b64encode(bytes(limits.upload_bytes)).decode()
    checks = [{"text": "x"}] * (MAX_VALUES // 2 - 50)
    return {
        "the largest upload": json.dumps(request("run.submit", **QUICK_RUN, files={"photo": upload})),
        "one string": filled('"', "x", '"'),
        "one string of escapes": filled('"', '\\"', '"'),
        "tiny lists": filled("[", "[],", "0]"),
        "tiny strings": filled("[", '"",', "0]"),
        "open brackets": filled("", "[", ""),
        "the most checks": json.dumps(request("run.submit", **QUICK_RUN | {"goals": [{"expect": checks}]})),
        "a full batch of mistakes": json.dumps([request("run.submit", goal="x")] * MAX_BATCH),
    }


@contextmanager
def _bystander(daemon):
    """Yields the seconds that each call of another client takes meanwhile."""
    waits, is_over = [], threading.Event()

    def keep_calling(client):
        while not waits or not is_over.wait(0.002):
            start = time.perf_counter()
            client.call(methods.LIST_TARGETS)
            waits.append(time.perf_counter() - start)

    with daemon.sync() as client:
        thread = threading.Thread(target=keep_calling, args=(client,))
        thread.start()
        try:
            yield waits
        finally:
            is_over.set()
            thread.join()


async def send_largest(daemon, limits):
    """For each frame: its error code or None, and another client's longest wait in milliseconds."""
    found = {}
    async with open_wire(daemon.endpoint) as wire:
        for name, text in largest_frames(limits).items():
            frame = _text(text)
            with _bystander(daemon) as waits:
                wire.socket.transport.write(frame)
                answer = await wire.receive()
            first = answer[0] if isinstance(answer, list) else answer
            found[name] = (first.get("error", {}).get("code"), max(waits) * 1000)
    return found


async def main(count=10_000, seed=1):
    with open_daemon(NO_BROWSER) as daemon:
        for ending, times in sorted((await send_malformed(daemon, count, seed)).items()):
            print(f"{times:6} {ending}")
        print("The daemon kept serving. Another client's longest wait during:")
        for name, (code, ms) in (await send_largest(daemon, Limits())).items():
            print(f"{ms:6.0f} ms  {name} ({code or 'accepted'})")


if __name__ == "__main__":
    anyio.run(main, *map(int, sys.argv[1:]))
