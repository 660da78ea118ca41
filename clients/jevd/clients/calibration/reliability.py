"""From labelled decisions to rates, intervals and floors."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import get_args

from msgspec import Struct

from jevd.clients.calibration.labels import Labelled
from jevd.protocol.literals import Tier

# How often a step must be right. A wrong tap costs a step; a wrong submit or finish costs the run.
AIMS: dict[Tier, float] = {"scroll": 0.8, "fill": 0.8, "tap": 0.8, "submit": 0.95, "finish": 0.95}
_Z = 1.96
_BANDS = 5
_FEWEST = 30
_MARGIN = 20  # the least sure decisions above a floor, which must meet the aim by themselves


class Band(Struct, frozen=True):
    """Decisions with a confidence from `start` up to `end`. `low` to `high` is the 95% Wilson interval of `rate`."""

    start: float
    end: float
    confidence: float  # their mean
    count: int
    right: int
    rate: float
    low: float
    high: float


class TierReport(Struct, frozen=True):
    """`floor` is the one last in force. `suggested` is None where the data supports none, and `advice` says why."""

    tier: Tier
    floor: float
    unlabelled: int
    bands: list[Band]
    suggested: float | None
    advice: str


class Report(Struct, frozen=True):
    decider: str
    model: str | None
    tiers: list[TierReport]

    @property
    def title(self) -> str:
        return f"{self.decider} ({self.model})" if self.model else self.decider


def reports(decisions: Iterable[Labelled]) -> list[Report]:
    """One for each decider and model version."""
    groups: dict[tuple[str, str | None], dict[Tier, list[Labelled]]] = defaultdict(lambda: defaultdict(list))
    for decision in decisions:
        groups[decision.decider, decision.model][decision.tier].append(decision)
    return [
        Report(decider, model, [_tier_report(tier, tiers[tier]) for tier in get_args(Tier) if tier in tiers])
        for (decider, model), tiers in groups.items()
    ]


def wilson(right: int, count: int) -> tuple[float, float]:
    centre = (right + _Z**2 / 2) / (count + _Z**2)
    reach = _Z * math.sqrt(right * (count - right) / count + _Z**2 / 4) / (count + _Z**2)
    return max(0.0, round(centre - reach, 4)), min(1.0, round(centre + reach, 4))


def _tier_report(tier: Tier, decisions: Sequence[Labelled]) -> TierReport:
    labelled, floor = [each for each in decisions if each.right is not None], decisions[-1].floor
    bands: dict[int, list[Labelled]] = defaultdict(list)
    for each in labelled:
        bands[min(_BANDS - 1, int(round(each.confidence * _BANDS, 6)))].append(each)
    summaries = [_band(number, bands[number]) for number in sorted(bands)]
    return TierReport(tier, floor, len(decisions) - len(labelled), summaries, *_suggest(labelled, AIMS[tier], floor))


def _band(number: int, decisions: Sequence[Labelled]) -> Band:
    count, right = len(decisions), _right(decisions)
    mean = round(sum(each.confidence for each in decisions) / count, 4)
    start, end = number / _BANDS, (number + 1) / _BANDS
    return Band(start, end, mean, count, right, round(right / count, 4), *wilson(right, count))


def _right(decisions: Sequence[Labelled]) -> int:
    return sum(bool(each.right) for each in decisions)


def _suggest(labelled: Sequence[Labelled], aim: float, floor: float) -> tuple[float | None, str]:
    """The lowest floor that meets the aim, among those that the data reaches down to."""
    needed = max(_FEWEST, math.ceil(_Z**2 * aim / (1 - aim)))
    if len(labelled) < needed:
        return None, f"too little data: {len(labelled)} labelled decisions, and a suggestion takes {needed}"
    # Among equals the wrong ones come first, so that the margin cannot hide them.
    ordered = sorted(labelled, key=lambda each: (each.confidence, bool(each.right)))
    for candidate in sorted({math.floor(round(each.confidence * 20, 6)) / 20 for each in ordered}):
        above = [each for each in ordered if each.confidence >= candidate]
        margin = [each for place, each in enumerate(above) if place < _MARGIN or each.confidence < candidate + 0.05]
        if len(above) < needed or wilson(_right(above), len(above))[0] < aim or _right(margin) < aim * len(margin):
            continue
        if candidate < floor and sum(each.confidence < floor for each in above) < _MARGIN:
            continue  # A floor is not lowered on a handful of decisions.
        evidence = f"{_right(above)} of the {len(above)} decisions from {candidate:.2f} up were right"
        if candidate >= floor and not any(floor <= each.confidence < candidate for each in ordered):
            return floor, f"keep {floor:.2f}: {evidence}"
        return candidate, f"{'raise' if candidate > floor else 'lower'} it to {candidate:.2f}: {evidence}"
    return None, f"no floor is shown to reach {aim:.0%}; look at the wrong ones with --list"
