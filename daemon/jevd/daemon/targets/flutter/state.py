"""The `state` check: what an app says of itself through its own service extension."""

from jevd.daemon.core.data_checks import decoded
from jevd.daemon.targets.flutter.isolate import MARIONETTE, Isolate
from jevd.daemon.targets.flutter.vm import Json, RpcError
from jevd.daemon.targets.target import Unreadable

_FLUTTER = "ext.flutter."
_NOT_THE_APPS = ("ext.dart.", "ext.ui.", "ext.jevd.", "ext.dwds.", f"{_FLUTTER}inspector.", MARIONETTE)


async def read_state(isolate: Isolate, extension: str) -> Json:
    """`extension` is its name, with or without `ext.` or `ext.flutter.`.

    Flutter's and marionette's own are refused: they act on the app, or give its passwords away.
    """
    name = extension.strip()
    methods = (name, f"{_FLUTTER}{name}", f"ext.{name}")
    if isolate.own_extensions.isdisjoint(methods):
        isolate.own_extensions = await _own_extensions(isolate)
    method = next((each for each in methods if each in isolate.own_extensions), None)
    if method is None:
        listed = sorted(each.removeprefix(_FLUTTER).removeprefix("ext.") for each in isolate.own_extensions)
        raise Unreadable(f"the app has no extension of its own called {name}; it lists {', '.join(listed) or 'none'}")
    try:
        reply = await isolate.call(method)
    except RpcError as error:
        raise Unreadable(f"{name} failed: {isolate.vm.endpoint.scrub(error.details)}") from None
    # The binding writes these over the app's own, so a check on them would pass whatever the app said.
    overwritten = ("type", "method", "status") if method.startswith(_FLUTTER) else ()
    return _unwrapped({key: value for key, value in reply.items() if key not in overwritten})


def _unwrapped(reply: Json) -> Json:
    """Some apps put all their state into one field, as JSON in a string. What it holds is then beside that field."""
    wrapped = [inner for each in reply.values() if isinstance(each, str) and isinstance(inner := decoded(each), dict)]
    return {**wrapped[0], **reply} if len(wrapped) == 1 else reply


async def _own_extensions(isolate: Isolate) -> frozenset[str]:
    def is_own(method: str) -> bool:
        # Flutter's have a name of one word, such as `exit`.
        return not method.startswith(_NOT_THE_APPS) and method.rpartition(".")[0] != "ext.flutter"

    registered = (await isolate.call("getIsolate")).get("extensionRPCs", [])
    listed = await isolate.call(f"{MARIONETTE}listExtensions") if isolate.has_marionette else {}
    return frozenset({*filter(is_own, registered), *(_FLUTTER + each["name"] for each in listed.get("extensions", []))})
