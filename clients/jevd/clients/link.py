"""One websocket to a daemon: calls go out, answers and events come back."""

import asyncio
import itertools
import ssl
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Self
from urllib.parse import urlsplit

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, InvalidURI, WebSocketException
from websockets.frames import CloseCode

from jevd.clients.errors import BadSetup, ConnectionLost, Refused, Unreachable
from jevd.protocol import OLDEST_PROTOCOL_HEADER, PROTOCOL
from jevd.protocol.errors import LimitExceeded, RpcError
from jevd.protocol.framing import request_frame
from jevd.protocol.origins import is_loopback

_EVENTS_AHEAD = 1000


@dataclass(frozen=True)
class Endpoint:
    url: str
    token: str = field(repr=False)


class Link:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._ids = itertools.count(1)
        self._answers: dict[int, asyncio.Future[Any]] = {}
        self._events: asyncio.Queue[dict[str, Any] | None] = asyncio.Queue()
        self._room = asyncio.Semaphore(_EVENTS_AHEAD)
        self._is_followed = False
        self._reader = asyncio.create_task(self._read())  # owned by `close`

    @classmethod
    async def open(cls, endpoint: Endpoint) -> Self:
        url = endpoint.url
        try:
            is_local = is_loopback(urlsplit(url).hostname or "")
            socket = await connect(
                url,
                additional_headers={"Authorization": f"Bearer {endpoint.token}"},
                proxy=None if is_local else True,
                max_size=None,
                compression=None,
                close_timeout=1,
            )
        except InvalidStatus as error:
            status, said = error.response.status_code, bytes(error.response.body).decode(errors="replace").strip()[:200]
            if status == 401:
                raise Refused(
                    f"The daemon at {url} refused the token. Set JEVD_TOKEN to the one in its daemon.json."
                ) from None
            raise (Unreachable if status >= 500 else Refused)(f"{url} answered HTTP {status}: {said}") from None
        except ssl.SSLCertVerificationError as error:
            raise Refused(
                f"The certificate of {url} is not trusted: {error.verify_message}. Set SSL_CERT_FILE."
            ) from None
        except (InvalidURI, ValueError):
            raise BadSetup(
                "The daemon's address (JEVD_URL) must look like ws://127.0.0.1:8765 or wss://HOST:PORT."
            ) from None
        except (OSError, EOFError, WebSocketException) as error:
            raise Unreachable(
                f"No daemon answers at {url} ({error or 'timed out'}). Start one with `jevd serve`."
            ) from None
        oldest = socket.response.headers.get(OLDEST_PROTOCOL_HEADER, "") if socket.response else ""
        if oldest.isdigit() and int(oldest) > PROTOCOL:
            await socket.close()
            raise Refused(
                f"The daemon needs protocol {oldest} or newer, and this client speaks {PROTOCOL}. Upgrade jevd."
            )
        return cls(socket)

    @property
    def is_open(self) -> bool:
        return not self._reader.done()

    async def close(self) -> None:
        self._reader.cancel()
        if self._is_followed:
            self._socket.transport.abort()  # a polite close would first have to read all that is on its way
        await asyncio.wait([self._reader])
        await self._socket.close()

    async def call(self, method: str, params: Any) -> Any:
        id_ = next(self._ids)
        try:
            frame = request_frame(id_, method, params)
        except UnicodeEncodeError:
            raise BadSetup(
                "Some of the text is not valid Unicode. Check the terminal's or the file's encoding."
            ) from None
        if not self.is_open:
            raise self._why_lost()
        self._is_followed |= method == "events.subscribe"
        answer = self._answers[id_] = asyncio.get_running_loop().create_future()
        try:
            with suppress(ConnectionClosed):  # the reader then fails the answer
                await self._socket.send(frame, text=True)
            return await answer
        finally:
            del self._answers[id_]

    async def next_event(self) -> dict[str, Any]:
        event = await self._events.get()
        if event is None:
            self._events.put_nowait(None)
            raise self._why_lost()
        self._room.release()
        return event

    async def _read(self) -> None:
        try:
            with suppress(ConnectionClosed, msgspec.DecodeError):
                async for frame in self._socket:
                    await self._take(msgspec.json.decode(frame))
        finally:
            self._events.put_nowait(None)
            self._fail_all(self._why_lost())

    async def _take(self, message: dict[str, Any]) -> None:
        if message.get("method") == "event":
            if self._is_followed:
                await self._room.acquire()
                self._events.put_nowait(message["params"])
            return
        error = message.get("error")
        refusal = RpcError.rebuild(error["code"], error["message"], error.get("data")) if error else None
        if refusal is not None and message.get("id") is None:
            self._fail_all(refusal)  # the daemon could not read the frame far enough to find its id
        elif (answer := self._answers.get(message.get("id", 0))) and not answer.done():
            answer.set_exception(refusal) if refusal else answer.set_result(message["result"])

    def _fail_all(self, error: Exception) -> None:
        for answer in self._answers.values():
            if not answer.done():
                answer.set_exception(error)

    def _why_lost(self) -> Exception:
        if self._socket.protocol.close_rcvd and self._socket.protocol.close_rcvd.code == CloseCode.MESSAGE_TOO_BIG:
            return LimitExceeded(f"The request is too large for the daemon: {self._socket.protocol.close_rcvd.reason}.")
        return ConnectionLost("The connection to the daemon was lost. `jevd status` shows whether it still runs.")
