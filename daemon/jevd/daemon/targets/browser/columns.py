"""Controls and texts leave the page as columns, as the trip costs by the byte and most values repeat."""

from collections.abc import Iterable
from functools import cache
from itertools import cycle, islice, repeat, starmap
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct

from jevd.protocol.screen import Bounds

_Item = TypeVar("_Item", bound=Struct)
_fields = cache(msgspec.structs.fields)


class Columns(Struct):
    """For each field in use: its distinct values, and which of them each item has, from 1. 0 is the default.

    Where all have the same one, or each has its own, there are no picks.
    """

    count: int = 0
    fields: dict[str, tuple[Raw, list[int]]] = {}

    def items(self, kind: type[_Item]) -> tuple[_Item, ...]:
        return tuple(islice(map(kind, *map(self._column, _fields(kind))), self.count))

    def _column(self, field: msgspec.structs.FieldInfo) -> Iterable[Any]:
        if field.name not in self.fields:
            return repeat(field.default)
        raw, picks = self.fields[field.name]
        if field.name == "bounds":
            values = starmap(Bounds, msgspec.json.decode(raw, type=list[tuple[float, float, float, float]]))
        else:
            values = msgspec.json.decode(raw, type=list[field.type])  # type: ignore[name-defined]
        return map([field.default, *values].__getitem__, picks) if picks else cycle(values)
