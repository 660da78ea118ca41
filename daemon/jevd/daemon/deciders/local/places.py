"""Whether a control belongs to the record or section that a clause names."""

import re
from functools import lru_cache

from jevd.daemon.core.screen import name_of
from jevd.daemon.core.words import stems
from jevd.daemon.deciders.local import names
from jevd.daemon.deciders.local.references import Reference, records
from jevd.daemon.deciders.local.scene import Scene
from jevd.daemon.deciders.local.vocabulary import PRONOUN, RECORD_NOUNS, VERB, whole, without_article
from jevd.protocol.screen import Control

_PARTS_OF_A_PAGE = r"section|panel|menu|tab|dialog|form|group|list|table|box|filter|page|drop-?down"
_ON_ITS_PAGE = 0.8


def is_vouched_for(scene: Scene, reference: Reference) -> bool:
    """Whether the noun says what the record is. If not, "Support leads" would be read as the "leads" called Support."""
    noun = reference.noun
    if reference.noun_is_sure or whole(rf"(?:{RECORD_NOUNS}|{_PARTS_OF_A_PAGE})s?|page|details", noun):
        return True
    return bool(stems(noun)) and stems(noun) <= scene.index.topic and not _is_in_a_heading(scene, reference)


def _is_in_a_heading(scene: Scene, reference: Reference) -> bool:
    """On the page of "Support leads", the word "leads" is in a heading only as part of that name."""
    both = stems(f"{scene.raw(reference.name)} {reference.noun}")
    return any(stems(heading) == both for heading in scene.index.headings) and not any(map(str.isdigit, "".join(both)))


def is_on_its_page(scene: Scene, record: str) -> bool:
    """Whether this is the record's own page. "Him" and "the user" are whoever's page it is."""
    noun = without_article(record)
    is_the_topic = noun != record and whole(r"(?-i:[a-z]+)", noun) and stems(noun) & scene.index.topic
    if whole(PRONOUN, record) or is_the_topic:
        return True
    named = [scene.raw(each.name) for each in records(record) if not each.noun or is_vouched_for(scene, each)]
    return any(names.record_fit(name, heading) for name in named for heading in scene.index.headings[:4])


def row_fit(name: str, control: Control) -> float:
    best = 0.0
    for number, cell in enumerate(control.row):
        fit = names.record_fit(name, cell)
        if not fit and control.label and control.label in cell and names.fold(name) in names.fold(cell):
            fit = min(names.record_fit(name, cell[: cell.index(control.label)]), names.PART)
        # In a later column, "Bob" is somebody's first name and not the user bob.
        if fit == names.SAME_WORDS and number > 1 and name.islower():
            fit = 0
        best = max(best, fit)
    return best


def place_fit(scene: Scene, reference: Reference, control: Control) -> float:
    best = 0.0
    for parts in _ways_to_name(reference.place):
        fits = (_part_fit(scene, reference, part, control, alone=len(parts) == 1) for part in parts)
        first = next(fits)
        best = max(best, first and min([first, *fits]))
    return best


@lru_cache(maxsize=256)
def _ways_to_name(place: str) -> list[list[tuple[Reference, ...]]]:
    """As one name, or as several that are all in the row: "Chen Wei and Finance"."""
    parts = re.split(r",? (?:and|from|in|of|with) |, ", place)
    ways = (
        [[place], parts]
        if len(parts) > 1 and all(parts) and not any(whole(VERB, each) for each in parts)
        else [[place]]
    )
    return [[tuple(records(part)) for part in way] for way in ways]


def _part_fit(
    scene: Scene, reference: Reference, readings: tuple[Reference, ...], control: Control, alone: bool
) -> float:
    best = 0.0
    for record in readings:
        name = scene.raw(record.name)
        fit = row_fit(name, control)
        if not fit and _came_from_its_row(scene, name, control):
            fit = _ON_ITS_PAGE
        if not fit and alone and not reference.in_row:
            fit = _around_fit(scene, name, control)
        if fit > best and (not record.noun or not alone or is_vouched_for(scene, record)):
            best = fit
    return best


def _came_from_its_row(scene: Scene, name: str, control: Control) -> bool:
    """It is in the menu that this clause opened from the record's row."""
    if not scene.own or not (steps := scene.acted):
        return False
    opener = steps[-1].option.control
    is_from_the_row = opener is not None and bool(row_fit(name, opener)) and steps[-1].screen.url == scene.screen.url
    return is_from_the_row and all(each.id != control.id for each in steps[-1].screen.controls)


def _around_fit(scene: Scene, name: str, control: Control) -> float:
    """The control stands under that heading, or on the record's own page."""
    captions = (control.section or "", *control.row[:1])
    if any(names.fold(each).rstrip(":").removeprefix("by ") == names.fold(name) for each in captions if each):
        return names.PART
    opened = (step.option.control for step in scene.own if step.option.operation in ("tap", "hover"))
    if any(each and any(names.record_fit(name, text) for text in (name_of(each), *each.detail)) for each in opened):
        return _ON_ITS_PAGE
    if any(names.record_fit(name, heading) for heading in scene.index.headings[:4]):
        in_another_row = control.role in ("button", "link") and len(control.row) > 1 and not control.form
        return 0 if in_another_row else _ON_ITS_PAGE
    return 0
