"""A goal as the list of clauses that the decider follows."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from jevd.daemon.deciders.local import intents as to
from jevd.daemon.deciders.local.clauses import EXPLORE, Piece, cut
from jevd.daemon.deciders.local.grammar import intents_of
from jevd.daemon.deciders.local.intents import Intent
from jevd.daemon.deciders.local.masking import Mask, is_token, mask
from jevd.daemon.deciders.local.vocabulary import ARTICLE, PRONOUN, SAVE, starts, whole, without_article

LONGEST_CLAUSE = 1000  # characters, not counting what is in quotes
_MOST_JOINED = 4
_REPEATS_A_PASSWORD = (
    r"(?:confirm|repeat|re-?(?:type|enter)) the (?:new )?password|(?:repeat|re-?(?:type|enter)) it|"
    r"(?:type|enter) (?:it|the (?:same )?password) again"
)
_REPEATED_PASSWORD = ("password confirmation", "confirm password", "repeat password", "password again")
_ENDS_A_FORM = rf"{SAVE}|cancel|discard|update|continue"


@dataclass(frozen=True)
class Clause:
    text: str  # masked
    intent: Intent
    # What it asks if the next one, two… clauses are really the rest of a name: "Save and continue".
    joined: tuple["Clause", ...] = ()
    joints: tuple[tuple[str, str], ...] = ()  # in such a reading, the words on either side of each "and"
    stands_alone: bool = True  # false for a part of a clause that has several


@dataclass(frozen=True)
class Plan:
    clauses: tuple[Clause, ...]
    mask: Mask


@lru_cache(maxsize=256)
def plan_of(template: str) -> Plan:
    masked, hidden = mask(template)
    if any(len(word) > LONGEST_CLAUSE for word in masked.split()) or len(masked) > 20 * LONGEST_CLAUSE:
        return Plan((Clause(masked[:60], to.Unknown("is too long (put long text in quotes or a value)")),), hidden)
    pieces = cut(masked)
    clauses = [clause for number in range(len(pieces)) for clause in _clauses_at(pieces, number)]
    clauses = _with_answers(_with_commits(_with_subjects(clauses)))
    return Plan(tuple(clauses) or (Clause(masked, to.Unknown()),), hidden)


def _read(text: str) -> list[Intent]:
    if len(text) > LONGEST_CLAUSE:
        return [to.Unknown("is too long (put long text in quotes or a value)")]
    intents = intents_of(text.removeprefix(EXPLORE))
    explores = text.startswith(EXPLORE)
    return [replace(each, explores=explores) if isinstance(each, to.Tap) else each for each in intents]


def _clauses_at(pieces: list[Piece], number: int) -> list[Clause]:
    text = pieces[number].clause
    intents, shown = _read(text), text.removeprefix(EXPLORE)
    if len(intents) > 1:
        return [Clause(shown, intent, stands_alone=False) for intent in intents]
    joined: list[Clause] = []
    joints: tuple[tuple[str, str], ...] = ()
    if isinstance(intents[0], to.Tap | to.Do | to.Choose | to.Toggle | to.Commit | to.Answer):
        for piece in pieces[number + 1 : number + 1 + _MOST_JOINED]:
            joints += ((text.split()[-1], piece.text.split()[0]),)
            text += piece.glue + piece.text
            if not piece.glue or len(_read(piece.clause)) > 1 or len(longer := _read(text)) > 1:
                break
            joined.append(Clause(text, longer[0], joints=joints))
    return [Clause(shown, intents[0], tuple(joined))]


def _with_subjects(clauses: list[Clause]) -> list[Clause]:
    """After "find bob", the next step is about bob. After "search for bob", "open it" opens bob."""
    read = list(clauses)
    subject = ""
    for number, clause in enumerate(clauses):
        intent, before = clause.intent, read[number - 1].intent if number else None
        following = clauses[number + 1].intent if number + 1 < len(clauses) else None
        if isinstance(before, to.Fill) and whole(_REPEATS_A_PASSWORD, clause.text):
            text = (*before.pairs, *before.guessed)[0][1]
            intent = to.Fill(tuple((field, text) for field in _REPEATED_PASSWORD)) if is_token(text) else intent
        elif isinstance(intent, to.Tap | to.Toggle) and subject and whole(PRONOUN, intent.target):
            intent = replace(intent, target=subject)
        elif isinstance(intent, to.Do) and isinstance(before, to.Search) and whole(PRONOUN, intent.rest):
            intent = replace(intent, rest=subject)
        elif isinstance(intent, to.Tap | to.Do | to.Toggle) and isinstance(before, to.Find):
            intent = replace(intent, within=intent.within or subject)
        elif isinstance(intent, to.Find | to.Search | to.Create):
            subject = (
                intent.record if isinstance(intent, to.Find) else getattr(intent, "text", getattr(intent, "what", ""))
            )
            if isinstance(intent, to.Find) and isinstance(following, to.Fill | to.Rename):
                intent = to.Tap(subject, opens=True)
        if intent is not clause.intent:
            read[number] = replace(clause, intent=intent, joined=())
    return read


def _with_commits(clauses: list[Clause]) -> list[Clause]:
    """ "Add" and "rename" ask for a record to be written, so the form is sent if no clause of the goal does that."""
    read: list[Clause] = []
    owed: Clause | None = None
    for number, clause in enumerate(clauses):
        intent = clause.intent
        if owed and isinstance(intent, to.Fill | to.Choose | to.Toggle | to.Upload) and not _is_about_a_row(intent):
            if clause.stands_alone and not read[-1].stands_alone and read[-1].text == owed.text:
                # After "add a user with…", the next field may be on the page that saving leads to.
                read.append(Clause(owed.text, to.Commit(implied=True), stands_alone=False))
            elif clause.stands_alone and _only_opens_a_form(owed):
                owed = None
        elif owed:
            later = (each.intent for each in clauses[number:])
            if not _sends(intent) and not (isinstance(intent, to.Tap) and is_sent_later(later)):
                read.append(Clause(owed.text, to.Commit(implied=True), stands_alone=False))
            owed = None
        read.append(clause)
        if isinstance(intent, to.Create | to.Rename):
            owed = clause
    return [*read, Clause(owed.text, to.Commit(implied=True), stands_alone=False)] if owed else read


def _is_about_a_row(intent: Intent) -> bool:
    return isinstance(intent, to.Toggle) and bool(whole(r"mark|complete|\w+ off", intent.verb))


def _only_opens_a_form(clause: Clause) -> bool:
    intent = clause.intent
    return isinstance(intent, to.Create) and bool(whole(rf"(?:(?:{ARTICLE}|another) )?(?:new )?\w+", intent.what))


def _with_answers(clauses: list[Clause]) -> list[Clause]:
    """ "Delete bob" asks for bob to go, so the app's question is answered, unless the next clause may be about it."""
    read: list[Clause] = []
    for clause, following in pairwise([*clauses, None]):
        assert clause is not None
        read.append(clause)
        if _deletes(clause.intent) and (following is None or _moves_on(following.intent)):
            read.append(Clause(clause.text, to.Answer(True, implied=True), stands_alone=False))
    return read


def _deletes(intent: Intent) -> bool:
    return isinstance(intent, to.Do) and bool(whole("delete|remove", intent.verb) and intent.rest)


def _moves_on(intent: Intent) -> bool:
    match intent:
        case to.Tap(target, opens=True):
            return not starts("back|previous", without_article(target))
        case to.Do(verb):
            return bool(whole(r"(?:log|sign).?(?:out|off)", verb)) or _deletes(intent)
    return isinstance(intent, to.Create | to.Rename | to.Search | to.Filter)


def is_implied(intent: Intent) -> bool:
    """It stands for no words of the goal."""
    return isinstance(intent, to.Commit | to.Answer) and intent.implied


def is_sent_later(intents: Iterable[Intent]) -> bool:
    """A click on a tab of the form may come before its "save"."""
    for intent in intents:
        if isinstance(intent, to.Create | to.Rename) or getattr(intent, "opens", False):
            return False
        if _sends(intent) and not is_implied(intent):
            return True
    return False


def _sends(intent: Intent) -> bool:
    match intent:
        case to.Do(verb):
            return bool(whole(_ENDS_A_FORM, verb))
        case to.Tap(target):
            return bool(starts(_ENDS_A_FORM, without_article(target)))
        case to.Nothing(negated):
            return negated
        case to.Rename(pairs):
            return pairs[0][0] == "it"  # that one sends it in its turn
    return isinstance(intent, to.PressEnter | to.Commit | to.Answer)
