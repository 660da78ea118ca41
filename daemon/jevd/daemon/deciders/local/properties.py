"""A verb with no button of its own, about a field of a record: "grant him staff status", "remove her email"."""

from jevd.daemon.deciders.local import names
from jevd.daemon.deciders.local.choosing import has_state, set_state
from jevd.daemon.deciders.local.filling import type_into
from jevd.daemon.deciders.local.forms import then_sent
from jevd.daemon.deciders.local.matching import find
from jevd.daemon.deciders.local.places import is_on_its_page
from jevd.daemon.deciders.local.reaching import open_record
from jevd.daemon.deciders.local.references import Reference
from jevd.daemon.deciders.local.scene import Outcome, Scene
from jevd.daemon.deciders.local.vocabulary import GIVING, TAKING, pattern, splits, whole, without_article


def by_verb(scene: Scene, verb: str, rest: str) -> Outcome | None:
    if not rest or not whole(rf"{GIVING}|{TAKING}", verb):
        return None
    owned = splits(" (?:to|from|for|of) ", rest) + [(name, record) for record, name in splits("['’]s ", rest)]
    outcomes = (set_property(scene, name, record, not whole(TAKING, verb)) for name, record in owned or [(rest, "")])
    return next(filter(None, outcomes), None)


def set_property(scene: Scene, name: str, record: str, on: bool) -> Outcome | None:
    """Ticks, unticks or clears it. A clause that says whose it is asks for the record to be written."""
    if record and not is_on_its_page(scene, record):
        return open_record(scene, record)
    label = without_article(name)
    readings = [Reference(label), Reference(pattern(r" (?:rights|access|privileges|flag|status)$").sub("", label))]
    match = find(scene, readings, lambda each: not each.row and (has_state(each) or (not on and bool(each.value))))
    if match is None and scene.did("fill"):
        match = find(scene, readings, lambda each: scene.did("fill", each))
    if match is None or match.fit < names.MORE_WORDS or match.control.role == "dropdown":
        return None
    outcome = set_state(scene, match, on) if has_state(match.control) else type_into(scene, match, "")
    return then_sent(scene, outcome, match.control) if record else outcome
