"""Narrowing a list: by a link or box under the filter's heading, by a dropdown, or by the filter's own button."""

from jevd.daemon.core.screen import name_of
from jevd.daemon.core.words import stems
from jevd.daemon.deciders.local import intents as to
from jevd.daemon.deciders.local import names
from jevd.daemon.deciders.local.choosing import has_state, is_dropdown, pick, set_state
from jevd.daemon.deciders.local.matching import best_of, find
from jevd.daemon.deciders.local.references import references
from jevd.daemon.deciders.local.scene import Missing, Outcome, Scene
from jevd.daemon.deciders.local.tapping import press, tap
from jevd.protocol.screen import Control

_SAYS_LITTLE = stems("filter status")


def narrow(scene: Scene, intent: to.Filter) -> Outcome:
    for field, value in intent.pairs:
        under = [each for each in scene.screen.controls if _stands_under(each, scene.raw(field))]
        named = [each for each in under if names.record_fit(scene.raw(value), each.label) >= names.SAME_WORDS]
        if match := best_of(scene, named, names.SAME_WORDS):
            return set_state(scene, match, True) if has_state(match.control) else press(scene, match)
    for field, value in intent.pairs:
        if (match := find(scene, references(field), is_dropdown)) and match.fit >= names.MORE_WORDS:
            return pick(scene, match, value)
    # The name of a filter alone gives no value, and its namesake is a column's heading or a link that leads away.
    for field in (intent.phrase, *(field for field, _ in intent.pairs)):
        if under := [each for each in scene.screen.controls if _stands_under(each, scene.raw(field))]:
            return Missing(intent.phrase, "filter", among=tuple(map(name_of, under)))
    return tap(scene, to.Tap(intent.phrase, opens=True))


def _stands_under(control: Control, field: str) -> bool:
    wanted = stems(field)
    captions = (control.section or "", *(cell for cell in control.row[:1] if cell.casefold().startswith("by ")))
    return bool(wanted) and any(wanted in (stems(each), stems(each) - _SAYS_LITTLE) for each in captions)
