"""Which edits take a hot restart, which a build, and which nothing."""

import json

import pytest

from jevd.daemon.targets.flutter.launching.sources import Sources
from tests.fixtures.flutter_sdk import Project


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "shop")


def resolve(project, **addresses):
    packages = [{"name": name, "rootUri": address} for name, address in addresses.items()]
    project.write(".dart_tool/package_config.json", json.dumps({"packages": packages}))


@pytest.mark.parametrize(
    ("file", "takes"),
    [
        ("lib/main.dart", "restart"),
        ("lib/build/GeneratedPage.dart", "restart"),
        ("test_driver/app.dart", "restart"),
        ("assets/prices.json", "restart"),
        ("../my design/lib/button.dart", "restart"),
        ("../my design/android/Plugin.kt", "build"),
        ("android/app/src/main/AndroidManifest.xml", "build"),
        ("android/app/build/out.apk", None),
        ("android/app/GeneratedPluginRegistrant.java", None),
        ("ios/Runner/Info.plist", None),
        ("e2e/shop.jevd.lock.json", None),
    ],
)
def test_an_edit(project, file, takes):
    resolve(project, shop="../", design="../../my%20design")
    (project.folder / "lib" / "loop").symlink_to(project.folder / "lib")
    sources = Sources(project.folder, "android")
    before = sources.state()
    project.write(file, "// other\n")
    now = sources.state()
    assert (now.restarted != before.restarted, now.built != before.built) == (takes == "restart", takes == "build")


def test_an_edit_during_the_build_is_noticed_and_its_own_work_is_not(project):
    sources = Sources(project.folder, "android")
    before = sources.state()
    resolve(project, shop="../", design="../../design", http="file:///cache/hosted/http-1.0.0")
    assert sources.after_build(before) == sources.state()
    project.write("lib/main.dart", "// other\n")
    launched = sources.after_build(before)
    assert launched.restarted != sources.state().restarted
    resolve(project, shop="../", design="../../design", http="file:///cache/hosted/http-1.1.0")
    assert launched.resolved != sources.state().resolved
