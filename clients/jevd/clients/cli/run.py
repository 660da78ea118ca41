"""`jevd run`."""

import os
from pathlib import Path
from typing import Any, get_args

import click

from jevd.clients.cli.common import async_command
from jevd.clients.cli.reporting import ReportingCommand
from jevd.clients.cli.suites import run_suites, suite_flags
from jevd.clients.suites.preparing import Replay
from jevd.clients.suites.running import Batch
from jevd.protocol.literals import DeciderName


@click.command("run", cls=ReportingCommand)
@click.option(
    "--replay",
    type=click.Choice(get_args(Replay)),
    default="auto",
    help="auto: replay, heal and record. frozen: only replay. off: use no lock file. record: record anew.",
)
@suite_flags
@click.option("--decider", type=click.Choice(get_args(DeciderName)), help="Who picks a step that is not replayed.")
@click.option("--paused", is_flag=True, help="Hold each test before its first action, for `jevd attach` or an editor.")
@click.option("--allow-unverified", is_flag=True, help="Exit 0 even if no check proves a test.")
@async_command
async def command(paths: tuple[Path, ...], **flags: Any) -> int:
    """Run the tests in each SUITE: a *.jevd.yaml file, or a folder of them. The default is the current folder."""
    return await run_suites(paths, flags, lambda tests, options, _: Batch(tests, options, os.environ))
