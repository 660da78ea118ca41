"""Tries a test again. What a retry finds never hides what the first try found."""

from collections.abc import Awaitable, Callable

from jevd.clients.reports.outcomes import Outcome, Result

# Another try would end the same way.
_SETTLED = ("invalid_test", "not_run", "daemon_lost", "unbound_step", "recording_missing", "goal_changed")
IN_DOUBT = "interrupted"  # another try might repeat a write


async def with_retries(attempt: Callable[[bool], Awaitable[Result]], retries: int) -> Result:
    """`attempt` is told whether it is the first. The result is that of the first, with its verdict or as `flaky`."""
    first = last = await attempt(True)
    outcome = first.outcome
    while outcome.attempts <= retries and _may_go_otherwise(last.outcome):
        last = await attempt(False)
        outcome.attempts += last.outcome.run is not None
        outcome.add_spending(last.outcome)
        outcome.warnings += [each for each in last.outcome.warnings if each not in outcome.warnings]
        if last.outcome.run is None and last.outcome.verdict != "cancelled":
            break
    if last is not first and last.outcome.reason == IN_DOUBT:
        outcome.warnings.append(f"Try {outcome.attempts} was interrupted. {last.outcome.advice}")
    if last is not first and last.outcome.verdict in ("passed", "cancelled"):
        outcome.message = f"The first try was {outcome.verdict} ({outcome.reason}). {outcome.message}"
        outcome.verdict = "flaky" if last.outcome.verdict == "passed" else "cancelled"
    return first


def _may_go_otherwise(outcome: Outcome) -> bool:
    return outcome.verdict in ("failed", "error", "stopped", "drifted") and outcome.reason not in (*_SETTLED, IN_DOUBT)
