"""`jevd run`."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Any, get_args

import click

from jevd.clients.cli.common import async_command
from jevd.clients.cli.pool import label_option, pool_option
from jevd.clients.cli.reporting import ReportingCommand
from jevd.clients.cli.suites import run_suites, suite_flags
from jevd.clients.reports.publishing import discard_reports
from jevd.clients.suites.preparing import Replay
from jevd.clients.suites.running import Batch
from jevd.clients.system import expanded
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
@click.option(
    "--retries",
    type=click.IntRange(0, 10),
    default=0,
    metavar="N",
    help="Try a test that does not pass N more times. If it then passes, it is flaky.",
)
@click.option("--last-failed", is_flag=True, help="Only the tests that did not pass when they were last run.")
@click.option("--watch", is_flag=True, help="Run again when a suite or the app's source is saved.")
@pool_option("Hand the tests to the workers of the pool at this NATS server.")
@label_option("--needs", "Only to workers with this label.")
@async_command
async def command(paths: tuple[Path, ...], **flags: Any) -> int:
    """Run the tests in each SUITE: a *.jevd.yaml or *.feature file, or a folder. The default is the current folder."""
    if flags["last_failed"] and flags["shard"] != (1, 1):
        raise click.UsageError("Each machine has its own last failures, so --last-failed cannot be split by --shard.")
    if flags["watch"] and flags["only_list"]:
        raise click.UsageError("--list runs nothing, so there is nothing to --watch.")
    if flags["labels"] and flags["pool"] is None:
        raise click.UsageError("--needs picks among a pool's workers. Give --pool too.")
    for flag in ("ephemeral", "paused") if flags["pool"] is not None else ():
        if flags[flag]:
            raise click.UsageError(f"--{flag} is for one daemon, and does not go with --pool.")

    async def run(saved: Collection[Path] | None) -> int:
        discard_reports(flags["junit"], flags["report"])  # those of the round before
        return await run_suites(paths, flags, lambda tests, options, _: Batch(tests, options, os.environ), saved)

    if not flags["watch"]:
        return await run(None)
    from jevd.clients.cli.watching import watch

    return await watch(expanded(paths) or [Path()], run, flags["report"], or_stdin_closing=flags["until_stdin_closes"])
