"""Clauses that put a value into a field."""

from dataclasses import replace

from jevd.daemon.core.options import holds
from jevd.daemon.core.screen import PICKER, is_typeable, name_of
from jevd.daemon.deciders.local.choose import choose, is_dropdown, pick, set_state
from jevd.daemon.deciders.local.outcomes import Act, Holds, Missing, Outcome, Stop
from jevd.daemon.deciders.local.reveal import missing, open_record, step_to, towards
from jevd.daemon.deciders.local.scene import Found, Scene, leads_somewhere
from jevd.daemon.language import commands as to
from jevd.daemon.language.commands import Text
from jevd.daemon.language.dates import DATE_TYPES, dates_in, is_an_iso_day, is_one_date, iso_text
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.meanings import means, stems
from jevd.daemon.language.selectors import PLACE_KINDS, Phrase, Place, Selector, named
from jevd.daemon.language.slots import UNCLEAR_END
from jevd.daemon.matching.grades import Grade, record_grade, same_grade
from jevd.daemon.matching.kinds import is_of_search_type
from jevd.protocol.placeholders import literal, names_in
from jevd.protocol.screen import MULTILINE, Bounds, Control

_WIDEST_GAP = 24
_CURSOR_KEYS = ("Home", "End", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Backspace", "Delete")
_CLICKS = ("tap", "double_tap", "modified_tap")


def takes_a_value(control: Control) -> bool:
    return control.role in ("textfield", "slider", "checkbox", "switch") or is_dropdown(control)


def fill(scene: Scene, command: to.Fill) -> Outcome:
    text, field = command.text, command.field
    found = _field(scene, command, field) if field else _field_in_use(scene, text)
    if found is None:
        return _without_a_field(scene, command, field) if field else Missing("", "field to type into")
    opened = (step.option.control for step in scene.acted if step.option.operation == "tap")
    dropdown = next((scene.now(each) for each in opened if each and is_dropdown(each)), None)
    if dropdown and found.control.role == "textfield":  # its search may have its name too
        found = replace(found, control=dropdown, rivals=())
    found = _after_the_operator(scene, found, scene.raw(text.template)) or found
    control = found.control
    if command.old is not None and not scene.acted:
        holding = [each for each in (control, *found.rivals) if record_grade(scene.raw(command.old), each.value or "")]
        if not holding:
            return Missing(command.old, "field that holds", among=(control.value or "",) * (not control.secret))
        control, *rivals = holding
        found = replace(found, control=control, rivals=tuple(rivals))
    if control.value and text.template and (command.edge or _has_placed_the_cursor(scene, control, field)):
        return _insert(scene, found, command)
    has_opened = control.read_only and scene.did("tap", control)  # and is still not typed into
    if is_dropdown(control) or has_opened or _opens_a_list(control, scene.raw(text.template)):
        picked = pick(scene, found, named(text.template), is_typed=True)
        rest = _beside_its_dropdown(scene, found) if isinstance(picked, Missing) and not picked.blocked else None
        return type_written(scene, rest, text) if rest else picked
    if control.checked is not None:
        return set_state(scene, found, means(scene.raw(text.template), "states_on"))
    if command.repeats_password and control.secret:
        again = [each for each in scene.screen.form_of(control) if each.secret and _repeats(each) and each != control]
        found = replace(found, selector=Selector(every=True), rivals=tuple(again))
    return type_written(scene, found, text)


def _has_placed_the_cursor(scene: Scene, control: Control, field: Phrase | None) -> bool:
    """After "press End", typing goes on from there. To replace the text would lose what the field holds."""
    last = scene.last
    if last is None or last.option.operation not in ("key", "enter") or not control.focused:
        return False
    before = next((each for each in last.screen.controls if each.id == control.id), None)
    if before is None or not (before.focused or before == last.option.control):
        return False
    key = (last.option.text or "Enter").rpartition("+")[2]
    if control.input_type in MULTILINE and key.lower() != "a":
        return field is None or key in (*_CURSOR_KEYS, "Enter")
    is_a_list = control.expanded is not None and key in ("ArrowUp", "ArrowDown")
    return key in _CURSOR_KEYS and not is_a_list


def _insert(scene: Scene, found: Found, command: to.Fill) -> Outcome:
    act = scene.act(found, "insert", text=command.text.template, direction=command.edge)
    return _unclear_end(scene, found, command.text) or act


def _after_the_operator(scene: Scene, found: Found, value: str) -> Found | None:
    """A filter reads "Owner", a list with "is" and "contains", and then the field for the value."""
    control = found.control
    if sum(means(each, "operators") for each in control.choices) < 2 or means(value, "operators") or found.rivals:
        return None
    following = scene.screen.controls[scene.screen.controls.index(control) + 1 :][:1]
    fields = (each for each in following if takes_a_value(each) and each.item == control.item)
    is_its = (each for each in fields if not each.label or each.titles[:1] == (control.label,))
    return scene.one_of(list(is_its), found.grade)


def _beside_its_dropdown(scene: Scene, found: Found) -> Found | None:
    """One caption may stand over a dropdown and a nameless field: a currency and an amount. Its entries come first."""
    dropdown, controls = found.control, scene.screen.controls
    are_entries_known = dropdown.choices or (dropdown.expanded and any(each.role == "option" for each in controls))
    if not (dropdown.guessed and are_entries_known) or found.rivals or (left := dropdown.bounds) is None:
        return None

    def adjoins(box: Bounds) -> bool:
        return abs(box.x - left.x - left.width) <= _WIDEST_GAP and box.y < left.y + left.height / 2 < box.y + box.height

    nameless = (each for each in controls if each.role == "textfield" and not (each.label or each.hint))
    return scene.one_of([each for each in nameless if each.bounds and adjoins(each.bounds)], Grade.KEY)


def _opens_a_list(control: Control, value: str) -> bool:
    """A date or a time is left to the target, which knows its pickers."""
    return control.input_type == PICKER and bool(value) and not any(dates_in(value))


def _repeats(control: Control) -> bool:
    return phrases("repeating").within(terms(name_of(control)))


def _field(scene: Scene, command: to.Fill, field: Phrase) -> Found | None:
    value = scene.raw(command.text.template)

    is_a_secret = not set(names_in(command.text.template)).isdisjoint(scene.question.goal.inputs.secrets)
    is_an_editor = any(each.kind == "textarea" for each in field)

    def accept(control: Control) -> bool:
        lacks_the_secret = is_a_secret and control.choices and value not in control.choices
        if lacks_the_secret or (is_an_editor and is_dropdown(control)):
            return False
        return takes_a_value(control) and (
            control.checked is None or not value or means(value, "states_on", "states_off")
        )

    plain = field.where(lambda each: not each.noun and (each.name or not command.needs_whole_label))
    least = Grade.NEARLY if command.needs_whole_label else Grade.OTHER_CELL
    if command.needs_whole_label and (command.repeats_password or command.text.is_given):
        least = Grade.OTHER_NAME
    is_its_text = any(not (each.quoted or each.places) and means(each.name, "what_a_field_holds") for each in plain)
    found = scene.find(plain, accept, least)
    if is_its_text and found and found.selector.name and found.grade < Grade.KEY:
        found = None  # "its text" is not "Text length"
    if found and any(each.every and means(each.name, "password") for each in plain):
        return _all_of([each for each in scene.screen.controls if each.secret])
    # "Clear completed" does not untick "Mark all as complete".
    if found and (value or found.control.checked is None or found.grade >= Grade.SAME_WORDS):
        return found
    about = field.where(lambda each: each.noun and each.name and scene.places.subject.is_topic(each.noun))
    if found := scene.find(
        Phrase("", tuple(Selector(each.name, nth=each.nth, places=each.places) for each in about)),
        accept,
        max(least, Grade.GAINED_WORDS),
    ):
        return replace(found, grade=Grade.KEY)  # "the group name", on a group's page
    # "The date" and "the password" may be known by their type alone, "change Ada to Eve" by its text, and the only
    # field under a heading by that.
    names = [scene.raw(each.name) for each in plain if each.name and not each.places]
    fields = [each for each in scene.screen.controls if each.role == "textfield"]
    typed = [
        each
        for each in fields
        if any(_is_of_type(each, scene.raw(it.name)) and scene.places.grade(it.places, each) for it in plain)
    ]
    if (nth := next((each.nth for each in plain if each.name and each.nth is not None), None)) is not None:
        typed = typed[nth:][:1] * (-len(typed) <= nth)
    held = [*names, *(scene.raw(each.name) for each in field if each.quoted and each.noun and not each.places)]
    showing = (each for each in scene.screen.controls if each.role in ("textfield", "dropdown"))
    holding = [each for each in showing if each.value in held and not command.needs_whole_label]
    is_a_name = any(means(each, "names", "file_names") for each in names) and not command.needs_whole_label
    headed = [each for each in fields if any(same_grade(name, each.section or "") for name in names)]
    is_headed = len(headed) == 1 and not command.needs_whole_label and is_typeable(headed[0])
    if found := scene.one_of(typed or holding or headed * is_headed, Grade.KEY):
        return found
    if any(
        each.kind and not (each.quoted or each.places) and means(each.name, "just_added", "just_opened")
        for each in plain
    ):
        return scene.one_of(_just_opened(scene, fields), Grade.KEY)
    usable = [each for each in fields if not (each.covered or each.zone in ("search", "navigation"))]
    if any(each.kind == "dialog" and not each.name for each in field):
        # "The confirmation box" is a dialog, or the one field that a page has for a word of consent.
        is_asked_for = phrases("repeating").within(terms(field.written)) and len(usable) == 1 and not usable[0].value
        return scene.one_of([each for each in fields if each.zone == "dialog"] or usable * is_asked_for, Grade.KEY)
    if is_its_text:
        is_alone = len(usable) == 1 and usable[0].input_type in MULTILINE and bool(usable[0].value)
        nameless = [each for each in _just_opened(scene, usable) if not each.label]  # as a filter that was added has
        described = _edited_in_place(scene, fields) or _described(scene, plain, fields)
        described = described or scene.one_of(nameless * (len(nameless) == 1), Grade.IN_KEY)
        return described or scene.one_of(usable * is_alone, Grade.IN_KEY)
    if any(each.kind and not each.quoted and means(each.name, "same.search") for each in plain):
        return scene.one_of(
            [each for each in _just_opened(scene, fields) if each.focused and not each.form], Grade.IN_KEY
        )
    return _opened_in_place(scene, fields) if is_a_name else _described(scene, plain, fields)


def _described(scene: Scene, field: Phrase, fields: list[Control]) -> Found | None:
    """ "The comment box" is the one field for prose, unless that says it is for something else."""
    is_for_prose = any(
        each.kind and not (each.quoted or each.places) and means(each.name, "long_texts") for each in field
    )
    editors = [each for each in fields if each.input_type in MULTILINE and not each.covered]
    is_for_code = any(each.kind == "textarea" and not (each.quoted or each.places) for each in field)
    if len(editors) != 1 or not (is_for_prose or (is_for_code and editors[0].input_type == "code")):
        return None
    label = editors[0].label
    is_called_otherwise = label and not editors[0].guessed and len(terms(label)) < 3 and not means(label, "editors")
    return None if is_called_otherwise else Found(editors[0], Grade.IN_KEY)


def _edited_in_place(scene: Scene, fields: list[Control]) -> Found | None:
    """ "The text" is what was just clicked, now in a field."""
    clicked = scene.last.option.control if scene.last and scene.last.option.operation in _CLICKS else None
    is_its = (each for each in fields if clicked and (each.id == clicked.id or clicked.label == each.value != ""))
    return scene.one_of([each for each in is_its if each.focused], Grade.KEY)


def _opened_in_place(scene: Scene, fields: list[Control]) -> Found | None:
    """A new item is often named in a field with no label, which the last step brought up, focused or first."""
    in_front = [each for each in fields if each.focused] or [each for each in fields[:1] if not name_of(each)]
    fresh = _just_opened(scene, in_front)
    is_for_a_name = (each for each in fresh if each.value and phrases("names").ends(terms(each.label)))
    unnamed = (each for each in fresh if not each.label or each.guessed == "label")
    return scene.one_of(list(unnamed) or list(is_for_a_name), Grade.IN_KEY)


def _just_opened(scene: Scene, fields: list[Control]) -> list[Control]:
    before = {each.id for each in scene.last.screen.controls} if scene.last else None
    return [each for each in fields if before is not None and each.id not in before]


def _is_of_type(field: Control, name: str) -> bool:
    if field.secret:
        return means(name, "password")
    is_told_by_type = field.input_type in ("email", "date", "time") or is_of_search_type(field)
    return is_told_by_type and means(name, f"same.{field.input_type}")


def _all_of(fields: list[Control]) -> Found | None:
    return Found(fields[0], Grade.NEARLY, Selector(every=True), tuple(fields[1:])) if fields else None


def _field_in_use(scene: Scene, text: Text) -> Found | None:
    """For a clause that names no field: the one that was just clicked or opened, or the only one."""
    fields = [each for each in scene.screen.controls if is_typeable(each) and each.enabled and not each.covered]
    fields = [each for each in fields if not each.read_only]
    was_typing = scene.last is not None and scene.last.option.operation == "fill"
    focused = [each for each in fields if each.focused and not (was_typing and each.value)]
    return scene.one_of(focused or [each for each in fields if not each.value] or fields, Grade.IN_KEY)


def _without_a_field(scene: Scene, command: to.Fill, field: Phrase) -> Outcome:
    if command.text.template:
        # Radio buttons under a legend, or a list that has opened over its field.
        chosen = choose(scene, to.Choose(named(command.text.template), field, command.needs_whole_label))
        opened = (step.option.control for step in scene.acted)
        is_open = any(each and (is_dropdown(each) or each.input_type == PICKER) for each in opened)
        if isinstance(chosen, Holds) or (isinstance(chosen, Act) and (chosen.option.operation == "toggle" or is_open)):
            return chosen
    if not command.needs_whole_label:
        owners = (place.phrase for each in field for place in each.places if place.relation == "in")
        ways = (towards(scene, field.where(lambda each: each.places)) if any(each.places for each in field) else None,)
        if way := next(filter(None, (*ways, *(open_record(scene, each) for each in owners))), None):
            return way
    lost = missing(scene, field, "field")
    among = tuple(name_of(each) for each in scene.screen.controls if takes_a_value(each))
    return replace(lost, among=among) if lost.kind == "field" else lost


def type_written(scene: Scene, found: Found, text: Text) -> Outcome:
    """Types a stretch of the clause, unless it is unclear where that ends."""
    return _unclear_end(scene, found, text) or type_into(scene, found, text.template)


def _unclear_end(scene: Scene, found: Found, text: Text) -> Stop | None:
    field = found.control
    takes_words = field.input_type in (*MULTILINE, *DATE_TYPES) or phrases("prose").within(terms(name_of(field)))
    if (text.runs_on and not takes_words) or _runs_into_a_label(scene, field, text):
        return Stop("needs_model", f"it {UNCLEAR_END}", found.grade)
    return None


def _runs_into_a_label(scene: Scene, field: Control, text: Text) -> bool:
    """In "set City to Cork and Postcode T12", the text has swallowed the next field. An address has no spaces."""
    first, _, rest = text.template.partition(" ")
    if field.input_type in ("email", "url") and not text.is_given and rest and ("@" in first or "/" in first):
        return True
    said = () if text.is_given else terms(text.template)
    shown = {terms(each.label) for each in scene.screen.controls if takes_a_value(each)}
    for start, end in phrases("into_a_field").spans(said):  # "Cork into City", where that section has no City
        if start and end < len(said) and (said[end:] in shown or phrases("only_into_a_field").has(said[start:end])):
            return True
    labels = [terms(each.label) for each in scene.screen.form_of(field) if takes_a_value(each) and stems(each.label)]
    return any(terms(tail)[: len(label)] == label for tail in text.tails for label in labels)


def type_into(scene: Scene, found: Found, template: str, *, completes: bool = True) -> Outcome:
    inputs, kind = scene.question.goal.inputs, found.control.input_type
    if kind is None and shows_an_iso_date(found.control) and _is_a_day_in_words(inputs.raw(template)):
        kind = "date"
    if kind in DATE_TYPES and template and not set(names_in(template)) & set(inputs.secrets):
        try:
            template = literal(iso_text(inputs.raw(template), kind))
        except ValueError as error:
            return Stop("unclear_date", str(error), found.grade)
    text, history = inputs.raw(template), scene.question.history
    # A field may rewrite what it is given, so one that this clause has filled is done, whatever it shows.
    wrong = [each for each in found.meant if not (holds(each, text, history) or scene.did("fill", each))]
    if not text:
        wrong = [each for each in wrong if each.value]
    if not wrong and not found.is_ambiguous:
        return Holds(found.grade)
    found = found.at(wrong[0]) if wrong else found
    if found.control.role == "textfield" and not is_typeable(found.control) and not scene.did("tap", found.control):
        return scene.act(found, "tap", completes=False)  # a page may lock a field until then, to keep autofill out
    return scene.act(found, "fill", text=template, completes=completes and len(wrong) <= 1)


def shows_an_iso_date(field: Control) -> bool:
    return any(is_an_iso_day(each or "") for each in (field.value, field.hint, field.label))


def _is_a_day_in_words(text: str) -> bool:
    return is_one_date(text) and any(map(str.isalpha, text)) and ":" not in text


def _may_ask_for_a_file(control: Control) -> bool:
    return leads_somewhere(control) and not control.href and control.role != "tab"


def _may_go_by_its_place(scene: Scene, field: Control, place: Phrase) -> bool:
    """One with a name of its own is not "Resume" for standing under that heading, though it may be in "the dialog"."""
    is_a_place = any(each.kind in PLACE_KINDS for each in place)
    is_nameless = (
        not field.label or bool(field.guessed) or means(field.label, "file_buttons", "drop_zones", "record_nouns")
    )
    return (is_a_place or is_nameless) and bool(scene.places.grade([Place("in", place)], field))


def attach(scene: Scene, command: to.Attach) -> Outcome:
    if not scene.question.goal.inputs.file(command.file.template):
        why = "the run has no file of that name. Give it with --file, or under `files`"
        return Stop("value_missing", why, Grade.MENTIONS)
    fields = [each for each in scene.screen.controls if each.role == "file"]
    found = scene.find(command.field, lambda each: each.role == "file") if command.field else scene.one_of(fields)
    if found is None and command.field:  # it may name the section
        found = scene.one_of([each for each in fields if _may_go_by_its_place(scene, each, command.field)], Grade.KEY)
    button = scene.find(command.field, _may_ask_for_a_file, Grade.NEARLY) if found is None and command.field else None
    if button or (found is None and scene.acted):  # it stands in for a hidden field, or opens the browser's chooser
        usable = [each for each in fields if not each.covered and (each.guessed or not each.label or not button)]
        beside = [each for each in usable if button and each.row == button.control.row]
        found = scene.one_of(beside or usable, Grade.KEY)
        if (found is None or found.rivals) and (opening := step_to(scene, button)):
            return opening
        if button and not (found or button.control.submits or scene.acted):  # "Upload files" sounds like a write
            return scene.act(button, "tap", completes=False)
    if found is None:
        name = command.field.plainest().name if command.field else ""
        return Missing(name, "file field", among=tuple(map(name_of, fields)), grade=Grade.OTHER_CELL)
    return scene.act(found, "upload", text=command.file.template)
