import pytest

from jevd.daemon.targets.browser.driver import open_browser_driver
from jevd.daemon.targets.browser.settings import BrowserSettings
from tests.daemon.targets.browser.harness import Site, opener


@pytest.fixture(scope="module")
async def driver(tmp_path_factory):
    async with open_browser_driver(BrowserSettings(), tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture
def site():
    with Site() as serving:
        yield serving


@pytest.fixture
def show(driver, site):
    """`async with show(html) as page` opens that HTML in a fresh context."""
    return opener(driver, site)
