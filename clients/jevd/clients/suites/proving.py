"""Shows that tests can fail: replays each one soundly, then once with each fault that the daemon can plant in it."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from fnmatch import fnmatchcase
from subprocess import DEVNULL, PIPE, STDOUT
from typing import Any

from msgspec.structs import replace

from jevd.clients.reports.outcomes import Outcome, Result, Tried, not_run
from jevd.clients.suites.executor import Executor
from jevd.clients.suites.preparing import Options, Prepared
from jevd.clients.suites.remedies import remedy
from jevd.clients.suites.running import Batch, OnEvent
from jevd.clients.suites.suite import SuiteTest
from jevd.clients.terminal import counted, printable
from jevd.protocol.events import Fault, RunFinished, read_event
from jevd.protocol.reasons import Reason
from jevd.protocol.requests import Trial

OnFault = Callable[[SuiteTest, Tried, int, int], None]

_WAITS = ("wait", "search")
_REPEAT = "Put {unique} into its values, or give `jevd prove` a --reset command."


class Proofs(Batch):
    """`options` are those of a frozen replay, so no model is asked and no lock file is written."""

    def __init__(
        self,
        tests: Sequence[SuiteTest],
        options: Options,
        environment: Mapping[str, str],
        on_fault: OnFault,
        reset: str | None = None,
    ) -> None:
        super().__init__(tests, options, environment)
        self._on_fault = on_fault
        self._reset = reset

    async def result_of(self, client: Executor, prepared: Prepared, on_event: OnEvent) -> Result:
        sound = await self._replay(client, prepared, on_event, trial=Trial())
        if sound.outcome.verdict != "passed":
            if sound.outcome.recording and sound.outcome.verdict in ("failed", "drifted", "unverified"):
                sound.outcome.warnings.append(f"It must first pass with no fault. Can it pass only once? {_REPEAT}")
            sound.outcome.recording = None
            return sound
        proof = _Proof(prepared.test, sound)
        # A check that is going to hold does so about as soon as it did in the sound run.
        await self._plant_each(client, prepared, proof, patience=_longest_wait(sound) * 1.5 + 0.2)
        if proof.is_doubtful:
            await self._plant_each(client, prepared, proof, patience=None)
        return proof.result()

    async def _plant_each(self, client: Executor, prepared: Prepared, proof: "_Proof", patience: float | None) -> None:
        test, faults = prepared.test, _finished(proof.sound).faults
        proof.tried, proof.is_doubtful = [], False
        for fault in faults:
            result = None
            if not _is_unchecked(fault, test):
                trial = Trial(sound_run=proof.sound.outcome.run, fault=fault.number, patience=patience)
                name = f"{test.name} (planted: {fault.sentence})"
                result = await self._replay(client, prepared, _unheard, trial=trial, name=name)
                if _is_broken_off(result):
                    proof.broken_off = result
                    return
            self._on_fault(test, proof.add(fault, result), fault.number, len(faults))
        if proof.with_fate("missed") or not any(each.run for each in proof.tried):
            return
        # A test that can pass only once is red with every fault, and has noticed none.
        again = await self._replay(client, prepared, _unheard)
        proof.spent_ms += again.outcome.ms
        if _is_broken_off(again):
            proof.broken_off = again
        elif again.outcome.verdict != "passed":
            proof.not_repeated = again
        else:
            proof.is_doubtful = patience is not None and _longest_wait(again) > patience

    async def _replay(self, client: Executor, prepared: Prepared, on_event: OnEvent, **fields: Any) -> Result:
        if self._reset is not None and not self._is_interrupted:
            shell = await asyncio.create_subprocess_shell(self._reset, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT)
            said, _ = await shell.communicate()
            self._before_all.forget()
            if shell.returncode and not self._is_interrupted:
                advice = f"The --reset command exited with {shell.returncode}. {said.decode(errors='replace')[-500:]}"
                return Result(not_run(prepared.test, "error", "invalid_test", advice.strip()))
        return await self.run_one(client, prepared, on_event, **fields)


class _Proof:
    def __init__(self, test: SuiteTest, sound: Result) -> None:
        self.test = test
        self.sound = sound
        self.tried: list[Tried] = []
        self.spent_ms = sound.outcome.ms
        self.broken_off: Result | None = None
        self.not_repeated: Result | None = None
        self.is_doubtful = False  # the app can be slower than the faults were given time for
        self._first_of: dict[str, Result] = {}

    def with_fate(self, fate: str) -> list[Tried]:
        return [each for each in self.tried if each.fate == fate]

    def add(self, fault: Fault, result: Result | None) -> Tried:
        starts = (each for each in self.sound.events if each["type"] == "line.started" and each["goal"] == fault.goal)
        step = max((each["line"] for each in starts if each["step"] <= fault.step), default=None)
        line = self.test.goals[fault.goal - 1].line_of(step)
        tried = Tried(kind=fault.kind, sentence=fault.sentence, line=line, fate="unchecked")
        if result is not None:
            outcome = result.outcome
            tried.run, tried.ms, tried.fate, tried.detail = outcome.run, outcome.ms, "caught", outcome.advice or ""
            if not _finished(result).planted:
                tried.fate, tried.detail = "not_planted", outcome.advice or "This time the run did without that step."
            elif outcome.verdict == "passed":
                tried.fate, tried.detail = "missed", remedy(fault, self.test)
            self.spent_ms += outcome.ms
            self._first_of.setdefault(tried.fate, result)
        self.tried.append(tried)
        return tried

    def result(self) -> Result:
        """With the events of the run that shows best what is wrong."""
        missed, unplanted = self.with_fate("missed"), self.with_fate("not_planted")
        if self.broken_off is not None:
            shown = self.broken_off
        elif missed:
            advice = (
                f"It still passes with {len(missed)} of {counted(len(self.tried), 'fault')}. "
                "Add a check for each, or list what does not matter under `unchecked`."
            )
            shown = _refused(self._first_of["missed"], "fault_missed", advice, missed + unplanted)
        elif self.not_repeated is not None:
            advice = f"It passed once and not again, so its failing with a fault shows nothing. {_REPEAT}"
            shown = _refused(self.not_repeated, "not_repeatable", advice, [])
            shown.outcome.message += f"\n{self.not_repeated.outcome.message}"
        elif unplanted:
            advice = f"{counted(len(unplanted), 'fault')} could not be planted. Run it again, or see `unchecked`."
            shown = _refused(self._first_of["not_planted"], "fault_not_planted", advice, unplanted)
        else:
            shown = self.sound
            shown.outcome.warnings += self._gaps()
        shown.outcome.faults, shown.outcome.ms, shown.outcome.recording = self.tried, self.spent_ms, None
        return shown

    def _gaps(self) -> list[str]:
        kinds = {each.kind for each in self.with_fate("caught")}
        if not kinds:
            return [
                "No fault was planted: apart from signing in and `unchecked`, it gives no value and submits nothing."
            ]
        reads_back = any(each.after_reload or not each.on_screen for at in self.test.goals for each in at.goal.expect)
        if kinds == {"withheld_submit"} and not reads_back:
            return ["jevd saw no write that it could lose, so a false message of success may still pass this test."]
        return []


def _refused(shown: Result, reason: Reason, advice: str, faults: Sequence[Tried]) -> Result:
    lines = [advice]
    for each in faults:
        lines += [f"line {each.line}: {each.sentence}", *(f"  {text}" for text in each.detail.split("\n"))]
    outcome: Outcome = replace(
        shown.outcome,
        verdict="failed",
        reason=reason,
        advice=advice,
        message="\n".join(map(printable, lines)),
        failure_line=faults[0].line if faults else shown.outcome.failure_line,
        step=None if faults else shown.outcome.step,
    )
    return replace(shown, outcome=outcome)


def _is_unchecked(fault: Fault, test: SuiteTest) -> bool:
    patterns = [
        each.strip("{} ").casefold().replace("[", "[[]").replace("?", "[?]") for each in test.settings.unchecked
    ]
    return any(fnmatchcase(name.casefold().rstrip(":*： "), each) for name in fault.names for each in patterns)


def _is_broken_off(result: Result) -> bool:
    """Such a run says nothing about the test. A count that is gone with its record does."""
    return result.outcome.verdict in ("error", "cancelled") and result.outcome.reason != "check_unreadable"


def _finished(result: Result) -> RunFinished:
    finished = read_event(result.events[-1])
    assert isinstance(finished, RunFinished)
    return finished


def _longest_wait(result: Result) -> float:
    """In seconds, for a check or a control."""
    waits = (each for each in result.events if each["type"] == "check.evaluated" or each.get("operation") in _WAITS)
    return max((float(each.get("ms", 0)) for each in waits), default=0) / 1000


def _unheard(_test: SuiteTest, _fields: dict[str, Any]) -> None:
    pass
