"""Sentence patterns, in hassil's notation, as a tree that is walked token by token.

hassil parses the notation. Its own matcher is not used: it takes punctuation and hyphens out of what a slot holds,
and a slot cannot be a grammar of its own, as the control in `click Delete in the row with bob` is.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

import regex
from hassil import Alternative, ListReference, RuleReference, Sequence, TextChunk, parse_sentence

Fields = dict[str, Any]
Rest = tuple[Any, Any]  # what is left of a pattern: its next part, and the rest after that

# Up to a space that is outside all brackets.
_PIECE = regex.compile(r"(?:[^ |()\[\]]|(\((?:[^()]|(?1))*\))|(\[(?:[^\[\]]|(?2))*\]))+")


@dataclass(frozen=True, eq=False)
class Pattern:
    template: str
    example: str
    entry: int  # the patterns of one entry are readings of one kind
    number: int
    fields: Fields  # what it means, besides what its slots hold


class Slot(NamedTuple):
    kind: str
    name: str


@dataclass(frozen=True)
class Unparsed:
    """A goal reaches few pieces of few patterns, and to parse them all takes a quarter of a second."""

    template: str


class Node:
    """All that may come after some text. It is worked out when a goal first gets there."""

    def __init__(self, rests: Iterable[Rest], rules: Mapping[str, Any], *, between_words: bool) -> None:
        self._rests = list(rests)
        self._rules = rules
        self._between_words = between_words

    @cached_property
    def _next(self) -> tuple[dict[str, "Node"], list[tuple[Slot, "Node"]], list[Pattern]]:
        letters: dict[str, list[Rest]] = defaultdict(list)
        slots: dict[Slot, list[Rest]] = defaultdict(list)
        ends: dict[Pattern, None] = {}
        todo = list(self._rests)
        while todo:
            part, rest = todo.pop()
            match part:
                case str():
                    part = part.lstrip() if self._between_words else part
                    if part:
                        letters[part[0]].append((part[1:], rest))
                    else:
                        todo.append(rest)
                case Unparsed():
                    todo.append((expression_of(part.template), rest))
                case TextChunk():
                    todo.append((part.text.lower(), rest))
                case Alternative():
                    todo += ((each, rest) for each in part.items)
                case Sequence():
                    for each in reversed(part.items):
                        rest = (each, rest)
                    todo.append(rest)
                case RuleReference():
                    todo.append((self._rules[part.rule_name], rest))
                case ListReference():
                    slots[Slot(part.list_name, part.slot_name)].append(rest)
                case _:
                    ends[part] = None
        return (
            {letter: Node(rests, self._rules, between_words=False) for letter, rests in letters.items()},
            [(slot, Node(rests, self._rules, between_words=True)) for slot, rests in slots.items()],
            list(ends),
        )

    @cached_property
    def letters(self) -> dict[str, "Node"]:
        return self._next[0]

    @cached_property
    def slots(self) -> list[tuple[Slot, "Node"]]:
        return self._next[1]

    @cached_property
    def ends(self) -> list[Pattern]:
        return self._next[2]

    @cached_property
    def _after_word(self) -> "Node":
        return Node(self._rests, self._rules, between_words=True)

    def after(self, key: str) -> "Node | None":
        """Past one token. A hyphen within it counts as a space, or as nothing."""
        node: Node | None = self
        for letter in key:
            assert node is not None
            node = node._after_word if letter == "-" and key[-1].isalnum() else node.letters.get(letter)
            if node is None:
                return None
        return node._after_word if node else None


@cache
def expression_of(template: str) -> Any:
    return parse_sentence(template).expression


def _rest_of(pattern: Pattern) -> Rest:
    pieces = [each[0] for each in _PIECE.finditer(pattern.template)]
    *leading, last = pieces if " ".join(pieces) == pattern.template else [pattern.template]
    rest: Rest = Unparsed(last), (pattern, None)
    for piece in reversed(leading):
        rest = Unparsed(piece), (" ", rest)
    return rest


def tree_of(patterns: Iterable[Pattern], rules: Mapping[str, Any]) -> Node:
    return Node(map(_rest_of, patterns), rules, between_words=True)
