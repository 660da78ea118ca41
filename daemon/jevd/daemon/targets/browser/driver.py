"""The driver for web pages: one warm Chromium, launched on first use, with a spare context."""

import re
import secrets
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import anyio
from anyio.abc import TaskGroup, TaskStatus
from msgspec.structs import replace

from jevd.daemon.targets.browser.addresses import ATTACH, read_address
from jevd.daemon.targets.browser.attach import attach
from jevd.daemon.targets.browser.browser import Browser
from jevd.daemon.targets.browser.finding import find_chromium, work_folder
from jevd.daemon.targets.browser.launch import launch, remove_folder
from jevd.daemon.targets.browser.page_target import PageTarget
from jevd.daemon.targets.browser.settings import BrowserSettings
from jevd.daemon.targets.browser.window import Window
from jevd.daemon.targets.target import Address, Driver, Notify, Target, TargetError
from jevd.daemon.tasks import background
from jevd.protocol.events import TargetConnected
from jevd.protocol.literals import TargetKind
from jevd.protocol.requests import BrowserOptions
from jevd.protocol.results import Finding


@asynccontextmanager
async def open_browser_driver(settings: BrowserSettings, home: Path, pages: int = 0) -> AsyncIterator[Driver]:
    """`pages` is how many are known to be coming: the first is made ready at once, and none after the last."""
    # A home has one daemon, so any profile there is left from one that died with its machine.
    with suppress(TargetError):
        await remove_folder(work_folder(find_chromium(settings), home))
    async with background() as tasks:
        yield BrowserDriver(settings, home, tasks, pages)


@dataclass
class _Spare:
    ready: anyio.Event
    held: tuple[Browser, Window] | None = None


class BrowserDriver:
    kind: TargetKind = "browser"

    def __init__(self, settings: BrowserSettings, home: Path, tasks: TaskGroup, pages: int) -> None:
        self._settings = settings
        self._home = home
        self._tasks = tasks
        self._launching = anyio.Lock()
        self._spare: _Spare | None = None
        self.browsers: dict[bool, Browser] = {}  # by whether it is headed
        self._pages_to_come = pages
        if pages:
            self._warm_spare()

    def address(self, text: str) -> Address | None:
        return read_address(text, self._settings, self._home)

    def warm(self, address: Address, options: BrowserOptions) -> None:
        if not (self.browsers or options.headed or address.raw.startswith(ATTACH)):
            self._warm_spare()

    @asynccontextmanager
    async def open(self, address: Address, options: BrowserOptions, notify: Notify) -> AsyncIterator[Target]:
        options = replace(options, locale=options.locale and options.locale.replace("_", "-"))
        if options.locale and not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8})*", options.locale):
            raise TargetError("bad_locale", f'"{options.locale}" is not a locale. Give one such as en-GB or de.')
        opening = self._open_attached if address.raw.startswith(ATTACH) else self._open_own
        async with opening(address, options, notify) as target:
            notify(TargetConnected(kind="browser", sight=target.sight))
            yield target

    @asynccontextmanager
    async def _open_own(self, address: Address, options: BrowserOptions, notify: Notify) -> AsyncIterator[Target]:
        target = PageTarget(address, options, notify, lambda: self._fresh_window(options.headed))
        try:
            await target.start()
            if not options.headed:
                self._pages_to_come -= 1
                if self._pages_to_come != 0:  # below it, nobody knows how many more will come
                    self._warm_spare()  # only now, so that it does not slow the first load
            yield target
        finally:
            target.close()

    @asynccontextmanager
    async def _open_attached(self, address: Address, options: BrowserOptions, notify: Notify) -> AsyncIterator[Target]:
        endpoint, _, wanted = address.raw.removeprefix(ATTACH).partition("#")
        async with attach(endpoint, address.shown, self._settings.load_seconds) as connection:
            browser = Browser(connection, self._settings, self._home, headed=True)
            await browser.start()

            async def borrow() -> tuple[Browser, Window]:
                return browser, await browser.borrow_window(wanted)

            target = PageTarget(address, options, notify, borrow)
            try:
                await target.start()
                yield target
            finally:
                target.close()

    async def _fresh_window(self, headed: bool) -> tuple[Browser, Window]:
        if not headed and (spare := self._spare):
            await spare.ready.wait()
            if self._spare is spare:
                self._spare = None
                if spare.held and not spare.held[1].error:
                    return spare.held
                if spare.held:
                    spare.held[0].close(spare.held[1])
        browser = await self._browser(headed)
        try:
            return browser, await browser.new_window()
        except TargetError:
            if browser.root.attached:
                raise
        browser = await self._browser(headed)  # it had died unnoticed
        return browser, await browser.new_window()

    def _warm_spare(self) -> None:
        async def warm(spare: _Spare) -> None:
            try:
                with suppress(TargetError):  # the next run meets the same fault, and reports it
                    browser = await self._browser(headed=False)
                    window = await browser.new_window()
                    window.tab.main.post("rehearse")
                    spare.held = browser, window
            finally:
                spare.ready.set()

        if self._spare is None:
            self._spare = _Spare(anyio.Event())
            self._tasks.start_soon(warm, self._spare)

    async def _browser(self, headed: bool) -> Browser:
        async with self._launching:
            if headed not in self.browsers or not self.browsers[headed].root.attached:
                self.browsers[headed] = await self._tasks.start(self._keep_browser, headed)
            return self.browsers[headed]

    async def _keep_browser(self, headed: bool, task_status: TaskStatus[Browser]) -> None:
        program = find_chromium(self._settings)
        folder = work_folder(program, self._home) / secrets.token_hex(4)
        async with launch(program, self._settings, folder, headed=headed) as connection:
            browser = Browser(connection, self._settings, self._home, headed=headed, downloads=folder / "downloads")
            await browser.start()
            task_status.started(browser)
            await browser.ended.wait()

    async def doctor(self) -> list[Finding]:
        began = time.perf_counter()
        try:
            program = find_chromium(self._settings)
            browser, window = await self._fresh_window(headed=False)
            browser.close(window)
        except TargetError as error:
            return [Finding(subject="browser", ok=False, detail=error.advice)]
        ms = round((time.perf_counter() - began) * 1000, 1)
        return [Finding(subject="browser", ok=True, detail=f"{browser.version['product']} at {program}", ms=ms)]
