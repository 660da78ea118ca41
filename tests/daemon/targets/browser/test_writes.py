"""`Screen.wrote`, and the operations that load a page without writing."""

import pytest

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.targets.target import Action, Done
from jevd.protocol.origins import origin_of
from tests.daemon.targets.browser.harness import eventually

POST = "fetch(`/save`, {method: `POST`})"
SLEEP = "await new Promise((wake) => setTimeout(wake, 5))"
IDLE = "<button onclick='setTimeout(() => {}, 200)'>Idle</button>"
FORM = "<form method=post action=/save {}><button>Go</button></form>"


def button(script):
    return f"<button onclick='{script}'>Go</button>"


async def do(page, operation, text=None):
    assert await page.target.act(Action(operation, await page.target.observe(), text=text)) == Done()
    await page.target.settle()
    return await page.target.observe()


WRITES = {
    "fetch": button(POST),
    "xhr": button("x = new XMLHttpRequest; x.open(`post`, `/save`); x.send()"),
    "after some waits": button(f"(async () => {{ {SLEEP}; {SLEEP}; {SLEEP}; {POST} }})()"),
    "and then a navigation": button(f"{POST}.then(() => location = `/save`)"),
    "a form": FORM.format(""),
    "a form into a new tab": FORM.format("target=_blank"),
    "a form in a frame": "<iframe src={other}/form></iframe>",
    "a fetch in a frame": "<iframe src={other}/fetch></iframe>",
}


@pytest.mark.parametrize("html", WRITES.values(), ids=WRITES)
async def test_a_write_is_told_until_the_next_action(show, site, html):
    site.pages |= {"/save": IDLE, "/form": FORM.format(""), "/fetch": button(POST)}
    async with show(html.replace("{other}", site.other_url)) as page:
        assert not (await page.target.observe()).wrote
        await page.do("tap", "Go")
        await eventually(lambda: "POST /save" in site.requests)
        assert [(await page.target.observe()).wrote for _ in range(2)] == [True, True]
        assert not (await do(page, "key", "F2")).wrote


async def test_what_the_page_sends_by_itself_is_no_write(show, site):
    polls = f"""<script>setInterval(() => {POST}, 30);
        (async () => {{ for (;;) {{ await {POST}; {SLEEP} }} }})()</script>"""
    site.pages["/next"] = polls
    html = f"{polls}{IDLE}{button('fetch(`/read`); navigator.sendBeacon(`/seen`)')}<a href=/next>Next</a>"
    async with show(html) as page:
        for name in ("Idle", "Go", "Next"):
            await page.do("tap", name)
            sent = site.requests.count("POST /save")
            await eventually(lambda sent=sent: site.requests.count("POST /save") > sent + 2)
            assert not (await page.target.observe()).wrote, name


async def test_a_confirmed_write_belongs_to_the_answer(show):
    async with show(button(f"confirm(`Sure?`) && {POST}")) as page:
        await page.do("tap", "Go")
        assert not (await page.target.observe()).wrote
        await page.do("tap", "OK")
        assert (await page.target.observe()).wrote


async def test_no_reload_sends_a_form_again(show, site):
    site.pages["/save"] = "Saved"
    async with show(FORM.format("")) as page:
        await page.do("tap", "Go")
        for chord in ("F5", "Control+r"):
            await do(page, "key", chord)
        for _ in range(2):
            assert not (await do(page, "reload")).wrote
    assert [each for each in site.requests if "save" in each] == ["POST /save", "GET /save", "GET /save"]


@pytest.mark.parametrize(("operation", "text"), [("reload", None), ("visit", "/?again")])
async def test_a_page_with_unsaved_work_may_ask_first(show, site, operation, text):
    html = site.pages["/?again"] = "<input aria-label=Name><script>onbeforeunload = (e) => e.preventDefault()</script>"
    async with show(html) as page:
        await page.do("fill", "Name", "Ada")
        for answer, value in (("Cancel", "Ada"), ("OK", "")):
            await do(page, operation, text)
            await page.do("tap", answer)
            assert (await page.control("Name")).value == value


async def test_a_visit_is_resolved_against_the_page_and_fenced(show, site):
    site.pages |= {"/shop/": "Shop", "/shop/cart?id=1": "Cart"}
    async with show("Home") as page, page.target.driving(frozenset([origin_of(site.url)])):
        for text, path in ((f"{site.url}/shop/", "/shop/"), ("cart?id=1", "/shop/cart?id=1"), ("/#top", "/#top")):
            assert (await do(page, "visit", text)).url == site.url + path
        refused = dict.fromkeys(
            ("javascript:log.push(1)", "data:text/html,x", "about:blank", "http://[", ""), "unsupported"
        )
        for text, reason in (refused | {f"{site.other_url}/away": "outside_origins"}).items():
            with pytest.raises(RunEnded) as ended:
                await do(page, "visit", text)
            assert ended.value.reason == reason
        assert await page.texts() == ["Home"] and "GET /away" not in site.requests
