"""For each fault, what it is in words, and a check that would notice it."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from jmespath.exceptions import JMESPathError

from jevd.daemon.core.data_checks import compile_path
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.operations import TYPING
from jevd.daemon.core.screen import Screen, name_of
from jevd.daemon.language.text import shorten
from jevd.daemon.runs.trials.altering import altered
from jevd.daemon.runs.trials.faults import Step
from jevd.protocol.checks import Check
from jevd.protocol.literals import FaultKind
from jevd.protocol.placeholders import UNIQUE, literal

_DEEPEST = 8
_NUMBER = re.compile(r"-?[0-9]{1,3}(?:,[0-9]{3})+(?:\.[0-9]+)?|-?[0-9]+(?:\.[0-9]+)?")


@dataclass(frozen=True)
class Evidence:
    """What the app held when the sound run had ended: its last screen, and the whole reply to each check of data."""

    inputs: Inputs
    screen: Screen
    replies: Sequence[tuple[Check, Any]]
    can_reload: bool  # a restart leaves the screen, and a reload does not


def sentence_of(kind: FaultKind, step: Step) -> str:
    name = shorten(step.name, 60)
    if kind == "altered_value":
        alteration = altered(step.action, step.before)
        assert alteration is not None
        if alteration.sent is None:
            return f'Setting "{name}" has no effect'
        return f'The app gets "{shorten(alteration.sent, 80)}" for "{name}"'
    if kind == "lost_write":
        return f'The write of "{name}" is lost'
    lies = step.effects.messages and not step.effects.answers
    return f'"{name}" is withheld' + (f', yet "{shorten(step.effects.messages[0].text, 60)}" is shown' if lies else "")


def given_by(step: Step) -> str | None:
    """The text that the step types or chooses."""
    control = step.action.control
    if step.action.operation in (*TYPING, "select"):
        return step.action.text
    return name_of(control) if control and (control.role == "radio" or step.field != control) else None


def remedy(kind: FaultKind, step: Step, altering: Sequence[Step], evidence: Evidence) -> tuple[str, Check | None]:
    """`altering` are the steps that give a value."""
    inputs, reload, control = evidence.inputs, evidence.can_reload, step.action.control
    given = [text for each in reversed(altering) if each.goal <= step.goal and (text := given_by(each))]
    # What an earlier run left is on the screen too, so only a value that is new in each run finds this run's record.
    anchor = next((text for text in given if inputs.values[UNIQUE] in text), None)
    texts = list(filter(None, [given_by(step)] if kind == "altered_value" else [anchor, *given]))
    for text in texts:
        if check := _in_data(text, evidence):
            return "Read the record back", check
    if texts:
        on_screen = [each.text for each in evidence.screen.texts if each.kind != "status"]
        shown = _as_shown(texts[0], anchor, evidence.screen)
        is_shown = any(shown in each for each in on_screen)
        how = "Read the record back" if is_shown else "Open the screen that shows the record, and read it back"
        row = _template(anchor, inputs) if anchor and anchor != texts[0] else None
        check = Check(text=_template(shown, inputs), row=row, after_reload=reload)
        return how if anchor else f"{how}, with {{{UNIQUE}}} in a value that is typed", check
    if kind == "altered_value" and control is not None and control.checked is not None and step.name:
        check = Check(control=_template(step.name, inputs), checked=not control.checked, after_reload=reload)
        return "Open the stored record again, and read it back", check
    how = "with `after_reload: true`, or with `http`" if reload else "on a screen that is opened anew, or with `state`"
    return f"Check what the step changes, {how} and `changes_by`", None


def _as_shown(text: str, anchor: str | None, screen: Screen) -> str:
    """A number that was typed as 2 may stand as 2.00 in its record's row."""
    if anchor is None or not _NUMBER.fullmatch(text):
        return text
    cells = (cell for row in screen.index.rows.all if any(anchor in each for each in row.cells) for cell in row.cells)
    numbers = (
        each for cell in cells if anchor not in cell and len(found := _NUMBER.findall(cell)) == 1 for each in found
    )
    return next((each for each in numbers if Decimal(each.replace(",", "")) == Decimal(text.replace(",", ""))), text)


def _in_data(text: str, evidence: Evidence) -> Check | None:
    """A count of the records that hold the text, from a source that the test reads already."""
    inputs = evidence.inputs
    quoted = "'" + _template(text, inputs).replace("\\", "\\\\").replace("'", "\\'") + "'"
    for source, reply in evidence.replies:
        where: dict[str, Any] = {source.kind: source.subject, "headers": source.headers}
        for records, path in _places_of(text, reply, None, ()):
            if records is None:
                return Check(**where, path=_path(path), equals=_template(text, inputs))
            check = Check(**where, path=f"length({_path(records, '')}[?{_path(path)}=={quoted}])", changes_by=1)
            try:
                if compile_path(check.path or "", inputs).search(reply):
                    return check
            except (JMESPathError, ValueError):
                continue
    return None


Path = tuple[str, ...]


def _places_of(text: str, data: Any, records: Path | None, path: Path) -> Iterator[tuple[Path | None, Path]]:
    """The list that holds the text, if any, and the way to it from an item of that list."""
    if data == text:
        yield records, path
    elif isinstance(data, dict) and len(path) < _DEEPEST:
        for name, each in data.items():
            yield from _places_of(text, each, records, (*path, name))
    elif isinstance(data, list) and records is None:
        for each in reversed(data):
            yield from _places_of(text, each, path, ())


def _path(names: Path, whole: str = "@") -> str:
    return ".".join(each if each.isascii() and each.isidentifier() else json.dumps(each) for each in names) or whole


def _template(text: str, inputs: Inputs) -> str:
    name = next((name for name, value in inputs.values.items() if value == text), None)
    if name is not None:
        return f"{{{name}}}"
    return literal(text).replace(inputs.values[UNIQUE], f"{{{UNIQUE}}}")
