"""What runs have done to a target since it last started, whoever asked for them. It is read from the journal."""

from collections.abc import Collection
from contextlib import aclosing
from dataclasses import dataclass, field

import msgspec

from jevd.clients.attach.draft import Draft, as_template, refuse_exposed_password
from jevd.clients.client import Client
from jevd.clients.errors import BadSetup
from jevd.protocol import events, methods
from jevd.protocol.errors import CursorPruned
from jevd.protocol.placeholders import PLACEHOLDER, UNIQUE, names_in
from jevd.protocol.requests import Goal
from jevd.protocol.results import TargetInfo


@dataclass
class _Attempt:
    """At one goal."""

    started: events.GoalStarted
    is_whole: bool  # it does not go on from a run that stopped
    steps: list[events.StepActed] = field(default_factory=list)
    finished: events.GoalFinished | None = None
    checks_in_words: bool = False
    remembers: bool = False
    by_model: bool = False


@dataclass(frozen=True)
class Trail:
    draft: Draft
    needs_model: bool


def with_unique(goal: Goal, unique: str) -> Goal:
    """The letters that stood for `{unique}` were copied from the screen, and the next run has others."""
    return msgspec.json.decode(msgspec.json.encode(goal).replace(unique.encode(), b"{%s}" % UNIQUE.encode()), type=Goal)


async def trail_of(client: Client, target: TargetInfo, secrets: Collection[str], unique: str) -> Trail:
    try:
        attempts, results = await _read(client, target)
    except CursorPruned:
        raise BadSetup("The journal no longer has the first steps. Restart the target, and take them again.") from None
    secrets = {*secrets, *(name for each in results.values() for name in each.secrets)}
    goals: list[Goal] = []
    kept: list[_Attempt] = []
    values: dict[str, str] = {}
    files: dict[str, None] = {}
    for attempt in attempts:
        result = results.get(attempt.started.run)
        if goal := _goal_of(attempt, result, secrets):
            goals.append(_with_values(with_unique(goal, unique), result.values if result else {}, values))
            files |= dict.fromkeys(result.files if result else ())
            kept.append(attempt)
    if not goals:
        raise BadSetup("No step has been taken on this target since it started, so there is nothing to save.")
    # "Sign in as ada" names no secret, and its steps do.
    said = msgspec.json.encode([goals, [step.sentence for each in kept for step in each.steps]]).decode()
    draft = Draft(
        name="",
        target=target.name,
        language=None,
        goals=tuple(goals),
        values=values,
        secrets=tuple(name for name in dict.fromkeys(names_in(said)) if name in secrets),
        files=tuple(files),
        recording=None,
        has_users_choice=False,
        checks_in_words=kept[-1].checks_in_words,
    )
    return Trail(draft, needs_model=any(each.by_model and each.finished for each in kept))


async def _read(client: Client, target: TargetInfo) -> tuple[list[_Attempt], dict[str | None, events.RunFinished]]:
    attempts: list[_Attempt] = []
    results: dict[str | None, events.RunFinished] = {}
    in_hand: dict[str | None, _Attempt] = {}
    continuing: set[str | None] = set()
    head = (await client.call(methods.STATUS)).seq
    if head <= target.fresh_at:
        return attempts, results
    async with aclosing(client.raw_events(after=target.fresh_at)) as stream:
        async for fields in stream:
            match event := events.read_event(fields):
                case events.TargetRestarted() if event.target == target.name:
                    attempts.clear()
                case events.RunQueued() if event.parent:
                    continuing.add(event.run)
                case events.GoalStarted():
                    in_hand[event.run] = _Attempt(event, is_whole=event.run not in continuing)
                    continuing.discard(event.run)
                    attempts += [in_hand[event.run]] * (event.target == target.name)
                case events.RunFinished() if in_hand.pop(event.run, None):
                    results[event.run] = event
                case events.Event() if attempt := in_hand.get(event.run):
                    _note(attempt, event)
            if fields["seq"] >= head:
                break
    return attempts, results


def _note(attempt: _Attempt, event: events.Event) -> None:
    if isinstance(event, events.StepActed) and event.operation != "wait":
        attempt.steps.append(event)
    elif isinstance(event, events.StepDecided):
        attempt.by_model |= event.by in ("jev", "llm")
    elif isinstance(event, events.CheckEvaluated):
        attempt.checks_in_words |= bool(event.said)
    elif isinstance(event, events.ValueRemembered):
        attempt.remembers = True
    elif isinstance(event, events.GoalFinished):
        attempt.finished = event


def _goal_of(attempt: _Attempt, result: events.RunFinished | None, secrets: Collection[str]) -> Goal | None:
    """A goal that was reached stands as it was written. Of any other, the steps that it took are spelled out."""
    for step in attempt.steps:
        refuse_exposed_password(step)
    started, finished = attempt.started, attempt.finished
    if finished is None or not attempt.is_whole or started.template is None:
        attempt.checks_in_words = False
        sentences = [each.sentence for each in attempt.steps if each.tier != "scroll" or each.control]
        return Goal(do=as_template(", then ".join(sentences), secrets)) if sentences else None
    knows_values = result is not None and result.verdict in ("passed", "unverified")
    do = started.template.do if knows_values else started.do and as_template(started.do, secrets)
    expect = (started.template.expect if knows_values else tuple(started.expect)) if finished.holds else ()
    is_idle = not (attempt.steps or attempt.checks_in_words or attempt.remembers)
    do = None if is_idle else do
    return Goal(do=do, expect=expect) if do or expect else None


def _with_values(goal: Goal, given: dict[str, str], values: dict[str, str]) -> Goal:
    """Adds the goal's values to the test's. A name that is taken by another text gets a number."""
    written, renamed = msgspec.json.encode(goal).decode(), {}
    for name, text in given.items():
        numbered = (f"{name}_{number}" if number > 1 else name for number in range(1, len(values) + 2))
        renamed[name] = next(each for each in numbered if values.get(each, text) == text)
        values[renamed[name]] = text
    written = PLACEHOLDER.sub(lambda it: f"{{{renamed[it['name']]}}}" if it["name"] in renamed else it[0], written)
    return msgspec.json.decode(written, type=Goal)
