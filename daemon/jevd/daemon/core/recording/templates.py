"""Between an app's text and a template that reads the same in every run and holds no secret."""

import re
from collections.abc import Callable
from functools import lru_cache

from jevd.daemon.core.goal import Goal
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.secrets import HIDDEN, Redactor
from jevd.daemon.core.words import FILLERS, squeeze, words
from jevd.protocol.placeholders import PLACEHOLDER, expand, literal, names_in

ANY_NUMBER = "{#}"

# A count, price, time, date, address or generated id.
_NUMBER = r"(?:[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}|(?=[^\W_]*\d)[^\W_]++(?:[-:./,]\d[^\W_]*+)*+)"
_WHOLE_NUMBER = re.compile(rf"(?<![^\W_]){_NUMBER}")
_WILDCARD = re.compile(f"({re.escape(ANY_NUMBER)}|{re.escape(HIDDEN)})")
_SHORTEST_UNNAMED_VALUE = 4


class Templater:
    """Puts placeholders back into the texts that one goal met."""

    def __init__(self, goal: Goal, redact: Redactor) -> None:
        self._inputs = goal.inputs
        self._redact = redact
        self._goal_words = words(goal.shown)
        named = set(names_in(goal.template))
        shown = {name: squeeze(goal.inputs.shown(f"{{{name}}}")) for name in (*goal.inputs.values, *goal.inputs.files)}
        # A short value that the goal does not name would be met by chance. Of two equal values the named one wins.
        usable = [
            name for name, text in shown.items() if len(text) >= (1 if name in named else _SHORTEST_UNNAMED_VALUE)
        ]
        self._names = sorted(usable, key=lambda name: (-len(shown[name]), name not in named, name))
        spellings = [
            f"({re.escape(shown[name])})" if name == "unique" else rf"(?<![^\W_])({re.escape(shown[name])})(?![^\W_])"
            for name in self._names
        ]
        self._values = re.compile("|".join(spellings) or "(?!)", re.IGNORECASE)

    def exact(self, text: str) -> str:
        """For a text on the screen."""
        return self._with_values(self._without_secrets(squeeze(text)), any_case=True)

    def loose(self, text: str) -> str:
        """Like `exact`, with a wildcard for each number that the goal does not name."""

        def wildcard(found: re.Match[str]) -> str:
            return found[0] if self._in_goal(found[0]) else ANY_NUMBER

        return _between_placeholders(self.exact(text), lambda plain: _WHOLE_NUMBER.sub(wildcard, plain))

    def typed(self, template: str) -> str:
        """For a template that was typed, picked or attached. It still expands to the very same text."""
        return self._with_values(_between_placeholders(template, self._without_secrets), any_case=False)

    def names(self, text: str) -> bool:
        """Whether the goal names the text, or a value or number in it."""
        return self._in_goal(text) or self.has_named_part(text)

    def has_named_part(self, text: str) -> bool:
        return bool(names_in(self.exact(text))) or any(map(self._in_goal, _WHOLE_NUMBER.findall(text)))

    def shared_words(self, text: str) -> set[str]:
        return set(words(text)).intersection(self._goal_words) - FILLERS

    def _in_goal(self, text: str) -> bool:
        sought = words(text)
        return not FILLERS.issuperset(sought) and f" {' '.join(sought)} " in f" {' '.join(self._goal_words)} "

    def _without_secrets(self, text: str) -> str:
        redacted = self._redact(text)
        if redacted == text:
            return literal(text)
        kept = {HIDDEN, *(f"{{{name}}}" for name in self._inputs.secrets)}
        return PLACEHOLDER.sub(lambda found: found[0] if found[0] in kept else literal(found[0]), redacted)

    def _with_values(self, template: str, *, any_case: bool) -> str:
        def placeholder(found: re.Match[str]) -> str:
            name = f"{{{self._names[(found.lastindex or 1) - 1]}}}"
            braced = found.string[: found.start()].endswith("{")  # `{{name}}` would be read as an escape
            return name if not braced and (any_case or self._inputs.shown(name) == found[0]) else found[0]

        return _between_placeholders(template, lambda plain: self._values.sub(placeholder, plain))


def reads_as(template: str, text: str, inputs: Inputs) -> bool:
    """Whether the whole text is what the template stands for, in any letter case."""
    return bool(_pattern(_expanded(template, inputs)).fullmatch(squeeze(text)))


def longest_fixed_part(template: str) -> str:
    """What to look for in a list, where a wildcard is of no use."""
    return max((part.strip() for part in _WILDCARD.split(template)[::2]), key=len)


def _expanded(template: str, inputs: Inputs) -> str:
    return squeeze(expand(template, lambda name: inputs.raw(f"{{{name}}}")))


@lru_cache(maxsize=1024)
def _pattern(text: str) -> re.Pattern[str]:
    wildcards = {ANY_NUMBER: rf"(?:{_NUMBER}|{re.escape(ANY_NUMBER)})", HIDDEN: ".+"}
    return re.compile("".join(wildcards.get(part) or re.escape(part) for part in _WILDCARD.split(text)), re.IGNORECASE)


def _between_placeholders(template: str, change: Callable[[str], str]) -> str:
    changed, copied = "", 0
    for found in PLACEHOLDER.finditer(template):
        changed, copied = changed + change(template[copied : found.start()]) + found[0], found.end()
    return changed + change(template[copied:])
