"""Each operation that marionette can do. A new one is an entry in a table at the end, with its function."""

from collections.abc import Awaitable, Callable
from functools import partial

from jevd.daemon.targets.flutter import errors, keyboard
from jevd.daemon.targets.flutter.actions import Actions
from jevd.daemon.targets.flutter.drags import scroll_drag, swipe_drag
from jevd.daemon.targets.flutter.geometry import centre
from jevd.daemon.targets.flutter.listing import is_back_button, place_of
from jevd.daemon.targets.flutter.observation import Observation
from jevd.daemon.targets.target import Done, Outcome, Stale
from jevd.protocol.literals import Operation
from jevd.protocol.screen import Control


async def perform(actions: Actions) -> Outcome:
    action = actions.action
    if action.control is not None and action.operation in ON_CONTROL:
        reached = await actions.reach(action.control)
        return reached if isinstance(reached, Stale) else await ON_CONTROL[action.operation](actions, *reached)
    if action.operation not in ON_SCREEN:
        raise errors.unsupported(action.operation, "marionette has no such action.")
    now = await actions.observer.look()
    if (now.screen.url, now.screen.title) != (action.screen.url, action.screen.title):
        return Stale("the screen changed")
    return await ON_SCREEN[action.operation](actions, now)


async def _press(name: str, actions: Actions, control: Control, now: Observation) -> Outcome:
    x, y = now.spots[control.id]
    await actions.send(name, x=x, y=y)
    return Done()


async def _swipe(actions: Actions, control: Control, now: Observation) -> Outcome:
    assert actions.action.direction and control.bounds
    await actions.send("swipe", **swipe_drag(control.bounds, now.spots[control.id], actions.action.direction).params)
    return Done()


async def _swipe_screen(actions: Actions, now: Observation) -> Outcome:
    assert actions.action.direction
    window = now.screen.viewport
    await actions.send("swipe", **swipe_drag(window, centre(window), actions.action.direction).params)
    return Done()


async def _back(actions: Actions, now: Observation) -> Outcome:
    # On the root route, marionette's back asks the app to exit.
    if not now.screen.can_go_back or now.moving:
        return Stale("there is no screen to go back to")
    button = None if now.exact else next(filter(is_back_button, now.screen.controls), None)
    if button and button.id in now.spots:
        return await _press("tap", actions, button, now)
    await actions.send("pressBackButton")
    return Done()


async def _scroll(actions: Actions, now: Observation) -> Outcome:
    scrollable, towards, observer = actions.action.scrollable, actions.action.direction, actions.observer
    assert towards is not None
    if scrollable is None or scrollable.id not in now.panes:
        return Stale("the list is gone")
    await actions.send("swipe", **scroll_drag(now, scrollable.id, towards).params)
    if not now.exact:
        # The listing does not say where a list ends. A drag that moves nothing does.
        await observer.rest()
        ends = observer.isolate.memory.ends
        if place_of((await observer.look()).screen) == place_of(now.screen):
            ends.add((place_of(now.screen), scrollable.id, towards))
        else:
            ends.clear()
    return Done()


ON_CONTROL: dict[Operation, Callable[[Actions, Control, Observation], Awaitable[Outcome]]] = {
    "tap": partial(_press, "tap"),
    "toggle": partial(_press, "tap"),
    "double_tap": partial(_press, "doubleTap"),
    "long_press": partial(_press, "longPress"),
    "right_click": partial(_press, "secondaryTap"),
    "swipe": _swipe,
    "fill": keyboard.fill,
    "enter": keyboard.press_enter,
    "key": keyboard.press_key,
}
ON_SCREEN: dict[Operation, Callable[[Actions, Observation], Awaitable[Outcome]]] = {
    "swipe": _swipe_screen,
    "scroll": _scroll,
    "back": _back,
    "key": keyboard.press_key_at_focus,
}
