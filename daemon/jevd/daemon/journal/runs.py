"""A run, as its events tell it."""

import msgspec

from jevd.daemon.journal.store import RunBodies
from jevd.protocol.events import GoalStarted, RunFinished, RunQueued, StepActed, read_event
from jevd.protocol.results import RunInfo

_INTERRUPTED = "The daemon died during this run. Nothing was repeated: look at the app's state, then submit it again."


def run_info(queued: RunQueued, finished: RunFinished | None) -> RunInfo:
    info = RunInfo(
        run=queued.run or "",
        status="queued",
        target=queued.target,
        goals=queued.goals,
        decider=queued.decider,
        submitted=queued.time,
        name=queued.name,
        parent=queued.parent,
    )
    if finished is None:
        return info
    outcome = {name: getattr(finished, name) for name in ("verdict", "reason", "advice", "top")}
    return msgspec.structs.replace(info, status="finished", result=finished, **outcome)


def stored_run(bodies: RunBodies) -> RunInfo:
    queued, finished = bodies
    result = None if finished is None else msgspec.json.decode(finished, type=RunFinished)
    return run_info(msgspec.json.decode(queued, type=RunQueued), result)


def interrupted(bodies: list[bytes]) -> RunFinished:
    """The verdict of a run that a crash cut off after these events."""
    queued = msgspec.json.decode(bodies[0], type=RunQueued)
    events = [read_event(msgspec.json.decode(body)) for body in bodies]
    return RunFinished(
        run=queued.run,
        verdict="error",
        reason="interrupted",
        advice=_INTERRUPTED,
        decider=queued.decider,
        goal=next((event.goal for event in reversed(events) if isinstance(event, GoalStarted)), None),
        steps=sum(isinstance(event, StepActed) for event in events),
    )
