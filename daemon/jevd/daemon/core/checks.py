"""The checks that are read off a screen."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from rapidfuzz import fuzz, process

from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.screen import Screen, name_of
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.core.words import shorten, squeeze, words
from jevd.protocol.checks import Check
from jevd.protocol.screen import Control, Text


@dataclass(frozen=True)
class Reading:
    """Whether a check holds, and what was found. `actual` is free of secrets."""

    holds: bool
    actual: Any


@dataclass(frozen=True)
class Typed:
    """Raw text that jevd put into a field. It proves nothing by being there."""

    field: Control
    text: str

    def explains(self, field: Control) -> bool:
        # By letters and digits alone, as a field may reformat what is typed into it.
        typed, held = ("".join(words(each)) or each for each in (self.text, field.value or ""))
        is_same_field = field.id == self.field.id or name_of(field) == name_of(self.field)
        return typed == held or (is_same_field and (typed in held or held in typed))


@dataclass(frozen=True)
class ScreenReader:
    screen: Screen
    inputs: Inputs
    redact: Redactor
    typed: Collection[Typed] = ()

    def holds(self, check: Check) -> bool:
        wanted = squeeze(self.inputs.raw(check.subject))
        match check.kind:
            case "text":
                return self._showing(wanted, in_view=True) is not None
            case "no_text":
                return self._showing(wanted, in_view=False) is None
            case "title":
                return squeeze(self.screen.title) == wanted
            case "url":
                return has_text(self.screen.url or "", wanted)
        controls = self._controls(check)
        return bool(controls) and all(self._is_in_state(control, check) for control in controls)

    def read(self, check: Check) -> Reading:
        return Reading(self.holds(check), self._actual(check))

    def _actual(self, check: Check) -> Any:
        wanted = squeeze(self.inputs.raw(check.subject))
        if check.kind == "title":
            return self.redact(self.screen.title)
        if check.kind == "url":
            return self.redact.url(self.screen.url or "")
        if check.kind == "control":
            asked = [name for name in ("value", "checked", "enabled") if getattr(check, name) is not None]
            controls = map(self.redact.control, self._controls(check)[:5])
            states = [{name: getattr(each, name) for name in asked or ["label"]} for each in controls]
            return states[0] if len(states) == 1 else states or "no such control"
        if (shown := self._showing(wanted, in_view=check.kind == "text")) is not None:
            return shorten(self.redact(shown), 300)
        errors = [each.text for each in self.screen.texts if each.kind == "error"]
        near = process.extractOne(wanted, list(self._texts(in_view=False)), scorer=fuzz.WRatio, score_cutoff=75)
        if check.kind == "text" and (instead := errors or near):
            return f'not shown; the screen says "{shorten(self.redact(instead[0]), 200)}"'
        return "not shown"

    def _showing(self, wanted: str, *, in_view: bool) -> str | None:
        return next((text for text in map(squeeze, self._texts(in_view=in_view)) if has_text(text, wanted)), None)

    def _texts(self, *, in_view: bool) -> Iterator[str]:
        """Out of view is not enough for `no_text`, nor, in an app, for `text`."""

        def counts(item: Text | Control) -> bool:
            return not in_view or self.screen.shows_offscreen or not (item.offscreen or item.covered)

        yield from (each.text for each in self.screen.texts if counts(each))
        for control in filter(counts, self.screen.controls):
            yield from (control.label, *control.detail, control.error or "")
            if control.value and not control.secret and not any(each.explains(control) for each in self.typed):
                yield control.value

    def _controls(self, check: Check) -> list[Control]:
        """Those with exactly that label or key; failing that, those whose label has its words."""
        name, controls = self.inputs.raw(check.subject), self.screen.controls
        if check.row is not None:
            row = squeeze(self.inputs.raw(check.row))
            controls = tuple(each for each in controls if any(has_phrase(text, row) for text in each.row))
        for state in ("value", "checked"):
            if getattr(check, state) is not None:
                controls = tuple(each for each in controls if getattr(each, state) is not None)
        exact = [each for each in controls if words(name_of(each)) == words(name) or name in (each.label, each.key)]
        if exact or (check.value, check.checked, check.enabled) == (None, None, None):
            return exact
        # Where the name is a record's, "Support leads" must not stand in for "Support": only fields may gain words.
        fields = [each for each in controls if each.role in ("textfield", "dropdown")]
        longer = [each for each in fields if words(name) and set(words(name)) <= set(words(name_of(each)))]
        return longer if len(longer) == 1 else []

    def _is_in_state(self, control: Control, check: Check) -> bool:
        if check.value is not None and squeeze(control.value or "") != squeeze(self.inputs.raw(check.value)):
            return False
        return check.checked in (None, control.checked) and check.enabled in (None, control.enabled)


def has_text(text: str, wanted: str) -> bool:
    """A substring, but never part of a longer number: "1 item" is not in "11 items", nor "41" in "415"."""
    if wanted not in text:
        return False
    before, after = r"(?<!\d)" * wanted[:1].isdigit(), r"(?!\d)" * wanted[-1:].isdigit()
    return re.search(before + re.escape(wanted) + after, text) is not None


def has_phrase(text: str, phrase: str) -> bool:
    """As whole words, in any case."""
    text, phrase = squeeze(text).casefold(), squeeze(phrase).casefold()
    return phrase in text and re.search(rf"(?<![a-z0-9]){re.escape(phrase)}(?![a-z0-9])", text) is not None
