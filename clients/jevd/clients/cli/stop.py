"""`jevd stop`."""

import os
from contextlib import suppress

import click

from jevd.clients.cli.common import async_command
from jevd.clients.client import connect
from jevd.clients.errors import ConnectionLost, Unreachable
from jevd.clients.local_daemon import await_exit, is_running
from jevd.protocol import methods
from jevd.protocol.home import home_folder


@click.command("stop")
@async_command
async def command() -> None:
    """Stop the daemon. Runs under way get a few seconds to finish."""
    home, is_local = home_folder(os.environ), not os.environ.get("JEVD_URL")
    try:
        async with connect(start=False) as client:
            with suppress(ConnectionLost):
                await client.call(methods.STOP)
    except Unreachable:
        if not is_local or (home.is_dir() and is_running(home)):
            raise
        click.echo("No daemon is running.")
        return
    if is_local:
        await await_exit(home)
    click.echo("Stopped." if is_local else "The daemon is stopping.")
