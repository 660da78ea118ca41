"""The websocket server."""

import logging
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus

import anyio
import structlog
from websockets.asyncio.server import ServerConnection, serve
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from jevd.daemon.deciders.models import Models
from jevd.daemon.gateway.auth import Auth
from jevd.daemon.gateway.handlers import Handlers
from jevd.daemon.gateway.peer import Peer
from jevd.daemon.runs.runner import Runner
from jevd.daemon.settings import Settings
from jevd.protocol import OLDEST_PROTOCOL, OLDEST_PROTOCOL_HEADER, PROTOCOL, PROTOCOL_HEADER
from jevd.protocol.origins import is_loopback

log = structlog.get_logger()

# The library logs every port scan and dropped socket with a traceback, and tokens at debug level.
_SILENT = logging.Logger("websockets", logging.CRITICAL)
_LINGER_SECONDS_A_PEER = 0.001
_MOST_LINGER_SECONDS = 0.2
_FEW_PEERS = 32


class Gateway:
    def __init__(self, runner: Runner, models: Models) -> None:
        self.peers: set[Peer] = set()
        self.handlers = Handlers(runner, models, lambda: len(self.peers))
        self.runner = runner

    async def serve_peer(self, connection: ServerConnection) -> None:
        runner = self.runner
        peer = Peer(connection, self.handlers.dispatch, runner.connections.journal, runner.policy.limits, self._linger)
        self.peers.add(peer)
        try:
            await peer.serve()
        except Exception:
            log.exception("client.fault")
            await peer.outbox.close(CloseCode.INTERNAL_ERROR, "jevd itself went wrong; its log has the details")
        finally:
            self.peers.remove(peer)

    def _linger(self) -> float:
        """With a crowd watching, events are gathered for a moment, so that sending them does not slow the runs."""
        crowd = len(self.peers)
        return 0 if crowd <= _FEW_PEERS else min(crowd * _LINGER_SECONDS_A_PEER, _MOST_LINGER_SECONDS)

    async def say_goodbye(self) -> None:
        with anyio.move_on_after(1):
            while any(peer.is_behind for peer in self.peers):  # noqa: ASYNC110 (once, at exit)
                await anyio.sleep(0.01)
        async with anyio.create_task_group() as closing:
            for peer in self.peers:
                closing.start_soon(peer.outbox.close, CloseCode.GOING_AWAY, "the daemon is stopping")


def _greet(_: ServerConnection, __: Request, response: Response) -> None:
    if response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
        response.headers.update({PROTOCOL_HEADER: str(PROTOCOL), OLDEST_PROTOCOL_HEADER: str(OLDEST_PROTOCOL)})


@asynccontextmanager
async def open_gateway(
    runner: Runner, models: Models, settings: Settings, listener: socket.socket, token: str, tls: ssl.SSLContext | None
) -> AsyncIterator[Gateway]:
    gateway, limits = Gateway(runner, models), settings.limits
    auth = Auth(
        token=token,
        allowed_origins=settings.allowed_origins,
        allowed_hosts={name.lower() for name in (*settings.allowed_hosts, settings.public_host)},
        is_local=is_loopback(listener.getsockname()[0]),
        most_connections=limits.connections,
        connections=lambda: len(gateway.peers),
    )
    # asyncio sets this only on listeners that it made. Without it, an event that follows another frame waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    server = await serve(
        gateway.serve_peer,
        sock=listener,
        ssl=tls,
        backlog=1024,
        process_request=auth,
        process_response=_greet,
        server_header=None,
        compression=None,
        max_size=limits.frame_bytes,
        max_queue=4,
        open_timeout=5,
        logger=_SILENT,
    )
    try:
        yield gateway
    finally:
        with anyio.move_on_after(4, shield=True):
            await gateway.say_goodbye()
            server.close()
            with anyio.move_on_after(1):
                await server.wait_closed()
