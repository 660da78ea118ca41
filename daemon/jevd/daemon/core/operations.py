"""The one table of operations. A new gesture is a row here, a pattern per language and a function per target."""

from dataclasses import dataclass
from typing import Literal

from jevd.protocol.literals import Operation, Tier


@dataclass(frozen=True)
class Traits:
    # `presses` works a control, which may be a submit. `edits` sets a field. `looks` changes nothing in the app.
    does: Literal["presses", "edits", "looks", "moves", "ends"]
    tier: Tier  # unless what it works is a submit
    in_general: str = ""  # for a model that picks the operation first
    sentence: str = ""  # with {it} for its control, {text}, {direction} and {to}
    takes_text: bool = False  # a decider may give its own
    # Rare ones would multiply the options, so they are offered only where the goal asks for them.
    only_if_asked: bool = False
    has_direction: bool = False


OPERATIONS: dict[Operation, Traits] = {
    "tap": Traits("presses", "tap", "Tap a button, link or item", "Tap {it}"),
    "double_tap": Traits("presses", "tap", "Double-tap an item", "Double-tap {it}", only_if_asked=True),
    "long_press": Traits("presses", "tap", "Long-press an item", "Long-press {it}", only_if_asked=True),
    "right_click": Traits("presses", "tap", "Right-click an item", "Right-click {it}", only_if_asked=True),
    "modified_tap": Traits(
        "presses", "tap", "Click an item with a key held", "Click {it} with {text} held", only_if_asked=True
    ),
    # A swipe on a row usually dismisses it.
    "swipe": Traits(
        "presses", "submit", "Swipe an item", "Swipe {it} {direction}", only_if_asked=True, has_direction=True
    ),
    # A drop moves or reorders something, and the app seldom asks first.
    "drag": Traits("presses", "submit", "Drag an item", "Drag {it} {to}"),
    "drop_file": Traits("edits", "fill", "Drop a file on the page", "Drop the file {text} {to}"),
    "hover": Traits("looks", "scroll", "Hover over an item", "Hover over {it}", only_if_asked=True),
    "enter": Traits("presses", "tap", "Press Enter in a field", "Press Enter in {it}"),
    "key": Traits("presses", "tap", "Press a key", "Press {text} {in_it}"),
    "fill": Traits("edits", "fill", "Type into a field", "Type {text} into {it}", takes_text=True),
    # Up is the start of the field's text and down its end. With no direction, it types where the cursor is.
    "insert": Traits("edits", "fill", "Add to the text of a field", takes_text=True),
    # It is offered once for each entry.
    "select": Traits("edits", "fill", "Select an entry of a dropdown", "Select {text} in {it}"),
    "toggle": Traits("edits", "fill", "Set a checkbox, switch or radio button"),
    "upload": Traits("edits", "fill", "Attach a file", "Attach {text} to {it}", takes_text=True),
    "scroll": Traits("looks", "scroll", "Scroll to see more"),
    "search": Traits("looks", "scroll", "Scroll through a list to find a row", takes_text=True),
    "wait": Traits("looks", "scroll"),
    "back": Traits("moves", "tap"),
    "reload": Traits("moves", "tap", sentence="Reload the page"),
    "visit": Traits("moves", "tap", "Go to an address", "Go to {text}"),
    "switch_tab": Traits("moves", "tap", "Switch to another browser tab", "Switch to the browser tab {text}"),
    "close_tab": Traits("moves", "tap", sentence="Close this browser tab"),
    "finish": Traits("ends", "finish"),
    "give_up": Traits("ends", "finish"),
}

EDITS = frozenset(name for name, each in OPERATIONS.items() if each.does == "edits")
TYPING: tuple[Operation, ...] = ("fill", "insert")
LOOKS = frozenset(name for name, each in OPERATIONS.items() if each.does == "looks")
GESTURES = tuple(name for name, each in OPERATIONS.items() if each.only_if_asked)
