"""A window's uncaught errors and failed requests, and which of them a step caused."""

import re
from collections.abc import Callable

import anyio

from jevd.daemon.targets.browser.addresses import without_password
from jevd.daemon.targets.browser.cdp import Json
from jevd.daemon.targets.browser.writes import READS
from jevd.protocol.events import AppError

_MOST_PER_ACTION = 20
_MOST_NOISES = 200
# Chromium tells of a late handler in a task of its own, which may run after the page has come to rest.
_REVOKING_SECONDS = 0.25


def request_words(method: str, url: str) -> str:
    return f"{method} {without_password(re.split('[?#]', url)[0])}"


class AppErrors:
    def __init__(
        self, notify: Callable[[AppError], None], is_acting: Callable[[], bool], is_stubbed: Callable[[str, int], bool]
    ) -> None:
        self.blame: str | None = None  # the page script's word on the error that the browser reports next
        self.failed_read: str | None = None  # of the page's own data or scripts, since the last action
        self.was_refused = False  # a write of the last action
        self._notify = notify
        self._is_acting = is_acting
        self._is_stubbed = is_stubbed
        self._told = {False: 0, True: 0}  # by whether they break, so that noise cannot crowd those out
        self._noises: set[tuple[str, int, int]] = set()
        self._rejections: dict[int, AppError] = {}  # the page may yet handle these, so they wait until it has settled

    def begin_action(self) -> None:
        self._told, self.failed_read, self.was_refused = {False: 0, True: 0}, None, False

    def thrown(self, message: str, details: Json) -> None:
        blame, self.blame = self.blame, None
        # With its place in the code, as two faults may have one wording.
        mark = (re.sub(r"\d+", "", message.partition("\n")[0]), details["lineNumber"], details["columnNumber"])
        is_likely = blame == "likely" or (blame == "load" and self._is_acting())
        breaks = blame == "step" or (is_likely and mark not in self._noises)
        if not breaks and len(self._noises) < _MOST_NOISES:
            self._noises.add(mark)
        error = AppError(message=message, breaks=breaks)
        if breaks and self._is_acting() and "(in promise)" in details["text"]:
            self._rejections[details["exceptionId"]] = error
        else:
            self._tell(error)

    def revoked(self, event: Json) -> None:
        self._rejections.pop(event["exceptionId"], None)

    async def settled(self) -> None:
        if self._rejections:
            await anyio.sleep(_REVOKING_SECONDS)
        rejections, self._rejections = self._rejections, {}
        for error in rejections.values():
            self._tell(error)

    def failed(self, method: str, url: str, status: int, *, by_step: bool, is_for_page: bool = False) -> None:
        request = request_words(method, url)
        if self._is_stubbed(request, status):
            return
        message = f"{request} was answered {status}" if status else f"{request} got no answer"
        self.was_refused |= by_step and method.upper() not in READS
        if is_for_page and (status >= 500 or not status):
            self.failed_read = "a request for the page's data or code failed"
        self._tell(AppError(message=message, request=request, breaks=by_step and status >= 500))

    def _tell(self, error: AppError) -> None:
        self._told[error.breaks] += 1
        if self._told[error.breaks] <= _MOST_PER_ACTION:
            self._notify(error)
