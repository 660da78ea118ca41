import pytest
from hypothesis import settings

from tests.fixtures.daemon import open_daemon

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def daemon():
    """A real `jevd serve` with no model, shared by all tests of one worker."""
    with open_daemon() as running:
        yield running
