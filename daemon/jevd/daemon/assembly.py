"""Puts the daemon together from its parts, and takes it apart in the reverse order."""

import socket
import ssl
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import anyio

from jevd.daemon.deciders.decider import Deciders
from jevd.daemon.deciders.models import open_models
from jevd.daemon.gateway.server import Gateway, open_gateway
from jevd.daemon.journal.journal import open_journal
from jevd.daemon.language.text import forget_texts
from jevd.daemon.runs.backend import Backend
from jevd.daemon.runs.connections import Connections
from jevd.daemon.runs.runner import Runner
from jevd.daemon.settings import BadSettings, Settings
from jevd.daemon.targets.flutter.launching.driver import open_launching_driver
from jevd.daemon.targets.target import Driver
from jevd.daemon.tasks import background, ungrouped
from jevd.protocol.literals import DeciderName
from jevd.protocol.origins import is_loopback

_FORGET_EVERY_SECONDS = 30


async def _keep_forgetting() -> None:
    while True:
        await anyio.sleep(_FORGET_EVERY_SECONDS)
        forget_texts()


def _is_shared(settings: Settings, environment: Mapping[str, str], listener: socket.socket) -> bool:
    """Whether others may reach it: over a network, through a proxy or a page, or with a token chosen to hand out."""
    has_a_way_in = settings.allowed_hosts or settings.allowed_origins or environment.get("JEVD_TOKEN", "").strip()
    return bool(has_a_way_in) or not is_loopback(listener.getsockname()[0])


@asynccontextmanager
async def open_daemon(
    settings: Settings,
    home: Path,
    browser: Driver,
    environment: Mapping[str, str],
    listener: socket.socket,
    token: str,
    tls: ssl.SSLContext | None = None,
    deciders_named: Callable[[DeciderName], Deciders] | None = None,
    own_drivers: Sequence[Driver] = (),
    *,
    is_worker: bool = False,
) -> AsyncIterator[Gateway]:
    """`deciders_named` and `own_drivers` plug in the caller's own parts. Leaving the block drains the open runs."""
    with ungrouped():
        async with AsyncExitStack() as stack:
            try:
                models = await stack.enter_async_context(open_models(settings.jev, settings.llm, environment))
            except ValueError as error:
                raise BadSettings(str(error)) from None
            journal = await stack.enter_async_context(open_journal(home, settings.history))
            is_shared = is_worker or _is_shared(settings, environment, listener)
            drivers = [
                *own_drivers,
                await stack.enter_async_context(open_launching_driver(settings.flutter, home, is_shared=is_shared)),
                browser,
            ]
            backend = Backend()
            stack.push_async_callback(backend.close)
            tasks = await stack.enter_async_context(background())
            connections = Connections(drivers, tasks, journal, settings.limits)
            runner = Runner(connections, deciders_named or models.deciders, backend, settings.policy, tasks)
            tasks.start_soon(runner.keep_tidy)
            tasks.start_soon(_keep_forgetting)
            gateway = await stack.enter_async_context(open_gateway(runner, models, settings, listener, token, tls))
            yield gateway
            await runner.drain()
