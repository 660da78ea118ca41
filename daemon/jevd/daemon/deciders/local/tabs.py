"""Clauses about the browser's own tabs."""

from dataclasses import replace

from jevd.daemon.deciders.local.outcomes import Act, Holds, Missing, Outcome, Stop
from jevd.daemon.deciders.local.scene import Scene
from jevd.daemon.language import commands as to
from jevd.daemon.language.selectors import Phrase
from jevd.daemon.matching.grades import Grade
from jevd.daemon.matching.subject import title_grade
from jevd.protocol.placeholders import literal


def switch_tab(scene: Scene, command: to.SwitchTab) -> Outcome:
    screen = scene.screen
    if command.name:
        lost = Missing(command.name.plainest().name, "browser tab", among=screen.tabs or (screen.title,))
        return to_tab_named(scene, command.name) or lost
    if command.which == "other":
        return _to(scene, 1 - screen.tab) if len(screen.tabs) == 2 else Missing("", "single other browser tab")
    number = {"next": screen.tab + 1, "previous": screen.tab - 1, "newest": len(screen.tabs) - 1}.get(
        command.which, command.nth
    )
    return _to(scene, number)


def close_tab(scene: Scene, *, newest: bool) -> Outcome:
    way = _to(scene, len(scene.screen.tabs) - 1) if newest else Holds()
    if not isinstance(way, Holds):
        return replace(way, completes=False) if isinstance(way, Act) else way
    option = scene.option(None, "close_tab")
    return Act(option) if option else Missing("", "second browser tab")


def to_tab_named(scene: Scene, phrase: Phrase) -> Outcome | None:
    """For "switch to the Help tab" and "the second tab", where the page has no such tab of its own."""
    tabs = scene.screen.tabs
    for selector in phrase if tabs else ():
        if selector.kind == "tab" and not selector.name and selector.nth is not None:
            return _to(scene, selector.nth if selector.nth >= 0 else len(tabs) + selector.nth)
    names = scene.plain_names(phrase)
    grades = [max((title_grade(name, tab) for name in names), default=Grade.NONE) for tab in tabs]
    if not (best := max(grades, default=Grade.NONE)):
        return None
    if grades.count(best) > 1:
        return Stop("ambiguous", "several browser tabs have that title. Say which: `the second browser tab`")
    return _to(scene, grades.index(best), best)


def _to(scene: Scene, number: int, grade: Grade = Grade.EXACT) -> Outcome:
    tabs = scene.screen.tabs
    if not 0 <= number < len(tabs):
        return Missing("", "such browser tab", among=tabs or (scene.screen.title,))
    if number == scene.screen.tab:
        return Holds(grade)
    wanted = ("switch_tab", literal(tabs[number]))
    option = next((each for each in scene.offered(None) if (each.operation, each.text) == wanted), None)
    return Act(option, grade) if option else Missing("", "way to that browser tab")
