"""Clauses that put a value into a field."""

import re
from dataclasses import replace

from jevd.daemon.core.options import holds
from jevd.daemon.core.screen import is_typeable, name_of
from jevd.daemon.core.words import stems, words
from jevd.daemon.deciders.local import intents as to
from jevd.daemon.deciders.local import names
from jevd.daemon.deciders.local.choosing import choose, is_dropdown, pick, set_state
from jevd.daemon.deciders.local.dates import DATE_TYPES, iso_text
from jevd.daemon.deciders.local.doubts import UNCLEAR_END, runs_on
from jevd.daemon.deciders.local.matching import Match, best_of, find
from jevd.daemon.deciders.local.reaching import towards
from jevd.daemon.deciders.local.references import Reference, references
from jevd.daemon.deciders.local.scene import Act, Holds, Missing, Outcome, Scene, Stop
from jevd.daemon.deciders.local.vocabulary import LIST_JOINT, holds_words, pattern, splits, whole, without_article
from jevd.protocol.placeholders import literal, names_in
from jevd.protocol.screen import Control

_EVERY_PASSWORD = r"(?:both|each|all|the two)(?: of)?(?: the)? (?:password (?:fields?|box(?:es)?|inputs?)|passwords)"
_STATES = r"(?P<on>on|yes|true|checked|ticked|enabled)|off|no|false|unchecked|unticked|disabled"


def takes_a_value(control: Control) -> bool:
    return control.role in ("textfield", "slider", "checkbox", "switch") or is_dropdown(control)


def fill(scene: Scene, intent: to.Fill) -> Outcome:
    found = [(match, value) for field, value in intent.pairs if field and (match := _field(scene, field, value))]
    for field, value in intent.guessed:
        match = _field(scene, field, value)
        if match and match.reference.name and (match.fit >= names.SAME_STEMS or intent.repeats_password):
            found.append((match, value))
    if not found:
        found = [(match, value) for field, value in intent.pairs if not field and (match := field_in_use(scene))]
    if not found:
        return _without_a_field(scene, intent)
    match, value = max(found, key=lambda each: (each[0].fit, not each[0].rivals))
    if is_dropdown(match.control):
        return pick(scene, match, value)
    if match.control.checked is not None:
        state = whole(_STATES, scene.raw(value))
        return set_state(scene, match, bool(state and state["on"]))
    if intent.repeats_password and match.control.secret:
        again = [each for each in scene.screen.form_of(match.control) if each.secret and _is_repeat(each)]
        match = replace(match, reference=replace(match.reference, every=True), rivals=tuple(again))
    return type_written(scene, match, value)


def type_written(scene: Scene, match: Match, value: str) -> Outcome:
    """Types a stretch of the clause, unless it is unclear where that ends."""
    field = match.control
    if scene.wording.endswith(value) and (runs_on(value, field) or _runs_into_a_label(scene, field, value)):
        return Stop("needs_model", f"it {UNCLEAR_END}")
    return type_into(scene, match, scene.mask.value(value))


def _runs_into_a_label(scene: Scene, field: Control, value: str) -> bool:
    """In "set City to Cork and Postcode T12", the text has swallowed the next field. An address has no spaces."""
    if field.input_type in ("email", "url") and pattern(r"\S+[@/]\S+ \w").match(value):
        return True
    labels = [words(each.label) for each in scene.screen.form_of(field) if takes_a_value(each) and words(each.label)]
    return any(words(after)[: len(label)] == label for _, after in splits(LIST_JOINT, value) for label in labels)


def _is_repeat(control: Control) -> bool:
    return holds_words(r"confirm\w*|again|repeat|verify|re-?type|re-?enter", name_of(control))


def _field(scene: Scene, field: str, value: str) -> Match | None:
    is_state = not value or whole(_STATES, scene.raw(value))

    def accept(control: Control) -> bool:
        return takes_a_value(control) and (control.checked is None or bool(is_state))

    if whole(_EVERY_PASSWORD, field):
        return _all_of([each for each in scene.screen.controls if each.secret])
    match = find(scene, (each for each in references(field) if not each.noun), accept)
    # "Clear completed" does not untick "Mark all as complete".
    if match and (value or match.control.checked is None or match.fit >= names.SAME_WORDS):
        return match
    topic, _, name = without_article(field).partition(" ")
    if name and stems(topic) & scene.index.topic and (match := find(scene, [Reference(name)], accept)):
        return match  # "the group name", on a group's page
    if len(parts := re.split(LIST_JOINT, field)) > 1 and not splits(LIST_JOINT, value):
        found = [find(scene, references(each), is_typeable) for each in parts]
        if len(controls := {each.control.id: each.control for each in found if each and not each.rivals}) == len(parts):
            return _all_of(list(controls.values()))
    for name, old in splits(" from ", field):
        match = find(scene, references(name), accept)
        if match and (scene.acted or names.record_fit(scene.raw(old), match.control.value or "")):
            return match
    # "The date" and "the password" may be known by their type alone, and "change Ada to Eve" by its text.
    kinds = {names.fold(scene.raw(each.name)) for each in references(field) if not each.place and not each.noun}
    fields = [each for each in scene.screen.controls if each.role == "textfield"]
    typed = [each for each in fields if ("password" if each.secret else each.input_type) in kinds - {"text"}]
    if typed and any(each.every for each in references(field)):
        return _all_of(typed)
    return best_of(
        scene, typed or [each for each in fields if each.value and each.value == scene.raw(field)], names.KEY
    )


def _all_of(fields: list[Control]) -> Match | None:
    return Match(fields[0], names.SAME_STEMS, Reference(every=True), tuple(fields[1:])) if fields else None


def field_in_use(scene: Scene) -> Match | None:
    """For a clause that names no field: the one that was just clicked or opened, or the only one."""
    fields = [each for each in scene.screen.controls if is_typeable(each) and each.enabled and not each.covered]
    was_typing = scene.last is not None and scene.last.option.operation == "fill"
    focused = [each for each in fields if each.focused and not (was_typing and each.value)]
    return best_of(scene, focused or [each for each in fields if not each.value] or fields)


def _without_a_field(scene: Scene, intent: to.Fill) -> Outcome:
    pairs = intent.pairs or intent.guessed
    for field, value in pairs:
        # Radio buttons under a legend, or a list that has opened over its field.
        chosen = choose(scene, to.Choose(f"{value} for {field}", ((field, value),))) if field and value else None
        if isinstance(chosen, Holds) or (
            isinstance(chosen, Act) and (chosen.option.operation == "toggle" or _is_open(scene))
        ):
            return chosen
    readings = [each for field, _ in pairs for each in references(field) if each.place]
    if readings and (act := towards(scene, readings)):
        return act
    among = tuple(name_of(each) for each in scene.screen.controls if takes_a_value(each))
    field = pairs[0][0] if pairs else ""
    return Missing(field, "field", field, among)


def _is_open(scene: Scene) -> bool:
    return any(step.option.control and is_dropdown(step.option.control) for step in scene.acted)


def type_into(scene: Scene, match: Match, template: str, *, completes: bool = True) -> Outcome:
    inputs = scene.question.goal.inputs
    kind = match.control.input_type
    if kind in DATE_TYPES and template and not set(names_in(template)) & set(inputs.secrets):
        try:
            template = literal(iso_text(inputs.raw(template), kind))
        except ValueError as error:
            return Stop("unclear_date", str(error))
    meant = (match.control, *match.rivals) if match.reference.every else (match.control,)
    text, history = inputs.raw(template), scene.question.history
    # A field may rewrite what it is given, so one that this clause has filled is done, whatever it shows.
    wrong = [each for each in meant if not (holds(each, text, history) or scene.did("fill", each))]
    if not text:
        wrong = [each for each in wrong if each.value]
    if not wrong and (match.reference.every or not match.rivals):
        return Holds()
    field = replace(match, control=wrong[0]) if wrong else match
    return field.act(scene, "fill", text=template, completes=completes and len(wrong) <= 1)


def upload(scene: Scene, intent: to.Upload) -> Outcome:
    inputs = scene.question.goal.inputs
    fields = [each for each in scene.screen.controls if each.role == "file"]
    given = [(field, scene.mask.value(file)) for field, file in intent.pairs if inputs.file(scene.mask.value(file))]
    if not given:
        return Stop("value_missing", "the run has no file of that name. Give it with --file, or under `files`")
    field, file = given[0]
    match = find(scene, references(field), lambda each: each.role == "file") if field else best_of(scene, fields)
    if match is None:
        return Missing(field, "file field", among=tuple(map(name_of, fields)))
    return match.act(scene, "upload", text=file)
