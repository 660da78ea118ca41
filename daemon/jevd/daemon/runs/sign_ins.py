"""The sign-in that a run starts from, or ends with. It is a secret, so it stays in memory and out of the journal."""

from typing import Any

import anyio

from jevd.daemon.runs.run import Run
from jevd.protocol.errors import WrongState

_KEPT_SECONDS = 60


class SignIns:
    def __init__(self) -> None:
        self._by_run: dict[str, tuple[dict[str, Any], float]] = {}

    async def keep(self, run: Run) -> None:
        """That of its own pages. A lasting target stays signed in by itself."""
        if not run.plan.request.gives_sign_in:
            return
        states = [await target.sign_in_state() for each, target in run.targets.items() if not each.is_lasting]
        state = {part: [item for each in states for item in each.get(part, ())] for part in ("cookies", "origins")}
        self._by_run[run.id] = state, anyio.current_time() + _KEPT_SECONDS

    def take(self, run: str) -> dict[str, Any]:
        if run not in self._by_run:
            raise WrongState(
                f"No sign-in is kept for {run[:40]}. A run with `gives_sign_in` gives it once, as it ends."
            )
        return self._by_run.pop(run)[0]

    def forget_old(self) -> None:
        self._by_run = {run: kept for run, kept in self._by_run.items() if kept[1] > anyio.current_time()}
