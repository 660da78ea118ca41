"""How much an option risks: its tier."""

from itertools import dropwhile
from typing import Literal

from jevd.daemon.core.forbidden import matches_any, worked_by
from jevd.daemon.core.operations import OPERATIONS
from jevd.daemon.core.option import Option
from jevd.daemon.core.screen import Screen, name_of
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.risk_words import declines, destroys, holds, is_harmless, says, searches_or_signs_in, writes
from jevd.daemon.matching.kinds import is_marked_as_search
from jevd.protocol.literals import Tier
from jevd.protocol.requests import Risk
from jevd.protocol.screen import Control

_HARMLESS_KEYS = ("Tab", "Escape", "Arrow", "Page", "Home", "End")
_NAVIGATION_ZONES = ("navigation", "appbar", "drawer")

Effect = Literal["writes", "harmless", "unknown"]


def tier_of(option: Option, screen: Screen, risk: Risk) -> Tier:
    """From the user's patterns, the wording and the structure. What code cannot tell is taken for a submit."""
    if _effect_of(option, screen, risk) != "harmless":
        return "submit"
    return "tap" if (tier := OPERATIONS[option.operation].tier) == "submit" else tier


def is_unknown(option: Option, screen: Screen, risk: Risk) -> bool:
    """Whether it is a submit only because nothing shows it to be harmless. The gate may lower such a one."""
    return _effect_of(option, screen, risk) == "unknown"


def _effect_of(option: Option, screen: Screen, risk: Risk) -> Effect:
    traits, worked = OPERATIONS[option.operation], worked_by(option, screen)
    if traits.does != "looks" and matches_any(risk.submit, option, screen):
        return "writes"
    if traits.does != "presses":
        return "harmless"
    key = (option.text or "").rpartition("+")[2] if option.operation == "key" else ""
    if key.startswith(_HARMLESS_KEYS):
        return "harmless"
    if not worked or key not in ("", "Enter", "Space"):
        return "unknown" if key else "harmless"  # a page may give any key any meaning
    control = worked[0]
    if traits.tier == "submit":
        return "writes"
    if (option.operation != "enter" and key != "Enter") or control.role != "textfield":
        return _effect_of_pressing(worked[-1] if worked[-1].submits else control, screen)
    if worked[-1].submits:
        return _effect_of_pressing(worked[-1], screen)
    form = screen.form_of(control) or [control]
    return "harmless" if _is_sign_in(form) or _is_search(form) else "writes"


def _effect_of_pressing(control: Control, screen: Screen) -> Effect:
    if control.role in ("textfield", "dropdown", "tab", "option"):
        return "harmless"
    names, form = _names_of(control), screen.form_of(control)
    if any(map(destroys, names)):
        return "writes"
    if control.role == "link" and control.zone != "dialog":
        return "harmless"
    if control.submits and (_is_sign_in(form) or _is_search(form)):
        return _effect_of_asking(names, form)
    if any(map(writes, names)):
        return "writes"
    if any(map(searches_or_signs_in, names)):
        return "harmless"
    if control.zone == "dialog":
        is_an_answer = control.expanded is None or control.submits  # and no picker of one of its settings
        return _effect_of_answering(names) if is_an_answer else "unknown"
    if control.submits or (_ends_form(control, form) and _effect_of_answering(names) == "writes"):
        return "writes"
    if any(map(declines, names)):
        # On a record, Cancel or a cross may well cancel or delete it.
        return "unknown" if control.row and not (control.zone or form) else "harmless"
    if any(says(name, "agreeing") for name in names):
        return "unknown"
    return "harmless" if any(map(is_harmless, names)) or _navigates(control, screen) else "unknown"


def _names_of(control: Control) -> list[str]:
    """A sign says little, so its tooltip and its key are read too."""
    names = (control.label,) if terms(control.label) else (control.label, control.hint, control.key)
    return [name for name in names if name]


def _effect_of_asking(names: list[str], form: list[Control]) -> Effect:
    """For the button of a form that looks like a search or a sign-in. A form to sign up can look just so."""
    if any(says(name, "submitting") for name in names):
        return "harmless"
    if any(writes(name) or holds(name, "altering") for name in names):
        return "writes"
    is_known = any(is_harmless(name) or says(name, "agreeing") for name in names)
    return "harmless" if is_known or _is_search(form) else "unknown"


def _effect_of_answering(names: list[str]) -> Effect:
    """A dialog or a form is confirmed by anything but declining. "Close preview" may decline, or close something."""
    if any(map(declines, names)):
        return "harmless"
    return "unknown" if any(phrases("declining").starts(terms(name)) for name in names) else "writes"


def _ends_form(control: Control, form: list[Control]) -> bool:
    """A form with no submit button of its own, as in Flutter, is sent by the buttons after its last field."""
    if control.role != "button" or any(each.submits for each in form) or _is_sign_in(form) or _is_search(form):
        return False
    fields = [place for place, each in enumerate(form) if each.value is not None or each.checked is not None]
    return bool(fields) and form.index(control) > fields[-1]


def _navigates(control: Control, screen: Screen) -> bool:
    return control.zone in _NAVIGATION_ZONES or control.expanded is not None or _is_page_number(control, screen)


def _is_page_number(control: Control, screen: Screen) -> bool:
    """One of a run of numbers with Next or Previous beside it. Without those it may be a rating."""
    if not control.label.isdigit():
        return False
    place = screen.controls.index(control)
    sides = (screen.controls[place:], screen.controls[place::-1])
    beside = (next(dropwhile(lambda each: each.label.isdigit(), side), None) for side in sides)
    return any(says(name, "paging") for each in beside if each for name in _names_of(each))


def _is_sign_in(form: list[Control]) -> bool:
    return [each.secret for each in form if each.role == "textfield"] == [False, True]


def _is_search(form: list[Control]) -> bool:
    fields = [each for each in form if each.role == "textfield"]
    return len(fields) == 1 and (
        is_marked_as_search(fields[0]) or phrases("searching").within(terms(name_of(fields[0])))
    )
