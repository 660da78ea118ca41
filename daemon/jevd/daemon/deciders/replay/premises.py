"""What a model's pick rested on. Code cannot make that pick again, so it replays one only while all this stands."""

import hashlib
from collections.abc import Iterator, Sequence

from jevd.daemon.core.confirmations import is_a_question, question_on
from jevd.daemon.core.decision import Question, Taken
from jevd.daemon.core.operations import EDITS, LOOKS
from jevd.daemon.core.option import Option
from jevd.daemon.core.recording.fit import label_of
from jevd.daemon.core.recording.naming import Naming
from jevd.daemon.core.recording.templates import ANY_NUMBER, Templater, numbers_in, reads_as
from jevd.daemon.deciders.local.errors import new_errors
from jevd.daemon.language.text import fold, shorten
from jevd.daemon.matching.find import Finder
from jevd.daemon.matching.grades import is_field
from jevd.daemon.matching.rows import Row
from jevd.protocol.literals import Tier
from jevd.protocol.recording import Premises
from jevd.protocol.screen import Control

_LONGEST_QUOTE = 80


class Grounds:
    """The screen of one question, as the grounds for taking one option."""

    def __init__(self, question: Question, option: Option) -> None:
        self._question = question
        self._option = option
        self._screen = question.screen
        self._rows = question.screen.index.rows
        self._inputs = question.goal.inputs
        self._templates = Templater(question.goal, question.redact)
        self._naming = Naming(question.goal)

    def premises(self, tier: Tier, steps: Sequence[Taken]) -> Premises:
        """`steps` are all that the goal took, the later ones too."""
        loose, control = self._templates.loose, self._option.control
        has_own_row = control is not None and self._list_of(control) is not None
        about = filter(self._is_named, self._subjects()) if tier == "submit" and not has_own_row else ()
        return Premises(
            about=tuple(dict.fromkeys(map(loose, about))),
            among=self._among() if self._is_picked_by_judgement() else None,
            fields={loose(self._name(each)): loose(_state(each)) for each in self._left_alone(tier, steps)},
            despite=tuple(dict.fromkeys(map(loose, self._objections()))),
        )

    def doubt(self, premises: Premises, excused: Sequence[str]) -> str | None:
        """How the screen now departs from them. `excused` is what the recording went on in spite of."""
        return next(self._doubts(premises, excused), None)

    def _doubts(self, premises: Premises, excused: Sequence[str]) -> Iterator[str]:
        inputs = self._inputs
        for said in self._objections():
            if not any(reads_as(each, said, inputs) for each in excused):
                yield f'the app now says "{self._quoted(said)}"'
        for subject in premises.about:
            if not any(reads_as(subject, each, inputs) for each in self._subjects()):
                yield f'the screen is no longer about "{inputs.shown(subject)}"'
        if premises.among is not None and premises.among != self._among():
            yield "the goal does not name the row, and the list from which it was picked has changed"
        for name, state in premises.fields.items():
            found = [each for each in self._fields() if reads_as(name, self._name(each), inputs)]
            if found and not any(reads_as(state, _state(each), inputs) for each in found):
                yield f'"{inputs.shown(name)}" was left as "{inputs.shown(state)}", which it no longer is'
            elif not found and self._is_named(inputs.raw(f"{name} {state}")):
                yield f'"{inputs.shown(name)}", which needed no change, is no longer there'

    def _objections(self) -> list[str]:
        """New error text, and a question that is left open at the end."""
        question, operation = self._question, self._option.operation
        errors = new_errors(question, still_editing=operation in EDITS)
        acted = [each for each in question.history[question.since :] if each.option.operation not in LOOKS]
        if operation != "finish" or not acted:
            return errors
        return [*errors, *filter(is_a_question, question_on(self._screen, acted[-1].screen))]

    def _subjects(self) -> Iterator[str]:
        """The texts that may say whose screen this is."""
        yield from filter(None, (self._screen.title, *self._screen.index.headings))
        labels = {each.label for each in self._screen.controls}
        for text in self._screen.texts:
            is_loose = text.group is None and text.zone is None and text.text not in labels
            if is_loose and self._naming.has(fold(text.text).rpartition(":")[2]):
                yield text.text

    def _left_alone(self, tier: Tier, steps: Sequence[Taken]) -> Iterator[Control]:
        """The fields that may have been right already: those that the goal speaks of, and a form's choices."""
        control = self._option.control
        if self._option.operation in EDITS | LOOKS:
            return
        worked = [each.option.control for each in steps if each.option.control]
        worked_names = {(each.role, label_of(each), each.row if not each.label else ()) for each in worked}
        sent = self._screen.fields_beside(control) if control and tier == "submit" else []
        for field in self._fields():
            if (field.role, label_of(field), field.row if not field.label else ()) in worked_names:
                continue
            if field.role == "radio" and not field.checked:
                continue
            is_a_choice = field.role != "textfield" and field in sent and self._list_of(field) is None
            if is_a_choice or self._templates.names(self._name(field)) or self._templates.names(field.value or ""):
                yield field

    def _fields(self) -> list[Control]:
        fields = (each for each in self._screen.controls if is_field(each) or each.role == "radio")
        return [each for each in fields if not each.secret and not each.covered and self._name(each)]

    def _name(self, field: Control) -> str:
        """A box that each row has goes by its row."""
        row = self._rows.of(field) if self._is_repeated(field) else None
        return " ".join(self._rows.naming(row)[:1]) if row else label_of(field)

    def _list_of(self, control: Control) -> list[Row] | None:
        row = self._rows.of(control)
        return next((each for each in self._rows.lists if row in each), None) if row else None

    def _is_repeated(self, control: Control) -> bool:
        others = (each for row in self._list_of(control) or () for each in row.controls if each.id != control.id)
        return any((each.role, each.label) == (control.role, control.label) for each in others)

    def _is_picked_by_judgement(self) -> bool:
        """As the first or the cheapest is. Nothing that the goal says sets the row apart from all the others."""
        control = self._option.control
        if control is None or (rows := self._list_of(control)) is None:
            return False
        if not self._is_repeated(control) and not Finder(self._screen.index, self._inputs.raw).is_record(control):
            return False
        said = {row: self._said_of(row) for row in rows}
        own = said.pop(self._rows.of(control))  # type: ignore[arg-type]
        return not own or any(own <= each for each in said.values())

    def _said_of(self, row: Row) -> set[str]:
        cells = [cell for cell, _ in row.data]
        whole = {f"={fold(cell)}" for cell in cells if self._naming.has(cell)}
        return whole.union(*map(self._naming.parts, cells))

    def _among(self) -> str | None:
        """The rows in their order. Of their numbers, only whether the picked row has the least or the most."""
        control = self._option.control
        if control is None or (rows := self._list_of(control)) is None:
            return None
        own = self._rows.of(control)
        assert own is not None
        extremes = []
        for column, cell in enumerate(own.cells):
            numbers = [found for row in rows for each in row.cells[column:][:1] if (found := numbers_in(each))]
            extremes.append([numbers_in(cell) == extreme(numbers, default=None) for extreme in (min, max)])
        cells = [[self._templates.loose(cell).replace(ANY_NUMBER, "").split() for cell, _ in row.data] for row in rows]
        return digest(repr((rows.index(own), cells, extremes)))

    def _is_named(self, text: str) -> bool:
        return bool(self._naming.parts(text)) or self._templates.names(text)

    def _quoted(self, text: str) -> str:
        return shorten(self._question.redact(text), _LONGEST_QUOTE)


def _state(field: Control) -> str:
    return (field.value or "") if field.checked is None else "☑" if field.checked else "☐"


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]
