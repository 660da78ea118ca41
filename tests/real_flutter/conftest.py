import os

import pytest

from tests.real_flutter.running import RealApp, flutter_run

_RUNNING = os.environ.get("REAL_FLUTTER_APP", "").split()
_DEVICE = os.environ.get("REAL_FLUTTER_DEVICE")
_APPS = _RUNNING or (["main.dart", "main_marionette.dart"] if _DEVICE else [None])


@pytest.fixture(scope="session", params=_APPS, ids=lambda each: f"app{_APPS.index(each)}")
def app(request, tmp_path_factory):
    if _RUNNING:
        yield RealApp(request.param)
    elif _DEVICE:
        with flutter_run(_DEVICE, request.param, tmp_path_factory.mktemp("flutter") / "address") as launched:
            yield launched
    else:
        pytest.skip("needs real Flutter: set REAL_FLUTTER_APP or REAL_FLUTTER_DEVICE (tests/real_flutter/README.md)")


@pytest.fixture(scope="session")
def jevd(app, request):
    """It asks for the daemon late, so that none is started for tests that are skipped."""
    with request.getfixturevalue("daemon").sync() as client:
        yield client
