"""From marionette's listing alone to an Observation, for an app in which the probe cannot be installed."""

import dataclasses
import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from jevd.daemon.core.screen import Screen
from jevd.daemon.targets.flutter.captions import share_out_captions
from jevd.daemon.targets.flutter.elements import Element, Layout, lay_out, means_back
from jevd.daemon.targets.flutter.geometry import (
    bottom,
    centre,
    coincide,
    encloses,
    holds,
    on_one_line,
    overlap,
    stacked,
    union,
)
from jevd.daemon.targets.flutter.observation import (
    Observation,
    Pane,
    Placed,
    input_type_of,
    slider_value,
    sounds_secret,
)
from jevd.daemon.targets.flutter.structure import with_structure
from jevd.daemon.targets.flutter.vm import Json
from jevd.daemon.targets.flutter.widgets import Widget, caption_of, gather, main_text
from jevd.protocol.literals import Direction
from jevd.protocol.screen import Bounds, Control, Scrollable, Text

_STANDARD_BUTTONS = {
    "BackButton": "Back",
    "CloseButton": "Close",
    "DrawerButton": "Open navigation menu",
    "EndDrawerButton": "Open navigation menu",
}
_TEXTS_IN_A_ROW = 5
_ROWS_OF_A_LIST = 6
_SHORTEST_WINDOW = 640


@dataclass
class Memory:
    """What earlier listings of one isolate, and jevd's own actions, have taught."""

    viewport: Bounds | None = None
    screen: Screen = field(default_factory=Screen, repr=False)  # the last one
    secret_fields: set[str] = field(default_factory=set)  # so that an eye button does not give a password away
    typed: set[str] = field(default_factory=set, repr=False)  # by this run, whose redactor knows if it is a secret


def read_listing(reply: Json, memory: Memory, generation: int = 0) -> Observation:
    layout = lay_out(reply.get("elements", []), memory.viewport)
    memory.viewport = layout.viewport
    widgets, free = gather(layout)
    widgets.sort(key=lambda each: each.zone != "appbar")
    title = layout.title.text if layout.title else ""
    placed = list(_texts(layout, widgets, free))
    listed = [replace(_control(widget, widgets, free), id=str(place)) for place, widget in enumerate(widgets)]
    named, texts = with_structure(share_out_captions(listed, placed), placed, layout.viewport)
    controls = [
        _guard(replace(control, id=id_), widget, memory)
        for id_, control, widget in zip(_ids(named, title), named, widgets, strict=True)
    ]
    screen = Screen(
        controls=(*controls, *_under_the_snackbar(layout.snackbar, controls, title, memory.screen)),
        texts=texts,
        title=title,
        viewport=layout.viewport,
        can_go_back=layout.dismissible or any(map(is_back_button, controls)),
        shows_offscreen=False,
        blind_spots=("whatever lies under the snackbar, until it goes",) if layout.snackbar else (),
        generation=generation,
    )
    memory.screen = screen
    panes = dict(_panes(layout, widgets, free))
    scrollables = tuple(_scrollable(id_, pane, screen, placed) for id_, pane in panes.items())
    pairs = list(zip(controls, widgets, strict=True))
    return Observation(
        dataclasses.replace(screen, scrollables=scrollables),
        exact=False,
        spots={control.id: _spot(widget, widgets) for control, widget in pairs if control.enabled},
        ranges={
            control.id: (float(widget.fact("min") or 0), float(widget.fact("max") or 1))
            for control, widget in pairs
            if control.role == "slider"
        },
        panes=panes,
        texts=placed,
        snackbar=layout.snackbar,
    )


def is_back_button(control: Control) -> bool:
    return control.zone == "appbar" and control.role == "button" and means_back(control.label)


def place_of(screen: Screen) -> int:
    """Equal for two listings of one screen that is scrolled to the same place."""
    return hash((tuple((each.id, each.bounds) for each in screen.controls), screen.texts))


def _under_the_snackbar(bar: Bounds | None, listed: list[Control], title: str, last: Screen) -> Iterator[Control]:
    """What a snackbar covers drops out of the listing. It stays on offer: an action waits for it to come clear."""
    ids = {each.id for each in listed}
    for each in last.controls if bar and last.title == title else ():
        if bar and each.bounds and holds(bar, centre(each.bounds)) and each.id not in ids and each.zone is None:
            yield replace(each, offscreen="down")


def _ids(controls: Sequence[Control], title: str) -> Iterator[str]:
    """The listing has no ids. These go by what a control says, and its place among those that say the same."""
    seen: Counter[str] = Counter()
    for each in controls:
        name = hashlib.sha256(repr((title, each.role, each.key, each.label, each.row)).encode()).hexdigest()[:6]
        seen[name] += 1
        yield f"{name}.{seen[name]}"


def _control(widget: Widget, widgets: list[Widget], free: list[Element]) -> Control:
    control = Control(
        id="",
        role=widget.role,
        key=widget.fact("key") or widget.fact("identifier"),
        enabled=_is_enabled(widget),
        bounds=widget.bounds,
        zone=widget.zone,
    )
    spoken = next((part.fact("label") for part in widget.parts if part.type == "Semantics"), None)
    if widget.role == "textfield":
        return _field(replace(control, label=spoken or ""), widget, free)
    if widget.role == "dropdown":
        return _dropdown(replace(control, label=spoken or ""), widget, free)
    main, own = main_text(widget), widget.parts[0]
    if main and widget.fact("tooltip") and not any(map(str.isalpha, main.text)):
        main = None  # the count on a badge
    label = (main and main.text) or widget.fact("tooltip") or spoken or _STANDARD_BUTTONS.get(own.type)
    # A tile has its title inside it, where the listing does not look. The text above it is something else.
    takes_caption = not label and widget.role != "button" and not own.type.endswith("ListTile")
    caption = caption_of(widget, free) if takes_caption else None
    return replace(
        control,
        label=label or caption or "",
        guessed="label" if caption else None,
        value=slider_value(widget.fact("value")) if widget.role == "slider" else None,
        checked=own.says("value") if widget.role in ("switch", "checkbox") else None,
        selected=any(part.says("selected") for part in widget.parts) or None,
        detail=tuple(each.text for each in widget.texts if each is not main),
        row=_row(widget, widgets, free),
    )


def _is_enabled(widget: Widget) -> bool:
    return not any(part.says("enabled") is False or part.fact("onPressed") == "null" for part in widget.parts)


def _row(widget: Widget, widgets: list[Widget], free: list[Element]) -> tuple[str, ...]:
    if "FloatingActionButton" in widget.types:
        return ()
    if widget.parent and widget.parent.texts:
        texts = widget.parent.texts
    elif widget.zone == "dialog":
        texts = free
    else:
        # A table's cells and a panel's header keep their texts in handlers of their own.
        beside = [] if widget.texts else [each for each in widgets if not overlap(each.bounds, widget.bounds)]
        cells = [text for each in beside for text in each.texts]
        near = sorted((*free, *cells), key=lambda each: each.order)
        texts = [each for each in near if each.zone == widget.zone and on_one_line(each.bounds, widget.bounds)]
    return tuple(each.text for each in texts[:_TEXTS_IN_A_ROW])


def _field(control: Control, widget: Widget, free: list[Element]) -> Control:
    own = [part for part in widget.parts if part.role == "textfield"]

    def fact(name: str) -> str | None:
        return next((value for part in own if (value := part.fact(name)) is not None), None)

    def decoration(name: str) -> str | None:
        found = re.search(rf'\b{name}: "(.*?)"(?:, \w+: |\)$)', fact("decoration") or "", re.DOTALL)
        return found and found[1]

    has_lines = fact("maxLines") not in (None, "1")  # 0.7 lists no keyboard
    hint = decoration("hintText") or fact("placeholder")
    label = decoration("labelText") or fact("label") or control.label or hint
    # A form field keeps its label to itself, and may well have one, so the text above it is only a hint.
    caption = None if label else caption_of(widget, free)
    guessed: Literal["label", "hint"] = "hint" if own[0].type == "TextFormField" else "label"
    if guessed == "hint":
        hint = caption
    return replace(
        control,
        label=label or (caption if guessed == "label" else None) or "",
        guessed=guessed if caption else None,
        hint=hint if hint != label else None,
        value=fact("text"),
        error=decoration("errorText"),
        input_type=input_type_of(fact("keyboardType")) or ("multiline" if has_lines else None),
        read_only=any(part.says("readOnly") for part in own),
    )


def _dropdown(control: Control, widget: Widget, free: list[Element]) -> Control:
    """From the top: its label, its chosen entry, and below the line of its arrow an error. Any may be missing."""
    line = bottom(widget.glyphs[-1].bounds) if widget.glyphs else widget.bounds.y + 56
    texts = sorted(widget.texts, key=lambda each: each.bounds.y)
    upper = [each.text for each in texts if each.bounds.y < line]
    error = next((each.text for each in texts if each.bounds.y >= line), None)
    has_label = len(upper) > 1 or (upper and "DropdownButton" not in widget.types and widget.bounds.height > 48)
    label = upper.pop(0) if has_label else control.label
    caption = None if label else caption_of(widget, free)
    value = upper[0] if upper else ""
    return replace(
        control, label=label or caption or "", guessed="label" if caption else None, value=value, error=error
    )


def _guard(control: Control, widget: Widget, memory: Memory) -> Control:
    """Marks a field as secret on any sign of it.

    A TextFormField does not say if it is obscured, and marionette 0.7 lists no field's keyboard or autofill hints.
    In those, a text that this run did not type counts as a sign.
    """
    if control.role != "textfield":
        return control
    names = (control.label, control.key, control.hint, control.input_type, widget.fact("autofillHints"))
    obscured = {part.says("obscureText") for part in widget.parts}
    if True in obscured or sounds_secret(*names):
        memory.secret_fields.add(control.id)
    tells_all = False in obscured and widget.fact("keyboardType") is not None
    may_be_secret = not tells_all and bool(control.value) and control.value not in memory.typed
    return replace(control, secret=may_be_secret or control.id in memory.secret_fields)


def _spot(widget: Widget, widgets: list[Widget]) -> tuple[float, float]:
    """Its centre, which the listing has hit-tested; but a card's centre may be the button on it."""
    main = main_text(widget)
    if main and any(each.parent is widget for each in widgets):
        return centre(main.bounds)
    return centre(widget.bounds)


def _texts(layout: Layout, widgets: list[Widget], free: list[Element]) -> Iterator[Placed]:
    if layout.title:
        yield Placed(Text(layout.title.text, "heading", "appbar"), layout.title.bounds)
    for element in free:
        if element is not layout.title:
            kind: Literal["status", "text"] = "status" if element.zone == "snackbar" else "text"
            yield Placed(Text(element.text, kind, element.zone), element.bounds)
    shown = [*(each.bounds for each in widgets), *(each.bounds for each in free)]
    for element in layout.elements:
        # A picture or a chart has only what a screen reader would say.
        box, spoken = element.bounds, element.type == "Semantics" and element.fact("text")
        if spoken and not any(encloses(box, each) or encloses(each, box) for each in shown):
            yield Placed(Text(spoken, "text", element.zone), box)


def _panes(layout: Layout, widgets: list[Widget], free: list[Element]) -> Iterator[tuple[str, Pane]]:
    """A list is listed only if it has a key. Any page may scroll."""
    lists = [each for each in layout.elements if each.fact("scrollDirection") or each.type.endswith("ScrollView")]
    for place, element in enumerate(lists):
        if not any(coincide(element.bounds, each.bounds) for each in lists[:place]):
            yield f"list{place}", Pane(element.bounds, "horizontal" not in (element.fact("scrollDirection") or ""))
    body = union(
        [
            *(each.bounds for each in widgets if each.zone == layout.overlay and each.role != "tab"),
            *(each.bounds for each in free if each.zone == layout.overlay),
        ]
    )
    has_page = any("horizontal" not in (each.fact("scrollDirection") or "") for each in lists)
    # A drag can close a sheet, and a dialog seldom scrolls, so those need the look of a list.
    rows = 1 + sum(stacked(each.bounds, widgets[len(widgets) // 2].bounds) for each in widgets)
    if body and not has_page and (layout.overlay in (None, "menu", "drawer") or rows >= _ROWS_OF_A_LIST):
        yield "page", Pane(body, vertical=True)


def _scrollable(id_: str, pane: Pane, screen: Screen, texts: list[Placed]) -> Scrollable:
    """The listing does not say where a list ends. One that stops well short of the window's bottom has no more."""
    sides: tuple[Direction, ...] = ("up", "down") if pane.vertical else ("left", "right")
    boxes = [each.bounds for each in screen.controls] + [each.bounds for each in texts]
    end = max((bottom(each) for each in boxes if each and holds(pane.bounds, centre(each))), default=0)
    window = max(screen.viewport.height, _SHORTEST_WINDOW) if id_ == "page" else bottom(pane.bounds)
    may_go_on = not pane.vertical or end > 0.75 * window
    return Scrollable(id_, sides, "" if pane.vertical else "the sideways list", lazy=may_go_on, bounds=pane.bounds)
