"""Text as words, in any script. Nothing here knows a language."""

import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

import regex

# In these scripts each character counts as a word, as no space shows where one ends.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}ー"
LETTER = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}\p{{Variation_Selector}}]]"

_UNSPACED = regex.compile(f"[{UNSPACED}]")
_CAMEL_HUMP = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})")
# A sign that touches a word is part of it: -1, 1.5, 10%, C++, C#, A-.
_WORD = regex.compile(
    rf"[{UNSPACED}]|(?:(?<!{LETTER})[-+](?=\d))?{LETTER}+(?:(?<=\d)[.,]\d+)*(?:(?:[+#%]+|-(?!\S))(?!{LETTER}))?",
    regex.V1,
)
_SIGN = regex.compile(r"[\p{S}%]|(?<!\S)-(?=\s*$|\s\d)|^-\s")
_RUN = regex.compile(r"[\p{L}\p{N}\p{M}]+")
# Where a line may break, and which way text runs. The joiners are not among them: they change the letters beside them.
_UNDRAWN = regex.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_LOOKALIKES = str.maketrans("−➖➕’‘", "--+''")

T = TypeVar("T")
_MOST_TEXTS = 20_000  # the labels and rows of a large screen
_clears: list[Callable[[], None]] = [regex.purge]


def by_text(read: Callable[[str], T]) -> Callable[[str], T]:
    """Keeps results until `forget_texts`, since each step reads much the same labels as the last."""
    cached = lru_cache(_MOST_TEXTS)(read)
    _clears.append(cached.cache_clear)
    return cached


def forget_texts() -> None:
    """A run's texts hold its secrets, and no later run needs them."""
    for clear in _clears:
        clear()


def squeeze(text: str) -> str:
    """One space between words, one spelling for each accented letter, and no mark that is never drawn."""
    return " ".join(unicodedata.normalize("NFC", text if text.isascii() else _UNDRAWN.sub("", text)).split())


@by_text
def fold(text: str) -> str:
    """Equal for texts that differ only in case, spacing or the width of their characters."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_LOOKALIKES).casefold().split())


@by_text
def words(text: str) -> tuple[str, ...]:
    """`saveButton`, `save_button` and "Save button" all give ("save", "button")."""
    return tuple(_WORD.findall(fold(_CAMEL_HUMP.sub(" ", text))))


@by_text
def slug(text: str) -> str:
    """For a key: "Save 2.5%" gives `save_2_5`."""
    return "_".join(_RUN.findall(fold(_CAMEL_HUMP.sub(" ", text))))


@by_text
def signs(text: str) -> frozenset[str]:
    """The symbols that stand apart from its words: "Zoom +" is not "Zoom -"."""
    return frozenset(each.strip() for each in _SIGN.findall(fold(text)))


def is_unspaced(word: str) -> bool:
    return len(word) == 1 and not word.isascii() and bool(_UNSPACED.match(word))


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def position_of(part: tuple[str, ...], whole: tuple[str, ...]) -> int | None:
    """Where these words first stand together among the others."""
    starts = (at for at, word in enumerate(whole) if part and word == part[0])
    return next((at for at in starts if whole[at : at + len(part)] == part), None)


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def has_joined_words(text: str) -> bool:
    """As an identifier has: "tree-baseline", "load_test"."""
    return regex.search(r"\w[-_.]\w", text) is not None
