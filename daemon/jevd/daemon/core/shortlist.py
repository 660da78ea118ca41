"""Which options are of use to a model, and in what order they are given up when there are too many."""

import math
from collections import Counter
from functools import cached_property

from msgspec.structs import replace

from jevd.daemon.core.decision import Question
from jevd.daemon.core.fit import fields_on
from jevd.daemon.core.operations import EDITS
from jevd.daemon.core.option import Option
from jevd.daemon.core.screen import name_of
from jevd.daemon.core.values import open_fields
from jevd.daemon.language.meanings import stems
from jevd.protocol.screen import Control

_CROWD = 12  # rows of a list, entries of a dropdown, or controls of one name
_ABOVE_ANY_CONTROL = 1000


class Shortlist:
    def __init__(self, question: Question) -> None:
        self._question = question
        self._screen = question.screen

    @cached_property
    def useful(self) -> list[Option]:
        """In the screen's order."""
        return [self._set_apart(each) for each in self._question.options if self._is_useful(each)]

    @cached_property
    def ranked(self) -> list[Option]:
        return sorted(self.useful, key=self.relevance, reverse=True)

    @cached_property
    def telling_stems(self) -> frozenset[str]:
        """Those of the goal, but for any that most rows share, as they do the "example" of their addresses."""
        goal = self._question.goal.stems
        for rows in (each for each in self._screen.index.rows.lists if len(each) > _CROWD):
            counts = Counter(stem for row in rows for stem in stems(" ; ".join(row.cells)) & goal)
            goal -= {stem for stem, count in counts.items() if count > len(rows) / 2}
        return goal

    def relevance(self, option: Option) -> float:
        """A crowd of rows must not push out the ways to other rows: search, paging, navigation and the submit."""
        control = option.control
        if control is None:
            return math.inf if option.scrollable is None else _ABOVE_ANY_CONTROL
        named = sum(self._weights[word] for word in _stems_of(option) & self._weights.keys())
        sends = control.submits or option.operation == "enter"
        return (
            named
            + 50 * (sends and (control.form or control.id) in self._forms_in_hand)
            + 20 * (control.id in self._searches or (sends and control.form in self._searches))
            + 6 * (named > 0 or not self._is_of_a_crowd(option))
            + 2 * (control.zone in ("dialog", "menu", "navigation") or "navigation" in control.landmarks)
            + (sends or option.operation == "fill" or control.label.isdecimal())
            + 0.5 * (control.offscreen is None)
            - (option.operation == "select")
            - (not name_of(control))
        )

    def _is_of_a_crowd(self, option: Option) -> bool:
        control = option.control
        return control is not None and (len(control.choices) > _CROWD or control.id in self._in_crowds)

    @cached_property
    def _in_crowds(self) -> set[str]:
        rows = (row for each in self._screen.index.rows.lists if len(each) > _CROWD for row in each)
        names = Counter(map(name_of, self._screen.controls))
        namesakes = {each.id for each in self._screen.controls if names[name_of(each)] > _CROWD}
        return namesakes | {control.id for row in rows for control in row.controls}

    @cached_property
    def _searches(self) -> set[str]:
        """The ids of search fields, and of their forms."""
        fields = (each.control for each in fields_on(self._screen) if each.is_search)
        return {id_ for control in fields for id_ in (control.id, control.form) if id_}

    @cached_property
    def _forms_in_hand(self) -> set[str]:
        edited = (each.option.control for each in self._question.history[-3:] if each.option.operation in EDITS)
        return {control.form or control.id for control in edited if control}

    @cached_property
    def _weights(self) -> dict[str, float]:
        """A word of the goal counts for more the fewer options have it."""
        counts = Counter(word for option in self.useful for word in _stems_of(option) & self.telling_stems)
        return {word: math.log(2 + len(self.useful) / count) for word, count in counts.items()}

    def _is_useful(self, option: Option) -> bool:
        control = option.control
        if option.scrollable is not None:
            # Scrolling to a listed control is done in code.
            return option.scrollable.lazy and (option.operation == "scroll" or option.text is not None)
        if option.operation == "fill" and control:
            if option.text is None:
                return self._needs_a_text(control)
            return not (self._question.has_writer and self._is_a_guess(option, control))
        if option.operation == "tap" and control:
            if control.role == "textfield":
                return control.read_only or control.expanded is not None
            is_open = control.href is not None and control.href == self._screen.url
            return not is_open or bool(control.item)
        return option.operation != "enter" or option.key in self._enters

    def _set_apart(self, option: Option) -> Option:
        field = option.control if option.operation == "fill" and option.text is None else None
        is_a_second_way = field is not None and field.id in self._with_a_text
        return replace(option, sentence=f"{option.sentence} (some other text)") if is_a_second_way else option

    def _is_a_guess(self, option: Option, field: Control) -> bool:
        return option.text in self._question.guesses.get(field.id, ()) and field.id not in self._question.written

    def _needs_a_text(self, field: Control) -> bool:
        """Once it is picked, the writer gives one. With no writer, that stops the run and names the field."""
        has_a_text = field.id in self._with_a_text
        if self._question.has_writer and not field.secret and not (has_a_text and field.id in self._question.written):
            return field.id in self._open_fields or (field.id in self._searches and not has_a_text)
        if has_a_text:
            return False
        typed = (each.option.control for each in self._question.history if each.option.operation == "fill")
        return not field.value and all(each is None or each.id != field.id for each in typed)

    @cached_property
    def _with_a_text(self) -> set[str]:
        fills = ((each, each.control) for each in self._question.options if each.operation == "fill" and each.text)
        return {field.id for option, field in fills if field and not self._is_a_guess(option, field)}

    @cached_property
    def _open_fields(self) -> set[str]:
        return {each.id for each in open_fields(self._question.goal, self._screen)}

    @cached_property
    def _enters(self) -> set[str]:
        """Two ways to send a form would split the model's confidence, so Enter is offered once, and only if needed."""
        options = self._question.options
        enters = [(each.key, each.control) for each in options if each.operation == "enter" and each.control]
        if any(each.text == "Enter" for each in self._question.goal.parsed.asked):
            return {key for key, _ in enters}
        with_a_button = {each.control.form for each in options if each.control and each.control.submits} - {None}
        last_of_form = {field.form or field.id: key for key, field in enters if field.form not in with_a_button}
        return set(last_of_form.values())


def _stems_of(option: Option) -> frozenset[str]:
    if option.control is None:
        return frozenset()
    to = name_of(option.to) if option.to else ""
    return stems(f"{name_of(option.control)} {option.text or ''} {to}") | stems(" ".join(option.control.row))
