"""The passwords that are written into a goal."""

from collections.abc import Iterator

from jevd.daemon.language.cutting import Draft
from jevd.daemon.language.lexicon import phrases, terms
from jevd.daemon.language.patterns import Fields
from jevd.daemon.language.slots import Said
from jevd.protocol.placeholders import names_in

_TOKENS_AROUND = 12


def passwords_in(draft: Draft) -> Iterator[Said]:
    """Under any reading, as one that is never acted on is stored all the same."""
    for fields in draft.readings:
        yield from (each for each in _of_reading(fields) if _is_written(each) and not _is_ordinary(each, draft))
    if not any(_of_reading(each) for each in draft.readings):
        yield from (each for each in _searched(draft) if _is_written(each))


def _is_written(said: Said) -> bool:
    return bool(said.text.template) and not names_in(said.text.template) and not said.must_recall


def _is_ordinary(said: Said, draft: Draft) -> bool:
    """As in "the password is required" and "password confirmation x1"."""
    first = tuple(said.text.template.split()[:1])
    return not said.text.is_given and draft.reader.language.words("no_password").has(first) and first != ("password",)


def _of_reading(fields: Fields) -> list[Said]:
    if fields["command"] in ("sign_in", "change_password"):
        return [fields[each] for each in ("old", "password") if each in fields]
    if fields["command"] not in ("fill", "verify") or "text" not in fields:
        return []
    said: Said = fields["text"]
    named = [fields.get("field") or fields.get("control"), *(each.phrase for each in fields.get("places", ()))]
    names = [said.noun, *(each.name for phrase in named if phrase for each in phrase if not each.noun)]
    is_one = any(_names_a_password(name, said.text.template) for name in names)
    return [said, *([fields["old"]] if "old" in fields else [])] if is_one and not said.doubt else []


def _names_a_password(field: str, text: str) -> bool:
    """ "New password" does, and "Password hint" does not."""
    name = phrases("repeating").removed_from(terms(field))
    return phrases("password").ends(name) or (phrases("pin").ends(name) and text.isdigit())


def _searched(draft: Draft) -> Iterator[Said]:
    """In a clause that is free, or about something else: "my password is hunter2"."""
    reader, source = draft.reader, draft.reader.source
    if len(source.tokens) < draft.end:
        return
    keys = tuple(each.key for each in source.tokens[draft.start : draft.end])
    for at, _ in phrases("password", "signing_in").spans(keys):
        around = range(max(draft.start, draft.start + at - _TOKENS_AROUND), draft.start + at + 1)
        for start in around:
            for end in range(min(draft.end, draft.start + at + _TOKENS_AROUND), draft.start + at, -1):
                if found := [each for each in reader.read("password", start, end) if _is_no_word(each, draft, end)]:
                    yield from (found[0][name] for name in ("old", "password") if name in found[0])
                    break


def _is_no_word(fields: Fields, draft: Draft, end: int) -> bool:
    """A plain word counts only where the sentence leaves it nothing else to be."""
    text, source = fields["password"].text, draft.reader.source
    if text.is_given or not text.template.isalpha():
        return True
    if draft.readings and draft.readings[0]["command"] not in ("free", "do", "give", "create"):
        return False
    is_last = text.end == source.tokens[end - 1].end
    return not is_last or end == draft.end or draft.reader.language.words("joining").starts(source.terms(end, end + 1))
