"""Clauses whose verb should be a button: "save", "delete bob"."""

from dataclasses import replace
from urllib.parse import unquote

from jevd.daemon.core.search import shows, side_of
from jevd.daemon.deciders.local.answers import answer, closing_button
from jevd.daemon.deciders.local.choose import select, set_state
from jevd.daemon.deciders.local.forms import commit, sign_in_button, submit_button
from jevd.daemon.deciders.local.outcomes import Act, Holds, Missing, Outcome
from jevd.daemon.deciders.local.press import tap
from jevd.daemon.deciders.local.reveal import absent, is_on_its_page, open_record, sought, to_its_collection, towards
from jevd.daemon.deciders.local.scene import Found, Scene, leads_somewhere
from jevd.daemon.language import commands as to
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.meanings import means, other_names, stemmed, stems
from jevd.daemon.language.selectors import Phrase, Place, Selector
from jevd.daemon.language.text import has_digit
from jevd.daemon.matching.grades import Grade
from jevd.daemon.matching.kinds import VERB, opens_a_menu
from jevd.daemon.matching.parts import ON_TOP
from jevd.protocol.screen import Control


def verb_for(verb: str, *places: Place) -> Phrase:
    return Phrase(verb, (Selector(verb, VERB, places=places),))


def do(scene: Scene, command: to.Do) -> Outcome:
    verb, record = command.verb, command.record
    if scene.did("select"):
        return commit(scene, to.Commit())
    if means(verb, "same.download") and _has_followed_a_link_to_a_file(scene):
        return Holds(Grade.PART)
    is_just_this = record is None or _is_just_this(scene, verb, record)
    own_places = command.wording.readings[0].places if command.wording.readings else ()
    button = verb_for(verb, *own_places) if record is None or is_just_this else verb_for(verb, Place("in", record))
    wording = command.wording.where(lambda each: each.name and not each.noun and not each.kind)
    labelled = scene.find(wording, leads_somewhere)
    if record and not labelled and (way := to_its_collection(scene, record)):
        return way
    fitting = filter(None, (labelled, scene.find(button, leads_somewhere)))
    found = max(fitting, key=lambda each: each.grade, default=None) or sign_in_button(scene, button)
    if found is None and is_just_this and not own_places and means(verb, "same.save", "submitting"):
        found = submit_button(scene, saving=True)
    if found is None and record and means(verb, "same.delete") and scene.places.rows_of(record):
        found = _its_cross(scene, record)
    if found:
        return tap(scene, found)
    if record and means(verb, "agreeing") and (box := _box_that_agrees(scene, record)):
        return set_state(scene, box, True)
    if record and record.is_pronoun and means(verb, "agreeing", "same.confirm") and _is_asked(scene):
        return answer(scene, to.Answer(yes=True))
    if record and means(verb, "same.download") and not scene.acted and (link := _link_to_the_file(scene, record)):
        return scene.act(link, "tap", completes=False)
    if record and means(verb, "same.edit") and scene.acted and is_on_its_page(scene, record):
        return Holds(Grade.PART)
    if record and means(verb, "reopening") and (menu := scene.find(record, opens_a_menu, Grade.NEARLY)):
        return tap(scene, menu, opens=True)
    if act := _from_menu_of_actions(scene, command):
        return act
    if record and means(verb, "same.close") and (closing := _closes_the_dialog(scene, record)):
        return scene.act(closing, "tap")
    if way := towards(scene, button) or (open_record(scene, record) if record and not is_just_this else None):
        return way
    has_the_verb = scene.find(verb_for(verb), leads_somewhere) or scene.screen.index.rows.lists
    lost = absent(scene, Place("in", record)) if record and not is_just_this and has_the_verb else None
    return lost or Missing(command.wording.written or verb, "button", verb)


def _is_asked(scene: Scene) -> bool:
    return any(each.zone == "dialog" and not each.covered for each in scene.screen.controls)


def _its_cross(scene: Scene, record: Phrase) -> Found | None:
    """An icon of a cross takes its row away. A button that says "Close" does something else."""
    rows = scene.places.rows_of(record)
    names = [(each, each.label or each.hint or "") for row in rows for each in row.controls if each.role == "button"]
    return scene.one_of([each for each, name in names if not name.istitle() and means(name, "drawn.cross")], Grade.KEY)


def _box_that_agrees(scene: Scene, to_what: Phrase) -> Found | None:
    """ "Accept the terms" ticks "I agree to the terms of service"."""
    wanted = stems(" ".join(phrases("fillers").removed_from(terms(scene.raw(to_what.written)))))

    def agrees(label: str) -> bool:
        said = terms(label)
        return wanted <= stems(label) and phrases("consenting").within(said) and not phrases("negating").within(said)

    boxes = (each for each in scene.screen.controls if each.role in ("checkbox", "switch") and not each.covered)
    return scene.one_of([each for each in boxes if agrees(each.label)]) if wanted else None


def _link_to_the_file(scene: Scene, name: Phrase) -> Found | None:
    """It shows the file's name, and its address ends in that."""

    def is_to_a_file(control: Control) -> bool:
        path = unquote((control.href or "").partition("?")[0])
        return "." in control.label and path.endswith(f"/{control.label}")

    return scene.find(name, is_to_a_file, Grade.SAME_WORDS)


def _has_followed_a_link_to_a_file(scene: Scene) -> bool:
    """A link to a page leads away. One to a file does not."""
    step = scene.acted[-1] if scene.acted else None
    link = step and step.option.control
    return bool(step and link and link.href and link.href != scene.screen.url == step.screen.url)


def _is_just_this(scene: Scene, verb: str, record: Phrase) -> bool:
    """Whether the verb's object is only what is on the screen: "save it", "delete the user"."""
    plain = record.plainest()
    if record.is_pronoun or plain.kind == "form":
        return True
    is_a_name = plain.quoted or plain.name != plain.name.lower() or has_digit(plain.name) or plain.noun or plain.places
    if (
        is_a_name
        or not plain.name
        or scene.places.rows_of(record)
        or phrases("indefinite").starts(terms(record.written))
    ):
        return False
    is_a_noun = plain.name != record.written or not plain.name.isascii()  # by its article, where there are articles
    is_known = (
        means(plain.name, "record_nouns")
        or scene.places.subject.is_topic(plain.name)
        or means(verb, "same.save", "same.send")
    )
    return means(plain.name, "idle") or (is_a_noun and is_known)


def _closes_the_dialog(scene: Scene, name: Phrase) -> Found | None:
    """ "Close the offer", where the open dialog speaks of an offer."""
    wanted = stems(scene.raw(name.plainest().name))
    said = stems(" ; ".join(cell for each in scene.screen.controls if each.zone in ON_TOP for cell in each.row))
    return closing_button(scene) if wanted and wanted <= said else None


def _from_menu_of_actions(scene: Scene, command: to.Do) -> Outcome | None:
    """A list with ticked rows may have its verbs in a dropdown, beside a button that runs them."""
    record = command.record
    is_about_those = record is None or record.is_pronoun or phrases("the_ticked").within(terms(record.written))
    if not is_about_those or not any(each.checked and each.row for each in scene.screen.controls):
        return None
    verbs = [stemmed(each) for each in (command.verb, *other_names(command.verb))]
    menus = {
        each.id: (each, entries)
        for each in scene.screen.controls
        if (
            entries := [
                entry for entry in each.choices if any(verb and stemmed(entry)[: len(verb)] == verb for verb in verbs)
            ]
        )
    }
    found = scene.one_of([control for control, _ in menus.values()])
    chosen = select(scene, found, menus[found.control.id][1]) if found else None
    following = scene.upcoming
    runs_it = isinstance(following, to.Press | to.Commit) or (
        isinstance(following, to.Do) and means(following.verb, "proceeding")
    )
    return replace(chosen, completes=runs_it) if isinstance(chosen, Act) else None


def find_record(scene: Scene, command: to.Find) -> Outcome:
    record = command.record
    if way := to_its_collection(scene, record):
        return way
    if command.only_shows and (scroll := _scroll_towards(scene, record)):
        return scroll
    is_there = scene.places.rows_of(record, in_any_cell=True) or scene.find(record, least=Grade.PART)
    if (
        is_there
        or any(scene.places.subject.is_on(each) for each in record if each.name)
        or (command.only_shows and _shows(scene, record))
    ):
        return Holds()
    name = sought(record)
    return Missing(name or record.written, "text" if command.only_shows else "record", name)


def _scroll_towards(scene: Scene, phrase: Phrase) -> Act | None:
    """Where only what is in view counts as shown, it is not enough that the list has built it."""
    side = None if scene.screen.shows_offscreen else side_of(scene.screen, scene.raw(sought(phrase)))
    scrolls = [each for each in scene.offered(None) if each.operation == "scroll" and each.direction == side]
    return Act(scrolls[0], completes=False) if scrolls else None


def _shows(scene: Scene, phrase: Phrase) -> bool:
    name = scene.raw(sought(phrase))
    return shows(scene.screen, name) if name else scene.places.is_there(Place("in", phrase))
