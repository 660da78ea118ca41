"""Steps by hand: a target's screen and its options, through the explorer that `jevd mcp` gives an agent."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Footer, OptionList, Static

from jevd.clients.attach import typed as read
from jevd.clients.attach.drawing import FAINT, plain
from jevd.clients.attach.forms import Field, Form
from jevd.clients.attach.saving import default_suite
from jevd.clients.attach.watcher import TROUBLES, Watcher, explain
from jevd.clients.exploring.explorer import Explorer, Gone
from jevd.clients.exploring.keeping import keep
from jevd.clients.exploring.options import takes_text
from jevd.protocol.placeholders import literal
from jevd.protocol.results import Offered


class ByHand(ModalScreen[None]):
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("w", "save", "save as test"),
        Binding("slash", "rank", "look for"),
        Binding("l", "look", "look again"),
        Binding("r", "restart", "restart"),
        Binding("escape,q", "dismiss", "close"),
    ]

    def __init__(self, explorer: Explorer, watcher: Watcher) -> None:
        super().__init__()
        self._explorer = explorer
        self._watcher = watcher
        self._view, self._news, self._list = Static(), Static(id="news"), OptionList(compact=True)
        self._listed: list[Offered] = []
        self._is_working = False

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="seen") as seen:
            seen.border_title = plain("Screen", "bold")
            yield self._view
        self._list.border_title = plain("Options", "bold")
        yield self._list
        yield self._news
        yield Footer()

    def on_mount(self) -> None:
        self._draw("Enter takes the marked option.")

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        option = self._listed[selected.option_index]
        if not takes_text(option):
            self._attempt(partial(self._take, option, None))
            return
        controls = self._explorer.shown.controls if self._explorer.shown else []
        is_secret = any(each.id == option.control and each.secret for each in controls)
        hint = "it is kept as a secret" if is_secret else "{unique} stands for letters that differ in each run"

        async def take(typed: dict[str, str]) -> None:
            await self._work(partial(self._take, option, literal(typed["text"]) if is_secret else typed["text"]))

        self._ask(Form(option.sentence, "do it", [Field("text", "Text", hint=hint, is_secret=is_secret)], take))

    def action_look(self) -> None:
        self._attempt(partial(self._look, None))

    def action_rank(self) -> None:
        field = Field("goal", "Goal", hint="what you are after, to rank the options of a long page")
        self._ask(Form("Look for", "look", [field], lambda typed: self._work(partial(self._look, typed["goal"]))))

    def action_restart(self) -> None:
        async def restart() -> str:
            await self._explorer.restart()
            await self._explorer.look()
            return "Restarted."

        self._ask(Form("Restart?", "restart", [], lambda _: self._work(restart), ["The steps so far are dropped."]))

    def action_save(self) -> None:
        fields = [
            Field("name", "Name"),
            Field("suite", "Suite", default_suite(self._explorer.setup.folder)),
            Field("check", "Check", hint="text that shows once it worked, or a check in JSON"),
        ]

        async def save(typed: dict[str, str]) -> str:
            news = await keep(self._explorer, typed["suite"], typed["name"], read.checks(typed["check"]))
            await self._explorer.look_again()
            return news

        notes = ["The steps are first run from the start, so they write to the app once more."]
        self._ask(Form("Save the steps as a test", "save", fields, lambda it: self._work(partial(save, it)), notes))

    async def _take(self, option: Offered, text: str | None) -> str:
        try:
            taken = await self._explorer.act(option.option, text)
            news = " ".join([f"Did: {taken.sentence}.", *taken.notes])
        except Gone as gone:
            news = str(gone)
        await self._explorer.look_again()
        return news

    async def _look(self, goal: str | None) -> str:
        await self._explorer.look(goal)
        return ""

    def _ask(self, form: Form) -> None:
        if not self._is_working:
            self.app.push_screen(form)

    def _attempt(self, work: Callable[[], Awaitable[str]]) -> None:
        async def attempt() -> None:
            try:
                await self._work(work)
            except TROUBLES as trouble:
                self._news.update(plain(explain(trouble), "red"))

        # A second Enter would answer a screen that has not been seen.
        if not self._is_working:
            self._is_working = True
            self.run_worker(attempt())

    async def _work(self, work: Callable[[], Awaitable[str]]) -> None:
        self._is_working = True
        self._news.update(plain("Working…", FAINT))
        try:
            self._explorer.client = self._watcher.client
            self._draw(await work())
        except BaseException:
            self._news.update("")
            raise
        finally:
            self._is_working = False

    def _draw(self, news: str) -> None:
        looked = self._explorer.shown
        assert looked is not None
        self._view.update(Text("\n").join(map(plain, looked.view.splitlines())))
        marked = None if self._list.highlighted is None else self._listed[self._list.highlighted].option
        self._listed = looked.options
        self._list.set_options(plain(it.sentence, "yellow" if it.tier == "submit" else "") for it in self._listed)
        self._list.highlighted = next((at for at, each in enumerate(self._listed) if each.option == marked), 0)
        self._news.update(plain(news, "green"))
