"""The `jevd` command. Each subcommand is a module, imported only when it is used, so that start-up stays quick."""

import atexit
import gc
import importlib
import io
import sys

import click

from jevd.clients.system import prepare_terminal
from jevd.clients.terminal import Defusing
from jevd.protocol import VERSION

_COMMANDS = (
    "demo init do look run prove merge mcp attach runs show continue cancel target ask calibrate "
    "serve status stop doctor"
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS.split()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"{__name__}.{cmd_name}{'_' if cmd_name == 'continue' else ''}")
        command: click.Command = module.command
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(VERSION, prog_name="jevd")
def _jevd() -> None:
    """Test Flutter apps and web pages from plain-language goals. Start with `jevd demo`."""


def main() -> None:
    # Imports make many objects that last, and searching them for cycles would slow both the start and the exit.
    gc.set_threshold(300_000)
    atexit.register(gc.freeze)
    prepare_terminal()
    for name in ("stdout", "stderr"):
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            setattr(sys, name, Defusing(stream))
    _jevd(prog_name="jevd", windows_expand_args=False)  # or click would expand a `$`, `%`, `~` or `*` in a goal
