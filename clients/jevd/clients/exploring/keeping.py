"""Saves the steps so far as a test, once that test has been run from the start and has passed."""

import asyncio
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from jevd.clients.attach.saving import after_before_each, require_suite_name
from jevd.clients.client import Client
from jevd.clients.errors import BadSetup
from jevd.clients.exploring.explorer import Explorer, Setup
from jevd.clients.exploring.trail import with_unique
from jevd.clients.reports.outcomes import Result
from jevd.clients.suites.editing import NewTest, variable_for
from jevd.clients.suites.lock import read_lock, save_recording
from jevd.clients.suites.preparing import Options
from jevd.clients.suites.running import Batch
from jevd.clients.suites.suite import SuiteTest, lock_path
from jevd.protocol.events import RunFinished, read_event
from jevd.protocol.origins import origin_of
from jevd.protocol.recording import Recording

_STILL_THERE = (
    "The app still has what the steps wrote the first time. If that is the cause, put its data back and save again, "
    "or restart and type names with {unique}."
)


async def keep(explorer: Explorer, suite: str, name: str, expect: Sequence[Any]) -> str:
    """Returns what to tell the user. Raises SuiteError or BadSetup, and then no file has changed."""
    setup = explorer.setup
    path = setup.inside(require_suite_name(suite))
    setup.inside(lock_path(path))
    if not name.strip():
        raise BadSetup("The test needs a name.")
    info, trail = await explorer.opened(), await explorer.trail()
    draft, unique = trail.draft.with_checks(expect), await explorer.unique(info)
    is_a_named_page = ":" not in explorer.target and origin_of(info.address) is not None
    hides_a_token = is_a_named_page and "=…" in info.address
    new = NewTest(
        target=info.address if is_a_named_page and not hides_a_token else explorer.target,
        name=name.strip(),
        goals=[with_unique(each, unique) for each in after_before_each(draft.goals, path)],
        values=draft.values,
        secrets={each: setup.variables.get(each) or variable_for(each) for each in draft.secrets},
        files={each: str(setup.folder / each) for each in draft.files},
        origins=setup.origins,
        restart=hides_a_token,  # a page that goes by name is otherwise left as it is
    )
    read_lock(lock_path(path))
    recording = await _recording_of(explorer, new.as_in(path), needs_model=trail.needs_model)
    test = await asyncio.to_thread(_portable(new, setup, path).append_to, path)
    await asyncio.to_thread(save_recording, lock_path(path), test.name, recording)
    news = [f"It passed from the start, and is saved in {test.file}, line {test.line}, with its recording."]
    if variables := [each.env for each in test.settings.secrets.values()]:
        news.append(f"It reads {', '.join(variables)} from the environment.")
    if hides_a_token:
        news.append(f"Its address holds a token, so it goes by name. Elsewhere, add `{new.target}` or give --target.")
    if "://" in new.target and info.kind == "flutter":
        news.append("Its target is this launch of the app: make that flutter:FOLDER before you commit it.")
    return " ".join(news)


def within(setup: Setup, tests: Sequence[SuiteTest]) -> tuple[list[SuiteTest], Mapping[str, str]]:
    """The tests with the user's `never` patterns added, and an environment that has the secrets known here."""
    held, environment = [], dict(os.environ)
    for test in tests:
        risk = msgspec.structs.replace(test.settings.risk, never=test.settings.risk.never + setup.never)
        held.append(replace(test, settings=msgspec.structs.replace(test.settings, risk=risk)))
        for name, secret in test.settings.secrets.items():
            if name in setup.secrets and not environment.get(secret.env):
                environment[secret.env] = setup.secrets[name]
    return held, environment


async def results_of(batch: Batch, client: Client) -> list[Result]:
    """A caller that is cancelled leaves no run going."""
    await batch.meet(client)
    results: list[Result] = []
    running = asyncio.create_task(batch.run(client, 1, lambda *_: None, results.append))
    try:
        await asyncio.shield(running)
    except asyncio.CancelledError:
        await asyncio.shield(batch.interrupt(client))
        raise
    return results


async def _recording_of(explorer: Explorer, test: SuiteTest, *, needs_model: bool) -> Recording:
    tests, environment = within(explorer.setup, [test])
    batch = Batch(tests, Options(replay="off", decider=None if needs_model else "local"), environment)
    (result,) = await results_of(batch, explorer.client)
    outcome, finished = result.outcome, read_event(result.events[-1]) if result.events else None
    if isinstance(finished, RunFinished) and finished.verdict == "passed" and finished.recording:
        return finished.recording
    lines = [f"Not saved: run from the start, the test is {outcome.verdict} ({outcome.reason}).", outcome.message]
    if outcome.verdict != "unverified" and any(each.before_each for each in test.goals):
        lines.append("The suite's `before_each` runs first. Restart, and begin with its goals word for word.")
    if outcome.verdict != "error":
        lines.append(_STILL_THERE)
    raise BadSetup("\n".join(lines))


def _portable(new: NewTest, setup: Setup, suite: Path) -> NewTest:
    """With the project's paths told from the suite's folder, which need not exist until the test is saved."""

    def from_suite(path: str) -> str:
        if not Path(path).is_relative_to(setup.folder):
            return path
        return Path(os.path.relpath(path, suite.parent.resolve())).as_posix()

    kind, _, address = new.target.partition(":")
    return replace(
        new,
        target=f"flutter:{from_suite(address)}" if kind == "flutter" else new.target,
        files={name: from_suite(path) for name, path in new.files.items()},
    )
