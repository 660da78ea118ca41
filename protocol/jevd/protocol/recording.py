"""The steps of a passed run, by meaning, so that they can be replayed with no model."""

from msgspec import Struct

from jevd.protocol.words import Direction, Operation, Tier


class RecordedStep(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One action. Texts hold `{name}` in place of values and secrets."""

    operation: Operation
    role: str | None = None
    label: str | None = None
    key: str | None = None
    row: tuple[str, ...] = ()
    text: str | None = None
    direction: Direction | None = None
    tier: Tier
    progress: int = 0


class RecordedGoal(Struct, frozen=True, kw_only=True):
    """The steps of one goal, which is named by its hash alone, as its text may hold a password."""

    goal: str
    steps: tuple[RecordedStep, ...]


class Recording(Struct, frozen=True, kw_only=True):
    goals: tuple[RecordedGoal, ...]
