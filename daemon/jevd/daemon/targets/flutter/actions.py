"""Carries out one action: a fresh look, the way cleared, the binding checked, and then one send.

marionette's success only means that events were sent, to whatever was there. So every action is aimed at a point
that the look just before it gave, and never by a key or text that another widget could share.
"""

import anyio

from jevd.daemon.targets.flutter.binding import changed_field, find_again
from jevd.daemon.targets.flutter.drags import Drag, reveal_drag, swipe_drag
from jevd.daemon.targets.flutter.geometry import centre, overlap
from jevd.daemon.targets.flutter.isolate import MARIONETTE
from jevd.daemon.targets.flutter.observation import Observation
from jevd.daemon.targets.flutter.observer import POLL_SECONDS, Observer
from jevd.daemon.targets.flutter.vm import Closed, IsolateGone, Json, RpcError
from jevd.daemon.targets.target import Action, Stale
from jevd.protocol.screen import Control

_MOST_DRAGS = 60
_STILL_SECONDS = 0.5


class Actions:
    """Made for one action. `sent` turns true once the action itself, and not a step towards it, may have left."""

    def __init__(self, observer: Observer, action: Action) -> None:
        self.observer = observer
        self.action = action
        self.sent = False

    async def reach(self, wanted: Control) -> tuple[Control, Observation] | Stale:
        """The control, still as it was decided on, at rest, and with a spot at which a tap reaches it."""
        start = anyio.current_time()
        drags, swept, was_at, dragged_from = 0, False, wanted.bounds, None
        while True:
            now = await self.observer.look()
            control = find_again(wanted, self.action.screen, now)
            if isinstance(control, Stale):
                return control
            if stale := changed_field(self.action.fields, now):
                return stale
            waited = anyio.current_time() - start
            if control.id in now.spots:
                if control.bounds == was_at or waited > _STILL_SECONDS:
                    return control, now
                was_at = control.bounds
                await anyio.sleep(POLL_SECONDS)
            elif drags < _MOST_DRAGS and control.bounds != dragged_from and (drag := reveal_drag(now, control)):
                drags, dragged_from = drags + 1, control.bounds
                await self._clear_the_way(drag)
            elif swept or not (now.snackbar and control.bounds and overlap(now.snackbar, control.bounds)):
                return Stale(f"it is covered by {control.covered}" if control.covered else "it is out of reach")
            elif waited < self.observer.isolate.settings.snackbar_seconds:
                await anyio.sleep(2 * POLL_SECONDS)
            else:
                # One with an action stays until it is dismissed.
                swept = True
                await self._clear_the_way(swipe_drag(now.snackbar, centre(now.snackbar), "down"))

    async def send(self, name: str, **params: object) -> Json:
        return await self.send_call(f"{MARIONETTE}{name}", **params)

    async def send_call(self, method: str, **params: object) -> Json:
        """The action itself."""
        self.observer.require_uncovered()
        was_sent, self.sent = self.sent, True
        self.observer.acting(self.action.screen, self.action.control)
        try:
            return await self.observer.isolate.call(method, **params)
        except (IsolateGone, Closed) as failure:
            self.sent = was_sent or failure.sent
            raise
        except RpcError:
            self.observer.forget_the_action()
            raise

    async def _clear_the_way(self, drag: Drag) -> None:
        await self.observer.isolate.call(f"{MARIONETTE}swipe", **drag.params)
        await self.observer.rest()
