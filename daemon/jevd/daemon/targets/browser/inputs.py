"""Mouse and keyboard events, as CDP calls."""

from collections.abc import Sequence
from string import ascii_uppercase

from jevd.daemon.targets.browser.cdp import Json
from jevd.daemon.targets.keyboard import Chord

Input = tuple[str, Json]

_OUR_TWIST, _GIVING_UP_TWIST = 7, 8  # as in page/guard.js
_KEY_CODES = {
    "Backspace": 8,
    "Tab": 9,
    "Enter": 13,
    "Shift": 16,
    "Control": 17,
    "Alt": 18,
    "Escape": 27,
    "Meta": 91,
    "PageUp": 33,
    "PageDown": 34,
    "End": 35,
    "Home": 36,
    "Insert": 45,
    "Delete": 46,
    "ArrowLeft": 37,
    "ArrowUp": 38,
    "ArrowRight": 39,
    "ArrowDown": 40,
    **{f"F{number}": 111 + number for number in range(1, 13)},
}
_BUTTON_BITS = {"left": 1, "right": 2}
_MODIFIER_BITS = {"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}
# The other keys of a US keyboard: what each types without Shift and with it, its name and its code.
_SIGN_KEYS = (
    *(("  ", "Space", 32), (";:", "Semicolon", 186), ("=+", "Equal", 187), (",<", "Comma", 188)),
    *(("-_", "Minus", 189), (".>", "Period", 190), ("/?", "Slash", 191), ("`~", "Backquote", 192)),
    *(("[{", "BracketLeft", 219), ("\\|", "Backslash", 220), ("]}", "BracketRight", 221), ("'\"", "Quote", 222)),
)
_TYPING_KEYS = (
    *_SIGN_KEYS,
    *((f"{digit}{sign}", f"Digit{digit}", 48 + digit) for digit, sign in enumerate(")!@#$%^&*(")),
    *((each.lower() + each, f"Key{each}", ord(each)) for each in ascii_uppercase),
)
_KEYS = {
    **{name: (f"{name}Left" if name in _MODIFIER_BITS else name, code) for name, code in _KEY_CODES.items()},
    **{typed: (name, code) for pair, name, code in _TYPING_KEYS for typed in pair},
}
# On macOS these belong to the menu, which no key event of ours reaches. Named, they do the same on every system.
_EDITING_COMMANDS = {"a": "selectAll", "c": "copy", "x": "cut", "v": "paste", "z": "undo", "Z": "redo"}
_EDITING_COMMANDS |= {"Home": "moveToBeginningOfDocument", "End": "moveToEndOfDocument"}
_SHIFTED = {pair[0]: pair[1] for pair, _, _ in _TYPING_KEYS}


def _mouse(kind: str, x: float, y: float, **more: object) -> Input:
    return "Input.dispatchMouseEvent", {"type": kind, "x": x, "y": y, **more}


def move(x: float, y: float) -> Input:
    return _mouse("mouseMoved", x, y)


def press(x: float, y: float, count: int = 1, button: str = "left") -> Input:
    held = {"button": button, "buttons": _BUTTON_BITS[button]}
    return _mouse("mousePressed", x, y, **held, clickCount=count, force=0.5, twist=_OUR_TWIST)


def release(x: float, y: float, count: int = 1, button: str = "left") -> Input:
    return _mouse("mouseReleased", x, y, button=button, clickCount=count)


def give_up(x: float, y: float) -> Input:
    """A release that is marked, so that the guard makes neither a drop nor a click of it."""
    return _mouse("mouseReleased", x, y, button="left", clickCount=1, twist=_GIVING_UP_TWIST)


def click(x: float, y: float, times: int = 1, button: str = "left") -> list[Input]:
    return [move(x, y), *(half(x, y, count + 1, button) for count in range(times) for half in (press, release))]


def modified(events: list[Input], modifiers: Sequence[str]) -> list[Input]:
    """With these keys pressed before the events, and released after them."""
    held, downs, ups = 0, [], []
    for modifier in modifiers:
        ups.append(_key("keyUp", modifier, modifiers=held))
        held |= _MODIFIER_BITS[modifier]
        downs.append(_key("rawKeyDown", modifier, modifiers=held))
    return [*downs, *((method, params | {"modifiers": held}) for method, params in events), *reversed(ups)]


def carry(x: float, y: float) -> Input:
    """A move with the button held."""
    return _mouse("mouseMoved", x, y, button="left", buttons=1, force=0.5)


def drag(x: float, y: float, to_x: float, to_y: float) -> list[Input]:
    """Not marked as ours: the guard knows only clicks."""
    held = {"button": "left", "buttons": 1}
    moves = [_mouse("mouseMoved", x + (to_x - x) * step / 8, y + (to_y - y) * step / 8, **held) for step in range(1, 9)]
    return [move(x, y), _mouse("mousePressed", x, y, clickCount=1, **held), *moves, release(to_x, to_y)]


def _key(kind: str, name: str, **more: object) -> Input:
    code, number = _KEYS.get(name, ("", 0))
    return "Input.dispatchKeyEvent", {"type": kind, "key": name, "code": code, "windowsVirtualKeyCode": number, **more}


def key(name: str, modifiers: int = 0) -> list[Input]:
    text = "\r" if name == "Enter" else name if len(name) == 1 else ""
    is_shortcut = modifiers & ~_MODIFIER_BITS["Shift"]
    return [
        _key("keyDown", name, text="" if is_shortcut else text, modifiers=modifiers),
        _key("keyUp", name, modifiers=modifiers),
    ]


def chord(keys: Chord) -> list[Input]:
    name = " " if keys.key == "Space" else keys.key
    if "Shift" in keys.modifiers:
        name = _SHIFTED.get(name, name)
    elif keys.modifiers and len(name) == 1:
        name = name.lower()  # Control+A is how people write Control+a
    (method, down), up = key(name, sum(_MODIFIER_BITS[each] for each in keys.modifiers))
    shifted = {"Shift"} if len(name) == 1 else set()  # with Home or End it selects
    if set(keys.modifiers) - shifted in ({"Control"}, {"Meta"}) and name in _EDITING_COMMANDS:
        down |= {"commands": [_EDITING_COMMANDS[name]]}
    return modified([(method, down), up], keys.modifiers)


def paste(text: str) -> list[Input]:
    """The whole text in one input event, between the key events that older widgets wait for."""
    if not text:
        return key("Backspace")
    last = text[-1] if text[-1].isascii() and text[-1].isalnum() else "Unidentified"
    return [_key("rawKeyDown", last), ("Input.insertText", {"text": text}), _key("keyUp", last)]


def keystrokes(text: str) -> list[Input]:
    """Key by key, for a field with a mask. A line break or a tab goes in as text, and never as its key."""
    return [
        event
        for each in text
        for event in (key(each) if each.isascii() and each.isprintable() else [("Input.insertText", {"text": each})])
    ]
