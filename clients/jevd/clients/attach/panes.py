"""The panes: targets, runs, steps, options and the screen."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from jevd.clients.attach import drawing
from jevd.clients.attach.board import Board
from jevd.clients.attach.drawing import FAINT, plain
from jevd.clients.attach.rows import Row, Rows
from jevd.clients.attach.story import Offer, Story
from jevd.clients.steps import Decision
from jevd.clients.terminal import counted
from jevd.protocol.events import StepObserved


def _title(name: str, *details: str | Text) -> Text:
    said = (each if isinstance(each, Text) else plain(each, FAINT) for each in details if each)
    return Text("  ").join([plain(name, "bold"), *said])


class Pane(Rows):
    def note(self, text: str) -> list[Row]:
        return [Row(line) for line in plain(text, FAINT).wrap(self.app.console, self.width)]


class TargetsPane(Pane, can_focus=False):
    def draw(self, board: Board) -> None:
        rows = [Row(drawing.target_line(each)) for each in board.targets]
        self.show(_title("Targets"), rows or self.note("None: see jevd target add"))


class RunsPane(Pane):
    def draw(self, board: Board, selected: str | None, *, is_following: bool) -> None:
        rows = [Row(partial(drawing.run_line, each, self.width), each.run) for each in board.newest_first]
        has_shifted = len(rows) != len(self.rows) or selected != self.cursor
        self.show(_title("Runs", "following" if is_following else ""), rows or self.note("No runs yet."))
        if has_shifted:
            self.cursor = selected
            self.call_after_refresh(lambda: self.point_at(self.cursor))


class StepsPane(Pane):
    """With no cursor it keeps to the newest step."""

    _story: Story | None = None
    _drawn: tuple[int, int] = (0, 0)

    def __init__(self, id: str) -> None:
        super().__init__(id)
        self._remarks: dict[tuple[int, int], list[Row]] = {}

    @property
    def step_at_cursor(self) -> Decision | None:
        entries = self._story.entries if self._story else ()
        return next((each for each in entries if isinstance(each, Decision) and each.seq == self.cursor), None)

    def draw(self, story: Story | None, state: str | None) -> None:
        if story is not self._story:
            self._story, self.cursor, self._remarks, self._drawn = story, None, {}, (0, 0)
        if story is None:
            hint = "Press n to give a goal, or start a run anywhere with `jevd do` or `jevd run`: it shows here."
            self.show(_title("Steps"), self.note(hint))
            return
        queued = story.queued
        about = (
            [queued.target, f"by {queued.decider}", queued.parent and f"continues {queued.parent}"] if queued else []
        )
        title = _title(story.run, drawing.state_label(state) if state else "", *filter(None, about))
        waiting = self.note("Waiting for its target." if state == "queued" else "")
        self.show(title, self._rows(story) or waiting)
        drawn, self._drawn = self._drawn, (story.seq, self.size.height)
        if self.cursor is None and drawn != self._drawn:
            self.call_after_refresh(self._show_newest, has_stopped=state == "stopped")

    def _show_newest(self, *, has_stopped: bool) -> None:
        """Long advice must not push the step that it is about out of view."""
        last_step = max((at for at, row in enumerate(self.rows) if row.key is not None), default=0)
        self.scroll_to(y=last_step if has_stopped else len(self.rows), animate=False, immediate=True)

    def _rows(self, story: Story) -> list[Row]:
        rows = self.note(f"Earlier steps: jevd show {story.run}") if story.is_cut else []
        width, known, self._remarks = self.width, self._remarks, {}
        for entry in story.entries:
            if isinstance(entry, Decision):
                rows.append(Row(partial(drawing.step_line, entry, width), entry.seq))
            if (remarks := known.get((entry.seq, width))) is None:
                remarks = [Row(line) for line in drawing.remark_lines(entry, width)]
            self._remarks[entry.seq, width] = remarks
            rows += remarks
        return rows

    def action_move(self, by: int) -> None:
        keys = [row.key for row in self.rows if row.key is not None]
        if keys and self._place(keys, by) + by >= len(keys):
            self._move_to(None)
            self.scroll_end(animate=False)
            return
        super().action_move(by)
        if keys and self.cursor == keys[0]:
            self.scroll_home(animate=False)

    def _place(self, keys: Sequence[Hashable], by: int) -> int:
        return keys.index(self.cursor) if self.cursor in keys else len(keys)


class OptionsPane(Pane):
    """`offer` is the one that is drawn, so that a choice always answers the pause that the user saw."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "app.choose", show=False)]

    offer: Offer | None = None

    def draw(self, offer: Offer | None, step: Decision | None) -> None:
        if offer != self.offer:
            self.offer, self.cursor = offer, None
            self.scroll_home(animate=False)
        if offer is not None:
            as_key = drawing.are_cut_alike(offer.options, self.width)
            rows = [
                Row(partial(drawing.option_line, number, each, self.width, as_key=as_key), each.option)
                for number, each in enumerate(offer.options, 1)
            ]
            none = self.note("The decider had no candidate. Press a to list all options.")
            count = counted(len(rows), "option") if offer.pause else f"the top {len(rows)}"
            self.show(_title("Choose", count if rows else ""), rows or none)
        elif step is not None:
            decided = step.decided
            as_key = drawing.are_cut_alike(decided.top, self.width)
            rows = [Row(drawing.option_line(None, each, self.width, as_key=as_key)) for each in decided.top]
            beliefs = (f"{name} {p:.2f}" for name in ("done", "commits") if (p := getattr(decided, name)) is not None)
            self.show(
                _title("Options", f"step {decided.step}", f"top {len(rows)} of {decided.options}", *beliefs), rows
            )
        else:
            self.show(_title("Options"), [])


class ScreenPane(Pane):
    _drawn: tuple[StepObserved | None, int] | None = None

    def draw(self, observed: StepObserved | None) -> None:
        drawn, self._drawn = self._drawn, (observed, self.width)
        if drawn == self._drawn:
            return
        if observed is None:
            self.show(_title("Screen"), [])
            return
        left_out = f"{observed.left_out:,} left out" if observed.left_out else ""
        title = _title("Screen", f"step {observed.step}", left_out, "as a model sees it")
        self.show(title, [Row(line) for line in drawing.screen_lines(observed, self.width)])
