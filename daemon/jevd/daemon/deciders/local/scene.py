"""One question, as one clause sees it, and what a clause can make of it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from jevd.daemon.core.decision import Question, Taken
from jevd.daemon.core.option import Option
from jevd.daemon.core.screen import Screen, name_of
from jevd.daemon.core.words import stems, words
from jevd.daemon.deciders.local.intents import Intent
from jevd.daemon.deciders.local.masking import Mask
from jevd.daemon.deciders.local.names import telling_stems, telling_words
from jevd.protocol.literals import Operation
from jevd.protocol.reasons import Reason
from jevd.protocol.screen import Control

EDITS: tuple[Operation, ...] = ("fill", "select", "toggle", "upload")
LOOKS: tuple[Operation, ...] = ("wait", "search", "scroll", "hover")


@dataclass(frozen=True)
class Act:
    option: Option
    confidence: float = 1.0
    text: str | None = None
    completes: bool = True  # false for a step on the way, such as opening a dropdown
    rivals: tuple[Control, ...] = ()  # what fits as well


@dataclass(frozen=True)
class Holds:
    """The clause needs no action."""


@dataclass(frozen=True)
class Missing:
    """What the clause needs is not there, or not yet."""

    what: str  # masked
    kind: str = "control"
    sought: str = ""  # masked: the name to look for in a lazy list
    among: tuple[str, ...] = ()  # the names to compare it with, if not all on the screen
    blocked: Control | None = None  # it is there, and is not offered


@dataclass(frozen=True)
class Stop:
    reason: Reason
    why: str


Outcome = Act | Holds | Missing | Stop


class Index:
    """What all clauses look up on one screen."""

    def __init__(self, question: Question) -> None:
        self.question = question

    @cached_property
    def options(self) -> dict[str | None, list[Option]]:
        options = defaultdict(list)
        for option in self.question.options:
            options[option.control.id if option.control else None].append(option)
        return options

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for place, control in enumerate(self.question.screen.controls):
            places[f"{control.label}\n{control.hint or ''}\n{control.key or ''}\n{' '.join(control.detail)}"].append(
                place
            )
        return places

    @cached_property
    def _letters(self) -> list[tuple[str, list[int]]]:
        return [(_letters_of(names), places) for names, places in self._by_name.items()]

    def mentioning(self, name: str) -> list[Control]:
        """A quick first sieve: the controls, in order, whose own texts have the letters of the name's longest word."""
        longest = max(telling_stems(name), key=len, default=name.strip())
        # A stem is not always the start of its word, and "login" should find "Log in".
        wanted = _letters_of(longest[:-1] if len(longest) > 3 and longest.isalpha() else longest)
        places = sorted(place for letters, each in self._letters if wanted in letters for place in each)
        return [self.question.screen.controls[place] for place in places]

    @cached_property
    def all_names(self) -> str:
        """With a letter between them, so that no pattern runs from one into the next."""
        names = (
            name
            for each in self.question.screen.controls
            for name in (each.label, each.hint, each.section, each.value, *each.choices, *each.detail, *each.row)
        )
        return " x ".join(filter(None, dict.fromkeys(names))).casefold()

    @cached_property
    def row_titles(self) -> frozenset[str]:
        return frozenset(
            each.row[0] for each in self.question.screen.controls if each.row and each.label != each.row[0]
        )

    @cached_property
    def headings(self) -> list[str]:
        screen = self.question.screen
        return [screen.title, *(text.text for text in screen.texts if text.kind == "heading" and not text.covered)]

    @cached_property
    def topic(self) -> frozenset[str]:
        """The words by which the screen says what it is about."""
        return stems(" ".join(self.headings[:4]))


def _letters_of(text: str) -> str:
    return (
        "".join(telling_words(text)) + " " + text.casefold() if not text.isalnum() and "\n" in text else text.casefold()
    )


@dataclass(frozen=True)
class Scene:
    index: Index
    mask: Mask
    own: Sequence[Taken] = ()  # the steps that this clause has taken so far
    wording: str = ""  # the clause, masked
    later: tuple[Intent, ...] = ()  # what the clauses after this one ask

    @property
    def upcoming(self) -> Intent | None:
        return self.later[0] if self.later else None

    @property
    def question(self) -> Question:
        return self.index.question

    @property
    def screen(self) -> Screen:
        return self.question.screen

    @property
    def acted(self) -> list[Taken]:
        """This clause's steps, without those that only looked."""
        return [step for step in self.own if step.option.operation not in LOOKS]

    @property
    def last(self) -> Taken | None:
        """The goal's last step that did more than look."""
        return next((step for step in reversed(self.question.history) if step.option.operation not in LOOKS), None)

    def raw(self, masked: str) -> str:
        """A name, to compare with the screen."""
        return self.question.goal.inputs.raw(self.mask.name(masked))

    def shows_together(self, left: str, right: str) -> bool:
        """Whether some name on the screen has both words, as "Save and continue" has."""
        ends = (*words(self.raw(left))[-1:], *words(self.raw(right))[:1])
        if len(ends) < 2:
            return False
        together = re.compile(rf"{re.escape(ends[0])}\W+(?:and\W+)?{re.escape(ends[1])}")
        return bool(together.search(self.index.all_names))

    def now(self, control: Control) -> Control | None:
        """A control of an earlier screen as it is on this one."""
        controls = self.screen.controls
        same = [each for each in controls if (each.role, name_of(each)) == (control.role, name_of(control))]
        return next((each for each in same if each.id == control.id), same[0] if len(same) == 1 else None)

    def option(self, control: Control | None, *operations: Operation) -> Option | None:
        """The first of these operations that is offered. One with no text of its own comes first."""
        offered = self.index.options.get(control.id if control else None, [])
        fitting = (each for operation in operations for each in reversed(offered) if each.operation == operation)
        return next(fitting, None)

    def did(self, operation: Operation, control: Control | None = None) -> bool:
        return any(
            step.option.operation == operation
            and (control is None or (step.option.control is not None and step.option.control.id == control.id))
            for step in self.own
        )
