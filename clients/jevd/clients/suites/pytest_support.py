"""The parts of the pytest plugin that are imported only once a suite or the fixture is met."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import pytest

from jevd.clients.client import CheckLike, GoalLike, submission
from jevd.clients.errors import ClientError
from jevd.clients.link import Endpoint
from jevd.clients.local_daemon import ephemeral_daemon
from jevd.clients.reports.outcomes import Outcome, explanation
from jevd.clients.suites.mistake import SuiteError
from jevd.clients.suites.preparing import Options
from jevd.clients.suites.running import Batch
from jevd.clients.suites.suite import SuiteTest, load_suite
from jevd.clients.sync import Jevd
from jevd.clients.terminal import defused, printable
from jevd.protocol.results import RunInfo


class Tester(Jevd):
    """The sync client, with the session's options. `run` returns any verdict; `do` insists on `passed`."""

    def __init__(self, endpoint: Endpoint | None, config: pytest.Config) -> None:
        super().__init__(endpoint)
        self._decider = config.getoption("jevd_decider")
        self._good = ("passed", "unverified") if config.getoption("jevd_allow_unverified") else ("passed",)
        self._options = Options(config.getoption("jevd_replay"), config.getoption("jevd_target"), self._decider)

    def do(self, target: str, *goals: GoalLike, expect: Sequence[CheckLike] = (), **fields: Any) -> RunInfo:
        __tracebackhide__ = True
        request = submission(target, goals, expect, {"decider": self._decider or "auto", "keep": False, **fields})
        if request.decider != "local":
            self.require_model_settings()
        info = self.wait(self.submit(request))
        if info.verdict not in self._good:
            lines = map(printable, explanation(list(self.events(run=info.run))))
            raise AssertionError(defused(f"{info.verdict} ({info.reason}), run {info.run}\n" + "\n".join(lines)))
        return info

    def accepts(self, outcome: Outcome) -> bool:
        return outcome.verdict in self._good

    def run_test(self, test: SuiteTest) -> Outcome:
        batch = Batch([test], self._options, os.environ)
        self._portal.call(batch.meet, self._client)
        try:
            return self._portal.call(partial(batch.run_one, self._client, batch.tests[0], lambda *_: None)).outcome
        finally:
            self._portal.call(batch.interrupt, self._client)  # Ctrl-C or a time limit must not leave the run going


_ENDPOINT = pytest.StashKey[Endpoint]()


def _endpoint(config: pytest.Config) -> Endpoint | None:
    if not config.getoption("jevd_ephemeral"):
        return None
    if _ENDPOINT not in config.stash:
        stack = ExitStack()
        config.add_cleanup(stack.close)
        config.stash[_ENDPOINT] = stack.enter_context(ephemeral_daemon())
    return config.stash[_ENDPOINT]


@contextmanager
def open_tester(config: pytest.Config) -> Iterator[Tester]:
    with Tester(_endpoint(config), config) as tester:
        yield tester


class SuiteCollector(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            suite = load_suite(self.path)
        except SuiteError as error:
            raise self.CollectError(defused("\n".join(map(printable, error.lines)))) from None
        for test in suite.tests:
            yield SuiteItem.from_parent(self, name=defused(printable(test.name)), callobj=_runner(test), test=test)


class SuiteItem(pytest.Function):
    """A function, so that the autouse fixtures of a conftest.py, which may start or reset the app, apply to it."""

    def __init__(self, *, test: SuiteTest, **fields: Any) -> None:
        super().__init__(**fields)
        self._test = test
        self.extra_keyword_matches.update(test.tags)
        if test.skip is not None:
            self.add_marker(pytest.mark.skip(reason=test.skip))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._test.line - 1, self.name


def _runner(test: SuiteTest) -> Any:
    def run(jevd: Tester, request: pytest.FixtureRequest) -> None:
        if problem := _problem_with(test, jevd, request.node):
            pytest.fail(defused(problem), pytrace=False)

    return run


def _problem_with(test: SuiteTest, tester: Tester, item: pytest.Item) -> str | None:
    try:
        outcome = tester.run_test(test)
    except (SuiteError, ClientError) as error:
        return "\n".join(map(printable, str(error).split("\n")))
    item.user_properties += [("jevd.run", outcome.run), ("jevd.verdict", outcome.verdict)]
    for note in (*(f"healed {each}" for each in outcome.healed), *outcome.warnings):
        item.warn(JevdWarning(defused(printable(note))))
    return (
        None if tester.accepts(outcome) else f"{outcome.place}: {outcome.verdict} ({outcome.reason})\n{outcome.message}"
    )


class JevdWarning(UserWarning):
    """A recording was healed, or could not be saved."""
