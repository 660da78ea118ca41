"""What a model gets: a short list of options ranked for the goal, and the screen in a few lines. No secret is in it."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from jevd.daemon.core.decision import Question
from jevd.daemon.core.option import Option
from jevd.daemon.core.screen import name_of
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.core.values import guesses_for
from jevd.daemon.language.meanings import stems
from jevd.daemon.language.text import shorten
from jevd.protocol.results import LeftOut
from jevd.protocol.screen import Control, Text

MOST_OPTIONS = 120
_FEWEST_OPTIONS = 16
_MOST_TEXT_CHARACTERS = 1200
_MOST_NAME_CHARACTERS = 600
_MOST_STATE_LINES = 40
_MOST_RECENT_ACTIONS = 8
_ABOVE_ANY_CONTROL = 1000


@dataclass(frozen=True)
class View:
    question: Question
    most_options: int = MOST_OPTIONS
    most_of_a_kind: int = MOST_OPTIONS  # options with one operation
    room: float = 1  # the share of the usual space that the screen and the history get

    def shrunk(self) -> "View":
        """About half as much, for a service that found this too long."""
        return replace(self, most_options=max(_FEWEST_OPTIONS, len(self.options) // 2), room=self.room / 2)

    @cached_property
    def task(self) -> str:
        # A new redactor hides only what cannot be an ordinary word, so "sign in as admin" survives the password admin.
        return Redactor(self.question.goal.inputs.secrets)(self.question.goal.task)

    @cached_property
    def recent_actions(self) -> list[str]:
        recent = self.question.history[-math.ceil(_MOST_RECENT_ACTIONS * self.room) :]
        return [step.option.sentence + ("" if step.changed else " (nothing changed)") for step in recent]

    @cached_property
    def options(self) -> list[Option]:
        """In the screen's order."""
        if len(self._useful) <= min(self.most_options, self.most_of_a_kind):
            return self._useful
        kept: set[str] = set()
        kinds: Counter[str] = Counter()
        for option in sorted(self._useful, key=self._relevance, reverse=True):
            kinds[option.operation] += 1
            if kinds[option.operation] <= self.most_of_a_kind and len(kept) < self.most_options:
                kept.add(option.key)
        return [option for option in self._useful if option.key in kept]

    @cached_property
    def left_out(self) -> list[LeftOut]:
        kept = {option.key for option in self.options}
        return [
            *self.question.left_out,
            *(
                LeftOut(
                    label=each.sentence,
                    why="it ranks too low for this goal",
                    control=each.control.id if each.control else None,
                )
                for each in self._useful
                if each.key not in kept
            ),
        ]

    @cached_property
    def screen(self) -> str:
        """A line for each control with a state, and one that names the rest: a noul cannot see the options."""
        screen, redact = self.question.screen, self.question.redact
        lines = [f"title: {shorten(redact(screen.title), 120)}"] if screen.title else []
        if screen.url and screen.url != "/":
            lines.append(f"at: {shorten(redact.url(screen.url), 160)}")
        if screen.busy:
            lines.append("the app is busy")
        lines += self._text_lines() + self._control_lines() + self._name_lines()
        for scrollable in screen.scrollables:
            if scrollable.lazy and scrollable.more:
                lines.append(f"more in {redact(scrollable.label) or 'the list'}: {', '.join(scrollable.more)}")
        lines += [f"cannot be read: {redact(spot)}" for spot in screen.blind_spots[:5]]
        if cut := len(self._useful) - len(self.options):
            lines.append(f"left out: {cut} options less related to the task")
        return "\n".join(lines)

    @cached_property
    def _useful(self) -> list[Option]:
        question = self.question
        # Beside mere guesses, the fill with no text stays: picking it stops the run and names the field.
        guesses = guesses_for(question.goal, question.screen, question.history)
        has_text = {
            each.control.id
            for each in question.options
            if each.operation == "fill" and each.control and each.text not in (None, *guesses.get(each.control.id, ()))
        }
        typed = {
            step.option.control.id
            for step in question.history
            if step.option.operation == "fill" and step.option.control
        }

        def is_useful(option: Option) -> bool:
            control = option.control
            if option.scrollable is not None:
                # Scrolling to a listed control is done in code.
                return option.scrollable.lazy and (option.operation == "scroll" or option.text is not None)
            if option.operation == "fill" and control and option.text is None:
                return control.id not in has_text | typed and not control.value
            if option.operation == "tap" and control and control.role == "textfield":
                return control.read_only or control.expanded is not None
            return option.operation != "enter" or option.key in self._enters

        return list(filter(is_useful, question.options))

    @cached_property
    def _enters(self) -> set[str]:
        """Two ways to send a form would split the model's confidence, so Enter is offered once, and only if needed."""
        options = self.question.options
        enters = [(each.key, each.control) for each in options if each.operation == "enter" and each.control]
        if any(each.text == "Enter" for each in self.question.goal.parsed.asked):
            return {key for key, _ in enters}
        with_a_button = {each.control.form for each in options if each.control and each.control.submits} - {None}
        last_of_form = {field.form or field.id: key for key, field in enters if field.form not in with_a_button}
        return set(last_of_form.values())

    @cached_property
    def _weights(self) -> dict[str, float]:
        """A word of the goal counts for more the fewer options have it."""
        goal = self.question.goal.stems
        counts = Counter(word for option in self._useful for word in self._stems_of(option) & goal)
        return {word: math.log(2 + len(self._useful) / count) for word, count in counts.items()}

    @staticmethod
    def _stems_of(option: Option) -> frozenset[str]:
        if option.control is None:
            return frozenset()
        to = name_of(option.to) if option.to else ""
        return stems(f"{name_of(option.control)} {option.text or ''} {to}") | stems(" ".join(option.control.row))

    def _relevance(self, option: Option) -> float:
        control = option.control
        if control is None:
            return math.inf if option.scrollable is None else _ABOVE_ANY_CONTROL
        prior = 2 * (control.zone in ("dialog", "menu")) + (control.submits or option.operation == "fill")
        named = sum(self._weights[word] for word in self._stems_of(option) & self._weights.keys())
        return (
            named + prior + 0.5 * (control.offscreen is None) - (option.operation == "select") - (not name_of(control))
        )

    def _text_lines(self) -> list[str]:
        goal, redact = self.question.goal.stems, self.question.redact
        labels = {self.question.screen.title, *(control.label for control in self.question.screen.controls)}
        texts = {each.text: each for each in self.question.screen.texts if each.text not in labels}

        def rank(text: Text) -> tuple[bool, bool, int, bool, bool]:
            notable = text.kind in ("error", "status") or text.zone in ("dialog", "snackbar")
            return (
                notable,
                not text.covered,
                len(stems(text.text[:300]) & goal),
                text.kind == "heading",
                not text.offscreen,
            )

        kept: dict[str, str] = {}
        room = _MOST_TEXT_CHARACTERS * self.room
        for text in sorted(texts.values(), key=rank, reverse=True):
            if room <= 0:
                break
            kept[text.text] = shorten(redact(text.text), 240)
            room -= len(kept[text.text]) + 3
        errors = [f"error: {kept[raw]}" for raw, text in texts.items() if raw in kept and text.kind == "error"]
        plain = [kept[raw] for raw, text in texts.items() if raw in kept and text.kind != "error"]
        lines = [*errors, *([f"text: {' | '.join(plain)}"] if plain else [])]
        return [*lines, f"left out: {len(texts) - len(kept)} texts"] if len(kept) < len(texts) else lines

    def _control_lines(self) -> list[str]:
        offered = {option.control.id for option in self.options if option.control}
        stateful = [each for each in self.question.screen.controls if not each.covered and _has_state(each)]
        most = math.ceil(_MOST_STATE_LINES * self.room)
        kept = {each.id for each in sorted(stateful, key=lambda each: each.id not in offered)[:most]}
        lines = [_line(self.question.redact.control(each)) for each in stateful if each.id in kept]
        return [*lines, f"left out: {len(stateful) - len(kept)} fields"] if len(kept) < len(stateful) else lines

    def _name_lines(self) -> list[str]:
        plain = [each for each in self.options if each.control and not _has_state(each.control)]
        names: dict[str, None] = {}
        room = _MOST_NAME_CHARACTERS * self.room
        for option in sorted(plain, key=self._relevance, reverse=True):
            name = shorten(self.question.redact(name_of(option.control)), 60) if option.control else ""
            if name and name not in names and room > 0:
                names[name] = None
                room -= len(name) + 3
        return [f"can tap: {' | '.join(names)}"] if names else []


def describe_field(field: Control) -> str:
    """For the writer. `field` is redacted already."""
    notes = {"type": field.input_type, "hint": field.hint, "under": field.section}
    return ", ".join([_line(field), *(f"{name}: {shorten(note, 80)}" for name, note in notes.items() if note)])


def _has_state(control: Control) -> bool:
    states = (control.value, control.checked, control.error)
    return any(state is not None for state in states) or bool(control.selected or control.detail) or not control.enabled


def _line(control: Control) -> str:
    line = f'{control.role} "{shorten(name_of(control), 80)}"'
    if control.value is not None:
        line += f' = "{shorten(control.value, 120)}"' if control.value else " empty"
    if control.checked is not None:
        line += " on" if control.checked else " off"
    flags = {"selected": control.selected, "required": control.required, "disabled": not control.enabled}
    line += "".join(f" {flag}" for flag, applies in flags.items() if applies)
    if control.detail:
        line += f" ({shorten(', '.join(control.detail), 80)})"
    return f"{line} error: {shorten(control.error, 120)}" if control.error else line
