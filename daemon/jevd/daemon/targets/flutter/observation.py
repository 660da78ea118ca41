"""One look at the app: the Screen that the step loop gets, and what else it takes to aim an action."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from jevd.daemon.core.screen import Screen
from jevd.daemon.language.text import fold, words
from jevd.daemon.targets.flutter.geometry import Point
from jevd.daemon.targets.screen_words import any_of
from jevd.protocol.literals import Direction
from jevd.protocol.screen import Bounds, Control, Text

BODY_FONT = (14, 400)

_INPUT_TYPES = {
    "emailAddress": "email",
    "number": "number",
    "phone": "tel",
    "url": "url",
    "multiline": "multiline",
    "webSearch": "search",
    "visiblePassword": "password",
}


@dataclass(frozen=True)
class Placed:
    """A text that is in no control."""

    text: Text
    bounds: Bounds | None
    scrollable: str | None = None
    font: tuple[float, ...] = BODY_FONT  # its size and weight


@dataclass(frozen=True)
class Pane:
    """The visible part of a scrollable. `parent` is the scrollable that holds it."""

    bounds: Bounds
    vertical: bool
    parent: str | None = None
    # The rest is known only to the probe.
    position: int | None = None  # by which hands.dart finds its ScrollPosition
    more: tuple[Direction, ...] = ()
    extent: float | None = None  # None where it has no end
    is_paged: bool = False
    is_wheel: bool = False


@dataclass(frozen=True)
class Observation:
    """The mappings go by the id of a control or scrollable."""

    screen: Screen
    exact: bool  # read by the probe, whose ids last as long as the elements do
    spots: Mapping[str, Point] = field(default_factory=dict)  # where a tap reaches each control that is within reach
    ranges: Mapping[str, tuple[float, float]] = field(default_factory=dict)  # of sliders
    thumbs: frozenset[str] = frozenset()  # the sliders that only a drag from their spot can set
    panes: Mapping[str, Pane] = field(default_factory=dict)
    texts: Sequence[Placed] = ()
    snackbar: Bounds | None = None
    keyboard: float = 0  # the height of the soft keyboard
    moving: bool = False  # a route is on its way in or out
    hidden: bool = False
    lifecycle: str | None = None  # an AppLifecycleState: a phone's app is `inactive` under a system dialog
    platform: str | None = None  # a TargetPlatform, such as `android` or `iOS`

    @cached_property
    def controls(self) -> dict[str, Control]:
        return {control.id: control for control in self.screen.controls}

    @property
    def is_empty(self) -> bool:
        return not (self.screen.controls or self.screen.texts or self.screen.busy)


def sounds_secret(*names: str | None) -> bool:
    return any(_secret_name().search(f"{' '.join(words(name))}|{fold(name)}") for name in names if name)


@cache
def _secret_name() -> re.Pattern[str]:
    return re.compile(rf"{any_of('password')}|{any_of('screen_secret_parts')}|\b{any_of('screen_secret_words')}\d*\b")


def slider_value(printed: str | None) -> str | None:
    """Without the last digits of a float, which no check should have to spell."""
    return printed and re.sub(r"\d+\.\d{7,}(?![\de])", lambda number: str(round(float(number[0]), 6)), printed)


def input_type_of(keyboard: object) -> str | None:
    """From a TextInputType, however it is printed."""
    found = re.search(r"TextInputType\.(\w+)", str(keyboard))
    return _INPUT_TYPES.get(found[1]) if found else None
