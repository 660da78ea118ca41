"""`jevd cancel`."""

import click

from jevd.clients.cli.common import async_command
from jevd.clients.client import connect
from jevd.protocol import methods
from jevd.protocol.requests import OfRun


@click.command("cancel")
@click.argument("run")
@async_command
async def command(run: str) -> None:
    """End RUN. One that has finished keeps its verdict."""
    async with connect(start=False) as client:
        info = await client.call(methods.CANCEL, OfRun(run=run))
    click.echo(f"{info.run}: {info.verdict or 'being cancelled'}")
