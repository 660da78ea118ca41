"""What can be wrong with an app, each with its fix."""

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.screen import name_of
from jevd.daemon.targets.target import TargetError
from jevd.protocol.screen import Control


def unreachable(shown: str, cause: str) -> TargetError:
    return TargetError(
        "target_unreachable",
        f"Cannot connect to {shown}: {cause}. Check that the app is running; each launch has a new port and token.",
    )


def lost(shown: str) -> TargetError:
    return TargetError(
        "target_lost",
        f"The connection to {shown} closed and did not come back. Start the app again. "
        "With `flutter run --vmservice-out-file=FILE` and the target flutter:FILE, jevd finds each new launch.",
    )


def no_marionette() -> TargetError:
    return TargetError(
        "no_marionette",
        "The app has no marionette binding. Run `flutter pub add marionette_flutter`, call "
        "MarionetteBinding.ensureInitialized() first in main(), and restart the app.",
    )


def no_flutter() -> TargetError:
    return TargetError(
        "app_not_ready",
        "No isolate has started Flutter, so there is no marionette binding. Check that this is a debug build of a "
        "Flutter app, and that main() gets as far as MarionetteBinding.ensureInitialized().",
    )


def not_drawn() -> TargetError:
    return TargetError(
        "app_not_ready",
        "The app has not drawn its first frame. Check that main() gets as far as runApp(), and that the window shows.",
    )


def paused() -> TargetError:
    return TargetError("app_paused", "The app is paused in the debugger. Resume it, and run again.")


def hidden() -> TargetError:
    return TargetError(
        "window_hidden",
        "The app draws no frames: window hidden, minimised or in the background. Bring it into view, and run again.",
    )


def silent(seconds: float) -> TargetError:
    return TargetError(
        "target_unresponsive",
        f"The app did not answer in {seconds:g} s. If it is only slow, raise `call_seconds` under [flutter].",
    )


def refused(method: str, code: object) -> TargetError:
    return TargetError("target_failed", f"The app answered {method} with error {code}. Its console says more.")


def unsupported(what: str, instead: str) -> RunEnded:
    return RunEnded("stopped", "unsupported", f"jevd cannot {what} in a Flutter app. {instead}")


def value_refused(field: Control, why: str) -> RunEnded:
    """It quotes no text, which may be a secret."""
    it = f'The field "{name_of(field)}"' if name_of(field) else "The unnamed field"
    return RunEnded("stopped", "value_refused", f"{it} {why}. Check the value against what the field allows.")
