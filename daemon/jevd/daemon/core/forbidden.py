"""What a goal forbids ("do not book a flight"), so that no decider is offered it."""

import re
from dataclasses import dataclass

from jevd.daemon.core.goal import QUOTED, Goal
from jevd.daemon.core.memo import by_text
from jevd.daemon.core.screen import name_of
from jevd.daemon.core.words import FILLERS, stem, stems, words
from jevd.protocol.screen import Control

NEGATION = (
    r"(?:(?:you|we) )?(?:do not|don['’]?t|(?-i:never)|never(?= (?-i:[a-z]))|(?:must|should)(?: not|n['’]t)|avoid)"
    r"(?! forget\b)|(?:make sure|be sure|be careful|remember|take care) (?:not to|to not|you (?:do not|don['’]t))"
)
# A negation begins a clause. In "set Status to Do not disturb" and "click Don't save" it is part of a name.
_CLAUSE_BEGINS = r"(?:^|[\n,;.!?(:)*•–—-]|\b(?:and|but|then|please|just|so))\s*"
_TEXT = rf"(?:{QUOTED}|[^,;.!?\n]|\.(?=\S))"
_NEGATED = re.compile(
    rf"{QUOTED}|(?:{_CLAUSE_BEGINS}(?:{NEGATION})\s+|\bwithout\s+(?=\w+ing\b)|(?:\bbut|,)\s+(?-i:not)\s+)"
    rf"(?P<what>(?:{_TEXT}{{1,60}}?,\s+(?!(?:and|then|but|just|click|press|tap)\b)){{1,8}}{_TEXT}{{0,60}}?\bn?or\s{_TEXT}+?|{_TEXT}+?)"
    r"(?=[,;!?\n]|\.(?:\s|$)|\s+(?:and|then|but|just)\b|$)",
    re.IGNORECASE,
)
_DECLINES = frozenset(("not", "don", "dont", "never", "without", "no"))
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
        if _DECLINES.intersection(words(control.label)) and not _DECLINES & self.about:
            return False  # "Don't save" is how not to save
        named = bool(self.about) and self.about <= label | stems(" ".join(control.row))
        if self.verb is None:
            return named and (bool(self.about & label) or control.checked is not None)
        if self.verb not in label:
            return False
        return named or not self.verb_is_also_wanted


def prohibitions(goal: Goal) -> list[Prohibition]:
    clauses, wanted = _split(goal.template)
    wanted_stems = stems(goal.inputs.shown(wanted))
    found = []
    for clause, borrows_verb in clauses:
        verb: str | None = None
        for number, part in enumerate(re.split(r",?\s+n?or\s+|,\s+", clause)):
            shown = goal.inputs.shown(part)
            first, *rest = [stem(word) for word in words(shown) if word not in FILLERS] or [""]
            # In "do not click Save or Delete" the second half has no verb of its own; in "do not delete Ann or Bob"
            # it may be one more object of the first.
            if number and verb is not None:
                found.append(Prohibition(shown, verb, frozenset({first, *rest}), verb in wanted_stems))
            if first in _HANDLING or (number and verb is None) or borrows_verb:
                own, about = None, {first, *rest} - ({first} & _HANDLING)
            else:
                own, about = first, set(rest)
            verb = verb if number else own
            found.append(Prohibition(shown, own, frozenset(about - _KINDS_OF_CONTROL), own in wanted_stems))
    return found


@by_text
def _split(template: str) -> tuple[list[tuple[str, bool]], str]:
    """Each negated clause, with whether it is a bare "but not X"; and the rest of the goal."""
    clauses = [
        (found["what"], bool(re.match(r"(?:but|,)\s+not\s", found[0], re.IGNORECASE)))
        for found in _NEGATED.finditer(template)
        if found["what"]
    ]
    return clauses, _NEGATED.sub(lambda found: " " if found["what"] else found[0], template)
