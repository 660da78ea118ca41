"""Where a Chromium is installed, and where it may keep its files."""

import hashlib
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from jevd.daemon.system import system
from jevd.daemon.targets.browser.settings import BrowserSettings
from jevd.daemon.targets.target import TargetError

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge")
_MAC_APPS = ("Chromium", "Google Chrome", "Google Chrome for Testing", "Microsoft Edge")
_WINDOWS_APPS = (
    "Chromium/Application/chrome.exe",
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)
_INSTALL = {
    "darwin": "Install Chrome (`brew install --cask google-chrome`)",
    "win32": "Install Chrome (`winget install Google.Chrome`) or Edge",
    "linux": "Install Google Chrome, or Chromium (Debian and Ubuntu: `sudo apt-get install chromium`)",
}
_SCRIPT_BYTES = 8192


def find_chromium(settings: BrowserSettings, platform: str = sys.platform) -> str:
    """A snap is the last choice: it starts slowly, and sees only some of the disk."""
    chosen = settings.chromium or os.environ.get("JEVD_CHROMIUM")
    if found := list(filter(None, map(system.find_program, [chosen] if chosen else _places(platform)))):
        return next((each for each in found if not _snap_of(each)), found[0])
    cause = f"There is no Chromium that can be run at {chosen}." if chosen else "Chromium was not found."
    install = _INSTALL.get(platform, "Install it")
    raise TargetError("browser_missing", f"{cause} {install}, or set JEVD_CHROMIUM to its path.")


def work_folder(program: str, home: Path) -> Path:
    """For the profiles and downloads of this daemon alone. A snap can write to no hidden folder, such as the home."""
    if snap := _snap_of(program):
        return Path.home() / "snap" / snap / "common" / f"jevd-{hashlib.sha256(os.fsencode(home)).hexdigest()[:12]}"
    return home / "browser"


def _places(platform: str) -> list[str]:
    if platform == "darwin":
        folders = ("/Applications", "~/Applications")
        return [*_NAMES, *(f"{folder}/{app}.app/Contents/MacOS/{app}" for app in _MAC_APPS for folder in folders)]
    if platform == "win32":
        roots = [root for name in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA") if (root := os.getenv(name))]
        # These first: a `chrome` on PATH is mostly a shim, which would not hand on the pipes.
        return [*(str(Path(root, app)) for app in _WINDOWS_APPS for root in roots), *_NAMES]
    return [*_NAMES, "/snap/bin/chromium"]  # a service has no /snap/bin on its PATH


def _snap_of(program: str) -> str | None:
    """A snap's command is a link to `snap` itself. Ubuntu's chromium-browser is a script that runs that link."""
    with suppress(OSError):
        path = Path(program)
        if path.resolve().name == "snap":
            while path.readlink().name != "snap":
                path = path.parent / path.readlink()
            return path.name.partition(".")[0]
        with path.open("rb") as file:
            start = file.read(_SCRIPT_BYTES)
        if start.startswith(b"#!") and (found := re.search(rb"/snap/bin/([a-z0-9-]+)", start)):
            return found[1].decode()
    return None
