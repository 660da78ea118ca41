"""What a client makes of a test's log, whatever NATS has done to it."""

import pytest

from jevd.clients.pool.ticket import Ticket
from jevd.pool.messages import Ask, Entry, Needs

PASS = {"events": [b'{"type": "run.finished", "verdict": "passed"}'], "is_last": True}
MARK = {"may_have_submitted": True}


def ticket_with(*entries):
    ticket = Ticket(Needs("1"))
    for index, claim, fields in entries:
        ticket.take(Entry(index=index, claim=claim, tries=1, worker_id=claim, worker=claim, **fields))
    return ticket


@pytest.mark.parametrize(
    ("entries", "verdict"),
    [
        ([(1, "a", {}), (1, "a", {}), (2, "a", PASS)], "passed"),
        ([(1, "a", MARK), (2, "a", {}), (3, "b", PASS)], "passed"),
        ([(1, "a", {}), (3, "a", PASS)], "error"),
        ([(1, "a", MARK), (2, "b", PASS)], "error"),
        ([(1, "a", {}), (2, "a", MARK), (2, "b", {}), (3, "b", PASS)], "error"),
    ],
    ids=["an entry twice", "taken over when clear", "a gap", "taken over after a mark", "a mark that was deleted"],
)
def test_only_a_whole_log_gives_a_pass(entries, verdict):
    ticket = ticket_with(*entries)
    assert ticket.events.get_nowait()["verdict"] == verdict
    assert ticket.events.empty()


async def test_only_the_last_claim_may_act():
    ticket = ticket_with((1, "a", {}), (2, "b", MARK))
    assert [await ticket.answer(Ask(ticket.id, "n", claim, 2)) for claim in "ab"] == [False, True]
