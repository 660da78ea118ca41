"""Fills a field, and makes sure that it then holds the text."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.screen import name_of
from jevd.daemon.language.dates import DATE_TYPES, EXAMPLES, iso_text
from jevd.daemon.targets.browser import inputs
from jevd.daemon.targets.browser.actions import Refused, attempt, frame_of, send
from jevd.daemon.targets.browser.binding import binding_of
from jevd.daemon.targets.browser.cdp import CdpError, Json
from jevd.daemon.targets.browser.dialogs import DialogOpen
from jevd.daemon.targets.browser.inputs import Input
from jevd.daemon.targets.browser.settle import settle
from jevd.daemon.targets.browser.tab import Tab
from jevd.daemon.targets.keyboard import Chord, text_for
from jevd.daemon.targets.target import Action, Done, Outcome, Stale
from jevd.protocol.screen import MULTILINE, Control

_TRIES = 4
_MOST_KEYSTROKES = 200
_SURELY_DRAWN = 40  # characters. Of a longer text, an editor may draw only a part.
_COMMAND_KEY = "Meta" if sys.platform == "darwin" else "Control"


async def fill(tab: Tab, action: Action, field: Control) -> Outcome:
    text = _as_stored(field, text_for(field, action.text, multiline=field.input_type in MULTILINE))
    bound = binding_of(action, field)
    if field.role == "slider":
        return await _slide(tab, field, bound, text)
    if field.input_type == "code":
        return await _write_code(tab, field, bound, text)
    keys, sent = inputs.paste(text), False
    for _ in range(_TRIES):
        try:
            outcome = await _type(tab, bound, text, keys)
        except Refused:
            break
        sent |= not isinstance(outcome, Stale)
        if not sent:
            return outcome
        # A page may redraw or reset the field a moment later.
        await settle(tab.window)
        now = await _read_back(tab, bound)
        if now and now["boxes"] > 1 and now["value"] != text and len(text) > 1:
            now = await _spread(tab, bound, text)
        if now is None or _holds(now, field, text):
            return Done() if isinstance(outcome, Stale) else outcome
        if now["label"] != bound["label"] and bound["namesakes"]:
            return Done()
        if now["id"] == bound["id"] and not isinstance(outcome, Stale):
            if bound["namesakes"] and now["row"] != list(bound["row"]):
                return Done()  # the element shows another record by now
            if keys != inputs.paste(text) or not 0 < len(text) <= _MOST_KEYSTROKES:
                break
            keys = inputs.keystrokes(text)
        bound |= {"id": now["id"], "label": now["label"], "row": now["row"], "fields": []}
    raise _refusal(field, "Check its format and its greatest length.")


async def _type(tab: Tab, bound: Json, text: str, keys: list[Input]) -> Outcome:
    return await attempt(tab, bound, {"perform": "fill", "text": text}, lambda *_: send(tab, keys))


async def _write_code(tab: Tab, field: Control, bound: Json, text: str) -> Outcome:
    """An editor keeps its text itself, so only its own Select All reaches the whole of it."""
    outcome = await _type(tab, bound, text, inputs.chord(Chord((_COMMAND_KEY,), "a")))
    if not isinstance(outcome, Done):
        return outcome
    await _paste_code(tab, bound, text)
    await settle(tab.window)
    now = await _read_back(tab, bound)
    drawn, whole = map(_unspaced, (now["value"] if now else text, text))
    if drawn != whole and not (drawn and drawn in whole and len(text) > _SURELY_DRAWN):
        raise _refusal(field, "The editor may be read-only.")
    return outcome


async def _paste_code(tab: Tab, bound: Json, text: str) -> None:
    frame = frame_of(tab, bound["id"])
    with suppress(CdpError, DialogOpen):
        if frame and not (text and await frame.run("pasteInto", bound["id"], text)):
            await send(tab, inputs.paste(text))


async def insert(tab: Tab, action: Action, field: Control) -> Outcome:
    """Types at the cursor, which a key first takes to the start or the end, as an editor keeps its own."""
    text, bound = text_for(field, action.text, multiline=field.input_type in MULTILINE), binding_of(action, field)

    async def press(keys: list[Input]) -> Outcome:
        return await attempt(tab, bound, {"perform": "focus"}, lambda *_: send(tab, keys))

    edge = {"up": "Home", "down": "End"}.get(action.direction or "")
    outcome = await press(inputs.chord(Chord((_COMMAND_KEY,), edge)) if edge else inputs.key("Shift"))
    if not isinstance(outcome, Done):
        return outcome
    await settle(tab.window)
    if field.input_type == "code":
        await _paste_code(tab, bound, text)
    elif not isinstance(outcome := await press(inputs.paste(text)), Done):
        return outcome
    await settle(tab.window)
    now = await _read_back(tab, bound)
    drawn = _unspaced(text)[-_SURELY_DRAWN:] if field.input_type == "code" else _unspaced(text)
    if now and (now["value"] == field.value != text or drawn not in _unspaced(now["value"])) and drawn:
        raise _refusal(field, "Check its format and its greatest length.")
    return outcome


def _unspaced(text: str) -> str:
    return "".join(text.split())


async def _spread(tab: Tab, bound: Json, text: str) -> Json | None:
    """Types a code into its boxes, a character each, and reads them back."""
    frame = frame_of(tab, bound["id"])
    with suppress(CdpError, DialogOpen):
        for number, each in enumerate(filter(str.isalnum, text)):
            if frame is None or not await frame.run("focusBox", bound["id"], number):
                break
            await send(tab, inputs.keystrokes(each))
    await settle(tab.window)
    return await _read_back(tab, bound)


async def _slide(tab: Tab, field: Control, bound: Json, text: str) -> Outcome:
    """A native slider is set outright. One that a script draws is moved with the arrow keys."""
    try:
        goal, value = float(text), float(field.value or 0)
        for step in range(_MOST_KEYSTROKES):
            keys = inputs.key("ArrowRight" if goal > value else "ArrowLeft")
            outcome = await _type(tab, bound, text, keys)
            if isinstance(outcome, Stale) and step == 0:
                return outcome
            now = await _read_back(tab, bound)
            before, value = value, float(now["value"]) if now else goal
            if value == goal:
                return Done()
            if now is None or abs(goal - value) >= abs(goal - before):
                break
            bound |= {"row": now["row"], "label": now["label"]}
    except (Refused, ValueError):
        pass
    raise _refusal(field, "Give a number that is within its range and on one of its steps.")


async def _read_back(tab: Tab, bound: Json) -> Json | None:
    """None if the field is gone, as when the last digit of a code sends the form."""
    frame = frame_of(tab, bound["id"])
    try:
        found: Json | None = await frame.run("readBack", bound) if frame else None
    except (CdpError, DialogOpen):
        return None
    return found


def _holds(now: Json, field: Control, typed: str) -> bool:
    held = now["value"]
    if now["number"] is not None and typed.isdecimal() and now["number"] == str(int(typed)):
        return True
    return _is_same(held, typed) or any(_is_same(held[end:], typed) for end in _prefix_ends(held, field, typed))


def _prefix_ends(held: str, field: Control, typed: str) -> Iterator[int]:
    """Where a mask's fixed prefix may end: after a dialling code, letters before a number, or what it showed empty."""
    if code := re.match(r"\+\d{1,3}(?=\D)", held):
        yield from [code.end()] * (not typed.startswith("+"))
    if typed[:1].isdigit() and (letters := re.match(r"[^\W\d]+[-/ #]", held)):
        yield letters.end()
    for template in (field.value, field.hint):
        fixed, blank, _ = (template or "").partition("_")
        if blank and fixed and held.startswith(fixed):
            yield len(fixed)


def _is_same(held: str, typed: str) -> bool:
    """A mask may add to the text and change its case or spacing, but not drop any of it or add a digit."""
    if held.split() == typed.split():
        return True
    if not typed.strip():
        return not any(map(str.isalnum, held))
    if re.fullmatch(r"-?\d+(\.\d+)?", typed) and (number := re.fullmatch(r"\D*?(-?\d[\d,]*\.\d+)\D*", held)):
        return float(number[1].replace(",", "")) == float(typed)
    remaining = iter(held.casefold())
    kept = all(each in remaining for each in typed.casefold() if each not in " -()/" or typed.startswith("-"))
    return kept and sum(map(str.isalnum, held)) == sum(map(str.isalnum, typed))


def _as_stored(field: Control, text: str) -> str:
    kind = field.input_type or ""
    try:
        return iso_text(text, kind) if text and kind in DATE_TYPES else text
    except ValueError:  # Its message may quote a part of a secret.
        fix = f"It is not a whole {kind}, or can be read in two ways. Write it like {EXAMPLES[kind]}."
        raise _refusal(field, fix) from None


def _refusal(field: Control, fix: str) -> RunEnded:
    return RunEnded("stopped", "value_refused", f'The field "{name_of(field)}" did not take its text. {fix}')
