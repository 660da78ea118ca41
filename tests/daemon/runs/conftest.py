import pytest

from tests.fixtures.daemon import open_inner_daemon
from tests.fixtures.deciders import scripted
from tests.fixtures.notes_app import in_memory, open_notes


@pytest.fixture(scope="module")
async def inner():
    async with open_inner_daemon(scripted(), "check_seconds = 0.2") as daemon:
        yield daemon


@pytest.fixture
def notes(inner):
    """The notes app, with its page in memory."""
    with open_notes() as app:
        inner.memory.serve(in_memory(app), app.url)
        yield app
        del inner.memory.apps[app.url]  # A real page may get this port next.


@pytest.fixture
def notes_in_browser():
    with open_notes() as app:
        yield app
