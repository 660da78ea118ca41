"""Text without quotes that may have swallowed a remark or a step. Typing it could write rubbish, so the run stops."""

import re
from dataclasses import replace

from rapidfuzz.distance import OSA

from jevd.daemon.core.screen import name_of
from jevd.daemon.core.words import FILLERS
from jevd.daemon.deciders.local import intents as to
from jevd.daemon.deciders.local.dates import DATE_TYPES
from jevd.daemon.deciders.local.masking import QUOTATION, TOKEN
from jevd.daemon.deciders.local.vocabulary import LIST_JOINT, NAMED, holds_words, pattern, splits, whole
from jevd.protocol.screen import Control

UNCLEAR_END = "does not show where its text ends (put the text in quotes)"

_REMARK = (
    r" (?:instead of|rather than|without any|with no|except|twice|as well|and nothing|and no other|"
    r"(?:in|on|into) the (?:\w+ )?(?:form|field|box|page|dialog)|(?:so|such) (?:it|he|she|they))\b|"
    r" \((?:not|was|instead|e\.g|i\.e)\b| \((?-i:[a-z])\S* [^()]*\)$|"
    r"(?<! to) (?-i:save|submit)$| (?-i:(?:click|press|hit) [A-Z])"
)
# Names seldom hold these, and a sentence that goes on past its value nearly always does.
_GOES_ON = (
    r"(?-i: (?:or|for|in|on|at|to|by|as|under|from|with|without|while|when|once|using|via|so|because|which|that|if|"
    r"is|instead|too|also|again|now|here|there|him|her|it|them|before|after|until|not)\b(?!-)|(?:,| and) [a-z]+ing\b)"
)
_PROSE = r"notes?|message|comments?|description|subject|title|text|reason|details|body|search|query|street|to-?do|task"
_COMMON_STEPS = ("save", "submit", "click", "press", "tick", "untick", "uncheck", "choose", "select", "confirm")


def without_doubts(intent: to.Intent, clause: str) -> to.Intent:
    """The intent, less the readings that would type such text."""
    match intent:
        case to.Fill(pairs, guessed):
            sure, guessed = _sure(pairs, clause), _sure(guessed, clause)
            return replace(intent, pairs=sure, guessed=guessed) if sure or (guessed and not pairs) else _unclear()
        case to.Rename(pairs):
            return to.Rename(sure) if (sure := _sure(pairs, clause)) else _unclear()
        case to.Create(_, what) if named := whole(rf".*? (?:{NAMED}):? (.+)", what):
            name = pattern(r" (?:to|in|on) (?:the|my) (?:\S+ )?list$").sub("", named[1])
            return _unclear() if is_doubtful(name) else intent
    return intent


def _unclear() -> to.Unknown:
    return to.Unknown(UNCLEAR_END)


def _sure(pairs: to.Pairs, clause: str) -> to.Pairs:
    """Text that a later word of its clause closes, as "into" does, has a clear end."""
    return tuple(
        (field, text)
        for field, text in pairs
        if not (is_doubtful(text) if clause.endswith(text) else _trails_a_quotation(text))
    )


def _trails_a_quotation(text: str) -> bool:
    return bool(re.match(rf"{QUOTATION},? ", text))


def is_doubtful(text: str) -> bool:
    if _trails_a_quotation(text) or pattern(_REMARK).search(text):
        return True
    return any(_looks_like_a_step(after) for _, after in splits(LIST_JOINT, text))


def runs_on(text: str, field: Control) -> bool:
    """For text that ends its clause. A field for prose or a date may hold any words."""
    takes_words = field.input_type in ("multiline", *DATE_TYPES) or holds_words(_PROSE, name_of(field))
    return not takes_words and bool(pattern(_GOES_ON).search(text))


def _looks_like_a_step(text: str) -> bool:
    """A verb that is misspelt, or an unknown one before a label: "svae", "flag Active"."""
    first = text.split()[0] if text.strip() else ""
    if not first.islower() or first in FILLERS:
        return False
    is_misspelt = any(first[0] == verb[0] and OSA.distance(first, verb) == 1 for verb in _COMMON_STEPS)
    return is_misspelt or (bool(re.match(rf"(?:[a-z]+ )+(?:[A-Z]|{TOKEN})", text)) and not holds_words("in|of", text))
