"""Where controls and texts are drawn in an app."""

from collections.abc import Sequence

from jevd.daemon.targets.flutter.geometry import union
from jevd.daemon.targets.flutter.observation import Observation
from jevd.protocol.screen import Bounds, Control, Text

_OVERLAYS = ("dialog", "sheet", "menu", "drawer")
_UNDER_A_FIELD = 24  # where its error is drawn


def places_in(seen: Observation, items: Sequence[Control | Text]) -> list[Bounds] | None:
    """With all that lies around an overlay: the page shows through its barrier, and is not read."""
    if seen.moving:
        return None
    places: list[Bounds] = []
    for item in items:
        found = _bounds_of(item, seen)
        if None in found or not (found or item.offscreen):
            return None
        places += filter(None, found)
    screen = seen.screen
    over = [each.bounds for each in screen.controls if each.zone in _OVERLAYS and not each.offscreen]
    over += [each.bounds for each in seen.texts if each.text.zone in _OVERLAYS and not each.text.offscreen]
    if not over:
        return places
    panel = union(filter(None, over))
    return None if panel is None else places + _around(panel, screen.viewport)


def _bounds_of(item: Control | Text, seen: Observation) -> list[Bounds | None]:
    if isinstance(item, Control):
        found = [_with_error(item)]
    else:
        found = [each.bounds for each in seen.texts if each.text.text == item.text]
        # A row's text may be the words of a control in it.
        found += [each.bounds for each in seen.screen.controls if item.text in (each.label, each.value, *each.detail)]
    return [each for each in found if each or not item.offscreen]


def _with_error(control: Control) -> Bounds | None:
    at = control.bounds
    return Bounds(at.x, at.y, at.width, at.height + _UNDER_A_FIELD) if at and control.error else at


def _around(panel: Bounds, view: Bounds) -> list[Bounds]:
    right, bottom = panel.x + panel.width, panel.y + panel.height
    sides = (
        Bounds(0, 0, view.width, panel.y),
        Bounds(0, bottom, view.width, view.height - bottom),
        Bounds(0, 0, panel.x, view.height),
        Bounds(right, 0, view.width - right, view.height),
    )
    return [each for each in sides if each.width > 0 and each.height > 0]
