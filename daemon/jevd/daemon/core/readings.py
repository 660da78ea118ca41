"""What a check found, in the terms that all kinds of check share."""

from dataclasses import dataclass
from typing import Any

from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.language.selectors import Phrase
from jevd.protocol.checks import COUNTS, Check


@dataclass(frozen=True)
class Reading:
    """Whether a check holds, and what was found. `actual` is free of secrets."""

    holds: bool
    actual: Any
    # In a sentence, these may be the wording's fault and not the app's.
    is_unclear: bool = False  # it does not say which of several things it means
    lacks: str = ""  # the screen has nothing of this name, which was not in quotes


def lacking(phrase: Phrase, actual: str, inputs: Inputs, redact: Redactor) -> Reading:
    is_quoted = any(each.quoted for each in phrase)
    return Reading(False, actual, lacks="" if is_quoted else redact(inputs.shown(phrase.written)))


def has_a_count(check: Check) -> bool:
    return any(getattr(check, name) is not None for name in COUNTS)


def wants_few(check: Check) -> bool:
    return check.count == 0 or check.at_most is not None


def counted(check: Check, count: int) -> Reading:
    is_so = check.count in (None, count) and (check.at_least or 0) <= count
    is_so &= check.at_most is None or count <= check.at_most
    return Reading(is_so != check.negated, count)
