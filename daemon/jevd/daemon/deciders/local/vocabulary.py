"""The English of user interfaces. Upper-case strings are alternatives for a regular expression."""

import re
from collections.abc import Iterator
from functools import cache

CLICK = r"(?:left[- ]?)?click|tap|press|hit|push|follow|touch"
OPEN = (
    r"open(?: up)?|(?:go|navigate|head|browse|switch|move|jump|proceed)(?: back| over| on)? (?:to|into)|return to|"
    r"goto|visit|view|show(?: only)?|display"
)
TYPE = r"type(?: in)?|enter|input|write|put|insert|paste|key in|provide"
SET = r"set|change|update|edit|modify|replace|correct|overwrite|alter|adjust"
FILL = r"fill(?: in| out)?|populate"
CHOOSE = r"choose|select|pick"
TICK = r"tick(?: off)?|check(?: off)?|enable|activate|(?:turn|switch|toggle) on|cross off"
UNTICK = r"un-?tick|un-?check|unset|un-?select|de-?select|unmark|disable|deactivate|(?:turn|switch|toggle) off"
SIGN_IN = r"(?:log|sign)[- ]?(?:in(?:to)?|on)|authenticate"
SAVE = r"save|submit|send|apply|publish|post|confirm|finish"
# These name a step wherever they stand, even with a capital letter in the middle of a value or a list.
HANDLING = (
    rf"{CLICK}|type|enter|fill|choose|select|tick|untick|uncheck|go to|save|submit|confirm|(?:double|long)[- ]?\w+"
)
# Each of these is commonly the label of the button that does it.
ACTIONS = (
    r"save|submit|send|apply|publish|post|confirm|finish|delete|remove|discard|archive|restore|cancel|close|dismiss|"
    r"accept|agree|allow|deny|decline|reject|approve|continue|proceed|go|edit|update|modify|change|reset|refresh|retry|"
    r"undo|redo|duplicate|download|export|import|print|share|star|unstar|like|pin|unpin|flag|block|unblock|mute|start|"
    r"stop|pause|resume|play|run|claim|assign|subscribe|unsubscribe|register|sign up|(?:log|sign)[- ]?(?:out|off)|"
    r"check ?out|pay|buy|place|book|reserve|return|reply|forward|connect|disconnect|install|skip|sort|generate|"
    r"reactivate|suspend|lock|unlock|invite|revoke|reopen|add|create|clear|empty|complete|enable|disable|deactivate"
)
_OTHER_STEPS = (
    r"search|look|find|locate|filter|rename|name it|call it|mark|toggle|turn|switch|keep|leave|attach|upload|scroll|"
    r"wait|expand|collapse|focus|hover|mouse ?over|swipe|hold|verify|ensure|make|expect|assert|see|you should|"
    r"navigate|browse|use|erase|wipe|blank|answer|say"
)
# These begin a clause that takes a model. Knowing them keeps such a clause out of the value before it.
_INTENTS = (
    r"give|grant|unassign|promote|demote|tell|ask|report|get|take|let|try|drag|drop|draw|copy|move|read|count|compute|solve|"
    r"calculate|compare|repeat|re-?type|re-?enter|reload|do|if|when|unless|until|while|otherwise|it should|there should"
)
VERB = "|".join((HANDLING, OPEN, TYPE, SET, FILL, CHOOSE, TICK, UNTICK, SIGN_IN, ACTIONS, _OTHER_STEPS, _INTENTS))

GIVING = r"add|grant|assign"
TAKING = r"remove|revoke|unassign|delete"
COUNTS = r"one|two|three|four|five|six|seven|eight|nine|ten"
LIST_JOINT = r",? and |, "
# "two groups: ", "the following users ", "todos named "
SEVERAL = rf"(?:(?:the|these|following|new|{COUNTS}|\d) )*(?P<plural>(?-i:[a-z-]+[^s\s]s|[a-z]+sses))"
ARTICLE = r"the|a|an|my|your|our|this|that|its|his|her|their"
PRONOUN = r"it|them|him|her|this|that|(?:that|this) \w+|the (?:result|match)"
NAMED = r"named|called|titled|labell?ed|entitled|that says|saying|with (?:the )?(?:name|title|text|label)"
# What people call a record in any app.
RECORD_NOUNS = (
    r"row|item|record|entry|line|card|todo|to-do|task|note|account|profile|user|file|folder|result|one|e-?mail|message"
)

# A label that holds one of these does something else than a label that lacks it.
CHANGES_MEANING = frozenset(
    "add create delete remove discard erase save submit send publish pay buy place cancel close edit change reset "  # noqa: SIM905
    "clear archive approve reject accept decline disable deactivate stop undo forgot not don never without out".split()
)

# Labels that are the same control under another name.
SAME_LABELS = (
    ("log in", "sign in", "log on", "sign on"),
    ("log out", "sign out", "log off", "sign off"),
    ("close", "x", "×", "✕", "✖", "dismiss"),
    ("ok", "okay"),
)
# Verbs, and the names of icons, that ask for the same thing.
SAME_ACTIONS = (
    ("delete", "remove", "trash", "destroy", "bin"),
    ("add", "new", "create", "plus", "+"),
    ("edit", "change", "modify", "pencil"),
    ("star", "favorite", "favourite"),
    *SAME_LABELS,
)


def other_names(name: str, groups: tuple[tuple[str, ...], ...]) -> Iterator[str]:
    plain = re.sub(r"[\s-]", "", name.casefold())
    for group in groups:
        if any(plain == each.replace(" ", "") for each in group):
            yield from (each for each in group if plain != each.replace(" ", ""))


@cache
def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


def whole(source: str, text: str) -> re.Match[str] | None:
    return pattern(source).fullmatch(text)


def starts(source: str, text: str) -> re.Match[str] | None:
    """Whether the text begins with one of these, as whole words."""
    return pattern(rf"(?:{source})(?![^\s:,!])").match(text)


def holds_words(source: str, text: str) -> bool:
    return bool(pattern(rf"\b(?:{source})\b").search(text))


def without_article(text: str) -> str:
    return pattern(rf"^(?:{ARTICLE}) ").sub("", text)


def singular(noun: str) -> str:
    return pattern(r"(?:(?<=ss)|(?<=[cs]h)|(?<=x))es$|s$").sub("", pattern("ies$").sub("y", noun))


def splits(source: str, text: str, most: int = 8) -> list[tuple[str, str]]:
    """The text before and after each place where the separator stands."""
    found = [(text[: each.start()], text[each.end() :]) for each in pattern(source).finditer(text)]
    return [(before, after) for before, after in found if before and after][:most]
