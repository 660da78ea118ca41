"""Steps towards a control that is not on the screen yet. None of them commits anything."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from jevd.daemon.core.risk import is_unknown, tier_of
from jevd.daemon.core.screen import name_of
from jevd.daemon.core.words import stems
from jevd.daemon.deciders.local import names
from jevd.daemon.deciders.local.matching import Match, best_of, find
from jevd.daemon.deciders.local.places import is_vouched_for, place_fit, row_fit
from jevd.daemon.deciders.local.references import Reference, records
from jevd.daemon.deciders.local.scene import EDITS, Act, Missing, Scene
from jevd.daemon.deciders.local.vocabulary import ACTIONS, holds_words, starts, whole, without_article
from jevd.protocol.requests import Risk
from jevd.protocol.screen import Control

_MORE = ("more", "actions", "options", "menu", "⋮", "⋯", "…", "...")
_MOST_HOVERS = 5
_MOST_REVEALS = 12


def leads_somewhere(control: Control) -> bool:
    return control.checked is None and control.role not in ("textfield", "slider", "file", "dropdown")


def opens_on_hover(control: Control) -> bool:
    return control.role == "menuitem" and control.hoverable and control.expanded is not None


def step_to(scene: Scene, match: Match | None) -> Act | None:
    """A tap that the clause did not spell out, so it is never made on a control that is known to write."""
    if match is None or scene.did("tap", match.control) or _would_lose_edits(scene, match.control):
        return None
    act = match.act(scene, "tap", completes=False)
    if not isinstance(act, Act):
        return None
    is_submit = tier_of(act.option, scene.screen, Risk()) == "submit"
    return None if is_submit and not is_unknown(act.option, scene.screen, Risk()) else act


def _would_lose_edits(scene: Scene, control: Control) -> bool:
    """If it left a half-edited form, the goal's "save" would save some other record without the edits."""
    if not control.href or control.href.partition("#")[0] == (scene.screen.url or "").partition("#")[0]:
        return False
    for step in reversed(scene.question.history):
        field = step.option.control
        if step.screen.url != scene.screen.url or step.option.operation == "enter" or (field and field.submits):
            break
        if step.option.operation in EDITS and field and field.form and field.zone != "search":
            return True
    return False


def to_collection(scene: Scene, readings: Iterable[Reference], *, unless_there: bool = False) -> Act | None:
    """For "the user bob", the way to Users."""
    if scene.acted:
        return None
    for noun in dict.fromkeys(each.noun for each in readings if _names_a_kind(each)):
        if unless_there and stems(noun) & scene.index.topic:
            return None
        plurals = {f"{noun}s", f"{noun}es", f"{noun[:-1]}ies"} | ({noun} if noun.endswith("s") else set())
        plurals |= {"users"} if noun == "account" else set()
        match = find(scene, (Reference(each, "page") for each in sorted(plurals)), _is_navigation)
        if match and match.fit >= names.SAME_WORDS and not match.control.selected:
            return step_to(scene, match)
    return None


def _names_a_kind(reference: Reference) -> bool:
    """The "address" of "Save address" does not."""
    return (reference.noun.islower() or reference.noun.isalpha()) and not whole(ACTIONS, reference.name)


def _is_navigation(control: Control) -> bool:
    return control.role in ("link", "tab") or (control.zone in ("navigation", "drawer") and control.checked is None)


def has_opened(scene: Scene, phrase: str) -> bool:
    readings = list(records(phrase))
    return any(step.option.control and _is_named(scene, readings, step.option.control) for step in scene.acted)


def open_record(scene: Scene, phrase: str) -> Act | None:
    if has_opened(scene, phrase):
        return None
    readings = list(records(phrase))
    match = find(scene, readings, lambda each: leads_somewhere(each) and not starts(ACTIONS, each.label))
    if match and match.reference.noun and (way := to_collection(scene, [match.reference], unless_there=True)):
        return way
    return step_to(scene, match) if match else to_collection(scene, readings)


def _is_named(scene: Scene, readings: list[Reference], control: Control) -> bool:
    return any(names.record_fit(scene.raw(each.name), control.label) for each in readings)


def towards(scene: Scene, readings: Sequence[Reference]) -> Act | None:
    """Hovers over the row or menu that may hold the control, or opens the record that it belongs to."""
    placed = [each for each in readings if each.place]
    hoverable = [each for each in scene.screen.controls if each.hoverable and not scene.did("hover", each)]
    for control in hoverable:
        if any(_is_in_place(scene, each, control) for each in placed) and (option := scene.option(control, "hover")):
            return Act(option, names.PART, completes=False)
    more = (replace(each, name=name, kind="verb", in_row=True) for each in placed for name in _MORE)
    if not scene.acted and (match := find(scene, more, _opens_a_rows_menu)) and (act := step_to(scene, match)):
        return act
    for reference in placed:
        if not reference.in_row and (act := open_record(scene, reference.place)):
            return act
    if act := to_collection(scene, readings):
        return act
    menus = [each for each in hoverable if not each.row or each.zone]
    if not placed and len(menus) <= _MOST_HOVERS and menus and (option := scene.option(menus[0], "hover")):
        return Act(option, names.OTHER_NAME, completes=False)
    return None


def _opens_a_rows_menu(control: Control) -> bool:
    return control.role in ("button", "clickable") and not control.expanded


def _is_in_place(scene: Scene, reference: Reference, control: Control) -> bool:
    in_row = Reference(place=reference.place, in_row=True)
    return bool(place_fit(scene, in_row, control)) or _is_named(scene, list(records(reference.place)), control)


def explore(scene: Scene) -> Act | None:
    """Opens the next collapsed section or tab."""
    tried = {step.option.control.id for step in scene.own if step.option.control}
    for control in scene.screen.controls if len(tried) < _MOST_REVEALS else ():
        is_shut = control.expanded is False or (control.role == "tab" and not control.selected)
        is_shut |= control.expanded is None and holds_words(r"expand(?:able)?|collapsed|show more", name_of(control))
        if control.id not in tried and opens_on_hover(control) and (option := scene.option(control, "hover")):
            return Act(option, names.PART, completes=False)
        if is_shut and control.id not in tried and (act := step_to(scene, best_of(scene, [control]))):
            return act
    return None


def missing(scene: Scene, phrase: str, readings: Sequence[Reference], kind: str = "control") -> Missing:
    """Names the record where that is what is absent, and else the control."""
    for reference in readings:
        if not reference.place:
            continue
        named = [each for each in records(reference.place) if not each.noun or is_vouched_for(scene, each)]
        shown = (each for each in scene.screen.controls if each.row)
        if not any(row_fit(scene.raw(record.name), each) for each in shown for record in named):
            if reference.in_row or find(scene, [Reference(reference.name, "verb")]):
                return Missing(reference.place, "row", _sought(named))
            break
    return Missing(phrase, kind, _sought([each for each in readings if each.name and not each.place] or readings))


def _sought(readings: Sequence[Reference]) -> str:
    sure = (each for each in readings if each.noun_is_sure or (each.kind and each.name))
    name = next(sure, readings[0]).name
    return name if whole(r"(?-i:The) .*", name) else without_article(name)
