"""Where a finger must start and end to scroll or swipe. marionette's own scrollTo often drags the wrong list."""

from collections.abc import Iterator
from dataclasses import dataclass

from jevd.daemon.targets.flutter.geometry import Point, area, centre, encloses, holds, span
from jevd.daemon.targets.flutter.observation import Observation, Pane
from jevd.protocol.literals import Direction
from jevd.protocol.screen import Bounds, Control

_STEPS: dict[Direction, Point] = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
# marionette cuts a drag into equal moves of at most this length.
MOVE = 40
# A drag loses up to this much before it beats a tap. One that is not longer than this could count as a tap.
_SLOP = MOVE
_SHORTEST = _SLOP + 8
# There is no fling, so a page turns or a row is dismissed only by a drag over most of its width.
_SWIPE = 0.85
_FRACTIONS = (0.5, 0.3, 0.7, 0.15, 0.85, 0.02, 0.98)


@dataclass(frozen=True)
class Drag:
    """It may end outside the widget or the screen: a pointer stays with what it came down on."""

    start: Point
    finger: Direction
    length: float

    @property
    def params(self) -> dict[str, float]:
        (x, y), (dx, dy) = self.start, _STEPS[self.finger]
        return {"startX": x, "startY": y, "endX": x + dx * self.length, "endY": y + dy * self.length}


def scroll_drag(observation: Observation, pane_id: str, towards: Direction, distance: float | None = None) -> Drag:
    """Brings `distance` more of the content into view, but never a whole viewport, which could skip a row."""
    pane = observation.panes[pane_id]
    first, last = span(pane.bounds, pane.vertical)
    # The listing has only what is in view and not under a bar, so its pages need to overlap by more.
    longest = (last - first) * (0.95 if observation.exact else 0.8)
    length = longest if distance is None else min(longest, distance + _SLOP)
    finger: Direction = next(name for name, (x, y) in _STEPS.items() if (-x, -y) == _STEPS[towards])
    return Drag(_grip(observation, pane_id), finger, max(_SHORTEST, length))


def reveal_drag(observation: Observation, control: Control) -> Drag | None:
    """Towards having the control in the middle of its list; None if no list can move that way."""
    box = control.bounds
    if box is None:
        return None
    vertical = control.offscreen not in ("left", "right")
    for pane_id in _panes_for(observation, control, box, vertical):
        distance = centre(box)[vertical] - centre(observation.panes[pane_id].bounds)[vertical]
        sides: tuple[Direction, Direction] = ("up", "down") if vertical else ("left", "right")
        towards = sides[distance > 0]
        if any(each.id == pane_id and towards in each.more for each in observation.screen.scrollables):
            return scroll_drag(observation, pane_id, towards, abs(distance))
    return None


def swipe_drag(box: Bounds, start: Point, finger: Direction) -> Drag:
    size = box.height if finger in ("up", "down") else box.width
    return Drag(start, finger, max(3 * _SLOP, size * _SWIPE))


def _panes_for(observation: Observation, control: Control, box: Bounds, vertical: bool) -> Iterator[str]:
    """Its list and those around that. The probe names the outermost that hides it, which may not move its way."""
    pane_id = control.scrollable
    while pane_id is not None and pane_id in observation.panes:
        if observation.panes[pane_id].vertical == vertical:
            yield pane_id
        pane_id = observation.panes[pane_id].parent
    for pane_id, pane in observation.panes.items():
        first, last = span(pane.bounds, not vertical)
        across = centre(box)[not vertical]
        if pane.vertical == vertical and pane.parent == control.scrollable and first <= across <= last:
            yield pane_id


def _grip(observation: Observation, pane_id: str) -> Point:
    """A point of the scrollable at which nothing else would take the drag."""
    pane = observation.panes[pane_id]
    box, obstacles = pane.bounds, list(_obstacles(observation, pane))
    points = [(box.x + box.width * x, box.y + box.height * y) for x in _FRACTIONS for y in _FRACTIONS]
    return next((point for point in points if not any(holds(each, point) for each in obstacles)), points[0])


def _obstacles(observation: Observation, pane: Pane) -> Iterator[Bounds]:
    if observation.snackbar:
        yield observation.snackbar
    for other in observation.panes.values():
        is_inner = encloses(pane.bounds, other.bounds) and area(other.bounds) < area(pane.bounds)
        if is_inner and other.vertical == pane.vertical:
            yield other.bounds
    for control in observation.screen.controls:
        floats_above = observation.exact and control.scrollable is None and control.id in observation.spots
        if control.bounds and (floats_above or control.role in ("slider", "switch", "textfield")):
            yield control.bounds
