"""jevd's browser target beside Playwright, interleaved in one run on the same Chromium.

    python -m tests.bench.browser [--short]

Every look is at a page that changed since the last one, and jevd's time includes building its `Screen`.
"""

import statistics
import sys
import tempfile
import time
import tracemalloc
from contextlib import asynccontextmanager
from pathlib import Path

import anyio
from playwright.async_api import async_playwright

from jevd.daemon.targets.browser.driver import open_browser_driver
from jevd.daemon.targets.browser.finding import find_chromium
from jevd.daemon.targets.browser.settings import BrowserSettings
from jevd.daemon.targets.target import Action, Done
from jevd.protocol.requests import BrowserOptions
from tests.fixtures.static import serve_html

QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
QUIET += ["--disable-component-update", "--disable-sync"]
GOALS = {"observe 1000": 0.33, "observe 10000": 0.2, "step": 0.6, "time growth": 12, "memory growth": 12}
# Rewrites the first cell of every row, so that nothing read before can be used again.
CHANGE = "document.querySelectorAll('tbody th').forEach((cell, row) => cell.textContent = `Order ${row}-%d`)"
SMALL = """<!doctype html><title>Profile</title><h1>Profile</h1><form onsubmit="return false">
<label>Name <input value="Ada"></label> <label>Email <input type="email"></label>
<label>Plan <select><option>Free<option>Team</select></label> <label><input type="checkbox"> News</label>
<button type="button"
onclick="document.querySelector('output').textContent = `Saved ${++window.saves} times`">Save</button>
</form><output></output> <a href="#help">Help</a><script>saves = 0</script>"""


def table(controls):
    rows = "".join(
        f"<tr><th>Order {row}</th><td><input type=checkbox aria-label=Select></td><td><a href='/{row}'>Customer {row}"
        f"</a></td><td><input aria-label=Note value='note {row}'></td><td><button>Delete</button></td></tr>"
        for row in range(controls // 4)
    )
    return f"<!doctype html><title>Orders</title><h1>Orders</h1><table><tbody>{rows}</tbody></table>"


@asynccontextmanager
async def both_browsers():
    """Yields a function that opens one URL in jevd and in Playwright."""
    settings = BrowserSettings(answer_seconds=120)
    with tempfile.TemporaryDirectory() as home:
        async with open_browser_driver(settings, Path(home)) as driver, async_playwright() as playwright:
            peer = await playwright.chromium.launch(executable_path=find_chromium(settings), args=QUIET)

            @asynccontextmanager
            async def open_both(url):
                page = await peer.new_page(viewport={"width": 1280, "height": 800})
                page.set_default_timeout(120_000)
                await page.goto(url)
                async with driver.open(driver.address(url), BrowserOptions(), lambda event: None) as target:
                    yield target, page
                await page.close()

            yield open_both
            await peer.close()


async def timed(awaitable):
    began = time.perf_counter()
    result = await awaitable
    return (time.perf_counter() - began) * 1000, result


async def observing(target, page, controls, samples):
    ours, theirs = [], []
    drawn = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
    for sample in range(samples + 1):
        await target.read_script(f"{CHANGE % sample}; {drawn}", {})
        ms, screen = await timed(target.observe())
        assert len(screen.controls) == controls and screen.controls[-1].row[0].endswith(f"-{sample}")
        ours.append(ms)
        await page.evaluate(f"{CHANGE % sample}; {drawn}")
        ms, snapshot = await timed(page.aria_snapshot(mode="ai"))
        assert f"Order {controls // 4 - 1}-{sample}" in snapshot
        theirs.append(ms)
    await target.read_script(CHANGE % -1, {})
    tracemalloc.start()
    await target.observe()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return statistics.median(ours[1:]), statistics.median(theirs[1:]), peak


async def stepping(target, page, samples):
    async def our_step():
        screen = await target.observe()
        save = next(each for each in screen.controls if each.label == "Save")
        assert await target.act(Action("tap", screen, save)) == Done()
        await target.settle()
        return " ".join(each.text for each in (await target.observe()).texts)

    async def their_step():
        line = next(each for each in (await page.aria_snapshot(mode="ai")).splitlines() if 'button "Save"' in each)
        await page.locator(f"aria-ref={line.split('[ref=')[1].split(']')[0]}").click()
        return await page.aria_snapshot(mode="ai")

    times = {our_step: [], their_step: []}
    for sample in range(samples + 1):
        for step, taken in times.items():
            await target.read_script(f"document.title = {sample}", {})
            await page.evaluate(f"document.title = {sample}")
            # Neither may start in step with the frames that the other waited for.
            await anyio.sleep(sample * 0.007 % 0.017)
            ms, seen = await timed(step())
            assert f"Saved {sample + 1} times" in seen
            taken.append(ms)
    return [statistics.median(taken[1:]) for taken in times.values()]


async def measure(sizes=((1000, 15), (10_000, 15)), steps=60):
    """`{name: (jevd, peer)}` in ms; for growth, the large page's figure and the small one's."""
    figures, peaks = {}, []
    with serve_html({"small": SMALL} | {str(size): table(size) for size, _ in sizes}) as url:
        async with both_browsers() as open_both:
            async with open_both(f"{url}small") as pair:
                figures["step"] = await stepping(*pair, steps)
            for size, samples in sizes:
                async with open_both(f"{url}{size}") as pair:
                    *figures[f"observe {size}"], peak = await observing(*pair, size, samples)
                peaks.append(peak / 1e6)
    figures["time growth"] = figures[f"observe {sizes[-1][0]}"][0], figures[f"observe {sizes[0][0]}"][0]
    figures["memory growth"] = peaks[-1], peaks[0]
    return figures


if __name__ == "__main__":
    arguments = (((1000, 7),), 30) if "--short" in sys.argv else ()
    for name, (ours, theirs) in anyio.run(measure, *arguments).items():
        unit = "MB" if name.startswith("memory") else "ms"
        print(f"{name:14} {ours:8.1f} / {theirs:8.1f} {unit} = {ours / theirs:5.2f}x   (goal: at most {GOALS[name]}x)")
