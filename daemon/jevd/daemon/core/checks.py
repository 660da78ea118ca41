"""The checks that are read off a screen, whether they stand under `expect` or are sentences of a goal."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from msgspec.structs import replace as restruct
from rapidfuzz import fuzz, process

from jevd.daemon.core.comparing import compares, url_compares
from jevd.daemon.core.downloads import judge
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.list_checks import ListReader
from jevd.daemon.core.messages import (
    is_denied,
    is_garbled,
    is_message,
    only_tells_of,
    tells_of_failure,
    with_messages_of,
)
from jevd.daemon.core.readings import Reading, counted, has_a_count, lacking, wants_few
from jevd.daemon.core.records import why_misstored
from jevd.daemon.core.screen import Screen, name_of
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.language.commands import Verify
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.selectors import CONTROL_KINDS, Phrase, Place, Selector, named
from jevd.daemon.language.text import has_digit, shorten, squeeze, words
from jevd.daemon.matching.find import Finder, Match
from jevd.daemon.matching.grades import Grade, has_text, same_grade
from jevd.daemon.matching.kinds import is_marked_as_search
from jevd.daemon.matching.rows import Row
from jevd.daemon.matching.values import values_of
from jevd.protocol.checks import ANY_LIST, STATES, Check
from jevd.protocol.placeholders import UNIQUE
from jevd.protocol.screen import Control, Text

_LISTING = frozenset(("list", "table", "navigation", "sidebar"))
_ONLY_ON_HOVER = "only a hover shows it; hover first"


@dataclass(frozen=True)
class Typed:
    """Raw text that jevd put into a field. It proves nothing by being there."""

    field: Control
    text: str
    is_reloaded: bool = False  # what a field holds after that has come from the app

    def explains(self, field: Control) -> bool:
        if self.is_reloaded and field.id != self.field.id:
            return False
        # By letters and digits alone, as a field may reformat what is typed into it.
        typed, held = (
            "".join(filter(str.isalnum, "".join(words(each)))) or each for each in (self.text, field.value or "")
        )
        is_same_field = field.id == self.field.id or name_of(field) == name_of(self.field)
        return typed == held or (is_same_field and (typed in held or held in typed))


def as_verify(check: Check) -> Verify:
    """A check from `expect`, whose names are taken as they are."""
    given = ((check.row, "row"), (check.section, "section"))
    places = tuple(Place("in", named(name, kind)) for name, kind in given if name is not None)
    kinds = {"control": "", "label": "", "column": "", "screen": "screen", "rows": "list"}
    is_named = check.kind in kinds and check.subject != ANY_LIST
    return Verify(check, named(check.subject, kinds[check.kind]) if is_named else None, places)


@dataclass(frozen=True)
class ScreenReader:
    screen: Screen
    inputs: Inputs
    redact: Redactor
    typed: Collection[Typed] = ()

    @cached_property
    def _finder(self) -> Finder:
        return Finder(self.screen.index, self.inputs.raw, guesses=False)

    @property
    def _lists(self) -> ListReader:
        return ListReader(self.screen, self.inputs, self.redact, self._finder)

    def read(self, verify: Verify, *, explains: bool = True) -> Reading:
        """Without `explains`, `actual` may be left out."""
        if self._is_worded_as_drawn(verify.check):
            verify = restruct(verify, check=restruct(verify.check, any_case=True))
        check = verify.check
        if verify.of_every_row and not verify.message and (lists := self._lists.lists(Verify(check))):
            return self._every_row(verify, max(lists, key=len))
        match check.kind:
            case "text" if verify.message:
                reading = self._message(verify, explains)
            case "text" | "no_text":
                reading = self._text(verify, explains)
            case "title":
                is_so = compares(self.screen.title, check.subject, check.match or "equals", self.inputs)
                reading = Reading(is_so != check.negated, self.redact(self.screen.title))
            case "url":
                url, how = self.screen.url or "", check.match or "contains"
                is_so = url_compares(url, check.subject, how, self.inputs, is_denied=check.negated)
                reading = Reading(is_so != check.negated, self.redact.url(url))
            case "rows":
                reading = self._lists.count(verify)
            case "column":
                reading = self._lists.sorting(verify)
            case kind:
                reading = getattr(self, f"_{kind}")(verify)
        if reading.holds and (why := self._why_misstored(verify)):
            reading = Reading(False, self.redact(why))
        others = () if reading.holds else (self.read(as_verify(each), explains=False) for each in verify.otherwise)
        return next((each for each in others if each.holds), reading)

    def _is_worded_as_drawn(self, check: Check) -> bool:
        """A style may draw "stopped" as STOPPED, and that is what a person reads."""
        template = check.value if check.kind == "label" else check.text or check.no_text
        if not template or check.any_case or check.match == "pattern":
            return False
        wanted = self.inputs.raw(template)

        def is_drawn_so(block: Text) -> bool:
            recase = str.upper if block.drawn_case == "uppercase" else str.capitalize
            differing = [word for word in wanted.split() if word not in block.text]
            is_recased = bool(differing) and all(word == recase(word) for word in differing)
            return is_recased and has_text(block.text, wanted, any_case=True)

        return any(is_drawn_so(each) for each in self.screen.texts if each.drawn_case)

    def _every_row(self, verify: Verify, listed: list[Row]) -> Reading:
        check, index = verify.check, self.screen.index
        others = set(index.rows.all) - set(listed)
        alone = replace(
            self.screen,
            controls=tuple(each for each in self.screen.controls if index.row_of(each) not in others),
            texts=tuple(each for each in self.screen.texts if index.row_of(each) not in others),
            shows_offscreen=True,
        )
        reader = replace(self, screen=alone)
        rows = (Phrase("row", (Selector(kind="row", nth=nth),)) for nth in range(len(listed)))
        readings = [
            reader.read(Verify(check, verify.subject, (Place("in", row),), called=verify.called)) for row in rows
        ]
        at = next((at for at, each in enumerate(readings) if not each.holds), 0)
        is_told = not readings[at].holds and isinstance(readings[at].actual, str)
        if not is_told:
            return readings[at]
        cells = self.redact(" | ".join(listed[at].cells))[:80]
        return replace(readings[at], actual=f'in row {at + 1}, "{cells}": {readings[at].actual}')

    def _why_misstored(self, verify: Verify) -> str | None:
        check, unique = verify.check, self.inputs.values.get(UNIQUE)
        if not unique or check.kind not in ("text", "control", "label") or check.negated or has_a_count(check):
            return None
        rows = [each.phrase.plainest().name for each in verify.places]
        # A text has been compared already, and may stand outside the rows.
        names = [*((each, check.any_case) for each in rows), *[(check.subject, True)] * (check.kind == "text")]
        new = ((self.inputs.raw(name), any_case) for name, any_case in names if unique in self.inputs.raw(name))
        found = (why_misstored(name, self.screen.index.rows, any_case=any_case) for name, any_case in new)
        return next(filter(None, found), None)

    def value_for(self, phrase: Phrase) -> list[str | Control]:
        return values_of(phrase, self._finder)

    def _text(self, verify: Verify, explains: bool) -> Reading:
        check, is_wanted = verify.check, verify.check.kind == "text"
        if absent := self._absent_place(verify):
            return absent
        how = check.match or "contains"
        in_view = is_wanted and not wants_few(check)
        texts = self._cells_called(verify) or self._texts(verify.places, in_view=in_view, once=has_a_count(check))
        having = (each for each in texts if compares(each, check.subject, how, self.inputs, any_case=check.any_case))
        shown = (each for each in having if not (is_wanted and self._denies(each, verify)))
        if has_a_count(check):
            return counted(check, sum(1 for _ in shown))
        if (first := next(shown, None)) is not None:
            if is_wanted and (why := self._why_the_rows_differ(verify)):
                return Reading(False, why, is_unclear=True)
            return Reading(is_wanted, shorten(self.redact(squeeze(first)), 300))
        if is_wanted and explains:
            messages = (each for each in self.screen.texts if is_message(each))
            errors = [each.text for each in messages if each.kind == "error" or tells_of_failure(each.text)]
            among = list(self._texts(verify.places, in_view=False))
            near = process.extractOne(self.inputs.raw(check.subject), among, scorer=fuzz.WRatio, score_cutoff=75)
            if (
                near
                and not errors
                and compares(near[0], check.subject, how, self.inputs)
                and not self._denies(near[0], verify)
            ):
                is_in_a_menu = any(each.awaits_hover and each.label == near[0] for each in self.screen.controls)
                return Reading(False, _ONLY_ON_HOVER if is_in_a_menu else "out of view; scroll to it first")
            is_asked = bool(self.screen.texts) and all(each.zone == "dialog" for each in self.screen.texts)
            if is_asked and not errors:
                asked = shorten(self.redact(self.screen.texts[0].text), 200)
                return Reading(False, f'not shown; a dialog is open, which says "{asked}"')
            if instead := errors or near:
                return Reading(False, f'not shown; the screen says "{shorten(self.redact(instead[0]), 200)}"')
        return Reading(not is_wanted, "not shown")

    def _message(self, verify: Verify, explains: bool) -> Reading:
        wanted = self.inputs.raw(verify.check.subject)
        screen = with_messages_of(verify.message, wanted, self.screen, in_rows=bool(verify.places))
        reading = replace(self, screen=screen)._text(verify, explains)
        others = [each for each in self.screen.errors if not has_text(each, wanted, any_case=verify.check.any_case)]
        if reading.holds and verify.of_every_row and verify.message == "error" and others:
            return Reading(False, f'the screen also says "{shorten(self.redact(others[0]), 200)}"')
        return reading

    def _cells_called(self, verify: Verify) -> list[str]:
        named_rows = (each.phrase.where(lambda it: it.kind == "row") for each in verify.places if verify.called)
        rows = (row for each in named_rows for row in self._finder.places.rows_of(each))
        return [cell for row in rows for cell in row.under(verify.called)]

    def _why_the_rows_differ(self, verify: Verify) -> str | None:
        """A write to the wrong record may leave two of one name, and then "its row" has the text and lacks it."""
        check, how = verify.check, verify.check.match or "contains"

        def shows(row: Row) -> bool:
            of_controls = (text for each in row.controls for text in (each.label, each.value or "", *each.detail))
            texts = (*row.cells, *(each.text for each in row.texts), *of_controls)
            return any(compares(each, check.subject, how, self.inputs, any_case=check.any_case) for each in texts)

        for phrase in (each.phrase for each in verify.places):
            kinds = {each.kind for each in phrase}
            if "row" in kinds and "list" not in kinds and not phrases("indefinite").starts(terms(phrase.written)):
                rows = self._finder.places.rows_of(phrase)
                if 0 < (having := sum(map(shows, rows))) < len(rows):
                    return f"{len(rows)} rows fit `{self.redact(self.inputs.shown(phrase.written))}`; it is in {having}"
        return None

    def _denies(self, text: str, verify: Verify) -> bool:
        check = verify.check
        if check.match == "pattern" or wants_few(check):
            return False
        wanted = self.inputs.raw(check.subject)
        if is_garbled(text, " ".join([wanted, *(each.text for each in self.typed), *self.inputs.values.values()])):
            return True
        is_error = any(each.error == text for each in self.screen.controls)
        block = next(
            (each for each in self.screen.texts if each.text == text), Text(text, "error" if is_error else "text")
        )
        was_typed = any(words(each.text) == words(wanted) for each in self.typed)
        if was_typed and verify.is_listed and (only_tells_of(wanted, block) or self._is_a_preview(wanted)):
            return True
        return is_denied(wanted, block, was_typed=was_typed)

    def _is_a_preview(self, typed: str) -> bool:
        """The form still holds what was typed, and no list has it."""
        fields = (each for each in self.screen.controls if each.form and not is_marked_as_search(each))
        copies = [each for each in self.screen.texts if has_text(each.text, typed, any_case=True)]
        groups = {rows[0].group for rows in self.screen.index.rows.lists if len(rows) > 1}  # a lone card may be one
        is_in_a_list = any(each.group in groups or not _LISTING.isdisjoint(each.landmarks) for each in copies)
        return bool(copies) and not is_in_a_list and any(each.value == typed for each in fields)

    def _absent_place(self, verify: Verify) -> Reading | None:
        """Nothing is absent from a row that is not there. A list that has lost its last row may be gone, though."""
        places = self._finder.places
        for place in verify.places:
            is_a_list = any(each.kind in ("list", "screen") and not each.name for each in place.phrase)
            if not (is_a_list or places.rows_of(place.phrase, in_any_cell=True) or places.is_there(place)):
                is_a_record = any(each.kind == "row" for each in place.phrase)
                said = f"the screen lacks `{self.redact(self.inputs.shown(place.phrase.written))}`"
                return Reading(False, said) if is_a_record else lacking(place.phrase, said, self.inputs, self.redact)
        return None

    def _texts(self, places: tuple[Place, ...], *, in_view: bool, once: bool = False) -> Iterator[str]:
        """Out of view is not enough for `no_text`, nor, in an app, for `text`."""
        is_in_a_row = any(self._finder.places.rows_of(each.phrase) for each in places)

        def counts(item: Text | Control) -> bool:
            is_shown = not in_view or self.screen.shows_offscreen or not (item.offscreen or item.covered)
            is_shown &= not (in_view and isinstance(item, Control) and item.awaits_hover)
            is_shown &= not (item.zone == "menu" and is_in_a_row)  # its open menu lists what a row could show
            return is_shown and (not places or bool(self._finder.places.grade(places, item)))

        blocks = [each.text for each in self.screen.texts if counts(each)]
        yield from blocks
        known = set(blocks)
        # The parts of a short line read as one text: "Passed", then "- 1".
        lines = (row.texts for row in self.screen.index.rows.all if len(row.texts) == 2 and not (once or row.columns))
        yield from (" ".join(each.text for each in line) for line in lines if all(map(counts, line)))
        for control in filter(counts, self.screen.controls):
            own = () if once and _only_picks_its_row(control) else (control.label, *control.detail, control.error or "")
            yield from (each for each in own if each and not (once and any(each in block for block in known)))
            if control.value and not control.secret and not any(each.explains(control) for each in self.typed):
                yield control.value
        for place in places[:1] if len(places) == 1 else ():  # a target may tell a row only by its controls
            rows = self._finder.places.rows_of(place.phrase, in_any_cell=True)
            yield from (cell for row in rows if not row.texts for cell in row.cells if cell not in known)

    def _screen(self, verify: Verify) -> Reading:
        assert verify.subject is not None
        readings = (
            Selector(each.name, each.kind or "screen") for each in verify.subject if each.name and not each.noun
        )
        is_on = any(map(self._finder.places.subject.is_on, readings))
        names = (self.screen.title, *self.screen.index.headings[:2])
        actual = self.redact(" / ".join(dict.fromkeys(filter(None, names))))
        is_named_as_one = any(each.kind in ("screen", "tab") for each in verify.subject)
        if not (is_on or is_named_as_one or self._finder.find(verify.subject)):
            return lacking(verify.subject, actual, self.inputs, self.redact)
        return Reading(is_on != verify.check.negated, actual)

    def _showing(self, verify: Verify) -> Reading:
        check, screen = verify.check, self.screen
        if check.showing == "dialog":
            found = [name_of(each) for each in screen.controls if each.zone in ("dialog", "sheet") and not each.covered]
            found = [each.text for each in screen.texts if each.zone in ("dialog", "sheet")] or found
        elif check.showing == "busy":
            found = ["the app is busy"] * screen.busy
        else:
            found = [each.text for each in screen.texts if each.kind == check.showing]
            found += [each.error for each in screen.controls if each.error and check.showing == "error"]
        return Reading(bool(found) != check.negated, shorten(self.redact(found[0]), 300) if found else "not shown")

    def _download(self, verify: Verify) -> Reading:
        holds, found = judge(verify.check, self.screen.downloads, self.inputs)
        return Reading(holds, shorten(self.redact(found), 300))

    def _control(self, verify: Verify) -> Reading:
        check, controls = verify.check, self._controls(verify)
        asked = [name for name in ("value", *STATES) if getattr(check, name) is not None]
        if has_a_count(check):
            return counted(check, sum(self._is_in_state(each, check) for each in controls))
        if not asked and check.negated and (absent := self._absent_place(verify)):
            return absent
        shown = map(self.redact.control, controls[:5])
        states = [{name: _state(each, name) for name in asked or ["label"]} for each in shown]
        actual = states[0] if len(states) == 1 else states or "no such control"
        if not (asked or check.negated) and controls and all(each.awaits_hover for each in controls):
            return Reading(False, _ONLY_ON_HOVER)
        if not asked:
            return Reading(bool(controls) != check.negated, actual)
        if not controls:
            assert verify.subject is not None
            return lacking(verify.subject, "no such control", self.inputs, self.redact)
        return Reading(all(self._is_in_state(each, check) != check.negated for each in controls), actual)

    def _controls(self, verify: Verify) -> list[Control]:
        """Those of that very name or key. Failing that, the one field or button whose label has gained words."""
        check = verify.check
        assert verify.subject is not None
        needed = [name for name in ("value", "checked") if getattr(check, name) is not None]
        # "The Tripod link" is a link, and not the box in the row of a record that is called one.
        is_of_a_kind = not needed and any(each.kind in CONTROL_KINDS for each in verify.subject)
        phrase = verify.subject.where(lambda each: each.kind or not (each.noun and is_of_a_kind)).placed(*verify.places)
        found = self._finder.find(phrase, lambda control: all(_state(control, each) is not None for each in needed))
        if sure := [each.control for each in found if self._is_sure(each)]:
            return sure
        longer = [each.control for each in found if each.grade >= Grade.GAINED_WORDS]
        if not any(getattr(check, name) is not None for name in ("value", *STATES)):
            return longer if check.negated else []
        is_a_sentence = verify.subject != as_verify(check).subject
        may_gain = ("textfield", "dropdown", "button") if is_a_sentence else ("textfield", "dropdown")
        return longer if len(longer) == 1 and longer[0].role in may_gain else []

    def _is_sure(self, match: Match) -> bool:
        name, control = self.inputs.raw(match.selector.name), match.control
        is_by_a_cell = match.grade == Grade.OTHER_CELL and same_grade(name, control.label)
        return bool(match.grade >= Grade.PART or not name or name == control.key or is_by_a_cell)

    def _is_in_state(self, control: Control, check: Check) -> bool:
        if check.value is not None and not compares(
            control.value or "", check.value, check.match or "equals", self.inputs
        ):
            return False
        return all(getattr(check, name) in (None, bool(_state(control, name))) for name in STATES)

    def _label(self, verify: Verify) -> Reading:
        check = verify.check
        assert verify.subject is not None and check.value is not None
        found = self.value_for(verify.subject.placed(*verify.places))
        how = check.match or "equals"
        if not found and len(rows := list(self._finder.places.rows_of(verify.subject))) == 1:  # "bob is Active"
            cells = [cell for cell, _ in rows[0].data]
            is_so = any(compares(each, check.value, how, self.inputs, any_case=check.any_case) for each in cells)
            if not is_so and self._only_describes(check):
                return Reading(False, self.redact.data(cells), lacks=self.redact(check.value))
            return Reading(is_so != check.negated, self.redact.data(cells))
        if not found:
            return self._absent_place(verify) or lacking(verify.subject, "no such label", self.inputs, self.redact)
        values = [each if isinstance(each, str) else each.value or "" for each in found]
        shown = [self.redact(each) if isinstance(each, str) else self.redact.control(each).value for each in found[:5]]
        agree = {
            compares(each, check.value, how, self.inputs, any_case=check.any_case, as_amount=True) for each in values
        }
        entries = (entry for each in found if not isinstance(each, str) for entry in each.choices)
        if check.negated and how == "contains" and any(compares(it, check.value, how, self.inputs) for it in entries):
            return Reading(False, "the list's chosen entry, or any of its entries", is_unclear=agree == {False})
        if agree == {False} and self._only_describes(check):
            return Reading(False, shown[0], lacks=self.redact(check.value))
        return Reading(agree == {not check.negated}, shown[0] if len(shown) == 1 else shown, is_unclear=len(agree) > 1)

    def _only_describes(self, check: Check) -> bool:
        """ "Name is highlighted in red" gives no value that a screen could show."""
        value = self.inputs.raw(check.value or "")
        if not (check.any_case and value[:1].islower()) or has_digit(value) or "@" in value:
            return False
        entries = (entry for each in self.screen.controls for entry in each.choices)
        return not any(has_text(each, value, any_case=True) for each in (*self._texts((), in_view=False), *entries))

    def _order(self, verify: Verify) -> Reading:
        check = verify.check
        assert check.order is not None
        texts = [squeeze(each) for each in self._texts(verify.places, in_view=False)]
        # Where one list has them all, a namesake in a menu is not meant.
        listed = ([squeeze(it.text) for row in rows for it in row.texts] for rows in self.screen.index.rows.lists)
        names = [squeeze(self.inputs.raw(each)) for each in check.order]
        having = [each for each in listed if all(any(has_text(it, name) for it in each) for name in names)]
        texts = having[0] if len(having) == 1 and not verify.places else texts
        places = []
        for template in check.order:
            wanted = squeeze(self.inputs.raw(template))
            at = next(
                ((number, each.find(wanted)) for number, each in enumerate(texts) if has_text(each, wanted)), None
            )
            if at is None:
                return Reading(False, f'"{self.redact(self.inputs.shown(template))}" is not shown')
            places.append(at)
        found = [self.inputs.shown(each) for _, each in sorted(zip(places, check.order, strict=True))]
        return Reading((places == sorted(set(places))) != check.negated, self.redact.data(found))


def _only_picks_its_row(control: Control) -> bool:
    """Its label, such as "Select Tripod", is for screen readers, and shows the name no second time."""
    return control.role in ("checkbox", "radio") and bool(control.row) and control.label not in control.row


def _state(control: Control, name: str) -> Any:
    """People call a ticked box selected, and a pressed button on."""
    twin = {"checked": "selected", "selected": "checked"}.get(name)
    state = getattr(control, name)
    if state is None and twin and (name == "selected" or control.role in ("button", "chip")):
        return getattr(control, twin)
    return state
