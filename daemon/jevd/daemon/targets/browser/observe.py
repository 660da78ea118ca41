"""Reads a tab: each frame's own reading, put in its place within its parent's."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.targets.browser.cdp import CdpError, Json, Silent
from jevd.daemon.targets.browser.columns import Columns
from jevd.daemon.targets.browser.dialogs import DialogOpen
from jevd.daemon.targets.browser.tab import Frame, ScriptFailed
from jevd.daemon.targets.target import TargetError
from jevd.protocol.screen import Bounds, Control, Scrollable, Text

_MOST_CHARACTERS = 30_000_000
_MOST_FRAMES = 50
_FRAME_SECONDS = 3


class Embedded(Struct):
    """A frame's element, with where it stands among the controls and texts."""

    id: str
    name: str
    after_controls: int
    after_texts: int
    at: dict[str, Any]


class Reading(Struct):
    revision: str = ""
    mark: str = ""  # what the ids of this document begin with
    title: str = ""
    url: str = ""
    controls: tuple[Control, ...] = ()
    texts: tuple[Text, ...] = ()
    scrollables: tuple[Scrollable, ...] = ()
    frames: tuple[Embedded, ...] = ()
    blind_spots: tuple[str, ...] = ()
    viewport: Bounds = Bounds(0, 0, 0, 0)
    busy: bool = False
    can_go_back: bool = False
    too_large: str | None = None
    bad_locator: str | None = None


class _Lists(Struct):
    control_columns: Columns = msgspec.field(default_factory=Columns)
    text_columns: Columns = msgspec.field(default_factory=Columns)


def _decode(text: str) -> Reading:
    reading, lists = msgspec.json.decode(text, type=Reading), msgspec.json.decode(text, type=_Lists)
    return replace(reading, controls=lists.control_columns.items(Control), texts=lists.text_columns.items(Text))


async def read_tab(main: Frame) -> Reading:
    if main.tab.chooser:
        (frame, node), main.tab.chooser = main.tab.chooser, None
        await _hand_over(frame, "adoptChooser", node)
    return await _read_tree(main, None, iter(range(_MOST_FRAMES)))


async def _read_tree(frame: Frame, at: Json | None, allowance: Iterator[int]) -> Reading:
    own = await _read_frame(frame, at)
    if not own.frames:
        return own
    whole = own
    # From the last, so that the places of the earlier ones stay right.
    for embedded, inner in reversed([(each, await _read_child(frame, each, allowance)) for each in own.frames]):
        controls, texts = embedded.after_controls, embedded.after_texts
        whole = replace(
            whole,
            controls=whole.controls[:controls] + inner.controls + whole.controls[controls:],
            texts=whole.texts[:texts] + inner.texts + whole.texts[texts:],
            scrollables=whole.scrollables + inner.scrollables,
            blind_spots=whole.blind_spots + inner.blind_spots,
        )
        whole.busy |= inner.busy and frame.tab.window.acted_in in (inner.mark, None)
    return whole


async def _read_child(parent: Frame, embedded: Embedded, allowance: Iterator[int]) -> Reading:
    name = f'the frame "{embedded.name}"' if embedded.name else "a frame"
    if next(allowance, None) is None:
        return Reading(blind_spots=(f"{name}, beyond the first {_MOST_FRAMES} frames",))
    try:
        if embedded.id not in parent.children:
            element = await parent.evaluate(f'__jevd.frameElement("{embedded.id}")', returnByValue=False)
            node = await parent.tab.call("DOM.describeNode", parent.session, objectId=element["objectId"])
            parent.session.post("Runtime.releaseObject", objectId=element["objectId"])
            parent.children[embedded.id] = node["node"]["frameId"]
        child = parent.tab.frames[parent.children[embedded.id]]
        child.owner = parent, embedded.id
        reading = await _read_tree(child, embedded.at, allowance)
    except (CdpError, Silent, ScriptFailed, KeyError):
        parent.children.pop(embedded.id, None)
        return Reading(blind_spots=(f"{name}, which does not answer",))
    if reading.url.startswith("chrome-error:"):
        return Reading(blind_spots=(f"{name}, which did not load",))
    return reading


async def _read_frame(frame: Frame, at: Json | None) -> Reading:
    if frame.searched_for_roots:
        return await _observe(frame, at)
    # The search is sent first, so that its round trips pass while the page reads itself.
    search = asyncio.create_task(_document_with_closed_roots(frame))
    try:
        await asyncio.sleep(0)
        reading = await _observe(frame, at)
        document = await search
    finally:
        search.cancel()
    if document is None:
        return reading
    await _adopt_closed_roots(frame, document)
    return await _observe(frame, at)


async def _observe(frame: Frame, at: Json | None) -> Reading:
    settings = frame.tab.window.settings
    limits = {"controls": settings.max_controls, "elements": settings.max_elements, "characters": _MOST_CHARACTERS}
    # A frame in a process of its own can hang while the page around it works.
    seconds = None if frame.session is frame.tab.session else _FRAME_SECONDS
    known = frame.reading
    text = await frame.run("observe", at, known and known.revision, limits, frame.tab.window.locators, seconds=seconds)
    try:
        reading = known if known and not text else _decode(text)
    except (msgspec.DecodeError, TypeError, IndexError) as error:
        raise ScriptFailed(f"the page has replaced built-ins that reading it needs: {error}") from None
    if reading.bad_locator:
        raise RunEnded("stopped", "bad_selector", f"{reading.bad_locator} is not a CSS selector. Correct it.")
    if reading.too_large:
        raise TargetError(
            "page_too_large",
            f"The page has {reading.too_large}; the limits are {settings.max_controls} controls, "
            f"{settings.max_elements} elements and {_MOST_CHARACTERS} characters. Test it with less data, or raise "
            "`max_controls` or `max_elements` under [browser].",
        )
    frame.reading = reading
    return reading


async def _document_with_closed_roots(frame: Frame) -> str | None:
    """The page script sees each closed shadow root that a script attaches, but not one that the HTML declares."""
    seconds = frame.tab.window.patience
    with suppress(CdpError, DialogOpen, Silent, TargetError):  # the reading meets the same fault
        parsed = await frame.evaluate('document.readyState == "loading" || document', seconds, returnByValue=False)
        if document := parsed.get("objectId"):
            context = frame.context
            html = await frame.tab.call(
                "DOM.getOuterHTML", frame.session, seconds, objectId=document, includeShadowDOM=True
            )
            frame.searched_for_roots = frame.context == context
            return str(document) if 'shadowrootmode="closed"' in html["outerHTML"] else None
    return None


async def _adopt_closed_roots(frame: Frame, document: str) -> None:
    nodes = [
        (await frame.tab.call("DOM.describeNode", frame.session, objectId=document, depth=-1, pierce=True))["node"]
    ]
    while nodes:
        node = nodes.pop()
        nodes += [*node.get("children", ()), *node.get("shadowRoots", ())]
        if node.get("shadowRootType") == "closed":
            await _hand_over(frame, "adoptRoot", node["backendNodeId"])


async def _hand_over(frame: Frame, function: str, node: int) -> None:
    remote = await frame.tab.call("DOM.resolveNode", frame.session, backendNodeId=node)
    frame.hand_over(function, remote["object"])
