"""The Android device that an app runs on, through the `adb` command."""

import re
import shlex

import anyio

from jevd.daemon.language.text import shorten
from jevd.daemon.targets.flutter.host import find_adb, output_of
from jevd.daemon.targets.flutter.settings import FlutterSettings
from jevd.daemon.targets.target import TargetError

_ADB_SECONDS = 20  # uiautomator itself waits up to 10 s for the screen to rest
_DUMP_TRIES = 2
_DUMP_FILE = "/data/local/tmp/jevd-window.xml"
_PACKAGE = re.compile(r"[A-Za-z]\w*(?:\.\w+)+", re.ASCII)
_WHY_NO_DUMP = {
    "idle state": "the screen never comes to rest",
    "already registered": "another tool, such as Appium, Maestro or Patrol, holds the device's UI automation",
    "Killed": "another tool, such as Appium, Maestro or Patrol, holds the device's UI automation",
    "null root node": "no window is active",
}


class Android:
    """Without a `serial`, it is the one device on which process `pid` is an app."""

    def __init__(self, settings: FlutterSettings, serial: str | None, pid: int) -> None:
        self._settings = settings
        self._serial = serial
        self._pid = pid
        self._package: str | None = None

    async def package(self) -> str:
        if self._package is None:
            serials = [self._serial] if self._serial else await self._serials()
            said = {each: await self._adb("-s", each, "shell", f"cat /proc/{self._pid}/cmdline") for each in serials}
            names = {each: text.partition("\0")[0].strip() for each, (code, text) in said.items() if code == 0}
            found = [(each, name) for each, name in names.items() if _PACKAGE.fullmatch(name)]
            if len(found) != 1:
                why = _gist(said[self._serial][1]) if self._serial else f"its devices: {', '.join(serials) or 'none'}"
                raise TargetError("adb_failed", f"adb cannot tell which device and package the app is ({why}).")
            self._serial, self._package = found[0]
        return self._package

    async def shell(self, *words: str) -> tuple[int, str]:
        """adb joins its words for the device's shell as they are, so they are quoted here."""
        return await self._on_device("shell", shlex.join(words))

    async def window(self) -> str:
        """The active window as XML. uiautomator exits with 0 whatever happens, so only its text counts."""
        for _ in range(_DUMP_TRIES):
            _, said = await self._on_device("exec-out", "uiautomator", "dump", "/dev/tty")
            if "<hierarchy" not in said and not any(sign in said for sign in _WHY_NO_DUMP):
                # Some devices give nothing on /dev/tty. The file is removed first, so that an old one is never read.
                through_a_file = (
                    f"rm -f {_DUMP_FILE}; uiautomator dump {_DUMP_FILE}; cat {_DUMP_FILE}; rm -f {_DUMP_FILE}"
                )
                _, said = await self._on_device("shell", through_a_file)
            if found := re.search(r"<hierarchy.*</hierarchy>", said, re.DOTALL):
                return found[0]
            await anyio.sleep(0.3)
        why = next((words for sign, words in _WHY_NO_DUMP.items() if sign in said), _gist(said))
        raise TargetError("adb_failed", f"adb cannot read the screen: {why}.")

    async def input(self, *words: str) -> None:
        code, said = await self.shell("input", *words)
        if "INJECT_EVENTS" in said:
            advice = 'The phone does not let adb tap. Turn on "USB debugging (Security settings)" on it.'
            raise TargetError("adb_failed", advice)
        if code != 0:
            raise TargetError("adb_failed", f"adb could not answer the dialog: {_gist(said)}.")

    async def _serials(self) -> list[str]:
        return re.findall(r"^(\S+)\tdevice\s*$", (await self._adb("devices"))[1], re.MULTILINE)

    async def _on_device(self, *arguments: str) -> tuple[int, str]:
        await self.package()
        assert self._serial is not None
        return await self._adb("-s", self._serial, *arguments)

    async def _adb(self, *arguments: str) -> tuple[int, str]:
        if (adb := find_adb(self._settings)) is None:
            raise TargetError(
                "adb_failed",
                "Android's dialogs and permissions take adb, and the daemon finds none. Install Android's platform "
                "tools, or give its path as `adb` under [flutter] in the settings.",
            )
        try:
            return await output_of([adb, *arguments], _ADB_SECONDS)
        except TimeoutError:
            raise TargetError("adb_failed", f"adb did not answer in {_ADB_SECONDS} s.") from None
        except OSError as error:
            raise TargetError("adb_failed", f"{adb} cannot be run: {error.strerror}.") from None


def _gist(said: str) -> str:
    return shorten(" ".join(said.split()), 200) or "it said nothing"
