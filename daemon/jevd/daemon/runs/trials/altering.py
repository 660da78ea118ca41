"""Gives the app another value than the one that a step means, while the field seems to hold the right one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec

from jevd.daemon.core.decision import Taken
from jevd.daemon.core.operations import LOOKS
from jevd.daemon.language.dates import DATE_TYPES, iso_text
from jevd.daemon.targets.target import Action
from jevd.protocol.screen import Control


@dataclass(frozen=True)
class Disguise:
    """How a field is shown to the run: with `meant` where it holds `sent`, or as `checked`."""

    field: Control
    sent: str = ""
    meant: str = ""
    checked: bool | None = None

    def is_for(self, control: Control) -> bool:
        field = self.field
        is_redrawn = (control.role, control.label, control.key, control.row) == (
            field.role,
            field.label,
            field.key,
            field.row,
        )
        return control.id == field.id or (is_redrawn and bool(field.label or field.key))

    def on(self, control: Control) -> Control:
        if self.checked is not None:
            return msgspec.structs.replace(control, checked=self.checked)
        lines = (control.value or "").split("\n") if control.multiple else [control.value or ""]
        shown = [self.meant if _letters(each) == _letters(self.sent) else each for each in lines]
        label = self.meant if control.role == "dropdown" and control.label == self.sent else control.label
        return msgspec.structs.replace(
            control, value="\n".join(shown) if shown != lines else control.value, label=label
        )


@dataclass(frozen=True)
class Alteration:
    """With no `action`, the field is left as it was."""

    action: Action | None
    disguises: tuple[Disguise, ...]

    @property
    def sent(self) -> str | None:
        if self.action is None or self.action.control is None:
            return None
        return self.action.control.label if self.action.text is None else self.action.text


def altered(action: Action, before: Sequence[Taken]) -> Alteration | None:
    """None if the action gives no value, or there is no other to give."""
    control, text = action.control, action.text or ""
    if control is None:
        return None
    if action.operation == "fill":
        return _typed(action, control, _as_the_field_has(text, control))
    if action.operation == "insert":
        return _inserted(action, control, text)
    if action.operation == "select":
        chosen = (control.value or "").split("\n")
        others = [each for each in reversed(control.choices) if each != text and _letters(each)]
        other = next((each for each in others if each not in chosen), None)
        return _instead(action, control, other, text) if others else None
    if action.operation == "toggle":
        meant = Disguise(control, checked=not control.checked)
        rival = _rival(action, control) if control.role == "radio" else None
        if rival is None:
            was_on = [each for each in _peers(action, control) if each.checked and control.role == "radio"]
            return Alteration(None, (meant, *(Disguise(each, checked=False) for each in was_on)))
        return Alteration(replace(action, control=rival), (meant, Disguise(rival, checked=False)))
    field = dropdown_of(control, before)
    if action.operation == "tap" and field is not None and (rival := _rival(action, control)):
        return Alteration(replace(action, control=rival), (Disguise(field, rival.label, control.label),))
    return None


def dropdown_of(entry: Control, before: Sequence[Taken]) -> Control | None:
    """The field whose open list has this entry."""
    last = next((each.option.control for each in reversed(before) if each.option.operation not in LOOKS), None)
    fields = {"option": ("dropdown", "textfield", "button"), "menuitem": ("dropdown",)}.get(entry.role, ())
    return last if last is not None and last.role in fields else None


def _typed(action: Action, field: Control, text: str) -> Alteration:
    # A slider takes only its own steps, and the value that it has is one.
    other = None if field.role == "slider" else near_miss(text, is_date=field.input_type in DATE_TYPES)
    return _instead(action, field, other, text)


def _inserted(action: Action, field: Control, text: str) -> Alteration:
    def whole(part: str) -> str:
        return part + (field.value or "") if action.direction == "up" else (field.value or "") + part

    other = near_miss(text)
    disguise = Disguise(field, whole(other or ""), whole(text))
    return Alteration(None if other is None else replace(action, text=other), (disguise,))


def _instead(action: Action, field: Control, other: str | None, meant: str) -> Alteration:
    if other is None:
        return Alteration(None, (Disguise(field, field.value or "", meant),))
    return Alteration(replace(action, text=other), (Disguise(field, other, meant),))


def near_miss(text: str, *, is_date: bool = False) -> str | None:
    """Text of the same length and form, so that the app takes it. An address keeps its domain."""
    head = text.rpartition("@")[0] if re.fullmatch(r"\S+@\S+", text) else text
    found = re.search(r"\d+(?=\D*$)" if is_date else r"[^\W_](?=[\W_]*$)", head)
    if found is None:
        return None
    old = found[0]
    if old.isdecimal():
        new = str(int(old) - 1 if int(old) > 1 else int(old) + 1).zfill(len(old))
    else:
        neighbours = (chr(ord(old) + step) for step in (-1, 1))
        new = next((each for each in neighbours if each.isalpha() and each.casefold() != old.casefold()), "x")
    return text[: found.start()] + new + text[found.end() :]


def _as_the_field_has(text: str, field: Control) -> str:
    try:
        return iso_text(text, field.input_type) if field.input_type in DATE_TYPES and field.input_type else text
    except ValueError:
        return text


def _peers(action: Action, control: Control) -> list[Control]:
    """The run of controls of its kind in which it stands."""
    controls = list(action.screen.controls)
    place = next((at for at, each in enumerate(controls) if each.id == control.id), 0)
    peers = []
    for side in (controls[place + 1 :], controls[:place][::-1]):
        for each in side:
            if (each.role, each.form, each.section, each.zone) != (
                control.role,
                control.form,
                control.section,
                control.zone,
            ):
                break
            peers.append(each)
    return peers


def _rival(action: Action, control: Control) -> Control | None:
    free = (each for each in _peers(action, control) if each.enabled and not each.covered and not each.checked)
    return next((each for each in free if _letters(each.label) and each.label != control.label), None)


def _letters(text: str) -> str:
    """A field may add spaces or signs to its text, and change its case."""
    return "".join(filter(str.isalnum, text)).casefold()
