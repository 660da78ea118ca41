"""One running browser, which hands out windows and gives each new tab to its own."""

import sys
from contextlib import suppress
from pathlib import Path

import anyio

from jevd.daemon.targets.browser.cdp import CdpConnection, CdpError, Json, Silent
from jevd.daemon.targets.browser.downloads import Downloads
from jevd.daemon.targets.browser.fence import Fence
from jevd.daemon.targets.browser.settings import BrowserSettings
from jevd.daemon.targets.browser.window import Window
from jevd.daemon.targets.target import TargetError

# Even a headless window draws its toolbar anew for each page, unless it fills the screen. Tried on Linux only.
_WITHOUT_TOOLBAR = {"newWindow": True, "windowState": "fullscreen"} if sys.platform == "linux" else {}


class Browser:
    def __init__(
        self,
        connection: CdpConnection,
        settings: BrowserSettings,
        home: Path,
        *,
        headed: bool,
        downloads: Path | None = None,
    ) -> None:
        self.root = connection.root
        self.version: Json = {}
        self.windows: list[Window] = []
        self.ended = anyio.Event()
        self._settings = settings
        self._home = home
        self._headed = headed
        self._downloads = downloads  # None for a user's own browser
        self._wanted: dict[str, Window] = {}  # by the id of a user's tab
        self.root.handlers = {
            "Target.attachedToTarget": self._on_attached,
            "Browser.downloadWillBegin": self._on_download,
            "Browser.downloadProgress": self._on_download_progress,
        }
        self.root.on_detach = self.ended.set

    async def call(self, method: str, **params: object) -> Json:
        try:
            return await self.root.call(method, max(self._settings.answer_seconds, 20), **params)
        except Silent:
            self.root.connection.close()
        except CdpError as error:
            if self.root.attached:
                raise TargetError(
                    "browser_failed", f"The browser refused {method}: {error}. Update Chromium."
                ) from None
        raise TargetError("browser_died", "The browser exited or stopped answering. Run again: jevd starts a new one.")

    async def start(self) -> None:
        self.version = await self.call("Browser.getVersion")
        await self._watch_tabs()

    async def _watch_tabs(self) -> None:
        await self.call(
            "Target.setAutoAttach",
            autoAttach=True,
            waitForDebuggerOnStart=True,
            flatten=True,
            filter=[{"type": "page"}],
        )

    def _on_attached(self, event: Json) -> None:
        about = event["targetInfo"]
        session = self.root.connection.session(event["sessionId"])
        window = self._wanted.pop(about["targetId"], None) or next(
            (
                each
                for each in self.windows
                if (each.context and each.context == about.get("browserContextId"))
                or (event["waitingForDebugger"] and any(tab.id == about.get("openerId") for tab in each.tabs))
            ),
            None,
        )
        if window:
            window.adopt(session, about)
        else:
            session.post("Runtime.runIfWaitingForDebugger")
            self.root.post("Target.detachFromTarget", sessionId=session.id)

    def _on_download(self, event: Json) -> None:
        for window in self.windows:
            window.on_download(event)

    def _on_download_progress(self, event: Json) -> None:
        for window in self.windows:
            window.downloads.on_progress(event)
            window.changed.fire()

    def _window(self, context: str | None) -> Window:
        downloads = Downloads(self.root, context, self._downloads, self._settings.download_bytes)
        downloads.watch()
        window = Window(self.root, context, self._settings, Fence(self._home), downloads, headed=self._headed)
        self.windows.append(window)
        return window

    async def new_window(self) -> Window:
        """A fresh context with one blank tab."""
        # Shielded, because a context whose id is not heard could never be closed.
        with anyio.CancelScope(shield=True):
            context = (await self.call("Target.createBrowserContext", disposeOnDetach=True))["browserContextId"]
        window = self._window(context)
        try:
            shape = {} if self._headed else _WITHOUT_TOOLBAR
            await self.call("Target.createTarget", url="about:blank", browserContextId=context, **shape)
            await self._await_tab(window)
        except BaseException:
            self.close(window)
            raise
        return window

    async def borrow_window(self, wanted: str) -> Window:
        """The user's foremost tab on the web whose address or title holds `wanted`."""
        tabs = [
            each
            for each in (await self.call("Target.getTargets"))["targetInfos"]
            if each["type"] == "page" and each["url"].startswith(("http:", "https:"))
            if wanted in each["url"] or wanted in each["title"]
        ]
        if not tabs:
            what = f'whose address or title holds "{wanted}"' if wanted else "that shows a web page"
            raise TargetError("no_tab", f"The browser has no tab {what}. Open the app in it first.")
        window = self._wanted[tabs[0]["targetId"]] = self._window(None)
        await self.call("Target.attachToTarget", targetId=tabs[0]["targetId"], flatten=True)
        await self._await_tab(window)
        window.tab.session.post("Page.bringToFront")
        await window.tab.main.evaluate("__jevd.adoptListeners(getEventListeners)", includeCommandLineAPI=True)
        return window

    async def _await_tab(self, window: Window) -> None:
        await window.changed.until(
            lambda: window.error or (window.tabs and window.tabs[0].main.context), self._settings.load_seconds + 20
        )
        window.raise_if_broken()
        if not window.tabs or not window.tabs[0].main.context:
            raise TargetError("tab_hung", "The browser's tab does not answer. Close any dialog in it, and run again.")

    def close(self, window: Window) -> None:
        """Returns at once; the browser does the work in its own time."""
        window.notify = None
        window.fail("tab_closed", "The target was closed.")
        with suppress(ValueError):
            self.windows.remove(window)
        if window.context:
            self.root.post("Target.disposeBrowserContext", browserContextId=window.context)
        for tab in list(window.tabs):
            tab.session.detach()
