"""The `state` check: what an app says of itself through its own service extension."""

from jevd.daemon.targets.flutter.isolate import MARIONETTE, Isolate
from jevd.daemon.targets.flutter.vm import METHOD_NOT_FOUND, Json, RpcError
from jevd.daemon.targets.target import Unreadable

_FLUTTER = "ext.flutter."
_NOT_THE_APPS = ("ext.dart.", "ext.ui.", "ext.jevd.")


async def read_state(isolate: Isolate, extension: str) -> Json:
    """`extension` is the name given to registerMarionetteExtension, or a full one that begins with `ext.`.

    Flutter's and marionette's own are refused: they act on the app, or give its passwords away.
    """
    name = extension.strip()
    method = name if name.startswith("ext.") else f"{_FLUTTER}{name}"
    listed = [each["name"] for each in (await isolate.call(f"{MARIONETTE}listExtensions")).get("extensions", [])]
    missing = Unreadable(f"the app has no extension of its own called {name}; it lists {', '.join(listed) or 'none'}")
    through_marionette = method.startswith(_FLUTTER)
    if method.startswith(_NOT_THE_APPS) or (through_marionette and method.removeprefix(_FLUTTER) not in listed):
        raise missing
    try:
        reply = await isolate.call(method)
    except RpcError as error:
        failed = Unreadable(f"{name} failed: {isolate.vm.endpoint.scrub(error.details)}")
        raise (missing if error.code == METHOD_NOT_FOUND else failed) from None
    # marionette writes these over the app's own, so a check on them would pass whatever the app said.
    return {
        key: value for key, value in reply.items() if not through_marionette or key not in ("type", "method", "status")
    }
