"""Subscriptions. Each is only a cursor into the journal, so no gap can come between replay and live."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

import anyio

from jevd.daemon.journal.journal import Journal
from jevd.daemon.journal.store import new_id
from jevd.protocol.errors import CursorPruned, WrongJournal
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
        """Raises CursorPruned if history is deleted from under it."""
        with self.scope:
            while True:
                if self.cursor >= journal.head:
                    await journal.grown_past(self.cursor)
                    if seconds := linger():
                        await anyio.sleep(seconds)
                pruned_through, after = journal.pruned_through, self.cursor
                events, self.cursor = await journal.read(after, self.run)
                if self.run is None and journal.pruned_through > max(pruned_through, after):
                    raise _pruned(journal)
                if events:
                    await send(events)
                    if self.run is None and journal.pruned_through > max(pruned_through, self.cursor):
                        raise _pruned(journal)


async def subscribe(request: Subscribe, journal: Journal) -> Subscription:
    if request.journal not in (None, journal.id) or (request.after or 0) > journal.head:
        raise WrongJournal(
            f"The cursor is from another journal; this one is {journal.id}, at seq {journal.head}. Subscribe afresh.",
            {"journal": journal.id, "seq": journal.head},
        )
    if request.run is not None:
        await journal.run(request.run)
        return Subscription(request.after or 0, request.run)
    if request.after and request.after < journal.pruned_through:
        raise _pruned(journal)
    return Subscription(journal.head if request.after is None else request.after, None)


def _pruned(journal: Journal) -> CursorPruned:
    oldest = journal.pruned_through
    message = f"History up to seq {oldest} was pruned. Read run.list, then subscribe after {oldest} or later."
    return CursorPruned(message, {"oldest": oldest})
