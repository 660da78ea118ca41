"""Checks for an app's first screen, taken from what it shows now."""

from collections.abc import Sequence
from typing import Any, TypeVar

from jevd.clients.client import Client, absolute_target
from jevd.protocol import methods
from jevd.protocol.framing import read_params
from jevd.protocol.results import Looked
from jevd.protocol.screen import Control, Text

# It also fails on a page that was answered 4xx or 5xx, and on one that is blank or still loading.
NO_ERROR = {"showing": "error", "negated": True}
_MOST_CHARACTERS = 80
_FRAME = {"header", "footer", "sidebar", "navigation"}

Checks = list[dict[str, Any]]
Shown = TypeVar("Shown", Text, Control)


class Unfit(Exception):
    """The screen cannot stand for a working app."""


async def checks_of(client: Client, target: str, flutter: dict[str, Any]) -> Checks:
    """They have passed once, on the app as it opens anew. Raises Unfit, or what the daemon raises."""
    request = read_params(methods.LOOK, {"target": absolute_target(target), "flutter": flutter})
    checks = chosen_checks(await client.call(methods.LOOK, request))
    if not checks:
        raise Unfit("Its first screen has no text that is likely to stay as it is.")
    restart = target.startswith("flutter:")
    tried = await client.run(target, expect=[*checks, NO_ERROR], flutter=flutter, restart=restart, check_seconds=2)
    if tried.verdict != "passed":
        raise Unfit(f"Its first screen does not pass its own checks. {tried.advice}")
    return checks


def chosen_checks(looked: Looked) -> Checks:
    """A heading, another text and a control."""
    texts = _best_first([each for each in looked.texts if _lasts(each.text) and each.seen is None])
    controls = _best_first([each for each in looked.controls if _lasts(each.label) and not each.guessed])
    labels = {each.label for each in looked.controls}
    headings = [each.text for each in texts if each.kind == "heading"]
    others = [each.text for each in texts if each.kind == "text" and each.text.rstrip(":* ") not in labels]
    checks: Checks = [{"text": each} for each in (*headings[:1], *others[:1])]
    return [*checks, *({"control": each.label} for each in controls[:1])]


def _best_first(things: Sequence[Shown]) -> list[Shown]:
    """The frame of an app outlives a page that broke inside it, and rows are data, which CI will not have."""
    in_view = [each for each in things if not each.covered and not each.offscreen and not _is_in_a_row(each)]
    return sorted(in_view, key=lambda each: each.zone is not None or not _FRAME.isdisjoint(each.landmarks))


def _is_in_a_row(thing: Text | Control) -> bool:
    return (thing.row if isinstance(thing, Text) else thing.item) is not None


def _lasts(text: str) -> bool:
    """Dates and counts change, and braces would be read as a placeholder."""
    is_plain = text.isprintable() and not any(each.isdigit() or each in "{}" for each in text)
    return is_plain and len(text) <= _MOST_CHARACTERS and any(map(str.isalpha, text))
