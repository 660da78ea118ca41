"""Sorting a table in a given direction, and exporting it in a given format."""

from dataclasses import replace

from jevd.daemon.core.comparing import is_sorted
from jevd.daemon.deciders.local.outcomes import Holds, Missing, Outcome, Stop
from jevd.daemon.deciders.local.press import is_a_heading
from jevd.daemon.deciders.local.reveal import missing
from jevd.daemon.deciders.local.scene import Scene, leads_somewhere
from jevd.daemon.deciders.local.verbs import verb_for
from jevd.daemon.language import commands as to
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.matching.grades import Grade

_STATES_OF_A_HEADING = 3  # up, down and off


def sort(scene: Scene, command: to.Sort) -> Outcome:
    """It clicks at least once, since one page of a list may be in that order by chance."""
    cells = scene.screen.index.rows.column(scene.plain_names(command.column))
    heading = scene.find(command.column, is_a_heading)
    if heading is None or not cells:
        return missing(scene, command.column, "column to sort by")
    heading = replace(heading, grade=min(heading.grade, Grade.NEARLY))  # an entry that says it all comes first
    wanted, told = "descending" if command.descending else "ascending", heading.control.sorted
    if scene.acted and told in (wanted, None) and is_sorted(cells, descending=command.descending):
        return Holds(heading.grade)
    if scene.acted and told == wanted:
        said = f"its heading says {wanted}, but its cells are not in that order"
        advice = "If the app sorts it by something that is not shown, click the heading and check the rows"
        return Stop("not_found", f"{said}. {advice}", heading.grade)
    if len(scene.acted) >= _STATES_OF_A_HEADING:
        return Stop("not_found", "no click on its heading puts the column in that order", heading.grade)
    return scene.act(heading, "tap", completes=False)


def export(scene: Scene, command: to.Export) -> Outcome:
    """By a control that says both, or by the format's entry in the menu that the verb opens."""
    wanted = terms(scene.raw(command.format))
    usable = [each for each in scene.screen.controls if leads_somewhere(each) and not (each.covered or each.columns)]
    said = {each: phrases("fillers", "of_a_format").removed_from(terms(each.label)) for each in usable}
    both = [each for each in usable if said[each] != wanted == phrases("exporting").removed_from(said[each])]
    verb = scene.find(verb_for(command.verb), lambda each: each in said, Grade.NEARLY)
    bare = [each for each in usable if said[each] == wanted] if scene.acted or not verb else []
    if found := scene.one_of(both or bare):
        return scene.act(found, "tap")
    if verb and not scene.acted:
        return scene.act(verb, "tap", completes=False)
    before = scene.acted[0].screen.downloads if scene.acted else scene.screen.downloads
    has_come = any(terms(each.name)[-1:] == wanted for each in scene.screen.downloads if each not in before)
    return Holds(Grade.PART) if has_come else Missing(command.format, "way to export as")
