"""What each kind of clause makes of a screen."""

from typing import assert_never

from jevd.daemon.deciders.local import choosing, filling, filters, forms, properties, routines, tapping, transfers
from jevd.daemon.deciders.local import intents as to
from jevd.daemon.deciders.local.errors import errors_on
from jevd.daemon.deciders.local.masking import TOKEN
from jevd.daemon.deciders.local.matching import find
from jevd.daemon.deciders.local.names import SAME_STEMS, SAME_WORDS, fold
from jevd.daemon.deciders.local.plan import Clause
from jevd.daemon.deciders.local.reaching import missing, step_to, to_collection, towards
from jevd.daemon.deciders.local.references import Reference, records, references
from jevd.daemon.deciders.local.scene import Act, Holds, Missing, Outcome, Scene, Stop
from jevd.daemon.deciders.local.vocabulary import ACTIONS, RECORD_NOUNS, pattern, starts, whole

_MOST_SCROLLS = 15


def follow(scene: Scene, clause: Clause) -> Outcome:
    intent = clause.intent
    may_be_a_label = clause.stands_alone and not scene.acted and not isinstance(intent, to.Nothing | to.Do)
    if (
        may_be_a_label
        and not getattr(intent, "within", "")
        and (pressed := tapping.by_whole_wording(scene, clause.text))
    ):
        return pressed
    if moved := transfers.transfer(scene, intent):
        return moved
    outcome = _follow(scene, clause)
    if isinstance(intent, to.Create | to.Do) and not (isinstance(outcome, Act) and outcome.completes):
        return (not scene.acted and transfers.open_owner(scene, intent)) or outcome
    return outcome


def _follow(scene: Scene, clause: Clause) -> Outcome:
    intent = clause.intent
    match intent:
        case to.Tap():
            return tapping.tap(scene, intent)
        case to.Do():
            return tapping.do(scene, intent)
        case to.Fill():
            return _fill(scene, intent, clause.text)
        case to.Filter():
            return filters.narrow(scene, intent)
        case to.ChangePassword():
            return routines.change_password(scene, intent)
        case to.Upload():
            return filling.upload(scene, intent)
        case to.Choose():
            return _choose(scene, intent)
        case to.Toggle():
            return _toggle(scene, intent, clause.text)
        case to.PressEnter():
            return forms.press_enter(scene, intent)
        case to.Commit():
            return forms.commit(scene, intent)
        case to.Answer():
            return forms.answer(scene, intent)
        case to.SignIn():
            return routines.sign_in(scene, intent)
        case to.Search():
            return routines.search(scene, intent)
        case to.Find():
            return routines.find_record(scene, intent)
        case to.Create():
            return routines.create(scene, intent)
        case to.Rename():
            return routines.rename(scene, intent)
        case to.Compose():
            return routines.compose(scene, intent)
        case to.See():
            return _see(scene, intent)
        case to.Move():
            return _move(scene, intent)
        case to.Nothing():
            return Holds()
        case to.Unknown():
            return Stop("needs_model", f"it {intent.why}")
    assert_never(intent)


def _fill(scene: Scene, intent: to.Fill, clause: str) -> Outcome:
    """ "Clear the completed todos" is the button "Clear completed"."""
    filled = filling.fill(scene, intent)
    if isinstance(filled, Missing) and starts("change|edit", clause) and intent.pairs and not scene.acted:
        # "Change Support to Helpdesk", from the list.
        titles = scene.index.row_titles
        record = find(scene, records(intent.pairs[0][0]), lambda each: each.role == "link" and each.label in titles)
        if act := step_to(scene, record):
            return act
    label = pattern(rf" (?:the|all)\b| (?:{RECORD_NOUNS})s$").sub("", clause)
    return (isinstance(filled, Missing) and tapping.by_whole_wording(scene, label)) or filled


def _choose(scene: Scene, intent: to.Choose) -> Outcome:
    """ "Select 5 for Quantity" may name a field that is typed into."""
    chosen = choosing.choose(scene, intent)
    if not isinstance(chosen, Missing) or chosen.blocked or scene.acted:
        return chosen
    for field, value in intent.pairs:
        match = find(scene, references(field), lambda each: each.role in ("textfield", "slider"))
        is_its_label = match and match.fit >= SAME_WORDS and not match.reference.kind
        if match and (is_its_label or whole(rf"{TOKEN}|.*\d.*", value)):
            return filling.type_written(scene, match, value)
    return chosen


def _toggle(scene: Scene, intent: to.Toggle, clause: str) -> Outcome:
    readings = tapping.within(references(intent.target), intent.within)
    # "Enable alerts" and "Mark all as complete" may be the box's own label.
    worded = find(scene, [Reference(clause)], choosing.has_state)
    if worded and worded.fit >= SAME_STEMS and not intent.within:
        return choosing.set_state(scene, worded, True)
    match = find(scene, readings, choosing.has_state)
    # "Deactivate bob" is not "untick bob's row".
    is_an_action = whole(r"(?:de)?activate|enable|disable", intent.verb)
    if match and not (is_an_action and match.control.row and match.fit < SAME_WORDS and match.control.role != "switch"):
        way = to_collection(scene, [match.reference], unless_there=True)
        return way or choosing.set_state(scene, match, intent.on)
    if whole(rf"{ACTIONS}|activate|mark as", intent.verb):
        pressed = tapping.do(scene, to.Do(intent.verb, intent.target, intent.within))
        if isinstance(pressed, Act) and pressed.completes:
            return pressed
    if intent.on is not None and not intent.within:
        if several := choosing.set_several(scene, intent.target, intent.on):
            return several
        if whole("(?:de)?activate", intent.verb) and (
            outcome := properties.set_property(scene, "active", intent.target, intent.on)
        ):
            return outcome
    return towards(scene, readings) or missing(scene, intent.target, readings, "checkbox or switch")


def _see(scene: Scene, intent: to.See) -> Outcome:
    screen = scene.screen
    if not intent.text:
        return Holds() if errors_on(screen) else Missing("", "error")
    shown = [text.text for text in screen.texts]
    shown += (text for each in screen.controls for text in (each.label, each.error or "", *each.detail))
    wanted = {
        fold(scene.raw(each.name)) for each in references(intent.text) if each.name and not each.place and not each.noun
    }
    if any(name in fold(text) for text in shown for name in wanted):
        return Holds()
    return Missing(intent.text, "text", intent.text)


def _move(scene: Scene, intent: to.Move) -> Outcome:
    offered = scene.index.options.get(None, [])
    options = [each for each in offered if (each.operation, each.direction) == (intent.operation, intent.direction)]
    if options and len(scene.own) < _MOST_SCROLLS:
        return Act(options[-1] if intent.to_the_end else options[0], completes=not intent.to_the_end)
    if intent.operation == "back":
        return tapping.tap(scene, to.Tap("back"))
    return Missing("", "place to swipe") if intent.operation == "swipe" else Holds()
