"""Steps towards what a clause names and the screen does not show yet. None of them commits anything.

Looking for a control never follows a link. A link is followed only to the record, list or screen that the goal names.
"""

from dataclasses import replace

from jevd.daemon.core.operations import EDITS
from jevd.daemon.core.risk import is_unknown, tier_of
from jevd.daemon.deciders.local.outcomes import Act, Holds, Missing, Outcome
from jevd.daemon.deciders.local.scene import Found, Scene, leads_somewhere
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.meanings import means, singular
from jevd.daemon.language.selectors import Phrase, Place, Selector, named
from jevd.daemon.language.text import is_unspaced
from jevd.daemon.matching.grades import Grade
from jevd.daemon.matching.rows import is_an_action
from jevd.protocol.requests import Risk
from jevd.protocol.screen import Control

_MOST_HOVERS = 5
_MOST_TOOLTIPS = 16


def opens_on_hover(control: Control) -> bool:
    return control.role == "menuitem" and control.hoverable and control.expanded is not None


def unfold(scene: Scene, submenu: Found) -> Outcome:
    """A click may close the whole menu, so it comes only after a hover has done nothing."""
    if not scene.did("hover", submenu.control):
        return scene.act(submenu, "hover", completes=False)
    before = {each.id for each in scene.own[0].screen.controls}
    fresh = [each for each in scene.screen.controls if each.id not in before]
    if submenu.control.role == "menuitem":  # the rest of the page may still be arriving
        fresh = [each for each in fresh if each.zone in ("menu", "navigation") or each.role in ("menuitem", "link")]
    is_open = (
        submenu.control.expanded or len(fresh) > 1 or any(each.role != "clickable" for each in fresh)
    )  # no tooltip
    return Holds(submenu.grade) if is_open else scene.act(submenu, "tap")


def step_to(scene: Scene, found: Found | None) -> Act | None:
    """A tap that the clause did not spell out, so it is never made on a control that is known to write."""
    if (
        found is None
        or found.control.submits
        or scene.did("tap", found.control)
        or _would_lose_edits(scene, found.control)
    ):
        return None
    act = scene.act(found, "tap", completes=False)
    if not isinstance(act, Act):
        return None
    is_submit = tier_of(act.option, scene.screen, Risk()) == "submit"
    return None if is_submit and not is_unknown(act.option, scene.screen, Risk()) else replace(act, only_reveals=True)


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


def to_collection(scene: Scene, noun: str) -> Act | None:
    """For "the user bob", the way to Users, unless this screen is about users."""
    if scene.acted or not noun or scene.places.subject.is_topic(noun):
        return None
    found = scene.find(named(noun, "screen"), _is_navigation, Grade.NEARLY)
    if found is None or found.control.selected:
        return None
    return step_to(scene, found) if _is_plural(found.control.label) or is_unspaced(found.control.label[-1]) else None


def _is_plural(name: str) -> bool:
    return any(singular(last) != last for last in terms(name)[-1:])


def to_its_collection(scene: Scene, record: Phrase) -> Act | None:
    def names_a_kind(selector: Selector) -> bool:
        is_cut_from_a_name = is_unspaced(selector.noun[:1]) and is_unspaced(selector.name[:1]) and not selector.quoted
        is_one = singular(selector.noun.lower()) == selector.noun.lower()  # "the Drafts folder" is no draft
        return (
            bool(selector.name)
            and is_one
            and not (is_an_action(selector.name) or is_cut_from_a_name or selector.places)
        )

    return next(filter(None, (to_collection(scene, each.noun) for each in record if names_a_kind(each))), None)


def _is_navigation(control: Control) -> bool:
    return control.role in ("link", "tab") or (control.zone in ("navigation", "drawer") and control.checked is None)


def is_on_its_page(scene: Scene, record: Phrase) -> bool:
    """ "Him" and "the user" are whoever's page it is."""
    plain = record.plainest()
    is_the_topic = not plain.quoted and plain.name != record.written and not plain.noun and plain.name.islower()
    return (
        record.is_pronoun
        or (is_the_topic and scene.places.subject.is_topic(plain.name))
        or any(map(scene.places.subject.is_on, record))
    )


def open_record(scene: Scene, record: Phrase) -> Act | None:
    """For a verb whose object it is, and whose button its row does not have."""
    if way := to_its_collection(scene, record):
        return way
    if any(
        step.option.control and step.option.control.id not in _ways_there(step.screen.controls) for step in scene.acted
    ):
        return None
    found = scene.find(record, lambda each: leads_somewhere(each) and not is_an_action(each.label), Grade.PART)
    if found is None or (found.control.role == "link" and not found.control.href):
        return None
    row = scene.screen.index.row_of(found.control)
    has_buttons = row is not None and any(each.role == "button" and each is not found.control for each in row.controls)
    return None if has_buttons and found.control.role == "link" else step_to(scene, found)


def _ways_there(controls: tuple[Control, ...]) -> set[str]:
    """A clause opens one record at most, though it may go to its list first."""
    return {each.id for each in controls if _is_navigation(each) and (not each.columns or each.zone)}


def towards(scene: Scene, phrase: Phrase) -> Act | None:
    """Hovers over the row or menu that may hold the control, or unfolds the menu, section or tab that is named."""
    places = list(
        {place: None for selector in phrase for place in selector.places if place.relation in ("in", "beside", "under")}
    )
    for place in places:
        if act := _into_its_row(scene, place) or into(scene, Place("in", place.phrase)) or _drawer(scene, place):
            return act
    menus = [each for each in scene.screen.controls if each.hoverable and (not each.row or each.zone)]
    menus = sorted((each for each in menus if scene.option(each, "hover")), key=lambda each: each.role == "link")
    named = [each for each in menus if each.label and not each.label.islower()]
    # One with no label, or only that of its icon, may get its name from a tooltip.
    fresh = [
        each
        for each in menus
        if not scene.did("hover", each)
        and (len(named) <= _MOST_HOVERS if each in named else len(scene.own) < _MOST_TOOLTIPS)
    ]
    return _hover(scene, fresh[0]) if fresh and not places else None


def _drawer(scene: Scene, place: Place) -> Act | None:
    if scene.acted or not any(
        each.kind in ("sidebar", "navigation", "menu") and not each.name for each in place.phrase
    ):
        return None
    openers = [each for each in scene.screen.controls if means(each.label, "same.drawer") and not each.covered]
    return step_to(scene, scene.one_of(openers))


def _hover(scene: Scene, control: Control) -> Act | None:
    option = scene.option(control, "hover")
    return Act(option, Grade.PART, completes=False, only_reveals=True) if option else None


def _into_its_row(scene: Scene, place: Place) -> Act | None:
    rows = list(scene.places.rows_of(place.phrase, in_any_cell=place.relation == "beside"))
    if len(rows) != 1:
        return None
    for control in rows[0].controls:
        if control.hoverable and not scene.did("hover", control) and (act := _hover(scene, control)):
            return act
    menus = [each for each in rows[0].controls if each.role in ("button", "clickable") and _opens_a_menu(each)]
    return None if scene.acted else step_to(scene, scene.one_of(menus))


def _opens_a_menu(control: Control) -> bool:
    names = (control.label, control.hint or "")
    is_called_so = any(means(each, "more") or phrases("more").starts(terms(each)) for each in names)
    return not control.expanded and (is_called_so or (control.expanded is False and not terms(control.label)))


def into(scene: Scene, place: Place) -> Act | None:
    """Opens the menu, section, tab or screen of that name."""
    phrase = place.phrase.where(lambda each: each.name and not each.noun and each.kind != "row")
    menu = phrase.where(lambda each: each.kind in ("menu", "dropdown"))
    if scene.acted or (scene.places.is_there(place) and not (_is_folded(scene, phrase) or _is_closed(scene, menu))):
        return None

    def unfolds(control: Control) -> bool:
        return control.expanded is False or control.hoverable or (control.role == "tab" and not control.selected)

    found = scene.find(phrase, unfolds, Grade.NEARLY)
    if found and found.control.hoverable and not scene.did("hover", found.control):
        return _hover(scene, found.control)
    found = found or scene.find(menu, _may_open_a_menu, Grade.NEARLY)
    if found is None and place.relation == "in":  # a sidebar's group may not say that it folds
        found = scene.find(phrase, lambda each: each.role == "button" and _is_at_the_side(each), Grade.NEARLY)
    screen = phrase.where(lambda each: each.kind in ("screen", "tab") or (not each.kind and _is_plural(each.name)))
    return step_to(
        scene, found or scene.find(screen, lambda each: _is_navigation(each) and not each.columns, Grade.NEARLY)
    )


def _is_folded(scene: Scene, phrase: Phrase) -> bool:
    return scene.find(phrase, lambda each: each.expanded is False and each.value is None, Grade.NEARLY) is not None


def _is_closed(scene: Scene, menu: Phrase) -> bool:
    """What stands after its button may seem to be in it."""
    opener = scene.find(menu, _may_open_a_menu, Grade.NEARLY)
    touched = scene.last and scene.last.option.control
    is_open = any(each.zone == "menu" and "navigation" not in each.landmarks for each in scene.screen.controls)
    return opener is not None and not (
        is_open or opener.control.expanded or (touched and touched.id == opener.control.id)
    )


def _may_open_a_menu(control: Control) -> bool:
    return control.role in ("button", "clickable") or (control.role == "link" and not control.href)


def _is_at_the_side(control: Control) -> bool:
    return control.expanded is None and (control.zone in ("navigation", "drawer") or "sidebar" in control.landmarks)


def missing(scene: Scene, phrase: Phrase, kind: str = "control") -> Missing:
    """Names the row or the place where that is what is absent, and else the control."""
    placed = [each for each in phrase if each.places and each.name and not each.noun]
    for selector in sorted(placed, key=lambda each: len(each.name)):
        place = selector.places[-1]
        is_meant = any(each.kind or each.quoted for each in place.phrase) or place.relation == "beside"
        if is_meant or scene.find(named(selector.name)):
            return absent(scene, place) or Missing(selector.name, kind, selector.name)
    name = phrase.plainest().name if phrase.readings else phrase.written
    return Missing(name or phrase.written, kind, sought(phrase))


def absent(scene: Scene, place: Place) -> Missing | None:
    if scene.places.rows_of(place.phrase, in_any_cell=place.relation == "beside") or scene.places.is_there(place):
        return None
    kinds = {each.kind for each in place.phrase}
    kind = "row" if "row" in kinds or kinds == {""} else "place"
    return Missing(sought(place.phrase) or place.phrase.written, kind, sought(place.phrase))


def sought(phrase: Phrase) -> str:
    """The whole name. A part of it, as the 2 of "Option 2", would be found too soon."""
    for selector in phrase:
        for place in selector.places:
            if place.relation == "holding":
                return sought(place.phrase)
    # "Item 400" reads most plainly as a place in the list, which cannot be searched for.
    numbered = (each.name for each in phrase if each.name == phrase.written and each.name[-1:].isdigit())
    return (phrase.plainest().name or next(numbered, "")) if phrase.readings else ""
