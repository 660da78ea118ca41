"""What a screen is about: its name, the record that it shows, and the kinds of record that it lists."""

from collections.abc import Callable
from itertools import dropwhile
from urllib.parse import unquote, urlsplit

import regex

from jevd.daemon.language.dates import dates_in
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.meanings import means, other_names, stems
from jevd.daemon.language.risk_words import destroys
from jevd.daemon.language.selectors import Selector
from jevd.daemon.matching.grades import Grade, record_grade, same_grade
from jevd.daemon.matching.index import Index
from jevd.daemon.matching.rows import Row, is_an_action
from jevd.protocol.screen import Control, Text

_PARTS_OF_A_TITLE = regex.compile(r"\s[-–—/]\s|[·•|:：»›]")


class Subject:
    def __init__(self, index: Index, raw: Callable[[str], str]) -> None:
        self.index = index
        self._raw = raw

    def is_vouched_for(self, selector: Selector) -> bool:
        """Whether the noun says what the record is. If not, "Support leads" would be the "leads" called Support."""
        noun = self._raw(selector.noun)
        if selector.is_owned:  # "bob's email" is not bob, unless the list is one of emails
            is_listed = self.is_topic(noun) or not stems(noun).isdisjoint(self.index.row_nouns)
            return is_listed and not self._is_a_column(noun)
        if not noun or selector.noun_is_sure or means(noun, "record_nouns"):
            return True
        if selector.noun_is_set_off and not (
            means(noun, "tags") or is_an_action(noun) or self._is_a_column(noun) or self._is_listed_elsewhere(noun)
        ):
            return True
        if means(noun, "same.date") and any(dates_in(self._raw(selector.name))):
            return True
        is_of_a_longer_name = any(
            stems(each) == stems(f"{self._raw(selector.name)} {noun}") for each in self.index.headings
        )
        return self.is_about(noun) and not (is_of_a_longer_name and not any(map(str.isdigit, selector.name)))

    def may_be_one(self, selector: Selector, item: Control | Text) -> bool:
        """Where there is a list of Projects, "the Apollo project" is not in the list of Teams."""
        wanted = stems(self._raw(selector.noun))
        if not wanted or not selector.name or not item.section or selector.is_owned:
            return True
        captions = {each[0].first.section or "" for each in self.index.rows.lists}
        own = {each for each in captions if stems(each) == wanted}
        return not own or item.section not in captions or not own.isdisjoint((item.section, *item.outer_sections))

    def is_topic(self, noun: str) -> bool:
        """Whether the screen's title and headings speak of things of that kind."""
        return any(stems(each) and stems(each) <= self.index.topic for each in _names_of_a_kind(noun))

    def is_about(self, noun: str) -> bool:
        """Whether the screen, or a list on it, is about things of that kind."""
        firsts = [each[0] for each in self.index.rows.lists]
        captions = " ; ".join(name for row in firsts for name in (row.first.section or "", *row.columns[:2]))
        known = self.index.topic | stems(captions) | self.index.row_nouns
        return any(stems(each) and stems(each) <= known for each in _names_of_a_kind(noun))

    def is_on(self, selector: Selector) -> bool:
        """Whether this is the screen of that name, or that record's own."""
        name, index = self._raw(selector.name), self.index
        if not name:
            return selector.kind in ("screen", "it")
        if not self.is_vouched_for(selector):
            return False
        if selector.kind not in ("screen", "tab", "form"):
            titles = (
                *_PARTS_OF_A_TITLE.split(index.title)[:1],
                *index.headings,
                *(each.label for each in index.current),
            )
            first = next(
                (each for each in index.controls if each.role == "textfield" and each.form and not each.zone), None
            )
            is_held = first is not None and not first.row[1:] and first.input_type != "search" and name == first.value
            return is_held or any(record_grade(name, each) for each in titles)
        if means(name, "asking_screens") and self._asks_to_confirm:
            return True
        names = (name, *other_names(name))
        tabs = [each for each in index.controls if each.role == "tab" and same_grade(name, each.label)]
        if tabs and all(each.selected is not None for each in tabs):
            return any(each.selected for each in tabs)
        titles = (*_PARTS_OF_A_TITLE.split(index.title), *index.headings[:2], *(each.label for each in index.current))
        return any(
            same_grade(each, title) or record_grade(each, title)
            for each in names
            for title in (*titles, self._path_end)
        )

    def lists_about(self, noun: str) -> list[list[Row]]:
        lists, wanted = self.index.rows.lists, stems(self._raw(noun))
        if not wanted:
            return lists
        named = [each for each in lists if wanted <= stems(" ; ".join((self._caption(each[0]), *each[0].columns[:2])))]
        return named or ([] if self._is_listed_elsewhere(self._raw(noun)) else lists)

    def _caption(self, row: Row) -> str:
        """The title of a group of rows is not that of their table."""
        texts = (each for each in self.index.texts if each.group == row.group and each.row is None)
        after_headings = dropwhile(lambda each: each.column is None, texts)
        titles = {each.text for each in after_headings if each.column is None}
        return next((each for each in (row.first.section, *row.first.outer_sections) if each not in titles), "") or ""

    def _is_a_column(self, noun: str) -> bool:
        columns = (heading for rows in self.index.rows.lists for heading in _columns_after_the_first(rows[0]))
        return any(stems(noun) == stems(each) for each in columns)

    def _is_listed_elsewhere(self, noun: str) -> bool:
        """ "The second user" is not among the products, on a screen that has a way to Users."""
        ways = (each for each in self.index.controls if each.role in ("link", "tab") and not each.row)
        return not self.is_about(noun) and any(stems(each.label) == stems(noun) for each in ways)

    @property
    def _asks_to_confirm(self) -> bool:
        asks = any(phrases("asking").within(terms(each.text)) for each in self.index.texts)
        return asks or any(map(destroys, self.index.headings))

    @property
    def _path_end(self) -> str:
        """Nothing on a page that a link calls by another address, as when a form is answered with another page."""
        index = self.index
        try:
            parts = urlsplit(index.url)
            links = (each for each in index.controls if each.href and each.label in index.headings[:1])
            paths = {urlsplit(each.href or "").path for each in links if each.zone == "navigation"}
        except ValueError:
            return ""
        if paths and not any((each != "/" and parts.path.startswith(each)) or each == parts.path for each in paths):
            return ""
        last = unquote(parts.fragment or parts.path).rstrip("/").rpartition("/")[2].partition(".")[0]
        return last or phrases("same.home").written[0]


def _names_of_a_kind(noun: str) -> tuple[str, ...]:
    translated = (each for each in other_names(noun, "record_kinds") if each.isascii() != noun.isascii())
    return (noun, *other_names(noun), *translated)


def title_grade(name: str, title: str) -> Grade:
    """ "Help" is the title "Help - Shop"."""
    by_part = any(same_grade(name, each) for each in _PARTS_OF_A_TITLE.split(title))
    return same_grade(name, title) or (Grade.PART if by_part else Grade.NONE)


def _columns_after_the_first(row: Row) -> list[str]:
    return [each for each in row.columns if each][1:]
