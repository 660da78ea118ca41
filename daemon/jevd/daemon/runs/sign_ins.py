"""The sign-in that a run starts from, or ends with. It is a secret, so it stays in memory and out of the journal."""

import re
from typing import Any

import anyio

from jevd.daemon.runs.run import Run
from jevd.protocol.errors import WrongState

_KEPT_SECONDS = 60
_TOKEN = re.compile(r"[\w+/=%.~-]{16,}", re.ASCII)
_CREDENTIAL = re.compile("auth|token|jwt|session|secret|credential", re.IGNORECASE)
_MOST_CREDENTIALS = 50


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


def credentials_in(state: dict[str, Any] | None) -> dict[str, str]:
    """What looks like a token in a cookie, or in storage that speaks of one. An app may show it, or a check read it."""
    stored = (item for origin in _listed(state, "origins") for item in _listed(origin, "localStorage"))
    items = [*_listed(state, "cookies"), *(each for each in stored if _CREDENTIAL.search(str(list(each.values()))))]
    tokens = (token for each in items for token in _TOKEN.findall(str(each.get("value"))) if re.search(r"\d", token))
    return {f"sign_in_{number}": token for number, token in enumerate(list(tokens)[:_MOST_CREDENTIALS], 1)}


def _listed(part: dict[str, Any] | None, name: str) -> list[dict[str, Any]]:
    """The browser refuses a state of another shape, with advice."""
    items = (part or {}).get(name)
    return [each for each in items if isinstance(each, dict)] if isinstance(items, list) else []
