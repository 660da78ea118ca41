"""Clauses that pick an entry or set a box."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from jevd.daemon.core.words import stems
from jevd.daemon.deciders.local import intents as to
from jevd.daemon.deciders.local import names
from jevd.daemon.deciders.local.matching import AMBIGUOUS, ARROWS, Match, best_of, find, goes_by_its_row
from jevd.daemon.deciders.local.pairs import by_words
from jevd.daemon.deciders.local.reaching import (
    leads_somewhere,
    missing,
    opens_on_hover,
    step_to,
    to_collection,
    towards,
)
from jevd.daemon.deciders.local.references import Reference, references
from jevd.daemon.deciders.local.scene import Act, Holds, Missing, Outcome, Scene
from jevd.daemon.deciders.local.vocabulary import (
    ACTIONS,
    LIST_JOINT,
    RECORD_NOUNS,
    splits,
    starts,
    whole,
    without_article,
)
from jevd.protocol.placeholders import literal
from jevd.protocol.screen import Control


def has_state(control: Control) -> bool:
    return control.checked is not None or (control.role in ("chip", "button") and control.selected is not None)


def is_dropdown(control: Control) -> bool:
    return control.role == "dropdown" or bool(control.choices)


def set_state(scene: Scene, match: Match, on: bool | None) -> Outcome:
    meant = (match.control, *match.rivals) if match.reference.every else (match.control,)
    wrong = [each for each in meant if bool(each.checked or (each.checked is None and each.selected)) != on]
    if match.confidence == AMBIGUOUS:
        # Which of them is meant is not known, so neither is whether it is set already.
        offered = (each for each in (match.control, *match.rivals) if scene.option(each, "toggle", "tap"))
        return replace(match, control=next(offered, match.control)).act(scene, "toggle", "tap")
    if not wrong:
        return Holds()
    return replace(match, control=wrong[0]).act(scene, "toggle", "tap", completes=len(wrong) == 1 or on is None)


def set_several(scene: Scene, phrase: str, on: bool) -> Outcome | None:
    """ "All groups", "both", or a list of rows that are all there."""
    boxes = [each for each in scene.screen.controls if each.row and each.checked is not None and goes_by_its_row(each)]
    if found := whole(r"(?:(?P<both>both)|all|everything|every)(?: of)?(?: them| (?:the )?(?P<noun>[\w-]+))?", phrase):
        noun = found["noun"]
        if noun and not (whole(rf"(?:{RECORD_NOUNS})s?", noun) or stems(noun) <= scene.index.topic):
            return None
        if not boxes or (found["both"] and len(boxes) != 2):
            return None
    else:
        items = [find(scene, references(each), has_state) for each in re.split(LIST_JOINT, phrase)]
        boxes = [each.control for each in items if each and not each.rivals]
        if len(boxes) < max(len(items), 2):
            return None
    return set_state(scene, Match(boxes[0], names.SAME_STEMS, Reference(every=True), tuple(boxes[1:])), on)


def choose(scene: Scene, intent: to.Choose) -> Outcome:
    readings = references(intent.phrase)
    if _has_opened_a_list(scene) and (
        picked := _from_open_list(scene, [intent.phrase, *(value for _, value in intent.pairs)])
    ):
        return picked
    fields = [(match, value) for field, value in intent.pairs if (match := _list_field(scene, field))]
    bare = without_article(intent.phrase)
    for field, value in (*by_words(bare), *((b, a) for a, b in splits(" ", bare, most=20)[-1:])):
        match = _list_field(scene, field)
        if match and match.fit >= names.SAME_WORDS and entries_named(scene, match.control, references(value)):
            fields.append((match, value))
    from_field = pick(scene, *max(fields, key=lambda each: each[0].fit)) if fields else None
    if from_field and not isinstance(from_field, Missing):
        return from_field

    boxed = find(scene, readings, has_state) or _in_group(scene, intent.pairs)
    other = find(scene, readings, leads_somewhere)
    if boxed and not (other and _means_the_other(scene, boxed, other)):
        way = to_collection(scene, [boxed.reference], unless_there=True)
        return way or set_state(scene, boxed, True)
    if from_field and not (other and other.reference.place):
        return from_field
    if not (other and other.control.role in ("option", "menuitem")) and (chosen := choose_anywhere(scene, readings)):
        return chosen
    if other:
        is_chosen = other.control.role == "option" and other.control.selected and not other.rivals and not scene.last
        leads_on = opens_on_hover(other.control) and isinstance(scene.upcoming, to.Tap | to.Choose)
        return Holds() if is_chosen else other.act(scene, "hover" if leads_on else "tap")
    closed = [each for each in scene.screen.controls if is_dropdown(each) and not each.choices and not each.covered]
    if len(closed) == 1 and not intent.pairs and not scene.acted and (only := best_of(scene, closed)):
        return pick(scene, only, intent.phrase)
    if _has_opened_a_list(scene) and intent.pairs:
        return Missing(intent.pairs[-1][1], "entry", intent.pairs[-1][1])
    several = set_several(scene, intent.phrase, True)
    return several or towards(scene, readings) or missing(scene, intent.phrase, readings, "entry")


def _has_opened_a_list(scene: Scene) -> bool:
    control = scene.acted[-1].option.control if scene.acted else None
    return control is not None and control.role not in ("link", "tab") and control.zone != "navigation"


def _means_the_other(scene: Scene, boxed: Match, other: Match) -> bool:
    """ "Select bob" ticks his row, unless the goal goes on to edit what only his own page has."""
    if not (boxed.control.row and boxed.control.row == other.control.row):
        return other.fit > boxed.fit
    match scene.upcoming:
        case to.Fill(pairs):
            return not any(
                find(scene, references(field), lambda each: each.role == "textfield" or is_dropdown(each))
                for field, _ in pairs
            )
        case to.Toggle(target):
            return not find(scene, references(target), has_state)
    return isinstance(scene.upcoming, to.Rename)


def _list_field(scene: Scene, field: str) -> Match | None:
    def has_a_list(control: Control) -> bool:
        unfolds = control.expanded is not None and control.role in ("textfield", "button")
        return is_dropdown(control) or unfolds or control.label in ARROWS

    return find(scene, references(field), has_a_list)


def _in_group(scene: Scene, pairs: to.Pairs) -> Match | None:
    """Radio buttons often stand after a caption that nothing ties them to."""
    for field, value in pairs:
        caption = stems(scene.raw(field))
        if caption and any(caption <= stems(text.text) for text in scene.screen.texts):  # noqa: SIM102
            if match := find(scene, references(value), lambda each: each.role in ("radio", "chip")):
                return match
    return None


def pick(scene: Scene, field: Match, value: str) -> Outcome:
    """Sets a dropdown, opening it first if its entries are not known."""
    control, readings = field.control, references(value)
    if control.choices:
        choices = entries_named(scene, control, readings)
        return select(scene, field, choices) if choices else Missing(value, "entry", among=control.choices)
    if (
        not scene.acted
        and not field.rivals
        and names.record_fit(scene.raw(value), control.value or "") >= names.SAME_WORDS
    ):
        return Holds()
    if control.expanded or control.covered or scene.acted:
        if picked := _from_open_list(scene, [value]):
            return picked
        if not control.covered or scene.acted:
            return Missing(value, "entry", value)
    if control.role == "textfield" and not control.read_only:
        return field.act(scene, "fill", text=scene.mask.value(value), completes=False)
    return step_to(scene, field) or field.act(scene, "tap", completes=False)


def _from_open_list(scene: Scene, values: Iterable[str]) -> Outcome | None:
    before = {each.id for each in scene.acted[-1].screen.controls} if scene.acted else None

    def is_entry(control: Control) -> bool:
        is_new = before is not None and control.id not in before and not is_dropdown(control)
        return control.role in ("option", "menuitem") or control.zone == "menu" or is_new

    match = find(scene, (each for value in values for each in references(value)), is_entry)
    if match is None:
        return None
    return set_state(scene, match, True) if match.control.role == "checkbox" else match.act(scene, "tap", "toggle")


def entries_named(scene: Scene, control: Control, readings: Sequence[Reference]) -> list[str]:
    """The entries that fit best. They are data and match as records do; a command matches by its words."""
    for reference in readings:
        if reference.place or reference.noun:
            continue
        if not reference.name:
            entries = [each for each in control.choices if not whole(r"\W*|(?:select|choose|please)\b.*", each)]
            if reference.ordinal is not None and reference.ordinal < len(entries) and entries:
                return [entries[reference.ordinal]]
            continue
        name = scene.raw(reference.name)
        fit = names.label_fit if starts(ACTIONS, name) else names.record_fit
        fits = [(fit(name, each) or names.record_fit(name, each), each) for each in control.choices]
        if best := max(each[0] for each in fits) if fits else 0:
            return list(dict.fromkeys(each for score, each in fits if score == best))
    return []


def select(scene: Scene, field: Match, choices: list[str]) -> Outcome:
    control = field.control
    if choices[0] in (control.value or "").split("\n") and len(choices) == 1 and not field.rivals:
        return Holds()
    texts = [literal(each) for each in choices]
    option = next((each for each in scene.index.options.get(control.id, []) if each.text in texts), None)
    if option is None:
        return Missing("", blocked=control)
    return Act(option, field.confidence if len(choices) == 1 else AMBIGUOUS, rivals=field.rivals)


def choose_anywhere(scene: Scene, readings: Sequence[Reference]) -> Outcome | None:
    """From whichever dropdown has such an entry."""
    found = {each.id: (each, entries_named(scene, each, readings)) for each in scene.screen.controls if each.choices}
    field = best_of(scene, [control for control, choices in found.values() if choices], names.SAME_STEMS)
    return select(scene, field, found[field.control.id][1]) if field else None
