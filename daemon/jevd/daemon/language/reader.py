"""Matches stretches of a goal against one language's patterns. A reading is the fields that a pattern gives."""

from collections.abc import Iterator
from itertools import islice, product
from typing import Any, get_args

from jevd.daemon.language import slots
from jevd.daemon.language.languages import Language
from jevd.daemon.language.needs import NEEDS
from jevd.daemon.language.patterns import Fields, Node, Pattern, Slot
from jevd.daemon.language.selectors import Phrase, Place, Relation, Selector
from jevd.daemon.language.slots import Source

_MOST_READINGS = 32
_LONGEST_THING = 48  # tokens
_LONGEST_LABEL = 8
# The first entry that reads the text decides. In other categories, all do.
_FIRST_DECIDES = frozenset(("step", "statement", "text", "ban", "banned_doing", "seen", "sight", "aim"))
_THINGS = ("thing", "label", "place")  # any, a short one, and one that ends in a word for a place
_NEVER_AT_AN_EDGE = (",", ":", "、", "|")
_SELECTOR_FIELDS = frozenset(Selector.__struct_fields__)

Filled = tuple[tuple[Slot, int, int], ...]


class OutOfEffort(Exception):
    """The text has so many readings that listing them would hold up the daemon."""


class Effort:
    def __init__(self, left: int) -> None:
        self.left = left

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfEffort


class Reader:
    def __init__(self, language: Language, source: Source, effort: Effort) -> None:
        self.language = language
        self.source = source
        self._effort = effort
        self._keys = [each.key for each in source.tokens]
        spans = language.words("compounds").spans(tuple(self._keys))
        self.inside_words = {at for start, end in spans for at in range(start + 1, end)}
        self._known: dict[tuple[str, int, int], Any] = {}

    def over(self, source: Source) -> "Reader":
        return Reader(self.language, source, self._effort)

    def read(self, category: str, start: int, end: int) -> list[Fields]:
        known = self._known.get((category, start, end))
        if known is None:
            known = self._known[category, start, end] = self._read(category, start, end)
        return known

    def matches(self, category: str, start: int, end: int) -> list[tuple[Pattern, Filled]]:
        """The patterns that fit, each with the stretch that each of its slots would hold."""
        found: dict[tuple[Pattern, Filled], None] = {}
        self._walk(self.language.tree(category), start, end, (), found)
        return sorted(found, key=lambda each: each[0].number)

    def readings_of(self, pattern: Pattern, filled: Filled) -> Iterator[Fields]:
        choices = []
        for slot, start, end in filled:
            if not (options := self._fill(slot, start, end)):
                return
            choices.append(options)
        for chosen in islice(product(*choices), _MOST_READINGS):
            self._effort.spend(4)
            fields = dict(pattern.fields)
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
        if ("", start, end) not in self._known:
            found = self.read("thing", start, end) if end - start <= _LONGEST_THING else ()
            selectors = [selector for each in found if (selector := _selector(each))]
            written = self.source.written(start, end)
            if len(selectors) > _MOST_READINGS:
                selectors.sort(key=_is_far_fetched)
            self._known["", start, end] = Phrase(written, tuple(selectors[:_MOST_READINGS])) if selectors else None
        phrase: Phrase | None = self._known["", start, end]
        return phrase

    def _read(self, category: str, start: int, end: int) -> list[Fields]:
        readings: list[Fields] = []
        deciding = None
        for pattern, filled in self.matches(category, start, end):
            if readings and category in _FIRST_DECIDES and pattern.entry != deciding:
                break
            deciding = pattern.entry
            for fields in self.readings_of(pattern, filled):
                if category == "step" and "span" not in fields:
                    fields["span"] = (start, end)  # without what only leads up to it
                if all(NEEDS[each](fields, self.language, self.source) for each in pattern.fields.get("needs", ())):
                    readings.append(fields)
        return readings if category in ("thing", "head") else readings[:_MOST_READINGS]

    def _walk(self, node: Node, at: int, end: int, filled: Filled, found: dict[tuple[Pattern, Filled], None]) -> None:
        keys = self._keys
        while at < end:
            for slot, after in node.slots:
                for stop in self._stops(slot, after, at, end):
                    self._walk(after, stop, end, (*filled, (slot, at, stop)), found)
            following = node.after(keys[at])
            if following is None:
                return
            node, at = following, at + 1
        for pattern in node.ends:
            found[pattern, filled] = None

    def _stops(self, slot: Slot, after: Node, start: int, end: int) -> list[int]:
        """Where a slot that begins here could end, by a quick look at what follows."""
        keys, kind = self._keys, slot.kind
        if start in self.inside_words and (kind in slots.PLAIN or kind in (*_THINGS, "text")):
            return []
        if kind == "place":
            ends = self.language.words("place_words").spans(tuple(keys[start : min(end - 1, start + _LONGEST_THING)]))
            return list(dict.fromkeys(start + stop for _, stop in ends))
        if kind in slots.PLAIN:
            last = min(end, start + slots.PLAIN[kind].most_tokens)
        elif kind in ("thing", "label"):
            last = min(end, start + (_LONGEST_THING if kind == "thing" else _LONGEST_LABEL))
        else:
            tree, last = self.language.tree(kind), end
            if not tree.slots:
                return self._closed_stops(tree, start, end)
        self._effort.spend(1 + (last - start) // 4)
        letters, is_open = after.letters, bool(after.slots)
        stops = [stop for stop in range(start + 1, min(last + 1, end)) if is_open or keys[stop][0] in letters]
        if kind in slots.PLAIN:
            stops = [stop for stop in stops if self._fill(slot, start, stop)]
        return [*stops, end] if last == end and after.ends else stops

    def _closed_stops(self, node: Node, start: int, end: int) -> list[int]:
        stops: list[int] = []
        for at in range(start, end):
            if (following := node.after(self._keys[at])) is None:
                break
            node = following
            if node.ends or node.slots:
                stops += range(at + 1, end + 1) if node.slots else [at + 1]
        return list(dict.fromkeys(stops))

    def _fill(self, slot: Slot, start: int, end: int) -> list[Fields]:
        self._effort.spend(1)
        if slot.kind in slots.PLAIN:
            key = (f"{slot.kind}:{slot.name}", start, end)
            if key not in self._known:
                fields = slots.PLAIN[slot.kind].read(self.source, self.language, start, end, slot.name)
                self._known[key] = [] if fields is None else [_with_places(fields)]
            known: list[Fields] = self._known[key]
            return known
        if slot.kind in _THINGS:
            is_cut_badly = self._keys[start] in _NEVER_AT_AN_EDGE or self._keys[end - 1] in _NEVER_AT_AN_EDGE
            phrase = None if is_cut_badly else self.phrase(start, end)
            if phrase and slot.kind == "place":
                phrase = phrase.where(lambda each: each.kind)
            if not phrase or not phrase.readings:
                return []
            return [_with_places({slot.name: phrase})]
        found = self.read(slot.kind, start, end)
        if slot.kind == "text":
            likeliest = sorted(found, key=lambda each: len(each.get("recalls", "")))[:1]
            return [{slot.name: slots.text_of(each)} for each in likeliest]
        if slot.name in ("verb", "noun"):
            return [each | {slot.name: self.source.written(start, end)} for each in found[:1]]
        return found if slot.name == slot.kind else [{slot.name: each} for each in found[:1]]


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


def _with_places(fields: Fields) -> Fields:
    """A slot that is named for a relation holds a place."""
    relation = next((each for each in get_args(Relation) if each in fields), None)
    return {"places": (Place(relation, fields[relation]),)} if relation else fields


def _selector(fields: Fields) -> Selector | None:
    if "noun" in fields and fields.get("quoted") and fields.get("noun_leads"):
        fields = fields | {"noun_is_sure": True}
    if "position" in fields:
        fields = fields | {"nth": -fields["position"] if fields.get("from_the_end") else fields["position"] - 1}
    return Selector(**{name: value for name, value in fields.items() if name in _SELECTOR_FIELDS})
