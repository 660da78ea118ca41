"""The text of the files."""

import json
import re
import shlex
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from jevd.clients.scaffold.first_screen import Checks
from jevd.clients.scaffold.project import Project
from jevd.clients.scaffold.repository import Host

SUITE = Path("e2e/smoke.jevd.yaml")
# No app shows this, so the test is red until someone says what the app does show.
PLACEHOLDER = "REPLACE THIS with a text that the first screen shows"

# GitHub has its own use for double braces.
_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    variable_start_string="<<",
    variable_end_string=">>",
    trim_blocks=True,
    keep_trailing_newline=True,
    undefined=StrictUndefined,
)
_TEMPLATES.filters["sh"] = shlex.quote
_TEMPLATES.filters["yaml"] = lambda value: json.dumps(value, ensure_ascii=False)


def suite_text(project: Project, url: str | None, checks: Checks) -> str:
    return _TEMPLATES.get_template("suite.jinja").render(project=project, target=url or "flutter:..", checks=checks)


def pipeline_path(host: Host, folder: Path) -> Path:
    """`folder` is the app's, from the top of the repository, which may have several."""
    return Path(".github/workflows" if host == "github" else ".gitlab/ci", f"{_name(folder)}.yml")


def pipeline_text(host: Host, folder: Path, project: Project, url: str | None, source: str | None) -> str:
    fields = {"name": _name(folder), "prefix": "".join(f"{each}/" for each in folder.parts), "source": source or ""}
    return _TEMPLATES.get_template(f"{host}.jinja").render(project=project, url=url, **fields)


def _name(folder: Path) -> str:
    return re.sub(r"\W+", "-", "-".join(("jevd", *folder.parts)))
