"""The browser's life: launch, faults, leaks, and a user's own browser."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager

import anyio
import psutil
import pytest

from jevd.daemon.targets.browser.driver import open_browser_driver
from jevd.daemon.targets.browser.settings import BrowserSettings
from jevd.daemon.targets.target import TargetError
from tests.daemon.targets.browser.harness import eventually, opener, users_browser

DAEMON = """
import anyio, pathlib, sys
from jevd.daemon.targets.browser.driver import BrowserSettings, open_browser_driver

async def main():
    async with open_browser_driver(BrowserSettings(), pathlib.Path(sys.argv[1])) as driver:
        print((await driver.doctor())[0].ok, flush=True)
        await anyio.sleep_forever()

anyio.run(main)
"""


def browser_processes(home):
    children = psutil.Process().children(recursive=True)
    return [each for each in children if is_alive(each) and str(home) in " ".join(each.cmdline())]


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@asynccontextmanager
async def own_driver(home, site, **settings):
    async with open_browser_driver(BrowserSettings(**settings), home) as driver:
        yield driver, opener(driver, site)


async def test_addresses(driver):
    page = driver.address("HTTP://ada:hunter2@Example.com/a")
    assert (page.shown, page.origin, page.identity) == ("http://Example.com/a", "http://example.com:80", None)
    assert (
        driver.address("cdp:9222").identity == driver.address("cdp:ws://localhost:9222/devtools/browser/token").identity
    )
    assert driver.address("flutter:ws://127.0.0.1:1/") is None
    for text, fix in [("http://", "no host"), ("file:///srv/a.html", "allow_files"), ("cdp:", "debugging port")]:
        with pytest.raises(ValueError, match=fix):
            driver.address(text)


async def test_an_allowed_file_cannot_show_the_daemon_s_home(tmp_path, site):
    (home := tmp_path / "home").mkdir()
    (home / "daemon.html").write_text("<p>token")
    (tmp_path / "page.html").write_text("<p>Local</p><iframe src=home/daemon.html></iframe>")
    async with own_driver(home, site, allow_files=True) as (driver, show):
        with pytest.raises(ValueError, match="own home"):
            driver.address(f"{tmp_path.as_uri()}/x/../home/daemon.html")
        async with show(url=(tmp_path / "page.html").as_uri()) as page:
            assert await page.texts() == ["Local"]


@pytest.mark.parametrize(("chromium", "said"), [("/nowhere/chromium", "apt-get install"), ("false", "did not start")])
async def test_a_missing_or_broken_browser_gives_the_cause_and_the_fix(tmp_path, site, chromium, said):
    async with own_driver(tmp_path, site, chromium=chromium) as (driver, show):
        assert not (await driver.doctor())[0].ok
        with pytest.raises(TargetError, match=said):
            async with show("<p>"):
                pass


async def test_pages_that_are_known_to_come_are_made_ready_and_no_more(tmp_path, site):
    async with open_browser_driver(BrowserSettings(), tmp_path, pages=2) as driver:
        await eventually(lambda: driver.browsers and driver.browsers[False].windows)
        windows, show = driver.browsers[False].windows, opener(driver, site)
        async with show("<p>First"):
            await eventually(lambda: len(windows) == 2)
        async with show("<p>Last") as page:
            assert (await page.texts(), len(windows)) == (["Last"], 1)
        async with show("<p>Tried again") as page:
            assert await page.texts() == ["Tried again"]
            await eventually(lambda: len(windows) == 2)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has this policy")
async def test_the_browser_is_batch_work_and_the_daemon_is_not(tmp_path, site):
    async with own_driver(tmp_path, site) as (_, show), show("<p>"):
        assert {os.sched_getscheduler(each.pid) for each in browser_processes(tmp_path)} == {os.SCHED_BATCH}
        assert os.sched_getscheduler(0) == os.SCHED_OTHER


async def test_a_hung_or_crashed_tab_harms_no_other(tmp_path, site):
    async with own_driver(tmp_path, site) as (_, show), show("<p>Fine") as other:
        async with show("<button onclick='for (;;);'>Hang</button>") as page:
            action = await page.action("tap", "Hang")
            page.target.window.settings = BrowserSettings(answer_seconds=1)
            with pytest.raises(TargetError, match="stuck"):
                await page.target.act(action)
            assert page.target.broken and await other.texts() == ["Fine"]
        async with show("<p>") as page:
            page.target.window.tab.session.post("Page.crash")
            await eventually(lambda: page.target.broken)
            with pytest.raises(TargetError, match="crashed"):
                await page.target.observe()
        assert await other.texts() == ["Fine"]


async def test_the_browser_gets_no_keys_and_is_relaunched_when_killed(tmp_path, site, monkeypatch):
    for name in ("TYPESAFE_API_KEY", "JEVD_TOKEN", "LISTEN_FDS", "NOTIFY_SOCKET", "OPENAI_API_KEY"):
        monkeypatch.setenv(name, "private")
    async with own_driver(tmp_path, site) as (_, show):
        assert not browser_processes(tmp_path)
        async with show("<p>") as page:
            keeper, chromium, *_ = browser_processes(tmp_path)
            assert "PATH" in keeper.environ() and "private" not in keeper.environ().values()
            chromium.kill()
            await eventually(lambda: page.target.broken)
            with pytest.raises(TargetError, match="browser exited"):
                await page.target.observe()
        async with show("<p>Again") as page:
            assert await page.texts() == ["Again"]
    assert not browser_processes(tmp_path) and not list((tmp_path / "browser").iterdir())


async def test_neither_browser_nor_profile_outlives_a_killed_daemon(tmp_path):
    (left_over := tmp_path / "browser" / "old").mkdir(parents=True)
    async with await anyio.open_process([sys.executable, "-c", DAEMON, tmp_path]) as daemon:
        assert (await daemon.stdout.receive()).startswith(b"True")
        processes = psutil.Process(daemon.pid).children(recursive=True)
        assert len(processes) > 2 and not left_over.exists() and list((tmp_path / "browser").iterdir())
        daemon.kill()
    await eventually(lambda: not any(map(is_alive, processes)))
    assert not list((tmp_path / "browser").iterdir())


async def test_runs_leave_nothing_behind(driver, show, site):
    site.pages["/frame"] = "<p>Frame"

    async def holdings():
        async with show(f"<iframe src={site.other_url}/frame></iframe><a href=/frame target=_blank>Go</a>") as page:
            await page.do("tap", "Go")
        await driver._spare.ready.wait()
        browser = driver.browsers[False]
        contexts = (await browser.call("Target.getBrowserContexts"))["browserContextIds"]
        # The site's threads open and close sockets between the two counts, so one reading may be off.
        readings = []
        for _ in range(9):
            await anyio.sleep(0.02)
            readings.append(psutil.Process().num_fds() - len(psutil.Process().net_connections()))
        descriptors = max(readings, key=readings.count)
        return len(contexts), len(browser.windows), len(browser.root.connection.sessions), descriptors

    first, tasks = await holdings(), len(asyncio.all_tasks())
    for seconds in (0.001, 0.03, 0.1):
        with anyio.move_on_after(seconds):
            await holdings()
    assert await holdings() == first and first[:3] == (1, 1, 2)
    assert len(asyncio.all_tasks()) <= tasks


async def test_a_user_s_browser_is_driven_where_it_stands_and_left_running(show, site, tmp_path):
    site.pages["/app"] = "<div id=d>Count</div><script>n = 0; d.addEventListener('click', () => n++)</script>"
    async with users_browser(site, "/app", tmp_path) as (address, _):
        for count in (1, 2):
            async with show(url=f"{address}#/app") as page:
                await page.do("tap", "Count")
                assert await page.script("n") == count
        with pytest.raises(TargetError, match="no tab"):
            async with show(url=f"{address}#other"):
                pass
    with pytest.raises(TargetError, match="remote-debugging-port"):
        async with show(url=address):
            pass
