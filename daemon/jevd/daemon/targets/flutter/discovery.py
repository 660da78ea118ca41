"""Finds the app among a VM's isolates, and makes it ready to be driven."""

import re
from contextlib import suppress
from functools import cache
from importlib.resources import files

import anyio

from jevd.daemon.targets.flutter import errors
from jevd.daemon.targets.flutter.isolate import HANDS, LISTING, MARIONETTE, Isolate
from jevd.daemon.targets.flutter.probe import OBSERVE
from jevd.daemon.targets.flutter.vm import METHOD_NOT_FOUND, IsolateGone, Json, RpcError, VmService
from jevd.daemon.targets.target import TargetError

FIRST_FRAME = "ext.flutter.didSendFirstFrameEvent"
_INSPECTOR = "package:flutter/src/widgets/widget_inspector.dart"
_PART = re.compile(r"part '([\w/.]+)';")


@cache
def expression(name: str) -> str:
    """A Dart file of this package and its parts on one line, which is all that Flutter's expression compiler reads."""
    lines = map(str.strip, files(__package__).joinpath(name).read_text(encoding="utf-8").splitlines())
    code = (line for line in lines if line and not line.startswith("//"))
    return " ".join(expression(part[1]) if (part := _PART.fullmatch(line)) else line for line in code)


def is_paused(event: Json) -> bool:
    return str(event.get("kind")).startswith("Pause")


async def find_app(vm: VmService, seconds: float) -> Json | TargetError:
    """The isolate that has marionette's extensions or has drawn, or why there is none. Its name says nothing.

    A background isolate may have a binding too, but draws nothing.
    """
    why = errors.no_flutter()
    for reference in (await vm.call("getVM", {}, seconds)).get("isolates", []):
        params = {"isolateId": reference["id"]}
        with suppress(IsolateGone, RpcError):
            described = await vm.call("getIsolate", params, seconds)
            extensions = described.get("extensionRPCs", [])
            if LISTING in extensions:
                return described
            if is_paused(described.get("pauseEvent", {})):
                why = errors.paused()
            elif FIRST_FRAME in extensions:
                if (await vm.call(FIRST_FRAME, params, seconds)).get("enabled") == "true":
                    # A binding registers its extensions before the first frame, but that may have been just now.
                    return await vm.call("getIsolate", params, seconds)
                why = errors.not_drawn()
    return why


async def first_frame(isolate: Isolate) -> None:
    """Its event will not do: DDS replays old ones to each new listener."""
    while True:
        try:
            if (await isolate.call(FIRST_FRAME)).get("enabled") == "true":
                return
        except RpcError as error:
            if error.code != METHOD_NOT_FOUND:
                raise
            if (await isolate.call(LISTING)).get("elements"):
                return
        await anyio.sleep(0.02)


async def prepare(isolate: Isolate, described: Json) -> None:
    """Raises TargetError if there is no way to drive the app."""
    isolate.has_marionette = LISTING in described["extensionRPCs"]
    if isolate.has_marionette:
        with suppress(RpcError):
            version = str((await isolate.call(f"{MARIONETTE}getVersion")).get("version"))
            isolate.marionette_version = tuple(map(int, re.findall(r"\d+", version)[:2]))
    isolate.why_no_probe = await _install(isolate, described)
    isolate.has_probe = not isolate.why_no_probe
    if not (isolate.has_probe or isolate.has_marionette):
        raise errors.no_way_in(isolate.why_no_probe)


async def _install(isolate: Isolate, described: Json) -> str:
    """Why the probe and the actions could not be installed, or nothing."""
    if not isolate.settings.probe:
        return "`probe` is false under [flutter]"
    libraries = {each["uri"]: each["id"] for each in described.get("libraries", [])}
    if _INSPECTOR not in libraries:
        return "this is not a debug build"

    async def evaluate(library: str, code: str, **scope: str) -> Json:
        # The first evaluation starts a compiler, which takes seconds.
        seconds = isolate.settings.ready_seconds / 2
        return await isolate.call("evaluate", seconds, targetId=libraries[library], expression=code, scope=scope)

    try:
        if OBSERVE not in described["extensionRPCs"]:
            await evaluate(_INSPECTOR, expression("probe.dart"))
        await isolate.call(OBSERVE)
        if f"{HANDS}actions" not in described["extensionRPCs"]:
            timers = "objects/null"
            # A browser has no such library.
            with suppress(RpcError, KeyError):
                hook = await evaluate("dart:_internal", expression("timers.dart"))
                timers = hook["id"] if hook["kind"] == "Closure" else timers
            await evaluate(_INSPECTOR, expression("hands.dart"), newTimers=timers)
        isolate.hands = frozenset((await isolate.call(f"{HANDS}actions"))["names"])
    except RpcError as error:
        return f"the app answered with error {error.code}; it takes a debug build under `flutter run` or `attach`"
    except TimeoutError:
        return "the app's compiler did not answer"
    return ""
