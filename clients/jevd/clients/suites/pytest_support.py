"""The parts of the pytest plugin that are imported only once a suite or the fixture is met."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import pytest

from jevd.clients.cli.flags import pairs_of, read_secrets
from jevd.clients.client import CheckLike, GoalLike, submission
from jevd.clients.errors import ClientError
from jevd.clients.link import Endpoint
from jevd.clients.local_daemon import ephemeral_daemon
from jevd.clients.reports.outcomes import Outcome, explanation
from jevd.clients.suites.before_all import BeforeAll
from jevd.clients.suites.format import is_feature
from jevd.clients.suites.listing import suite_listing, suites_above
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
        self._config = config
        self._before_all = BeforeAll(config.getoption("jevd_retries"))

    def do(self, target: str, *goals: GoalLike, expect: Sequence[CheckLike] = (), **fields: Any) -> RunInfo:
        __tracebackhide__ = True
        return self._insist(self._good, target, goals, expect, fields)

    def act(self, target: str, *goals: GoalLike, expect: Sequence[CheckLike] = (), **fields: Any) -> RunInfo:
        """Takes the steps, for the asserts that follow to judge. Any check that the goals have must still hold."""
        __tracebackhide__ = True
        return self._insist(("passed", "unverified"), target, goals, expect, fields)

    def _insist(
        self,
        verdicts: Sequence[str],
        target: str,
        goals: Sequence[GoalLike],
        expect: Sequence[CheckLike],
        fields: dict[str, Any],
    ) -> RunInfo:
        __tracebackhide__ = True
        request = submission(target, goals, expect, {"decider": self._decider or "auto", "keep": False, **fields})
        if request.decider != "local":
            self.require_model_settings()
        info = self.wait(self.submit(request))
        if info.verdict not in verdicts:
            lines = list(map(printable, explanation(list(self.events(run=info.run)))))
            lines += ["If the asserts after it are its check, call `jevd.act`."] * (info.reason == "no_checks")
            raise AssertionError(defused(f"{info.verdict} ({info.reason}), run {info.run}\n" + "\n".join(lines)))
        return info

    def accepts(self, outcome: Outcome) -> bool:
        return outcome.verdict in (*self._good, "flaky")

    def run_test(self, test: SuiteTest) -> Outcome:
        option = self._config.getoption
        options = Options(
            option("jevd_replay"),
            option("jevd_target"),
            self._decider,
            values=pairs_of("--jevd-value", option("jevd_value")),
            secrets=read_secrets("--jevd-secret", option("jevd_secret")),
            retries=option("jevd_retries"),
        )
        batch = Batch([test], options, os.environ, self._before_all)
        self._portal.call(batch.meet, self._client)
        try:
            return self._portal.call(partial(batch.result_of, self._client, batch.tests[0], lambda *_: None)).outcome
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


def collector_of(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """A feature file is jevd's if a suite lists it, or if it is named and there is a --jevd-target."""
    with suppress(SuiteError):  # the collector meets it too, and reports it
        if is_feature(path) and suite_listing(path) is None:
            is_asked_for = parent.session.isinitpath(path) or not any(suites_above(path))
            if not (is_asked_for and parent.config.getoption("jevd_target")):
                return None
    return SuiteCollector.from_parent(parent, path=path)


class SuiteCollector(pytest.File):
    def collect(self) -> Iterator[pytest.Item | pytest.Collector]:
        try:
            suite = load_suite(self.path)
        except SuiteError as error:
            raise self.CollectError(defused("\n".join(map(printable, error.lines)))) from None
        for test in suite.tests:
            yield SuiteItem.from_parent(self, name=defused(printable(test.name)), callobj=_runner(test), test=test)
        is_named = self.session.isinitpath
        for path in suite.features if is_named(self.path) else ():
            if not any(map(is_named, (path, *path.parents))):  # else pytest comes to it by itself
                yield SuiteCollector.from_parent(self, path=path)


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
    if outcome.verdict == "flaky":
        item.warn(JevdWarning(defused(f"flaky: {outcome.how}. {outcome.message}")))
    for note in (*(f"healed {each}" for each in outcome.healed), *outcome.warnings):
        item.warn(JevdWarning(defused(printable(note))))
    return (
        None if tester.accepts(outcome) else f"{outcome.place}: {outcome.verdict} ({outcome.reason})\n{outcome.message}"
    )


class JevdWarning(UserWarning):
    """A test is flaky, or a recording was healed or could not be saved."""
