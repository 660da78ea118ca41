"""Which browser is taken on each system. The programs are empty files laid out as their installers do."""

import shutil
import sys

import pytest

from jevd.daemon.system import system
from jevd.daemon.targets.browser.fence import Fence
from jevd.daemon.targets.browser.finding import find_chromium, work_folder
from jevd.daemon.targets.browser.settings import BrowserSettings
from jevd.daemon.targets.target import TargetError
from tests.fixtures.systems import IS_WINDOWS, not_on_windows

ANY = BrowserSettings()


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Nothing is found outside `tmp_path`."""
    for name in ("HOME", "USERPROFILE", "PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path / name))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    find = system.find_program
    monkeypatch.setattr(system, "find_program", lambda name: find(name) if str(tmp_path) in str(find(name)) else None)

    def install(name, text=""):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(0o755)
        return str(path)

    return install


def test_on_windows_chrome_comes_before_the_edge_that_is_always_there(install):
    with pytest.raises(TargetError, match="winget"):
        find_chromium(ANY, "win32")
    edge = install("PROGRAMFILES(X86)/Microsoft/Edge/Application/msedge.exe")
    assert find_chromium(ANY, "win32") == edge
    chrome = install("LOCALAPPDATA/Google/Chrome/Application/chrome.exe")
    assert find_chromium(ANY, "win32") == chrome


@not_on_windows("it cannot run a file with no ending")
def test_on_macos_a_user_s_own_applications_count(install):
    with pytest.raises(TargetError, match="brew"):
        find_chromium(ANY, "darwin")
    edge = install("HOME/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge")
    assert find_chromium(ANY, "darwin") == edge


@not_on_windows("it has no snaps")
@pytest.mark.parametrize("kind", ["link", "script"])
def test_a_snap_is_the_last_choice_and_works_in_its_own_folder(install, tmp_path, kind):
    home = tmp_path / "HOME/.local/state/jevd"
    snap = install("bin/chromium-browser", '#!/bin/sh\nexec /snap/bin/chromium "$@"\n')
    if kind == "link":
        (link := tmp_path / "bin/chromium").symlink_to(install("usr/bin/snap"))
        snap = str(link)
    assert find_chromium(ANY, "linux") == snap
    assert work_folder(snap, home).parent == tmp_path / "HOME/snap/chromium/common"
    assert work_folder(snap, home) != work_folder(snap, tmp_path)  # each daemon clears its own at the start
    chrome = install("bin/google-chrome", '#!/bin/bash\nexec "$HERE/chrome" "$@"\n')
    assert (find_chromium(ANY, "linux"), work_folder(chrome, home)) == (chrome, home / "browser")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/shm")
@pytest.mark.parametrize(("megabytes", "is_avoided"), [(64, True), (8000, False)])
def test_a_container_s_small_shared_memory_is_not_used(monkeypatch, megabytes, is_avoided):
    usage = shutil.disk_usage("/")._replace(free=megabytes * 2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert ("--disable-dev-shm-usage" in system.browser_flags()) == is_avoided


def test_no_other_name_of_the_home_lets_a_page_in(tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    if not (tmp_path / "HOME").exists():  # as on macOS, where resolving a path leaves its capitals
        (tmp_path / "HOME").symlink_to(home)
    monkeypatch.setattr(type(home), "resolve", lambda path: path)
    fence, base = Fence(home, files=True), tmp_path.as_uri()
    assert fence.admits(f"{base}/home2/page.html", top=True)
    share = base.replace("file:///", "file://127.0.0.1/").replace("C:", "C$" if IS_WINDOWS else "C:")
    for url in (f"{base}/HOME/daemon.json", f"{base}/%48OME/browser/a", f"{share}/home/daemon.json"):
        assert not fence.admits(url, top=False)
