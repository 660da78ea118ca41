"""The daemon's settings for every run."""

from dataclasses import dataclass, field

from jevd.daemon.core.limits import Limits
from jevd.protocol.requests import Budget, Floors, Risk


@dataclass(frozen=True)
class Policy:
    floors: Floors = field(default_factory=Floors)
    budget: Budget = field(default_factory=Budget)
    risk: Risk = field(default_factory=Risk)
    limits: Limits = field(default_factory=Limits)
    check_seconds: float = 5
