"""What an app tells its user: whether a text says that something failed, and the messages that came and went."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

import regex

from jevd.daemon.core.screen import Screen
from jevd.daemon.language.lexicon import Terms, phrases, terms
from jevd.protocol.screen import Text

_CLAUSE_END = regex.compile(r"[.,:;!?](?:\s|$)|\s[-–—|·]\s|[。，：；！？()（）]")
_QUOTED = regex.compile(r'"[^"]{1,200}"|“[^”]{1,200}”|「[^」]{1,200}」')
_LEFTOVER = regex.compile(
    r"(?<![A-Za-z])(?:undefined|NaN|Invalid Date)|(?<![A-Za-z])null(?![a-z])|\[object \w+\]|Instance of '|&#?\w{2,6};"
)
_SHORT = 120  # characters. Prose may well speak of such things.
_NEAR = 3  # words from a negation to what it undoes: "has not yet been sent"
_SENTENCE = 3  # words beside a name
_OF_FAILURE = ("screen_refusals", "screen_failures")


def is_message(text: Text) -> bool:
    return text.kind in ("status", "error") or text.zone == "snackbar"


def tells_of_failure(text: str) -> bool:
    return _fails(phrases("screen_empties").removed_from(terms(text)), *_OF_FAILURE)


def is_garbled(text: str, known: str) -> bool:
    """Whether a short text has a value that the app failed to fill in, and that `known` does not ask for."""
    return len(text) < _SHORT and any(each not in known for each in _LEFTOVER.findall(text))


def _fails(words: Terms, *lists: str) -> bool:
    """ "0 errors", "without errors" and "failed: 0" are good news."""
    spans = phrases(*lists).spans(words)
    return any(
        not _is_none(words[max(0, start - 1) : start]) and words[end : end + 1] != ("0",) for start, end in spans
    )


def is_denied(wanted: str, text: Text, *, was_typed: bool) -> bool:
    """Whether `text` has `wanted` only to say that it did not happen, as "could not be sent" has "sent".

    A check that quotes the failure itself, or its cause, asks for that error.
    """
    own = terms(wanted)
    if own == terms(text.text) or phrases(*_OF_FAILURE, "screen_negations", "screen_complaints").within(own):
        return False
    is_success = phrases("screen_successes").within(own)
    # A record's own name says nothing: the task "Fix login error" was added.
    said = _QUOTED.sub(lambda quoted: quoted[0] if _has(terms(quoted[0]), own) else " ", text.text)
    if text.kind == "error" and (was_typed or (is_success and tells_of_failure(said))):
        return True
    against = ["screen_refusals"]
    if is_success or is_message(text) or text.zone == "dialog":
        against.append("screen_failures")
    if is_success:
        against.append("screen_negations")
    having = [each for each in _clauses(said) if _has(each, own)]
    if was_typed and is_message(text) and tells_of_failure(said):
        return True
    return bool(having) and all(_is_against(each, own, against) for each in having)


def _is_against(clause: Terms, own: Terms, lists: list[str]) -> bool:
    """A negation must come just before: "Saved with no changes" is a success."""
    at = next(start for start in range(len(clause) + 1) if clause[start : start + len(own)] == own)
    if _fails(clause, *(each for each in lists if each != "screen_negations")):
        return True
    if "screen_negations" not in lists:  # "No payment due" does not show "payment due"
        return own[0].isascii() and own[0].isalpha() and phrases("screen_negations").ends(clause[:at])
    return phrases("screen_negations").within(clause[max(0, at - _NEAR) : at]) or _is_of_nothing(clause[:at])


def _is_of_nothing(subject: Terms) -> bool:
    """As in "None of your contacts could be imported", and not in "No changes were needed and it was saved"."""
    return phrases("screen_nothings").starts(subject) and not phrases("screen_joints").within(subject)


def _is_none(word: Terms) -> bool:
    return word in (("0",), ("without",)) or phrases("screen_negations").has(word)


def _has(clause: Terms, own: Terms) -> bool:
    return any(clause[at : at + len(own)] == own for at in range(len(clause)))


def _clauses(text: str) -> Iterator[Terms]:
    for part in map(terms, _CLAUSE_END.split(text)):
        start = 0
        for at, end in phrases("screen_causes").spans(part):
            yield part[start:at]
            start = end
        yield part[start:]


def with_messages_of(kind: str, wanted: str, screen: Screen, *, in_rows: bool) -> Screen:
    """Many a message is plain text. But a table's cell is none, an error is no success, and good news no warning."""

    def may_be_one(text: Text) -> bool:
        if text.kind == "error":
            return kind != "status"
        if kind != "status" and (text.marks_success or _adds_good_news(text.text, wanted)):
            return False
        return text.kind == kind or in_rows or not text.column

    controls = (each for each in screen.controls if (kind != "status" if each.error else in_rows or not each.item))
    return replace(screen, texts=tuple(filter(may_be_one, screen.texts)), controls=tuple(controls))


def only_tells_of(record: str, text: Text) -> bool:
    """As "Invitation sent to Ada." does. "Ada Verified" is her entry in a list."""
    gained = len(terms(text.text)) - len(terms(record))
    is_a_sentence = gained >= _SENTENCE or text.text.endswith((".", "!", "。", "！"))
    return (
        gained > 0 and not text.column and (is_message(text) or (is_a_sentence and _adds_good_news(text.text, record)))
    )


def _adds_good_news(text: str, wanted: str) -> bool:
    """As "Editors was added" does to "Editors"."""
    successes, bad_news = phrases("screen_successes"), phrases(*_OF_FAILURE, "screen_negations", "screen_complaints")
    return successes.within(terms(text)) and not (successes.within(terms(wanted)) or bad_news.within(terms(text)))


def passing_messages(screens: Sequence[Screen], now: Screen) -> list[Text]:
    """Those that came and went since the first of `screens`, on which the last action was taken.

    A text that gave way to another was taken back, as is a total that the app shows before its server has agreed.
    """
    if len(screens) < 2:
        return []
    before, *between = screens
    old, kept = ({each.text for each in screen.texts} for screen in (before, now))
    is_taken_back = any(
        each.text not in old and (each.kind == "error" or tells_of_failure(each.text)) for each in now.texts
    )
    found: dict[str, Text] = {}
    for screen in between:
        came, went = _extras(screen, before), _extras(screen, now)
        for at, text in enumerate(screen.texts):
            if text.text in old or text.text in kept or text.text in found or text.seen == "":
                continue
            if is_taken_back and text.kind != "error":
                continue
            if is_message(text):
                passed = text.zone == "snackbar" or screen.url != now.url or at in went
            else:
                passed = not text.row and screen.url == now.url and at in came and at in went
            if passed:
                found[text.text] = text
    return list(found.values())


def _extras(screen: Screen, other: Screen) -> set[int]:
    """The places of the texts for which the other screen has nothing in their stead."""
    own, others = ([each.text for each in one.texts] for one in (screen, other))
    changes = SequenceMatcher(None, own, others).get_opcodes()
    return {at for _, start, end, since, to in changes if end - start > to - since for at in range(start, end)}
