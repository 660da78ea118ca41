"""Names and addresses with `*` for any text."""

from collections.abc import Callable
from fnmatch import fnmatchcase
from glob import escape


def fits(pattern: str, text: str, expand: Callable[[str], str] = str) -> bool:
    """No other sign is special, and neither is a star in what `expand` puts in."""
    return fnmatchcase(text, "*".join(escape(expand(part)) for part in pattern.split("*")))
