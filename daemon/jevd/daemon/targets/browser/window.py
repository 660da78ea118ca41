"""The tabs of one target: the first, and the pop-ups that it opens."""

import time
from collections.abc import Callable, Mapping
from functools import partial

from jevd.daemon.targets.browser.app_errors import AppErrors
from jevd.daemon.targets.browser.cdp import Json, Session, Signal
from jevd.daemon.targets.browser.downloads import Downloads
from jevd.daemon.targets.browser.fence import Fence
from jevd.daemon.targets.browser.settings import BrowserSettings
from jevd.daemon.targets.browser.stubs import Stubs
from jevd.daemon.targets.browser.tab import Tab
from jevd.daemon.targets.browser.writes import Writes, patterns_of
from jevd.daemon.targets.target import Notify, TargetError
from jevd.protocol.events import TargetEvent, TargetLost
from jevd.protocol.reasons import Reason
from jevd.protocol.requests import BrowserOptions, Viewport

DEFAULT_VIEWPORT = Viewport(width=1280, height=800)
_MOST_TABS = 20


class Window:
    """`context` is its own browser context, or None among the tabs of a user's browser."""

    def __init__(
        self,
        root: Session,
        context: str | None,
        settings: BrowserSettings,
        fence: Fence,
        downloads: Downloads,
        *,
        headed: bool,
    ):
        self.root = root
        self.context = context
        self.settings = settings
        self.fence = fence
        self.exclusive = context is not None and not headed
        self.options = BrowserOptions()
        self.notify: Notify | None = None
        self.tabs: list[Tab] = []
        self.front: Tab | None = None  # the one that was switched to, until another opens or it closes
        self.changed = Signal()
        self.error: TargetError | None = None
        self._is_asleep = False
        self.navigations = 0
        self.actions = 0
        self.seeding = False  # documents are blank, while a sign-in state is put in place
        self.tab_expected_until = 0.0
        self.writes: Writes | None = None  # while a trial holds them
        self.stubs = Stubs((), self._tell)
        self.downloads = downloads
        self.locators: Mapping[str, str] = {}
        # Since the last action began:
        self.acted_in: str | None = None  # the mark of a document
        self.reports: list[Json] = []
        self.echoes: tuple[str, ...] = ()
        self.downloaded: list[str] = []  # the ids of those that began
        self.errors = AppErrors(self._tell, lambda: self.acting, lambda *request: request in self.stubs.answered)
        # A fill may begin several times, so these two go by the target's whole action.
        self.acting = False  # until the page has settled
        self.wrote = False

    @property
    def in_use(self) -> bool:
        return self.notify is not None

    @property
    def patience(self) -> float:
        """The browser holds back calls to a tab until its next document has arrived."""
        loading = any(tab.main.navigating for tab in self.tabs)
        return self.settings.answer_seconds + loading * self.settings.load_seconds

    @property
    def tab(self) -> Tab:
        """The one in front: the newest or the one switched to, unless another has a dialog open."""
        self.raise_if_broken()
        return next((tab for tab in self.tabs if tab.dialog), self.front or self.tabs[-1])

    def tab_names(self) -> tuple[str, ...]:
        """Each tab's title when it was last read. Those that share one are numbered."""
        titles = [(each.main.reading and each.main.reading.title) or "Untitled" for each in self.tabs]
        counts = [titles[: number + 1].count(title) for number, title in enumerate(titles)]
        names = tuple(
            title if count == 1 else f"{title} - {count}" for title, count in zip(titles, counts, strict=True)
        )
        return names if len(names) > 1 else ()

    def use(self, options: BrowserOptions, notify: Notify) -> None:
        self.notify = notify
        if options != self.options:
            self.options = options
            self.emulate(self.tab.session)
        if options.stubs:
            self.stubs = Stubs(options.stubs, self._tell)
            for session in {frame.session for frame in self.tab.frames.values()}:
                session.post("Fetch.enable", patterns=patterns_of(self))

    def emulate(self, session: Session) -> None:
        options = self.options
        if viewport := options.viewport or (DEFAULT_VIEWPORT if self.exclusive else None):
            size = {"width": viewport.width, "height": viewport.height}
            session.post("Emulation.setDeviceMetricsOverride", **size, deviceScaleFactor=1, mobile=False)
        if options.locale:
            session.post("Emulation.setLocaleOverride", locale=options.locale)
            # Any user agent but an empty one, even the browser's own, would turn the client hints off.
            session.post("Emulation.setUserAgentOverride", userAgent="", acceptLanguage=options.locale)
        if options.ignore_certificate_errors:
            session.post("Security.setIgnoreCertificateErrors", ignore=True)
        if self.settings.animation_speed != 1:
            session.post("Animation.setPlaybackRate", playbackRate=self.settings.animation_speed)

    def set_asleep(self, asleep: bool) -> None:
        """Its scripts are paused as by a debugger, and its animations stand still."""
        if asleep == self._is_asleep:
            return
        self._is_asleep = asleep
        for session in (each for tab in self.tabs for each in tab.sessions):
            session.post("Debugger.enable" if asleep else "Debugger.disable")
            if asleep:  # Debugger.pause jumps the queue, and is lost when it arrives before Debugger.enable
                session.post("Runtime.evaluate", expression="debugger")
            session.post("Animation.setPlaybackRate", playbackRate=0 if asleep else self.settings.animation_speed)

    def adopt(self, session: Session, about: Json) -> None:
        if len(self.tabs) >= _MOST_TABS:
            self.fail("too_many_tabs", f"The page opened more than {_MOST_TABS} tabs. Close some, or fix the loop.")
        if self.error:
            self.root.post("Target.closeTarget", targetId=about["targetId"])
            return
        tab = Tab(self, session, about["targetId"], about["url"])
        if self.tabs:
            # Its address comes a moment after the tab itself.
            tab.main.expected_until, self.tab_expected_until = self.tab_expected_until, 0
        self.tabs.append(tab)
        self.front = None
        self.navigations += 1
        self.changed.fire()

    def expect_tab(self, seconds: float) -> None:
        self.tab_expected_until = time.monotonic() + seconds

    def on_closed(self, tab: Tab) -> None:
        self.tabs.remove(tab)
        if tab is self.front:
            self.front = None
        self.navigations += 1
        if not self.root.attached:
            self.fail("browser_died", "The browser exited or was killed. Run again: jevd starts a new one.")
        elif not self.tabs:
            self.fail("tab_closed", "The page's tab was closed. Run again to open a new one.")

    def refuse(self, tab: Tab, url: str) -> None:
        self.fence.refused = url
        self._close_if_blank(tab)
        self.changed.fire()

    def on_download(self, event: Json) -> None:
        for tab in (each for each in self.tabs if event["frameId"] in each.frames):
            self.downloads.on_begin(event)
            self.downloaded.append(event["guid"])
            tab.stop_loading(event["frameId"])
            self._close_if_blank(tab)

    def _close_if_blank(self, tab: Tab) -> None:
        if tab is not self.tabs[0] and not tab.url.startswith(("http", "file:")):
            self.root.post("Target.closeTarget", targetId=tab.id)

    def on_report(self, report: Json) -> None:
        if "wrote" in report:
            self.wrote = True
        elif "echo" in report:
            self.echoes = (*self.echoes[-9:], report["echo"])
        elif "refused" in report:
            self.errors.was_refused = True
        elif "blame" in report:
            self.errors.blame = report["blame"]
        elif "failed" in report:
            request = report["failed"], report["url"], report["status"]
            self.errors.failed(*request, by_step=report["byStep"], is_for_page=report["isForPage"])
        else:
            self.reports = [*self.reports[-9:], report]
        self.changed.fire()

    def begin_action(self) -> None:
        self.actions += 1
        self.reports, self.downloaded, self.echoes = [], [], ()
        self.errors.begin_action()

    def _tell(self, event: TargetEvent) -> None:
        if self.notify:
            self.notify(event)

    def crashed(self) -> None:
        self.fail("tab_crashed", "The page's tab crashed, most often for lack of memory. Run again to get a new one.")

    def hung(self, tab: Tab) -> TargetError:
        if tab.main.loading:
            return self.too_slow(tab)
        advice = (
            f"The page did not answer for {self.settings.answer_seconds:g} s: a script of its own may be stuck in a "
            "loop. Fix that, or raise `answer_seconds` under [browser]."
        )
        return self.fail("tab_hung", advice)

    def too_slow(self, tab: Tab) -> TargetError:
        tab.session.post("Page.stopLoading")
        advice = (
            f"The page did not arrive within {self.settings.load_seconds:g} s. Check that its server answers, or "
            "raise `load_seconds` under [browser]."
        )
        return TargetError("load_timeout", advice)

    def fail(self, reason: Reason, advice: str) -> TargetError:
        """The window will not work again."""
        if self.error is None:
            self.error = TargetError(reason, advice)
            self.interrupt(partial(TargetError, reason, advice))
            if self.notify:
                self.notify(TargetLost(cause=advice))
        return TargetError(self.error.reason, self.error.advice)

    def raise_if_broken(self) -> None:
        if self.error:
            raise TargetError(self.error.reason, self.error.advice)

    def interrupt(self, error: Callable[[], Exception]) -> None:
        for tab in self.tabs:
            for session in tab.sessions:
                session.interrupt(error)
        self.changed.fire()
