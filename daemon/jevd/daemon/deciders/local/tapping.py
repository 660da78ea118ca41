"""Clauses that press something: a control by name, or a verb that should be a button."""

from dataclasses import replace
from urllib.parse import urlsplit

from jevd.daemon.core.words import stems
from jevd.daemon.deciders.local import intents as to
from jevd.daemon.deciders.local import names
from jevd.daemon.deciders.local.choosing import choose_anywhere
from jevd.daemon.deciders.local.forms import commit, last_field, submit_button
from jevd.daemon.deciders.local.matching import ON_TOP, Match, best_of, find
from jevd.daemon.deciders.local.properties import by_verb
from jevd.daemon.deciders.local.reaching import (
    explore,
    has_opened,
    leads_somewhere,
    missing,
    opens_on_hover,
    to_collection,
    towards,
)
from jevd.daemon.deciders.local.references import Reference, references
from jevd.daemon.deciders.local.scene import Act, Holds, Missing, Outcome, Scene
from jevd.daemon.deciders.local.vocabulary import (
    PRONOUN,
    RECORD_NOUNS,
    SAVE,
    SIGN_IN,
    pattern,
    splits,
    starts,
    whole,
    without_article,
)
from jevd.protocol.screen import Control


def within(readings: tuple[Reference, ...], record: str) -> tuple[Reference, ...]:
    return (
        tuple(replace(each, place=each.place or record) for each in readings if not each.noun) if record else readings
    )


def tap(scene: Scene, intent: to.Tap) -> Outcome:
    readings = within(references(intent.target), intent.within)
    match = _by_address(scene, intent.target) or find(scene, readings, leads_somewhere)
    if match is None or (match.fit < names.SAME_WORDS and not intent.opens) or match.reference.kind in ("", "checkbox"):
        other = find(
            scene,
            readings,
            lambda each: (
                not (
                    leads_somewhere(each)
                    or (intent.opens and each.checked is not None and each.role not in ("chip", "radio"))
                )
            ),
        )
        match = other if other and (match is None or other.fit > match.fit) else match
    if intent.explores and (match is None or match.fit < names.EXACT) and (act := explore(scene)):
        return act
    if match is None:
        if intent.opens and _is_open(scene, readings):
            return Holds()
        if button := _sign_in_button(scene, readings):
            return button.act(scene, "tap")
        chosen = choose_anywhere(scene, readings) if intent.gesture == "tap" else None
        return chosen or towards(scene, readings) or missing(scene, intent.target, readings)
    if match.reference.noun and (way := to_collection(scene, [match.reference], unless_there=True)):
        return way
    if intent.gesture == "swipe":
        offered = scene.index.options.get(match.control.id, [])
        option = next(
            (each for each in offered if each.operation == "swipe" and each.direction == intent.direction), None
        )
        return Act(option, match.confidence, rivals=match.rivals) if option else Missing("", blocked=match.control)
    return press(scene, match, intent.opens) if intent.gesture == "tap" else match.act(scene, intent.gesture)


def press(scene: Scene, match: Match, opens: bool = False) -> Outcome:
    control = match.control
    if match.reference.every:
        left = [
            each for each in (control, *match.rivals) if not scene.did("tap", each) and not scene.did("toggle", each)
        ]
        return (
            replace(match, control=left[0]).act(scene, "tap", "toggle", completes=len(left) == 1) if left else Holds()
        )
    # A native dropdown is picked from without being opened.
    is_done = control.choices or (control.role == "radio" and control.checked) or (opens and control.expanded)
    if is_done and not match.rivals:
        return Holds()
    if opens and control.hoverable and match.reference.kind == "menu":
        return match.act(scene, "hover")
    if opens_on_hover(control) and isinstance(scene.upcoming, to.Tap | to.Choose):
        return match.act(scene, "hover")
    return match.act(scene, "tap", "toggle")


def _sign_in_button(scene: Scene, readings: tuple[Reference, ...]) -> Match | None:
    """After a password, "log in" is the form's button, whatever that says."""
    field = last_field(scene)
    is_asked = any(whole(SIGN_IN, scene.raw(each.name)) for each in readings if not each.place)
    return submit_button(scene) if is_asked and field and field.secret else None


def _by_address(scene: Scene, target: str) -> Match | None:
    address = scene.raw(target).rstrip("/")
    if not whole(r"(?:https?:/)?/\S+", address):
        return None
    links = (each for each in scene.screen.controls if each.href)
    return best_of(scene, [each for each in links if address in _spellings(each.href or "")], names.EXACT)


def _spellings(url: str) -> tuple[str, str]:
    return url.rstrip("/"), urlsplit(url).path.rstrip("/") if whole(r"[^\[\]]*", url) else ""


def _is_open(scene: Scene, readings: tuple[Reference, ...]) -> bool:
    plain = [each for each in readings if each.name and not each.place]
    return any(
        scene.raw(each.name).rstrip("/") in _spellings(scene.screen.url or "")
        or names.record_fit(scene.raw(each.name), heading)
        or (each.kind == "page" and names.label_fit(scene.raw(each.name), heading))
        for each in plain
        if not each.noun or stems(each.noun) <= scene.index.topic
        for heading in scene.index.headings[:4]
    )


def do(scene: Scene, intent: to.Do) -> Outcome:
    verb, rest = intent.verb, intent.rest
    if scene.did("select"):
        return commit(scene, to.Commit())
    readings = within(_readings(scene, verb, rest), intent.within)
    match = find(scene, readings, leads_somewhere)
    if match is None and not intent.within and whole(SAVE, verb) and _is_just_this(scene, verb, rest):
        match = submit_button(scene, saving=True)
    if match := match or _sign_in_button(scene, readings):
        return press(scene, match)
    if whole("edit|modify|change|update", verb) and has_opened(scene, intent.within or rest):
        return Holds()
    if act := _from_menu_of_actions(scene, intent):
        return act
    if whole("close|dismiss", verb) and (button := _closes_the_dialog(scene, rest)):
        return button.act(scene, "tap")
    if outcome := by_verb(scene, verb, rest):
        return outcome
    return towards(scene, readings) or missing(scene, f"{verb} {rest}".strip(), readings, "button")


def _closes_the_dialog(scene: Scene, name: str) -> Match | None:
    """ "Close the offer", where the open dialog speaks of an offer."""
    wanted = stems(scene.raw(name))

    def is_in_it(control: Control) -> bool:
        return control.zone in ON_TOP and bool(wanted) and wanted <= stems(" ".join(control.row))

    return find(scene, [Reference("close")], is_in_it)


def _readings(scene: Scene, verb: str, rest: str) -> tuple[Reference, ...]:
    readings = [each for each in references(f"{verb} {rest}") if each.name and not each.is_record and not each.kind]
    if _is_just_this(scene, verb, rest):
        return (*readings, Reference(verb, "verb"))
    # "Add the desk lamp to the basket" is "Add to basket" for the desk lamp.
    for record, where in splits(r" (?=to |from |as )", rest):
        readings.append(Reference(f"{verb} {where}", place=record))
        if where.startswith("from ") and stems(where) <= scene.index.topic | {"list", "tabl"}:
            readings.append(Reference(verb, "verb", place=record))
    ordered = (each for each in references(rest) if each.kind == "row" and not each.name and each.ordinal is not None)
    readings += (Reference(verb, "verb", in_row=True, ordinal=each.ordinal) for each in ordered)
    return (*readings, Reference(verb, "verb", place=rest.removeprefix("to ")))


def _is_just_this(scene: Scene, verb: str, rest: str) -> bool:
    """Whether the verb's object is only what is on the screen: "save it", "delete the user"."""
    if whole(rf"|(?:to )?(?:{PRONOUN})|(?:the |my |your |all )?(?:changes?|form|edits?)|everything|again|now", rest):
        return rest != "everything" or bool(whole(SAVE, verb))
    noun = without_article(rest).removeprefix("new ")
    if noun == rest or starts("an?", rest) or not whole(r"(?-i:[a-z]+)", noun):
        return False
    return bool(whole("save|submit|send", verb) or whole(RECORD_NOUNS, noun)) or stems(noun) <= scene.index.topic


def _from_menu_of_actions(scene: Scene, intent: to.Do) -> Outcome | None:
    """A list with ticked rows has its verbs in a dropdown, beside a button that runs them."""
    if not any(each.checked and each.row for each in scene.screen.controls):
        return None
    wording = [f"{intent.verb} {intent.rest}".strip()]
    if whole(rf"|{PRONOUN}|both|(?:the )?select\w+(?: \w+)?", intent.rest):
        wording.append(intent.verb)
    chosen = choose_anywhere(scene, [Reference(each) for each in wording])
    runs_it = isinstance(scene.upcoming, to.Tap | to.Commit) or scene.upcoming in (to.Do("go"), to.Do("Go"))
    return replace(chosen, completes=runs_it) if isinstance(chosen, Act) else None


def by_whole_wording(scene: Scene, clause: str) -> Outcome | None:
    """A clause may be a button's very label, whatever it sounds like: "Clear completed", "Search trips"."""
    match = find(scene, [Reference(clause)], leads_somewhere)
    uncounted = match and pattern(r" \(?\d+\)?$").sub("", match.control.label)
    if not (match and uncounted):
        return None
    is_its_label = match.fit >= names.SAME_WORDS or names.is_same(scene.raw(clause), uncounted)
    return press(scene, match) if is_its_label else None
