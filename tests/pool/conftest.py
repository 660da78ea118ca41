from contextlib import asynccontextmanager

import pytest
from msgspec import convert

from jevd.clients.pool.executor import open_pool
from jevd.daemon.worker.worker import open_worker
from jevd.protocol.requests import Submit
from jevd.protocol.screen import Control
from tests.fixtures.daemon import open_inner_daemon
from tests.fixtures.memory_target import MemoryApp
from tests.fixtures.pool import open_nats

URL = "http://127.0.0.1:9/memory/desk"


class Office:
    """One MemoryApp, which workers in this process all reach. `app.store` has the writes."""

    url = URL

    def __init__(self, nats):
        self.nats = nats
        self.is_open = True
        self.app = MemoryApp({"Desk": self._desk}, {"save": self._save}, store=[])

    def _desk(self, page):
        fields = [Control("name", "textfield", "Name"), Control("scan", "file", "Scan")]
        return [*fields, Control("save", "button", "Save"), "Desk is open" * self.is_open, page.said]

    def _save(self, page):
        page.store.append(page.values.get("name"))
        page.wrote = True
        page.say(f"Entry stored for {page.store[-1]}")

    def request(self, name, do='type {name} into Name, wait for "Desk is open", then click Save', **fields):
        goals = [{"do": do, "expect": [{"text": f"Entry stored for {name}"}]}]
        return convert({"target": URL, "goals": goals, "values": {"name": name}, **fields}, Submit)

    @asynccontextmanager
    async def worker(self, *labels, settings="[limits]\nbrowser_contexts = 1\ndrain_seconds = 0.05"):
        async with open_inner_daemon(settings=settings, is_worker=True) as inner:
            inner.memory.serve(self.app, URL)
            async with open_worker(self.nats.url, labels, self.nats.environment, inner.runner):
                yield inner

    def client(self, *labels, patience=30):
        return open_pool(self.nats.url, labels, self.nats.environment, patience)


@pytest.fixture
def nats():
    with open_nats("max_payload: 64KB") as server:
        server.set_lease(2)
        yield server


@pytest.fixture
def office(nats):
    return Office(nats)
