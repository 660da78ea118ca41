"""Each operation on a Flutter app. A new one is an entry in a table at the end, with its function."""

from collections.abc import Awaitable, Callable
from functools import partial

from jevd.daemon.targets.flutter import drags, errors, keyboard, keys, scrolling
from jevd.daemon.targets.flutter.actions import Actions
from jevd.daemon.targets.flutter.listing import is_back_button
from jevd.daemon.targets.flutter.observation import Observation
from jevd.daemon.targets.target import Done, Outcome, Stale
from jevd.protocol.literals import Operation
from jevd.protocol.screen import Control


async def perform(actions: Actions) -> Outcome:
    action = actions.action
    if action.control is not None and action.operation in ON_CONTROL:
        reached = await actions.reach(action.control)
        outcome = reached if isinstance(reached, Stale) else await ON_CONTROL[action.operation](actions, *reached)
        return Done("the keyboard was closed first") if actions.closed_the_keyboard and outcome == Done() else outcome
    if action.operation not in ON_SCREEN:
        raise errors.unsupported(action.operation, "A finger has no such action.")
    now = await actions.observer.look()
    if (now.screen.url, now.screen.title) != (action.screen.url, action.screen.title):
        return Stale("the screen changed")
    return await ON_SCREEN[action.operation](actions, now)


async def _press(name: str, actions: Actions, control: Control, now: Observation) -> Outcome:
    x, y = now.spots[control.id]
    await actions.send(name, x=x, y=y)
    return Done()


async def _back(actions: Actions, now: Observation) -> Outcome:
    # On the root route, back asks the app to exit.
    if not now.screen.can_go_back or now.moving:
        return Stale("there is no screen to go back to")
    button = None if now.exact else next(filter(is_back_button, now.screen.controls), None)
    if button and button.id in now.spots:
        return await _press("tap", actions, button, now)
    await actions.send("pressBackButton")
    return Done()


ON_CONTROL: dict[Operation, Callable[[Actions, Control, Observation], Awaitable[Outcome]]] = {
    "tap": partial(_press, "tap"),
    "toggle": partial(_press, "tap"),
    "double_tap": partial(_press, "doubleTap"),
    "long_press": partial(_press, "longPress"),
    "right_click": partial(_press, "secondaryTap"),
    "swipe": drags.swipe,
    "drag": drags.drag,
    "fill": keyboard.fill,
    "enter": keys.press_enter,
    "key": keys.press_key,
}
ON_SCREEN: dict[Operation, Callable[[Actions, Observation], Awaitable[Outcome]]] = {
    "swipe": drags.swipe_screen,
    "scroll": scrolling.scroll,
    "search": scrolling.search,
    "reload": scrolling.pull_to_refresh,
    "back": _back,
    "key": keys.press_key_at_focus,
}
