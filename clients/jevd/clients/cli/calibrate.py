"""`jevd calibrate`."""

import os
from pathlib import Path

import click

from jevd.clients.calibration import corrections, text
from jevd.clients.calibration.labels import Labelled, Labeller
from jevd.clients.calibration.reliability import Report, reports
from jevd.clients.cli.common import async_command, echo_json, echo_table, json_option
from jevd.clients.client import connect
from jevd.clients.errors import BadSetup
from jevd.protocol.home import home_folder

_LABELS = {True: "right", False: "wrong", None: "-"}


@click.command("calibrate")
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="Draw the plot in this PNG file too.")
@click.option("--list", "listing", is_flag=True, help="List each decision with its id, its label and why.")
@click.option("--right", multiple=True, metavar="ID", help="Label this decision (RUN/STEP) right from now on.")
@click.option("--wrong", multiple=True, metavar="ID", help="Label it wrong.")
@click.option("--ignore", multiple=True, metavar="ID", help="Leave it out. A RUN alone leaves out all of that run.")
@click.option("--reset", multiple=True, metavar="ID", help="Take your correction back.")
@json_option
@async_command
async def command(plot: Path | None, listing: bool, as_json: bool, **marked: tuple[str, ...]) -> None:
    """Show how often past decisions proved right, and suggest floors.

    A decision is right if checks proved its goal, or you chose the same. It is wrong if it changed nothing, was undone,
    was overruled, or was the last submit or finish before a failed check. Where the app was at fault, correct that.
    """
    labeller, home = Labeller(), home_folder(os.environ)
    async with connect() as client:
        async for event in client.history():
            labeller.see(event)
    decisions = labeller.decisions
    if changes := _changes(marked, decisions):
        corrections.correct(home, changes)
    corrections.apply(corrections.read_corrections(home), decisions)
    found = reports(decisions)
    if plot and found:
        _draw(found, plot)
    if as_json:
        echo_json({"decisions": decisions} if listing else {"reports": found})
    elif not decisions:
        click.echo("The journal has no decisions yet. Run some goals with checks, then try again.")
    elif listing:
        echo_table(("ID", "BY", "TIER", "CONFIDENCE", "LABEL", "OPTION", "WHY"), map(_row, decisions))
    else:
        for report in found:
            click.echo("\n".join(text.lines_of(report)) + "\n")
        click.secho(text.KEY, dim=True)


def _changes(marked: dict[str, tuple[str, ...]], decisions: list[Labelled]) -> dict[str, corrections.Correction | None]:
    labels: dict[str, corrections.Correction] = {"right": "right", "wrong": "wrong", "ignore": "ignore"}
    changes: dict[str, corrections.Correction | None] = {}
    for flag, given in marked.items():
        for id_ in given:
            ids = [each.id for each in decisions if id_ in (each.id, each.id.partition("/")[0])]
            if not ids:
                raise BadSetup(f"The journal has no decision {id_}. `jevd calibrate --list` shows their ids.")
            if any(changes.get(each, labels.get(flag)) != labels.get(flag) for each in ids):
                raise BadSetup(f"{id_} is given two labels. Give it one.")
            changes |= dict.fromkeys(ids, labels.get(flag))
    return changes


def _draw(found: list[Report], path: Path) -> None:
    from jevd.clients.calibration.plot import reliability_plot  # Pillow is slow to import.

    try:
        reliability_plot(found).save(path)
    except ValueError:
        raise BadSetup(f"The plot cannot be saved as {path.name}. Give a name that ends in .png.") from None
    except OSError as error:
        raise BadSetup(f"{path} cannot be written: {error.strerror or error}.") from None


def _row(each: Labelled) -> tuple[str, ...]:
    return each.id, each.decider, each.tier, f"{each.confidence:.2f}", _LABELS[each.right], each.option, each.why
