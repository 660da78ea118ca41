"""Keeps secrets out of all text that comes from an app."""

import html
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import quote, quote_plus

from msgspec.structs import replace

from jevd.daemon.core.screen import Screen
from jevd.protocol.screen import Control, Text

HIDDEN = "{hidden}"


def _could_be_ordinary_text(secret: str) -> bool:
    return len(secret) < 6 or (secret.isalpha() and len(secret) < 12) or (secret.isdigit() and len(secret) < 9)


def _spellings(secret: str) -> set[str]:
    """The secret as a page, a URL or an error message may echo it."""
    as_a_form_sends_it = quote_plus(secret, safe="*").replace("~", "%7E")
    escaped = {quote(secret, safe=""), quote_plus(secret), quote(secret, safe="!*'()"), as_a_form_sends_it}
    return {secret, " ".join(secret.split()) or secret, html.escape(secret), json.dumps(secret)[1:-1], *escaped}


class Redactor:
    """Replaces each secret with its placeholder.

    A password such as `admin` is also an ordinary word. Until it is typed the app cannot be echoing it, so such a
    secret is left alone until then, and afterwards in the texts and longer words that the app had already shown.
    """

    def __init__(self, secrets: Mapping[str, str] | None = None) -> None:
        self._names: dict[str, str] = {}  # by spelling
        self._untyped: dict[str, str] = {}  # the names of ordinary words, by secret
        self._shown_before: set[str] = set()
        self._pattern: re.Pattern[str] | None = None
        self.add(secrets or {})

    def add(self, secrets: Mapping[str, str]) -> None:
        for name, secret in secrets.items():
            if not _could_be_ordinary_text(secret):
                self._hide(name, secret)
            elif secret.strip():
                self._untyped[secret] = name

    def typing(self, secret: str) -> None:
        """Call before a secret, or any text for a password field, reaches the app."""
        self._hide(self._untyped.pop(secret, "hidden"), secret)

    def note(self, screen: Screen) -> None:
        """Remember where the app shows a secret's letters of its own accord."""
        for secret in self._untyped:
            for text in _texts_of(screen):
                if secret in text:
                    self._shown_before.add(text)
                    self._shown_before.update(word for word in re.findall(r"\w+", text) if word != secret)

    def __call__(self, text: str) -> str:
        if self._pattern is None or not self._pattern.search(text) or self._is_apps_own(text):
            return text
        return self._pattern.sub(self._placeholder, text)

    def url(self, url: str) -> str:
        """An ordinary word in the path is the app's own; a form puts what was typed in the query."""
        path, mark, query = re.sub(r"(?<=//)[^/@]*@", "", url, count=1).partition("?")
        if self._pattern is not None:
            path = self._pattern.sub(lambda at: at[0] if _could_be_ordinary_text(at[0]) else self(at[0]), path)
        return path + mark + self(query)

    def data(self, value: Any) -> Any:
        """Any JSON value."""
        if isinstance(value, dict):
            return {self(str(key)): self.data(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [self.data(each) for each in value]
        if isinstance(value, int) and str(value) in self._names:
            return self(str(value))
        return self(value) if isinstance(value, str) else value

    def control(self, control: Control) -> Control:
        if control.secret and control.value:
            name = self._names.get(control.value)
            control = replace(control, value=f"{{{name}}}" if name else HIDDEN)
        if self._pattern is None:
            return control
        return replace(
            control,
            label=self(control.label),
            value=control.value if control.secret else control.value and self(control.value),
            href=control.href and self.url(control.href),
            **{name: text and self(text) for name in _OPTIONAL_TEXTS for text in [getattr(control, name)]},
            **{name: tuple(map(self, getattr(control, name))) for name in _LISTS_OF_TEXTS},
        )

    def text(self, text: Text) -> Text:
        return replace(
            text,
            text=self(text.text),
            column=text.column and self(text.column),
            section=text.section and self(text.section),
            outer_sections=tuple(map(self, text.outer_sections)),
        )

    def is_visible_on(self, screen: Screen) -> bool:
        """Whether a screenshot would give a secret away."""
        return self._pattern is not None and any(self(text) != text for text in _texts_of(screen))

    def _hide(self, name: str, secret: str) -> None:
        if not secret.strip() or secret in self._names:
            return
        self._names.update(dict.fromkeys(_spellings(secret), name))
        # Placeholders match first and are kept, so that redacting twice changes nothing.
        kept = sorted({f"{{{each}}}" for each in self._names.values()})
        self._pattern = re.compile("|".join(map(re.escape, [*kept, *sorted(self._names, key=len, reverse=True)])))

    def _is_apps_own(self, text: str) -> bool:
        assert self._pattern is not None
        return text in self._shown_before and all(map(_could_be_ordinary_text, self._pattern.findall(text)))

    def _placeholder(self, found: re.Match[str]) -> str:
        if found[0] not in self._names:
            return found[0]
        if _could_be_ordinary_text(found[0]):
            before = re.split(r"\W", found.string[max(0, found.start() - 40) : found.start()])[-1]
            after = re.split(r"\W", found.string[found.end() : found.end() + 40])[0]
            if (before or after) and before + found[0] + after in self._shown_before:
                return found[0]
        return f"{{{self._names[found[0]]}}}"


_OPTIONAL_TEXTS = ("key", "section", "covered", "hint", "error")
_LISTS_OF_TEXTS = ("row", "detail", "choices", "columns", "outer_sections")


def _texts_of(screen: Screen) -> Iterator[str]:
    yield screen.title
    yield from (each.text for each in screen.texts)
    for control in screen.controls:
        yield from (control.label, *control.row, *control.detail, *control.choices)
        yield from (getattr(control, name) or "" for name in _OPTIONAL_TEXTS)
        if not control.secret:
            yield control.value or ""
