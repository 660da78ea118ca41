"""`jevd attach`."""

import sys

import click

from jevd.clients.attach.plain import print_all_runs, print_run
from jevd.clients.cli.common import async_command


@click.command("attach")
@click.argument("run", required=False)
@click.option("--plain", is_flag=True, help="Print lines, as when the output is piped.")
@async_command
async def command(run: str | None, plain: bool) -> int:
    """Watch runs live and steer them: pause, step, choose, continue, cancel, save as a test.

    When piped it prints plain lines, and with a RUN it ends when that run does, with its exit code.
    """
    if plain or not (sys.stdout.isatty() and sys.stdin.isatty()):
        return await (print_all_runs() if run is None else print_run(run.strip()))

    from jevd.clients.attach.app import AttachApp  # Textual is slow to import

    app = AttachApp(run and run.strip())
    await app.run_async()
    return app.return_code or 0
