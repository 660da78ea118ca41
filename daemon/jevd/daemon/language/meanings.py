"""Which words are the same word, and which mean the same."""

from functools import cache

from jevd.daemon.language.lexicon import Phrases, Terms, groups, phrases, terms
from jevd.daemon.language.text import by_text


@cache
def _endings() -> list[tuple[str, str]]:
    return [(ending, instead) for ending, _, instead in (each.partition(">") for each in phrases("endings").written)]


@by_text
def singular(word: str) -> str:
    return _without_ending(word, [each for each in _endings() if each[0].endswith("s")])


@by_text
def stem(word: str) -> str:
    """A rough stem, under which "save", "saves" and "saving" meet."""
    word = _without_ending(word, _endings())
    if len(word) > 3 and word[-1] == word[-2] and not word[-1].isdigit():
        word = word[:-1]
    return word.removesuffix("e") if len(word) > 3 else word


def _without_ending(word: str, endings: list[tuple[str, str]]) -> str:
    for ending, instead in endings:
        if word.endswith(ending) and len(word) - len(ending) + len(instead) > 2:
            return word.removesuffix(ending) + instead
    return word


@by_text
def stems(text: str) -> frozenset[str]:
    """The stems of the words that carry meaning."""
    return frozenset(map(stem, phrases("fillers").removed_from(terms(text))))


def stemmed(text: str) -> Terms:
    return tuple(map(stem, terms(text)))


@cache
def _stemmed(listed: Phrases) -> frozenset[str]:
    return frozenset("".join(stemmed(each)) or each for each in listed.written)


def means(text: str, *lists: str) -> bool:
    """Whether the whole text, in any of its forms, is on one of these lists."""
    return bool(text) and _as_listed(text) in _stemmed(phrases(*lists))


@by_text
def _as_listed(text: str) -> str:
    return "".join(stemmed(text)) or text.strip()


def other_names(text: str, kind: str = "same") -> list[str]:
    """All that mean what this does, in any language."""
    listed = _as_listed(text)
    return [other for each in groups(kind).values() if listed in _stemmed(each) for other in each.written]
