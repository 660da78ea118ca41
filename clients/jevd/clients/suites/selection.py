"""Which tests a command runs: files, filters and the shard."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TypeVar

from jevd.clients.suites.format import SUFFIXES
from jevd.clients.suites.mistake import Mistake, SuiteError, shown_path
from jevd.clients.suites.suite import Suite, SuiteTest, load_suite, lock_path
from jevd.protocol.mistakes import nearest

T = TypeVar("T")

_NOT_SEARCHED = {"node_modules", "site-packages", "__pycache__"}


@dataclass(frozen=True)
class Filter:
    """A test must pass each kind of filter that is given, and any one of its kind is enough."""

    names: Sequence[str] = ()  # parts of a name, in any case, with `*` for any text
    exact_names: Sequence[str] = ()
    tags: Sequence[str] = ()
    without_tags: Sequence[str] = ()

    def __bool__(self) -> bool:
        return bool(self.names or self.exact_names or self.tags or self.without_tags)

    def passes(self, test: SuiteTest) -> bool:
        patterns = [f"*{part.casefold().replace('[', '[[]')}*" for part in self.names]
        return (
            (not patterns or any(fnmatchcase(test.name.casefold(), each) for each in patterns))
            and (not self.exact_names or test.name in self.exact_names)
            and (not self.tags or any(tag in self.tags for tag in test.tags))
            and not any(tag in self.without_tags for tag in test.tags)
        )


def load_suites(paths: Sequence[Path]) -> tuple[list[Suite], list[Mistake]]:
    """The sound suites, in an order that is the same on every machine, and the mistakes in the others."""
    mistakes = [Mistake(path, None, "There is no such file or folder.") for path in paths if not path.exists()]
    found = {file.resolve(): file for path in paths if path.exists() for file in _suite_files(path)}
    if not found and not mistakes:
        places = ", ".join(map(str, paths))
        mistakes.append(Mistake(None, None, f"There is no suite in {places}. A suite's name ends in {SUFFIXES[0]}."))
    suites: dict[Path, Suite] = {}
    for file in sorted(found.values(), key=shown_path):
        try:
            suite = load_suite(file)
        except SuiteError as error:
            mistakes += error.mistakes
            continue
        if (other := suites.setdefault(lock_path(file), suite)) is not suite:
            mistakes.append(Mistake(file, None, f"It would share its lock file with {other.path.name}. Rename one."))
    return list(suites.values()), mistakes


def select(suites: Sequence[Suite], wanted: Filter) -> list[SuiteTest]:
    """Raises SuiteError if that leaves nothing, so that a misspelt filter cannot give a green run."""
    tests = [test for suite in suites for test in suite.tests]
    names = [test.name for test in tests]
    for name in wanted.exact_names:
        if name not in names:
            near = nearest(name, names)
            raise SuiteError(
                Mistake(None, None, f"No test is named `{name}`." + (f" Did you mean `{near}`?" if near else ""))
            )
    selected = [test for test in tests if wanted.passes(test)]
    if selected:
        return selected
    if not tests:
        raise SuiteError(Mistake(None, None, "No test selected: the suites have no tests."))
    tags = ", ".join(sorted({tag for test in tests for tag in test.tags})) or "none"
    hint = f"The tags are: {tags}." if wanted.tags else "`jevd run --list` shows their names."
    raise SuiteError(Mistake(None, None, f"No test selected: none of the {len(tests)} passes the filter. {hint}"))


def shard_of(tests: Sequence[T], number: int, shards: int) -> list[T]:
    """Dealt out like cards, so that a suite of slow tests is spread over all shards. `number` counts from 1."""
    return list(tests[number - 1 :: shards])


def _suite_files(path: Path) -> Iterator[Path]:
    path = Path(os.path.abspath(path))  # noqa: PTH100 (it drops `..` and keeps links, as no Path method does)
    if not path.is_dir():
        yield path
        return
    for folder, folders, files in os.walk(path):
        folders[:] = [name for name in folders if not name.startswith(".") and name not in _NOT_SEARCHED]
        yield from (Path(folder, name) for name in files if name.endswith(SUFFIXES) and not name.startswith("."))
