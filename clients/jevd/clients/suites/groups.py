"""Named groups of steps, which a suite's `use` and a feature file's steps stand for."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
import regex

from jevd.clients.suites.format import Step, SuiteFile
from jevd.clients.suites.mistake import Mistake, SuiteError, shown_path
from jevd.clients.suites.parsing import read_text
from jevd.clients.suites.reading import Where, read_suite
from jevd.protocol.checks import Check
from jevd.protocol.mistakes import nearest
from jevd.protocol.placeholders import PLACEHOLDER, UNIQUE, expand, names_in
from jevd.protocol.requests import Goal

_MOST_GOALS = 200
_OPENING, _CLOSING = "\"“'‘「", "\"”'’」"
_SLOT = re.compile(rf"[{_OPENING}]?\{{([^\W\d][\w.-]*)\}}[{_CLOSING}]?")
_ARGUMENT = r"""(?|"([^"]*)"|“([^”]*)”|'([^']*)'|‘([^’]*)’|「([^」]*)」|([^"“”]+?))"""


class Texts:
    """The values that a test gains, so that a text given to a group or a step is never read as part of a sentence."""

    def __init__(self, taken: Collection[str]) -> None:
        self.values: dict[str, str] = {}
        self._taken = {*taken, UNIQUE}

    def held(self, template: str, name: str) -> str:
        """The same text, as nothing but placeholders."""
        parts, done = [], 0
        for found in (each for each in PLACEHOLDER.finditer(template) if each["name"]):
            parts += [self._value(template[done : found.start()], name)] if found.start() > done else []
            parts.append(found[0])
            done = found.end()
        return "".join(parts) + (self._value(template[done:], name) if template[done:] or not parts else "")

    def _value(self, template: str, name: str) -> str:
        # No --value overrides it by chance. The name stays last, as one that ends in "password" makes it a secret.
        names = (f"_{name}" if number == 1 else f"_{number}_{name}" for number in count(1))
        text = expand(template, str)
        free = next(each for each in names if each not in self._taken and self.values.get(each, text) == text)
        self.values[free] = text
        return f"{{{free}}}"


@dataclass(frozen=True)
class Group:
    name: str
    steps: tuple[Step, ...]
    path: Path
    lines: tuple[int, ...]  # of its steps

    @cached_property
    def _pattern(self) -> regex.Pattern[str]:
        words = (r"\s+".join(map(regex.escape, each.split())) for each in _SLOT.split(self.name.rstrip(":： "))[::2])
        return regex.compile(rf"\s*{_ARGUMENT}\s*".join(words), regex.IGNORECASE)

    @property
    def own_letters(self) -> int:
        return len(_SLOT.sub("", self.name))

    @property
    def names_used(self) -> set[str]:
        said = msgspec.json.encode(self.steps).decode()
        return {*names_in(said), *re.findall(r"values\.(\w+)", said)}

    def arguments_in(self, text: str) -> dict[str, str] | None:
        found = self._pattern.fullmatch(text.strip().rstrip(":： "), timeout=1)
        return dict(zip(_SLOT.findall(self.name), found.groups(), strict=True)) if found else None


@dataclass(frozen=True)
class Used:
    """A goal of a group, and where it is written."""

    goal: Goal
    source: str


class Groups:
    """Those of a suite and of the files that it includes. Raises SuiteError."""

    def __init__(self, file: SuiteFile, path: Path, lines: Mapping[Where, int]) -> None:
        self.files = [path.resolve()]
        self._by_name: dict[str, Group] = {}
        self._add(file, path, lines)

    def _add(self, file: SuiteFile, path: Path, lines: Mapping[Where, int]) -> None:
        for name, steps in file.groups.items():
            group = Group(name, steps, path, tuple(lines["groups", name, place] for place in range(len(steps))))
            if (other := self._by_name.setdefault(" ".join(name.casefold().split()), group)) is not group:
                advice = f"The group at {shown_path(other.path)}:{other.lines[0]} has this name too. Rename one."
                raise SuiteError(Mistake(path, lines["groups", name], advice))
            if not group.own_letters:
                raise SuiteError(Mistake(path, lines["groups", name], "A group's name needs words of its own."))
        for written in (file.include,) if isinstance(file.include, str) else file.include:
            if not (included := path.parent / written).is_file():
                advice = f"There is no file {shown_path(included)}. Give its path from this file's folder."
                raise SuiteError(Mistake(path, lines["include",], advice))
            if (included := included.resolve()) not in self.files:
                self.files.append(included)
                inner, inner_lines = read_suite(read_text(included), included)
                self._add(inner, included, inner_lines)

    def find(self, text: str, path: Path, line: int) -> tuple[Group, dict[str, str]] | None:
        """Of several that fit, the one that spells out most of the text."""
        try:
            fits = [(each, given) for each in self._by_name.values() if (given := each.arguments_in(text)) is not None]
        except TimeoutError:
            raise SuiteError(Mistake(path, line, "This fits a group in too many ways. Quote its texts.")) from None
        fits.sort(key=lambda each: -each[0].own_letters)
        if len(fits) > 1 and fits[0][0].own_letters == fits[1][0].own_letters:
            advice = f"This fits both `{fits[0][0].name}` and `{fits[1][0].name}`. Rename one of those groups."
            raise SuiteError(Mistake(path, line, advice))
        return fits[0] if fits else None

    def require(self, text: str, path: Path, line: int) -> tuple[Group, dict[str, str]]:
        if found := self.find(text, path, line):
            return found
        names = [each.name for each in self._by_name.values()]
        near = nearest(text, names)
        fix = f"Did you mean `{near}`?" if near else f"The groups are: {', '.join(names[:20]) or 'none'}."
        raise SuiteError(Mistake(path, line, f"No group is called `{text}`. {fix}"))

    def goals_of(self, group: Group, arguments: Mapping[str, str], texts: Texts) -> list[Used]:
        used = []
        for each in self._spelled_out(group, arguments, texts, ()):
            used.append(each)
            if len(used) > _MOST_GOALS:
                raise SuiteError(Mistake(group.path, group.lines[0], f"A group may stand for {_MOST_GOALS} goals."))
        return used

    def _spelled_out(
        self, group: Group, arguments: Mapping[str, str], texts: Texts, outer: Sequence[Group]
    ) -> Iterator[Used]:
        if group in outer or len(outer) > _MOST_GOALS:
            raise SuiteError(Mistake(group.path, group.lines[0], f"The group `{group.name}` uses itself."))
        held = {name: texts.held(text, name) for name, text in arguments.items()}
        for step, line in zip(group.steps, group.lines, strict=True):
            if step.use is not None:
                inner, given = self.require(_in_sentence(step.use, held), group.path, line)
                yield from self._spelled_out(inner, given, texts, (*outer, group))
                continue
            checks = tuple(_in_check(each, held) for each in step.expect)
            goal = Goal(do=step.do and _in_sentence(step.do, held), expect=checks, target=step.target)
            yield Used(goal, f"`{group.name}` at {shown_path(group.path)}:{line}")


def is_in_quotes(sentence: str, at: int) -> bool:
    return sum(map(sentence[:at].count, '"“”「」')) % 2 == 1 or sentence[at - 1 : at] in ("'", "‘")


def _in_sentence(sentence: str, held: Mapping[str, str]) -> str:
    def filled(found: re.Match[str]) -> str:
        text = held.get(found["name"], found[0])
        return f'"{text}"' if len(names_in(text)) > 1 and not is_in_quotes(sentence, found.start()) else text

    return PLACEHOLDER.sub(filled, sentence)


def _in_check(check: Check, held: Mapping[str, str]) -> Check:
    def filled(value: Any) -> Any:
        if isinstance(value, str):
            return PLACEHOLDER.sub(lambda found: held.get(found["name"], found[0]), value)
        if isinstance(value, dict):
            return {name: filled(each) for name, each in value.items()}
        return [filled(each) for each in value] if isinstance(value, list | tuple) else value

    def read(found: re.Match[str]) -> str:
        names = names_in(held.get(found[1], ""))
        return f"({' + '.join(f'values[{name!r}]' for name in names)})" if names else found[0]

    script = check.script and re.sub(r"\bvalues\.(\w+)", read, check.script)
    return msgspec.convert(filled(msgspec.to_builtins(check)) | {"script": script}, Check)
