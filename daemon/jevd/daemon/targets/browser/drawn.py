"""Where controls and texts are drawn on a page."""

from collections.abc import Sequence

import msgspec

from jevd.daemon.targets.browser.cdp import CdpError, Silent
from jevd.daemon.targets.browser.dialogs import DialogOpen
from jevd.daemon.targets.browser.tab import Frame, ScriptFailed, Tab
from jevd.protocol.screen import Bounds, Control, Text


async def places_on(tab: Tab, items: Sequence[Control | Text]) -> list[Bounds] | None:
    """With the blind spots. A frame that holds one is given whole. No document is told the text of another."""
    blind = {frame for frame in tab.frames.values() if frame.reading and frame.reading.blind_spots}
    if tab.dialog or not (items or blind):  # a page behind a native dialog is not pictured
        return []
    ids = {each.id for each in items if isinstance(each, Control)}
    texts = {each.text for each in items if isinstance(each, Text)}
    held = {frame.id: _held_by(frame, ids, texts) for frame in tab.frames.values()}
    if not ids <= {each for found, _ in held.values() for each in found}:
        return None
    if not texts <= {each for _, found in held.values() for each in found}:
        return None
    inner = (frame for frame in tab.frames.values() if frame is not tab.main)
    frames = {_outermost(frame) for frame in inner if frame in blind or any(held[frame.id])}
    try:
        places = await tab.main.run("placesOf", *held[tab.main.id], sorted(frames))
        return msgspec.convert(places, list[Bounds] | None)
    except (CdpError, DialogOpen, ScriptFailed, Silent, msgspec.ValidationError):
        return None


def _held_by(frame: Frame, ids: set[str], texts: set[str]) -> tuple[list[str], list[str]]:
    if (reading := frame.reading) is None:
        return [], []
    return [each.id for each in reading.controls if each.id in ids], [
        each.text for each in reading.texts if each.text in texts
    ]


def _outermost(frame: Frame) -> str:
    """The id of the element of the main document within which the frame lies."""
    element = ""
    while frame.owner is not None:
        frame, element = frame.owner
    return element
