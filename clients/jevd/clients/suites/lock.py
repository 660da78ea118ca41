"""The lock file beside a suite: each test's recording, one step to a line."""

import json
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from jevd.clients.suites.mistake import Mistake, SuiteError
from jevd.clients.suites.parsing import CONFLICT
from jevd.clients.suites.saving import exclusively, replace_file
from jevd.protocol.receiving import read_whole
from jevd.protocol.recording import Recording

VERSION = 2
_START_OVER = "It was left untouched. Restore it from version control, or delete it to record again."


class _Versioned(Struct):
    version: int


class _LockFile(_Versioned):
    tests: dict[str, Recording]


def read_lock(path: Path) -> dict[str, Recording]:
    """The recordings by test name. A file that is not there has none."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        if conflict := CONFLICT.search(text):
            advice = "This lock file has a merge conflict, and was left untouched. Take either side and run again."
            raise SuiteError(Mistake(path, text.count("\n", 0, conflict.start()) + 1, advice))
        fields = json.loads(text)
        version = msgspec.convert(fields, _Versioned).version
        if version > VERSION:
            advice = f"This lock file has version {version}, from a newer jevd, and was left untouched. Upgrade jevd."
            raise SuiteError(Mistake(path, None, advice))
        tests = msgspec.convert(fields, _LockFile).tests
        # Version 1 let a file have fields of its user's own.
        if version > 1 and read_whole(fields, _LockFile) is None:
            advice = "This lock file has fields that this jevd does not know, and was left untouched. Upgrade jevd."
            raise SuiteError(Mistake(path, None, advice))
        return tests
    except FileNotFoundError:
        return {}
    except json.JSONDecodeError as error:
        raise SuiteError(
            Mistake(path, error.lineno, f"This lock file is not JSON ({error.msg}). {_START_OVER}")
        ) from None
    except (msgspec.ValidationError, UnicodeDecodeError, RecursionError) as error:
        raise SuiteError(Mistake(path, None, f"This is not a jevd lock file ({error}). {_START_OVER}")) from None
    except OSError as error:
        raise SuiteError(Mistake(path, None, f"Cannot read it: {error.strerror}.")) from None


def save_recording(path: Path, test: str, recording: Recording) -> None:
    _change(path, lambda recordings: recordings | {test: recording})


def drop_recordings(path: Path, tests: Collection[str]) -> None:
    _change(path, lambda recordings: {name: each for name, each in recordings.items() if name not in tests})


def _change(path: Path, change: Callable[[dict[str, Recording]], dict[str, Recording]]) -> None:
    # It is read again under the guard, as another job, shard or worker may have written since.
    with exclusively(path):
        before = read_lock(path)
        after = change(before)
        if after != before:
            replace_file(path, _written(after).encode())


def _written(recordings: dict[str, Recording]) -> str:
    """Sorted by name, so that neither the order of the tests nor that of their finishing shows in a diff."""
    tests = []
    for name in sorted(recordings):
        goals = [
            f'{{"goal": {_line(goal.goal)}, "steps": [{_block([_line(step) for step in goal.steps], 8)}]}}'
            for goal in recordings[name].goals
        ]
        tests.append(f'{_line(name)}: {{"goals": [{_block(goals, 6)}]}}')
    return f'{{\n  "version": {VERSION},\n  "tests": {{{_block(tests, 4)}}}\n}}\n'


def _line(value: Any) -> str:
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()


def _block(items: list[str], indent: int) -> str:
    return ",".join(f"\n{' ' * indent}{item}" for item in items) + (f"\n{' ' * (indent - 2)}" if items else "")
