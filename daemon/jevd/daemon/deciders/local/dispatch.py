"""What each kind of command makes of a screen, and which of a clause's readings the screen bears out."""

from dataclasses import replace
from typing import assert_never

from jevd.daemon.core.dragging import file_named
from jevd.daemon.core.options import with_text
from jevd.daemon.deciders.local import answers, choose, drag, fill, forms, press, tabs, verbs
from jevd.daemon.deciders.local.outcomes import Act, Holds, Missing, Outcome, Stop
from jevd.daemon.deciders.local.reveal import absent, into, missing, towards
from jevd.daemon.deciders.local.routines import dates, giving, records, search, sign_in, tables, two_lists
from jevd.daemon.deciders.local.routines.fields import is_search
from jevd.daemon.deciders.local.scene import Scene, leads_somewhere
from jevd.daemon.language import commands as to
from jevd.daemon.language.commands import Clause, Command, Text
from jevd.daemon.language.meanings import means
from jevd.daemon.language.selectors import Place, named
from jevd.daemon.language.text import has_digit
from jevd.daemon.matching.find import Finder
from jevd.daemon.matching.grades import Grade
from jevd.daemon.matching.rows import goes_by_its_row


def follow(scene: Scene, clause: Clause) -> Outcome:
    """The reading that fits best. Two that fit as well, and would act differently, stop the run."""
    outcomes = [(each, _follow(scene, each)) for each in clause.readings]
    borne_out = [each for each in outcomes if is_borne_out(each[1])]
    seen = [each for reading, each in borne_out if not any(_runs_past(reading, other) for other, _ in borne_out)]
    if not seen:
        guesses = (to.Labelled, to.Fill, to.Choose)
        outcomes.sort(
            key=lambda each: (not isinstance(each[1], Act), isinstance(each[0], guesses) and _is_a_guess(each[0]))
        )
        return outcomes[0][1]
    best = max(each.grade for each in seen)
    equals = [each for each in seen if each.grade == best]
    acts = list({(each.option.key, each.text): each for each in reversed(equals) if isinstance(each, Act)}.values())
    if len(acts) > 1 and not _do_the_same(acts[0], acts[1]):
        return two_ways(scene, acts[-1], acts[-2])
    return next((each for each in equals if isinstance(each, Act)), equals[0])


def is_borne_out(outcome: Outcome) -> bool:
    """Whether the screen has what the reading names."""
    return bool(outcome.grade) and not (isinstance(outcome, Act) and outcome.only_reveals)


def _runs_past(one: Command, other: Command) -> bool:
    """In "type Cork into the box in Search", the text is not "Cork into the box" where there is such a box."""
    if not (isinstance(one, to.Fill) and isinstance(other, to.Fill) and one.field and other.field):
        return False
    return one.text.start == other.text.start and one.text.end > other.text.end > 0 and not other.needs_whole_label


def _is_a_guess(command: Command) -> bool:
    return isinstance(command, to.Labelled) or getattr(command, "needs_whole_label", False)


def _do_the_same(one: Act, other: Act) -> bool:
    a, b = one.option.control, other.option.control
    is_one_control = a is not None and b is not None and (a.id == b.id or bool(a.href and a.href == b.href))
    return is_one_control and one.option.operation == other.option.operation == "tap"


def two_ways(scene: Scene, one: Act, *other: Act) -> Stop:
    def said(act: Act) -> str:
        return with_text(act.option, act.text, scene.question).sentence

    return Stop(
        "ambiguous",
        f"it can be read in two ways: `{said(one)}`, or `{', then '.join(map(said, other))}`. Put the names in quotes",
    )


def _follow(scene: Scene, command: Command) -> Outcome:
    if moved := two_lists.move_between(scene, command):
        return moved
    command = answers.as_permission_answer(scene, command) or command
    match command:
        case to.Press():
            return press.press(scene, command)
        case to.Drag():
            return drag.drag(scene, command)
        case to.Labelled():
            return press.by_label(scene, command)
        case to.Move():
            return press.move(scene, command)
        case to.SwitchTab():
            return tabs.switch_tab(scene, command)
        case to.Do():
            return verbs.do(scene, command)
        case to.Find():
            return verbs.find_record(scene, command)
        case to.Fill():
            by_date = command.field and dates.set_date(scene, command.field, command.text)
            return by_date or fill.fill(scene, command)
        case to.Attach():
            return fill.attach(scene, command)
        case to.Choose():
            return _choose(scene, command)
        case to.SetState():
            return _set_state(scene, command)
        case to.Keys():
            return forms.press_key(scene, command)
        case to.Commit():
            return forms.commit(scene, command)
        case to.Answer():
            return answers.answer(scene, command)
        case to.SignIn():
            return sign_in.sign_in(scene, command)
        case to.ChangePassword():
            return sign_in.change_password(scene, command)
        case to.Search():
            return search.search(scene, command)
        case to.Create():
            return records.create(scene, command)
        case to.Rename():
            return records.rename(scene, command)
        case to.Give():
            return giving.give(scene, command)
        case to.Sort():
            return tables.sort(scene, command)
        case to.Export():
            return tables.export(scene, command)
        case to.Placed():
            return _placed(scene, command)
        case to.Nothing() | to.Prohibition() | to.Verify() | to.Remember():  # the step loop runs the last two
            return Holds()
        case to.Free(why):
            return Stop("needs_model", f"it {why}")
    assert_never(command)


def _placed(scene: Scene, command: to.Placed) -> Outcome:
    """The clause begins where it says. Its own steps may then lead elsewhere."""
    has_begun = any(
        all(map(Finder(step.screen.index, scene.raw).places.is_there, command.places)) for step in scene.acted
    )
    for place in () if has_begun else command.places:
        if lost := absent(scene, place):
            return into(scene, place) or lost
    arrived = [
        step for step in scene.own if all(map(Finder(step.screen.index, scene.raw).places.is_there, command.places))
    ]
    outcome = _follow(replace(scene, own=scene.own[scene.own.index(arrived[0]) :] if arrived else ()), command.command)
    control = outcome.option.control if isinstance(outcome, Act) and not has_begun else None
    if control is not None and not scene.places.grade(command.places, control):
        return Missing(command.places[0].phrase.written, "control for that in")
    return outcome


def _choose(scene: Scene, command: to.Choose) -> Outcome:
    """ "Select 5 for Quantity" may name a field that is typed into."""
    entry = command.entry.plainest()
    if by_date := dates.set_date(scene, command.field, Text(command.entry.readings[0].name)):
        return by_date
    is_asked_for_a_file = any(each.role == "file" and each.zone == "dialog" for each in scene.screen.controls)
    if (is_asked_for_a_file or command.field) and (file := file_named(command.entry, scene.question.goal)):
        attached = fill.attach(scene, to.Attach(Text(file), command.field))
        if isinstance(attached, Act):
            return attached
    chosen = choose.choose(scene, command)
    if command.filters and isinstance(chosen, Missing) and not chosen.grade and command.field is None:
        return search.filter_by(scene, command.entry) or chosen
    typed_in = next((each.option.control for each in scene.acted if each.option.operation == "fill"), None)
    if isinstance(chosen, Missing) and typed_in and not (choose.has_a_list(typed_in) or is_search(typed_in)):
        return Holds(Grade.PART) if len(scene.acted) == 1 else chosen  # it suggested nothing, and takes any text
    if not isinstance(chosen, Missing) or chosen.grade or scene.acted or command.field is None or entry.places:
        return chosen
    found = scene.find(command.field, lambda each: each.role in ("textfield", "slider"))
    is_its_label = (
        found and found.grade >= Grade.SAME_WORDS and not found.selector.kind and not command.needs_whole_label
    )
    if found and entry.name and (is_its_label or entry.quoted or has_digit(entry.name)):
        typed = fill.type_written(scene, found, Text(entry.name))
        # A field may show that it has a list only once it is typed into.
        may_suggest = found.control.role == "textfield" and not choose.goes_on_in_the_list(scene, is_typed=True)
        return replace(typed, completes=False) if may_suggest and isinstance(typed, Act) else typed
    return chosen


def _set_state(scene: Scene, command: to.SetState) -> Outcome:
    target, verb = command.target, command.verb
    if verb and command.on is not None:  # "Enable alerts" may be the box's own label
        worded = scene.find(named(f"{verb} {target.plainest().name}"), choose.has_state, Grade.NEARLY)
        if worded:
            return choose.set_state(scene, worded, True)
    found = scene.find(target, choose.has_state) or choose.switch_under(scene, target)
    # "Deactivate bob" is not "untick bob's row".
    is_an_action = bool(verb) and not means(verb, "same.complete")
    if found and not (is_an_action and goes_by_its_row(found.control) and found.control.role != "switch"):
        return choose.set_state(scene, found, command.on)
    if verb and command.on is not None:
        pressed = scene.find(verbs.verb_for(verb, Place("in", target)), leads_somewhere)
        if pressed and (command.on or is_an_action):
            return press.tap(scene, pressed)
    if command.on and not verb and isinstance(chosen := choose.choose_anywhere(scene, target), Holds):
        return chosen  # "leave Draft selected". A box that is gone is never made up for by setting a dropdown.
    return towards(scene, target) or missing(scene, target, "checkbox or switch")
