"""Holds each write of a page, to keep its answer or to answer in its server's place."""

import base64
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

from anyio.abc import TaskGroup

from jevd.daemon.targets.browser.cdp import CdpError, Json, Session, Silent
from jevd.daemon.targets.writes import Answer, Keep, OnWrite, Write
from jevd.daemon.tasks import background

if TYPE_CHECKING:
    from jevd.daemon.targets.browser.window import Window

READS = ("GET", "HEAD", "OPTIONS", "PROPFIND", "REPORT", "SEARCH", "QUERY")  # as in page/work.js
_REPORTS = ("Ping", "CSPViolationReport")
_GRAPHQL = re.compile(r'"query"\s*:\s*"(?:\s|\\[nrt])*(query\b|mutation\b|\{)')
# The body is kept decoded. A cookie may hold the write itself, or lead into the session that has it.
_LEFT_OUT = ("content-encoding", "content-length", "transfer-encoding", "set-cookie")
_BODY_SECONDS = 10


def patterns_of(window: "Window") -> list[Json]:
    """The requests that the browser holds for jevd."""
    holds_all = window.writes or window.stubs
    return [{"urlPattern": "*"}] if holds_all else [{"resourceType": "Document"}, {"urlPattern": "file:*"}]


@asynccontextmanager
async def intercepting(window: "Window", on_write: OnWrite) -> AsyncIterator[None]:
    def sessions() -> list[Session]:
        return list({frame.session: None for tab in window.tabs for frame in tab.frames.values()})

    async with background() as tasks:
        window.writes = Writes(window, on_write, tasks)
        try:
            for session in sessions():
                with suppress(CdpError, Silent):  # the run meets the same fault
                    await session.call("Fetch.enable", window.patience, patterns=patterns_of(window))
            yield
        finally:
            window.writes = None
            for session in sessions():
                session.post("Fetch.enable", patterns=patterns_of(window))


class Writes:
    def __init__(self, window: "Window", on_write: OnWrite, tasks: TaskGroup) -> None:
        self._window = window
        self._on_write = on_write
        self._tasks = tasks
        self._sent: dict[str, tuple[Keep, int]] = {}  # with the number of the action in whose time it left

    def on_request(self, session: Session, event: Json) -> None:
        id_, request = event["requestId"], event["request"]
        fate = self._on_write(Write(request["method"], request["url"])) if _is_write(event) else None
        if isinstance(fate, Answer):
            session.post(
                "Fetch.fulfillRequest",
                requestId=id_,
                responseCode=fate.status,
                responsePhrase="Lost",  # the browser refuses a status for which it knows no phrase
                responseHeaders=[{"name": name, "value": value} for name, value in fate.headers],
                body=base64.b64encode(fate.body).decode(),
            )
            return
        if fate is not None:
            self._sent[id_] = fate, self._window.actions
        session.post("Fetch.continueRequest", requestId=id_, interceptResponse=fate is not None)

    def on_response(self, session: Session, event: Json) -> None:
        keep, action = self._sent.pop(event["requestId"], (None, 0))
        # A heartbeat is no write of the step during which it happens to leave.
        is_caused = self._window.wrote or action != self._window.actions
        if keep is not None and is_caused and 0 < event.get("responseStatusCode", 0) < 400:
            self._tasks.start_soon(self._keep, session, event, keep)
        else:
            session.post("Fetch.continueRequest", requestId=event["requestId"])

    async def _keep(self, session: Session, event: Json, keep: Keep) -> None:
        named = ((each["name"].lower(), each["value"]) for each in event.get("responseHeaders", ()))
        headers = tuple(each for each in named if each[0] not in _LEFT_OUT)
        answer = Answer(event["responseStatusCode"], headers, b"")
        try:
            if not answer.redirects and "event-stream" not in dict(headers).get("content-type", ""):
                with suppress(CdpError, Silent):
                    read = await session.call("Fetch.getResponseBody", _BODY_SECONDS, requestId=event["requestId"])
                    body = base64.b64decode(read["body"]) if read["base64Encoded"] else read["body"].encode()
                    answer = Answer(answer.status, headers, body)
            keep(answer)
        finally:
            session.post("Fetch.continueRequest", requestId=event["requestId"])


def is_response(event: Json) -> bool:
    return "responseStatusCode" in event or "responseErrorReason" in event


def _is_write(event: Json) -> bool:
    request = event["request"]
    operations = _GRAPHQL.findall(request.get("postData", ""))
    only_asks = bool(operations) and "mutation" not in operations
    return request["method"] not in READS and event["resourceType"] not in _REPORTS and not only_asks
