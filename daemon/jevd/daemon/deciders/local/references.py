"""The ways to read a phrase as a control: "Save", "the 2nd textbox", "Delete next to Chen Wei", "the user bob"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from jevd.daemon.deciders.local.masking import TOKEN, is_token
from jevd.daemon.deciders.local.vocabulary import (
    ACTIONS,
    NAMED,
    RECORD_NOUNS,
    holds_words,
    pattern,
    splits,
    whole,
    without_article,
)

# What people call each kind of control. A page, a row and a section are no roles, but are asked for in the same way.
_KINDS = {
    "radio": r"radio(?: ?button| option)?",
    "checkbox": r"check ?box(?:es)?|tick ?box(?:es)?|switch|toggle|flag",
    "box": r"box(?:es)?",
    "textarea": r"text ?areas?",
    "control": r"control|widget|element",
    "textfield": r"(?:input |text ?){0,2}(?:fields?|box(?:es)?|inputs?)|(?:search )?bar|slider|spinner",
    "dropdown": r"drop-? ?down(?: list| menu)?|select(?: box)?|combo ?box|picker|(?:scroll )?list ?box|scroll list",
    "button": r"buttons?|btn",
    "icon": r"icon(?: button)?|symbol",
    "link": r"(?:hyper)?links?",
    "tab": r"tabs?",
    "option": r"option|suggestion|choice|menu item|chip",
    "menu": r"(?:sub)?menu",
    "section": r"section|panel|accordion",
    "page": r"page|screen|list|view|area|table|filter|form|overview",
    "row": r"row|(?:search )?result|item|entry|record|todo|task|card|one",
}
_KIND = "|".join(_KINDS.values())
_ASIDE = (
    r"^(?:only|just) |(?: (?:below|above|again|once more|instead|only|too|as well))+$| \((?-i:[a-z])[^()]*\)$|"
    r" (?:in|on|from) the (?:(?:left|right|filter) )*(?:side ?bar|filters?)(?: on the (?:left|right))?$|"
    r"(?<=the )(?-i:big|red|green|blue) (?=\S.* button$)"
)
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_ORDINAL = rf"{'|'.join(_ORDINALS)}|last|\d{{1,4}}(?:st|nd|rd|th)"
_IN_ROW = (
    r" (?:(?:in|on|of|for|from) (?:the )?(?:row|card|line|item|entry) "
    r"(?:with|containing|for|of|named|that (?:has|says|contains|shows))|next to|beside|alongside) "
)
_IN = r" (?:in|on|for|of|from|under|inside|within|at|near|by|belonging to) "
_ANYWHERE = (
    r"(?:the )?(?:(?:top|bottom|left|right|main|side|confirmation|next)[- ]?)*"
    r"(?:top|bottom|left|right|page|screen|form|list|table|results?|menu|bar|nav\w*|header|footer|toolbar|corner|dialog|"
    r"pop-?up|modal|drop-?down|suggestions|options)?(?: box| bar)?(?: (?:of the page|below|above|that \w+))?"
)
# With one of these before it, a name is not the record that is meant: "the row after Bob".
_NO_NOUNS = (
    r"and|or|not|but|except|besides?|other|than|without|after|before|above|below|like|all|every\w*|any\w*|"
    r"(?<!-)(?:on|in|for|of|from|under|near|next)(?!-)"
)
_PURPOSE = (
    rf"(.+?) (?:in order )?to (?-i:(?:{ACTIONS}|open|mark|see|view|show|get|make|log|sign|search))(?:(?! and )[\w ])*"
)


@dataclass(frozen=True)
class Reference:
    name: str = ""  # "" for any control of that kind
    kind: str = ""
    place: str = ""  # the record or section that it belongs to
    in_row: bool = False  # the place can only be its row
    ordinal: int | None = None  # an index
    every: bool = False
    is_record: bool = False
    noun: str = ""  # the "user" of "the user bob"
    noun_is_sure: bool = False  # the wording shows that the noun is no part of the name


@lru_cache(maxsize=1024)
def references(phrase: str) -> tuple[Reference, ...]:
    """The most literal reading comes first."""
    phrase = phrase.strip()
    plain = pattern(_ASIDE).sub("", phrase)
    phrases = dict.fromkeys([phrase, plain, *([found[1]] if (found := whole(_PURPOSE, plain)) else [])])
    read = [
        replace(reference, place=place, in_row=in_row, ordinal=reference.ordinal if ordinal is None else ordinal)
        for each in phrases
        for head, place, in_row, ordinal in _placings(each)
        for reference in _namings(head)
        if not (place and reference.noun)
    ]
    return tuple(dict.fromkeys(read))


def records(phrase: str) -> Iterator[Reference]:
    """The ways to read the phrase as a record's name, with or without a word for what it is."""
    bare = without_article(pattern(_ASIDE).sub("", phrase))
    for name in dict.fromkeys((phrase, bare)):
        yield Reference(name, is_record=True)
    bare = pattern(r"^(?:new|existing) (?=(?-i:[a-z]))").sub("", bare)
    noun = r"(?-i:[a-z][a-z-]*(?: [a-z-]+){0,2}?)"
    found = whole(rf"({noun}) (?:(?P<named>{NAMED}|number)|by|from|for|of|with|containing):? (?P<name>.+)", bare)
    if found and _may_be_a_noun(found[1]):
        yield Reference(found["name"], is_record=True, noun=found[1], noun_is_sure=bool(found["named"]))
        if found[1] in ("row", "line", "entry", "record"):
            yield from (each for each in records(found["name"]) if each.noun)
    if found := whole(r"(.+)['’]s? ([\w ]+)", bare):
        yield Reference(found[1], is_record=True, noun=found[2])
    before = [(name, noun) for noun, name in splits(":? ", bare, most=2)]
    for name, word in before + splits(" ", bare, most=20)[-2:]:
        if _may_be_a_noun(word) and not name.endswith((",", " and", " on", " in", " for", " of", " from")):
            leads = (name, word) in before
            marked = (is_token(name) and (leads or bare != phrase)) or (leads and bool(whole(r"#?\S*\d\S*", name)))
            yield Reference(name, is_record=True, noun=word, noun_is_sure=marked and word.islower())


def _may_be_a_noun(text: str) -> bool:
    return bool(whole(r"[a-z -]+", text)) and not holds_words(_NO_NOUNS, text) and not whole(ACTIONS, text.split()[0])


def _placings(phrase: str) -> Iterator[tuple[str, str, bool, int | None]]:
    yield phrase, "", False, None
    if in_rows := splits(_IN_ROW, phrase):
        yield from ((head, place, True, None) for head, place in in_rows)
        return
    if found := whole(
        rf"(?:the )?(?:{RECORD_NOUNS}) (?:with|whose) (?:the )?e-?mail(?: address)?(?: is)? (\S+)", phrase
    ):
        yield "row", found[1], True, None
    for head, place in splits(_IN, phrase):
        if found := whole(rf"{_ANYWHERE}( (?:{NAMED}) .+)?", place):
            yield head + (found[1] or ""), "", False, None
        elif found := whole(rf"(?:the )?({_ORDINAL}) (?:{_KINDS['row']})|row (\d{{1,4}})", place):
            yield head, "", True, _index(found[1] or found[2])
        elif found := whole(r"(.+?)(?:['’]s)? (?:row|card|line)", place):
            yield head, found[1], True, None
        else:
            yield head, place, False, None
    yield from ((head, place, False, None) for place, head in splits(r"['’]s ", phrase))


def _namings(head: str) -> Iterator[Reference]:
    yield Reference(head)
    bare, ordinal, every = without_article(head), None, False
    yield Reference(bare)
    if found := whole(rf"({_ORDINAL}) (.+)", bare):
        ordinal, bare = _index(found[1]), found[2]
        yield Reference(bare, ordinal=ordinal)
    elif found := whole(r"(?:both|all|each|every)(?: of)?(?: the)? (.+)", bare):
        every, bare = True, found[1]
    shapes = (
        rf"(?P<kind>{_KIND})(?P<name>)",
        rf"(?P<name>.+?) (?P<kind>{_KIND})",
        rf"(?P<kind>{_KIND}) (?:(?:{NAMED}|marked|reading):? )?(?P<name>.+)",
        rf"(?P<kind>{_KIND})[\w ]* the (?P<name>{TOKEN}) (?:icon|symbol)",
    )
    for found in filter(None, (whole(shape, bare) for shape in shapes)):
        kind = kind_called(found["kind"])
        any_will_do = ordinal is None and head.startswith(("a ", "an ", "any "))
        yield Reference(
            found["name"], kind, ordinal=0 if any_will_do else ordinal, every=every, is_record=kind == "row"
        )
    if not every:
        yield from (replace(each, ordinal=ordinal) for each in records(head if ordinal is None else bare) if each.noun)


def kind_called(word: str) -> str:
    return next((kind for kind, words in _KINDS.items() if whole(words, word)), "")


def _index(ordinal: str) -> int:
    ordinal = ordinal.casefold()
    if ordinal in _ORDINALS:
        return _ORDINALS.index(ordinal)
    return -1 if ordinal == "last" else max(int(ordinal.rstrip("stndrh")), 1) - 1
