"""The one table of operations. A new gesture is a row here, a pattern per language and a function per target."""

from dataclasses import dataclass
from typing import Literal

from jevd.protocol.literals import Operation, Tier


@dataclass(frozen=True)
class Traits:
    # `presses` works a control, which may be a submit. `edits` sets a field. `looks` changes nothing in the app.
    does: Literal["presses", "edits", "looks", "moves", "ends"]
    tier: Tier  # unless what it works is a submit
    sentence: str = ""  # with {it} for its control, {text} and {direction}
    takes_text: bool = False  # a decider may give its own
    # Rare ones would multiply the options, so they are offered only where the goal asks for them.
    only_if_asked: bool = False
    has_direction: bool = False


OPERATIONS: dict[Operation, Traits] = {
    "tap": Traits("presses", "tap", "Tap {it}"),
    "double_tap": Traits("presses", "tap", "Double-tap {it}", only_if_asked=True),
    "long_press": Traits("presses", "tap", "Long-press {it}", only_if_asked=True),
    # A swipe on a row usually dismisses it.
    "swipe": Traits("presses", "submit", "Swipe {it} {direction}", only_if_asked=True, has_direction=True),
    "hover": Traits("looks", "scroll", "Hover over {it}", only_if_asked=True),
    "enter": Traits("presses", "tap", "Press Enter in {it}"),
    "key": Traits("presses", "tap", "Press {text} {in_it}"),
    "fill": Traits("edits", "fill", "Type {text} into {it}", takes_text=True),
    "select": Traits("edits", "fill", "Select {text} in {it}"),  # offered once for each entry
    "toggle": Traits("edits", "fill"),
    "upload": Traits("edits", "fill", "Attach {text} to {it}", takes_text=True),
    "scroll": Traits("looks", "scroll"),
    "search": Traits("looks", "scroll", takes_text=True),
    "wait": Traits("looks", "scroll"),
    "back": Traits("moves", "tap"),
    "reload": Traits("moves", "tap", "Reload the page"),
    "visit": Traits("moves", "tap", "Go to {text}"),
    "finish": Traits("ends", "finish"),
    "give_up": Traits("ends", "finish"),
}

EDITS = frozenset(name for name, each in OPERATIONS.items() if each.does == "edits")
LOOKS = frozenset(name for name, each in OPERATIONS.items() if each.does == "looks")
GESTURES = tuple(name for name, each in OPERATIONS.items() if each.only_if_asked)
