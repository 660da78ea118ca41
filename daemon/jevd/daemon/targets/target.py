"""The interface that every kind of target gives the step loop.

A kind of target is a `Driver`. Every wait inside a target has a deadline, and no message from one holds a token.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Any, Protocol, runtime_checkable

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.screen import Screen
from jevd.protocol.events import TargetEvent
from jevd.protocol.literals import Direction, Operation, TargetKind
from jevd.protocol.reasons import Reason
from jevd.protocol.requests import BrowserOptions, File, FlutterOptions
from jevd.protocol.results import Finding, Screenshot
from jevd.protocol.screen import Bounds, Control, Scrollable, Text

# Never blocks. The caller fills in `target` and `run`, and redacts the run's secrets.
Notify = Callable[[TargetEvent], None]


class TargetError(RunEnded):
    """The target broke or cannot be reached. `advice` names the cause and the fix."""

    def __init__(self, reason: Reason, advice: str) -> None:
        super().__init__("error", reason, advice)


class Restarted(Exception):
    """The app restarted under a call. `sent` says whether an action may have reached it first."""

    def __init__(self, *, sent: bool = False) -> None:
        super().__init__("the app restarted")
        self.sent = sent


class Unreadable(Exception):
    """The app answered a read with an error of its own: a script threw, or there is no such extension."""


@dataclass(frozen=True)
class Action:
    """One of the target's `operations`.

    It is bound to `control` as it was on `screen`: to its label, row and state, and to the values of `fields`.
    A `key` with no control goes to what had the focus on `screen`.
    """

    operation: Operation
    screen: Screen
    control: Control | None = None
    text: str | None = field(default=None, repr=False)  # raw: what to type, a choice, a chord or an address
    file: File | None = field(default=None, repr=False)
    direction: Direction | None = None  # a scroll goes about one viewport towards it, and skips no row
    scrollable: Scrollable | None = None
    fields: Sequence[Control] = ()  # for a submit
    # Where a drag ends: on it, or on its side `direction`. "up" is before it and "down" after it, also in a row that
    # runs across. A heading stands for what it heads. It is bound too, and found before anything is pressed.
    to: Control | Text | None = None


@dataclass(frozen=True)
class Done:
    note: str | None = None  # anything worth telling


@dataclass(frozen=True)
class Stale:
    """The binding broke, and nothing reached the app."""

    cause: str
    lost_its_text: bool = False  # a field has thrown away what was typed, so trying again would send the old text


@dataclass(frozen=True)
class Unknown:
    """The action was sent, and nobody can say whether it arrived. It is never sent again."""

    cause: str
    is_withheld: bool = False  # the app is known not to have had all of it


Outcome = Done | Stale | Unknown


class Target(Protocol):
    """One connection to one app. Any call may raise TargetError or Restarted.

    One run drives it at a time, but `observe` and `screenshot` may be called at any moment, also during `settle`.
    """

    @property
    def sight(self) -> str:
        """How the app is read: page, probe or listing."""

    @property
    def notes(self) -> Sequence[str]:
        """What that way of reading leaves out, for the user."""

    @property
    def operations(self) -> frozenset[Operation]:
        """Those that `act` takes. `wait` is the step loop's own, and so is `search` where it is not among them."""

    @property
    def generation(self) -> int:
        """Rises the moment that the app loses its memory."""

    @property
    def connected(self) -> bool: ...

    @property
    def broken(self) -> bool:
        """It will not work again, so its owner opens a new one."""

    def driving(self, origins: frozenset[str]) -> AbstractAsyncContextManager[None]:
        """Held for the length of a run. What it changes in the app is put back on the way out, also after a cancel.

        `origins` (spelt by `origin_of`) are the only ones to which a page may navigate at the top level. A navigation
        elsewhere is refused, and the next call raises RunEnded("stopped", "outside_origins", ...).
        """

    async def observe(self) -> Screen:
        """The whole screen. It waits out a navigation or a restart that is under way."""

    async def act(self, action: Action) -> Outcome:
        """Scrolls to the control, checks the binding, and sends the action at most once. A fill is read back.

        A field that will not take its text raises RunEnded("stopped", "value_refused", ...).
        """

    async def settle(self) -> None:
        """Returns once the app has finished what the last action began, or a deadline has passed."""

    async def screenshot(self, *, lossless: bool = False) -> Screenshot:
        """`lossless` is for one that will be blacked out: a lossy one smears what it shows past its place."""

    async def places_of(self, items: Sequence[Control | Text]) -> Sequence[Bounds] | None:
        """All the places where these parts of the latest screen may be drawn. None where that is not known."""

    async def reload(self) -> None:
        """`target.reload`: a hot reload, or a page reload that sends no form again."""

    async def restart(self) -> None:
        """`target.restart`: a hot restart, or the first address in a fresh context. Returns when it is ready."""

    async def refresh(self) -> None:
        """For `after_reload`: makes the app forget what it has not stored. A page reloads; an app restarts."""

    async def read_script(self, script: str, values: Mapping[str, str]) -> Any:
        """The JSON value of a JavaScript expression in the page's own world, with `values` in scope. Or Unreadable."""

    async def read_state(self, extension: str) -> Any:
        """The JSON reply of the app's own service extension. Or Unreadable."""

    async def sign_in_state(self) -> dict[str, Any]: ...


@runtime_checkable
class Launched(Protocol):
    """A target that jevd built and started itself."""

    async def prepare(self, options: FlutterOptions, *, restart: bool) -> bool:
        """Brings the app up to date with its code and these options. False if that takes a new launch."""


@runtime_checkable
class Sleeps(Protocol):
    def sleep(self) -> None:
        """Holds the app still until a run drives it again, so that it takes no time from others."""


@runtime_checkable
class Warms(Protocol):
    def warm(self, address: "Address", options: BrowserOptions) -> None:
        """For a driver: a target is about to be opened, so what that needs may start in the background."""


@runtime_checkable
class Locates(Protocol):
    def locate(self, selectors: Mapping[str, str]) -> None:
        """Until the run ends, screens say what each of these CSS selectors finds, under its name."""


@runtime_checkable
class HasCookies(Protocol):
    @property
    def user_agent(self) -> str:
        """A server may end a session whose cookies come from another."""

    async def cookies_for(self, url: str) -> str:
        """The Cookie header that the page would send there. Empty outside the run's origins."""


@dataclass(frozen=True)
class Address:
    """An address that a driver has accepted."""

    raw: str = field(repr=False)
    shown: str  # without its token or password
    # The same for all addresses of one app, where there must be one lasting connection to it. None for a page's URL.
    identity: str | None = field(default=None, repr=False)
    origin: str | None = None  # where a run may navigate by default
    launch: FlutterOptions | None = field(default=None, repr=False)  # only where opening it launches the app


class Driver(Protocol):
    """Opens the targets of one kind. It lives as long as the daemon."""

    @property
    def kind(self) -> TargetKind: ...

    def address(self, text: str) -> Address | None:
        """None if `text` is not of this kind; ValueError, with the fix, if it is but is malformed or not allowed."""

    def open(self, address: Address, options: BrowserOptions, notify: Notify) -> AbstractAsyncContextManager[Target]:
        """Entered and left by one task; others use the target meanwhile. It is ready and settled on entry.

        It notifies `target.connected` itself, and never lets a fault of its background tasks escape the context.
        """

    async def doctor(self) -> list[Finding]: ...
