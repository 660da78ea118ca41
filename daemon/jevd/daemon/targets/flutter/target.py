"""A Flutter app as a Target. This is where the faults of the wire become the step loop's outcomes and errors."""

import base64
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

import anyio

from jevd.daemon.core.screen import Screen
from jevd.daemon.targets.flutter import errors, gestures
from jevd.daemon.targets.flutter.actions import Actions
from jevd.daemon.targets.flutter.address import Source
from jevd.daemon.targets.flutter.connection import AppConnection
from jevd.daemon.targets.flutter.drawn import places_in
from jevd.daemon.targets.flutter.isolate import Isolate
from jevd.daemon.targets.flutter.observer import Covered, Observer
from jevd.daemon.targets.flutter.settings import FlutterSettings
from jevd.daemon.targets.flutter.state import read_state
from jevd.daemon.targets.flutter.vm import Closed, IsolateGone, Json, RpcError
from jevd.daemon.targets.target import Action, Notify, Outcome, Restarted, Stale, TargetError, Unknown, Unreadable
from jevd.protocol.literals import Operation
from jevd.protocol.results import Screenshot
from jevd.protocol.screen import Bounds, Control, Text

T = TypeVar("T")

_PUT_BACK_SECONDS = 2
# A gesture cannot be cancelled, and most last less than this.
_GESTURE_SECONDS = 0.7


class FlutterTarget:
    operations: frozenset[Operation] = frozenset({*gestures.ON_CONTROL, *gestures.ON_SCREEN})

    def __init__(self, source: Source, settings: FlutterSettings, notify: Notify) -> None:
        self.connection = AppConnection(source, settings, notify, self._warm_up)
        self.is_on_a_phone = False
        self.was_inactive = False  # at the last `observe`
        self._settings = settings
        self._notify = notify
        self._acted_on: Screen | None = None
        self._observer: Observer | None = None
        self._unsettled: Actions | None = None
        self._one_action = anyio.Lock()
        self._actions_free_at = 0.0

    @property
    def sight(self) -> str:
        return self.connection.sight

    @property
    def notes(self) -> Sequence[str]:
        return self.connection.notes

    @property
    def generation(self) -> int:
        return self.connection.generation

    @property
    def connected(self) -> bool:
        return self.connection.vm is not None

    @property
    def broken(self) -> bool:
        return self.connection.broken

    @asynccontextmanager
    async def driving(self, origins: frozenset[str]) -> AsyncIterator[None]:
        self.connection.driving = True
        try:
            # After a restart, the connection sets it on the new isolate.
            with suppress(Restarted):
                await self._read(self._speed_up)
            yield
        finally:
            self.connection.driving, self._acted_on = False, None
            self.connection.errors.end_run()
            await self.put_back()

    async def put_back(self) -> None:
        """If the socket is down, the connection does this when it finds the isolate again."""
        if isolate := self.connection.isolate:
            isolate.memory.typed.clear()
            failures = (IsolateGone, Closed, RpcError, TimeoutError, TargetError)
            with anyio.move_on_after(_PUT_BACK_SECONDS, shield=True), suppress(*failures):
                await isolate.set_dilation(driving=False)

    async def observe(self) -> Screen:
        with anyio.move_on_after(2 * self._settings.ready_seconds):
            while True:
                with suppress(Restarted):
                    observation = await self._read(Observer.look)
                    self.was_inactive = observation.lifecycle == "inactive"
                    return self._told(observation.screen)
        raise TargetError("app_not_ready", "The app keeps restarting before it can be read.")

    async def is_inactive(self) -> bool:
        return (await self._read(Observer.glance)).lifecycle == "inactive"

    def _told(self, screen: Screen) -> Screen:
        is_new = screen.fault and self._acted_on and not self._acted_on.fault
        if is_new and (error := self.connection.errors.red_box()):
            self._notify(error)
        return screen

    async def act(self, action: Action) -> Outcome:
        async with self._one_action:
            await anyio.sleep_until(self._actions_free_at)
            self._require(action.screen.generation, sent=False)
            actions = Actions(await self._ready(), action)
            self._require(action.screen.generation, sent=False)
            self._acted_on, self._unsettled = action.screen, actions
            self.connection.errors.begin_action()
            try:
                return await gestures.perform(actions)
            except IsolateGone:
                raise Restarted(sent=actions.sent) from None
            except Covered as covered:
                return Unknown(str(covered), is_withheld=True) if actions.sent else Stale(str(covered))
            except Closed:
                await self._redialled()
                self._require(action.screen.generation, sent=actions.sent)
                return (Unknown if actions.sent else Stale)("the connection closed, and came back")
            except TimeoutError:
                if actions.sent:
                    return Unknown(f"the app did not answer in {self._settings.call_seconds:g} s")
                raise errors.silent(self._settings.call_seconds) from None
            except RpcError as error:
                if actions.sent:
                    return Unknown(f"the app answered with error {error.code}")
                raise errors.refused(f"a step towards the {action.operation}", error.code) from None
            except anyio.get_cancelled_exc_class():
                self._actions_free_at = anyio.current_time() + _GESTURE_SECONDS
                raise

    async def settle(self) -> None:
        last, self._unsettled = self._unsettled, None
        await self._read(lambda observer: (last if last and last.observer is observer else observer).settle())
        self.connection.errors.settled()

    async def places_of(self, items: Sequence[Control | Text]) -> Sequence[Bounds] | None:
        return places_in(await self._read(Observer.look), items)

    async def screenshot(self, *, lossless: bool = False) -> Screenshot:
        reply = await self._read(lambda observer: observer.isolate.act("takeScreenshots"))
        if not reply.get("screenshots"):
            raise TargetError("target_failed", "The app could not take a screenshot. Check that its window shows.")
        return Screenshot(media_type="image/png", data=base64.b64decode(reply["screenshots"][0]))

    async def reload(self) -> None:
        isolate = (await self._ready()).isolate
        await self._ask_flutter_run("reloadSources", "hot reload", {"isolateId": isolate.id})
        with suppress(Restarted):
            await self.settle()

    async def restart(self) -> None:
        # A restart may be just what mends an app that is not ready, so only the socket has to be there.
        if self.connection.vm is None:
            await self._ready()
        isolate = self.connection.isolate
        self.connection.errors.end_run()  # what a start throws is no step's doing
        await self._ask_flutter_run("hotRestart", "hot restart", {})
        with anyio.move_on_after(self._settings.call_seconds):
            # Its answer can overtake the news that the old isolate has ended.
            while isolate and not isolate.gone:  # noqa: ASYNC110
                await anyio.sleep(0.01)
        if isolate and not isolate.gone:
            raise TargetError("restart_failed", "`flutter run` reported a hot restart, but the app did not restart.")
        await self._ready()

    async def refresh(self) -> None:
        await self.restart()

    async def read_script(self, script: str, values: Mapping[str, str]) -> Any:
        raise Unreadable("a Flutter app runs no JavaScript; use a `state` check")

    async def read_state(self, extension: str) -> Any:
        return await self._read(lambda observer: read_state(observer.isolate, extension))

    async def sign_in_state(self) -> dict[str, Any]:
        raise TargetError("unsupported", "Only a web page has a sign-in state to save. A Flutter app keeps its own.")

    def _observer_on(self, isolate: Isolate) -> Observer:
        if self._observer is None or self._observer.isolate is not isolate:
            self._observer = Observer(isolate, lambda: self.connection.last_frame)
        self._observer.is_on_a_phone = self.is_on_a_phone
        return self._observer

    async def _ready(self) -> Observer:
        return self._observer_on(await self.connection.ready())

    async def _redialled(self) -> None:
        await anyio.sleep(0.01)  # a sender can learn that the socket has closed before its reader does
        await self._ready()

    async def _warm_up(self, isolate: Isolate) -> None:
        """A first frame may be blank or still moving. A hidden window is reported by the first real look."""
        observer = self._observer_on(isolate)
        if not (await observer.glance()).hidden:
            with suppress(TargetError):
                await observer.look()
            await observer.rest()

    async def _speed_up(self, observer: Observer) -> None:
        with suppress(RpcError):
            await observer.isolate.set_dilation(driving=True)

    def _require(self, generation: int, *, sent: bool) -> None:
        if generation != self.generation:
            raise Restarted(sent=sent)

    async def _read(self, read: Callable[[Observer], Awaitable[T]]) -> T:
        """A read is safe to repeat, so it is tried again if the socket comes back with the same isolate behind it."""
        observer = await self._ready()
        for _ in range(3):
            try:
                return await read(observer)
            except IsolateGone:
                raise Restarted from None
            except Closed:
                await self._redialled()
                self._require(observer.isolate.generation, sent=False)
            except TimeoutError:
                raise errors.silent(self._settings.call_seconds) from None
            except RpcError as error:
                raise errors.refused("a read", error.code) from None
        raise errors.lost(self.connection.source.shown)

    async def _ask_flutter_run(self, service: str, name: str, params: Json) -> None:
        vm, method = self.connection.vm, self.connection.services.get(service)
        if vm is None or method is None:
            advice = f"Nothing offers a {name} for this app. Start it with `flutter run`, or use `flutter attach`."
            raise TargetError("restart_unavailable", advice)
        try:
            await vm.call(method, params, self._settings.ready_seconds)
        except IsolateGone:
            pass  # a restart overtook the reload
        except Closed:
            await self._redialled()
        except (RpcError, TimeoutError) as error:
            why = vm.endpoint.scrub(error.details) if isinstance(error, RpcError) else "no answer in time"
            advice = f"The {name} failed ({why}). Look for a compile error in the console of `flutter run`."
            raise TargetError("restart_failed", advice) from None
