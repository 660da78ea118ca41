"""Short runs of the benchmarks that no other test stands for. Each raises where something is lost."""

import pytest

from jevd.daemon import assembly
from jevd.daemon.core.limits import Limits
from jevd.daemon.language.text import words
from tests.bench import bad_frames, kills, soak
from tests.fixtures.daemon import open_daemon
from tests.fixtures.wire import NO_BROWSER, eventually


@pytest.mark.slow
async def test_kills():
    tally = await kills.measure(3)
    assert min(tally[name] for name in ("interrupted", "writes", "browser processes that ended")) > 0


@pytest.mark.slow
async def test_soak():
    early, late = (await soak.measure(12, marks=[4, 12], samples=1)).values()
    for name in ("descriptors", "tasks", "connections"):
        assert late[name] <= early[name], (early, late)
    assert late["browser_memory"] > 0


async def test_the_texts_of_earlier_runs_are_let_go(serving, monkeypatch):
    monkeypatch.setattr(assembly, "_FORGET_EVERY_SECONDS", 0.01)
    first = words("Order 5198")
    assert words("Order 5198") is first

    async def is_read_afresh():
        return words("Order 5198") is not first

    async with serving():
        await eventually(is_read_afresh)


async def test_bad_frames():
    limits = Limits(frame_bytes=4_000_000, upload_bytes=2_000_000)
    section = f"[limits]\nframe_bytes = {limits.frame_bytes}\nupload_bytes = {limits.upload_bytes}\n"
    with open_daemon(section + NO_BROWSER) as daemon:
        endings = await bad_frames.send_malformed(daemon, 600)
        assert {"answered with -32700", "answered with -32602", "closed with 1002", "closed with 1009"} <= set(endings)
        codes = [code for code, _ in (await bad_frames.send_largest(daemon, limits)).values()]
        assert codes == [None, -32600, -32600, -32008, -32008, -32008, -32008, -32602]
