"""Gives each nameless control its caption, and every text to one control at most."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from jevd.daemon.language.text import squeeze
from jevd.daemon.targets.flutter.geometry import centre, encloses, gap_between, on_one_line, right
from jevd.daemon.targets.flutter.observation import Placed
from jevd.daemon.targets.flutter.pairing import TICKS, pair_captions
from jevd.daemon.targets.flutter.tree import Node
from jevd.protocol.screen import Bounds, Control, Text

_REACH = 24  # of a caption above or below its control


def with_captions(
    tree: Node, controls: Sequence[Control], texts: Sequence[Placed], nameless: Collection[int]
) -> list[Control]:
    """By the tree. Where that has no text near a control, as in a Stack, by where things lie."""
    free = {each.text.text for each in texts}
    titled = {
        at
        for at in nameless
        if (own := controls[at]).guessed and _guess_of(own) not in free and _is_its_rows_title(own, controls)
    }
    pairs = pair_captions(tree, controls, texts, {*nameless} - titled)
    others = [replace(each, guessed=None) if at in pairs else each for at, each in enumerate(controls)]
    taken = set(pairs.values())
    named = share_out_captions(others, [each for at, each in enumerate(texts) if at not in taken])
    for at, text in pairs.items():
        named[at] = _renamed(controls[at], None if text is None else texts[text].text.text)
    return named


def share_out_captions(controls: Sequence[Control], texts: Sequence[Placed]) -> list[Control]:
    """Each control has guessed alone, by where the texts lie."""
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
            source = min(sources, key=lambda at: gap_between(box, at))
            claims.setdefault(source, []).append((gap_between(box, source), control.id))
        elif not _is_its_rows_title(control, controls):
            names[control.id] = None
    for rivals in claims.values():
        names |= {id_: None for _, id_ in sorted(rivals, key=lambda each: each[0])[1:]}
    names |= _named_from_below(controls, free)
    return [_renamed(each, names[each.id]) if each.id in names else each for each in controls]


def _named_from_below(controls: Sequence[Control], free: list[tuple[Text, Bounds]]) -> dict[str, str | None]:
    """Toggles that each have a text under them. If each has one over it too, either could be its caption."""
    unders: dict[str, str] = {}
    has_none_above = False
    for control in controls:
        if control.role not in TICKS or not (box := control.bounds) or (control.label and control.guessed != "label"):
            continue
        texts = [(text.text, at) for text, at in free if text.zone == control.zone]
        if any(on_one_line(at, box) for _, at in texts):
            continue
        near = [
            (text, at)
            for text, at in texts
            if gap_between(at, box) <= _REACH and at.x < right(box) and box.x < right(at)
        ]
        if (under := next((text for text, at in near if at.y > box.y), None)) is None:
            return {}
        unders[control.id] = under
        has_none_above |= all(at.y > box.y for _, at in near)
    return {id_: text if has_none_above else None for id_, text in unders.items()} if len(unders) > 1 else {}


def _guess_of(control: Control) -> str:
    return squeeze(control.label if control.guessed == "label" else control.hint or "")


def _leading_text(box: Bounds, boxes: list[Bounds], line: list[tuple[str, Bounds]]) -> str | None:
    """In `Min [ ] Max [ ]` each caption comes first, however near the next one is."""
    if not len(boxes) == len(line) > 1:
        return None
    line, boxes = sorted(line, key=lambda each: each[1].x), sorted(boxes, key=lambda each: each.x)

    def middles() -> Iterator[float]:
        for (_, text), control in zip(line, boxes, strict=True):
            yield from (centre(text)[0], centre(control)[0])

    return line[boxes.index(box)][0] if list(middles()) == sorted(middles()) else None


def _is_its_rows_title(control: Control, controls: Sequence[Control]) -> bool:
    """The guess is another control's text. That will do for the tile around it, or for a row's tick box."""
    box = control.bounds
    owners = (each for each in controls if each is not control and _guess_of(control) in (each.label, *each.detail))
    return any(
        each.role == "button" and each.bounds and (control.role in TICKS or (box and encloses(each.bounds, box)))
        for each in owners
    )


def _renamed(control: Control, guess: str | None) -> Control:
    if control.guessed == "label" and not guess:
        return replace(control, label=control.hint or "", hint=None, guessed=None)
    if control.guessed == "label" or not (control.guessed or control.label):
        return replace(control, label=guess or "", guessed="label" if guess else None)
    return replace(control, hint=guess, guessed="hint" if guess else None)
