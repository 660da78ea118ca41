"""What a goal forbids ("do not book a flight"), so that no decider is offered it."""

import re
from dataclasses import dataclass
from functools import lru_cache

from jevd.daemon.core.goal import QUOTED, Goal
from jevd.daemon.core.screen import name_of
from jevd.daemon.core.words import FILLERS, stem, stems, words
from jevd.protocol.screen import Control

_NEGATED = re.compile(
    rf"{QUOTED}|\b(?:do\s+not|don['’]?t|never|must\s+not|mustn['’]t|should\s+not|shouldn['’]t|without|avoid|but\s+not)\s+"
    rf"(?!forget\b)(?P<what>(?:{QUOTED}|[^,;.!?]|\.(?=\S))+?)(?=[,;!?]|\.(?:\s|$)|\s+(?:and|then|but|just)\b|$)",
    re.IGNORECASE,
)
# Verbs that say how a control is worked, and so are not part of its label.
_HANDLING = stems(
    "click press tap hit push touch use tick untick check uncheck toggle select choose pick fill type enter set change "
    "alter modify open turn switch"
)
_KINDS_OF_CONTROL = stems("button link field box checkbox option tab yet anything ever off")


@dataclass(frozen=True)
class Prohibition:
    clause: str
    verb: str | None  # None where the clause only names a control
    about: frozenset[str]
    verb_is_also_wanted: bool  # "delete Bob, do not delete Ann"

    def covers(self, control: Control) -> bool:
        label = stems(name_of(control))
        named = bool(self.about) and self.about <= label | stems(" ".join(control.row))
        if self.verb is None:
            return named and (bool(self.about & label) or control.checked is not None)
        if self.verb not in label:
            return False
        return named or not self.verb_is_also_wanted


def prohibitions(goal: Goal) -> list[Prohibition]:
    clauses, wanted = _split(goal.template)
    found = []
    for clause in clauses:
        verb: str | None = None
        for number, part in enumerate(re.split(r"\s+n?or\s+", clause)):
            shown = goal.inputs.shown(part)
            first, *rest = [stem(word) for word in words(shown) if word not in FILLERS] or [""]
            # In "do not click Save or Delete" the second half has no verb of its own.
            if first in _HANDLING or (number and verb is None):
                verb, about = None, {first, *rest} - ({first} & _HANDLING)
            else:
                verb, about = first, set(rest)
            also_wanted = verb in stems(goal.inputs.shown(wanted))
            found.append(Prohibition(shown, verb, frozenset(about - _KINDS_OF_CONTROL), also_wanted))
    return found


@lru_cache(maxsize=256)
def _split(template: str) -> tuple[list[str], str]:
    clauses = [found["what"] for found in _NEGATED.finditer(template) if found["what"]]
    return clauses, _NEGATED.sub(lambda found: " " if found["what"] else found[0], template)
