"""`jevd do`."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from jevd.clients.cli.common import async_command
from jevd.clients.cli.downloads import save_downloads
from jevd.clients.cli.flags import (
    browser_fields,
    browser_flags,
    flutter_fields,
    flutter_flags,
    language_option,
    run_fields,
    run_flags,
)
from jevd.clients.cli.follow import exit_code, follow
from jevd.clients.client import connect, submission
from jevd.clients.errors import BadSetup

_A_STUB = '{"request": "POST /api/orders", "status": 503}'
_MOST_FILE_BYTES = 256 * 1024 * 1024  # the daemon's own limit is lower; this spares reading a huge file to learn that


@click.command("do")
@click.argument("target")
@click.argument("goals", metavar="GOAL...", nargs=-1)
@click.option("--expect-text", multiple=True, metavar="T", help="T must be shown at the end.")
@click.option("--expect-title", multiple=True, metavar="T", help="The title must be T.")
@click.option("--expect-url", multiple=True, metavar="T", help="The URL must contain T.")
@click.option("--expect", multiple=True, metavar="JSON", help="Any check, or a list of checks.")
@click.option(
    "--file",
    "files",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A file to upload.",
)
@click.option(
    "--decider", type=click.Choice(["auto", "jev", "llm", "local"]), default="auto", help="Who picks each step."
)
@click.option("--origin", "origins", multiple=True, metavar="URL", help="Another site to which the page may go.")
@click.option("--never", multiple=True, metavar="PATTERN", help="A control that must not be touched.")
@click.option(
    "--allow-error", "allow_errors", multiple=True, metavar="PATTERN", help="An error of the app that is expected."
)
@click.option("--stub", multiple=True, metavar="JSON", help="A reply that the page gets in place of its server's.")
@click.option("--downloads", type=click.Path(file_okay=False, path_type=Path), help="Save downloads in this folder.")
@click.option("--restart", is_flag=True, help="Restart the app first.")
@language_option
@run_flags
@browser_flags
@flutter_flags
@async_command
async def command(target: str, goals: tuple[str, ...], **flags: Any) -> int:
    """Do each GOAL in turn on TARGET, then check that it worked.

    TARGET is a page's URL, flutter:FOLDER to launch an app, flutter:ADDRESS for one that runs,
    or a name from `jevd target add`.
    """
    checks = _checks(flags)
    if not goals and not checks:
        raise BadSetup('Give a goal, such as "click Sign in", or a check, such as --expect-text Welcome.')
    fields = {
        **run_fields(flags),
        **{name: flags[name] for name in ("decider", "language", "origins", "allow_errors", "restart")},
        "risk": {"never": flags["never"]},
        "files": _files(flags["files"]),
        "flutter": flutter_fields(flags),
        "browser": browser_fields(flags) | {"stubs": _listed("--stub", flags["stub"], _A_STUB)},
    }
    request = submission(target, goals, checks, fields)
    async with connect() as client:
        if request.decider != "local":
            await client.require_model_settings()
        finished = await follow(client, await client.submit(request), as_json=flags["as_json"], ask=flags["step"])
        if flags["downloads"]:
            await save_downloads(client, finished.run or "", flags["downloads"])
    return exit_code(finished, flags)


def _checks(flags: dict[str, Any]) -> list[Any]:
    checks = [{kind: text} for kind in ("text", "title", "url") for text in flags[f"expect_{kind}"]]
    return checks + _listed("--expect", flags["expect"], '{"no_text": "Error"}')


def _listed(flag: str, texts: Sequence[str], example: str) -> list[Any]:
    listed = []
    for text in texts:
        try:
            given = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise BadSetup(f"{flag} takes JSON, such as '{example}'. This is not: {error}.") from None
        listed += given if isinstance(given, list) else [given]
    return listed


def _files(paths: tuple[Path, ...]) -> dict[str, bytes]:
    if len({path.name for path in paths}) < len(set(paths)):
        raise BadSetup("Two files have the same name, so a goal could not tell them apart. Rename one.")
    if sum(path.stat().st_size for path in paths) > _MOST_FILE_BYTES:
        raise BadSetup("The files are too large to upload; the daemon's limit is `limits.upload_bytes`.")
    return {path.name: path.read_bytes() for path in paths}
