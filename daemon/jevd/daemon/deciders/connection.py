"""The pooled HTTP connection to one model service."""

import math
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import anyio
import httpx
import truststore
from anyio.abc import TaskGroup

from jevd.daemon.deciders.endpoint import Endpoint
from jevd.daemon.deciders.failures import Reply, ServiceFailed
from jevd.daemon.tasks import background

_MOST_REPLY_BYTES = 8 * 2**20
_STAYS_WARM_SECONDS = 30
_LIMITS = httpx.Limits(max_connections=128, max_keepalive_connections=64, keepalive_expiry=120)


class ModelConnection:
    def __init__(self, endpoint: Endpoint, client: httpx.AsyncClient, tasks: TaskGroup) -> None:
        self.endpoint = endpoint
        self._client = client
        self._tasks = tasks
        self._last_used = -math.inf

    def warm(self, path: str) -> None:
        """Shakes hands in the background, so that the first step does not pay for it."""

        async def get() -> None:
            with suppress(ServiceFailed):  # The first real request reports whatever is wrong.
                await self._exchange("GET", path, None)

        if anyio.current_time() - self._last_used > _STAYS_WARM_SECONDS:
            self._last_used = anyio.current_time()
            self._tasks.start_soon(get)

    async def post(self, path: str, body: bytes) -> Reply:
        """A request outlives a caller that is cancelled: cutting it short would close a warm connection."""
        outcome: Reply | Exception = ServiceFailed("model_unreachable", "was cut off as the daemon stopped")
        ended = anyio.Event()

        async def exchange() -> None:
            nonlocal outcome
            try:
                outcome = await self._exchange("POST", path, body)
            except Exception as error:
                outcome = error
            finally:
                ended.set()

        self._tasks.start_soon(exchange)
        await ended.wait()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    async def _exchange(self, method: str, path: str, body: bytes | None) -> Reply:
        endpoint = self.endpoint
        self._last_used = anyio.current_time()
        try:
            # One deadline for the whole reply: httpx's own would let a service trickle bytes for ever.
            with anyio.fail_after(endpoint.timeout):
                async with self._client.stream(method, endpoint.base_url + path, content=body) as response:
                    received = bytearray()
                    async for chunk in response.aiter_bytes():
                        received += chunk
                        if len(received) > _MOST_REPLY_BYTES:
                            raise ServiceFailed("model_bad_answer", f"sent over {_MOST_REPLY_BYTES >> 20} MiB")
                    return Reply(response.status_code, response.headers, bytes(received))
        except TimeoutError:
            fix = f"Try again later, or raise `timeout` under [{endpoint.section}]."
            raise ServiceFailed("model_timeout", f"timed out after {endpoint.timeout:g} s", fix, retry=True) from None
        except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
            what = "could not be reached" if isinstance(error, httpx.ConnectError) else "broke the connection"
            fix = f"Check the network and {endpoint.variables.base_url}."
            cause = f"{what} ({str(error) or type(error).__name__})"
            raise ServiceFailed("model_unreachable", cause, fix, retry=True) from None


@asynccontextmanager
async def open_connection(endpoint: Endpoint) -> AsyncIterator[ModelConnection]:
    headers = {"Content-Type": "application/json", "Accept": "application/json", "User-Agent": "jevd"}
    if endpoint.key:
        headers["Authorization"] = f"Bearer {endpoint.key}"
    # A client that is given its transport ignores the proxy variables. Plain HTTP is spared loading the certificates.
    verify = not endpoint.base_url.startswith("http:") and truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    direct = httpx.AsyncHTTPTransport(limits=_LIMITS, verify=verify) if endpoint.is_loopback else None
    try:
        client = httpx.AsyncClient(headers=headers, limits=_LIMITS, timeout=None, transport=direct, verify=verify)
    except ImportError:
        raise ValueError("The proxy variables name a SOCKS proxy. Install `httpx[socks]`, or unset them.") from None
    async with client, background() as tasks:
        yield ModelConnection(endpoint, client, tasks)
