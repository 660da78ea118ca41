"""`jevd prove`."""

import os
from pathlib import Path
from typing import Any

import click

from jevd.clients.cli.common import async_command
from jevd.clients.cli.reporting import ReportingCommand
from jevd.clients.cli.suites import run_suites, suite_flags
from jevd.clients.suites.proving import Proofs

_AS_A_REPLAY = {"replay": "frozen", "decider": "local", "paused": False, "allow_unverified": False}
_ONCE = {"retries": 0, "last_failed": False, "watch": False, "pool": None}


@click.command("prove", cls=ReportingCommand)
@suite_flags
@click.option("--reset", metavar="COMMAND", help="A shell command that puts the back end right before each replay.")
@async_command
async def command(paths: tuple[Path, ...], reset: str | None, **flags: Any) -> int:
    """Show that each recorded test in SUITE can fail: plant one fault at a time, and list those that it misses.

    Each fault is a replay, which writes to the app as the test does, and sometimes a wrong value.
    """
    if reset is not None and (flags["jobs"] or 1) > 1:
        raise click.UsageError("--reset would take the data from under another test. Leave out --jobs.")
    return await run_suites(
        paths,
        flags | _AS_A_REPLAY | _ONCE,
        lambda tests, options, console: Proofs(tests, options, os.environ, console.fault, reset),
    )
