"""Each control picks its caption alone. This gives every text to one control at most, in either sight."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from jevd.daemon.language.text import squeeze
from jevd.daemon.targets.flutter.geometry import bottom, centre, encloses, on_one_line, right
from jevd.protocol.screen import Bounds, Control, Text

_TICKS = ("checkbox", "radio", "switch")


@dataclass(frozen=True)
class Placed:
    """A text that is in no control."""

    text: Text
    bounds: Bounds | None
    scrollable: str | None = None


def share_out_captions(controls: Sequence[Control], texts: Sequence[Placed]) -> list[Control]:
    guessing = [(each, each.bounds) for each in controls if each.guessed and each.bounds]
    free = [(each.text, each.bounds) for each in texts if each.bounds]
    names: dict[str, str | None] = {}
    claims: dict[Bounds, list[tuple[float, str]]] = {}
    for control, box in guessing:
        line = [(text.text, at) for text, at in free if text.zone == control.zone and on_one_line(at, box)]
        others = [at for each, at in guessing if each.zone == control.zone and on_one_line(at, box)]
        if leading := _leading_text(box, others, line):
            names[control.id] = leading
        elif sources := [at for text, at in free if text.text == _guess_of(control)]:
            source = min(sources, key=lambda at: _gap(box, at))
            claims.setdefault(source, []).append((_gap(box, source), control.id))
        elif not _is_its_rows_title(control, box, controls):
            names[control.id] = None
    for rivals in claims.values():
        names |= {id_: None for _, id_ in sorted(rivals, key=lambda each: each[0])[1:]}
    return [_renamed(each, names[each.id]) if each.id in names else each for each in controls]


def _guess_of(control: Control) -> str:
    return squeeze(control.label if control.guessed == "label" else control.hint or "")


def _gap(box: Bounds, text: Bounds) -> float:
    across = max(0, text.x - right(box), box.x - right(text))
    return across + max(0, text.y - bottom(box), box.y - bottom(text))


def _leading_text(box: Bounds, boxes: list[Bounds], line: list[tuple[str, Bounds]]) -> str | None:
    """In `Min [ ] Max [ ]` each caption comes first, however near the next one is."""
    if not len(boxes) == len(line) > 1:
        return None
    line, boxes = sorted(line, key=lambda each: each[1].x), sorted(boxes, key=lambda each: each.x)

    def middles() -> Iterator[float]:
        for (_, text), control in zip(line, boxes, strict=True):
            yield from (centre(text)[0], centre(control)[0])

    return line[boxes.index(box)][0] if list(middles()) == sorted(middles()) else None


def _is_its_rows_title(control: Control, box: Bounds, controls: Sequence[Control]) -> bool:
    """The guess is another control's text. That will do for the tile around it, or for a row's tick box."""
    owners = (each for each in controls if each is not control and _guess_of(control) in (each.label, *each.detail))
    return any(
        each.role == "button" and each.bounds and (control.role in _TICKS or encloses(each.bounds, box))
        for each in owners
    )


def _renamed(control: Control, guess: str | None) -> Control:
    if control.guessed == "hint":
        return replace(control, hint=guess, guessed="hint" if guess else None)
    return (
        replace(control, label=guess) if guess else replace(control, label=control.hint or "", hint=None, guessed=None)
    )
