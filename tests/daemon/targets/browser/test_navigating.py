"""Where a page may go, how it is reloaded, and what is said when it does not load."""

import socket
import ssl

import pytest
import trustme

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.targets.target import TargetError
from jevd.protocol.events import AppError
from jevd.protocol.requests import Viewport
from tests.daemon.targets.browser.harness import Reply, Site, eventually


@pytest.mark.parametrize(
    "control",
    [
        "<a href=AWAY>Go</a>",
        "<a href=/redirect>Go</a>",
        "<a href=AWAY target=_blank>Go</a>",
        "<button onclick='window.open(`AWAY`)'>Go</button>",
        "<button onclick='window.open().location = `/redirect`'>Go</button>",
        "<form method=post action=AWAY><button>Go</button></form>",
    ],
)
async def test_navigation_outside_the_origins_is_refused_before_it_loads(show, site, control):
    away = f"{site.other_url}/away"
    site.pages |= {"/redirect": Reply(status=302, headers={"Location": away}), "/away": "<p>Away"}
    async with show(control.replace("AWAY", away)) as page:
        async with page.target.driving(frozenset([site.url])):
            with pytest.raises(RunEnded, match="localhost") as raised:
                await page.do("tap", "Go")
        assert raised.value.reason == "outside_origins"
        assert not [each for each in site.requests if "/away" in each]
        assert await page.names() == ["Go"]


async def test_a_first_redirect_elsewhere_is_followed_only_where_the_run_allows(show, site):
    site.pages |= {"/": Reply(status=302, headers={"Location": f"{site.other_url}/sso"}), "/sso": "<p>Sign in"}
    async with show() as page, page.target.driving(frozenset([site.url])):
        with pytest.raises(RunEnded):
            await page.texts()
        assert "GET /sso" not in site.requests
    async with show() as page, page.target.driving(frozenset([site.url, site.other_url])):
        assert await page.texts() == ["Sign in"]


async def test_no_page_or_redirect_reaches_a_file(show, site, tmp_path):
    (file := tmp_path / "private.html").write_text("<p>Private")
    site.pages["/redirect"] = Reply(status=302, headers={"Location": file.as_uri()})
    async with show(f"<iframe src={file.as_uri()}></iframe><a href={file.as_uri()}>Go</a>") as page:
        await page.do("tap", "Go")
        assert await page.texts() == ["Go"]
    with pytest.raises(RunEnded):
        async with show(url=f"{site.url}/redirect") as page:
            await page.texts()


@pytest.mark.parametrize("action", ["/", "/sent#top"])
async def test_a_reload_never_sends_a_form_again(show, site, action):
    site.pages["/sent"] = "<p>Sent<script>onbeforeunload = () => true</script>"
    async with show(f"<form method=post action={action}><input name=a><button>Send</button></form>") as page:
        await page.do("tap", "Send")
        await page.script("log = ['kept']")
        site.requests.clear()
        await page.target.refresh()
        await page.target.reload()
        assert [each for each in site.requests if "favicon" not in each] == [f"GET {action.split('#')[0]}"] * 2
        assert await page.script("window.log ?? []") == []


async def test_a_restart_forgets_what_a_reload_keeps(show):
    async with show("<input aria-label=Name>") as page:
        await page.script("localStorage.a = 1")
        await page.do("fill", "Name", "unsaved")
        await page.target.refresh()
        assert (await page.script("localStorage.a"), (await page.control("Name")).value) == ("1", "")
        await page.target.restart()
        assert (await page.script("localStorage.a"), page.target.generation) == (None, 1)


@pytest.mark.parametrize(
    "link",
    [
        "<a href=/file>Export</a>",
        "<a href=/file target=_blank>Export</a>",
        "<button onclick=save()>Export</button><script>save = () => Object.assign(document.createElement('a'),"
        "{href: URL.createObjectURL(new Blob(['a,b'])), download: 'orders.csv'}).click()</script>",
    ],
    ids=["link", "new tab", "made by a script"],
)
async def test_a_download_is_told_and_leaves_the_page_in_place(show, site, link):
    site.pages["/file"] = Reply("a,b", headers={"Content-Disposition": "attachment; filename=orders.csv"})
    async with show(link) as page:
        await page.do("tap", "Export")
        await eventually(lambda: page.target.window.downloads.ended)
        assert await page.texts() == ["Export", "The browser began to download orders.csv"]


async def test_a_page_that_does_not_load_says_why(show):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(TargetError, match=r"ERR_CONNECTION_REFUSED.*app is running"):
            async with show(url=f"http://ada:hunter2@127.0.0.1:{unused.getsockname()[1]}/"):
                pass


async def test_an_untrusted_certificate_is_an_error_unless_ignored(show):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    with Site(tls) as secure:
        secure.pages["/"] = "<p>Secure"
        with pytest.raises(TargetError, match="--ignore-certificate-errors"):
            async with show(url=secure.url):
                pass
        async with show(url=secure.url, ignore_certificate_errors=True) as page:
            assert await page.texts() == ["Secure"]


async def test_viewport_and_locale(show, site):
    async with show("<p>", viewport=Viewport(width=390, height=700), locale="de-DE") as page:
        seen = await page.script("[innerWidth, innerHeight, navigator.language, (1.5).toLocaleString()]")
        assert seen == [390, 700, "de-DE", "1,5"]
        assert site.last_headers["Accept-Language"].startswith("de-DE")


async def test_a_page_is_told_that_it_is_in_an_ordinary_tab(show):
    async with show("<p>") as page:
        queries = ["display-mode: browser", "hover: hover", "prefers-reduced-motion: no-preference"]
        assert await page.script(f"{queries}.filter(each => matchMedia(`(${{each}})`).matches)") == queries


async def test_a_saved_sign_in_carries_over_and_nothing_else_does(show, site):
    site.pages["/in"] = Reply("<script>localStorage.user = 'ada'</script>", headers={"Set-Cookie": "id=7; HttpOnly"})
    async with show(url=f"{site.url}/in") as page:
        state = await page.target.sign_in_state()
    async with show("<p>", sign_in_state=state) as page:
        assert (await page.script("localStorage.user"), site.last_headers["Cookie"]) == ("ada", "id=7")
        assert not (await page.target.observe()).can_go_back
    async with show("<p>Orders", url=f"{site.url}/#/orders", sign_in_state=state) as page:
        assert await page.texts() == ["Orders"]
    async with show("<p>") as page:
        assert (await page.script("localStorage.user"), site.last_headers["Cookie"]) == (None, None)
    with pytest.raises(TargetError, match="sign-in state"):
        async with show("<p>", sign_in_state={"cookies": [{"name": 1}]}):
            pass


async def test_uncaught_errors_are_told_even_with_half_an_emoji(show):
    async with show("<button onclick='Promise.reject(Error(`two`)); throw Error(`one \\ud83d`)'>Go</button>") as page:
        await page.do("tap", "Go")
        errors = [each.message.splitlines()[0] for each in page.events if isinstance(each, AppError)]
        assert errors == ["Error: one ?", "Error: two"]
