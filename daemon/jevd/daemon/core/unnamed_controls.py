"""Which controls a goal cannot name, and what a developer should add to each."""

from collections import Counter
from collections.abc import Hashable, Iterator

from jevd.daemon.core.screen import Screen, name_of
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.language.lexicon import phrases
from jevd.daemon.language.text import fold, shorten, slug
from jevd.protocol.literals import TargetKind
from jevd.protocol.results import KeyAdvice
from jevd.protocol.screen import Control

_FIELDS = ("textfield", "dropdown", "slider", "file")
_TOGGLES = ("checkbox", "switch", "radio")


def key_advice(screen: Screen, kind: TargetKind, redact: Redactor) -> list[KeyAdvice]:
    """One entry for each control that is nameless, or that its name, row, section and key do not tell from another."""
    controls = [control for control in screen.controls if not control.covered]
    # Links to one place need no telling apart.
    distinct = {(_looks(control), control.href or control.id) for control in controls}
    alike = Counter(looks for looks, _ in distinct)
    return [
        KeyAdvice(control=control.id, problem=problem, fix=fix)
        for control in controls
        for problem, fix in _faults(redact.control(control), alike[_looks(control)], kind)
    ]


def _looks(control: Control) -> Hashable:
    """All that a person or a decider has to go by."""
    name = fold(name_of(control))
    return control.role, name, control.row, control.detail, control.section, control.zone, _telling_key(control)


def _telling_key(control: Control) -> str | None:
    parts = slug(control.key or "").split("_")
    return (
        control.key
        if any(part.rstrip("0123456789") not in {"", *phrases("empty_keys").written} for part in parts)
        else None
    )


def _faults(control: Control, alike: int, kind: TargetKind) -> Iterator[tuple[str, str]]:
    where = _where(control)
    if not (control.label or control.hint or _telling_key(control)):
        but = f', and its key "{shorten(control.key, 40)}" does not say what it is for' if control.key else ""
        yield f"The {control.role}{where} has no name{but}.", _how_to_name(control, kind)
    elif alike > 1:
        name = shorten(name_of(control), 60)
        others = "another" if alike == 2 else f"{alike - 1} others"
        problem = f'The {control.role} "{name}"{where} cannot be told from {others} like it.'
        yield problem, _how_to_tell_apart("_".join(slug(name).split("_")[:3]) or control.role, kind)


def _where(control: Control) -> str:
    beside = f' by "{shorten(control.row[0], 40)}"' if control.row else ""
    return f"{beside} at {control.bounds.x:.0f}, {control.bounds.y:.0f}" if control.bounds else beside


def _how_to_name(control: Control, kind: TargetKind) -> str:
    if kind == "browser":
        is_input = control.role in (*_FIELDS, *_TOGGLES)
        return f"Give it {'a <label>' if is_input else 'a text'} or an aria-label that says what it is for."
    if control.role in ("textfield", "dropdown"):
        label = "InputDecoration(labelText: ...)"
    elif control.role in (*_FIELDS, *_TOGGLES):
        label = "a Text beside it or Semantics(label: ...) around it"
    else:
        label = "a tooltip or Semantics(label: ...)"
    return f"Give it {label}, or a ValueKey that says what it is for."


def _how_to_tell_apart(stem: str, kind: TargetKind) -> str:
    if kind == "browser":
        return f'Name its item in an aria-label or in its row, or give it data-testid="{stem}_ITEM".'
    return f"Show its item's name in its row, or put that in its key, such as ValueKey('{stem}_${{item.id}}')."
