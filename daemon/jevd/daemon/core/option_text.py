"""The key and the sentence by which an option is offered. Neither holds a secret."""

from collections import Counter
from collections.abc import Collection, Sequence

from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.operations import OPERATIONS
from jevd.daemon.core.option import Option
from jevd.daemon.core.screen import name_of
from jevd.daemon.core.secrets import HIDDEN, Redactor
from jevd.daemon.language.text import shorten, slug
from jevd.daemon.matching.rows import is_an_action
from jevd.protocol.placeholders import names_in
from jevd.protocol.screen import Control

_NOUNS = {"textfield": "field", "clickable": "item", "menuitem": "menu item", "file": "file field"}
_SIDES = {None: "onto", "up": "above", "down": "below", "left": "left of", "right": "right of"}
_WITHIN_A_TEXT = {None: "at the cursor in", "up": "at the start of", "down": "at the end of"}


def _slug(text: str, most: int) -> str:
    whole = slug(text[: most * 3])
    return whole if len(whole) <= most else whole[: most + 1].rpartition("_")[0] or whole[:most]


def place_of(control: Control, redact: Redactor, idle: Collection[str] = ()) -> str:
    """The row or section that tells a control from its namesakes. The `idle` cells do not."""
    cells = [text for text in control.row[:6] if text != control.label]
    cells = [text for text in cells if not is_an_action(text)] or cells
    cells = [text for text in cells if text not in idle] or cells
    return " | ".join(map(redact, cells)) or redact(control.section or "")


def idle_cells(namesakes: Sequence[Control], labels: Collection[str]) -> frozenset[str]:
    """The `labels` of other controls that stand beside all of them or recur in a column with no heading."""
    beside_all = set(namesakes[0].row).intersection(*(each.row for each in namesakes))
    headed = (zip(each.columns, each.row, strict=False) for each in namesakes if any(each.columns))
    unheaded = Counter(cell for row in headed for heading, cell in row if not heading)
    recurring = {cell for cell, count in unheaded.items() if count > 1}
    return frozenset(each for each in beside_all | recurring if each in labels)


def first_cell(control: Control) -> str:
    return next((text for text in control.row if text != control.label), "")


def key_for(option: Option, place: str, redact: Redactor) -> str:
    parts: list[str] = [option.operation]
    if control := option.control:
        parts.append(_slug(redact(name_of(control)), 32) or control.role)
        parts.append(_slug(place, 28))
    if option.to:
        parts += [_slug(_SIDES[option.direction], 8), _slug(redact(name_of(option.to)), 32)]
    elif option.direction:
        parts.append(option.direction)
    if option.scrollable:
        parts.append(_slug(redact(option.scrollable.label), 20))
    if option.operation in ("select", "search", "key", "visit", "modified_tap", "switch_tab", "drop_file"):
        parts.append(_slug(redact(option.text or ""), 24))
    return "_".join(filter(None, parts))


def shown_text(option: Option, inputs: Inputs, redact: Redactor) -> str:
    """The option's text as it may be shown. What goes into a password field is a secret, wherever it came from."""
    template = option.text or ""
    if option.control and option.control.secret and not set(names_in(template)) & set(inputs.secrets):
        return HIDDEN
    return redact(inputs.shown(template))


def sentence_for(option: Option, repeated: bool, inputs: Inputs, redact: Redactor, idle: Collection[str] = ()) -> str:
    text = None if option.text is None else f'"{shorten(shown_text(option, inputs, redact), 200)}"'
    control = option.control
    sentence = OPERATIONS[option.operation].sentence
    to = _destination(option, redact)
    if control is None and sentence and not option.direction:
        return sentence.format(text=text, in_it="", to=to).strip()
    if control is None:
        label = redact(option.scrollable.label) if option.scrollable else ""
        if option.operation == "search":
            return f"Scroll through {label or 'the list'} to find {text or 'a row'}"
        return f"{option.operation.capitalize()} {option.direction}{f' in {label}' if label else ''}"

    name, noun = shorten(redact(name_of(control)), 80), _NOUNS.get(control.role, control.role)
    it = f'the "{name}" {noun}' if name else f"the unnamed {noun}"
    if place := repeated and place_of(control, redact, idle):
        it += f' in "{shorten(place, 100)}"'
    if control.locators:
        it += f" ({shorten(inputs.shown(control.locators[0]), 100)})"
    match option.operation:
        case "fill" if text is None:
            return f"Replace the text of {it}" if control.value else f"Type into {it}"
        case "insert":
            return f"Type {text or 'more'} {_WITHIN_A_TEXT[option.direction]} {it}"
        case "toggle" if control.role == "checkbox":
            return f"{'Untick' if control.checked else 'Tick'} {it}"
        case "toggle":
            return f"Choose {it}" if control.role == "radio" else f"Turn {'off' if control.checked else 'on'} {it}"
    text = text or "a file (none is given)"
    return sentence.format(it=it, in_it=f"in {it}", text=text, direction=option.direction, to=to)


def _destination(option: Option, redact: Redactor) -> str:
    if option.to is None:
        return ""
    name, place = (shorten(each, 80) for each in (redact(name_of(option.to)), place_of(option.to, redact)))
    return f'{_SIDES[option.direction]} "{name}"' + (f' in "{place}"' if place and place != name else "")
