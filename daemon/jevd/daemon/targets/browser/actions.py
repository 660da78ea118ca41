"""Sends one action to a page, at most once."""

import base64
import itertools
import mimetypes
from collections.abc import Sequence
from contextlib import suppress

import anyio

from jevd.daemon.targets.browser import inputs
from jevd.daemon.targets.browser.binding import binding_of, mark_of
from jevd.daemon.targets.browser.cdp import CdpError, Json
from jevd.daemon.targets.browser.dialogs import Dialog, DialogOpen
from jevd.daemon.targets.browser.inputs import Input
from jevd.daemon.targets.browser.tab import Frame, Tab
from jevd.daemon.targets.target import Action, Done, Outcome, Stale, Unknown
from jevd.protocol.screen import Control

_attempts = itertools.count(1)
_MOST_HOVERS = 4
_LONG_PRESS_SECONDS = 0.8
_SWIPE_PIXELS = 200
_SIDES = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Refused(Exception):
    """The field cannot hold the text."""


def frame_of(tab: Tab, id_: str) -> Frame | None:
    mark = mark_of(id_)
    return next((each for each in tab.frames.values() if each.reading and each.reading.mark == mark), None)


def begin(tab: Tab, frame: Frame | None) -> None:
    """Work that any frame starts from now on is the action's. The acting frame is told with the action itself."""
    tab.window.begin_action()
    tab.window.acted_in = frame.reading.mark if frame and frame.reading else None
    for each in tab.window.tabs:
        for other in each.frames.values():
            if other is not frame:
                other.post("begin")


async def answer_dialog(tab: Tab, dialog: Dialog, action: Action) -> Outcome:
    if action.control is None or mark_of(action.control.id) != dialog.id:
        return Stale("a dialog opened")
    part = action.control.id.partition(".")[2]
    if action.operation == "fill":
        dialog.answer = action.text or ""
    elif action.operation == "enter" or (action.operation == "tap" and part != "text"):
        begin(tab, None)
        try:
            seconds = tab.window.settings.answer_seconds
            await tab.session.call(
                "Page.handleJavaScriptDialog", seconds, accept=part != "cancel", promptText=dialog.answer
            )
        except CdpError:
            return Stale("the dialog has closed") if tab.session.attached else Done()
        except DialogOpen:
            pass  # the next one is open already
        if tab.dialog is dialog:
            tab.dialog = None
    return Done()


async def scroll(tab: Tab, action: Action) -> Outcome:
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


async def go_back(tab: Tab) -> Outcome:
    begin(tab, None)
    if tab.main.reading and tab.main.reading.can_go_back:
        with suppress(CdpError, DialogOpen):
            await tab.main.evaluate("history.back()")
        await tab.window.changed.until(lambda: tab.main.loading or tab.dialog, 0.3)
    elif tab is not tab.window.tabs[0]:
        tab.window.root.post("Target.closeTarget", targetId=tab.id)
        await tab.window.changed.until(lambda: not tab.session.attached, tab.window.settings.answer_seconds)
    else:
        return Stale("there is no page to go back to")
    return Done()


async def swipe_page(tab: Tab, action: Action) -> Outcome:
    begin(tab, None)
    view = action.screen.viewport
    with suppress(CdpError, DialogOpen):
        await _send(tab, _drag(view.width / 2, view.height / 2, action))
    return Done()


async def act_on(tab: Tab, action: Action, control: Control) -> Outcome:
    details: Json = {"text": action.text}
    if action.file:
        kind = mimetypes.guess_type(action.file.name)[0] or "application/octet-stream"
        details = {"name": action.file.name, "type": kind, "content": base64.b64encode(action.file.content).decode()}
    return await attempt(tab, action, binding_of(action, control), details)


async def attempt(tab: Tab, action: Action, bound: Json, details: Json, keys: Sequence[Input] = ()) -> Outcome:
    frame = frame_of(tab, bound["id"])
    if frame is None:
        return Stale("the page changed")
    begin(tab, frame)
    number = next(_attempts)
    try:
        point = await _prepare(frame, number, action, bound, details)
    except (CdpError, DialogOpen) as error:
        if outcome := _reported(tab, number):
            return outcome
        if isinstance(error, DialogOpen) and action.operation in ("select", "upload", "fill"):
            return Unknown("a dialog opened while the action was on its way")  # the script runs when it closes
        return Stale("a dialog opened" if isinstance(error, DialogOpen) else "the page changed")
    if "stale" in point:
        return Stale(point["stale"])
    if "refused" in point:
        raise Refused
    if "done" in point:
        return Done()

    x, y = point["x"], point["y"]
    with suppress(CdpError, DialogOpen):  # The input closed the tab, left the page or opened a dialog.
        match action.operation:
            case "hover":
                await _send(tab, [inputs.move(x, y)])
                return Done()
            case "swipe":
                await _send(tab, _drag(x, y, action))
                return Done()
            case "long_press":
                await _send(tab, [inputs.move(x, y), inputs.press(x, y)])
                await anyio.sleep(_LONG_PRESS_SECONDS)
                await _send(tab, [inputs.release(x, y)])
            case "double_tap":
                await _send(tab, inputs.click(x, y, 2))
            case "enter":
                await _send(tab, inputs.key("Enter"))
            case "fill":
                await _send(tab, keys)
            case _:
                await _send(tab, inputs.click(x, y))
        if not _reported(tab, number):
            await frame.run("conclude")
    if tab.dialog and not _reported(tab, number):
        return Done()  # the press opened it
    return _reported(tab, number) or Unknown("the page went away before it said whether the input arrived")


async def _prepare(frame: Frame, number: int, action: Action, bound: Json, details: Json) -> Json:
    """Where to send the input, in the tab's coordinates, after hovering over whatever reveals the control."""
    for hovers in range(_MOST_HOVERS):
        point: Json = await frame.run("prepare", number, action.operation, bound, details | {"revealing": hovers > 0})
        if "x" in point and "done" not in point and "refused" not in point:
            point |= await _in_tab(frame, point)
        if "reveal" not in point or "stale" in point:
            return point
        await _send(frame.tab, [inputs.move(point["x"], point["y"])])
    return {"stale": "hovering does not reveal it"}


async def _in_tab(frame: Frame, point: Json) -> Json:
    if frame.owner is None:
        return point
    # The browser routes input to a frame by where it was last drawn.
    await frame.tab.main.run("afterFrame")
    scrolled = "scrolled" in point
    while frame.owner and "stale" not in point:
        frame, element = frame.owner
        point = await frame.run("aimThrough", element, point["x"], point["y"])
        scrolled |= "scrolled" in point
    for _ in range(2 * scrolled):
        await frame.run("afterFrame")
    return point


async def _send(tab: Tab, events: Sequence[Input]) -> None:
    """All at once, so that the page has the least time to change between them."""
    for method, params in events[:-1]:
        tab.session.post(method, **params)
    await tab.call(events[-1][0], **events[-1][1])


def _drag(x: float, y: float, action: Action) -> list[Input]:
    across, down = _SIDES[action.direction or "left"]
    return inputs.drag(x, y, max(1, x + across * _SWIPE_PIXELS), max(1, y + down * _SWIPE_PIXELS))


def _reported(tab: Tab, number: int) -> Outcome | None:
    """What the guard said. A report with no number is of input that strayed into another document."""
    reports = tab.window.reports
    own = next((each for each in reports if each["attempt"] == number), None)
    stray = next((each for each in reports if each["attempt"] is None), None)
    report = stray if own is None or (stray and own.get("cause") == "the page did not get the input") else own
    if report is None:
        return None
    if report["outcome"] == "done":
        return Done()
    return Stale(report["cause"]) if report["outcome"] == "stale" else Unknown(report["cause"])
