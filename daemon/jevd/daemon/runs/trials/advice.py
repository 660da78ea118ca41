"""For each fault, what it is in words, and a check that would notice it."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from jmespath.exceptions import JMESPathError

from jevd.daemon.core.data_checks import compile_path
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.screen import Screen, name_of
from jevd.daemon.language.text import shorten
from jevd.daemon.runs.trials.altering import altered
from jevd.daemon.runs.trials.faults import Step
from jevd.protocol.checks import Check
from jevd.protocol.literals import FaultKind
from jevd.protocol.placeholders import UNIQUE, literal

_DEEPEST = 8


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
        return f'The app gets {shorten(alteration.sent, 80)} for "{name}"'
    if kind == "lost_write":
        return f'The write of "{name}" is lost'
    lies = step.effects.messages and not step.effects.answers
    return f'"{name}" is withheld' + (f', yet "{shorten(step.effects.messages[0].text, 60)}" is shown' if lies else "")


def given_by(step: Step) -> str | None:
    """The text that the step types or chooses."""
    control = step.action.control
    if step.action.operation in ("fill", "select"):
        return step.action.text
    return name_of(control) if control and (control.role == "radio" or step.field != control) else None


def remedy(kind: FaultKind, step: Step, altering: Sequence[Step], evidence: Evidence) -> tuple[str, Check | None]:
    """`altering` are the steps whose values may be shown."""
    own = [step] if kind == "altered_value" else [each for each in reversed(altering) if each.number <= step.number]
    texts = [text for each in own if (text := given_by(each))]
    unique = evidence.inputs.values[UNIQUE]
    texts.sort(key=lambda text: unique not in text)
    for text in texts:
        if check := _in_data(text, evidence):
            return "Read the record back", check
    is_fresh = kind == "altered_value" and step.action.operation != "fill"
    fresh = "" if is_fresh or any(unique in each for each in texts) else f", with {{{UNIQUE}}} in a value that is typed"
    reload = evidence.can_reload
    if texts:
        shown = [
            text for text in texts if any(text in each.text and each.kind != "status" for each in evidence.screen.texts)
        ]
        how = "Read the record back" if shown else "Open the screen that shows the record, and read it back"
        return how + fresh, Check(text=_template((shown or texts)[0], evidence.inputs), after_reload=reload)
    control = step.action.control
    if kind == "altered_value" and control is not None and control.checked is not None and step.name:
        check = Check(control=_template(step.name, evidence.inputs), checked=not control.checked, after_reload=reload)
        return "Open the stored record again, and read it back", check
    how = "with `after_reload: true`, or with `http`" if reload else "on a screen that is opened anew, or with `state`"
    return f"Check what the step changes, {how} and `changes_by`", None


def _in_data(text: str, evidence: Evidence) -> Check | None:
    """A count of the records that hold the text, from a source that the test reads already."""
    inputs = evidence.inputs
    quoted = "'" + _template(text, inputs).replace("\\", "\\\\").replace("'", "\\'") + "'"
    for source, reply in evidence.replies:
        where: dict[str, Any] = {source.kind: source.subject}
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
