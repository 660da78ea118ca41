"""A search whose words name the fields of a form: "red shirts in size M made by Acme"."""

import re

from jevd.daemon.core.screen import name_of
from jevd.daemon.core.words import stems
from jevd.daemon.deciders.local import names
from jevd.daemon.deciders.local.filling import type_into
from jevd.daemon.deciders.local.forms import submit_button
from jevd.daemon.deciders.local.matching import Match
from jevd.daemon.deciders.local.scene import Holds, Missing, Outcome, Scene
from jevd.protocol.screen import Control

# A cue is a participle before "by", or a noun after a preposition.
_CUE = re.compile(r",? (?:and )?(?:([a-z]+) by|(?:from|in|with|of|for|at) (?:the )?([a-z]+)) ")
_SHARED_LETTERS = 5  # "directed" and "Director"


def facets(scene: Scene, text: str, fields: list[Control]) -> Outcome | None:
    """None unless every value finds a field of its own."""
    head, *rest = _CUE.split(text)
    values: dict[str, str] = {}
    for by, noun, value in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        named = [each for each in fields if each.id not in values and _is_cued(by or noun, each)]
        if len(named) != 1:
            return None
        values[named[0].id] = value
    left = [each for each in fields if each.id not in values]
    if not values or len(left) > 1:
        return None
    # The plural at its end says what is searched, and is no part of the value.
    quality = re.sub(r"(?:^| )[a-z]+s$", "", head)
    if quality and not left:
        return None
    values |= {each.id: quality for each in left if quality}
    for field in fields:
        if field.id in values:
            typed = type_into(
                scene, Match(field, names.OTHER_NAME), scene.mask.value(values[field.id]), completes=False
            )
            if not isinstance(typed, Holds):
                return typed
    button = submit_button(scene, field=fields[0])
    return button.act(scene, "tap") if button else Missing("", "button that sends the form")


def _is_cued(cue: str, field: Control) -> bool:
    label = stems(name_of(field))
    is_a_date = cue in ("year", "month", "day") and "dat" in label
    return is_a_date or any(word[:_SHARED_LETTERS] == each[:_SHARED_LETTERS] for word in stems(cue) for each in label)
