"""Writes a draft into a suite, and its recording into that suite's lock file."""

from pathlib import Path

from jevd.clients.attach.draft import Draft
from jevd.clients.errors import BadSetup
from jevd.clients.suites import SuiteError, append_test, load_suite
from jevd.clients.suites.format import SUFFIXES
from jevd.clients.suites.lock import save_recording
from jevd.clients.suites.mistake import shown_path
from jevd.clients.suites.suite import lock_path
from jevd.protocol.requests import Goal


def default_suite(folder: Path) -> str:
    """The suite here that was changed last, or a new one."""
    suites = [each for suffix in SUFFIXES for place in ("", "tests/") for each in folder.glob(f"{place}*{suffix}")]
    return shown_path(max(suites, key=lambda each: each.lstat().st_mtime)) if suites else f"tests{SUFFIXES[0]}"


def require_suite_name(suite: str) -> Path:
    if not suite.strip().endswith(SUFFIXES):
        raise BadSetup(f"A suite's name ends in {SUFFIXES[0]}, so that `jevd run` finds it.")
    return Path(suite.strip()).expanduser()


def save(draft: Draft, suite: str, name: str, target: str) -> str:
    """Returns what to tell the user. Raises SuiteError or BadSetup, and then the file is as it was."""
    path = require_suite_name(suite)
    if not name.strip() or not target.strip():
        raise BadSetup("The test needs a name and a target.")
    goals = after_before_each(draft.goals, path)
    test = append_test(path, target.strip(), name.strip(), goals, draft.values, draft.secrets, draft.language)

    news = [f"Saved in {test.file}, line {test.line}."]
    if variables := [each.env for secret, each in test.settings.secrets.items() if secret in draft.secrets]:
        news.append(f"It reads {', '.join(variables)} from the environment.")
    if missing := [each for each in draft.files if each not in test.files]:
        news.append(f"Add {', '.join(missing)} under its `files`.")
    if draft.recording is not None and len(test.goals) == len(draft.goals):
        try:
            save_recording(lock_path(test.path), test.name, draft.recording)
        except (SuiteError, OSError) as error:
            news.append(f"Its recording was not saved: {error}")
    return " ".join(news)


def after_before_each(goals: tuple[Goal, ...], path: Path) -> tuple[Goal, ...]:
    """A run that began by signing in as its suite does must not sign in twice."""
    try:
        tests = load_suite(path).tests
    except SuiteError:
        return goals  # a new file, or one whose mistakes `append_test` reports
    opening = [each.goal.do for each in tests[0].goals if each.before_each] if tests else []
    is_repeated = len(goals) > len(opening) and [each.do for each in goals[: len(opening)]] == opening
    return goals[len(opening) :] if is_repeated else goals
