"""What a model gets: a short list of options ranked for the goal, and the screen in a few lines. No secret is in it."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from jevd.daemon.core.decision import Question
from jevd.daemon.core.option import Option
from jevd.daemon.core.screen import name_of
from jevd.daemon.core.words import shorten, stems
from jevd.protocol.results import LeftOut
from jevd.protocol.screen import Control, Text

MOST_OPTIONS = 120
_MOST_TEXT_CHARACTERS = 1200
_MOST_STATE_LINES = 40


@dataclass(frozen=True)
class View:
    question: Question
    most_options: int = MOST_OPTIONS

    @cached_property
    def options(self) -> list[Option]:
        """In the screen's order."""
        if len(self._useful) <= self.most_options:
            return self._useful
        kept = {each.key for each in sorted(self._useful, key=self._relevance, reverse=True)[: self.most_options]}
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
        """Plain buttons and links are named by their options, so only controls with a state get a line."""
        screen, redact = self.question.screen, self.question.redact
        lines = [f"title: {shorten(redact(screen.title), 120)}"] if screen.title else []
        if screen.url:
            lines.append(f"at: {shorten(redact.url(screen.url), 160)}")
        if screen.busy:
            lines.append("the app is busy")
        lines += self._text_lines() + self._control_lines()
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
        has_text = {
            each.control.id for each in question.options if each.operation == "fill" and each.control and each.text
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
            return True

        return list(filter(is_useful, question.options))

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
        return stems(f"{name_of(option.control)} {option.text or ''}") | stems(" ".join(option.control.row))

    def _relevance(self, option: Option) -> float:
        control = option.control
        if control is None:
            return math.inf
        prior = 2 * (control.zone in ("dialog", "menu")) + (control.submits or option.operation == "fill")
        named = sum(self._weights[word] for word in self._stems_of(option) & self._weights.keys())
        return (
            named + prior + 0.5 * (control.offscreen is None) - (option.operation == "select") - (not name_of(control))
        )

    def _text_lines(self) -> list[str]:
        goal, redact = self.question.goal.stems, self.question.redact
        labels = {control.label for control in self.question.screen.controls}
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
        room = _MOST_TEXT_CHARACTERS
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
        kept = {each.id for each in sorted(stateful, key=lambda each: each.id not in offered)[:_MOST_STATE_LINES]}
        lines = [_line(self.question.redact.control(each)) for each in stateful if each.id in kept]
        return [*lines, f"left out: {len(stateful) - len(kept)} fields"] if len(kept) < len(stateful) else lines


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
