"""Replays one goal, and heals it through another decider where it no longer fits."""

from dataclasses import replace

from jevd.daemon.core.decision import Decision, Question
from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.operations import EDITS, LOOKS
from jevd.daemon.core.option import Option
from jevd.daemon.core.recording.fit import find, label_of, resembles
from jevd.daemon.core.recording.steps import Replayed
from jevd.daemon.core.recording.stored import stored_for
from jevd.daemon.core.words import FILLERS, stem, words
from jevd.daemon.deciders.decider import Decider
from jevd.daemon.deciders.replay.agreement import held_to_the_goal
from jevd.daemon.deciders.replay.align import is_same_step
from jevd.daemon.deciders.replay.follow import NAME, Broken, commits_of, describe
from jevd.protocol.recording import RecordedStep, Recording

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
        if step is None:
            return replace(decision, healed="a new step at the end of the recording")
        if is_same_step(step, option, decision.text or option.text, question.screen, question.goal):
            has_own_say = decision.commits is not None and step.tier != "submit"
            return decision if has_own_say else replace(decision, commits=commits_of(step))
        if decision.completes is None:  # the local decider holds itself to the goal
            _refuse_other_record(step, option, question)
            _refuse_wrong_way(step, option, question)
        still_there = step.role is not None and find(step, question.screen, question.goal.inputs) is not None
        in_its_place = option.operation == step.operation or option.operation not in LOOKS | EDITS
        if step.tier == "submit" and in_its_place and not still_there:
            decision = replace(decision, commits=1)
        recorded = question.goal.inputs.shown(describe(step))
        return replace(decision, healed=f"{'comes before' if still_there else 'was'}: {recorded}")


def _trouble(broken: Broken, question: Question) -> str:
    if broken.step is None:
        return f"The run has left its recording{broken.why and f': {broken.why}'}."
    recorded = question.goal.inputs.shown(describe(broken.step))
    return f"Recorded step {broken.number + 1} ({recorded}) no longer fits: {broken.why}."


def _refuse_other_record(step: RecordedStep, option: Option, question: Question) -> None:
    """Whatever a decider says, the step is not done to a record other than the one that the goal names."""
    control, inputs = option.control, question.goal.inputs
    if control is None or control.role != step.role or option.operation != step.operation:
        return
    in_goal = set(words(inputs.raw(question.goal.template))) - FILLERS
    label = words(inputs.raw(step.label or ""))
    present = {stem(word) for text in (label_of(control), *control.row) for word in words(text)}

    def missing(recorded: tuple[str, ...]) -> list[str]:
        return [word for word in recorded if word in in_goal and stem(word) not in present]

    row = words(inputs.raw(" ".join(step.row)))
    # A dialog may stop naming its record, but must not give another's number.
    names_a_record = any(map(str.isdigit, words(" ".join(control.row)))) if step.zone == "dialog" else control.row
    lost = [word for word in missing(row) if step.zone != "dialog" or word.isdigit()]
    in_other_row = names_a_record and lost and resembles(step, control, inputs)
    # The label itself may be the record's name, as `bob` or `Order 5198` is.
    now = words(label_of(control))
    changed = [(old, new) for old, new in zip(label, now, strict=False) if old != new]
    other_name = (
        len(label) == len(now)
        and len(changed) == 1
        and any(
            missing((old,)) and ((old.isdigit() and new.isdigit()) or (control.row and new.startswith(old)))
            for old, new in changed
        )
    )
    if in_other_row or other_name:
        raise RunEnded(
            "stopped",
            "other_record",
            f"The recording has: {inputs.shown(describe(step))}. That record is not there, and the decider chose "
            f"another ({option.sentence}). Check that the app holds the record that the goal names.",
        )


def _refuse_wrong_way(step: RecordedStep, option: Option, question: Question) -> None:
    """A box that only gained a word or two, and is already as recorded, must not be flipped."""
    control, inputs = option.control, question.goal.inputs
    if control is None or option.operation != "toggle" or step.checked is None or control.checked != step.checked:
        return
    negations = {"not", "no", "never", "don", "without", "disable", "hide", "stop"}
    inverted = negations.intersection(words(label_of(control))) != negations.intersection(words(step.label or ""))
    if resembles(step, control, inputs) and not inverted:
        raise RunEnded(
            "stopped",
            "toggled_back",
            f"The recording turns this {step.role} {'on' if step.checked else 'off'}, as it already is, and the "
            f"decider chose to flip it ({option.sentence}). Say in the goal which way it should be.",
        )
