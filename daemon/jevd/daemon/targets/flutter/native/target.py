"""An app on a phone. Under a system dialog it still draws and takes jevd's taps, though no finger could reach it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import anyio

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.screen import Screen
from jevd.daemon.targets.flutter.native.android import Android
from jevd.daemon.targets.flutter.native.dialogs import Window, is_native, read_window
from jevd.daemon.targets.flutter.target import FlutterTarget
from jevd.daemon.targets.flutter.vm import Closed, RpcError
from jevd.daemon.targets.target import Action, Done, Outcome, Stale, TargetError
from jevd.protocol.results import Screenshot
from jevd.protocol.screen import Bounds, Control, Text

_PASSING_SECONDS = 2  # an app is also inactive for a moment as it starts, and as a dialog leaves
_KEPT_SECONDS = 1  # reading a window takes longer than this
_POLL_SECONDS = 0.05
_MOST_IN_A_ROW = 5
_BACK_KEY = "4"


async def process_of(app: FlutterTarget, seconds: float) -> tuple[str, int]:
    """The operating system and process id of the app. Flutter's own idea of its platform can be overridden."""
    with suppress(Closed, RpcError, TimeoutError):
        if vm := app.connection.vm:
            described = await vm.call("getVM", {}, seconds)
            return str(described.get("operatingSystem")), int(described.get("pid", 0))
    raise TargetError("target_unresponsive", "The app did not say which system it runs on. Try again.")


class PhoneTarget:
    """With no `android` it is an iPhone, whose dialogs can be noticed and not read."""

    def __init__(self, app: FlutterTarget, android: Android | None) -> None:
        app.is_on_a_phone = True
        self._app = app
        self._android = android
        self._reading = anyio.Lock()  # a device serves one reader of its windows at a time
        self._read: tuple[Window, float] | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._app, name)

    async def observe(self) -> Screen:
        screen, dialog = await self._look()
        return dialog.screen(screen) if dialog else screen

    async def act(self, action: Action) -> Outcome:
        self._read = None
        screen, dialog = await self._look()
        is_for_a_dialog = is_native(action.screen)
        if dialog is None:
            return Stale("the system dialog has gone") if is_for_a_dialog else await self._app.act(action)
        if dialog.screen(screen).fingerprint != action.screen.fingerprint:
            return Stale("another system dialog came up" if is_for_a_dialog else "a system dialog covers the app")
        if action.control is None or action.operation not in ("tap", "toggle"):
            raise _stop(f"A system dialog covers the app, and jevd can only tap its buttons ({action.operation}).")
        assert self._android is not None
        try:
            await self._android.input("tap", *map(str, dialog.spots[action.control.id]))
        finally:
            self._read = None
        await self._until_active()
        return Done()

    async def restart(self) -> None:
        """A request for a permission outlives the code that made it, and would lie over the next test."""
        for _ in range(_MOST_IN_A_ROW):
            with suppress(RunEnded):  # the restart may be what mends the app
                if self._android and await self._app.is_inactive() and (await self._window()).asks_permission:
                    await self._android.input("keyevent", _BACK_KEY)
                    self._read = None
                    await self._until_active()
                    continue
            break
        await self._app.restart()

    async def refresh(self) -> None:
        await self.restart()

    async def screenshot(self, *, lossless: bool = False) -> Screenshot:
        """The app's picture would not show the dialog, and what it does show was not searched for secrets."""
        if await self._app.is_inactive():
            raise _stop("A system dialog covers the app, and jevd cannot take a picture of that.")
        return await self._app.screenshot(lossless=lossless)

    async def places_of(self, items: Sequence[Control | Text]) -> Sequence[Bounds] | None:
        return None if await self._app.is_inactive() else await self._app.places_of(items)

    async def _look(self) -> tuple[Screen, Window | None]:
        deadline, looks = anyio.current_time() + _PASSING_SECONDS, 0
        while True:
            screen = await self._app.observe()
            if not self._app.was_inactive:
                self._read = None
                return screen, None
            window, failure = None, None
            try:
                window = await self._window() if self._android else None
            except TargetError as error:
                failure = TargetError(error.reason, f"A system dialog covers the app. {error.advice}")
            if window and window.is_a_dialog:
                return screen, window
            looks += 1  # one may have been of a window on its way out
            if looks > 1 and anyio.current_time() > deadline and await self._app.is_inactive():
                raise failure or await self._out_of_reach(window)
            await anyio.sleep(_POLL_SECONDS)

    async def _window(self) -> Window:
        assert self._android is not None
        async with self._reading:
            if self._read is None or anyio.current_time() > self._read[1] + _KEPT_SECONDS:
                self._read = read_window(await self._android.window()), anyio.current_time()
            return self._read[0]

    async def _until_active(self) -> None:
        """Not for long, since another dialog may have taken the place of the last."""
        deadline = anyio.current_time() + _KEPT_SECONDS
        while anyio.current_time() < deadline and await self._app.is_inactive():  # noqa: ASYNC110
            await anyio.sleep(_POLL_SECONDS)

    async def _out_of_reach(self, window: Window | None) -> RunEnded:
        if window is None or self._android is None:
            return _stop(
                "A system dialog covers the app, and jevd cannot read one on iOS. Answer it by hand. On a simulator, "
                "`permissions` grants most of them beforehand."
            )
        whose = "A native window of its own" if window.package == await self._android.package() else window.package
        return _stop(f"{whose or 'Something'} covers the app, and is no dialog that jevd can answer. Close it by hand.")


def _stop(advice: str) -> RunEnded:
    return RunEnded("stopped", "system_dialog", advice)
