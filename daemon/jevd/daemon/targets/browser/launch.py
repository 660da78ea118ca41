"""Starts a Chromium of our own, on a pipe."""

import asyncio
import os
import shutil
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import anyio

from jevd.daemon.system import system
from jevd.daemon.targets.browser.cdp import CdpConnection, CdpError, Silent
from jevd.daemon.targets.browser.settings import BrowserSettings
from jevd.daemon.targets.target import TargetError
from jevd.protocol.files import make_private_folder

_UNWANTED_FEATURES = (
    *("BackForwardCache", "Prerender2", "HttpsUpgrades", "PaintHolding", "Translate", "MediaRouter"),
    *("AutofillServerCommunication", "OptimizationHints", "SpareRendererForSitePerProcess"),
    "MacAppCodeSignClone",  # a copy of the whole app at each start, which a killed one leaves behind
    "RenderDocument",  # a new frame and compositor for each page of a site: a tenth of a test's time
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "InitialWebUI", "WebUIReloadButton"),
)
_FLAGS = (
    *("--remote-debugging-pipe", "--no-startup-window", "--no-first-run", "--no-default-browser-check"),
    *("--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-extensions", "--disable-component-extensions-with-background-pages", "--disable-default-apps"),
    *("--disable-breakpad", "--disable-hang-monitor", "--disable-popup-blocking", "--disable-field-trial-config"),
    *("--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--mute-audio"),
    *("--disable-renderer-backgrounding", "--disable-ipc-flooding-protection", "--allow-pre-commit-input"),
    *("--password-store=basic", "--use-mock-keychain", "--enable-automation", "--enable-unsafe-swiftshader"),
    # Sites and contexts stay apart. But a page with an opener policy keeps the process that was made ready for it.
    "--renderer-process-limit=1",
    "--optimization-guide-performance-class=2",  # or after 3 minutes it starts a process to rate the machine for its AI
    "--v8-cache-options=none",  # compiled scripts would be stored in a context that is about to be thrown away
    "--animation-duration-scale=0",  # of the browser's own buttons, and not of pages
    f"--disable-features={','.join(_UNWANTED_FEATURES)}",
    # It saves a hop for each request. On other systems that process has a sandbox, which would be lost.
    *(["--enable-features=NetworkServiceInProcess2"] if sys.platform == "linux" else []),
)
# Without a mouse of its own, a headless browser would tell style sheets that nothing can hover.
_MOUSE = "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4"
_AS_IN_A_TAB = "displayModeOverride=1"  # also in a window that fills the screen
_HEADLESS_FLAGS = ("--headless", "--disable-gpu", f"--blink-settings={_MOUSE},{_AS_IN_A_TAB}")
# All that the browser gets of the daemon's environment, which also holds model keys.
_VARIABLES = frozenset(
    (
        *("PATH", "HOME", "USER", "TMPDIR", "TZ", "LANG", "LANGUAGE", "DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY"),
        *("LD_LIBRARY_PATH", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "CHROME_DEVEL_SANDBOX"),
        *("SYSTEMROOT", "WINDIR", "SYSTEMDRIVE", "TEMP", "TMP", "USERNAME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"),
        *("PROGRAMDATA", "PROGRAMFILES", "PROGRAMFILES(X86)", "PROGRAMW6432"),
    )
)
_VARIABLE_PREFIXES = ("LC_", "XDG_", "FONTCONFIG_")


def browser_environment() -> dict[str, str]:
    return {
        name: value
        for name, value in os.environ.items()
        if name.upper() in _VARIABLES or name.startswith(_VARIABLE_PREFIXES)
    }


class _Pipe(asyncio.Protocol):
    """Messages end with a zero byte."""

    def __init__(self) -> None:
        self.connection = CdpConnection(lambda message: self._transport.write(message + b"\0"))
        self._buffer = bytearray()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport: asyncio.Transport = transport  # type: ignore[assignment]

    def data_received(self, data: bytes) -> None:
        *ends, rest = data.split(b"\0")
        for end in ends:
            frame, self._buffer = self._buffer + end, bytearray()
            self.connection.receive(frame)
        self._buffer += rest

    def connection_lost(self, exc: Exception | None) -> None:
        self.connection.close()


@asynccontextmanager
async def launch(
    program: str, settings: BrowserSettings, folder: Path, *, headed: bool
) -> AsyncIterator[CdpConnection]:
    """`folder` is made for this one browser, and goes with it."""
    try:
        make_private_folder(folder.parent)
        make_private_folder(folder)
    except OSError as error:
        raise TargetError("browser_failed", f"{folder} cannot be made for the browser: {error.strerror}.") from None
    profile = folder / "profile"
    flags = [*_FLAGS, *(() if headed else _HEADLESS_FLAGS), *settings.arguments, f"--user-data-dir={profile}"]
    command, pipe = [program, *flags, *system.browser_flags()], _Pipe()
    async with AsyncExitStack() as stack:
        errors = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        try:
            await stack.enter_async_context(system.open_browser(command, folder, browser_environment(), errors, pipe))
            stack.callback(pipe.connection.close)
            await pipe.connection.root.call("Browser.getVersion", max(settings.load_seconds, 30))
        except OSError as error:
            raise _failure_to_start(program, error.strerror or "", headed) from None
        except (CdpError, Silent):
            errors.seek(0)
            raise _failure_to_start(program, errors.read(65536).decode(errors="replace"), headed) from None
        yield pipe.connection


async def remove_folder(folder: Path) -> None:
    await anyio.to_thread.run_sync(lambda: shutil.rmtree(folder, ignore_errors=True))


def _failure_to_start(program: str, errors: str, headed: bool) -> TargetError:
    # It complains of a missing D-Bus on every start, and works without one.
    lines = [line for line in errors.strip().splitlines() if ":dbus/" not in line]
    said = " ".join(lines[-2:])[-400:] or "it said nothing"
    if sys.platform == "linux" and "sandbox" in errors.lower():
        fix = "Its sandbox needs user namespaces: allow them, or add --no-sandbox to `arguments` under [browser]."
    elif sys.platform == "linux" and headed:
        fix = "A headed browser needs a display: start the daemon where DISPLAY is set, or run headless."
    else:
        fix = "Check that it starts from a terminal, or set JEVD_CHROMIUM to another."
    return TargetError("browser_failed", f"{program} did not start ({said}). {fix}")
