"""Finds a secret in text, however an app has escaped, spaced or cased it."""

import html
import json
import re
import unicodedata
from base64 import b64encode
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from urllib.parse import unquote_to_bytes

Span = tuple[int, int]

SHORTEST_PIECE = 4
_LONG = 10  # so many letters and digits in a row are no accident, even inside a longer word
_STRETCH = 12  # so much of a key gives a part of it away
_CLIPPED_FROM = 120  # a target cuts a longer text short, and may leave no mark
_ESCAPED_TIMES = 2


class _Folding(dict[int, str]):
    """For `str.translate`: one case and width for each character, and nothing for those that are not kept."""

    def __init__(self, keeps: Callable[[str], bool]) -> None:
        self._keeps = keeps

    def __missing__(self, code: int) -> str:
        plain = unicodedata.normalize("NFKD", chr(code)).upper().casefold()
        return self.setdefault(code, "".join(filter(self._keeps, plain)))


_LETTERS = _Folding(str.isalnum)
_VISIBLE = _Folding(lambda character: character.isprintable() and not character.isspace())


def letters_of(text: str) -> str:
    return text.translate(_LETTERS)


def could_be_ordinary_text(secret: str) -> bool:
    return len(secret) < 6 or (secret.isalpha() and len(secret) < 12) or (secret.isdigit() and len(secret) < 9)


@dataclass(frozen=True)
class _Escaping:
    pattern: re.Pattern[str]
    undo: Callable[[str], str]

    def undone(self, text: str) -> str:
        return self.pattern.sub(lambda found: self.undo(found[0]), text)

    def origin(self, text: str, span: Span) -> Span:
        """Where a span of the unescaped text stands in `text`."""
        start, end = span
        shift = 0
        for found in self.pattern.finditer(text):
            at, length = found.start() - shift, len(self.undo(found[0]))
            if at >= span[1]:
                break
            shift += len(found[0]) - length
            if at <= span[0]:
                start = found.start() if span[0] < at + length else span[0] + shift
            end = max(found.end(), span[1] + shift)
        return start, end


def _unquoted(escape: str) -> str:
    """What is not UTF-8 is as JavaScript's `escape` or an old form writes it."""
    if escape.startswith("%u"):
        return chr(int(escape[2:], 16))
    data = unquote_to_bytes(escape.replace("+", " "))
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("latin-1")


def _unslashed(escape: str) -> str:
    return escape[1] if escape[1] in "'$" else str(json.loads(f'"{escape}"'))


_HEX = "[0-9a-fA-F]"
_PERCENT = rf"%[c-fC-F]{_HEX}(?:%[89abAB]{_HEX}){{1,3}}|%{_HEX}{{2}}|%u{_HEX}{{4}}"  # one character
_ESCAPINGS = (
    _Escaping(re.compile(_PERCENT), _unquoted),
    _Escaping(re.compile(rf"{_PERCENT}|\+"), _unquoted),
    _Escaping(re.compile(r"&#?\w{1,32};"), html.unescape),
    _Escaping(re.compile(rf"""\\ud[89ab]{_HEX}{{2}}\\u{_HEX}{{4}}|\\u{_HEX}{{4}}|\\[bfnrt"'$\\/]"""), _unslashed),
)
_MAY_BE_ESCAPED = re.compile(r"[%+&\\]")
_LONG_WORD = re.compile(f"[A-Za-z0-9]{{{_STRETCH},}}")
_BASE64_GROUP, _BASE64_END = re.compile("[A-Za-z0-9+/=]{1,4}"), re.compile("[A-Za-z0-9+/]+$")
_CUT = re.compile(r"…|\.\.\.")


@dataclass(frozen=True)
class Sought:
    """A secret, or a part of one."""

    name: str
    text: str = field(repr=False)
    visible: str = field(repr=False)
    letters: str = field(repr=False)  # empty where they alone would be a word, as those of `Password!` are
    stretches: frozenset[str] = field(default=frozenset(), repr=False)
    is_base64: bool = False

    @classmethod
    def of(cls, name: str, text: str) -> "Sought":
        letters = letters_of(text)
        is_telling = not could_be_ordinary_text(letters) or (
            len(letters) >= SHORTEST_PIECE and (letters.isdigit() or text.isalnum())
        )
        stretches = frozenset(each for key in _LONG_WORD.findall(text) if not key.isalpha() for each in _stretches(key))
        return cls(name, " ".join(text.split()), text.translate(_VISIBLE), letters if is_telling else "", stretches)


@dataclass(frozen=True)
class Echo:
    span: Span
    sought: Sought
    is_exact: bool  # but for escapes, and the kind of white space

    @property
    def could_be_ordinary(self) -> bool:
        text = self.sought.text
        return could_be_ordinary_text(text) or (not self.is_exact and could_be_ordinary_text(letters_of(text)))


def forms_of(name: str, secret: str) -> Iterator[Sought]:
    """The secret; each of its lines, which a page may show apart; and its base64, wherever in a text it begins."""
    yield Sought.of(name, secret)
    lines = secret.strip().splitlines()
    yield from (Sought.of(name, line) for line in lines if len(lines) > 1 and len(letters_of(line)) >= SHORTEST_PIECE)
    data = secret.encode(errors="replace")
    for skipped in range(3):
        groups = data[skipped : len(data) - (len(data) - skipped) % 3]
        if len(groups) >= 6:
            encoded = b64encode(groups).decode()
            yield Sought(name, encoded, encoded.translate(_VISIBLE), "", is_base64=True)


def echoes_in(text: str, sought: Sequence[Sought]) -> Iterator[Echo]:
    """They may overlap."""
    return _echoes(text, sought, _ESCAPED_TIMES)


def _echoes(text: str, sought: Sequence[Sought], layers: int) -> Iterator[Echo]:
    yield from _plain_echoes(text, sought)
    if not layers or not _MAY_BE_ESCAPED.search(text):
        return
    tried = {text}
    for escaping in _ESCAPINGS:
        if (plain := escaping.undone(text)) not in tried:
            tried.add(plain)
            for echo in _echoes(plain, sought, layers - 1):
                yield Echo(escaping.origin(text, echo.span), echo.sought, echo.is_exact)


def _plain_echoes(text: str, sought: Sequence[Sought]) -> Iterator[Echo]:
    for folding in (_VISIBLE, _LETTERS):
        folded = text.translate(folding)
        for each in sought:
            needle = each.visible if folding is _VISIBLE else each.letters
            if not needle or needle not in folded:
                continue
            ends = _ends(text, folding)
            for found in re.finditer(f"(?={re.escape(needle)})", folded):
                span = bisect_right(ends, found.start()), bisect_right(ends, found.start() + len(needle) - 1) + 1
                is_exact = " ".join(text[span[0] : span[1]].split()) == each.text
                if is_exact or len(needle) >= _LONG or _stands_alone(text, span):
                    yield Echo(_with_its_edges(text, span) if each.is_base64 else span, each, is_exact)
    keys = [each for each in sought if each.stretches]
    for word in _LONG_WORD.finditer(text) if keys else ():
        stretches = _stretches(word[0])
        for each in keys:
            if shared := [word.start() + at for at, stretch in enumerate(stretches) if stretch in each.stretches]:
                yield Echo((shared[0], shared[-1] + _STRETCH), each, is_exact=False)
    if len(text) >= _CLIPPED_FROM or _CUT.search(text):
        yield from _cut_echoes(text, sought)


def _cut_echoes(text: str, sought: Sequence[Sought]) -> Iterator[Echo]:
    """The beginning of a secret, where the text was cut short within it."""
    cuts = [found.start() for found in _CUT.finditer(text)] + [len(text)] * (len(text) >= _CLIPPED_FROM)
    for each in sought:
        for cut in () if could_be_ordinary_text(each.text) else cuts:
            start = text.find(each.text[:SHORTEST_PIECE], max(0, cut - len(each.text)), cut)
            while start >= 0 and not each.text.startswith(text[start:cut]):
                start = text.find(each.text[:SHORTEST_PIECE], start + 1, cut)
            if start >= 0 and not text[start:cut].isalpha():  # "Loading…" is no part of `Loading123`
                yield Echo((start, cut), each, is_exact=False)


def _with_its_edges(text: str, span: Span) -> Span:
    """The groups on each side hold the secret's first and last letters."""
    before, after = _BASE64_END.search(text[max(0, span[0] - 4) : span[0]]), _BASE64_GROUP.match(text, span[1])
    return span[0] - len(before[0] if before else ""), after.end() if after else span[1]


def _stretches(word: str) -> list[str]:
    return [word[at : at + _STRETCH].lower() for at in range(len(word) - _STRETCH + 1)]


def _ends(text: str, folding: _Folding) -> list[int]:
    return list(accumulate(len(folding[ord(character)]) for character in text))


def _stands_alone(text: str, span: Span) -> bool:
    def is_joined(at: int) -> bool:
        pair = text[at - 1 : at + 1] if at else ""
        return len(pair) == 2 and pair.isascii() and pair.isalnum()

    return not any(map(is_joined, span))
