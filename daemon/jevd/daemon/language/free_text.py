"""What could be typed among tokens that no command accounts for: quotations, values, dates, codes and names."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import Literal as OneOf

import regex
from msgspec import Struct

from jevd.daemon.language.dates import dates_in
from jevd.daemon.language.languages import languages
from jevd.daemon.language.lexicon import Terms, groups, phrases
from jevd.daemon.language.selectors import Phrase, Selector
from jevd.daemon.language.text import has_digit, is_unspaced
from jevd.daemon.language.tokens import Token, key_of

# exact: quoted, a placeholder, a date, or set off by its sentence. name: a run of capitals and digits.
# longer: plain words that may be a name, or the rest of one.
# loose: plain words, which count only beside their field's label.
Form = OneOf["exact", "name", "longer", "loose"]

_SENTENCE_ENDS = frozenset(".!?。\n\r\u2028")
_PHRASE_ENDS = _SENTENCE_ENDS | frozenset(",;、")
_NO_PART_OF_A_WORD = _PHRASE_ENDS | {"(", ")", ":", "'s"}
_SETTING_OFF = ("account", "name", "search", "message", "typed")  # cues after which even plain words are a text
_CONTRACTION = regex.compile(r"(?<=\w)['’]\p{Ll}{1,2}$")  # "I've" is no more a name than "I" is
_LONGEST_CUE = 5
_LONGEST_NAME = 8


class Literal(Struct, frozen=True):
    template: str  # in the goal's own spelling
    start: int
    end: int
    form: Form = "exact"
    before: str = ""  # the words of its phrase that lead up to it
    field: Phrase | None = None  # the field that the goal sends it to
    cue: str = ""  # one of the `cues` or `cued_fields` of the language data

    def overlaps(self, other: "Literal") -> bool:
        return self.start < other.end and other.start < self.end


class _Word(Struct, frozen=True):
    text: str  # without its quotes
    key: str
    start: int
    end: int
    is_exact: bool = False


def literals_among(tokens: Sequence[Token], template: str, explained: Collection[int]) -> Iterator[Literal]:
    """`explained` has the positions in the goal that need no more reading."""
    for is_explained, group in groupby(tokens, lambda each: each.start in explained):
        words = [] if is_explained else list(_words(list(group), template))
        keys = tuple(each.key for each in words)
        joints = {at for span in phrases("phrase_joints").spans(keys) for at in range(*span)}
        joints |= {at for at, key in enumerate(keys) if key in _PHRASE_ENDS}
        start = 0
        for end in (*sorted(joints), len(words)):
            if start < end:
                before = template[: words[start].start].rstrip(" \t-*•")[-1:]
                opens = not before or before in _SENTENCE_ENDS
                yield from _Phrase(words[start:end], template, keys[start - 1] if start else "", opens).literals()
            start = end + 1


def cue_at_end_of(keys: Terms) -> str:
    return next((cue for cue, each in groups("cues").items() if each.ends(keys[-_LONGEST_CUE:])), "")


def _words(tokens: list[Token], template: str) -> Iterator[_Word]:
    """Tokens that touch are one word, as in `$1,200` and `{first}-{last}`. So is a date."""
    offset = tokens[0].start
    dates = {start + offset: end + offset for start, end in dates_in(template[offset : tokens[-1].end])}
    at = 0
    while at < len(tokens):
        first, end = tokens[at], at + 1
        if first.start in dates:
            while end < len(tokens) and tokens[end].start < dates[first.start]:
                end += 1
        elif _may_join(first) and first.key not in _NO_PART_OF_A_WORD:
            while end < len(tokens) and tokens[end].start == tokens[end - 1].end and _may_join(tokens[end]):
                end += 1
            while tokens[end - 1].key in _NO_PART_OF_A_WORD and not (end == at + 2 and _is_abbreviated(first)):
                end -= 1
        text = template[first.start : tokens[end - 1].end]
        is_exact = first.start in dates or any(each.is_given for each in tokens[at:end]) or "@" in text or "://" in text
        key = "\0" if is_exact else text if first.kind == "line" else key_of(text)
        yield _Word(first.unquoted if first.kind == "quote" else text, key, first.start, tokens[end - 1].end, is_exact)
        at = end


def _may_join(token: Token) -> bool:
    is_wide_mark = token.kind == "mark" and not token.text.isascii() and token.key in _NO_PART_OF_A_WORD
    return token.kind not in ("quote", "line") and not is_unspaced(token.text) and not is_wide_mark


def _is_abbreviated(token: Token) -> bool:
    return token.text.istitle() and any(each.words("abbreviations").has((token.key,)) for each in languages().values())


class _Phrase:
    """The words between two joints. `joint` is the one before them."""

    def __init__(self, words: list[_Word], template: str, joint: str, opens_a_sentence: bool) -> None:
        self._words = words
        self._template = template
        self._joint = joint
        self._opens_a_sentence = opens_a_sentence
        self._keys: Terms = tuple(each.key for each in words)
        self._lead = 0  # where the words that lead up to the next text begin
        self._says_to_type = phrases("cues.typed").within(self._keys)

    def literals(self) -> Iterator[Literal]:
        at, keys = 0, self._keys
        while at < len(keys) and not self._is_ruled_out(at):
            end = at + 1
            if self._words[at].is_exact or (end := self._end_of_set_off(at)) > at:
                yield self._literal(at, end)
            elif (end := self._end_of_name(at)) > at:
                yield from self._names(at, end)
            else:
                yield from self._loose(at)
                at += 1
                continue
            if self._field_after(end):
                return
            at = self._lead = end

    def _starts(self, at: int, *lists: str) -> bool:
        return phrases(*lists).starts(self._keys[at : at + _LONGEST_CUE])

    def _is_ruled_out(self, at: int) -> bool:
        return self._is_small(at) and self._starts(at, "in_place_of", "ruling_out")

    def _is_small(self, at: int) -> bool:
        """With a capital, a word is part of a name."""
        return self._words[at].text == self._words[at].text.lower()

    def _cue(self, at: int) -> str:
        said = self._keys[max(self._lead, at - _LONGEST_CUE) : at]
        if said[-1:] == (":",):
            return cue_at_end_of(said[:-1])
        is_a_control = cue_at_end_of(phrases("slight").removed_from(said)) == "control"  # "click the Save button"
        return "control" if is_a_control else cue_at_end_of(said)

    def _end_of_set_off(self, at: int) -> int:
        cue, end = self._cue(at), at
        # "叫" is a cue, and so is "叫做".
        is_in_a_cue = any(self._cue(at + more) == cue for more in (1, 2) if at + more <= len(self._keys))
        if cue not in _SETTING_OFF or is_in_a_cue or self._keys[at] == ":" or self._starts(at, "determiners"):
            return at
        if cue == "typed" and (at - self._lead > 1 or is_unspaced(self._keys[at])):
            return at  # "the account type is…"
        enders = {"message": (), "typed": ("into_a_field",)}.get(cue, ("name_ends",))
        while end < len(self._keys) and not (self._is_small(end) and self._starts(end, "in_place_of", *enders)):
            end += 1
        return at if any(each.is_exact for each in self._words[at:end]) else end

    def _end_of_name(self, at: int) -> int:
        end = at
        while end < len(self._words) and not self._words[end].is_exact and self._stands_out(end):
            end += 1
        return end

    def _stands_out(self, at: int) -> bool:
        word = _CONTRACTION.sub("", self._words[at].text)
        is_an_ordinal = word[-2:] in phrases("ordinal_endings").written and word[:-2].isdigit()
        if word == "I" or is_an_ordinal or is_unspaced(word) or not any(map(str.isalnum, word)):
            return False
        if any(is_unspaced(each) for each in self._keys[max(at - 1, 0) : at + 2]):
            return True  # another script does
        if word.istitle() and not has_digit(word):
            return at > 0 or not self._opens_a_sentence
        return not word.islower() or has_digit(word) or bool(regex.search(r"\w[._]\w", word))

    def _names(self, at: int, end: int) -> Iterator[Literal]:
        if end - at > 1 and not phrases("fillers").removed_from(self._keys[at:end]):
            return
        yield self._literal(at, end, "name")
        # "Postcode 90210" may be a label and its value.
        yield from (self._literal(start, end, "loose") for start in range(at + 1, min(at + 3, end)))
        if self._words[end - 1].text.istitle():
            for last in range(end, min(end + _LONGEST_NAME, len(self._words))):
                word = self._words[last].text
                if not (word.isalpha() and word.islower()) or self._starts(last, "fillers", "name_ends"):
                    break
                yield self._literal(at, last + 1, "longer")

    def _loose(self, at: int) -> Iterator[Literal]:
        """The value of "city: paris", "城市是上海" and "with city paris"."""
        keys, end = self._keys, len(self._keys)
        if at == self._lead or phrases("fillers").has(keys[at:]) or "\0" in keys[at:]:
            return
        if keys[at - 1] in (":", "=") or phrases("before_a_value").has(keys[at - 1 : at]):
            yield self._literal(at, end, "loose")
            # Plain words that lead up to a name are a sentence about it.
            if keys[at - 1] in (":", "=") and not (self._is_small(at) and self._leads_up_to_a_name(at)):
                yield self._literal(at, end, "longer")
        elif at == end - 1 and self._words[at].text.islower():
            for start in range(max(self._lead, at - 3), at):
                opener = keys[start - 1] if start else self._joint
                if (opener == "," or phrases("before_a_pair").has((opener,))) and not self._starts(start, "step_verbs"):
                    yield self._literal(at, end, "loose")

    def _leads_up_to_a_name(self, at: int) -> bool:
        return not is_unspaced(self._keys[at]) and any(map(self._stands_out, range(at + 1, len(self._words))))

    def _field_after(self, end: int) -> Phrase | None:
        after = phrases("into_a_field").spans(self._keys[end : end + _LONGEST_CUE])
        start = next((end + stop for at, stop in after if not at), len(self._words))
        if start == len(self._words) or not self._says_to_type:
            return None
        return Phrase(name := self._written(start, len(self._words)), (Selector(name),))

    def _written(self, start: int, end: int) -> str:
        first, last = self._words[start], self._words[end - 1]
        return first.text if first is last else self._template[first.start : last.end]

    def _literal(self, at: int, end: int, form: Form = "exact") -> Literal:
        before = self._written(max(self._lead, at - 12), at) if at > self._lead else ""
        field = self._field_after(end) if form in ("exact", "name") else None
        span = self._words[at].start, self._words[end - 1].end
        return Literal(self._written(at, end), *span, form, before, field, self._cue(at))
