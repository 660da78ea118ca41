"""Sets a slider. Its track's ends are a guess, so each move is read back, and a miss corrects the next one."""

import math

from jevd.daemon.targets.flutter import errors
from jevd.daemon.targets.flutter.actions import Actions
from jevd.daemon.targets.flutter.geometry import Point, right
from jevd.daemon.targets.flutter.observation import Observation
from jevd.daemon.targets.target import Done, Outcome
from jevd.protocol.screen import Control

MOVE = 40  # a drag is cut into equal moves of at most this length
_TRACK_INSET = 24
_THUMB_INSET = 22
_MOST_TAPS = 4
_MOST_DRAGS = 6
# A shorter move would not win the pointer from the list or the tile around the slider.
_LEAST_SHIFT = 20
_RUN_UP = 50


async def slide(actions: Actions, slider: Control, now: Observation, text: str) -> Outcome:
    if ".." in (slider.value or ""):
        raise errors.unsupported("set a RangeSlider", "Give the screen a field or a preset for that range.")
    try:
        wanted, value, (least, most) = float(text), float(slider.value or ""), now.ranges[slider.id]
    except (ValueError, KeyError):
        raise errors.value_refused(slider, "takes one number") from None
    box = slider.bounds
    if not least <= wanted <= most or least == most or box is None:
        raise errors.value_refused(slider, f"takes a number from {least:g} to {most:g}")
    by_thumb = slider.id in now.thumbs
    per_pixel = (most - least) / max(1, box.width - 2 * (_THUMB_INSET if by_thumb else _TRACK_INSET))
    x, y = box.x + _TRACK_INSET + (wanted - least) / per_pixel, now.spots[slider.id][1]
    thumb = Thumb()
    for _ in range(_MOST_DRAGS if by_thumb else _MOST_TAPS):
        if by_thumb:
            dx, dy = thumb.drag_for((wanted - value) / per_pixel, room_on_the_right=wanted < (least + most) / 2)
            start = now.spots[slider.id][0]
            await actions.send("swipe", startX=start, startY=y, endX=start + dx, endY=y + dy)
        else:
            await actions.send("tap", x=min(max(x, box.x + 1), right(box) - 1), y=y)
        await actions.observer.rest()
        now = await actions.observer.look()
        found = now.controls.get(slider.id)
        if found is None or found.bounds != box or slider.id not in now.spots:
            return Done("the slider went away before it could be read back")
        before, value = value, float(found.value or "nan")
        if abs(wanted - value) <= per_pixel / 2:
            return Done()
        x += (wanted - value) / per_pixel
        if least < value < most:
            thumb.moved((value - before) / per_pixel)
    raise errors.value_refused(slider, "does not stop at that value")


class Thumb:
    """Plans the drags of a Cupertino slider, which ignores taps. In a list, it misses the first move of each."""

    def __init__(self) -> None:
        self._misses_a_move = True
        self._length, self._moves = 0.0, 1

    def drag_for(self, shift: float, *, room_on_the_right: bool) -> Point:
        """The drag that takes the thumb `shift` pixels to the right, or to where the next drag can."""
        if abs(shift) < _LEAST_SHIFT:
            shift += _RUN_UP if room_on_the_right else -_RUN_UP
        if not self._misses_a_move:
            self._length, self._moves = abs(shift), math.ceil(abs(shift) / MOVE)
            return shift, 0
        self._moves = math.ceil(abs(shift) / MOVE) + 1
        self._length = abs(shift) * self._moves / (self._moves - 1)
        # A slant makes the drag long enough to be cut into that many moves.
        slant = math.sqrt(max(0, (MOVE * (self._moves - 1) + 1) ** 2 - self._length**2))
        return math.copysign(self._length, shift), slant

    def moved(self, shift: float) -> None:
        self._misses_a_move = self._length - abs(shift) > self._length / self._moves / 2
