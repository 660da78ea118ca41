"""From the reply of the probe (probe.dart) to an Observation."""

from collections.abc import Iterator, Mapping
from typing import Literal, cast, get_args

from msgspec.structs import replace

from jevd.daemon.core.screen import PICKER, Screen
from jevd.daemon.language.text import squeeze
from jevd.daemon.targets.flutter.app_errors import RED_BOX
from jevd.daemon.targets.flutter.captions import with_captions
from jevd.daemon.targets.flutter.geometry import centre, overlap, span, union
from jevd.daemon.targets.flutter.icons import IconNames, with_icons
from jevd.daemon.targets.flutter.observation import (
    BODY_FONT,
    Observation,
    Pane,
    Placed,
    input_type_of,
    slider_value,
    sounds_secret,
)
from jevd.daemon.targets.flutter.structure import with_structure
from jevd.daemon.targets.flutter.tree import read_tree
from jevd.daemon.targets.flutter.vm import Json
from jevd.protocol.literals import Direction
from jevd.protocol.screen import Bounds, Control, Role, Scrollable, Text

OBSERVE = "ext.jevd.observe.v1"
SETTLE = "ext.jevd.settle.v1"

_ROLES = frozenset(get_args(Role))
# More than this of a list's length with nothing listed in it may hold a row that is not built yet.
_PADDING = 40
# A snackbar reaches this far above and below its text.
_SNACKBAR_MARGIN = 16


def read_probe(reply: Json, generation: int = 0, icons: IconNames | None = None) -> Observation:
    controls, texts, scrollables = (reply.get(name, []) for name in ("controls", "texts", "scrollables"))
    viewport = Bounds(0, 0, *reply["size"])
    items = [*controls, *texts]
    by_id = dict(zip(_ids(controls), controls, strict=True))
    in_view = [each for each in scrollables if "bounds" in each]
    surroundings = _Surroundings(reply, viewport)
    placed = [
        Placed(
            _text(item, reply.get("title")),
            _bounds(item),
            _id(item.get("scrollable")),
            tuple(item.get("font", BODY_FONT)),
        )
        for item in texts
    ]
    tree = read_tree(reply.get("branches", []), controls, texts)
    read = [surroundings.place(_control(id_, item), item) for id_, item in by_id.items()]
    named = with_captions(tree, read, placed, [at for at, item in enumerate(controls) if item.get("unnamed")])
    named = with_icons(named, controls, icons or {})
    cut = {each.text.text: each.text.seen for each in placed}
    named = [_as_seen(control, item, cut) for control, item in zip(named, controls, strict=True)]
    screen = Screen(
        *with_structure(named, placed, viewport, tree),
        scrollables=tuple(_scrollable(each, items, len(in_view) > 1) for each in in_view if "offscreen" not in each),
        title=squeeze(reply.get("title", "")),
        url=reply.get("route"),
        viewport=viewport,
        busy=bool(reply.get("busy")),
        can_go_back=bool(reply.get("canPop")),
        shows_offscreen=False,
        blind_spots=tuple(_blind_spots(reply)),
        fault=RED_BOX if reply.get("errorWidget") else None,
        hides_more=bool(reply.get("barrier")),
        generation=generation,
    )
    return Observation(
        screen,
        exact=True,
        spots={id_: (item["tap"][0], item["tap"][1]) for id_, item in by_id.items() if "tap" in item},
        ranges={id_: _range(item["range"]) for id_, item in by_id.items() if "range" in item},
        thumbs=frozenset(id_ for id_, item in by_id.items() if "thumb" in item),
        panes={str(each["id"]): _pane(each) for each in in_view if "offscreen" not in each},
        texts=placed,
        snackbar=surroundings.snackbar,
        keyboard=reply.get("keyboard", 0),
        moving=bool(reply.get("moving")),
        hidden=reply.get("framesEnabled") is False,
        lifecycle=reply.get("lifecycle"),
        platform=reply.get("platform"),
    )


class _Surroundings:
    """Works out why a control is out of reach, and so whether scrolling or waiting would mend that."""

    def __init__(self, reply: Json, viewport: Bounds) -> None:
        controls = reply.get("controls", [])
        items = [each for each in (*controls, *reply.get("texts", [])) if "bounds" in each]
        words = union(Bounds(*each["bounds"]) for each in items if each.get("zone") == "snackbar")
        self.snackbar = words and Bounds(
            0, words.y - _SNACKBAR_MARGIN, viewport.width, words.height + 2 * _SNACKBAR_MARGIN
        )
        self._keyboard_top = viewport.height - reply["keyboard"] if reply.get("keyboard") else None
        self._cover = next(
            (f"the {zone}" for zone in reply.get("overlays", []) if zone != "snackbar"), "another widget"
        )
        self._scrollables = {each["id"]: each for each in reply.get("scrollables", [])}
        self._within_reach = {each.get("scrollable") for each in controls if "tap" in each}

    def place(self, control: Control, item: Json) -> Control:
        if self._keyboard_top and control.bounds and centre(control.bounds)[1] >= self._keyboard_top:
            return replace(control, offscreen="down")  # still on offer, since an action closes the keyboard
        if control.offscreen and control.scrollable is None:
            return replace(control, covered="the edge of the screen")
        if not item.get("covered"):
            return control
        if self.snackbar and control.bounds and overlap(self.snackbar, control.bounds):
            return replace(control, offscreen="down")  # still on offer, since an action waits for it to come clear
        if side := self._side_to_scroll_to(control, item.get("scrollable")):
            return replace(control, offscreen=side)
        return replace(control, covered=self._cover)

    def _side_to_scroll_to(self, control: Control, scrollable_id: int | None) -> Direction | None:
        """A row under a pinned header or a floating button is as good as off screen, if its list can bring it out."""
        scrollable = self._scrollables.get(scrollable_id)
        if (
            not scrollable
            or "bounds" not in scrollable
            or scrollable_id not in self._within_reach
            or not control.bounds
        ):
            return None
        axis = int(scrollable["axis"] == "vertical")
        sides: tuple[Direction, Direction] = ("up", "down") if axis else ("left", "right")
        side = sides[centre(control.bounds)[axis] > centre(Bounds(*scrollable["bounds"]))[axis]]
        return side if side in scrollable["more"] else None


def _id(number: int | None) -> str | None:
    return None if number is None else str(number)


def _bounds(item: Json) -> Bounds | None:
    return Bounds(*item["bounds"]) if "bounds" in item else None


def _guessed(item: Json) -> Literal["label", "hint"] | None:
    caption = item.get("caption")
    if caption is not None and caption == item.get("label"):
        return "label"
    return "hint" if caption is not None and not item.get("hint") else None


def _ids(controls: list[Json]) -> Iterator[str]:
    """A link is a span of text and not an element, so it is known by its place among the links."""
    links = 0
    for control in controls:
        links += "id" not in control
        yield str(control.get("id", f"link{links}"))


def _range(text: str) -> tuple[float, float]:
    least, _, most = text.partition("..")
    return float(least), float(most)


def _as_seen(control: Control, item: Json, captions: Mapping[str, str | None]) -> Control:
    """A control goes by its whole name, though only a part of that may show."""
    cut: dict[str, str | None] = {squeeze(text): squeeze(seen) for text, seen in item.get("seen", {}).items()}
    if control.guessed == "label":
        cut[control.label] = captions.get(control.label)
    said = (control.label, *control.detail)
    seen = tuple(each if (part := cut.get(each)) is None else part for each in said)
    return control if seen == said else replace(control, seen=seen)


def _control(id_: str, item: Json) -> Control:
    label, key = squeeze(item.get("label") or ""), item.get("key") or item.get("identifier")
    is_field, checked = item["role"] == "textfield", item.get("checked")
    input_type = PICKER if item.get("readOnly") and item.get("tappable") else input_type_of(item.get("keyboard"))
    value = "•" * item.get("length", 0) if item.get("obscured") else item.get("value")
    value = slider_value(value) if item["role"] == "slider" else value
    caption = item.get("caption") if item.get("caption") != item.get("label") else None
    return Control(
        id=id_,
        role=cast(Role, item["role"]) if item["role"] in _ROLES else "clickable",
        label=label,
        key=key,
        value="" if value is None and item["role"] == "dropdown" else value,
        checked=checked if isinstance(checked, bool) else None,
        enabled=item.get("enabled", True),
        bounds=_bounds(item),
        row=tuple(map(squeeze, item.get("context", ()))),
        zone=item.get("zone"),
        offscreen=item.get("offscreen"),
        hint=item.get("hint") or caption,
        guessed=_guessed(item),
        detail=tuple(map(squeeze, item.get("detail", ()))),
        error=item.get("error"),
        form=_id(item.get("form")),
        input_type=input_type,
        secret=bool(item.get("obscured")) or (is_field and sounds_secret(label, key, input_type)),
        read_only=bool(item.get("readOnly")),
        focused=bool(item.get("focused")),
        selected=item.get("selected"),
        expanded=item.get("expanded"),
        draggable=bool(item.get("draggable")),
        scrollable=_id(item.get("scrollable")),
    )


def _text(item: Json, title: str | None) -> Text:
    zone = item.get("zone")
    is_title = zone == "appbar" and item["text"] == title
    kind: Literal["text", "heading", "status"] = "status" if zone == "snackbar" else "heading" if is_title else "text"
    seen = item.get("seen") and squeeze(item["seen"])
    return Text(squeeze(item["text"]), kind, zone, item.get("offscreen"), bool(item.get("covered")), seen=seen)


def _pane(each: Json) -> Pane:
    return Pane(
        Bounds(*each["bounds"]),
        each["axis"] == "vertical",
        _id(each.get("scrollable")),
        position=each.get("position"),
        more=tuple(each["more"]),
        extent=each.get("extent"),
        is_paged=bool(each.get("paged")),
        is_wheel=bool(each.get("wheel")),
    )


def _scrollable(scrollable: Json, items: list[Json], needs_name: bool) -> Scrollable:
    inside = [each for each in items if each.get("scrollable") == scrollable["id"] and "bounds" in each]
    shape = "pages" if scrollable.get("paged") else "list" if scrollable["axis"] == "vertical" else "sideways list"
    return Scrollable(
        id=str(scrollable["id"]),
        more=() if scrollable.get("wheel") else tuple(scrollable["more"]),  # to scroll a wheel would set it
        label=f"the {shape}" if needs_name or shape != "list" else "",
        offset=scrollable.get("offset", 0),
        lazy=_is_lazy(scrollable, union(Bounds(*each["bounds"]) for each in inside)),
        bounds=Bounds(*scrollable["bounds"]),
    )


def _is_lazy(scrollable: Json, listed: Bounds | None) -> bool:
    """Whether what is listed falls short of the length that can be scrolled through."""
    if listed is None or scrollable.get("paged") or "extent" not in scrollable or "offset" not in scrollable:
        return True
    vertical = scrollable["axis"] == "vertical"
    (start, end), (first, last) = span(Bounds(*scrollable["bounds"]), vertical), span(listed, vertical)
    return (end - start) + float(scrollable["extent"]) - (last - first) > _PADDING


def _blind_spots(reply: Json) -> Iterator[str]:
    if reply.get("errorWidget"):
        yield "a widget that failed to build, where Flutter shows its red error box"
    if skipped := reply.get("skipped"):
        yield f"widgets that the probe could not read ({', '.join(skipped[:5])})"
