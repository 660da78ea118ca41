"""What became of a test."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct, field

from jevd.clients.narration import check_words, remembered_words, stub_words
from jevd.clients.suites.suite import SuiteTest
from jevd.clients.terminal import as_json, counted, dollars, printable
from jevd.protocol import events as ev
from jevd.protocol.literals import EXIT_CODES, USAGE_EXIT_CODE, Verdict
from jevd.protocol.reasons import Reason
from jevd.protocol.results import Screenshot

Ending = Verdict | Literal["flaky", "skipped"]

# The order in which they need a person's attention.
ENDINGS: tuple[Ending, ...] = (
    "failed",
    "error",
    "stopped",
    "drifted",
    "unverified",
    "cancelled",
    "flaky",
    "passed",
    "skipped",
)
_LAST_STEPS = 5
_NUMBERED_GOAL = re.compile(r"(?P<lead>In g|G)oal (?P<goal>\d+)(?:, line (?P<line>\d+),)?")


class Tried(Struct, kw_only=True):
    """A fault of `jevd prove`, and what became of it. `line` is that of its goal."""

    kind: str
    sentence: str
    line: int
    fate: Literal["caught", "missed", "not_planted", "unchecked"]
    detail: str = ""  # what caught it, what would have, or why it could not be planted
    run: str | None = None
    ms: float = 0


class Outcome(Struct, kw_only=True):
    """`failure_line` is that of the check that does not hold, or else of the goal in hand."""

    file: str
    suite: str
    name: str
    line: int
    tags: tuple[str, ...] = ()
    verdict: Ending
    reason: str | None = None
    advice: str | None = None
    message: str = ""
    run: str | None = None
    goal_line: int | None = None
    failure_line: int | None = None
    step: str | None = None  # of a scenario, the one on that line
    decider: str = ""
    steps: int = 0
    tokens: int = 0
    unpriced_tokens: int = 0
    cost: float = 0
    ms: float = 0
    healed: list[str] = []
    warnings: list[str] = []
    stubbed: list[str] = []  # the requests that a stub answered
    recording: Literal["written", "replayed"] | None = None
    recorded_before_all: str | None = None  # the suite whose `before_all` was recorded for this test
    attempts: int = 1  # with more, all else is of the first, which did not pass
    faults: list[Tried] | None = None  # once `jevd prove` has its sound run

    def add_spending(self, other: "Outcome") -> None:
        for name in ("steps", "tokens", "unpriced_tokens", "cost", "ms"):
            setattr(self, name, getattr(self, name) + getattr(other, name))

    @property
    def place(self) -> str:
        return f"{self.file}:{self.failure_line or self.line}"

    @property
    def path(self) -> Path:
        return Path(self.file).absolute()

    @property
    def how(self) -> str:
        """In a word, what its recording had to do with it."""
        if self.attempts > 1:
            return f"passed on try {self.attempts}" if self.verdict == "flaky" else f"{self.attempts} tries"
        if self.verdict != "passed":
            return ""
        if self.faults is not None:
            caught = sum(each.fate == "caught" for each in self.faults)
            return f"{counted(caught, 'fault')} caught"
        if self.healed:
            return "healed"
        return {"written": "recorded", "replayed": "replayed", None: ""}[self.recording]

    @property
    def is_good(self) -> bool:
        return self.verdict in ("passed", "flaky", "skipped")


class Result(Struct):
    """An outcome, with the run's events as they came and its screenshots and downloads by id."""

    outcome: Outcome
    events: list[dict[str, Any]] = []
    screenshots: dict[str, Screenshot] = field(default_factory=dict)
    downloads: dict[str, bytes] = field(default_factory=dict)


def not_run(test: SuiteTest, verdict: Ending, reason: Reason | None, advice: str | None) -> Outcome:
    return Outcome(
        file=test.file,
        suite=test.suite_name,
        name=test.name,
        line=test.line,
        tags=test.tags,
        verdict=verdict,
        reason=reason,
        advice=advice,
        message=printable(advice or ""),
    )


def outcome_of(test: SuiteTest, events: Sequence[ev.Event]) -> Outcome:
    """`events` end with `run.finished`."""
    finished = events[-1]
    assert isinstance(finished, ev.RunFinished)
    outcome = not_run(test, finished.verdict, None, finished.advice)
    outcome.reason = finished.reason
    outcome.run, outcome.decider, outcome.steps = finished.run, finished.decider, finished.steps
    outcome.ms, outcome.tokens, outcome.cost = finished.ms.total or _ms_heard(events), finished.tokens, finished.cost
    outcome.unpriced_tokens = finished.unpriced_tokens
    outcome.healed = _changes(events)
    outcome.stubbed = list(dict.fromkeys(stub_words(each) for each in events if isinstance(each, ev.RequestStubbed)))
    outcome.warnings = [
        by_place(text, test) for each in events if isinstance(each, ev.RunStarted) for text in each.warnings
    ]
    if finished.after_advice:
        outcome.warnings.append(f"`after_each` did not finish, so data may be left. {finished.after_advice}")
    if finished.verdict != "passed":
        _explain(outcome, test, events)
    return outcome


def _ms_heard(events: Sequence[ev.Event]) -> float:
    """For a run that was cut off, and so could not say: from its start to its last sign of life."""
    began = next((each.time for each in events if isinstance(each, ev.RunStarted)), None)
    if not (began and events[-2].time):
        return 0
    return max(
        0, round((datetime.fromisoformat(events[-2].time) - datetime.fromisoformat(began)).total_seconds() * 1000, 1)
    )


def _explain(outcome: Outcome, test: SuiteTest, events: Sequence[ev.Event]) -> None:
    source = None
    if recent := _last_goal(events):
        started, step = recent[0], _line_in_hand(recent)
        assert isinstance(started, ev.GoalStarted)
        placed = test.all_goals[started.goal - 1]
        outcome.goal_line = outcome.failure_line = placed.line_of(step)
        outcome.step, source = placed.step_of(step, started.do), placed.source
        broken = [each for each in recent if isinstance(each, ev.CheckEvaluated) and not each.holds]
        if broken and not broken[0].said and broken[0].check in started.expect:
            outcome.failure_line = placed.check_lines[started.expect.index(broken[0].check)]
        if outcome.step and outcome.advice:
            outcome.advice = by_place(outcome.advice, test, step)
        if started.goal > len(test.goals):
            outcome.advice = f"In `after_each`: {outcome.advice}"
    lines = explanation(events, outcome.advice, outcome.step and f"step on line {outcome.failure_line}: {outcome.step}")
    outcome.message = "\n".join(map(printable, [*lines, *[f"That goal is in {source}"] * bool(source)]))


def by_place(text: str, test: SuiteTest, step: int | None = None) -> str:
    """The daemon numbers the goals that it was sent, and a user knows the lines of a file."""
    if not (found := _NUMBERED_GOAL.match(text)):
        return text
    placed = test.all_goals[int(found["goal"]) - 1]
    step = int(found["line"] or 0) or step
    kind = "goal at" if not placed.keywords else "step at" if step else "steps from"
    what = f"goal in {placed.source}" if placed.source else f"{kind} {test.file}:{placed.line_of(step)}"
    return f"{'The' if found['lead'] == 'G' else 'In the'} {what}{text[found.end() :]}"


def _line_in_hand(recent: Sequence[ev.Event]) -> int | None:
    return next((each.line for each in reversed(recent) if isinstance(each, ev.LineStarted)), None)


def explanation(events: Sequence[ev.Event], advice: str | None = None, in_hand: str | None = None) -> list[str]:
    """Why a run did not pass: the advice, then the goal in hand with its last steps and its checks.

    A suite may have its own words for the `advice`, and for what was `in_hand`.
    """
    finished, recent = events[-1], _last_goal(events)
    assert isinstance(finished, ev.RunFinished)
    lines = (advice or finished.advice or finished.verdict).split("\n")
    for started in (each for each in recent if isinstance(each, ev.GoalStarted)):
        said, line = started.do or "only checks", _line_in_hand(recent)
        lines.append(in_hand or ("step: " + said.split("\n")[line - 1] if line else f"goal {started.goal}: {said}"))
    lines += _last_steps(recent)
    rivals = [each for each in finished.top if each.option != "give_up" and finished.verdict == "stopped"]
    lines += ["top options:"] * bool(rivals) + [f"  {each.probability:.2f} {each.sentence}" for each in rivals]
    lines += [f"app error: {each.message[:300]}" for each in events if isinstance(each, ev.AppError)][-3:]
    observed = [each for each in recent if isinstance(each, ev.StepObserved)]
    if observed and (observed[-1].url or observed[-1].title):
        lines.append(f"last screen: {' at '.join(filter(None, (observed[-1].title, observed[-1].url)))}")
    return lines


def _last_steps(events: Sequence[ev.Event]) -> list[str]:
    """With the checks and the remembered values that came among and after them."""
    acted = [place for place, each in enumerate(events) if isinstance(each, ev.StepActed) and each.operation != "wait"]
    first = acted[-_LAST_STEPS] if len(acted) > _LAST_STEPS else 0
    healed = {each.step: f" ({each.healed})" for each in events if isinstance(each, ev.StepDecided) and each.healed}
    lines = ["  ..."] * bool(first)
    for place, event in enumerate(events[first:], first):
        if isinstance(event, ev.StepActed) and place in acted:
            lines.append(f"  {event.step}. {event.sentence}{healed.get(event.step, '')}")
        elif isinstance(event, ev.ValueRemembered):
            lines.append(f"  = {remembered_words(event)}")
        elif isinstance(event, ev.CheckEvaluated):
            lines.append(f"  {'✓' if event.holds else '✗'} {check_words(event)}")
            if not event.holds:
                lines += [f"      expected: {as_json(event.expected)}", f"      actual:   {as_json(event.actual)}"]
    return lines


def counts_of(outcomes: Sequence[Outcome]) -> dict[Ending, int]:
    counts = Counter(each.verdict for each in outcomes)
    return {ending: counts[ending] for ending in ENDINGS if counts[ending]}


def cost_of(outcomes: Sequence[Outcome]) -> str:
    return dollars(sum(each.cost for each in outcomes), sum(each.unpriced_tokens for each in outcomes))


def tally(outcomes: Sequence[Outcome]) -> str:
    return ", ".join(f"{count} {ending}" for ending, count in counts_of(outcomes).items()) or "no tests"


def exit_code(outcomes: Sequence[Outcome], *, allow_unverified: bool) -> int:
    """That of an interruption if there was one, and else the lowest that is not 0."""
    codes = {
        USAGE_EXIT_CODE if each.reason == "invalid_test" else EXIT_CODES[each.verdict]
        for each in outcomes
        if each.verdict != "skipped" and each.verdict != "flaky"
        if not (allow_unverified and each.verdict == "unverified")
    }
    return EXIT_CODES["cancelled"] if EXIT_CODES["cancelled"] in codes else min(codes - {0}, default=0)


def _last_goal(events: Sequence[ev.Event]) -> Sequence[ev.Event]:
    """The one that the verdict is about. Those that clean up may come after it."""
    finished = events[-1]
    assert isinstance(finished, ev.RunFinished)
    goals = {place: each.goal for place, each in enumerate(events) if isinstance(each, ev.GoalStarted)}
    starts = [place for place, goal in goals.items() if goal == finished.goal] or list(goals)
    return (
        events[starts[-1] : min((each for each in goals if each > starts[-1]), default=len(events))] if starts else ()
    )


def _changes(events: Sequence[ev.Event]) -> list[str]:
    decided = {each.step: each for each in events if isinstance(each, ev.StepDecided)}
    return [f"step {step}: {each.sentence} ({each.healed})" for step, each in decided.items() if each.healed]
