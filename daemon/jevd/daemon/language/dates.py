"""Dates and times as people write them, in the ISO form that a date or time field takes."""

import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import cache

import regex
from dateutil import parser

from jevd.daemon.language.lexicon import groups, phrases
from jevd.daemon.language.text import LETTER

EXAMPLES = {"date": "2031-03-04", "time": "14:30", "datetime-local": "2031-03-04 14:30", "month": "2031-03"}
DATE_TYPES = frozenset(EXAMPLES)
# What the text leaves out comes from the default, and so differs between these two.
_DEFAULTS = (datetime(2000, 1, 1, 1), datetime(2004, 3, 2, 2))
_LONGEST = 100  # characters

_MARKED = r"(?P<year>\d{4}) ?\L<year_marks> ?(?:(?P<month>\d\d?) ?\L<month_marks>|(?P<name>\L<months>))"
_MARKED += r"(?: ?(?P<day>\d\d?) ?\L<day_marks>)?"
_DAY = r"\d\d?\L<ordinal_endings>?"
_DATE = (
    rf"{_MARKED}|(?:{_DAY}(?: \L<date_joiners>)? \L<months>\.?|\L<months>\.? {_DAY}),? \d{{4}}"
    r"|\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[/.-]\d\d?[/.-]\d{4}"
)
_TIME = r"\d\d?(?::\d\d)? ?[ap]m|(?:\L<day_halves> ?)?\d\d?:\d\d(?::\d\d)?"
_BOTH = rf"(?:{_DATE})(?:(?:,? \L<date_joiners> |,? ?|T)(?:{_TIME}))?"
_MOMENT = rf"(?<!{LETTER}|[-/.:@])(?:{_BOTH}|{_TIME})(?!(?<={LETTER}){LETTER})"


def iso_text(text: str, input_type: str) -> str:
    """ValueError, with the fix, for text that is no such value or could be two."""
    fix = f"Write it as {EXAMPLES[input_type]}, or with the month's name"
    try:
        plain = _plain(text)
        orders = (False,) if regex.match(r"\d{4}\D", plain) else (False, True)
        read = [[_read(plain, order, each) for each in _DEFAULTS] for order in orders]
    except ValueError:
        raise ValueError(f"the field takes a {input_type}, and that is not one. {fix}") from None
    if len({_iso(each, input_type) for each in read[0]}) > 1:
        raise ValueError(f"the field takes a {input_type}, and a part of it is missing. {fix}")
    if len({_iso(each[0], input_type) for each in read}) > 1:
        raise ValueError(f"the date could be {read[0][0]:%d %B} or {read[1][0]:%d %B}. {fix}")
    return _iso(read[0][0], input_type)


def is_an_iso_day(text: str) -> bool:
    """A placeholder that spells the format counts too."""
    return regex.fullmatch(r"\d{4}-\d\d-\d\d|(?i:yyyy-mm-dd)", text) is not None


def dates_in(text: str) -> Iterator[tuple[int, int]]:
    """Where each whole date, time, or date with its time stands."""
    if any(map(str.isdecimal, text)):  # or the pattern, which is slow to compile, cannot match
        yield from (found.span() for found in _compiled(_MOMENT).finditer(text))


def is_one_date(text: str) -> bool:
    """Whether all of it is one date, time, or date with its time."""
    return list(dates_in(text)) == [(0, len(text))]


def day_in(text: str) -> date | None:
    """The one day that a label spells out, as a calendar's "Choose Friday, 14 March 2031" does."""
    spans = list(dates_in(text))
    with suppress(ValueError):
        return date.fromisoformat(iso_text(text[slice(*spans[0])], "date")) if len(spans) == 1 else None
    return None


def month_in(text: str) -> date | None:
    """The first day of the month that a heading such as "March 2031" names."""
    with suppress(ValueError):
        is_one = _compiled(rf"\L<months>\.?,? ?\d{{4}}|{_MARKED}").fullmatch(text) and day_in(text) is None
        return date.fromisoformat(f"{iso_text(text, 'month')}-01") if is_one else None
    return None


def as_dates(cells: Sequence[str]) -> list[datetime] | None:
    """A column writes all its dates one way, so one 25/12 settles every 03/04. None unless all are dates."""
    if not all(regex.search(r"\d{4}", each) for each in cells):
        return None
    is_day_first = any(regex.match(r"(?:1[3-9]|[23]\d)\D", each) for each in cells)
    try:
        return [_read(_plain(each), is_day_first, _DEFAULTS[0]) for each in cells]
    except ValueError:
        return None


def _read(plain: str, is_day_first: bool, default: datetime) -> datetime:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _parser().parse(plain, default, ignoretz=True, dayfirst=is_day_first)
    except ArithmeticError:
        raise ValueError from None


def _iso(moment: datetime, input_type: str) -> str:
    whole = moment.isoformat(timespec="seconds" if moment.second else "minutes")
    return {"date": whole[:10], "month": whole[:7], "time": whole[11:]}.get(input_type, whole)


def _plain(text: str) -> str:
    """In the forms that dateutil knows."""

    def numbered(found: regex.Match[str]) -> str:
        month = found["month"] or _key_of("months", found["name"])
        return "-".join(f"{int(each):02}" for each in (found["year"], month, found["day"]) if each) + " "

    if len(text) > _LONGEST:
        raise ValueError
    text = _compiled(_MARKED).sub(numbered, unicodedata.normalize("NFKC", text))
    text = _compiled(r"\b\L<named_times>\b").sub(lambda found: _key_of("named_times", found[0]), text)
    # "12:30 in the evening" is no afternoon, so it stays unread.
    halved = _compiled(r"(\L<day_halves>) ?(?!12)(\d\d?:\d\d(?::\d\d)?)")
    return halved.sub(lambda found: f"{found[2]} {_key_of('day_halves', found[1])}", text).strip()


def _key_of(name: str, word: str) -> str:
    return next(key for key, each in groups(name).items() if word.casefold() in each.written)


@cache
def _compiled(pattern: str) -> regex.Pattern[str]:
    def listed(name: str) -> Sequence[str]:
        is_grouped = name in ("months", "named_times", "day_halves")
        return (phrases(*(f"{name}.{key}" for key in groups(name))) if is_grouped else phrases(name)).written

    lists = {name: listed(name) for name in regex.findall(r"\\L<(\w+)>", pattern)}
    return regex.compile(pattern, regex.V1 | regex.IGNORECASE, **lists)  # type: ignore[arg-type]


@cache
def _parser() -> parser.parser:
    class Words(parser.parserinfo):
        MONTHS = [groups("months")[str(number)].written for number in range(1, 13)]  # type: ignore[misc]  # noqa: RUF012
        JUMP = [*parser.parserinfo.JUMP, *phrases("ordinal_endings", "date_joiners").written]  # noqa: RUF012

    return parser.parser(Words())
