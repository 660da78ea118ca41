"""Reads the app's back end for `http` checks."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from urllib.parse import urljoin, urlsplit

import anyio

from jevd.daemon.core.limits import MEGABYTE
from jevd.daemon.targets.target import TargetError, Unreadable
from jevd.protocol.origins import origin_of

if TYPE_CHECKING:
    import httpx

_SECONDS = 10
_MOST_BYTES = 16 * MEGABYTE
_MOST_REDIRECTS = 10
_ASKS_FOR_A_PASSWORD = re.compile(r"""type=["']?password""", re.IGNORECASE)
_SIGN_IN_PATH = re.compile(
    r"(?<![a-z])(log|sign)[-_]?(in|on)(?![a-z])|/(sso|o?auth2?|authorize|authenticate)\b", re.IGNORECASE
)
_HOW_TO_SIGN_IN = "sign in on the page first, or give the check `headers`"


class BackendFault(Unreadable):
    """The back end failed to answer properly, which says nothing about the app's state."""


class SignedOut(Unreadable):
    """The back end does not know who asks."""


@dataclass(frozen=True)
class Request:
    url: str
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)  # they go to its own origin alone
    needs_json: bool = False


class Backend:
    def __init__(self) -> None:
        self._client: httpx.AsyncClient | None = None

    async def get(self, request: Request) -> Any:
        """The JSON body, or the text of one that need not be JSON."""
        # Importing httpx and loading certificates takes 0.1 s, which most daemons never need.
        import httpx

        try:
            with anyio.fail_after(_SECONDS):
                url, response, body = await self._follow(request)
        except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
            cause, where = str(error) or f"no answer in {_SECONDS} s", _host(request.url)
            advice = f"The `http` check cannot reach {where} ({cause}). Is the back end running at that address?"
            raise TargetError("check_unreachable", advice) from None
        status = f"HTTP {response.status_code} from {_host(url)}"
        if response.status_code in (401, 403):
            raise SignedOut(f"{status}; {_HOW_TO_SIGN_IN}")
        if not response.is_success:
            raise (Unreadable if response.status_code in (404, 410) else BackendFault)(status)
        path, text = urlsplit(url).path, body.decode(errors="replace").strip()
        is_of_signing_in = len(_SIGN_IN_PATH.findall(path)) > len(_SIGN_IN_PATH.findall(urlsplit(request.url).path))
        if url != request.url and (is_of_signing_in or _ASKS_FOR_A_PASSWORD.search(text)):
            raise SignedOut(f"a redirect to the sign-in page {path}; {_HOW_TO_SIGN_IN}")
        with suppress(ValueError):
            return json.loads(body)
        if request.needs_json:
            kind = response.headers.get("content-type", "").partition(";")[0] or "a reply"
            raise BackendFault(f"{path} gave {kind if text else 'an empty reply'}, which is not JSON")
        return text

    async def _follow(self, request: Request) -> tuple[str, "httpx.Response", bytes]:
        import httpx

        self._client = self._client or httpx.AsyncClient(trust_env=False, timeout=None)
        url, cookies = request.url, httpx.Cookies()  # its own, as runs share the client
        for _ in range(_MOST_REDIRECTS):
            headers = httpx.Headers({"Accept": "application/json"})
            headers.update(request.headers if origin_of(url) == origin_of(request.url) else {})
            asked = httpx.Request("GET", url, headers=headers, cookies=cookies)
            response = await self._client.send(asked, stream=True)
            try:
                cookies.extract_cookies(response)
                if not response.has_redirect_location:
                    return url, response, await _body_of(response)
            finally:
                self._client.cookies.clear()
                await response.aclose()
            url = urljoin(url, response.headers["location"])
        raise BackendFault(f"{_host(url)} keeps redirecting")

    async def close(self) -> None:
        if self._client is not None:
            await self._client.aclose()


async def _body_of(response: "httpx.Response") -> bytes:
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > _MOST_BYTES:
            raise BackendFault(f"{response.url.host} answered with more than {_MOST_BYTES // MEGABYTE} MB")
    return bytes(body)


def _host(url: str) -> str:
    return urlsplit(url).netloc.rpartition("@")[2]
