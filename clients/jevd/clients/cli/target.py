"""`jevd target`."""

from pathlib import Path
from typing import Any

import click
import msgspec

from jevd.clients.cli.common import async_command, echo_json, echo_table, json_option
from jevd.clients.cli.flags import browser_fields, browser_flags, flutter_fields, flutter_flags
from jevd.clients.cli.launches import showing_launches
from jevd.clients.client import absolute_target, connect
from jevd.clients.errors import BadSetup
from jevd.clients.terminal import printable
from jevd.protocol import methods
from jevd.protocol.files import make_private_file
from jevd.protocol.framing import read_params
from jevd.protocol.methods import Method, R
from jevd.protocol.requests import OfTarget
from jevd.protocol.results import TargetInfo


@click.group("target")
def command() -> None:
    """Keep apps and pages connected under a name, with their state."""


@command.command()
@click.argument("name")
@click.argument("address")
@browser_flags
@flutter_flags
@async_command
async def add(name: str, address: str, **flags: Any) -> None:
    """Connect to ADDRESS, or launch flutter:FOLDER, and call it NAME."""
    fields = {
        "name": name,
        "address": absolute_target(address),
        "browser": browser_fields(flags),
        "flutter": flutter_fields(flags),
    }
    request = read_params(methods.ADD_TARGET, fields)
    async with connect() as client, showing_launches(client, address):
        info = await client.call(methods.ADD_TARGET, request)
    for line in (f"{info.name} is connected to {info.address}.", *info.notes):
        click.echo(printable(line))


@command.command("list")
@json_option
@async_command
async def list_(as_json: bool) -> None:
    """List the targets that stay connected."""
    async with connect() as client:
        listed = await client.call(methods.LIST_TARGETS)
    if as_json:
        echo_json(listed)
    else:
        echo_targets(listed.targets)


def echo_targets(targets: list[TargetInfo]) -> None:
    if not targets:
        click.echo("No targets. Add one with `jevd target add NAME ADDRESS`.")
        return
    rows = [
        (each.name, each.kind, "connected" if each.connected else "lost", each.run or "", each.queued, each.address)
        for each in targets
    ]
    echo_table(("NAME", "KIND", "STATE", "RUN", "QUEUED", "ADDRESS"), rows)


async def _call(method: Method[OfTarget, R], name: str) -> R:
    request = read_params(method, {"target": absolute_target(name)})
    async with connect() as client:
        return await client.call(method, request)


@command.command()
@click.argument("name")
@async_command
async def remove(name: str) -> None:
    """Disconnect from NAME."""
    await _call(methods.REMOVE_TARGET, name)
    click.echo("Removed.")


@command.command()
@click.argument("name")
@async_command
async def restart(name: str) -> None:
    """Hot restart an app, or open a page afresh."""
    await _call(methods.RESTART, name)
    click.echo("Restarted.")


@command.command()
@click.argument("name")
@async_command
async def reload(name: str) -> None:
    """Hot reload an app, or reload a page."""
    await _call(methods.RELOAD, name)
    click.echo("Reloaded.")


@command.command()
@click.argument("name")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@async_command
async def save(name: str, file: Path) -> None:
    """Save a page's cookies and storage, for --sign-in-state."""
    _write_privately(file, msgspec.json.encode((await _call(methods.SIGN_IN_STATE, name)).state))
    click.echo(f"Saved to {printable(file)}. It signs anyone in, so keep it out of version control.")


def _write_privately(file: Path, contents: bytes) -> None:
    try:
        make_private_file(file)
        file.write_bytes(contents)
    except OSError as error:
        raise BadSetup(f"{file} cannot be written: {error.strerror}.") from None
