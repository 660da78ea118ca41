"""Looking for a name in a lazy list: whether it is there yet, and which way to scroll first."""

import re

from jevd.daemon.core.screen import Screen
from jevd.daemon.matching.grades import has_text
from jevd.protocol.literals import Direction

_ONWARD_FIRST: tuple[Direction, ...] = ("down", "up", "right", "left")
_BACK_FIRST: tuple[Direction, ...] = ("up", "down", "left", "right")


def _texts(screen: Screen) -> list[str]:
    of_controls = [text for control in screen.controls for text in (control.label, *control.row, *control.detail)]
    return [*of_controls, *(each.text for each in screen.texts)]


def shows(screen: Screen, name: str) -> bool:
    return any(has_text(text, name, any_case=True) for text in _texts(screen))


def side_of(screen: Screen, name: str) -> Direction | None:
    """Where the name lies, if it is listed and nowhere in view."""
    places = [(text, each.offscreen) for each in screen.controls for text in (each.label, *each.detail)]
    places += [(each.text, each.offscreen) for each in screen.texts]
    sides = [side for text, side in places if name and has_text(text, name, any_case=True)]
    return sides[0] if sides and all(sides) else None


def directions_to(screen: Screen, name: str) -> tuple[Direction, ...]:
    """Onward first, unless the rows are numbered like the name and its number lies behind them."""
    if not (numbered := re.fullmatch(r"(\D*)(\d{1,18})\D*", name)):
        return _ONWARD_FIRST
    alike = re.compile(
        rf"(?<!\w){re.escape(numbered[1])}(\d{{{1 if numbered[1] else len(numbered[2])},18}})", re.IGNORECASE
    )
    numbers = list(dict.fromkeys(int(found[1]) for text in _texts(screen) if (found := alike.search(text))))
    if len(numbers) < 2:
        return _ONWARD_FIRST
    is_behind = (int(numbered[2]) - numbers[0]) * (numbers[-1] - numbers[0]) < 0
    return _BACK_FIRST if is_behind else _ONWARD_FIRST
