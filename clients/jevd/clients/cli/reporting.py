"""Commands that write reports."""

from pathlib import Path

import click

from jevd.clients.cli.common import reporting_errors
from jevd.clients.reports.publishing import discard_reports, discard_results


class ReportingCommand(click.Command):
    """Discards what is at `--junit` and `--report` before the other arguments are judged."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing and not set(args) & set(ctx.help_option_names):
            lenient = click.Command(None, params=[click.Option(["--junit"]), click.Option(["--report"])])
            rest = lenient.make_context(
                None, list(args), resilient_parsing=True, ignore_unknown_options=True, allow_extra_args=True
            )
            junit, folder = (Path(text) if (text := rest.params[name]) else None for name in ("junit", "report"))
            with reporting_errors():
                discard_reports(junit, folder)
                if folder is not None and not self.reads(folder, rest.args):
                    discard_results(folder)
        return super().parse_args(ctx, args)

    def reads(self, folder: Path, arguments: list[str]) -> bool:
        """Whether the results in the report's folder may be this command's input."""
        return False
