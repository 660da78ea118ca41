"""Whose turn it is. A run takes all its targets at once, so two runs can never each hold what the other needs."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import anyio

from jevd.daemon.runs.connections import TargetHandle


@dataclass(eq=False)
class Turn:
    run: str | None
    connections: frozenset[TargetHandle]
    granted: anyio.Event = field(default_factory=anyio.Event)

    @property
    def contexts(self) -> int:
        return sum(not connection.is_lasting for connection in self.connections)


class Queue:
    """First come, first served on each target, and for the browser's contexts."""

    def __init__(self, most_contexts: int) -> None:
        self._most_contexts = most_contexts
        self.waiting: list[Turn] = []
        self.holding: list[Turn] = []

    def join(self, run: str | None, connections: Iterable[TargetHandle]) -> Turn:
        turn = Turn(run, frozenset(connections))
        self.waiting.append(turn)
        self._grant()
        return turn

    def leave(self, turn: Turn) -> None:
        (self.holding if turn.granted.is_set() else self.waiting).remove(turn)
        for connection in turn.connections:
            connection.idle_since = anyio.current_time()
        self._grant()

    def holder_of(self, connection: TargetHandle) -> Turn | None:
        return next((turn for turn in self.holding if connection in turn.connections), None)

    def waiting_for(self, connection: TargetHandle) -> int:
        return sum(connection in turn.connections for turn in self.waiting)

    def is_wanted(self, connection: TargetHandle) -> bool:
        return self.holder_of(connection) is not None or self.waiting_for(connection) > 0

    def _grant(self) -> None:
        taken = {connection for turn in self.holding for connection in turn.connections}
        free_contexts = self._most_contexts - sum(turn.contexts for turn in self.holding)
        for turn in list(self.waiting):
            if taken.isdisjoint(turn.connections):
                if turn.contexts <= max(free_contexts, 0):
                    self.waiting.remove(turn)
                    self.holding.append(turn)
                    turn.granted.set()
                free_contexts -= turn.contexts
            taken |= turn.connections
