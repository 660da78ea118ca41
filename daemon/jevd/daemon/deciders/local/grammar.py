"""From the words of one clause to what it asks for."""

import re
from collections.abc import Callable
from typing import cast

from jevd.daemon.core.forbidden import NEGATION
from jevd.daemon.deciders.local import intents as to
from jevd.daemon.deciders.local import pairs
from jevd.daemon.deciders.local.doubts import without_doubts
from jevd.daemon.deciders.local.intents import Intent
from jevd.daemon.deciders.local.masking import TOKEN, has_token
from jevd.daemon.deciders.local.rewording import plain_clauses
from jevd.daemon.deciders.local.vocabulary import (
    ACTIONS,
    CHOOSE,
    CLICK,
    FILL,
    NAMED,
    OPEN,
    PRONOUN,
    RECORD_NOUNS,
    SET,
    SEVERAL,
    SIGN_IN,
    TICK,
    TYPE,
    UNTICK,
    holds_words,
    pattern,
    singular,
    splits,
    whole,
)
from jevd.protocol.literals import Direction, Operation

_REASONING = (
    r"that (?:starts|begins|ends) with|because|unless|so that|if (?:it|there|the|you|an?|needed|necessary)|"
    r"(?:all|every\w*|each)(?: \w+)? (?:except|but|besides|apart from|other than)|(?:before|after) (?:\w+ing|you)|"
    r"(?-i:the (?:cheapest|shortest|longest|largest|smallest|biggest|highest|lowest|greatest|best|most|least))"
)
_ON = r"ticked|checked|on|enabled|selected|done|completed?|finished"
_OFF = r"un-?ticked|un-?checked|off|disabled|unselected|undone|incomplete|active|not (?:done|completed?|ticked|checked)"
_ENSURE = r"(?:make sure|ensure)(?: that)?"
_ASKED = r"(?:(?P<if>if)|when|once) (?:asked|prompted|it asks)"
_QUESTION = r"dialog(?: box)?|pop-?up|prompt|alert|modal|confirmation(?: \w+)?|warning|question"
_SHOWN = r"appears?|to (?:appear|show(?: up)?|be (?:shown|visible))|is (?:shown|visible|displayed|there)|shows(?: up)?"
_DIRECTION = r"(?:to the )?(?P<direction>up|down|left|right)"
_FROM = r" (?:for|from|in|as|under|on|within|with|using) "

Reading = Intent | list[Intent] | None


def _tap(found: re.Match[str], gesture: Operation = "tap") -> to.Tap:
    return to.Tap(found["it"], gesture)


def _choose(found: re.Match[str]) -> to.Choose:
    phrase = found["it"]
    ways = [(field, value) for value, field in splits(_FROM, phrase)] + splits(": ", phrase)
    return to.Choose(phrase, tuple(ways))


def _set(found: re.Match[str]) -> Reading:
    if not splits(pairs.TO, found["it"]):
        return to.Do(found["verb"], found["it"]) if whole(ACTIONS, found["verb"]) else None
    return pairs.field_first(found["it"])


def _fill(found: re.Match[str]) -> Reading:
    if form := whole(r"the form(?: with|:) (.+)", found["it"]):
        return [pairs.attribute(each) for each in re.split(r",? and |, ", form[1])]
    readings = [each(found["it"]) for each in (pairs.field_first, pairs.value_first)]
    fills = [each for each in readings if isinstance(each, to.Fill)]
    ways = tuple(pair for each in fills for pair in each.pairs if pair[0])
    return to.Fill(ways, fills[-1].guessed) if fills else readings[-1]


def _create(found: re.Match[str]) -> Reading:
    what, attributes = found["it"], []
    several = whole(rf"{SEVERAL}(?P<named>:| (?:{NAMED}):?)? (?!(?:to|from|for|in|with) )(?P<name>.+)", what)
    # In "add apples and pears", the plural is part of what is added.
    if several and (several["named"] or whole(rf"(?:{RECORD_NOUNS})s", several["plural"]) or not what.islower()):
        what = f"a {singular(several['plural'])} named {several['name']}"
    if split := whole(r"((?-i:[a-z]).*?),? with (?!(?:the )?(?:name|title|text) (?!.* and ))((?-i:[a-z]).*)", what):
        what, attributes = split[1], [pairs.attribute(each) for each in re.split(r",? and |, ", split[2])]
    if has_token(what) and not whole(rf"[\w :-]*{TOKEN}(?: [\w -]+)?|.*(?:{NAMED}) \S+|\S*{TOKEN}\S*|.+ {TOKEN}", what):
        return None
    if whole(rf".*{TOKEN}.* (?:for|at|from) .*{TOKEN}.*", what):
        return None
    return [to.Create(found["verb"], what), *attributes]


def _search(found: re.Match[str]) -> to.Search:
    text = found["it"]
    return to.Search(text, tuple((field, value) for value, field in splits(r" (?:in|using|with) ", text)))


def _filter(found: re.Match[str]) -> to.Filter:
    phrase = pattern(r"^(?:(?:show|see|only|just|the) )+| (?:ones|items|only)$").sub("", found["it"])
    ways = splits(r" ?(?:[:=]|->|→) ?| (?:is|of|equals|set to|to) ", phrase) or list(pairs.by_words(phrase))
    ways += [(field, value) for value, field in splits(r" (?:under|for|in) ", phrase) + splits(" ", phrase)[-1:]]
    return to.Filter(phrase, tuple(ways))


def _use(found: re.Match[str]) -> Reading:
    return _read(f"{found['it']} in {found['field']}")


def _mark(found: re.Match[str]) -> to.Toggle:
    return to.Toggle(found["state"], True, "mark as", within="" if whole(PRONOUN, found["it"]) else found["it"])


def _direction(found: re.Match[str]) -> Direction:
    return cast(Direction, found["direction"].lower())


def _message(found: re.Match[str], recipient: bool) -> Reading:
    record = "" if whole(r"|it|them|him|her|(?:that|this|the) \w+", found["record"] or "") else found["record"]
    return [to.Do(found["verb"], record), to.Compose(found["it"], recipient), to.Commit()]


# The first rule that fits the whole clause decides.
_RULES: tuple[tuple[str, Callable[[re.Match[str]], Reading]], ...] = (
    (
        rf"(?:{NEGATION}|without|not) .+|leave .+ (?:alone|unchanged|untouched|as (?:it )?is)",
        lambda _: to.Nothing(True),
    ),
    (rf"(?:{CHOOSE}|{TICK}) (?:nothing|none of \w+)", lambda _: to.Nothing()),
    (rf"(?:{SIGN_IN}):? (?P<it>.+)", lambda found: pairs.credentials(found["it"])),
    (
        r"(?:change|update) (?:my|the|your)(?: own)? password from (?P<old>\S+) to (?P<new>\S+)",
        lambda found: to.ChangePassword(found["old"], found["new"]),
    ),
    (rf"(?P<verb>{SIGN_IN})", lambda found: to.Do(found["verb"])),
    (
        rf"(?:{CLICK}|submit with|confirm with) (?:the )?(?:enter|(?-i:return)|return key)(?: key)?"
        r"(?: (?:in|on) (?P<it>.+)| to [\w ]+)?|enter",
        lambda found: to.PressEnter(found["it"] or ""),
    ),
    (
        rf"(?:{_ASKED},? )?(?:confirm(?: it| that| this| (?:the )?(?:\w+ion|delete|removal|change|{_QUESTION}))?|"
        rf"(?:accept|ok|approve) the (?:{_QUESTION})|(?:say|answer) yes)"
        rf"(?: (?:on|in) the [\w ]+| with yes| (?:(?P<only>if)|when|once) (?:asked|prompted|it asks))?",
        lambda found: to.Answer(True, optional=bool(found["if"] or found["only"])),
    ),
    (
        rf"(?:close|dismiss|cancel|decline|reject) the (?:{_QUESTION})|(?:say|answer) no|"
        rf"(?:cancel|decline) (?:{_ASKED}|(?:at|on|in) the (?:{_QUESTION}))",
        lambda _: to.Answer(False),
    ),
    (r"(?:go|navigate) back(?: (?:a|one) \w+| to the previous \w+)?", lambda _: to.Move("back")),
    (
        r"wait(?: a \w+| (?:for )?\d+ ?\w+| (?:for|until) (?:it|the \w+) (?:to load|loads|has loaded|to finish))?",
        lambda _: to.Move("wait"),
    ),
    (r"(?:expect|see|get|you should see) (?:an|the) error(?: message)?", lambda _: to.See("")),
    (
        rf"(?:keep|leave|mark|turn|switch|toggle|{_ENSURE}) (?!on |off )"
        rf"(?P<it>.+?) (?:as |is |stays )?(?:(?P<off>{_OFF})|{_ON})",
        lambda found: to.Toggle(found["it"], not found["off"], found[0].split()[0]),
    ),
    (
        rf"(?:wait (?:for|until)|(?:verify|assert|expect|check|confirm|{_ENSURE})(?: that)?"
        r"(?: you(?: can)? see| to see| (?:it|the \w+) (?:says|shows|contains))|(?:you should )?see|"
        rf"verify(?: that)?|expect|(?:check|confirm) that|{_ENSURE}) (?:the (?:text|message|error) )?"
        rf"(?P<it>.+?)(?: (?:{_SHOWN}))?",
        lambda found: (
            to.Unknown("is a check, which belongs in `expect`")
            if holds_words("is|are|was|were|has|have|no|not", found["it"])
            else to.See(found["it"])
        ),
    ),
    (
        r"scroll(?: (?:down|up))?(?: all the way)? to the (?:(?P<top>top)|bottom|end)(?: of .+)?",
        lambda found: to.Move("scroll", "up" if found["top"] else "down", to_the_end=True),
    ),
    (rf"scroll {_DIRECTION}(?: a \w+)?", lambda found: to.Move("scroll", _direction(found))),
    (r"scroll(?: down| up)? (?:to|until you (?:see|find)) (?P<it>.+)", lambda found: to.See(found["it"])),
    (rf"swipe {_DIRECTION}", lambda found: to.Move("swipe", _direction(found))),
    (rf"swipe {_DIRECTION} on (?P<it>.+)", lambda found: to.Tap(found["it"], "swipe", _direction(found))),
    (rf"swipe (?P<it>.+?) {_DIRECTION}", lambda found: to.Tap(found["it"], "swipe", _direction(found))),
    (r"swipe (?P<it>.+?)(?: away)?", lambda found: to.Tap(found["it"], "swipe", "left")),
    (r"double[- ]?(?:click|tap)(?: on)? (?P<it>.+)", lambda found: _tap(found, "double_tap")),
    (r"(?:long[- ]?(?:press|tap|click)|hold(?: down)?)(?: on)? (?P<it>.+)", lambda found: _tap(found, "long_press")),
    (r"(?:hover(?: over| on)?|mouse ?over|point at) (?P<it>.+)", lambda found: _tap(found, "hover")),
    (rf"(?:{CLICK}|focus)(?: on| in| into| inside)?:? (?P<it>.+)", _tap),
    (r"collapse (?P<it>.+)", _tap),
    (r"filter(?: \w+| the \w+(?: list)?)?? (?:by|to|on|for):? (?P<it>.+)", _filter),
    (r"(?:mark|flag) (?P<it>.+) as (?:an? )?(?P<state>.+)", _mark),
    (rf"(?:{OPEN}|expand):? (?P<it>.+)", lambda it: to.Tap(it["it"], opens=True)),
    (r"(?:run|apply|use|perform) the (?:(?P<it>.+) action|action (?P<after>.+))", lambda found: _run(found)),
    (rf"(?:{CHOOSE}):? (?P<it>.+)", _choose),
    (rf"(?P<verb>{UNTICK}) (?P<it>.+)", lambda found: to.Toggle(found["it"], False, found["verb"])),
    (r"check ?out", lambda found: to.Do(found[0])),
    (rf"(?P<verb>{TICK}|complete) (?P<it>.+)", lambda found: to.Toggle(found["it"], True, found["verb"])),
    (r"(?:toggle|flip) (?P<it>.+)", lambda found: to.Toggle(found["it"], None)),
    (r"(?:clear|remove) (?P<it>the .*(?:check ?box|tick)(?: .+)?)", lambda found: to.Toggle(found["it"], False)),
    (r"(?:clear|empty|erase|wipe|blank)(?: out)? (?P<it>.+)", lambda found: to.Fill(((found["it"], ""),))),
    (r"leave (?P<it>.+) (?:blank|empty)", lambda found: to.Fill(((found["it"], ""),))),
    (
        r"rename (?P<it>.+)",
        lambda found: to.Rename(tuple(ways)) if (ways := splits(" (?:to|as) ", found["it"])) else None,
    ),
    (r"(?:name|call) it (?P<it>.+)", lambda found: to.Rename((("it", found["it"]),))),
    (
        r"search (?:in |the )*(?P<field>[\w ]+?) for (?P<it>.+)",
        lambda found: to.Search(found["it"], ((found["field"], found["it"]),)),
    ),
    (r"(?:search(?: for)?|look up|do a search for):? (?P<it>.+)", _search),
    (r"(?:find|locate|look for) (?P<it>.+)", lambda found: to.Find(found["it"])),
    (
        r"(?:attach|upload) (?:the file )?(?P<it>.+)",
        lambda found: to.Upload(
            (*((b, a) for a, b in splits(rf"{pairs.INTO}| (?:with|using|via) ", found["it"])), ("", found["it"]))
        ),
    ),
    (
        r"(?P<verb>reply)(?: to (?P<record>.+?))? (?:with|saying)(?: the (?:text|message|words))?:? (?P<it>.+)",
        lambda found: _message(found, recipient=False),
    ),
    (r"(?P<verb>forward)(?: (?P<record>.+?))? to (?P<it>.+)", lambda found: _message(found, recipient=True)),
    (rf"(?:{FILL}):? (?P<it>.+)", _fill),
    (rf"(?:{TYPE}):? (?P<it>.+)", lambda found: pairs.value_first(found["it"])),
    (r"use (?P<field>.+?) to (?P<it>(?:type|enter|search for|select|choose) .+)", _use),
    (r"use (?P<it>.+ (?:as|for) .+)", lambda found: pairs.value_first(found["it"])),
    (rf"(?P<verb>{SET}):? (?P<it>.+)", _set),
    (r"(?P<verb>add|create|make(?= an? )):? (?P<it>.+)", _create),
    (r"(?:submit|send)(?: it| the form| the search)|submit|search", lambda _: to.Commit()),
    (r"(?P<verb>grant|unassign|report(?! that )) (?P<it>.+)", lambda found: to.Do(found["verb"], found["it"])),
    (r"(?P<verb>move) (?P<it>.+ to .+)", lambda found: to.Do(found["verb"], found["it"])),
    (rf"(?P<verb>{ACTIONS})(?: (?P<it>.+))?", lambda found: to.Do(found["verb"], found["it"] or "")),
    (r"(?P<field>[\w -]{1,40}?) ?[:=] (?P<it>.+)", lambda found: to.Fill(((found["field"], found["it"]),))),
)


def _run(found: re.Match[str]) -> to.Do:
    verb, _, rest = (found["it"] or found["after"]).partition(" ")
    return to.Do(verb, rest)


def intents_of(clause: str) -> list[Intent]:
    """Most clauses are one intent. "Add a user with…" and "reply with…" are several."""
    return [without_doubts(intent, plain) for plain in plain_clauses(clause) for intent in _read(plain)]


def _read(clause: str) -> list[Intent]:
    if pattern(rf"\b(?:{_REASONING})\b").search(clause) and not whole(rf"(?:{NEGATION}) .+", clause):
        return [to.Unknown("asks for a judgement (if those words are a name or a text, put them in quotes)")]
    for source, read in _RULES:
        if found := whole(source, clause):
            reading = read(found) or to.Unknown()
            return reading if isinstance(reading, list) else [reading]
    return [to.Unknown()]
