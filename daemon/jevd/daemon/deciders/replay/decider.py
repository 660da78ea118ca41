"""Replays one goal, and heals it through another decider where it no longer fits."""

from dataclasses import replace

from jevd.daemon.core.decision import Decision, Question
from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.operations import EDITS, LOOKS
from jevd.daemon.core.recording.fit import find
from jevd.daemon.core.recording.steps import Replayed
from jevd.daemon.core.recording.stored import stored_for
from jevd.daemon.deciders.decider import Decider
from jevd.daemon.deciders.replay.agreement import held_to_the_goal
from jevd.daemon.deciders.replay.align import is_same_step
from jevd.daemon.deciders.replay.follow import NAME, Broken, commits_of, describe
from jevd.daemon.deciders.replay.limits import refuse_wrong_healing
from jevd.protocol.recording import Recording

_RECORD_AGAIN = "Run the test with `--replay auto`, and commit the lock file that it writes."


class ReplayDecider:
    """With no `fallback` the replay is frozen."""

    name = NAME

    def __init__(self, recording: Recording, fallback: Decider | None) -> None:
        self._recording = recording
        self._fallback = fallback
        self._last: tuple[Question, Replayed | Broken | None] | None = None  # a question is asked several times

    def asks_model(self, question: Question) -> bool:
        return self._fallback is not None and self._fallback.asks_model(question) and not self.replays(question)

    def replays(self, question: Question) -> bool:
        """Whether the recording answers this one."""
        return isinstance(self._answer(question), Replayed)

    async def decide(self, question: Question) -> Decision:
        answer = self._answer(question)
        if answer is None:
            if self._fallback is not None:
                return await self._fallback.decide(question)
            if self._recording.goals:
                raise RunEnded("drifted", "goal_changed", f"This goal is new or was reworded. {_RECORD_AGAIN}")
            raise RunEnded("drifted", "recording_missing", f"This test has no recording. {_RECORD_AGAIN}")
        if isinstance(answer, Replayed):
            return answer
        if self._fallback is None:
            raise RunEnded("drifted", "step_does_not_fit", f"{_trouble(answer, question)} {_RECORD_AGAIN}")
        return await self._heal(self._fallback, answer, question)

    def _answer(self, question: Question) -> Replayed | Broken | None:
        """None for a goal that has no recording."""
        if self._last is None or self._last[0] is not question:
            stored = stored_for(question.goal, self._recording)
            frozen = self._fallback is None
            self._last = question, held_to_the_goal(stored.steps, question, frozen=frozen) if stored else None
        return self._last[1]

    async def _heal(self, fallback: Decider, broken: Broken, question: Question) -> Decision:
        decision = await fallback.decide(question)
        option, step = question.by_key.get(decision.option), broken.step
        if option is None or option.operation in ("wait", "search") or (step is None and option.operation == "finish"):
            return decision
        if option.operation == "give_up":
            return replace(decision, advice=f"{_trouble(broken, question)} {decision.advice or ''}".strip())
        if broken.is_doubt:
            decision = replace(decision, healed=f"picked anew, as {broken.why}")
        if step is None:
            return replace(decision, healed=decision.healed or "a new step at the end of the recording")
        if is_same_step(step, option, decision.text or option.text, question.screen, question.goal):
            has_own_say = decision.commits is not None and step.tier != "submit"
            return decision if has_own_say else replace(decision, commits=commits_of(step))
        if decision.completes is None:
            refuse_wrong_healing(step, option, question)
        still_there = step.role is not None and find(step, question.screen, question.goal.inputs) is not None
        in_its_place = option.operation == step.operation or option.operation not in LOOKS | EDITS
        if step.tier == "submit" and in_its_place and not still_there:
            decision = replace(decision, commits=1)
        recorded = question.goal.inputs.shown(describe(step))
        return replace(decision, healed=decision.healed or f"{'comes before' if still_there else 'was'}: {recorded}")


def _trouble(broken: Broken, question: Question) -> str:
    if broken.step is None:
        return f"The run has left its recording{broken.why and f': {broken.why}'}."
    recorded = question.goal.inputs.shown(describe(broken.step))
    return f"Recorded step {broken.number + 1} ({recorded}) no longer fits: {broken.why}."
