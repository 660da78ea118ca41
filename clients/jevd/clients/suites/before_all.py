"""`before_all`: run for the first test that needs it, and remembered for the others. Its sign-in stays in memory."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from jevd.clients.reports.outcomes import Outcome, Result
from jevd.clients.suites.placed import SuiteTest
from jevd.clients.suites.retrying import IN_DOUBT

SignIn = dict[str, Any]


@dataclass
class _State:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    sign_in: SignIn | None = field(default=None, repr=False)
    failures: list[Outcome] = field(default_factory=list)


class BeforeAll:
    def __init__(self, retries: int = 0) -> None:
        self._retries = retries
        self._by_suite: dict[Path, _State] = defaultdict(_State)

    def forget(self) -> None:
        """As when the back end is reset, and its sessions with it."""
        self._by_suite.clear()

    async def then(
        self,
        test: SuiteTest,
        set_up: Callable[[], Awaitable[tuple[Result, SignIn | None]]],
        run: Callable[[SignIn], Awaitable[Result]],
    ) -> Result:
        """Runs the test from the sign-in. If there is none, the test ends as `before_all` did."""
        state, own = self._by_suite[test.settings_path], None
        async with state.turn:
            is_in_doubt = any(each.reason == IN_DOUBT for each in state.failures)
            if state.sign_in is None and (is_in_doubt or len(state.failures) > self._retries):
                advice = f"`before_all` did not pass, so this test was not run. See {state.failures[0].place}."
                return Result(replace(_as_of(test, state.failures[0]), advice=advice, message=advice, **_UNSPENT))
            if state.sign_in is None:
                own, state.sign_in = await set_up()
                if state.sign_in is None:
                    state.failures.append(own.outcome)
                    return replace(own, outcome=_as_of(test, own.outcome))
        result = await run(state.sign_in)
        if own is not None:
            outcome = result.outcome
            outcome.add_spending(own.outcome)
            outcome.healed[:0] = (f"before_all, {each}" for each in own.outcome.healed)
            outcome.warnings += [f"In `before_all`: {each}" for each in own.outcome.warnings]
            outcome.recorded_before_all = own.outcome.file if own.outcome.recording == "written" else None
        return result


_UNSPENT: dict[str, Any] = {"run": None, "ms": 0, "steps": 0, "tokens": 0, "unpriced_tokens": 0, "cost": 0}


def _as_of(test: SuiteTest, failure: Outcome) -> Outcome:
    lines: dict[str, Any] = {} if test.path == test.settings_path else {"goal_line": None, "failure_line": None}
    return replace(
        failure,
        file=test.file,
        suite=test.suite_name,
        name=test.name,
        line=test.line,
        tags=test.tags,
        advice=f"In `before_all`: {failure.advice}",
        message=f"In `before_all` at {failure.place}: {failure.message}",
        warnings=list(failure.warnings),
        **lines,
    )
