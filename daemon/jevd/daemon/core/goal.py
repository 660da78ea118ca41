"""A goal as deciders see it, with any password that was written into it lifted out."""

import hashlib
import re
from dataclasses import dataclass
from functools import cached_property

from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.words import squeeze, stems
from jevd.protocol.placeholders import expand, names_in

QUOTED = r'"[^"]*"|“[^”]*”|„[^“”]*[“”]|«[^»]*»|「[^」]*」|`[^`]*`|(?<!\w)\'[^\']*\'(?!\w)|‘[^’]*’'

_SECRET_FIELD = r"(?:pass(?:word|phrase|code)|pwd|pin)"
_TOKEN = rf"(?P<secret>{QUOTED}|\S+?(?=[.,;]?(?:\s|$)))"
_QUOTE = "[\"'“”]?"
_FIELD_NAME = rf"{_QUOTE}(?:(?!and\b|then\b)\w+ ){{0,3}}?{_SECRET_FIELD}(?: confirmation| again)?:?{_QUOTE}"
_WRITTEN_PASSWORDS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b(?:type|enter|put|input|write|and)\s+{_TOKEN}\s+(?:in|into|as|for)\s+{_FIELD_NAME}(?!\w)",
        rf"(?:\b(?:set|change|reset|update|fill|and)|,)\s+{_FIELD_NAME}(?: field| box)?\s+(?:to|with)\s+{_TOKEN}",
        rf"\b(?:with|using|use|and|enter|type)\s+(?:the |a |my )?(?:new |old |current )?{_SECRET_FIELD}"
        rf"(?:\s+is\s+|\s*[:=]\s*|\s+){_TOKEN}",
        rf"\b{_SECRET_FIELD}(?:\s+is\s+|\s*[:=]\s*){_TOKEN}",
        rf"(?:,|\b(?:log|sign)\W?in\b[^,;]*?)\s{_SECRET_FIELD}\s+{_TOKEN}",
        rf"\b(?:log|sign)\W?in\s+(?:as|with)\s+\S+\s+/\s+{_TOKEN}",
    )
]
# These follow "password" in a sentence without being one.
_NOT_A_PASSWORD = re.compile(
    r"and|then|to|in|into|with|for|as|is|of|on|from|it|the|a|fields?|box|confirmation|again|empty|blank|reset|link|[.,;]",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Goal:
    """`template` keeps its `{name}` placeholders, so that a value is never read as part of the sentence."""

    template: str
    inputs: Inputs

    @cached_property
    def shown(self) -> str:
        return self.inputs.shown(self.template)

    @cached_property
    def stems(self) -> frozenset[str]:
        return stems(self.shown)

    @cached_property
    def hash(self) -> str:
        return hashlib.sha256(squeeze(self.template).encode()).hexdigest()[:16]


def lift_passwords(template: str, goal_number: int) -> tuple[str, dict[str, str]]:
    """The template with a placeholder for each password written into it, and those passwords, named by position."""
    quoted = [found.span() for found in re.finditer(QUOTED, template)]
    spans = {
        found.span("secret")
        for pattern in _WRITTEN_PASSWORDS
        for found in pattern.finditer(template)
        if not names_in(found["secret"])
        and not _NOT_A_PASSWORD.fullmatch(found["secret"])
        and not any(start < found.start("secret") < end for start, end in quoted)
    }
    secrets: dict[str, str] = {}
    lifted, copied = "", 0
    for start, end in sorted(spans):
        written = template[start:end]
        password = written[1:-1] if re.fullmatch(QUOTED, written) else written
        if start >= copied and password:
            name = f"password_{goal_number}_{len(secrets) + 1}"
            secrets[name] = expand(password, str)
            lifted, copied = f"{lifted}{template[copied:start]}{{{name}}}", end
    return lifted + template[copied:], secrets
