"""What a model gets: a short list of options ranked for the goal, and the screen in a few lines. No secret is in it."""

import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from jevd.daemon.core.decision import Question
from jevd.daemon.core.option import Option
from jevd.daemon.core.retelling import text_lines
from jevd.daemon.core.screen import Screen, name_of
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.core.shortlist import Shortlist
from jevd.daemon.language.text import shorten
from jevd.daemon.matching.rows import goes_by_its_row
from jevd.protocol.results import LeftOut
from jevd.protocol.screen import Control

MOST_OPTIONS = 120
_FEWEST_OPTIONS = 16
_MOST_TEXT_CHARACTERS = 1200
_MOST_NAME_CHARACTERS = 600
_MOST_STATE_LINES = 40
_MOST_RECENT_ACTIONS = 8
_LAST_PAGE = 5

# A model's own way to turn the page. It is never a step.
MORE_OPTIONS = Option("more_options", "scroll", "Show the options that were left out: none of these fits")


@dataclass(frozen=True)
class View:
    question: Question
    most_options: int = MOST_OPTIONS
    most_of_a_kind: int = MOST_OPTIONS  # options with one operation
    room: float = 1  # the share of the usual space that the screen and the history get
    page: int = 0  # how often the model has asked for other options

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
        kept = {option.key for option in self._pages[self.page % len(self._pages)]}
        return [option for option in self._useful if option.key in kept]

    @cached_property
    def offered(self) -> list[Option]:
        """With the way to the other options, where there are some."""
        return [*self.options, MORE_OPTIONS] if len(self._pages) > 1 and self.page < _LAST_PAGE else self.options

    @cached_property
    def _pages(self) -> list[list[Option]]:
        """Each has the options that are on no control, such as `finish`, and as many of the next best as fit."""
        if len(self._useful) <= min(self.most_options, self.most_of_a_kind):
            return [self._useful]
        always = [each for each in self._useful if each.control is None and each.to is None][: self.most_options // 2]
        left, pages = [each for each in self._shortlist.ranked if each not in always], list[list[Option]]()
        while (left or not pages) and len(pages) <= _LAST_PAGE:
            kinds = Counter(each.operation for each in (*always, MORE_OPTIONS))
            page, later = list(always), list[Option]()
            for option in left:
                fits = kinds[option.operation] < self.most_of_a_kind and len(page) + 1 < self.most_options
                kinds[option.operation] += fits
                (page if fits else later).append(option)
            left = later
            pages.append(page)
        return pages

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
        lines += text_lines(screen, self._shortlist.telling_stems, redact, _MOST_TEXT_CHARACTERS * self.room)
        lines += self._control_lines() + self._name_lines()
        for scrollable in screen.scrollables:
            if scrollable.lazy and scrollable.more:
                lines.append(f"more in {redact(scrollable.label) or 'the list'}: {', '.join(scrollable.more)}")
        lines += [f"cannot be read: {redact(spot)}" for spot in screen.blind_spots[:5]]
        if cut := len(self._useful) - len(self.options):
            lines.append(f"left out: {cut} options less related to the task")
        return "\n".join(lines)

    @cached_property
    def _shortlist(self) -> Shortlist:
        return Shortlist(self.question)

    @property
    def _useful(self) -> list[Option]:
        return self._shortlist.useful

    def _control_lines(self) -> list[str]:
        offered = {option.control.id for option in self.options if option.control}
        stateful = [each for each in self.question.screen.controls if not each.covered and _has_state(each)]
        # A row's box is told only if it is ticked, as its option says the rest.
        stateful = [each for each in stateful if each.checked is not False or not goes_by_its_row(each)]
        most = math.ceil(_MOST_STATE_LINES * self.room)
        kept = {each.id for each in sorted(stateful, key=lambda each: each.id not in offered)[:most]}
        lines = [_line(self.question.redact.control(each)) for each in stateful if each.id in kept]
        return [*lines, f"left out: {len(stateful) - len(kept)} fields"] if len(kept) < len(stateful) else lines

    def _name_lines(self) -> list[str]:
        plain = [each for each in self.options if each.control and not _has_state(each.control)]
        names: dict[str, None] = {}
        room = _MOST_NAME_CHARACTERS * self.room
        for option in sorted(plain, key=self._shortlist.relevance, reverse=True):
            name = shorten(self.question.redact(name_of(option.control)), 60) if option.control else ""
            if name and name not in names and room > 0:
                names[name] = None
                room -= len(name) + 3
        return [f"can tap: {' | '.join(names)}"] if names else []


def earlier_screens(question: Question) -> list[str]:
    """For the writer: the texts of the last few other screens, which may show a name that a form asks for."""

    def place(screen: Screen) -> tuple[str | None, str]:
        return screen.url, screen.title

    screens = {place(step.screen): step.screen for step in question.history}
    screens.pop(place(question.screen), None)
    told = (text_lines(each, question.goal.stems, question.redact, 500) for each in list(screens.values())[-2:])
    return ["\n".join(each) for each in told if each]


def describe_field(field: Control) -> str:
    """For the writer. `field` is redacted already."""
    notes = {"type": field.input_type, "hint": field.hint, "under": field.section}
    return ", ".join([_line(field), *(f"{name}: {shorten(note, 80)}" for name, note in notes.items() if note)])


def _has_state(control: Control) -> bool:
    states = (control.value, control.checked, control.error)
    return any(state is not None for state in states) or bool(control.selected or control.detail) or not control.enabled


def _line(control: Control) -> str:
    line = f'{control.role} "{shorten(name_of(control), 80)}"'
    if control.multiple:
        line += f" lists {len(control.choices)}: {shorten(' ; '.join(control.choices), 120)}" * bool(control.choices)
        line += f', selected "{shorten(control.value, 120)}"' if control.value else "" if control.choices else " empty"
    elif control.value is not None:
        line += f' = "{shorten(control.value, 120)}"' if control.value else " empty"
    if control.checked is not None:
        line += " on" if control.checked else " off"
    flags = {"selected": control.selected, "required": control.required, "disabled": not control.enabled}
    line += "".join(f" {flag}" for flag, applies in flags.items() if applies)
    if control.detail:
        line += f" ({shorten(', '.join(control.detail), 80)})"
    return f"{line} error: {shorten(control.error, 120)}" if control.error else line
