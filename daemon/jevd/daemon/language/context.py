"""What a clause means because of the others: pronouns, remembered values, and implied saves and answers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import regex
from msgspec.structs import replace

from jevd.daemon.language import commands as to
from jevd.daemon.language.commands import Clause, Command, Text
from jevd.daemon.language.cutting import Draft
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.meanings import means
from jevd.daemon.language.patterns import Fields
from jevd.daemon.language.selectors import Phrase, Place, Selector, named
from jevd.daemon.language.slots import Said, Source
from jevd.protocol.recording import Span

_TARGETS = ("control", "record", "field", "entry")
_EDITS = (to.Fill, to.Choose, to.SetState, to.Attach)


class Context:
    """Goes through the drafts in order, and puts into each what the earlier ones have made known."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._record: Phrase | None = None  # the last one that was found, searched for or added
        self._target: Phrase | None = None
        self._worked: tuple[Selector, ...] = ()  # all that the clause before may have named
        self._found: Phrase | None = None  # by the clause just before
        self._shown: Phrase | None = None  # what the clause just before scrolled to or hovered over
        self._checked: Phrase | None = None  # the row that the check just before was about
        self._remembered: dict[tuple[str, ...], str] = {}  # the name of each value, by each way to call it
        self._last_name = ""
        self._text: Said | None = None
        self._command: str | None = None
        self._awaited_a_control = False  # in the clause just before

    def resolve(self, draft: Draft, following: Draft | None) -> None:
        if self._only_says_why(draft):
            draft.readings = [{"command": "nothing"}]
        for each in (draft, *draft.longer):
            each.readings = [self._resolved(fields) for fields in each.readings]
        fields = draft.readings[0] if draft.readings else {}
        command, next_fields = fields.get("command"), following.readings[0] if following and following.readings else {}
        if command == "remember":
            self._name(draft, next_fields)
        elif (
            command == "find"
            and not fields.get("only_shows")
            and next_fields.get("command") in ("fill", "rename")
            and "places" not in next_fields
        ):
            opening = {"command": "press", "opens": True}
            draft.readings = [each | opening | {"control": each["record"]} for each in draft.readings]
            command = "press"
        self._found = fields["record"] if command == "find" and not fields.get("only_shows") else None
        self._shown = fields["record"] if command == "find" and fields.get("only_shows") else None
        if fields.get("gesture") == "hover":
            self._shown = min((each["control"] for each in draft.readings), key=lambda each: len(each.written))
        rows = (each.phrase for each in fields.get("places", ()) if any(it.kind == "row" for it in each.phrase))
        self._checked = next(rows, None) if command == "verify" else None
        self._awaited_a_control = bool(fields.get("waits") and fields.get("check") == "control")
        if command in ("search", "create") and "text" in fields:
            names = [each["text"].text.template for each in draft.readings if "text" in each]
            self._record = Phrase(names[-1], tuple(Selector(name, quoted=True) for name in names))
        self._record = self._found or self._record
        self._text, self._command = fields.get("text") if command == "fill" else None, command
        is_in_a_dialog = command in ("press", "do") and means(self._source.tokens[draft.end - 1].text, "agreeing")
        if not is_in_a_dialog:
            self._target = next((fields[each] for each in _TARGETS if each in fields), self._target)
            self._worked = tuple(it for each in draft.readings for name in _TARGETS for it in each.get(name, ()))

    def _only_says_why(self, draft: Draft) -> bool:
        """After a click on a column's heading, 按负责人排序 tells what that was for."""
        is_after_a_heading = self._command == "press" and any(each.kind == "column" for each in self._target or ())
        may_restate = any(each.get("may_restate_a_sort") for each in draft.readings)
        return is_after_a_heading and may_restate and not draft.joint.is_strong

    def _resolved(self, fields: Fields) -> Fields:
        is_a_check = fields["command"] in ("verify", "remember")
        flips_it_again = fields["command"] == self._command == "set_state"
        presses_it = fields["command"] == "press" and (self._awaited_a_control or self._repeats_a_press(fields))
        subject = (self._target if is_a_check or flips_it_again or presses_it else self._shown) or self._record
        checked = self._checked if is_a_check else None
        record, resolved = checked or self._shown or self._record, dict(fields)
        if fields.get("repeats_last") and self._text:
            resolved = {"field": named("", "repeated_password")} | resolved | {"text": self._text}
        elif fields["command"] == "fill" and "text" not in fields and self._last_name:  # "paste into Code"
            resolved["text"] = Said(Text(f"{{{self._last_name}}}"))
        for name, value in fields.items():
            if isinstance(value, Phrase) and not record and self._target and _is_placed_by_a_pronoun(value):
                worked = Phrase(self._target.written, self._worked or self._target.readings)
                resolved[name] = _with_subject(value, worked, worked)
            elif isinstance(value, Said):
                resolved[name] = self._recalled(value)
            elif isinstance(value, Phrase) and subject and (name != "field" or not value.is_pronoun):
                resolved[name] = _with_subject(value, subject, record)
            elif name == "places" and record:
                resolved[name] = tuple(_place_with(each, record) for each in value)
        targets = (fields[each] for each in _TARGETS if isinstance(fields.get(each), Phrase))
        is_its = any(phrases("its").starts(terms(each.written)) for each in targets)
        owner = self._found or (checked or self._shown if is_its else None)
        is_about_it = fields["command"] in ("press", "do", "set_state", "choose") or bool(checked)
        if owner and is_about_it and all(resolved.get(each) is fields.get(each) for each in (*_TARGETS, "places")):
            resolved["places"] = (*fields.get("places", ()), Place("in", owner))
        return resolved

    def _repeats_a_press(self, fields: Fields) -> bool:
        return (
            self._command == "press"
            and not fields.get("opens")
            and phrases("once_more").ends(terms(fields["control"].written))
        )

    def _name(self, draft: Draft, following: Fields) -> None:
        """ "Grab the SKU and save it as sku" names the value in its second half."""
        fields = draft.readings[0]
        written = fields.get("as") or following.get("names_it") or fields["control"].plainest().name or "value"
        self._last_name = name = _as_a_name(written)
        draft.readings = [each | {"as": name} for each in draft.readings]
        self._remembered[terms(written)] = name
        self._remembered[terms(fields["control"].written)] = name
        if "as" not in fields and "names_it" not in following:
            self._remembered[terms(fields["control"].plainest().name)] = name

    def _recalled(self, said: Said) -> Said:
        if said.recalls is None:
            return said
        called = terms(said.recalls)
        name = self._remembered.get(called) or self._remembered.get(phrases("slight").removed_from(called))
        if said.must_recall and not name and (self._last_name or not phrases("values").has(called)):
            is_last = phrases("values").has(called) or any(set(called) <= set(each) for each in self._remembered)
            name = self._last_name if is_last or not called else _as_a_name(said.recalls) * said.is_a_variable
        return Said(Text(f"{{{name}}}", said.text.start, said.text.end)) if name else said


def _as_a_name(written: str) -> str:
    """One that `{name}` can hold."""
    name = "_".join(regex.findall(r"\w+", written)) or "value"
    return f"_{name}" if name[0].isdigit() else name


def is_used_later(fields: Fields, later: Sequence[Draft]) -> bool:
    """Whether a later clause types or looks for the value that this reading would remember."""
    names = [terms(each) for each in (fields.get("as"), fields["control"].plainest().name) if each]
    for reading in (each for draft in later for each in draft.readings):
        said: Said | None = reading.get("text")
        if said is None:
            if "names_it" in reading or (reading["command"] == "fill" and not reading.get("clears")):
                return True
        elif (
            said.must_recall
            or phrases("slight").removed_from(terms(said.text.template)) in names[: 2 - said.text.is_given]
        ):
            return True
    return False


def _is_placed_by_a_pronoun(phrase: Phrase) -> bool:
    """ "The button below it" is below what the clause before has worked."""
    return any(place.relation != "in" and place.phrase.is_pronoun for each in phrase for place in each.places)


def _with_subject(phrase: Phrase, subject: Phrase, record: Phrase | None) -> Phrase:
    if phrase.is_pronoun:
        return subject
    if record is None or not any(place.phrase.is_pronoun for each in phrase for place in each.places):
        return phrase
    readings = (replace(each, places=tuple(_place_with(place, record) for place in each.places)) for each in phrase)
    return Phrase(phrase.written, tuple(readings))


def _place_with(place: Place, record: Phrase) -> Place:
    return Place(place.relation, record) if place.phrase.is_pronoun else place


def with_implied(clauses: Sequence[Clause], attributes: set[Span]) -> list[Clause]:
    """`attributes` are the clauses that go on from "add a user with…"."""
    forbidden = [each.command for each in clauses if isinstance(each.command, to.Prohibition)]
    read = list(clauses if any(bans(each, "sending") for each in forbidden) else _with_commits(clauses, attributes))
    return read if any(bans(each, "agreeing") for each in forbidden) else list(_with_answers(read))


def bans(prohibition: to.Prohibition, kind: str) -> bool:
    names = [prohibition.verb, *(each.name for each in prohibition.about or ())]
    return any(means(name, kind) for name in names)


def _implied(owing: Clause, after: Clause, command: Command) -> Clause:
    return Clause(owing.written, Span(after.at.end, after.at.end), (command,), condition=owing.condition)


def _with_commits(clauses: Sequence[Clause], attributes: set[Span]) -> Iterator[Clause]:
    """ "Add" and "rename" ask for a record to be written, so the form is sent if no clause of the goal does that."""
    owing: Clause | None = None
    for number, (before, clause) in enumerate(pairwise([None, *clauses])):
        assert clause is not None
        command = clause.command
        if owing and before and isinstance(command, _EDITS) and not _is_about_a_list(command):
            if before.at in attributes and clause.at not in attributes:
                # After "add a user with…", the next field may be on the page that saving leads to.
                yield _implied(owing, before, to.Commit(implied=True))
            elif before is owing and clause.at not in attributes and _only_opens_a_form(owing):
                owing = None
        elif owing and before and not isinstance(command, to.Prohibition | to.Nothing):
            later = (each.command for each in clauses[number:])
            if not sends(command) and not (isinstance(command, to.Press) and is_sent_later(later)):
                yield _implied(owing, before, to.Commit(implied=True))
            owing = None
        yield clause
        inner = (each.command if isinstance(each, to.Placed) else each for each in clause.readings)
        if any(isinstance(each, to.Create | to.Rename) for each in inner):
            owing = clause
    if owing:
        yield _implied(owing, clauses[-1], to.Commit(implied=True))


def _is_about_a_list(command: Command) -> bool:
    if isinstance(command, to.Choose):
        return command.filters
    return isinstance(command, to.SetState) and means(command.verb, "same.complete")


def _only_opens_a_form(clause: Clause) -> bool:
    return isinstance(clause.command, to.Create) and clause.command.name is None


def _with_answers(clauses: Sequence[Clause]) -> Iterator[Clause]:
    """ "Delete bob" asks for bob to go, so the app's question is answered, unless a later clause may be about it."""
    for number, clause in enumerate(clauses):
        yield clause
        if verb := _takes_away(clause.command):
            later = (
                each for each in clauses[number + 1 :] if not isinstance(each.command, to.Prohibition | to.Nothing)
            )
            if _moves_on(later):
                yield _implied(clause, clause, to.Answer(True, implied_by="remove" if verb == "remove" else "delete"))


def _takes_away(command: Command) -> str:
    if isinstance(command, to.Give) and not command.gives and command.whom is not None:
        return "remove"
    is_a_deletion = isinstance(command, to.Do) and command.record is not None and means(command.verb, "same.delete")
    return "delete" if is_a_deletion else ""


def _moves_on(later: Iterable[Clause]) -> bool:
    for clause in later:
        if clause.condition is not None:
            return False
        match clause.command:
            case to.Verify(check) if check.showing == "dialog" and not check.negated:
                return False
            case to.Verify() | to.Remember():
                continue
            case to.Press(target, opens=True):
                return not phrases("declining").starts(terms(target.plainest().name))
            case to.Do(verb) if means(verb, "same.sign_out"):
                return True
            case other:
                return bool(_takes_away(other)) or isinstance(other, to.Create | to.Rename | to.Search | to.Give)
    return True


def is_sent_later(commands: Iterable[Command]) -> bool:
    """A click on a tab of the form may come before its "save"."""
    for command in commands:
        if isinstance(command, to.Create | to.Rename) or (isinstance(command, to.Press) and command.opens):
            return False
        if sends(command):
            return True
    return False


def sends(command: Command) -> bool:
    """Whether it ends the form in hand, one way or another."""
    match command:
        case to.Do(verb):
            return means(verb, "sending", "ending")
        case to.Press(target):
            return phrases("sending", "ending").starts(terms(target.plainest().name))
        case to.Rename(record):
            return record.is_pronoun  # that one sends it in its turn
        case to.Keys(chord):
            return chord == "Enter"
        case to.Commit(implied):
            return not implied
    return isinstance(command, to.Answer) and not command.implied_by
