"""Clauses that drag one thing to another."""

from jevd.daemon.core.dragging import destinations, dragged, drop_zones, file_named
from jevd.daemon.deciders.local import advice
from jevd.daemon.deciders.local.fill import type_into
from jevd.daemon.deciders.local.outcomes import Act, Holds, Missing, Outcome, Stop
from jevd.daemon.deciders.local.reveal import missing
from jevd.daemon.deciders.local.scene import Found, Scene
from jevd.daemon.language import commands as to
from jevd.daemon.language.selectors import Phrase
from jevd.daemon.matching.find import Match


def drag(scene: Scene, command: to.Drag) -> Outcome:
    found = scene.preferred(dragged(command.target, scene.question.goal, scene.screen))
    if command.only_if_draggable and not (found and (found.control.draggable or found.control.role == "slider")):
        return Missing(command.target.plainest().name, "item to drag")
    if found and found.control.role == "slider" and (value := command.to.plainest().name)[:1].isdigit():
        return type_into(scene, found, value)
    if (found is None or not found.control.draggable) and (file := file_named(command.target, scene.question.goal)):
        return _drop_file(scene, file, command.to)
    if found is None:
        return missing(scene, command.target, "item to drag")
    ends = destinations(command.to, scene.question.goal, scene.screen, is_beside=command.direction is not None)
    if command.direction:  # "in the sidebar, drag A above B" places both
        ends = [each for each in ends if scene.places.grade(found.selector.places, each.control)] or ends
    end = _one_end(scene, command.to, ends)
    if not isinstance(end, Found):
        return end
    if end.control.id == found.control.id:
        return Holds(found.grade) if command.direction else Stop("not_offered", "it would drag a thing onto itself")
    for option in scene.offered(found.control):
        if option.to == end.control and option.direction == command.direction:
            return Act(option, min(found.grade, end.grade), rivals=found.rivals)
    return Missing(found.selector.name, blocked=found.control, grade=found.grade)


def _drop_file(scene: Scene, file: str, place: Phrase) -> Outcome:
    end = _one_end(scene, place, drop_zones(place, scene.question.goal, scene.screen))
    if not isinstance(end, Found):
        return end
    option = next((each for each in scene.offered(None) if (each.to, each.text) == (end.control, file)), None)
    return Act(option, end.grade) if option else Missing("", "way to drop a file there")


def _one_end(scene: Scene, phrase: Phrase, ends: list[Match]) -> Found | Missing | Stop:
    end = scene.preferred(ends)
    if end is None:
        among = tuple(each.label for each in scene.screen.with_texts.controls)
        return Missing(phrase.plainest().name or phrase.written, "place to drop on", among=among)
    return Stop("ambiguous", advice.several(scene, (end.control, *end.rivals))) if end.rivals else end
