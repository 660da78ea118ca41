"""Fills a field, and makes sure that it then holds the text."""

import re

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
from jevd.daemon.targets.keyboard import text_for
from jevd.daemon.targets.target import Action, Done, Outcome, Stale
from jevd.protocol.screen import Control

_TRIES = 4
_MOST_KEYSTROKES = 200


async def fill(tab: Tab, action: Action, field: Control) -> Outcome:
    text = _as_stored(field, text_for(field, action.text, multiline=field.input_type == "multiline"))
    bound = binding_of(action, field)
    if field.role == "slider":
        return await _slide(tab, field, bound, text)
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
        if now is None or _is_same(now["value"], text):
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
