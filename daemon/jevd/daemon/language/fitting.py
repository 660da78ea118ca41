"""Finds the patterns that could fit a stretch of a goal, by their own words. What their slots hold is read later."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from jevd.daemon.language.languages import Language
from jevd.daemon.language.patterns import Node, Pattern, Slot
from jevd.daemon.language.slots import PLAIN

LONGEST_THING = 48  # tokens
THINGS = ("thing", "label", "place")  # any, a short one, and one that ends in a word for a place
_LONGEST_LABEL = 8
_MOST_TOKENS = {"thing": LONGEST_THING, "label": _LONGEST_LABEL} | {
    kind: each.most_tokens for kind, each in PLAIN.items()
}
_QUICK_TO_TELL = frozenset(("quote", "quotation", "quote_thing", "number", "figure", "gerund", "plural", "word"))

Filled = tuple[tuple[Slot, int, int], ...]


class Fit(NamedTuple):
    pattern: Pattern
    filled: Filled  # counted from the start of the stretch


class OutOfEffort(Exception):
    """The text has so many readings that listing them would hold up the daemon."""


class Effort:
    def __init__(self, left: int) -> None:
        self.left = left

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfEffort


class Fitter:
    def __init__(
        self,
        language: Language,
        keys: list[str],
        inside_words: Collection[int],
        holds: Callable[[str, int, int], bool],
        effort: Effort,
    ) -> None:
        self._language = language
        self._keys = keys
        self._inside_words = inside_words
        self._holds = holds
        self._effort = effort
        self._slot_ends: dict[tuple[str, int], Sequence[int]] = {}

    def fits(self, category: str, start: int, end: int) -> list[Fit]:
        """In the order of the language's files."""
        keys, found = self._keys, dict[Fit, None]()

        def walk(node: Node | None, at: int, filled: Filled) -> None:
            while node and at < end:
                self._effort.spend(1 + len(node.slots))
                for slot, after in node.slots:
                    for stop in self._stops(slot.kind, after, at, end):
                        walk(after, stop, (*filled, (slot, at - start, stop - start)))
                node, at = node.after(keys[at]), at + 1
            for pattern in node.ends if node else ():
                found[Fit(pattern, filled)] = None

        walk(self._language.tree(category), start, ())
        return sorted(found, key=lambda each: each.pattern.number)

    def _stops(self, kind: str, after: Node, start: int, end: int) -> list[int]:
        """Where a slot that begins here could end, by a quick look at what follows."""
        if not (ends := self._ends_of(kind, start)):
            return []
        stops = []
        if after.letters or after.slots:
            inner = range(ends.start, min(ends.stop, end)) if isinstance(ends, range) else ends
            self._effort.spend(len(inner) // 4)
            keys, (letters, open_kinds) = self._keys, self._language.beginnings(after)
            for at in inner:
                if at < end and (keys[at][0] in letters or (open_kinds and self._any_begins(open_kinds, at))):
                    stops += [at] * (at not in self._inside_words or kind not in THINGS)
        return [*stops, end] if after.ends and end in ends else stops

    def _any_begins(self, kinds: Collection[str], at: int) -> bool:
        return any(kind not in _QUICK_TO_TELL or self._ends_of(kind, at) for kind in kinds)

    def _ends_of(self, kind: str, start: int) -> Sequence[int]:
        known = self._slot_ends.get((kind, start))
        if known is None:
            known = self._slot_ends[kind, start] = self._look_for_ends(kind, start)
        return known

    def _look_for_ends(self, kind: str, start: int) -> Sequence[int]:
        keys = self._keys
        if start in self._inside_words and (kind in _MOST_TOKENS or kind in ("place", "text")):
            return ()
        if kind == "place":
            said = tuple(keys[start : start + LONGEST_THING])
            return sorted({start + stop for _, stop in self._language.words("place_words").spans(said)})
        ends = range(start + 1, min(len(keys), start + _MOST_TOKENS.get(kind, len(keys))) + 1)
        if kind in _QUICK_TO_TELL:
            return [end for end in ends if self._holds(kind, start, end)]
        if kind in _MOST_TOKENS:
            return ends
        found, todo = set[int](), [(self._language.tree(kind), start)]
        while todo:
            node, at = todo.pop()
            if node.ends and at > start:
                found.add(at)
            for slot, after in node.slots if at < len(keys) else ():
                if isinstance(inner := self._ends_of(slot.kind, at), range):
                    return ends
                todo += ((after, each) for each in inner)
            if at < len(keys) and (following := node.after(keys[at])):
                todo.append((following, at + 1))
        return sorted(found)
