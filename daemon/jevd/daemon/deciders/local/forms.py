"""Sending the form that is being filled, by its button or by a key."""

from dataclasses import replace

from jevd.daemon.core.operations import EDITS
from jevd.daemon.core.screen import name_of
from jevd.daemon.deciders.local.outcomes import Act, Holds, Missing, Outcome
from jevd.daemon.deciders.local.scene import Found, Scene, leads_somewhere
from jevd.daemon.language import commands as to
from jevd.daemon.language.context import is_sent_later
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.meanings import means
from jevd.daemon.language.risk_words import declines, destroys
from jevd.daemon.language.selectors import Phrase, named
from jevd.daemon.matching.grades import Grade
from jevd.daemon.matching.rows import goes_by_its_row
from jevd.protocol.screen import Control


def last_field(scene: Scene) -> Control | None:
    """The field that the goal has just worked, as it is now."""
    last = scene.last
    control = last and last.option.control
    return scene.now(control) if control and not leads_somewhere(control) else None


def submit_button(scene: Scene, *, saving: bool = False, field: Control | None = None) -> Found | None:
    field = field or last_field(scene)
    form = scene.screen.form_of(field) if field else []
    verbs = phrases("saving") if saving else phrases("saving", "proceeding")
    for controls in (form, () if any(each.submits for each in form) else scene.screen.controls):
        buttons = [each for each in controls if each.role in ("button", "clickable") and not each.covered]
        buttons = [each for each in buttons if not destroys(name_of(each))]
        bare = [each for each in buttons if verbs.has(terms(name_of(each)))]
        worded = [each for each in buttons if verbs.starts(terms(name_of(each))) and (each.form or not each.row)]
        worded = [each for each in worded if not phrases("changing").within(verbs.removed_from(terms(each.label)))]
        submits = [each for each in buttons if each.submits and (controls is form or not saving)]
        if found := scene.one_of([each for each in bare if each.submits] or bare or worded or submits):
            return found
    return None


def sign_in_button(scene: Scene, phrase: Phrase) -> Found | None:
    """After a password, "log in" is the form's button, whatever that says."""
    field = last_field(scene)
    is_asked = any(means(scene.raw(each.name), "same.sign_in") for each in phrase if not each.places)
    return submit_button(scene) if is_asked and field and field.secret else None


def commit(scene: Scene, command: to.Commit) -> Outcome:
    if command.implied and (not _has_just_edited(scene) or _edits_on(scene) or _is_sent_next(scene)):
        return Holds()
    if found := submit_button(scene, saving=command.implied):
        return scene.act(found, "tap")
    return press_key(scene, to.Keys("Enter")) if last_field(scene) else Missing("", "button that sends the form")


def _has_just_edited(scene: Scene) -> bool:
    """The box of a row is no field of a form."""
    last = scene.last
    if last is None or last.option.control is None or last.option.operation not in EDITS:
        return False
    return not goes_by_its_row(last.option.control)


def _edits_on(scene: Scene) -> bool:
    """Whether the next clause is about another field of this screen."""
    match scene.upcoming:
        case to.Fill(field=Phrase() as phrase) | to.SetState(target=phrase):
            return bool(scene.find(phrase, lambda each: not leads_somewhere(each) and not goes_by_its_row(each)))
        case to.Choose(filters=filters):
            return not filters
    return isinstance(scene.upcoming, to.Attach)


def _is_sent_next(scene: Scene) -> bool:
    pressed = scene.find(scene.upcoming.target, leads_somewhere) if isinstance(scene.upcoming, to.Press) else None
    if pressed is None or pressed.control.role != "button":
        return False
    button, field = pressed.control, last_field(scene)
    is_its_own = field is not None and field.form is not None and field.form == button.form and button.submits
    return is_its_own or phrases("saving").starts(terms(button.label)) or declines(button.label)


def then_sent(scene: Scene, edit: Outcome, field: Control) -> Outcome:
    """For a clause that asks for a record to be written: the edit, and then the save if no later clause has one."""
    is_edited_next = isinstance(scene.upcoming, to.Fill | to.SetState | to.Choose | to.Attach)
    if is_sent_later(scene.later) or is_edited_next or scene.question.goal.parsed.forbids_sending:
        return edit
    if isinstance(edit, Act):
        return replace(edit, completes=False)
    if not isinstance(edit, Holds) or not scene.question.history:
        return edit
    button = submit_button(scene, saving=True, field=field)
    return scene.act(replace(button, grade=max(button.grade, edit.grade)), "tap") if button else edit


def press_key(scene: Scene, command: to.Keys) -> Outcome:
    is_last = len(scene.acted) + 1 >= command.times
    if command.label and (button := scene.find(named(command.label), leads_somewhere, Grade.SAME_WORDS)):
        return scene.act(button, "tap", completes=is_last)
    if command.only_in_a_field and not any(each.focused and each.role == "textfield" for each in scene.screen.controls):
        return Missing(command.chord)
    found = (
        scene.find(command.target) if command.target else _field_for_enter(scene) if command.chord == "Enter" else None
    )
    if command.target and found is None:
        return Missing(command.target.plainest().name or command.target.written, "field")
    if found and command.chord == "Enter" and found.control.role == "textfield" and found.control.value:
        return scene.act(found, "enter", completes=is_last)
    keys = (each for each in scene.offered(found.control if found else None) if each.operation == "key")
    if option := next((each for each in keys if each.text == command.chord), None):
        grade = found.grade if found else Grade.IN_KEY if command.only_in_a_field else Grade.EXACT
        return Act(option, grade, completes=is_last, rivals=found.rivals if found else ())
    return Missing(command.chord, "key", blocked=found.control if found else None)


def _field_for_enter(scene: Scene) -> Found | None:
    """The one with text in it, unless the focus is on something else."""
    fields = [each for each in scene.screen.controls if each.role == "textfield" and each.value and not each.covered]
    last, focused = last_field(scene), [each for each in scene.screen.controls if each.focused]
    if last is not None and last in fields and scene.last and scene.last.option.operation != "key":
        return Found(last, Grade.NEARLY)
    return scene.one_of([each for each in fields if each.focused or not focused])
