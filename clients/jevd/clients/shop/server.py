"""Serves the shop on loopback, and hands its owner the switches."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl

from jevd.clients.shop.churn import Churn
from jevd.clients.shop.site import Bug, Request, Response, Site
from jevd.clients.shop.store import seeded_store

MAX_FORM_BYTES = 64 * 1024


class Shop:
    """A running shop. While `lose_writes` is set it says "Saved" and stores nothing; signing in still works."""

    def __init__(self, site: Site, lock: threading.Lock, port: int) -> None:
        self.url = f"http://127.0.0.1:{port}/"
        self._site = site
        self._lock = lock

    @property
    def lose_writes(self) -> bool:
        return self._site.lose_writes

    @lose_writes.setter
    def lose_writes(self, value: bool) -> None:
        self._site.lose_writes = value

    def store(self) -> dict[str, Any]:
        """A copy of what `/api/store` serves."""
        with self._lock:
            return asdict(self._site.store)

    def reset(self) -> None:
        """Go back to the seeded store and sign everyone out. Churn and `lose_writes` stay as they are."""
        with self._lock:
            self._site.store = seeded_store()
            self._site.sessions.clear()

    def plant_bug(self, bug: Bug | None) -> None:
        """It answers each request in the site's place, and may pass it on."""
        with self._lock:
            self._site.bug = bug

    def set_churn(self, churn: str, seed: int = 0) -> None:
        """Redesign the UI at the same URL, as a deploy would."""
        with self._lock:
            self._site.churn = Churn(churn, seed)


@contextmanager
def open_shop(churn: str = "none", seed: int = 0, lose_writes: bool = False, port: int = 0) -> Iterator[Shop]:
    """Run the shop in a thread. `churn` is "none", "light" or "heavy"; the same `seed` gives the same UI."""
    site, lock = Site(Churn(churn, seed), lose_writes), threading.Lock()
    with _Server(("127.0.0.1", port), partial(_Handler, site, lock)) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.02,), name="shop", daemon=True)
        thread.start()
        try:
            yield Shop(site, lock, server.server_port)
        finally:
            server.shutdown()
            thread.join()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # With the default of 5, parallel browsers stall for a second.


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 30
    disable_nagle_algorithm = True

    def __init__(self, site: Site, lock: threading.Lock, *args: Any) -> None:
        self._site = site
        self._lock = lock
        super().__init__(*args)

    @property
    def _cookie(self) -> str:
        # Browsers share cookies between ports, so two shops need two names.
        return f"shop{self.server.server_port}"

    def handle(self) -> None:
        with suppress(ConnectionError):  # A browser hangs up whenever it leaves a page early.
            super().handle()

    def do_GET(self) -> None:
        self._answer(self.path.partition("?")[2])

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "0")
        if not length.isdecimal():
            self.send_error(HTTPStatus.BAD_REQUEST, "Content-Length must be a number")
        elif int(length) > MAX_FORM_BYTES:
            self.send_error(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"A form may hold {MAX_FORM_BYTES} bytes")
        else:
            self._answer(self.rfile.read(int(length)).decode(errors="replace"))

    def _answer(self, form: str) -> None:
        # SimpleCookie would drop ours along with any odd cookie of another local app.
        cookies = dict(parse_qsl(self.headers.get("Cookie", ""), separator="; "))
        path = self.path.partition("?")[0]
        request = Request(self.command, path, dict(parse_qsl(form)), cookies.get(self._cookie, ""))
        with self._lock:
            response = (self._site.bug or Site.respond)(self._site, request)
        self._send(response)

    def _send(self, response: Response) -> None:
        body = response.body.encode()
        self.send_response(response.status)
        self.send_header("Content-Type", f"{response.content_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("Content-Security-Policy", "default-src 'self'; style-src 'self' 'unsafe-inline'")
        if response.location:
            self.send_header("Location", response.location)
        if response.session:
            self.send_header("Set-Cookie", f"{self._cookie}={response.session}; Path=/; HttpOnly; SameSite=Lax")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet: the terminal belongs to the run."""
