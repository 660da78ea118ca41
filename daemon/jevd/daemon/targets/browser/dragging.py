"""Drops files, and drags with the pointer. The browser makes HTML5 drag events of that where a page asks for them."""

from contextlib import suppress
from dataclasses import dataclass, replace

from jevd.daemon.targets.browser import inputs
from jevd.daemon.targets.browser.actions import attempt, attempts, begin, frame_of, in_tab, reported, send
from jevd.daemon.targets.browser.binding import binding_of, file_of
from jevd.daemon.targets.browser.cdp import CdpError, Json
from jevd.daemon.targets.browser.dialogs import DialogOpen
from jevd.daemon.targets.browser.tab import Frame, Tab
from jevd.daemon.targets.target import Action, Done, Outcome, Stale, Unknown
from jevd.protocol.screen import Control

Point = tuple[float, float]

_LIFT_PIXELS = 12  # past the distance within which libraries take a press for a click
_MOVES = 4
_MOST_CORRECTIONS = 3


@dataclass
class Carrying:
    """One drag, from the press to the release."""

    tab: Tab
    end: Frame  # which holds the destination
    at: Point = (0, 0)
    lost: str | None = None  # why it was called off
    has_ended: bool = False

    async def carry_from(self, x: float, y: float) -> None:
        self.at = (x, y)
        try:
            await send(self.tab, [inputs.move(x, y), inputs.press(x, y)])
            if isinstance(reported(self.tab), Stale):  # the guard withheld the press
                return
            await self.tab.main.run("afterMove")
            await self._move_to((x + _LIFT_PIXELS, y + _LIFT_PIXELS / 2))
            await self._arrive()
            if self.lost:
                await self._move_to((x, y))
                return
            self.has_ended = True
            await send(self.tab, [inputs.release(*self.at)])
        finally:
            if not self.has_ended:
                let_go(self.tab, (x, y))

    async def _arrive(self) -> None:
        """A list may make room as the pointer passes, so the page is asked again where to go."""
        for corrections in range(_MOST_CORRECTIONS + 1):
            point = await self.end.run("aimAtEnd", corrections > 0)
            if "x" in point:
                point = await in_tab(self.end, point)
            if "x" not in point:
                self.lost = point.get("stale")
                return
            if corrections < _MOST_CORRECTIONS:
                await self._move_to((point["x"], point["y"]))
        self.lost = "the place to drop on keeps moving"

    async def _move_to(self, point: Point) -> None:
        (x, y), (to_x, to_y) = self.at, point
        for step in range(1, _MOVES + 1):
            self.at = (x + (to_x - x) * step / _MOVES, y + (to_y - y) * step / _MOVES)
            await send(self.tab, [inputs.carry(*self.at)])
        # The move that enters a place is not yet one over it.
        for nudge in (1, 0):
            await self.end.run("afterMove")
            await send(self.tab, [inputs.carry(to_x + nudge, to_y)])
        await self.end.run("afterMove")


def let_go(tab: Tab, start: Point) -> None:
    """Releases the button where it was pressed. It waits for nothing, so it works in a run that is being cancelled."""
    tab.session.post("Input.cancelDragging")
    for method, params in (inputs.carry(*start), inputs.give_up(*start)):
        tab.session.post(method, **params)


async def drag(tab: Tab, action: Action, control: Control) -> Outcome:
    end = await _bind_end(tab, action, control)
    if isinstance(end, Stale):
        return end
    carrying = Carrying(tab, end)
    outcome = await attempt(tab, binding_of(action, control), {"clicks": 1, "perform": "grip"}, carrying.carry_from)
    if isinstance(outcome, Done) and not carrying.has_ended:
        return Unknown(f"the drag was called off: {carrying.lost or 'the page changed'}", is_withheld=True)
    return outcome


async def drop_file(tab: Tab, action: Action) -> Outcome:
    end = await _bind_end(tab, action, None)
    if isinstance(end, Stale):
        return end
    begin(tab, end)
    try:
        answer = await end.run("dropFile", next(attempts), file_of(action))
    except (CdpError, DialogOpen):
        return reported(tab) or Unknown("the page went away before it said whether the file arrived")
    return Stale(answer["stale"]) if "stale" in answer else Done()


async def _bind_end(tab: Tab, action: Action, dragged: Control | None) -> Frame | Stale:
    """Has the page find the destination, before anything is pressed."""
    frame, end = _end_of(tab, action)
    with suppress(CdpError, DialogOpen):
        if frame is not None:
            answer = await frame.run("bindEnd", end, action.direction, dragged and dragged.id)
            return Stale(f"the place to drop on has changed: {answer['stale']}") if "stale" in answer else frame
    return Stale("the page changed")


def _end_of(tab: Tab, action: Action) -> tuple[Frame | None, Json]:
    """A text has no id, so it goes by its words, its row and its section."""
    to = action.to
    assert to is not None
    if isinstance(to, Control):
        return frame_of(tab, to.id), {"control": binding_of(replace(action, fields=()), to)}
    frame = next((each for each in tab.frames.values() if each.reading and to in each.reading.texts), None)
    return frame, {"text": to.text, "row": to.row, "section": to.section}
