"""The files that jevd writes beside a user's own: lock files, and tests added to suites."""

import json
import subprocess
import sys

import pytest

from jevd.clients.suites import SuiteError, append_test, load_suite
from jevd.clients.suites.lock import drop_recordings, read_lock, save_recording
from jevd.protocol.checks import Check
from jevd.protocol.recording import RecordedGoal, RecordedStep, Recording
from jevd.protocol.requests import Goal

STEP = RecordedStep(operation="tap", role="button", label="Speichern ✓", row=("{order}",), tier="submit")
RECORDING = Recording(goals=(RecordedGoal(goal="ab12", steps=(STEP,)), RecordedGoal(goal="cd34", steps=())))
# As version 1 is written. Every later release must read this.
LOCK = """\
{
  "version": 1,
  "tests": {
    "a \\"b\\"": {"goals": [
      {"goal": "ab12", "steps": [
        {"operation": "tap", "role": "button", "label": "Speichern ✓", "row": ["{order}"], "tier": "submit"}
      ]},
      {"goal": "cd34", "steps": []}
    ]}
  }
}
"""
LOCK_2 = LOCK.replace('"version": 1', '"version": 2')


def test_a_lock_file_has_a_step_to_a_line_and_reads_back(tmp_path):
    path = tmp_path / "a.jevd.lock.json"
    save_recording(path, 'a "b"', RECORDING)
    assert (path.read_text(), list(tmp_path.iterdir())) == (LOCK_2, [path])
    path.write_bytes(LOCK.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_lock(path) == {'a "b"': RECORDING}


def test_a_lock_file_of_version_1_is_rewritten_only_when_a_recording_changes(tmp_path):
    path = tmp_path / "a.jevd.lock.json"
    path.write_text(LOCK)
    save_recording(path, 'a "b"', RECORDING)
    drop_recordings(path, ["absent"])
    assert path.read_text() == LOCK
    save_recording(path, "new", RECORDING)
    assert json.loads(path.read_text())["version"] == 2
    assert read_lock(path) == {'a "b"': RECORDING, "new": RECORDING}


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (LOCK.replace('  "tests"', '<<<<<<< HEAD\n  "tests"'), "lock.json:3: This lock file has a merge conflict"),
        ('{"version": 3, "tests": []}', "newer jevd"),
        (LOCK_2.replace('"tier"', '"force": 2, "tier"'), "fields that this jevd does not know"),
        (LOCK[:60], "not JSON"),
        (LOCK.replace('"tap"', '"fly"'), "not a jevd lock file"),
    ],
)
def test_a_lock_file_that_cannot_be_used_is_named_and_left_untouched(tmp_path, content, said):
    path = tmp_path / "a.jevd.lock.json"
    path.write_text(content)
    with pytest.raises(SuiteError, match=said):
        save_recording(path, "new", RECORDING)
    assert path.read_text() == content


def test_processes_that_write_one_lock_file_lose_nothing(tmp_path):
    path = tmp_path / "a.jevd.lock.json"
    script = """
import pathlib, sys
from jevd.clients.suites.lock import Recording, save_recording
for number in range(25):
    save_recording(pathlib.Path(sys.argv[1]), f"{sys.argv[2]}{number}", Recording(goals=()))
"""
    writers = [subprocess.Popen([sys.executable, "-c", script, path, name]) for name in "abc"]
    assert [each.wait(120) for each in writers] == [0, 0, 0]
    names = list(json.loads(path.read_text())["tests"])
    assert names == sorted(f"{name}{number}" for name in "abc" for number in range(25))


GOALS = [Goal(do="type {code}: #1 and {password}", expect=(Check(text="007"), Check(script="x", equals="5")))]
OLD = "  - name: old\n    goals:\n      - do: x  # why\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", ""),
        ("# only a comment\n", ""),
        (f"target: http://a.test\ntests:\n{OLD}", ""),
        (f"tests:\n{OLD}", "\n# about the target\ntarget: http://other.test\n"),
        ("\ufefftests:\r\n- name: old\r\n  goals: [{do: x}]\r\n", "secrets: {password: {env: PASSWORD}}\r\n"),
        ("tests:\n  - name: old\n    goals:\n      - do: |\n          x\n          # text\n", ""),
        ("tests:\n", "target: http://a.test\n"),
    ],
)
def test_a_test_is_added_and_the_rest_is_kept_byte_for_byte(tmp_path, before, after):
    path = tmp_path / "a.jevd.yaml"
    if before:
        path.write_bytes((before + after).encode())
    old = [each.goals for each in load_suite(path).tests] if "old" in before else []
    append_test(path, "http://a.test", "no: 1", GOALS, {"code": "007"}, ["password"])
    saved, (*others, added) = path.read_bytes().decode(), load_suite(path).tests
    assert saved.startswith(before) and saved.endswith(after)
    assert [each.goals for each in others] == old
    assert (added.name, [each.goal for each in added.goals]) == ("no: 1", GOALS)
    settings = added.settings
    assert (settings.target, settings.values) == ("http://a.test", {"code": "007"})
    assert settings.secrets["password"].env == "PASSWORD"


@pytest.mark.parametrize("text", ["tests: []", "tests: []  # none yet\n", f"tests:\n{OLD.rstrip()}"])
def test_a_test_is_added_to_an_empty_list_or_an_unended_line(tmp_path, text):
    path = tmp_path / "a.jevd.yaml"
    path.write_text(text)
    assert append_test(path, "app", "new", [{"do": "y"}]) == load_suite(path).tests[-1]


@pytest.mark.parametrize(("name", "said"), [("old", "named `old` already"), ("new", "`{code}` is not among")])
def test_a_test_that_would_break_the_suite_is_not_added(tmp_path, name, said):
    path = tmp_path / "a.jevd.yaml"
    path.write_text(f"tests:\n{OLD}")
    with pytest.raises(SuiteError, match=said):
        append_test(path, "app", name, GOALS)
    assert path.read_text() == f"tests:\n{OLD}"
