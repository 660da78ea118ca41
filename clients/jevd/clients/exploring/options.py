"""A screen's options, for one who takes them singly and has texts of their own."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from jevd.clients.errors import BadSetup
from jevd.protocol.mistakes import nearest
from jevd.protocol.results import Looked, Offered

TAKE_TEXT = ("fill", "insert", "upload", "search")

_FOR_A_DECIDER = ("finish", "give_up")
_NO_TEXT = " (no text is given for it)"
_MOST_ENTRIES = 5
_MOST_CHARACTERS = 200


def to_take(looked: Looked) -> list[Offered]:
    """A long dropdown is one option, which takes its entry as text."""
    long = {each.id: each for each in looked.controls if len(each.choices) > _MOST_ENTRIES}
    options: list[Offered] = []
    keys: Counter[str] = Counter()
    folded: set[str] = set()
    for option in (each for each in looked.options if each.operation not in _FOR_A_DECIDER):
        control = long.get(option.control or "") if option.operation == "select" else None
        if control is None:
            options.append(replace(option, sentence=option.sentence.removesuffix(_NO_TEXT)))
        elif control.id not in folded:
            folded.add(control.id)
            key = "_".join(["select", *re.findall(r"\w+", control.label.lower())[:5]])
            keys[key] += 1
            key += f"_{keys[key]}" * (keys[key] > 1)
            options.append(replace(option, option=key, text=None, sentence=f'Select an entry of "{control.label}"'))
    return options


def takes_text(option: Offered) -> bool:
    return option.operation in TAKE_TEXT or (option.operation == "select" and option.text is None)


def entry_of(option: Offered, text: str | None, of_its_control: Sequence[Offered]) -> Offered:
    """The option that selects that entry now."""
    entries = {each.text: each for each in of_its_control if each.operation == "select" and each.text is not None}
    wanted = text if option.text is None else option.text
    if wanted is not None and wanted in entries:
        return entries[wanted]
    near = wanted and nearest(wanted, list(entries))
    fix = f'Did you mean "{near}"?' if near else f"It offers: {some_of(list(entries), 10 * _MOST_CHARACTERS)}"
    raise BadSetup(f"{option.option} needs an entry that is on offer and not chosen yet, as its text. {fix}")


def some_of(entries: Sequence[str], room: int = _MOST_CHARACTERS) -> str:
    kept: list[str] = []
    for entry in entries:
        if (room := room - len(entry) - 2) < 0:
            return "; ".join([*kept, f"and {len(entries) - len(kept)} more"])
        kept.append(entry)
    return "; ".join(kept)
