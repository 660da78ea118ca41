"""`jevd attach` without a screen of its own: a line for each step."""

from contextlib import aclosing
from typing import NoReturn

import click

from jevd.clients.attach.board import list_runs
from jevd.clients.client import Client, connect
from jevd.clients.narration import Narrator
from jevd.clients.terminal import printable
from jevd.protocol import methods
from jevd.protocol.errors import CursorPruned, WrongJournal
from jevd.protocol.events import RunFinished, TargetEvent
from jevd.protocol.literals import EXIT_CODES
from jevd.protocol.results import RunInfo

_FOREVER_SECONDS = 1e9
_EARLIER_VERDICTS = 10


class _LinkNews:
    """Says once that the daemon is gone, and once that it is back."""

    def __init__(self) -> None:
        self._is_up = True

    def __call__(self, is_up: bool) -> None:
        if is_up != self._is_up:
            _say("Connected again." if is_up else "The connection to the daemon was lost. Trying again.")
        self._is_up = is_up


async def print_run(run: str) -> int:
    """From its first event to its verdict, whose exit code is returned."""
    narrator = Narrator()
    async with connect() as client:
        async for event in client.events(run=run, on_link=_LinkNews()):
            for line in narrator.lines(event):
                click.echo(line)
    assert isinstance(event, RunFinished)
    return EXIT_CODES[event.verdict]


async def print_all_runs() -> NoReturn:
    """The last verdicts, the open runs from their start, and then whatever happens. Each line names its run."""
    async with connect():
        pass  # this may start a daemon; one that goes away later is only waited for
    async with connect(start=False, patience=_FOREVER_SECONDS) as client:
        while True:
            try:
                await _print_journal(client)
            except WrongJournal:
                _say("The daemon has a new journal. Following that one.")
            except CursorPruned:
                _say("Some events were pruned before they could be printed.")


async def _print_journal(client: Client) -> None:
    status = await client.call(methods.STATUS)
    runs = await list_runs(client, status)
    # A run that finished after `status` was read is told live, so it counts as open.
    is_told = {each.run: each.result is None or each.result.seq > status.seq for each in runs}
    for info in reversed([each for each in runs if not is_told[each.run]][:_EARLIER_VERDICTS]):
        click.echo(_summary(info))
    after = status.seq
    if oldest := next((each.run for each in reversed(runs) if is_told[each.run]), None):
        async with aclosing(client.events(run=oldest)) as stream:
            after = min(after, (await anext(stream)).seq - 1)

    narrators: dict[str | None, Narrator] = {}
    async for event in client.events(after=after, on_link=_LinkNews()):
        if event.seq <= status.seq and not is_told.get(event.run or ""):
            continue
        source = event.run or (event.target if isinstance(event, TargetEvent) else "")
        for line in narrators.setdefault(event.run, Narrator()).lines(event):
            click.echo(f"{printable(source)} {line}")
        if isinstance(event, RunFinished):
            del narrators[event.run]


def _summary(info: RunInfo) -> str:
    return printable(
        f"{info.run} {(info.verdict or '').upper()} earlier: {info.name or info.goals[-1] or 'only checks'}"
    )


def _say(message: str) -> None:
    click.echo(f"jevd: {message}", err=True)
