"""Keeps secrets out of all text that comes from an app."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, TypeVar, get_args

from msgspec.structs import fields, replace

from jevd.daemon.core.credentials import without_tokens
from jevd.daemon.core.echoes import (
    SHORTEST_PIECE,
    Echo,
    Sought,
    could_be_ordinary_text,
    echoes_in,
    forms_of,
    letters_of,
)
from jevd.daemon.core.screen import Screen
from jevd.protocol.screen import Control, Text

Item = TypeVar("Item", Control, Text)

HIDDEN = "{hidden}"

_LONGEST_KEPT, _MOST_KEPT = 200, 2000
_MOST_INHERITED = 100
_SHORTEST_SPLIT = 6  # fewer letters than this may stand in neighbouring texts by chance
_ORIGIN = re.compile(r"\w+://[^/?#]*|")
# Every other field that can hold any text is the app's, so that a new one is redacted without being listed.
_NOT_APP_TEXT = {
    Control: {"id", "form", "scrollable", "item", "zone", "input_type"},
    Text: {"row", "group", "zone"},
}


class Redactor:
    """Replaces each secret with its placeholder.

    A password such as `admin` is also an ordinary word. Until it is typed the app cannot be echoing it, so such a
    secret is left alone until then, and afterwards in the texts, words and addresses that the app had already shown.

    One that has met no app is for the user's own words, and hides exact spellings alone: a goal may well type a
    password in the wrong case.
    """

    def __init__(self, secrets: Mapping[str, str] | None = None) -> None:
        self._names: dict[str, str] = {}  # by secret
        self._sought: list[Sought] = []
        self._typed: dict[str, list[Sought]] = {}  # by secret
        self._echoable: set[Sought] = set()
        self._shown_before: set[str] = set()
        self._pieces: dict[str, str] = {}  # whole texts that hold a part of a secret, and what stands for them
        self._harmless: set[str] = set()  # texts with no echo of any secret, which each step would search again
        self._last: Screen | None = None
        self._just_typed: list[str] = []
        self.add(secrets or {})

    @property
    def is_empty(self) -> bool:
        return not self._names

    @property
    def has_typed(self) -> bool:
        return bool(self._typed)

    def add(self, secrets: Mapping[str, str]) -> None:
        for name, secret in secrets.items():
            if secret.strip() and secret not in self._names:
                self._names[secret] = name
                self._sought += forms_of(name, secret)
                self._harmless.clear()

    def typing(self, secret: str) -> None:
        """Call before a secret, or any text for a password field, reaches the app."""
        self.add({"hidden": secret})
        if secret in self._names:
            self._typed[secret] = list(forms_of(self._names[secret], secret))
            self._echoable.update(self._typed[secret])
            self._just_typed.append(secret)

    def inherit(self, earlier: "Redactor") -> None:
        """Takes over what another has learnt of the same app, which may still show what was typed then."""
        for secret in list(earlier._typed)[-_MOST_INHERITED:]:
            self.add({earlier._names[secret]: secret})
            self.typing(secret)
        self._just_typed.clear()
        self._shown_before |= earlier._shown_before
        self._pieces |= earlier._pieces

    def note(self, screen: Screen) -> None:
        """Learn where the app shows a secret's letters of its own accord, and where it has taken a secret apart."""
        last, self._last = self._last, screen
        if self.is_empty or screen is last:
            return
        self._note_own_words(screen)
        self._pieces = {text: shown for text, shown in self._pieces.items() if len(text) >= SHORTEST_PIECE}
        filled = [each for each in screen.controls if each.role == "textfield" and each.value]
        self._note_split([each.text for each in screen.texts])
        self._note_split([each.value or "" for each in filled])
        cells = dict.fromkeys(parts for each in screen.controls for parts in (each.row, each.detail) if len(parts) > 1)
        self._note_split([cell for parts in cells for cell in parts])
        if last is not None and self._just_typed:
            self._note_cut_short(filled, {each.id: each.value for each in last.controls})

    def __call__(self, text: str) -> str:
        if not self._sought:
            return text
        return self._pieces.get(text) or (
            text if text in self._harmless else _with_placeholders(text, self._echoes(text))
        )

    def url(self, url: str) -> str:
        """An ordinary word is the app's own in the host, and as far as an address that it had already shown."""
        url = re.sub(r"(?<=//)[^/@]*@", "", url, count=1)
        origin = _ORIGIN.match(url)
        own = origin.end() if origin else 0
        echoes = (
            echo
            for echo in self._echoes(url)
            if not echo.could_be_ordinary or (echo.span[1] > own and url[: echo.span[1]] not in self._shown_before)
        )
        return without_tokens(_with_placeholders(url, echoes))

    def data(self, value: Any) -> Any:
        """Any JSON value."""
        if isinstance(value, dict):
            return {self(str(key)): self.data(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [self.data(each) for each in value]
        if isinstance(value, int | float) and not isinstance(value, bool):
            shown = self(str(value))
            return shown if re.fullmatch(r"\{[^{}]*\}", shown) else value
        return self(value) if isinstance(value, str) else value

    def control(self, control: Control) -> Control:
        shown = self._item(control)
        if control.secret and control.value:
            name = self._names.get(control.value)
            is_known = name and (control.value in self._typed or not could_be_ordinary_text(control.value))
            shown = replace(shown, value=f"{{{name}}}" if is_known else HIDDEN)
        return replace(shown, href=self.url(control.href)) if control.href and self._sought else shown

    def text(self, text: Text) -> Text:
        return self._item(text)

    def is_visible_on(self, screen: Screen) -> bool:
        """Whether a screenshot could give a secret away."""
        return bool(self.shown_on(screen))

    def shown_on(self, screen: Screen) -> list[Control | Text]:
        """What a screenshot must not show. A password field is among them, since "Show password" leaves no sign."""
        return [
            *(each for each in screen.texts if self(each.text) != each.text),
            *(each for each in screen.controls if (each.secret and each.value) or self._draws_one(each)),
        ]

    def _draws_one(self, control: Control) -> bool:
        own = (control.label, control.value, control.hint, control.error, *control.detail, *control.choices)
        return any(self(text) != text for text in own if text)

    def _item(self, item: Item) -> Item:
        if not self._sought:
            return item
        held = ((name, getattr(item, name)) for name in _text_fields(type(item)))
        return replace(
            item, **{name: self(it) if isinstance(it, str) else tuple(map(self, it)) for name, it in held if it}
        )

    def _echoes(self, text: str) -> list[Echo]:
        if text in self._harmless:
            return []
        echoes = list(echoes_in(text, self._sought))
        if not echoes and len(text) < _LONGEST_KEPT and len(self._harmless) < _MOST_KEPT:
            self._harmless.add(text)
        found = [echo for echo in echoes if self._gives_away(echo, text)]
        if not found:
            return found
        # Placeholders are kept, so that redacting twice changes nothing.
        kept = [at.span() for name in set(self._names.values()) for at in re.finditer(re.escape(f"{{{name}}}"), text)]
        return [echo for echo in found if not any(_is_placeholder(echo, *span) for span in kept)]

    def _gives_away(self, echo: Echo, text: str) -> bool:
        if not echo.could_be_ordinary:
            return echo.is_exact or self._last is not None or echo.sought in self._echoable
        if echo.sought not in self._echoable or text in self._shown_before:
            return False
        word = _word_around(echo, text)
        return word == echo.sought.text or word not in self._shown_before

    def _note_own_words(self, screen: Screen) -> None:
        wordlike = [
            each
            for each in self._sought
            if each not in self._echoable and could_be_ordinary_text(letters_of(each.text))
        ]
        if not wordlike:
            return
        for text in set(_texts_of(screen)):
            for echo in echoes_in(text, wordlike):
                if echo.could_be_ordinary:
                    self._shown_before |= {text, *({_word_around(echo, text)} - {echo.sought.text})}
        for url in filter(None, {screen.url, *(each.href for each in screen.controls)}):
            self._shown_before.update(url[: echo.span[1]] for echo in echoes_in(url, wordlike))

    def _note_split(self, texts: Sequence[str]) -> None:
        """A card number in four boxes is a secret though no box holds it."""
        long = [each for each in self._sought if each in self._echoable and len(each.letters) >= _SHORTEST_SPLIT]
        if not long:
            return
        starts = [0, *accumulate(len(text) + 1 for text in texts)]
        for echo in echoes_in("\n".join(texts), long):
            start, end = echo.span
            first, last = bisect_right(starts, start) - 1, bisect_right(starts, end - 1) - 1
            for at in range(first, last + 1) if first < last else ():
                text, offset = texts[at], starts[at]
                if letters_of(text) and text not in self._shown_before:
                    before, after = text[: max(0, start - offset)], text[end - offset :]
                    self._pieces[text] = f"{self(before)}{{{echo.sought.name}}}{self(after)}"

    def _note_cut_short(self, filled: Sequence[Control], before: Mapping[str, str | None]) -> None:
        """A field may keep only a part of what was typed into it."""
        for secret in self._just_typed:
            for each in filled:
                value = each.value or ""
                is_new = before.get(each.id, value) != value and self(value) == value
                if is_new and letters_of(value) and letters_of(value) in letters_of(secret):
                    self._pieces[value] = f"{{{self._names[secret]}}}"
        self._just_typed.clear()


def _is_placeholder(echo: Echo, start: int, end: int) -> bool:
    left, right = echo.span
    return (start <= left and right <= end) or (not echo.is_exact and (start < left < end or start < right < end))


def _word_around(echo: Echo, text: str) -> str:
    start, end = echo.span
    before, after = re.split(r"\W", text[max(0, start - 40) : start])[-1], re.split(r"\W", text[end : end + 40])[0]
    return before + text[start:end] + after


def _with_placeholders(text: str, echoes: Iterable[Echo]) -> str:
    parts, done = [], 0
    for echo in sorted(echoes, key=lambda each: (each.span[0], -each.span[1], not each.is_exact)):
        start, end = echo.span
        if start >= done:
            parts += [text[done:start], f"{{{echo.sought.name}}}"]
        done = max(done, end)
    return "".join(parts) + text[done:]


@cache
def _text_fields(kind: type[Control | Text]) -> tuple[str, ...]:
    def holds_text(annotation: Any) -> bool:
        return annotation is str or any(map(holds_text, get_args(annotation)))

    return tuple(each.name for each in fields(kind) if holds_text(each.type) and each.name not in _NOT_APP_TEXT[kind])


def _texts_of(screen: Screen) -> Iterator[str]:
    yield screen.title
    items: tuple[Control | Text, ...] = (*screen.texts, *screen.controls)
    for item in items:
        for name in _text_fields(type(item)):
            if (held := getattr(item, name)) and not (name == "value" and getattr(item, "secret", False)):
                yield from [held] if isinstance(held, str) else held
