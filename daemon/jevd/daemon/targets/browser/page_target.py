"""A web page as a target."""

import base64
import io
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import replace
from typing import Any

import anyio
import msgspec

from jevd.daemon.core.screen import Screen
from jevd.daemon.targets.browser import actions, gestures, navigating, sign_in, writes
from jevd.daemon.targets.browser.addresses import without_password
from jevd.daemon.targets.browser.browser import Browser
from jevd.daemon.targets.browser.cdp import CdpError, Silent
from jevd.daemon.targets.browser.dialogs import DialogOpen
from jevd.daemon.targets.browser.drawn import places_on
from jevd.daemon.targets.browser.observe import Reading, read_tab
from jevd.daemon.targets.browser.settle import arrival, settle
from jevd.daemon.targets.browser.tab import ScriptFailed, Tab
from jevd.daemon.targets.browser.window import DEFAULT_VIEWPORT, Window
from jevd.daemon.targets.target import Action, Address, Done, Notify, Outcome, Stale, TargetError, Unreadable
from jevd.daemon.targets.writes import OnWrite
from jevd.protocol.events import TargetRestarted
from jevd.protocol.literals import Operation
from jevd.protocol.origins import origin_of
from jevd.protocol.requests import BrowserOptions
from jevd.protocol.results import Screenshot
from jevd.protocol.screen import Bounds, Control, Text

_SCRIPT_SECONDS = 5


class PageTarget:
    sight = "page"
    notes: Sequence[str] = ()
    operations: frozenset[Operation] = frozenset({*gestures.ON_CONTROL, *gestures.ON_PAGE})

    def __init__(
        self,
        address: Address,
        options: BrowserOptions,
        notify: Notify,
        new_window: Callable[[], Awaitable[tuple[Browser, Window]]],
    ) -> None:
        self.generation = 0
        self._address = address
        self._options = options
        self._notify = notify
        self._new_window = new_window
        self._held: tuple[Browser, Window] | None = None
        self._origins: frozenset[str] | None = None
        self._own_origin = address.origin
        self._detour: str | None = None  # where the first address led, to follow once the run's origins are known
        self._last: tuple[Reading, Screen] = (Reading(), Screen())

    @property
    def window(self) -> Window:
        if self._held is None:
            raise TargetError("tab_closed", "The target was closed.")
        return self._held[1]

    @property
    def broken(self) -> bool:
        return self._held is None or self.window.error is not None

    @property
    def connected(self) -> bool:
        return not self.broken

    async def start(self) -> None:
        held = await self._new_window()
        self.close()
        self._held = held
        window = self.window
        window.use(self._options, self._notify)
        window.fence.files = self._address.raw.startswith("file:")
        if self._options.sign_in_state is not None:
            await sign_in.restore(window, self._options.sign_in_state)
        if window.context is None:
            self._own_origin = origin_of(window.tab.url)
        else:
            window.fence.origins = frozenset(filter(None, [self._own_origin]))
            await navigating.navigate(window.tab, self._address.raw)
        await self._settle()
        self._detour, window.fence.refused = window.fence.refused, None
        window.fence.origins = self._origins
        if window.tab.failure:
            raise navigating.load_failure(window.tab.url, window.tab.failure)

    def close(self) -> None:
        if self._held:
            self._held[0].close(self._held[1])
            self._held = None

    @asynccontextmanager
    async def driving(self, origins: frozenset[str]) -> AsyncIterator[None]:
        if self.window.context is None and self._own_origin:
            origins |= {self._own_origin}
        self.window.set_asleep(False)
        self.window.fence.origins = self._origins = origins
        self.window.fence.refused = None
        self.window.acting = self.window.wrote = False
        self.window.downloads.ended.clear()
        try:
            if self.window.tab.failure:  # left by an earlier run, and the app may be back
                await self.reload()
            yield
        finally:
            self._origins = None
            if self._held:
                self.window.fence.origins = self.window.fence.refused = None
                self.window.locators = {}

    def sleep(self) -> None:
        if self._held and self.window.exclusive:  # a person may want to try a page that can be seen
            self.window.set_asleep(True)

    def locate(self, selectors: Mapping[str, str]) -> None:
        self.window.locators = selectors

    def intercepting(self, on_write: OnWrite) -> AbstractAsyncContextManager[None]:
        return writes.intercepting(self.window, on_write)

    async def _tab(self) -> Tab:
        """The tab in front, with its page in place."""
        if self._detour:
            url, self._detour = self._detour, None
            await navigating.navigate(self.window.tab, url)
            await self._settle()
        tab = await arrival(self.window)
        self.window.fence.raise_if_refused()
        if tab.failure:
            raise navigating.load_failure(tab.url, tab.failure)
        return tab

    async def observe(self) -> Screen:
        deadline = time.monotonic() + self.window.settings.load_seconds
        while True:
            tab = await self._tab()
            if tab.dialog:
                screen = tab.dialog.screen(self._last[1].title, without_password(tab.url), self._last[1])
                return replace(screen, generation=self.generation, wrote=self.window.wrote)
            try:
                return self._screen(tab, await read_tab(tab.main))
            except (CdpError, DialogOpen):  # the document went away, or stopped to ask
                if time.monotonic() > deadline:
                    raise TargetError("load_timeout", "The page keeps navigating. Look for a redirect loop.") from None
                await anyio.sleep(0.005)
            except ScriptFailed as error:
                raise _unreadable(error) from None

    def _screen(self, tab: Tab, reading: Reading) -> Screen:
        downloads, is_downloading = tuple(self.window.downloads.ended), bool(self.window.downloads.under_way)
        fresh = (each for each in downloads if each.id in self.window.downloaded and not each.is_broken)
        told = tuple(Text(f"The browser began to download {each.name}", "status") for each in fresh)
        busy = reading.busy or is_downloading
        read, last = self._last
        fault = f"the page was answered {tab.status}" if tab.status >= 400 else self.window.errors.failed_read
        tabs = self.window.tab_names()
        if (
            reading is read
            and len(last.texts) == len(reading.texts) + len(told)
            and (last.wrote, last.fault, last.busy, last.downloads) == (self.window.wrote, fault, busy, downloads)
            and (last.tabs, last.was_refused, last.echoes) == (tabs, self.window.errors.was_refused, self.window.echoes)
        ):
            return last
        screen = Screen(
            controls=reading.controls,
            texts=reading.texts + told,
            scrollables=reading.scrollables,
            title=reading.title,
            url=without_password(reading.url),
            viewport=reading.viewport,
            busy=busy,
            downloads=downloads,
            wrote=self.window.wrote,
            can_go_back=reading.can_go_back or tab is not self.window.tabs[0],
            tabs=tabs,
            tab=self.window.tabs.index(tab) if tab in self.window.tabs else 0,
            blind_spots=reading.blind_spots,
            fault=fault,
            was_refused=self.window.errors.was_refused,
            echoes=self.window.echoes,
            generation=self.generation,
        )
        self._last = reading, screen
        return screen

    async def act(self, action: Action) -> Outcome:
        tab, control = await self._tab(), action.control
        if action.screen.generation != self.generation:
            return Stale("the page was opened anew")
        self.window.acting, self.window.wrote = True, False
        try:
            if tab.dialog:
                return await actions.answer_dialog(tab, tab.dialog, action)
            if control is None or action.operation not in gestures.ON_CONTROL:
                return await gestures.ON_PAGE[action.operation](tab, action)
            outcome = await gestures.ON_CONTROL[action.operation](tab, action, control)
        except ScriptFailed as error:
            raise _unreadable(error) from None
        except Silent:
            raise self.window.hung(tab) from None
        if outcome == Done() and control.href and action.operation != "drag":
            await self._await_link(tab)
        return outcome

    async def _await_link(self, tab: Tab) -> None:
        """Only the answer to its request says whether a link is a page or a download."""
        with suppress(CdpError, DialogOpen, TargetError):  # the next call meets the same fault
            await tab.main.evaluate("0")
            await self.window.changed.until(lambda: not tab.main.navigating or tab.dialog, 1)

    async def settle(self) -> None:
        actions_before = self.window.actions
        await self._settle()
        self.window.acting &= self.window.actions != actions_before
        await self.window.errors.settled()
        self.window.fence.raise_if_refused()

    async def _settle(self) -> None:
        try:
            await settle(self.window)
        except ScriptFailed as error:
            raise _unreadable(error) from None

    async def places_of(self, items: Sequence[Control | Text]) -> Sequence[Bounds] | None:
        return await places_on(self.window.tab, items)

    async def screenshot(self, *, lossless: bool = False) -> Screenshot:
        kind = "png" if lossless else "jpeg"
        for _ in range(3):
            tab = await arrival(self.window)
            if tab.dialog:
                break
            with suppress(CdpError, DialogOpen, Silent):  # a capture is dropped when its document goes
                picture = await tab.call("Page.captureScreenshot", None, 5, format=kind, quality=80)
                return Screenshot(media_type=f"image/{kind}", data=base64.b64decode(picture["data"]))
        return await anyio.to_thread.run_sync(self._stand_in_picture)

    def _stand_in_picture(self) -> Screenshot:
        from PIL import Image, ImageDraw  # slow to import, and seldom needed

        size = self._options.viewport or DEFAULT_VIEWPORT
        image, data = Image.new("RGB", (size.width, size.height), "#eeeeee"), io.BytesIO()
        ImageDraw.Draw(image).text(
            (24, 24), "No picture: the page is showing a native dialog, or is not drawing.", "black"
        )
        image.save(data, "PNG")
        return Screenshot(media_type="image/png", data=data.getvalue())

    async def reload(self) -> None:
        await navigating.reload(self.window.tab)
        await self.settle()

    async def refresh(self) -> None:
        await self.reload()

    async def restart(self) -> None:
        began = time.perf_counter()
        self.generation += 1
        await (self.start() if self.window.context else self.reload())
        self._notify(TargetRestarted(cause="it was asked for", ms=round((time.perf_counter() - began) * 1000, 1)))

    async def read_script(self, script: str, values: Mapping[str, str]) -> Any:
        # In a block, so that the script may be statements too; the block's value is that of the last.
        body = f"({script}\n)" if script.lstrip().startswith("{") else script
        scope = (
            f"const values = JSON.parse({msgspec.json.encode(msgspec.json.encode(dict(values)).decode()).decode()});"
        )
        tab = await self._tab()
        try:
            result = await tab.main.evaluate(
                f"{{ {scope}\n{body}\n}}", _SCRIPT_SECONDS + 1, timeout=_SCRIPT_SECONDS * 1000
            )
        except ScriptFailed as error:
            raise Unreadable(f"the script threw {str(error).splitlines()[0]}") from None
        except DialogOpen:
            raise Unreadable("the page is showing a dialog") from None
        except Silent:
            raise Unreadable(f"the script gave no value within {_SCRIPT_SECONDS} s") from None
        except CdpError as error:
            raise Unreadable(f"the script gave no JSON value ({error})") from None
        if result.get("unserializableValue") == "-0":
            return 0
        if "unserializableValue" in result or result["type"] == "function":
            raise Unreadable(f"the script gave {result.get('unserializableValue', 'a function')}, which is not JSON")
        return result.get("value")

    async def read_state(self, extension: str) -> Any:
        raise Unreadable("a web page has no service extensions; use a `script` check")

    @property
    def user_agent(self) -> str:
        return self._held[0].version["userAgent"] if self._held else ""

    async def cookies_for(self, url: str) -> str:
        if origin_of(url) not in (self._origins or {self._own_origin}):
            return ""
        try:  # the browser answers this itself, so a dialog is not in the way
            found = await self.window.tab.session.call("Network.getCookies", self.window.patience, urls=[url])
        except (CdpError, Silent):
            raise TargetError("tab_busy", "The page's cookies cannot be read. Run again.") from None
        return "; ".join(f"{each['name']}={each['value']}" for each in found["cookies"] if each["value"].isascii())

    async def sign_in_state(self) -> dict[str, Any]:
        await self._tab()
        try:
            return await sign_in.save(self.window)
        except (CdpError, DialogOpen, Silent):
            raise TargetError("tab_busy", "The page cannot be asked now. Close its dialog, and try again.") from None


def _unreadable(error: ScriptFailed) -> TargetError:
    return TargetError("page_unreadable", f"The page could not be read: {error}. Please report this with the page.")
