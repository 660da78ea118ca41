"""Clicks at rows that rotate every 25 ms, judged by what the page says was clicked.

python -m tests.bench.browser_rotation [CLICKS]
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

import anyio

from jevd.daemon.targets.browser.driver import open_browser_driver
from jevd.daemon.targets.browser.settings import BrowserSettings
from jevd.daemon.targets.target import Action, Done, Stale
from jevd.protocol.requests import BrowserOptions
from tests.fixtures.static import serve_html

TICKETS = ["Printer jam", "Lost badge", "Broken chair", "Slow laptop"]


def rotating_rows(redraw):
    """With "cells" the elements stay and their contents move. With "rows" every row is built anew."""
    return f"""<!doctype html><title>Queue</title><table></table><script>
    const items = {TICKETS}, claimed = [], table = document.querySelector("table");
    function build() {{
      table.innerHTML = items.map(() => "<tr><td></td><td><button>Claim</button>").join("");
      table.querySelectorAll("button").forEach((button, place) => button.onclick = () => claimed.push(items[place]));
    }}
    const draw = () => items.forEach((item, place) => table.rows[place].cells[0].textContent = item);
    build(), draw();
    setInterval(() => {{ items.unshift(items.pop()); if ("{redraw}" === "rows") build(); draw(); }}, 25);
    </script>"""


async def click_at_rotating_rows(driver, clicks, redraw):
    tally = Counter()
    with serve_html({"": rotating_rows(redraw)}) as url:
        async with driver.open(driver.address(url), BrowserOptions(), lambda event: None) as target:
            for number in range(clicks):
                ticket, screen = TICKETS[number % 4], await target.observe()
                button = next(each for each in screen.controls if ticket in each.row)
                outcome = await target.act(Action("tap", screen, button))
                claimed = await target.read_script("claimed.splice(0)", {})
                if claimed != [ticket] * isinstance(outcome, Done):
                    tally["wrong"] += 1
                elif isinstance(outcome, Stale):
                    tally["stale" if outcome.cause else "wrong"] += 1
                else:
                    tally["right" if claimed else "unknown"] += 1
    return tally


async def main(clicks):
    with tempfile.TemporaryDirectory() as home:
        async with open_browser_driver(BrowserSettings(), Path(home)) as driver:
            for redraw in ("cells", "rows"):
                tally = await click_at_rotating_rows(driver, clicks, redraw)
                print(
                    f"{redraw:6}", ", ".join(f"{tally[name]} {name}" for name in ("right", "stale", "unknown", "wrong"))
                )


if __name__ == "__main__":
    anyio.run(main, int(sys.argv[1]) if sys.argv[1:] else 1000)
