"""The lists in `language/data/*/screens.yaml`, as patterns that Python and the page script read alike."""

import re
from functools import cache

from jevd.daemon.language.lexicon import phrases, same_letters


def any_of(name: str) -> str:
    """Matches each phrase of that list, the longest first, in any of its spellings."""
    written = sorted(phrases(name).written, key=len, reverse=True)
    return f"(?:{'|'.join(''.join(map(_letter, each)) for each in written)})"


def _letter(letter: str) -> str:
    if others := _other_spellings().get(letter):
        return f"[{letter}{others}]"
    # JavaScript refuses some of the escapes that `re.escape` makes.
    return re.sub(r"[\\^$.*+?()[\]{}|]", r"\\\g<0>", letter)


@cache
def _other_spellings() -> dict[str, str]:
    others: dict[str, str] = {}
    for other, usual in same_letters().items():
        others[chr(usual)] = others.get(chr(usual), "") + chr(other)
    return others


@cache
def pattern_of(name: str) -> re.Pattern[str]:
    return re.compile(any_of(name))
