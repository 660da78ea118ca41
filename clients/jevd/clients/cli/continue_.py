"""`jevd continue`."""

from typing import Any

import click

from jevd.clients.cli.common import async_command
from jevd.clients.cli.flags import run_fields, run_flags
from jevd.clients.cli.follow import exit_code, follow
from jevd.clients.client import connect
from jevd.protocol import methods
from jevd.protocol.framing import read_params


@click.command("continue")
@click.argument("run")
@click.option("--choose", metavar="OPTION", help="Take this option first, as your own decision.")
@click.option("--goal", metavar="TEXT", help="Reword the goal that stopped; it is taken from the present screen.")
@run_flags
@async_command
async def command(run: str, choose: str | None, goal: str | None, **flags: Any) -> int:
    """Take a stopped RUN on from where it left off, with a fresh budget."""
    request = read_params(methods.CONTINUE, {"run": run, "option": choose, "goal": goal, **run_fields(flags)})
    async with connect(start=False) as client:
        continued = await client.call(methods.CONTINUE, request)
        return exit_code(await follow(client, continued.run, as_json=flags["as_json"], ask=flags["step"]), flags)
