"""The names of Material's and Cupertino's icons, read from the source that a debug app carries."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from jevd.daemon.language.meanings import other_names
from jevd.daemon.targets.flutter.geometry import on_one_line
from jevd.daemon.targets.flutter.isolate import Isolate
from jevd.daemon.targets.flutter.vm import Json, RpcError
from jevd.protocol.screen import Control

IconNames = Mapping[str, Mapping[int, str]]  # by font family and code point

_LIBRARIES = {
    "MaterialIcons": "package:flutter/src/material/icons.dart",
    "packages/cupertino_icons/CupertinoIcons": "package:flutter/src/cupertino/icons.dart",
}
_DECLARATION = re.compile(r"static const IconData (\w+) =\s*IconData\(\s*0x(\w+)")
# These say how an icon is drawn, and not what it stands for.
_LOOKS = re.compile(
    r"^(?:content|ios)_|(?:(?<=^more)_(?:vert|horiz)"
    r"|_(?:outlined?|rounded|sharp|border|none|fill|filled|solid|thick|simple|alt|ios|ios_new))+$"
)
# A sign means the same in a ring. "check circle" stays whole, as the lists of risky words know it so.
_FRAME = re.compile(r"(?<!check)_circled?$")


class Icons:
    """Each font is asked for once, when the first of its icons needs a name."""

    def __init__(self, isolate: Isolate) -> None:
        self._isolate = isolate
        self._names: dict[str, Mapping[int, str]] = {}

    async def names_for(self, reply: Json) -> IconNames:
        fonts = {each.get("iconFont") for each in reply.get("controls", [])}
        for font in (fonts & _LIBRARIES.keys()) - self._names.keys():
            source = ""
            with suppress(RpcError):
                source = await self._source_of(_LIBRARIES[font])
            self._names[font] = names_in(source)
        return self._names

    async def _source_of(self, uri: str) -> str:
        for script in (await self._isolate.call("getScripts")).get("scripts", []):
            if script["uri"] == uri:
                return str((await self._isolate.call("getObject", objectId=script["id"])).get("source", ""))
        return ""


def names_in(source: str) -> dict[int, str]:
    names: dict[int, str] = {}
    for declared, code in _DECLARATION.findall(source):
        name = _FRAME.sub("", _LOOKS.sub("", declared)).replace("_", " ")
        # Of several names for one icon the first will do, unless a later one is a word that goals use.
        if (
            (earlier := names.setdefault(int(code, 16), name)) != name
            and other_names(name)
            and not other_names(earlier)
        ):
            names[int(code, 16)] = name
    return names


def with_icons(controls: Sequence[Control], items: Sequence[Json], names: IconNames) -> list[Control]:
    """An icon's name is a hint and no label: it is not shown, and a button that says "Add" comes before a plus."""
    icons = [names.get(each.get("iconFont", ""), {}).get(each.get("icon", 0)) for each in items]
    pluses = [each.bounds for each, icon in zip(controls, icons, strict=True) if icon == "add" and each.bounds]

    def named(control: Control, icon: str | None) -> Control:
        if icon is None or control.hint or control.guessed:
            return control
        # Material calls its minus "remove". Beside a plus it only counts down.
        is_a_minus = icon == "remove" and control.bounds and any(on_one_line(control.bounds, each) for each in pluses)
        return replace(control, hint="minus" if is_a_minus else icon)

    return list(map(named, controls, icons))
