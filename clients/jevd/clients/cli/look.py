"""`jevd look`."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import click
import msgspec
from rich.cells import cell_len

from jevd.clients.cli.common import async_command, echo_json, json_option
from jevd.clients.cli.flags import browser_fields, browser_flags, flutter_fields, flutter_flags, language_option
from jevd.clients.cli.launches import showing_launches
from jevd.clients.client import absolute_target, connect
from jevd.clients.errors import BadSetup
from jevd.clients.terminal import counted, padded, printable
from jevd.protocol import methods
from jevd.protocol.framing import read_params
from jevd.protocol.results import Looked

_NAMED_A_CAUSE = 8


@click.command("look")
@click.argument("target")
@click.option("--goal", metavar="TEXT", help="Show the options for this goal.")
@language_option
@click.option("--png", type=click.Path(dir_okay=False, path_type=Path), help="Draw the numbers on a screenshot.")
@json_option
@browser_flags
@flutter_flags
@async_command
async def command(target: str, goal: str | None, png: Path | None, as_json: bool, **flags: Any) -> None:
    """Show what a model would be offered on TARGET, and what is left out."""
    fields = {
        "target": absolute_target(target),
        "goal": goal,
        "language": flags["language"],
        "screenshot": bool(png),
        "wordings": True,
        "browser": browser_fields(flags),
        "flutter": flutter_fields(flags),
    }
    request = read_params(methods.LOOK, fields)
    async with connect() as client, showing_launches(client, target):
        looked = await client.call(methods.LOOK, request)
    if as_json:
        echo_json(msgspec.structs.replace(looked, screenshot=None))
    else:
        _print(looked)
    if png is not None:
        _save_picture(looked, png)


def _print(looked: Looked) -> None:
    _heading(f"The screen, read through its {looked.sight}")
    for line in (*looked.view.splitlines(), *(f"note: {each}" for each in looked.notes)):
        click.echo(f"  {printable(line)}")
    _heading(counted(len(looked.options), "option"))
    width = min(max(cell_len(each.option) for each in looked.options), 44)
    for number, each in enumerate(looked.options, 1):
        tier = click.style(f"{each.tier:<6}", fg="red" if each.tier == "submit" else None, dim=each.tier != "submit")
        say = click.style(f"  say: {printable(each.wording)}", fg="cyan") if each.wording else ""
        click.echo(f"  {number:>3} {padded(printable(each.option), width)} {tier} {printable(each.sentence)}{say}")
    by_cause = defaultdict(list)
    for left_out in looked.left_out:
        by_cause[left_out.why].append(left_out.label)
    if by_cause:
        _heading(f"Left out: {len(looked.left_out):,}")
    for why, labels in by_cause.items():
        more = f" and {len(labels) - _NAMED_A_CAUSE:,} more" if len(labels) > _NAMED_A_CAUSE else ""
        click.echo(f"  {printable(why)}: {printable(', '.join(labels[:_NAMED_A_CAUSE]))}{more}")
    if looked.advice:
        _heading("Hard to name")
    for advice in looked.advice:
        click.echo(f"  {printable(advice.problem)} {click.style(printable(advice.fix), fg='cyan')}")


def _heading(text: str) -> None:
    click.secho(printable(text), bold=True)


def _save_picture(looked: Looked, path: Path) -> None:
    from jevd.clients.picture import numbered_screenshot  # Pillow is slow to import

    if looked.screenshot is None:
        raise BadSetup("No picture was taken, because the screen may show a secret in a place that is not known.")
    try:
        numbered_screenshot(looked).save(path, "PNG")
    except OSError as error:
        raise BadSetup(f"{path} cannot be written: {error.strerror or error}.") from None
    click.echo(f"The picture is in {printable(path)}.", err=True)
