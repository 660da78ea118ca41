"""`jevd init`."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal

import click

from jevd.clients.cli.common import async_command
from jevd.clients.cli.flags import device_option
from jevd.clients.cli.launches import showing_launches
from jevd.clients.client import connect
from jevd.clients.errors import BadSetup, ClientError
from jevd.clients.scaffold import files
from jevd.clients.scaffold.first_screen import Checks, Unfit, checks_of
from jevd.clients.scaffold.project import Project, find_project
from jevd.clients.scaffold.repository import Host, find_repository, install_record, jevd_source
from jevd.clients.shells import command_line
from jevd.clients.suites.mistake import SuiteError
from jevd.clients.suites.suite import load_suite
from jevd.clients.terminal import printable
from jevd.protocol.errors import RpcError
from jevd.protocol.origins import origin_of


@click.command("init")
@click.option("--url", metavar="URL", help="The app's first page, where the project's files do not tell it.")
@click.option(
    "--expect-text", "texts", metavar="TEXT", multiple=True, help="Check for this; the app is then not opened."
)
@click.option(
    "--ci", type=click.Choice(["github", "gitlab", "none"]), help="By default, the one that the project uses."
)
@device_option
@async_command
async def command(
    url: str | None, texts: tuple[str, ...], ci: Host | Literal["none"] | None, device: str | None
) -> None:
    """Write a first suite and a CI file for the Flutter or web project in this folder. No file is overwritten.

    The suite's checks come from the app's first screen, so start a web app first. A Flutter app is launched.
    """
    if not all(each.strip() and each.isprintable() for each in texts):
        raise BadSetup("--expect-text takes a line of text that the first screen shows.")
    folder = Path.cwd().resolve()
    try:
        repository = find_repository(folder)
        project = find_project(folder, repository.root, url or _url_of_suite())
        url, to_do = await _write_suite(project, texts, device)
        if ci != "none":
            to_do += _write_pipeline(ci or repository.host, folder, repository.root, project, url)
    except OSError as error:
        raise BadSetup(f"{error.filename}: {error.strerror}.") from None
    click.secho("Next:", bold=True)
    for each in (*to_do, f"Run {command_line(['jevd', 'run', 'e2e', *(['--device', device] if device else [])])}"):
        _say(f"  - {each}")


def _url_of_suite() -> str | None:
    """A pipeline that is written later must start the app where the suite looks for it."""
    with suppress(SuiteError):
        targets = (each.suite_target or "" for each in load_suite(files.SUITE).tests)
        return next(filter(origin_of, targets), None)
    return None


async def _write_suite(project: Project, texts: Sequence[str], device: str | None) -> tuple[str | None, list[str]]:
    """Returns its URL, and what is left for the user to do."""
    url = next(iter(project.urls), None)
    checks: Checks = [{"text": each.replace("{", "{{").replace("}", "}}")} for each in texts]
    if not checks and not files.SUITE.exists():
        url, checks = await _look(project, device)
    if not _write(files.SUITE, files.suite_text(project, url, checks or [{"text": files.PLACEHOLDER}])):
        return url, []
    for kind, subject in (each for check in checks for each in check.items()):
        _say(f'  it expects the {kind} "{subject}"')
    return url, [] if checks else [_how_to_finish(project)]


async def _look(project: Project, device: str | None) -> tuple[str | None, Checks]:
    """The first of the project's addresses that shows a working app, and its checks. No checks if none does."""
    flutter = {"device": device, "entry": project.entry} if project.kind == "Flutter" else {}
    for url in project.urls or (None,):
        target = url or "flutter:."
        _say(f"Looking at the {project.kind} app, {target}")
        try:
            async with connect() as client, showing_launches(client, target):
                return url, await checks_of(client, target, flutter)
        except (Unfit, RpcError, ClientError) as error:
            for line in str(error).split("\n"):
                _say(f"  {line}")
    return next(iter(project.urls), None), []


def _how_to_finish(project: Project) -> str:
    start = f"get the app to work under `{project.start}`" if project.start else "get the app to open"
    return (
        f"The test fails until you put a text of the first screen into {files.SUITE.as_posix()}. "
        f"Or delete that file, {start}, and run `jevd init` again"
        + (", with --url if it answers elsewhere." if project.urls else ".")
    )


def _write_pipeline(host: Host, folder: Path, root: Path, project: Project, url: str | None) -> list[str]:
    """Returns what is left for the user to do."""
    inside, to_do = folder.relative_to(root), []
    path, source = files.pipeline_path(host, inside), jevd_source(install_record(), folder, root)
    if _write(root / path, files.pipeline_text(host, inside, project, url, source)):
        if source is None:
            to_do.append(f"Set JEVD_SOURCE in {path.as_posix()}: this jevd is from no place that CI can reach.")
        if project.is_local and not project.start:
            to_do.append(f"Put the command that starts the app into {path.as_posix()}.")
    if host == "gitlab":
        main, entry = root / ".gitlab-ci.yml", f"- local: {path.as_posix()}"
        if not _write(main, f"include:\n  {entry}\n") and path.as_posix().encode() not in main.read_bytes():
            to_do.append(f"Add `{entry}` under `include` in .gitlab-ci.yml.")
    return to_do


def _write(path: Path, text: str) -> bool:
    """Whether it was written: anything of that name stays as it is, a link too."""
    shown = Path(os.path.relpath(path)).as_posix()
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(text.encode())
    except FileExistsError:
        _say(f"Kept {shown}, which is there already.")
        return False
    _say(f"Wrote {shown}")
    return True


def _say(line: str) -> None:
    click.echo(printable(line))
