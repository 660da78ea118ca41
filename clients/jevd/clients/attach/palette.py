"""The colours. Lines are styled by ANSI names, as on the plain terminal, and get their shades here."""

from rich.terminal_theme import TerminalTheme
from textual.color import Color
from textual.theme import Theme

_BACKGROUND, _FOREGROUND, _FAINT = "#14171f", "#d8dee9", "#828ca0"
_RED, _GREEN, _YELLOW, _BLUE, _MAGENTA, _CYAN = "#f7768e", "#7fd18b", "#f0c060", "#7aa2f7", "#c49bf7", "#6fd3e0"
_HUES = (_RED, _GREEN, _YELLOW, _BLUE, _MAGENTA, _CYAN, _FOREGROUND)

THEME = Theme(
    name="jevd",
    primary=_BLUE,
    accent=_CYAN,
    success=_GREEN,
    warning=_YELLOW,
    error=_RED,
    foreground=_FOREGROUND,
    background=_BACKGROUND,
    surface="#1c212c",
    panel="#272e3d",
    variables={"footer-key-foreground": _CYAN, "footer-background": "#1c212c"},
)
ANSI = TerminalTheme(
    Color.parse(_BACKGROUND).rgb,
    Color.parse(_FOREGROUND).rgb,
    [Color.parse(each).rgb for each in (_BACKGROUND, *_HUES)],
    [Color.parse(each).rgb for each in (_FAINT, *_HUES)],
)
