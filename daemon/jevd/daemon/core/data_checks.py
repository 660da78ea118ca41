"""The checks on data: what a back end, a script or a state extension answered. Values enter them only as data."""

import json
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

import jmespath
from jmespath.exceptions import JMESPathError
from jmespath.parser import ParsedResult

from jevd.daemon.core.inputs import Inputs
from jevd.protocol.placeholders import expand, names_in

_LITERAL = re.compile(r"""'(?:\\.|[^'\\])*'|`(?:\\.|[^`\\])*`|"(?:\\.|[^"\\])*\"""", re.DOTALL)
_NUMBER = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d+)?")


def compile_path(path: str, inputs: Inputs) -> ParsedResult:
    """Raises ValueError. A value cannot end the literal that it stands in, whatever quotes it holds."""

    def fill(found: re.Match[str]) -> str:
        mark, inside = found[0][0], found[0][1:-1]
        if mark == "'":
            return "`" + json.dumps(inputs.raw(inside.replace("\\'", "'"))).replace("`", "\\u0060") + "`"
        if mark == "`" and _NUMBER.fullmatch(inputs.raw(inside)):
            return f"`{inputs.raw(inside)}`"
        escaped = expand(inside, lambda name: json.dumps(inputs.raw(f"{{{name}}}"))[1:-1].replace("`", "\\u0060"))
        return mark + escaped + mark

    if loose := names_in(_LITERAL.sub("", path)):
        raise ValueError(f"in a path, put a value in quotes: '{{{loose[0]}}}' for text, `{{{loose[0]}}}` for a number")
    try:
        return jmespath.compile(_LITERAL.sub(fill, path))
    except (JMESPathError, RecursionError):
        raise ValueError(f"the path {path!r} is not a JMESPath expression; see jmespath.org") from None


def url_with_values(template: str, inputs: Inputs) -> str:
    """A value is percent-encoded, unless the template begins with it: then it is the base URL."""
    base = re.match(r"\{[\w.-]+\}", template)
    start = base.end() if base else 0
    rest = expand(template[start:], lambda name: quote(inputs.shown(f"{{{name}}}"), safe=""))
    return inputs.shown(template[:start]) + rest


def decoded(text: str) -> Any:
    """The object or array that the text spells in JSON, or else the text."""
    try:
        return json.loads(text) if text.lstrip().startswith(("{", "[")) else text
    except (ValueError, RecursionError):
        return text


def strings_in(value: Any) -> list[str]:
    if isinstance(value, dict | list | tuple):
        return [text for each in (value.values() if isinstance(value, dict) else value) for text in strings_in(each)]
    return [value] if isinstance(value, str) else []


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def same_json(one: Any, other: Any) -> bool:
    """As JSON sees it: true is not 1."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same_json(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same_json, one, other))
    return isinstance(one, bool) == isinstance(other, bool) and bool(one == other)


def map_strings(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: map_strings(each, change) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [map_strings(each, change) for each in value]
    return change(value) if isinstance(value, str) else value
