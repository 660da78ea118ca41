"""Settling waits for what the action began, and for nothing else."""

import asyncio

import pytest

from jevd.daemon.targets.browser.tab import Tab
from tests.daemon.targets.browser.harness import Reply

OUT = """<p id=out></p><script>done = () => out.textContent = 'Late';
sleep = ms => new Promise(go => setTimeout(go, ms))</script>"""


@pytest.mark.parametrize(
    "work",
    [
        "setTimeout(done, 400)",
        "sleep(50).then(() => fetch('/slow')).then(reply => reply.text()).then(() => sleep(60)).then(done)",
        "const request = new XMLHttpRequest(); request.open('POST', '/slow'); request.onload = done; request.send()",
        "import('/late.js')",
        "out.textContent = 'Saved'; setTimeout(done, 1200)",
        "out.textContent = 'Saving…'; let n = 0;"
        "const poll = setInterval(() => ++n > 3 && (clearInterval(poll), done()), 150)",
        "this.disabled = true; setTimeout(done, 3100)",
        "out.animate({opacity: [0, 1]}, 300).onfinish = done",
        "location = '/slow'",
    ],
    ids=["timer", "chain", "xhr", "module", "rollback", "progress", "disabled", "animation", "navigation"],
)
async def test_what_an_action_begins_is_awaited(show, site, work):
    site.pages["/slow"] = Reply("<p>Late</p>", seconds=0.3)
    site.pages["/late.js"] = Reply("setTimeout(done, 100)", headers={"Content-Type": "text/javascript"}, seconds=0.3)
    async with show(f'<button onclick="{work}">Go</button>{OUT}') as page:
        await page.do("tap", "Go")
        assert "Late" in await page.texts()


async def test_a_control_that_comes_late_is_there_when_the_page_opens(show):
    async with show(
        "<script>setTimeout(() => document.body.innerHTML = '<button>Late</button>', 500)</script><p>"
    ) as page:
        assert await page.names() == ["Late"]


async def test_a_page_that_polls_for_ever_settles_and_is_not_busy(show, site):
    site.pages["/poll"] = Reply("1", seconds=0.05)
    html = """<button onclick=poll()>Go</button><script>
    async function poll() { await (await fetch('/poll')).text(); setTimeout(poll, 60) }
    poll(); setInterval(() => fetch('/poll'), 40); (function draw() { requestAnimationFrame(draw) })()</script>"""
    async with show(html) as page:
        await page.do("tap", "Go")
        assert not (await page.target.observe()).busy


async def test_a_toast_is_not_waited_away(show):
    html = """<button onclick="out.textContent = 'Saved'; setTimeout(() => out.textContent = '', 2900)">Go</button>
    <p id=out>"""
    async with show(html) as page:
        await page.do("tap", "Go")
        assert "Saved" in await page.texts()


async def test_a_frames_next_page_is_awaited_when_its_process_is_slow_to_start_it(show, site, monkeypatch):
    on_context = Tab._on_context
    monkeypatch.setattr(Tab, "_on_context", lambda *told: asyncio.get_running_loop().call_later(0.5, on_context, *told))
    site.pages |= {"/form": "<form action=/next><button>Go</button></form>", "/next?": "<button>Next</button>"}
    async with show(f"<iframe src={site.other_url}/form></iframe>") as page:
        await page.do("tap", "Go")
        assert await page.names() == ["Next"]
