"""The steps of a passed run, by meaning, so that they can be replayed with no model."""

from typing import Annotated

from msgspec import Meta, Struct

from jevd.protocol.literals import Direction, Operation, Tier

Index = Annotated[int, Meta(ge=0, le=2**31)]


class Span(Struct, frozen=True):
    """A stretch of the goal's text, counted in characters."""

    start: Index
    end: Index


class Place(Struct, frozen=True):
    """Which of several controls that nothing else tells apart. `number` counts from 1."""

    number: Annotated[int, Meta(ge=1, le=2**31)]
    of: Index


class Premises(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a model's pick rested on. It is replayed only while all of this stands."""

    about: tuple[str, ...] = ()  # the screen's headings that the goal speaks of
    among: str | None = None  # a digest of the list, where the goal does not name the row
    fields: dict[str, str] = {}  # the state of each field that needed no change
    despite: tuple[str, ...] = ()  # new error text that the model went on after
    values: dict[str, str] = {}  # on a goal's last step: a digest of each value that no step has as `{name}`


class RecordedStep(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One action. Texts hold `{name}` for a value or a secret, and `{#}` for a number that the goal does not name."""

    operation: Operation
    role: str | None = None
    label: str | None = None
    key: str | None = None
    needs_key: bool = False  # only its key tells the control from its namesakes
    row: tuple[str, ...] = ()
    section: str | None = None
    zone: str | None = None
    place: Place | None = None
    text: str | None = None
    text_in_goal: Span | None = None  # in place of `text`, for what the goal spells out for a password field
    checked: bool | None = None  # the state that a toggle leaves
    expanded: bool | None = None  # the state that a tap leaves
    direction: Direction | None = None
    to: "RecordedStep | None" = None  # where a drag ends, told as the control of a step is
    tier: Tier
    at: Span | None = None  # its part of the goal, in characters other than spaces, with one for each `{name}`
    completes: bool | None = None  # whether that is one clause and is then done; left out for a model's step
    given: Premises | None = None
    progress: Index = 0  # from version 1. It only shows that the local decider took the step.


class RecordedGoal(Struct, frozen=True, kw_only=True):
    """The steps of one goal, which is named by its hash alone, as its text may hold a password."""

    goal: str
    steps: tuple[RecordedStep, ...]


class Recording(Struct, frozen=True, kw_only=True):
    goals: tuple[RecordedGoal, ...]
