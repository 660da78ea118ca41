"""A goal is cut at each check, remembered value and condition, so that code runs those under every decider.

A Gherkin scenario is also cut at each line, so that no decider can pass over a step.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from jevd.daemon.language import commands as to
from jevd.daemon.language.commands import Clause


@dataclass(frozen=True)
class Stretch:
    """Clauses for a decider, or the one clause that code carries out."""

    clauses: tuple[Clause, ...]

    @property
    def by_code(self) -> to.Verify | to.Remember | None:
        command = self.clauses[0].command
        return command if isinstance(command, to.Verify | to.Remember) else None

    @property
    def condition(self) -> to.Verify | None:
        return self.clauses[0].condition


def stretches_of(clauses: Sequence[Clause]) -> list[Stretch]:
    def kind(clause: Clause) -> object:
        is_by_code = isinstance(clause.command, to.Verify | to.Remember)
        return clause.at if is_by_code else None, clause.condition, clause.line

    cut = [Stretch(tuple(group)) for _, group in groupby(clauses, kind)]
    asking = [each for each in cut if not all(isinstance(c.command, to.Nothing | to.Prohibition) for c in each.clauses)]
    return asking or cut


def closing_checks(stretches: Sequence[Stretch]) -> list[Clause]:
    """The checks after the goal's last step, which can prove it."""
    closing: list[Clause] = []
    for stretch in reversed(stretches):
        if stretch.by_code is None:
            break
        if isinstance(stretch.by_code, to.Verify) and stretch.condition is None:
            closing.insert(0, stretch.clauses[0])
    return closing
