"""JSON-RPC over one websocket to a Dart VM service. It knows nothing of Flutter."""

import itertools
import json
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import anyio
import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from jevd.daemon.targets.flutter.address import Endpoint, endpoint_of

Json = dict[str, Any]

METHOD_NOT_FOUND = -32601

# The library logs the request path, which holds the token, and whole frames, which hold passwords.
_SILENT = logging.Logger("jevd.vm_service")
_SILENT.disabled = True


class Unreachable(Exception):
    """The dial failed. The message says how, in jevd's own words."""


class Closed(Exception):
    """The socket closed before the answer. `sent` says whether the request may have left."""

    def __init__(self, *, sent: bool) -> None:
        super().__init__("the connection closed")
        self.sent = sent


class IsolateGone(Exception):
    """The isolate ended before it answered. `sent` says whether the request may have reached it."""

    def __init__(self, *, sent: bool) -> None:
        super().__init__("the isolate is gone")
        self.sent = sent


class RpcError(Exception):
    """An error reply. Only its code and first line are kept: the rest repeats the request, typed text included."""

    def __init__(self, error: Json) -> None:
        self.code = error.get("code")
        super().__init__(f"error {self.code}")
        data = error.get("data")
        details = str((isinstance(data, dict) and data.get("details")) or error.get("message", ""))
        with suppress(ValueError, KeyError, TypeError):
            details = str(json.loads(details)["exception"])
        self.details = details.strip().partition("\n")[0][:300]


@dataclass
class _Call:
    isolate: str | None
    done: anyio.Event = field(default_factory=anyio.Event)
    outcome: Json | Exception = field(default_factory=dict)

    def end(self, outcome: Json | Exception) -> None:
        if not self.done.is_set():
            self.outcome = outcome
            self.done.set()


class VmService:
    def __init__(self, socket: ClientConnection, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self.closed = False
        self._socket = socket
        self._ids = map(str, itertools.count(1))
        self._calls: dict[str, _Call] = {}

    async def call(self, method: str, params: Json, seconds: float) -> Json:
        """The result; or RpcError, IsolateGone, Closed or TimeoutError."""
        if self.closed:
            raise Closed(sent=False)
        call_id = next(self._ids)
        call = self._calls[call_id] = _Call(params.get("isolateId"))
        try:
            with anyio.fail_after(seconds):
                request = {"jsonrpc": "2.0", "id": call_id, "method": method, "params": params}
                await self._socket.send(msgspec.json.encode(request), text=True)
                await call.done.wait()
        except ConnectionClosed:
            raise Closed(sent=True) from None
        finally:
            del self._calls[call_id]
        if isinstance(call.outcome, Exception):
            raise call.outcome
        return call.outcome

    def abandon(self, isolate: str) -> None:
        """Fails the calls to an isolate that has ended, which the VM would never answer."""
        for call in self._calls.values():
            if call.isolate == isolate:
                call.end(IsolateGone(sent=True))

    async def listen(self, on_event: Callable[[Json], None]) -> None:
        """Hands out replies and events until the socket closes."""
        with suppress(ConnectionClosed):
            while True:
                message = _decode(await self._socket.recv(decode=False))
                if message.get("method") == "streamNotify":
                    on_event(message["params"]["event"])
                elif call := self._calls.get(str(message.get("id"))):
                    call.end(_outcome_of(message))

    async def close(self) -> None:
        self.closed = True
        for call in self._calls.values():
            call.end(Closed(sent=True))
        with anyio.move_on_after(1, shield=True):
            await self._socket.close()
        self._socket.transport.abort()


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """The library would refuse the http address to which a VM redirects, and quote it."""
        return exc


async def dial(endpoint: Endpoint, seconds: float, *, redirected: bool = False) -> VmService:
    try:
        socket = await _Connect(
            endpoint.url, proxy=None, compression=None, max_size=None, open_timeout=seconds, logger=_SILENT
        )
    except InvalidStatus as refusal:
        status, location = refusal.response.status_code, refusal.response.headers.get("Location")
        with suppress(ValueError):
            # The VM's own address, as device logs give it, leads to the proxy that `flutter run` put in front of it.
            if location and not redirected and (proxy := endpoint_of(location)).machine == endpoint.machine:
                return await dial(proxy, seconds, redirected=True)
        cause = "it refused the token" if status == 403 else f"it is not a VM service, or the token is wrong ({status})"
    except TimeoutError:
        cause = f"it did not answer in {seconds:g} s"
    except ConnectionRefusedError:
        cause = "nothing listens there"
    except (OSError, WebSocketException, ValueError) as error:
        cause = f"the connection failed ({type(error).__name__})"
    else:
        return VmService(socket, endpoint)
    raise Unreachable(cause)


def _decode(frame: bytes) -> Json:
    try:
        message = msgspec.json.decode(frame)
    except msgspec.DecodeError:
        # Dart writes half an emoji as a lone surrogate, for which msgspec rejects the whole message.
        try:
            lenient = json.loads(frame.decode(errors="replace"))
            message = json.loads(json.dumps(lenient, ensure_ascii=False).encode(errors="replace"))
        except ValueError:
            return {}
    return message if isinstance(message, dict) else {}


def _outcome_of(reply: Json) -> Json | Exception:
    error, result = reply.get("error"), reply.get("result")
    # The VM gives a Sentinel as a result, and Flutter web as an error. Either way no isolate took the request.
    if isinstance(error, dict):
        return IsolateGone(sent=False) if "Sentinel" in str(error.get("message")) else RpcError(error)
    if not isinstance(result, dict):
        return {"value": result}
    return IsolateGone(sent=False) if result.get("type") == "Sentinel" else result
