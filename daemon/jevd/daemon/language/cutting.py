"""Cuts a goal into clauses.

A joint ends a clause if what follows it reads as one. Where only the screen can tell ("Save and continue"), the
clause is cut and keeps its longer readings.
"""

from dataclasses import dataclass, field
from itertools import pairwise

from msgspec.structs import replace

from jevd.daemon.language.joints import Joint, Piece, pieces_of
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.needs import sets_its_text_off
from jevd.daemon.language.patterns import Fields
from jevd.daemon.language.reader import Reader, merge
from jevd.daemon.language.selectors import Phrase, Place
from jevd.daemon.language.slots import Said, Source
from jevd.daemon.language.tokens import Token, tokens_of

LONGEST_CLAUSE = 250  # tokens; a quotation is one
_MOST_PIECES = 12
_MOST_JOINED = 4
_OF_EACH_ITEM = ("text", "control", "label")
_MAY_BE_PART_OF_A_NAME = frozenset(("press", "do", "choose", "set_state", "commit", "answer", "give"))
_NOT_CARRIED_OVER = (
    "span",
    "needs",
    "weak",
    "condition",
    "borrows",
    "times",
    "anew",
    "lends",
    "joint_only",
    "if_there",
    "is_a_heading",
    "elsewhere",
)


@dataclass
class Draft:
    """A clause, with its readings still as fields. One with none is free."""

    start: int  # tokens
    end: int
    joint: Joint
    readings: list[Fields]
    reader: Reader
    longer: list["Draft"] = field(default_factory=list)


class Cutter:
    def __init__(self, source: Source, readers: list[Reader]) -> None:
        self._source = source
        self._readers = readers
        self._pieces = pieces_of(source, readers)

    def drafts(self) -> list[Draft]:
        cut: list[tuple[int, int, Draft]] = []
        first = 0
        while first < len(self._pieces):
            last, drafts = self._clause_at(first, cut[-1][2] if cut else None)
            cut += ((first, last, each) for each in drafts)
            first = last + 1
        for number, (first, _, draft) in enumerate(cut):
            before = cut[number - 1][2] if number else None
            for (_, _, this), (_, last, following) in pairwise(cut[number : number + 1 + _MOST_JOINED]):
                if not self._may_be_one_name(this, following):
                    break
                longer = self._draft(first, last, before)
                # Code carries out a value to remember, so no screen could pick that reading.
                longer.readings = [each for each in longer.readings if each["command"] != "remember"]
                draft.longer.append(longer)
        return [draft for _, _, draft in cut]

    def _clause_at(self, first: int, before: Draft | None) -> tuple[int, list[Draft]]:
        """The shortest stretch that reads as a clause and is followed by one."""
        best = self._reaching_over(first, first, before) if self._sets_a_condition(first) else None
        if best and "condition" in best[1][0].readings[0]:
            return best
        if best := self._whole_sign_in(first, before):
            return best
        if several := self._one_for_each_name(first):
            return first + len(several) - 1, several
        for last in self._reach(first)[1:]:  # in `verify "A" and "B" are gone`, A is gone too
            if self._pieces[last].end - self._pieces[last].start > 1:
                several = self._one_for_each_item(first, last, before)
                if several and any(each.get("check") in _OF_EACH_ITEM for each in several[-1].readings):
                    return last, several
                break
        for last in self._reach(first):
            draft = self._draft(first, last, before)
            several = self._one_for_each_item(first, last, before) if last > first else []
            best = (last, several or [draft]) if several or draft.readings else best
            has_read = best is not None and best[0] == last and best[1][0].readings[0]["command"] != "free"
            if self._ends_at(last, best[1][-1] if best and has_read else None):
                # The bob of "in the row with bob, …" is no verb.
                is_a_place = has_read and self._pieces[last].joint.only_continues and _is_a_weak_placed_step(draft)
                found = None if has_read and not is_a_place else self._reaching_over(first, last, before)
                return found or best or (last, [draft])
        return best or (last, [draft])

    def _whole_sign_in(self, first: int, before: Draft | None) -> tuple[int, list[Draft]] | None:
        """Cut at its "and", it would send a form that is half empty, or take the password for a name."""
        start = self._pieces[first].start
        for last in self._reach(first)[1:4]:
            if self._pieces[last].joint.is_strong:
                break
            tokens = self._source.tokens[start : self._pieces[last].end]
            said = terms(" ".join(each.text for each in tokens if not each.is_given))
            if phrases("signing_in").within(said) and (phrases("password").within(said) or tokens[-1].is_given):
                draft = self._draft(first, last, before)
                if any("password" in each for each in draft.readings[:1]) and self._ends_at(last, draft):
                    return last, [draft]
        return None

    def _sets_a_condition(self, first: int) -> bool:
        start = self._pieces[first].start
        said = tuple(each.key for each in self._source.tokens[start : start + 2])
        return any(each.language.words("conditions").starts(said) for each in self._readers)

    def _reach(self, first: int) -> range:
        return range(first, min(first + _MOST_PIECES, len(self._pieces)))

    def _ends_at(self, last: int, draft: Draft | None) -> bool:
        if last + 1 == len(self._pieces) or self._pieces[last + 1].joint.is_strong:
            return True
        if self._draft(last + 1, last + 1, draft).readings or self._reaching_over(last + 1, last + 1, None):
            return True
        is_a_pair = last + 2 < len(self._pieces) and self._pieces[last + 2].joint.only_continues  # "City with Cork"
        return is_a_pair and any(each.get("again") for each in self._draft(last + 1, last + 2, draft).readings)

    def _reaching_over(self, first: int, since: int, before: Draft | None) -> tuple[int, list[Draft]] | None:
        """A start that waits for its step: "In the dialog, click OK", `"A" and "B" are shown`."""
        for last in self._reach(since)[1:5]:
            joint = self._pieces[last].joint
            if joint.ends_sentence:
                break
            draft = self._draft(first, last, before)
            is_whole = (joint.is_tight and before is not None) or (joint.is_tight and first == 0)
            # The "with" of "the row with bob is gone" ends nothing.
            is_whole |= not (_lists(joint) or joint.is_strong) and any(map(_is_sure, draft.readings[:1]))
            if draft.readings and (is_whole or draft.readings[0].get("reaches_over")):
                while not self._ends_at(last, draft) and last + 1 in self._reach(first):
                    last += 1
                    draft = self._draft(first, last, before)
                return (last, [draft]) if draft.readings else None
            if several := self._one_for_each_item(first, last, before):
                return last, several
        return None

    def _draft(self, first: int, last: int, before: Draft | None) -> Draft:
        start, end, joint = self._pieces[first].start, self._pieces[last].end, self._pieces[first].joint
        readers = self._readers_for(start, end)
        found = Draft(start, end, joint, [], readers[0])
        for reader in readers if end - start <= LONGEST_CLAUSE else ():
            readings = self._readings(reader, start, end, joint, before)
            if readings and (
                not found.readings or readings[0]["command"] == "verify" or sets_its_text_off(readings[0], self._source)
            ):
                found = Draft(start, end, joint, readings, reader)
            # The verb of "Save 按钮不可用" is a label.
            if found.readings and not any(
                each["command"] == "do" or each.get("again") or each.get("borrows") for each in found.readings
            ):
                break
        if found.readings and readers[1:] and found.reader is readers[0]:
            # "Type 选择 Book" may set the field Type, and "Click 选择 button" does not. The screen tells.
            label = self._source.written(start, start + 1)
            others = (each for reader in readers[1:] for each in self._readings(reader, start, end, joint, before)[:1])
            setting = [each for each in others if sets_its_text_off(each, self._source)]
            found.readings = [*found.readings, *(each for each in setting if each["field"].written == label)]
        return found

    def _readers_for(self, start: int, end: int) -> list[Reader]:
        """A sentence may hold a label in another language, so that of its first word is tried first."""
        if len(self._readers) == 1:
            return self._readers
        words = [each.text for each in self._source.tokens[start:end] if each.kind == "word"]
        used = [each for each in self._readers if any(map(each.language.script.match, words))]
        return sorted(used, key=lambda each: not each.language.script.match(words[0])) or self._readers

    def _readings(self, reader: Reader, start: int, end: int, joint: Joint, before: Draft | None) -> list[Fields]:
        own = [] if joint.only_continues else reader.read("step", start, end)
        own = [each for each in own if not each.get("weak")] or own
        last = before.readings[0] if before and before.readings else {}
        is_more_of_a_check = last.get("command") == "verify" and not joint.is_strong
        if is_more_of_a_check and not reader.language.words("forbidding").within(
            terms(self._source.written(start, end))[:3]
        ):
            own = [each for each in own if each["command"] != "forbid"]
        may_be_an_entry = "path" in joint.then and all(each.text.istitle() for each in self._source.tokens[start:end])
        is_a_name = may_be_an_entry or (not joint.is_strong and self._source.tokens[start].text[0].isupper())
        is_an_item = joint.is_bullet and last.get("lists_items")
        is_in_a_text = before is not None and not joint.is_strong and _ends_in_open_text(before, self._source)
        if own and own[0].get("weak") and own[0]["command"] == "forbid" and is_in_a_text:
            return []  # "ready, not started"
        # "Go to Rights" sets no field "go".
        leads_away = own and own[0].get("opens") and not own[0].get("given") and last.get("command") == "fill"
        if own and not (is_a_name or is_an_item or (_gives_way(own[0]) and not leads_away)):
            return own
        following = self._continuing(reader, start, end, joint, before)
        if is_an_item and following:
            return following
        if own and own[0]["command"] != "free" and not is_a_name:
            following = [each for each in following if not each.get("needs_whole_label")]
        if shaped := [each for each in following if not each.get("borrows")]:
            return own if own and not _gives_way(own[0]) else shaped
        # In a Chinese sentence, a capital may as well begin a field's label.
        is_foreign = not reader.language.script.match(self._source.tokens[start].text)
        if own and (not (is_a_name and own[0].get("weak")) or (is_foreign and "field" in own[0])):
            return own
        return following or ([] if is_in_a_text else own)

    def _continuing(self, reader: Reader, start: int, end: int, joint: Joint, before: Draft | None) -> list[Fields]:
        """What the clause before lends this one: the verb of a list, or the shape of "A to 1 and B to 2"."""
        readings = before.readings if before else []
        last = max(readings, key=lambda each: bool(each.get("then")), default={})
        is_quoted = self._source.tokens[start].is_given
        found = []
        lent_ones = last.get("then", ())
        allowed = (
            [each for each in lent_ones if each in joint.then] if joint.only_continues else (*lent_ones, *joint.then)
        )
        # "Not A or B" is neither. But no check can say "A or B", and "A followed by B" says more than both.
        if (joint.only_continues and not last.get("negated")) or (joint.is_strong and not joint.ends_sentence):
            allowed = [each for each in allowed if each != "more_sights"]
        # After ">", "Open from Path" is an entry's name, and not one more choice from a list.
        for category in sorted(dict.fromkeys(allowed), key=lambda each: each != "path"):
            for fields in reader.read(category, start, end):
                if fields.get("borrows") and (
                    not (joint.lists or (is_quoted and not joint.ends_sentence) or joint.is_bullet)
                    or (_ends_in_a_row(last) and not _ends_in_a_row(fields))
                ):
                    continue
                if fields.get("lends", "command") not in last and fields.get("again"):
                    continue
                if fields.get("borrows") and last.get("only"):
                    continue
                if fields.get("mid_sentence") and joint.ends_sentence:
                    continue  # "Before saving, type Ada" does not save first
                if fields.get("joint_only") and not joint.only_continues:
                    continue
                lent = {name: value for name, value in last.items() if name not in _NOT_CARRIED_OVER}
                merged = lent if fields.get("again") else {}
                for name in fields.get("anew", ()):
                    merged.pop(name, None)
                merge(merged, fields)
                if "elsewhere" in fields and not (self._may_repeat(joint, end) and _moved_elsewhere(merged)):
                    continue
                found.append(merged)
            if found:
                break
        return [each for each in found if "command" in each]

    def _may_repeat(self, joint: Joint, end: int) -> bool:
        """In "click Edit on Ann and on Bob, click Delete", Bob may as well be the place of the next step."""
        following = next((each for each in self._pieces if each.start >= end), None)
        if not _lists(joint) or following is None or following.joint.is_strong:
            return _lists(joint)
        readings = (each.read("step", following.start, following.end) for each in self._readers)
        return any(each and (each[0].get("opens") or each[0]["command"] == "verify") for each in readings)

    def _one_for_each_item(self, first: int, last: int, before: Draft | None) -> list[Draft]:
        """`mark "A" and "B" as done` is a clause for each."""
        tokens, pieces = self._source.tokens, self._pieces[first : last + 1]
        items = [pieces[0].end - 1, *(each.start for each in pieces[1:])]
        are_alone = all(each.end - each.start == 1 for each in pieces[1:-1])
        if not (
            are_alone and all(tokens[at].is_given for at in items) and all(_lists(each.joint) for each in pieces[1:])
        ):
            return []
        if before and pieces[0].end - pieces[0].start == 1 and self._closes_a_list(first):
            return []
        head, tail = tokens[pieces[0].start : items[0]], tokens[items[-1] + 1 : pieces[-1].end]
        if tail and self._is_a_statement(pieces[0]) and self._is_a_statement(pieces[-1]):
            return []  # `the list shows "A" and "B" is gone`
        drafts = []
        for number, at in enumerate(items):
            source = Source(self._source.template, [*head, tokens[at], *tail])
            readers = [each.over(source) for each in self._readers_for(pieces[0].start, pieces[-1].end)]
            read = ((each, each.read("step", 0, len(source.tokens))) for each in readers)
            reader, readings = next((each for each in read if each[1]), (readers[0], []))
            # "Log in as {user} and {password}" is no list of users.
            if not readings or readings[0]["command"] == "sign_in" or (not tail and _ends_in_a_row(readings[0])):
                return []
            if all(each.get("only") or ("text" in each and not each["text"].text.is_given) for each in readings):
                return []  # the item is only a part of the text, or "only" is said of them together
            start, end = at if number else pieces[0].start, at + 1 if at != items[-1] else pieces[-1].end
            drafts.append(Draft(start, end, pieces[number].joint, [each | {"span": None} for each in readings], reader))
        if before and not head and tokens[before.end - 1].is_given and _may_be_the_last_item(drafts[0], before):
            drafts[0].readings = [
                {"command": "free", "why": "may belong to either check (end the first with a period)"}
            ]
        return drafts

    def _closes_a_list(self, at: int) -> bool:
        """As B does in `"A" and "B", and "C" is gone`."""
        joints = (self._source.tokens[one.end : other.start] for one, other in pairwise(self._pieces[at - 1 : at + 2]))
        before, after = ([each.key for each in joint] for joint in joints)
        return "," not in before and "," in after

    def _is_a_statement(self, piece: Piece) -> bool:
        readings = (each.read("step", piece.start, piece.end) for each in self._readers_for(piece.start, piece.end))
        return any(each and each[0]["command"] == "verify" and not each[0].get("has_no_verb") for each in readings)

    def _one_for_each_name(self, first: int) -> list[Draft]:
        """ "Month and XS should both be selected" is a check of each."""
        tokens, pieces = self._source.tokens, self._pieces
        # In the middle of a sentence, a third name may belong to the step before.
        for last in self._reach(first)[1 : None if pieces[first].joint.is_strong else 2]:
            if not _lists(pieces[last].joint):
                break
            start, end = pieces[last].start, pieces[last].end
            keys = tuple(each.key for each in tokens[start:end])
            words = (each.language.words("said_of_several") for each in self._readers)
            for verb, both in ((start + at, start + stop - 1) for each in words for at, stop in each.spans(keys) if at):
                said = [*tokens[verb:both], *tokens[both + 1 : end]]
                drafts = [self._said_of(each, min(each.end, verb), said) for each in pieces[first : last + 1]]
                return [each for each in drafts if each] if all(drafts) else []
        return []

    def _said_of(self, piece: Piece, name_end: int, said: list[Token]) -> Draft | None:
        source = Source(self._source.template, [*self._source.tokens[piece.start : name_end], *said])
        for reader in (each.over(source) for each in self._readers):
            readings = [each | {"span": None} for each in reader.read("step", 0, len(source.tokens))]
            if readings and readings[0].get("check") in ("text", "control") and _is_about_a_name(readings[0], reader):
                return Draft(piece.start, piece.end, piece.joint, readings, reader)
        return None

    def _may_be_one_name(self, this: Draft, following: Draft) -> bool:
        tokens = self._source.tokens
        if following.joint.is_strong or tokens[this.end - 1].is_given or tokens[following.start].is_given:
            return False
        if not (this.readings and following.readings) or "elsewhere" in this.readings[0]:
            return False
        fields = following.readings[0]
        if this.readings[0]["command"] not in _MAY_BE_PART_OF_A_NAME:
            return bool(fields.get("borrows")) and "field" in fields
        return bool(
            fields.get("again") or fields.get("weak") or fields["command"] in ("do", "commit", "answer", "forbid")
        )


def _moved_elsewhere(fields: Fields) -> bool:
    """Puts the same control in the other place. False if it had none."""
    place, control = fields["elsewhere"], fields["control"]
    moved = [
        replace(each, places=(Place(each.places[0].relation, place),)) for each in control if len(each.places) == 1
    ]
    fields["control"] = Phrase(control.written, tuple(moved))
    return bool(moved)


def _is_about_a_name(fields: Fields, reader: Reader) -> bool:
    """ "Tap Save" is a step before the list, and not its first name."""
    name = fields["control"].written if "control" in fields else fields["text"].text.template
    again = reader.over(Source(name, tokens_of(name)))
    return not any(not each.get("weak") for each in again.read("step", 0, len(again.source.tokens)))


def _may_be_the_last_item(item: Draft, before: Draft) -> bool:
    """In `it shows "A", "B" and "C" is gone`, B could be there or gone."""
    own, last = item.readings[0], before.readings[0] if before.readings else {}
    is_open = "more_sights" in last.get("then", ())
    return _lists(item.joint) and is_open and bool(own.get("negated")) != bool(last.get("negated"))


def _is_a_weak_placed_step(draft: Draft) -> bool:
    return all(each.get("weak") and "places" in each for each in draft.readings)


def _lists(joint: Joint) -> bool:
    return joint.lists and not (joint.is_strong or joint.only_continues)


def _is_sure(fields: Fields) -> bool:
    return fields["command"] == "verify" or not (fields["command"] == "free" or _gives_way(fields))


def _gives_way(fields: Fields) -> bool:
    """Whether the piece is rather read as going on from the clause before."""
    return any(fields.get(each) for each in ("weak", "given", "unsure", "if_used")) or _is_doubtful(fields)


def _is_doubtful(fields: Fields) -> bool:
    said: Said | None = fields.get("text")
    return said is not None and "field" not in fields and not said.text.is_given and fields["command"] != "verify"


def _ends_in_open_text(draft: Draft, source: Source) -> bool:
    end = source.tokens[draft.end - 1].end
    texts = (each.get("text") for each in draft.readings)
    return any(said and not said.text.is_given and said.text.end == end for said in texts)


def _ends_in_a_row(fields: Fields) -> bool:
    """In "Delete in the row with Chen Wei and Finance", the "and" gives one more name of the row."""
    phrases = [each for each in fields.values() if isinstance(each, Phrase)]
    return any(
        phrase.written.endswith(place.phrase.written)
        and place.phrase.written.endswith((inner.name, *_quoted(inner.name)))
        for phrase in phrases
        for selector in phrase
        for place in selector.places
        for inner in place.phrase
        if inner.name and (place.relation == "beside" or inner.kind == "row")
    )


def _quoted(name: str) -> tuple[str, ...]:
    return tuple(name + mark for mark in "\"'”’」")
