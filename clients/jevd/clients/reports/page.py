"""The HTML report: one file that loads nothing else."""

import hashlib
from base64 import b64encode
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from jevd.clients.narration import describe_check
from jevd.clients.reports.outcomes import ENDINGS, Outcome, counts_of, tally
from jevd.clients.reports.results import Results
from jevd.clients.reports.timeline import ShownStep, Timeline
from jevd.clients.terminal import as_json, counted, dollars, duration, printable


def write_page(results: Results, path: Path) -> None:
    """Tests are read and written one at a time, so that memory does not grow with their screenshots."""
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_as_text,
    )
    environment.filters |= {"duration": duration, "counted": counted, "json": as_json, "check": describe_check}
    environment.filters["dollars"] = dollars
    environment.tests["step"] = lambda entry: isinstance(entry, ShownStep)
    script, style = (
        files(__package__).joinpath("templates", name).read_text("utf-8") for name in ("page.js", "page.css")
    )
    outcomes = sorted(results.outcomes, key=_urgency)
    page = environment.get_template("page.html").stream(
        header=results.header,
        ms=results.ms,
        outcomes=outcomes,
        counts=counts_of(outcomes),
        tally=tally(outcomes),
        timelines=map(Timeline, results.in_full(outcomes)),
        script=Markup(script),
        script_hash=Markup(b64encode(hashlib.sha256(script.encode()).digest()).decode()),
        style=Markup(style),
    )
    with path.open("w", encoding="utf-8", newline="") as file:
        file.writelines(page)


def _urgency(outcome: Outcome) -> tuple[int, bool]:
    return ENDINGS.index(outcome.verdict), not outcome.healed


def _as_text(value: object) -> object:
    """Escaping keeps out markup. This also keeps out the marks that reverse the text around them."""
    return "\n".join(map(printable, value.split("\n"))) if type(value) is str else value
