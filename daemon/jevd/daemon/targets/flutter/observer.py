"""Looks at one isolate, and waits for it to come to rest."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace

import anyio

from jevd.daemon.core.screen import Screen
from jevd.daemon.targets.flutter import errors
from jevd.daemon.targets.flutter.icons import Icons
from jevd.daemon.targets.flutter.isolate import LISTING, Isolate
from jevd.daemon.targets.flutter.listing import place_of, read_listing
from jevd.daemon.targets.flutter.observation import Observation
from jevd.daemon.targets.flutter.probe import OBSERVE, SETTLE, read_probe
from jevd.daemon.targets.flutter.vm import RpcError
from jevd.protocol.screen import Control

POLL_SECONDS = 0.025
_HIDDEN_SECONDS = 1.0
_EMPTY_SECONDS = 1.0
# The engine reports frames in batches, ten times a second.
_QUIET_SECONDS = 0.12
_FRAME_GAP_SECONDS = 0.3
# Where the last wait ran out, the screen moves for ever, and waiting as long again would gain nothing.
_RESTLESS_SECONDS = 0.3


@dataclass(frozen=True)
class _Begun:
    """The last action: when it was sent, and on what."""

    at: float
    screen: Screen
    control: Control | None


class Covered(Exception):
    """A system dialog came up while an action waited for its turn."""


class Observer:
    def __init__(self, isolate: Isolate, last_frame: Callable[[], float | None]) -> None:
        self._last_frame = last_frame
        self.isolate = isolate
        self.is_on_a_phone = False
        self._settings = isolate.settings
        self._icons = Icons(isolate)
        self._begun: _Begun | None = None
        self._restless: tuple[str | None, str] | None = None  # the route and title of a screen that never rests
        self._latest: Observation | None = None

    def acting(self, screen: Screen, control: Control | None) -> None:
        self._begun = _Begun(anyio.current_time(), screen, control)

    def require_uncovered(self) -> None:
        if self.is_on_a_phone and self._latest and self._latest.lifecycle == "inactive":
            raise Covered("a system dialog covers the app")

    def forget_the_action(self) -> None:
        self._begun = None

    async def glance(self) -> Observation:
        """One read, whatever it finds."""
        isolate, observation = self.isolate, None
        if isolate.has_probe:
            # A screen on which the probe throws can still be listed.
            with suppress(RpcError) if isolate.has_marionette else nullcontext():
                reply = await isolate.call(OBSERVE)
                observation = read_probe(reply, isolate.generation, await self._icons.names_for(reply))
        if observation is None:
            observation = read_listing(await isolate.call(LISTING), isolate.memory, isolate.generation)
        if not observation.screen.busy and self._seems_at_work(observation):
            observation = replace(observation, screen=replace(observation.screen, busy=True))
        self._latest = observation
        return observation

    async def look(self) -> Observation:
        """A read that waits out a change of route, during which the screen is empty or shifted."""
        start = anyio.current_time()
        while True:
            observation = await self.glance()
            waited = anyio.current_time() - start
            if observation.hidden or self._ignored_the_last_action(observation):
                if waited > _HIDDEN_SECONDS:
                    raise errors.hidden()
            elif observation.is_empty:
                if waited > _EMPTY_SECONDS:
                    return self._explain_emptiness(observation)
            elif not observation.moving or waited > self._settings.settle_seconds:
                return observation
            await anyio.sleep(POLL_SECONDS)

    async def settle(self) -> None:
        """Waits for movement to stop, and then for the work that the last action began."""
        await self.rest()
        begun = self._begun
        # A spinner that was there before the action may be there for good.
        if begun is None or begun.screen.busy or not (await self.glance()).screen.busy:
            return
        while anyio.current_time() < begun.at + self._settings.busy_seconds:
            await anyio.sleep(POLL_SECONDS)
            if not (await self.glance()).screen.busy:
                await self.rest()
                return

    async def rest(self) -> None:
        """Waits for movement to stop, up to a deadline."""
        seconds = self._settings.settle_seconds
        if self._restless and self._restless == self._whereabouts:
            seconds = min(seconds, _RESTLESS_SECONDS)
        rested = None
        if self.isolate.has_probe:
            with suppress(RpcError):
                deadline = seconds + self._settings.call_seconds
                reply = await self.isolate.call(SETTLE, deadline, timeout=round(seconds * 1000))
                rested = reply.get("state") != "timeout"
        if rested is None:
            rested = await self._listing_rests(seconds)
        if not rested:
            await self.glance()
        self._restless = None if rested else self._whereabouts

    def _explain_emptiness(self, observation: Observation) -> Observation:
        """An empty listing is a spinner if frames keep coming, and otherwise a route that was never drawn."""
        if observation.exact:
            return observation
        if not self._is_drawing:
            raise errors.hidden()
        return replace(observation, screen=replace(observation.screen, busy=True))

    @property
    def _whereabouts(self) -> tuple[str | None, str] | None:
        return (self._latest.screen.url, self._latest.screen.title) if self._latest else None

    async def _listing_rests(self, seconds: float) -> bool:
        """Without the probe, rest is a listing that stays the same, bounds included."""
        start = since = anyio.current_time()
        before = None
        while anyio.current_time() - start < seconds:
            observation = await self.glance()
            now = (place_of(observation.screen), observation.screen.fingerprint, observation.panes)
            if now != before or observation.is_empty:
                before, since = now, anyio.current_time()
            elif anyio.current_time() - since >= _QUIET_SECONDS:
                return True
            await anyio.sleep(POLL_SECONDS)
        return False

    @property
    def _is_drawing(self) -> bool:
        last = self._last_frame()
        return last is not None and anyio.current_time() - last < _FRAME_GAP_SECONDS

    def _ignored_the_last_action(self, observation: Observation) -> bool:
        """Every action asks for a frame. The listing's only sign of a hidden window is that none is reported."""
        last = self._last_frame()
        return not observation.exact and self._begun is not None and last is not None and last < self._begun.at

    def _seems_at_work(self, observation: Observation) -> bool:
        """A request animates nothing. Its usual sign is that the button which sent it is disabled, with no word yet."""
        begun = self._begun
        if begun is None or begun.control is None or anyio.current_time() > begun.at + self._settings.busy_seconds:
            return False
        control = observation.controls.get(begun.control.id)
        if control is None or control.enabled:
            return False
        # The listing has no spinners, but one keeps the frames coming.
        return _words_on(observation.screen) <= _words_on(begun.screen) or (not observation.exact and self._is_drawing)


def _words_on(screen: Screen) -> set[str | None]:
    return {None, *(each.text for each in screen.texts), *(each.error for each in screen.controls)}
