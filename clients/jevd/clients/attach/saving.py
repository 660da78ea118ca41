"""Turns a run that worked into a suite test, from its events and those of the runs that it continued."""

from collections.abc import Iterator, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import msgspec

from jevd.clients.client import Client
from jevd.clients.errors import BadSetup
from jevd.clients.narration import describe_check
from jevd.clients.suites import append_test, load_suite
from jevd.clients.suites.format import SUFFIXES, UNIQUE
from jevd.clients.suites.mistake import shown_path
from jevd.clients.terminal import counted
from jevd.protocol import events, methods
from jevd.protocol.checks import Check
from jevd.protocol.placeholders import names_in
from jevd.protocol.requests import Goal, OfRun

_EXPOSED_PASSWORD = "was not given as a secret"
_MOST_SUMMARY_LINES = 6
_MOST_NAME_CHARACTERS = 70


@dataclass(frozen=True)
class Draft:
    name: str
    target: str
    goals: tuple[Goal, ...]
    secrets: tuple[str, ...]
    choices: int  # steps that the user decided

    @property
    def summary(self) -> list[str]:
        lines = []
        for number, goal in enumerate(self.goals, 1):
            lines += [
                f"{number}. {goal.do or 'only checks'}",
                *(f"   ✓ {describe_check(each)}" for each in goal.expect),
            ]
        if len(lines) > _MOST_SUMMARY_LINES:
            lines[_MOST_SUMMARY_LINES - 1 :] = [f"   and {len(lines) - _MOST_SUMMARY_LINES + 1} more lines"]
        if self.choices:
            lines.append(
                f"You chose {counted(self.choices, 'step')}. Unless the goal says it, the test may stop there."
            )
        return lines

    def with_checks(self, given: Sequence[Any]) -> Self:
        try:
            checks = (*self.goals[-1].expect, *msgspec.convert(given, list[Check]))
        except msgspec.ValidationError as error:
            raise BadSetup(f"That is not a check: {error}.") from None
        if not checks:
            raise BadSetup("A test can only pass if its last goal has a check. Give the text that shows it worked.")
        return replace(self, goals=(*self.goals[:-1], msgspec.structs.replace(self.goals[-1], expect=checks)))


@dataclass
class _Retelling:
    """The goals of a run and of its parents, taken oldest first."""

    goals: dict[int, events.GoalStarted] = field(default_factory=dict)
    done_before_rewording: dict[int, list[str]] = field(default_factory=dict)
    sentences: list[str] = field(default_factory=list)
    choices: int = 0

    def take(self, event: events.Event) -> None:
        if isinstance(event, events.GoalStarted):
            self._start(event)
        elif isinstance(event, events.StepDecided):
            self.choices += event.by == "user"
        elif isinstance(event, events.StepActed):
            if _EXPOSED_PASSWORD in (event.note or ""):
                raise BadSetup(
                    f"Step {event.step} typed a password that was not given as a secret, so the test could hold it. "
                    "Run it again with {password} in the goal and the password as a secret."
                )
            if event.operation not in ("scroll", "wait", "search"):
                self.sentences.append(event.sentence)

    def _start(self, started: events.GoalStarted) -> None:
        before = self.goals.get(started.goal)
        if before is None or before.run == started.run:  # a new goal, or one that starts over
            self.sentences = []
            self.done_before_rewording.pop(started.goal, None)
        elif before.do != started.do:
            # The new wording starts where the old one stopped, so the way there is spelled out.
            self.done_before_rewording.setdefault(started.goal, []).extend(self.sentences)
            self.sentences = []
        self.goals[started.goal] = started

    def as_goals(self, target: str) -> Iterator[Goal]:
        for number, started in sorted(self.goals.items()):
            own_target = None if started.target == target else started.target
            if sentences := self.done_before_rewording.get(number):
                yield Goal(do=", then ".join(sentences), target=own_target)
            yield Goal(do=started.do, expect=tuple(started.expect), target=own_target)


async def draft_of(client: Client, run: str) -> Draft:
    chain = [await client.call(methods.GET, OfRun(run=run))]
    while chain[-1].parent is not None:
        chain.append(await client.call(methods.GET, OfRun(run=chain[-1].parent)))
    retelling, info = _Retelling(), chain[0]
    for each in reversed(chain):
        async with aclosing(client.events(run=each.run)) as stream:
            async for event in stream:
                retelling.take(event)
    goals = tuple(retelling.as_goals(info.target))
    texts = [text for goal in goals for text in (goal.do or "", *_texts_of(goal.expect))]
    secrets = dict.fromkeys(name for text in texts for name in names_in(text) if name != UNIQUE)
    name = info.name or " ".join((info.goals[-1] or "only checks").split())[:_MOST_NAME_CHARACTERS]
    return Draft(name, info.target, goals, tuple(secrets), retelling.choices)


def _texts_of(checks: Sequence[Check]) -> Iterator[str]:
    return (msgspec.json.encode(each).decode() for each in checks if each.script is None)


def default_suite(folder: Path) -> str:
    """The suite here that was changed last, or a new one."""
    suites = [each for suffix in SUFFIXES for place in ("", "tests/") for each in folder.glob(f"{place}*{suffix}")]
    return shown_path(max(suites, key=lambda each: each.lstat().st_mtime)) if suites else f"tests{SUFFIXES[0]}"


def save(draft: Draft, suite: str, name: str, target: str) -> str:
    """Returns what to tell the user. Raises SuiteError or BadSetup, and then the file is as it was."""
    if not suite.strip().endswith(SUFFIXES):
        raise BadSetup(f"A suite's name ends in {SUFFIXES[0]}, so that `jevd run` finds it.")
    if not name.strip() or not target.strip():
        raise BadSetup("The test needs a name and a target.")
    path = Path(suite.strip()).expanduser()
    test = append_test(path, target.strip(), name.strip(), _after_before_each(draft.goals, path), {}, draft.secrets)
    variables = [each.env for secret, each in test.settings.secrets.items() if secret in draft.secrets]
    needs = f" It reads {', '.join(variables)} from the environment." if variables else ""
    return f"Saved in {test.file}, line {test.line}.{needs}"


def _after_before_each(goals: tuple[Goal, ...], path: Path) -> tuple[Goal, ...]:
    """A run that began by signing in as its suite does must not sign in twice."""
    tests = load_suite(path).tests if path.exists() and path.stat().st_size else ()
    opening = [each.goal.do for each in tests[0].goals if each.before_each] if tests else []
    is_repeated = len(goals) > len(opening) and [each.do for each in goals[: len(opening)]] == opening
    return goals[len(opening) :] if is_repeated else goals
