"""`jevd merge`."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path

import click

from jevd.clients.cli.common import reporting_errors
from jevd.clients.cli.reporting import ReportingCommand
from jevd.clients.reports.console import TextConsole
from jevd.clients.reports.merging import is_input, merged, require_whole, result_files
from jevd.clients.reports.outcomes import exit_code
from jevd.clients.reports.publishing import PAGE, open_reports, publish
from jevd.clients.reports.results import FILE, Results


class _Merge(ReportingCommand):
    def reads(self, folder: Path, arguments: list[str]) -> bool:
        given = [path for each in arguments if (path := Path(each)).exists()]
        return is_input(folder / FILE, given)


@click.command("merge", cls=_Merge)
@click.argument("paths", metavar="REPORT...", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--junit", type=click.Path(dir_okay=False, path_type=Path), help="Write JUnit XML here.")
@click.option("--report", type=click.Path(file_okay=False, path_type=Path), help="Write the HTML report here.")
def command(paths: tuple[Path, ...], junit: Path | None, report: Path | None) -> None:
    """Join the reports of all shards of a run. It exits as one `jevd run` of all the tests would.

    Each REPORT is a folder that `jevd run --report` wrote, or one that holds several of those.
    """
    with reporting_errors(), ExitStack() as stack:
        files = result_files(paths, report and report / FILE)
        shards = {path: Results.read(path, stack.enter_context(path.open("rb"))) for path in files}
        require_whole(shards)
        results = merged(list(shards.values()), stack.enter_context(open_reports(junit, report)))
        publish(results, junit, report, os.environ)
    outcomes = results.outcomes
    console, code = TextConsole(len(outcomes)), exit_code(outcomes, allow_unverified=results.header.allow_unverified)
    if report is not None:
        console.note(f"Report: {report / PAGE}")
    console.end(outcomes, results.ms, code)
    sys.exit(code)
