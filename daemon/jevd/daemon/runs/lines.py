"""The lines of a Gherkin scenario: each is carried out as its keyword asks, or the run stops at it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from jevd.daemon.core.decision import Decision, Taken
from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.goal import Goal
from jevd.daemon.core.operations import LOOKS
from jevd.daemon.core.recording.stored import stored_for
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.language.commands import Clause, Verify
from jevd.daemon.language.scenarios import first_unfit, needs_an_action
from jevd.daemon.language.text import shorten
from jevd.daemon.runs.plan import Plan
from jevd.daemon.runs.run import Run
from jevd.daemon.runs.sight import Sight
from jevd.protocol.events import LineStarted


def shown_lines(plan: Plan, goal: Goal) -> list[str]:
    """As the user wrote them. Each stays one line, whatever its values hold."""
    redact = Redactor(plan.inputs.secrets)
    return [" ".join(redact(plan.inputs.shown(each)).splitlines()) for each in goal.scenario.written]


def announce(run: Run, line: int) -> None:
    run.emit(LineStarted(goal=run.state.index + 1, line=line, step=run.step))


def first_unfit_line(run: Run, index: int) -> tuple[int, str] | None:
    goal, recording = run.plan.goals[index].do, run.plan.request.recording
    if goal is None or not goal.scenario.keywords:
        return None
    has_model = run.plan.deciders.decider.name != "local" or bool(recording and stored_for(goal, recording))
    return first_unfit(goal.parsed, goal.scenario, has_model=has_model)


def unbound(run: Run, line: int, why: str) -> RunEnded:
    said = shorten(shown_lines(run.plan, run.goal(run.state.index))[line - 1], 200)
    return RunEnded("stopped", "unbound_step", f"The step `{said}` {why}. Reword it, or bind it to a group of steps.")


@contextmanager
def stopping_at_a_false_given(run: Run, clause: Clause) -> Iterator[None]:
    """A Given sets the scene, so one that is not so says nothing about the app."""
    try:
        yield
    except RunEnded as ended:
        is_given = run.goal(run.state.index).scenario.keyword_of(clause) == "given"
        if is_given and ended.reason in ("check_failed", "not_found"):
            raise unbound(run, clause.line, "is not so on this screen, and does not say how to make it so") from None
        raise


def require_something_gone(run: Run, clause: Clause, sight: Sight) -> None:
    """ "There should be no changes" holds on any screen, as these words were never a text of the app."""
    command = clause.command
    is_unquoted_absence = isinstance(command, Verify) and command.check.no_text and command.check.any_case
    if clause.line and isinstance(command, Verify) and is_unquoted_absence and not sight.was_ever_false(command):
        raise unbound(run, clause.line, "names no text that a screen has shown (if it is the very text, quote it)")


def require_taken(run: Run, clauses: Sequence[Clause], finish: Decision, steps: Sequence[Taken]) -> None:
    """A model may call a step done that it has not begun."""
    is_idle = all(each.option.operation in LOOKS for each in steps)
    if clauses[0].line and finish.by in ("jev", "llm") and is_idle and needs_an_action(clauses):
        raise unbound(run, clauses[0].line, "was called done by the model, with no action taken")
