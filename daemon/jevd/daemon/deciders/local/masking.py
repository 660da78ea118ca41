"""Quoted text and `{name}` as one character each, so that no rule of grammar can look inside them."""

import re
from dataclasses import dataclass

from jevd.daemon.core.goal import QUOTED
from jevd.protocol.placeholders import PLACEHOLDER

# The two private use planes: one for quotations, one for placeholders.
_FIRST, _PLANE = 0xF0000, 0x10000
QUOTATION = "[\U000f0000-\U000fffff]"
TOKEN = "[\U000f0000-\U0010ffff]"
_MASKED = re.compile(rf"(?P<quoted>{QUOTED})|{PLACEHOLDER.pattern}|{TOKEN}")
_TOKEN = re.compile(TOKEN)


@dataclass(frozen=True)
class Mask:
    """Turns masked text back into templates."""

    written: tuple[str, ...]
    unquoted: tuple[str, ...]

    def source(self, masked: str) -> str:
        """As the user wrote it."""
        return _TOKEN.sub(lambda token: self.written[ord(token[0]) % _PLANE], masked)

    def name(self, masked: str) -> str:
        """With no quotes."""
        return _TOKEN.sub(lambda token: self.unquoted[ord(token[0]) % _PLANE], masked)

    def value(self, masked: str) -> str:
        """Quotes round the whole value go; quotes inside it are part of it."""
        return self.name(masked) if is_token(masked) else self.source(masked)


def mask(template: str) -> tuple[str, Mask]:
    written: list[str] = []
    unquoted: list[str] = []

    def hide(found: re.Match[str]) -> str:
        written.append(found[0])
        unquoted.append(found[0][1:-1] if found["quoted"] else found[0])
        return chr(_FIRST + (0 if found["quoted"] else _PLANE) + (len(written) - 1) % _PLANE)

    masked = _MASKED.sub(hide, template)
    return masked, Mask(tuple(written), tuple(unquoted))


def is_token(masked: str) -> bool:
    return bool(_TOKEN.fullmatch(masked))


def has_token(masked: str) -> bool:
    return bool(_TOKEN.search(masked))
