"""An option as the sentence that a test would say."""

from jevd.protocol.placeholders import literal
from jevd.protocol.results import Offered
from jevd.protocol.screen import Control

_ON_A_CONTROL = {
    "tap": "click {it}",
    "double_tap": "double-click {it}",
    "long_press": "long-press {it}",
    "right_click": "right-click {it}",
    "hover": "hover over {it}",
    "enter": "press Enter in {it}",
    "fill": "type {text} into {it}",
    "select": "choose {text} for {it}",
    "upload": "attach {text} to {it}",
}
_ON_THE_SCREEN = {"back": "go back", "wait": "wait", "search": "scroll to {text}"}


def quoted(template: str) -> str | None:
    """None for a text that quotes would not keep as it is."""
    marks = next((each for each in ('""', "“”", "「」") if not set(each) & set(template)), None)
    is_plain = template == " ".join(template.split()) and template.isprintable() and "\\" not in template
    return f"{marks[0]}{template}{marks[1]}" if marks and is_plain else None


def sentence_of(option: Offered, control: Control | None, wording: str | None, text: str | None) -> str:
    """`text` is quoted already, or a placeholder. Where there is no better one, it is the option's own sentence."""
    form = (_ON_A_CONTROL if control else _ON_THE_SCREEN).get(option.operation)
    if control and option.operation == "toggle":
        verbs = {"checkbox": ("tick", "untick"), "switch": ("turn on", "turn off")}.get(control.role)
        form = f"{verbs[bool(control.checked)] if verbs else 'click'} {{it}}"
    elif option.operation == "fill" and text == '""':
        form = "clear {it}"
    if control and wording is None:
        wording = quoted(literal(control.label or control.hint or control.role))
    return form.format(it=wording, text=text) if form else literal(option.sentence)
