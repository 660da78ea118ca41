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


def no_way_in(why: str) -> TargetError:
    return TargetError(
        "no_marionette",
        f"jevd cannot evaluate its probe and actions into the app ({why}), and the app has no marionette binding. "
        "Start a debug build with `flutter run`, or connect `flutter attach`. For any other build, add "
        "marionette_flutter and start its binding first in main().",
    )


def no_flutter() -> TargetError:
    return TargetError(
        "app_not_ready",
        "No isolate has started Flutter. Check that this is a debug build of a Flutter app, and that main() gets as "
        "far as runApp().",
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


def cannot_scroll() -> RunEnded:
    return RunEnded(
        "stopped",
        "unsupported",
        "The step needs a look beyond what is in view. With marionette alone jevd could scroll only by dragging on a "
        "guess, which can dismiss a row or set a wheel. Run a debug build under `flutter run` with the probe on, or "
        'say "swipe up" where a drag is safe.',
    )


def value_refused(field: Control, why: str) -> RunEnded:
    """It quotes no text, which may be a secret."""
    it = f'The field "{name_of(field)}"' if name_of(field) else "The unnamed field"
    return RunEnded("stopped", "value_refused", f"{it} {why}. Check the value against what the field allows.")
