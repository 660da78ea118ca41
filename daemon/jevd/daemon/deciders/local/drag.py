"""Clauses that drag one thing to another."""

from jevd.daemon.core.dragging import destinations, dragged
from jevd.daemon.deciders.local import advice
from jevd.daemon.deciders.local.outcomes import Act, Missing, Outcome, Stop
from jevd.daemon.deciders.local.reveal import missing
from jevd.daemon.deciders.local.scene import Found, Scene
from jevd.daemon.language import commands as to
from jevd.daemon.language.selectors import Phrase
from jevd.protocol.literals import Direction


def drag(scene: Scene, command: to.Drag) -> Outcome:
    found = scene.preferred(dragged(command.target, scene.question.goal, scene.screen))
    if found is None:
        return missing(scene, command.target, "item to drag")
    end = destination(scene, command.to, command.direction)
    if not isinstance(end, Found):
        return end
    if end.control.id == found.control.id:
        return Stop("not_offered", "it would drag a thing onto itself")
    for option in scene.offered(found.control):
        if option.to == end.control and option.direction == command.direction:
            return Act(option, min(found.grade, end.grade), rivals=found.rivals)
    return Missing(found.selector.name, blocked=found.control, grade=found.grade)


def destination(scene: Scene, phrase: Phrase, side: Direction | None = None) -> Found | Missing | Stop:
    end = scene.preferred(destinations(phrase, scene.question.goal, scene.screen, is_beside=side is not None))
    if end is None:
        among = tuple(each.label for each in scene.screen.with_texts.controls)
        return Missing(phrase.plainest().name or phrase.written, "place to drop on", among=among)
    return Stop("ambiguous", advice.several(scene, (end.control, *end.rivals))) if end.rivals else end
