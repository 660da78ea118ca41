"""A suite file, read and checked, with each test's settings merged."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from jevd.clients.suites.format import SUFFIXES, Entry, Settings, SuiteFile
from jevd.clients.suites.mistake import Mistake, SuiteError, shown_path
from jevd.clients.suites.parsing import read_text
from jevd.clients.suites.reading import Where, read_suite
from jevd.protocol.checks import Check
from jevd.protocol.mistakes import nearest
from jevd.protocol.placeholders import UNIQUE, expand, names_in
from jevd.protocol.requests import FlutterOptions, Goal, Risk

S = TypeVar("S", bound=Struct)

_NOT_SKIPPED = ("false", "no", "off", "null", "~", "0")


@dataclass(frozen=True)
class PlacedGoal:
    goal: Goal
    line: int
    check_lines: tuple[int, ...]
    before_each: bool


@dataclass(frozen=True)
class SuiteTest:
    """`settings` are the suite's with the test's on top. `goals` begin with those of `before_each`."""

    path: Path
    name: str
    line: int
    goals: tuple[PlacedGoal, ...]
    settings: Settings
    suite_name: str
    suite_target: str | None
    skip: str | None
    lines: dict[Where, int]  # of the settings that may turn out to be wrong

    @property
    def file(self) -> str:
        return shown_path(self.path)

    @property
    def tags(self) -> tuple[str, ...]:
        return _tags(self.settings)

    @property
    def files(self) -> dict[str, str]:
        return _files(self.settings)


@dataclass(frozen=True)
class Suite:
    path: Path
    tests: tuple[SuiteTest, ...]


def lock_path(suite: Path) -> Path:
    suffix = next((each for each in SUFFIXES if suite.name.endswith(each)), suite.suffix)
    return suite.with_name(f"{suite.name.removesuffix(suffix)}.jevd.lock.json")


def load_suite(path: Path | str) -> Suite:
    """Raises SuiteError with every mistake that it finds."""
    path = Path(path).absolute()
    return suite_from(read_text(path), path)


def suite_from(text: str, path: Path) -> Suite:
    file, lines = read_suite(text, path)
    tests = tuple(_test(file, number, path, lines) for number in range(len(file.tests)))
    mistakes = [mistake for test in tests for mistake in _mistakes_in(test)]
    first_lines: dict[str, int] = {}
    for test in tests:
        if test.name in first_lines:
            advice = (
                f"The test on line {first_lines[test.name]} has this name too. Rename one: a name finds its recording."
            )
            mistakes.append(Mistake(path, test.line, advice))
        first_lines.setdefault(test.name, test.line)
    if mistakes:
        raise SuiteError(*sorted(mistakes, key=lambda each: each.line or 0))
    return Suite(path, tests)


def _test(file: SuiteFile, number: int, path: Path, lines: dict[Where, int]) -> SuiteTest:
    entry, here = file.tests[number], ("tests", number)

    def placed(goals: tuple[Goal, ...], where: Where) -> Iterator[PlacedGoal]:
        for place, goal in enumerate(goals):
            checks = tuple(lines[*where, place, "expect", each] for each in range(len(goal.expect)))
            yield PlacedGoal(goal, lines[*where, place], checks, where == ("before_each",))

    settings = _merged(file, entry)
    wanted: list[Where] = [("target",), ("risk",), ("origins",), ("browser", "sign_in_state")]
    wanted += [("flavor",), ("defines",), ("permissions",)]
    wanted += [("secrets", name) for name in settings.secrets]
    wanted += [("defines", name) for name in settings.defines]
    own = {where: lines.get((*here, *where)) or lines.get(where) or lines[here] for where in wanted}
    for section, where in ((file, ()), (entry, here)):
        for name in _files(section):
            own["files", name] = lines.get((*where, "files", name)) or lines[*where, "files"]
    return SuiteTest(
        path=path,
        name=" ".join(entry.name.split()),
        line=lines[here],
        goals=(*placed(file.before_each, ("before_each",)), *placed(entry.goals, (*here, "goals"))),
        settings=settings,
        suite_name=file.name or shown_path(path),
        suite_target=file.target,
        skip=None if (entry.skip or "").casefold() in _NOT_SKIPPED else entry.skip,
        lines=own,
    )


def _merged(suite: SuiteFile, test: Entry) -> Settings:
    plain = ("target", "timeout", "check_seconds", "language", "decider", "restart", "device", "flavor", "entry")
    chosen: dict[str, Any] = {name: getattr(test if getattr(test, name) is not None else suite, name) for name in plain}
    # A name that the test gives as one kind of input hides the suite's input of another kind.
    given = {*test.values, *test.secrets, *_files(test)}

    def inherited(inputs: dict[str, Any]) -> dict[str, Any]:
        return {name: each for name, each in inputs.items() if name not in given}

    return Settings(
        **chosen,
        values=inherited(suite.values) | test.values,
        secrets=inherited(suite.secrets) | test.secrets,
        files=inherited(_files(suite)) | _files(test),
        tags=tuple(dict.fromkeys((*_tags(suite), *_tags(test)))),
        risk=Risk(submit=suite.risk.submit + test.risk.submit, never=suite.risk.never + test.risk.never),
        origins=suite.origins + test.origins,
        unchecked=suite.unchecked + test.unchecked,
        stubs=test.stubs + suite.stubs,  # the first that fits answers
        allow_errors=suite.allow_errors + test.allow_errors,
        budget=_overlaid(suite.budget, test.budget),
        floors=_overlaid(suite.floors, test.floors),
        browser=_overlaid(suite.browser, test.browser),
        defines=suite.defines | test.defines,
        permissions=suite.permission_states | test.permission_states,
    )


def _overlaid(under: S, over: S) -> S:
    return replace(under, **{name: value for name, value in asdict(over).items() if value is not None})


def _tags(section: Settings) -> tuple[str, ...]:
    return tuple(tag.strip() for tag in section.tags.split(",")) if isinstance(section.tags, str) else section.tags


def _files(section: Settings) -> dict[str, str]:
    return section.files if isinstance(section.files, dict) else {Path(each).name: each for each in section.files}


def _mistakes_in(test: SuiteTest) -> Iterator[Mistake]:
    settings = test.settings
    names = [*settings.values, *settings.secrets, *test.files]
    for name in {name for name in names if names.count(name) > 1}:
        yield Mistake(test.path, test.line, f"`{name}` is more than one of a value, a secret and a file. Rename one.")
    if not all(pattern.strip() for pattern in (*settings.risk.submit, *settings.risk.never)):
        yield Mistake(test.path, test.lines["risk",], "A `risk` pattern is empty. Give a label, with * for any text.")
    yield from _launch_mistakes(test)
    said = ""
    for placed in test.goals:
        yield from _unknown_names(test, placed.line, [placed.goal.do or ""], names, said)
        said += f"{placed.goal.do or ''}\n"
        for check, line in zip(placed.goal.expect, placed.check_lines, strict=True):
            # A script gets its values as data, so its braces are its own.
            texts = _texts_in({**msgspec.to_builtins(check), "script": ""})
            yield from _unknown_names(test, line, list(texts), names, said)
            if problem := _path_problem(check) or _script_problem(check, names):
                yield Mistake(test.path, line, problem)


def _launch_mistakes(test: SuiteTest) -> Iterator[Mistake]:
    settings = test.settings
    given: dict[str, Any] = {
        "flavor": settings.flavor,
        "defines": dict.fromkeys(settings.defines, ""),
        "permissions": settings.permission_states,
    }
    for name, value in given.items():
        try:
            FlutterOptions(**{name: value})
        except ValueError as error:
            yield Mistake(test.path, test.lines[name,], f"{str(error)[0].upper()}{str(error)[1:]}.")


def _texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(each)


def _unknown_names(test: SuiteTest, line: int, templates: list[str], known: list[str], said: str) -> Iterator[Mistake]:
    """`said` is the text of the goals before."""
    unknown = [
        name
        for template in templates
        for name in names_in(template)
        if name not in (*known, UNIQUE) and not _may_remember(said + template.partition(f"{{{name}}}")[0], name)
    ]
    for name in unknown:
        near = nearest(name, [*known, UNIQUE])
        fix = f"Did you mean `{{{near}}}`?" if near else f"Add it there, or write `{{{{{name}}}}}` for the text itself."
        yield Mistake(test.path, line, f"`{{{name}}}` is not among the test's values, secrets or files. {fix}")


def _may_remember(words: str, name: str) -> bool:
    """A goal may remember a value under any name that it spells out. Only the daemon reads whether it does."""
    return re.search(rf"(?<![A-Za-z0-9_{{]){re.escape(name)}(?![A-Za-z0-9_}}])", words) is not None


def _script_problem(check: Check, names: list[str]) -> str | None:
    spliced = [name for name in re.findall(r"""['"]\{(\w+)\}['"]""", check.script or "") if name in (*names, UNIQUE)]
    return f"Nothing is spliced into a script. Write `values.{spliced[0]}`, with no quotes." if spliced else None


def _path_problem(check: Check) -> str | None:
    if check.path is None:
        return None
    import jmespath
    from jmespath.exceptions import JMESPathError

    try:
        jmespath.compile(expand(check.path, lambda _: "1"))
    except JMESPathError as error:
        problem = str(error).split("\n")[0].removesuffix(", for expression:").rstrip(":")
        return f"`path` is not JMESPath ({problem}). Put text in 'single quotes' and numbers in `backticks`."
    return None
