"""Events. Each is journalled before any subscriber sees it, and none holds a secret."""

from typing import Any, Literal, get_args

from msgspec import Struct

from jevd.protocol.checks import Check
from jevd.protocol.literals import FaultKind, Operation, TargetKind, Tier, Verdict
from jevd.protocol.receiving import receive
from jevd.protocol.recording import Recording
from jevd.protocol.requests import Goal
from jevd.protocol.screen import Bounds


class Ranked(Struct, frozen=True):
    """An option, and how likely the decider held it to be."""

    option: str
    probability: float
    sentence: str = ""


class TimeSplit(Struct, frozen=True):
    """Milliseconds: deciding, reading and driving the app, and waiting for it. `total` leaves out queue and pauses."""

    total: float = 0
    model: float = 0
    transport: float = 0
    app: float = 0


class Fault(Struct, frozen=True, kw_only=True):
    """One that can be planted at `step` of a sound run. `names` are those of its control and its values.

    `advice` and `check` are for a test that does not notice it.
    """

    number: int
    kind: FaultKind
    goal: int
    step: int
    sentence: str
    names: list[str] = []
    advice: str = ""
    check: Check | None = None


class Event(Struct, kw_only=True, tag_field="type"):
    """`seq` rises by one with each event of a journal. `run` is null for a target's event that affects no run."""

    seq: int = 0
    time: str = ""
    run: str | None = None

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)


class RunQueued(Event, kw_only=True, tag="run.queued"):
    """The run is stored, and starts when its targets are free."""

    target: str
    goals: list[str | None]
    decider: str
    name: str | None = None
    parent: str | None = None
    language: str | None = None


class RunStarted(Event, kw_only=True, tag="run.started"):
    """The run holds its targets."""

    target: str
    decider: str
    warnings: list[str] = []


class GoalStarted(Event, kw_only=True, tag="goal.started"):
    """`goal` counts from 1. `attempt` rises when a restart makes it start over. `template` keeps each `{name}`."""

    goal: int
    do: str | None
    target: str
    expect: list[Check] = []
    attempt: int = 1
    template: Goal | None = None


class LineStarted(Event, kw_only=True, tag="line.started"):
    """In a goal with `lines`, that line is in hand from `step` on. It counts from 1."""

    goal: int
    line: int
    step: int


class StepObserved(Event, kw_only=True, tag="step.observed"):
    """`view` is the screen as a model sees it. `changed` says whether the last action had a visible effect."""

    step: int
    url: str | None
    title: str
    controls: int
    options: int
    left_out: int
    view: str
    changed: bool | None = None
    screenshot: str | None = None
    viewport: Bounds | None = None
    ms: float = 0


class StepDecided(Event, kw_only=True, tag="step.decided"):
    """`by` is jev, llm, local, replay or user. `healed` says how a recorded step was changed to fit."""

    step: int
    option: str
    by: str
    confidence: float
    tier: Tier
    floor: float
    top: list[Ranked]
    options: int
    ms: float
    sentence: str = ""
    bounds: Bounds | None = None
    done: float | None = None
    commits: float | None = None
    model: str | None = None
    request_id: str | None = None
    tokens: int = 0
    unpriced_tokens: int = 0  # those that `cost` leaves out, as no price is known
    cost: float = 0
    healed: str | None = None


class StepRefereed(Event, kw_only=True, tag="step.refereed"):
    """The referee's pick for a step that was below its floor, and whether the gate took it."""

    step: int
    option: str
    instead_of: str
    tier: Tier
    accepted: bool
    ms: float
    sentence: str = ""
    model: str | None = None
    tokens: int = 0
    unpriced_tokens: int = 0  # those that `cost` leaves out, as no price is known
    cost: float = 0


class StepWritten(Event, kw_only=True, tag="step.written"):
    """The writer's texts, by the label of each field. Those under `invented` are in neither the goal nor a screen."""

    step: int
    texts: dict[str, str]
    ms: float
    invented: list[str] = []
    model: str | None = None
    tokens: int = 0
    unpriced_tokens: int = 0  # those that `cost` leaves out, as no price is known
    cost: float = 0


class StepStale(Event, kw_only=True, tag="step.stale"):
    """The decision no longer held, so it was not acted on. `rebound` means that the same option was found again."""

    step: int
    option: str | None
    cause: str
    rebound: bool = False


class StepActed(Event, kw_only=True, tag="step.acted"):
    """The action was sent, once. With `fate` unknown, nobody can say whether it arrived.

    `control` is the id of the control that it worked. `exposed_password` marks one that was typed and is no secret.
    """

    step: int
    option: str
    operation: Operation
    tier: Tier
    sentence: str
    fate: Literal["done", "unknown"] = "done"
    note: str | None = None
    ms: float = 0
    control: str | None = None
    exposed_password: bool = False


class CheckEvaluated(Event, kw_only=True, tag="check.evaluated"):
    """`proves` means that the check holds now and was false at some point since the previous checks.

    A check that the goal states in words has that sentence in `said`, and in `step` the step that it comes before.
    """

    goal: int
    check: Check
    holds: bool
    proves: bool
    expected: Any
    actual: Any
    ms: float = 0
    said: str | None = None
    step: int | None = None


class ValueRemembered(Event, kw_only=True, tag="value.remembered"):
    """The sentence `said` read `value` before `step`. Later steps and checks have it as `{name}`."""

    goal: int
    step: int
    name: str
    value: str
    said: str


class GoalFinished(Event, kw_only=True, tag="goal.finished"):
    """The goal's steps are done. `holds` is false if one of its checks does not hold."""

    goal: int
    steps: int
    holds: bool = True


class RunPaused(Event, kw_only=True, tag="run.paused"):
    """The run waits before acting on `option`. `options` are all that `run.choose` takes, likeliest first.

    `controls` has, by option, the id of the control that it works.
    """

    step: int
    pause: int
    option: str
    confidence: float
    tier: Tier
    floor: float
    options: list[Ranked]
    controls: dict[str, str] = {}


class RunResumed(Event, kw_only=True, tag="run.resumed"):
    """The pause is over, for good or for one step."""

    how: Literal["resume", "step", "choose"]


class RunFinished(Event, kw_only=True, tag="run.finished"):
    """The last event of a run. `reason` is stable; `advice` says what happened and what to do.

    A run that passed or is unverified also gives its `values`, and the names of its `secrets` and `files`.
    A trial gives its `faults` if it is the sound run and passed, or else whether its fault was `planted`.
    `after_advice` says why the goals of `after` did not finish, where the run had not passed before them either.
    """

    verdict: Verdict
    reason: str | None = None
    advice: str | None = None
    top: list[Ranked] = []
    goal: int | None = None
    decider: str = ""
    steps: int = 0
    decisions: int = 0
    stale: int = 0
    healed: int = 0
    tokens: int = 0
    unpriced_tokens: int = 0  # those that `cost` leaves out, as no price is known
    cost: float = 0
    ms: TimeSplit = TimeSplit()
    screenshot: str | None = None
    recording: Recording | None = None
    continuable_seconds: float = 0
    values: dict[str, str] = {}
    secrets: list[str] = []
    files: list[str] = []
    faults: list[Fault] = []
    planted: bool = False
    after_advice: str | None = None


class TargetLaunching(Event, kw_only=True, tag="target.launching"):
    """jevd is building or starting the app. `message` says how far that has come."""

    target: str = ""
    message: str


class TargetConnected(Event, kw_only=True, tag="target.connected"):
    """`sight` is how the app is read: page, probe or listing. `notes` say what that leaves out."""

    target: str = ""
    kind: TargetKind
    sight: str
    notes: list[str] = []


class TargetRestarted(Event, kw_only=True, tag="target.restarted"):
    """The app lost its memory, and is ready again."""

    target: str = ""
    cause: str
    ms: float = 0


class TargetLost(Event, kw_only=True, tag="target.lost"):
    """The connection to the app is gone, or the target was removed."""

    target: str = ""
    cause: str


class AppError(Event, kw_only=True, tag="app.error"):
    """The app raised an error that nothing caught, or a request of its own failed.

    One that `breaks` came of a step, and fails the run unless `allow_errors` has it.
    """

    target: str = ""
    message: str
    request: str | None = None  # the method and address, without its query
    breaks: bool = False


class RequestStubbed(Event, kw_only=True, tag="request.stubbed"):
    """A stub answered this request, or held it back."""

    target: str = ""
    request: str  # the method and address, without its query
    answer: str


class DownloadFinished(Event, kw_only=True, tag="download.finished"):
    """`download` is its id for `run.download`. Without one, `note` says why it was not kept."""

    name: str
    size: int = 0
    download: str | None = None
    note: str | None = None


TargetEvent = TargetLaunching | TargetConnected | TargetRestarted | TargetLost | AppError | RequestStubbed
AnyEvent = (
    RunQueued
    | RunStarted
    | GoalStarted
    | LineStarted
    | StepObserved
    | StepDecided
    | StepRefereed
    | StepWritten
    | StepStale
    | StepActed
    | CheckEvaluated
    | ValueRemembered
    | DownloadFinished
    | GoalFinished
    | RunPaused
    | RunResumed
    | RunFinished
    | TargetEvent
)
EVENT_TYPES: dict[str, type[Event]] = {kind.__struct_config__.tag: kind for kind in get_args(AnyEvent)}


def read_event(fields: dict[str, Any]) -> Event | None:
    """The typed event, or None for a type that a newer daemon added."""
    kind = EVENT_TYPES.get(fields.get("type", ""))
    if kind is StepActed and "exposed_password" not in fields:
        fields = fields | _told_in_prose(fields)
    return None if kind is None else receive(fields, kind)


def _told_in_prose(acted: dict[str, Any]) -> dict[str, Any]:
    """A journal of jevd 0.1 has these two only in its wording."""
    names_control = acted.get("operation") in ("fill", "hover")
    return {
        "control": acted.get("sentence", "").rpartition('" into the ')[2] if names_control else None,
        "exposed_password": "was not given as a secret" in (acted.get("note") or ""),
    }
