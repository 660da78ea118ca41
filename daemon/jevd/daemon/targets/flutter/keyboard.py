"""Fills a field as a person does, focus first, and reads back what the app made of it."""

import re

import anyio
import regex

from jevd.daemon.core.screen import PICKER
from jevd.daemon.targets.flutter import errors
from jevd.daemon.targets.flutter.actions import Actions
from jevd.daemon.targets.flutter.geometry import on_one_line
from jevd.daemon.targets.flutter.observation import Observation
from jevd.daemon.targets.flutter.observer import POLL_SECONDS
from jevd.daemon.targets.flutter.pickers import pick
from jevd.daemon.targets.flutter.sliders import slide
from jevd.daemon.targets.flutter.vm import RpcError
from jevd.daemon.targets.keyboard import text_for
from jevd.daemon.targets.target import Done, Outcome, Stale
from jevd.protocol.screen import Control

_PATIENCE_SECONDS = 0.6
_ONE_LINE_HEIGHT = 76  # with a label above and a helper or an error below
_SEPARATORS = re.compile(r"[\s()/-]")
_NUMBER = re.compile(r"(?P<whole>-?\d+)(?:[.,](?P<part>\d+))?")
_AMOUNT = regex.compile(
    r"(?P<whole>-?(?:\d{1,3}(?:(?P<mark>[,.'\u2019])\d{2,3})*?(?P<mark>[,.'\u2019])\d{3}|\d+))(?:(?P<point>[.,])(?P<part>\d+))?"
)


async def fill(actions: Actions, field: Control, now: Observation) -> Outcome:
    # A field of several lines tells of that only by its keyboard, where it was given no other, or by its height.
    is_tall = field.bounds is not None and field.bounds.height > _ONE_LINE_HEIGHT
    text = text_for(field, actions.action.text, multiline=field.input_type == "multiline" or is_tall)
    if field.role == "slider":
        return await slide(actions, field, now, text)
    if field.input_type == PICKER:
        return await pick(actions, field, now, text)
    if field.read_only:
        raise errors.value_refused(field, "is read-only")
    if not now.exact:
        actions.observer.isolate.memory.typed.add(text)
    if stale := await focus(actions, field, now):
        return stale
    if not await _enter_text(actions, text):
        raise errors.value_refused(field, "does not take the focus, so it is probably disabled")
    return await _read_back(actions, field, now, text)


def is_reformatted(text: str, shown: str) -> bool:
    """Whether a formatter has only spelt the text its own way. 12,000 is 12000, and 120.00 is not."""
    if number := _NUMBER.fullmatch(text):
        amount = _AMOUNT.fullmatch(regex.sub(r"[\s\p{Sc}]", "", shown))
        if (
            amount
            and len({*amount.captures("mark")}) < 2
            and not (amount["mark"] and amount["mark"] == amount["point"])
        ):
            whole = amount["whole"].replace(amount["mark"] or " ", "")
            if (whole, (amount["part"] or "").rstrip("0")) == (number["whole"], (number["part"] or "").rstrip("0")):
                return True
        if text.startswith("-") != shown.startswith("-"):
            return False
    return _SEPARATORS.sub("", shown).casefold() == _SEPARATORS.sub("", text).casefold()


async def focus(actions: Actions, field: Control, now: Observation) -> Stale | None:
    """Text goes to whichever field has the focus, so it is sent only once this one is seen to have it."""
    if field.focused:
        return None
    x, y = now.spots[field.id]
    await actions.prepare("tap", x=x, y=y)
    isolate = actions.observer.isolate
    isolate.has_soft_keyboard |= now.keyboard > 0
    # The keyboard moves what is on the screen, which must not happen between a later look and its tap.
    if now.platform in ("android", "iOS") and isolate.has_soft_keyboard and not now.keyboard:
        isolate.has_soft_keyboard = await actions.keyboard_comes(is_up=True)
    deadline = anyio.current_time() + _PATIENCE_SECONDS
    while True:
        if not now.exact:
            await actions.observer.rest()
        found = (await actions.observer.look()).controls.get(field.id)
        if found is None:
            return Stale("tapping the field opened something else")
        if found.focused or not now.exact:
            return None
        if anyio.current_time() > deadline:
            raise errors.value_refused(field, "does not take the focus")
        await anyio.sleep(POLL_SECONDS)


async def _enter_text(actions: Actions, text: str) -> bool:
    """False if no field has the focus, in which case nothing was typed."""
    was_sent = actions.sent
    try:
        if "refused" not in await actions.send("enterText", input=text, focused="true"):
            return True
    except RpcError as error:
        if not re.search("not found|Could not find|currently focused|not a text field", error.details):
            raise
    actions.sent = was_sent
    return False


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
        if _holds(found, text):
            return Done()
        if is_reformatted(text, found.value):
            return Done("the app reformatted the text")
        if _holds(found, text[:1]) and (box := _next_box(found, now)) and await _enter_text(actions, text[1:]):
            return await _read_back(actions, box, now, text[1:])
        if anyio.current_time() > deadline:
            unchanged = found.value == field.value
            raise errors.value_refused(
                field, "did not change" if unchanged else "kept only part of the text, or altered it"
            )
        await anyio.sleep(POLL_SECONDS)


def _holds(field: Control, text: str) -> bool:
    # Dart counts a password's length in UTF-16 units.
    return field.value == text or (field.secret and field.value == "•" * (len(text.encode("utf-16-le")) // 2))


def _next_box(box: Control, now: Observation) -> Control | None:
    """A code may have a box for each character, which hands the focus on to the next."""
    other = next((each for each in now.screen.controls if each.focused and each.id != box.id), None)
    if other is None or other.bounds is None or box.bounds is None:
        return None
    return other if on_one_line(box.bounds, other.bounds) and abs(box.bounds.width - other.bounds.width) <= 1 else None
