"""Each operation that a page supports. A new one is an entry in a table at the end, with its function."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import anyio

from jevd.daemon.targets.browser import inputs, navigating
from jevd.daemon.targets.browser.actions import Sender, attempt, attempt_at_focus, begin, frame_of, send
from jevd.daemon.targets.browser.addresses import link_address
from jevd.daemon.targets.browser.binding import binding_of, file_of
from jevd.daemon.targets.browser.cdp import CdpError
from jevd.daemon.targets.browser.dialogs import DialogOpen
from jevd.daemon.targets.browser.dragging import drag, drop_file, let_go
from jevd.daemon.targets.browser.fill import fill, insert
from jevd.daemon.targets.browser.inputs import Input
from jevd.daemon.targets.browser.tab import Tab
from jevd.daemon.targets.keyboard import read_chord
from jevd.daemon.targets.target import Action, Done, Outcome, Stale
from jevd.protocol.literals import Operation
from jevd.protocol.screen import Control

_LONG_PRESS_SECONDS = 0.8
_SWIPE_PIXELS = 200
_SIDES = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


async def _point(tab: Tab, action: Action, control: Control, sender: Sender, clicks: int = 0) -> Outcome:
    """The guard follows a gesture through its `clicks`. One with none is checked only just before it is sent."""
    return await attempt(tab, binding_of(action, control), {"clicks": clicks}, sender)


async def _click(tab: Tab, action: Action, control: Control, times: int = 1, button: str = "left") -> Outcome:
    return await _point(tab, action, control, lambda x, y: send(tab, inputs.click(x, y, times, button)), times)


async def _modified_click(tab: Tab, action: Action, control: Control) -> Outcome:
    held = read_chord(f"{action.text}+Space").modifiers
    details = {"clicks": 1, "modified": True}
    return await attempt(
        tab, binding_of(action, control), details, lambda x, y: send(tab, inputs.modified(inputs.click(x, y), held))
    )


async def _long_press(tab: Tab, action: Action, control: Control) -> Outcome:
    async def hold(x: float, y: float) -> None:
        try:
            await send(tab, [inputs.move(x, y), inputs.press(x, y)])
            await anyio.sleep(_LONG_PRESS_SECONDS)
        except BaseException:
            let_go(tab, (x, y))
            raise
        await send(tab, [inputs.release(x, y)])

    return await _point(tab, action, control, hold, clicks=1)


async def _hover(tab: Tab, action: Action, control: Control) -> Outcome:
    details = {"clicks": 0, "perform": "hover"}
    return await attempt(tab, binding_of(action, control), details, lambda x, y: send(tab, [inputs.move(x, y)]))


async def _swipe(tab: Tab, action: Action, control: Control) -> Outcome:
    return await _point(tab, action, control, lambda x, y: send(tab, _drag(x, y, action)))


async def _swipe_page(tab: Tab, action: Action) -> Outcome:
    begin(tab, None)
    view = action.screen.viewport
    with suppress(CdpError, DialogOpen):
        await send(tab, _drag(view.width / 2, view.height / 2, action))
    return Done()


def _drag(x: float, y: float, action: Action) -> list[Input]:
    across, down = _SIDES[action.direction or "left"]
    return inputs.drag(x, y, max(1, x + across * _SWIPE_PIXELS), max(1, y + down * _SWIPE_PIXELS))


async def _select(tab: Tab, action: Action, control: Control) -> Outcome:
    return await attempt(tab, binding_of(action, control), {"perform": "select", "text": action.text})


async def _upload(tab: Tab, action: Action, control: Control) -> Outcome:
    return await attempt(tab, binding_of(action, control), {"perform": "upload", **file_of(action)})


async def _key(tab: Tab, action: Action, control: Control, chord: str | None = None) -> Outcome:
    keys = inputs.chord(read_chord(chord or action.text))
    return await attempt(tab, binding_of(action, control), {"perform": "focus"}, lambda *_: send(tab, keys))


async def _key_at_focus(tab: Tab, action: Action) -> Outcome:
    return await attempt_at_focus(tab, action, inputs.chord(read_chord(action.text)))


async def _scroll(tab: Tab, action: Action) -> Outcome:
    id_ = action.scrollable.id if action.scrollable else None
    frame = frame_of(tab, id_) if id_ else tab.main
    if frame is None:
        return Stale("the page changed")
    begin(tab, frame)
    try:
        answer = await frame.run("scroll", id_, action.direction or "down")
    except (CdpError, DialogOpen):
        return Stale("the page changed")
    return Stale(answer["stale"]) if "stale" in answer else Done()


async def _back(tab: Tab, action: Action) -> Outcome:
    begin(tab, None)
    if tab.main.reading and tab.main.reading.can_go_back:
        with suppress(CdpError, DialogOpen):
            await tab.main.evaluate("history.back()")
        await tab.window.changed.until(lambda: tab.main.loading or tab.dialog, 0.3)
    elif tab is not tab.window.tabs[0]:
        return await _close_tab(tab, action)
    else:
        return Stale("there is no page to go back to")
    return Done()


async def _close_tab(tab: Tab, action: Action) -> Outcome:
    window = tab.window
    if window.tab_names() != action.screen.tabs or len(window.tabs) < 2:
        return Stale("the browser's tabs have changed")
    begin(tab, None)
    window.root.post("Target.closeTarget", targetId=tab.id)
    await window.changed.until(lambda: not tab.session.attached, window.settings.answer_seconds)
    return Done()


async def _switch_tab(tab: Tab, action: Action) -> Outcome:
    window, names = tab.window, tab.window.tab_names()
    if names != action.screen.tabs or action.text not in names:
        return Stale("the browser's tabs have changed")
    begin(tab, None)
    window.front = window.tabs[names.index(action.text)]
    window.front.session.post("Page.bringToFront")
    return Done()


async def _reload(tab: Tab, action: Action) -> Outcome:
    begin(tab, None)
    await navigating.load_again(tab)
    return Done()


async def _visit(tab: Tab, action: Action) -> Outcome:
    address = link_address(action.text or "", tab.url)
    tab.window.fence.require(address.origin)
    begin(tab, None)
    await navigating.navigate(tab, address.raw)
    return Done()


ON_CONTROL: dict[Operation, Callable[[Tab, Action, Control], Awaitable[Outcome]]] = {
    "tap": _click,
    "toggle": _click,
    "double_tap": partial(_click, times=2),
    "long_press": _long_press,
    "right_click": partial(_click, button="right"),
    "modified_tap": _modified_click,
    "drag": drag,
    "hover": _hover,
    "swipe": _swipe,
    "fill": fill,
    "insert": insert,
    "select": _select,
    "upload": _upload,
    "enter": partial(_key, chord="Enter"),
    "key": _key,
}
ON_PAGE: dict[Operation, Callable[[Tab, Action], Awaitable[Outcome]]] = {
    "swipe": _swipe_page,
    "scroll": _scroll,
    "key": _key_at_focus,
    "back": _back,
    "reload": _reload,
    "visit": _visit,
    "switch_tab": _switch_tab,
    "close_tab": _close_tab,
    "drop_file": drop_file,
}
