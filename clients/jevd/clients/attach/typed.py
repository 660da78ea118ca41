"""What a user types into a form, as the fields of a request."""

import json
import re
from collections.abc import Mapping
from typing import Any

from jevd.clients.errors import BadSetup

_PAIR = re.compile(r'\s*(?P<name>[^=,]+)=\s*(?:"(?P<quoted>[^"]*)"|(?P<bare>.*?))\s*(?:,(?=[^=,]+=)|,?\s*$)')


def pairs(label: str, text: str) -> dict[str, str]:
    """`a=1, b=two words, c="with, x=y"`."""
    found: dict[str, str] = {}
    text, place = text.strip(), 0
    while place < len(text):
        pair = _PAIR.match(text, place)
        if pair is None or not (name := pair["name"].strip()):
            raise BadSetup(f"{label} takes NAME=TEXT, with a comma before the next.")
        if re.search(r"\s\w+=", pair["bare"] or ""):
            raise BadSetup(f'{label}: put a comma before the next name, or "quotes" around a text that holds a =.')
        if name in found:
            raise BadSetup(f"{label} has {name} twice. Keep one.")
        found[name], place = pair["quoted"] or pair["bare"] or "", pair.end()
    return found


def budget(text: str) -> dict[str, float]:
    """A number alone is a number of steps."""
    given = {"steps": text.strip()} if text.strip().isdecimal() else pairs("Budget", text)
    try:
        return {name: int(number) if number.isdecimal() else float(number) for name, number in given.items()}
    except ValueError:
        raise BadSetup("Budget takes numbers, such as steps=50, seconds=120.") from None


def checks(text: str) -> list[Any]:
    """Text that must show, or one or more checks in JSON."""
    if not re.match(r"""\s*\[?\s*\{\s*(["'“]|\w+\s*:)""", text):
        return [{"text": text.strip()}] if text.strip() else []
    try:
        given = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadSetup(
            f'Check takes plain text, or JSON such as {{"url": "/done"}}. This is neither: {error}.'
        ) from None
    return given if isinstance(given, list) else [given]


def inputs(typed: Mapping[str, str]) -> dict[str, Any]:
    """The fields that `run.submit` and `run.continue` share."""
    if typed["secret"] and not typed["secret_name"].strip():
        raise BadSetup("Give the secret a name, such as password.")
    return {
        "values": pairs("Values", typed["values"]),
        "secrets": {typed["secret_name"].strip(): typed["secret"]} if typed["secret"] else {},
        "paused": bool(typed["paused"]),
    }
