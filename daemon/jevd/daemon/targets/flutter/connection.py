"""The lasting connection to one app: it follows the app through hot restarts, closed sockets and new launches.

One task, `keep`, dials, finds the isolate and announces it. Everyone else waits in `ready`.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import anyio
import structlog

from jevd.daemon.targets.flutter import discovery, errors
from jevd.daemon.targets.flutter.address import Source
from jevd.daemon.targets.flutter.app_errors import AppErrors, message_in
from jevd.daemon.targets.flutter.isolate import LISTING, Isolate
from jevd.daemon.targets.flutter.settings import FlutterSettings
from jevd.daemon.targets.flutter.vm import Closed, IsolateGone, Json, RpcError, Unreachable, VmService, dial
from jevd.daemon.targets.target import Notify, TargetError
from jevd.protocol.events import TargetConnected, TargetLost, TargetRestarted

_STREAMS = ("Isolate", "Service", "Extension", "Debug")
# DDS can hang on a listener that comes just as the last one leaves, so even the first redial waits.
_FIRST_DELAY, _LONGEST_DELAY = 0.2, 2.0
# An address that was pasted dies with its launch, so only a file is worth dialling for ever.
_GIVE_UP_SECONDS = 60
_SUBSCRIBE_SECONDS = 2
# Waiting mends none of these, though an IDE does pause a restarted app for a moment.
_PATIENCE = {"no_marionette": 0.0, "target_unreachable": 0.0, "app_paused": 3.0}

_log = structlog.get_logger()


class AppConnection:
    def __init__(
        self, source: Source, settings: FlutterSettings, notify: Notify, warm_up: Callable[[Isolate], Awaitable[None]]
    ) -> None:
        self.source = source
        self.generation = 0
        self.driving = False
        self.broken = False
        self.isolate: Isolate | None = None  # the latest, which may be gone or not yet ready
        self.services: dict[str, str] = {}  # the methods that `flutter run` has registered, by service
        self.vm: VmService | None = None  # set while the socket is open and subscribed
        self.last_frame: float | None = None  # when the app last reported one, if it ever has
        self.errors = AppErrors(settings.busy_seconds)
        self._settings = settings
        self._notify = notify
        self._warm_up = warm_up
        self._is_ready = False
        self._announced: tuple[int, str] | None = None  # the generation and sight that listeners know of
        self._was_lost = False
        self._has_new_compiler = False
        self._interrupted_at = 0.0
        self._trouble: TargetError = errors.silent(settings.call_seconds)
        self._trouble_since = anyio.current_time()
        self._changed = anyio.Event()
        self._nudged = anyio.Event()

    @property
    def sight(self) -> str:
        return "listing" if self.isolate and self.isolate.why_no_probe else "probe"

    @property
    def notes(self) -> list[str]:
        if self.isolate is None or self.isolate.has_hands:
            return []
        if not self.isolate.why_no_probe:
            return ["jevd's actions could not be installed, so it acts through marionette, and scrolls no list."]
        return [
            f"The probe is not installed ({self.isolate.why_no_probe}), so jevd reads marionette's listing alone.",
            "The listing lacks the labels of Material buttons and form fields, most checked states, validation "
            "errors and whatever is off screen. Such controls go by their keys, and no list is scrolled.",
        ]

    async def ready(self) -> Isolate:
        """The app's isolate, once it has drawn and listeners have been told. Or the reason why there is none."""
        start = anyio.current_time()
        if not self._is_ready:
            self._nudged.set()
        while not (self._is_ready and self.isolate):
            reason = self._trouble.reason
            deadline = start + (
                self._settings.redial_seconds if reason == "target_lost" else self._settings.ready_seconds
            )
            if reason in _PATIENCE:
                deadline = min(deadline, self._trouble_since + _PATIENCE[reason])
            if self.broken or anyio.current_time() >= deadline:
                raise TargetError(reason, self._trouble.advice)
            with anyio.CancelScope(deadline=deadline):
                await self._changed.wait()
        return self.isolate

    async def keep(self) -> None:
        delay = _FIRST_DELAY
        while True:
            try:
                await self._serve(await dial(self.source.endpoint(), self._settings.call_seconds))
                cause = "it closed the connection, or did not answer as a VM service"
            except (Unreachable, ValueError) as error:
                cause = str(error)
            except Exception as error:
                # Its message could quote a frame.
                cause = "its answers could not be read"
                _log.error("flutter connection failed", target=self.source.shown, error=_kind_of(error))
            if self._announced is None:
                return self._give_up(errors.unreachable(self.source.shown, cause))
            if not self._was_lost:
                self._was_lost, self._interrupted_at, delay = True, anyio.current_time(), _FIRST_DELAY
                self._notify(TargetLost(cause="the connection to the app closed"))
            self._report(errors.lost(self.source.shown))
            if not self.source.is_file and anyio.current_time() - self._interrupted_at > _GIVE_UP_SECONDS:
                return self._give_up(self._trouble)
            delay = _FIRST_DELAY if await self._nudge_within(delay) else min(delay * 2, _LONGEST_DELAY)

    def close(self, why: TargetError | None = None) -> None:
        self._give_up(why or errors.lost(self.source.shown))

    async def _serve(self, vm: VmService) -> None:
        """Returns when the socket has closed."""
        self.services = {}
        try:
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(self._follow, vm)
                await vm.listen(self._on_event)
                tasks.cancel_scope.cancel()
        finally:
            self.vm, self._is_ready = None, False
            if self._announced is not None:
                self._report(errors.lost(self.source.shown))
            await vm.close()

    async def _follow(self, vm: VmService) -> None:
        try:
            await self._subscribe(vm)
        except (TimeoutError, Closed, RpcError):
            return await vm.close()
        # Replays of old events come before those replies, so from here on events are news.
        self.vm = vm
        while True:
            try:
                isolate = await self._attach(vm)
                self._announce(isolate)
                while not isolate.gone and (isolate.has_probe or not self._has_new_compiler):
                    await self._changed.wait()
                self._is_ready = False
            except IsolateGone:
                continue
            except Closed:
                return None
            except TimeoutError:
                self._report(errors.silent(self._settings.call_seconds))
            except RpcError as error:
                self._report(errors.refused("jevd's first calls", error.code))
                await self._nudge_within(0.2)
            except TargetError as trouble:
                self._report(trouble)
                await self._nudge_within(5 if trouble.reason == "no_marionette" else 0.1)

    async def _subscribe(self, vm: VmService) -> None:
        """A stuck DDS never answers this, and serves all else. A restart then shows in the next call."""
        seconds = self._settings.call_seconds
        try:
            for stream in _STREAMS:
                with suppress(RpcError):
                    await vm.call("streamListen", {"streamId": stream}, min(seconds, _SUBSCRIBE_SECONDS))
        except TimeoutError:
            await vm.call("getVM", {}, seconds)
            for later in _STREAMS[_STREAMS.index(stream) + 1 :]:
                with suppress(RpcError, TimeoutError):
                    await vm.call("streamListen", {"streamId": later}, _SUBSCRIBE_SECONDS / 10)

    async def _attach(self, vm: VmService) -> Isolate:
        while isinstance(described := await discovery.find_app(vm, self._settings.call_seconds), TargetError):
            self._report(described)
            await self._nudge_within(1)
        isolate = self.isolate
        if isolate is None or isolate.id != described["id"] or isolate.gone:
            if isolate is not None:
                self._on_gone(isolate.id)
            isolate = self.isolate = Isolate(described["id"], self.generation, vm, self._settings, self._on_gone)
        isolate.vm, isolate.paused = vm, discovery.is_paused(described.get("pauseEvent", {}))
        self._report(errors.paused() if isolate.paused else errors.not_drawn())
        await discovery.first_frame(isolate)
        self._report(errors.silent(self._settings.ready_seconds))
        self._has_new_compiler = False
        await discovery.prepare(isolate, described)
        await self._warm_up(isolate)
        while True:
            driving = self.driving
            with suppress(RpcError):
                await isolate.set_dilation(driving=driving)
            if isolate.gone:
                raise IsolateGone(sent=False)
            if driving == self.driving:
                return isolate

    def _announce(self, isolate: Isolate) -> None:
        generation, sight = self._announced or (isolate.generation, None)
        if self._was_lost or sight != self.sight:
            self._notify(TargetConnected(kind="flutter", sight=self.sight, notes=self.notes))
        if generation != isolate.generation:
            cause = "the app started again while the connection was down" if self._was_lost else "hot restart"
            self._notify(TargetRestarted(cause=cause, ms=round((anyio.current_time() - self._interrupted_at) * 1000)))
        self._announced, self._was_lost, self._is_ready = (isolate.generation, self.sight), False, True
        self._signal()

    def _on_event(self, event: Json) -> None:
        kind, isolate_id = event.get("kind"), event.get("isolate", {}).get("id")
        isolate = self.isolate if self.isolate and self.isolate.id == isolate_id else None
        if kind == "ServiceRegistered":
            self.services[event["service"]] = event["method"]
            if event["service"] == "compileExpression":  # `flutter attach` may come later than jevd
                self._has_new_compiler = True
                self._nudged.set()
                self._signal()
        elif kind == "ServiceUnregistered" and self.services.get(event["service"]) == event["method"]:
            del self.services[event["service"]]
        elif kind == "IsolateExit":
            self._on_gone(isolate_id)
        elif kind == "IsolateStart" and self.vm and self._trouble.reason in _PATIENCE:
            self._report(errors.no_flutter())  # the new isolate gets its full time
        elif event.get("extensionRPC") == LISTING or event.get("extensionKind") == "Flutter.FirstFrame":
            self._nudged.set()
        elif isolate and (kind == "Resume" or discovery.is_paused(event)):
            isolate.paused = kind != "Resume"
        elif event.get("extensionKind") == "Flutter.Frame":
            self.last_frame = anyio.current_time()
        elif self.vm and (message := message_in(event)):
            error = self.errors.judge(self.vm.endpoint.scrub(message))
            if self.driving:
                self._notify(error)

    def _on_gone(self, isolate_id: str) -> None:
        isolate = self.isolate
        if isolate and isolate.id == isolate_id and not isolate.gone:
            if self._is_ready:
                self._interrupted_at = anyio.current_time()
            isolate.gone, self._is_ready = True, False
            self.generation += 1
            self._report(errors.no_flutter())
            self._signal()
        if self.vm:
            self.vm.abandon(isolate_id)

    def _report(self, trouble: TargetError) -> None:
        """Sets what `ready` raises if the app does not get any further."""
        if trouble.advice != self._trouble.advice and not self.broken:
            self._trouble, self._trouble_since = trouble, anyio.current_time()
            self._signal()

    def _give_up(self, trouble: TargetError) -> None:
        self.broken, self._is_ready, self._trouble = True, False, trouble
        self._signal()

    def _signal(self) -> None:
        self._changed.set()
        self._changed = anyio.Event()

    async def _nudge_within(self, seconds: float) -> bool:
        """Waits, unless a caller or the app gives a reason to try again now."""
        with anyio.move_on_after(seconds):
            await self._nudged.wait()
        if nudged := self._nudged.is_set():
            self._nudged = anyio.Event()
        return nudged


def _kind_of(error: BaseException) -> str:
    return _kind_of(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else type(error).__name__
