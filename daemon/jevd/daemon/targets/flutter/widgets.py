"""Puts the listing's flat entries back together: one Widget for each control, with the texts that belong to it."""

import re
from dataclasses import dataclass, field

from jevd.daemon.targets.flutter.elements import Element, Layout
from jevd.daemon.targets.flutter.geometry import area, bottom, centre, coincide, encloses, holds, on_one_line, right
from jevd.protocol.screen import Bounds, Role

_HANDLERS = {"InkWell", "InkResponse", "GestureDetector"}
_DROPDOWN_ARROW = "\ue098"
_TOGGLES = ("checkbox", "switch", "radio")
_LETTER = re.compile(r"[^\W\d_]")
_SELECTION_HANDLE = 22
_CAPTION_GAP = 24
_DIALOG_ACTION_HEIGHT = 22


@dataclass(eq=False)
class Widget:
    parts: list[Element]
    role: Role
    bounds: Bounds
    texts: list[Element] = field(default_factory=list)
    glyphs: list[Element] = field(default_factory=list)
    parent: "Widget | None" = None

    @property
    def types(self) -> set[str]:
        return {part.type for part in self.parts}

    @property
    def zone(self) -> str | None:
        return self.parts[0].zone

    @property
    def is_bare(self) -> bool:
        """Nothing but a gesture handler, with nothing in it."""
        return self.types == {"GestureDetector"} and not (self.texts or self.glyphs or self.fact("key"))

    def fact(self, name: str) -> str | None:
        return next((value for part in self.parts if (value := part.fact(name)) is not None), None)


def gather(layout: Layout) -> tuple[list[Widget], list[Element]]:
    """The controls, and the texts that are in none."""
    widgets = _merge_duplicates(layout.elements)
    for place, widget in enumerate(widgets):
        if "FloatingActionButton" not in widget.types:
            widget.parent = _innermost(widgets[:place], widget.parts[0])
    free = []
    for element in layout.elements:
        if element.text or element.glyph:
            owner = _innermost(widgets, element)
            if owner is not None:
                (owner.texts if element.text else owner.glyphs).append(element)
            elif element.text:
                free.append(element)
    for widget in list(widgets):
        _refine(widget, widgets)
    _mark_tabs(widgets, layout.viewport)
    if layout.overlay == "dialog" and not widgets:
        widgets = _cupertino_actions(free)
    return widgets, sorted(free, key=lambda each: each.order)


def main_text(widget: Widget) -> Element | None:
    """Its first text with a letter, unless that is the initials in an avatar."""
    worded = [each for each in widget.texts if _LETTER.search(each.text)]
    if len(worded) > 1 and len(worded[0].text) <= 2 and right(worded[0].bounds) <= worded[1].bounds.x:
        return worded[1]
    return next(iter(worded or widget.texts), None)


def caption_of(widget: Widget, free: list[Element]) -> str | None:
    """The nearest text on its line, by choice on its right; or else the text just above it."""
    box = widget.bounds
    texts = [each for each in free if each.zone == widget.zone and _LETTER.search(each.text)]

    def gap(text: Element) -> float:
        on_the_right = text.bounds.x >= centre(box)[0]
        return text.bounds.x - right(box) if on_the_right else box.x - right(text.bounds) + _CAPTION_GAP

    if beside := [each for each in texts if on_one_line(each.bounds, box)]:
        return min(beside, key=gap).text
    above = [each for each in texts if 0 <= box.y - bottom(each.bounds) + 1 <= _CAPTION_GAP]
    return next(
        (each.text for each in reversed(above) if each.bounds.x < right(box) and box.x < right(each.bounds)), None
    )


def _merge_duplicates(elements: list[Element]) -> list[Widget]:
    """One control is listed up to five times: as its keyed wrapper, its Semantics, itself and its handlers."""
    widgets: list[Widget] = []
    wrappers: list[Element] = []
    for element in elements:
        last = widgets[-1] if widgets else None
        if element.role is None:
            if not (element.text or element.glyph):
                wrappers.append(element)
        elif last and _is_part_of(last, element):
            last.parts.append(element)
            last.role = element.role if last.role == "button" else last.role
        else:
            box = element.bounds
            around = [each for each in wrappers if encloses(each.bounds, box) and area(box) > 0.7 * area(each.bounds)]
            widgets.append(Widget([element, *reversed(around)], element.role, box))
            wrappers = []
    return widgets


def _is_part_of(widget: Widget, element: Element) -> bool:
    if coincide(widget.bounds, element.bounds):
        return True
    is_inner_working = element.role == widget.role or (element.type in _HANDLERS and widget.role != "textfield")
    return widget.role != "button" and is_inner_working and encloses(widget.bounds, element.bounds)


def _innermost(widgets: list[Widget], element: Element) -> Widget | None:
    around = [
        each
        for each in widgets
        if each.parts[0].order < element.order
        and each.zone == element.zone
        and holds(each.bounds, centre(element.bounds))
        and area(each.bounds) >= area(element.bounds) - 1
    ]
    return min(reversed(around), key=lambda each: area(each.bounds), default=None)


def _refine(widget: Widget, widgets: list[Widget]) -> None:
    """Recognises the controls that are listed only by their handlers."""
    box, parent = widget.bounds, widget.parent
    if widget.role == "button" and any(each.glyph == _DROPDOWN_ARROW for each in widget.glyphs):
        widget.role = "dropdown"
    elif widget.is_bare and box.width == box.height == _SELECTION_HANDLE:
        widgets.remove(widget)
    elif widget.is_bare and 50 <= box.width <= 60 and 30 <= box.height <= 40:
        widget.role = "switch"  # Cupertino's
    elif widget.is_bare and box.width == box.height and box.width in (40, 48):
        widget.role = "radio"
    elif widget.role == "button" and widget.zone == "menu":
        widget.role = "menuitem"
    if parent not in widgets or parent is None or parent.role != "button":
        return
    if widget.role == "textfield" and not parent.texts and not parent.fact("key"):
        widget.parent = parent.parent
        widgets.remove(parent)  # a SearchBar's own handler
    elif widget.role in (*_TOGGLES, "slider") and parent.texts:
        # A tile lists a handler whether it has one or not, so the toggle in it is the thing to tap.
        widget.texts, widget.parent = parent.texts, parent.parent
        widget.parts += [part for part in parent.parts if part.role is None]
        widgets.remove(parent)


def _mark_tabs(widgets: list[Widget], window: Bounds) -> None:
    """Handlers of one size, side by side from edge to edge."""
    lines: dict[tuple[int, int, int], list[Widget]] = {}
    for each in widgets:
        if each.role == "button" and each.texts and each.bounds.height <= 80 and each.parent is None:
            lines.setdefault((round(each.bounds.y), round(each.bounds.width), round(each.bounds.height)), []).append(
                each
            )
    for (_, width, _), line in lines.items():
        # The window's width is a guess that can fall short.
        if len(line) > 1 and line[0].bounds.x == 0 and len(line) * (width + 1) >= window.width:
            for each in line:
                each.role = "tab"


def _cupertino_actions(free: list[Element]) -> list[Widget]:
    """A Cupertino dialog lists its actions as plain texts: those on its last line, or a sheet's larger ones."""
    if not free:
        return []
    last = free[-1].bounds
    is_sheet = any(each.bounds.height < last.height for each in free) and last.height > _DIALOG_ACTION_HEIGHT
    actions = [
        each for each in free[1:] if on_one_line(each.bounds, last) or (is_sheet and each.bounds.height == last.height)
    ]
    free[:] = [each for each in free if each not in actions]
    return [Widget([each], "button", each.bounds, [each]) for each in actions]
