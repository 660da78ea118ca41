"""Finds the app among a VM's isolates, and makes it ready to be driven."""

import re
from collections.abc import Awaitable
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
    isolate.why_no_probe = await _why_not(_install_probe(isolate, described))
    isolate.has_probe = not isolate.why_no_probe
    why_no_hands = isolate.why_no_probe or await _why_not(_install_hands(isolate, described))
    if why_no_hands and not isolate.has_marionette:
        raise errors.no_way_in(why_no_hands)


class _NotEvaluated(Exception):
    """It says why."""


async def _why_not(install: Awaitable[None]) -> str:
    """Why it failed, or nothing."""
    try:
        await install
    except _NotEvaluated as error:
        return str(error)
    except RpcError as error:
        return f"the app answered with error {error.code}; it takes a debug build under `flutter run` or `attach`"
    except TimeoutError:
        return "the app's compiler did not answer"
    return ""


async def _install_probe(isolate: Isolate, described: Json) -> None:
    if not isolate.settings.probe:
        raise _NotEvaluated("`probe` is false under [flutter]")
    if OBSERVE not in described["extensionRPCs"]:
        await _evaluate(isolate, described, _INSPECTOR, expression("probe.dart"))
    await isolate.call(OBSERVE)


async def _install_hands(isolate: Isolate, described: Json) -> None:
    if f"{HANDS}actions" not in described["extensionRPCs"]:
        code, scope = f"((dynamic newTimers) => {expression('hands.dart')})(null)", {}
        # A browser has no such hook, and the actions work without it.
        with suppress(RpcError, TimeoutError, _NotEvaluated):
            hook = await _evaluate(isolate, described, "dart:_internal", expression("timers.dart"))
            if hook.get("kind") == "Closure":
                code, scope = expression("hands.dart"), {"newTimers": hook["id"]}
        await _evaluate(isolate, described, _INSPECTOR, code, **scope)
    isolate.hands = frozenset((await isolate.call(f"{HANDS}actions"))["names"])


async def _evaluate(isolate: Isolate, described: Json, uri: str, code: str, **scope: str) -> Json:
    library = next((each["id"] for each in described.get("libraries", []) if each["uri"] == uri), None)
    if library is None:
        raise _NotEvaluated("this is not a debug build")
    # The first evaluation starts a compiler, which takes seconds.
    seconds = isolate.settings.ready_seconds / 2
    return await isolate.call("evaluate", seconds, targetId=library, expression=code, scope=scope)
