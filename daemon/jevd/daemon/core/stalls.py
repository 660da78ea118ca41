"""Whether a goal is getting anywhere, judged from its history."""

from collections import Counter
from collections.abc import Hashable, Sequence

from jevd.daemon.core.decision import Taken
from jevd.daemon.core.screen import Screen

_TRIES_WITH_NO_EFFECT = 2
_IDLE_STEPS = 6
_LAPS = 4


def spent_options(history: Sequence[Taken], screen: Screen) -> dict[Hashable, str]:
    """The meanings of the options that are not to be offered again, each with why."""
    spent: dict[Hashable, str] = {}
    idle = Counter(
        step.option.meaning for step in history if not step.changed and step.screen.fingerprint == screen.fingerprint
    )
    for meaning, tries in idle.items():
        if tries >= _TRIES_WITH_NO_EFFECT and not screen.busy:
            spent[meaning] = "it was tried twice with no effect"
    submits = [step for step in history if step.tier == "submit"]
    for step in submits:
        if not step.certain:
            spent[step.option.meaning] = "it was sent once and may have arrived"
        elif step.option.meaning in idle or (screen.busy and step is submits[-1]):
            spent[step.option.meaning] = "it was sent and the app has not answered"
    return spent


def lack_of_progress(history: Sequence[Taken]) -> str | None:
    """Why the goal should be given up, if it should."""
    # A search that finds nothing puts its list back, and a screen may have many lists.
    recent = [step for step in history if step.changed or step.option.operation != "search"][-_IDLE_STEPS:]
    if len(recent) == _IDLE_STEPS and not any(step.changed or step.screen.busy for step in recent):  # noqa: SIM102
        if recent[0].decision.at == recent[-1].decision.at:
            return f"The last {_IDLE_STEPS} actions changed nothing on the screen."
    laps = Counter(
        (step.screen.fingerprint, step.option.meaning, step.decision.at)
        for step in history
        if step.option.operation != "wait"
    )
    if max(laps.values(), default=0) >= _LAPS:
        return f"The run is going in circles: it took the same step from the same screen {_LAPS} times."
    return None
