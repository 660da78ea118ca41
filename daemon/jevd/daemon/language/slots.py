"""The slots that code fills, as they hold the user's own words: a name, a number, a key, a text to type."""

from collections.abc import Callable
from dataclasses import dataclass

import regex
from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz.distance import OSA

from jevd.daemon.language.commands import Text
from jevd.daemon.language.languages import Language
from jevd.daemon.language.lexicon import Terms, phrases, terms
from jevd.daemon.language.meanings import singular
from jevd.daemon.language.patterns import Fields
from jevd.daemon.language.selectors import named
from jevd.daemon.language.text import is_unspaced
from jevd.daemon.language.tokens import Token, key_of

UNCLEAR_END = "does not show where its text ends (put the text in quotes)"
DESCRIBED = "describes a text and does not give it (if those very words are the text, put them in quotes)"
_MODIFIERS = ("Control", "Alt", "Shift", "Meta")
_BETWEEN_KEYS = regex.compile(r"\s*[-+＋]\s*(?=\S)")
_FUNCTION_KEY = regex.compile(r"f(?:[1-9]|1[0-2])")
_ADDRESS = regex.compile(r"(?:https?://|/)\S*")
_DAY = regex.compile(r"([12]?\d|3[01])(\D{1,2})")
_FIGURE = regex.compile(r"-?\d+(?:\.\d+)?")
_NUMERAL = regex.compile(r"#?(\d{1,6})(?:\.\d+)?\p{Latin}{0,2}")


@dataclass(frozen=True)
class Source:
    template: str
    tokens: list[Token]

    def written(self, start: int, end: int) -> str:
        return self.template[self.tokens[start].start : self.tokens[end - 1].end]

    def unquoted(self, start: int, end: int) -> str:
        """Quotes round the whole go; quotes inside it are part of it."""
        return self.tokens[start].unquoted if end - start == 1 else self.written(start, end)

    def terms(self, start: int, end: int) -> Terms:
        """Of what is not quoted, for comparing with a language's lists."""
        return tuple(part for each in self.tokens[start:end] for part in _terms_of(each))

    def touch(self, at: int) -> bool:
        """Whether no space stands before this token."""
        return 0 < at < len(self.tokens) and self.tokens[at - 1].end == self.tokens[at].start


def _terms_of(token: Token) -> Terms:
    """A capital shows a name, and no list holds one."""
    return (token.key,) if token.text == token.text.lower() and not token.is_given else ("\0",)


class Said(Struct, frozen=True):
    """A text as the sentence gives it, before the goal's other clauses are heard."""

    text: Text
    doubt: str = ""
    recalls: str | None = None  # it may stand for a remembered value of this name; "" for the last one
    must_recall: bool = False
    is_a_variable: bool = False  # so it may be one of an earlier goal, or of the run
    has_remark: bool = False  # which matters where nothing after it shows its end
    noun: str = ""  # the "code" of `the code "X1"`


Read = Callable[[Source, Language, int, int, str], Fields | None]


@dataclass(frozen=True)
class Plain:
    most_tokens: int
    read: Read


def _name(source: Source, language: Language, start: int, end: int, slot: str) -> Fields | None:
    tokens = source.tokens[start:end]
    is_given = len(tokens) == 1 and tokens[0].is_given
    if language.words("articles").has((tokens[-1].key,)) and (len(tokens) == 1 or tokens[-1].text.islower()):
        return None
    if not is_given and (
        sum(each.kind == "quote" for each in tokens) > 1
        or any(each.text == "，" for each in tokens)
        or language.words("possessive").has((tokens[0].key,))
        or (len(tokens) > 1 and (tokens[-1].key == "," or _is_an_and(tokens[-1], language)))
        or language.words("reasoning").within(source.terms(start, end))
    ):
        return None
    return {slot: source.unquoted(start, end)} | ({"quoted": is_given} if slot == "name" else {})


def _is_an_and(token: Token, language: Language) -> bool:
    return token.text.islower() and language.words("list_joints").has((token.key,))


def _quote(source: Source, language: Language, start: int, end: int, slot: str) -> Fields | None:
    return _name(source, language, start, end, slot) if source.tokens[start].is_given else None


def _noun(source: Source, language: Language, start: int, end: int, slot: str) -> Fields | None:
    """What kind of record something is. Only the screen can vouch for it."""
    tokens = source.tokens[start:end]
    if not all(each.kind == "word" and each.text.replace("-", "").isalpha() for each in tokens):
        return None
    unspaced = [is_unspaced(each.text) for each in tokens]
    said = tuple(each.key for each in tokens)
    if any(unspaced) != all(unspaced) or len(tokens) > (4 if unspaced[0] else 2):
        return None
    if language.words("joining").within(said) or language.words("reasoning").within(said):
        return None
    if slot in ("aside", "called") and language.words("qualifiers").within(said):
        return None
    # One character of a longer run is rather part of a name.
    neighbours = source.tokens[max(start - 1, 0) : start] + source.tokens[end : end + 1]
    is_cut_out = unspaced == [True] and sum(is_unspaced(each.text) for each in neighbours) == 2
    if is_cut_out and not phrases("record_nouns").has(said):
        return None
    return {slot: source.written(start, end)}


def _plain_word(source: Source, language: Language, start: int, end: int, slot: str) -> Fields | None:
    """One word in small letters that is no joining word, and so may be a verb."""
    token = source.tokens[start]
    is_plain = token.kind == "word" and token.text.isalpha() and token.text.islower()
    return {slot: token.text} if is_plain and not _joins(language, token.key) else None


def _gerund(source: Source, language: Language, start: int, end: int, slot: str) -> Fields | None:
    is_one = _has_gerund(language, source.terms(start, end), [0])
    return _plain_word(source, language, start, end, slot) if is_one else None


def _number(source: Source, language: Language, start: int, end: int, slot: str) -> Fields | None:
    key = "".join(each.key for each in source.tokens[start:end])
    numeral = _NUMERAL.fullmatch(key)
    if source.tokens[start].kind == "quote" and end - start == 1:
        numeral = _NUMERAL.fullmatch(source.unquoted(start, end))
    number = int(numeral[1]) if numeral else language.numbers.get(key)
    return None if number is None or (slot == "position" and number == 0) else {slot: number}


def _day(source: Source, language: Language, start: int, end: int, slot: str) -> Fields | None:
    """A calendar shows "the 15th" and "15号" as 15."""
    day = _DAY.fullmatch("".join(each.key for each in source.tokens[start:end]))
    return {slot: day[1], "quoted": True} if day and language.words("day_endings").has((day[2],)) else None


def _chord(source: Source, language: Language, start: int, end: int, slot: str) -> Fields | None:
    written = source.unquoted(start, end)
    parts = ["".join(key_of(each).split()) for each in _BETWEEN_KEYS.split(written)]
    keys = [language.keys.get(each) for each in parts]
    modifiers, last = keys[:-1], keys[-1] or (parts[-1].upper() if _FUNCTION_KEY.fullmatch(parts[-1]) else None)
    is_a_character = len(parts[-1]) == 1 and parts[-1].isascii()
    if last is None and is_a_character:
        last = parts[-1] if modifiers else written.strip()
    if last in _MODIFIERS or not all(each in _MODIFIERS for each in modifiers):
        return None
    if last is None:  # "Ctrl+Foo" is no label, though "Shift-lead" may be
        is_meant = modifiers and "+" in written and " " not in _BETWEEN_KEYS.split(written)[-1] and parts[-1].isascii()
        return {slot: written, "unknown_key": written, "may_be_a_label": False} if is_meant else None
    is_a_label_too = not modifiers and (len(last) == 1 or language.words("key_or_label").has(terms(written)))
    chord = "+".join([*(each for each in _MODIFIERS if each in modifiers), last])
    return {slot: chord, "may_be_a_label": is_a_label_too} | (
        {"label": written} if source.tokens[start].kind == "quote" else {}
    )


def _modifiers(source: Source, language: Language, start: int, end: int, slot: str) -> Fields | None:
    """The keys that are held for a click."""
    parts = _BETWEEN_KEYS.split(source.unquoted(start, end))
    keys = [language.keys.get(key_of(each.strip())) for each in parts]
    return {slot: "+".join(each for each in _MODIFIERS if each in keys)} if set(keys) <= set(_MODIFIERS) else None


def _held_click(source: Source, language: Language, start: int, end: int, slot: str) -> Fields | None:
    """ "Ctrl-click" and "Ctrl+Shift+click" are one token each."""
    *keys, verb = terms(source.written(start, end)) or ("",)
    held = {language.keys.get(each) for each in keys}
    is_one = held and held <= set(_MODIFIERS) and language.words("clicks").has((verb,))
    return {slot: "+".join(each for each in _MODIFIERS if each in held)} if is_one else None


def is_a_modifier(name: str, language: Language) -> bool:
    """ "Hold down Shift" is no long press."""
    said = language.words("about_keys").removed_from(terms(name))
    return bool(said) and all(language.keys.get(each) in _MODIFIERS for each in said)


def _address(source: Source, language: Language, start: int, end: int, slot: str) -> Fields | None:
    written = source.unquoted(start, end)
    return {slot: written} if _ADDRESS.fullmatch(written) else None


def _anything(source: Source, language: Language, start: int, end: int, slot: str) -> Fields | None:
    return {slot: source.written(start, end)}


def _remark(source: Source, language: Language, start: int, end: int, slot: str) -> Fields | None:
    """Words that say nothing which the step needs. A quotation always does, and so does a condition."""
    is_needed = any(each.is_given for each in source.tokens[start:end])
    return None if is_needed or language.words("provisos").within(source.terms(start, end)) else {}


def _secret(source: Source, language: Language, start: int, end: int, slot: str) -> Fields | None:
    """A user's name or a password: a quotation, or characters with no space between them."""
    tokens = source.tokens[start:end]
    if not all(map(source.touch, range(start + 1, end))) or tokens[0].key in ",;:(" or tokens[-1].key in ",;、":
        return None
    for edge in (start, end):  # it is not part of a longer one
        if source.touch(edge) and not any(_sets_off(each) for each in source.tokens[edge - 1 : edge + 1]):
            return None
    # A name may be in any script, but quotes are round all of it. A password may hold quotes.
    if len(tokens) > 1 and any(each.kind == "quote" if slot == "user" else is_unspaced(each.text) for each in tokens):
        return None
    if language.words("no_password").has(source.terms(start, end)):
        return None
    is_given = len(tokens) == 1 and tokens[0].is_given
    return {slot: Said(Text(source.unquoted(start, end), tokens[0].start, tokens[-1].end, is_given))}


def _given(source: Source, language: Language, start: int, end: int, slot: str) -> Fields | None:
    return _secret(source, language, start, end, slot) if source.tokens[start].is_given else None


def _sets_off(token: Token) -> bool:
    return token.key in ",;.:/=()。、" or is_unspaced(token.text) or token.kind in ("quote", "line")


def _words(source: Source, language: Language, start: int, end: int, slot: str) -> Fields | None:
    """A text to type or to see. Without quotes, it may have taken in a remark or a step."""
    tokens, template = source.tokens[start:end], source.unquoted(start, end)
    span = (tokens[0].start, tokens[-1].end)
    if len(tokens) == 1 and tokens[0].is_given:
        return {"said": Said(Text(template, *span))}
    if tokens[0].key in (":", ",", ".") and source.touch(start):
        return None  # it belongs to the word before
    if tokens[0].kind == "quote" and tokens[1].key in (",", "、"):
        return None  # its closing quote ends it
    said = source.terms(start, end)
    if language.words("no_last_words").ends(source.terms(start, min(end + 1, len(source.tokens)))):
        return None
    joints = [stop for _, stop in language.words("list_joints").spans(said) if stop < len(said)]
    joints += [at + 1 for at, each in enumerate(tokens[:-1]) if each.key in ",、"]
    tails = tuple(source.written(start + at, end) for at in joints)
    runs_on = len(tokens) > 1 and (language.words("goes_on").within(said[1:]) or _has_gerund(language, said, joints))
    runs_on |= any(is_unspaced(each.text) for each in tokens) and any(each.key == "," for each in tokens)
    doubt = ""
    if language.words("describing").starts(said) or language.words("no_text").has(said):
        doubt = DESCRIBED
    elif any(each.kind == "quote" for each in (tokens[0], tokens[-1])) and len(tokens) > 1:
        doubt = UNCLEAR_END if not source.touch(start + 1) or is_unspaced(tokens[1].text) else ""
    is_remark = language.words("remarks").within(said[1:]) or _ends_in_an_aside(tokens, source, start)
    is_remark |= len(said) > 1 and language.words("last_steps").ends(said) and not _joins(language, said[-2])
    is_remark |= any(_looks_like_a_step(language, tokens[at:]) for at in joints)
    return {"said": Said(Text(template, *span, False, runs_on, tails), doubt, template, has_remark=is_remark)}


def _joins(language: Language, key: str) -> bool:
    return language.words("joining").has((key,))


def _has_gerund(language: Language, said: Terms, joints: list[int]) -> bool:
    endings = tuple(language.words("gerund_endings").written)
    return bool(endings) and any(said[at].endswith(endings) for at in joints)


def _ends_in_an_aside(tokens: list[Token], source: Source, start: int) -> bool:
    """ "Rob (capital R)"."""
    opening = next((at for at, each in enumerate(tokens) if each.key == "("), 0)
    inside = tokens[opening + 1 : -1]
    is_bracketed = opening > 0 and tokens[-1].key == ")" and not source.touch(start + opening)
    return is_bracketed and len(inside) > 1 and inside[0].text.islower()


def _looks_like_a_step(language: Language, tokens: list[Token]) -> bool:
    """A verb that is misspelt, or an unknown one before a label: "svae", "flag Active"."""
    first = tokens[0]
    if not first.text.islower() or _joins(language, first.key):
        return False
    verbs = language.words("common_steps").written
    is_misspelt = any(first.key[0] == verb[0] and OSA.distance(first.key, verb) == 1 for verb in verbs)
    return is_misspelt or any(each.is_given or each.text[0].isupper() for each in tokens[1:2])


def _text_seen(source: Source, language: Language, start: int, end: int, slot: str) -> Fields | None:
    fields = _words(source, language, start, end, slot)
    return fields and fields | {"text": fields["said"]}


def _quotation(source: Source, language: Language, start: int, end: int, slot: str) -> Fields | None:
    return _text_seen(source, language, start, end, slot) if source.tokens[start].is_given else None


def _figure(source: Source, language: Language, start: int, end: int, slot: str) -> Fields | None:
    """A number shows where it ends, as a quotation does."""
    is_one = _FIGURE.fullmatch(source.written(start, end))
    return _text_seen(source, language, start, end, slot) if is_one else None


def _plural(source: Source, language: Language, start: int, end: int, slot: str) -> Fields | None:
    word = _plain_word(source, language, start, end, slot)
    return {slot: singular(word[slot])} if word and singular(word[slot]) != word[slot] else None


def _as_a_thing(read: Read) -> Read:
    def thing(source: Source, language: Language, start: int, end: int, slot: str) -> Fields | None:
        fields = read(source, language, start, end, slot)
        return fields and {slot: named(fields[slot])}

    return thing


PLAIN = {
    "quotation": Plain(1, _quotation),
    "figure": Plain(4, _figure),
    "words_seen": Plain(250, _text_seen),
    "plural": Plain(1, _plural),
    "quote_thing": Plain(1, _as_a_thing(_quote)),
    "noun_thing": Plain(4, _as_a_thing(_noun)),
    "name": Plain(48, _name),
    "quote": Plain(1, _quote),
    "noun": Plain(4, _noun),
    "word": Plain(1, _plain_word),
    "gerund": Plain(1, _gerund),
    "number": Plain(3, _number),
    "day": Plain(2, _day),
    "chord": Plain(7, _chord),
    "held_click": Plain(5, _held_click),
    "modifiers": Plain(5, _modifiers),
    "address": Plain(12, _address),
    "anything": Plain(250, _anything),
    "remark": Plain(24, _remark),
    "secret": Plain(40, _secret),
    "given": Plain(1, _given),
    "words": Plain(250, _words),
}


def text_of(fields: Fields) -> Said:
    """From a reading of a `text`."""
    if fields.get("empty"):
        return Said(Text(""))
    if "said" not in fields:
        return Said(Text(""), DESCRIBED, fields.get("recalls", ""), True, fields.get("is_a_variable", False))
    said: Said = fields["said"]
    return replace(said, noun=fields["noun"]) if "noun" in fields else said
