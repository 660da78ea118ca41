"""Presses Enter, a key or a chord."""

import json
import re
from string import ascii_lowercase

from jevd.daemon.targets.flutter import errors
from jevd.daemon.targets.flutter.actions import Actions
from jevd.daemon.targets.flutter.binding import changed_field
from jevd.daemon.targets.flutter.keyboard import focus
from jevd.daemon.targets.flutter.observation import Observation
from jevd.daemon.targets.keyboard import Chord, read_chord
from jevd.daemon.targets.target import Done, Outcome, Stale
from jevd.protocol.screen import Control

_MARIONETTE_KEYS = re.compile(
    r"enter|tab|escape|backspace|delete|space|arrow(up|down|left|right)|home|end|page(up|down)|[a-z0-9]"
)
_SELECTORS = {Chord((), "Backspace"): "deleteBackward:", Chord((), "Delete"): "deleteForward:"}
_USB_KEYBOARD, _UNPRINTABLE, _FLUTTERS = 0x70000, 0x100000000, 0x200000000
# Each key's USB usage, and its id as a LogicalKeyboardKey.
_NAMED = {
    "Enter": (0x28, _UNPRINTABLE | 0x0D),
    "Escape": (0x29, _UNPRINTABLE | 0x1B),
    "Backspace": (0x2A, _UNPRINTABLE | 0x08),
    "Tab": (0x2B, _UNPRINTABLE | 0x09),
    "Space": (0x2C, ord(" ")),
    "Insert": (0x49, _UNPRINTABLE | 0x407),
    "Home": (0x4A, _UNPRINTABLE | 0x306),
    "PageUp": (0x4B, _UNPRINTABLE | 0x308),
    "Delete": (0x4C, _UNPRINTABLE | 0x7F),
    "End": (0x4D, _UNPRINTABLE | 0x305),
    "PageDown": (0x4E, _UNPRINTABLE | 0x307),
    "ArrowRight": (0x4F, _UNPRINTABLE | 0x303),
    "ArrowLeft": (0x50, _UNPRINTABLE | 0x302),
    "ArrowDown": (0x51, _UNPRINTABLE | 0x301),
    "ArrowUp": (0x52, _UNPRINTABLE | 0x304),
    "Control": (0xE0, _FLUTTERS | 0x100),
    "Shift": (0xE1, _FLUTTERS | 0x102),
    "Alt": (0xE2, _FLUTTERS | 0x104),
    "Meta": (0xE3, _FLUTTERS | 0x106),
    **{f"F{number}": (0x39 + number, _UNPRINTABLE | 0x800 + number) for number in range(1, 13)},
}
# The usages of a US keyboard's characters.
_PRINTED = {
    character: first + place
    for first, rows in (
        (0x04, (ascii_lowercase,)),
        (0x1E, ("1234567890", "!@#$%^&*()")),
        (0x2D, ("-=[]\\", "_+{}|")),
        (0x33, (";'`,./", ':"~<>?')),
    )
    for row in rows
    for place, character in enumerate(row)
}


async def press_enter(actions: Actions, field: Control | None, now: Observation) -> Outcome:
    """The action key of the field's keyboard, whatever that action is."""
    isolate = actions.observer.isolate
    if isolate.marionette_version < (0, 7) and not isolate.has_hands:
        raise errors.unsupported("press Enter", "Upgrade to marionette_flutter 0.7, or tap the form's button.")
    if field and (stale := await focus(actions, field, now)):
        return stale
    reply = await (actions.send("enter") if isolate.has_hands else actions.send("pressKey", key="enter"))
    return Stale(reply["refused"]) if "refused" in reply else Done()


async def press_key(actions: Actions, control: Control, now: Observation) -> Outcome:
    chord = _pressable(actions)
    if control.role != "textfield":
        raise errors.unsupported("give the focus to that control", "Only a text field can get it without being worked.")
    if chord == Chord((), "Enter"):
        return await press_enter(actions, control, now)
    _refuse_typing(chord)
    return await focus(actions, control, now) or await _send_key(actions, chord)


async def press_key_at_focus(actions: Actions, now: Observation) -> Outcome:
    chord = _pressable(actions)
    before, field = (
        next((each for each in on.controls if each.focused), None) for on in (actions.action.screen, now.screen)
    )
    if (before and before.id) != (field and field.id):
        return Stale("the focus has moved")
    if stale := changed_field(actions.action.fields, now):
        return stale
    # The listing does not say what has the focus, so there any field may have it.
    may_be_in_a_field = field or (not now.exact and any(each.role == "textfield" for each in now.screen.controls))
    if may_be_in_a_field:
        _refuse_typing(chord)
        if chord == Chord((), "Enter"):
            return await press_enter(actions, field, now)
    return await _send_key(actions, chord)


def _pressable(actions: Actions) -> Chord:
    chord, isolate = read_chord(actions.action.text), actions.observer.isolate
    if "keys" not in isolate.hands and not (isolate.has_marionette and _MARIONETTE_KEYS.fullmatch(chord.key.lower())):
        why = "Here keys go through marionette, which has no function keys, Insert or punctuation."
        raise errors.unsupported("press that key", why)
    return chord


def _refuse_typing(chord: Chord) -> None:
    """Text reaches a field from the system, and not from key events, so the field would stay as it is."""
    if (len(chord.key) == 1 or chord.key == "Space") and set(chord.modifiers) <= {"Shift"}:
        raise errors.unsupported("type a single key into a field", "Fill the field with its whole text.")


async def _send_key(actions: Actions, chord: Chord) -> Outcome:
    if "keys" in actions.observer.isolate.hands:
        selector = {"selector": _SELECTORS[chord]} if chord in _SELECTORS else {}
        await actions.send("keys", keys=json.dumps(_events(chord)), **selector)
    else:
        modifiers = {"modifiers": ",".join(chord.modifiers).lower()} if chord.modifiers else {}
        await actions.send("pressKey", key=chord.key.lower(), **modifiers)
    return Done()


def _events(chord: Chord) -> list[tuple[int, int, str]]:
    key = chord.key
    last = _NAMED.get(key) or (_PRINTED[key.lower()], ord(key.lower()))
    character = " " if key == "Space" else key if len(key) == 1 else ""
    typed = "" if set(chord.modifiers) - {"Shift"} else character.upper() if chord.modifiers else character
    keys = [*((*_NAMED[each], "") for each in chord.modifiers), (*last, typed)]
    return [(_USB_KEYBOARD | usage, logical, text) for usage, logical, text in keys]
