"""A scrolling list that draws only the lines in view, so that a long one costs no more than a short one."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

_CURSOR = Style(bgcolor="#2b3a5c")
_RESTING_CURSOR = Style(bgcolor="#222836")


@dataclass(frozen=True)
class Row:
    """One line. The cursor can rest on it if it has a key."""

    draw: Text | Callable[[], Text]
    key: Hashable | None = None

    @property
    def text(self) -> Text:
        return self.draw if isinstance(self.draw, Text) else self.draw()


class Rows(ScrollView, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "move(-1)", show=False),
        Binding("down,j", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home", "move(-100000)", show=False),
        Binding("end", "move(100000)", show=False),
    ]

    @dataclass
    class Moved(Message):
        """The user moved the cursor."""

        rows: "Rows"

    class Resized(Message):
        pass

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.rows: Sequence[Row] = ()
        self.cursor: Hashable | None = None

    @property
    def width(self) -> int:
        return max(self.scrollable_content_region.width, 20)

    @property
    def text(self) -> str:
        return "\n".join(row.text.plain.rstrip() for row in self.rows)

    def show(self, title: Text, rows: Sequence[Row]) -> None:
        is_boxed = self.styles.border_left[0]  # a box's title comes with its own margins
        self.border_title, self.rows = title if is_boxed else Text.assemble(" ", title, " "), rows
        self.virtual_size = Size(1, len(rows))
        self.refresh()

    def point_at(self, key: Hashable | None) -> None:
        self.cursor = key
        if (
            key is not None
            and (line := next((at for at, row in enumerate(self.rows) if row.key == key), None)) is not None
        ):
            self.scroll_to_region(Region(0, line, 1, 1), animate=False, immediate=True)
        self.refresh()

    def action_move(self, by: int) -> None:
        keys = [row.key for row in self.rows if row.key is not None]
        if not keys:
            self.scroll_relative(y=by, animate=False)
            return
        self._move_to(keys[max(0, min(self._place(keys, by) + by, len(keys) - 1))])

    def action_page(self, direction: int) -> None:
        self.action_move(direction * max(self.size.height - 1, 1))

    def _place(self, keys: Sequence[Hashable], by: int) -> int:
        return keys.index(self.cursor) if self.cursor in keys else -1

    def _move_to(self, key: Hashable | None) -> None:
        self.point_at(key)
        self.post_message(self.Moved(self))

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        line = len(self.rows) if offset is None else offset.y + self.scroll_offset.y
        if line < len(self.rows) and self.rows[line].key is not None:
            self._move_to(self.rows[line].key)

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def render_line(self, y: int) -> Strip:
        line, style = y + self.scroll_offset.y, self.rich_style
        if line >= len(self.rows):
            return Strip.blank(self.size.width, style)
        row = self.rows[line]
        if row.key is not None and row.key == self.cursor:
            style += _CURSOR if self.has_focus else _RESTING_CURSOR
        text = Text.assemble(row.text, end="")
        text.truncate(self.width, overflow="ellipsis", pad=True)
        return Strip(text.render(self.app.console)).apply_style(style).adjust_cell_length(self.size.width, style)
