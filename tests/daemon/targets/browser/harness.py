"""A loopback site that records what it is asked, and a target with shorthands for tests."""

import os
import subprocess
import threading
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import anyio

from jevd.daemon.core.screen import name_of
from jevd.daemon.targets.browser.finding import find_chromium
from jevd.daemon.targets.browser.settings import BrowserSettings
from jevd.daemon.targets.target import Action, Done
from jevd.protocol.requests import BrowserOptions
from tests.bench.browser import QUIET


@dataclass
class Reply:
    body: str = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    seconds: float = 0


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(f"{self.command} {self.path}")
        self.server.last_headers = self.headers
        reply = self.server.pages.get(self.path, Reply(status=204))
        reply = reply(self) if callable(reply) else reply
        reply = Reply(f"<!doctype html>{reply}") if isinstance(reply, str) else reply
        time.sleep(reply.seconds)
        with suppress(OSError):
            self.send_response(reply.status)
            for name, value in ({"Content-Type": "text/html; charset=utf-8"} | reply.headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(reply.body.encode())

    do_GET = do_POST = answer  # noqa: N815

    def log_message(self, format, *args):
        pass


class Site(ThreadingHTTPServer):
    """`other_url` is the same server as another site."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.pages, self.requests = {}, []
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self.server_port}"
        self.other_url = f"http://localhost:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def handle_error(self, request, client_address):
        pass  # a browser hangs up on a certificate that it does not trust

    def __exit__(self, *details):
        self.shutdown()
        self.socket.close()


class Page:
    def __init__(self, target, events):
        self.target = target
        self.events = events

    async def find(self, name, row=None):
        screen = await self.target.observe()
        found = [each for each in screen.controls if name_of(each) == name and (row is None or row in each.row)]
        assert len(found) == 1, f"{name} in {[(name_of(each), each.row) for each in screen.controls]}"
        return screen, found[0]

    async def control(self, name, row=None):
        return (await self.find(name, row))[1]

    async def action(self, operation, name, text=None, row=None, **fields):
        return Action(operation, *await self.find(name, row), text, **fields)

    async def do(self, operation, name, text=None, row=None, **fields):
        outcome = await self.target.act(await self.action(operation, name, text, row, **fields))
        assert isinstance(outcome, Done), outcome
        await self.target.settle()
        return outcome

    async def texts(self, kind=None):
        return [each.text for each in (await self.target.observe()).texts if kind in (None, each.kind)]

    async def names(self):
        return [name_of(each) for each in (await self.target.observe()).controls]

    async def script(self, script):
        return await self.target.read_script(script, {})


def opener(driver, site):
    @asynccontextmanager
    async def show(html=None, url=None, **options):
        """`log` is a list in the page, for what its handlers saw."""
        if html is not None:
            site.pages["/"] = f"<script>log = []</script>{html}"
        events = []
        async with driver.open(driver.address(url or site.url), BrowserOptions(**options), events.append) as target:
            yield Page(target, events)

    return show


async def eventually(condition):
    with anyio.fail_after(60):
        while not condition():  # noqa: ASYNC110
            await anyio.sleep(0.02)


@asynccontextmanager
async def users_browser(site, path, profile):
    """A Chromium that jevd did not start, with that page loaded: its `cdp:` address, and its process."""
    flags = ["--headless", *QUIET, "--remote-debugging-port=0", f"--user-data-dir={profile}"]
    flags += ["--no-sandbox"] * (os.geteuid() == 0)
    command = [find_chromium(BrowserSettings()), *flags, site.url + path]
    async with await anyio.open_process(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as browser:
        try:
            await eventually(lambda: "GET /favicon.ico" in site.requests)
            yield f"cdp:{(profile / 'DevToolsActivePort').read_text().split()[0]}", browser
        finally:
            browser.terminate()
