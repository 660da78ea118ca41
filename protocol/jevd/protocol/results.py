"""What each method returns."""

from typing import Any

from msgspec import Struct

from jevd.protocol.events import Ranked, RunFinished, RunPaused
from jevd.protocol.literals import Operation, RunStatus, TargetKind, Tier, Verdict
from jevd.protocol.screen import Bounds, Control, Scrollable, Text


class Result(Struct, frozen=True, kw_only=True):
    """Nothing but success."""


class Submitted(Result, frozen=True, kw_only=True):
    run: str
    subscription: str | None = None


class RunInfo(Result, frozen=True, kw_only=True):
    """`result` is the run's `run.finished` event, and `pause` its `run.paused` event while it waits."""

    run: str
    status: RunStatus
    target: str
    goals: list[str | None]
    decider: str
    submitted: str
    name: str | None = None
    parent: str | None = None
    verdict: Verdict | None = None
    reason: str | None = None
    advice: str | None = None
    top: list[Ranked] = []
    result: RunFinished | None = None
    pause: RunPaused | None = None


class Runs(Result, frozen=True, kw_only=True):
    runs: list[RunInfo]


class Subscribed(Result, frozen=True, kw_only=True):
    """`seq` is the journal's newest event: whatever comes after it is live."""

    subscription: str
    journal: str
    seq: int


class TargetInfo(Result, frozen=True, kw_only=True):
    """`address` is given without its token. `run` holds the target now, and `queued` others wait for it.

    The events after `fresh_at` tell all that runs have done to it since it was opened or last restarted.
    """

    name: str
    address: str
    kind: TargetKind
    connected: bool
    sight: str | None = None
    notes: list[str] = []
    run: str | None = None
    queued: int = 0
    fresh_at: int = 0


class Targets(Result, frozen=True, kw_only=True):
    targets: list[TargetInfo]


class SignInState(Result, frozen=True, kw_only=True):
    """Cookies and local storage, in the shape of Playwright's storage state. Treat it as a password."""

    state: dict[str, Any]


class Downloaded(Result, frozen=True, kw_only=True):
    data: bytes


class Screenshot(Result, frozen=True, kw_only=True):
    """The viewport. It may have more pixels than the logical ones in which bounds are given."""

    media_type: str
    data: bytes


class Offered(Result, frozen=True, kw_only=True):
    option: str
    operation: Operation
    sentence: str
    tier: Tier
    control: str | None = None
    wording: str | None = None  # the shortest by which a goal reaches that control, where `wordings` was asked for
    text: str | None = None  # what it types, selects or looks for


class LeftOut(Result, frozen=True, kw_only=True):
    """Something that a model is not offered, and why."""

    label: str
    why: str
    control: str | None = None


class KeyAdvice(Result, frozen=True, kw_only=True):
    """A control that is nameless or cannot be told from another, and what to add to it."""

    control: str
    problem: str
    fix: str


class Looked(Result, frozen=True, kw_only=True):
    controls: list[Control]
    texts: list[Text]
    options: list[Offered]
    left_out: list[LeftOut]
    kind: TargetKind
    url: str | None
    title: str
    view: str
    viewport: Bounds
    sight: str
    notes: list[str] = []
    scrollables: list[Scrollable] = []
    advice: list[KeyAdvice] = []
    screenshot: Screenshot | None = None


class Latency(Result, frozen=True, kw_only=True):
    """Milliseconds, over the most recent samples."""

    samples: int = 0
    median: float = 0
    p95: float = 0


class DeciderInfo(Result, frozen=True, kw_only=True):
    """`default` marks the one that `auto` means."""

    name: str
    default: bool = False
    model: str | None = None
    base_url: str | None = None


class QueueInfo(Result, frozen=True, kw_only=True):
    queued: int
    running: int
    paused: int


class Resources(Result, frozen=True, kw_only=True):
    """Memory is in bytes; the browser's is its share of all its processes."""

    memory: int
    browser_memory: int
    descriptors: int
    tasks: int
    connections: int


class Status(Result, frozen=True, kw_only=True):
    """`model_settings` has a fingerprint of each model setting in force, by the name of its environment variable."""

    version: str
    protocol: int
    oldest_protocol: int
    journal: str
    seq: int
    pid: int
    uptime: float
    deciders: list[DeciderInfo]
    targets: list[TargetInfo]
    queue: QueueInfo
    resources: Resources
    model_latency: Latency
    step_latency: Latency
    model_settings: dict[str, str] = {}
    journal_problem: str | None = None


class Finding(Result, frozen=True, kw_only=True):
    """One line of `jevd doctor`."""

    subject: str
    ok: bool
    detail: str
    ms: float | None = None


class Findings(Result, frozen=True, kw_only=True):
    findings: list[Finding]
