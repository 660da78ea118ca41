"""Reads stretches of a goal in one language. A reading is the fields that a pattern and its slots give."""

from collections.abc import Iterator
from itertools import islice, product
from typing import Any, get_args

from msgspec.structs import replace

from jevd.daemon.language import slots
from jevd.daemon.language.fitting import LONGEST_THING, THINGS, Effort, Fit, Fitter
from jevd.daemon.language.languages import Language
from jevd.daemon.language.needs import NEEDS, takes_a_label_for_its_verb
from jevd.daemon.language.patterns import Fields, Slot
from jevd.daemon.language.selectors import Phrase, Place, Relation, Selector
from jevd.daemon.language.slots import Source
from jevd.daemon.language.text import is_unspaced

_MOST_READINGS = 32
_COST_OF_A_READER = 100
# The first entry that reads the text decides. In other categories, all do.
_FIRST_DECIDES = frozenset(
    ("step", "statement", "text", "ban", "banned_doing", "seen", "announced", "sight", "aim", "cells")
)
_NEVER_AT_AN_EDGE = (",", ":", "、", "|")
_SELECTOR_FIELDS = frozenset(Selector.__struct_fields__)

Wording = tuple[str, int, int, bool, bool]


class Reader:
    def __init__(self, language: Language, source: Source, effort: Effort) -> None:
        self.language = language
        self.source = source
        self._effort = effort
        self._keys = [each.key for each in source.tokens]
        self.inside_words, reached = set[int](), 0
        for start, end in language.words("compounds").spans(tuple(self._keys)):
            if start >= reached:  # of two that overlap, the first is taken for the word
                self.inside_words.update(range(start + 1, end))
                reached = end
        self._other_checks = list(language.words("another_check").spans(tuple(self._keys)))
        self._known: dict[tuple[str, int, int], Any] = {}
        self.fitter = Fitter(language, self._keys, self.inside_words, self._holds, effort)
        # Long goals repeat themselves, so these go by wording and not by place.
        self._phrases: dict[Wording, Phrase | None] = {}
        self._fruitful: dict[tuple[str, Wording], list[Fit]] = {}

    def over(self, source: Source) -> "Reader":
        self._effort.spend(_COST_OF_A_READER)
        return Reader(self.language, source, self._effort)

    def read(self, category: str, start: int, end: int) -> list[Fields]:
        known = self._known.get((category, start, end))
        if known is None:
            known = self._known[category, start, end] = self._read(category, start, end)
        return known

    def readings_of(self, fit: Fit, at: int) -> Iterator[Fields]:
        choices = []
        for slot, start, end in fit.filled:
            if not (options := self._fill(slot, at + start, at + end)):
                return
            choices.append(options)
        for chosen in islice(product(*choices), _MOST_READINGS):
            self._effort.spend(4)
            fields = dict(fit.pattern.fields)
            for more in chosen:
                merge(fields, more)
            yield fields

    def longest_at(self, category: str, start: int) -> tuple[int, Fields] | None:
        """For patterns with no slot: where the longest that begins here ends."""
        node, found = self.language.tree(category), None
        for at in range(start, len(self._keys)):
            if (after := node.after(self._keys[at])) is None:
                break
            node = after
            found = (at + 1, node.ends[0].fields) if node.ends else found
        return found

    def phrase(self, start: int, end: int) -> Phrase | None:
        wording = self._wording(start, end)
        if wording not in self._phrases:
            found = self.read("thing", start, end) if end - start <= LONGEST_THING else ()
            selectors = [selector for each in found if (selector := _selector(each))]
            # "The first two rows" is not the first of two, and "Last 7 days" is no rows at all.
            if any(each.number > 1 for each in selectors):
                selectors = [each for each in selectors if each.nth is None or (each.number > 1 and not each.noun)]
            if len(selectors) > _MOST_READINGS:
                selectors.sort(key=_is_far_fetched)
            selectors = _with_trailing_nouns(selectors)
            written = self.source.written(start, end)
            self._phrases[wording] = Phrase(written, tuple(selectors[:_MOST_READINGS])) if selectors else None
        return self._phrases[wording]

    def _wording(self, start: int, end: int) -> Wording:
        """All that the reading of a stretch depends on: its text, and the token on either side."""
        before, after = max(start - 1, 0), min(end + 1, len(self._keys))
        text = self.source.written(before, after)
        return text, start - before, end - before, start in self.inside_words, end in self.inside_words

    def _read(self, category: str, start: int, end: int) -> list[Fields]:
        readings: list[Fields] = []
        key, deciding, fruitful = (category, self._wording(start, end)), None, []
        for fit in self._fruitful[key] if key in self._fruitful else self.fitter.fits(category, start, end):
            pattern, before = fit.pattern, len(readings)
            if readings and category in _FIRST_DECIDES and pattern.entry != deciding:
                break
            deciding = pattern.entry
            for fields in self.readings_of(fit, start):
                if category == "step" and "span" not in fields:
                    fields["span"] = (start, end)  # without what only leads up to it
                if takes_a_label_for_its_verb(fields, self.language, self.source.written(start, end)):
                    continue
                if all(NEEDS[each](fields, self.language, self.source) for each in pattern.fields.get("needs", ())):
                    readings.append(fields)
            if len(readings) > before:
                fruitful.append(fit)
        self._fruitful[key] = fruitful
        return readings if category in ("thing", "head") else readings[:_MOST_READINGS]

    def _holds(self, kind: str, start: int, end: int) -> bool:
        return bool(self._fill(Slot(kind, kind), start, end))

    def _fill(self, slot: Slot, start: int, end: int) -> list[Fields]:
        self._effort.spend(1)
        if slot.kind in slots.PLAIN:
            key = (f"{slot.kind}:{slot.name}", start, end)
            if key not in self._known:
                runs_over = slot.kind != "anything" and any(start <= at and to <= end for at, to in self._other_checks)
                read = slots.PLAIN[slot.kind].read
                fields = None if runs_over else read(self.source, self.language, start, end, slot.name)
                self._known[key] = [] if fields is None else [_with_places(fields)]
            known: list[Fields] = self._known[key]
            return known
        if slot.kind in THINGS and slot.name != "thing":
            is_cut_badly = self._keys[start] in _NEVER_AT_AN_EDGE or self._keys[end - 1] in _NEVER_AT_AN_EDGE
            is_cut_badly |= self.language.words("no_start").starts(tuple(self._keys[start : min(end, start + 2)]))
            is_cut_badly |= end - start > 1 and self.language.words("conjunctions").has(
                (self.source.tokens[end - 1].text,)
            )
            phrase = None if is_cut_badly else self.phrase(start, end)
            if phrase and slot.kind == "place":
                phrase = phrase.where(lambda each: each.kind)
            if not phrase or not phrase.readings:
                return []
            return [_with_places({slot.name: phrase})]
        if slot.kind == "statement" and self._is_a_conjunction(start):
            return []
        found = self.read(slot.kind, start, end)
        if slot.kind == "text":
            likeliest = sorted(found, key=lambda each: len(each.get("recalls", "")))[:1]
            return [{slot.name: slots.text_of(each)} for each in likeliest]
        if slot.name in ("verb", "noun", "format"):
            return [each | {slot.name: self.source.written(start, end)} for each in found[:1]]
        return found if slot.name == slot.kind else [{slot.name: each} for each in found[:1]]

    def _is_a_conjunction(self, at: int) -> bool:
        """The "that" of "verify that no row…" points at nothing."""
        follows_a_verb = at > 0 and self.source.tokens[at - 1].kind == "word"
        follows_a_verb &= not self.language.words("joining").has((self._keys[at - 1],))
        return follows_a_verb and self.language.words("conjunctions").has((self._keys[at],))


def merge(fields: Fields, more: Fields) -> None:
    """Places add up, and two negations cancel."""
    for name, value in more.items():
        if name == "places":
            fields[name] = (*fields.get(name, ()), *value)
        elif name == "negated":
            fields[name] = fields.get(name, False) != value
        else:
            fields[name] = value


def _is_far_fetched(selector: Selector) -> int:
    """Without spaces, any few characters could be a noun, and any name could end before a word for a place."""
    places = (min(map(_is_far_fetched, each.phrase)) + 1 for each in selector.places)
    return 2 * bool(selector.noun and not selector.noun_is_sure) + sum(places) - bool(selector.kind or selector.quoted)


def _with_trailing_nouns(selectors: list[Selector]) -> list[Selector]:
    of_a_kind = {each.name for each in selectors if each.kind not in ("", "row")}

    def trails(each: Selector) -> bool:
        is_set_off = each.quoted or (each.name.isascii() and is_unspaced(each.noun[:1]))
        return bool(is_set_off and each.noun) and not (each.noun_is_sure or each.is_owned or each.name in of_a_kind)

    return [replace(each, noun_is_set_off=True) if trails(each) else each for each in selectors]


def _with_places(fields: Fields) -> Fields:
    """A slot that is named for a relation holds a place."""
    relation = next((each for each in get_args(Relation) if each in fields), None)
    return {"places": (Place(relation, fields[relation]),)} if relation else fields


def _selector(fields: Fields) -> Selector | None:
    if "noun" in fields and fields.get("quoted") and fields.get("noun_leads"):
        fields = fields | {"noun_is_sure": True}
    if fields.get("every") and fields.get("number", 2) < 2:
        return None
    if "position" in fields:
        fields = fields | {"nth": -fields["position"] if fields.get("from_the_end") else fields["position"] - 1}
    return Selector(**{name: value for name, value in fields.items() if name in _SELECTOR_FIELDS})
