"""A write's answer is kept, and later given to the page in its server's place."""

import pytest

from jevd.daemon.targets.writes import Answer
from tests.daemon.targets.browser.harness import Reply

FORM = "<form method=post action=/save><button>Go</button></form>"
LANDING = "<p id=said></p><script>said.textContent = location.hash.slice(1) + document.cookie</script>"


def fetching(url, body):
    shown = "then((reply) => reply.text()).then((text) => said.textContent = text)"
    return f"<p id=said></p><button onclick='fetch(`{url}`, {{method: `POST`, body: `{body}`}}).{shown}'>Go</button>"


@pytest.mark.parametrize("kind", ["form", "fetch"])
async def test_a_lost_write_is_answered_as_the_kept_one_was(show, site, kind):
    redirect = Reply(status=303, headers={"Location": "/landing#notice=kept", "Set-Cookie": "cart=1"})
    answer = Reply("notice=kept", headers={"Access-Control-Allow-Origin": "*"})
    site.pages |= {"/save": redirect if kind == "form" else answer, "/landing": LANDING}
    html, kept = FORM if kind == "form" else fetching(f"{site.other_url}/save", "{}"), []
    for on_write in (lambda _: kept.append, lambda _: kept[0].with_texts({"kept": "lost"})):
        async with show(html) as page, page.target.intercepting(on_write):
            await page.do("tap", "Go")
            texts = await page.texts()
    assert (texts[:1], site.requests.count("POST /save")) == (["notice=lost"], 1)


async def test_a_graphql_query_is_no_write(show, site):
    site.pages["/graphql"] = Reply("from the server")
    html = fetching("/graphql", '{"query": "query Orders { id }"}')
    async with show(html) as page, page.target.intercepting(lambda _: Answer(200, (), b"lost")):
        await page.do("tap", "Go")
        assert "from the server" in await page.texts()
