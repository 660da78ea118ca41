"""What an app asks before it carries a step out, and whether the question is about the record that was meant."""

from collections.abc import Sequence

from jevd.daemon.core.decision import Taken
from jevd.daemon.core.operations import LOOKS
from jevd.daemon.core.screen import Screen
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.meanings import stems
from jevd.daemon.language.risk_words import destroys, writes
from jevd.daemon.language.text import fold, has_digit
from jevd.daemon.language.tokens import tokens_of
from jevd.daemon.matching.grades import has_text
from jevd.daemon.matching.rows import Row

ASKING_ZONES = ("dialog", "sheet")
# The keys that a target gives the two answers to a system's request, whatever their labels.
ALLOW_PERMISSION, DENY_PERMISSION = "allow_permission", "deny_permission"
_MOST_STEPS_FROM_ROW = 3  # its menu, an entry of that, and one more


def is_a_question(text: str) -> bool:
    return "?" in fold(text) or phrases("asking").within(terms(text))


def question_on(screen: Screen, before: Screen) -> list[str]:
    """The texts of a dialog, or all the new texts if one of them asks something."""
    buttons = {each.label for each in screen.controls}
    shown = [each for each in screen.texts if not each.covered and each.text not in buttons]
    in_dialog = [each.text for each in shown if each.zone in ASKING_ZONES]
    in_dialog += (
        cell for each in screen.controls if each.zone in ASKING_ZONES for cell in each.row if cell not in buttons
    )
    if in_dialog:
        return list(dict.fromkeys(in_dialog))
    old = {each.text for each in before.texts}
    new = [each.text for each in shown if each.text not in old]
    return (
        new
        if any(is_a_question(each) and (destroys(each) or phrases("asking").within(terms(each))) for each in new)
        else []
    )


def other_record_asked_about(screen: Screen, history: Sequence[Taken]) -> str | None:
    """The name of the record that was worked on, if the question that came up is about another."""
    steps = [step for step in history if step.option.operation not in LOOKS][-_MOST_STEPS_FROM_ROW:]
    for step in reversed(steps):
        control = step.option.control
        if control is None or control.zone in ASKING_ZONES or step.option.operation != "tap":
            return None
        row = step.screen.index.row_of(control)
        if row is not None and row.group is not None and control.zone != "menu":
            asked = question_on(screen, steps[-1].screen)
            is_a_form = any(
                each.zone in ASKING_ZONES and each.role in ("textfield", "dropdown") for each in screen.controls
            )
            asks = any(is_a_question(each) or (destroys(each) and not is_a_form) for each in asked)
            return _meant_if_other(asked, row, step.screen) if asks else None
    return None


def _meant_if_other(asked: list[str], row: Row, before: Screen) -> str | None:
    rows = before.index.rows
    own = rows.naming(row)
    if not own:
        return None
    others = [name for each in rows.all if each.group == row.group and each is not row for name in rows.naming(each)]
    cells = [cell for cell, _ in row.data]
    named = [name for name in others if name not in own and any(has_text(each, name, any_case=True) for each in asked)]
    for name in sorted(named, key=len, reverse=True):  # "Report (copy)" has "Report" in it, and the other way round
        if not any(has_text(each, name, any_case=True) for each in own):
            asked = [fold(each).replace(fold(name), " ") for each in asked]
    if any(has_text(each, name, any_case=True) for each in asked for name in _ways_to_name(own)):
        return None
    return own[0] if named or any(_names_some_record(each, cells, before) for each in asked) else None


def _ways_to_name(names: list[str]) -> list[str]:
    return [*names, *(word for name in names for word in terms(name) if has_digit(word) and len(word) > 1)]


def _names_some_record(text: str, cells: list[str], before: Screen) -> bool:
    """ "Delete ann?" does, and "Delete this user?" does not."""
    tokens, known = tokens_of(text), stems(" ; ".join(cells)) | before.index.topic
    if not is_a_question(text):
        return False
    if any(each.kind == "quote" and not stems(each.text) <= known and not writes(each.text) for each in tokens):
        return True
    question = terms(next(part for part in fold(text).split("?")).rpartition(". ")[2])
    if any(has_digit(word) and len(word) > 2 and not stems(word) <= known for word in question):
        return True
    if phrases("pointing").within(question) or not phrases("same.delete").within(question):
        return False
    left = phrases("question_words", "record_nouns", "same.delete", "fillers").removed_from(question)
    return any(not stems(word) <= known and not word.isdigit() for word in left) and not stems(" ".join(left)) & known
