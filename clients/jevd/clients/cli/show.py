"""`jevd show`."""

import asyncio
from contextlib import aclosing

import click

from jevd.clients.cli.common import async_command, echo_json
from jevd.clients.client import connect
from jevd.clients.narration import Narrator
from jevd.clients.terminal import printable
from jevd.protocol import methods
from jevd.protocol.events import StepObserved, read_event
from jevd.protocol.requests import OfRun

_QUIET_SECONDS = 0.5


@click.command("show")
@click.argument("run")
@click.option("--screens", is_flag=True, help="Also print each screen as a model sees it.")
@click.option("--json", "as_json", is_flag=True, help="Print the events as JSON Lines.")
@async_command
async def command(run: str, screens: bool, as_json: bool) -> None:
    """Print what RUN did, step by step. To follow an open one, use `jevd attach`."""
    narrator = Narrator()
    async with connect() as client, aclosing(client.raw_events(run=run)) as stream:
        is_open = (await client.call(methods.GET, OfRun(run=run))).verdict is None
        try:
            async with asyncio.timeout(_QUIET_SECONDS if is_open else None):
                async for fields in stream:
                    if as_json:
                        echo_json(fields)
                    elif (event := read_event(fields)) is not None:
                        view = event.view.splitlines() if screens and isinstance(event, StepObserved) else []
                        for line in (*narrator.lines(event), *(f"      | {printable(each)}" for each in view)):
                            click.echo(line)
        except TimeoutError:
            click.echo(f"The run is still open. Follow it with `jevd attach {run}`.", err=True)
