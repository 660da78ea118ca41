"""Which tests a command runs: files, filters and the shard."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TypeVar

import msgspec

from jevd.clients.suites.format import FEATURE, SUFFIXES, is_feature, is_suite
from jevd.clients.suites.listing import is_searched, suite_listing
from jevd.clients.suites.mistake import Mistake, SuiteError, shown_path
from jevd.clients.suites.suite import Suite, SuiteTest, load_suite, lock_path
from jevd.protocol.mistakes import nearest

T = TypeVar("T")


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


def load_suites(
    paths: Sequence[Path], note: Callable[[str], None] = lambda _: None
) -> tuple[list[Suite], list[Mistake]]:
    """The sound suites, in an order that is the same on every machine, and the mistakes in the others.

    Feature files beside suites may be another tool's, so only those are taken that a suite lists.
    """
    mistakes: list[Mistake] = []
    waiting, beside = list[Path](), list[Path]()
    for path in paths:
        files, features = _suite_files(path, mistakes, note)
        waiting += files or features
        beside += features if files else ()
    found: dict[str, Suite | None] = {}
    for file in waiting:
        if (real := os.path.realpath(file)) not in found:
            found[real] = suite = _loaded(file, mistakes)
            waiting += suite.features if suite else ()
    unlisted = []
    for file in (each for each in beside if os.path.realpath(each) not in found and not mistakes):
        if _is_listed(file, mistakes):  # by a suite above the folder
            found[os.path.realpath(file)] = _loaded(file, mistakes)
        else:
            unlisted.append(file)
    if unlisted:
        more = f" and {len(unlisted) - 1} more" * (len(unlisted) > 1)
        note(f"Left out {shown_path(unlisted[0])}{more}, which no suite lists under `features`.")
    suites: dict[Path, Suite] = {}
    for suite in sorted(filter(None, found.values()), key=lambda each: shown_path(each.path)):
        if not suite.serves_others and (other := suites.setdefault(lock_path(suite.path), suite)) is not suite:
            advice = f"It would share its lock file with {other.path.name}. Rename one."
            mistakes.append(Mistake(suite.path, None, advice))
    return list(suites.values()), mistakes


def _loaded(file: Path, mistakes: list[Mistake]) -> Suite | None:
    try:
        return load_suite(file)
    except SuiteError as error:
        mistakes += error.mistakes
        return None


def _is_listed(feature: Path, mistakes: list[Mistake]) -> bool:
    try:
        return suite_listing(feature) is not None
    except SuiteError as error:
        mistakes += error.mistakes
        return False


def select(suites: Sequence[Suite], wanted: Filter) -> list[SuiteTest]:
    """Raises SuiteError if any part of the filter finds nothing, so that a misspelt one cannot give a green run."""
    tests = [test for suite in suites for test in suite.tests]
    if not tests:
        raise SuiteError(Mistake(None, None, "No test selected: the suites have no tests."))
    if unmatched := [Mistake(None, None, said) for said in _unmatched(tests, wanted)]:
        raise SuiteError(*unmatched)
    if selected := [test for test in tests if wanted.passes(test)]:
        return selected
    raise SuiteError(Mistake(None, None, f"No test selected: none of the {len(tests)} passes all of the filters."))


def require_some_to_run(suites: Sequence[Suite], selected: Sequence[SuiteTest]) -> None:
    if empty := [
        Mistake(each.path, None, "This suite has no tests.") for each in suites if not (each.tests or each.features)
    ]:
        raise SuiteError(*empty)
    if all(test.skip is not None for test in selected):
        raise SuiteError(Mistake(None, None, "Every selected test is skipped, so nothing would be tested."))


def shard_of(tests: Sequence[T], number: int, shards: int) -> list[T]:
    """Dealt out like cards, so that a suite of slow tests is spread over all shards. `number` counts from 1."""
    return list(tests[number - 1 :: shards])


def digest(tests: Sequence[SuiteTest]) -> str:
    """It changes with anything that the tests say, and not with comments, layout or where the project lies."""
    whole = [each for test in tests for each in (test, test.before_all) if each]
    said = [(each.path.name, each.name, each.skip, each.settings, [at.goal for at in each.all_goals]) for each in whole]
    return hashlib.sha256(msgspec.json.encode(said, order="deterministic")).hexdigest()[:16]


def _unmatched(tests: Sequence[SuiteTest], wanted: Filter) -> Iterator[str]:
    names, tags = [test.name for test in tests], sorted({tag for test in tests for tag in test.tags})
    for name in wanted.exact_names:
        if name not in names:
            near = nearest(name, names)
            yield f"No test is named `{name}`." + (f" Did you mean `{near}`?" if near else "")
    for part in wanted.names:
        if not any(map(Filter(names=[part]).passes, tests)):
            yield f"No test selected by -k `{part}`. `jevd run --list` shows their names."
    for tag in wanted.tags:
        if tag not in tags:
            yield f"No test selected by --tag `{tag}`. The tags are: {', '.join(tags) or 'none'}."
    # A tag to skip, such as `flaky`, may rightly be on no test today.
    for tag in wanted.without_tags:
        if tag not in tags and (near := nearest(tag, [each for each in tags if each not in wanted.without_tags])):
            yield f"No test has the tag `{tag}` of --skip-tag. Did you mean `{near}`?"


def _suite_files(path: Path, mistakes: list[Mistake], note: Callable[[str], None]) -> tuple[list[Path], list[Path]]:
    """Its suites, and its feature files. Adds to `mistakes` each place that might hold suites and gives none."""
    top = Path(os.path.abspath(path))  # noqa: PTH100 (it drops `..` and keeps links, as no Path method does)
    if not os.path.exists(top):  # noqa: PTH110 (it does not raise for a folder that cannot be entered)
        mistakes.append(Mistake(path, None, "There is no such file or folder."))
        return [], []
    if not top.is_dir():
        return [top], []

    def unreadable(error: OSError) -> None:
        advice = f"It cannot be searched for suites: {error.strerror}. Name the folders that hold them."
        mistakes.append(Mistake(Path(error.filename), None, advice))

    features: list[Path] = []
    found, seen = [], set(top.resolve().parents)  # a link that leads back up would never end
    for folder, folders, files in os.walk(top, onerror=unreadable, followlinks=True):
        if (real := Path(folder).resolve()) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(filter(is_searched, folders), key=lambda name: (Path(folder, name).is_symlink(), name))
        paths = [Path(folder, name) for name in filter(is_searched, files)]
        suites = list(filter(is_suite, paths))
        found += suites
        features += filter(is_feature, paths)
        for each in paths:  # as Notepad saves one, and Explorer hides the ending
            if each.suffix.lower() == ".txt" and (is_suite(each.with_suffix("")) or is_feature(each.with_suffix(""))):
                note(f"Left out {shown_path(each)}. If it is meant to run, take .txt off its name.")
        # Elsewhere a broken link is some tool's own affair, such as a browser's lock.
        for each in paths if suites or Path(folder) == top else ():
            if not each.suffix and not os.path.exists(each):  # noqa: PTH110
                mistakes.append(Mistake(each, None, "This link leads nowhere, so suites may be missing. Mend it."))
    if not found and not features:
        advice = f"There is no suite in {path}. A suite's name ends in {SUFFIXES[0]} or {FEATURE}."
        mistakes.append(Mistake(None, None, advice))
    return found, features
