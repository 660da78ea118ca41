"""`jevd run --watch`: runs again when a suite or the app's source is saved."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from pathlib import Path

import click
from watchfiles import Change, awatch

from jevd.clients.errors import BadSetup
from jevd.clients.suites.format import is_feature, is_suite
from jevd.clients.suites.listing import is_searched
from jevd.clients.suites.selection import load_suites
from jevd.clients.system import on_interrupt
from jevd.protocol.literals import EXIT_CODES

# Listed, as an app under test writes logs, databases and uploads, and each of those would start another run.
_SOURCE = (
    ".astro .cjs .cs .cshtml .css .dart .ejs .erb .ex .go .hbs .heex .htm .html .j2 .java .jinja .js .jsx .kt .less "
    ".mjs .php .py .razor .rb .rs .sass .scss .svelte .swift .tmpl .ts .tsx .twig .vue"
)
_GENERATED = frozenset(("build", "coverage", "htmlcov"))


async def watch(
    paths: Sequence[Path],
    run: Callable[[Collection[Path] | None], Awaitable[int]],
    report: Path | None,
    *,
    or_stdin_closing: bool,
) -> int:
    """`run` gets the suites' files that were saved, or None to run everything. Only Ctrl-C ends it."""
    given = [each.resolve() for each in (Path(), *paths) if each.exists()]
    sources = _sources_of(paths)
    roots = {each if each.is_dir() else each.parent for each in (*given, *sources)}
    roots = {each for each in roots if roots.isdisjoint(each.parents)}
    saved: asyncio.Queue[set[Path] | None] = asyncio.Queue()
    stop = asyncio.Event()

    def is_of_a_suite(path: Path) -> bool:
        return path in sources or is_suite(path) or is_feature(path)

    def matters(_: Change, name: str) -> bool:
        path = Path(name)
        parts = next((path.relative_to(each).parts for each in roots if path.is_relative_to(each)), ())
        is_own = report is not None and path == report.resolve() / "index.html"
        is_source = path.suffix in _SOURCE.split() and _GENERATED.isdisjoint(parts) and not is_own
        return path in sources or (all(map(is_searched, parts)) and (is_source or is_of_a_suite(path)))

    async def listen() -> None:
        try:
            async for changes in awatch(*roots, watch_filter=matters, stop_event=stop, ignore_permission_denied=True):
                saved.put_nowait({Path(name) for _, name in changes})
        finally:
            saved.put_nowait(None)

    listening = asyncio.create_task(listen())
    changed: set[Path] | None = None
    try:
        while await run(changed) != EXIT_CODES["cancelled"]:
            sources |= _sources_of(paths)
            with on_interrupt(stop.set, or_stdin_closing=or_stdin_closing):
                click.echo("Watching for saves. Ctrl-C ends it.", err=True)
                batches = [await saved.get(), *(saved.get_nowait() for _ in range(saved.qsize()))]
            if None in batches:
                break
            files = {path for batch in batches for path in batch or ()}
            changed = files if all(map(is_of_a_suite, files)) else None
    finally:
        stop.set()
        try:
            await listening
        except OSError as error:
            raise BadSetup(f"Cannot watch these folders: {error}. Start jevd in a smaller one.") from None
    return EXIT_CODES["cancelled"]


def _sources_of(paths: Sequence[Path]) -> set[Path]:
    """With the files that have mistakes, as those are the next to be saved."""
    suites, mistakes = load_suites(paths)
    wrong = (each.path.resolve() for each in mistakes if each.path and each.path.is_file())
    return {*(source for each in suites for source in each.sources), *wrong}
