import pytest

from tests.fixtures.daemon import open_inner_daemon
from tests.fixtures.deciders import scripted
from tests.fixtures.notes_app import open_notes


@pytest.fixture(scope="module")
async def inner():
    async with open_inner_daemon(scripted(), "check_seconds = 0.2") as daemon:
        yield daemon


@pytest.fixture
def notes():
    with open_notes() as app:
        yield app
