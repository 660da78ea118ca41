"""The texts of a goal that a model may have typed, each with what the goal says about it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from jevd.daemon.language import commands as to
from jevd.daemon.language.commands import Clause, Text
from jevd.daemon.language.dates import dates_in
from jevd.daemon.language.free_text import Literal, cue_at_end_of, literals_among
from jevd.daemon.language.lexicon import Terms, phrases
from jevd.daemon.language.selectors import Phrase
from jevd.daemon.language.text import has_digit, is_unspaced
from jevd.daemon.language.tokens import Token
from jevd.protocol.placeholders import names_in


def literals_of(clauses: Sequence[Clause], template: str, tokens: Sequence[Token]) -> tuple[Literal, ...]:
    """In the goal's order. Literals that overlap are readings of the same words."""
    own = [each for each in clauses if not each.is_implied]
    found: list[Literal] = []
    explained: set[int] = set()  # positions in the goal
    for clause in own:
        read = list(_Commands(clause, template, _between(tokens, clause.start, clause.end)).literals())
        found += read
        if isinstance(clause.command, to.Verify | to.Remember | to.Prohibition):
            explained.update(range(clause.start, clause.end))
        for each in (each for each in read if each.form == "exact"):
            fill = clause.command if isinstance(clause.command, to.Fill) else None
            is_all_of_it = fill and not fill.text.runs_on
            explained.update(range(clause.start if fill else each.start, clause.end if is_all_of_it else each.end))
    if own:
        found += literals_among(_between(tokens, own[0].start, own[-1].end), template, explained)
    return tuple(sorted(dict.fromkeys(found), key=lambda each: each.start))


def _between(tokens: Sequence[Token], start: int, end: int) -> Sequence[Token]:
    return tokens[slice(*(bisect_left(tokens, at, key=lambda each: each.start) for at in (start, end)))]


class _Commands:
    """The readings of one clause."""

    def __init__(self, clause: Clause, template: str, tokens: Sequence[Token]) -> None:
        self._clause = clause
        self._template = template
        self._tokens = tokens

    def literals(self) -> Iterator[Literal]:
        for reading in self._clause.readings:
            match reading.command if isinstance(reading, to.Placed) else reading:
                case to.Fill(field, text, needs_whole_label):
                    is_unsure = needs_whole_label or phrases("placing").within(self._keys_before(text))
                    is_unsure |= self._may_be_a_sentence(text)
                    yield replace(self._literal(text), field=field, form="loose" if is_unsure else "exact")
                case to.SignIn(user, password):
                    yield self._literal(user, "account")
                    yield from [self._literal(password, "password")] if password else []
                case to.ChangePassword(old, new):
                    yield from (self._literal(old, "old_password"), self._literal(new, "new_password"))
                case to.Search(text):
                    yield self._literal(text, "search", "name_ends")
                case to.Create(noun, Text() as name, noun_is_sure) if noun_is_sure or (noun and name.is_given):
                    yield from self._name_of_a_new(noun, name)
                case to.Rename(record, name):
                    yield replace(self._literal(name, "name"), field=record)
                    yield from self._unspaced_name(record)
                case to.Find(record) | to.Press(record, opens=True):
                    yield from self._unspaced_name(record)

    def _may_be_a_sentence(self, text: Text) -> bool:
        """What follows the colon of "I've moved: send my parcels to…" is a value only if a field has that label."""
        has_another_reading = any(isinstance(each, to.Labelled) for each in self._clause.readings)
        return has_another_reading and text.runs_on and self._keys_before(text)[-1:] == (":",)

    def _keys_before(self, text: Text) -> Terms:
        return tuple(each.key for each in _between(self._tokens, 0, text.start))

    def _begins_in_a_cue(self, text: Text) -> bool:
        """The name after "叫做" does not begin with "做", although "叫" is a cue too."""
        before, own = self._keys_before(text), _between(self._tokens, text.start, text.end)
        if text.is_given or len(own) < 2 or not is_unspaced(own[0].text):
            return False
        return cue_at_end_of(before) == cue_at_end_of((*before, own[0].key)) != ""

    def _name_of_a_new(self, noun: str, name: Text) -> Iterator[Literal]:
        if self._begins_in_a_cue(name):
            return
        if cue_at_end_of(self._keys_before(name)) == "message":
            yield replace(self._literal(name, "message"), before=noun)
        elif name.is_given or not (any(dates_in(name.template)) or (name.runs_on and names_in(name.template))):
            # A date, or a value further on, may be another field's.
            yield replace(self._literal(name, "name", "name_ends"), before=noun)

    def _unspaced_name(self, record: Phrase) -> Iterator[Literal]:
        """In such a script no capital marks it."""
        name = record.plainest().name
        start = self._template.find(name, self._clause.start, self._clause.end)
        if name and start >= 0 and all(map(is_unspaced, name)) and not record.plainest().quoted:
            yield Literal(name, start, start + len(name), "longer")

    def _literal(self, text: Text, cue: str = "", *enders: str) -> Literal:
        """The local decider stops at a text that may have taken in a remark. A model gets it without the remark."""
        own = _between(self._tokens, text.start, text.end)
        if not own:  # as in "clear Name"
            return Literal(text.template, self._clause.start, self._clause.end, cue=cue)
        keys = tuple(each.key if each.text == each.text.lower() else "\0" for each in own)
        ends = [at for at, _ in phrases("in_place_of").spans(keys)]
        if text.runs_on:
            ends += (at for at, _ in phrases("leading_away", *enders).spans(keys))
            is_a_value = own[0].is_given or "@" in own[0].text or has_digit(own[0].text[-1])
            ends += [1] if is_a_value and phrases("name_ends").starts(keys[1:]) else []
        if text.is_given or not (size := min(filter(None, ends), default=0)):
            return Literal(text.template, text.start, text.end, cue=cue)
        written = self._template[text.start : own[size - 1].end]
        is_quoted = size == 1 and own[0].kind == "quote"
        return Literal(written[1:-1] if is_quoted else written, text.start, own[size - 1].end, cue=cue)
