"""Results that are kept by their text, since each step reads much the same labels as the last."""

from collections.abc import Callable
from functools import _lru_cache_wrapper, lru_cache
from typing import TypeVar

T = TypeVar("T")

_MOST_TEXTS = 40_000  # the labels and rows of the largest screen
_clears: list[Callable[[], None]] = []


def by_text(read: Callable[[str], T]) -> "_lru_cache_wrapper[T]":
    cached = lru_cache(maxsize=_MOST_TEXTS)(read)
    _clears.append(cached.cache_clear)
    return cached


def forget_texts() -> None:
    """Each run brings texts that no later one will, and room for the largest screen would fill up with them."""
    for clear in _clears:
        clear()
