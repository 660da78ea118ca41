"""Subscriptions. Each is only a cursor into the journal, so no gap can come between replay and live."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

import anyio

from jevd.daemon.journal.journal import Journal
from jevd.daemon.journal.store import new_id
from jevd.protocol.errors import WrongJournal
from jevd.protocol.requests import Subscribe


@dataclass
class Subscription:
    cursor: int
    run: str | None
    id: str = field(default_factory=lambda: new_id("sub"))
    scope: anyio.CancelScope = field(default_factory=anyio.CancelScope)

    async def feed(
        self, journal: Journal, send: Callable[[Sequence[bytes]], Awaitable[None]], linger: Callable[[], float]
    ) -> None:
        """A run's subscription ends with the run. Raises CursorPruned or Unavailable if it cannot go on."""
        with self.scope:
            while True:
                while self.cursor < journal.head:
                    events, cursor = await journal.read(self.cursor, self.run)
                    if events:
                        await send(events)
                    self.cursor = cursor
                if self.run is not None and not journal.is_open(self.run):
                    return
                await journal.grown_past(self.cursor, self.run)
                if seconds := linger():
                    await anyio.sleep(seconds)


async def subscribe(request: Subscribe, journal: Journal) -> Subscription:
    if request.journal not in (None, journal.id) or (request.after or 0) > journal.head:
        raise WrongJournal(
            f"The cursor is from another journal; this one is {journal.id}, at seq {journal.head}. Subscribe afresh.",
            {"journal": journal.id, "seq": journal.head},
        )
    if request.run is not None:
        await journal.run(request.run)
        journal.require_not_stuck(request.run)
        return Subscription(request.after or 0, request.run)
    if request.after is None:
        return Subscription(journal.head, None)
    if 0 < request.after < journal.pruned_through:
        raise journal.cursor_pruned()
    return Subscription(request.after or journal.pruned_through, None)  # 0 asks for all that is kept
