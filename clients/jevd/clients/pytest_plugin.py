"""The pytest plugin: the `jevd` fixture, and `*.jevd.yaml` files as tests.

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
    group.addoption("--jevd-decider", choices=("auto", "jev", "llm", "local"), help="Who picks each step.")
    group.addoption("--jevd-ephemeral", action="store_true", help="Use a daemon that ends with the session.")
    group.addoption("--jevd-allow-unverified", action="store_true", help="Let a run pass that no check proves.")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not file_path.name.endswith((".jevd.yaml", ".jevd.yml")):
        return None
    from jevd.clients.suites.pytest_support import SuiteCollector

    return SuiteCollector.from_parent(parent, path=file_path)


@pytest.fixture(scope="session")
def jevd(pytestconfig: pytest.Config) -> Iterator["Tester"]:
    """A `jevd.clients.sync.Jevd` whose `do` fails the test, with the reason, unless the run passes."""
    from jevd.clients.suites.pytest_support import open_tester

    with open_tester(pytestconfig) as tester:
        yield tester
