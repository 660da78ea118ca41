"""What a decider is asked, what it answers, and what is remembered of a step."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from jevd.daemon.core.goal import Goal
from jevd.daemon.core.option import Option
from jevd.daemon.core.screen import Screen
from jevd.daemon.core.secrets import Redactor
from jevd.protocol.literals import Tier
from jevd.protocol.reasons import Reason
from jevd.protocol.recording import Span
from jevd.protocol.results import LeftOut


@dataclass(frozen=True)
class Usage:
    """What one answer from a model cost; `cost` is in US dollars."""

    model: str | None = None
    tokens: int = 0
    cost: float = 0
    request_id: str | None = None
    unpriced_tokens: int = 0  # those for which no price is known

    def __add__(self, later: "Usage") -> "Usage":
        tokens, unpriced = self.tokens + later.tokens, self.unpriced_tokens + later.unpriced_tokens
        return Usage(later.model, tokens, self.cost + later.cost, later.request_id, unpriced)


@dataclass(frozen=True)
class Decision:
    """A choice with probabilities, and two yes/no answers: is the goal done, and does this step commit something?"""

    option: str
    by: str
    confidence: float
    probabilities: Mapping[str, float] = field(default_factory=dict)
    done: float | None = None
    commits: float | None = None
    usage: Usage = Usage()
    # A template to use in place of the option's own, from a decider that reads it from the goal or a recording.
    text: str | None = None
    # The part of the goal that this step belongs to. It comes back in the history, so a decider keeps no state, and a
    # decision that is dropped or goes stale leaves no trace.
    at: Span | None = None
    completes: bool | None = None  # whether that clause is then done. None where nobody has said which clause it is.
    # With give_up, a pick that may fall below its floor, or a finish with misgivings: a stable
    # reason, and a sentence for the user.
    reason: Reason | None = None
    advice: str | None = None
    among: int = 0  # how many options a model weighed, where it gave real probabilities
    healed: str | None = None  # how this departs from the recording


@dataclass(frozen=True)
class Taken:
    """A step that was acted on."""

    option: Option  # with the text that was really used
    decision: Decision
    tier: Tier
    screen: Screen  # as it was before
    changed: bool = True  # whether the screen was different afterwards
    certain: bool = True  # false if the action's fate is unknown


@dataclass(frozen=True)
class Question:
    """Which option comes next? `options` covers the whole screen; `view.py` makes the short form for a model."""

    goal: Goal
    screen: Screen
    options: tuple[Option, ...]
    left_out: tuple[LeftOut, ...] = ()
    history: tuple[Taken, ...] = ()  # of this goal
    redact: Redactor = field(default_factory=Redactor)
    since: int = 0  # how much of the history came before the clauses in hand
    has_writer: bool = False
    written: frozenset[str] = frozenset()  # the ids of the fields for which it has given a text
    guesses: Mapping[str, list[str]] = field(default_factory=dict)  # by field, the texts that are only candidates

    @cached_property
    def by_key(self) -> dict[str, Option]:
        return {option.key: option for option in self.options}


def choice_confidence(top_probability: float, options: int) -> float:
    """The top probability, rescaled so that a guess among `options` is 0."""
    if options < 2:
        return 1.0
    return max(0.0, (top_probability - 1 / options) / (1 - 1 / options))
