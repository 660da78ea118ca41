"""How well a name fits a label, a key or a cell. A control goes by its words; a record by its whole name."""

from collections.abc import Collection
from enum import IntEnum

import regex

from jevd.daemon.language.lexicon import Terms, phrases, terms
from jevd.daemon.language.meanings import means, singular, stems
from jevd.daemon.language.risk_words import declines, destroys, is_harmless, writes
from jevd.daemon.language.text import (
    LETTER,
    UNSPACED,
    by_text,
    fold,
    has_digit,
    is_unspaced,
    position_of,
    signs,
    squeeze,
)
from jevd.protocol.screen import Control


class Grade(IntEnum):
    NONE = 0
    MENTIONS = 1  # its words are among the control's
    OTHER_CELL = 2  # the row has the name, but not in the cell that names it
    IN_KEY = 3
    OTHER_NAME = 4  # "Log in" for "Sign in"
    KEY = 5
    GAINED_WORDS = 6
    PART = 7  # 5198 for "Order 5198"
    NEARLY = 8  # a plural, a placeholder, or a caption that was guessed
    SAME_WORDS = 9
    EXACT = 10


_MOST_GAINED = 8
_WORDS_OF_HELP = 4
_BEFORE_A_VALUE = regex.compile(r"[:,：，]")
_IN_A_PATH = regex.compile(r" [/>›»] ")
_SHORTCUT = regex.compile(r" (?:\[\p{Ll}\]|[(\[](?i:(?:ctrl|cmd|alt|shift)[+ -]|[⌘⌥⇧⌃])+\S{1,9}[)\]])$")
_COUNT = regex.compile(r" ?[(（\[]\d{1,3}[)）\]]$| \d{1,3}$")
_PLAIN_COUNT = regex.compile(r" ?(?:[(（\[]\d{1,3}(?: ?/ ?\d+)?[)）\]]|(?<=[^\d/])\d{1,3} ?/ ?\d{1,3})$")
_LONG_ASIDE = regex.compile(r" ?[(（](?:[^()\s]+ ){3}[^()]*[)）]$")
_NEXT_SENTENCE = regex.compile(r"(?<=\p{Ll}{4})\. (?=\p{Lu})|。(?=.)")
_NUMBERING = regex.compile(r"^(?:#\d+|\d+\.) (?=\p{L})")
_ASIDE = regex.compile(r"[(\[（【,，:：;；/、?？—–]| - ")
_RATE = regex.compile(r"(?:/|\bper )second\b", regex.IGNORECASE)
_SETS_OFF = regex.compile(r"[·•|\n]")
_MAILBOX = regex.compile(r'"?([^"<>]+?)"? ?<([^<>\s]+@[^<>\s]+)>')
_AMOUNT = regex.compile(r" \(\d+ \p{L}+\)$")  # "(4 slots)". A bare "(2)" marks a copy.
_BADGES = regex.compile(r"(?<=^\S+@\S+)(?: \p{Lu}\p{Ll}+){1,3}$")  # no word can lengthen a mail address
_MARKS = regex.compile(r"^[\p{So}\ufe0f\s]{1,6}|[\p{So}\ufe0f⁺†‡\s]{1,6}$")  # with which an app adorns a name
_SPACE_BY_UNSPACED = regex.compile(rf"(?<=[{UNSPACED}]) | (?=[{UNSPACED}])")


def _telling(text: str) -> Terms:
    """Unlike `stems`, this keeps the "in" of "Sign in"."""
    return phrases("slight").removed_from(terms(text)) or terms(text)


def _without_badges(text: str) -> str:
    """ "Verified" after a mail address is its state. "Copy" makes it another record."""
    return _BADGES.sub(lambda badges: badges[0] if phrases("changing").within(terms(badges[0])) else "", text)


def same_grade(name: str, label: str) -> Grade:
    """From NEARLY up, or none."""
    if squeeze(name) == squeeze(label):
        return Grade.EXACT
    wanted, shown = _telling(name), _telling(label)
    if not wanted or not shown:
        return Grade.SAME_WORDS if signs(name) and not (wanted or shown) and signs(name) == signs(label) else Grade.NONE
    if not _signs_agree(name, label):
        return Grade.NONE
    if wanted == shown or ("".join(wanted) == "".join(shown) and "".join(wanted).isalpha()):
        return Grade.SAME_WORDS
    return Grade.NEARLY if tuple(map(singular, wanted)) == tuple(map(singular, shown)) else Grade.NONE


def without_its_help(caption: str) -> str:
    """Of "Open (pick one to work on)". The aside of "Report (copy)" is its name."""
    return _LONG_ASIDE.sub("", caption)


def without_its_count(caption: str) -> str:
    """Of "Open (3)" and "Chosen 0/3". The number of "Step 3" is its name."""
    return _PLAIN_COUNT.sub("", caption)


def _signs_agree(name: str, label: str) -> bool:
    """A label may be adorned with a sign, unless that makes another number of it."""
    is_a_number = not any(map(str.isalpha, name))
    return signs(name) == signs(label) if is_a_number else signs(name) <= signs(label)


def label_grade(name: str, label: str, control: Control, about: Collection[str] = ()) -> Grade:
    """`about` are stems that the label may gain, as the goal has named them too: a row's record, or its noun."""
    if grade := same_grade(name, label):
        return grade
    if same_grade(name, _SHORTCUT.sub("", label).rstrip("⁺")):
        return Grade.NEARLY
    if control.role in ("link", "tab") and not has_digit(name) and same_grade(name, _COUNT.sub("", label)):
        return Grade.PART
    if control.role in ("textfield", "dropdown"):  # what follows its first sentence is help
        label = _NEXT_SENTENCE.split(label, maxsplit=1)[0]
    wanted, shown = tuple(map(singular, _telling(name))), tuple(map(singular, _telling(label)))
    if not wanted or not _signs_agree(name, label) or not _holds_in_order(wanted, shown, is_field=is_field(control)):
        return Grade.NONE
    left = list(wanted)
    gained = tuple(word for word in _telling(label) if singular(word) not in left or left.remove(singular(word)))  # type: ignore[func-returns-value]
    return Grade.GAINED_WORDS if _keeps_its_meaning(name, label, gained, control, about) else Grade.NONE


def part_grade(name: str, control: Control, *, is_a_menu: bool) -> Grade:
    """For a label in parts: a picker's "Day: Friday", a field's "Password or token", a menu's "Help and support",
    a link's "Blog / Harvest", an entry's "Unread • is:unread"."""
    is_a_picker = control.role == "dropdown" or (control.expanded is not None and control.role == "button")
    parts = _BEFORE_A_VALUE.split(control.label, maxsplit=1)[:1] if is_a_picker else []
    lists = ("alternatives",) * (control.role == "textfield") + ("alternatives", "additions") * is_a_menu
    if control.role in ("link", "option") and (steps := _IN_A_PATH.split(control.label))[1:]:
        parts.append(steps[-1])
    if control.zone == "menu":
        parts.append(_SETS_OFF.split(control.label)[0])
    if control.checked is not None:
        parts.append(_without_badges(control.label))
    said = terms(control.label)
    for start, end in phrases(*lists).spans(said) if lists else ():
        parts += (" ".join(said[:start]), " ".join(said[end:]))
    return Grade.PART if any(same_grade(name, each) for each in parts if each) else Grade.NONE


def is_field(control: Control) -> bool:
    holds_something = control.value is not None or control.checked is not None or control.role in ("dropdown", "file")
    return holds_something and control.role != "radio"


def _holds_in_order(wanted: Terms, shown: Terms, *, is_field: bool) -> bool:
    if is_unspaced(wanted[0]):
        return position_of(wanted, shown) is not None
    rest = iter(shown)
    return set(wanted) <= set(shown) if is_field else all(word in rest for word in wanted)


def _keeps_its_meaning(name: str, label: str, gained: Terms, control: Control, about: Collection[str]) -> bool:
    """ "Save changes" is Save. "Don't save", "Cancel subscription" and "Bob Baker" are something else."""
    if len(gained) > _MOST_GAINED + len(about) or phrases("negating").within(gained):
        return False
    if has_digit(name) and any(has_digit(word) and not stems(word) <= set(about) for word in gained):
        return False
    if control.role == "textfield" and phrases("same.search").has(gained):
        return False  # "Search comments" takes no comment
    besides_a_rate = tuple(word for word in gained if word in terms(_RATE.sub("", label)))
    if is_field(control) and phrases("second_of_a_kind").within(besides_a_rate):
        return False
    if is_field(control) and control.checked is None:
        return means(name, "searching") or not _is_another_field(name, label, about)
    if is_field(control):
        return not _is_another_box(name, label, gained, about)
    said = terms(name)
    if (
        len(said) > 1
        and terms(label)[: len(said)] == said
        and phrases("of_the_one_in_hand").has(terms(label)[len(said) : -1])
    ):
        return True
    telling = phrases("idle").removed_from(
        tuple(each for each in gained if not (stems(each) and stems(each) <= set(about)))
    )
    if phrases("same.add").starts(terms(name)) or (phrases("saving").starts(terms(name)) and not means(name, "saving")):
        telling = phrases("one_more").removed_from(telling)
    if control.zone == "dialog" and not declines(name):
        telling = phrases("assenting").removed_from(telling)
    if phrases("changing").within(telling):
        return False
    telling = tuple(each for each in phrases("fillers").removed_from(telling) if any(map(str.isalpha, each)))
    if not telling:
        return True
    leads = position_of(_telling(name), _telling(label)) == 0
    if control.zone == "dialog" and leads and means(name, "agreeing") and not writes(name):
        return True  # "Yes, delete it"
    if not (control.submits or writes(name)) and phrases("kept").has(telling):
        return True  # "Saved addresses" saves nothing
    if writes(label):
        is_the_forms_own = control.submits and means(name, "saving") and leads
        return is_the_forms_own and not destroys(label) and not writes(" ".join(telling))
    if is_harmless(label) or not phrases("leading").removed_from(telling):
        return not declines(name) or leads
    if declines(name):
        return False
    if leads and (is_harmless(name) or means(name, "same.add", "same.edit", "agreeing")):
        return True
    return (leads or control.role != "button") and not _lengthens_a_name(name, label, telling)


def _is_another_field(name: str, label: str, about: Collection[str]) -> bool:
    """ "Invoice notes" and "Email subject" are compounds. "Full name" and "Price in euros" are not."""
    wanted = tuple(map(singular, _telling(name)))
    runs = (run for part in _ASIDE.split(label) for run in phrases("fillers", "slight", "glossing").split(terms(part)))
    for run in runs:
        if (at := position_of(wanted, tuple(map(singular, run)))) is not None:
            sides = (run[:at], run[at + len(wanted) :])
            rest = (word for side in sides for word in phrases("idle", "of_any_field").removed_from(side))
            return any(word.isalpha() and not stems(word) <= set(about) for word in rest)
    return False


def _is_another_box(name: str, label: str, gained: Terms, about: Collection[str]) -> bool:
    """ "Team digest" and "Digest to my team" are. "Send me the digest" and "Remember me here" only say it at length."""

    def tell(words: Terms) -> bool:
        left = phrases("idle", "fillers", "slight", "switching_on").removed_from(words)
        return any(word.isalpha() and not stems(word) <= set(about) for word in left)

    if phrases("everything").within(gained):
        return True
    wanted = tuple(map(singular, _telling(name)))
    first, *rest = _ASIDE.split(label)
    has_help = len(terms(" ".join(rest))) >= _WORDS_OF_HELP and position_of(terms(name), terms(first)) is not None
    said = _telling(first if has_help else label)
    if (at := position_of(wanted, tuple(map(singular, said)))) is None:
        return tell(gained) and not phrases("switching_on").within(said)
    before, after = said[:at], said[at + len(wanted) :]
    is_a_sentence = phrases("switching_on").starts(terms(name)) and not phrases("narrowing").starts(after)
    goes_on = is_a_sentence or phrases("completing").starts(after) or any(map(has_digit, after))
    return (tell(before) and not phrases("switching_on").within(before)) or (tell(after) and not goes_on)


def _lengthens_a_name(name: str, label: str, gained: Terms) -> bool:
    if is_unspaced(gained[0]):
        return not is_harmless(name)
    chunks = label.replace("(", "(_").split()  # "Report (copy)" is not Report
    if any(len(terms(each)) > 1 and 0 < len(stems(each) & stems(name)) < len(terms(each)) for each in chunks):
        return True  # bob@example.com, Guinea-Bissau
    is_a_proper_name = " " in name and name.istitle()
    later = chunks if is_a_proper_name or not label[0].isupper() else chunks[1:]
    return any(
        each.startswith("(") or (each.istitle() and terms(each)[:1] and terms(each)[0] in gained) for each in later
    )


def key_grade(name: str, control: Control) -> Grade:
    """A key stands in for a label that was reworded, but never for one that does something else."""
    wanted, key = _telling(name), terms(control.key or "")
    known = phrases("key_noise").removed_from(key)
    if not wanted or not key or signs(name):
        return Grade.NONE
    if not terms(control.label):  # the key of a bare icon is all that there is to go by
        is_whole = "".join(wanted) in ("".join(known), "".join(key))
        rest = " ".join(each for each in known if each not in wanted)
        is_within = set(wanted) <= set(known) and not writes(rest) and not phrases("everything").within(known)
        return Grade.KEY if is_whole else Grade.IN_KEY if is_within else Grade.NONE
    if "".join(wanted) not in ("".join(known), "".join(key)):
        return Grade.NONE
    others = tuple(each for each in terms(control.label) if each not in wanted)
    does_more = (
        destroys(control.label) or writes(control.label) != writes(name) or declines(name) != declines(control.label)
    )
    differs = phrases("negating", "changing").within(others) or has_digit("".join(others))
    return Grade.NONE if not is_field(control) and (does_more or differs) else Grade.KEY


def record_grade(name: str, cell: str) -> Grade:
    """bob is not bobby, Bob Baker, bob@example.com or "bob (copy)". 5198 is "Order 5198", and Lamp "5. Lamp"."""
    wanted, shown = _tight(fold(name)), _tight(fold(cell))
    if not wanted or wanted not in shown:
        return Grade.NONE
    if wanted == shown:
        return Grade.EXACT if squeeze(name) == squeeze(cell) else Grade.SAME_WORDS
    parts = [part.strip() for part in _SETS_OFF.split(shown)]
    if wanted in (parts[0], parts[0].lstrip("#@").rstrip(":"), _NUMBERING.sub("", shown)):
        return Grade.PART
    if (mailbox := _MAILBOX.fullmatch(shown)) and wanted in mailbox.groups():
        return Grade.PART
    if wanted in (_tight(fold(each)) for each in (_MARKS.sub("", cell), _AMOUNT.sub("", cell), _without_badges(cell))):
        return Grade.PART
    is_an_identifier = has_digit(wanted) or "@" in wanted
    at_the_end = rf"(?:\p{{L}}+ ?)?(?:(?<=[\s{UNSPACED}])|[#:] ?|^){regex.escape(wanted)}"
    if is_an_identifier and regex.fullmatch(rf"{at_the_end}(?:[,:] .*)?", parts[0]):
        return Grade.PART
    return Grade.NONE


def entry_grade(name: str, entry: str) -> Grade:
    """An entry of a list is data too. It may be the last part of a path, as in "auth | user | Can view user"."""
    by_words = same_grade(name, entry) if not has_digit(name) else Grade.NONE
    return max(
        record_grade(name, entry),
        min(record_grade(name, entry.rpartition("|")[2]), Grade.PART),
        min(by_words, Grade.NEARLY),
    )


def _tight(text: str) -> str:
    return text if text.isascii() else _SPACE_BY_UNSPACED.sub("", text)


def has_text(text: str, wanted: str, *, any_case: bool = False) -> bool:
    """As whole words and numbers: "Saved" is not in "Unsaved", nor "250.00" in "1,250.00"."""
    text, wanted = (_tight(fold(each) if any_case else squeeze(each)) for each in (text, wanted))
    at = text.find(wanted)
    while at >= 0:
        before, after = _edges(wanted)
        if before.match(text, at) and after.match(text, at + len(wanted)):
            return True
        at = text.find(wanted, at + 1)
    return False


@by_text
def _edges(wanted: str) -> tuple[regex.Pattern[str], regex.Pattern[str]]:
    """What may stand on each side of it. Texts share these few patterns, which are slow to compile."""
    # Thai and its neighbours write no spaces either.
    letter = rf"[{LETTER}--[\p{{Thai}}\p{{Lao}}\p{{Khmer}}\p{{Myanmar}}]]"
    before = rf"(?<!{letter})" if regex.match(letter, wanted[0], regex.V1) else ""
    after = rf"(?!{letter})" if regex.match(letter, wanted[-1], regex.V1) else r"(?!\p{M})"
    if is_unspaced(wanted[0]):  # 通过 is not in 未通过
        before = f"(?<![{''.join(phrases('negating_prefixes').written)}])"
    if wanted[0].isdigit():
        before = rf"(?<!\d|\d[.,]|(?<!{letter})[-−])" + rf"(?<!{letter})"
        before += r"(?<![-−]\p{Sc})"
    elif regex.match(r"\p{Sc}\s?\d", wanted):
        before = r"(?<!(?<!\d)[-−])"
    if wanted[-1].isdigit():
        after = r"(?!\d|[.,]\d)" + rf"(?!{letter})"
    return regex.compile(before, regex.V1), regex.compile(after, regex.V1)


def mentions(pattern: str, text: str) -> bool:
    """The pattern's words in their order, anywhere in the text, with `*` for any letters."""
    return _mentioning(" ".join(map(_spaced, pattern.split()))).search(_spaced(text)) is not None


def _spaced(text: str) -> str:
    return "*".join(" ".join(terms(part)) or fold(part) for part in text.split("*"))


@by_text
def _mentioning(pattern: str) -> regex.Pattern[str]:
    def word(text: str) -> str:
        # An atomic group for each gap keeps matching linear, however many there are.
        first, *rest = map(regex.escape, text.split("*"))
        if not rest:
            return rf"(?>.*?(?<!\w){first}(?!\w))"
        return (rf"(?>.*?(?<!\w){first})" if first else "") + "".join(f"(?>.*?{part})" for part in rest if part)

    return regex.compile("^" + "".join(map(word, pattern.split())), regex.DOTALL)
