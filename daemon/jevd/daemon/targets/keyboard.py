"""What may be sent from the keyboard, on any target: a text for a field, or a chord."""

import re
from dataclasses import dataclass

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.screen import name_of
from jevd.protocol.screen import Control

_LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"
_MODIFIERS = ("Control", "Alt", "Shift", "Meta")
_NAMED_KEYS = (
    *("Enter", "Escape", "Tab", "Space", "Backspace", "Delete", "Insert", "Home", "End", "PageUp", "PageDown"),
    *("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"),
)
_CHORD = re.compile(rf"((?:(?:{'|'.join(_MODIFIERS)})\+)*)({'|'.join(_NAMED_KEYS)}|F[1-9]|F1[0-2]|[!-~])")


@dataclass(frozen=True)
class Chord:
    modifiers: tuple[str, ...]
    key: str  # a key's name, or one character


def read_chord(text: str | None) -> Chord:
    found = _CHORD.fullmatch(text or "")
    if found is None:
        advice = (
            f"That is not a key that jevd can press. Give one ASCII character, F1 to F12, or {', '.join(_NAMED_KEYS)}; "
            f"before it may stand {', '.join(_MODIFIERS)}, as in Control+a."
        )
        raise RunEnded("stopped", "unsupported", advice)
    return Chord(tuple(dict.fromkeys(found[1].split("+")[:-1])), found[2])


def text_for(field: Control, text: str | None, *, multiline: bool) -> str:
    """The text as the field can take it. In a field of one line, a line break would act as Enter."""
    if multiline:
        return re.sub(r"\r\n?", "\n", text or "")
    line = (text or "").rstrip(_LINE_BREAKS)
    if any(each in line for each in _LINE_BREAKS):
        it = f'The field "{name_of(field)}"' if name_of(field) else "The unnamed field"
        advice = f"{it} holds one line, and the value has a line break in it. Take that out of the value."
        raise RunEnded("stopped", "value_refused", advice)
    return line
