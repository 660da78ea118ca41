"""The gate: whether a decision is sure enough for what it risks."""

from dataclasses import dataclass
from typing import Literal

from jevd.daemon.core.decision import Decision
from jevd.protocol.literals import Tier
from jevd.protocol.requests import Floors

DEFAULT_FLOORS = Floors(scroll=0.20, fill=0.30, tap=0.35, submit=0.70, finish=0.60, done=0.85)
COMMITS_FROM = 0.6
HARMLESS_BELOW = 0.2

Ruling = Literal["act", "referee", "below_floor", "not_done"]


@dataclass(frozen=True)
class Gated:
    ruling: Ruling
    tier: Tier
    floor: float


def floor_of(name: Tier | Literal["done"], floors: Floors) -> float:
    floor: float | None = getattr(floors, name)
    return getattr(DEFAULT_FLOORS, name) if floor is None else floor


def can_be_undone(tier: Tier) -> bool:
    return tier not in ("submit", "finish")


def gate(
    decision: Decision, tier: Tier, floors: Floors, *, is_unknown: bool = False, has_checks: bool = False
) -> Gated:
    """`tier` is what code makes of the option. An opinion can raise it, and lower only a submit that `is_unknown`."""
    if is_unknown and decision.commits is not None and decision.commits < HARMLESS_BELOW:
        tier = "tap"
    if tier in ("fill", "tap") and (decision.commits or 0) >= COMMITS_FROM:
        tier = "submit"
    floor = floor_of(tier, floors)
    # Written so that NaN, which compares false to everything, does not pass.
    if not decision.confidence >= floor:
        return Gated("referee" if can_be_undone(tier) else "below_floor", tier, floor)
    # Checks tell better than a belief whether the goal is done.
    if decision.option == "finish" and not has_checks and not (decision.done or 0) >= floor_of("done", floors):
        return Gated("not_done", tier, floor)
    return Gated("act", tier, floor)
