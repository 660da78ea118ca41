"""Keeps the board and the selected run's story in step with the daemon, through whatever happens to it."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import aclosing
from typing import NoReturn

import msgspec

from jevd.clients.attach.board import Board, list_runs
from jevd.clients.attach.story import Story
from jevd.clients.client import Client, connect
from jevd.clients.errors import ClientError, Unreachable, unreadable
from jevd.protocol import events, methods
from jevd.protocol.errors import RpcError, UnknownRun
from jevd.protocol.requests import OfRun
from jevd.protocol.results import Status

TROUBLES = (ClientError, RpcError, msgspec.ValidationError, TimeoutError)

_ANSWER_SECONDS = 15
_TARGETS_EVERY_SECONDS = 2  # removing a target has no event
_LONGEST_RETRY_SECONDS = 1
_BROWSING_SECONDS = 0.03


def explain(trouble: BaseException) -> str:
    if isinstance(trouble, BaseExceptionGroup):
        return explain(trouble.exceptions[0])
    if isinstance(trouble, msgspec.ValidationError):
        return unreadable(trouble)
    return "The daemon does not answer." if isinstance(trouble, TimeoutError) else str(trouble)


class Watcher:
    """Only the selected run's events are fetched and kept, so neither a long history nor a long watch costs memory."""

    def __init__(
        self,
        run: str | None,
        environment: Mapping[str, str],
        on_change: Callable[[], None],
        on_news: Callable[[str], None],
    ) -> None:
        self.board = Board()
        self.story = Story(run) if run else None
        self.status: Status | None = None
        self.problem: str | None = None
        self.is_following = self.story is None
        self._client: Client | None = None
        self._environment = environment
        self._on_change = on_change
        self._on_news = on_news
        self._reselected = asyncio.Event()

    @property
    def is_connected(self) -> bool:
        return self._client is not None

    @property
    def client(self) -> Client:
        if self._client is None:
            raise Unreachable(self.problem or "Not connected to the daemon yet.")
        return self._client

    @property
    def selected(self) -> str | None:
        return self.story.run if self.story else None

    def select(self, run: str | None) -> None:
        if run != self.selected:
            self.story = Story(run) if run else None
            self._reselected.set()
        self._on_change()

    def follow(self) -> None:
        self.is_following = True
        self.select(self.board.most_urgent)

    async def watch(self) -> NoReturn:
        """Only the first try may start a daemon: one that goes away later is waited for."""
        may_start, delay = True, 0.05
        while True:
            try:
                if may_start:
                    may_start = False
                    async with connect(patience=0, environment=self._environment):
                        pass
                async with connect(start=False, patience=0, environment=self._environment) as client:
                    await self._watch_through(client)
            except* TROUBLES as troubles:
                self.problem = explain(troubles)
            delay = 0.05 if self.is_connected else min(delay * 2, _LONGEST_RETRY_SECONDS)
            self._client = None
            self._on_change()
            await asyncio.sleep(delay)

    async def _watch_through(self, client: Client) -> None:
        async with asyncio.timeout(_ANSWER_SECONDS):
            status = await client.call(methods.STATUS)
            self.board = Board(await list_runs(client, status), status.targets)
        if self.status is not None and status.journal != self.status.journal:
            self._on_news("The daemon has a new journal, so the earlier runs are gone.")
            self.follow()
        elif self.story is None:
            self.follow()
        self._client, self.status, self.problem = client, status, None
        self._on_change()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._read_selected(client))
            tasks.create_task(self._poll_targets(client))
            async with aclosing(client.events(after=status.seq)) as stream:
                async for event in stream:
                    self._take(event)

    def _take(self, event: events.Event) -> None:
        self.board.take(event, keep=self.selected)
        shown, other = self.board.runs.get(self.selected or ""), self.board.runs.get(event.run or "")
        if isinstance(event, events.RunQueued) and event.parent and event.parent == self.selected:
            self.select(event.run)
        elif self.is_following and other and other.is_open:
            is_watching = self.story is not None and (shown is None or shown.state in ("running", "paused"))
            if not is_watching and not (other.state == "queued" and shown and shown.is_open):
                self.select(event.run)
        elif event.run is None and isinstance(event, events.TargetRestarted | events.TargetLost):
            self._on_news(f"{event.target} {event.type.removeprefix('target.')}: {event.cause}")
        elif event.run is None and isinstance(event, events.AppError):
            self._on_news(f"{event.target} raised an error: {event.message}")
        self._on_change()

    async def _read_selected(self, client: Client) -> NoReturn:
        while True:
            self._reselected.clear()
            async with asyncio.TaskGroup() as tasks:
                reading = tasks.create_task(self._read(client, self.story))
                await self._reselected.wait()
                reading.cancel()

    async def _read(self, client: Client, story: Story | None) -> None:
        if story is None or story.finished is not None:
            return
        await asyncio.sleep(_BROWSING_SECONDS)  # a held arrow key opens no socket for each run that it passes
        try:
            if story.run not in self.board.runs:
                self.board.add_older(await client.call(methods.GET, OfRun(run=story.run)))
            async with aclosing(client.events(run=story.run, after=story.seq or None)) as stream:
                async for event in stream:
                    story.take(event)
                    self._on_change()
        except UnknownRun as error:
            self._on_news(error.message)
            self.board.runs.pop(story.run, None)
            self.follow()

    async def _poll_targets(self, client: Client) -> NoReturn:
        while True:
            await asyncio.sleep(_TARGETS_EVERY_SECONDS)
            async with asyncio.timeout(_ANSWER_SECONDS):
                self.board.targets = (await client.call(methods.LIST_TARGETS)).targets
            self._on_change()
