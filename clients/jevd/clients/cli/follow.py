"""Follows a run on the terminal to its verdict: prints it, asks at each pause, and cancels it on Ctrl-C."""

import asyncio
import shutil
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from threading import Thread
from typing import Any

import click
from rich.cells import cell_len

from jevd.clients.cli.common import echo_json
from jevd.clients.client import Client
from jevd.clients.errors import ClientError
from jevd.clients.narration import Narrator
from jevd.clients.system import on_interrupt
from jevd.clients.terminal import columns, printable
from jevd.protocol import methods
from jevd.protocol.errors import OptionGone, WrongState
from jevd.protocol.events import Ranked, RunFinished, RunPaused, RunResumed, read_event
from jevd.protocol.literals import EXIT_CODES
from jevd.protocol.requests import Choose, OfRun, Step

_LISTED_OPTIONS = 5


async def follow(client: Client, run: str, *, as_json: bool = False, ask: bool = False) -> RunFinished:
    narrator, loop = Narrator(columns()), asyncio.get_running_loop()
    prompt: asyncio.Task[None] | None = None
    cancelling: list[asyncio.Task[None]] = []
    handlers = ExitStack()
    handlers.enter_context(on_interrupt(lambda: cancelling.append(loop.create_task(_cancel(client, run)))))
    try:
        async for fields in client.raw_events(run=run):
            event = read_event(fields)
            if prompt is not None and isinstance(event, RunPaused | RunResumed | RunFinished):
                prompt.cancel()
            if as_json:
                echo_json(fields)
            elif event is not None:
                for line in narrator.lines(event):
                    click.echo(line)
            if ask and isinstance(event, RunPaused):
                prompt = loop.create_task(_ask(client, event))
        assert isinstance(event, RunFinished)
        return event
    finally:
        handlers.close()
        for task in filter(None, (prompt, *cancelling)):
            task.cancel()


def exit_code(finished: RunFinished, flags: dict[str, Any]) -> int:
    return 0 if finished.verdict == "unverified" and flags["allow_unverified"] else EXIT_CODES[finished.verdict]


async def _cancel(client: Client, run: str) -> None:
    with suppress(ClientError):  # the event stream meets the same fault, and reports it
        await client.call(methods.CANCEL, OfRun(run=run))


def _list(options: Sequence[Ranked]) -> None:
    """A sentence that would not fit on its line gives way to the option's key."""
    room = shutil.get_terminal_size().columns - len("     1) 0.00 ")
    for number, each in enumerate(options, 1):
        words = printable(each.sentence)
        words = words if cell_len(words) <= room else printable(each.option)
        click.echo(f"{number:>6}) {each.probability:.2f} {words}", err=True)


async def _ask(client: Client, pause: RunPaused) -> None:
    run = pause.run or ""
    numbered = {str(number): each.option for number, each in enumerate(pause.options, 1)}
    on_enter = "do it" if pause.confidence >= pause.floor and pause.option != "give_up" else "it may stop"
    _list(pause.options[:_LISTED_OPTIONS])
    while True:
        click.echo(f"    Enter: {on_enter}; number: choose; a: list all; r: run on; q: cancel > ", nl=False, err=True)
        line = await _LINES.next()
        said = line.strip().lower()
        if said == "a":
            _list(pause.options)
            continue
        try:
            if not line or said == "q":
                await client.call(methods.CANCEL, OfRun(run=run))
            elif said == "r":
                await client.call(methods.RESUME, OfRun(run=run))
            elif not said:
                await client.call(methods.STEP, Step(run=run, pause=pause.pause))
            else:
                await client.call(methods.CHOOSE, Choose(run=run, pause=pause.pause, option=numbered.get(said, said)))
            return
        except (OptionGone, WrongState, ClientError) as error:
            click.echo(f"    {printable(error)}", err=True)
            if isinstance(error, WrongState) or not line:
                return


class _Lines:
    """Standard input, a line at a time. A prompt that is cancelled leaves its read to the next one."""

    def __init__(self) -> None:
        self._reading: asyncio.Future[bytes] | None = None

    async def next(self) -> str:
        if self._reading is None:
            loop = asyncio.get_running_loop()
            reading = self._reading = loop.create_future()
            # Unbuffered and on a daemon thread, so that a read which is never answered does not hold up the exit.
            stdin = open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)  # noqa: SIM115, ASYNC230
            Thread(target=lambda: loop.call_soon_threadsafe(reading.set_result, stdin.readline()), daemon=True).start()
        line = await asyncio.shield(self._reading)
        self._reading = None
        return line.decode(errors="replace")


_LINES = _Lines()
