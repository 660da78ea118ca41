"""Answers the requests that a test has stubbed."""

import asyncio
import base64
from collections import Counter
from collections.abc import Callable, Sequence
from urllib.parse import unquote, urlsplit

import msgspec

from jevd.daemon.targets.browser.app_errors import request_words
from jevd.daemon.targets.browser.cdp import Json, Session
from jevd.protocol.events import RequestStubbed
from jevd.protocol.stubs import Stub
from jevd.protocol.wildcards import fits


class Stubs:
    def __init__(self, stubs: Sequence[Stub], notify: Callable[[RequestStubbed], None]) -> None:
        self._stubs = stubs
        self._notify = notify
        self._met: Counter[int] = Counter()
        self.answered: set[tuple[str, int]] = set()  # each request in words, with its status

    def __bool__(self) -> bool:
        return bool(self._stubs)

    def on_request(self, session: Session, event: Json, send: Callable[[], None]) -> None:
        """`send` lets it go to its server."""
        request = event["request"]
        headers = {name.lower(): value for name, value in request["headers"].items()}
        asked = headers.get("access-control-request-method") if request["method"] == "OPTIONS" else None
        fitting = [at for at, each in enumerate(self._stubs) if _fits(each, asked or request["method"], request["url"])]
        due = [self._stubs[at] for at in fitting if self._stubs[at].is_due(self._met[at])]
        if asked:  # the browser asks another origin first, whose server may not be there
            answers = due and due[0].answers
            return _answer(session, event, Stub(request="*", status=204), headers) if answers else send()
        self._met.update(fitting)
        if not due:
            return send()
        stub, words = due[0], request_words(request["method"], request["url"])
        if stub.answers:
            self.answered.add((words, 0 if stub.fail else stub.status or 200))
        self._notify(RequestStubbed(request=words, answer=stub.words))
        reply = (lambda: _answer(session, event, stub, headers)) if stub.answers else send
        asyncio.get_running_loop().call_later(stub.delay, reply)
        return None


def _fits(stub: Stub, method: str, url: str) -> bool:
    parts = urlsplit(url)
    origin = "" if stub.address.startswith("/") else f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
    query = f"?{parts.query}" if "?" in stub.address else ""
    return stub.method in (None, method) and fits(stub.address, unquote(origin + parts.path + query), unquote)


def _answer(session: Session, event: Json, stub: Stub, asked: dict[str, str]) -> None:
    if stub.fail:
        session.post("Fetch.failRequest", requestId=event["requestId"], errorReason="ConnectionFailed")
        return
    body = stub.body or "" if isinstance(stub.body, str | None) else msgspec.json.encode(stub.body).decode()
    headers = {
        "content-type": "text/plain; charset=utf-8" if isinstance(stub.body, str | None) else "application/json",
        "cache-control": "no-store",
        "access-control-allow-origin": asked.get("origin", "*"),
        "access-control-allow-credentials": "true",
        "access-control-allow-methods": asked.get("access-control-request-method", "*"),
        "access-control-allow-headers": asked.get("access-control-request-headers", "*"),
        "access-control-max-age": "0",
    } | {name.lower(): value for name, value in stub.headers.items()}
    session.post(
        "Fetch.fulfillRequest",
        requestId=event["requestId"],
        responseCode=stub.status or 200,
        responsePhrase="Stubbed",  # the browser refuses a status for which it knows no phrase
        responseHeaders=[{"name": name, "value": value} for name, value in headers.items()],
        body=base64.b64encode(body.encode()).decode(),
    )
