"""Which device an app is launched on."""

import json
import re
from collections.abc import Callable, Sequence
from pathlib import Path

import anyio
import msgspec

from jevd.daemon.targets.flutter.host import open_keeper
from jevd.daemon.targets.flutter.launching.tool import Transcript, open_tool
from jevd.daemon.targets.target import TargetError

_TESTER = "flutter-tester"


class Device(msgspec.Struct, frozen=True, rename="camel"):
    id: str
    name: str
    target_platform: str
    emulator: bool = False
    is_supported: bool = True

    @property
    def platform(self) -> str:
        """As the project's folder for it is called: android, ios, linux, macos, windows or web."""
        platform = self.target_platform.partition("-")[0]
        return "macos" if platform == "darwin" else platform

    def goes_by(self, name: str) -> bool:
        return name.casefold() in (self.id.casefold(), self.name.casefold())


async def find_device(
    flutter: str, folder: Path, wanted: str | None, seconds: float, tell: Callable[[str], None]
) -> Device:
    command = [flutter, "devices", "--machine", *(["--show-test-device"] if wanted == _TESTER else [])]
    transcript, listing = Transcript({}), list[str]()

    def on_line(line: str) -> bool:
        if listing or re.match(r"\[\s*(?:$|[\]{])", line):
            listing.append(line)
        elif line:  # such as a wait for another command, or the SDK's first download
            tell(transcript.scrub(line))
        return False

    async with open_keeper() as keeper, open_tool(keeper, command, folder, transcript, on_line) as tool:
        with anyio.move_on_after(seconds):
            await tool.ended.wait()
    try:
        devices = msgspec.convert(json.JSONDecoder().raw_decode("\n".join(listing))[0], list[Device])
    except ValueError:
        what = "gave no list" if tool.ended.is_set() else f"gave no list in {seconds:g} s"
        raise transcript.error("launch_failed", f"`flutter devices` {what}. See what `flutter doctor` says.") from None
    return _chosen(devices, wanted, folder)


def _chosen(devices: Sequence[Device], wanted: str | None, folder: Path) -> Device:
    apps = [each for each in devices if each.platform != "web" and each.is_supported]
    if wanted is None:
        fitting = [each for each in apps if (folder / each.platform).is_dir()] or apps
    else:
        fitting = [each for each in apps if each.id == wanted] or [each for each in apps if each.goes_by(wanted)]
    if len(fitting) == 1:
        return fitting[0]
    choose = "Choose one with --device ID, or `device` in the suite"
    if fitting:
        raise _no_device(f"Several devices could run the app. {choose}.", fitting)
    if wanted and any(each.goes_by(wanted) and each.platform == "web" for each in devices):
        advice = f"{wanted} is a browser. Serve the app with `flutter run -d web-server`, and give jevd its URL."
        raise _no_device(advice, apps)
    what = f"There is no device {wanted} that can run the app." if wanted else "No device can run the app."
    fix = f"{choose}." if apps else f"Start an emulator or connect a phone; --device {_TESTER} needs neither."
    raise _no_device(f"{what} {fix}", apps)


def _no_device(advice: str, devices: Sequence[Device]) -> TargetError:
    width = max((len(each.id) for each in devices), default=0)
    rows = "".join(f"\n  {each.id:<{width}}  {each.name} ({each.target_platform})" for each in devices)
    return TargetError("no_device", advice + rows)
