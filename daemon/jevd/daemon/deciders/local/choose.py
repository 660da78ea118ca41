"""Clauses that pick an entry or set a box."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from jevd.daemon.core.decision import Taken
from jevd.daemon.core.screen import PICKER, is_typeable
from jevd.daemon.deciders.local.outcomes import Act, Holds, Missing, Outcome
from jevd.daemon.deciders.local.reveal import missing, opens_on_hover, step_to, towards, unfold
from jevd.daemon.deciders.local.scene import Found, Scene, leads_somewhere
from jevd.daemon.language import commands as to
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.locators import locator_in
from jevd.daemon.language.meanings import means, stems
from jevd.daemon.language.selectors import Phrase, Place
from jevd.daemon.matching.grades import Grade, entry_grade, same_grade, without_its_count
from jevd.daemon.matching.kinds import is_an_arrow
from jevd.daemon.matching.parts import ON_TOP
from jevd.daemon.matching.rows import is_an_action
from jevd.protocol.placeholders import literal
from jevd.protocol.screen import Control


def has_state(control: Control) -> bool:
    return control.checked is not None or (control.role in ("chip", "button") and control.selected is not None)


def is_dropdown(control: Control) -> bool:
    return control.role == "dropdown" or bool(control.choices)


def set_state(scene: Scene, found: Found, on: bool | None) -> Outcome:
    if found.is_ambiguous:
        # Which of them is meant is not known, so neither is whether it is set already.
        offered = (each for each in (found.control, *found.rivals) if scene.option(each, "toggle", "tap"))
        return scene.act(found.at(next(offered, found.control)), "toggle", "tap")
    wrong = [each for each in found.meant if bool(each.checked or (each.checked is None and each.selected)) != on]
    if not wrong:
        return Holds(found.grade)
    return scene.act(found.at(wrong[0]), "toggle", "tap", completes=len(wrong) == 1 or on is None)


def switch_under(scene: Scene, heading: Phrase) -> Found | None:
    """One whose label only tells how it stands goes by its heading."""
    names = scene.plain_names(heading)
    boxes = (each for each in scene.screen.controls if has_state(each))
    under = [each for each in boxes if any(same_grade(name, each.section or "") for name in names)]
    is_its = len(under) == 1 and means(under[0].label, "states_on", "states_off", "themes")
    return scene.one_of(under * is_its, Grade.KEY)


def choose(scene: Scene, command: to.Choose) -> Outcome:
    entry, field = command.entry, command.field
    if field is None:
        return _from_anywhere(scene, command)
    if command.needs_whole_label:  # "choose List Contacts" names no list
        field = field.where(lambda each: each.name or each.kind != "list")
    if _is_the_open_menu(scene, field):
        return _from_open_list(scene, entry) or missing(scene, entry, "entry")
    least = Grade.NEARLY if command.needs_whole_label else Grade.OTHER_CELL
    found = scene.find(field, has_a_list, least)
    if found and found.grade < Grade.NEARLY and not is_dropdown(found.control):  # a menu's button fits it loosely
        found = scene.find(field, lambda each: bool(entries_named(scene, each, entry)), least) or found
    picked = pick(scene, found, entry) if found else None
    if picked and not isinstance(picked, Missing):
        return picked
    if _has_opened_a_list(scene) and _was_named(scene, field) and (listed := _from_open_list(scene, entry)):
        return listed
    under = entry.placed(Place("in", field))
    if chosen := _control_named(scene, under, command) or _in_group(scene, field, entry):
        return chosen
    if command.needs_whole_label:
        return Missing(entry.written, "entry")
    if listed := _from_a_list_within(scene, field, entry):
        return listed
    if _has_opened_a_list(scene):
        return Missing(entry.plainest().name, "entry", entry.plainest().name, grade=Grade.KEY)
    return picked or _to_its_button(scene, field) or towards(scene, under) or missing(scene, field, "list")


def _was_named(scene: Scene, field: Phrase) -> bool:
    """Another reading of the clause may have opened the list, and this one call it something that was never shown."""
    before = scene.acted[-1].screen
    said = [" ".join(filter(None, (it.label, it.hint, it.key, it.value, it.section))) for it in before.controls]
    said += (each.text for each in before.texts)
    names = [each.name for each in field if not each.noun]
    return any(not name or locator_in(name) for name in names) or any(
        stems(scene.raw(name)) <= stems(each) for name in names for each in said
    )


def _is_the_open_menu(scene: Scene, field: Phrase) -> bool:
    """After a step that brought one up, "the dropdown" is none of those that are closed."""
    if scene.acted or not scene.last or scene.last.screen.url != scene.screen.url:
        return False
    is_bare = any(
        each.kind in ("dropdown", "menu") and not (each.name or each.places) and each.nth is None for each in field
    )
    before = {each.id for each in scene.last.screen.controls}
    return is_bare and any(each.zone == "menu" and each.id not in before for each in scene.screen.controls)


def _to_its_button(scene: Scene, field: Phrase) -> Act | None:
    """A dropdown may be a plain button that shows its entry, after a caption."""
    names = scene.plain_names(field)
    buttons = (each for each in scene.screen.controls if each.role == "button" and _shows_the_rest(each))
    captioned = (each for each in buttons if any(same_grade(name, each.row[0]) for name in names))
    return step_to(scene, scene.one_of([each for each in captioned if not is_an_action(each.label)], Grade.KEY))


def _shows_the_rest(button: Control) -> bool:
    """Of its row, after the caption. Its label may go on with the name of its arrow."""
    return button.row[1:] in ((button.label,), (button.hint,))


def _from_a_list_within(scene: Scene, field: Phrase, entry: Phrase) -> Outcome | None:
    """A filter, a row or a section may have several nameless dropdowns, of which one alone has the entry."""
    within = [Place("in", field), Place("beside", field)]
    lists = (each for each in scene.screen.controls if each.choices and entries_named(scene, each, entry))
    nameless = (each for each in lists if not each.label and each.hint in (None, *each.choices))
    found = scene.one_of([each for each in nameless if any(scene.places.grade([it], each) for it in within)], Grade.KEY)
    return select(scene, found, entries_named(scene, found.control, entry)) if found else None


def _from_anywhere(scene: Scene, command: to.Choose) -> Outcome:
    entry = command.entry
    if _has_opened_a_list(scene) and (listed := _from_open_list(scene, entry)):
        return listed
    earlier = scene.earlier
    opened = scene.find(earlier.target, lambda each: bool(each.choices)) if isinstance(earlier, to.Press) else None
    if opened and (entries := entries_named(scene, opened.control, entry)):
        return select(scene, opened, entries)
    named, listed = _control_named(scene, entry, command), choose_anywhere(scene, entry)
    is_only_a_link = isinstance(named, Act) and named.option.operation == "tap" and named.option.control is not None
    is_only_a_link = is_only_a_link and named.option.control.role not in ("option", "menuitem")  # type: ignore[union-attr]
    if chosen := (listed or named if is_only_a_link else named or listed):
        return chosen
    is_plain = not any(each.places for each in entry)
    field = earlier.field if isinstance(earlier, to.Choose) and is_plain else None
    if field and (more := scene.find(field, _is_searched)):
        return pick(scene, more, entry)
    if is_plain and (field := _field_named_last(scene)) and (shared := scene.find(field, has_a_list)):
        return pick(scene, replace(shared, grade=min(shared.grade, Grade.PART)), entry)
    closed = [each for each in scene.screen.controls if is_dropdown(each) and not each.choices and not each.covered]
    if (
        len(closed) == 1
        and is_plain
        and not scene.acted
        and isinstance(act := pick(scene, Found(closed[0], Grade.PART), entry), Act)
    ):
        return replace(act, only_reveals=True)
    return towards(scene, entry) or missing(scene, entry, "entry")


def _field_named_last(scene: Scene) -> Phrase | None:
    """Of "select red and blue in Tags"."""
    choices = takewhile(lambda each: isinstance(each, to.Choose), scene.later)
    return next((each.field for each in choices if isinstance(each, to.Choose) and each.field), None)


def _control_named(scene: Scene, entry: Phrase, command: to.Choose) -> Outcome | None:
    boxed, other = scene.find(entry, has_state), scene.find(entry, leads_somewhere)
    if command.filters and other and _is_no_filter(scene, other):
        other = None
    if boxed and not (other and _means_the_other(scene, boxed, other)):
        return set_state(scene, boxed, True)
    if other is None:
        return None
    if other.control.role == "option" and other.control.selected and not other.rivals and not scene.last:
        return Holds(other.grade)
    leads_on = opens_on_hover(other.control) and isinstance(scene.upcoming, to.Press | to.Choose | to.Do)
    return unfold(scene, other) if leads_on else scene.act(other, "tap")


def _is_no_filter(scene: Scene, found: Found) -> bool:
    """The name of a filter alone gives no value, and its namesake is a column's heading or a link that leads away."""
    name = Phrase(found.selector.name, (found.selector,))
    return (
        not found.selector.places
        and scene.places.is_there(Place("in", name))
        and not scene.places.subject.is_on(found.selector)
    )


def _has_opened_a_list(scene: Scene) -> bool:
    control = scene.acted[-1].option.control if scene.acted else None
    return control is not None and control.role not in ("link", "tab") and control.zone != "navigation"


def _means_the_other(scene: Scene, boxed: Found, other: Found) -> bool:
    """ "Select bob" ticks his row, unless the goal goes on to edit what only his own page has."""
    if not (boxed.control.row and boxed.control.row == other.control.row):
        is_on_top = other.control.zone in ON_TOP and boxed.control.zone not in ON_TOP
        return other.grade > boxed.grade or (is_on_top and other.grade >= Grade.NEARLY)
    match scene.upcoming:
        case to.Fill(field=Phrase() as field):
            return not scene.find(field, lambda each: each.role == "textfield" or is_dropdown(each))
        case to.SetState(target):
            return not scene.find(target, has_state)
    return isinstance(scene.upcoming, to.Rename)


def has_a_list(control: Control) -> bool:
    unfolds = control.expanded is not None and control.role in ("textfield", "button")
    unfolds |= control.role == "textfield" and control.read_only  # many a library draws a dropdown so
    return is_dropdown(control) or unfolds or control.input_type == PICKER or is_an_arrow(control)


def _is_searched(control: Control) -> bool:
    return control.role == "textfield" and control.expanded is not None and not control.read_only


def _in_group(scene: Scene, field: Phrase, entry: Phrase) -> Outcome | None:
    """Radio buttons and segments often stand after a caption that nothing ties them to."""
    caption = stems(scene.raw(field.plainest().name))
    if not caption or not any(caption <= stems(each.text) for each in scene.screen.texts if each.kind != "heading"):
        return _in_the_only_group(scene, field, entry)
    found = scene.find(entry, lambda each: has_state(each) and each.role in ("radio", "chip", "button"), Grade.NEARLY)
    return set_state(scene, replace(found, grade=Grade.GAINED_WORDS), True) if found else None


def _in_the_only_group(scene: Scene, field: Phrase, entry: Phrase) -> Outcome | None:
    """Nothing says "poll" in "the poll". Where a screen asks one question, that is the one."""
    plain, radios = field.plainest(), [each for each in scene.screen.controls if each.role == "radio"]
    only_describes = plain.name.islower() and plain.name != field.written and not (plain.quoted or plain.kind)
    is_one_group = (
        len({(each.form, each.section) for each in radios}) == 1 and sum(each.checked is True for each in radios) < 2
    )
    is_called_otherwise = any(each.section and not each.section.endswith(("?", "？")) for each in radios)
    if not (only_describes and is_one_group) or is_called_otherwise:
        return None
    found = scene.find(entry, lambda each: each in radios, Grade.SAME_WORDS)
    return set_state(scene, replace(found, grade=Grade.OTHER_CELL), True) if found else None


def pick(scene: Scene, field: Found, entry: Phrase, *, is_typed: bool = False) -> Outcome:
    """Sets a dropdown, opening it first if its entries are not known."""
    control, name = field.control, entry.plainest().name or entry.written
    if control.choices:
        entries = entries_named(scene, control, entry)
        return (
            select(scene, field, entries)
            if entries
            else Missing(name, "entry", among=control.choices, grade=field.grade)
        )
    if not scene.acted and not field.rivals and entry_grade(scene.raw(name), control.value or "") >= Grade.SAME_WORDS:
        return Holds(field.grade)
    if control.expanded or control.covered or scene.acted:
        if picked := _from_open_list(scene, entry, control):
            return picked
        if typed := _into_its_search(scene, field, name, is_typed=is_typed):
            return typed
        is_filtered = _is_searched(control) and control.value and not scene.acted  # by the search before
        if (not control.covered or scene.acted) and not is_filtered:
            return Missing(name, "entry", name, grade=field.grade)
    if control.role == "textfield" and not control.read_only:
        return scene.act(field, "fill", text=name, completes=False)
    opening = step_to(scene, field)
    return replace(opening, only_reveals=False) if opening else scene.act(field, "tap", completes=False)


def _into_its_search(scene: Scene, field: Found, name: str, *, is_typed: bool) -> Outcome | None:
    """An open list may have a field that fetches its entries. In a box of tags, Enter then adds a new one."""
    focused = [each for each in scene.screen.controls if each.focused and is_typeable(each)]
    search = scene.one_of(focused, field.grade) if scene.did("tap", field.control) and not scene.did("fill") else None
    goes_on = goes_on_in_the_list(scene, is_typed=is_typed)
    if search is None or not (goes_on or (not search.control.value and _is_part_of_the_list(search.control, field))):
        return None
    return scene.act(search, "fill", text=name, completes=goes_on)


def _is_part_of_the_list(search: Control, field: Found) -> bool:
    return search.id != field.control.id and (
        search.expanded is not None or search.zone == "menu" or search.input_type == "search"
    )


def goes_on_in_the_list(scene: Scene, *, is_typed: bool) -> bool:
    match scene.upcoming:
        case to.Keys(chord):
            return chord in ("Enter", "ArrowDown")
        case to.Choose(field=field) if is_typed:
            return field is None or any(each.kind in ("menu", "dropdown", "list") and not each.name for each in field)
    return False


def _step_that_opened(scene: Scene, field: Control | None) -> Taken | None:
    """A list of several choices stays open from one clause to the next."""
    steps = reversed(scene.question.history) if field and field.expanded else ()
    return next((each for each in steps if field and each.option.control and each.option.control.id == field.id), None)


def _from_open_list(scene: Scene, entry: Phrase, field: Control | None = None) -> Outcome | None:
    opening = scene.acted[-1] if scene.acted else _step_that_opened(scene, field)
    before = {each.id for each in opening.screen.controls} if opening else None

    def is_entry(control: Control) -> bool:
        is_new = before is not None and control.id not in before and not is_dropdown(control)
        return control.role in ("option", "menuitem") or control.zone == "menu" or is_new

    found = scene.find(entry, is_entry)
    if found is None:
        return None
    return set_state(scene, found, True) if found.control.role == "checkbox" else scene.act(found, "tap", "toggle")


def entries_named(scene: Scene, control: Control, entry: Phrase) -> list[str]:
    """The entries that fit best. They are data, and match as records do."""
    for selector in entry:
        if selector.places or selector.noun:
            continue
        if selector.name and selector.nth is None:
            graded = list(_graded(scene.raw(selector.name), control.choices))
            if best := max((grade for grade, _ in graded), default=Grade.NONE):
                return list(dict.fromkeys(each for grade, each in graded if grade == best))
        elif not selector.name and selector.nth is not None and selector.kind in ("option", "row"):
            real = [each for each in control.choices if terms(each) and not phrases("prompts").starts(terms(each))]
            if -len(real) <= selector.nth < len(real):
                return [real[selector.nth]]
    return []


def _graded(name: str, entries: Sequence[str]) -> Iterator[tuple[Grade, str]]:
    """Where most entries end in a number, it is a count. On a few it marks a copy: "Report (2)"."""
    bare = [without_its_count(each) for each in entries]
    has_counts = 2 * sum(map(str.__ne__, bare, entries)) > len(entries) and len(set(bare)) == len(bare)
    for entry, uncounted in zip(entries, bare, strict=True):
        yield (
            max(entry_grade(name, entry), min(entry_grade(name, uncounted), Grade.PART) if has_counts else Grade.NONE),
            entry,
        )


def select(scene: Scene, field: Found, entries: list[str]) -> Outcome:
    control = field.control
    if entries[0] in (control.value or "").split("\n") and len(entries) == 1 and not field.rivals:
        return Holds(field.grade)
    texts = [literal(each) for each in entries]
    option = next((each for each in scene.offered(control) if each.text in texts), None)
    if option is None:
        return Missing("", blocked=control, grade=field.grade)
    return Act(option, field.grade, rivals=field.rivals or (control,) * (len(entries) - 1))


def choose_anywhere(scene: Scene, entry: Phrase) -> Outcome | None:
    """From whichever dropdown has such an entry."""
    found = {each.id: (each, entries_named(scene, each, entry)) for each in scene.screen.controls if each.choices}
    field = scene.one_of([control for control, entries in found.values() if entries], Grade.NEARLY)
    return select(scene, field, found[field.control.id][1]) if field else None
