"""Swipes, and drags of one thing to another. Only a step that asks for one puts a moving finger on the screen."""

from jevd.daemon.core.screen import name_of
from jevd.daemon.targets.flutter import errors
from jevd.daemon.targets.flutter.actions import Actions
from jevd.daemon.targets.flutter.binding import find_again
from jevd.daemon.targets.flutter.geometry import centre, swipe_across, union
from jevd.daemon.targets.flutter.observation import Observation
from jevd.daemon.targets.target import Done, Outcome, Stale
from jevd.protocol.screen import Bounds, Control


async def swipe(actions: Actions, control: Control, now: Observation) -> Outcome:
    assert actions.action.direction and control.bounds
    await actions.send("swipe", **swipe_across(control.bounds, now.spots[control.id], actions.action.direction))
    return Done()


async def swipe_screen(actions: Actions, now: Observation) -> Outcome:
    assert actions.action.direction
    window = now.screen.viewport
    await actions.send("swipe", **swipe_across(window, centre(window), actions.action.direction))
    return Done()


async def drag(actions: Actions, control: Control, now: Observation) -> Outcome:
    if not actions.can_scroll(now):
        raise errors.unsupported("drag and drop with marionette alone", "Run a debug build under `flutter run`.")
    end = _end(actions, now)
    if not isinstance(end, Stale) and (both := union(filter(None, (control.bounds, end[0])))):
        # In the middle, as a list runs on by itself while a row is held at its edge.
        await actions.reveal(now, both, None, control.scrollable)
        now = await actions.observer.look()
        end = _end(actions, now)
    found = find_again(control, actions.action.screen, now)
    if isinstance(found, Stale):
        return found
    if isinstance(end, Stale):
        return end
    box, is_in_view = end
    if not is_in_view or found.id not in now.spots:
        raise errors.unsupported("drag further than one screen", "Move it there in several steps.")
    (x, y), (to_x, to_y), side = now.spots[found.id], centre(box), actions.action.direction
    beside = {"up": -0.4, "down": 0.4}.get(side or "", 0) * box.height
    sides = {"side": side} if side else {}
    if refused := (await actions.send("drag", x=x, y=y, toX=to_x, toY=to_y, beside=beside, **sides)).get("refused"):
        raise errors.unsupported(f'drag "{name_of(found)}"', f"Nothing was pressed, as {refused}.")
    return Done()


def _end(actions: Actions, now: Observation) -> tuple[Bounds, bool] | Stale:
    """Where the drag ends, and whether that is in view."""
    wanted = actions.action.to
    assert wanted is not None
    if isinstance(wanted, Control):
        found = find_again(wanted, actions.action.screen, now)
        if isinstance(found, Stale):
            return found
        places = [(found.bounds, found.offscreen)]
    else:
        same = (each for each in now.texts if (each.text.text, each.text.zone) == (wanted.text, wanted.zone))
        places = [(each.bounds, each.text.offscreen) for each in same]
    if len(places) != 1 or places[0][0] is None:
        return Stale("the place to which it should go is gone, or is there twice")
    return places[0][0], not places[0][1]
