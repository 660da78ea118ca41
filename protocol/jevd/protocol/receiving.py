"""Reads what a daemon sends. A later one may send more than these types know, and that is passed over."""

from contextlib import suppress
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

import msgspec
from msgspec import Struct

from jevd.protocol.checks import Check, CheckKind
from jevd.protocol.literals import Verdict
from jevd.protocol.recording import Recording
from jevd.protocol.requests import Goal

T = TypeVar("T")

# A client stores these and sends them back, and with a part missing they would mean something else.
_WHOLE_OR_NONE = (Recording, Goal)


class LaterCheck(Check, frozen=True, kw_only=True):
    """A check of a kind, or with a field, that this version lacks. It can be shown; no request takes it."""

    as_sent: dict[str, Any]

    def __post_init__(self) -> None:
        """The daemon that sent it has judged it."""

    @property
    def kind(self) -> CheckKind:
        known = [name for name in self.as_sent if name in get_args(CheckKind)]
        return cast(CheckKind, next(iter(known or self.as_sent), ""))

    @property
    def subject(self) -> str:
        return str(self.as_sent.get(self.kind, ""))


def fields_of(check: Check) -> dict[str, Any]:
    """All that it was given, its kind first."""
    fields = check.as_sent if isinstance(check, LaterCheck) else msgspec.to_builtins(check)
    return dict(sorted(fields.items(), key=lambda field: field[0] != check.kind))


def receive(value: Any, kind: type[T]) -> T:
    """A word that a Literal lacks stays as it came, a verdict excepted. Raises msgspec.ValidationError."""
    return cast(T, _receive(value, kind))


def read_whole(value: Any, kind: type[T]) -> T | None:
    """None if any part of it would be lost."""
    with suppress(msgspec.ValidationError):
        read = msgspec.convert(value, kind)
        if _holds_all_of(read, value):
            return read
    return None


def _receive(value: Any, kind: Any) -> Any:
    if kind in _WHOLE_OR_NONE:
        return read_whole(value, kind)
    if not _has_recording(kind):  # msgspec would drop its unknown fields in silence
        with suppress(msgspec.ValidationError):
            return msgspec.convert(value, kind)
    origin, members = get_origin(kind), get_args(kind)
    if origin is Literal and kind != Verdict and isinstance(value, str):
        return value
    if origin in (Union, UnionType) and NoneType in members and len(members) == 2:
        return None if value is None else _receive(value, next(each for each in members if each is not NoneType))
    if origin in (list, tuple) and isinstance(value, list):
        return origin(_receive(each, members[0]) for each in value)
    if kind is Check and isinstance(value, dict):
        return _later_check(value)
    if _is_struct(kind) and isinstance(value, dict):
        with suppress(TypeError):  # a required field is missing, which `convert` names
            return kind(**{name: _receive(value[name], each) for name, each in _fields(kind).items() if name in value})
    return msgspec.convert(value, kind)


def _later_check(fields: dict[str, Any]) -> LaterCheck:
    known = {}
    for name in fields.keys() & _fields(Check).keys():
        with suppress(msgspec.ValidationError):
            known[name] = msgspec.convert(fields[name], _fields(Check)[name])
    return LaterCheck(**known, as_sent=fields)


def _holds_all_of(read: Any, value: Any) -> bool:
    if isinstance(read, Struct):
        names = read.__struct_fields__
        return all(name in names and _holds_all_of(getattr(read, name), each) for name, each in value.items())
    if isinstance(read, dict):
        return all(map(_holds_all_of, read.values(), value.values()))
    return not isinstance(read, list | tuple) or all(map(_holds_all_of, read, value))


def _is_struct(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


@cache
def _fields(kind: Any) -> dict[str, Any]:
    return {each.name: each.type for each in msgspec.structs.fields(kind)}


@cache
def _has_recording(kind: Any) -> bool:
    if get_origin(kind) in (Literal, Annotated):
        return False
    parts = _fields(kind).values() if _is_struct(kind) else get_args(kind)
    return kind is Recording or any(map(_has_recording, parts))
