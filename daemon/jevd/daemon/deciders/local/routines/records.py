"""Adding a record, and renaming one."""

from dataclasses import replace

from jevd.daemon.deciders.local.fill import takes_a_value, type_into, type_written
from jevd.daemon.deciders.local.forms import commit
from jevd.daemon.deciders.local.outcomes import Holds, Missing, Outcome, Stop
from jevd.daemon.deciders.local.reveal import is_on_its_page, open_record, step_to, to_collection, to_its_collection
from jevd.daemon.deciders.local.routines.fields import form_fields
from jevd.daemon.deciders.local.scene import Found, Scene, leads_somewhere
from jevd.daemon.language import commands as to
from jevd.daemon.language.commands import Text
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.meanings import means, stems
from jevd.daemon.language.selectors import Phrase, Place, Selector, any_of, named
from jevd.daemon.language.slots import UNCLEAR_END
from jevd.daemon.matching.grades import Grade, record_grade
from jevd.daemon.matching.kinds import VERB
from jevd.protocol.screen import Control


def create(scene: Scene, command: to.Create) -> Outcome:
    noun, name = command.noun, command.name
    if name is None:
        opener = _opener(scene, noun)
        return scene.act(opener, "tap") if opener else to_collection(scene, noun) or Missing(f"add {noun}", "button")
    is_a_bare_name = not noun and (name.is_given or name.template.istitle())
    kind = _listed_kind(scene) if is_a_bare_name else noun
    grade = Grade.NEARLY if noun else Grade.PART
    if kind and any(step.option.control and _opens(step.option.control, kind) for step in scene.acted):
        return _name_it(scene, kind, name, grade)
    if noun and _is_its_form(scene, noun):
        return _name_it(scene, noun, name, grade)
    if kind and (opening := step_to(scene, _opener(scene, kind))):
        return replace(opening, grade=grade, only_reveals=False)
    return _add_in_place(scene, command, name) or to_collection(scene, noun) or Missing(f"add {noun}".strip(), "button")


def _is_its_form(scene: Scene, noun: str) -> bool:
    """Whether the screen is headed "New group", or the like, and has fields."""
    said = (terms(each) for each in scene.screen.index.headings[:2])
    adding = phrases("same.add")
    is_headed_so = any(
        adding.starts(each) and stems(" ".join(adding.removed_from(each))) == stems(noun) for each in said
    )
    return is_headed_so and bool(form_fields(scene))


def _add_in_place(scene: Scene, command: to.Create, name: Text) -> Outcome | None:
    """With nothing to open, things are added in an empty field: one called as they are, or a list's only one."""
    fields, noun = [each for each in form_fields(scene) if not each.secret], command.noun
    free = [each for each in fields if not each.value or scene.did("fill", each)]
    if noun and (field := scene.find(named(noun), lambda each: each in free, Grade.NEARLY)):
        return type_written(scene, field, name)
    if len(fields) != 1 or not free:
        return None
    is_alone = not any(takes_a_value(each) and each not in free for each in scene.screen.form_of(free[0]))
    is_vouched_for = scene.places.subject.is_vouched_for(
        Selector(noun=noun, noun_is_sure=command.noun_is_sure and is_alone)
    )
    if not (is_vouched_for if noun else is_alone):
        return None
    if not noun and any(tail[:1].isupper() for tail in name.tails):  # "Salt and Pepper" may be one or two
        return Stop("needs_model", f"it {UNCLEAR_END}", Grade.IN_KEY)
    is_sent_now = is_alone and _needs_it_added(scene)
    field = Found(free[0], Grade.GAINED_WORDS if noun else Grade.IN_KEY)
    typed = type_into(scene, field, name.template, completes=not is_sent_now)
    if is_sent_now and isinstance(typed, Holds):
        sent = commit(scene, to.Commit())
        return replace(sent, grade=field.grade)
    return typed


def _needs_it_added(scene: Scene) -> bool:
    """Whether the next clause is about the list, and not about the rest of what is being added."""
    match scene.upcoming:
        case to.SetState(target) | to.Choose(target):
            return not scene.find(target, lambda each: takes_a_value(each) and not each.row)
        case to.Press(target):
            return not scene.find(target, lambda each: each.role == "button" and not each.row)
    return False


def _listed_kind(scene: Scene) -> str:
    """On the list of groups, which has a link "Add group", a bare name is a group's."""
    screen = scene.acted[0].screen if scene.acted else scene.screen
    labels = (terms(each.label) for each in screen.controls if each.role == "link" and not each.row and not each.zone)
    nouns = {" ".join(phrases("same.add").removed_from(each)) for each in labels if phrases("same.add").starts(each)}
    return nouns.pop() if len(nouns) == 1 and stems(*nouns) and stems(*nouns) <= screen.index.topic else ""


def _opens(control: Control, noun: str) -> bool:
    is_adding = phrases("same.add").within(terms(control.label)) or means(control.label, "same.add")
    return is_adding and stems(noun) <= stems(" ; ".join((control.label, *control.row)))


def _opener(scene: Scene, noun: str) -> Found | None:
    verbs = [each for each in phrases("same.add").written if terms(each)]
    found = scene.find(any_of([f"{verb} {noun}" for verb in verbs]), leads_somewhere, Grade.GAINED_WORDS)

    def is_for_its_list(control: Control) -> bool:
        cells = [each for each in control.row if each != control.label][:1]
        return leads_somewhere(control) and (
            stems(cells[0]) == stems(noun) if cells else scene.places.subject.is_topic(noun)
        )

    found = found or scene.find(any_of(verbs), is_for_its_list, Grade.NEARLY)
    return found if found and not found.control.submits else None


def _name_it(scene: Scene, noun: str, name: Text, grade: Grade) -> Outcome:
    fields = [each for each in form_fields(scene) if not each.secret]
    names = phrases("names").written
    for labels in ([f"{noun} {each}" for each in names], names, [noun]):
        if field := scene.find(any_of(labels), lambda each: each in fields, Grade.NEARLY):
            return type_written(scene, replace(field, grade=grade), name)
    field = scene.one_of(fields, grade)
    return type_written(scene, field, name) if field else Missing("name", "field")


def rename(scene: Scene, command: to.Rename) -> Outcome:
    record, fields = command.record, form_fields(scene)
    if way := to_its_collection(scene, record):
        return way
    olds = [
        scene.raw(each.name)
        for each in record
        if each.name and scene.places.subject.is_vouched_for(each) and not each.places
    ]
    for least in (Grade.EXACT, Grade.SAME_WORDS):
        holding = [each for each in fields if any(record_grade(old, each.value or "") >= least for old in olds)]
        if field := scene.one_of(holding, least):
            return type_written(scene, field, command.name)
    if is_on_its_page(scene, record) and not any(map(scene.places.subject.is_on, record.where(lambda each: each.name))):
        return _name_it(scene, record.plainest().name, command.name, Grade.NEARLY)
    verbs = Phrase("", tuple(Selector(each, VERB, places=(Place("in", record),)) for each in ("rename", "edit")))
    way = None if scene.acted else step_to(scene, scene.find(verbs, leads_somewhere))
    if way := way or open_record(scene, record):
        return way
    name = record.plainest().name
    is_there = scene.places.rows_of(record) or scene.acted
    return Missing(name, "field that holds") if is_there else Missing(name, "record", name)
