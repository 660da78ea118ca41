"""Giving and taking: "add the mug to the cart", "remove bob from Support", "make bob staff", "remove her email"."""

from collections.abc import Iterator

from jevd.daemon.core.screen import name_of
from jevd.daemon.deciders.local.choose import has_state, set_state
from jevd.daemon.deciders.local.fill import type_into
from jevd.daemon.deciders.local.forms import then_sent
from jevd.daemon.deciders.local.outcomes import Act, Missing, Outcome
from jevd.daemon.deciders.local.press import tap
from jevd.daemon.deciders.local.reveal import absent, is_on_its_page, open_record, towards
from jevd.daemon.deciders.local.routines.two_lists import wishes_of
from jevd.daemon.deciders.local.scene import Scene, leads_somewhere
from jevd.daemon.language import commands as to
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.meanings import means, other_names
from jevd.daemon.language.selectors import Phrase, Place, Selector, any_of
from jevd.daemon.matching.grades import Grade
from jevd.daemon.matching.kinds import VERB
from jevd.daemon.matching.rows import goes_by_its_row
from jevd.protocol.screen import Control


def give(scene: Scene, command: to.Give) -> Outcome:
    what, whom = command.what, command.whom
    button = Phrase(command.verb, tuple(_buttons(command)))
    if found := scene.find(button, lambda each: leads_somewhere(each) and (command.gives or _keeps_the_record(each))):
        return tap(scene, found)
    if (whom is None or is_on_its_page(scene, whom)) and (changed := _set_property(scene, command)):
        return changed
    if way := (towards(scene, button) if button.readings else None) or _to_the_owner(scene, command):
        return way
    lost = absent(scene, Place("in", what)) if whom and not what.is_pronoun and scene.screen.index.rows.lists else None
    wording = " ".join(
        each for each in (command.verb, what.plainest().name if whom is None else whom.plainest().name) if each
    )
    return lost or Missing(wording, "button")


def _buttons(command: to.Give) -> Iterator[Selector]:
    """ "Add to cart" in the mug's row, or "Remove" in bob's row on the page of Support."""
    if command.whom is None or not command.verb:
        return
    in_row = (Place("in", command.what),)
    verbs = dict.fromkeys((command.verb, *other_names(command.verb)))
    for where in command.whom:
        if where.name and not where.noun:
            places = (*in_row, *where.places)
            labels = (
                each for verb in verbs if terms(verb) for each in (f"{verb} {where.name}", f"{where.name} {verb}")
            )
            yield from (Selector(each, "button", places=places) for each in labels)
    if not command.gives:
        yield Selector(command.verb, VERB, places=(*in_row, Place("in", command.whom)))


def _keeps_the_record(control: Control) -> bool:
    """To take bob out of a list is not to delete him."""
    said = terms(f"{name_of(control)} ; {control.hint or ''}")
    deletes = phrases("same.delete").within(phrases("keeps_the_record").removed_from(said))
    return not deletes and (phrases("keeps_the_record").within(said) or means(control.label, "keeps_the_record"))


def _set_property(scene: Scene, command: to.Give) -> Outcome | None:
    """Ticks, unticks or clears it. A clause that says whose it is asks for the record to be written."""
    names = [each.name for each in command.what if each.name and not (each.noun or each.places)]
    names += [" ".join(phrases("rights").removed_from(terms(each))) for each in names if "{" not in each]
    names += [other for each in names if means(each, "same.active") for other in other_names(each)]

    def accept(control: Control) -> bool:
        is_filled = (
            not command.gives and control.role == "textfield" and (bool(control.value) or scene.did("fill", control))
        )
        return (has_state(control) and not goes_by_its_row(control) and not control.columns) or is_filled

    label = any_of([each for each in names if each])
    found = scene.find(label, accept, Grade.GAINED_WORDS)
    found = found or scene.find(
        any_of([f"{each} {more}" for each in names for more in phrases("rights").written]), accept, Grade.NEARLY
    )
    if found is None:
        return None
    outcome = set_state(scene, found, command.gives) if has_state(found.control) else type_into(scene, found, "")
    return then_sent(scene, outcome, found.control) if command.whom else outcome


def _to_the_owner(scene: Scene, command: to.Give) -> Act | None:
    """In "add bob to the Support group" the lists are on bob's own page, and so is the box of "make bob staff"."""
    owners = [each.record for each in wishes_of(command) if each.record and each.list_name]
    owners += (
        [command.whom] if command.whom and not means(command.verb, "same.add", "keeps_the_record", "moving") else []
    )
    ways = (open_record(scene, each) for each in dict.fromkeys(owners) if not is_on_its_page(scene, each))
    return next(filter(None, ways), None)
