"""Shows a build's progress during a call that is no run, and so has no events of its own."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import click

from jevd.clients.client import Client
from jevd.clients.errors import ClientError
from jevd.clients.narration import launch_line
from jevd.protocol import methods
from jevd.protocol.errors import RpcError
from jevd.protocol.events import TargetLaunching


@asynccontextmanager
async def showing_launches(client: Client, target: str) -> AsyncIterator[None]:
    if target.strip().lower().startswith(("http:", "https:", "file:", "cdp:")):
        yield
        return
    await client.require_settings()  # first, as a daemon with a second client is not replaced
    showing = asyncio.create_task(_show(client, (await client.call(methods.STATUS)).seq))
    try:
        yield
    finally:
        showing.cancel()
        await asyncio.wait([showing])


async def _show(client: Client, after: int) -> None:
    def on_link(is_attached: bool) -> None:
        if not is_attached:
            raise ClientError("The daemon was lost.")  # and is not worth starting again for this

    with suppress(ClientError, RpcError):  # the call meets the same fault, and reports it
        async for event in client.events(after=after, on_link=on_link):
            if isinstance(event, TargetLaunching) and event.run is None:
                click.echo(launch_line(event), err=True)
