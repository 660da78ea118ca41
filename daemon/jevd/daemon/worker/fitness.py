"""What this machine cannot do just now. A worker that offered it would fail tests faster than sound ones pass them."""

import anyio
import structlog

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.runs.connections import TargetHandle
from jevd.daemon.runs.runner import Runner
from jevd.daemon.targets.flutter.launching.driver import LaunchingDriver
from jevd.daemon.targets.target import Restarted
from jevd.pool.messages import BROWSER, FLUTTER, JOURNAL, Needs, target_part
from jevd.protocol.requests import FlutterOptions

log = structlog.get_logger()

OF_THE_MACHINE = ("browser_missing", "browser_failed", "browser_died", "flutter_missing", "no_device")


class Fitness:
    def __init__(self, runner: Runner) -> None:
        self.has_tried_browser = anyio.Event()
        self._runner = runner
        drivers = runner.connections.drivers
        self._browser = next(each for each in drivers if each.kind == "browser")
        self._launcher = next(each for each in drivers if isinstance(each, LaunchingDriver))
        self.projects = sorted(map(str, self._launcher.projects))
        self._faults: dict[str, str] = {}

    @property
    def faults(self) -> dict[str, str]:
        """The cause for each part that does not work."""
        problem = self._runner.connections.journal.problem
        return self._faults | ({JOURNAL: problem} if problem else {})

    async def keep_checking(self, seconds: float) -> None:
        while True:
            self._check_flutter()
            if BROWSER in self._faults or not self.has_tried_browser.is_set():
                await self._check_browser()
            named = self._named()
            for part in self._faults.keys() - {BROWSER, FLUTTER, *map(target_part, named)}:
                del self._faults[part]
            for name, connection in named.items():
                await self._check_target(name, connection, is_in_doubt=target_part(name) in self._faults)
            await anyio.sleep(seconds)

    async def check_after(self, reason: str | None, needs: Needs) -> None:
        """A test with those needs could not begin."""
        is_suspect = reason in OF_THE_MACHINE
        self._check_flutter()
        if is_suspect and needs.pages:
            await self._check_browser()
        for name, connection in self._named().items():
            if name in needs.targets:
                await self._check_target(name, connection, is_in_doubt=is_suspect or connection.address.launch is None)

    def _named(self) -> dict[str, TargetHandle]:
        return {name: each for each in self._runner.connections.lasting for name in each.names}

    def _check_flutter(self) -> None:
        self._note(FLUTTER, self._launcher.why_no_flutter() if self.projects else None)

    async def _check_browser(self) -> None:
        self._note(BROWSER, next((each.detail for each in await self._browser.doctor() if not each.ok), None))
        self.has_tried_browser.set()

    async def _check_target(self, name: str, connection: TargetHandle, *, is_in_doubt: bool) -> None:
        """An app that jevd launches need not be running, and is built here only if its device is in doubt."""
        if self._runner.queue.is_wanted(connection):
            return
        is_launched, cause = connection.address.launch is not None, None
        if is_in_doubt or not (is_launched or (connection.target and connection.target.connected)):
            try:
                await (await connection.prepared(FlutterOptions())).observe()
            except Restarted:
                pass
            except RunEnded as ended:
                cause = ended.advice if not is_launched or ended.reason in OF_THE_MACHINE else None
            if connection not in self._runner.connections.lasting:  # it was removed meanwhile
                connection.close()
        self._note(target_part(name), cause)

    def _note(self, part: str, cause: str | None) -> None:
        if cause is None:
            if self._faults.pop(part, None):
                log.info("pool.fit", part=part)
            return
        if part not in self._faults:
            log.warning("pool.unfit", part=part, cause=cause)
        self._faults[part] = cause
