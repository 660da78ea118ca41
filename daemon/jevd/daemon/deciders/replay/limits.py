"""What a model may not do in place of a recorded step. The local decider holds itself to the goal."""

from jevd.daemon.core.decision import Question
from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.goal import Goal
from jevd.daemon.core.option import Option
from jevd.daemon.core.recording.fit import find, label_of, old_label, resembles
from jevd.daemon.core.recording.naming import Naming
from jevd.daemon.core.recording.templates import reads_as, without_wildcards
from jevd.daemon.deciders.replay.follow import describe
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.risk_words import declines, destroys, is_harmless
from jevd.daemon.language.text import fold, has_digit
from jevd.daemon.matching.find import Finder
from jevd.daemon.matching.grades import mentions, record_grade, same_grade
from jevd.protocol.recording import RecordedStep
from jevd.protocol.screen import Control


def refuse_wrong_healing(step: RecordedStep, option: Option, question: Question) -> None:
    control, goal = option.control, question.goal
    if control is None or option.operation != step.operation:
        return
    recorded, chosen = goal.inputs.shown(describe(step)), option.sentence
    is_named = control.role == step.role and not (step.given and step.given.among)
    if is_named and (_is_in_other_row(step, control, goal) or _is_namesake(step, control, question)):
        raise RunEnded(
            "stopped",
            "other_record",
            f"The recording has: {recorded}. That record is not there, and the decider chose another ({chosen}). "
            "Check that the app holds the record that the goal names.",
        )
    if _flips_it_back(step, control, goal):
        raise RunEnded(
            "stopped",
            "toggled_back",
            f"The recording turns this {step.role} {'on' if step.checked else 'off'}, as it already is, and the "
            f"decider chose to flip it ({chosen}). Say in the goal which way it should be.",
        )
    if _does_more(step, control, question):
        raise RunEnded(
            "stopped",
            "riskier_step",
            f"The recording has: {recorded}. In its place the decider chose a step that may not be undone ({chosen}). "
            "If the goal means that, run the test with `--replay record`.",
        )


def _is_in_other_row(step: RecordedStep, control: Control, goal: Goal) -> bool:
    if not control.row or not _is_alike(step, control, goal):
        return False
    naming, cells = Naming(goal), (label_of(control), *control.row)
    for cell in step.row:
        parts = naming.parts(without_wildcards(cell, goal.inputs))
        numbers = list(filter(has_digit, parts))
        if step.zone == "dialog":  # It may stop naming its record, but must not give another's number.
            shown = terms(" ; ".join(control.row))
            if any(map(has_digit, shown)) and not set(numbers) <= set(shown):
                return True
        elif parts and not any(reads_as(cell, each, goal.inputs) for each in cells):
            names = (" ".join(parts), *numbers)
            if not any(record_grade(name, each) for name in names for each in cells):
                return True
    return False


def _is_namesake(step: RecordedStep, control: Control, question: Question) -> bool:
    """The label itself may be the record's name, as `bob` or `Order 5198` is."""
    inputs, naming = question.goal.inputs, Naming(question.goal)
    old, new = old_label(step, inputs), label_of(control)
    if any(has_digit(each) and each not in terms(new) for each in naming.parts(old)):
        return has_digit(new) and _without_numbers(old) == _without_numbers(new)
    is_a_record = Finder(question.screen.index, inputs.raw).is_record(control)
    return is_a_record and naming.has(old) and fold(old) in fold(new) and not record_grade(old, new)


def _without_numbers(label: str) -> list[str]:
    return [word for word in terms(label) if not has_digit(word)]


def _flips_it_back(step: RecordedStep, control: Control, goal: Goal) -> bool:
    """A box that only gained a word or two, and is already as recorded."""
    if step.checked is None or control.checked != step.checked:
        return False
    old, new = (terms(each) for each in (old_label(step, goal.inputs), label_of(control)))
    turning = phrases("negating", "switching_off")
    return _is_alike(step, control, goal) and turning.within(old) == turning.within(new)


def _does_more(step: RecordedStep, control: Control, question: Question) -> bool:
    """ "Cancel" is not "Cancel subscription", and "Details" is not "Delete"."""
    old, new = old_label(step, question.goal.inputs), label_of(control)
    if step.operation != "tap" or same_grade(old, new) or find(step, question.screen, question.goal.inputs):
        return False
    if declines(old) and mentions(old, new):
        return not is_harmless(new)
    return destroys(new) and (step.tier != "submit" or declines(old))


def _is_alike(step: RecordedStep, control: Control, goal: Goal) -> bool:
    """A refusal goes by the lowest grade."""
    old, new = old_label(step, goal.inputs), label_of(control)
    return resembles(step, control, goal.inputs) or mentions(old, new) or mentions(new, old)
