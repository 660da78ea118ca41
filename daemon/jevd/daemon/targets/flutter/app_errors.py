"""The errors that an app reports, each as one line, and which of them a step caused."""

import math
import re

import anyio

from jevd.daemon.language.text import squeeze
from jevd.daemon.targets.flutter.vm import Json
from jevd.protocol.events import AppError

RED_BOX = "a widget failed to build, and Flutter shows its red error box"

_OWN_CALLS = ('service extension callback for "ext.flutter.marionette.', 'service extension callback for "ext.jevd.')
# The app works on after these: a picture that did not load, and a layout that does not fit.
_HARMLESS = re.compile(r"^Exception caught by image resource service|: A Render\w+ overflowed by")
_OF_A_TAP = "Exception caught by gesture"
_MOST_PER_ACTION = 20
_MOST_NOISES = 200
# An error that comes by itself comes again. One from long ago may be of a tap by hand, on the button under test.
_NOISE_SECONDS = 10


class AppErrors:
    """Nothing ties an error to the tap that began an `async` handler, so they go by when they come."""

    def __init__(self, seconds_after: float) -> None:
        self._seconds_after = seconds_after
        self._until = -math.inf  # the end of the last action's time
        self._noises: dict[str, float] = {}
        self._of_action: set[str] = set()

    def begin_action(self) -> None:
        self._until, self._of_action = math.inf, set()

    def settled(self) -> None:
        self._until = min(self._until, anyio.current_time() + self._seconds_after)

    def end_run(self) -> None:
        self._until = -math.inf

    def judge(self, message: str) -> AppError:
        now, mark = anyio.current_time(), re.sub(r"\d+", "", message)
        is_noise = now - self._noises.get(mark, -math.inf) < _NOISE_SECONDS and not message.startswith(_OF_A_TAP)
        if now > self._until or is_noise:
            self._noises = dict([*self._noises.items()][-_MOST_NOISES:]) | {mark: now}
            return AppError(message=message)
        if _HARMLESS.search(message) or mark in self._of_action or len(self._of_action) >= _MOST_PER_ACTION:
            return AppError(message=message)
        self._of_action.add(mark)
        return AppError(message=message, breaks=True)

    def red_box(self) -> AppError | None:
        """For one that has just appeared. An app with a `FlutterError.onError` of its own reports nothing else."""
        return None if self._of_action or anyio.current_time() > self._until else self.judge(RED_BOX)


def message_in(event: Json) -> str | None:
    """Flutter reports what its own callbacks throw, unless the app forbids it. The probe reports the rest."""
    data = event.get("extensionData", {})
    if event.get("extensionKind") == "jevd.Error":
        return squeeze(f"Unhandled exception: {data.get('message')}")
    return message_of(data) if event.get("extensionKind") in ("Flutter.Error", "jevd.FlutterError") else None


def message_of(error: Json) -> str | None:
    """None for a failure of one of jevd's own calls, which Flutter reports in the same way."""
    parts = [each for each in error.get("properties", []) if isinstance(each, dict)]
    if any(call in str(part.get("description")) for part in parts for call in _OWN_CALLS):
        return None
    summary = next((part.get("description") for part in parts if part.get("type") == "ErrorSummary"), None)
    # It is not shortened here: half of a secret would slip past the redactor.
    detail = summary or str(error.get("renderedErrorText", "")).strip().partition("\n")[0]
    return squeeze(f"{error.get('description', 'Exception')}: {detail}")
