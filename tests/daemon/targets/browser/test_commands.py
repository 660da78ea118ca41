"""A page's options and faults as a user meets them: through `jevd`, with its exit codes."""

import json
import ssl
import subprocess
from contextlib import suppress

import psutil
import pytest
import trustme

from tests.daemon.targets.browser.harness import Reply, Site, users_browser
from tests.fixtures.daemon import JEVD, open_daemon

# Ozone's headless platform lets a headed browser start with no display.
SETTINGS = """
[browser]
arguments = ["--ozone-platform=headless"]
max_controls = 50
"""
GO = "<button onclick=\"document.title = 'Gone'\">Go</button>"
GOES = ("click Go", "--expect-title", "Gone")


@pytest.fixture(scope="module")
def daemon():
    with open_daemon(SETTINGS) as running:
        yield running


def do(daemon, *arguments):
    """The exit code, the last event, and all events."""
    done, events = daemon.cli_events("do", *arguments)
    assert events and "Traceback" not in done.stderr + daemon.log(), done.stderr
    return done.returncode, events[-1], events


def test_viewport_locale_and_headed_reach_the_page(daemon, site):
    has_hints = "navigator.userAgentData.brands.length > 0"
    seen = f"[innerWidth, innerHeight, navigator.language, /Headless/.test(navigator.userAgent), {has_hints}]"
    site.pages["/"] = f'<button onclick="document.title = {seen}">Go</button>'
    flags = ["--viewport", "390x844", "--locale", "de_DE", "--headed"]
    code, end, _ = do(daemon, site.url, "click Go", *flags, "--expect-title", "390,844,de-DE,false,true")
    assert code == 0, end
    assert site.last_headers["Accept-Language"].startswith("de-DE")
    assert "Chrome/" in site.last_headers["User-Agent"] and "Chromium" in site.last_headers["sec-ch-ua"]


def test_a_saved_sign_in_starts_a_later_run(daemon, site, tmp_path):
    site.pages["/in"] = Reply("<script>localStorage.user = 'Ada'</script>", headers={"Set-Cookie": "id=7; HttpOnly"})
    site.pages["/"] = '<button onclick="document.title = localStorage.user">Go</button>'
    state = tmp_path / "signed-in.json"
    assert daemon.cli("target", "add", "app", f"{site.url}/in").returncode == 0
    assert daemon.cli("target", "save", "app", state).returncode == 0
    code, end, _ = do(daemon, site.url, "click Go", "--sign-in-state", state, "--expect-title", "Ada")
    assert (code, site.last_headers["Cookie"]) == (0, "id=7"), end


async def test_a_running_browser_is_attached_to_and_left_running(daemon, site, tmp_path):
    site.pages["/"] = GO
    async with users_browser(site, "/", tmp_path) as (address, browser):
        code, end, _ = do(daemon, address, *GOES)
        assert (code, browser.returncode, site.requests.count("GET /")) == (0, None, 1), end


def test_half_an_emoji_and_an_allowed_error_do_not_spoil_a_run(daemon, site):
    site.pages["/"] = """<button id=b></button><script>b.textContent = 'Go \\ud83d';
    b.onclick = () => { document.title = 'Gone'; throw Error('no stock \\ud83d') }</script>"""
    done = daemon.cli("do", site.url, *GOES, "--allow-error", "no stock")
    assert done.returncode == 0 and "Error: no stock" in done.stdout, done.stdout + done.stderr


def test_a_navigation_in_mid_action_sends_nothing_to_the_next_page(daemon, site):
    site.pages["/"] = "<button onpointermove=\"location = '/next'; this.remove()\">Go</button>"
    site.pages["/next"] = "<button onclick=\"fetch('/wiped')\">Wipe</button>"
    code, end, events = do(daemon, site.url, *GOES)
    assert (code, end["reason"]) == (4, "not_found") and "step.stale" in [each["type"] for each in events], end
    assert "GET /next" in site.requests and "GET /wiped" not in site.requests


def test_a_download_can_be_checked_and_is_no_target(daemon, site):
    site.pages["/"] = "<a href=/file>Export</a>"
    site.pages["/file"] = Reply("a,b", headers={"Content-Disposition": "attachment; filename=orders.csv"})
    assert do(daemon, site.url, "click Export", "--expect-text", "began to download orders.csv")[0] == 0
    code, end, _ = do(daemon, f"{site.url}/file", *GOES)
    assert (code, end["reason"]) == (3, "download")


def test_an_untrusted_certificate_names_the_flag_that_accepts_it(daemon):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1").configure_cert(tls)
    with Site(tls) as secure:
        secure.pages["/"] = GO
        code, end, _ = do(daemon, secure.url, *GOES)
        assert (code, end["reason"]) == (3, "certificate") and "--ignore-certificate-errors" in end["advice"]
        assert do(daemon, secure.url, *GOES, "--ignore-certificate-errors")[0] == 0


def test_a_page_beyond_the_stated_size_names_the_setting(daemon, site):
    site.pages["/"] = GO * 51
    code, end, _ = do(daemon, site.url, *GOES)
    assert (code, end["reason"]) == (3, "page_too_large") and "51 controls" in end["advice"]


def test_other_runs_go_on_beside_a_tab_that_hangs_and_after_it_crashes(daemon, site):
    site.pages |= {"/": GO, "/hang": "<button onclick='for (;;);'>Go</button>"}
    command = [*JEVD, "do", f"{site.url}/hang", *GOES, "--json"]
    with subprocess.Popen(command, env=daemon.environment, stdout=subprocess.PIPE, text=True) as stuck:
        next(line for line in stuck.stdout if "step.decided" in line)
        assert do(daemon, site.url, *GOES)[0] == 0
        for process in psutil.Process(daemon.process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if "--type=renderer" in " ".join(process.cmdline()):
                    process.kill()
        end = json.loads(stuck.stdout.readlines()[-1])
    # On a slow machine it counts as hung before it is killed.
    assert stuck.returncode == 3 and end["reason"] in ("tab_crashed", "tab_hung")
    assert do(daemon, site.url, *GOES)[0] == 0


def test_a_tab_that_hangs_ends_its_run(site):
    site.pages["/"] = "<button onclick='for (;;);'>Go</button>"
    with open_daemon("[browser]\nanswer_seconds = 1") as impatient:
        code, end, _ = do(impatient, site.url, *GOES)
    assert (code, end["reason"]) == (3, "tab_hung") and "answer_seconds" in end["advice"]
