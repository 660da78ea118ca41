"""From a question to an approved option: the decider, the user, the gate and the referee."""

from dataclasses import dataclass, replace

import anyio

from jevd.daemon.core.decision import Decision, Question
from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.gate import Gated, can_be_undone, floor_of, gate
from jevd.daemon.core.option import Option
from jevd.daemon.core.options import with_text
from jevd.daemon.core.risk import is_unknown, tier_of
from jevd.daemon.core.sharing import with_shared_confidence
from jevd.daemon.core.view import View
from jevd.daemon.deciders.decider import Decider
from jevd.daemon.language.commands import Verify
from jevd.daemon.language.text import shorten
from jevd.daemon.runs.run import Run, Stopwatch
from jevd.daemon.runs.steering import Answer, still_means
from jevd.protocol.events import Ranked, RunPaused, RunResumed, StepDecided, StepRefereed

_TOP = 5


@dataclass(frozen=True)
class Pick:
    option: Option
    decision: Decision
    gated: Gated


@dataclass(frozen=True)
class Timed:
    decision: Decision
    ms: float


class Approval:
    def __init__(self, run: Run, decider: Decider, pause_seconds: float) -> None:
        self._run = run
        self._pause_seconds = pause_seconds
        self.decider = decider

    async def ask(self, question: Question) -> Timed:
        run, clock = self._run, Stopwatch()
        run.spent.require(run.plan.budget, "decisions")
        run.spent.require_for_a_model(run.plan.budget)
        run.spent.decisions += 1
        decision = await self.decider.decide(question)
        run.spent.add(decision.usage)
        if decision.usage.model is not None:
            run.latencies.model.append(clock.ms)
        return Timed(decision, clock.ms)

    async def approve(self, question: Question, timed: Timed) -> Pick:
        """The option to act on, or `finish`. Anything else ends the run."""
        pick = self._announce(question, timed.decision, timed.ms)
        answer = await self._steer(question, pick)
        if answer.option is not None:
            pick = self._announce(question, _users_decision(answer, pick.decision), 0)
        if pick.option.operation == "give_up":
            return self._search_before_giving_up(question, pick)
        if pick.gated.ruling == "referee" and self._run.plan.deciders.referee is not None:
            return await self._referee(question, pick)
        if pick.gated.ruling != "act":
            raise self._unsure(pick)
        return pick

    def _pick(self, question: Question, decision: Decision) -> Pick:
        if decision.option not in question.by_key:
            advice = f"The {decision.by} decider picked an option that was not offered. Nothing was done."
            raise RunEnded("error", "invalid_decision", advice)
        decision = with_shared_confidence(decision, question) if decision.among else decision
        option, plan = with_text(question.by_key[decision.option], decision.text, question), self._run.plan
        if option.key != decision.option:
            chances = {option.key if key == decision.option else key: p for key, p in decision.probabilities.items()}
            decision = replace(decision, option=option.key, probabilities=chances)
        if decision.at is None:
            decision = replace(decision, at=question.goal.span if question.goal.parsed.is_cut else None)
        if option.meaning in self._run.state.writes:
            return Pick(option, decision, gate(decision, "submit", plan.floors))
        screen, risk = question.screen, plan.rules.risk
        tier, unknown = tier_of(option, screen, risk), is_unknown(option, screen, risk)
        gated = gate(decision, tier, plan.floors, is_unknown=unknown, has_checks=self._is_checked(question))
        return Pick(option, decision, gated)

    def _is_checked(self, question: Question) -> bool:
        """Whether a check comes right after the clauses in hand."""
        goal, run = question.goal, self._run
        later = [each for each in goal.parsed.clauses if each.start >= goal.clauses[-1].end] if goal.clauses else []
        return isinstance(later[0].command, Verify) if later else bool(run.plan.goals[run.state.index].expect)

    def _announce(self, question: Question, decision: Decision, ms: float) -> Pick:
        run, pick = self._run, self._pick(question, decision)
        decision = pick.decision
        run.top, run.pending_option = _ranked(question, pick)[:_TOP], decision.option
        if decision.healed is not None:
            run.spent.healed += 1
            run.state.healed.add(run.state.index)
        run.emit(
            StepDecided(
                step=run.step,
                option=decision.option,
                sentence=pick.option.sentence,
                by=decision.by,
                confidence=round(decision.confidence, 4),
                tier=pick.gated.tier,
                floor=pick.gated.floor,
                top=run.top,
                options=run.offered,
                ms=ms,
                bounds=pick.option.control.bounds if pick.option.control else None,
                done=decision.done,
                commits=decision.commits,
                healed=decision.healed and run.redact(decision.healed),
                **vars(decision.usage),
            )
        )
        return pick

    async def _steer(self, question: Question, pick: Pick) -> Answer:
        run, steering = self._run, self._run.steering
        shown, run.state.question = run.state.question, question
        if (option := steering.first_choice) is not None:
            steering.first_choice = None
            self._require_unchanged(option, shown, question)
            return Answer("choose", option)
        if not steering.paused:
            return Answer("resume")
        ranked = {each.option: each for each in _ranked(question, pick)}
        others = [Ranked(each.key, 0, each.sentence) for each in View(question).options if each.key not in ranked]
        listed = [*ranked, *(each.option for each in others)]
        steering.pauses += 1
        pause = RunPaused(
            step=run.step,
            pause=steering.pauses,
            option=pick.option.key,
            confidence=round(pick.decision.confidence, 4),
            tier=pick.gated.tier,
            floor=pick.gated.floor,
            options=[*ranked.values(), *others],
            controls={key: control.id for key in listed if (control := question.by_key[key].control)},
        )
        run.emit(pause)
        with run.clock_stopped(), anyio.move_on_after(self._pause_seconds):
            answer = await steering.hold(pause, question.by_key)
            run.emit(RunResumed(how=answer.how))
            return answer
        advice = f"Nobody answered the pause for {self._pause_seconds:g} s. Continue the run, or submit it again."
        raise RunEnded("stopped", "pause_expired", advice)

    def _require_unchanged(self, key: str, shown: Question | None, now: Question) -> None:
        """The user chose from the screen on which the parent stopped, and that may be minutes old."""
        if key not in now.by_key:
            raise RunEnded("stopped", "option_gone", f"{key[:80]} is not on offer now. Continue with another option.")
        is_submit = tier_of(now.by_key[key], now.screen, self._run.plan.rules.risk) == "submit"
        if shown is not None and key in shown.by_key and not still_means(key, shown, now, is_submit=is_submit):
            advice = f"The row or the form of {key} has changed since it was offered, so it was not done. Choose again."
            raise RunEnded("stopped", "option_gone", advice)

    def _search_before_giving_up(self, question: Question, pick: Pick) -> Pick:
        """A model takes a row that a lazy list has not built for one that does not exist."""
        decision = pick.decision
        tried = {step.option.text for step in question.history if step.option.operation == "search"}
        for option in question.options if decision.usage.model is not None else ():
            if option.operation == "search" and option.text is not None and option.text not in tried:
                return self._announce(question, Decision(option.key, "code", 1), 0)
        errors = ", ".join(f'"{shorten(question.redact(each), 200)}"' for each in question.screen.errors[:3])
        why = f"The app says {errors}." if errors else "See what it was offered with `jevd look`, or reword the goal."
        advice = f"The {decision.by} decider gave up. {why}"
        raise RunEnded("stopped", decision.reason or "gave_up", decision.advice or advice)

    async def _referee(self, question: Question, unsure: Pick) -> Pick:
        run, referee = self._run, self._run.plan.deciders.referee
        assert referee is not None
        run.spent.require_for_a_model(run.plan.budget)
        with run.timing("model") as clock:
            decision = await referee.pick(question, unsure.decision)
        run.spent.add(decision.usage)
        pick = self._pick(question, decision)
        accepted = pick.gated.ruling == "act" and can_be_undone(pick.gated.tier)
        run.emit(
            StepRefereed(
                step=run.step,
                option=decision.option,
                sentence=pick.option.sentence,
                instead_of=unsure.option.key,
                tier=pick.gated.tier,
                accepted=accepted,
                ms=clock.ms,
                model=decision.usage.model,
                tokens=decision.usage.tokens,
                unpriced_tokens=decision.usage.unpriced_tokens,
                cost=decision.usage.cost,
            )
        )
        if not accepted:
            raise self._unsure(unsure)
        run.pending_option = decision.option
        return pick

    def _unsure(self, pick: Pick) -> RunEnded:
        decision, gated = pick.decision, pick.gated
        if gated.ruling == "not_done":
            return RunEnded(
                "stopped",
                "not_done",
                f"The decider picked finish, but its belief that the goal is done is {decision.done or 0:.2f}, under "
                f"{floor_of('done', self._run.plan.floors):.2f}. Say in the goal what shows once it is done.",
            )
        why = decision.advice or "Word the goal more exactly, or continue the run and choose the option yourself."
        return RunEnded(
            "stopped",
            "below_floor",
            f"Confidence in {decision.option} is {decision.confidence:.2f}, under the {gated.tier} floor of "
            f"{gated.floor:.2f}, so it was not done. {why}",
        )


def _ranked(question: Question, pick: Pick) -> list[Ranked]:
    options = question.by_key | {pick.option.key: pick.option}
    probabilities = {pick.option.key: pick.decision.confidence, **pick.decision.probabilities}
    likeliest = sorted(probabilities.items(), key=lambda entry: entry[1], reverse=True)
    return [Ranked(key, round(chance, 4), options[key].sentence) for key, chance in likeliest if key in options]


def _users_decision(answer: Answer, proposed: Decision) -> Decision:
    """One of the decider's own candidates does the step that it was unsure of. Any other choice comes in between."""
    assert answer.option is not None
    is_proposed = answer.option == proposed.option
    does_its_step = is_proposed or bool(proposed.probabilities.get(answer.option))
    return Decision(
        answer.option,
        "user",
        confidence=1,
        done=1 if answer.option == "finish" else None,
        commits=proposed.commits if is_proposed else None,
        text=proposed.text if is_proposed and answer.text is None else answer.text,
        at=proposed.at if does_its_step else None,
        completes=proposed.completes if does_its_step else None,
        advice="You chose to give up." if answer.option == "give_up" else None,
    )
