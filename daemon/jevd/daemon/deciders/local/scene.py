"""One question, as one clause sees it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from jevd.daemon.core.decision import Question, Taken
from jevd.daemon.core.operations import EDITS, LOOKS
from jevd.daemon.core.option import Option
from jevd.daemon.core.screen import Screen, name_of
from jevd.daemon.deciders.local.outcomes import Act, Missing
from jevd.daemon.language.commands import Command
from jevd.daemon.language.locators import locator_in
from jevd.daemon.language.meanings import means
from jevd.daemon.language.selectors import Phrase, Place, Selector
from jevd.daemon.matching.calendars import days_of_the_month
from jevd.daemon.matching.find import Finder, Match
from jevd.daemon.matching.grades import Grade
from jevd.daemon.matching.kinds import IS_OF_KIND, Accept, opens_a_menu
from jevd.daemon.matching.parts import ON_TOP
from jevd.daemon.matching.places import Places, is_the_new_row
from jevd.daemon.matching.rows import is_an_action
from jevd.protocol.literals import Direction, Operation
from jevd.protocol.screen import Control

_SPARE_DAYS = 14
_BROUGHT_UP = ("menu", "dropdown", "dialog")


class Board:
    """What all clauses look up in one question."""

    def __init__(self, question: Question) -> None:
        self.question = question
        self.finder = Finder(question.screen.index, question.goal.inputs.raw)

    @cached_property
    def options(self) -> dict[str | None, list[Option]]:
        options = defaultdict(list)
        for option in self.question.options:
            options[option.control.id if option.control else None].append(option)
        return options


@dataclass(frozen=True)
class Found:
    control: Control
    grade: Grade
    selector: Selector = Selector()  # noqa: RUF009 (it is frozen)
    rivals: tuple[Control, ...] = ()  # those that fit as well; with `every`, the others that are meant

    @property
    def meant(self) -> tuple[Control, ...]:
        return (self.control, *self.rivals) if self.selector.every else (self.control,)

    @property
    def is_ambiguous(self) -> bool:
        return bool(self.rivals) and not self.selector.every

    def at(self, control: Control) -> "Found":
        return replace(self, control=control)


@dataclass(frozen=True)
class Scene:
    board: Board
    own: Sequence[Taken] = ()  # the steps that this clause has taken so far
    earlier: Command | None = None  # what the clause before asked
    later: tuple[Command, ...] = ()
    leads_a_path: bool = False  # it stands before a ">"

    @property
    def upcoming(self) -> Command | None:
        return self.later[0] if self.later else None

    @property
    def question(self) -> Question:
        return self.board.question

    @property
    def screen(self) -> Screen:
        return self.question.screen

    @property
    def places(self) -> Places:
        return self.board.finder.places

    @property
    def acted(self) -> list[Taken]:
        """This clause's steps, without those that only looked."""
        return [step for step in self.own if step.option.operation not in LOOKS]

    @property
    def last(self) -> Taken | None:
        """The goal's last step that did more than look."""
        return next((step for step in reversed(self.question.history) if step.option.operation not in LOOKS), None)

    def raw(self, template: str) -> str:
        return self.question.goal.inputs.raw(template)

    def plain_names(self, phrase: Phrase) -> list[str]:
        """What it is called, in the readings that give no noun and no place."""
        return [self.raw(each.name) for each in phrase if each.name and not (each.noun or each.places)]

    def find(self, phrase: Phrase, accept: Accept = lambda _: True, least: Grade = Grade.OTHER_CELL) -> Found | None:
        opened = dict((*self._just_brought_up(phrase), *self._just_added(phrase), *self._opened(phrase)))
        finder = Finder(self.screen.index, self.raw, opened) if opened else self.board.finder
        standing = self._navigation_not_meant(phrase)
        found = finder.find(phrase, lambda each: accept(each) and each.id not in standing, least)
        if any(_says_suggestion(each.selector) for each in found):
            found = finder.find(phrase, lambda each: accept(each) and self._is_suggested(each), least)
        return self.preferred(found)

    def _is_suggested(self, control: Control) -> bool:
        """A namesake that was there before the typing is none, such as the record's link in a table."""
        before = self.last.screen.controls if self.last else ()
        return IS_OF_KIND["suggestion"](control) or all(each.id != control.id for each in before)

    def one_of(self, controls: Sequence[Control], grade: Grade = Grade.PART) -> Found | None:
        """Where a routine knows a control by what it is, and not by a name."""
        on_top = [each for each in controls if each.zone in ON_TOP and not each.covered]
        return self.preferred([Match(each, grade, Selector()) for each in on_top or controls])

    def act(
        self,
        found: Found,
        *operations: Operation,
        text: str | None = None,
        completes: bool = True,
        direction: Direction | None = None,
    ) -> Act | Missing:
        option = self.option(found.control, *operations, direction=direction)
        if option is None:
            return Missing(found.selector.name, blocked=found.control, grade=found.grade)
        return Act(option, found.grade, text, completes, found.rivals if found.is_ambiguous else ())

    def option(
        self, control: Control | None, *operations: Operation, direction: Direction | None = None
    ) -> Option | None:
        """The first of these operations that is offered. One with no text of its own comes first."""
        offered = [each for each in self.offered(control) if each.direction == direction]
        return next(
            (each for operation in operations for each in reversed(offered) if each.operation == operation), None
        )

    def offered(self, control: Control | None) -> list[Option]:
        return self.board.options.get(control.id if control else None, [])

    def did(self, operation: Operation, control: Control | None = None) -> bool:
        return any(
            step.option.operation == operation
            and (control is None or (step.option.control is not None and step.option.control.id == control.id))
            for step in self.own
        )

    def now(self, control: Control) -> Control | None:
        """A control of an earlier screen as it is on this one."""
        same = [each for each in self.screen.controls if (each.role, name_of(each)) == (control.role, name_of(control))]
        return next((each for each in same if each.id == control.id), same[0] if len(same) == 1 else None)

    def _opened(self, phrase: Phrase) -> Iterator[tuple[str, frozenset[str]]]:
        """What appeared when this clause opened a row's menu, or the like, belongs to that row."""
        places = {place.phrase.written: place for selector in phrase for place in selector.places}
        for number, step in enumerate(self.own):
            control, before = step.option.control, step.screen
            if control is None or step.option.operation not in ("tap", "hover") or control.href:
                continue
            finder = Finder(before.index, self.raw)
            for written, place in places.items():
                if _opens(finder, place, control):
                    yield written, _shown_before(before, self.screen) | self._scrolled_in(self.own[number + 1 :])

    def _scrolled_in(self, steps: Sequence[Taken]) -> frozenset[str]:
        """What a lazy list has built since is no part of what was opened before."""
        first = next((each for each in steps if each.option.operation in ("scroll", "search")), None)
        if first is None:
            return frozenset()
        had = {each.id for each in first.screen.controls}
        return frozenset(each.id for each in self.screen.controls if each.id not in had and each.zone not in ON_TOP)

    def _navigation_not_meant(self, phrase: Phrase) -> set[str]:
        """After a step that has opened a menu, or should have, "the menu" is not the app's navigation."""
        places = (place.phrase.plainest() for selector in phrase for place in selector.places)
        last, opener = self.last, self.last and self.last.option.control
        if not (last and opener and any(each.kind == "menu" and not each.name for each in places)):
            return set()
        if opener.zone == "navigation" or last.screen.url != self.screen.url:
            return set()
        before = _shown_before(last.screen, self.screen)
        has_come_up = any(each.id not in before and not (each.columns or each.zone) for each in self.screen.controls)
        if not (has_come_up or opener.expanded is not None or means(opener.label, "same.more")):
            return set()
        return {each.id for each in self.screen.controls if each.zone == "navigation" and each.id in before}

    def _just_brought_up(self, phrase: Phrase) -> Iterator[tuple[str, frozenset[str]]]:
        """ "The menu" and "the dialog" are what the step before opened, whatever their markup."""
        named = ((at.phrase, at.phrase.plainest()) for each in phrase for at in each.places if at.relation == "in")
        places = [place for place, plain in named if plain.kind in _BROUGHT_UP and not (plain.name or plain.places)]
        step = self.question.history[-1] if self.question.history else None
        step = step if step and step.option.operation == "hover" else self.last
        if not places or step is None or step.screen.url != self.screen.url or step.option.operation in EDITS:
            return
        if (opener := step.option.control and self.now(step.option.control)) and opener.expanded is False:
            return
        before = _shown_before(step.screen, self.screen)
        yield from ((place.written, before) for place in places)

    def _just_added(self, phrase: Phrase) -> Iterator[tuple[str, frozenset[str]]]:
        """ "The new row" is the last that a step added, wherever it stands."""
        for place in filter(is_the_new_row, (at for each in phrase for at in each.places)):
            screens = reversed([*(step.screen for step in self.question.history), self.screen])
            here = takewhile(lambda each: each.url == self.screen.url, screens)
            fewer = next((each for each in here if _rows_on(each) < _rows_on(self.screen)), None)
            if fewer is not None:
                yield place.phrase.written, frozenset(each.id for each in fewer.controls)

    def preferred(self, matches: list[Match]) -> Found | None:
        if not matches:
            return None
        if matches[0].selector.every:
            meant = [each.control for each in matches if each.selector is matches[0].selector]
            return Found(meant[0], matches[0].grade, matches[0].selector, tuple(meant[1:]))
        if locator_in(matches[0].selector.name):  # it must fit one alone
            first, *others = [each for each in matches if not each.control.covered] or matches
            return Found(first.control, first.grade, first.selector, tuple(each.control for each in others))
        if len(matches) > 1 and matches[0].control.label.isdecimal() and _are_days(matches, self.screen):
            own = days_of_the_month(self.screen.controls).values()
            matches = [each for each in matches if each.control in own]
        for prefer in self._preferences() if len(matches) > 1 else ():
            matches = [each for each in matches if prefer(each.control)] or matches
        if not any(each.control.item for each in matches):
            wants_an_icon = matches[0].selector.kind == "icon"
            matches = [each for each in matches if each.control.is_an_icon == wants_an_icon] or matches
        # Of a button and the tab or row that wraps it, the button takes the click.
        twins = (
            each for each in matches if each.control.role == "button" and _do_the_same(matches[0].control, each.control)
        )
        first = next(twins, matches[0])
        rivals = tuple(each.control for each in matches if not _do_the_same(first.control, each.control))
        return Found(first.control, first.grade, first.selector, rivals)

    def _is_in_a_standing_menu(self, control: Control) -> bool:
        """A sidebar may call itself a menu. Unlike one that pops up, it stays while something else is worked."""
        if control.zone != "menu" or control.awaits_hover or self.last is None:
            return False
        touched = self.last.option.control
        was_there = any(each.id == control.id for each in self.last.screen.controls)
        return was_there and touched is not None and touched.zone != "menu"

    def _may_be_a_record(self, control: Control) -> bool:
        """The entries of a menu with no role are rows too, but no step has to write for those to come."""
        has_written = self.last is not None and self.last.tier == "submit" and self.screen.wrote
        return has_written or bool(control.columns) or control.role != "clickable" or bool(control.detail)

    @property
    def _opener_of_the_list(self) -> Control | None:
        worked = (step.option.control for step in reversed(self.question.history))
        return next((each for each in worked if each and each.role == "dropdown"), None)

    def _preferences(self) -> Iterator[Accept]:
        """What a person goes by between namesakes: what is on top, what just appeared, and where they were working."""
        yield lambda control: not control.covered
        yield lambda control: control.zone in ON_TOP and not self._is_in_a_standing_menu(control)
        yield lambda control: not (control.awaits_hover or control.read_only)
        yield lambda control: not (control.detail and control.role == "button" and is_an_action(control.label))
        yield lambda control: not _is_a_title_bar(control)
        if self.leads_a_path:
            yield opens_a_menu
        pointed = self.question.history[-1].option if self.question.history else None
        if pointed and pointed.operation == "hover" and pointed.control and (item := pointed.control.item):
            yield lambda control: control.item == item or bool(self.own)  # only where the goal asked for that hover
        if pointed and pointed.operation == "hover" and not self.own:
            in_view_before = _shown_before(self.question.history[-1].screen, self.screen)
            yield lambda control: control.id not in in_view_before
        last = self.last
        if last is None or (touched := last.option.control) is None:
            return
        if last.screen.url == self.screen.url:
            before = {control.id for control in last.screen.controls}
            # A row that was just added is no more likely to be meant than the others.
            yield lambda control: control.id not in before and not (control.row and self._may_be_a_record(control))
            yield lambda control: not (control.id == touched.id and control.expanded)  # that would close its menu
            if touched.row:
                yield lambda control: control.row == touched.row
            if touched.role == "option" and (opener := self._opener_of_the_list) and opener.item:
                yield lambda control: control.item == opener.item
            if touched.form:
                yield lambda control: control.form == touched.form
            if last.option.operation in EDITS and "main" in touched.landmarks:
                yield lambda control: "main" in control.landmarks
        if touched.role in ("dropdown", "link") and name_of(touched):
            yield lambda control: name_of(touched) in control.row and touched.role in ("dropdown", control.role)


def _is_a_title_bar(control: Control) -> bool:
    is_a_title = "header" in control.landmarks or (control.zone == "dialog" and control.label == control.section)
    return control.draggable and control.role == "clickable" and is_a_title


def _rows_on(screen: Screen) -> int:
    """With those that have only fields, and no text."""
    return len(screen.index.rows.all) + len(
        {each.item for each in screen.controls if each.item and not each.row and each.value is not None}
    )


def _says_suggestion(selector: Selector) -> bool:
    return selector.kind == "suggestion" or means(selector.noun, "suggestions")


def _shown_before(before: Screen, now: Screen) -> frozenset[str]:
    """By id, with those that have only been drawn anew."""
    shown, kept = [each for each in before.controls if not each.awaits_hover], {each.id for each in now.controls}
    gone = {each.label for each in shown if each.id not in kept}
    return frozenset(each.id for each in (*shown, *(each for each in now.controls if each.label in gone)))


def _are_days(matches: list[Match], screen: Screen) -> bool:
    """Whether they are one day of a calendar's month, and its namesake at the start or the end of the page."""
    days = days_of_the_month(screen.controls)
    if not any(each.control in days.values() for each in matches):
        return False
    first, last = screen.controls.index(days[1]), screen.controls.index(days[len(days)])
    return all(first - _SPARE_DAYS <= screen.controls.index(each.control) <= last + _SPARE_DAYS for each in matches)


def _opens(finder: Finder, place: Place, control: Control) -> bool:
    is_of_its_row = finder.index.row_of(control) in finder.places.rows_of(
        place.phrase, in_any_cell=place.relation == "beside"
    )
    return is_of_its_row or any(each.control.id == control.id for each in finder.find(place.phrase, leads_somewhere))


def leads_somewhere(control: Control) -> bool:
    return control.checked is None and control.role not in ("textfield", "slider", "file", "dropdown")


def _do_the_same(one: Control, other: Control) -> bool:
    if one.id == other.id:
        return True
    if one.href and other.href and not one.href.endswith("#") and not one.href.startswith("javascript:"):
        return one.href == other.href
    if one.label and one.label == other.label and (_lies_in(one, other) or _lies_in(other, one)):
        return one.row == other.row or one.bounds == other.bounds
    if one.label != other.label or one.row != other.row:
        return False
    if one.menu_targets and one.menu_targets == other.menu_targets:
        return True  # a toolbar that is repeated above and below
    return one.submits and other.submits and one.form == other.form and not one.row


def _lies_in(inner: Control, outer: Control) -> bool:
    a, b = inner.bounds, outer.bounds
    if a is None or b is None or not a.width or inner.role == outer.role:
        return False
    return b.x <= a.x + a.width / 2 <= b.x + b.width and b.y <= a.y + a.height / 2 <= b.y + b.height
