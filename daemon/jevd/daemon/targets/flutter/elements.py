"""The entries of marionette's listing, 0.6 or 0.7, and the parts of the screen that their places give away."""

import math
import re
from dataclasses import dataclass, field
from functools import cached_property

from jevd.daemon.language.lexicon import groups
from jevd.daemon.language.text import squeeze
from jevd.daemon.targets.flutter.geometry import area, bottom, centre, coincide, encloses, holds, right, stacked, union
from jevd.daemon.targets.flutter.vm import Json
from jevd.daemon.targets.screen_words import pattern_of
from jevd.protocol.screen import Bounds, Role

_GLYPHS = re.compile("[\ue000-\uf8ff\U000f0000-\U0010ffff\ufffc]")
_ROLE_BY_TYPE: tuple[tuple[re.Pattern[str], Role], ...] = (
    (re.compile(r"(?:Cupertino)?(?:Search)?Text(?:Form)?Field(?:Row)?|EditableText"), "textfield"),
    (re.compile(r"DropdownButton(?:FormField)?"), "dropdown"),
    (re.compile(r"(?:Cupertino)?Checkbox(?:ListTile)?"), "checkbox"),
    (re.compile(r"(?:Cupertino)?Switch(?:ListTile)?"), "switch"),
    (re.compile(r"(?:Cupertino)?Radio(?:ListTile)?"), "radio"),
    (re.compile(r"(?:Cupertino|Range)?Slider"), "slider"),
    (re.compile(r"\w*Chip"), "chip"),
    (re.compile(r"NavigationDestination"), "tab"),
    (re.compile(r"\w*Button(?:WithIcon)?|Cupertino\w+Action|Segment|InkWell|InkResponse|GestureDetector"), "button"),
)
_OVERLAY_ROLES = {"SemanticsRole.menu": "menu", "SemanticsRole.dialog": "dialog", "SemanticsRole.alertDialog": "dialog"}
# An app bar ends above this, under the tallest status bar.
_APP_BAR_REACH = 130
_APP_BAR_HEIGHT = 56
_DIALOG_INSET = 40
_DRAG_HANDLE = 48
_USUAL_MARGIN = 16


@dataclass(eq=False)
class Element:
    """`facts` is the raw entry. It may hold a password under any name, so only named facts are ever read from it."""

    facts: Json = field(repr=False)
    order: int
    bounds: Bounds
    zone: str | None = None

    @cached_property
    def type(self) -> str:
        return str(self.facts.get("type", "")).partition("<")[0].lstrip("_")

    @cached_property
    def role(self) -> Role | None:
        if self.type == "EditableText" and self.says("readOnly") and not self.says("obscureText"):
            return None  # a SelectableText
        if self.type == "Semantics" and means_back(self.fact("label")) and bottom(self.bounds) <= _APP_BAR_REACH:
            return "button"  # all that is listed of Cupertino's
        return next((role for pattern, role in _ROLE_BY_TYPE if pattern.fullmatch(self.type)), None)

    @cached_property
    def text(self) -> str:
        """What it shows, without icons. A field's contents are not text, and neither is what a wrapper repeats."""
        shows_text = self.type in ("Text", "RichText", "SelectableText", "EditableText") and self.role is None
        return squeeze(_GLYPHS.sub("", self.fact("text") or "")) if shows_text else ""

    @property
    def glyph(self) -> str | None:
        found = _GLYPHS.search(self.fact("text") or "") if self.role is None and not self.text else None
        return found and found[0]

    def fact(self, name: str) -> str | None:
        value = self.facts.get(name)
        return None if value is None else str(value)

    def says(self, name: str) -> bool | None:
        """0.6 gives a boolean as a string."""
        return {"true": True, "false": False}.get(str(self.facts.get(name)).lower())


@dataclass
class Layout:
    """The elements that a person would see, each marked with its zone."""

    elements: list[Element]
    viewport: Bounds
    title: Element | None = None
    snackbar: Bounds | None = None
    overlay: str | None = None  # the zone that lies over the page
    dismissible: bool = False  # the overlay is known to be a route or a drawer, so that back closes it


def lay_out(entries: list[Json], known: Bounds | None) -> Layout:
    """`known` is the window as earlier listings showed it."""
    elements = [
        Element(entry, order, Bounds(*(entry["bounds"][side] for side in ("x", "y", "width", "height"))))
        for order, entry in enumerate(entries)
        if entry.get("bounds") and entry.get("visible") is not False
    ]
    layout = Layout(elements, _window([each.bounds for each in elements], known or Bounds(0, 0, 0, 0)))
    _find_overlay(layout)
    layout.elements = [each for each in layout.elements if not _is_backdrop(each, layout)]
    if layout.overlay is None:
        _find_app_bar(layout)
        _find_snackbar(layout)
        _guess_dialog(layout)
    for element in layout.elements:
        element.zone = element.zone or layout.overlay
    return layout


def _window(boxes: list[Bounds], known: Bounds) -> Bounds:
    """The listing does not give its size. Only centres are sure to be in it, but margins are mostly the same twice."""
    flush = [right(box) for box in boxes if box.x == 0]
    inset = [right(box) + box.x for box in boxes if box.x == _USUAL_MARGIN]
    width = max([known.width, *flush, *inset, *(centre(box)[0] for box in boxes)])
    return Bounds(0, 0, width, max([known.height, *map(bottom, boxes)]))


def means_back(name: str | None) -> bool:
    return bool(name and pattern_of("screen_flutter_back").fullmatch(name))


def _overlay_called(label: str) -> str | None:
    """Flutter's own overlays with no semantics role say what they are in the app's language."""
    zones = groups("screen_flutter_overlays")
    return next((zone for zone in zones if pattern_of(f"screen_flutter_overlays.{zone}").fullmatch(label)), None)


def _find_overlay(layout: Layout) -> None:
    for element in list(layout.elements):
        label = element.fact("label") or ""
        zone = _OVERLAY_ROLES.get(element.fact("role") or "") or _overlay_called(label)
        if (
            element.order == 0
            and pattern_of("screen_flutter_dismiss").fullmatch(label)
            and element.bounds.width == _DRAG_HANDLE
        ):
            zone = "sheet"
        names_a_control = any(each.role and coincide(each.bounds, element.bounds) for each in layout.elements)
        if element.type == "Semantics" and zone and not (names_a_control and element.order):
            layout.overlay, layout.dismissible = zone, True
            layout.elements.remove(element)


def _is_backdrop(element: Element, layout: Layout) -> bool:
    """A barrier, a handler around the whole page, or the strip along an edge that opens a drawer."""
    if element.type not in ("GestureDetector", "Semantics"):
        return False
    box, window = element.bounds, layout.viewport
    if box.x <= 0 and box.y <= 0 and area(box) > 0.9 * area(window) and box.height > 300:
        return True
    if box.width <= 60 and box.height > max(300, window.height / 2):
        return True
    inside = [each for each in layout.elements if each.role and encloses(box, each.bounds)]
    return box.height > max(300, window.height / 2) and any(not coincide(box, each.bounds) for each in inside)


def _find_app_bar(layout: Layout) -> None:
    """It is built after the page under it, so it begins with the last thing that lies above all before it."""
    elements, start, highest = layout.elements, None, -math.inf
    for place, element in enumerate(elements):
        middle = centre(element.bounds)[1]
        if bottom(element.bounds) <= highest and middle < _APP_BAR_REACH:
            cards = (each for each in elements[:place] if each.role and each.bounds.y >= 0)
            start = start if any(encloses(card.bounds, element.bounds) for card in cards) else place
        highest = min(highest, middle) if place else middle
    if start is None and elements and _begins_a_bar(elements[0]):
        start = 0  # a sliver's, or one over a page with nothing to list
    if start is not None:
        middle = centre(elements[start].bounds)[1]
        bar = [each for each in elements[start:] if abs(centre(each.bounds)[1] - middle) <= _APP_BAR_HEIGHT / 4]
        for each in bar:
            each.zone = "appbar"
        layout.title = next((each for each in bar if each.text and not _is_in_a_control(each, bar)), None)


def _begins_a_bar(first: Element) -> bool:
    is_back = first.type == "BackButton" or means_back(first.fact("tooltip")) or means_back(first.fact("label"))
    return bottom(first.bounds) <= (_APP_BAR_REACH if is_back else _APP_BAR_HEIGHT) and first.role != "textfield"


def _is_in_a_control(text: Element, elements: list[Element]) -> bool:
    return any(each.role and holds(each.bounds, centre(text.bounds)) for each in elements)


def _find_snackbar(layout: Layout) -> None:
    """A wide, bare drag handler with a text in it, built after the app bar."""
    after = max((each.order for each in layout.elements if each.zone == "appbar"), default=None)
    for element in layout.elements:
        box = element.bounds
        if after is None or element.order < after or element.type != "GestureDetector" or box.y < _APP_BAR_REACH:
            continue
        inside = [each for each in layout.elements if each.order > element.order and encloses(box, each.bounds)]
        is_tile = any(each.type == "InkWell" and coincide(each.bounds, box) for each in layout.elements)
        # A sliver's bar is built before its rows, and Cupertino's rows are bare handlers too.
        is_row = any(
            each.order > after and each.type == element.type and stacked(each.bounds, box) for each in layout.elements
        )
        if box.width > 0.85 * layout.viewport.width and not (is_tile or is_row) and any(each.text for each in inside):
            layout.snackbar = box
            layout.elements = [each for each in layout.elements if each is not element]
            for each in inside:
                each.zone = "snackbar"
            return


def _guess_dialog(layout: Layout) -> None:
    """On Android a dialog says nothing of itself. It hides the page, which leaves an island that ends in a button."""
    island = union(each.bounds for each in layout.elements)
    if island and island.x >= _DIALOG_INSET and island.y > _APP_BAR_REACH and layout.elements[-1].role == "button":
        layout.overlay = "dialog"
