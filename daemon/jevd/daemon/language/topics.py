"""What a field's label, or the words before a text, are about, in terms that are the same in every language."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby, pairwise

import regex

from jevd.daemon.language.lexicon import Phrases, Terms, groups, phrases, terms
from jevd.daemon.language.meanings import stem
from jevd.daemon.language.text import by_text, is_unspaced


@dataclass(frozen=True)
class Label:
    topics: frozenset[str]
    heads: frozenset[str]  # what it asks for: "Order comments" asks for comments, not an order

    def contradicts(self, about: frozenset[str]) -> bool:
        opposites = (listed_topics(f"opposites.{key}") for key in groups("opposites"))
        return any(about & each and self.topics & each and not about & self.topics & each for each in opposites)


@by_text
def topics(text: str) -> Terms:
    """The stems that carry meaning, in order. Where no space shows a word's end, each two characters stand for one."""
    found: list[str] = []
    for is_run, group in groupby(_respelt(terms(text)), is_unspaced):
        run = list(group)
        found += (["".join(each) for each in pairwise(run)] or run) if is_run else map(stem, filter(None, run))
    return tuple(each for each in found if each not in _saying_nothing())


@cache
def listed_topics(*lists: str) -> frozenset[str]:
    return frozenset(topic for each in phrases(*lists).written for topic in topics(each) or terms(each))


@by_text
def read_label(text: str) -> Label:
    if not topics(text):
        return Label(frozenset(terms(text)), frozenset(terms(text)))  # such as "From" and "To"
    main, *_ = regex.split(r"\s\L<tails>\s|[(（]", text, flags=regex.I, tails=phrases("label_tails").written)
    parts = regex.split(
        r"(?<![\p{L}--\p{Han}])\L<joints>(?![\p{L}--\p{Han}])|[/,，、]",
        main,
        flags=regex.I | regex.V1,
        joints=phrases("label_joints").written,
    )
    telling = ([each for each in topics(part) if each not in listed_topics("qualifiers")] for part in parts)
    heads = {each[-1] for each in telling if each}
    return Label(frozenset(topics(text)), frozenset(heads or topics(main) or topics(text)))


def _respelt(said: Terms) -> Iterator[str]:
    """With "" where a word that means nothing stood."""
    spellings, known = _spellings()
    ends, at = dict(reversed(list(known.spans(said)))), 0
    while at < len(said):
        end = ends.get(at, at + 1)
        yield from spellings.get(said[at:end], said[at:end])
        at = end


@cache
def _spellings() -> tuple[dict[Terms, Terms], Phrases]:
    written = dict.fromkeys(phrases("fillers", "no_topic").written, "")
    written |= {each: key for key, listed in groups("topics").items() for each in listed.written}
    return {terms(each): tuple(key.split("_")) for each, key in written.items()}, Phrases(written)


@cache
def _saying_nothing() -> frozenset[str]:
    return frozenset(map(stem, phrases("no_topic").written))
