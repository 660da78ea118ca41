"""Which control on a screen is the one that a recorded step means."""

from collections.abc import Sequence

from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.recording.templates import reads_as, without_wildcards
from jevd.daemon.core.screen import Screen
from jevd.daemon.matching.grades import label_grade
from jevd.protocol.recording import RecordedStep
from jevd.protocol.screen import Control


def label_of(control: Control) -> str:
    return control.label or control.hint or ""


def old_label(step: RecordedStep, inputs: Inputs) -> str:
    return without_wildcards(step.label or "", inputs)


def find(step: RecordedStep, screen: Screen, inputs: Inputs) -> Control | None:
    """The one control with the step's meaning, wherever it stands. With none, or several, there is no answer."""
    found = namesakes(step, screen.controls, inputs)
    if step.place:
        return found[step.place.number - 1] if step.place.number <= step.place.of == len(found) else None
    if len(found) > 1:
        found = [each for each in found if has_key(step, each, inputs)] or found
    return found[0] if len(found) == 1 else _any_of_equals(found)


def ends_at(step: RecordedStep, to: Control | None, screen: Screen, inputs: Inputs) -> bool:
    """Whether a drag to this control is the step's. A step that is no drag ends nowhere."""
    if step.to is None or to is None:
        return step.to is None and to is None
    return find(step.to, screen.with_texts, inputs) == to


def namesakes(step: RecordedStep, controls: Sequence[Control], inputs: Inputs) -> list[Control]:
    """The controls that fit all that the step requires."""
    return [
        control
        for control in controls
        if control.role == step.role
        and (_reads_as(step, step.label or "", label_of(control), inputs) or _was_nameless(step, control))
        and stands_in(step, control, inputs)
        and (not step.needs_key or has_key(step, control, inputs))
    ]


def _was_nameless(step: RecordedStep, control: Control) -> bool:
    """A lock of version 1 has no name for a Flutter icon, which goes by its hint now."""
    return step.at is None and not step.label and not control.label and control.role == "button"


def stands_in(step: RecordedStep, control: Control, inputs: Inputs) -> bool:
    """Whether the control is in the step's row, section and zone. Whole cells count, so `bob` is not `bobby`."""
    return (
        (control.zone == step.zone or (step.zone is None and control.zone != "dialog"))
        and (step.section is None or _reads_as(step, step.section, control.section or "", inputs))
        and all(any(_reads_as(step, cell, text, inputs) for text in control.row) for cell in step.row)
    )


def has_key(step: RecordedStep, control: Control, inputs: Inputs) -> bool:
    return step.key is not None and _reads_as(step, step.key, control.key or "", inputs)


def resembles(step: RecordedStep, control: Control, inputs: Inputs) -> bool:
    """Whether this may be the step's control under a new name. Only a decider may act on that."""
    old, new = old_label(step, inputs), label_of(control)
    is_like = old and new and (label_grade(old, new, control) or label_grade(new, old, control))
    return has_key(step, control, inputs) or bool(is_like)


def _reads_as(step: RecordedStep, template: str, text: str, inputs: Inputs) -> bool:
    return reads_as(template, text, inputs, in_version_1=step.at is None)


def _any_of_equals(controls: Sequence[Control]) -> Control | None:
    """Links to one page are all the same step. One that ends in a fragment may be worked by a script."""
    addresses = {each.href if each.role == "link" else None for each in controls}
    address = addresses.pop() if len(addresses) == 1 else None
    if not address or "#" in address or address.startswith("javascript:"):
        return None
    return next((each for each in controls if not each.covered), controls[0])
