"""The values that a model read and did not copy, as "off" or "4 March". Its steps cannot follow a change in those."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from jevd.daemon.core.goal import Goal
from jevd.daemon.core.stretches import stretches_of
from jevd.daemon.deciders.replay.premises import digest
from jevd.daemon.language.dates import DATE_TYPES, iso_text
from jevd.daemon.language.meanings import means
from jevd.daemon.matching.grades import entry_grade
from jevd.protocol.placeholders import names_in
from jevd.protocol.recording import RecordedStep


def values_read(goal: Goal, steps: Sequence[RecordedStep]) -> dict[str, str]:
    """A digest of each, by its name."""
    stretches = (each for each in stretches_of(goal.parsed.clauses) if not each.by_code)
    asked = {name for stretch in stretches for each in stretch.clauses for name in names_in(each.written)}
    followed = {name for step in steps for text in _texts_of(step) for name in names_in(text)}
    spelt = [goal.inputs.raw(each.text) for each in steps if each.text and not names_in(each.text)]
    has_boxes = any(each.checked is not None or (each.given and each.given.fields) for each in steps)
    return {
        name: digest(value)
        for name, value in sorted(goal.inputs.values.items())
        if name in asked - followed
        or any(_is_respelt(value, text) for text in spelt)
        or (has_boxes and means(value, "states_on", "states_off"))
    }


def changed_value(read: Mapping[str, str], goal: Goal) -> str | None:
    """One that is yet to be remembered has not changed so far."""
    values = goal.inputs.values
    return next((name for name, was in read.items() if name in values and digest(values[name]) != was), None)


def _texts_of(step: RecordedStep) -> Iterator[str]:
    """Those by which the step follows a value. A key only does where it is required."""
    yield from filter(None, (step.label, step.section, step.text, *step.row, step.key if step.needs_key else None))
    if step.given:
        yield from (*step.given.about, *step.given.fields, *step.given.fields.values())


def _is_respelt(value: str, text: str) -> bool:
    for input_type in DATE_TYPES:
        with suppress(ValueError):
            if text[0].isdigit() and iso_text(value, input_type) == text:
                return True
    return bool(entry_grade(value, text))
