"""What `jevd run` and `jevd prove` share: their flags, and the way from suites to reports."""

import asyncio
import os
import re
import time
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import ExitStack, asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar, get_args

import click

from jevd.clients.cli.common import echo_json
from jevd.clients.cli.flags import device_option, read_secrets
from jevd.clients.client import connect
from jevd.clients.errors import BadSetup, ClientError
from jevd.clients.local_daemon import ephemeral_daemon
from jevd.clients.reports import github
from jevd.clients.reports.console import Console, JsonConsole, TextConsole
from jevd.clients.reports.outcomes import Result, exit_code, not_run
from jevd.clients.reports.publishing import PAGE, open_reports, publish
from jevd.clients.reports.results import Header, Planned, Results
from jevd.clients.suites.checking import names_used
from jevd.clients.suites.executor import Executor
from jevd.clients.suites.last_failed import last_failed, remember_failures
from jevd.clients.suites.mistake import Mistake, SuiteError, shown_path
from jevd.clients.suites.preparing import Options, Screenshots
from jevd.clients.suites.proving import Proofs
from jevd.clients.suites.running import Batch
from jevd.clients.suites.selection import Filter, digest, load_suites, require_some_to_run, select, shard_of
from jevd.clients.suites.suite import Suite, SuiteTest
from jevd.clients.system import expanded, on_interrupt
from jevd.clients.terminal import printable
from jevd.protocol import VERSION
from jevd.protocol.literals import USAGE_EXIT_CODE

F = TypeVar("F", bound=Callable[..., Any])
MakeBatch = Callable[[Sequence[SuiteTest], Options, Console], Batch]


def _shard(_context: click.Context, _option: click.Parameter, text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,5})/([0-9]{1,5})", text.strip())
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise click.BadParameter("write I/N, with I from 1 to N, such as 2/4")
    return int(found[1]), int(found[2])


def _values(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if not all(re.match(r"[^=]+=", each) for each in pairs):
        raise click.BadParameter("write a name, then =, then its text")
    return dict(each.split("=", 1) for each in pairs)


_FLAGS = (
    click.argument("paths", metavar="[SUITE]...", nargs=-1, type=click.Path(path_type=Path)),
    click.option("-k", "--name", "names", multiple=True, metavar="TEXT", help="Only tests with this in their name."),
    click.option("--test", "exact_names", multiple=True, metavar="NAME", help="Only the test with exactly this name."),
    click.option("--tag", "tags", multiple=True, metavar="TAG", help="Only tests with this tag."),
    click.option("--skip-tag", "without_tags", multiple=True, metavar="TAG", help="No tests with this tag."),
    click.option("--shard", default="1/1", metavar="I/N", callback=_shard, help="Run the Ith of N equal parts."),
    click.option("-j", "--jobs", type=click.IntRange(1, 256), metavar="N", help="Tests to run at once."),
    click.option("--target", metavar="TARGET", help="Run against this in place of each suite's target."),
    device_option,
    click.option("--value", "values", multiple=True, metavar="K=V", callback=_values, help="Override a value."),
    click.option("--secret", "secrets", multiple=True, metavar="K=ENV_NAME", help="A secret {K}, from that variable."),
    click.option("--timeout", type=click.FloatRange(0.001, 86400), metavar="SECONDS", help="Each test's time limit."),
    click.option("--junit", type=click.Path(dir_okay=False, path_type=Path), help="Write JUnit XML here."),
    click.option("--report", type=click.Path(file_okay=False, path_type=Path), help="Write the HTML report here."),
    click.option(
        "--screenshots",
        type=click.Choice(get_args(Screenshots)),
        default="auto",
        help="In the report. auto leaves out the steps of a replay that fits.",
    ),
    click.option("--ephemeral", is_flag=True, help="Use a daemon that ends with this command."),
    click.option(
        "--reconnect",
        type=click.FloatRange(0, 3600),
        default=30,
        metavar="SECONDS",
        help="How long to wait for a lost daemon or pool.",
    ),
    click.option("--headed", is_flag=True, help="Show the browser's window."),
    click.option("--list", "only_list", is_flag=True, help="Check the suites and list the tests, and run nothing."),
    click.option("-v", "--verbose", is_flag=True, help="Print every step."),
    click.option("--json", "as_json", is_flag=True, help="Print JSON Lines."),
    click.option("--until-stdin-closes", is_flag=True, hidden=True),  # for an editor: Windows has no signal to send
)


def suite_flags(command: F) -> F:
    for flag in reversed(_FLAGS):
        command = flag(command)
    return command


async def run_suites(
    paths: Sequence[Path], flags: dict[str, Any], make_batch: MakeBatch, saved: Collection[Path] | None = None
) -> int:
    """With `saved`, only the tests that were read from those files are run, if there are any."""
    tags, without_tags = ([tag.removeprefix("@") for tag in flags[each]] for each in ("tags", "without_tags"))
    wanted = Filter(flags["names"], flags["exact_names"], tags, without_tags)
    with ExitStack() as at_the_end:  # an ephemeral daemon is ended once the result is out
        try:
            suites, mistakes = load_suites(expanded(paths) or [Path()], _remark)
            if flags["only_list"] and (suites or not mistakes):
                tests = _narrowed(select(suites, wanted), suites, flags, None)
                _list(shard_of(tests, *flags["shard"]), flags["as_json"])
            if mistakes:
                raise SuiteError(*mistakes)
            return 0 if flags["only_list"] else await _run(suites, wanted, flags, make_batch, saved, at_the_end)
        except SuiteError as error:
            _complain(error, flags["as_json"])
            return USAGE_EXIT_CODE


def _remark(text: str) -> None:
    click.echo(printable(text), err=True)


def _narrowed(
    tests: list[SuiteTest], suites: Sequence[Suite], flags: dict[str, Any], saved: Collection[Path] | None
) -> list[SuiteTest]:
    """Never to nothing, so that no run is green for having run no test."""
    touched = {suite.path for suite in suites if saved and not set(suite.sources).isdisjoint(saved)}
    tests = [each for each in tests if each.path in touched and each.skip is None] or tests
    if flags["last_failed"] and not (failed := last_failed(tests, os.environ)):
        _remark("None of these tests failed when it was last run, so all are taken.")
    return (flags["last_failed"] and failed) or tests


async def _run(
    suites: Sequence[Suite],
    wanted: Filter,
    flags: dict[str, Any],
    make_batch: MakeBatch,
    saved: Collection[Path] | None,
    at_the_end: ExitStack,
) -> int:
    started, selected = time.perf_counter(), select(suites, wanted)
    require_some_to_run(suites, selected)
    known = {name for each in selected for name in each.settings.values}
    known |= {name for each in selected if each.is_scenario for name in names_used(each)}
    selected = _narrowed(selected, suites, flags, saved)
    tests, junit, folder = shard_of(selected, *flags["shard"]), flags["junit"], flags["report"]
    if unknown := [name for name in flags["values"] if name not in known]:
        raise BadSetup(f"--value {unknown[0]}=... overrides nothing. Give it a default under `values` in the suite.")
    names = ("replay", "target", "device", "decider", "timeout", "values", "headed", "paused", "retries")
    chosen: dict[str, Any] = {name: flags[name] for name in names}
    chosen["secrets"] = read_secrets("--secret", flags["secrets"])
    console: Console = JsonConsole() if flags["as_json"] else TextConsole(len(tests), verbose=flags["verbose"])
    batch = make_batch(tests, Options(**chosen, screenshots=flags["screenshots"] if folder else "off"), console)
    for tag in sorted(
        set(wanted.without_tags) - {tag for suite in suites for test in suite.tests for tag in test.tags}
    ):
        console.note(f"--skip-tag {tag} leaves nothing out: no test has that tag.")
    with open_reports(junit, folder) as file:
        results = Results.begin(_header(selected, flags), file)
        await _execute(batch, results, console, flags, at_the_end)
        results.end((time.perf_counter() - started) * 1000)
        publish(results, junit, folder, os.environ)
    if not isinstance(batch, Proofs):
        remember_failures(results.outcomes, os.environ, allow_unverified=flags["allow_unverified"])
    # A filter says that the user is at work on one test, and may have commented others out.
    for note in batch.drop_stale_recordings([] if wanted or flags["watch"] else suites):
        console.note(str(note))
    if folder is not None:
        console.note(f"Report: {folder / PAGE}")
    if github.is_github(os.environ):
        for line in github.annotations(results.outcomes, os.environ, flags["allow_unverified"]):
            click.echo(line.encode(), err=flags["as_json"])  # as bytes, which are not defused
    code = exit_code(results.outcomes, allow_unverified=flags["allow_unverified"])
    console.end(results.outcomes, results.ms, code)
    return code


async def _execute(
    batch: Batch, results: Results, console: Console, flags: dict[str, Any], at_the_end: ExitStack
) -> None:
    def on_result(result: Result) -> None:
        results.add(result)
        console.result(result)

    for test in (each.test for each in batch.tests if each.test.skip is not None):
        on_result(Result(not_run(test, "skipped", None, test.skip)))
    if not batch.to_run:
        return

    async def run_on(client: Executor, jobs: int) -> None:
        await batch.meet(client)
        async with _interruptible(batch, client, flags["until_stdin_closes"]):
            await batch.run(client, flags["jobs"] or jobs, console.event, on_result)

    try:
        if flags["pool"] is None:
            pages = sum(each.opens_a_headless_page for each in batch.to_run)
            own = at_the_end.enter_context(ephemeral_daemon(pages=pages)) if flags["ephemeral"] else None
            # Nobody brings an ephemeral daemon back, so there is little to wait for.
            async with connect(own, patience=2 if own else flags["reconnect"]) as client:
                await run_on(client, 1)
            return
        from jevd.clients.pool.executor import open_pool
        from jevd.clients.pool.ordering import Order

        async with open_pool(flags["pool"], flags["labels"], os.environ, flags["reconnect"]) as pool:
            order = Order(pool, batch.to_run)
            batch.to_run = await order.longest_first()
            await run_on(pool, order.at_once)
            await order.remember(results.outcomes)
    except BadSetup:
        raise
    except ClientError as error:
        for each in batch.to_run:
            on_result(Result(not_run(each.test, "error", "not_run", str(error))))


@asynccontextmanager
async def _interruptible(batch: Batch, client: Executor, by_stdin: bool) -> AsyncIterator[None]:
    cancelling: list[asyncio.Task[None]] = []

    def interrupt() -> None:
        cancelling.append(asyncio.create_task(batch.interrupt(client)))

    with on_interrupt(interrupt, or_stdin_closing=by_stdin):
        yield
    await asyncio.gather(*cancelling)


def _header(selected: Sequence[SuiteTest], flags: dict[str, Any]) -> Header:
    number, shards = flags["shard"]
    planned = [Planned(order, each.file, each.suite_name, each.name, each.line) for order, each in enumerate(selected)]
    return Header(
        jevd=VERSION,
        started=datetime.now(UTC).isoformat(timespec="seconds"),
        replay=flags["replay"],
        allow_unverified=flags["allow_unverified"],
        selection=digest(selected),
        shard=number,
        shards=shards,
        tests=shard_of(planned, number, shards),
    )


def _list(tests: Sequence[SuiteTest], as_json: bool) -> None:
    for test in tests:
        if not as_json:
            tags = f"  [{', '.join(test.tags)}]" if test.tags else ""
            click.echo(printable(f"{test.file}:{test.line}  {test.name}{tags}"))
            continue
        goals = [
            {"do": each.goal.do, "line": each.line, "before_each": each.before_each, "checks": each.check_lines}
            for each in test.goals
        ]
        where = {"file": test.file, "path": str(test.path), "name": test.name, "line": test.line}
        where |= {"listed_in": str(test.settings_path)} if test.settings_path != test.path else {}
        echo_json({"type": "test", **where, "tags": test.tags, "skip": test.skip, "goals": goals})


def _complain(error: SuiteError, as_json: bool) -> None:
    for line in error.lines:
        click.echo(printable(line), err=True)
    for mistake in error.mistakes if as_json else ():
        echo_json(_as_fields(mistake))
    for line in github.mistake_annotations(error.mistakes, os.environ) if github.is_github(os.environ) else ():
        click.echo(line.encode(), err=as_json)


def _as_fields(mistake: Mistake) -> dict[str, Any]:
    file, path = (shown_path(mistake.path), str(mistake.path.absolute())) if mistake.path else (None, None)
    return {"type": "mistake", "file": file, "path": path, "line": mistake.line, "message": mistake.message}
