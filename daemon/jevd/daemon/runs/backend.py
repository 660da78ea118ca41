"""Reads the app's back end for `http` checks."""

import json
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import anyio

from jevd.daemon.core.limits import MEGABYTE
from jevd.daemon.targets.target import TargetError, Unreadable

if TYPE_CHECKING:
    import httpx

_SECONDS = 10
_MOST_BYTES = 16 * MEGABYTE


class BackendFault(Unreadable):
    """The back end failed to answer properly, which says nothing about the app's state."""


class Backend:
    def __init__(self) -> None:
        self._client: httpx.AsyncClient | None = None

    async def get(self, url: str) -> Any:
        """The JSON body, or the text of one that is not JSON."""
        # Importing httpx and loading certificates takes 0.1 s, which most daemons never need.
        import httpx

        self._client = self._client or httpx.AsyncClient(trust_env=False, follow_redirects=True, timeout=None)
        self._client.cookies.clear()
        where = urlsplit(url).netloc.rpartition("@")[2]
        try:
            with anyio.fail_after(_SECONDS):
                async with self._client.stream("GET", url, headers={"Accept": "application/json"}) as response:
                    if not response.is_success:
                        kind = Unreadable if response.status_code in (404, 410) else BackendFault
                        raise kind(f"HTTP {response.status_code} from {where}")
                    body = bytearray()
                    async for chunk in response.aiter_bytes():
                        body += chunk
                        if len(body) > _MOST_BYTES:
                            raise BackendFault(f"{where} answered with more than {_MOST_BYTES // MEGABYTE} MB")
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
            cause = str(error) or f"no answer in {_SECONDS} s"
            advice = f"The `http` check cannot reach {where} ({cause}). Is the back end running at that address?"
            raise TargetError("check_unreachable", advice) from None
        try:
            return json.loads(body)
        except ValueError:
            return body.decode(errors="replace").strip()

    async def close(self) -> None:
        if self._client is not None:
            await self._client.aclose()
