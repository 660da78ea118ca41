"""The step loop: observe, decide, gate, act, settle, until the goal is finished."""

import random
from contextlib import suppress
from dataclasses import dataclass, field, replace

import anyio
import structlog

from jevd.daemon.core.decision import Decision, Question, Taken
from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.goal import Goal
from jevd.daemon.core.operations import LOOKS
from jevd.daemon.core.options import Rules
from jevd.daemon.core.screen import Screen
from jevd.daemon.core.stalls import lack_of_progress
from jevd.daemon.deciders.decider import Decider
from jevd.daemon.deciders.replay import ReplayDecider
from jevd.daemon.runs.actions import Actions, rebind
from jevd.daemon.runs.approval import Approval, Pick, Timed
from jevd.daemon.runs.checks import Checker
from jevd.daemon.runs.questions import Questions
from jevd.daemon.runs.run import Run, Stopwatch
from jevd.daemon.targets.target import Restarted
from jevd.daemon.tasks import background
from jevd.protocol.events import StepObserved, StepStale
from jevd.protocol.screen import Text

log = structlog.get_logger()

_STALE_IN_A_ROW = 30
_STILL_SECONDS = 0.04


@dataclass
class EarlyDecision:
    """One that was asked for while the screen settled."""

    question: Question | None = None
    timed: Timed | None = None
    is_too_late: bool = False
    done: anyio.Event = field(default_factory=anyio.Event)


class StepLoop:
    """Takes the clauses in hand through their steps."""

    def __init__(
        self, run: Run, goal: Goal, decider: Decider, rules: Rules, checker: Checker | None, pause_seconds: float
    ) -> None:
        self._run = run
        self._connection = run.plan.goals[run.state.index].connection
        self._history = run.state.histories.setdefault(run.state.index, [])
        self._checker = checker
        self._questions = Questions(run, goal, rules)
        self._approval = Approval(run, decider, pause_seconds)
        self._actions = Actions(run, self._connection, self._history)
        self._stale_in_a_row = 0

    async def pursue(self) -> Decision:
        """Returns the decision to finish."""
        run = self._run
        question, timed = await self._observe(), None
        while True:
            structlog.contextvars.bind_contextvars(step=run.step)
            clock, paused_ms = Stopwatch(), run.paused_ms
            if timed is None:
                with run.timing("model"):
                    timed = await self._approval.ask(question)
            pick = await self._approval.approve(question, timed)
            if pick.option.operation == "finish":
                run.step, run.pending_option = run.step + 1, None
                run.hand_on()
                return pick.decision
            pick = await self._questions.with_written_text(pick, question)
            if self._checker is not None:
                await self._checker.before_action()
            if self._checker is not None and pick.gated.tier == "submit":
                await self._checker.before_submit(self._history)
            if changed_question := await self._carry_out(pick, question):
                question, timed = changed_question, None
                continue
            log.info("step", option=pick.option.key, by=pick.decision.by, confidence=round(pick.decision.confidence, 2))
            question, timed = await self._settle(question)
            run.latencies.step.append(clock.ms - (run.paused_ms - paused_ms))
            if why := lack_of_progress(self._history):
                raise RunEnded("stopped", "no_progress", f"{why} See the options with `jevd look`, or split the goal.")

    async def _carry_out(self, pick: Pick, question: Question) -> Question | None:
        """Acts, rebinding while the same option is still there. If it is not, returns what to ask instead."""
        run, screen = self._run, question.screen
        while stale := await self._actions.act(pick, screen):
            run.spent.stale += 1
            await anyio.sleep(random.uniform(0, 0.01 * self._stale_in_a_row))  # out of step with what keeps moving
            self._stale_in_a_row += 1
            now = (await self._questions.view(await run.observe(self._connection), self._history)).question
            rebound = rebind(pick, screen, now.options, now.screen)
            cause = run.redact(stale.cause)
            run.emit(StepStale(step=run.step, option=pick.option.key, cause=cause, rebound=rebound is not None))
            if self._stale_in_a_row >= _STALE_IN_A_ROW:
                advice = f"The screen changed under {_STALE_IN_A_ROW} tries in a row ({cause}). Nothing was sent."
                raise RunEnded("stopped", "stale", advice)
            if rebound is None:
                run.pending_option = None
                await run.settle(self._connection)
                return await self._observe()
            pick, screen = rebound, now.screen
        self._stale_in_a_row = 0
        run.step += not self._history[-1].certain
        return None

    async def _settle(self, asked: Question) -> tuple[Question, Timed | None]:
        """The next question, and its answer if that was had while the screen settled."""
        early = EarlyDecision()
        async with background() as tasks:
            if self._approval.decider.asks_model(asked) and self._history[-1].tier != "scroll":
                tasks.start_soon(self._decide_early, asked.screen, early)
            await self._run.settle(self._connection)
            early.is_too_late = True
            question = await self._observe(after_action=True)
            if early.question is None or not _asks_the_same(early.question, question):
                return question, None
            with self._run.timing("model"):
                await early.done.wait()
            return question, early.timed

    async def _decide_early(self, before: Screen, early: EarlyDecision) -> None:
        """Waits for a new screen that holds still, as a decision about one that is still changing is wasted."""
        last = before
        with suppress(RunEnded, Restarted):  # the loop meets the same fault itself
            while True:
                await anyio.sleep(_STILL_SECONDS)
                screen = await self._run.look(self._connection)
                if not screen.busy and before.fingerprint != screen.fingerprint == last.fingerprint:
                    break
                last = screen
            self._run.redact.note(screen)
            question = (await self._questions.view(screen, self._history)).question
            if not early.is_too_late:
                early.question = question
                early.timed = await self._approval.ask(question)
        early.done.set()

    async def _observe(self, *, after_action: bool = False) -> Question:
        run, clock = self._run, Stopwatch()
        screen = await run.observe(self._connection)
        last: Taken | None = self._history[-1] if after_action else None
        if last is not None:
            last = self._history[-1] = replace(last, changed=screen.fingerprint != last.screen.fingerprint)
        if after_action and screen.wrote:
            self._count_as_a_submit()
        if after_action and run.lease is not None and not run.state.has_submitted:
            run.lease.sent_no_submit()
        if self._checker is not None:
            if last and screen.echoes and not screen.wrote and len(self._history) > 1:
                echoed = replace(last.screen, texts=(*last.screen.texts, *map(Text, screen.echoes)))
                self._checker.see(echoed, self._history[-2])
            self._checker.see(screen, self._history[-1] if after_action else None)
        view = await self._questions.view(screen, self._history)
        ms, wants_screenshot = clock.ms, self._wants_screenshot(view.question)
        run.emit(
            StepObserved(
                step=run.step,
                url=screen.url and run.redact.url(screen.url),
                title=run.redact(screen.title),
                controls=len(screen.controls),
                options=len(view.options),
                left_out=len(view.left_out),
                view=view.screen,
                changed=last.changed if last else None,
                screenshot=await run.screenshot(self._connection, screen) if wants_screenshot else None,
                viewport=screen.viewport,
                ms=ms,
            )
        )
        run.require_unbroken()
        run.offered = len(view.options)
        return view.question

    def _count_as_a_submit(self) -> None:
        """The last action sent a write, whatever its label says. A wait is no action of the app's."""
        sent = (number for number, each in reversed(list(enumerate(self._history))) if each.option.operation != "wait")
        number = next(sent, None)
        if number is not None and self._history[number].option.operation not in LOOKS:
            self._history[number] = replace(self._history[number], tier="submit")
            self._run.state.writes.add(self._history[number].option.meaning)
            self._run.state.has_submitted = True

    def _wants_screenshot(self, question: Question) -> bool:
        """A replay that still fits is not slowed by them."""
        wanted, decider = self._run.plan.request.screenshots, self._approval.decider
        if wanted == "auto":
            return not (isinstance(decider, ReplayDecider) and decider.replays(question))
        return wanted == "all"


def _asks_the_same(one: Question, other: Question) -> bool:
    def essence(question: Question) -> object:
        return (question.screen.fingerprint, [(each.key, each.meaning) for each in question.options])

    return essence(one) == essence(other)
