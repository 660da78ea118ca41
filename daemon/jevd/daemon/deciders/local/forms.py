"""Sending the form that is being filled, and answering what the app asks."""

from dataclasses import replace

from jevd.daemon.core.screen import name_of
from jevd.daemon.core.words import words
from jevd.daemon.deciders.local import intents as to
from jevd.daemon.deciders.local import names
from jevd.daemon.deciders.local.matching import Match, best_of, find, goes_by_its_row
from jevd.daemon.deciders.local.plan import is_sent_later
from jevd.daemon.deciders.local.reaching import leads_somewhere
from jevd.daemon.deciders.local.references import references
from jevd.daemon.deciders.local.scene import EDITS, Act, Holds, Missing, Outcome, Scene
from jevd.daemon.deciders.local.vocabulary import holds_words, starts, whole
from jevd.protocol.screen import Control

_SAVING = "save|submit|send|apply|update|create|add|rename|ok|done|post"
_SENDING = rf"{_SAVING}|go|run|search|find|continue|next|confirm|log ?in|sign ?in"
_DECLINING = r"cancel|close|dismiss|no|not|don|back|keep|later|never|skip|stay|decline|reject|x"
_AGREEING = r"yes|ok|okay|confirm|sure|agree|accept|proceed|continue|allow"


def _wording(control: Control) -> str:
    return " ".join(words(name_of(control)))


def _is_button(control: Control) -> bool:
    return control.role in ("button", "clickable") and not control.covered


def last_field(scene: Scene) -> Control | None:
    """The field that the goal has just worked, as it is now."""
    last = scene.last
    control = last and last.option.control
    return scene.now(control) if control and not leads_somewhere(control) else None


def submit_button(scene: Scene, *, saving: bool = False, field: Control | None = None) -> Match | None:
    field = field or last_field(scene)
    form = scene.screen.form_of(field) if field else []
    verbs = _SAVING if saving else _SENDING
    for controls in (form, () if any(each.submits for each in form) else scene.screen.controls):
        buttons = [each for each in controls if _is_button(each) and not holds_words("delete|remove", _wording(each))]
        bare = [each for each in buttons if whole(verbs, _wording(each))]
        worded = [each for each in buttons if starts(verbs, _wording(each)) and not each.row]
        submits = [each for each in buttons if each.submits and (controls is form or not saving)]
        if match := best_of(scene, [each for each in bare if each.submits] or bare or worded or submits, names.PART):
            return match
    return None


def commit(scene: Scene, intent: to.Commit) -> Outcome:
    if intent.implied and (not _has_just_edited(scene) or _edits_on(scene)):
        return Holds()
    if intent.implied and isinstance(scene.upcoming, to.Tap):
        pressed = find(scene, references(scene.upcoming.target), leads_somewhere)
        if pressed and pressed.control.role == "button" and _ends_the_form(scene, pressed.control):
            return Holds()
    if match := submit_button(scene, saving=intent.implied):
        return match.act(scene, "tap")
    return press_enter(scene, to.PressEnter()) if last_field(scene) else Missing("", "button that sends the form")


def _has_just_edited(scene: Scene) -> bool:
    """The box of a row is no field of a form."""
    last = scene.last
    if last is None or last.option.control is None or last.option.operation not in EDITS:
        return False
    return last.option.operation != "toggle" or not (last.option.control.row and goes_by_its_row(last.option.control))


def _edits_on(scene: Scene) -> bool:
    """Whether the next clause is about another field of this screen."""
    match scene.upcoming:
        case to.Fill(pairs, guessed):
            fields = [field for field, _ in (*pairs, *guessed)]
        case to.Toggle(target):
            fields = [target]
        case other:
            return isinstance(other, to.Choose | to.Upload)
    readings = (each for field in fields for each in references(field))
    return bool(find(scene, readings, lambda each: not leads_somewhere(each) and not each.row))


def then_sent(scene: Scene, edit: Outcome, field: Control) -> Outcome:
    """For a clause that asks for a record to be written: the edit, and then the save if no later clause has one."""
    if is_sent_later(scene.later) or isinstance(scene.upcoming, to.Fill | to.Toggle | to.Choose | to.Upload):
        return edit
    if isinstance(edit, Act):
        return replace(edit, completes=False)
    if not isinstance(edit, Holds) or not scene.question.history:
        return edit
    button = submit_button(scene, saving=True, field=field)
    return button.act(scene, "tap") if button else Holds()


def _ends_the_form(scene: Scene, button: Control) -> bool:
    field = last_field(scene)
    in_form = field is not None and field.form is not None and field.form == button.form
    return (in_form and button.submits) or bool(starts(f"{_SAVING}|cancel", _wording(button)))


def press_enter(scene: Scene, intent: to.PressEnter) -> Outcome:
    fields = [each for each in scene.screen.controls if each.role == "textfield" and each.value]
    if intent.field:
        match = find(scene, references(intent.field), lambda each: each.role == "textfield")
    else:
        last = last_field(scene)
        match = best_of(
            scene, [last] if last in fields and last else [each for each in fields if each.focused] or fields
        )
    return match.act(scene, "enter") if match else Missing(intent.field, "field with text in it")


def _has_just_asked(scene: Scene) -> bool:
    """Whether the last step, which was to delete something, brought up a question."""
    last = scene.last
    if last is None or last.option.control is None or not starts("delete|remove|go|run", _wording(last.option.control)):
        return False
    before = {each.text for each in last.screen.texts}
    new = (each.text for each in scene.screen.texts if each.text not in before)
    return any(whole(r"are you sure\b.*|.*\b(?:delete|remove)\b.*\?", text) for text in new)


def answer(scene: Scene, intent: to.Answer) -> Outcome:
    if intent.implied and not _has_just_asked(scene):
        return Holds()
    controls = [each for each in scene.screen.controls if leads_somewhere(each) and not each.covered]
    asked = [each for each in controls if each.zone in ("dialog", "sheet")]
    declining = [
        each for each in asked or controls if starts(_DECLINING, _wording(each)) or (each.label in "×✕✖" and each.label)
    ]
    if not intent.yes:
        closing = [each for each in declining if not holds_words("close", _wording(each))]
        match = best_of(scene, closing or declining or (asked if len(asked) == 1 else []))
        return match.act(scene, "tap") if match else Missing("", "button that declines")
    buttons = [each for each in asked or controls if each not in declining and (asked or each.role != "link")]
    agreeing = [each for each in buttons if starts(_AGREEING, _wording(each)) or holds_words("confirm", _wording(each))]
    match = best_of(scene, agreeing or _repeating(scene, buttons) or (buttons if asked else []), names.SAME_STEMS)
    if match:
        return match.act(scene, "tap")
    return Holds() if intent.optional and scene.did("wait") else Missing("", "question to confirm")


def _repeating(scene: Scene, buttons: list[Control]) -> list[Control]:
    """After "Delete", the question's own button often says "Delete" again. Another row's "Delete" is not that."""
    last = scene.last
    if last is None or last.option.control is None or not (verb := words(name_of(last.option.control))[:1]):
        return []
    before = {(each.label, each.row) for each in last.screen.controls}
    asks = any(
        text.text.rstrip().endswith("?") or holds_words("are you sure", text.text) for text in scene.screen.texts
    )
    return [
        each
        for each in buttons
        if words(name_of(each))[:1] == verb
        and (
            each.zone in ("dialog", "sheet")
            or (asks and (last.screen.url != scene.screen.url or (each.label, each.row) not in before))
        )
    ]
