"""How a check compares what it found with what it wants. What it wants is a template."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

import regex

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.language.dates import as_dates
from jevd.daemon.language.text import fold, squeeze
from jevd.daemon.matching.grades import has_text
from jevd.protocol.checks import Comparison
from jevd.protocol.placeholders import expand

_PATTERN_SECONDS = 0.5
_AMOUNT = regex.compile(
    r"(?P<sign>[-−])?\s?\p{Sc}?\s?(?P<sign>[-−])?(?P<number>(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)(?P<unit>\s?\D{0,8})"
)


def compile_pattern(template: str, inputs: Inputs) -> regex.Pattern[str]:
    """A value in it is text. Raises ValueError."""
    try:
        return regex.compile(expand(template, lambda name: regex.escape(inputs.raw(f"{{{name}}}"))))
    except (regex.error, RecursionError, OverflowError) as error:
        raise ValueError(f"the pattern {template[:80]!r} is not a regular expression ({error})") from None


def compares(
    found: str, template: str, how: Comparison, inputs: Inputs, *, any_case: bool = False, as_amount: bool = False
) -> bool:
    """With `as_amount`, 120 equals "$120.00"."""
    if how == "pattern":
        try:
            return compile_pattern(template, inputs).search(squeeze(found), timeout=_PATTERN_SECONDS) is not None
        except TimeoutError:
            raise RunEnded(
                "error", "check_unreadable", "A check's pattern takes too long to match. Simplify it."
            ) from None
    wanted = inputs.raw(template)
    if how == "contains":
        return has_text(found, wanted, any_case=any_case)
    found, wanted = (fold(each) if any_case else squeeze(each) for each in (found, wanted))
    if how == "equals":
        is_bare = as_amount and any_case and wanted.replace(".", "").replace(",", "").isdigit() and wanted[0] != "0"
        return found == wanted or (is_bare and _amount(found) is not None and _amount(found) == _amount(wanted))
    return found.startswith(wanted) if how == "starts" else found.endswith(wanted)


def url_compares(url: str, template: str, how: Comparison, inputs: Inputs, *, is_denied: bool = False) -> bool:
    wanted = unquote(inputs.raw(template)).strip()
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    path = unquote(parts.path)
    if how == "contains":
        # A path in the query may be where a sign-in page will lead, or what the page shows. It proves neither way.
        queries = [] if is_denied else parse_qsl(f"{parts.query}&{parts.fragment.split('?', 1)[-1]}")
        onward = [value for _, value in queries if regex.match(r"#?/|https?://", value) and "=" not in wanted]
        own = unquote(url)
        for each in onward:
            own = own.replace(f"={each}", "=", 1)
        before, after = r"(?<!\d)" * wanted[:1].isdigit(), r"(?!\d)" * wanted[-1:].isdigit()
        if wanted.startswith("/") and wanted[-1].isalnum() and "=" not in wanted:  # a path is whole segments
            after = r"(?![\w-])"
        return regex.search(before + regex.escape(wanted) + after, own) is not None
    from_path = unquote(url[url.find(parts.path, len(parts.scheme) + 3) :]) if parts.path else path
    spellings = {unquote(url), from_path, path}
    if how == "pattern":
        return any(compares(each, template, how, inputs) for each in spellings)
    if how == "equals":
        return wanted.rstrip("/") in {each.rstrip("/") for each in spellings}
    ends = (
        each.rstrip("/").endswith(wanted.rstrip("/"))
        for each in (path, f"{path}#{parts.fragment}", from_path * ("=" in wanted))
    )
    return any(each.startswith(wanted) for each in spellings) if how == "starts" else any(ends)


def _amount(text: str) -> Decimal | None:
    found = _AMOUNT.fullmatch(text.strip())
    if found is None or found["unit"].strip().casefold() in ("k", "m", "%"):
        return None
    return Decimal(found["number"].replace(",", "")) * (-1 if found["sign"] else 1)


def is_sorted(cells: Sequence[str], *, descending: bool) -> bool:
    """As amounts or as dates if all are such, and else as words in which numbers count by their size."""
    keys: list[Any] = [_amount(each.removesuffix("%")) for each in cells]
    if None in keys:
        keys = as_dates(cells) or [
            [int(part) if part.isdecimal() else part for part in regex.split(r"(\d{1,18})", fold(each))]
            for each in cells
        ]
    return all((b <= a) if descending else (a <= b) for a, b in pairwise(keys))
