"""Adds a test to a suite file, and leaves the rest of the file byte for byte."""

import codecs
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec
import yaml

from jevd.clients.suites.mistake import Mistake, SuiteError
from jevd.clients.suites.parsing import parse, read_text
from jevd.clients.suites.saving import exclusively, replace_file
from jevd.clients.suites.suite import SuiteTest, suite_from
from jevd.protocol.requests import Goal


def append_test(
    path: Path | str,
    target: str,
    name: str,
    goals: Sequence[Goal | Mapping[str, Any]],
    values: Mapping[str, str] | None = None,
    secret_names: Iterable[str] | Mapping[str, str] = (),
    language: str | None = None,
) -> SuiteTest:
    """Creates the file if need be. Raises SuiteError, with the file untouched, if the result would not be sound.

    Each secret is read from the variable of its name in upper case, or from the one that a mapping gives for it.
    """
    variables = secret_names if isinstance(secret_names, Mapping) else {it: variable_for(it) for it in secret_names}
    return NewTest(target, name, goals, values or {}, variables, language).append_to(Path(path).absolute())


@dataclass(frozen=True)
class NewTest:
    """`secrets` has the environment variable of each, and `files` the path of each from the suite's folder."""

    target: str
    name: str
    goals: Sequence[Goal | Mapping[str, Any]]
    values: Mapping[str, str]
    secrets: Mapping[str, str]
    language: str | None = None
    files: Mapping[str, str] = field(default_factory=dict)
    origins: Sequence[str] = ()
    restart: bool = False

    def as_in(self, path: Path) -> SuiteTest:
        """What it would be in that suite, which is not changed."""
        return suite_from(self._added_to(path), path).tests[-1]

    def append_to(self, path: Path) -> SuiteTest:
        with exclusively(path):
            text = self._added_to(path)
            added = suite_from(text, path).tests[-1]
            replace_file(path, _as_it_was_saved(text, path))
        return added

    def _added_to(self, path: Path) -> str:
        text = read_text(path) if path.exists() else ""
        if parse(text, path) is None:
            text = f"{_ended(text)}{_dump({'target': self.target})}tests:\n"
        if " ".join(self.name.split()) in (test.name for test in suite_from(text, path).tests):
            raise SuiteError(Mistake(path, None, f"It has a test named `{self.name}` already. Choose another name."))
        root = yaml.load(text, yaml.BaseLoader)
        inherited = root.get("secrets") or {}
        entry = {
            "name": self.name,
            "target": self.target if self.target != root.get("target") else None,
            "language": self.language if self.language != root.get("language") else None,
            "restart": self.restart,
            "origins": [each for each in self.origins if each not in (root.get("origins") or ())],
            "values": dict(self.values),
            "secrets": {each: {"env": variable} for each, variable in self.secrets.items() if each not in inherited},
            "files": dict(self.files),
            "goals": [_plain(goal) for goal in self.goals],
        }
        return _with_entry(text, {key: value for key, value in entry.items() if value}, path)


def _plain(goal: Goal | Mapping[str, Any]) -> Any:
    return msgspec.json.decode(msgspec.json.encode(goal if isinstance(goal, Goal) else dict(goal)))


def variable_for(secret: str) -> str:
    return re.sub(r"\W", "_", secret).upper()


def _ended(text: str) -> str:
    return text if not text or text.endswith("\n") else f"{text}\n"


def _dump(value: Any) -> str:
    return yaml.safe_dump(value, sort_keys=False, allow_unicode=True, width=10_000)


def _with_entry(text: str, entry: dict[str, Any], path: Path) -> str:
    root = parse(text, path)
    assert isinstance(root, yaml.MappingNode)
    key, tests = next(((key, value) for key, value in root.value if key.value == "tests"), (root, root))
    lines = _ended(text).split("\n")[:-1]
    if key is root or root.flow_style or (tests.value and tests.flow_style):
        advice = "Write `tests` as a list with a `- ` before each test, so that one can be added."
        raise SuiteError(Mistake(path, key.start_mark.line + 1, advice))
    if tests.value:
        indent = tests.start_mark.column
        # The list ends where the next key begins. Blank lines and outdented comments before that belong to the key.
        end = min(tests.end_mark.line + (tests.end_mark.column > indent), len(lines))
        while not lines[end - 1].strip() or lines[end - 1].startswith("#"):
            end -= 1
    else:
        indent, end = key.start_mark.column + 2, tests.end_mark.line + 1
        lines[end - 1] = re.sub(r" *\[ *\]", "", lines[end - 1], count=1)
    lines[end:end] = [" " * indent + line if line else "" for line in _dump([entry]).split("\n")[:-1]]
    return "\n".join([*lines, ""])


def _as_it_was_saved(text: str, path: Path) -> bytes:
    saved = path.read_bytes() if path.exists() else b""
    text = text.replace("\n", "\r\n") if b"\r\n" in saved else text
    return text.encode("utf-8-sig" if saved.startswith(codecs.BOM_UTF8) else "utf-8")
