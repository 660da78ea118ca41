"""What a run may spend, and what it has spent."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from msgspec.structs import asdict, replace

from jevd.daemon.core.decision import Usage
from jevd.daemon.core.ending import RunEnded
from jevd.protocol.requests import Budget, Floors

DEFAULT_BUDGET = Budget(steps=200, decisions=400, seconds=600, cost=0.5)
MOST_UNPRICED_TOKENS = 200_000  # unless `tokens` is set. It is what $0.50 buys of a middling model.

Part = Literal["model", "transport", "app"]
Layered = TypeVar("Layered", Budget, Floors)


def overlay(base: Layered, *layers: Layered) -> Layered:
    """`base`, with whatever the later layers set."""
    given = {name: value for layer in layers for name, value in asdict(layer).items() if value is not None}
    return replace(base, **given)


def over_budget(name: str, limit: float | None) -> RunEnded:
    advice = f"The run used up its budget ({name}: {limit:g}). Continue it with more, or raise `budget.{name}`."
    return RunEnded("stopped", "over_budget", advice)


@dataclass
class Spent:
    steps: int = 0
    decisions: int = 0
    stale: int = 0
    healed: int = 0
    tokens: int = 0
    unpriced_tokens: int = 0
    cost: float = 0
    ms: dict[Part, float] = field(default_factory=lambda: defaultdict(float))

    def add(self, usage: Usage) -> None:
        self.tokens += usage.tokens
        self.unpriced_tokens += usage.unpriced_tokens
        self.cost += usage.cost

    def require_for_a_model(self, budget: Budget) -> None:
        self.require(budget, "cost", "tokens")
        if budget.tokens is None and self.unpriced_tokens >= MOST_UNPRICED_TOKENS:
            raise over_budget("tokens", MOST_UNPRICED_TOKENS)

    def require(self, budget: Budget, *names: Literal["steps", "decisions", "cost", "tokens"]) -> None:
        """Stops the run unless some of each is left."""
        for name in names:
            limit = getattr(budget, name)
            if limit is not None and getattr(self, name) >= limit:
                raise over_budget(name, limit)
