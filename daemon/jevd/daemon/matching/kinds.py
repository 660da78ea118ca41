"""Which controls are of a kind that a sentence names: a box, an icon, a menu."""

from collections.abc import Callable

from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.meanings import means
from jevd.daemon.language.text import has_digit
from jevd.protocol.screen import MULTILINE, Control

Accept = Callable[[Control], bool]

_ARROWS = ("▾", "▼", "⌄", "⏷")
VERB = "verb"  # the kind of a selector whose name is what the control does


def is_an_arrow(control: Control) -> bool:
    return control.label in _ARROWS or (control.label.islower() and means(control.label, "drawn.down"))


def is_wordless(control: Control) -> bool:
    """An icon that has no name is labelled with its picture's, in small letters."""
    is_a_name = control.label.islower() and not has_digit(control.label)
    return bool(control.is_an_icon or control.picture or is_a_name or not terms(control.label))


def is_of_search_type(field: Control) -> bool:
    """A picker's field may have that type too, and searches only its own entries."""
    is_a_picker = field.expanded is not None and bool(field.label)
    return field.input_type == "search" and (not is_a_picker or phrases("searching").within(terms(field.label)))


def is_marked_as_search(field: Control) -> bool:
    return field.zone == "search" or is_of_search_type(field)


def opens_a_menu(control: Control) -> bool:
    return control.hoverable or control.expanded is not None or control.role == "dropdown"


IS_OF_KIND: dict[str, Accept] = {
    "checkbox": lambda control: control.role in ("checkbox", "switch"),
    "textfield": lambda control: control.role in ("textfield", "slider"),
    "box": lambda control: control.role in ("checkbox", "textfield", "dropdown"),
    "dropdown": lambda control: control.role == "dropdown" or is_an_arrow(control),
    "textarea": lambda control: control.input_type in MULTILINE,
    "icon": lambda control: control.role in ("button", "clickable", "link"),
    "option": lambda control: control.role in ("option", "menuitem", "radio", "chip"),
    "suggestion": lambda control: control.role in ("option", "menuitem", "chip") or control.zone == "menu",
    "menu": opens_a_menu,
    "section": lambda control: control.expanded is not None and control.role != "dropdown",
    "screen": lambda control: control.role in ("link", "tab"),
    "column": lambda control: "table" in control.landmarks and control.item is None,
    "list": lambda control: bool(control.choices),
    "repeated_password": lambda control: control.secret and phrases("repeating").within(terms(control.label)),
    "control": lambda control: True,
    VERB: lambda control: True,
    "": lambda control: True,
}
# These will do for a kind that is named alone, where nothing of that very kind is in its place.
STANDS_IN: dict[str, Accept] = {
    "button": lambda control: control.role == "clickable",
    "link": lambda control: control.role == "clickable",
    "suggestion": lambda control: control.role in ("clickable", "link") and control.item is not None,
    "textarea": lambda control: control.role == "textfield",
    "dropdown": lambda control: control.expanded is not None and control.role in ("button", "link", "clickable"),
}


def is_called_a_menu(control: Control) -> bool:
    return control.role != "menuitem" and means(control.label, "drawn.menu", "same.menu", "same.drawer")
