from contextlib import asynccontextmanager

import pytest

from tests.fixtures.daemon import open_inner_daemon
from tests.fixtures.wire import NO_BROWSER, open_wire


@pytest.fixture
def serving():
    """Opens a daemon with these settings and no browser, and a wire to it."""

    @asynccontextmanager
    async def open_both(settings="", **limits):
        section = "".join(f"{name} = {value}\n" for name, value in ({"drain_seconds": 0.01} | limits).items())
        async with open_inner_daemon(settings=f"{settings}\n[limits]\n{section}{NO_BROWSER}") as daemon:
            daemon.journal = daemon.runner.connections.journal
            async with open_wire(daemon.endpoint) as wire:
                yield daemon, wire

    return open_both
