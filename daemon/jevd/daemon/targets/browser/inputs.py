"""Mouse and keyboard events, as CDP calls."""

from jevd.daemon.targets.browser.cdp import Json

Input = tuple[str, Json]

_OUR_TWIST = 7  # as in page/guard.js
_KEY_CODES = {"Enter": 13, "Backspace": 8, "ArrowLeft": 37, "ArrowRight": 39}


def _mouse(kind: str, x: float, y: float, **more: object) -> Input:
    return "Input.dispatchMouseEvent", {"type": kind, "x": x, "y": y, **more}


def move(x: float, y: float) -> Input:
    return _mouse("mouseMoved", x, y)


def press(x: float, y: float, count: int = 1) -> Input:
    return _mouse("mousePressed", x, y, button="left", buttons=1, clickCount=count, force=0.5, twist=_OUR_TWIST)


def release(x: float, y: float, count: int = 1) -> Input:
    return _mouse("mouseReleased", x, y, button="left", clickCount=count)


def click(x: float, y: float, times: int = 1) -> list[Input]:
    return [move(x, y), *(half(x, y, count + 1) for count in range(times) for half in (press, release))]


def drag(x: float, y: float, to_x: float, to_y: float) -> list[Input]:
    """Not marked as ours: the guard knows only clicks."""
    held = {"button": "left", "buttons": 1}
    moves = [_mouse("mouseMoved", x + (to_x - x) * step / 8, y + (to_y - y) * step / 8, **held) for step in range(1, 9)]
    return [move(x, y), _mouse("mousePressed", x, y, clickCount=1, **held), *moves, release(to_x, to_y)]


def _key(kind: str, name: str, **more: object) -> Input:
    is_plain = len(name) == 1 and name.isascii() and (name.isalnum() or name == " ")
    code = _KEY_CODES.get(name) or (ord(name.upper()) if is_plain else 0)
    named = {"code": name} if name in _KEY_CODES else {}
    return "Input.dispatchKeyEvent", {"type": kind, "key": name, "windowsVirtualKeyCode": code, **named, **more}


def key(name: str) -> list[Input]:
    text = "\r" if name == "Enter" else name if len(name) == 1 else ""
    return [_key("keyDown", name, text=text), _key("keyUp", name)]


def paste(text: str) -> list[Input]:
    """The whole text in one input event, between the key events that older widgets wait for."""
    if not text:
        return key("Backspace")
    last = text[-1] if text[-1].isascii() and text[-1].isalnum() else "Unidentified"
    return [_key("rawKeyDown", last), ("Input.insertText", {"text": text}), _key("keyUp", last)]


def keystrokes(text: str) -> list[Input]:
    """Key by key, for a field with a mask. A line break is never sent as Enter, which could submit."""
    return [
        event
        for each in text
        for event in (key(each) if each.isascii() and each.isprintable() else [("Input.insertText", {"text": each})])
    ]
