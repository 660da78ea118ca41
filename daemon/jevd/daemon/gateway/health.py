"""What `daemon.status` says about the process itself."""

import asyncio
import statistics
from collections.abc import Collection
from contextlib import suppress

import anyio
import psutil

from jevd.daemon.system import system
from jevd.protocol.results import Latency, Resources


def latency(samples: Collection[float]) -> Latency:
    ordered = sorted(samples)
    if not ordered:
        return Latency()
    p95 = ordered[int(len(ordered) * 0.95)]
    return Latency(samples=len(ordered), median=round(statistics.median(ordered), 1), p95=round(p95, 1))


def _memory_of_children(process: psutil.Process) -> int:
    total = 0
    for child in process.children(recursive=True):
        with suppress(psutil.Error):
            # Without the pages that processes share, which would be counted once for each of them.
            memory = child.memory_info()
            total += memory.rss - getattr(memory, "shared", 0)
    return total


async def resources(connections: int) -> Resources:
    process = psutil.Process()
    return Resources(
        memory=process.memory_info().rss,
        browser_memory=await anyio.to_thread.run_sync(_memory_of_children, process),
        descriptors=system.descriptors(process),
        tasks=len(asyncio.all_tasks()),
        connections=connections,
    )
