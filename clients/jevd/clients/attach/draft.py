"""A run that worked, as the makings of a test: from its events and those of the runs that it continued."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field, replace
from typing import Any, Self

import msgspec

from jevd.clients.client import Client
from jevd.clients.errors import BadSetup
from jevd.clients.narration import describe_check
from jevd.protocol import events, methods
from jevd.protocol.checks import Check
from jevd.protocol.placeholders import literal
from jevd.protocol.recording import Recording
from jevd.protocol.requests import Goal, OfRun

_MOST_SUMMARY_LINES = 5
_MOST_NAME_CHARACTERS = 70


@dataclass(frozen=True)
class Draft:
    """Of secrets and files, only the names are known."""

    name: str
    target: str
    language: str | None
    goals: tuple[Goal, ...]
    values: dict[str, str]
    secrets: tuple[str, ...]
    files: tuple[str, ...]
    recording: Recording | None
    has_users_choice: bool
    checks_in_words: bool  # its last goal states a check

    @property
    def needs_check(self) -> bool:
        return not (self.checks_in_words or self.goals[-1].expect)

    @property
    def summary(self) -> list[str]:
        lines = []
        for number, goal in enumerate(self.goals, 1):
            lines.append(f"{number}. {goal.do or 'only checks'}")
            lines += [f"   ✓ {describe_check(each)}" for each in goal.expect]
        if len(lines) > _MOST_SUMMARY_LINES:
            lines[_MOST_SUMMARY_LINES - 1 :] = [f"   and {len(lines) - _MOST_SUMMARY_LINES + 1} more lines"]
        if self.has_users_choice and self.recording is None:
            lines.append("A step that you chose is not recorded: say it in the goal, or the test may stop there.")
        return lines

    def with_checks(self, given: Sequence[Any]) -> Self:
        try:
            checks = (*self.goals[-1].expect, *msgspec.convert(given, list[Check]))
        except msgspec.ValidationError as error:
            raise BadSetup(f"That is not a check: {error}.") from None
        if self.needs_check and not checks:
            raise BadSetup("A test can only pass if its last goal has a check. Give the text that shows it worked.")
        return replace(self, goals=(*self.goals[:-1], msgspec.structs.replace(self.goals[-1], expect=checks)))

    def after(self, earlier: "Draft") -> Self:
        """One test that does `earlier` first."""
        if clash := next((name for name, text in earlier.values.items() if self.values.get(name, text) != text), None):
            raise BadSetup(f"Two of the runs give {{{clash}}} different values, and a test has one. Save them apart.")
        first, second = earlier.recording, self.recording
        return replace(
            self,
            language=self.language if self.language == earlier.language else None,
            goals=earlier.goals + self.goals,
            values=earlier.values | self.values,
            secrets=tuple(dict.fromkeys(earlier.secrets + self.secrets)),
            files=tuple(dict.fromkeys(earlier.files + self.files)),
            recording=Recording(goals=first.goals + second.goals) if first and second else None,
        )


@dataclass
class _Retelling:
    """Takes the events of a run's parents, oldest first, and then its own."""

    goals: dict[int, events.GoalStarted] = field(default_factory=dict)
    done_before_rewording: dict[int, list[str]] = field(default_factory=dict)
    sentences: list[str] = field(default_factory=list)
    goals_that_check: set[int] = field(default_factory=set)
    language: str | None = None
    has_users_choice: bool = False

    def take(self, event: events.Event) -> None:
        if isinstance(event, events.RunQueued):
            self.language = event.language or self.language
        elif isinstance(event, events.GoalStarted):
            self._start(event)
        elif isinstance(event, events.StepDecided):
            self.has_users_choice |= event.by == "user"
        elif isinstance(event, events.StepActed):
            refuse_exposed_password(event)
            if event.tier != "scroll" or event.control is not None:  # jevd scrolls and waits unasked
                self.sentences.append(event.sentence)
        elif isinstance(event, events.CheckEvaluated | events.ValueRemembered) and event.said:
            self.sentences.append(event.said)
            if isinstance(event, events.CheckEvaluated):
                self.goals_that_check.add(event.goal)

    def _start(self, started: events.GoalStarted) -> None:
        before = self.goals.get(started.goal)
        if before is None or before.run == started.run:  # a new goal, or one that starts over
            self.sentences = []
            self.done_before_rewording.pop(started.goal, None)
        elif _as_written(before).do != _as_written(started).do:
            # The new wording starts where the old one stopped, so the way there is spelled out.
            self.done_before_rewording.setdefault(started.goal, []).extend(self.sentences)
            self.sentences = []
        self.goals[started.goal] = started

    def as_goals(self, target: str, secrets: Collection[str]) -> Iterator[Goal]:
        for number, started in sorted(self.goals.items()):
            own_target = None if started.target == target else started.target
            if sentences := self.done_before_rewording.get(number):
                yield Goal(do=as_template(", then ".join(sentences), secrets), target=own_target)
            yield msgspec.structs.replace(_as_written(started), target=own_target)


async def draft_of(client: Client, run: str) -> Draft:
    chain = [await client.call(methods.GET, OfRun(run=run))]
    while chain[-1].parent is not None:
        chain.append(await client.call(methods.GET, OfRun(run=chain[-1].parent)))
    retelling, info = _Retelling(), chain[0]
    if (result := info.result) is None or result.verdict not in ("passed", "unverified"):
        raise BadSetup(f"Only a run that reached its goals can be saved, and {run} is {info.verdict or info.status}.")
    for each in reversed(chain):
        async with aclosing(client.raw_events(run=each.run)) as stream:
            async for fields in stream:
                event = events.read_event(fields)
                if isinstance(event, events.GoalStarted) and fields.get("template") and event.template is None:
                    raise BadSetup(f"Goal {event.goal} has more than this jevd can write to a suite. Upgrade jevd.")
                if event is not None:
                    retelling.take(event)
    return Draft(
        name=info.name or " ".join((info.goals[-1] or "only checks").split())[:_MOST_NAME_CHARACTERS],
        target=info.target,
        language=retelling.language,
        goals=tuple(retelling.as_goals(info.target, result.secrets)),
        values=result.values,
        secrets=tuple(result.secrets),
        files=tuple(result.files),
        recording=result.recording,
        has_users_choice=retelling.has_users_choice,
        checks_in_words=len(info.goals) in retelling.goals_that_check,
    )


def refuse_exposed_password(acted: events.StepActed) -> None:
    if acted.exposed_password:
        raise BadSetup(
            f"Step {acted.step} typed a password that was not given as a secret, so the test could hold it. "
            "Run it again with {password} in the goal and the password as a secret."
        )


def _as_written(started: events.GoalStarted) -> Goal:
    return started.template or Goal(do=started.do, expect=tuple(started.expect))


def as_template(text: str, secrets: Collection[str]) -> str:
    """Braces in an app's text stay text, and a secret's placeholder stays one."""
    text = literal(text)
    for name in secrets:
        text = text.replace(literal(f"{{{name}}}"), f"{{{name}}}")
    return text
