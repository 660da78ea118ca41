"""All that is looked up on one screen, worked out once."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.meanings import singular, stems
from jevd.daemon.language.text import fold
from jevd.daemon.matching.rows import Row, Rows
from jevd.protocol.screen import Control, Text

_MOST_HEADINGS = 4


@dataclass(frozen=True)
class Index:
    controls: tuple[Control, ...]
    texts: tuple[Text, ...]
    title: str
    url: str
    is_a_later_tab: bool = False

    @cached_property
    def rows(self) -> Rows:
        return Rows(self.controls, self.texts)

    @cached_property
    def headings(self) -> list[str]:
        """The first few, which say whose page this is."""
        own = (each for each in self.texts if each.kind == "heading" and not (each.covered or each.row))
        return [each.text for each in own if "navigation" not in (each.zone, *each.landmarks)][:_MOST_HEADINGS]

    @cached_property
    def current(self) -> list[Control]:
        """The tabs and links that are marked as open."""
        return [each for each in self.controls if each.selected and each.role in ("tab", "link")]

    @cached_property
    def topic(self) -> frozenset[str]:
        """The stems by which the screen says what it is about."""
        return stems(" ; ".join([self.title, *self.headings, *(each.label for each in self.current)]))

    @cached_property
    def row_nouns(self) -> frozenset[str]:
        """The stems by which the controls of rows speak of their own: "Edit this recipe"."""
        labels = map(terms, {each.label for each in self.controls if each.item and each.role in ("button", "link")})
        return stems(" ; ".join(each[-1] for each in labels if phrases("in_hand").has(each[1:-1])))

    @cached_property
    def landmarks(self) -> frozenset[str]:
        return frozenset(each for kept in {control.landmarks for control in self.controls} for each in kept)

    @cached_property
    def has_a_table(self) -> bool:
        """One with headings, as others may only lay the page out."""
        return any(each.column and "table" in each.landmarks for each in self.texts)

    def row_of(self, item: Control | Text) -> Row | None:
        return self.rows.of(item)

    def mentioning(self, name: str) -> list[Control]:
        """A quick first sieve: the controls, in order, whose own texts have the letters of the name's longest word."""
        longest = max(map(singular, terms(name)), key=len, default=fold(name)[:1])
        wanted = longest[:-1] if len(longest) > 3 and longest.isalpha() else longest
        places = sorted(place for letters, each in self._letters if wanted in letters for place in each)
        return [self.controls[place] for place in places]

    @cached_property
    def _letters(self) -> list[tuple[str, list[int]]]:
        places = defaultdict(list)
        for place, each in enumerate(self.controls):
            chosen = each.value or "" if each.role == "dropdown" else ""
            places[" ".join((each.label, each.hint or "", each.key or "", chosen, *each.detail))].append(place)
        return [("".join(terms(names)) + fold(names), each) for names, each in places.items()]
