"""Dates and times as people write them, in the ISO form that a date or time field takes."""

import re
import warnings
from datetime import datetime

from dateutil import parser

_FORMATS = {"date": "%Y-%m-%d", "time": "%H:%M", "datetime-local": "%Y-%m-%dT%H:%M", "month": "%Y-%m"}
DATE_TYPES = frozenset(_FORMATS)
_EXAMPLES = {"date": "2031-03-04", "time": "14:30", "datetime-local": "2031-03-04 14:30", "month": "2031-03"}
# What the text leaves out comes from the default, and so differs between these two.
_DEFAULTS = (datetime(2000, 1, 1, 1), datetime(2004, 3, 2, 2))


def iso_text(text: str, input_type: str) -> str:
    """ValueError, with the fix, for text that is no such value or could be two."""
    fix = f"Write it as {_EXAMPLES[input_type]}, or with the month's name"
    text = re.sub(r"(?i)\bnoon\b", "12:00", re.sub(r"(?i)\bmidnight\b", "00:00", text.strip()))
    orders = (False,) if re.match(r"\d{4}\D", text) else (False, True)
    try:
        with warnings.catch_warnings(action="ignore"):
            read = [[parser.parse(text, default=each, dayfirst=order) for each in _DEFAULTS] for order in orders]
    except (ValueError, OverflowError):
        raise ValueError(f"the field takes a {input_type}, and that is not one. {fix}") from None
    form = _FORMATS[input_type] + (":%S" if read[0][0].second and "%H" in _FORMATS[input_type] else "")
    if len({each.strftime(form) for each in read[0]}) > 1:
        raise ValueError(f"the field takes a {input_type}, and a part of it is missing. {fix}")
    if len({each[0].strftime(form) for each in read}) > 1:
        raise ValueError(f"the date could be {read[0][0]:%d %B} or {read[1][0]:%d %B}. {fix}")
    return read[0][0].strftime(form)
