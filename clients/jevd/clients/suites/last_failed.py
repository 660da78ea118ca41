"""The tests that did not pass when they were last run. They are kept in jevd's home, and not in the user's project."""

import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from jevd.clients.reports.outcomes import Outcome
from jevd.clients.suites.placed import SuiteTest
from jevd.clients.suites.saving import exclusively, replace_file
from jevd.protocol.files import make_private_folder
from jevd.protocol.home import home_folder


def last_failed(tests: Sequence[SuiteTest], environment: Mapping[str, str]) -> list[SuiteTest]:
    names = {path: _read(_file_for(path, environment)) for path in {each.path for each in tests}}
    return [each for each in tests if each.name in names[each.path] and each.skip is None]


def remember_failures(outcomes: Sequence[Outcome], environment: Mapping[str, str], *, allow_unverified: bool) -> None:
    good = ("passed", "skipped", *["unverified"] * allow_unverified)
    for path in {each.file for each in outcomes}:
        file, own = _file_for(Path(path), environment), [each for each in outcomes if each.file == path]
        failed = {each.name for each in own if each.verdict not in good}
        if failed or file.exists():
            with suppress(OSError), exclusively(file):  # a home that cannot be written is not worth a verdict
                make_private_folder(file.parent.parent)
                replace_file(file, json.dumps(sorted(_read(file) - {each.name for each in own} | failed)).encode())


def _file_for(suite: Path, environment: Mapping[str, str]) -> Path:
    name = hashlib.sha256(os.fsencode(suite.resolve())).hexdigest()[:24]
    return home_folder(environment) / "last-failed" / f"{name}.json"


def _read(file: Path) -> set[str]:
    try:
        return msgspec.json.decode(file.read_bytes(), type=set[str])
    except (OSError, msgspec.DecodeError):
        return set()
