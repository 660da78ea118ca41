"""The full-screen client: lays out the panes, redraws them when the state changes, and binds the keys."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.widgets import Footer, Static

from jevd.clients.attach import drawing, guidance, palette
from jevd.clients.attach.controls import Controls
from jevd.clients.attach.forms import Form
from jevd.clients.attach.panes import OptionsPane, RunsPane, ScreenPane, StepsPane, TargetsPane
from jevd.clients.attach.rows import Rows
from jevd.clients.attach.story import Offer
from jevd.clients.attach.watcher import TROUBLES, Watcher, explain

_FRAME_SECONDS = 0.04
_CALL_SECONDS = 40
_NEWS_SECONDS = 15
_WIDE = 130


class AttachApp(App[None]):
    CSS_PATH = "app.tcss"
    TITLE = "jevd"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (_WIDE, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("s,space", "step", "step"),
        Binding("p", "pause", "pause"),
        Binding("r", "resume", "resume"),
        Binding("1", "point(1)", "choose", key_display="1-9"),
        *(Binding(str(number), f"point({number})", show=False) for number in range(2, 10)),
        Binding("t", "own_text", show=False),
        Binding("a", "all_options", "all options"),
        Binding("c", "continue", "continue"),
        Binding("x", "cancel", "cancel"),
        Binding("w", "save", "save as test"),
        Binding("n", "new_goal", "new goal"),
        Binding("h", "by_hand", "by hand", show=False),
        Binding("v", "view", "screen"),
        Binding("f", "follow", "follow", show=False),
        Binding("escape", "back", show=False),
        Binding("question_mark", "help", "help"),
        Binding("q,ctrl+c", "quit", "quit"),
    ]

    def __init__(self, run: str | None = None, environment: Mapping[str, str] = os.environ) -> None:
        super().__init__()
        self.watcher = Watcher(run, environment, self._changed, partial(self._tell, style="yellow"))
        self._controls = Controls(self.watcher, partial(self._tell, style="green"))
        self._dirty = asyncio.Event()
        self._news: tuple[Text, float] | None = None
        self._offer: Offer | None = None
        self._keys: set[str] = set()
        self._header, self._spent, self._hint = Static(id="header"), Static(id="spent"), Static(id="hint")
        self._targets, self._runs, self._steps = TargetsPane("targets"), RunsPane("runs"), StepsPane("steps")
        self._options, self._view = OptionsPane("options"), ScreenPane("view")
        self.register_theme(palette.THEME)
        self.theme, self.ansi_theme_dark = palette.THEME.name, palette.ANSI

    def compose(self) -> ComposeResult:
        yield self._header
        side = Container(self._targets, self._runs, id="side")
        detail = Container(self._options, self._view, id="detail")
        yield Container(side, Container(self._steps, detail, self._spent, id="main"), id="body")
        yield self._hint
        yield Footer()

    def on_mount(self) -> None:
        self._runs.focus()
        self.run_worker(self.watcher.watch())
        self.run_worker(self._keep_drawing())

    def on_rows_resized(self) -> None:
        self._changed()

    def on_rows_moved(self, moved: Rows.Moved) -> None:
        if moved.rows is self._runs:
            self.watcher.is_following = self._runs.cursor == next(reversed(self.watcher.board.runs), None)
            self.watcher.select(str(self._runs.cursor))
        self._news = None
        self._draw()

    def _changed(self) -> None:
        self._dirty.set()

    def _tell(self, news: str, style: str) -> None:
        self._news = (drawing.plain(news[:400], style), asyncio.get_running_loop().time() + _NEWS_SECONDS)
        self._changed()

    async def _keep_drawing(self) -> None:
        """However fast events come, the screen is drawn once a frame."""
        while True:
            self._draw()
            await asyncio.sleep(_FRAME_SECONDS)
            await self._dirty.wait()
            self._dirty.clear()

    def _draw(self) -> None:
        watcher, story = self.watcher, self.watcher.story
        state, offer = guidance.state_of(watcher), guidance.offer_of(watcher)
        self._header.update(guidance.header(watcher, with_targets=self.size.width < _WIDE))
        self._targets.draw(watcher.board)
        self._runs.draw(watcher.board, watcher.selected, is_following=watcher.is_following)
        self._steps.draw(story, state)
        earlier = self._steps.step_at_cursor
        is_new_offer = offer is not None and offer != self._offer
        self._offer = offer
        self._options.draw(None if earlier else offer, earlier or (story.decision if story else None))
        self._view.draw(earlier.observed if earlier else story.observed if story else None)
        self._spent.update(drawing.spent_line(story, self._spent.size.width) if story else "")

        pointed = self._pointed_option
        if self._news and (is_new_offer or self._news[1] < asyncio.get_running_loop().time()):
            self._news = None
        news = self._news[0] if self._news and watcher.is_connected else None
        self._hint.update(news or guidance.hint(watcher, pointed, earlier))
        keys = guidance.actions(state, self._options.offer, pointed) if watcher.is_connected else set()
        if keys != self._keys:
            self._keys = keys
            self.refresh_bindings()

    @property
    def _pointed_option(self) -> str | None:
        return self._options.cursor if isinstance(self._options.cursor, str) else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "view":
            return self.size.width < _WIDE
        return action not in guidance.STEERING or action in self._keys

    def _attempt(self, work: Callable[[], Awaitable[None]]) -> None:
        async def attempt() -> None:
            try:
                async with asyncio.timeout(_CALL_SECONDS):
                    await work()
            except TROUBLES as trouble:
                self._tell(explain(trouble), "red")

        self._news = None
        self._changed()
        self.run_worker(attempt())

    def action_pause(self) -> None:
        if run := self.watcher.selected:
            self._attempt(partial(self._controls.pause, run))

    def action_resume(self) -> None:
        if run := self.watcher.selected:
            self._attempt(partial(self._controls.resume, run))

    def action_step(self) -> None:
        if offer := self._options.offer:
            self._attempt(partial(self._controls.step, offer))

    def action_point(self, number: int) -> None:
        if (offer := self._options.offer) and number <= len(offer.options):
            self.screen.remove_class("-viewing")
            self._options.point_at(offer.options[number - 1].option)
            self.screen.set_focus(self._options)
            self._news = None
            self._draw()

    def action_choose(self) -> None:
        if (offer := self._options.offer) and (option := self._pointed_option):
            self._options.point_at(None)
            self._attempt(partial(self._controls.choose, offer, option))

    def action_own_text(self) -> None:
        if (offer := self._options.offer) and (option := self._pointed_option):
            self.push_screen(self._controls.text_form(offer, option))

    def action_all_options(self) -> None:
        if run := self.watcher.selected:
            self._attempt(partial(self._controls.continue_paused, run))

    def action_continue(self) -> None:
        if story := self.watcher.story:
            self.push_screen(self._controls.continue_form(story))

    def action_cancel(self) -> None:
        if run := self.watcher.selected:
            self.push_screen(self._controls.cancel_form(run))

    def action_new_goal(self) -> None:
        self.push_screen(self._controls.goal_form())

    def action_by_hand(self) -> None:
        self.push_screen(self._controls.hand_form(lambda hand: self.call_later(self.push_screen, hand)))

    def action_save(self) -> None:
        async def open_form(run: str) -> None:
            form = await self._controls.save_form(run)
            if not isinstance(self.screen, Form):
                self.push_screen(form)

        if run := self.watcher.selected:
            self._attempt(partial(open_form, run))

    def action_view(self) -> None:
        self.screen.toggle_class("-viewing")

    def action_follow(self) -> None:
        self.watcher.follow()

    async def action_back(self) -> None:
        self._options.point_at(None)
        self._steps.action_move(len(self._steps.rows) + 1)
        self._news = None
        self._changed()

    def action_help(self) -> None:
        self.push_screen(Form("Keys", "or", [], lambda _: asyncio.sleep(0), guidance.HELP))
