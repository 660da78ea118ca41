"""Dates and times as people write them, and as date and time fields take them."""

import re
from datetime import date

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
DATE = (
    rf"(?i:{_DAY}(?: of)? {_MONTH},? \d{{4}}|{_MONTH} {_DAY},? \d{{4}}"
    r"|\d{4}[-/]\d{1,2}[-/]\d{1,2}|\d{1,2}[/.-]\d{1,2}[/.-]\d{4})"
)
TIME = r"(?i:\d{1,2}(?::\d\d)? ?[ap]m|\d{1,2}:\d\d(?::\d\d)?)"
MOMENT = rf"(?P<date>{DATE})(?:(?:,? at |,? |T)(?P<time_of_date>{TIME}))?|(?P<time>{TIME})"
MOMENT_TYPES = ("date", "time", "datetime-local")


def as_field_takes_it(text: str, input_type: str) -> str | None:
    """The ISO form for a field of one of MOMENT_TYPES, or None if `text` does not say it beyond doubt."""
    found = re.fullmatch(MOMENT, text.strip())
    if found is None:
        return None
    day = _iso_date(found["date"]) if found["date"] else None
    written_time = found["time_of_date"] or found["time"]
    time = _iso_time(written_time) if written_time else None
    if input_type == "datetime-local":
        return f"{day}T{time}" if day and time else None
    return day if input_type == "date" else time


def _iso_date(text: str) -> str | None:
    numbers = [int(each) for each in re.findall(r"\d+", text)]
    if name := re.search(_MONTH, text, re.IGNORECASE):
        year, month, day = numbers[1], _MONTHS.index(name[0][:3].lower()) + 1, numbers[0]
    elif numbers[0] > 31:
        year, month, day = numbers
    else:
        (month, day), year = sorted(numbers[:2]), numbers[2]
        if day <= 12 and day != month:
            return None  # 03/04/2031 is in March for some and in April for others.
    try:
        return date(year, month, day).isoformat()
    except ValueError:
        return None


def _iso_time(text: str) -> str | None:
    hour, minute, second = [*map(int, re.findall(r"\d+", text)), 0, 0][:3]
    if text.lower().endswith("m"):
        if not 1 <= hour <= 12:
            return None
        hour = hour % 12 + 12 * text.lower().endswith("pm")
    if hour > 23 or minute > 59 or second > 59:
        return None
    return f"{hour:02}:{minute:02}" + (f":{second:02}" if second else "")
