"""Commands for a person to copy. A report that CI made on Linux may be read on Windows, so they suit both shells."""

import re
import sys
from collections.abc import Iterable

_BARE = re.compile(r"--[a-z-]+|[A-Za-z_/][A-Za-z0-9_/.:=+-]*")
# PowerShell takes typographic quotes for plain ones.
_SINGLE_QUOTES = re.compile("(['‘’‚‛]+)")
_ACTIVE_IN_DOUBLE_QUOTES = re.compile('["“”„$`\\\\!]')


def command_line(words: Iterable[str]) -> str:
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    if _BARE.fullmatch(word):
        return word
    if not _ACTIVE_IN_DOUBLE_QUOTES.search(word):
        return f'"{word}"'
    # With a single quote too, no spelling suits both. The other shell then gets it wrong, but runs none of it.
    in_its_place = r"\1\1" if sys.platform == "win32" else "'\"\\1\"'"
    return f"'{_SINGLE_QUOTES.sub(in_its_place, word)}'"
