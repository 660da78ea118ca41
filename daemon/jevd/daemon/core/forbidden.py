"""What a goal or a run forbids. It covers every way to work a control, and no decider is offered any."""

from collections.abc import Iterable

from jevd.daemon.core.goal import Goal
from jevd.daemon.core.option import Option
from jevd.daemon.core.screen import Screen
from jevd.daemon.language.commands import Prohibition
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.meanings import means, other_names, stemmed, stems
from jevd.daemon.language.risk_words import declines, says
from jevd.daemon.language.selectors import Selector
from jevd.daemon.language.text import position_of
from jevd.daemon.matching.find import Finder
from jevd.daemon.matching.grades import mentions
from jevd.daemon.matching.kinds import is_marked_as_search
from jevd.protocol.screen import Control

_KEYS_THAT_PRESS = ("Enter", "Space")


def worked_by(option: Option, screen: Screen) -> list[Control]:
    """A key works what has the focus, and Enter in a field also presses its form's first submit button."""
    control = option.control
    key = "Enter" if option.operation == "enter" else option.text or "" if option.operation == "key" else None
    if key is None:
        return [each for each in (control, option.to) if each]
    control = control or next((each for each in screen.controls if each.focused), None)
    if control is None or (key.rpartition("+")[2] not in _KEYS_THAT_PRESS and control.role != "textfield"):
        return [control] if control and key not in ("Tab", "Shift+Tab", "Escape") else []
    if not key.endswith("Enter") or (control.value is None and control.checked is None):
        return [control] if key not in ("Tab", "Shift+Tab", "Escape") else []
    return [control, *sent_by_enter(control, screen)]


def sent_by_enter(field: Control, screen: Screen) -> list[Control]:
    """Without a form's own button, a script may send it as any button beside it would."""
    form = screen.form_of(field)
    if submits := [each for each in form if each.submits]:
        return submits[:1]
    is_a_search = is_marked_as_search(field)
    beside = form or [each for each in screen.controls if each.form is None and not each.covered]
    return (
        []
        if is_a_search
        else [each for each in beside if each.role == "button" and not _is_of_another_row(each, field)]
    )


def _is_of_another_row(button: Control, field: Control) -> bool:
    return button.zone != field.zone or (bool(button.row) and not button.form and button.row != field.row)


def matches_any(patterns: Iterable[str], option: Option, screen: Screen) -> bool:
    """For a run's `risk` patterns."""
    if not patterns:
        return False
    names = [name for each in worked_by(option, screen) for name in (each.label, each.key, each.hint) if name]
    names += [option.text or ""] * (option.operation == "select")
    return any(mentions(pattern, name) for pattern in patterns for name in names)


class Forbidden:
    """The prohibitions of one goal, on one screen."""

    def __init__(self, goal: Goal, screen: Screen) -> None:
        self._bans = goal.parsed.forbidden
        self._inputs = goal.inputs
        self._screen = screen
        self._finder = Finder(screen.index, goal.inputs.raw)

    def clause_against(self, option: Option) -> str | None:
        """As the goal words it."""
        if not self._bans:
            return None
        worked = worked_by(option, self._screen)
        own = {"select": option.text, "key": option.text, "enter": "Enter"}.get(option.operation)
        if option.control is None and option.operation in ("back", "reload"):
            own = option.operation
        for clause, ban in self._bans:
            if option.operation == "drag" and means(ban.verb, "same.drag"):
                if ban.about is None or any(self._covers(Prohibition(about=ban.about), each) for each in worked):
                    return self._inputs.shown(clause.written)
                continue
            # A prohibition on a field is one on changing it, which Enter does not.
            by_enter = worked[1:] if option.operation == "enter" else worked
            if any(self._covers(ban, each) for each in by_enter) or (
                own and self._covers(ban, Control("", "option", own))
            ):
                return self._inputs.shown(clause.written)
        return None

    def _covers(self, ban: Prohibition, control: Control) -> bool:
        label = control.label or control.hint or control.key or ""
        is_negated = phrases("negating").within(terms(control.label))
        if is_negated and not (ban.about and phrases("negating").within(terms(ban.about.written))):
            return False  # "Don't save" is how not to save
        if ban.verb and not self._does(ban.verb, control, label):
            return False
        return ban.about is None or any(self._names(each, control, label, ban) for each in ban.about)

    @staticmethod
    def _does(verb: str, control: Control, label: str) -> bool:
        agrees = control.zone == "dialog" or says(label, "agreeing") or phrases("agreeing").starts(terms(label))
        if agrees and means(verb, "same.confirm") and not declines(label):
            return True
        is_sent = control.submits and means(verb, "same.send") and control.zone != "search"
        said = (stemmed(each) for each in (label, control.hint or "") if each)
        verbs = [stemmed(each) for each in (verb, *other_names(verb, "forbidden_alike"))]
        return is_sent or any(position_of(each, words) is not None for words in said for each in verbs)

    def _names(self, selector: Selector, control: Control, label: str, ban: Prohibition) -> bool:
        if selector.kind == "it" or (ban.verb and not selector.name):
            return bool(ban.verb)
        wanted, own = stems(self._inputs.raw(selector.name)), stems(f"{label} ; {control.hint or ''}")
        is_by_its_sign = not wanted and selector.name.strip() == label.strip() != ""
        if selector.noun and not selector.noun_is_sure and not self._finder.places.subject.is_vouched_for(selector):
            return False
        is_named = is_by_its_sign or (bool(wanted) and wanted <= own | stems(" ; ".join(control.row)))
        is_itself = bool(ban.verb or is_by_its_sign or wanted & own or control.checked is not None)
        return is_named and is_itself and bool(self._finder.places.grade(selector.places, control))
