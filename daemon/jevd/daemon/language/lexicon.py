"""What screens say. A screen's language need not be the goal's, so each list holds the words of all languages."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from itertools import groupby
from typing import Any

import yaml

from jevd.daemon.language.text import by_text, words

DATA = files(__package__) / "data"
SENTENCES = "sentences"  # the folder of a language that goals can be written in

Terms = tuple[str, ...]


def read_data(text: str) -> dict[str, Any]:
    """Every scalar is a string: in a list of words, `no` and `on` are not booleans."""
    data: dict[str, Any] = yaml.load(text, yaml.CBaseLoader)
    return data


@cache
def _files() -> list[dict[str, Any]]:
    folders = sorted(DATA.iterdir(), key=lambda each: each.name)
    found = (each for folder in folders for each in folder.iterdir() if each.name.endswith(".yaml"))
    return [read_data(each.read_text(encoding="utf-8")) for each in found]


@cache
def same_letters() -> dict[int, int]:
    """For `str.translate`: each letter that is only another way to write one, as 刪 is for 删."""
    pairs = (pair for data in _files() for pair in data.get("same_letters", "").split())
    return {ord(other): ord(usual) for other, usual in pairs}


@by_text
def terms(text: str) -> Terms:
    """Its words, as the lists spell them."""
    return words(text if text.isascii() else text.translate(same_letters()))


class Phrases:
    """A list of words and phrases. Each method takes a text's `terms`."""

    def __init__(self, written: Iterable[str]) -> None:
        self.written = tuple(dict.fromkeys(written))
        self._by_first: dict[str, list[Terms]] = {}
        for phrase in sorted(filter(None, map(terms, self.written)), key=len, reverse=True):
            self._by_first.setdefault(phrase[0], []).append(phrase)

    def spans(self, text: Terms) -> Iterator[tuple[int, int]]:
        """Where each phrase stands, the longest first at each place."""
        for at, word in enumerate(text):
            for phrase in self._by_first.get(word, ()):
                if text[at : at + len(phrase)] == phrase:
                    yield at, at + len(phrase)

    def has(self, text: Terms) -> bool:
        """Whether the whole text is one of them."""
        return bool(text) and text in self._by_first.get(text[0], ())

    def within(self, text: Terms) -> bool:
        return any(self.spans(text))

    def starts(self, text: Terms) -> bool:
        return next(self.spans(text), (1, 1))[0] == 0

    def ends(self, text: Terms) -> bool:
        return any(end == len(text) for _, end in self.spans(text))

    def removed_from(self, text: Terms) -> Terms:
        covered = {at for start, end in self.spans(text) for at in range(start, end)}
        return tuple(word for at, word in enumerate(text) if at not in covered) if covered else text

    def split(self, text: Terms) -> list[Terms]:
        """The runs of words between them."""
        covered = {at for start, end in self.spans(text) for at in range(start, end)}
        runs = groupby(enumerate(text), lambda each: each[0] in covered)
        return [tuple(word for _, word in run) for is_listed, run in runs if not is_listed]


@cache
def phrases(*names: str) -> Phrases:
    """The lists of these names together. `same.delete` is the list `delete` under `same`."""
    return Phrases(each for name in names for each in _list(name))


@cache
def groups(name: str) -> dict[str, Phrases]:
    """All the lists under one name."""
    keys = dict.fromkeys(key for data in _files() for key in data.get(name, ()))
    return {key: phrases(f"{name}.{key}") for key in keys}


def _list(name: str) -> list[str]:
    outer, _, inner = name.rpartition(".")
    lists = [found for data in _files() if (found := (data.get(outer, {}) if outer else data).get(inner))]
    if not lists:
        raise KeyError(f"no language has a list of words called {name}")
    return [each for found in lists for each in found]
