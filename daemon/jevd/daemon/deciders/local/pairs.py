"""The ways to read a clause as a field and a value."""

from dataclasses import replace

from jevd.daemon.deciders.local.intents import Fill, Pairs, SignIn, Unknown
from jevd.daemon.deciders.local.masking import TOKEN, has_token, is_token
from jevd.daemon.deciders.local.vocabulary import ARTICLE, pattern, splits, whole, without_article

INTO = r" (?:into|in to|in|on|as|for|under|inside|to) "
TO = r" (?:to (?:be|read|say)|to|with|as|=|->|→) |: |="
_ANY_FIELD = r"(?:the )?(?:text ?|input )?(?:fields|boxes|form|inputs)(?: below)?"
_JUST_TEXT = r"(?:(?:the|a) )?(?:following )?(?:text|value|words?|number|string|phrase):?"
# Text that is described and not given: "a valid email", "the last word above".
_DESCRIBED = r"(?-i:(?:the|a|an|some|any|your|my) .+|something.*|anything.*|whatever.*|today.*|tomorrow.*|it|them)"
_EMPTY = r"(?-i:blank|empty|nothing|an empty (?:string|value))"

_USER_WORD = r"(?:the )?(?:user ?name|user|e-?mail(?: address)?|login|account|name|id)"
_PASSWORD_WORD = r"(?:(?:the|a|my|his|her) )?(?:pass(?:word|phrase|code)?|pwd?|pin)"
_IS = r"(?: is | ?[:=] ?| )"
_WHERE = r"(?:(?:to |into |on |at )?(?:the )?(?:[\w-]+ ){0,3}?)"
_USER = rf"(?:(?:the )?credentials:? )?(?:{_USER_WORD}{_IS}|the )?(?P<user>\S+?)(?: user)?"
_SIGN_INS = (
    rf"{_WHERE}(?:(?:as|with|using) )?{_USER}[,;]? (?:(?:with|and|using|and use|/|-) )?"
    rf"\(?{_PASSWORD_WORD}{_IS}(?P<password>\S+?)\)?",
    rf"{_WHERE}(?:with|using) {_PASSWORD_WORD}{_IS}(?P<password>\S+?),? (?:as|and|for) {_USER}",
    rf"{_WHERE}(?:as|with|using) {_USER}(?: ?/ ?|:|,? and |, | with | using )(?P<password>\S+)",
    rf"{_WHERE}\(?{_USER} ?/ ?(?P<password>\S+?)\)?",
    rf"{_WHERE}(?:as|with|using) (?P<user>\S+) as (?:the )?\w+,? and (?P<password>\S+) as {_PASSWORD_WORD}",
)


def credentials(rest: str) -> SignIn | None:
    rest = pattern(r"\((user\w*|e-?mail|login)\b(.+)\)$").sub(r"\1\2", rest)
    if found := next(filter(None, (whole(each, rest) for each in _SIGN_INS)), None):
        return SignIn(found["user"], found["password"])
    found = whole(rf"{_WHERE}as {_USER}", rest)
    return SignIn(found["user"], "") if found else None


def value_first(rest: str) -> Fill | Unknown:
    """What follows "type": `Ada into Name`, `the name "Ada"`, `name Ada`, or just `Ada`."""
    if twice := whole(r"(.*\bpassword\b.*) twice|(.+) twice( (?:as|for|in|into) .*\bpassword\b.*)", rest):
        once = value_first("".join(filter(None, twice.groups())))
        return replace(once, repeats_password=True) if isinstance(once, Fill) else once
    rest = pattern(rf" (?:into|in) {_ANY_FIELD}$").sub("", rest) if whole(rf".+ {TOKEN} .+", rest) else rest
    pairs = [(field, value) for value, field in splits(INTO, rest)]
    # Without quotes, a preposition means that a field is named, and all of the clause is never typed instead.
    pairs = pairs or [("", rest)]
    pairs += splits(r" as |: ", rest)
    read: list[tuple[str, str]] = []
    for field, value in pairs:
        if found := whole(
            rf"{_JUST_TEXT} ({TOKEN}|\d\S*)|the (?:text|value|word) (?!(?:below|above|shown|there|again)$)(\S+)", value
        ):
            read.append((field, found[1] or found[2]))
        elif found := whole(rf"(?:(?:{ARTICLE}) )?([\w -]+?):? ({TOKEN})", value):
            described = value != without_article(value)
            read.append((field or found[1], found[2] if described or not field else value))
            if described and not field:
                read.append(("", found[2]))
        else:
            read.append((field, value))
    guessed = () if is_token(rest) or splits(" into ", rest) else by_words(rest)
    return _fill(read, guessed)


def field_first(rest: str) -> Fill | Unknown:
    """What follows "set": `Name to Ada`, `Name from Eve to Ada`, `Name: Ada`."""
    pairs = []
    for field, value in splits(TO, rest):
        value = found[1] if (found := whole(rf"{_JUST_TEXT} ({TOKEN})", value)) else value
        field = pattern(r"^the (?:value|text|contents?) (?:of|in) ").sub("", field)
        pairs.append((field.strip(), value.strip()))
    pairs = [("" if whole("it|the text", field) else field, value) for field, value in pairs]
    return _fill(pairs, ()) if pairs else Unknown("gives no value")


def attribute(text: str) -> Fill | Unknown:
    """One of the things after "with": `password {password}`, `email set to a@b.c`."""
    pairs = splits(r" (?:set to|of|is|=) |: ", text) + [(field, value) for value, field in splits(" as ", text)]
    return Fill(tuple(pairs), by_words(text), repeats_password=True) if " " in text else Unknown("gives no value")


def by_words(text: str) -> Pairs:
    """The longest field first. A preposition in the value shows that the cut is in the wrong place."""
    cuts = reversed(splits(":? ", without_article(text), most=4))
    return tuple(cut for cut in cuts if not has_token(cut[0]) and not pattern(rf"{INTO}| with ").search(f" {cut[1]}"))


def _fill(pairs: list[tuple[str, str]], guessed: Pairs) -> Fill | Unknown:
    pairs = [(field, "" if whole(_EMPTY, value) else value) for field, value in pairs]
    given = tuple(pair for pair in pairs if not whole(_DESCRIBED, pair[1]))
    if not given and (len(pairs) > 1 or pairs[0][0] or not guessed):
        return Unknown("describes a text and does not give it (if those very words are the text, put them in quotes)")
    return Fill(given, guessed)
