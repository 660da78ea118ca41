"""From the fields of a statement to its check."""

from typing import Any

from msgspec.structs import replace

from jevd.daemon.language.commands import Text, Verify
from jevd.daemon.language.locators import locator_in
from jevd.daemon.language.patterns import Fields
from jevd.daemon.language.selectors import CONTROL_KINDS, Phrase, Place, Selector, named
from jevd.daemon.language.slots import Said
from jevd.protocol.checks import ANY_LIST, STATES, Check

_WAIT_SECONDS = 30


def verify(fields: Fields) -> Verify:
    """Raises ValueError."""
    kind, negated = fields["check"], fields.get("negated", False)
    subject: Phrase | None = fields.get("control")
    places: tuple[Place, ...] = fields.get("places", ())
    if fields.get("is_a_heading_text"):
        places = (*places, Place("in", Phrase("heading", (Selector(kind="heading"),))))
    if fields.get("in_a_dialog"):
        places = (*places, Place("in", Phrase("dialog", (Selector(kind="dialog"),))))
    if "nth" in fields:  # "bob is listed first"
        places = (*places, Place("in", Phrase("such row", (Selector(kind="row", nth=fields["nth"]),))))
    if "of_record" in fields:  # "he is no longer listed", "the row with bob is gone"
        record = _record_in(fields["of_record"])
        fields = fields | {"text": Said(Text(record, is_given=False), "" if record else "does not say which record")}
    if kind == "text" and "match" not in fields and locator_in(fields["text"].text.template):
        kind, subject = "control", named(fields["text"].text.template)
    texts = [_template(fields[name]) for name in ("text", "second", "third") if name in fields]
    name = subject and (subject.plainest().name or subject.written)
    about: dict[str, Any] = _count(fields) | _where(subject, places, kind)
    if "match" in fields:
        about["match"] = fields["match"]
    otherwise: tuple[Check, ...] = ()
    match kind:
        case "text":
            about["no_text" if negated else "text"] = texts[0]
            about["any_case"] = not fields["text"].text.is_given
            negated = False
        case "url" | "title":
            about[kind] = fields.get("path") or texts[0]
            if fields.get("or_heading") and not negated:
                otherwise = (Check(screen=texts[0]),)
        case "control":
            states = {each: fields[each] != negated for each in STATES if each in fields}
            about |= {"control": name, **states}
            negated &= not states
        case "label":
            about |= {"label": name, "value": texts[0] if texts else ""}
            about["any_case"] = bool(texts) and not fields["text"].text.is_given
        case "rows":
            about["rows"] = (subject and subject.plainest().name) or ANY_LIST
            if "counted" in fields and subject is None and "count" in about and not negated:
                otherwise = (Check(text=f"{about['count']} {fields['counted']}", any_case=True),)
        case "order":
            about["order"] = tuple(reversed(texts) if fields.get("reversed") else texts)
        case "column":
            about |= {"column": name, "sorted": fields["sorted"]}
        case "download":
            about["download"] = _template(fields["file"]) if "file" in fields else "*"
            about |= {"contains": texts[0], "any_case": not fields["text"].text.is_given} if texts else {}
        case "screen":
            about["screen"] = name
        case _:
            about["showing"] = fields["showing"]
    seconds = fields.get("seconds", _WAIT_SECONDS if fields.get("waits") else None)
    seconds = 60 * fields["minutes"] if "minutes" in fields else seconds
    may_be_an_aim = fields.get("may_be_an_aim", False) and ("checked" in fields or kind == "label")
    if kind == "rows" and "counted" in fields:  # the noun helps to tell which list is meant
        places = (*places, Place("for", named(fields["counted"])))
    every = list(filter(_is_every_row, places))
    in_each_row = subject and _in_one_row(subject)
    is_of_all = kind in ("text", "label", "control") and bool(
        every
        or in_each_row
        or fields.get("of_every_row")
        or (fields.get("only") and "text" in about and not _names_a_row(places))
    )
    subject = (is_of_all and in_each_row) or subject
    if "tells" in fields:
        otherwise = (Check(showing="status"),)
    places = tuple(each for each in places if each not in every)
    check = Check(**about, negated=negated)
    said_to_be = {each: fields[each] for each in ("called", "message") if each in fields}
    return Verify(check, subject, places, seconds, may_be_an_aim, otherwise, is_of_all, "tells" in fields, **said_to_be)


def _is_every_row(place: Place) -> bool:
    if any(each.number > 1 for each in place.phrase):
        raise ValueError("it is about several rows but not all, so give each a check of its own")
    return any(each.every and (each.kind == "row" or (each.noun and not each.kind)) for each in place.phrase)


def _in_one_row(subject: Phrase) -> Phrase | None:
    """The Delete of "Delete in every row"."""
    readings = tuple(replace(each, places=()) for each in subject if any(map(_is_every_row, each.places)))
    return Phrase(subject.written, readings) if readings else None


def _names_a_row(places: tuple[Place, ...]) -> bool:
    return any(each.kind in ("row", "dialog") for place in places for each in place.phrase)


def _record_in(phrase: Phrase) -> str:
    """The bob of "bob", of "Delete in the row with bob" and of "bob's row"."""
    if phrase.is_pronoun:
        return ""
    rows = [each for each in phrase if each.kind == "row" and (each.name or each.places) and not each.column]
    placed = [each for each in phrase if each.places and not each.noun]
    likeliest = min(rows or placed or [phrase.plainest()], key=lambda each: (not each.quoted, len(each.name)))
    if likeliest.places and not (likeliest.kind == "row" and likeliest.name):
        return _record_in(likeliest.places[0].phrase)
    return "" if likeliest.kind in CONTROL_KINDS else likeliest.name


def _template(said: Said) -> str:
    if said.doubt:
        raise ValueError(f"it {said.doubt}")
    return said.text.template


def _count(fields: Fields) -> dict[str, int]:
    if "number" not in fields:
        return {}
    bound = fields.get("bound", "count")
    shifted = {"more_than": ("at_least", 1), "fewer_than": ("at_most", -1)}.get(bound, (bound, 0))
    return {shifted[0]: fields["number"] + shifted[1]}


def _where(subject: Phrase | None, places: tuple[Place, ...], kind: str) -> dict[str, str]:
    """For those who read the check. The phrases are what is evaluated."""
    if kind not in ("text", "control", "label"):
        return {}
    plain = [each.phrase.plainest() for each in (*(subject.plainest().places if subject else ()), *places)]
    return {"row" if each.kind in ("row", "") else "section": each.name for each in plain if each.name}
