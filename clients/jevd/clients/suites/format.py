"""What a suite file may hold. The reader and the published JSON Schema both come from these types."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from jevd.protocol.checks import Check
from jevd.protocol.literals import DeciderName, PermissionState
from jevd.protocol.requests import Budget, Floors, Goal, Language, Risk, Seconds, Viewport
from jevd.protocol.stubs import Stub

SUFFIXES = (".jevd.yaml", ".jevd.yml")
FEATURE = ".feature"

Words = Annotated[str, Meta(min_length=1)]
Name = Annotated[str, Meta(min_length=1, max_length=200)]


def is_feature(path: Path) -> bool:
    return path.suffix.lower() == FEATURE


def is_suite(path: Path) -> bool:
    return path.name.lower().endswith(SUFFIXES)


class Section(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Secret(Section, frozen=True, kw_only=True):
    """Where a secret comes from. Its text is never in the suite."""

    env: Annotated[str, Meta(min_length=1, description="The environment variable that holds it.")]


class Browser(Section, frozen=True, kw_only=True):
    """How a page is opened."""

    viewport: Viewport | None = None
    locale: Annotated[str | None, Meta(description="Such as de-DE.")] = None
    ignore_certificate_errors: bool | None = None
    sign_in_state: Annotated[
        str | None, Meta(description="A JSON file of cookies and storage, in Playwright's shape, to start with.")
    ] = None


class Settings(Section, frozen=True, kw_only=True):
    """What a suite and a test may both set. A test adds to its suite's lists and mappings, and overrides the rest."""

    target: Annotated[
        Words | None,
        Meta(
            description="A page's URL, `flutter:` and an app's folder or address, or a target's name. "
            "In a test, also a /path."
        ),
    ] = None
    values: Annotated[dict[str, str], Meta(description="Text for each {name} in goals and checks.")] = field(
        default_factory=dict
    )
    secrets: Annotated[dict[str, Secret], Meta(description="Like values, but kept from models and logs.")] = field(
        default_factory=dict
    )
    files: Annotated[
        dict[str, Words] | tuple[Words, ...], Meta(description="Files to upload, relative to the suite file.")
    ] = ()
    tags: Annotated[tuple[Words, ...] | Words, Meta(description="For `jevd run --tag`.")] = ()
    risk: Risk = Risk()
    origins: Annotated[
        tuple[Words, ...], Meta(description="Where a page may go. The default is the target's own.")
    ] = ()
    allow_errors: Annotated[
        tuple[Words, ...], Meta(description="Patterns for the app's errors that do not fail a test; * is any text.")
    ] = ()
    timeout: Annotated[Seconds | None, Meta(description="The time limit of each test, in seconds.")] = None
    check_seconds: Annotated[
        Annotated[float, Meta(ge=0, le=3600)] | None, Meta(description="How long a check is retried. The default is 5.")
    ] = None
    budget: Budget = Budget()
    floors: Floors = Floors()
    language: Annotated[
        Language | None,
        Meta(description="Of the goals, such as en or zh. By default, whichever reads them."),
    ] = None
    decider: Annotated[DeciderName | None, Meta(description="Who decides a step that is not replayed.")] = None
    restart: Annotated[
        bool | None, Meta(description="Restart the target before each test. The default is true for a Flutter app.")
    ] = None
    browser: Browser = Browser()
    device: Annotated[Name | None, Meta(description="Where a Flutter app is launched; see `flutter devices`.")] = None
    flavor: Annotated[Name | None, Meta(description="The flavor to launch.")] = None
    entry: Annotated[Name | None, Meta(description="The Dart file with `main`, from the app's folder.")] = None
    defines: Annotated[
        dict[str, str | Secret], Meta(description="Each is a --dart-define. `{env: VARIABLE}` makes it a secret.")
    ] = field(default_factory=dict)
    permissions: Annotated[
        dict[str, PermissionState] | tuple[Words, ...],
        Meta(description="Granted before each test. In a mapping, `ask` has the app ask for one again."),
    ] = ()
    stubs: Annotated[
        tuple[Stub, ...], Meta(max_length=100, description="Replies that a page gets in place of its server's.")
    ] = ()
    unchecked: Annotated[
        tuple[Words, ...],
        Meta(description="Names of values, and labels of controls, in which `jevd prove` plants no fault."),
    ] = ()

    @property
    def tag_names(self) -> tuple[str, ...]:
        return tuple(tag.strip() for tag in self.tags.split(",")) if isinstance(self.tags, str) else self.tags

    @property
    def named_files(self) -> dict[str, str]:
        return self.files if isinstance(self.files, dict) else {Path(each).name: each for each in self.files}

    @property
    def permission_states(self) -> dict[str, PermissionState]:
        return self.permissions if isinstance(self.permissions, dict) else dict.fromkeys(self.permissions, "allow")


class Step(Section, frozen=True, kw_only=True):
    """A goal, or a group of them."""

    do: Annotated[str | None, Meta(description="What to do, in plain language.")] = None
    expect: Annotated[tuple[Check, ...], Meta(description="The checks that must then hold.")] = ()
    target: Annotated[str | None, Meta(description="Another target for this goal.")] = None
    use: Annotated[Words | None, Meta(description="The name of a group, with a text for each of its {names}.")] = None

    def __post_init__(self) -> None:
        if self.use is None:
            self.as_goal()
        elif self.do is not None or self.target is not None:
            raise ValueError("`use` takes no `do` or `target`. Put those in a goal of their own")

    def as_goal(self) -> Goal:
        return Goal(do=self.do, expect=self.expect, target=self.target)


Steps = Annotated[tuple[Step, ...], Meta(min_length=1)]
Paths = tuple[Words, ...] | Words


class Entry(Settings, frozen=True, kw_only=True):
    """One test."""

    name: Annotated[str, Meta(min_length=1, max_length=500, description="Unique in the suite. It names the recording.")]
    goals: Annotated[tuple[Step, ...], Meta(min_length=1, description="Done in order. The last one must check.")]
    skip: Annotated[Words | None, Meta(description="Why the test is not run.")] = None
    cases: Annotated[
        Annotated[tuple[dict[str, str], ...], Meta(min_length=1)] | Words | None,
        Meta(description="Rows of values, or a CSV file of them. Each row is a test."),
    ] = None


class SuiteFile(Settings, frozen=True, kw_only=True):
    """A jevd suite."""

    version: Annotated[Literal[1], Meta(description="The version of this format.")] = 1
    name: Annotated[str | None, Meta(description="What reports call the suite. The default is its path.")] = None
    include: Annotated[Paths, Meta(description="Files whose `groups` this one may use.")] = ()
    groups: Annotated[dict[str, Steps], Meta(description="Goals by name, for `use` and for Gherkin steps.")] = field(
        default_factory=dict
    )
    before_all: Annotated[tuple[Step, ...], Meta(description="Done once. Each test starts from its sign-in.")] = ()
    before_each: Annotated[tuple[Step, ...], Meta(description="Goals that each test begins with.")] = ()
    after_each: Annotated[tuple[Step, ...], Meta(description="Goals that clean up, also after a failure.")] = ()
    features: Annotated[Paths, Meta(description="Feature files, folders or patterns, run with these settings.")] = ()
    tests: tuple[Entry, ...] | None = None

    def __post_init__(self) -> None:
        if self.tests is None and not (self.features or self.groups or self.include):
            raise ValueError("the suite has no `tests`. Add it")
