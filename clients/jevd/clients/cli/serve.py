"""`jevd serve`: the one place where a client imports the daemon."""

import importlib
import os
import sys
from pathlib import Path

import click

from jevd.clients.cli.common import fail
from jevd.clients.cli.pool import label_option, pool_option
from jevd.clients.daemon_setup import setup_of
from jevd.protocol.literals import EXIT_CODES


@click.command("serve")
@click.option("--host", help="The address to listen on; 127.0.0.1 by default.")
@click.option("--port", type=click.IntRange(0, 65535), help="Any free one by default; daemon.json names it.")
@click.option("--settings", type=click.Path(path_type=Path), help="A TOML file; settings.toml in JEVD_HOME by default.")
@pool_option("Also run tests for the pool at this NATS server, as its worker.")
@label_option("--label", "What this worker has, for `jevd run --needs`.")
@click.option("--until-stdin-closes", is_flag=True, hidden=True)
@click.option("--on-demand", is_flag=True, hidden=True)
@click.option("--pages", type=click.IntRange(0), default=0, hidden=True)
def command(
    host: str | None,
    port: int | None,
    settings: Path | None,
    pool: str | None,
    labels: tuple[str, ...],
    until_stdin_closes: bool,
    on_demand: bool,
    pages: int,
) -> None:
    """Run the daemon in the foreground. Other commands start one by themselves."""
    if labels and pool is None:
        raise click.UsageError("--label is for a worker. Give --pool too.")
    _load_structlog_alone()
    from jevd.daemon.serve import CannotServe, serve
    from jevd.daemon.settings import BadSettings

    setup = setup_of(os.environ, settings, on_demand=on_demand)
    try:
        serve(host, port, settings, setup, until_stdin_closes=until_stdin_closes, pool=pool, labels=labels, pages=pages)
    except BadSettings as error:
        fail(error)
    except CannotServe as error:
        fail(error, EXIT_CODES["error"])


def _load_structlog_alone() -> None:
    """It would load rich's tracebacks, which the daemon never prints, in a tenth of the time to start."""
    withheld = {"rich.pretty", "rich.console"} - sys.modules.keys()
    sys.modules.update(dict.fromkeys(withheld))  # type: ignore[arg-type]
    importlib.import_module("structlog")
    for name in withheld:
        del sys.modules[name]
