"""From a screen to its options. Code decides here what any decider may be offered."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from jevd.daemon.core.decision import Question, Taken
from jevd.daemon.core.forbidden import prohibitions
from jevd.daemon.core.goal import Goal
from jevd.daemon.core.option import BACK, FINISH, GIVE_UP, TAKES_TEXT, WAIT, Option
from jevd.daemon.core.option_text import first_cell, key_for, place_of, sentence_for
from jevd.daemon.core.risk import is_never
from jevd.daemon.core.screen import Screen, is_typeable, name_of
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.core.stalls import spent_options
from jevd.daemon.core.values import sought_names, texts_for
from jevd.protocol.literals import Direction, Operation
from jevd.protocol.origins import origin_of
from jevd.protocol.placeholders import literal
from jevd.protocol.requests import Risk
from jevd.protocol.results import LeftOut
from jevd.protocol.screen import Control

# Rare gestures would multiply the options, so each is offered only where the goal speaks of it.
_GESTURES: dict[Operation, re.Pattern[str]] = {
    "double_tap": re.compile(r"\bdouble\W?(?:click|tap)", re.IGNORECASE),
    "long_press": re.compile(r"\blong\W?(?:press|tap|click)|\bhold\b", re.IGNORECASE),
    "hover": re.compile(r"\bhover|\bmouse\s?over|\bpoint at", re.IGNORECASE),
    "swipe": re.compile(r"\bswipe|\bdismiss", re.IGNORECASE),
}
_DIRECTIONS: tuple[Direction, ...] = ("left", "right", "up", "down")


@dataclass(frozen=True)
class Rules:
    """What the run allows. With no `origins`, links are not held to any."""

    risk: Risk = Risk()  # noqa: RUF009 (it is frozen)
    origins: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Offer:
    """Builds the question for one screen. `written` is the writer's text, by control id."""

    goal: Goal
    screen: Screen
    rules: Rules = Rules()
    history: Sequence[Taken] = ()
    redact: Redactor = field(default_factory=Redactor)
    written: Mapping[str, str] = field(default_factory=dict)

    def question(self) -> Question:
        left_out = [LeftOut(label=self.redact(spot), why="a blind spot") for spot in self.screen.blind_spots]
        texts = texts_for(self.goal, self.screen, self.history, self.written)
        gestures = [name for name, wording in _GESTURES.items() if wording.search(self.goal.template)]
        forbidden, spent = prohibitions(self.goal), spent_options(self.history, self.screen)
        options = []

        def admit(option: Option) -> None:
            why = spent.get(option.meaning) if spent else None
            if is_never(option, self.screen, self.rules.risk):
                why = "it matches a `never` pattern"
            if why is None:
                options.append(option)
            else:
                left_out.append(self._left_out(option.control, why, option.operation))

        for control in self.screen.controls:
            clause = next((each.clause for each in forbidden if each.covers(control)), None)
            if why := f'the goal says not to "{clause}"' if clause else self._obstacle(control):
                left_out.append(self._left_out(control, why))
                continue
            for option in self._options_on(control, texts.get(control.id, []), gestures):
                admit(option)
        for option in self._options_on_screen(gestures):
            admit(option)
        named = (*self._named(options), FINISH, GIVE_UP)
        return Question(self.goal, self.screen, named, tuple(left_out), tuple(self.history), self.redact)

    def _left_out(self, control: Control | None, why: str, otherwise: str = "") -> LeftOut:
        label = self.redact(name_of(control)) or control.role if control else otherwise
        return LeftOut(label=label, why=why, control=control.id if control else None)

    def _obstacle(self, control: Control) -> str | None:
        if not control.enabled:
            return "it is disabled"
        if control.covered:
            return f"it is covered by {self.redact(control.covered)}"
        if control.href and self.rules.origins:
            origin = origin_of(control.href)
            if origin is not None and origin not in self.rules.origins:
                return f"it leads to {origin}, outside the run's `origins`"
        return None

    def _options_on(self, control: Control, texts: list[str], gestures: list[Operation]) -> Iterator[Option]:
        def option(operation: Operation, text: str | None = None, direction: Direction | None = None) -> Option:
            return Option("", operation, "", control, text, direction)

        if is_typeable(control):
            yield from (option("fill", text) for text in texts if not self._holds(control, text))
            # Deciders that read their text from the goal need a way to any field; a model is not shown this one
            # where the field has a text of its own.
            yield option("fill")
            if control.role == "textfield":
                yield option("tap")
                if control.value:
                    yield option("enter")
        elif control.role == "file":
            yield from (option("upload", literal(file.name)) for file in self.goal.inputs.files.values())
            if not self.goal.inputs.files:
                yield option("upload")
        elif control.choices:
            chosen = (control.value or "").split("\n")
            yield from (option("select", literal(each)) for each in control.choices if each not in chosen)
        elif control.checked is None:
            yield option("tap")
        elif not (control.role == "radio" and control.checked):
            yield option("toggle")
        if control.hoverable and "hover" not in gestures:
            yield option("hover")
        for gesture in gestures:
            directions = self._swipe_directions() if gesture == "swipe" else [None]
            yield from (option(gesture, direction=direction) for direction in directions)

    def _swipe_directions(self) -> list[Direction]:
        return [each for each in _DIRECTIONS if each in self.goal.stems] or ["left", "right"]

    def _holds(self, control: Control, template: str) -> bool:
        return holds(control, self.goal.inputs.raw(template), self.history)

    def _options_on_screen(self, gestures: list[Operation]) -> Iterator[Option]:
        for scrollable in self.screen.scrollables:
            yield from (Option("", "scroll", "", direction=each, scrollable=scrollable) for each in scrollable.more)
            if scrollable.lazy:
                names: list[str | None] = [*sought_names(self.goal, self.screen), None]
                yield from (Option("", "search", "", text=name, scrollable=scrollable) for name in names)
        if "swipe" in gestures:
            yield from (Option("", "swipe", "", direction=each) for each in self._swipe_directions())
        if self.screen.can_go_back:
            yield BACK
        yield WAIT

    def _named(self, options: list[Option]) -> Iterator[Option]:
        """Gives each option a sentence and a key of its own. Controls that share a name are told apart by their row."""
        names = Counter((control.role, name_of(control)) for control in self.screen.controls)
        first_cells = Counter((each.role, name_of(each), first_cell(each)) for each in self.screen.controls)
        keys = Counter([FINISH.key, GIVE_UP.key])
        for option in options:
            control = option.control
            repeated = control is not None and (not control.label or names[control.role, name_of(control)] > 1)
            place = ""
            if control is not None and repeated:
                cell = first_cell(control)
                is_enough = cell and first_cells[control.role, name_of(control), cell] == 1
                place = self.redact(cell) if is_enough else place_of(control, self.redact)
            key = option.key or key_for(option, place, self.redact)
            sentence = option.sentence or sentence_for(option, repeated, self.goal.inputs, self.redact)
            base = key
            while key in keys:
                keys[base] += 1
                key = f"{base}_{keys[base]}"
            keys[key] = 1
            yield replace(option, key=key, sentence=sentence)


def with_text(option: Option, text: str | None, question: Question) -> Option:
    """The option with a decider's or the user's own text in place of the one that was offered.

    It takes the key of the field's offer of that text, or else of its first offer, so that a step reads the same
    whoever decided it.
    """
    if text is None or text == option.text or option.operation not in TAKES_TEXT:
        return option
    control, kind = option.control, (option.operation, option.control, option.scrollable)
    offers = [each for each in question.options if (each.operation, each.control, each.scrollable) == kind]
    if same := next((each for each in offers if each.text == text), None):
        return same
    option = replace(offers[0] if control else option, text=text)
    repeated = control is not None and sum(name_of(each) == name_of(control) for each in question.screen.controls) > 1
    return replace(option, sentence=sentence_for(option, repeated, question.goal.inputs, question.redact))


def holds(field: Control, raw_text: str, history: Sequence[Taken]) -> bool:
    """Whether the field already has this text. One that hides its text is taken to hold what was typed into it."""
    if field.value == raw_text:
        return True
    hides_text = field.secret and field.value == "•" * len(raw_text)
    return hides_text and any(step.option.control and step.option.control.id == field.id for step in history)
