"""Waits for navigations, and for each frame to finish what the last action began."""

import time
from contextlib import suppress

from jevd.daemon.targets.browser.cdp import CdpError, Silent
from jevd.daemon.targets.browser.dialogs import DialogOpen
from jevd.daemon.targets.browser.tab import Frame, ScriptFailed, Tab
from jevd.daemon.targets.browser.window import Window

# Expectations lapse with no event, so a wait looks again this often.
_LOOK_SECONDS = 0.1
# For frames in which nothing was done, such as adverts, and for a script that never arrives.
_BYSTANDER_SECONDS = 2.0


async def arrival(window: Window) -> Tab:
    """The tab in front, once it has a document or a dialog."""

    def has_arrived() -> bool:
        if window.error or window.fence.refused or window.tab.dialog:
            return True
        main = window.tab.main
        return not main.navigating and main.context is not None and time.monotonic() >= window.tab_expected_until

    deadline = time.monotonic() + window.settings.load_seconds
    while not await window.changed.until(has_arrived, _LOOK_SECONDS):
        if time.monotonic() > deadline:
            raise window.too_slow(window.tab)
    return window.tab


async def settle(window: Window) -> None:
    deadline, actions = None, window.actions
    while True:
        tab = await arrival(window)
        if tab.dialog or tab.failure or window.fence.refused:
            return
        began = time.monotonic()
        # The clock starts when the page has arrived, and a page that keeps navigating does not restart it.
        deadline = deadline or began + window.settings.settle_seconds
        navigations, tab.has_late_resource = window.navigations, False
        try:
            rests = await _settle_tab(tab, deadline)
        except (CdpError, DialogOpen):  # its document went away, or stopped to ask
            await window.changed.until(lambda seen=navigations: window.navigations != seen, 0.02)  # type: ignore[misc]
        else:
            has_moved = window.navigations != navigations or tab.main.navigating or began < window.tab_expected_until
            if not has_moved and not tab.has_late_resource:
                await window.changed.until(lambda: not window.downloads.under_way or window.error, _left(deadline))
                if rests and window.actions == actions:
                    for frame in tab.frames.values():
                        frame.post("rest")  # whatever starts from now on is not the action's
                return
        if time.monotonic() >= deadline:
            await arrival(window)
            return


async def _settle_tab(tab: Tab, deadline: float) -> bool:
    """Whether it came to rest in time."""
    window = tab.window
    soon = min(deadline, time.monotonic() + _BYSTANDER_SECONDS)
    acted = [each for each in tab.frames.values() if each.reading and each.reading.mark == window.acted_in]
    # The frame that was acted on comes first, since the page around it may be waiting for its word.
    for frame in dict.fromkeys([*acted, tab.main]):
        await _settle_frame(frame, deadline)
    if tab.resources:
        awaited = set(tab.resources)
        await window.changed.until(lambda: not tab.resources or window.error, soon - time.monotonic())
        tab.has_late_resource |= bool(awaited - tab.resources)
        tab.resources.clear()
    for frame in [each for each in tab.frames.values() if each is not tab.main and each not in acted]:
        await _settle_frame(frame, soon)
    return _left(deadline) > 0


async def _settle_frame(frame: Frame, deadline: float) -> None:
    tab = frame.tab
    if frame is tab.main:
        # In slices, so that a hung tab is told from a busy one.
        while not await frame.run("settle", min(1000, _left(deadline) * 1000)) and _left(deadline):
            continue
        return
    await tab.window.changed.until(lambda: not frame.navigating or frame.id not in tab.frames, _left(deadline))
    if frame.context is not None:
        with suppress(CdpError, Silent, ScriptFailed):
            await frame.run("settle", _left(deadline) * 1000, seconds=_left(deadline) + 0.5)
    if frame.navigating and frame.id in tab.frames and _left(deadline):
        await _settle_frame(frame, deadline)


def _left(deadline: float) -> float:
    return max(0.0, deadline - time.monotonic())
