"""What a label says of its risk, in any language. `data/en/risk.yaml` explains the lists."""

from functools import cache

from jevd.daemon.language.lexicon import Phrases, Terms, phrases, terms
from jevd.daemon.language.text import by_text, fold, signs

_GAP = "…"
_LONGEST_GAP = 4
_EMOJI_STYLES = dict.fromkeys((0xFE0E, 0xFE0F))
_LOOKING_UP = ("searching", "signing_in")


def destroys(label: str) -> bool:
    """Whether it commits wherever it stands, even on a link."""
    return holds(label, "destructive") or not signs(label).isdisjoint(_entries("destructive").signs)


@by_text
def writes(label: str) -> bool:
    """Whether it has a word or a sign that is known to write."""
    return destroys(label) or holds(label, "committing")


def is_harmless(label: str) -> bool:
    """Whether it is known not to write. Most labels neither write nor are harmless: they are unknown."""
    return not writes(label) and (
        says(label, "harmless", "nouns", "paging") or declines(label) or searches_or_signs_in(label)
    )


def declines(label: str) -> bool:
    """ "No, go back" does. "Cancel invoice" does not."""
    said = terms(label)
    return not writes(label) and (
        says(label, "declining") or (bool(said) and not phrases("declining").removed_from(said))
    )


def searches_or_signs_in(label: str) -> bool:
    return not writes(label) and (says(label, *_LOOKING_UP) or _adjusts_a_search(terms(label)))


def holds(label: str, name: str) -> bool:
    """Whether a verb of this list is anywhere in the label."""
    entries, said = _entries(name), terms(label)
    if not said:
        return _bare(label) in entries.signs
    if _adjusts_a_search(said):
        return False
    said = phrases("nouns").removed_from(said)
    return entries.plain.within(said) or entries.at_an_end(said) or any(entries.around_a_gap(said))


def says(label: str, *names: str) -> bool:
    """Whether an entry of these lists accounts for the whole label, but for a number such as that of "Inbox (3)"."""
    entries, said = _entries(*names), tuple(word for word in terms(label) if not word.isdigit())
    if not said:
        return _bare(label) in entries.signs
    if entries.plain.has(said):
        return True
    is_open_ended = entries.at_an_end(said) or (0, len(said)) in entries.around_a_gap(said)
    return is_open_ended and not phrases("second_act").within(said) and "&" not in label


def _adjusts_a_search(said: Terms) -> bool:
    """ "Clear filters" does. "Clear search history" does not."""
    return phrases("searching").within(said) and not phrases("searching", "adjusting", "submitting").removed_from(said)


def _bare(sign: str) -> str:
    return fold(sign.translate(_EMOJI_STYLES))


class _Entries:
    """The entries of a list, by where in a label each may stand."""

    def __init__(self, written: tuple[str, ...]) -> None:
        parts = [each.partition(_GAP) for each in written]
        self.signs = frozenset(_bare(each) for each in written if not terms(each))
        self.plain = Phrases(head for head, gap, _ in parts if not gap)
        self._leading = Phrases(head for head, gap, tail in parts if gap and not tail)
        self._trailing = Phrases(tail for head, _, tail in parts if not head)
        self._split = [(Phrases([head]), Phrases([tail])) for head, _, tail in parts if head and tail]

    def at_an_end(self, said: Terms) -> bool:
        return self._leading.starts(said) or self._trailing.ends(said)

    def around_a_gap(self, said: Terms) -> list[tuple[int, int]]:
        """Where each entry with a gap in its middle starts and ends."""
        return [
            (start, end)
            for head, tail in self._split
            for start, gap in head.spans(said)
            for after, end in tail.spans(said)
            if 0 <= after - gap <= _LONGEST_GAP
        ]


@cache
def _entries(*names: str) -> _Entries:
    return _Entries(phrases(*names).written)
