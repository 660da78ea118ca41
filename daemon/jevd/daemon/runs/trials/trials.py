"""What a trial adds to a run, and what the daemon keeps of a sound run until its faults have been planted."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Protocol, cast

import msgspec

from jevd.daemon.core.data_checks import map_strings
from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.limits import MEGABYTE
from jevd.daemon.runs.backend import Backend
from jevd.daemon.runs.data import data_of
from jevd.daemon.runs.trials.advice import Evidence, given_by, remedy, sentence_of
from jevd.daemon.runs.trials.faults import Step, faults_in, signature
from jevd.daemon.runs.trials.targets import FaultyTarget, Noted, NotingTarget, Planting
from jevd.daemon.targets.target import Restarted, Target, Unreadable
from jevd.protocol.checks import Check
from jevd.protocol.errors import InvalidParams
from jevd.protocol.events import Fault, RunFinished
from jevd.protocol.placeholders import names_in
from jevd.protocol.requests import Trial

if TYPE_CHECKING:
    from jevd.daemon.runs.run import Run

_MOST_RUNS = 256
_MOST_BYTES = 64 * MEGABYTE


class Trying(Protocol):
    def wrap(self, target: Target, run: "Run") -> Target: ...

    async def conclude(self, run: "Run", finished: RunFinished) -> None: ...


class Trials:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._plantings: dict[str, Sequence[Planting]] = {}  # by sound run, the least recently used first

    def begin(self, trial: Trial) -> Trying:
        if trial.sound_run is None or trial.fault is None:
            return _Sound(self, self._backend)
        if (plantings := self._plantings.pop(trial.sound_run, None)) is None:
            raise InvalidParams(f"The faults of {trial.sound_run[:40]} are not kept. Submit the sound run again.")
        self._plantings[trial.sound_run] = plantings
        if trial.fault > len(plantings):
            raise InvalidParams(f"{trial.sound_run} has no fault {trial.fault}: its last is {len(plantings)}.")
        return _Faulty(plantings[trial.fault - 1])

    def keep(self, run: str, plantings: Sequence[Planting]) -> None:
        def size() -> int:
            kept = (each for plantings in self._plantings.values() for each in plantings if each.kind == "lost_write")
            return sum(len(answer.body) for each in kept for _, answer in each.effects.answers)

        self._plantings[run] = plantings
        while len(self._plantings) > _MOST_RUNS or (len(self._plantings) > 1 and size() > _MOST_BYTES):
            del self._plantings[next(iter(self._plantings))]


class _Faulty:
    def __init__(self, planting: Planting) -> None:
        self._planting = planting
        self._targets: list[FaultyTarget] = []

    def wrap(self, target: Target, run: "Run") -> Target:
        self._targets.append(FaultyTarget(target, run, self._planting))
        return cast(Target, self._targets[-1])

    async def conclude(self, run: "Run", finished: RunFinished) -> None:
        finished.planted, finished.recording = any(each.is_planted for each in self._targets), None


class _Sound:
    def __init__(self, trials: Trials, backend: Backend) -> None:
        self._trials = trials
        self._backend = backend
        self._notes: dict[tuple[int, int], Noted] = {}

    def wrap(self, target: Target, run: "Run") -> Target:
        return cast(Target, NotingTarget(target, run, self._notes))

    async def conclude(self, run: "Run", finished: RunFinished) -> None:
        if finished.verdict != "passed":
            return
        inputs, found = run.inputs, list(faults_in(self._steps(run), run.inputs))
        altering = [step for kind, step in found if kind == "altered_value"]
        last = run.plan.goals[run.plan.own[-1]].connection
        screen = cast(NotingTarget, run.targets[last]).last_screen
        evidence = Evidence(inputs, screen, await self._replies(run), can_reload=last.driver.kind == "browser")
        finished.faults, plantings = [], []
        for number, (kind, step) in enumerate(found, 1):
            advice, check = remedy(kind, step, altering, evidence)
            given = given_by(step) if kind == "altered_value" else None
            names = [name for name, value in inputs.values.items() if value == given]
            names += names_in(step.taken.option.text or "") if given else ()
            finished.faults.append(
                Fault(
                    number=number,
                    kind=kind,
                    goal=step.goal + 1,
                    step=step.number,
                    sentence=run.redact(sentence_of(kind, step)),
                    names=[run.redact(each) for each in dict.fromkeys([step.name, *names]) if each],
                    advice=advice,
                    check=check and msgspec.convert(map_strings(msgspec.to_builtins(check), run.redact), Check),
                )
            )
            where = signature(step.goal, step.action, step.before, inputs)
            plantings.append(Planting(kind, where, step.effects, dict(inputs.values)))
        self._trials.keep(run.id, plantings)

    def _steps(self, run: "Run") -> list[Step]:
        return [
            Step(goal, noted.step, noted.action, taken, history[:place], noted.effects)
            for goal, history in sorted(run.state.histories.items())
            for place, taken in enumerate(history)
            if (noted := self._notes.get((goal, place))) and noted.action.operation == taken.option.operation
        ]

    async def _replies(self, run: "Run") -> list[tuple[Check, Any]]:
        sources = {
            (check.kind, check.subject): (check, goal.connection)
            for goal in run.plan.goals
            for check in goal.expect
            if check.kind in ("http", "state")
        }
        replies = []
        for check, connection in sources.values():
            with suppress(Unreadable, RunEnded, Restarted):  # advice is not worth a verdict
                replies.append((check, await data_of(run, connection, self._backend, check)))
        return replies
