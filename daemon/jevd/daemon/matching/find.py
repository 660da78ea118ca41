"""Finds the controls that a phrase names."""

import math
from collections.abc import Callable, Iterator, Mapping

from msgspec import Struct

from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.locators import locator_in
from jevd.daemon.language.meanings import means, other_names, stems
from jevd.daemon.language.risk_words import destroys, is_harmless
from jevd.daemon.language.selectors import CONTROL_KINDS, Phrase, Place, Selector
from jevd.daemon.matching import looks
from jevd.daemon.matching.grades import (
    Grade,
    entry_grade,
    has_text,
    is_field,
    key_grade,
    label_grade,
    part_grade,
    record_grade,
    same_grade,
)
from jevd.daemon.matching.index import Index
from jevd.daemon.matching.kinds import IS_OF_KIND, STANDS_IN, VERB, Accept, is_called_a_menu, is_wordless, opens_a_menu
from jevd.daemon.matching.parts import ON_TOP
from jevd.daemon.matching.places import Places
from jevd.daemon.matching.rows import goes_by_its_row, is_an_action, is_in_a_tables_head, stands_for_all
from jevd.protocol.origins import origin_of
from jevd.protocol.screen import Control

_WORDS_OF_A_SENTENCE = 7
_CHIP_LETTERS = 4  # beside its name a chip shows a count or a key, at most
_SMALL_GAP, _TWO_TOOLBARS, _PICTURE = 12, 100, 80  # pixels
_SAME_LABELS = tuple(
    f"same.{each}" for each in ("sign_in", "sign_out", "close", "ok", "cancel", "email", "user", "drawer")
)


class Match(Struct, frozen=True):
    control: Control
    grade: Grade
    selector: Selector
    is_of_kind: bool = True  # a link that is called a button will do, where nothing fits better
    is_guessed: bool = False


class Finder:
    def __init__(
        self,
        index: Index,
        raw: Callable[[str], str],
        opened: Mapping[str, frozenset[str]] | None = None,
        *,
        guesses: bool = True,
    ) -> None:
        self.index = index
        self.raw = raw
        self.places = Places(index, raw, opened or {}, guesses=guesses)

    def find(self, phrase: Phrase, accept: Accept = lambda _: True, least: Grade = Grade.OTHER_CELL) -> list[Match]:
        """All that fit best, under any reading, in the order of the readings and then of the screen."""
        found = [each for selector in phrase for each in self._find(selector, accept) if each.grade >= least]
        found = [each for each in found if not each.control.located_only or locator_in(each.selector.name)]
        if any(each.control.zone in ON_TOP and not each.control.covered for each in found):
            found = [each for each in found if not each.control.covered]
        best = max(map(_rank, found), default=None)
        top = [each for each in found if _rank(each) == best]
        if best and best[0] == Grade.EXACT and any(not each.selector.noun and not each.selector.kind for each in top):
            top = [each for each in top if not each.selector.noun or each.selector.noun_is_sure]  # "Income Statement"
        # In "the Option 2 radio button" the last words are a kind of control, and name no record.
        of_kind = {each.selector.name for each in top if each.selector.kind == each.control.role}
        top = [each for each in top if each.selector.kind or not (each.selector.noun and each.selector.name in of_kind)]
        if top and top[0].is_guessed:  # a guess never outranks a name of a control's own
            own = (each for each in found if not each.is_guessed and each.grade >= Grade.GAINED_WORDS)
            top += (each for each in own if len(each.control.label.split()) < _WORDS_OF_A_SENTENCE)
        return list({each.control.id: each for each in reversed(top)}.values())[::-1]

    def is_record(self, control: Control) -> bool:
        """Whether its label is data, as a link in a table is, and not a designer's wording."""
        row = self.index.row_of(control)
        if row is None or control.zone is not None or control.value is not None or is_an_action(control.label):
            return False
        if control.hint and is_an_action(control.hint) and control.label.startswith(f"{control.hint} "):
            return False  # it shows "Delete", and tells a screen reader what it deletes
        if _acts_on(control.label, row.cells):
            return False
        is_a_name = (control.label or control.hint) in self.index.rows.naming(row) and (
            row.group is not None or not control.form
        )
        return is_a_name or (
            control.role == "link"
            and bool(row.columns)
            and bool(row.group)
            and len(row.data) > 1
            and self._differs_by_row(control)
        )

    def _differs_by_row(self, control: Control) -> bool:
        """A link that every row has is the designer's."""
        return sum(each.label == control.label for each in self.index.mentioning(control.label)) < 2

    def _find(self, selector: Selector, accept: Accept) -> list[Match]:
        if selector.kind == "it":
            return []
        if selector.kind in ("checkbox", "box") and not selector.name and _is_a_tables_head(selector.places):
            heads = filter(is_in_a_tables_head, self.index.controls)
            return [Match(each, Grade.KEY, selector) for each in heads if accept(each)]
        if self._counts_pages(selector):
            by_number = self._named(selector, lambda each: accept(each) and not each.columns) if selector.name else ()
            return [each for each in by_number if each.grade and self.places.grade(selector.places, each.control)]
        if selector.name and means(selector.noun, "cells"):
            by_text = self._named(Selector(selector.name), lambda each: bool(each.columns) and selector.quoted)
            shown = (
                it for it in by_text if it.grade >= Grade.SAME_WORDS and self.places.grade(selector.places, it.control)
            )
            return [each for each in [*self._cells(selector, Grade.NEARLY)] or shown if accept(each.control)]
        if boxes := [each for each in self._boxes_of_a_kind(selector) if accept(each.control)]:
            return boxes
        if selector.name and not self.places.subject.is_vouched_for(selector):
            return [each for each in (*self._tags(selector), *self._values(selector)) if accept(each.control)]
        if selector.kind == "row" or (selector.noun and not selector.kind):
            meant = (*self._records(selector), *self._tags(selector), *self._values(selector))
            return [each for each in meant if accept(each.control)]
        graded = [each for each in self._named(selector, accept) if each.grade]
        if selector.places:
            placed = [(self.places.grade(selector.places, each.control), each) for each in graded]
            nearest = max((grade for grade, _ in placed), default=Grade.NONE)
            graded = [_capped(each, grade) for grade, each in placed if grade and grade == nearest]
            graded = graded if selector.every or selector.nth is not None else self._nearest(graded, selector)
            graded = graded or [each for each in self._in_its_column(selector) if accept(each.control)]
        sides = (each.side for place in selector.places for each in place.phrase if not each.name)
        side = selector.side or next(filter(None, sides), "")
        if selector.nth is None and not side:
            return graded
        if any(each.control.zone in ON_TOP and not each.control.covered for each in graded):
            graded = [each for each in graded if not each.control.covered]
        best = max(map(_rank, graded), default=None)
        equals = [each for each in graded if _rank(each) == best]
        if selector.side and all(any(it.kind == "screen" for it in each.phrase) for each in selector.places):
            equals = [each for each in equals if self.places.parts.is_on_its_side(side, each.control)]
        if side:
            equals = _on_its_side(equals, side)
        return equals if selector.nth is None else equals[selector.nth :][:1] * (-len(equals) <= selector.nth)

    def _counts_pages(self, selector: Selector) -> bool:
        """ "Page 2" is neither the record whose id is 2 nor the second row, unless the records are pages."""
        is_numbered = selector.name.isdecimal() or (not selector.name and selector.nth is not None)
        is_a_page = selector.kind == "screen" or means(selector.noun, "pages")
        return is_numbered and is_a_page and not (selector.noun and self.places.subject.is_topic(selector.noun))

    def _nearest(self, matches: list[Match], selector: Selector) -> list[Match]:
        """Of several that are beside, under or above a control, the one that is plainly the nearest."""
        best = max(map(_rank, matches), default=None)
        equals = [each for each in matches if _rank(each) == best]
        if len(equals) < 2:
            return matches
        gaps = sorted((self.places.nearness.gap(selector.places, each.control), at) for at, each in enumerate(equals))
        is_by_a_list = any(each.kind == "list" for place in selector.places for each in place.phrase)
        margin = _TWO_TOOLBARS if is_by_a_list else _SMALL_GAP
        return [equals[gaps[0][1]]] if 2 * gaps[0][0] + margin < gaps[1][0] < math.inf else matches

    def _records(self, selector: Selector) -> Iterator[Match]:
        """What stands for each row that is named: its own link, or its box."""
        for row, grade in self.places.rows_named(selector).items():
            own = [each for each in row.controls if self.is_record(each) or each.role == "clickable"]
            name = self.raw(selector.name)
            named = [each for each in own if name and record_grade(name, each.label)]
            for control in (*(named or own)[:1], *filter(goes_by_its_row, row.controls)):
                if control.checked is not None:
                    yield Match(control, min(grade, Grade.NEARLY), selector)
                else:
                    yield Match(control, grade, selector, is_of_kind=bool(named or not name))
        name = self.raw(selector.name)
        if name and selector.nth is None and not selector.column:  # a card, a tile or a fold that is in no list
            for control in self.index.mentioning(name):
                is_data = not is_an_action(control.label) or self._heads_its_row_alone(control)
                is_data |= control.expanded is not None and control.label == name and control.zone is None
                is_data = is_data and self.places.subject.may_be_one(selector, control)
                if is_data and (
                    not control.row or control.href or control.label in control.row[:1] or control.expanded is not None
                ):
                    grade = self._as_record(name, selector, control)
                    grade = min(grade, self.places.grade(selector.places, control))
                    yield from [Match(control, grade, selector)] * bool(grade)

    def _in_its_column(self, selector: Selector) -> list[Match]:
        """ "The Summary link in the first row" says where it stands, and not what it says."""
        may_be_a_column = selector.name and selector.kind in ("", "link")
        if not (may_be_a_column and any(self.places.rows_of(each.phrase) for each in selector.places)):
            return []
        roles = ("link",) if selector.kind else ("link", "clickable")
        cells = (each for each in self._cells(selector, Grade.KEY) if each.control.role in roles)
        return [each for each in cells if not is_an_action(each.control.label)]

    def _cells(self, selector: Selector, most: Grade) -> Iterator[Match]:
        """ "The Quantity cell" goes by its column."""
        for row in self.index.rows.all:
            cells = row.under(self.raw(selector.name))
            for control in (each for each in row.controls if each.label in cells):
                grade = min(self.places.grade(selector.places, control), most)
                yield from [Match(control, grade, selector)] * bool(grade)

    def _values(self, selector: Selector) -> Iterator[Match]:
        """ "The price 340" is what a cell under Price shows."""
        if selector.noun and selector.name and selector.nth is None and not selector.is_owned:
            cells = self._cells(Selector(selector.noun, places=selector.places), Grade.KEY)
            yield from (each for each in cells if each.control.label == self.raw(selector.name))

    def _boxes_of_a_kind(self, selector: Selector) -> Iterator[Match]:
        """ "The Reporter role" is a box under the caption Roles."""
        name = self.raw(selector.name)
        for control in self.index.mentioning(name) if name and selector.noun and selector.nth is None else ():
            if control.checked is not None and same_grade(selector.noun, control.section or ""):
                grade = min(entry_grade(name, control.label), self.places.grade(selector.places, control), Grade.NEARLY)
                yield from [Match(control, grade, selector)] * bool(grade)

    def _tags(self, selector: Selector) -> Iterator[Match]:
        """ "The Work tag" is one that a row bears, and never the row of that name."""
        name = self.raw(selector.name)
        if not means(selector.noun, "tags") or selector.is_owned or selector.nth is not None:
            return
        for control in self.index.mentioning(name):
            cells = zip(control.columns, control.row, strict=False)
            if is_an_action(name) and not any(means(column, "tags") and has_text(cell, name) for column, cell in cells):
                continue  # "Delete tag"
            is_a_chip = control.role == "clickable" and control.row == (control.label, *control.detail)
            is_a_row = self.is_record(control) and not (is_a_chip and sum(map(len, control.detail)) < _CHIP_LETTERS)
            is_borne = control.role in ("clickable", "link") and not (is_a_row or control.zone)
            grade = min(record_grade(name, control.label), self.places.grade(selector.places, control), Grade.PART)
            yield from [Match(control, grade, selector)] * bool(is_borne and grade)

    def _heads_its_row_alone(self, control: Control) -> bool:
        """A folder may be called "archive". A designer's verb is in every row, and comes after the name."""
        return control.item is not None and len(control.row) > 1 and self._differs_by_row(control)

    def _stands_as_a_tab(self, control: Control) -> bool:
        """Links in one line, of which one is marked as open, are tabs to the eye."""
        lines = (each.bounds.y for each in self.index.current if each.bounds and each.zone == control.zone)
        is_in_line = control.role == "link" and any(control.bounds and abs(control.bounds.y - y) < 4 for y in lines)
        return control.role == "tab" or is_in_line

    def _named(self, selector: Selector, accept: Accept) -> Iterator[Match]:
        kind, name = selector.kind, self.raw(selector.name)
        is_of_kind = IS_OF_KIND.get(kind) or (lambda control: control.role == kind)
        if locator := locator_in(selector.name):
            has_keys_alone = locator.kind == "key" or not origin_of(self.index.url)  # as a Flutter app has
            key = self.raw(locator.text) if has_keys_alone and locator.kind != "css" else None
            named = (
                each for each in self.index.controls if selector.name in each.locators or (key and each.key == key)
            )
            yield from (Match(each, Grade.EXACT, selector) for each in named if accept(each))
            return
        if not name.strip():
            yield from self._of_kind(selector, accept, is_of_kind)
            return
        is_of_kind = self._stands_as_a_tab if kind == "tab" else is_of_kind
        about = self._about(selector)
        found = [self._graded(name, selector, each, about) for each in self.index.mentioning(name) if accept(each)]
        if kind == "tab" and any(each.role == "tab" for each in self.index.controls):  # a link in the text is none
            found = [it for it in found if is_of_kind(it[0]) or it[0].zone or "list" in it[0].landmarks]
        yield from (Match(each, grade, selector, is_of_kind(each), guessed) for each, grade, guessed in found)
        yield from (
            Match(each, Grade.KEY, selector) for each in looks.by_purpose(self.index, name, kind) if accept(each)
        )
        if any(grade >= Grade.NEARLY and each.checked is not None for each, grade, _ in found):
            return
        if kind in ("", "checkbox", "box"):
            for row, grade in self.places.rows_named(Selector(selector.name)).items():
                boxes = (each for each in row.controls if goes_by_its_row(each) and accept(each))
                yield from (Match(each, min(grade, Grade.PART), selector) for each in boxes)
                if not (kind or found) and len(row.controls) == 1 and _is_a_picture(row.controls[0]):
                    yield from (Match(each, min(grade, Grade.KEY), selector) for each in row.controls if accept(each))
        if not any(grade >= Grade.NEARLY for _, grade, _ in found) or selector.places:
            is_a_picture = kind in ("icon", "button", "menu") and means(name, "only_pictures")
            alike = looks.by_picture(self.index, name) if is_a_picture or kind == "icon" or not terms(name) else ()
            drawn = [each for each in alike if accept(each) and self.places.grade(selector.places, each)]
            # Beside a drawn plus, "the plus icon" is not the word Create.
            others = self._by_other_names(name, selector, accept, about)
            yield from (each for each in others if not (is_a_picture and drawn) or is_wordless(each.control))
            yield from (Match(each, Grade.IN_KEY, selector) for each in drawn)
            if kind == "button" and not (is_a_picture or destroys(name)):
                yield from (
                    Match(each, Grade.IN_KEY, selector) for each in looks.showing(self.index, name) if accept(each)
                )

    def _of_kind(self, selector: Selector, accept: Accept, is_of_kind: Accept) -> Iterator[Match]:
        if selector.kind not in (*CONTROL_KINDS, "section", "list", "repeated_password"):
            return
        controls = [each for each in self.index.controls if accept(each)]
        found, stand_ins = (
            list(filter(is_of_kind, controls)),
            list(filter(STANDS_IN.get(selector.kind, lambda _: False), controls)),
        )
        if selector.kind == "icon" and selector.nth is not None:
            found = [each for each in controls if is_wordless(each) and not is_field(each)]
        if selector.kind == "menu" and not selector.places:
            found = [each for each in controls if is_called_a_menu(each)] or found
        if selector.kind in ("checkbox", "box") and selector.places and not selector.every and selector.nth is None:
            stand_ins = [each for each in found if each.item and not goes_by_its_row(each)]
            found = [each for each in found if each not in stand_ins]
        if selector.every or selector.nth is not None:
            found, stand_ins = [each for each in found or stand_ins if not (stands_for_all(each) and each.row)], []
        yield from (Match(each, Grade.OTHER_NAME, selector) for each in found)
        yield from (
            Match(each, Grade.OTHER_NAME, selector, is_of_kind=False) for each in stand_ins if each not in found
        )

    def _by_other_names(self, name: str, selector: Selector, accept: Accept, about: set[str]) -> Iterator[Match]:
        """A verb, an icon and a sign go by their meaning. A label does only where it has a second name."""
        goes_by_meaning = selector.kind in ("icon", VERB) or means(name, *_SAME_LABELS)
        same = other_names(name)
        for other in dict.fromkeys((*same, *other_names(name, "drawn"))):
            for control in self.index.mentioning(other):
                # An icon, its name, or the count beside it.
                is_bare = not any(map(str.isalpha, control.label)) or control.label.islower()
                is_other_script = other.isascii() != name.isascii() and not selector.quoted
                if accept(control) and (is_bare or (other in same and (goes_by_meaning or is_other_script))):
                    grade = self._graded(other, selector, control, about)[1]
                    if grade and (grade != Grade.GAINED_WORDS or selector.kind in ("icon", "menu", VERB)):
                        is_of_kind = selector.kind != "icon" or IS_OF_KIND["icon"](control)
                        grade = Grade.OTHER_NAME if grade >= Grade.NEARLY and is_of_kind else Grade.IN_KEY
                        yield Match(control, grade, selector, is_of_kind)

    def _about(self, selector: Selector) -> set[str]:
        """What a label may gain, as in "More options for bob", and "Approve request" on a request's page."""
        said = [each for place in selector.places for each in place.phrase]
        named = {stem for each in said for stem in stems(self.raw(f"{each.name} ; {each.noun}"))}
        if means(self.raw(selector.name), "finishing"):
            named |= self.index.topic
        is_about_a_record = any(self.places.rows_of(place.phrase) for place in selector.places)
        return named | (stems(" ; ".join(phrases("record_nouns").written)) if is_about_a_record else set())

    def _graded(self, name: str, selector: Selector, control: Control, about: set[str]) -> tuple[Control, Grade, bool]:
        if selector.kind != VERB and self.is_record(control):
            grade = self._as_record(name, selector, control)
            is_a_page = selector.kind in ("screen", "tab") or bool(selector.places)
            return control, grade or (same_grade(name, control.label) if is_a_page else Grade.NONE), False
        # "Make default address", on a page of addresses
        if is_field(control) and (control.checked is None or len(terms(name)) > 1):
            about = about | self.index.topic | stems(control.section or "")
        if selector.kind == "icon" and control.is_an_icon and len(said := terms(control.label)) == 2:
            # Nobody sees the last word of "Rename study".
            about = about | stems(" ".join(phrases("changing").removed_from(said[1:])))
        grade = label_grade(name, control.label, control, about) if control.label else Grade.NONE
        if grade < Grade.NEARLY:
            grade = max(grade, part_grade(name, control, is_a_menu=selector.kind == "menu" and opens_a_menu(control)))
        guessed = control.guessed == "label" and bool(grade)
        grade = min(grade, Grade.NEARLY) if guessed else grade
        if control.zone in ON_TOP and control.hint and control.hint in control.label:
            # The rest is an icon's name, for which the entry of an open menu must not lose to a link under it.
            grade = max(grade, same_grade(name, control.hint))
        if control.hint and grade < Grade.NEARLY:
            by_hint = label_grade(name, control.hint, control, about)
            by_hint = Grade.NEARLY if by_hint >= Grade.PART else min(by_hint, Grade.OTHER_NAME)
            # A tooltip does not overrule what a button says.
            if by_hint > grade and (is_field(control) or not terms(control.label) or by_hint == Grade.NEARLY):
                grade, guessed = by_hint, control.guessed == "hint"
        if grade < Grade.PART and control.detail and same_grade(name, " ".join((control.label, *control.detail))):
            return control, Grade.NEARLY, False
        if grade < Grade.PART and control.guessed and any(same_grade(name, each) for each in control.detail):
            return control, Grade.NEARLY, True  # its column's heading
        if grade < Grade.PART and control.role in ("clickable", "button") and control.detail:
            naming = self.index.rows.naming(row) if (row := self.index.row_of(control)) and row.columns else ()
            for line in control.detail:
                grade = max(grade, min(record_grade(name, line), Grade.NEARLY if line in naming else Grade.OTHER_CELL))
            grade = max(grade, _by_a_line(name, selector, control))
        if (
            grade < Grade.IN_KEY
            and control.role == "dropdown"
            and (selector.kind in ("dropdown", "section") or (selector.quoted and not (selector.kind or control.label)))
            and same_grade(name, control.value or "")
        ):
            return control, Grade.IN_KEY, False  # "the All users dropdown" goes by what it shows
        if grade < Grade.KEY and control.key and (by_key := key_grade(name, control)) > grade:
            return control, by_key, False
        return control, grade, guessed

    def _as_record(self, name: str, selector: Selector, control: Control) -> Grade:
        """A link in a column such as Manager is a way to that record, though it does not name its row."""
        # A box's text may be a sentence, whose full stop is no part of a name.
        grade = (record_grade if control.checked is None else entry_grade)(name, control.label or control.hint or "")
        if not grade and control.hint and control.hint in control.label:  # the rest is an icon's name
            grade = min(record_grade(name, control.hint), Grade.NEARLY)
        if not grade and control.role in ("clickable", "button") and (row := self.index.row_of(control)):
            grade = min(self.index.rows.grade(name, row), Grade.NEARLY)  # after the cell that has the name
        elif not grade and name == control.key:
            grade = Grade.KEY
        return grade or _by_a_line(name, selector, control)


def _is_a_tables_head(places: tuple[Place, ...]) -> bool:
    """ "The header" alone is the page's."""
    said = phrases("slight").removed_from(terms(places[0].phrase.written)) if len(places) == 1 else ()
    return len(said) > 1 and phrases("table_heads").has(said)


def _by_a_line(name: str, selector: Selector, control: Control) -> Grade:
    """A mail's entry begins with its sender, and goes by its subject. A bare "Bob Baker" there is another record."""
    is_a_text = selector.quoted or (" " in name and not name.istitle())
    has_it = not control.columns and any(record_grade(name, each) >= Grade.SAME_WORDS for each in control.detail)
    return Grade.IN_KEY if is_a_text and has_it else Grade.NONE


def _acts_on(label: str, cells: tuple[str, ...]) -> bool:
    """An icon may be called "Download 'lease.txt'"."""
    verb, _, rest = label.partition(" ")
    return label not in cells and rest.strip("'\"“”‘’") in cells and (is_an_action(verb) or is_harmless(verb))


def _is_a_picture(control: Control) -> bool:
    """A card may take its click on its picture alone. No button is that large."""
    box = control.bounds
    is_large = box is not None and min(box.width, box.height) >= _PICTURE
    return is_large and control.role in ("clickable", "link") and control.label not in control.row


def _rank(match: Match) -> tuple[Grade, bool, bool]:
    """Case does not outweigh the kind: "the name field" is not the heading "name"."""
    grade = min(match.grade, Grade.SAME_WORDS) if not match.is_of_kind else match.grade
    return grade, match.is_of_kind, not match.is_guessed


def _capped(match: Match, place: Grade) -> Match:
    """A place that is only weakly named makes the match as weak. Otherwise the name decides."""
    return (
        match
        if place >= Grade.PART
        else Match(match.control, min(match.grade, place), match.selector, match.is_of_kind)
    )


def _on_its_side(equals: list[Match], side: str) -> list[Match]:
    for word in side.split() if len(equals) > 1 else ():
        boxes = [each.control.bounds for each in equals]
        if all(boxes):
            places = [(box.y if word in ("top", "bottom") else box.x) for box in boxes if box]
            edge = min(places) if word in ("top", "left") else max(places)
            equals = [each for each, place in zip(equals, places, strict=True) if abs(place - edge) < 8]
    return equals
