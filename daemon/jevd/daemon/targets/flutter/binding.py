"""Whether a decision still holds on a newer look at the app."""

from collections.abc import Hashable, Sequence

from jevd.daemon.core.screen import Screen
from jevd.daemon.targets.flutter.observation import Observation
from jevd.daemon.targets.target import Stale
from jevd.protocol.screen import Control

_BOUND = {
    "role": "it became another kind of control",
    "label": "its label changed",
    "key": "its key changed",
    "row": "its row changed",
    "checked": "its state changed",
    "selected": "its state changed",
}


def find_again(control: Control, before: Screen, now: Observation) -> Control | Stale:
    """The control as it is now. A list reuses its elements for other rows, so an id alone proves nothing."""
    found = now.controls.get(control.id) or _only_twin(control, before, now.screen)
    if found is None:
        return Stale("the control is gone")
    for name, cause in _BOUND.items():
        if getattr(found, name) != getattr(control, name):
            return Stale(cause)
    if not found.enabled:
        return Stale("it was disabled")
    is_ambiguous = len(_twins(control, before)) > 1 or len(_twins(control, now.screen)) > 1
    if not now.exact and is_ambiguous and found.bounds != control.bounds:
        return Stale("it moved, and nothing but its place tells it from the controls like it")
    return found


def changed_field(fields: Sequence[Control], now: Observation) -> Stale | None:
    """For a submit: the form must still hold what the decision saw. A lazy list may have dropped a field since."""
    for field in fields:
        found = now.controls.get(field.id)
        if found and (found.value, found.checked) != (field.value, field.checked):
            return Stale("a value in its form changed")
    return None


def _meaning(control: Control) -> Hashable:
    return control.role, control.label, control.key, control.row, control.zone


def _twins(control: Control, screen: Screen) -> list[Control]:
    return [each for each in screen.controls if _meaning(each) == _meaning(control)]


def _only_twin(control: Control, before: Screen, now: Screen) -> Control | None:
    """Flutter may build a new element for the same control, on the same screen."""
    twins = _twins(control, now)
    is_same_screen = (before.url, before.title) == (now.url, now.title)
    return twins[0] if is_same_screen and len(twins) == len(_twins(control, before)) == 1 else None
