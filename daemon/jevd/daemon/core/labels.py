"""What a field's label asks for, in words that can be compared with a goal's."""

import re
from dataclasses import dataclass

from jevd.daemon.core.words import FILLERS, stem, stems, words
from jevd.daemon.language.text import by_text

_SAME = [
    (re.compile(rf"\b(?:{others})\b"), word)
    for word, others in {
        "email": "e mail|mail",
        "user": "user ?name|user ?id|log ?in(?: name)?",
        "password": "pass ?phrase|pass word|passwd|pass|pwd|pw",
        "postcode": "post(?:al)? code|zip ?code|zip",
        "phone": "telephone|mobile|tel",
        "first name": "given name|forename|firstname",
        "last name": "family name|surname|lastname",
        "city": "town",
        "quantity": "qty",
        "url": "website|web site|homepage",
        "current": "old|existing",
        "search": "query|find|look up",
    }.items()
]
_SAYS_NOTHING = stems("field box textbox input textarea enter please required optional here our us")
# These end a label without being what it asks for: an "Order number" is an order.
QUALIFIERS = stems("number no code id address line text value again confirm confirmation repeat retype")
REPEATS = stems("again confirm confirmation repeat retype verify")
_OPPOSITES = [stems(each) for each in ("first middle last", "new current", "start end", "min max", "billing shipping")]


@dataclass(frozen=True)
class Label:
    words: frozenset[str]
    heads: frozenset[str]  # what it asks for: "Order comments" asks for comments, not an order

    def contradicts(self, about: frozenset[str]) -> bool:
        return any(about & each and self.words & each and not about & self.words & each for each in _OPPOSITES)


@by_text
def terms(text: str) -> tuple[str, ...]:
    """The stems that carry meaning, in order, with one spelling for words that mean the same."""
    plain = " ".join(words(text))
    for others, word in _SAME:
        plain = others.sub(word, plain)
    return tuple(each for word in plain.split() if word not in FILLERS and (each := stem(word)) not in _SAYS_NOTHING)


@by_text
def read_label(text: str) -> Label:
    if not terms(text):
        return Label(frozenset(words(text)), frozenset(words(text)))  # such as "From" and "To"
    main = re.split(r"\s(?:of|for|to|on|in)\s|\(", text, flags=re.IGNORECASE)[0]
    heads = set()
    for part in re.split(r"\s(?:or|and)\s|[/,]", main, flags=re.IGNORECASE):
        heads.update([each for each in terms(part) if each not in QUALIFIERS][-1:])
    return Label(frozenset(terms(text)), frozenset(heads or terms(main) or terms(text)))
