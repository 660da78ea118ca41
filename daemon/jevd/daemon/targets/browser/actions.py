"""Sends one action to a page, at most once, and learns from the page's guard what became of it."""

import itertools
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.targets.browser import inputs
from jevd.daemon.targets.browser.binding import binding_of, mark_of
from jevd.daemon.targets.browser.cdp import CdpError, Json
from jevd.daemon.targets.browser.dialogs import Dialog, DialogOpen
from jevd.daemon.targets.browser.inputs import Input
from jevd.daemon.targets.browser.tab import Frame, Tab
from jevd.daemon.targets.keyboard import text_for
from jevd.daemon.targets.target import Action, Done, Outcome, Stale, Unknown

Sender = Callable[[float, float], Awaitable[None]]  # sends the input, given a point of the control

attempts = itertools.count(1)
_MOST_HOVERS = 4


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
    control = action.control
    is_its_screen = any(mark_of(each.id) == dialog.id for each in action.screen.controls)
    if not is_its_screen or (control is None and action.operation != "key"):
        return Stale("a dialog opened")
    if control and action.operation == "fill":
        dialog.answer = text_for(control, action.text, multiline=False)
    elif (accept := _accepts(action)) is not None:
        begin(tab, None)
        try:
            seconds = tab.window.settings.answer_seconds
            await tab.session.call("Page.handleJavaScriptDialog", seconds, accept=accept, promptText=dialog.answer)
        except CdpError:
            return Stale("the dialog has closed") if tab.session.attached else Done()
        except DialogOpen:
            pass  # the next one is open already
        if tab.dialog is dialog:
            tab.dialog = None
    return Done()


def _accepts(action: Action) -> bool | None:
    """The answer that the action gives a native dialog, if it gives one."""
    part = action.control.id.partition(".")[2] if action.control else None
    key = action.text if action.operation == "key" else "Enter" if action.operation == "enter" else None
    if key == "Escape":
        return False
    if part and (key == "Enter" or (part != "text" and (key == "Space" or action.operation == "tap"))):
        return part != "cancel"
    if key:
        advice = "The browser's own dialog is open, and takes no such key. Click OK or Cancel, or press Escape."
        raise RunEnded("stopped", "unsupported", advice)
    return None


async def attempt(tab: Tab, bound: Json, details: Json, sender: Sender | None = None) -> Outcome:
    """`details` tell the page script what to `perform` itself, or how many `clicks` to expect."""
    frame = frame_of(tab, bound["id"])
    if frame is None:
        return Stale("the page changed")
    begin(tab, frame)
    number = next(attempts)
    try:
        point = await _prepare(frame, number, bound, details)
    except (CdpError, DialogOpen) as error:
        if outcome := reported(tab, number):
            return outcome
        if isinstance(error, DialogOpen) and details.get("perform") in ("select", "upload", "fill"):
            return Unknown("a dialog opened while the action was on its way")  # the script runs when it closes
        return Stale("a dialog opened" if isinstance(error, DialogOpen) else "the page changed")
    if "stale" in point:
        return Stale(point["stale"])
    if "refused" in point:
        raise Refused
    if "done" in point or sender is None:
        return Done()
    return await _outcome(frame, number, sender(point["x"], point["y"]), guarded=details.get("clicks") != 0)


async def attempt_at_focus(tab: Tab, action: Action, keys: Sequence[Input]) -> Outcome:
    """The keys are bound to the control that had the focus on the action's screen, or to there being none."""
    controls = action.screen.controls
    if controls and frame_of(tab, controls[0].id) is None:
        return Stale("the page changed")
    frame, number = tab.main, next(attempts)
    try:
        while True:
            mark = frame.reading and frame.reading.mark
            focused = next((each for each in controls if each.focused and mark_of(each.id) == mark), None)
            begin(tab, frame)
            answer = await frame.run("prepareFocus", number, focused and binding_of(action, focused))
            if "frame" not in answer:
                break
            inner = tab.frames.get(frame.children.get(answer["frame"], ""))
            if inner is None:
                return Stale("the focus is in a frame that was not read")
            frame = inner
    except (CdpError, DialogOpen):
        return Stale("the page changed")
    if "stale" in answer:
        return Stale(answer["stale"])
    if focused is None and any(each.focused for each in controls):
        return Stale("the focus has moved")
    return await _outcome(frame, number, send(tab, keys), guarded=True)


async def _outcome(frame: Frame, number: int, sending: Awaitable[None], *, guarded: bool) -> Outcome:
    tab = frame.tab
    with suppress(CdpError, DialogOpen):  # The input closed the tab, left the page or opened a dialog.
        await sending
        if not guarded:
            return Done()
        if not reported(tab, number):
            await frame.run("conclude")
    if tab.dialog and not reported(tab, number):
        return Done()  # the press opened it
    return reported(tab, number) or Unknown("the page went away before it said whether the input arrived")


async def _prepare(frame: Frame, number: int, bound: Json, details: Json) -> Json:
    """Where to send the input, in the tab's coordinates, after hovering over whatever reveals the control."""
    for hovers in range(_MOST_HOVERS):
        point: Json = await frame.run("prepare", number, bound, details | {"revealing": hovers > 0})
        if "x" in point and "done" not in point and "refused" not in point:
            point |= await in_tab(frame, point)
        if "reveal" not in point or "stale" in point:
            return point
        await send(frame.tab, [inputs.move(point["x"], point["y"])])
    return {"stale": "hovering does not reveal it"}


async def in_tab(frame: Frame, point: Json) -> Json:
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


async def send(tab: Tab, events: Sequence[Input]) -> None:
    """All at once, so that the page has the least time to change between them."""
    for method, params in events[:-1]:
        tab.session.post(method, **params)
    await tab.call(events[-1][0], **events[-1][1])


def reported(tab: Tab, number: int | None = None) -> Outcome | None:
    """What the guard said of that attempt, or of any. A report with no number is of input that strayed."""
    reports = tab.window.reports
    own = next((each for each in reports if each["attempt"] and number in (each["attempt"], None)), None)
    stray = next((each for each in reports if each["attempt"] is None), None)
    report = stray if own is None or (stray and own.get("cause") == "the page did not get the input") else own
    if report is None:
        return None
    if report["outcome"] == "done":
        return Done()
    if report["outcome"] == "reverted":
        return Stale(report["cause"], lost_its_text=True)
    return Stale(report["cause"]) if report["outcome"] == "stale" else Unknown(report["cause"], is_withheld=True)
