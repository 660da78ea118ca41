"""The one reading of a goal."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from msgspec.structs import replace

from jevd.daemon.language import commands as to
from jevd.daemon.language.asked import Asked, asked_in
from jevd.daemon.language.building import Builder, Unreadable
from jevd.daemon.language.checking import verify
from jevd.daemon.language.commands import Clause, Command, Text
from jevd.daemon.language.context import Context, bans, is_used_later, with_implied
from jevd.daemon.language.cutting import LONGEST_CLAUSE, Cutter, Draft
from jevd.daemon.language.fitting import Effort, OutOfEffort
from jevd.daemon.language.languages import Language, languages
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.meanings import other_names, stemmed
from jevd.daemon.language.needs import is_a_place
from jevd.daemon.language.passwords import passwords_in
from jevd.daemon.language.patterns import Fields
from jevd.daemon.language.reader import Reader
from jevd.daemon.language.selectors import named
from jevd.daemon.language.slots import Source
from jevd.daemon.language.text import position_of
from jevd.daemon.language.tokens import Token, tokens_of
from jevd.protocol.recording import Span

_EFFORT = 280_000  # steps of the reader: under a second
_MOST_BEFORE_ITS_USE = 30  # clauses
_NEVER_A_LABEL = frozenset(("verify", "forbid", "nothing", "free", "keys", "remember", "sign_in", "change_password"))


@dataclass(frozen=True)
class ParsedGoal:
    clauses: tuple[Clause, ...]
    forbidden: tuple[tuple[Clause, to.Prohibition], ...]
    passwords: tuple[Text, ...]  # in order, and none within another
    tokens: tuple[Token, ...]
    asked: tuple[Asked, ...] = ()

    @property
    def forbids_sending(self) -> bool:
        return any(bans(each, "sending") for _, each in self.forbidden)

    @property
    def has_checks(self) -> bool:
        """Whether code carries out any of it."""
        return any(each.condition or isinstance(each.command, to.Verify | to.Remember) for each in self.clauses)

    @property
    def is_cut(self) -> bool:
        """Whether a decider gets it a stretch at a time."""
        return self.has_checks or any(each.line for each in self.clauses)


def parse(template: str, language: str | None = None) -> ParsedGoal:
    """Raises ValueError for an unknown language, and for a goal with too many readings."""
    if language is not None and language not in languages():
        raise ValueError(f"there is no language {language[:40]!r}; use one of {', '.join(languages())}")
    source, effort = Source(template, tokens_of(template)), Effort(_EFFORT)
    choices = [(languages()[language],)] if language else _languages_for(source)
    try:
        cuts = (Cutter(source, [Reader(each, source, effort) for each in choice]).drafts() for choice in choices)
        drafts = min(cuts, key=lambda cut: sum(each.end - each.start for each in cut if not each.readings))
        passwords = sorted((said.text for each in drafts for said in passwords_in(each)), key=_outermost_first)
        clauses = _clauses(drafts, source)
    except OutOfEffort:
        raise ValueError("it can be read in too many ways. Split it, and put long text in quotes or a value") from None
    forbidden, asked = tuple(_prohibitions(clauses)), tuple(dict.fromkeys(asked_in(clauses)))
    return ParsedGoal(tuple(clauses), forbidden, tuple(_apart(passwords)), tuple(source.tokens), asked)


def _languages_for(source: Source) -> list[tuple[Language, ...]]:
    """One language for each script that the goal uses outside its quotes."""
    words = " ".join(each.text for each in source.tokens if each.kind == "word")
    by_script = defaultdict(list)
    for language in languages().values():
        if language.script.search(words):
            by_script[language.script].append(language)
    return list(product(*by_script.values())) if by_script else [(each,) for each in languages().values()]


def _outermost_first(text: Text) -> tuple[int, int]:
    return text.start, -text.end


def _apart(texts: list[Text]) -> Iterator[Text]:
    end = 0
    for text in texts:
        if text.start >= end:
            yield text
            end = text.end


def _clauses(drafts: list[Draft], source: Source) -> list[Clause]:
    if not drafts:
        return [Clause(source.template, Span(0, 1), (to.Free(),), 0, len(source.template))]
    for number, draft in enumerate(drafts):
        _keep_likeliest(draft, drafts[number + 1 : number + 1 + _MOST_BEFORE_ITS_USE])
    if any(not each.readings or each.readings[0]["command"] == "free" for each in drafts):
        # In "return the order, the reason should be Damaged", the second half tells a model what to do.
        for draft in drafts:
            draft.readings = [each for each in draft.readings if not each.get("unsure") or _quotes_a_text(each)]
    context, clauses, attributes = Context(source), list[Clause](), set()
    for draft, following in zip(drafts, [*drafts[1:], None], strict=True):
        context.resolve(draft, following)
        clause = _clause(draft, source)
        # A check after a conditional step may be meant for every run, so it is never left out.
        follows_a_step = bool(clauses) and not isinstance(clauses[-1].command, to.Nothing | to.Verify)
        stands_alone = draft.joint.is_strong or (follows_a_step and isinstance(clause.command, to.Verify))
        if clauses and clause.condition is None and not stands_alone:
            clause = replace(clause, condition=clauses[-1].condition)
        clauses.append(clause)
        if draft.readings and draft.readings[0].get("attribute"):
            attributes.add(clause.at)
    return with_implied(clauses, attributes)


def _keep_likeliest(draft: Draft, later: list[Draft]) -> None:
    """A check and a value to remember are carried out by code, so no screen picks among their readings."""
    kept = [each for each in draft.readings if not each.get("if_used") or is_used_later(each, later)]
    if kept and kept[0].get("is_a_heading"):  # "fill in the form" alone takes a model
        kept *= any(each["command"] in ("fill", "create", "nothing") for d in later[:1] for each in d.readings)
    elif kept and kept[0]["command"] == "remember":
        kept = [
            min(
                kept,
                key=lambda each: (
                    each["command"] != "remember",
                    len(each.get("as", "")),
                    len(each.get("control", named("")).written),
                ),
            )
        ]
    elif kept and kept[0]["command"] == "verify":
        kept = [min(kept, key=_unlikeliness)]
    elif kept and all(each["command"] == "sign_in" for each in kept):
        # With no spaces, the words round a user's name could be part of it.
        kept = [min(kept, key=lambda each: len(each["user"].text.template))]
    elif any(each["command"] == "fill" and "field" in each and not each.get("needs_whole_label") for each in kept):
        # All of a clause that names its field is never typed.
        kept = [each for each in kept if "field" in each or each["command"] == "give"]
    draft.readings = kept


def _unlikeliness(check: Fields) -> tuple[float, int]:
    """A place must say that it is one. After that, the more words are grammar the better."""
    own_words = [check["control"].written if "control" in check else ""]
    own_words += [check["text"].text.template] if "text" in check else []
    own_words += [each.phrase.written for each in check.get("places", ())]
    return not is_a_place(check) if "places" in check else 0.5, sum(map(len, own_words))


def _quotes_a_text(fields: Fields) -> bool:
    return bool(fields["check"] == "text" and "text" in fields and fields["text"].text.is_given)


def _clause(draft: Draft, source: Source) -> Clause:
    first, last = source.tokens[draft.start], source.tokens[draft.end - 1]
    commands, whys = list[Command](), []
    for fields in draft.readings:
        try:
            commands.append(_command(fields, draft, last.end))
        except Unreadable as error:
            whys.append(str(error))
    own_words = (each.text for each in source.tokens[draft.start : draft.end] if not each.is_given)
    if phrases("listing").within(terms(" ".join(own_words))):
        commands = [replace(each, is_listed=True) if isinstance(each, to.Verify) else each for each in commands]
    if draft.end - draft.start > LONGEST_CLAUSE:
        whys.append("is too long (put long text in quotes or a value)")
    fields, condition = draft.readings[0] if draft.readings else {}, None
    if fields.get("if_there"):
        there = next((fields[each] for each in ("control", "field", "entry") if each in fields), None)
        is_there = {"check": "control", "control": there or named(fields.get("verb", ""))}
        is_open = {"check": "showing", "showing": "dialog"}
        fields = fields | {"condition": is_open if fields["command"] == "answer" else is_there}
    if "condition" in fields:
        try:
            condition = verify(fields["condition"])
        except ValueError as error:
            commands, whys = [], [f"has a condition that cannot be checked: {error}"]
    if whys and all(isinstance(each, to.Fill) and each.needs_whole_label for each in commands) and len(whys) > 1:
        commands = []
    if commands and fields.get("span") and fields["command"] not in _NEVER_A_LABEL and "places" not in fields:
        commands.insert(0, to.Labelled(source.written(*fields["span"])))
    return Clause(
        source.written(draft.start, draft.end),
        Span(first.counted_start, last.counted_end),
        tuple(commands) or (to.Free(*whys[:1]),),
        first.start,
        last.end,
        tuple(each for longer in draft.longer if not isinstance((each := _clause(longer, source)).command, to.Free)),
        condition,
        "path" in draft.joint.then,
        fields.get("borrows", False),
        draft.reader.language.name,
    )


def _command(fields: Fields, draft: Draft, end: int) -> Command:
    span = fields.get("span")
    return Builder(fields, lambda: draft.reader.phrase(*span) if span else None, end).build()


def _prohibitions(clauses: list[Clause]) -> Iterator[tuple[Clause, to.Prohibition]]:
    """ "Do not delete Ann" withdraws every Delete, unless the goal wants one: "delete Bob, do not delete Ann"."""
    banning = [each for each in clauses if isinstance(each.command, to.Prohibition)]
    wanted = stemmed(" ; ".join(each.written for each in clauses if each not in banning)) if banning else ()
    for clause in banning:
        for ban in clause.readings:
            assert isinstance(ban, to.Prohibition)
            verbs = (ban.verb, *other_names(ban.verb))
            is_wanted = not ban.verb or any(position_of(stemmed(each), wanted) is not None for each in verbs)
            yield clause, ban if is_wanted else to.Prohibition(ban.verb)
