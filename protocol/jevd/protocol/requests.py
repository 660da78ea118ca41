"""The parameters of each method. Unknown fields are refused, so that a misspelt one cannot be ignored."""

import re
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from jevd.protocol.checks import Check
from jevd.protocol.literals import DeciderName, PermissionState
from jevd.protocol.permissions import require_known
from jevd.protocol.recording import Recording
from jevd.protocol.stubs import Stub

Probability = Annotated[float, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=1, le=2**31)]
Seconds = Annotated[float, Meta(gt=0, le=7 * 86400)]
Seq = Annotated[int, Meta(ge=0, le=2**53)]
Language = Annotated[str, Meta(min_length=1, max_length=35)]
Pixels = Annotated[int, Meta(ge=100, le=10_000)]
Keyword = Literal["given", "when", "then", "and"]


class Params(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """No parameters."""


class Line(Params, frozen=True, kw_only=True):
    """A step of a Gherkin scenario. `then` must check something. `and` follows a `then`, and may also click or type.

    `table` is its data table; a doc string is a table of one cell. A cell has no quotation mark or line break.
    """

    keyword: Keyword
    table: tuple[tuple[str, ...], ...] = ()

    def __post_init__(self) -> None:
        if len({len(row) for row in self.table}) > 1:
            raise ValueError("each row of a `table` needs as many cells as the first")
        if any(re.search('["\n\r\u2028]', cell) for row in self.table for cell in row):
            raise ValueError("a cell cannot hold a quotation mark or a line break: give that text as a value")


class Goal(Params, frozen=True, kw_only=True):
    """What to do, in plain language, and the checks that must then hold. With no `do` it only asserts.

    With `lines`, it is a Gherkin scenario: each line of `do` is a step, without its keyword.
    """

    do: str | None = None
    expect: tuple[Check, ...] = ()
    target: str | None = None
    lines: Annotated[tuple[Line, ...], Meta(max_length=200)] = ()

    def __post_init__(self) -> None:
        if self.lines and (self.do is None or len(self.lines) != self.do.count("\n") + 1):
            raise ValueError("`lines` needs one item for each line of `do`")
        if self.do is not None and not self.do.strip():
            raise ValueError("`do` is empty: say what to do, or leave it out to only assert")
        if self.do is None and not self.expect:
            raise ValueError("a goal needs `do`, `expect` or both")


class Floors(Params, frozen=True, kw_only=True):
    """The least confidence at which a step of each tier is taken. What is left out comes from the daemon's settings."""

    scroll: Probability | None = None
    fill: Probability | None = None
    tap: Probability | None = None
    submit: Probability | None = None
    finish: Probability | None = None
    done: Probability | None = None


class Budget(Params, frozen=True, kw_only=True):
    """The most that a run may spend; `cost` is in US dollars. What is left out comes from the daemon's settings."""

    steps: Count | None = None
    decisions: Count | None = None
    seconds: Seconds | None = None
    cost: Annotated[float, Meta(gt=0)] | None = None
    tokens: Count | None = None


class Risk(Params, frozen=True, kw_only=True):
    """Label or key patterns, with `*` for any text: controls that commit, and controls never to touch."""

    submit: tuple[str, ...] = ()
    never: tuple[str, ...] = ()


class File(Params, frozen=True, kw_only=True):
    """A file to upload, under the name that the app should see."""

    name: str
    content: bytes


class Viewport(Params, frozen=True, kw_only=True):
    width: Pixels
    height: Pixels


class BrowserOptions(Params, frozen=True, kw_only=True):
    """How a page is opened. `sign_in_state` is a result of `target.sign_in_state`, or Playwright's storage state."""

    viewport: Viewport | None = None
    locale: str | None = None
    headed: bool = False
    ignore_certificate_errors: bool = False
    sign_in_state: dict[str, Any] | None = None
    stubs: Annotated[tuple[Stub, ...], Meta(max_length=200)] = ()


class FlutterOptions(Params, frozen=True, kw_only=True):
    """How the app of `flutter:FOLDER` is launched. `entry` is the Dart file with `main`, from that folder.

    `secret_defines` are `--dart-define`s like the others, and are kept out of events and logs.
    """

    device: Annotated[str, Meta(min_length=1, max_length=200)] | None = None
    flavor: Annotated[str, Meta(min_length=1, max_length=200)] | None = None
    entry: Annotated[str, Meta(min_length=1, max_length=1000)] | None = None
    defines: dict[str, str] = field(default_factory=dict)
    secret_defines: dict[str, str] = field(default_factory=dict)
    permissions: dict[str, PermissionState] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.flavor and not re.fullmatch(r"\w[\w .-]*", self.flavor):
            raise ValueError("a `flavor` has only letters, digits, spaces, dots, dashes and underscores")
        if not all(re.fullmatch(r"\w[\w.-]*", name) for name in (*self.defines, *self.secret_defines)):
            raise ValueError("the name of a define has only letters, digits, dots, dashes and underscores")
        require_known(self.permissions)


class Trial(Params, frozen=True, kw_only=True):
    """A run that shows whether a test can fail. With no fields it is the sound run, which lists its `faults`.

    With `sound_run` and `fault`, that one is planted. No check or wait then takes longer than `patience`.
    """

    sound_run: str | None = None
    fault: Count | None = None
    patience: Seconds | None = None

    def __post_init__(self) -> None:
        if (self.sound_run is None) != (self.fault is None):
            raise ValueError("give both `sound_run` and `fault`, or neither")


class Submit(Params, frozen=True, kw_only=True):
    """A run. Each of `files` is base64 content, or a `File` where the app should see another name.

    `language` is that of the goals, such as en or zh. Without it, each is read by whichever language can.
    `allow_errors` has patterns, written like those of `risk`, for the app's errors that do not fail the run.
    `after` are goals that clean up, also when the others did not pass. They prove nothing, and mend no verdict.
    With `gives_sign_in`, `run.sign_in_state` has what its pages end with, and it is recorded even if it is unverified.
    """

    goals: Annotated[tuple[Goal, ...], Meta(min_length=1)]
    after: tuple[Goal, ...] = ()
    target: str | None = None
    name: str | None = None
    values: dict[str, str] = field(default_factory=dict)
    secrets: dict[str, str] = field(default_factory=dict)
    files: dict[str, bytes | File] = field(default_factory=dict)
    language: Language | None = None
    decider: DeciderName = "auto"
    floors: Floors = Floors()
    budget: Budget = Budget()
    risk: Risk = Risk()
    origins: tuple[str, ...] = ()
    allow_errors: tuple[str, ...] = ()
    browser: BrowserOptions = BrowserOptions()
    flutter: FlutterOptions = FlutterOptions()
    restart: bool = False
    check_seconds: Annotated[float, Meta(ge=0, le=3600)] | None = None
    recording: Recording | None = None
    replay: Literal["auto", "frozen"] = "auto"
    trial: Trial | None = None
    screenshots: Literal["off", "auto", "all"] = "off"
    keep: bool = True
    gives_sign_in: bool = False
    paused: bool = False
    subscribe: bool = False
    key: Annotated[str, Meta(min_length=1, max_length=200)] | None = None

    def __post_init__(self) -> None:
        if self.target is None and any(goal.target is None for goal in (*self.goals, *self.after)):
            raise ValueError("`target` is missing: give it for the run, or for every goal")
        if self.after and self.keep:
            raise ValueError("a run cannot be continued once it has cleaned up, so `after` needs `keep` to be false")
        if self.trial is not None and (self.replay != "frozen" or self.keep):
            raise ValueError("a `trial` needs `replay` to be frozen, and `keep` to be false")


class OfRun(Params, frozen=True, kw_only=True):
    run: str


class Wait(OfRun, frozen=True, kw_only=True):
    """After `timeout` seconds the run is returned as it stands."""

    timeout: Seconds | None = None


class Step(OfRun, frozen=True, kw_only=True):
    """`pause` is the number from `run.paused`. With it, a second client that answers the same pause is refused."""

    pause: int | None = None


class Choose(Step, frozen=True, kw_only=True):
    """`text` is what to type, where the option has none or the wrong one."""

    option: str
    text: str | None = None


class Continue(OfRun, frozen=True, kw_only=True):
    """`goal` rewords the goal that stopped. `option` is taken first, as the user's own decision."""

    goal: str | None = None
    option: str | None = None
    values: dict[str, str] = field(default_factory=dict)
    secrets: dict[str, str] = field(default_factory=dict)
    budget: Budget = Budget()
    floors: Floors = Floors()
    paused: bool = False
    subscribe: bool = False


class ListRuns(Params, frozen=True, kw_only=True):
    """The newest runs, or those submitted before the run `before`."""

    limit: Annotated[int, Meta(ge=1, le=1000)] = 50
    before: str | None = None


class Subscribe(Params, frozen=True, kw_only=True):
    """Without `after`, a run's stream starts at its first event and the whole stream starts now."""

    after: Seq | None = None
    run: str | None = None
    journal: str | None = None


class Unsubscribe(Params, frozen=True, kw_only=True):
    """Without `subscription`, all of this connection's subscriptions end."""

    subscription: str | None = None


class AddTarget(Params, frozen=True, kw_only=True):
    name: str
    address: str
    browser: BrowserOptions = BrowserOptions()
    flutter: FlutterOptions = FlutterOptions()


class OfTarget(Params, frozen=True, kw_only=True):
    """`name` is another word for `target`, to match `target.add`."""

    target: str = ""
    name: str = ""

    def __post_init__(self) -> None:
        if bool(self.target) == bool(self.name):
            raise ValueError("give `target`: a target's name or address")

    @property
    def which(self) -> str:
        return self.target or self.name


class Look(OfTarget, frozen=True, kw_only=True):
    """With `goal`, the options are those for that goal.

    `language`, `risk` and `origins` are as in `run.submit`. `secrets` are hidden wherever the screen shows them.
    `every_field` offers to type into each field, for a caller with texts of its own. With `control`, an id from
    an earlier look, only that control's options are given.
    """

    goal: str | None = None
    language: Language | None = None
    screenshot: bool = False
    wordings: bool = False
    every_field: bool = False
    control: str | None = None
    risk: Risk = Risk()
    origins: tuple[str, ...] = ()
    secrets: dict[str, str] = field(default_factory=dict)
    browser: BrowserOptions = BrowserOptions()
    flutter: FlutterOptions = FlutterOptions()


class GetScreenshot(Params, frozen=True, kw_only=True):
    screenshot: str


class GetDownload(Params, frozen=True, kw_only=True):
    download: str
