"""Reads a check off a screen as a person would have seen it: with the messages that passed, and not through a fog."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace

from jevd.daemon.core.absence import (
    claims_absence,
    lost_its_neighbours,
    neighbours_of_the_record,
    unbuilt_lists,
    why_unseen,
)
from jevd.daemon.core.checks import ScreenReader, Typed, as_verify
from jevd.daemon.core.comparing import compares
from jevd.daemon.core.decision import Taken
from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.messages import is_message, passing_messages
from jevd.daemon.core.operations import TYPING
from jevd.daemon.core.proof import ends_by_declining, is_singled_out
from jevd.daemon.core.readings import Reading, wants_few
from jevd.daemon.core.screen import Screen
from jevd.daemon.core.whole_lists import is_about_all_rows, joined
from jevd.daemon.language.commands import Verify
from jevd.daemon.language.text import words
from jevd.daemon.matching.rows import Row
from jevd.daemon.runs.connections import TargetHandle
from jevd.daemon.runs.run import Run
from jevd.daemon.targets.target import Action, Stale
from jevd.protocol.literals import Direction
from jevd.protocol.placeholders import names_in
from jevd.protocol.screen import Scrollable, Text

_MOST_SCROLLS = 100
_SCROLLS_TO_LOSE_A_ROW = 3  # a virtual list keeps a few windows of rows


class Sight:
    def __init__(self, run: Run, connection: TargetHandle) -> None:
        self._run = run
        self._connection = connection

    def read(self, verify: Verify, screen: Screen, typed: Collection[Typed], *, explains: bool = False) -> Reading:
        """On this screen alone. What is cut short, or clipped out of a list, is not shown but is still there."""
        run, check = self._run, verify.check
        if check.kind == "no_text" or (check.kind == "text" and wants_few(check)):
            there = tuple(
                each for each in screen.texts if each.seen != "" or each.covered or (each.row and each.offscreen)
            )
            screen = screen if len(there) == len(screen.texts) else replace(screen, texts=there)
        elif check.kind in ("text", "label", "showing"):
            screen = screen.in_sight
        return ScreenReader(screen, run.inputs, run.redact, typed).read(verify, explains=explains)

    def in_passing(self, verify: Verify, screen: Screen) -> Reading | None:
        """For a check that a message which has gone since the last action would have met."""
        check, state = verify.check, self._run.state
        is_of_a_message = check.kind == "text" or (check.showing in ("error", "status") and not check.negated)
        if not is_of_a_message or verify.places or verify.is_listed or is_about_all_rows(verify):
            return None
        passed = passing_messages(state.glimpses.get(self._connection, ()), screen)
        # A record that was listed and then taken back is no message.
        typed = {words(each.text) for each in state.typed}
        texts = tuple(each for each in passed if is_message(each) or words(each.text) not in typed)
        reading = self.read(verify, Screen(texts=texts), ())
        return reading if reading.holds else None

    def below_the_fold(self, verify: Verify, screen: Screen) -> Reading | None:
        """For a text that an app has added to a list, just out of view."""
        if verify.check.kind != "text" or screen.shows_offscreen or is_about_all_rows(verify):
            return None

        def read(one: Screen) -> Reading:
            listed = tuple(each for each in one.texts if each.row and each.offscreen in ("up", "down"))
            texts = tuple(each for each in listed if not each.covered)
            return self.read(verify, replace(one, controls=(), texts=texts, shows_offscreen=True), ())

        reading = read(screen)
        return reading if reading.holds and not any(read(each.screen).holds for each in self._steps) else None

    def doubt(self, verify: Verify, screen: Screen, reading: Reading) -> Reading | None:
        """For a check that holds only because this screen cannot show the thing."""
        if not claims_absence(verify.check, reading.actual):
            return None
        is_of_a_dialog = any(each.kind == "dialog" for place in verify.places for each in place.phrase)
        why = why_unseen(screen, lambda: self._having(verify), self._is_expected, in_a_dialog=is_of_a_dialog)

        def is_its_row(before: Screen, row: Row) -> bool:
            is_named = verify.check.kind == "no_text" and not verify.places
            names = before.index.rows.naming(row) if is_named else ()
            return not self.read(verify, Screen(texts=tuple(map(Text, names))), ()).holds if names else False

        if why is None and lost_its_neighbours(self._steps, is_its_row, screen):
            why = "the rest of its list has gone too"
        return Reading(False, self._run.redact(f"its absence cannot be seen: {why}")) if why else None

    def is_about(self, steps: Sequence[Taken], verify: Verify, screen: Screen) -> bool:
        """For a check that holds: whether it names a record that was singled out or spared, or a text not kept."""

        def holds_for(texts: Iterable[str]) -> bool:
            return self.read(Verify(verify.check), Screen(texts=tuple(map(Text, texts))), ()).holds

        def is_its_row(one: Screen, row: Row) -> bool:
            return holds_for(one.index.rows.naming(row))

        if verify.check.kind == "no_text":
            typed = (self._run.inputs.raw(each.option.text or "") for each in steps if each.option.operation in TYPING)
            return ends_by_declining(steps) and not holds_for(typed)
        if verify.check.kind != "text" or wants_few(verify.check):
            return False
        if ends_by_declining(steps) and neighbours_of_the_record(steps, is_its_row):
            return any(is_its_row(screen, row) and not row.first.covered for row in screen.index.rows.all)
        return is_singled_out(steps, is_its_row, screen)

    async def search(self, verify: Verify, screen: Screen, reading: Reading) -> Reading | None:
        """Looks through each lazy list for what is said to be gone, and scrolls back. Gives what it found."""
        is_in_one_place = any(each.kind not in ("list", "screen") for place in verify.places for each in place.phrase)
        if (
            verify.check.kind == "showing"
            or is_about_all_rows(verify)
            or is_in_one_place
            or not claims_absence(verify.check, reading.actual)
        ):
            return None
        lists = unbuilt_lists(screen)
        having = self._having(verify) if lists else []
        if having and not any(self._has_in_a_row(verify, each) for each in having):
            return None  # it was a message or a dialog
        typed = self._run.state.typed
        for scrollable in lists:
            if found := await self._sweep(screen, scrollable, lambda each: not self.read(verify, each, typed).holds):
                return self.read(verify, found, typed)
        return None

    async def in_full(self, verify: Verify, screen: Screen) -> Screen:
        """With all the rows of its lazy list, for a check that is about them all."""
        lists = unbuilt_lists(screen) if is_about_all_rows(verify) else []
        if not lists or not any(len(each) > 1 for each in screen.index.rows.lists):
            return screen
        start = max(lists, key=lambda each: sum(it.scrollable == each.id for it in screen.controls))
        windows, rows = {start.offset: screen}, {each.cells for each in screen.index.rows.all}

        def keeps_its_rows(later: Screen) -> bool:
            windows[next((each.offset for each in later.scrollables if each.id == start.id), start.offset)] = later
            at_an_end = all(len(each.more) < 2 for each in later.scrollables if each.id == start.id)
            is_far = at_an_end or len(windows) > _SCROLLS_TO_LOSE_A_ROW
            return is_far and screen.shows_offscreen and rows <= {each.cells for each in later.index.rows.all}

        if await self._sweep(screen, start, keeps_its_rows):
            return screen  # a page that only grows has listed all that it had
        if whole := joined([windows[offset] for offset in sorted(windows)]):
            return whole
        raise RunEnded("stopped", "unsupported", "The list cannot be counted, as it scrolls and its rows are alike.")

    async def _sweep(self, screen: Screen, start: Scrollable, ends_it: Callable[[Screen], bool]) -> Screen | None:
        """Scrolls to each end of the list and back. Gives the screen that ended it early, if one did."""
        scrolls, ending = 0, None
        directions: tuple[Direction, ...] = ("down", "up")
        for direction in (each for each in directions if each in start.more):
            while (
                not ending and scrolls <= _MOST_SCROLLS and (later := await self._scrolled(screen, start.id, direction))
            ):
                screen, scrolls, ending = later, scrolls + 1, later if ends_it(later) else None

        def offset() -> float:
            return next((each.offset for each in screen.scrollables if each.id == start.id), start.offset)

        back: Direction = "down" if offset() < start.offset else "up"
        for _ in range(scrolls):
            is_back = offset() >= start.offset if back == "down" else offset() <= start.offset
            if is_back or not (later := await self._scrolled(screen, start.id, back)):
                break
            screen = later
        if scrolls > _MOST_SCROLLS and not ending:
            why = f"it has no end after {_MOST_SCROLLS} scrolls. Filter it first, or name a `section`"
            raise RunEnded("stopped", "unsupported", f"The check is about a whole list, and {why}.")
        return ending

    async def _scrolled(self, screen: Screen, id_: str, direction: Direction) -> Screen | None:
        """None at that end of the list."""
        run = self._run
        scrollable = next((each for each in screen.scrollables if each.id == id_), None)
        if scrollable is None or direction not in scrollable.more:
            return None
        with run.timing("transport"):
            outcome = await run.targets[self._connection].act(
                Action("scroll", screen, direction=direction, scrollable=scrollable)
            )
        await run.settle(self._connection)
        later = await run.observe(self._connection)
        return later if isinstance(outcome, Stale) or later.fingerprint != screen.fingerprint else None

    @property
    def _steps(self) -> list[Taken]:
        goals, histories = self._run.plan.goals, self._run.state.histories
        return [step for at, each in histories.items() if goals[at].connection is self._connection for step in each]

    def _having(self, verify: Verify) -> list[Screen]:
        """The screens of this run on which the check did not hold."""
        run, screens = self._run, (each.screen for each in self._steps)
        anywhere = verify if verify.check.kind != "no_text" else Verify(verify.check)
        readings = ((each, self.read(anywhere, each, run.state.typed)) for each in screens)
        return [screen for screen, reading in readings if not reading.holds and not reading.lacks]

    def was_ever_false(self, verify: Verify) -> bool:
        return bool(self._having(verify))

    def _has_in_a_row(self, verify: Verify, screen: Screen) -> bool:
        texts = tuple(each for each in screen.texts if each.row)
        controls = tuple(each for each in screen.controls if each.item or each.scrollable)
        return not self.read(Verify(verify.check, verify.subject), Screen(controls, texts), ()).holds

    def _is_expected(self, text: str) -> bool:
        """Whether a check of the goal in hand asks for it, as for an error that is being tested."""
        run = self._run
        goal = run.plan.goals[run.state.index]
        commands = (
            *(each.command for each in (goal.do.parsed.clauses if goal.do else ())),
            *map(as_verify, goal.expect),
        )
        checks = [each.check for each in commands if isinstance(each, Verify)]
        return any(each.showing == "error" and not each.negated for each in checks) or any(
            compares(text, each.text, each.match or "contains", run.inputs, any_case=each.any_case)
            for each in checks
            if each.text and run.inputs.names.issuperset(names_in(each.text))
        )
