"""Turns a validation error into a sentence that also names the fix."""

import re
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import inspect

_PLACE = re.compile(r" - at `\$(.*)`$")
_UNKNOWN_FIELD = re.compile(r"unknown field `(.*)`")


def nearest(word: str, among: Iterable[str]) -> str | None:
    """The one that may have been meant."""
    from rapidfuzz import fuzz, process  # only a mistake pays for the import

    found = process.extractOne(word[:200], list(among), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=60)
    return found[0] if found else None


def explain(error: msgspec.ValidationError, root: Any) -> str:
    """The error's own words, with the allowed values or the nearest field where they help."""
    message = str(error)[:500]
    place = _PLACE.search(message)
    path = place[1] if place else ""
    problem = _PLACE.sub("", message).removeprefix("Object contains ").removeprefix("Object ").rstrip(".")
    kinds = _kinds_at(inspect.type_info(root), re.findall(r"\.\w+|\[[^\]]*\]", path))
    fix = ""
    if unknown := _UNKNOWN_FIELD.search(problem):
        names = [each.encode_name for kind in kinds if isinstance(kind, inspect.StructType) for each in kind.fields]
        near = nearest(unknown[1], names)
        fix = f" Did you mean `{near}`?" if near else f" The fields are: {', '.join(names) or 'none'}."
    elif allowed := [str(each) for kind in kinds if isinstance(kind, inspect.LiteralType) for each in kind.values]:
        fix = f" Use one of: {', '.join(allowed)}."
    where = f" (at `{path.lstrip('.')}`)" if path else ""
    return f"{problem}{where}.{fix}"


def _kinds_at(kind: inspect.Type, path: list[str]) -> list[inspect.Type]:
    if isinstance(kind, inspect.Metadata):
        return _kinds_at(kind.type, path)
    if isinstance(kind, inspect.UnionType):
        return [found for member in kind.types for found in _kinds_at(member, path)]
    if not path:
        return [kind]
    inner: list[inspect.Type] = []
    if isinstance(kind, inspect.StructType):
        inner = [each.type for each in kind.fields if each.encode_name == path[0][1:]]
    elif isinstance(kind, inspect.CollectionType):
        inner = [kind.item_type]
    elif isinstance(kind, inspect.DictType):
        inner = [kind.value_type]
    return [found for each in inner for found in _kinds_at(each, path[1:])]
