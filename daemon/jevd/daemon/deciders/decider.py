"""The interfaces of those who judge a step. Each raises RunEnded("error", ...) when its service fails."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from jevd.daemon.core.decision import Decision, Question, Usage
from jevd.protocol.screen import Control


class Decider(Protocol):
    """Keeps no state between questions: one instance serves every run, and an answer may be thrown away."""

    @property
    def name(self) -> str: ...

    def asks_model(self, question: Question) -> bool:
        """Whether a model would answer this one, so that the writer is of use and starting early saves time."""

    async def decide(self, question: Question) -> Decision: ...


@dataclass(frozen=True)
class Written:
    texts: Mapping[str, str]  # plain text, by control id; a field that needs none is absent
    usage: Usage
    invented: frozenset[str] = frozenset()  # the ids of those that it made up


class Writer(Protocol):
    async def write(self, question: Question, fields: Sequence[Control]) -> Written:
        """Text for the field that was picked, which comes first, and for the empty ones beside it."""


class Referee(Protocol):
    async def pick(self, question: Question, unsure: Decision) -> Decision:
        """A second opinion among the same options. The gate refuses it if it is a submit or a finish."""


@dataclass(frozen=True)
class Deciders:
    decider: Decider
    writer: Writer | None = None
    referee: Referee | None = None
