"""A small dialog. It stays open, with what was typed, until its work has succeeded."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Checkbox, Input, Label, Static

from jevd.clients.attach.drawing import FAINT, plain
from jevd.clients.attach.watcher import TROUBLES, explain
from jevd.clients.terminal import printable


@dataclass(frozen=True)
class Field:
    """A switch's text is "on" or empty."""

    name: str
    label: str
    text: str = ""
    hint: str = ""
    is_secret: bool = False
    is_switch: bool = False


class Tick(Checkbox, inherit_bindings=False):
    """Enter is left to the form."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "toggle_button")]

    @property
    def BUTTON_INNER(self) -> str:  # type: ignore[override]  # noqa: N802
        """Textual tells on from off by colour alone."""
        return "✓" if self.value else " "


class Form(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("enter", "send"),
        # With priority, so that the focus has moved before the next key is handed to a field.
        Binding("tab,down", "app.focus_next", priority=True),
        Binding("shift+tab,up", "app.focus_previous", priority=True),
    ]

    def __init__(
        self,
        title: str,
        verb: str,
        fields: Sequence[Field],
        work: Callable[[dict[str, str]], Awaitable[None]],
        notes: Sequence[str] = (),
    ) -> None:
        super().__init__()
        self._heading = title
        self._verb = verb
        self._fields = fields
        self._work = work
        self._notes = notes
        self._is_working = False

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="form", can_focus=False) as box:
            box.border_title = plain(self._heading, "bold")
            keys = Text.assemble(("enter", "cyan"), f" {self._verb}  ", ("esc", "cyan"), " close")
            box.border_subtitle = Text.assemble(("tab", "cyan"), " next  ", keys) if self._fields[1:] else keys
            if self._notes:
                yield Static(Text("\n").join(plain(note[:400]) for note in self._notes), id="notes")
            for field in self._fields:
                with Horizontal():
                    yield Label(plain(field.label))
                    if field.is_switch:
                        yield Tick(plain(field.hint, FAINT), id=field.name, compact=True)
                    else:
                        text, hint = printable(field.text), printable(field.hint)
                        yield Input(text, hint, password=field.is_secret, id=field.name, compact=True)
            yield Static(id="mistake")

    def on_input_submitted(self) -> None:
        self.action_send()

    def action_send(self) -> None:
        if not self._is_working:
            self._is_working = True
            self.run_worker(self._send())

    async def _send(self) -> None:
        typed = {each.id or "": each.value for each in self.query(Input)}
        switched = {each.id or "": "on" if each.value else "" for each in self.query(Checkbox)}
        try:
            await self._work(typed | switched)
        except (*TROUBLES, ValueError, OSError) as trouble:
            mistake = self.query_one("#mistake", Static)
            mistake.update(Text("\n").join(plain(line, "red") for line in explain(trouble).split("\n")))
            mistake.display = True
            self.call_after_refresh(mistake.scroll_visible, animate=False)
        else:
            if self.is_current:
                self.dismiss()
        finally:
            self._is_working = False
