"""From YAML nodes to typed values. The type says what a scalar is, so `no`, `007` and `1.10` stay as written."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any, get_args

from msgspec import inspect
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from jevd.clients.suites.format import Secret, SuiteFile
from jevd.clients.suites.mistake import Mistake, SuiteError
from jevd.clients.suites.parsing import MOST_DEPTH, parse
from jevd.protocol.checks import CheckKind
from jevd.protocol.mistakes import nearest

Where = tuple[str | int, ...]

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_JSON_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,40})(?:\.[0-9]+)?")
_PLAIN_TAGS = {f"tag:yaml.org,2002:{each}" for each in ("str", "seq", "map")}
# What people write for a field when they come from other tools.
_OTHER_WORDS = {
    "steps": "goals",
    "goal": "do",
    "action": "do",
    "url": "target",
    "base_url": "target",
    "title": "name",
    "assert": "expect",
    "checks": "expect",
    "setup": "before_each",
    "teardown": "after_each",
    "examples": "cases",
    "vars": "values",
    "time_limit": "timeout",
    "seconds": "timeout",
}
_BAD = object()


def read_suite(text: str, path: Path) -> tuple[SuiteFile, dict[Where, int]]:
    """The suite, and the line of each thing in it."""
    root = parse(text, path)
    if root is None:
        raise SuiteError(Mistake(path, 1, "The suite is empty. It needs a `target` and a list of `tests`."))
    reader = _Reader(path, text.split("\n"))
    suite = reader.read(root, _suite_type(), ())
    if reader.mistakes:
        raise SuiteError(*sorted(reader.mistakes, key=lambda each: each.line or 0))
    return suite, reader.lines


@cache
def _suite_type() -> inspect.Type:
    return inspect.type_info(SuiteFile)


class _Reader:
    """Goes on after a mistake, so that one reading reports them all."""

    def __init__(self, path: Path, source: list[str]) -> None:
        self.mistakes: list[Mistake] = []
        self.lines: dict[Where, int] = {}
        self._path = path
        self._source = source

    def read(self, node: Node, kind: inspect.Type, where: Where) -> Any:
        self.lines.setdefault(where, node.start_mark.line + 1)
        if len(where) > MOST_DEPTH:
            return self._wrong(node, f"With its aliases, a suite may be {MOST_DEPTH} levels deep.")
        if node.tag not in _PLAIN_TAGS:
            return self._wrong(node, "A text cannot begin with `!`. Put it in quotes.")
        if isinstance(node, ScalarNode) and self._is_cut_by_comment(node):
            fix = "Put the whole text in quotes, or, for a comment, a space after the `#`."
            return self._wrong(node, f"YAML drops all from the `#` on, and reads only `{node.value}`. {fix}")
        kinds = _members(kind)
        for each in kinds:
            if isinstance(each, inspect.AnyType):
                return self._any(node, each, where)
            if isinstance(each, inspect.StructType) and (isinstance(node, MappingNode) or _is_empty(node)):
                return self._struct(node, each, where)
            if isinstance(each, inspect.DictType) and (isinstance(node, MappingNode) or _is_empty(node)):
                return self._mapping(node, each.value_type, where)
            if isinstance(each, inspect.VarTupleType) and (isinstance(node, SequenceNode) or _is_empty(node)):
                items = [self.read(item, each.item_type, (*where, place)) for place, item in enumerate(node.value)]
                if len(items) < (each.min_length or 0):
                    return self._wrong(node, f"{_name(where)} is empty. Give it at least one item.")
                return _BAD if any(item is _BAD for item in items) else tuple(items)
            if isinstance(node, ScalarNode) and not hasattr(each, "fields") and not _is_collection(each):
                return self._scalar(node, each, where)
        return self._wrong(node, _expected(node, kinds[0], where))

    def _struct(self, node: Node, kind: inspect.StructType, where: Where) -> Any:
        fields = {each.name: each for each in kind.fields}
        found, sound = {}, True
        for name, (key, value) in self._pairs(node).items():
            if name in fields:
                self.lines[*where, name] = key.start_mark.line + 1
                found[name] = self.read(value, fields[name].type, (*where, name))
            elif where or not name.startswith("x-"):
                sound = False
                self._wrong(key, _unknown(name, list(fields), where))
        for name in fields:
            if sound and fields[name].required and name not in found:
                sound = False
                self._wrong(node, f"{_name(where)} has no `{name}`. Add it.")
        if not sound or any(each is _BAD for each in found.values()):
            return _BAD
        try:
            return kind.cls(**found)
        except ValueError as error:
            return self._wrong(node, f"{str(error)[0].upper()}{str(error)[1:]}.")

    def _mapping(self, node: Node, kind: inspect.Type, where: Where) -> Any:
        found = {name: self.read(value, kind, (*where, name)) for name, (_, value) in self._pairs(node).items()}
        return _BAD if any(each is _BAD for each in found.values()) else found

    def _pairs(self, node: Node) -> dict[str, tuple[Node, Node]]:
        merged: dict[str, tuple[Node, Node]] = {}
        pairs: dict[str, tuple[Node, Node]] = {}
        for key, value in node.value:
            if not isinstance(key, ScalarNode):
                self._wrong(key, "A text cannot begin with `{` or `[`. Put it in quotes.")
            elif key.value == "<<":
                for source in value.value if isinstance(value, SequenceNode) else [value]:
                    if isinstance(source, MappingNode):
                        merged = self._pairs(source) | merged
                    else:
                        self._wrong(key, "`<<` takes a mapping, such as `*defaults`.")
            elif key.value in pairs:
                first = pairs[key.value][0].start_mark.line + 1
                self._wrong(key, f"`{key.value}` is given twice, first on line {first}. Remove or rename one.")
            elif not self._rest_of_line(key).lstrip().startswith(":"):
                fix = "Write `name: value`, and put quotes around any text that has a comma in it."
                self._wrong(key, f"Something between these braces has no value. {fix}")
            else:
                pairs[key.value] = (key, value)
        return merged | pairs

    def _scalar(self, node: ScalarNode, kind: inspect.Type, where: Where) -> Any:
        text: str = node.value
        if isinstance(kind, inspect.StrType):
            if kind.min_length and not text.strip():
                return self._wrong(node, f"{_name(where)} is empty. Give it a text, or leave it out.")
            if kind.max_length and len(text) > kind.max_length:
                return self._wrong(node, f"{_name(where)} may have {kind.max_length} characters. Shorten it.")
            return text
        if isinstance(kind, inspect.BoolType):
            truth = _TRUTH.get(text.casefold())
            return self._wrong(node, f"{_name(where)} must be true or false.") if truth is None else truth
        if isinstance(kind, inspect.LiteralType):
            allowed = {str(each): each for each in kind.values}
            if text not in allowed:
                return self._wrong(node, f"{_name(where)} cannot be `{text}`. Use one of: {', '.join(allowed)}.")
            return allowed[text]
        return self._number(node, kind, where)

    def _number(self, node: ScalarNode, kind: inspect.Type, where: Where) -> Any:
        assert isinstance(kind, inspect.IntType | inspect.FloatType)
        whole = isinstance(kind, inspect.IntType) and where[-1] != "changes_by"
        if not re.fullmatch(r"[-+]?[0-9]{1,15}" if whole else r"[-+]?[0-9]{0,15}\.?[0-9]{1,15}", node.value):
            example = "a whole number, such as 30" if whole else "a number with no unit, such as 30 or 0.5"
            return self._wrong(node, f"{_name(where)} must be {example}.")
        number = float(node.value) if "." in node.value else int(node.value)
        if kind.gt is not None and number <= kind.gt:
            return self._wrong(node, f"{_name(where)} must be more than {kind.gt}.")
        if kind.ge is not None and number < kind.ge:
            return self._wrong(node, f"{_name(where)} must be at least {kind.ge}.")
        if kind.le is not None and number > kind.le:
            return self._wrong(node, f"{_name(where)} must be at most {kind.le}.")
        return number

    def _any(self, node: Node, kind: inspect.Type, where: Where) -> Any:
        """A JSON value. What a number could not keep exactly as it is written stays text."""
        if isinstance(node, MappingNode):
            if name := _bare_placeholder(node):
                return self._wrong(node, f'YAML reads `{{{name}}}` as a mapping. Put it in quotes: "{{{name}}}".')
            return self._mapping(node, kind, where)
        if isinstance(node, SequenceNode):
            items = [self.read(item, kind, (*where, place)) for place, item in enumerate(node.value)]
            return _BAD if any(item is _BAD for item in items) else items
        assert isinstance(node, ScalarNode)
        text: str = node.value
        if node.style:
            return text
        if not text:
            return self._wrong(node, f'{_name(where)} has no value. Write null, or "" for an empty text.')
        if text.casefold() in ("true", "false", "null"):
            return json.loads(text.casefold())
        return json.loads(text) if _JSON_NUMBER.fullmatch(text) and str(json.loads(text)) == text else text

    def _is_cut_by_comment(self, node: ScalarNode) -> bool:
        return not node.style and bool(re.match(r"\s+#[^\s#]", self._rest_of_line(node)))

    def _rest_of_line(self, node: Node) -> str:
        end = node.end_mark
        return self._source[end.line][end.column :] if end.line < len(self._source) else ""

    def _wrong(self, node: Node, message: str) -> object:
        self.mistakes.append(Mistake(self._path, node.start_mark.line + 1, message))
        return _BAD


def _members(kind: inspect.Type) -> list[inspect.Type]:
    if isinstance(kind, inspect.Metadata):
        return _members(kind.type)
    if isinstance(kind, inspect.UnionType):
        return [found for each in kind.types for found in _members(each)]
    return [] if isinstance(kind, inspect.NoneType) else [kind]


def _is_collection(kind: inspect.Type) -> bool:
    return isinstance(kind, inspect.DictType | inspect.CollectionType)


def _is_empty(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.style and not node.value


def _bare_placeholder(node: Node) -> str | None:
    if isinstance(node, MappingNode) and node.flow_style and len(node.value) == 1:
        key, value = node.value[0]
        return key.value if isinstance(key, ScalarNode) and _is_empty(value) else None
    return None


def _name(where: Where) -> str:
    if not where:
        return "The suite"
    return f"Item {where[-1] + 1} of `{where[-2]}`" if isinstance(where[-1], int) else f"`{where[-1]}`"


def _expected(node: Node, kind: inspect.Type, where: Where) -> str:
    if isinstance(kind, inspect.StructType):
        if kind.cls is Secret:
            return f"A secret is not written in the suite. Name its variable: `{where[-1]}: {{env: MY_VARIABLE}}`."
        first = "tests" if kind.cls is SuiteFile else next(iter(_required(kind)), kind.fields[0].name)
        return f"{_name(where)} must be a mapping, such as `{first}: ...`, with a space after the colon."
    if isinstance(kind, inspect.DictType):
        return f"{_name(where)} must be a mapping, with a `name: value` on each line."
    if isinstance(kind, inspect.CollectionType):
        return f"{_name(where)} must be a list. Begin each item with `- `."
    if name := _bare_placeholder(node):
        return f'YAML reads `{{{name}}}` as a mapping. Put it in quotes: "{{{name}}}".'
    return f"{_name(where)} must be a single value. If it has a colon or a bracket in it, put it in quotes."


def _required(kind: inspect.StructType) -> list[str]:
    return [each.name for each in kind.fields if each.required]


def _unknown(name: str, fields: list[str], where: Where) -> str:
    start = f"{_name(where)} has no field `{name}`."
    if name in ("do", "expect", "use") and "goals" in fields:
        return f"{start} It belongs in an item of `goals`."
    if name in get_args(CheckKind) and "expect" in fields:
        return f"{start} A check belongs in an item of `expect`."
    near = _OTHER_WORDS[name] if _OTHER_WORDS.get(name) in fields else nearest(name, fields)
    return f"{start} Did you mean `{near}`?" if near else f"{start} Its fields are: {', '.join(fields)}."
