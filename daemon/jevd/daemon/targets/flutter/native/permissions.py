"""Sets an app's permissions before a run: on Android through adb, and on an iOS simulator through simctl."""

import plistlib
import re
import shutil
from collections.abc import Mapping
from contextlib import suppress
from enum import IntEnum
from pathlib import Path
from xml.parsers.expat import ExpatError

from jevd.daemon.language.text import shorten
from jevd.daemon.targets.flutter.host import output_of
from jevd.daemon.targets.flutter.native.android import Android
from jevd.daemon.targets.target import TargetError
from jevd.protocol.literals import PermissionState
from jevd.protocol.permissions import permission_named

_SIMCTL_SECONDS = 30
_UNKNOWN = "Unknown permission"  # as notifications are before Android 13, where an app needs no leave for them

Wanted = Mapping[str, PermissionState]


class Effect(IntEnum):
    """What the app needs after a change."""

    NONE = 0
    RESTART = 1  # it may have asked already, and been refused
    RELAUNCH = 2  # the system ends it


async def set_on_android(android: Android, wanted: Wanted) -> Effect:
    package = await android.package()
    _, described = await android.shell("dumpsys", "package", package)
    granted = set(re.findall(r"^\s*([\w.]+): granted=true", described, re.MULTILINE))
    effect = Effect.NONE
    for name, state in wanted.items():
        parts = permission_named(name).android
        if state == "allow":
            is_new = await _grant(android, name, [each for each in parts if each not in granted], len(parts))
            effect = max(effect, Effect.RESTART if is_new else Effect.NONE)
            continue
        for part in parts:
            if part in granted:
                code, said = await android.shell("pm", "revoke", package, part)
                if code != 0:
                    raise _failed(f"Android would not take `{name}` back: {_cause(said)}")
                effect = Effect.RELAUNCH
            # After two denials Android no longer asks. Its older versions have no such command.
            await android.shell("pm", "clear-permission-flags", package, part, "user-set", "user-fixed")
    return effect


async def _grant(android: Android, name: str, lacking: list[str], parts: int) -> bool:
    """Whether anything was granted. One part is enough, as an app declares only those that it needs."""
    package = await android.package()
    replies = [await android.shell("pm", "grant", package, each) for each in lacking]
    refusals = [said for code, said in replies if code != 0]
    is_needless = name == "notifications" and all(_UNKNOWN in each for each in refusals)
    if refusals and len(refusals) == parts and not is_needless:
        raise _failed(f"Android would not grant `{name}`: {_cause(refusals[0])} Is it in the app's manifest?")
    return len(refusals) < len(replies)


class Simulators:
    """simctl cannot tell what is granted, and a change may end the app. So each is made once, and remembered."""

    def __init__(self) -> None:
        self._states: dict[tuple[str, str, str], PermissionState] = {}

    async def set(self, udid: str, folder: Path, wanted: Wanted) -> Effect:
        services = {name: permission_named(name).ios for name in wanted}
        if lacking := [name for name, service in services.items() if service is None]:
            raise _failed(
                f"An iOS simulator has no way to set `{lacking[0]}` beforehand. Take it out of `permissions`."
            )
        bundle, effect = _bundle_id(folder), Effect.NONE
        for name, state in wanted.items():
            if self._states.get((udid, bundle, name)) != state:
                await _simctl("privacy", udid, "grant" if state == "allow" else "reset", services[name] or "", bundle)
                self._states[udid, bundle, name], effect = state, Effect.RELAUNCH
        return effect


async def refuse(device: str, _: Wanted) -> Effect:
    raise _failed(f"`permissions` can be set on Android and on iOS simulators, and {device} is neither.")


def _bundle_id(folder: Path) -> str:
    built = folder / "build" / "ios" / "iphonesimulator"
    with suppress(OSError, ValueError, KeyError, ExpatError):
        newest = max(built.glob("*.app/Info.plist"), key=lambda each: each.stat().st_mtime)
        return str(plistlib.loads(newest.read_bytes())["CFBundleIdentifier"])
    raise _failed(f"The app's bundle id is not known, as {built} has no app with an Info.plist.")


async def _simctl(*arguments: str) -> None:
    if (xcrun := shutil.which("xcrun")) is None:
        raise _failed("The daemon finds no `xcrun`. Install Xcode's command line tools.")
    try:
        code, said = await output_of([xcrun, "simctl", *arguments], _SIMCTL_SECONDS)
    except (TimeoutError, OSError):
        code, said = 1, "it did not answer"
    if code != 0:
        raise _failed(f"`simctl {' '.join(arguments)}` failed: {_cause(said)}")


def _cause(said: str) -> str:
    """Without Java's stack."""
    lines = [line.strip() for line in said.splitlines() if line.strip() and not line.strip().startswith("at ")]
    return f"{shorten(' '.join(lines), 300).rstrip('.') or 'it said nothing'}."


def _failed(advice: str) -> TargetError:
    return TargetError("permission_failed", advice)
