"""Rectangles and points, in logical pixels."""

from collections.abc import Iterable

from jevd.protocol.literals import Direction
from jevd.protocol.screen import Bounds

Point = tuple[float, float]

_STEPS: dict[Direction, Point] = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_SHORTEST_SWIPE = 120


def right(box: Bounds) -> float:
    return box.x + box.width


def bottom(box: Bounds) -> float:
    return box.y + box.height


def area(box: Bounds) -> float:
    return box.width * box.height


def centre(box: Bounds) -> Point:
    return box.x + box.width / 2, box.y + box.height / 2


def span(box: Bounds, vertical: bool) -> tuple[float, float]:
    return (box.y, bottom(box)) if vertical else (box.x, right(box))


def holds(box: Bounds, point: Point) -> bool:
    return box.x <= point[0] < right(box) and box.y <= point[1] < bottom(box)


def encloses(outer: Bounds, inner: Bounds) -> bool:
    """To within the pixel that rounding costs."""
    starts_within = inner.x >= outer.x - 1 and inner.y >= outer.y - 1
    return starts_within and right(inner) <= right(outer) + 1 and bottom(inner) <= bottom(outer) + 1


def coincide(one: Bounds, other: Bounds) -> bool:
    return encloses(one, other) and encloses(other, one)


def on_one_line(one: Bounds, other: Bounds) -> bool:
    return one.y < bottom(other) and other.y < bottom(one)


def stacked(one: Bounds, other: Bounds) -> bool:
    """Like two rows of one list."""
    return (one.x, one.width, round(one.height)) == (other.x, other.width, round(other.height)) and one.y != other.y


def overlap(one: Bounds, other: Bounds) -> bool:
    return on_one_line(one, other) and one.x < right(other) and other.x < right(one)


def union(boxes: Iterable[Bounds]) -> Bounds | None:
    boxes = list(boxes)
    if not boxes:
        return None
    x, y = min(box.x for box in boxes), min(box.y for box in boxes)
    return Bounds(x, y, max(map(right, boxes)) - x, max(map(bottom, boxes)) - y)


def gap_between(one: Bounds, other: Bounds) -> float:
    across = max(0, other.x - right(one), one.x - right(other))
    return across + max(0, other.y - bottom(one), one.y - bottom(other))


def is_tile_sized(box: Bounds) -> bool:
    """A list's tile is at least this large, and a button is lower."""
    return box.height >= 56 and box.width >= 100


def swipe_across(box: Bounds, start: Point, finger: Direction) -> dict[str, float]:
    """The parameters of a swipe. It may end outside the box: a pointer stays with what it came down on.

    marionette cannot fling, so its finger turns a page or dismisses a row only by crossing most of it.
    """
    (x, y), (dx, dy) = start, _STEPS[finger]
    length = max(_SHORTEST_SWIPE, 0.85 * (box.height if dy else box.width))
    return {"startX": x, "startY": y, "endX": x + dx * length, "endY": y + dy * length, "flings": True}
