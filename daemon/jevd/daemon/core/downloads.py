"""A file that a page gave the user, and what a `download` check makes of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.language.text import shorten
from jevd.daemon.matching.grades import has_text
from jevd.protocol.checks import Check
from jevd.protocol.wildcards import fits


@dataclass(frozen=True)
class Download:
    id: str
    name: str  # as the page suggests it, so never a path to write to
    data: bytes | None = field(default=None, repr=False, compare=False)
    why_not_kept: str | None = None
    is_broken: bool = False  # the app's doing, and not a limit of jevd's

    @cached_property
    def text(self) -> str:
        return (self.data or b"").decode("utf-8-sig", errors="replace")

    @property
    def readings(self) -> list[str]:
        """Between the cells of a CSV file, "12,80" is two numbers."""
        has_commas = self.name.lower().endswith(".csv") and ";" not in self.text.partition("\n")[0]
        return [self.text, *([re.sub(r'("[^"]*")|,', r"\1\t", self.text)] if has_commas else [])]


def judge(check: Check, downloads: Sequence[Download], inputs: Inputs) -> tuple[bool, str]:
    """Whether the check holds for the newest one of that name, and what was found."""
    named = [each for each in downloads if fits(check.subject, each.name, inputs.raw)]
    if not named:
        others = ", ".join(f'"{each.name}"' for each in downloads)
        return check.negated and check.contains is None, f"only {others} came" if others else "nothing was downloaded"
    last = named[-1]
    if last.is_broken:
        return False, f'"{last.name}" {last.why_not_kept}'
    if check.contains is None:
        return not check.negated, last.name
    if last.data is None or "\0" in last.text:
        why = last.why_not_kept or "is not UTF-8 text"
        raise RunEnded("stopped", "unsupported", f"The download's contents cannot be checked: it {why}.")
    if any(has_text(each, inputs.raw(check.contains), any_case=check.any_case) for each in last.readings):
        return not check.negated, f'"{last.name}" has it'
    return check.negated, f'"{last.name}" {f"begins: {shorten(last.text[:5000], 1000)}" if last.data else "is empty"}'
