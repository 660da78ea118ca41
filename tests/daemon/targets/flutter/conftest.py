import pytest

from tests.fixtures.flutter_app import open_flutter_app


@pytest.fixture(scope="module")
def running_app():
    with open_flutter_app() as app:
        yield app


@pytest.fixture
def app(running_app):
    running_app.hot_restart()
    return running_app
