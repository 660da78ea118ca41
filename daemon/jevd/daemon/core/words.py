"""Labels, keys and goals as lists of words, whatever their case or separators."""

import re
import unicodedata

from jevd.daemon.language.text import by_text

FILLERS = frozenset(
    "a an the to of in on at for with and or then my your its it this that is be as by from into any".split()  # noqa: SIM905
)

_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_PLURAL = re.compile(r"(?<=ss)es$|(?<=\w{3}[^aeiouk])ies$")  # addresses, categories; not cookies or movies
_WORD = re.compile(r"[^\W_]+")


@by_text
def words(text: str) -> tuple[str, ...]:
    """`saveButton`, `save_button` and "Save button" all give ("save", "button")."""
    return tuple(_WORD.findall(_CAMEL_HUMP.sub(" ", unicodedata.normalize("NFKC", text)).casefold()))


def stem(word: str) -> str:
    """A rough stem, under which "save", "saves" and "saving" meet."""
    word = _PLURAL.sub(lambda found: "y" if found[0] == "ies" else "", word)
    for ending in ("ing", "ed", "s"):
        if word.endswith(ending) and len(word) > len(ending) + 2 and not word.endswith("ss"):
            word = word.removesuffix(ending)
            break
    if len(word) > 3 and word[-1] == word[-2] and not word[-1].isdigit():
        word = word[:-1]
    return word.removesuffix("e") if len(word) > 3 else word


@by_text
def stems(text: str) -> frozenset[str]:
    """The stems of the words that carry meaning."""
    return frozenset(stem(word) for word in words(text) if word not in FILLERS)


def squeeze(text: str) -> str:
    """One space between words, and one spelling for each accented letter."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
