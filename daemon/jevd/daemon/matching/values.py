"""What a screen gives for a label: a field's text, a cell, or the text beside a caption."""

from collections.abc import Iterator
from itertools import pairwise

import regex

from jevd.daemon.language.lexicon import phrases
from jevd.daemon.language.locators import locator_in
from jevd.daemon.language.meanings import means
from jevd.daemon.language.selectors import Phrase, Selector
from jevd.daemon.language.text import squeeze
from jevd.daemon.matching.find import Finder
from jevd.daemon.matching.grades import Grade, same_grade
from jevd.daemon.matching.places import is_caption
from jevd.daemon.matching.rows import Row
from jevd.protocol.screen import Control


def values_of(phrase: Phrase, finder: Finder) -> list[str | Control]:
    """More than one means that the phrase does not say which. A field is given whole."""
    for source in (_cells, _fields, _located, _chosen, _captioned):
        if found := list[str | Control](source(phrase, finder)):
            return list(dict.fromkeys(found))
    near = finder.find(phrase, _holds_a_value, Grade.GAINED_WORDS) or finder.find(
        phrase.where(_is_nameless), _holds_a_value
    )
    return [each.control for each in near]


def _is_nameless(selector: Selector) -> bool:
    return not selector.name


def _holds_a_value(control: Control) -> bool:
    return control.value is not None


def _cells(phrase: Phrase, finder: Finder) -> Iterator[str]:
    """ "The SKU of Oak chair", "the name of the first product", "the first row"."""
    for selector in phrase:
        column = finder.raw(selector.name)
        for place in selector.places if column else ():
            for row in finder.places.rows_of(place.phrase):
                if finder.places.grade([each for each in selector.places if each is not place], row.first):
                    yield from row.under(column) or _in_a_card(column, row, finder)
        if selector.kind == "row" and not selector.name and selector.nth is not None:
            yield from (_name_of(row, finder) for row in finder.places.rows_named(selector))


def _in_a_card(label: str, row: Row, finder: Finder) -> list[str]:
    return [_name_of(row, finder)] if means(label, "names") else list(_beside(label, row.cells))


def _name_of(row: Row, finder: Finder) -> str:
    naming = finder.index.rows.naming(row) or [row.cells[0]]
    return next((cell for cell, heading in row.data if means(heading, "names")), naming[-1])


def _fields(phrase: Phrase, finder: Finder) -> Iterator[Control]:
    return (each.control for each in finder.find(phrase, _holds_a_value, Grade.NEARLY))


def _located(phrase: Phrase, finder: Finder) -> Iterator[str]:
    found = finder.find(phrase.where(lambda each: locator_in(each.name)))
    return (" ".join((each.control.label, *each.control.detail)) for each in found)


def _chosen(phrase: Phrase, finder: Finder) -> Iterator[str]:
    """Of radio buttons under a legend."""
    chosen = [each for each in finder.index.controls if each.role == "radio" and each.checked and each.section]
    names = [finder.raw(each.name) for each in phrase if each.name and not each.places and not each.noun]
    return (each.label for each in chosen if any(is_caption(name, each.section or "") for name in names))


def _captioned(phrase: Phrase, finder: Finder) -> Iterator[str]:
    for selector in phrase:
        if selector.name and not selector.noun and selector.nth is None:
            texts = [each for each in finder.index.texts if finder.places.grade(selector.places, each)]
            labels = {each.label for each in finder.index.controls}
            shown = [each.text for each in texts if not each.covered and (each.row or each.group is None)]
            yield from _beside(finder.raw(selector.name), [each for each in shown if each not in labels])


def _beside(label: str, texts: list[str] | tuple[str, ...]) -> Iterator[str]:
    """ "Total: 4", "Your order number is 5198.", or "Total" and then "4"."""
    marks = "|".join(
        regex.escape(each) + (r"\s" if each.isascii() and each.isalpha() else "")
        for each in phrases("value_marks").written
    )
    spelt = r"\s*".join(map(regex.escape, squeeze(label).split()))
    within = regex.compile(
        rf"(?<![\p{{Latin}}\d]){spelt}\s*(?:(?:(?:{marks}|：)\s*)+(?P<value>\S.*?)|(?P<value>\S*\d\S*?))(?:[.。!！]?$|[.;,]\s|[。；，]|\s[·|•])",
        regex.IGNORECASE,
    )
    for text, following in pairwise([*texts, ""]):
        if same_grade(label, text):
            yield from [following] * bool(following)
        elif (found := within.search(text)) and not _has_more_to_its_caption(text[: found.start()]):
            yield found["value"]


def _has_more_to_its_caption(before: str) -> bool:
    """ "Grand total: 9" is not the Total."""
    last = regex.split(r"[.!?。！，,;·|•:]", before)[-1]
    return bool(last.strip()) and not means(last, "slight", "fillers")
