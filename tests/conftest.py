import pytest
from hypothesis import settings

from jevd.daemon.system import system
from tests.fixtures.daemon import open_daemon
from tests.fixtures.django_admin import open_django_admin

pytest_plugins = ["tests.fixtures.slow"]
collect_ignore = ["fixtures/release_0_1", "fixtures/features"]  # or jevd's own plugin would run the suites there
collect_ignore += ["wine"]  # `make wine` runs it

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio", {"loop_factory": system.new_event_loop}


@pytest.fixture(scope="session")
def daemon():
    """A real `jevd serve` with no model, shared by all tests of one worker."""
    with open_daemon() as running:
        yield running


@pytest.fixture(scope="session")
def _running_django_admin():
    with open_django_admin() as site:
        yield site


@pytest.fixture
def django_admin(_running_django_admin):
    """Stock Django admin with its seeded rows."""
    _running_django_admin.reset()
    return _running_django_admin
