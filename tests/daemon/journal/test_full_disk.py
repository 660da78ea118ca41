import os
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from jevd.protocol import methods
from jevd.protocol.errors import Unavailable
from jevd.protocol.requests import Wait
from tests.fixtures.daemon import open_daemon
from tests.fixtures.wire import NO_BROWSER, QUICK_RUN, eventually, open_wire, request, silent_app


@pytest.fixture
def small_disk(tmp_path):
    if sys.platform != "linux":
        pytest.skip("the small disk is a tmpfs")
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=8m", "jevd-test", tmp_path], check=False).returncode:
        pytest.skip("mounting a small disk takes root")
    yield tmp_path
    subprocess.run(["umount", "--lazy", tmp_path], check=True)


def fill(disk):
    with suppress(OSError), (disk / "filler").open("ab", buffering=0) as filler:
        for _ in range(4096):
            filler.write(bytes(4096))
    assert os.statvfs(disk).f_bavail == 0


async def is_well(wire):
    return (await wire.result("daemon.status"))["journal_problem"] is None


async def test_a_full_disk_refuses_new_runs_lets_open_ones_end_and_recovers(small_disk):
    with open_daemon(NO_BROWSER, home=small_disk) as daemon, silent_app() as slow_run:
        async with open_wire(daemon.endpoint) as wire:
            await wire.result("events.subscribe")
            run = (await wire.result("run.submit", **slow_run))["run"]
            await wire.event("run.started")
            fill(small_disk)

            for _ in range(2):
                refusal = await wire.error("run.submit", **QUICK_RUN, key="nightly")
                assert refusal["code"] == -32009
                assert "Free some disk space" in refusal["message"]
            assert not await is_well(wire)
            assert (await wire.result("run.cancel", run=run))["verdict"] == "cancelled"

            (small_disk / "filler").unlink()
            await eventually(lambda: is_well(wire))
            last = (await wire.finish(**QUICK_RUN, key="nightly"))["result"]
            assert [info["run"] for info in (await wire.result("run.list"))["runs"]] == [last["run"], run]
            assert [event["seq"] for event in await wire.events_through(last["seq"])] == [*range(1, last["seq"] + 1)]

        daemon.stop()
        fill(small_disk)
        daemon.start()
        async with open_wire(daemon.endpoint) as wire:
            assert (await wire.result("run.get", run=run))["verdict"] == "cancelled"
            assert "No space left" in (await wire.error("run.submit", **QUICK_RUN))["message"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process")
async def test_a_verdict_is_told_only_once_it_is_stored():
    with open_daemon(NO_BROWSER) as daemon, silent_app() as slow_run:
        async with open_wire(daemon.endpoint) as wire:
            run = (await wire.result("run.submit", **slow_run, subscribe=True))["run"]
            await wire.event("run.started")
            _, hard = before = psutil.Process(daemon.process.pid).rlimit(psutil.RLIMIT_FSIZE)
            psutil.Process(daemon.process.pid).rlimit(psutil.RLIMIT_FSIZE, (1, hard))

            assert (await wire.error("run.submit", **QUICK_RUN))["code"] == -32009
            await wire.send(request("run.cancel", run=run) | {"id": "cancel"})
            assert (await wire.result("run.wait", run=run, timeout=0.7))["verdict"] is None
            assert wire.events[-1]["type"] != "run.finished"

            psutil.Process(daemon.process.pid).rlimit(psutil.RLIMIT_FSIZE, before)
            assert (await wire.event("run.finished"))["verdict"] == "cancelled"
            assert [event["seq"] for event in wire.events] == [*range(1, len(wire.events) + 1)]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process")
async def test_those_who_wait_for_a_verdict_that_cannot_be_stored_are_told_why():
    with open_daemon(NO_BROWSER) as daemon, silent_app() as slow_run:
        async with open_wire(daemon.endpoint) as wire, daemon.connect() as client:
            run = (await wire.result("run.submit", **slow_run, subscribe=True))["run"]
            await wire.event("run.started")
            _, hard = before = psutil.Process(daemon.process.pid).rlimit(psutil.RLIMIT_FSIZE)
            psutil.Process(daemon.process.pid).rlimit(psutil.RLIMIT_FSIZE, (1, hard))
            await wire.send(request("run.cancel", run=run) | {"id": "cancel"})

            with pytest.raises(Unavailable, match=f"journal.*jevd show {run}"):
                _ = [event async for event in client.events(run=run)]
            with pytest.raises(Unavailable, match="Free some disk space"):
                await client.wait(run)

            psutil.Process(daemon.process.pid).rlimit(psutil.RLIMIT_FSIZE, before)
            assert (await client.call(methods.WAIT, Wait(run=run, timeout=30))).verdict == "cancelled"
