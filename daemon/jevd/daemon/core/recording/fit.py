"""Which control on a screen is the one that a recorded step means."""

from collections.abc import Sequence

from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.recording.templates import reads_as
from jevd.daemon.core.screen import Screen
from jevd.daemon.core.words import stems
from jevd.protocol.recording import RecordedStep
from jevd.protocol.screen import Control


def label_of(control: Control) -> str:
    return control.label or control.hint or ""


def find(step: RecordedStep, screen: Screen, inputs: Inputs) -> Control | None:
    """The one control with the step's meaning, wherever it stands. With none, or several, there is no answer."""
    found = namesakes(step, screen.controls, inputs)
    if step.place:
        return found[step.place.number - 1] if step.place.number <= step.place.of == len(found) else None
    if len(found) > 1:
        found = [each for each in found if has_key(step, each, inputs)] or found
    return found[0] if len(found) == 1 else _any_of_equals(found)


def namesakes(step: RecordedStep, controls: Sequence[Control], inputs: Inputs) -> list[Control]:
    """The controls that fit all that the step requires."""
    return [
        control
        for control in controls
        if control.role == step.role
        and reads_as(step.label or "", label_of(control), inputs)
        and stands_in(step, control, inputs)
        and (not step.needs_key or has_key(step, control, inputs))
    ]


def stands_in(step: RecordedStep, control: Control, inputs: Inputs) -> bool:
    """Whether the control is in the step's row, section and zone. Whole cells count, so `bob` is not `bobby`."""
    return (
        (control.zone == step.zone or (step.zone is None and control.zone != "dialog"))
        and (step.section is None or reads_as(step.section, control.section or "", inputs))
        and all(any(reads_as(cell, text, inputs) for text in control.row) for cell in step.row)
    )


def has_key(step: RecordedStep, control: Control, inputs: Inputs) -> bool:
    return step.key is not None and reads_as(step.key, control.key or "", inputs)


def resembles(step: RecordedStep, control: Control, inputs: Inputs) -> bool:
    """Whether this may be the step's control under a new name. Only a decider may act on that."""
    old, new = stems(inputs.raw(step.label or "")), stems(label_of(control))
    return has_key(step, control, inputs) or bool(old and new and (old <= new or new <= old))


def _any_of_equals(controls: Sequence[Control]) -> Control | None:
    """Links to one page are all the same step. One that ends in a fragment may be worked by a script."""
    addresses = {each.href if each.role == "link" else None for each in controls}
    address = addresses.pop() if len(addresses) == 1 else None
    if not address or "#" in address or address.startswith("javascript:"):
        return None
    return next((each for each in controls if not each.covered), controls[0])
