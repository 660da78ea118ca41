"""Cuts a goal into clauses.

"And" and a comma may end a clause, join the items of a list, or be part of a name or a value. What follows them
decides; where only the screen can ("Save and continue"), the clauses are cut and keep the `glue` to rejoin them.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from jevd.daemon.core.forbidden import NEGATION
from jevd.daemon.deciders.local.masking import TOKEN, is_token
from jevd.daemon.deciders.local.pairs import credentials
from jevd.daemon.deciders.local.rewording import with_items_spelled_out, with_plain_verbs
from jevd.daemon.deciders.local.vocabulary import (
    ARTICLE,
    CHOOSE,
    CLICK,
    FILL,
    HANDLING,
    NAMED,
    OPEN,
    SET,
    SEVERAL,
    SIGN_IN,
    TICK,
    TYPE,
    UNTICK,
    VERB,
    holds_words,
    pattern,
    starts,
    whole,
)

_THEN = r"(?:then|after that|afterwards|finally|lastly)"
_BOUNDARY = re.compile(
    rf"((?:[.,;]? ?\n ?|[.;] (?:and )?(?:{_THEN},? )?|,? (?:and )?{_THEN},? |,? (?:and|but|&) |, |"
    r" ?(?:->|=>|→|»|›|>) ?| (?=without \w+ing\b))(?:\d{1,2}[.)] (?=[^\W\d]))?)",
    re.IGNORECASE,
)
_BULLET = re.compile(
    r"^(?:[-*•–]|\(?\d{1,3}[.):]|step \d+[.):]?|\[ ?\])(?: |(?=[^\W\d]))", re.IGNORECASE | re.MULTILINE
)
_COURTESY = (
    r"(?:please|kindly|now|first(?:ly)?|(?-i:next)|next(?=,)|also|just|simply|and|then|finally|lastly|"
    r"after that|afterwards|(?:can|could|would|will) you|i(?: want| need| would like|'d like)(?: you)? to|"
    r"you (?:need|have) to|let['’]?s|go ahead and|"
    r"(?:be sure|make sure|remember|(?:do not|don['’]?t) forget) to|once (?:there|done|(?:logged|signed) in)|"
    r"from there|(?-i:there))"
)
_PLACE = r"in|on|under|for|from|inside|within|next to|beside|into"
_ROW = r"(?:row|card|line|item|entry) (?:with|containing|for|of|that \w+)|next to|beside"
_LISTING = rf"{CLICK}|{CHOOSE}|{TICK}|{UNTICK}|clear|complete|delete"
# These say only how to look for the target of the next clause.
_EXPLORING = (
    r"(?:(?:navigate|browse|look|go|search) through|switch between|expand) the [\w ]+?(?:\. find|,? to find) and |"
    r"(?:^|(?<=[,.;] )|(?<=\n)|(?<=and )|(?<=then ))find and (?=click|tap|open|press)"
)
EXPLORE = "explore: "
_ADDS_SEVERAL = rf"((?:add|create) {SEVERAL})(?: (?:{NAMED}))?:? (?!to |with |and ).+"
_LABELLED = r"[\w -]{1,40}? ?[:=] .+"


@dataclass
class Piece:
    text: str
    glue: str = ""  # what stood between it and the piece before, if the two may be one name
    verb: str = ""  # taken over from the clause before, for the next item of a list

    @property
    def clause(self) -> str:
        return f"{self.verb} {self.text}" if self.verb else self.text


def cut(masked: str) -> list[Piece]:
    pieces: list[Piece] = []
    place = ""
    parts = list(_parts(masked))
    for number, (boundary, written) in enumerate(parts):
        text = _without_courtesy(written)
        if not text:
            continue
        last = pieces[-1] if pieces else None
        weak = bool(whole(r",? (?:and|&) |, | ", boundary))
        following = parts[number + 1][1] if number + 1 < len(parts) else ""
        if starts(_PLACE, text) and not (last and weak and _is_open(last.clause) and not starts(VERB, following)):
            if inner := whole(
                rf"((?:{_PLACE}) .+?) ((?-i:{HANDLING}|set|check|pick|put|write|search|enable|disable) .+)", text
            ):
                pieces.append(Piece(_placed(inner[2], inner[1])))
                continue
            if starts(VERB, _without_courtesy(following)):
                place = text
                continue
        if place:
            pieces.append(Piece(_placed(text, place)))
            place = ""
        elif last is None:
            pieces.append(Piece(text))
        elif (verb := _verb_for(text, last, boundary, weak)) is None:
            last.text += boundary + written
        else:
            pieces.append(Piece(text, boundary if weak else "", verb))
    return pieces


def _parts(masked: str) -> Iterator[tuple[str, str]]:
    """Each stretch between two possible boundaries, with the boundary before it."""
    text = "\n".join(filter(None, (" ".join(line.split()) for line in masked.replace("\ufeff", "").splitlines())))
    if text.startswith(("1. ", "1) ")):
        text = re.sub(r"[.,;]? (?=\d{1,2}[.)] [^\W\d])", "\n", text)
    text = with_plain_verbs(_BULLET.sub("", with_items_spelled_out(text)))
    text = re.sub(rf"(^|\. |\n)Next, (?=(?:{VERB}) )", r"\1", text)
    text = pattern(_EXPLORING).sub(EXPLORE, text)
    text = pattern(r"\b(?:press|tap|click) and hold\b").sub("long-press", text)
    text = pattern(r"(?:[,.]? (?:please|thanks|thank you)[.!?]?|(?<!\.)\.|[;,])$").sub("", text.strip())
    if starts("(?:can|could|would|will) you", text):
        text = text.removesuffix("?")
    text = re.sub(rf"(\b(?:[Oo]pen|[Ee]dit) [^,.:]+): (?=(?:set|change|{HANDLING}) )", r"\1, ", text)
    text = re.sub(r" please(?=,| and | then )", "", text)
    text = pattern(rf"\b({TICK}|{UNTICK}|{CHOOSE}) both (?=(?-i:[A-Z])|{TOKEN}|\w+ and )").sub(r"\1 ", text)
    text = pattern(r", confirming\b").sub(", confirm", text)
    boundary, stretch, *rest = "", *_BOUNDARY.split(text)
    for between, following in zip(rest[::2], rest[1::2], strict=True):
        # "Under Terms and conditions, click…" has not reached its verb yet.
        if (
            starts(_PLACE, stretch)
            and between == " and "
            and not holds_words(HANDLING, stretch)
            and not starts(VERB, following)
        ):
            stretch += between + following
        else:
            yield boundary, stretch
            boundary, stretch = between, following
    yield boundary, stretch


def _without_courtesy(text: str) -> str:
    while found := pattern(rf"{_COURTESY}(?:,? (?=\S)|$)").match(text):
        rest = text[found.end() :]
        if not (starts(rf"{VERB}|{NEGATION}|{_COURTESY}|{_PLACE}", rest) or (not rest and text != "Next")):
            break
        text = rest
    return text.strip()


def _placed(clause: str, place: str) -> str:
    """ "In Name, type Ada" is "type Ada in Name"."""
    if whole(r"(?:on|in|from) the .*(?:page|screen|form)(?: that \w+)?", place) and not pattern(TOKEN).search(place):
        return clause
    if found := whole(rf"((?:{SET}) .+?)( to .+)", clause):
        return f"{found[1]} {place}{found[2]}"
    return f"{clause} {place}"


def _is_open(clause: str) -> bool:
    """Whether the clause ends in a value with no quotes, which may go on past an "and"."""
    takes_value = starts(rf"{TYPE}|{SET}|{FILL}|rename|search|add|create|name it|call it|reply", clause)
    return bool(takes_value) and not is_token(clause[-1]) and not whole(rf"(?:{TYPE}) .+ (?:into|in|as) .+", clause)


def _verb_for(text: str, last: Piece, boundary: str, weak: bool) -> str | None:
    """The verb that the text borrows: "" if it has its own, and None if it goes on from the last clause."""
    before = last.clause.removeprefix(EXPLORE)
    is_open, listing = _is_open(before), starts(_LISTING, before)
    inside_value = is_open and (weak or boundary == ". " or not boundary.strip(" >-=→"))
    if starts(SIGN_IN, before) and whole(r"(?:with |using )?(?:the )?(?:pass\w*|pwd|user\w*|e-?mail)\b.+", text):
        return None
    if starts(rf"{NEGATION}|without|{EXPLORE.strip()}", text) or (starts("not", text) and not inside_value):
        return ""
    if starts(NEGATION, before) and weak and not starts(VERB, text.split(" or ")[0] if text.islower() else ""):
        return "" if starts(HANDLING, text) and " or " not in text else None
    if starts(NEGATION, before) and boundary == ", " and holds_words("n?or", text):
        return None
    if inside_value and starts(TYPE, before) and " into " in text and not starts(rf"{HANDLING}|{TYPE}", text):
        return None
    if weak and starts("make sure|ensure", before) and whole(r".+ is (?:not )?[\w-]+", text) and not starts(VERB, text):
        return "make sure"
    if (verb := _pair_verb(text, before)) and not starts(rf"(?-i:{VERB})|{HANDLING}", text):
        return verb
    if boundary == ", " and whole(r"(?:add|create) (?:an? )?(?:new )?(?-i:[a-z]+)", before) and whole(_LABELLED, text):
        return "set"
    if boundary == ", " and whole(rf"(?:{CLICK})(?: on)? (?:yes|no)", before) and starts("take|keep|let", text):
        return "click"  # "No, take me back"
    if starts(VERB, text):
        named = weak and text[0].isupper() and not starts(HANDLING, text)
        if not (named and (is_open or (listing and not starts(CLICK, before)))):
            return ""
    elif whole(rf"(?-i:[a-z]+) (?:{ARTICLE}|it|them|him) .*|(?-i:[a-z]+) (?:it|them)", text) and not starts(
        "in|on|at|to|for|of|with|from|by|as|all|both", text
    ):
        return ""
    if weak and (found := whole(_ADDS_SEVERAL, before)):
        return f"{found[1]} named"
    if weak and (found := whole(rf"(add|create|delete|remove) (?:.+ )?{TOKEN}", before)) and is_token(text):
        return found[1]
    if inside_value:
        return None
    if (
        weak
        and (signs_in := starts(SIGN_IN, before))
        and credentials(before[signs_in.end() :].strip())
        and text[0].isupper()
    ):
        return "click"
    if weak:
        return listing[0] if listing and not holds_words(_ROW, before) else None
    if whole(_LABELLED, text):
        return ""
    is_a_name = " " not in text or ">" in boundary or not text[0].islower() or starts(ARTICLE, text)
    if not is_a_name or len(text.split()) > 5 or (boundary == ". " and " " in text):
        return ""
    lends = starts(rf"{OPEN}|{CHOOSE}", before)
    return lends[0] if lends and (">" in boundary or starts(OPEN, before)) else "click"


def _pair_verb(text: str, before: str) -> str | None:
    """In "set A to 1 and B to 2" the second half has the shape of the first."""
    if whole(_LABELLED, text) and whole(_LABELLED, pattern(rf"^(?:{FILL}|{SET}|{TYPE}):? ").sub("", before)):
        return None if starts(r"add|create|search|filter", before) or holds_words("to|with|into", before) else "set"
    if (verb := starts(TYPE, before)) and (not _is_open(before) or holds_words("password|user ?name|e-?mail", before)):
        shaped = rf".+ (?:into|in|as|for) .+|.+ {TOKEN}|(?:the )?password (?!\(?again|confirmation$|fields?$).+"
        return verb[0] if whole(shaped, text) else None
    if (verb := starts(rf"{SET}|{FILL}", before)) and not whole(r".+ the form(?: with|:) .+", before):
        joint = "with|in|into" if starts(FILL, before) else "to"
        return verb[0] if whole(rf"(?:\S+ ){{1,5}}(?:{joint}) .+", text) and holds_words(joint, before) else None
    return None
