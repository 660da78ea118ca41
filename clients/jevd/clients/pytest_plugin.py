"""The pytest plugin: the `jevd` fixture, and `*.jevd.yaml` and `*.feature` files as tests.

pytest loads this in every project that has jevd installed, so it imports the rest of jevd only when that is used.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from jevd.clients.suites.pytest_support import Tester


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("jevd")
    modes = ("auto", "frozen", "off", "record")
    group.addoption("--jevd-replay", choices=modes, default="auto", help="What suites do with their lock files.")
    group.addoption("--jevd-target", help="Run suites against this in place of their own target.")
    group.addoption("--jevd-value", action="append", default=[], metavar="K=V", help="A value {K} for suites.")
    group.addoption("--jevd-secret", action="append", default=[], metavar="K=ENV_NAME", help="A secret {K} for suites.")
    group.addoption("--jevd-retries", type=int, default=0, metavar="N", help="More tries for a suite's test.")
    group.addoption("--jevd-decider", choices=("auto", "jev", "llm", "local"), help="Who picks each step.")
    group.addoption("--jevd-ephemeral", action="store_true", help="Use a daemon that ends with the session.")
    group.addoption("--jevd-allow-unverified", action="store_true", help="Let a run pass that no check proves.")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() == ".feature":
        # It may be pytest-bdd's, or behave's.
        has_suites = any(next(each.glob("*.[jJ][eE][vV][dD].[yY]*"), None) for each in file_path.parents)
        if not has_suites and not parent.config.getoption("jevd_target"):
            return None
    elif not file_path.name.lower().endswith((".jevd.yaml", ".jevd.yml")):
        return None
    from jevd.clients.suites.pytest_support import collector_of

    return collector_of(file_path, parent)


@pytest.hookimpl(tryfirst=True)
def pytest_report_teststatus(report: pytest.TestReport) -> tuple[str, str, tuple[str, dict[str, bool]]] | None:
    if report.when == "call" and report.passed and ("jevd.verdict", "flaky") in map(tuple, report.user_properties):
        return "flaky", "R", ("FLAKY", {"yellow": True})
    return None


@pytest.fixture(scope="session")
def jevd(pytestconfig: pytest.Config) -> Iterator["Tester"]:
    """A `jevd.clients.sync.Jevd` whose `do` fails the test, with the reason, unless the run passes."""
    from jevd.clients.suites.pytest_support import open_tester

    with open_tester(pytestconfig) as tester:
        yield tester
