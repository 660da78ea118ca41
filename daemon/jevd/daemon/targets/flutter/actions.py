"""Carries out one action: a fresh look, the way cleared, the binding checked, and then one send.

Success only means that events were sent, to whatever was there. So every action is aimed at a point that the look
just before it gave, and never by a key or text that another widget could share.
"""

from collections.abc import Iterator

import anyio

from jevd.daemon.targets.flutter.binding import changed_field, find_again
from jevd.daemon.targets.flutter.geometry import centre, overlap, span, swipe_across
from jevd.daemon.targets.flutter.observation import Observation, Pane
from jevd.daemon.targets.flutter.observer import POLL_SECONDS, Observer
from jevd.daemon.targets.flutter.vm import Closed, IsolateGone, Json, RpcError
from jevd.daemon.targets.target import Action, Stale
from jevd.protocol.literals import Direction
from jevd.protocol.screen import Bounds, Control

_MOST_SCROLLS = 20
_STILL_SECONDS = 0.5
_KEYBOARD_SECONDS = 0.8
# A longer timer after a tap is a time to undo it, or the life of a message. After typing it is a debounce.
_TIMER_SECONDS = 1


class Actions:
    """Made for one action. `sent` turns true once the action itself, and not a step towards it, may have left."""

    def __init__(self, observer: Observer, action: Action) -> None:
        self.observer = observer
        self.action = action
        self.sent = False
        self.closed_the_keyboard = False

    async def reach(self, wanted: Control) -> tuple[Control, Observation] | Stale:
        """The control, still as it was decided on, at rest, and with a spot at which a tap reaches it."""
        start = anyio.current_time()
        scrolls, swept, was_at, scrolled_from = 0, False, wanted.bounds, None
        while True:
            now = await self.observer.look()
            control = find_again(wanted, self.action.screen, now)
            if isinstance(control, Stale):
                return control
            if stale := changed_field(self.action.fields, now):
                return stale
            waited, box, spot = anyio.current_time() - start, control.bounds, now.spots.get(control.id)
            may_scroll = scrolls < _MOST_SCROLLS and box != scrolled_from
            if spot and not self._is_under_the_keyboard(control, now):
                if box == was_at or waited > _STILL_SECONDS:
                    return control, now
                was_at = box
                await anyio.sleep(POLL_SECONDS)
            elif not spot and box and may_scroll and await self.reveal(now, box, control.offscreen, control.scrollable):
                scrolls, scrolled_from = scrolls + 1, box
            elif now.keyboard and not self.closed_the_keyboard and self.observer.isolate.has_hands:
                self.closed_the_keyboard, scrolled_from = True, None
                await self.prepare("hideKeyboard")
                await self.keyboard_comes(is_up=False)
            elif spot:
                return Stale("it is under the keyboard")
            elif swept or not (now.snackbar and box and overlap(now.snackbar, box)):
                return Stale(f"it is covered by {control.covered}" if control.covered else "it is out of reach")
            elif waited < self.observer.isolate.settings.snackbar_seconds:
                await anyio.sleep(2 * POLL_SECONDS)
            else:
                # One with an action stays until it is dismissed. The listing only guesses what is a snackbar.
                swept = True
                if now.exact:
                    await self.prepare("swipe", **swipe_across(now.snackbar, centre(now.snackbar), "down"))
                    await self.observer.rest()

    def can_scroll(self, now: Observation) -> bool:
        return now.exact and self.observer.isolate.has_hands

    async def reveal(self, now: Observation, box: Bounds, side: Direction | None, list_id: str | None) -> bool:
        """Scrolls towards having the box in the middle of its list. False if no list can move that way."""
        vertical = side not in ("left", "right")
        sides: tuple[Direction, Direction] = ("up", "down") if vertical else ("left", "right")
        for pane in _panes_for(now, list_id, box, vertical) if self.can_scroll(now) else ():
            distance = centre(box)[vertical] - centre(pane.bounds)[vertical]
            if sides[distance > 0] in pane.more:
                await self.prepare("scroll", list=pane.position, by=distance)
                await self.observer.rest()
                return True
        return False

    async def keyboard_comes(self, *, is_up: bool) -> bool:
        """The system moves it, so the app is idle until it learns of that."""
        deadline = anyio.current_time() + _KEYBOARD_SECONDS
        while bool((await self.observer.glance()).keyboard) != is_up:
            if anyio.current_time() > deadline:
                return False
            await anyio.sleep(POLL_SECONDS)
        await self.observer.rest()
        return True

    async def prepare(self, name: str, **params: object) -> Json:
        """A step towards the action."""
        self.observer.require_uncovered()
        return await self.observer.isolate.act(name, **params)

    async def send(self, name: str, **params: object) -> Json:
        """The action itself."""
        self.observer.require_uncovered()
        was_sent, self.sent = self.sent, True
        self.observer.acting(self.action.screen, self.action.control)
        try:
            return await self.observer.isolate.act(name, **params)
        except (IsolateGone, Closed) as failure:
            self.sent = was_sent or failure.sent
            raise
        except RpcError:
            self.observer.forget_the_action()
            raise

    async def settle(self) -> None:
        """Also waits for the timers that the action started, which show in nothing on the screen."""
        is_typing = self.action.operation in ("fill", "key")
        await self.observer.isolate.await_timers(
            self.observer.isolate.settings.busy_seconds if is_typing else _TIMER_SECONDS
        )
        await self.observer.settle()

    def _is_under_the_keyboard(self, control: Control, now: Observation) -> bool:
        """A field that has the focus is typed into without a tap."""
        needs_no_tap = control.focused and self.action.operation in ("fill", "enter", "key")
        return not needs_no_tap and 0 < now.keyboard >= now.screen.viewport.height - now.spots[control.id][1]


def _panes_for(now: Observation, list_id: str | None, box: Bounds, vertical: bool) -> Iterator[Pane]:
    """Its list and those around that. The probe names the outermost that hides it, which may not move its way."""
    pane = now.panes.get(list_id or "")
    while pane is not None:
        if pane.vertical == vertical:
            yield pane
        pane = now.panes.get(pane.parent or "")
    for pane in now.panes.values() if list_id else ():
        first, last = span(pane.bounds, not vertical)
        is_in_line = pane.vertical == vertical and first <= centre(box)[not vertical] <= last
        if is_in_line and pane.parent == list_id and not pane.is_wheel:
            yield pane
