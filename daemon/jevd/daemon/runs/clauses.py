"""The clauses that code carries out under every decider: a check, a value to remember, and a condition."""

from jevd.daemon.core.checks import ScreenReader
from jevd.daemon.core.ending import RunEnded
from jevd.daemon.language import commands as to
from jevd.daemon.language.commands import Clause
from jevd.daemon.language.text import shorten, squeeze
from jevd.daemon.runs.checks import Checker, Watched, failure
from jevd.daemon.runs.run import Run
from jevd.protocol.events import CheckEvaluated, ValueRemembered

_CONDITION_SECONDS = 1  # for what comes a moment after the screen has settled


async def verify(run: Run, checker: Checker, watched: Watched) -> CheckEvaluated:
    (event,) = await checker.verify_now([watched], watched.verify.seconds)
    event.goal, event.step = run.state.index + 1, run.step
    if watched.reading.is_unclear or (not event.holds and watched.verify.may_be_an_aim and not watched.closes):
        how = "to set it, or to check it. Say `tick …` or `set …`, or `verify that …`"
        why = f"which is meant: {event.actual}. Name it" if watched.reading.is_unclear else f"whether {how}"
        raise RunEnded("stopped", "ambiguous", f"`{event.said}` does not say {why}.")
    if lacks := watched.reading.lacks or (watched.verify.may_only_describe and not event.holds and event.check.subject):
        why = f'the screen has no "{lacks}". If that is its very name, put it in quotes'
        raise RunEnded("stopped", "not_found", f"`{event.said}` cannot be checked: {why}.")
    run.emit(event)
    if not event.holds:
        raise failure(run, event)
    return event


async def is_met(run: Run, checker: Checker, condition: to.Verify) -> bool:
    watched = Watched(condition, is_condition=True)
    await checker.verify_now([watched], 0 if condition.check.negated or condition.check.no_text else _CONDITION_SECONDS)
    return watched.reading.holds


async def remember(run: Run, checker: Checker, clause: Clause, command: to.Remember) -> None:
    found: list[str] = []
    async for screen in checker.screens(run.plan.check_seconds):
        values = ScreenReader(screen, run.inputs, run.redact).value_for(command.source)
        if any(not isinstance(each, str) and each.secret for each in values):
            raise RunEnded(
                "stopped", "not_offered", f"`{said(run, clause)}` names a password, which is never remembered."
            )
        found = list(dict.fromkeys(squeeze(each if isinstance(each, str) else each.value or "") for each in values))
        if any(found):
            break
    if len(found) != 1 or not found[0]:
        shown = ", ".join(f'"{shorten(each, 60)}"' for each in found[:4])
        why = f"several values fit: {shown}. Say in which row" if len(found) > 1 else "the screen has no such value"
        raise RunEnded(
            "stopped", "ambiguous" if len(found) > 1 else "not_found", f"Stopped at `{said(run, clause)}`: {why}."
        )
    run.state.remembered[command.name] = found[0]
    value, goal = run.redact(found[0]), run.state.index + 1
    run.emit(ValueRemembered(goal=goal, step=run.step, name=command.name, value=value, said=said(run, clause)))


def said(run: Run, clause: Clause) -> str:
    return run.plan.inputs.shown(clause.written)
