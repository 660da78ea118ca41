"""How well a name fits a label, a key or the text of a row. A control goes by its words; a record by its exact name."""

import re

from jevd.daemon.core.memo import by_text
from jevd.daemon.core.words import squeeze, stem, words
from jevd.daemon.deciders.local.vocabulary import ACTIONS, CHANGES_MEANING, CHOOSE, starts

EXACT = 1.0
SAME_WORDS = 0.96
SAME_STEMS = 0.9
PART = 0.86  # a record's name, set off within a longer text
MORE_WORDS = 0.82
KEY = 0.79
MORE_STEMS = 0.76
OTHER_NAME = 0.74
IN_KEY = 0.72

_SLIGHT = frozenset(("a", "an", "the", "my", "your", "our", "this"))
_KEY_NOISE = frozenset(("btn", "button", "field", "input", "link", "id", "txt", "icon", "box", "checkbox"))
_SETS_OFF = re.compile(r"\s[-–—/]\s|[·•|()\[\]“”\"\n]|:\s")


@by_text
def fold(text: str) -> str:
    return squeeze(text).casefold().replace("’", "'")


@by_text
def telling_words(text: str) -> tuple[str, ...]:
    """Unlike `stems`, this keeps the "in" of "Sign in"."""
    return tuple(word for word in words(text) if word not in _SLIGHT) or words(text)


@by_text
def telling_stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, telling_words(text)))


def label_fit(name: str, label: str, *, is_field: bool = False) -> float:
    if squeeze(name) == squeeze(label):
        return EXACT
    wanted, shown = telling_words(name), telling_words(label)
    if not wanted or not shown:
        return 0
    if wanted == shown or ("".join(wanted) == "".join(shown) and "".join(wanted).isalpha()):
        return SAME_WORDS
    if tuple(map(stem, wanted)) == tuple(map(stem, shown)):
        # "Completed" is a filter and "Complete" a button, but "Group" may well mean "Groups".
        return (
            SAME_STEMS
            if all(a.rstrip("es") == b.rstrip("es") for a, b in zip(wanted, shown, strict=True))
            else MORE_STEMS
        )
    if not telling_stems(name) <= telling_stems(label) or not _only_adds_words(name, label, is_field):
        return 0
    return MORE_WORDS if set(wanted) <= set(shown) else MORE_STEMS


def is_same(name: str, label: str) -> bool:
    return label_fit(name, label) >= SAME_WORDS


def _only_adds_words(name: str, label: str, is_field: bool) -> bool:
    """Whether the longer label is still the same control: "Save now" is; "Don't save" and "Bob Baker" are not."""
    wanted = telling_stems(name)
    added = [word for word in telling_words(label) if stem(word) not in wanted]
    if len(added) > 6 or (not is_field and CHANGES_MEANING.intersection(added)):
        return False
    if any(map(str.isdigit, "".join(wanted))) and any(map(str.isdigit, "".join(added))):
        return False
    if is_field:
        return True
    if starts(f"{ACTIONS}|{CHOOSE}", name):
        return not {"all", "everything"}.intersection(added)
    if any(
        len(words(chunk)) > 1 and 0 < len(telling_stems(chunk) & wanted) < len(words(chunk)) for chunk in label.split()
    ):
        return False  # bob@example.com, Guinea-Bissau
    capitals = [word.casefold() in added for word in re.findall(r"\w+", label) if word.istitle() and word != "I"]
    is_proper_name = len(name.split()) > 1 and name.istitle()
    return not any(capitals if is_proper_name or not label[0].isupper() else capitals[1:])


def key_fit(name: str, key: str, label: str) -> float:
    wanted, known = telling_words(name), tuple(word for word in words(key) if word not in _KEY_NOISE)
    if not wanted or CHANGES_MEANING.intersection(words(label)).difference(wanted):
        return 0
    if "".join(wanted) in ("".join(known), "".join(words(key))):
        return KEY
    # The key of a bare icon is all that there is to go by.
    return IN_KEY if not words(label) and set(wanted) <= set(known) else 0


def record_fit(name: str, text: str) -> float:
    """bob is not bobby, Bob Baker or bob@example.com. 5198 is "Order 5198"."""
    wanted, shown = fold(name), fold(text)
    if not wanted or wanted not in shown:
        return 0
    if wanted == shown:
        return EXACT if squeeze(name) == squeeze(text) else SAME_WORDS
    if any(wanted == part.strip().lstrip("#@") for part in _SETS_OFF.split(shown)):
        return PART
    is_identifier = any(map(str.isdigit, wanted)) or "@" in wanted
    stands_alone = rf"(?<![^\s#]){re.escape(wanted)}(?=[,.;:]?(?:\s|$))"
    return PART if is_identifier and re.search(stands_alone, shown) else 0
