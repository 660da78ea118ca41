"""Connects to a browser that the user runs with --remote-debugging-port."""

import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import anyio
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from jevd.daemon.targets.browser.cdp import CdpConnection
from jevd.daemon.targets.target import TargetError


@asynccontextmanager
async def attach(endpoint: str, shown: str, seconds: float) -> AsyncIterator[CdpConnection]:
    """`endpoint` is the debugging port's http address, or the browser's own websocket."""
    import httpx  # slow to import, and most daemons never attach

    try:
        if endpoint.startswith("http"):
            async with httpx.AsyncClient(trust_env=False, timeout=seconds) as client:
                endpoint = (await client.get(f"{endpoint.rstrip('/')}/json/version")).json()["webSocketDebuggerUrl"]
        # Replies can be many megabytes, and a busy browser misses pings.
        link = await connect(
            endpoint, max_size=None, compression=None, ping_interval=None, proxy=None, open_timeout=seconds
        )
    except (httpx.HTTPError, WebSocketException, OSError, ValueError, LookupError, TypeError) as error:
        raise TargetError(
            "unreachable",
            f"No browser answers at {shown} ({type(error).__name__}). Start Chromium with "
            "--remote-debugging-port=PORT and a --user-data-dir of its own, and give that port.",
        ) from None
    outbox, outgoing = anyio.create_memory_object_stream[bytes](math.inf)
    connection = CdpConnection(outbox.send_nowait)

    async def write() -> None:
        with suppress(ConnectionClosed):
            async for message in outgoing:
                await link.send(message, text=True)

    async def read() -> None:
        with suppress(ConnectionClosed):
            while True:
                connection.receive(await link.recv(decode=False))
        connection.close()

    try:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(write)
            tasks.start_soon(read)
            yield connection
            tasks.cancel_scope.cancel()
    except BaseExceptionGroup as group:
        raise group.exceptions[0] from None
    finally:
        connection.close()
        outbox.close()
        outgoing.close()
        link.transport.abort()
