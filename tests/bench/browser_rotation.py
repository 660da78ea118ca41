"""Clicks at rows that rotate every 25 ms, through the daemon, judged by what the page says was clicked.

python -m tests.bench.browser_rotation [CLICKS]
"""

import logging
import sys
from collections import Counter
from itertools import zip_longest

import anyio
import structlog

from jevd.daemon.core.decision import Decision
from jevd.daemon.deciders.decider import Deciders
from jevd.protocol import methods
from jevd.protocol.events import StepActed, StepStale
from jevd.protocol.requests import AddTarget, Look, OfTarget
from tests.fixtures.daemon import open_inner_daemon
from tests.fixtures.static import serve_html

TICKETS = ["Printer jam", "Lost badge", "Broken chair", "Slow laptop"]


def rotating_rows(redraw):
    """With "cells" the elements stay and their contents move. With "rows" every row is built anew.

    The title lists what was claimed.
    """
    return f"""<!doctype html><title>Queue</title><table></table><script>
    const items = {TICKETS}, table = document.querySelector("table");
    function build() {{
      table.innerHTML = items.map(() => "<tr><td></td><td><button>Claim</button>").join("");
      table.querySelectorAll("button").forEach((each, at) => each.onclick = () => document.title += "," + items[at]);
    }}
    const draw = () => items.forEach((item, place) => table.rows[place].cells[0].textContent = item);
    build(), draw();
    setInterval(() => {{ items.unshift(items.pop()); if ("{redraw}" === "rows") build(); draw(); }}, 25);
    </script>"""


class Claiming:
    """Clicks once, in the row that the goal names."""

    name = "scripted"

    def asks_model(self, question):
        return False

    async def decide(self, question):
        if question.history:
            return Decision("finish", self.name, 1, done=1)
        wanted = (each for each in question.options if each.control and question.goal.template in each.control.row)
        return Decision(next(wanted).key, self.name, 1)


async def click_at_rotating_rows(inner, clicks, redraw):
    """Counts the clicks by their fate, and the causes given for those that were withheld."""
    inner.deciders = Deciders(Claiming())
    fates, causes, meant = Counter(), Counter(), []
    with serve_html({"": rotating_rows(redraw)}) as url:
        await inner.client.call(methods.ADD_TARGET, AddTarget(name="queue", address=url))
        while fates.total() < clicks:
            ticket = TICKETS[fates.total() % len(TICKETS)]
            events = await inner.events((await inner.client.run("queue", ticket)).run)
            acted = [each.fate for each in events if isinstance(each, StepActed)]
            withheld = [each.cause for each in events if isinstance(each, StepStale)]
            assert acted or withheld, events[-1]
            meant += [ticket] * acted.count("done")
            fates.update("right" if fate == "done" else fate for fate in acted)
            fates.update(stale=len(withheld))
            causes.update(cause.partition(" from ")[0] for cause in withheld)
        claimed = (await inner.client.call(methods.LOOK, Look(target="queue"))).title.split(",")[1:]
        fates["wrong"] = sum(one != other for one, other in zip_longest(claimed, meant))
        await inner.client.call(methods.REMOVE_TARGET, OfTarget(target="queue"))
    return fates, causes


async def main(clicks):
    async with open_inner_daemon(Deciders(Claiming())) as inner:
        for redraw in ("cells", "rows"):
            fates, causes = await click_at_rotating_rows(inner, clicks, redraw)
            print(f"{redraw:6}", ", ".join(f"{fates[name]} {name}" for name in ("right", "stale", "unknown", "wrong")))
            for cause, count in causes.most_common():
                print(f"{count:11} {cause}")


if __name__ == "__main__":
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.WARNING))
    anyio.run(main, int(sys.argv[1]) if sys.argv[1:] else 1000)
