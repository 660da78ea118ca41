"""The Python client for code that is not async.

with Jevd() as jevd:
    assert jevd.run("http://localhost:3000", "click Sign up", expect=[{"url": "/join"}]).verdict == "passed"
"""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any, Self, TypeVar

from anyio.from_thread import start_blocking_portal

from jevd.clients.client import CheckLike, GoalLike, connect
from jevd.clients.link import Endpoint
from jevd.protocol.events import Event
from jevd.protocol.methods import Method
from jevd.protocol.requests import Submit
from jevd.protocol.results import RunInfo

P = TypeVar("P")
R = TypeVar("R")


class Jevd:
    """The methods of `jevd.clients.client.Client`, which runs on a thread of its own until `close`."""

    def __init__(
        self,
        endpoint: Endpoint | None = None,
        *,
        start: bool = True,
        patience: float = 30,
        environment: Mapping[str, str] = os.environ,
    ) -> None:
        with ExitStack() as stack:
            self._portal = stack.enter_context(start_blocking_portal())
            connecting = connect(endpoint, start=start, patience=patience, environment=environment)
            self._client = stack.enter_context(self._portal.wrap_async_context_manager(connecting))
            self._stack = stack.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: Any) -> None:
        self._stack.__exit__(*raised)

    def close(self) -> None:
        self._stack.close()

    def call(self, method: Method[P, R], params: P | None = None) -> R:
        return self._portal.call(self._client.call, method, params)

    def submit(self, request: Submit) -> str:
        return self._portal.call(self._client.submit, request)

    def wait(self, run: str) -> RunInfo:
        return self._portal.call(self._client.wait, run)

    def run(self, target: str, *goals: GoalLike, expect: Sequence[CheckLike] = (), **fields: Any) -> RunInfo:
        return self._portal.call(partial(self._client.run, target, *goals, expect=expect, **fields))

    def require_model_settings(self) -> None:
        self._portal.call(self._client.require_model_settings)

    def events(self, *, run: str | None = None, after: int | None = None) -> Iterator[Event]:
        stream = self._client.events(run=run, after=after)

        async def next_event() -> Event | None:
            return await anext(stream, None)

        while (event := self._portal.call(next_event)) is not None:
            try:
                yield event
            except GeneratorExit:
                with suppress(RuntimeError):  # the client was closed first, and its streams with it
                    self._portal.call(stream.aclose)
                raise
