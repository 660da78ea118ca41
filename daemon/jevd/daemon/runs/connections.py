"""Connections to apps: one lasting one for each named target and each Flutter app, and fresh ones for pages."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import anyio
import msgspec
import structlog
from anyio.abc import TaskGroup, TaskStatus

from jevd.daemon.core.limits import Limits
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.journal.journal import Journal
from jevd.daemon.targets.target import Address, Driver, Launched, Target, TargetError
from jevd.daemon.tasks import ungrouped
from jevd.protocol.errors import InvalidParams, LimitExceeded, UnknownTarget, WrongState
from jevd.protocol.events import AppError, RequestStubbed, TargetConnected, TargetEvent, TargetRestarted
from jevd.protocol.requests import BrowserOptions, FlutterOptions

log = structlog.get_logger()

_NAME = re.compile(r"\w[\w.-]{0,63}")
_APP_ERRORS_A_MINUTE = 60
_MOST_LAUNCHES = 4


class TargetHandle:
    """Opens its target on first use, in a task of its own, and again if it broke."""

    def __init__(self, owner: "Connections", driver: Driver, address: Address, options: BrowserOptions) -> None:
        self.driver = driver
        self.address = address
        self.options = options
        self.names: list[str] = []
        self.usual_launch = FlutterOptions()  # what was given with its name
        self.target: Target | None = None
        self.listener: Callable[[TargetHandle, TargetEvent], None] | None = None  # the run that holds it
        self.fresh_at = 0  # the journal's newest event when the app was opened or last restarted
        self.idle_since = anyio.current_time()
        self._owner = owner
        self._opening = anyio.Lock()
        self._closing = anyio.Event()
        self._typist = Redactor()  # of the last run that typed a secret, which the app may still show
        self._errors_since = (0.0, 0)

    @property
    def name(self) -> str:
        return self.names[0] if self.names else self.address.shown

    @property
    def is_lasting(self) -> bool:
        return bool(self.names) or self.address.identity is not None

    @property
    def is_opening(self) -> bool:
        return self._opening.locked()

    async def ready(self) -> Target:
        async with self._opening:
            return await self._open()

    async def prepared(self, asked: FlutterOptions, *, restart: bool = False) -> Target:
        """Ready for a run. An app that jevd launches then has the code that is on disk, and runs as was asked."""
        async with self._opening:
            if self.address.launch is not None:
                return await self._launch(overlaid(self.usual_launch, asked), restart)
            target = await self._open()
        if restart:
            await target.restart()
        return target

    async def _launch(self, options: FlutterOptions, restart: bool) -> Target:
        self.address = replace(self.address, launch=options)
        for _ in range(_MOST_LAUNCHES):
            target = await self._open()
            assert isinstance(target, Launched)
            if await target.prepare(options, restart=restart):
                return target
            self.close()
        advice = f"The app was launched {_MOST_LAUNCHES} times, as its files or permissions kept changing. Run again."
        raise TargetError("launch_failed", advice)

    async def _open(self) -> Target:
        if self.target is not None and self.target.broken:
            self.close()
        if self.target is None:
            self._closing, self.fresh_at = anyio.Event(), self._owner.journal.head
            self.target = await self._owner.tasks.start(self._hold, self._closing)
        assert self.target is not None
        return self.target

    def close(self) -> None:
        self.target = None
        self._closing.set()

    def remember(self, redact: Redactor) -> None:
        self._typist = redact

    def teach(self, redact: Redactor) -> Redactor:
        redact.inherit(self._typist)
        redact.add(self.address.launch.secret_defines if self.address.launch else {})
        return redact

    async def _hold(self, closing: anyio.Event, *, task_status: TaskStatus[Target]) -> None:
        structlog.contextvars.clear_contextvars()
        opened = None
        try:
            with ungrouped():
                async with self.driver.open(self.address, self.options, self._notify) as opened:
                    task_status.started(opened)
                    await closing.wait()
        except Exception:
            if opened is None:
                raise
            log.exception("target.fault", target=self.name)
            if self.target is opened:
                self.target = None

    def _notify(self, event: TargetEvent) -> None:
        event.target = self.name
        if isinstance(event, TargetRestarted):
            self.fresh_at = self._owner.journal.head
        is_noise = isinstance(event, RequestStubbed) or (isinstance(event, AppError) and not event.breaks)
        if is_noise and self._is_flooding():
            return
        if self.listener is not None:
            self.listener(self, event)
        elif self.is_lasting:
            self._owner.journal.append(redacted(event, self.teach(Redactor())))

    def _is_flooding(self) -> bool:
        """An app that throws on every frame must not fill the journal."""
        since, count = self._errors_since
        now = anyio.current_time()
        self._errors_since = (since, count + 1) if now - since < 60 else (now, 1)
        return self._errors_since[1] > _APP_ERRORS_A_MINUTE


def overlaid(under: FlutterOptions, over: FlutterOptions) -> FlutterOptions:
    given = {name: value for name, value in msgspec.structs.asdict(over).items() if value}
    return msgspec.structs.replace(under, **given)


def redacted(event: TargetEvent, redact: Redactor) -> TargetEvent:
    if isinstance(event, AppError | RequestStubbed) and (request := event.request):
        method, _, url = request.partition(" ")
        event.request = f"{method} {redact.url(url)}"
        if isinstance(event, AppError):
            event.message = event.message.replace(request, event.request)
    for name in ("message", "cause"):
        if hasattr(event, name):
            setattr(event, name, redact(getattr(event, name)))
    return event


def _is_another(address: Address, other: Address) -> bool:
    return address.raw != other.raw and address.launch is None


class Connections:
    def __init__(self, drivers: Sequence[Driver], tasks: TaskGroup, journal: Journal, limits: Limits) -> None:
        self.drivers = drivers
        self.tasks = tasks
        self.journal = journal
        self.lasting: list[TargetHandle] = []
        self._limits = limits

    def resolve(self, target: str, options: BrowserOptions) -> TargetHandle:
        """The connection for a name or an address. One for a page's URL is new, and the caller closes it."""
        target = target.strip()
        if named := self._named(target):
            if options not in (BrowserOptions(), named.options):
                raise InvalidParams(f"{target} is open already, so `browser` cannot apply. Give it to target.add.")
            return named
        driver, address = self._parse(target)
        if known := self._same_app(driver, address):
            return known
        connection = TargetHandle(self, driver, address, options)
        if connection.is_lasting:
            self._keep(connection)
        return connection

    def find(self, target: str) -> TargetHandle:
        connection = self.resolve(target, BrowserOptions())
        if not connection.is_lasting:
            raise UnknownTarget(
                "A page's URL is opened afresh each time. Keep it open with `jevd target add NAME URL`."
            )
        return connection

    async def add(self, name: str, address: str, options: BrowserOptions, launch: FlutterOptions) -> TargetHandle:
        if not _NAME.fullmatch(name):
            raise InvalidParams("A target's name is up to 64 letters, digits, dots, dashes and underscores.")
        driver, parsed = self._parse(address.strip())
        connection = self._same_app(driver, parsed) or TargetHandle(self, driver, parsed, options)
        if named := self._named(name):
            if named is not connection and (named.address.raw, named.options) != (parsed.raw, options):
                raise WrongState(f"{name} is {named.address.shown} already. Remove it first, or pick another name.")
            await self._as_named(named, launch)
            return named
        if connection not in self.lasting:
            self._keep(connection)
        elif not connection.names and connection.listener is None and _is_another(connection.address, parsed):
            # The name goes with the address given for it, which may be a file that follows the app's relaunches.
            connection.close()
            connection.address = parsed
        connection.names.append(name)
        open_already = connection.target
        try:
            target = await self._as_named(connection, launch)
        except BaseException:
            connection.names.remove(name)
            if not connection.is_lasting:
                self.drop(connection)
            raise
        if target is open_already:  # so it told nobody, and watchers would not learn of the name
            notes = list(target.notes)
            self.journal.append(TargetConnected(target=name, kind=driver.kind, sight=target.sight, notes=notes))
        return connection

    async def _as_named(self, connection: TargetHandle, launch: FlutterOptions) -> Target:
        """A run that holds the app keeps it as it is."""
        usual, connection.usual_launch = connection.usual_launch, launch
        try:
            return await (connection.ready() if connection.listener else connection.prepared(launch))
        except BaseException:
            connection.usual_launch = usual
            raise

    def drop(self, connection: TargetHandle) -> None:
        connection.close()
        if connection in self.lasting:
            self.lasting.remove(connection)

    def _keep(self, connection: TargetHandle) -> None:
        if len(self.lasting) >= self._limits.targets:
            raise LimitExceeded(f"{self._limits.targets} targets are connected, which is the limit. Remove some.")
        self.lasting.append(connection)

    def _named(self, name: str) -> TargetHandle | None:
        return next((each for each in self.lasting if name in each.names), None)

    def _parse(self, text: str) -> tuple[Driver, Address]:
        for driver in self.drivers:
            try:
                address = driver.address(text)
            except (ValueError, TargetError) as error:
                raise InvalidParams(str(error)) from None
            if address is not None:
                return driver, address
        # What is not a name may be an address with a token in it, so it is not repeated.
        what = f"There is no target named {text}" if _NAME.fullmatch(text) else "The target is not an address"
        names = ", ".join(name for each in self.lasting for name in each.names)
        raise UnknownTarget(
            f"{what}. Give a URL that starts with http:// or https://, flutter: and a folder or address, "
            f"or a name from `jevd target add`{f' ({names})' if names else ''}."
        )

    def _same_app(self, driver: Driver, address: Address) -> TargetHandle | None:
        if address.identity is None:
            return None
        for connection in self.lasting:
            if connection.driver is driver:
                try:
                    # An address file may name another launch by now.
                    current = driver.address(connection.address.raw) or connection.address
                except (ValueError, TargetError):
                    current = connection.address
                if current.identity == address.identity or current.raw == address.raw:
                    return connection
        return None
