"""`jevd runs`."""

from datetime import datetime

import click

from jevd.clients.cli.common import async_command, echo_json, echo_table, json_option
from jevd.clients.client import connect
from jevd.clients.terminal import clipped, duration
from jevd.protocol import methods
from jevd.protocol.requests import ListRuns
from jevd.protocol.results import RunInfo


@click.command("runs")
@click.option("-n", "--limit", type=click.IntRange(1, 1000), default=20, show_default=True, help="How many to list.")
@json_option
@async_command
async def command(limit: int, as_json: bool) -> None:
    """List the newest runs."""
    async with connect() as client:
        listed = await client.call(methods.LIST_RUNS, ListRuns(limit=limit))
    if as_json:
        echo_json(listed)
    elif listed.runs:
        echo_table(("RUN", "WHEN", "VERDICT", "TIME", "TARGET", "GOAL"), map(_row, listed.runs))
    else:
        click.echo("No runs yet. Try `jevd demo`.")


def _row(info: RunInfo) -> tuple[str, ...]:
    return (
        info.run,
        datetime.fromisoformat(info.submitted).astimezone().strftime("%b %d %H:%M:%S"),
        info.verdict or info.status,
        duration(info.result.ms.total) if info.result else "",
        info.target[:40],
        clipped(" ".join((info.name or info.goals[-1] or "only checks").split()), 60),
    )
