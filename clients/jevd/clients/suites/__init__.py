"""Suites: `*.jevd.yaml` files of tests, the lock files that hold their recordings, and how they are run."""

from jevd.clients.suites.editing import append_test
from jevd.clients.suites.mistake import SuiteError
from jevd.clients.suites.suite import Suite, SuiteTest, load_suite

__all__ = ["Suite", "SuiteError", "SuiteTest", "append_test", "load_suite"]
