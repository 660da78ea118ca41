"""A calendar's page also shows some days of the months before and after it."""

from collections.abc import Sequence

from jevd.protocol.screen import Control

_SHORTEST_MONTH = 28
_LONGEST_MONTH = 31


def days_of_the_month(controls: Sequence[Control]) -> dict[int, Control]:
    """The one unbroken run of numbers from 1 that is as long as a month. Empty if there is none, or several."""
    runs: list[list[Control]] = [[]]
    for control in controls:
        if control.label == "1":
            runs.append([control])
        elif runs[-1] and control.label == str(len(runs[-1]) + 1):
            runs[-1].append(control)
    months = [each for each in runs if _SHORTEST_MONTH <= len(each) <= _LONGEST_MONTH]
    return dict(enumerate(months[0], 1)) if len(months) == 1 else {}
