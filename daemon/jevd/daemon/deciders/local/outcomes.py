"""What a clause makes of a screen. `grade` says how well its reading fits, and is none where it has found nothing."""

from dataclasses import dataclass

from jevd.daemon.core.option import Option
from jevd.daemon.matching.grades import Grade
from jevd.protocol.reasons import Reason
from jevd.protocol.screen import Control


@dataclass(frozen=True)
class Act:
    option: Option
    grade: Grade = Grade.EXACT
    text: str | None = None
    completes: bool = True  # false for a step on the way, such as opening a dropdown
    rivals: tuple[Control, ...] = ()  # what fits as well
    only_reveals: bool = False  # it looks for what the clause names, which has not been seen yet


@dataclass(frozen=True)
class Holds:
    """The clause needs no action."""

    grade: Grade = Grade.EXACT


@dataclass(frozen=True)
class Missing:
    """What the clause needs is not there, or not yet."""

    what: str  # a template
    kind: str = "control"
    sought: str = ""  # a template: the name to look for in a lazy list
    among: tuple[str, ...] = ()  # the names to compare it with, if not all on the screen
    blocked: Control | None = None  # it is there, and is not offered
    grade: Grade = Grade.NONE


@dataclass(frozen=True)
class Stop:
    reason: Reason
    why: str
    grade: Grade = Grade.EXACT


Outcome = Act | Holds | Missing | Stop
