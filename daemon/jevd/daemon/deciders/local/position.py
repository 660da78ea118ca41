"""Where a goal stands among its clauses, worked out from its history alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from jevd.daemon.core.decision import Taken
from jevd.daemon.language.commands import Clause
from jevd.protocol.recording import Span


def is_behind(span: Span, at: Span, *, completes: bool) -> bool:
    """Whether the clause with this span is done, once a step has been taken for the one at `at`."""
    if span == at:
        return completes
    return span.end <= at.start or (completes and span.start < at.end)


@dataclass(frozen=True)
class Position:
    steps: Sequence[Taken]  # each of which says which clause it belongs to

    def is_done(self, clause: Clause) -> bool:
        last = self.steps[-1].decision if self.steps else None
        return (
            last is not None and last.at is not None and is_behind(clause.at, last.at, completes=bool(last.completes))
        )

    def own(self, clause: Clause) -> list[Taken]:
        """The steps that the clause has taken so far, under any of its readings."""

        def is_its(at: Span | None) -> bool:
            return at is not None and at.start == clause.at.start and (at.start == at.end) == clause.is_implied

        return [step for step in self.steps if is_its(step.decision.at)]
