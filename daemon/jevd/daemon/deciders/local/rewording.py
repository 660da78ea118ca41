"""Roundabout wordings, put as the plain clauses that the grammar reads. All text here is masked."""

import re
from collections.abc import Callable

from jevd.daemon.deciders.local.masking import TOKEN, is_token
from jevd.daemon.deciders.local.vocabulary import (
    CHOOSE,
    CLICK,
    COUNTS,
    FILL,
    LIST_JOINT,
    NAMED,
    OPEN,
    PRONOUN,
    RECORD_NOUNS,
    SET,
    SEVERAL,
    TICK,
    TYPE,
    UNTICK,
    pattern,
    singular,
    starts,
    whole,
)

_GERUNDS = {
    **{f"{verb}ing": verb for verb in ("click", "press", "tick", "untick", "check", "uncheck", "select", "enter")},
    **{f"{verb}ing": verb for verb in ("open", "fill", "clear", "turn", "confirm", "go", "pick", "search")},
    **{f"{verb[:-1]}ing": verb for verb in ("choose", "type", "toggle", "save", "change", "enable", "disable")},
    **{f"{verb}{verb[-1]}ing": verb for verb in ("tap", "set", "hit", "submit")},
}
_GERUND = "|".join(_GERUNDS)
_WHO = (
    rf"him|her|them|it|(?:the|this|that) (?:{RECORD_NOUNS}|group)(?: (?!the )\S+(?= ))??|(?!me |us |sure |an? |the )\S+"
)
_BOXES = r"(?:both |the )*(?:(?:check|tick) ?)?boxes (?:next to|beside|for|of)|the rows (?:for|of|with)"
_MOST_TIMES = 20


def with_plain_verbs(goal: str) -> str:
    """In "by ticking Active and saving", the second gerund is a clause of its own."""
    if not (first := pattern(rf" by (?:{_GERUND}) ").search(goal)):
        return goal
    rest = pattern(rf"(, | and | then )((?-i:{_GERUND}))\b").sub(
        lambda found: found[1] + _GERUNDS[found[2]], goal[first.end() :]
    )
    return goal[: first.end()] + rest


def with_items_spelled_out(goal: str) -> str:
    """The bullets under "add these todos:" are names, even those that begin with a verb."""

    def each_added(found: re.Match[str]) -> str:
        names = (line[1:].strip() for line in found["items"].strip().splitlines())
        return "\n".join(f"add a {singular(found['plural'])} named {name}" for name in names)

    heading = rf"\b(?:add|create) {SEVERAL}:"
    return pattern(rf"{heading}(?P<items>(?:\n[-*•] .+)+)").sub(each_added, goal)


def _by_doing(found: re.Match[str]) -> list[str] | None:
    """The aim is dropped, but never the record that it names."""
    verb, record, step = found["verb"], found["record"] or "", f"{_GERUNDS[found['gerund'].lower()]}{found['rest']}"
    if starts(rf"{TYPE}|{SET}|rename|add|name|call", verb) and not whole(rf"{PRONOUN}|(?:an?|the) [a-z ]+", record):
        return None
    if who := whole(rf"({_WHO}) .+", record) if whole("make|give|grant", verb) else None:
        record = who[1]
    names_none = whole(rf"|{PRONOUN}|(?:an?|the|my)(?: new)? (?-i:[a-z]+)(?: box)?|in|out", record)
    is_in_the_step = record in step or whole("close|dismiss|submit|save|confirm|filter|sort", verb)
    return [step] if names_none or is_in_the_step else [f"find {record}", step]


def _repeated(found: re.Match[str]) -> list[str] | None:
    count = (found["count"] or "two").lower()
    times = int(count) if count.isdigit() else COUNTS.split("|").index(count) + 1
    return [found["step"]] * times if 0 < times <= _MOST_TIMES else None


def _for_each(found: re.Match[str]) -> list[str] | None:
    """Only where each item is plainly a name of its own: "Salt and Pepper" may be one."""
    items = re.split(LIST_JOINT, found["items"])
    if len(items) < 2 or not all(is_token(each) or each.startswith("the ") for each in items):
        return None
    return [f"{found['verb']} {each} {found['rest']}" for each in items]


def _each_added(found: re.Match[str]) -> list[str] | None:
    """ "Buy milk and Walk dog" are two sentences."""
    items = re.split(LIST_JOINT, found["items"])
    are_sentences = len(items) > 1 and all(whole(r"(?-i:[A-Z][a-z]+(?: [a-z]+)+)", each) for each in items)
    return [f"add {each}" for each in items] if are_sentences else None


def _named(found: re.Match[str]) -> list[str] | None:
    return (
        None if starts(f"add|create|make|{FILL}|{SET}|{TYPE}|log|sign", found[1]) else [f"{found[1]} named {found[2]}"]
    )


def _boxes(found: re.Match[str]) -> list[str]:
    return [f"{found['verb']} the checkbox next to {each}" for each in re.split(LIST_JOINT, found["items"])]


# The first that fits the whole clause, and gives clauses, decides.
_REWORDINGS: tuple[tuple[str, str | Callable[[re.Match[str]], list[str] | None]], ...] = (
    (rf"(?P<verb>\w+)(?: (?P<record>.+?))? by (?P<gerund>{_GERUND})(?P<rest> .+)", _by_doing),
    (rf"(?P<step>(?:{CLICK}|add) .+) (?:twice|(?P<count>{COUNTS}|\d{{1,3}}) times)", _repeated),
    (r"(?P<verb>mark) (?P<items>.+) (?P<rest>as .+)", _for_each),
    (r"(?P<verb>add|remove|move|assign) (?P<items>.+) (?P<rest>(?:to|from) .+)", _for_each),
    (r"add (?P<items>.+)", _each_added),
    (rf"(?P<verb>{TICK}|{UNTICK}|{CHOOSE}|{CLICK}) (?:{_BOXES}) (?P<items>.+)", _boxes),
    (r"(?:remove|clear|take) the (?:tick|check ?mark|check) (?:from|off|on|in|next to) (.+)", r"untick \1"),
    (r"put an? (?:tick|check ?mark|check) (?:in|on|next to) (.+)", r"tick \1"),
    (r"confirm(?: it| the \w+)? (?:with|using|via) (?!yes$|enter$)(.+)", r"click \1"),
    (rf"((?:{SET}) .+?) to (.+) (?:instead of|rather than) (.+)", r"\1 from \3 to \2"),
    (rf"((?:{SET}) .+?) to (.+) (?:for|on) ((?:the )?(?:{RECORD_NOUNS}) \S+)", r"\1 of \3 to \2"),
    (r"give it the (?:name|title) (.+)", r"name it \1"),
    (r"rename it (?!to |as )(.+)", r"rename it to \1"),
    (r"replace (.+) with (.+) in ((?:the )?(?-i:[A-Z]).*|the .+)", r"set \3 from \1 to \2"),
    (r"change (?!.* to )(.+) into (.+)", r"change \1 to \2"),
    (rf"((?:{TYPE}) .+) in (for .+)", r"\1 \2"),
    (r"take (.+) (?:out of|off) (.+)", r"remove \1 from \2"),
    (r"put (him|her|them) in(?:to)? (.+)", r"add \1 to \2"),
    (r"(?:mark|make|set) (him|her|them|it|the \w+) (?:as |to )?inactive", r"deactivate \1"),
    (r"mark (the (?:check ?|tick ?)?box (?!.* as ).+)", r"tick \1"),
    (r"confirm (?:that )?(?:you are|you['’]re|I am|I['’]m) sure", "confirm"),
    (r"((?:add|create) an? (?:new )?\w+): ((?-i:user ?name|name|e-?mail)\b.+,.+)", r"\1 with \2"),
    (rf"(?:give|grant) ({_WHO}) (?!an? |.* to |(?:status|rights|access)$)(.+)", r"grant \2 to \1"),
    (rf"make ({_WHO}) (?:an? )?((?-i:[a-z]+))(?: user| member)?", r"grant \2 to \1"),
    (r"(.+) before (sav|submitt)ing(?: it)?", lambda found: [found[1], _GERUNDS[f"{found[2].lower()}ing"]]),
    (r"(?:answer|say) ((?:yes|no),? (?!(?:on|in|to|if|when) ).+)", r"click \1"),
    (r"use the search(?: \w+)? to (?:find|look (?:for|up)) (.+)", r"search for \1"),
    (rf"((?:{OPEN}) \S+)['’]s (?:page|profile|record|details)( (?:under|in) .+)", r"\1\2"),
    (rf"(add|create) an? (?:new )?({TOKEN}|(?-i:[A-Z]\S*)) ((?-i:[a-z]+))", r"\1 a \3 named \2"),
    (
        rf"(?:{FILL}) (?P<items>(?!.*(?: (?:with|in|into|as) |[:=]))(?-i:[a-z]).* .+(?:{LIST_JOINT}).+ .+)",
        r"fill the form with \1",
    ),
    (r"(.+ (?-i:[a-z]+)) (?:whose|with(?: the)?) (?:user ?name|name|title)(?: is)? (\S+)(?<! and)", _named),
    (r"sort(?: \w+| the \w+)? by (.+)", r"click \1"),
    (rf"finish ({TOKEN})", r"complete \1"),
    (r"((?:add|create) an? (?:new )?(?:task|to-?do|reminder)) to (?!the |my )(.+)", r"\1 named \2"),
    (
        rf"((?:add|create) .+ (?:{NAMED}) .+?) (?:with no|without any) (?-i:[a-z]+)",
        r"\1",
    ),
    (r"(?:you should )?(?:see|expect) (?:an?|the) success (?:message|notice|banner)", "see success"),
)


def plain_clauses(clause: str) -> list[str]:
    for source, reword in _REWORDINGS:
        if found := whole(source, clause):
            plain = [found.expand(reword)] if isinstance(reword, str) else reword(found)
            if plain:
                return plain
    return [clause]
