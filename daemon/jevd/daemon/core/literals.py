"""The stretches of a goal that could be typed, each with what the goal says about it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal as OneOf

from jevd.daemon.core.moments import MOMENT
from jevd.daemon.core.recording.version1 import _QUOTED as QUOTED
from jevd.daemon.core.words import FILLERS
from jevd.daemon.language.text import by_text
from jevd.protocol.placeholders import names_in

# exact: quoted, a placeholder, a date, or set off by its sentence. name: a run of capitals and digits.
# longer: plain words that may be a name, or the rest of one.
# loose: plain words, which count only right after their field's label.
Form = OneOf["exact", "name", "longer", "loose"]


@dataclass(frozen=True)
class Literal:
    template: str  # in the goal's own spelling
    start: int
    end: int
    form: Form = "exact"
    before: str = ""  # the words of its clause that lead up to it
    field: str = ""  # the field that the goal sends it to

    @property
    def names_a_control(self) -> bool:
        return not self.field and bool(_AFTER_A_CLICK.search(self.before))

    def overlaps(self, other: "Literal") -> bool:
        return self.start < other.end and other.start < self.end


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_CLICKS = "click|tap|press|hit|tick|untick|toggle|hover over"
_TYPES = "type|enter|input|write|paste"
_SETS = "set|change|update|rename|edit|replace|fill(?: in| out)?"
_VERB = (
    rf"(?:{_CLICKS}|{_TYPES}|{_SETS}|then|open|go|choose|select|pick|check|save|submit|add|turn|scroll|switch|put)\b"
)
_END = r"(?=[,;]\s|[.!?,;]?\s*$|[.!?]\s|\n|\s+(?:and|then|but)\s)"
_TEXT = rf"(?!{_VERB}\s)(?:(?!(?:,|\sand)\s+{_VERB}|\sthen\s|\sinto\s|[.;]\s).){{1,500}}?"
_FIELD = r"(?:(?![,;.]\s|\s(?:and|then)\s).){1,80}?"
_INTO = rf"\s+into\s+(?P<field>{_FIELD}){_END}"
_IN = rf"\s+(?:in|as|for)\s+(?P<field>{_FIELD}){_END}"
_AND_A_NAME = rf"\s+and\s+(?!{_VERB})(?-i:[A-Z])\w+"
_TO = rf"\s+(?P<text>\S.{{0,500}}?(?:{_AND_A_NAME})?){_END}"

_DIRECTIONS = [
    _pattern(rf"\b(?:{_TYPES}|fill in)\s+(?P<text>\S+|{_TEXT}){_INTO}"),
    _pattern(rf"\b(?:{_TYPES})\s+(?P<text>{_TEXT}){_IN}"),
    _pattern(rf"\b(?:{_SETS})\s+(?P<field>{_FIELD})(?:\s+from\s+(?P<old>{_FIELD}))?\s+(?:to|with){_TO}"),
]
# These carry on from one of the above: "type a into A and b into B", "set A to a and B to b".
_FURTHER_DIRECTIONS = [
    _pattern(rf"(?:,?\s+and|,)\s+(?P<text>{_TEXT}){_INTO}"),
    _pattern(rf"(?:,?\s+and|,)\s+(?!{_VERB})(?P<text>\S+){_IN}"),
    _pattern(rf"(?:,?\s+and|,)\s+(?!{_VERB})(?P<field>\S+(?: \S+){{0,2}}?)\s+(?:to|with){_TO}"),
]
_PHRASE_END = rf"(?:{_END}|(?=\s+(?:with|for|in|into|at|on|to|from|under|who|which|that|so)\s))"
_NO_ARTICLE = r"(?!(?:the|an?|my|your|some|one|it|something|any)\s)"
_NAMING = r"called|named|titled|labell?ed|search(?: \w+){0,2}? for|look up"
_SET_OFF = [
    _pattern(rf"\b(?:{_NAMING})\s+{_NO_ARTICLE}(?P<text>\S.*?){_PHRASE_END}"),
    _pattern(rf"\b(?:saying|that says|{_TYPES})\s+{_NO_ARTICLE}(?P<text>\S.*?){_END}"),
    _pattern(
        rf"\b(?:sign|log)\W?(?:in|on)\s+(?:as|with(?=\s+\S+\s+/\s))\s+(?:user\s+)?{_NO_ARTICLE}(?P<text>\S+?)(?:{_PHRASE_END}|(?=\s+(?:/|using)\s))"
    ),
]
_AFTER_A_COLON = _pattern(rf"\w\s?[:=]\s+(?P<text>\S.*?){_END}")
_LOOSE = [
    _pattern(rf"(?:\bwith|\busing|\band|,)\s+(?!{_VERB})(?:\w+ ){{1,3}}?(?P<text>[^\s,;]+?){_END}"),
    _AFTER_A_COLON,
]
_RULED_OUT = _pattern(rf"\b(?:do\s+not|don['’]?t|never|instead\s+of|rather\s+than|but\s+not)\s(?!forget).*?{_END}")
_AFTER_A_CLICK = _pattern(rf"\b(?:{_CLICKS})(?: on)?(?: the)?\s*$")
_DESCRIBES = _pattern(r"(?:the|an?|my|your|some|something|any)\s")
_GOES_ON = _pattern(r"\s+(?:in|on|under|from|for|using)\s+(?:the|my|your)\s")

_WHOLE = re.compile(rf"{QUOTED}|(?<!\S)(?:{MOMENT})(?!\w)")
_TOKEN = re.compile(r"[^\s(,;:.!?)]\S*?(?=(?:['’]s)?[,;:.!?)]*(?:\s|$))")
_ABBREVIATION = re.compile(r"\b(Dr|Mr|Mrs|Ms|Prof|St|Inc|Ltd|Co|Jr|Sr)\.(?= )")
_MASK = "\x00"


@by_text
def literals_in(template: str) -> tuple[Literal, ...]:
    """In the goal's order. Literals that overlap are readings of the same words."""
    reader = _Reader(template)
    found = [*reader.directed(), *reader.set_off(), *reader.tokens(), *reader.loose()]
    ordered = sorted(dict.fromkeys(found), key=lambda each: each.start)
    firm_ends = [each.end for each in ordered if each.form in ("exact", "name")]
    return tuple(replace(each, before=each.before or reader.lead_up(each.start, firm_ends)) for each in ordered)


class _Reader:
    """Reads a copy of the goal in which quotes and dates are masked, and blanks out what it has dealt with."""

    def __init__(self, template: str) -> None:
        self._template = template
        self._masked = _WHOLE.sub(lambda found: _MASK * len(found[0]), _ABBREVIATION.sub(r"\1x", template))
        self._left = _RULED_OUT.sub(lambda found: ";" * len(found[0]), self._masked)

    def lead_up(self, start: int, firm_ends: list[int]) -> str:
        since = max((end for end in firm_ends if end <= start), default=0)
        return re.split(r"[,;.!?]\s|\n|\s(?:and|then)\s", self._masked[since:start])[-1].replace(_MASK, "")

    def directed(self) -> Iterator[Literal]:
        for pattern in _DIRECTIONS:
            for first in pattern.finditer(self._left):
                found: re.Match[str] | None = first
                while found:
                    yield from self._direction(found)
                    further = (each.match(self._left, found.end()) for each in _FURTHER_DIRECTIONS)
                    found = next(filter(None, further), None)

    def set_off(self) -> Iterator[Literal]:
        for pattern in _SET_OFF:
            for found in pattern.finditer(self._left):
                if _MASK not in found["text"] and not names_in(found["text"]) and ";" not in found["text"]:
                    yield self._literal(*found.span("text"))
                    self._blank(*found.span("text"))

    def tokens(self, start: int = 0, end: int | None = None) -> Iterator[Literal]:
        run: list[re.Match[str]] = []
        for token in _TOKEN.finditer(self._left, start, end or len(self._left)):
            exact = _MASK in token[0] or "@" in token[0] or "://" in token[0] or bool(names_in(token[0]))
            joins = not exact and self._stands_out(token)
            if run and not (joins and self._left[run[-1].end() : token.start()] == " "):
                yield from self._readings(run)
                run = []
            if exact:
                yield self._literal(*token.span())
            elif joins:
                run.append(token)
        if run:
            yield from self._readings(run)

    def loose(self) -> Iterator[Literal]:
        for pattern in _LOOSE:
            for found in pattern.finditer(self._left):
                text = found["text"]
                if text not in FILLERS and not re.search(rf"[;{{{_MASK}]", text) and (text.islower() or " " in text):
                    yield self._literal(*found.span("text"), "loose")
                    if pattern is _AFTER_A_COLON and text.islower():
                        yield self._literal(*found.span("text"), "longer")

    def _direction(self, found: re.Match[str]) -> Iterator[Literal]:
        (start, end), text = found.span("text"), found["text"]
        if ";;" in found[0]:
            return
        field = self._template[slice(*found.span("field"))]
        before = found[0].split()[0]
        if goes_on := _GOES_ON.search(text):
            end = start + goes_on.start()
        # In `type the code "X" into Coupon` and `set Price to {price} for now`, only part of the phrase is typed.
        if _DESCRIBES.match(text) or _MASK in text or re.match(r"\S*[\d@}]\s+(?:for|in|on|at|with)\s", text):
            inner = [each for each in self.tokens(start, end) if each.form in ("exact", "name")]
            texts = [each for each in inner if each.form == "exact"][:1] or inner[:1]
        else:
            texts = [self._literal(start, end)]
        for each in texts:
            yield replace(each, field=field, before=before)
            self._blank(each.start, each.end)
        if found.start("field") > start:
            self._blank(*found.span("field"))
        if found.groupdict().get("old"):
            self._blank(*found.span("old"))
        self._blank(found.start(), found.start() + len(before))

    def _stands_out(self, token: re.Match[str]) -> bool:
        word = token[0]
        if word == "I" or re.fullmatch(r"\d+(?:st|nd|rd|th)|\W+", word):
            return False
        if word.istitle() and not re.search(r"\d", word):
            return not re.search(r"(?:^|[.!?\n])\W*$", self._masked[max(0, token.start() - 8) : token.start()])
        return not word.islower() or bool(re.search(r"\d|\w[._]\w", word))

    def _readings(self, run: list[re.Match[str]]) -> Iterator[Literal]:
        start, end = run[0].start(), run[-1].end()
        if len(run) > 1 and all(token[0].lower() in FILLERS for token in run):
            return
        yield self._literal(start, end, "name")
        # "Postcode 90210" may be a label and its value.
        yield from (self._literal(token.start(), end, "loose") for token in run[1:3])
        if run[-1][0].istitle():
            for word in re.finditer(r" ([a-z]+)\b(?![-@'’])", self._left[end : end + 60]):
                if word.start() + run[-1].end() != end or word[1] in FILLERS or word[1] in ("because", "but", "so"):
                    break
                end += len(word[0])
                yield self._literal(start, end, "longer")

    def _literal(self, start: int, end: int, form: Form = "exact") -> Literal:
        text = self._template[start:end]
        return Literal(text[1:-1] if re.fullmatch(QUOTED, text) else text, start, end, form)

    def _blank(self, start: int, end: int) -> None:
        self._left = self._left[:start] + ";" * (end - start) + self._left[end:]
