"""How a goal, a check or a recording names something on a screen. All names are templates."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

# `holding` is a row that has the text in some cell. `for` is the record that a step's purpose names.
Relation = Literal["in", "beside", "under", "above", "holding", "for"]

CONTROL_KINDS = frozenset(
    (
        *("button", "icon", "link", "tab", "option", "suggestion", "menu"),
        *("checkbox", "radio", "box", "textfield", "textarea", "dropdown"),
    )
)
LANDMARKS = frozenset(("header", "footer", "sidebar", "navigation", "toolbar"))
PLACE_KINDS = frozenset(("row", "list", "column", "section", "form", "dialog", "screen", *LANDMARKS))


class Selector(Struct, frozen=True):
    """One reading of a phrase such as "Save", "the 2nd textbox", "the user bob" or "Delete next to Chen Wei"."""

    name: str = ""  # "" for any of its kind
    kind: str = ""  # a kind of control, or of place: row, section, dialog, screen… `it` is a pronoun
    quoted: bool = False
    noun: str = ""  # the "user" of "the user bob"
    noun_is_sure: bool = False  # the wording shows that the noun is no part of the name
    noun_is_set_off: bool = False  # by quotes or by its script, and is no kind of control: `the "Ramen" bookmark`
    is_owned: bool = False  # the name is whose it is: "bob's order"
    column: str = ""  # the column in which a row has the name
    nth: int | None = None  # an index
    every: bool = False
    number: int = 1  # of rows, from the end that `nth` names: "the first two"
    side: str = ""  # where it is drawn, such as "top right"; it only tells namesakes apart
    places: tuple["Place", ...] = ()
    is_doubtful: bool = False  # it takes a first word for grammar that may well be part of the name: "Option 2"


class Phrase(Struct, frozen=True):
    """Only a screen can tell whether `Price list` is a label, or a list called Price. The most literal comes first."""

    written: str
    readings: tuple[Selector, ...]

    def __iter__(self) -> Iterator[Selector]:
        return iter(self.readings)

    @property
    def is_pronoun(self) -> bool:
        return any(each.kind == "it" and not each.places for each in self.readings)

    def where(self, keep: Callable[[Selector], object]) -> "Phrase":
        return Phrase(self.written, tuple(filter(keep, self.readings)))

    def placed(self, *places: "Place") -> "Phrase":
        return Phrase(self.written, tuple(replace(each, places=(*each.places, *places)) for each in self.readings))

    def plainest(self) -> Selector:
        """The reading that takes the most words as grammar. It is how a check or a message names the thing."""
        named = [each for each in self.readings if each.name and (not each.noun or each.noun_is_sure)]
        named = [each for each in named if each.quoted or not each.is_doubtful]
        bare = [each for each in self.readings if not each.name and not each.noun and not each.places]
        bare = [] if any(each.quoted for each in named) else bare
        readings = bare or named or self.readings or [Selector(self.written)]
        return min(readings, key=lambda each: (not each.quoted, len(each.name)))


class Place(Struct, frozen=True):
    relation: Relation
    phrase: Phrase


def any_of(names: Iterable[str]) -> Phrase:
    return Phrase("", tuple(Selector(name) for name in names))


def named(name: str, kind: str = "") -> Phrase:
    return Phrase(name, (Selector(name, kind, quoted=True),))
