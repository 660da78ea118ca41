"""The Python client.

async with connect() as client:
    run = await client.run("http://localhost:3000", "click Sign up", expect=[{"text": "Create your account"}])
    assert run.verdict == "passed", run.advice
"""

import asyncio
import os
import uuid
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping, Sequence
from contextlib import aclosing, asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from jevd.clients.errors import BadSetup, Refused, Unreachable
from jevd.clients.link import Endpoint, Link
from jevd.clients.local_daemon import read_daemon_file, start_daemon
from jevd.clients.replacing import objection
from jevd.protocol import methods
from jevd.protocol.checks import Check
from jevd.protocol.events import Event, read_event
from jevd.protocol.framing import read_params
from jevd.protocol.home import MODEL_VARIABLES, fingerprint, home_folder
from jevd.protocol.methods import Method
from jevd.protocol.origins import on_target
from jevd.protocol.receiving import receive
from jevd.protocol.requests import GetDownload, GetScreenshot, Goal, OfRun, Submit, Subscribe, Wait
from jevd.protocol.results import RunInfo, Screenshot, Subscribed, TargetInfo

P = TypeVar("P")
R = TypeVar("R")

GoalLike = str | Goal | Mapping[str, Any]
CheckLike = Check | Mapping[str, Any]

# What settings bear on. All else works on any daemon, so that a user can watch, cancel and tidy up what holds it.
_ACTING = (methods.SUBMIT, methods.CONTINUE, methods.LOOK, methods.ADD_TARGET, methods.ASK)


class Client:
    """It reconnects by itself, for up to `patience` seconds, wherever that cannot do anything twice."""

    def __init__(
        self, endpoint: Endpoint | None, environment: Mapping[str, str], *, start: bool, patience: float
    ) -> None:
        self._endpoint = endpoint
        self._environment = environment
        self._start = start
        self._patience = patience
        self._link: Link | None = None
        self._linking = asyncio.Lock()
        self._has_connected = False

    @property
    def is_local(self) -> bool:
        """Whether it found the daemon through this machine's daemon.json."""
        return self._endpoint is None

    async def call(self, method: Method[P, R], params: P | None = None) -> R:
        """Raises an RpcError if the daemon refuses, and ConnectionLost if the socket closes before the answer."""
        if method in _ACTING:
            await self.require_settings()
        link = await self._open_link()
        return receive(await link.call(method.name, {} if params is None else params), method.result)

    async def submit(self, request: Submit) -> str:
        """The run's id. With a key, a request whose answer was lost can be sent again and is still one run."""
        await self.require_settings()
        keyed = msgspec.structs.replace(request, key=request.key or uuid.uuid4().hex)
        return (await self._repeatable(methods.SUBMIT, keyed)).run

    async def wait(self, run: str) -> RunInfo:
        return await self._repeatable(methods.WAIT, Wait(run=run))

    async def cancel(self, run: str) -> None:
        await self.call(methods.CANCEL, OfRun(run=run))

    async def targets(self) -> list[TargetInfo]:
        return (await self.call(methods.LIST_TARGETS)).targets

    async def screenshot(self, name: str) -> Screenshot:
        return await self.call(methods.SCREENSHOT, GetScreenshot(screenshot=name))

    async def download(self, name: str) -> bytes:
        return (await self.call(methods.DOWNLOAD, GetDownload(download=name))).data

    async def sign_in_of(self, run: str) -> dict[str, Any]:
        return (await self.call(methods.RUN_SIGN_IN, OfRun(run=run))).state

    async def run(self, target: str, *goals: GoalLike, expect: Sequence[CheckLike] = (), **fields: Any) -> RunInfo:
        """Submits and waits. `expect` goes with the last goal; `fields` are the other fields of `run.submit`."""
        return await self.wait(await self.submit(submission(target, goals, expect, fields)))

    async def events(
        self, *, run: str | None = None, after: int | None = None, on_link: Callable[[bool], None] | None = None
    ) -> AsyncGenerator[Event]:
        """Each event once and in order, through reconnects. A run's stream ends with its `run.finished`.

        `on_link` is told False when the socket is lost, and True each time that the stream is attached.
        """
        async with aclosing(self.raw_events(run=run, after=after, on_link=on_link)) as stream:
            async for fields in stream:
                if (event := read_event(fields)) is not None:
                    yield event

    async def raw_events(
        self, *, run: str | None = None, after: int | None = None, on_link: Callable[[bool], None] | None = None
    ) -> AsyncGenerator[dict[str, Any]]:
        """As `events`, but as they came, with the types and fields that a newer daemon may have added."""
        journal, tell = None, on_link or (lambda _: None)
        while True:
            link = await self._new_link()  # one of its own, so that streams never mix
            try:
                subscribed = await _subscribe(link, Subscribe(run=run, after=after, journal=journal))
                journal = subscribed.journal
                after = subscribed.seq if after is None and run is None else after
                tell(True)
                while True:
                    fields = await link.next_event()
                    after = fields["seq"]
                    yield fields
                    if run is not None and fields["type"] == "run.finished":
                        return
            except Unreachable:
                tell(False)
                await asyncio.sleep(0.05)
            finally:
                await link.close()

    async def history(self) -> AsyncGenerator[Event]:
        """All that the journal holds now, oldest first."""
        newest = (await self.call(methods.LIST_RUNS)).runs
        if not newest:
            return
        head = (await self.call(methods.STATUS)).seq
        async with aclosing(self.raw_events(after=0)) as stream:
            async for fields in stream:
                if (event := read_event(fields)) is not None:
                    yield event
                if fields["seq"] >= head:
                    return

    async def require_settings(self) -> None:
        """Replaces a local daemon of another version or with other settings. Raises BadSetup if it cannot."""
        if not self.is_local:
            return
        async with self._linking:
            before = read_daemon_file(home := home_folder(self._environment))
            own_links = int(self._link is not None and self._link.is_open)
            if said := await objection(self._environment, replace=self._start, own_links=own_links):
                raise BadSetup(said)
            if read_daemon_file(home) != before:
                await self.close()

    async def require_model_settings(self) -> None:
        """Keys belong to the daemon. Raises BadSetup if a local one lacks the model settings that this client has."""
        own = {name: value for name in MODEL_VARIABLES if (value := self._environment.get(name, "").strip())}
        if not own or not self.is_local:
            return
        in_force = (await self.call(methods.STATUS)).model_settings
        if lacking := [name for name, value in own.items() if in_force.get(name) != fingerprint(value)]:
            raise BadSetup(
                f"The running daemon was not started with this {', '.join(lacking)}, and keys belong to the daemon. "
                "Restart it: run `jevd stop`, then this command again."
            )

    async def close(self) -> None:
        if self._link is not None:
            await self._link.close()

    async def _repeatable(self, method: Method[P, R], params: P) -> R:
        for _ in range(9):
            link = await self._open_link()
            try:
                return receive(await link.call(method.name, params), method.result)
            except Unreachable:
                await asyncio.sleep(0.05)
        return await self.call(method, params)

    async def _open_link(self) -> Link:
        async with self._linking:
            if self._link is None or not self._link.is_open:
                await self.close()
                self._link = await self._new_link()
            return self._link

    async def _new_link(self) -> Link:
        clock = asyncio.get_running_loop().time
        # A daemon that was never there is reported at once, unless this client is starting it.
        is_patient = self._has_connected or (self._start and self.is_local)
        deadline, delay = clock() + self._patience * is_patient, 0.02
        while True:
            try:
                link = await self._dial()
            except Unreachable:
                if clock() + delay > deadline:
                    raise
                await asyncio.sleep(delay)
                delay = min(delay * 2, 1)
            else:
                self._has_connected = True
                return link

    async def _dial(self) -> Link:
        if self._endpoint is not None:
            return await Link.open(self._endpoint)
        home = home_folder(self._environment)
        try:
            return await _dial_local(home)
        except (Unreachable, Refused):
            # One that was stopped on purpose took its daemon.json along, and is not brought back unasked.
            if not self._start or (self._has_connected and read_daemon_file(home) is None):
                raise
        await start_daemon(self._environment, only_after_crash=self._has_connected)
        return await _dial_local(home)


async def _dial_local(home: Path) -> Link:
    if (announced := read_daemon_file(home)) is None:
        raise Unreachable(f"No daemon is running in {home}. Start one with `jevd serve`.")
    return await Link.open(Endpoint(announced.url, announced.token))


async def _subscribe(link: Link, request: Subscribe) -> Subscribed:
    return receive(await link.call(methods.SUBSCRIBE.name, request), Subscribed)


@asynccontextmanager
async def connect(
    endpoint: Endpoint | None = None,
    *,
    start: bool = True,
    patience: float = 30,
    environment: Mapping[str, str] = os.environ,
) -> AsyncIterator[Client]:
    """To `endpoint`; or else to JEVD_URL with JEVD_TOKEN; or else to the local daemon, started if none runs."""
    if endpoint is None and (url := environment.get("JEVD_URL", "").strip()):
        token = environment.get("JEVD_TOKEN", "").strip()
        if not token or not (token.isascii() and token.isprintable()):
            raise BadSetup("JEVD_URL is set, so JEVD_TOKEN must be too: it is the token in that daemon's daemon.json.")
        endpoint = Endpoint(url, token)
    client = Client(endpoint, environment, start=start, patience=patience)
    if start and client.is_local:
        await objection(environment, replace=True, models=True)  # one that stays is refused when it is to act
    await client._open_link()
    try:
        yield client
    finally:
        await client.close()


def submission(
    target: str, goals: Sequence[GoalLike], expect: Sequence[CheckLike], fields: Mapping[str, Any]
) -> Submit:
    """Raises InvalidParams."""
    listed = msgspec.to_builtins([{"do": goal} if isinstance(goal, str) else goal for goal in goals] or [{}])
    listed[-1]["expect"] = [*listed[-1].get("expect", ()), *msgspec.to_builtins(list(expect))]
    given = msgspec.to_builtins(dict(fields))
    request = read_params(methods.SUBMIT, {"target": absolute_target(target), "goals": listed, **given})
    return replace(request, goals=tuple(with_whole_urls(each, each.target or target) for each in request.goals))


def with_whole_urls(goal: Goal, address: str) -> Goal:
    checks = (replace(each, http=each.http and on_target(each.http, address)) for each in goal.expect)
    return replace(goal, expect=tuple(checks))


def absolute_target(target: str) -> str:
    """An app's folder or address file is named from the user's folder, which is not the daemon's."""
    kind, _, address = target.strip().partition(":")
    is_path = kind == "flutter" and address and not any(mark in address for mark in ":=")
    return f"flutter:{Path(address).expanduser().absolute()}" if is_path else target
