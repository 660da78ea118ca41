"""What a goal names among the texts of a screen. A recording keeps that, and may leave the rest open."""

from collections.abc import Iterator

from jevd.daemon.core.goal import Goal
from jevd.daemon.language.lexicon import Terms, phrases, terms
from jevd.daemon.language.text import is_unspaced, position_of


class Naming:
    def __init__(self, goal: Goal) -> None:
        self._said = tuple(word for token in goal.parsed.tokens for word in terms(goal.inputs.shown(token.text)))

    def has(self, text: str) -> bool:
        """Whether the goal has all of it."""
        return self._is_said(terms(text))

    def parts(self, text: str) -> list[str]:
        """The words of it that the goal has. Where no space ends a word, each stretch of several characters."""
        return ["".join(each) for each in self._parts(terms(text)) if self._is_said(each)]

    def _parts(self, shown: Terms) -> Iterator[Terms]:
        start = 0
        while start < len(shown):
            end = start + 1
            while (
                end < len(shown)
                and is_unspaced(shown[start])
                and is_unspaced(shown[end])
                and position_of(shown[start : end + 1], self._said) is not None
            ):
                end += 1
            if end - start > 1 or not is_unspaced(shown[start]):
                yield shown[start:end]
            start = end

    def _is_said(self, sought: Terms) -> bool:
        return bool(phrases("fillers").removed_from(sought)) and position_of(sought, self._said) is not None
