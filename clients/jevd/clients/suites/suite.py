"""A suite or a feature file, read and checked, with each test's settings merged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct, json, structs

from jevd.clients.suites.checking import mistakes_in
from jevd.clients.suites.format import SUFFIXES, Entry, Settings, Step, SuiteFile, is_feature
from jevd.clients.suites.groups import Groups, Texts, Used
from jevd.clients.suites.listing import features_of, suite_listing
from jevd.clients.suites.mistake import Mistake, SuiteError, shown_path
from jevd.clients.suites.parsing import read_text
from jevd.clients.suites.placed import BEFORE_ALL, PlacedGoal, SuiteTest, placed_at
from jevd.clients.suites.reading import Where, read_suite
from jevd.clients.suites.tables import name_with_row, names_of_rows, read_csv
from jevd.protocol.placeholders import PLACEHOLDER, names_in
from jevd.protocol.requests import Goal, Risk

__all__ = ["Suite", "SuiteTest", "load_suite", "lock_path", "suite_from"]

S = TypeVar("S", bound=Struct)

_NOT_SKIPPED = ("false", "no", "off", "null", "~", "0")
_SKIPPING_TAGS = ("skip", "ignore")


@dataclass(frozen=True)
class Suite:
    """`sources` are all the files that its tests were read from."""

    path: Path
    tests: tuple[SuiteTest, ...]
    features: tuple[Path, ...] = ()
    sources: tuple[Path, ...] = ()
    serves_others: bool = False  # with groups or with settings, and has no `tests`


def lock_path(suite: Path) -> Path:
    """A feature file keeps its suffix, as the suite that lists it may have the same name."""
    suffix = next((each for each in SUFFIXES if suite.name.endswith(each)), "" if is_feature(suite) else suite.suffix)
    return suite.with_name(f"{suite.name.removesuffix(suffix)}.jevd.lock.json")


def load_suite(path: Path | str) -> Suite:
    """Raises SuiteError with every mistake that it finds."""
    path = Path(path).absolute()
    return _feature_from(path) if is_feature(path) else suite_from(read_text(path), path)


def suite_from(text: str, path: Path) -> Suite:
    maker = _Maker(path, *read_suite(text, path))
    tests, mistakes = list[SuiteTest](), list[Mistake]()
    for number, entry in enumerate(maker.file.tests or ()):
        try:
            tests += maker.tests_of(entry, ("tests", number))
        except SuiteError as error:
            mistakes += error.mistakes
    first_lines: dict[str, int] = {}
    for test in tests:
        if test.name in first_lines:
            advice = (
                f"The test on line {first_lines[test.name]} has this name too. Rename one: a name finds its recording."
            )
            mistakes.append(Mistake(path, test.line, advice))
        elif test.name == BEFORE_ALL:
            mistakes.append(Mistake(path, test.line, "The lock file has this name for `before_all`. Rename it."))
        first_lines.setdefault(test.name, test.line)
    maker.require_sound(tests, mistakes)
    features = features_of(maker.file, path, maker.lines)
    return Suite(path, tuple(tests), features, tuple(maker.sources), serves_others=maker.file.tests is None)


def _feature_from(path: Path) -> Suite:
    from jevd.clients.suites.features import Unfit, goals_of, name_of
    from jevd.clients.suites.gherkin import read_feature

    title, scenarios = read_feature(path)
    listing = suite_listing(path)
    maker = (
        _Maker(listing, *read_suite(read_text(listing), listing)) if listing else _Maker(path, SuiteFile(tests=()), {})
    )
    names = names_of_rows([name_of(each) for each in scenarios], [each.row for each in scenarios])
    tests = []
    for scenario, name in zip(scenarios, names, strict=True):
        own = Settings(tags=scenario.tags)
        texts, goals, problem = maker.texts_for(own), list[PlacedGoal](), None
        try:
            goals += goals_of(scenario, maker.groups, texts, path)
        except Unfit as unfit:
            problem = unfit.line, unfit.advice
        test = maker.test(name, own, goals, texts, ("features",), elsewhere=scenario.line)
        skip = next((f"It is tagged @{each}." for each in scenario.tags if each.casefold() in _SKIPPING_TAGS), None)
        suite_name = title or shown_path(path)
        tests.append(replace(test, path=path, line=scenario.line, suite_name=suite_name, skip=skip, problem=problem))
    maker.require_sound(tests, [])
    return Suite(path, tuple(tests), sources=(path.resolve(), *maker.sources))


class _Maker:
    """Makes tests with the settings, groups and hooks of one suite file."""

    def __init__(self, path: Path, file: SuiteFile, lines: dict[Where, int]) -> None:
        self.file = file
        self.lines = lines
        self.groups = Groups(file, path, lines)
        self.sources = list(self.groups.files)
        self._path = path
        self._before_all = None
        if file.before_all:
            texts = self.texts_for(Settings())
            goals = tuple(self._placed(file.before_all, ("before_all",), texts))
            self._before_all = self._bare_test(BEFORE_ALL, Settings(), goals, texts, ("before_all",))

    def require_sound(self, tests: Sequence[SuiteTest], mistakes: list[Mistake]) -> None:
        mistakes += [mistake for test in (*tests, self._before_all) if test for mistake in mistakes_in(test)]
        if mistakes:
            raise SuiteError(*sorted(mistakes, key=lambda each: each.line or 0))

    def texts_for(self, own: Settings) -> Texts:
        return Texts([name for each in (self.file, own) for name in (*each.values, *each.secrets, *each.named_files)])

    def tests_of(self, entry: Entry, here: Where) -> Iterator[SuiteTest]:
        skip = None if (entry.skip or "").casefold() in _NOT_SKIPPED else entry.skip
        rows = self._rows(entry, here)
        names = names_of_rows([name_with_row(entry.name, row, PLACEHOLDER) for row in rows], rows)
        for number, (name, row) in enumerate(zip(names, rows, strict=True)):
            own = structs.replace(entry, values=entry.values | row)
            texts = self.texts_for(own)
            test = self.test(name, own, list(self._placed(entry.goals, (*here, "goals"), texts)), texts, here)
            yield replace(test, skip=skip, line=self.lines.get((*here, "cases", number), test.line))

    def _rows(self, entry: Entry, here: Where) -> Sequence[dict[str, str]]:
        if not isinstance(entry.cases, str):
            return entry.cases or [{}]
        if not (path := self._path.parent / entry.cases).is_file():
            advice = f"There is no file {shown_path(path)[:200]}. `cases` is a list of rows, or a CSV file's path."
            raise SuiteError(Mistake(self._path, self.lines[*here, "cases"], advice))
        self.sources.append(path.resolve())
        return read_csv(path, names_in(json.encode(entry.goals).decode()))

    def test(
        self, name: str, own: Settings, goals: Sequence[PlacedGoal], texts: Texts, here: Where, elsewhere: int = 0
    ) -> SuiteTest:
        """`elsewhere` is the line of a test that is in another file."""

        def hook(part: str) -> Iterator[PlacedGoal]:
            for each in self._placed(getattr(self.file, part), (part,), texts):
                used = Used(each.goal, each.source or f"`{part}` at {shown_path(self._path)}:{each.line}")
                yield placed_at(used, elsewhere, before_each=each.before_each) if elsewhere else each

        goals, after = (*hook("before_each"), *goals), tuple(hook("after_each"))
        return replace(self._bare_test(name, own, goals, texts, here), after_each=after, before_all=self._before_all)

    def _placed(self, steps: Sequence[Step], where: Where, texts: Texts) -> Iterator[PlacedGoal]:
        before_each = where == ("before_each",)
        for place, step in enumerate(steps):
            line = self.lines[*where, place]
            checks = tuple(self.lines[*where, place, "expect", each] for each in range(len(step.expect)))
            if step.use is None:
                yield PlacedGoal(step.as_goal(), line, checks, before_each)
                continue
            used = self.groups.goals_of(*self.groups.require(step.use, self._path, line), texts)
            placed = [placed_at(each, line, before_each=before_each) for each in used]
            last = placed.pop()
            goal: Goal = structs.replace(last.goal, expect=(*last.goal.expect, *step.expect))
            yield from (*placed, replace(last, goal=goal, check_lines=(*last.check_lines, *checks)))

    def _bare_test(
        self, name: str, own: Settings, goals: tuple[PlacedGoal, ...], texts: Texts, here: Where
    ) -> SuiteTest:
        file, lines, line = self.file, self.lines, self.lines.get(here, 1)
        settings = _merged(file, own)
        wanted: list[Where] = [("target",), ("risk",), ("origins",), ("browser", "sign_in_state")]
        wanted += [("flavor",), ("defines",), ("permissions",)]
        wanted += [("secrets", name) for name in settings.secrets]
        wanted += [("defines", name) for name in settings.defines]
        own_lines = {where: lines.get((*here, *where)) or lines.get(where) or line for where in wanted}
        for section, where in ((file, ()), (own, here)):
            for each in section.named_files:
                own_lines["files", each] = lines.get((*where, "files", each)) or lines[*where, "files"]
        return SuiteTest(
            path=self._path,
            name=name,
            line=line,
            goals=goals,
            settings=structs.replace(settings, values=settings.values | texts.values),
            settings_path=self._path,
            suite_name=file.name or shown_path(self._path),
            suite_target=file.target,
            skip=None,
            lines=own_lines,
        )


def _merged(suite: SuiteFile, test: Settings) -> Settings:
    plain = ("target", "timeout", "check_seconds", "language", "decider", "restart", "device", "flavor", "entry")
    chosen: dict[str, Any] = {name: getattr(test if getattr(test, name) is not None else suite, name) for name in plain}
    # A name that the test gives as one kind of input hides the suite's input of another kind.
    given = {*test.values, *test.secrets, *test.named_files}

    def inherited(inputs: dict[str, Any]) -> dict[str, Any]:
        return {name: each for name, each in inputs.items() if name not in given}

    return Settings(
        **chosen,
        values=inherited(suite.values) | test.values,
        secrets=inherited(suite.secrets) | test.secrets,
        files=inherited(suite.named_files) | test.named_files,
        tags=tuple(dict.fromkeys((*suite.tag_names, *test.tag_names))),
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
    return structs.replace(under, **{name: value for name, value in structs.asdict(over).items() if value is not None})
