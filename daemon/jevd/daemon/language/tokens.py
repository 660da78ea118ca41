"""A goal as tokens. A quotation and a `{name}` are one token each, so that no pattern can look inside them."""

from typing import Literal

import regex
from msgspec import Struct

from jevd.daemon.language.lexicon import same_letters
from jevd.daemon.language.locators import LOCATOR, locator_in
from jevd.daemon.language.text import LETTER, fold, squeeze
from jevd.protocol.placeholders import PLACEHOLDER, expand

# An apostrophe inside single quotes, as in 'O'Brien', does not end them.
_QUOTED = (
    r'"[^"]*"|[“”][^“”]*["“”]|„[^“”]*[“”]|«[^«»]*»|「[^「」]*」|『[^『』]*』|【[^【】]*】|〝[^〝〞]*〞|＂[^＂]*＂|｢[^｢｣]*｣|`[^`]*`'
    rf"|(?<!{LETTER})'(?:[^']|(?<={LETTER})'(?={LETTER}))*+'(?!{LETTER})|‘(?:[^‘’]|(?<={LETTER})’(?={LETTER}))*+’"
)
_PART = rf"(?:{LETTER}|_)+"
_TOKEN = regex.compile(
    rf"(?P<quote>{LOCATOR}|{_QUOTED})|(?P<value>{PLACEHOLDER.pattern})|(?P<line>[\n\r\u2028])"
    r"|(?P<address>(?:https?://|(?<![!-~])/(?=\w))[!#-&(-z]*[A-Za-z0-9/=#])"
    rf"|(?P<word>\d+(?=\.\p{{L}})|['’]s(?!{LETTER})|{_PART}(?:(?:[-.@+&]|['’](?!s(?!{LETTER}))|(?<=\d)[,:/](?=\d)){_PART})*|\p{{L}})"
    r"|(?P<mark>\.{3}|[-=]>|[^\s\ufeff\u200b])",
    regex.V1,
)

Kind = Literal["quote", "value", "line", "address", "word", "mark"]


class Token(Struct, frozen=True, gc=False):
    kind: Kind
    text: str
    key: str  # what patterns compare; none matches that of a quotation or a value
    start: int  # in the goal
    end: int
    # Counted as a recording counts: without spaces, and with one character for each `{name}`.
    counted_start: int
    counted_end: int

    @property
    def is_given(self) -> bool:
        """Its text is the user's own, to be taken as it is."""
        return self.kind in ("quote", "value")

    @property
    def unquoted(self) -> str:
        return self.text[1:-1] if self.kind == "quote" and not locator_in(self.text) else self.text


def key_of(text: str) -> str:
    return text.lower() if text.isascii() else fold(text).translate(same_letters())


def tokens_of(template: str) -> list[Token]:
    tokens, counted = [], 0
    for found in _TOKEN.finditer(template):
        kind, text = found.lastgroup, found[0]
        is_given = kind in ("quote", "value")
        plain = expand(text, lambda _: "x") if is_given else text
        size = len(plain) if plain.isascii() and plain.isalnum() else len(squeeze(plain).replace(" ", ""))
        tokens.append(Token(kind, text, "\0" if is_given else key_of(text), *found.span(), counted, counted + size))  # type: ignore[arg-type]
        counted += size
    return tokens
