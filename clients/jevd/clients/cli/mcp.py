"""`jevd mcp`."""

from pathlib import Path

import click

from jevd.clients.cli.common import async_command
from jevd.clients.cli.flags import read_secrets, secret_variables
from jevd.clients.client import connect


@click.command("mcp")
@click.option(
    "--secret",
    "secrets",
    multiple=True,
    metavar="K=ENV_NAME",
    help="A secret {K}, read from that variable.",
)
@click.option("--never", multiple=True, metavar="PATTERN", help="A control that must not be touched.")
@click.option("--origin", "origins", multiple=True, metavar="URL", help="Another site to which a page may go.")
@async_command
async def command(secrets: tuple[str, ...], never: tuple[str, ...], origins: tuple[str, ...]) -> None:
    """Serve a coding agent over stdio: it explores an app, and saves tests under this folder."""
    # The SDK is slow to import, and `jevd --help` loads this module.
    from jevd.clients.exploring.explorer import Setup
    from jevd.clients.mcp.tools import make_server

    setup = Setup(Path.cwd(), never, origins, read_secrets("--secret", secrets), secret_variables(secrets))
    await make_server(setup, connect).run_stdio_async()
