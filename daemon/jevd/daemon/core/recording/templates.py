"""Between an app's text and a template that reads the same in every run and holds no secret."""

from collections.abc import Callable
from functools import lru_cache

import regex

from jevd.daemon.core.goal import Goal
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.recording.naming import Naming
from jevd.daemon.core.secrets import HIDDEN, Redactor
from jevd.daemon.language.text import LETTER, fold, is_unspaced, squeeze
from jevd.daemon.matching.grades import Grade, record_grade
from jevd.protocol.placeholders import PLACEHOLDER, expand, literal, names_in

ANY_NUMBER = "{#}"

# A count, price, time, date, address or generated id.
_UUID = r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_NUMBER = rf"(?:{_UUID}|(?={LETTER}*\d){LETTER}++(?:[-:./,]\d{LETTER}*+)*+)"
_WHOLE_NUMBER = regex.compile(rf"(?<!{LETTER}){_NUMBER}", regex.V1)
_AMOUNT = regex.compile(r"[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?")
_WILDCARD = regex.compile(f"({regex.escape(ANY_NUMBER)}|{regex.escape(HIDDEN)})")
_SHORTEST_UNNAMED_VALUE = 4


class Templater:
    """Puts placeholders back into the texts that one goal met."""

    def __init__(self, goal: Goal, redact: Redactor) -> None:
        self._inputs = goal.inputs
        self._redact = redact
        self._naming = Naming(goal)
        named = set(names_in(goal.template))
        shown = {name: squeeze(goal.inputs.shown(f"{{{name}}}")) for name in (*goal.inputs.values, *goal.inputs.files)}
        # A short value that the goal does not name would be met by chance. Of two equal values the named one wins.
        usable = [
            name for name, text in shown.items() if len(text) >= (1 if name in named else _SHORTEST_UNNAMED_VALUE)
        ]
        self._names = sorted(usable, key=lambda name: (-len(shown[name]), name not in named, name))
        spellings = [
            f"({regex.escape(shown[name])})" if name == "unique" else _whole(shown[name]) for name in self._names
        ]
        self._values = regex.compile("|".join(spellings) or "(?!)", regex.IGNORECASE | regex.V1)

    def exact(self, text: str) -> str:
        """For a text on the screen."""
        return self._with_values(self._without_secrets(squeeze(text)), any_case=True)

    def loose(self, text: str) -> str:
        """Like `exact`, with a wildcard for each number that the goal does not name."""

        def wildcard(found: regex.Match[str]) -> str:
            return found[0] if self._naming.has(found[0]) else ANY_NUMBER

        return _between_placeholders(self.exact(text), lambda plain: _WHOLE_NUMBER.sub(wildcard, plain))

    def typed(self, template: str) -> str:
        """For a template that was typed, picked or attached. It still expands to the very same text."""
        return self._with_values(_between_placeholders(template, self._without_secrets), any_case=False)

    def names(self, text: str) -> bool:
        """Whether the goal names the text, or a value or number in it."""
        return self._naming.has(text) or self.has_named_part(text)

    def has_named_part(self, text: str) -> bool:
        return bool(names_in(self.exact(text))) or any(map(self._naming.has, _WHOLE_NUMBER.findall(text)))

    def _without_secrets(self, text: str) -> str:
        redacted = self._redact(text)
        if redacted == text:
            return literal(text)
        kept = {HIDDEN, *(f"{{{name}}}" for name in self._inputs.secrets)}
        return PLACEHOLDER.sub(lambda found: found[0] if found[0] in kept else literal(found[0]), redacted)

    def _with_values(self, template: str, *, any_case: bool) -> str:
        def placeholder(found: regex.Match[str]) -> str:
            name = f"{{{self._names[(found.lastindex or 1) - 1]}}}"
            braced = found.string[: found.start()].endswith("{")  # `{{name}}` would be read as an escape
            return name if not braced and (any_case or self._inputs.shown(name) == found[0]) else found[0]

        return _between_placeholders(template, lambda plain: self._values.sub(placeholder, plain))


def reads_as(template: str, text: str, inputs: Inputs, *, in_version_1: bool = False) -> bool:
    """Whether the whole text is what the template stands for, in any letter case."""
    recorded = _expanded(template, inputs)
    if ANY_NUMBER in recorded or HIDDEN in recorded:
        return bool(_pattern(recorded, in_version_1).fullmatch(fold(text)))
    return record_grade(recorded, text) >= Grade.SAME_WORDS if recorded else not text.strip()


def without_wildcards(template: str, inputs: Inputs) -> str:
    return squeeze(_WILDCARD.sub(" ", _expanded(template, inputs)))


def numbers_in(text: str) -> list[float]:
    """For putting amounts, dates and times in order. A generated id has none."""
    plain = (each for each in _WHOLE_NUMBER.findall(text) if not any(map(str.isalpha, each)))
    return [float(each.replace(",", "")) for number in plain for each in _AMOUNT.findall(number)]


def longest_fixed_part(template: str) -> str:
    """What to look for in a list, where a wildcard is of no use."""
    return max((part.strip() for part in _WILDCARD.split(template)[::2]), key=len)


def _expanded(template: str, inputs: Inputs) -> str:
    return squeeze(expand(template, lambda name: inputs.raw(f"{{{name}}}")))


@lru_cache(maxsize=1024)
def _pattern(text: str, in_version_1: bool) -> regex.Pattern[str]:
    """In version 1 a number took in the Chinese or Japanese characters that touched it."""
    number = _NUMBER.replace(LETTER, r"[^\W_]") if in_version_1 else _NUMBER
    wildcards = {ANY_NUMBER: rf"(?:{number}|{regex.escape(ANY_NUMBER)})", HIDDEN: ".+"}
    parts = (wildcards.get(part) or regex.escape(part) for part in _WILDCARD.split(fold(text)))
    return regex.compile("".join(parts), regex.V1)


def _whole(value: str) -> str:
    """Not as part of a longer word, where a script shows where words end."""
    before, after = (
        "" if is_unspaced(end) else f"(?{side}!{LETTER})" for end, side in ((value[0], "<"), (value[-1], ""))
    )
    return f"{before}({regex.escape(value)}){after}"


def _between_placeholders(template: str, change: Callable[[str], str]) -> str:
    changed, copied = "", 0
    for found in PLACEHOLDER.finditer(template):
        changed, copied = changed + change(template[copied : found.start()]) + found[0], found.end()
    return changed + change(template[copied:])
