"""`results.jsonl`: a header, then each test's result as it finishes. Reports are made, and merged, from it."""

from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec import Struct

from jevd.clients.errors import BadSetup
from jevd.clients.reports.outcomes import Outcome, Result

FILE = "results.jsonl"
VERSION = 1

TestId = tuple[str, str]


class Planned(Struct, frozen=True):
    """`order` is the test's place among those of all shards."""

    order: int
    file: str
    suite: str
    name: str
    line: int


class Header(Struct, kw_only=True):
    """`selection` is a hash of all that the tests of all shards say, by which shards of one run know each other."""

    jevd_results: int = VERSION
    jevd: str
    started: str
    replay: str
    allow_unverified: bool = False
    selection: str
    shard: int = 1
    shards: int = 1
    tests: list[Planned]


class Footer(Struct):
    ms: float


class _Line(Struct):
    """A line without its bulk."""

    outcome: Outcome | None = None
    ms: float = 0


class _Versioned(Struct):
    jevd_results: int


class Results:
    """Outcomes stay in memory. Events and screenshots go to `file`, if there is one, and come back one by one."""

    def __init__(self, header: Header, file: BinaryIO | None) -> None:
        self.header = header
        self.ms = 0.0
        self._file = file
        self._outcomes: dict[TestId, Outcome] = {}
        self._offsets: dict[TestId, int] = {}

    @classmethod
    def begin(cls, header: Header, file: BinaryIO | None) -> "Results":
        results = cls(header, file)
        results._write(header)
        return results

    @classmethod
    def read(cls, path: Path, file: BinaryIO) -> "Results":
        """Raises BadSetup. A last line that was cut off is no mistake: its test has no result."""
        try:
            first = file.readline()
            if msgspec.json.decode(first, type=_Versioned).jevd_results > VERSION:
                raise BadSetup(f"{path} is from a newer jevd. Upgrade jevd.")
            results = cls(msgspec.json.decode(first, type=Header), file)
            while (line := file.readline()).endswith(b"\n"):
                light = msgspec.json.decode(line, type=_Line)
                if light.outcome is None:
                    results.ms = light.ms
                else:
                    results._note(light.outcome, file.tell() - len(line))
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise BadSetup(f"{path} does not hold jevd's results. Give the folders of `jevd run --report`.") from None
        return results

    @property
    def outcomes(self) -> list[Outcome]:
        """One for each planned test, in the order of the suites."""
        return [self._outcomes.get((each.file, each.name)) or _missing(each) for each in self.header.tests]

    def add(self, result: Result) -> None:
        self._note(result.outcome, self._write(result))

    def end(self, ms: float) -> None:
        self.ms = ms
        self._write(Footer(ms))

    def in_full(self, outcomes: list[Outcome]) -> Iterator[Result]:
        for outcome in outcomes:
            offset = self._offsets.get((outcome.file, outcome.name))
            if self._file is None or offset is None:
                yield Result(outcome)
            else:
                self._file.seek(offset)
                yield msgspec.json.decode(self._file.readline(), type=Result)

    def _note(self, outcome: Outcome, offset: int) -> None:
        self._outcomes[outcome.file, outcome.name] = outcome
        self._offsets[outcome.file, outcome.name] = offset

    def _write(self, line: Struct) -> int:
        if self._file is None:
            return 0
        offset = self._file.seek(0, 2)
        self._file.write(msgspec.json.encode(line) + b"\n")
        self._file.flush()
        return offset


def _missing(test: Planned) -> Outcome:
    advice = "This test has no result: its `jevd run` was killed first."
    return Outcome(
        file=test.file,
        suite=test.suite,
        name=test.name,
        line=test.line,
        verdict="error",
        reason="not_run",
        advice=advice,
        message=advice,
    )
