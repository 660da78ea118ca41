"""The rare operations that a goal asks for. Only these are offered."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import cast, get_args

from msgspec import Struct

from jevd.daemon.language import commands as to
from jevd.daemon.language.commands import Clause
from jevd.daemon.language.languages import languages
from jevd.daemon.language.lexicon import groups, terms
from jevd.daemon.language.selectors import Phrase
from jevd.daemon.language.slots import PLAIN, Source
from jevd.daemon.language.tokens import tokens_of
from jevd.protocol.literals import Direction, Operation


class Asked(Struct, frozen=True):
    operation: Operation
    direction: Direction | None = None
    text: str | None = None  # a key's chord, an address, or what to insert
    target: Phrase | None = None
    to: Phrase | None = None
    only_if_draggable: bool = False


def asked_in(clauses: Sequence[Clause]) -> Iterator[Asked]:
    follows_a_key = False
    for clause in (each for written in clauses for each in (written, *written.longer)):
        for command in clause.readings:
            match command.command if isinstance(command, to.Placed) else command:
                case to.Press(gesture=gesture, direction=direction, held=held):
                    yield Asked(gesture, direction, held or None)
                case to.Drag(target, destination, direction, only_if_draggable):
                    yield Asked("drag", direction, None, target, destination, only_if_draggable)
                case to.Move(operation, direction, address=address):
                    yield Asked(operation, direction, address or None)
                case to.Keys(chord, target):
                    follows_a_key = True
                    yield Asked("key", text=chord, target=target)
                case to.Fill(text=text, edge=edge) if edge or (follows_a_key and text.template):
                    yield Asked("insert", edge, text.template)
                case to.Free() | to.Do():
                    yield from _spoken_of(clause.written)


def _spoken_of(written: str) -> Iterator[Asked]:
    """In a clause that a model is to follow."""
    said = terms(written)
    directions = [each for each in get_args(Direction) if groups("directions")[each].within(said)]
    yield from (Asked("key", text=chord) for chord in _chords_in(written))
    for key, words in groups("held_clicks").items():
        yield from [Asked("modified_tap", text=key)] * words.within(said)
    for operation, words in groups("asks_for").items():
        if words.within(said):
            text = "Enter" if operation == "key" else None
            yield from (Asked(cast(Operation, operation), each, text) for each in directions or [None])


def _chords_in(written: str) -> Iterator[str]:
    """Those that can be nothing else: "Ctrl+K", "F2" and "Escape"."""
    source = Source(written, tokens_of(written))
    for at, language in product(range(len(source.tokens)), languages().values()):
        fields = PLAIN["chord"].read(source, language, at, at + 1, "chord") or {}
        chord = "" if "unknown_key" in fields else fields.get("chord", "")
        if chord == "Escape" or (len(chord) > 1 and ("+" in chord or chord[1:].isdigit())):
            yield chord
