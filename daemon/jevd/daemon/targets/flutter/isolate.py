"""One life of the app: its isolate, from the first frame to the next restart."""

from collections.abc import Callable
from dataclasses import dataclass, field

import anyio

from jevd.daemon.targets.flutter import errors
from jevd.daemon.targets.flutter.listing import Memory
from jevd.daemon.targets.flutter.settings import FlutterSettings
from jevd.daemon.targets.flutter.vm import Closed, IsolateGone, Json, RpcError, VmService

MARIONETTE = "ext.flutter.marionette."
LISTING = f"{MARIONETTE}interactiveElements"
HANDS = "ext.jevd.hands.v1."
_DILATION = "ext.flutter.timeDilation"
_PAUSED_SECONDS = 1.5
# The service answers so for an isolate or a process that is just ending, before it says that it has ended.
_ENDING = (105, 112, -32603)


@dataclass(eq=False)
class Isolate:
    id: str
    generation: int
    vm: VmService  # replaced when a redial finds this isolate still alive
    settings: FlutterSettings
    on_gone: Callable[[str], None]
    has_probe: bool = False
    why_no_probe: str = ""
    hands: frozenset[str] = frozenset()  # the actions that hands.dart has registered
    has_marionette: bool = False
    marionette_version: tuple[int, ...] = ()
    has_soft_keyboard: bool = True  # until a field has had the focus without one
    own_extensions: frozenset[str] = frozenset()
    paused: bool = False
    gone: bool = False
    memory: Memory = field(default_factory=Memory)
    _usual_dilation: str | None = None  # set while jevd's own is in force
    _dilation_lock: anyio.Lock = field(default_factory=anyio.Lock)

    @property
    def has_hands(self) -> bool:
        return bool(self.hands)

    async def act(self, name: str, **params: object) -> Json:
        """Through jevd's own actions where it could install them, and else through marionette."""
        return await self.call(f"{HANDS if name in self.hands else MARIONETTE}{name}", **params)

    async def await_timers(self, longest_seconds: float) -> None:
        if self.has_hands:
            deadline = longest_seconds + self.settings.call_seconds
            await self.call(f"{HANDS}awaitTimers", deadline, longest=longest_seconds * 1000)

    async def call(self, method: str, seconds: float | None = None, /, **params: object) -> Json:
        """The result; or RpcError, IsolateGone, Closed, TimeoutError, or a TargetError if the app is paused."""
        if self.gone:
            raise IsolateGone(sent=False)
        deadline = _PAUSED_SECONDS if self.paused else seconds or self.settings.call_seconds
        vm = self.vm
        try:
            # Extensions take only strings, and the VM would spell anything else in Dart's way.
            spelt = {name: str(each) for name, each in params.items()} if method.startswith("ext.") else params
            return await vm.call(method, {"isolateId": self.id, **spelt}, deadline)
        except IsolateGone:
            self.on_gone(self.id)
            raise
        except TimeoutError:
            if self.paused:
                raise errors.paused() from None
            raise
        except RpcError as error:
            if error.code in _ENDING:
                await self._raise_if_ending(vm)
            raise

    async def set_dilation(self, *, driving: bool) -> None:
        """Speeds animations up for a run, or puts back what the app had. The value outlives the connection."""
        wanted = self.settings.time_dilation
        async with self._dilation_lock:
            if driving and wanted != 1:
                if self._usual_dilation is None:
                    usual = str((await self.call(_DILATION))["timeDilation"])
                    # jevd's own value was left there by a daemon that was killed.
                    self._usual_dilation = "1.0" if float(usual) == wanted else usual
                await self.call(_DILATION, timeDilation=wanted)
            elif self._usual_dilation is not None:
                await self.call(_DILATION, timeDilation=self._usual_dilation)
                self._usual_dilation = None

    async def _raise_if_ending(self, vm: VmService) -> None:
        with anyio.move_on_after(1):
            while not (self.gone or vm.closed):  # noqa: ASYNC110 (two causes, and a rare path)
                await anyio.sleep(0.01)
            raise IsolateGone(sent=True) if self.gone else Closed(sent=True)
