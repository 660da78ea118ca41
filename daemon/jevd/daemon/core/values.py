"""Which text belongs in which field."""

from collections.abc import Sequence

from jevd.daemon.core.decision import Taken
from jevd.daemon.core.goal import Goal
from jevd.daemon.core.screen import Screen, is_typeable
from jevd.daemon.core.words import stems


def texts_for(goal: Goal, screen: Screen, history: Sequence[Taken]) -> dict[str, list[str]]:
    """The templates that each field, by control id, could take from the run's values and the goal's literals."""
    names = [*goal.inputs.values, *goal.inputs.secrets]
    found = {
        control.id: [f"{{{name}}}" for name in names if stems(name) and stems(name) <= stems(control.label)]
        for control in screen.controls
        if is_typeable(control)
    }
    return {id_: texts for id_, texts in found.items() if texts}


def sought_names(goal: Goal, screen: Screen) -> list[str]:
    """Templates for the records that the goal names and the screen does not show, which a lazy list may hold."""
    shown = " ".join(text.text for text in screen.texts)
    return [f"{{{name}}}" for name, value in goal.inputs.values.items() if value in goal.shown and value not in shown]
