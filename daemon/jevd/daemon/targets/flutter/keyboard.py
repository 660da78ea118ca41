"""Fills a field or presses a key, and reads back what the app made of it."""

import re

import anyio

from jevd.daemon.targets.flutter import errors
from jevd.daemon.targets.flutter.actions import Actions
from jevd.daemon.targets.flutter.binding import changed_field
from jevd.daemon.targets.flutter.discovery import expression
from jevd.daemon.targets.flutter.isolate import MARIONETTE
from jevd.daemon.targets.flutter.observation import Observation
from jevd.daemon.targets.flutter.observer import POLL_SECONDS
from jevd.daemon.targets.flutter.sliders import slide
from jevd.daemon.targets.flutter.vm import RpcError
from jevd.daemon.targets.keyboard import Chord, read_chord, text_for
from jevd.daemon.targets.target import Done, Outcome, Stale
from jevd.protocol.screen import Control

_PATIENCE_SECONDS = 0.6
_ONE_LINE_HEIGHT = 76  # with a label above and a helper or an error below
_MARIONETTE_KEYS = re.compile(
    r"enter|tab|escape|backspace|delete|space|arrow(up|down|left|right)|home|end|page(up|down)|[a-z0-9]"
)
_SEPARATORS = re.compile(r"[\s()/-]")


async def fill(actions: Actions, field: Control, now: Observation) -> Outcome:
    # A field of several lines tells of that only by its keyboard, where it was given no other, or by its height.
    is_tall = field.bounds is not None and field.bounds.height > _ONE_LINE_HEIGHT
    text = text_for(field, actions.action.text, multiline=field.input_type == "multiline" or is_tall)
    if field.role == "slider":
        return await slide(actions, field, now, text)
    if field.read_only:
        raise errors.value_refused(field, "is read-only")
    if not now.exact:
        actions.observer.isolate.memory.typed.add(text)
    # By key is quicker, and opens no keyboard. A field with a list of suggestions shows them only in focus.
    key = now.keys.get(field.id) if field.expanded is None else None
    if key is None or not await _enter_text(actions, text, key=key):
        if stale := await _focus(actions, field, now):
            return stale
        if not await _enter_text(actions, text, focused="true"):
            raise errors.value_refused(field, "does not take the focus, so it is probably disabled")
    return await _read_back(actions, field, now, text)


async def press_enter(actions: Actions, field: Control | None, now: Observation) -> Outcome:
    isolate = actions.observer.isolate
    cannot = errors.unsupported("press Enter", "Upgrade to marionette_flutter 0.7, or tap the form's button.")
    if isolate.marionette_version < (0, 7) and not isolate.has_probe:
        raise cannot
    if field and (stale := await _focus(actions, field, now)):
        return stale
    if isolate.marionette_version >= (0, 7):
        await actions.send("pressKey", key="enter")
        return Done()
    try:
        reply = await actions.send_call("evaluate", targetId=isolate.library, expression=expression("enter.dart"))
    except RpcError:
        raise cannot from None
    if reply.get("type") == "@Error":
        raise cannot
    return Done()


async def press_key(actions: Actions, control: Control, now: Observation) -> Outcome:
    chord = _pressable(actions)
    if control.role != "textfield":
        raise errors.unsupported("give the focus to that control", "Only a text field can get it without being worked.")
    if chord == Chord((), "Enter"):
        return await press_enter(actions, control, now)
    _refuse_typing(chord)
    return await _focus(actions, control, now) or await _send_key(actions, chord)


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
    chord = read_chord(actions.action.text)
    if not _MARIONETTE_KEYS.fullmatch(chord.key.lower()):
        raise errors.unsupported("press that key", "marionette has no function keys, Insert or punctuation.")
    return chord


def _refuse_typing(chord: Chord) -> None:
    """marionette would report success, and the field would stay as it is."""
    if (len(chord.key) == 1 or chord.key == "Space") and set(chord.modifiers) <= {"Shift"}:
        raise errors.unsupported("type a single key into a field", "Fill the field with its whole text.")


async def _send_key(actions: Actions, chord: Chord) -> Outcome:
    modifiers = {"modifiers": ",".join(chord.modifiers).lower()} if chord.modifiers else {}
    await actions.send("pressKey", key=chord.key.lower(), **modifiers)
    return Done()


async def _enter_text(actions: Actions, text: str, **matcher: str) -> bool:
    """False if marionette found no field, in which case nothing was typed."""
    try:
        await actions.send("enterText", input=text, **matcher)
    except RpcError as error:
        if not re.search("not found|Could not find|currently focused|not a text field", error.details):
            raise
        actions.sent = False
    return actions.sent


async def _focus(actions: Actions, field: Control, now: Observation) -> Stale | None:
    """Text goes to whichever field has the focus, so it is sent only once this one is seen to have it."""
    if field.focused:
        return None
    x, y = now.spots[field.id]
    await actions.observer.isolate.call(f"{MARIONETTE}tap", x=x, y=y)
    deadline = anyio.current_time() + _PATIENCE_SECONDS
    while anyio.current_time() < deadline:
        if not now.exact:
            await actions.observer.rest()
        found = (await actions.observer.look()).controls.get(field.id)
        if found is None:
            return Stale("tapping the field opened something else")
        if found.focused or not now.exact:
            return None
        await anyio.sleep(POLL_SECONDS)
    raise errors.value_refused(field, "does not take the focus")


async def _read_back(actions: Actions, field: Control, before: Observation, text: str) -> Outcome:
    deadline = anyio.current_time() + _PATIENCE_SECONDS
    while True:
        now = await actions.observer.glance()
        found = now.controls.get(field.id)
        if found is None:
            return Done("the field went away before it could be read back")
        if found.value is None:
            if any(each.value == text != before.controls.get(each.id, each).value for each in now.screen.controls):
                raise errors.value_refused(field, "did not take the focus, and the text went into another field")
            return Done("the field has no controller, so without the probe it cannot be read back")
        # Dart counts a password's length in UTF-16 units.
        if found.value == text or (found.secret and found.value == "•" * (len(text.encode("utf-16-le")) // 2)):
            return Done()
        if _SEPARATORS.sub("", found.value).casefold() == _SEPARATORS.sub("", text).casefold():
            return Done("the app reformatted the text")
        if anyio.current_time() > deadline:
            unchanged = found.value == field.value
            raise errors.value_refused(
                field, "did not change" if unchanged else "kept only part of the text, or altered it"
            )
        await anyio.sleep(POLL_SECONDS)
