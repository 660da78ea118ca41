"""What is on a screen, in the same terms for a web page and a Flutter app."""

from typing import Literal

from msgspec import Struct

from jevd.protocol.literals import Direction

Role = Literal[
    "button",
    "link",
    "textfield",
    "checkbox",
    "switch",
    "radio",
    "chip",
    "slider",
    "dropdown",
    "option",
    "menuitem",
    "tab",
    "file",
    "clickable",
]
Landmark = Literal["header", "footer", "sidebar", "navigation", "toolbar", "table", "list", "form", "main"]
MULTILINE = ("multiline", "code")  # the input types of fields that take several lines


class Bounds(Struct, frozen=True, gc=False):
    """A rectangle in logical pixels, from the top left of the viewport."""

    x: float
    y: float
    width: float
    height: float


class Control(Struct, frozen=True, gc=False):
    """Something that a person could act on."""

    id: str  # lasts as long as the element does
    role: Role
    label: str = ""
    key: str | None = None  # the developer's name for it: test id, id, name or widget key
    value: str | None = None  # a field's text, or a dropdown's chosen entry
    checked: bool | None = None
    enabled: bool = True
    bounds: Bounds | None = None
    row: tuple[str, ...] = ()  # the texts of its row, card or dialog, one for each cell or block
    section: str | None = None  # the legend, caption or heading that it stands under
    zone: str | None = None  # dialog, menu, sheet, drawer, appbar, snackbar, banner, navigation or search
    offscreen: Direction | None = None
    covered: str | None = None  # what lies over it
    hint: str | None = None  # placeholder, tooltip or nearby caption
    detail: tuple[str, ...] = ()  # its other texts
    error: str | None = None
    form: str | None = None
    submits: bool = False  # it is a submit button of its form
    input_type: str | None = None  # email, date, time, number, search, multiline, code and so on
    secret: bool = False  # a password field; where its text cannot be read, `value` is a bullet per character
    required: bool = False
    read_only: bool = False
    focused: bool = False
    selected: bool | None = None
    expanded: bool | None = None
    choices: tuple[str, ...] = ()  # a dropdown's entries, where one can be selected without opening it
    multiple: bool = False  # several choices can be selected; `value` then has one per line
    hoverable: bool = False  # hovering reveals other controls
    href: str | None = None
    scrollable: str | None = None  # the id of the scrollable that holds it
    columns: tuple[str, ...] = ()  # the heading above each entry of `row`, or ""; empty in no table with headings
    item: str | None = None  # as `Text.row`
    landmarks: tuple[Landmark, ...] = ()  # the parts of the page that enclose it, each once, from the outermost
    outer_sections: tuple[str, ...] = ()  # the sections around `section`, from the nearest
    guessed: Literal["label", "hint"] | None = None  # which of the two is nearby text, and not the control's own
    seen: tuple[str, ...] = ()  # what is left of `label` and of each `detail`, where any is cut short or out of sight
    draggable: bool = False  # it is known to move when dragged, or to be the handle of its row
    locators: tuple[str, ...] = ()  # those of the run, such as `css="#save"`, that name it
    within: tuple[str, ...] = ()  # those that name it or what encloses it
    located_only: bool = False  # it is listed only because one names it
    double_taps: bool = False  # it is an item of a list that listens for a double click
    awaits_hover: bool = False  # it is out of sight until something else is hovered over
    is_an_icon: bool = False  # it shows no words, whatever it is called; told only if it has a namesake
    menu_targets: str | None = None  # where the entries of its closed menu lead, if it has a namesake
    titles: tuple[str, ...] = ()  # the plain texts that lead the boxes around it, from the nearest
    picture: str | None = None  # what its icon shows, where it has no words and is called something else
    sorted: Literal["ascending", "descending"] | None = None  # what the column heading that it is in says of its rows


class Text(Struct, frozen=True, gc=False):
    """One block of text, with the text of its inline links and emphasis in place."""

    text: str
    kind: Literal["text", "heading", "status", "error"] = "text"
    zone: str | None = None
    offscreen: Direction | None = None
    covered: bool = False
    row: str | None = None  # the id of the innermost data row, list item or repeated card that holds it
    group: str | None = None  # the id of that row's table or list; a text in a heading row has this alone
    column: str | None = None  # the heading of its column
    section: str | None = None  # this and the next two are as a control's
    outer_sections: tuple[str, ...] = ()
    landmarks: tuple[Landmark, ...] = ()
    seen: str | None = None  # what is left of it, where it is scaled, clipped or coloured out of sight
    within: tuple[str, ...] = ()
    bounds: Bounds | None = None  # only of a short text in no row, and of the first text of a table or list
    marks_success: bool = False  # the app styles it as good news
    titles: tuple[str, ...] = ()  # as a control's
    drawn_case: Literal["uppercase", "capitalize"] | None = None  # in which a style draws some of it


class Scrollable(Struct, frozen=True, gc=False):
    """The page, or a part of it, that has more content than fits."""

    id: str
    more: tuple[Direction, ...]
    label: str = ""
    offset: float = 0
    lazy: bool = False  # scrolling may bring controls that are not listed yet
    bounds: Bounds | None = None
