"""A run's goals, in order, to a verdict; and what a restart of the app does to them."""

from contextlib import AsyncExitStack, suppress
from dataclasses import replace

from jevd.daemon.core.checks import as_verify
from jevd.daemon.core.ending import RunEnded
from jevd.daemon.core.operations import LOOKS
from jevd.daemon.core.recording.steps import Replayed
from jevd.daemon.core.recording.stored import stored_for
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.core.stretches import closing_checks, stretches_of
from jevd.daemon.deciders.decider import Decider
from jevd.daemon.deciders.replay import ReplayDecider, record
from jevd.daemon.language import commands as to
from jevd.daemon.language.commands import Clause
from jevd.daemon.runs import clauses, lines
from jevd.daemon.runs.backend import Backend
from jevd.daemon.runs.checks import Checker, Watch, Watched, failure, shown_check, written_check
from jevd.daemon.runs.connections import TargetHandle
from jevd.daemon.runs.loop import StepLoop
from jevd.daemon.runs.plan import Plan
from jevd.daemon.runs.run import Run
from jevd.daemon.targets.target import Restarted, Target
from jevd.protocol.checks import Check
from jevd.protocol.events import CheckEvaluated, GoalFinished, GoalStarted, StepStale
from jevd.protocol.origins import origin_of
from jevd.protocol.recording import Recording
from jevd.protocol.requests import Goal

_MOST_START_OVERS = 2
_EDITS = (to.Fill, to.Choose, to.SetState)


def shown_goal(plan: Plan, index: int) -> str | None:
    if (goal := plan.goals[index].do) is None:
        return None
    return "\n".join(lines.shown_lines(plan, goal)) or Redactor(plan.inputs.secrets)(plan.inputs.shown(goal.template))


def recording_of(run: Run) -> Recording:
    """A goal that followed its recording keeps it as it is, so that a lock file does not change."""
    before, recorded = run.plan.request.recording, []
    for index in (at for at, each in enumerate(run.plan.goals) if each.do):
        goal, history = run.goal(index), run.state.histories.get(index, [])
        stored = before and stored_for(goal, before)
        followed = all(isinstance(each.decision, Replayed) for each in history) and index not in run.state.healed
        endings = list(run.state.endings.get(index, {}).values())
        recorded.append(stored.as_written if stored and followed else record(goal, history, endings, run.redact))
    return Recording(goals=tuple(recorded))


class Goals:
    """`indexes` are either the run's own goals or those that clean up after them."""

    def __init__(self, run: Run, indexes: range, backend: Backend, pause_seconds: float) -> None:
        self._run = run
        self._indexes = indexes
        self._cleans_up = indexes == run.plan.after
        self._goals = run.plan.goals[: indexes.stop]
        self._plan = run.plan
        self._state = run.state
        self._rules = run.plan.rules
        self._backend = backend
        self._pause_seconds = pause_seconds

    async def reach(self) -> None:
        """Returns if the run has passed, and raises RunEnded if it has not."""
        state, evaluated = self._state, []
        if not self._cleans_up:
            self._require_fit_lines()
        async with AsyncExitStack() as stack:
            await self._connect(stack)
            while unfinished := [index for index in self._indexes if index not in state.finished]:
                state.index = unfinished[0]
                try:
                    evaluated = await self._reach_one()
                except Restarted:
                    if await self._is_proven_after_restart():
                        return
        self._run.require_unbroken()
        if not self._cleans_up:
            self._require_proof(evaluated)

    def _require_fit_lines(self) -> None:
        """Nothing is begun that cannot be finished."""
        for index in self._indexes:
            if unfit := lines.first_unfit_line(self._run, index):
                self._state.index = index
                self._announce_goal()
                lines.announce(self._run, unfit[0])
                raise lines.unbound(self._run, *unfit)

    async def _connect(self, stack: AsyncExitStack) -> None:
        run = self._run
        for connection in self._plan.connections:
            connection.teach(run.redact)
            with run.timing("app") if connection.address.launch is None else run.launching():
                target = run.hold(connection, await self._ready(connection))
            if connection.address.origin is None and connection.driver.kind == "browser":
                # A browser that the user runs has no address of its own: the page that is open stands for it.
                origin = origin_of((await target.observe()).url or "")
                self._rules = replace(self._rules, origins=self._rules.origins | ({origin} if origin else set()))
        for target in run.targets.values():
            await stack.enter_async_context(target.driving(self._rules.origins))

    async def _ready(self, connection: TargetHandle) -> Target:
        request = self._plan.request
        if self._run.queued.parent is not None or self._cleans_up:  # it goes on from the screen that was left
            return await connection.ready()
        return await connection.prepared(request.flutter, restart=request.restart and connection.is_lasting)

    def _announce_goal(self) -> None:
        run, index = self._run, self._state.index
        goal = self._plan.goals[index]
        run.emit(
            GoalStarted(
                goal=index + 1,
                do=shown_goal(self._plan, index),
                target=goal.connection.name,
                expect=[shown_check(check, run) for check in goal.expect],
                attempt=self._state.start_overs + 1,
                template=Goal(
                    do=goal.do.template if goal.do else None,
                    expect=tuple(written_check(check, run) for check in goal.expect),
                ),
            )
        )

    async def _reach_one(self) -> list[CheckEvaluated]:
        run, goal = self._run, self._plan.goals[self._state.index]
        self._announce_goal()
        checker = await self._checker()
        closing, misgiving = await self._follow(checker) if goal.do else ([], None)
        # An error on the screen may be what the checks ask for. With no checks, no later goal may build on it.
        if misgiving and not goal.expect and not self._is_followed_by_assertion():
            raise misgiving
        evaluated = await checker.verify() if checker and goal.expect else []
        if checker and evaluated and all(each.holds for each in evaluated):
            await checker.require_a_screen()
        if checker and self._state.index == len(self._goals) - 1 and all(each.holds for each in evaluated):
            await checker.await_a_held_write()
        self._finish_goal(evaluated)
        if broken := next((each for each in evaluated if not each.holds), None):
            raise failure(run, broken, misgiving.advice if misgiving else "")
        if evaluated:
            self._state.withheld = None
        return [*closing, *evaluated]

    async def _follow(self, checker: Checker | None) -> tuple[list[CheckEvaluated], RunEnded | None]:
        """The goal's clauses. Gives the checks that end it, and what the decider says against its last screen."""
        run, state = self._run, self._state
        connection = self._plan.goals[state.index].connection
        watching = checker if checker and checker.connection is connection else None
        own = Checker(run, Watch(state.index, []), self._backend)
        stretches, history = (
            stretches_of(run.goal(state.index).parsed.clauses),
            state.histories.setdefault(state.index, []),
        )
        closing, misgiving, line = [], None, 0
        while state.stretch < len(stretches):
            stretch = stretches[state.stretch]
            clause, has_begun = stretch.clauses[0], len(history) > state.since
            # An error that came of typing may go with the next field, as within one stretch.
            misgiving = None if clause.line and isinstance(clause.command, _EDITS) else misgiving
            if clause.line != line and not (misgiving and stretch.by_code is None):
                lines.announce(run, line := clause.line)
            if stretch.condition and not has_begun and not await clauses.is_met(run, own, stretch.condition):
                pass
            elif isinstance(command := stretch.by_code, to.Remember):
                await clauses.remember(run, own, clause, command)
            elif command is not None:
                watch = state.watch if state.watch and state.watch.index == state.index else None
                closes = not any(each.by_code is None for each in stretches[state.stretch :])
                watched = (watch and watch.closing.get(command)) or Watched(command, clauses.said(run, clause), closes)
                with lines.stopping_at_a_false_given(run, clause):
                    closing.append(await clauses.verify(run, own, watched))
                lines.require_something_gone(run, clause, own.sight)
                misgiving = None
            elif misgiving:
                raise misgiving
            else:
                goal = replace(run.goal(state.index), stretch=stretch.clauses)
                rules = replace(self._rules, operations=run.targets[connection].operations)
                finish = await StepLoop(run, goal, self._decider(), rules, watching, self._pause_seconds).pursue()
                lines.require_taken(run, stretch.clauses, finish, history[state.since :])
                assert state.question is not None
                state.endings.setdefault(state.index, {})[state.stretch] = state.question
                closing, misgiving = [], finish.reason and RunEnded("stopped", finish.reason, finish.advice or "")
            state.stretch, state.since = state.stretch + 1, len(history)
        return closing, misgiving

    def _is_followed_by_assertion(self) -> bool:
        following = self._goals[self._state.index + 1 :][:1]
        return any(each.do is None or isinstance(each.do.parsed.clauses[0].command, to.Verify) for each in following)

    def _finish_goal(self, evaluated: list[CheckEvaluated]) -> None:
        index = self._state.index
        for event in evaluated:
            self._run.emit(event)
        steps = len(self._state.histories.get(index, ()))
        self._run.emit(GoalFinished(goal=index + 1, steps=steps, holds=all(each.holds for each in evaluated)))
        self._state.finished.add(index)
        self._state.stretch = self._state.since = 0

    def _closing_checks(self, index: int) -> list[Clause]:
        """Those of the last goal, which can prove the run."""
        goal = self._plan.goals[index].do
        return closing_checks(stretches_of(goal.parsed.clauses)) if goal and index == len(self._goals) - 1 else []

    def _has_checks(self, index: int) -> bool:
        return bool(self._plan.goals[index].expect or self._closing_checks(index))

    def _only_asserts(self) -> bool:
        """Whether no goal asks for more than to be somewhere, and the run was there already."""
        commands = (clause.command for goal in self._goals if goal.do for clause in goal.do.parsed.clauses)
        steps = (step for history in self._state.histories.values() for step in history)
        is_passive = all(
            isinstance(each, to.Verify | to.Remember | to.Nothing | to.Find | to.Move)
            or (isinstance(each, to.Press) and each.opens)
            for each in commands
        )
        asserts = all(goal.do is None or goal.do.parsed.is_cut for goal in self._goals)
        return asserts and is_passive and all(each.option.operation in LOOKS for each in steps)

    async def _checker(self) -> Checker | None:
        """For the next goal that has checks. Its watch begins before the first action since the previous checks."""
        state, goals = self._state, self._goals
        ahead = (at for at in range(state.index, len(goals)) if self._has_checks(at) and at not in state.finished)
        if (index := next(ahead, None)) is None:
            return None
        if state.watch is not None and state.watch.index == index:
            return Checker(self._run, state.watch, self._backend)
        watch = Watch(index, [Watched(as_verify(check)) for check in goals[index].expect])
        for clause in self._closing_checks(index):
            assert isinstance(clause.command, to.Verify)
            watch.closing[clause.command] = Watched(clause.command, clauses.said(self._run, clause), closes=True)
        checker = Checker(self._run, watch, self._backend)
        await checker.begin()
        if checker.connection is not goals[state.index].connection:
            checker.see(await self._run.observe(checker.connection))
        state.watch = watch
        return checker

    def _decider(self) -> Decider:
        request, decider = self._plan.request, self._plan.deciders.decider
        if request.recording is None and request.replay != "frozen":
            return decider
        return ReplayDecider(request.recording or Recording(goals=()), None if request.replay == "frozen" else decider)

    def _require_proof(self, evaluated: list[CheckEvaluated]) -> None:
        goals, watch = self._goals, self._state.watch
        if not self._has_checks(len(goals) - 1) or watch is None:
            advice = (
                "The goals finished, but nothing proves it. End the last one with a check, or give it --expect-text."
            )
            raise RunEnded("unverified", "no_checks", advice)
        if self._only_asserts():
            return
        if not any(each.proves for each in evaluated):
            advice = "The checks held all along, so they prove nothing. Add one that is false until the goal is done."
            if any(each.evidence.is_own_doing for each in watch.all):
                advice = (
                    "The checks held before the submit, by jevd's own input. Add `after_reload`, or check its result."
                )
            elif any(each.was_false for each in watch.all):
                advice = "The checks held each time that their screen was seen. Check what the goal changes there."
            raise RunEnded("unverified", "checks_prove_nothing", advice)
        if not watch.acted:
            advice = "The checks came to hold with no action taken, so they prove nothing. Check what the goal changes."
            raise RunEnded("unverified", "no_action", advice)

    async def _is_proven_after_restart(self) -> bool:
        """Starts the goals on the restarted target over if that repeats no submit. Otherwise only checks can tell."""
        run, state, goals = self._run, self._state, self._goals
        restarted = [
            each
            for each, seen in state.generations.items()
            if seen != (run.targets[each], run.targets[each].generation)
        ]
        restarted = restarted or [goals[state.index].connection]
        await self._wait_until_ready(restarted)
        run.spent.stale += 1
        run.emit(StepStale(step=run.step, option=run.pending_option, cause="the app restarted"))
        run.step, run.pending_option = run.step + 1, None
        if not state.has_submitted:
            self._start_over(restarted)
            return False
        for watched in state.watch.all if state.watch else ():
            watched.was_false &= _can_prove_after_restart(watched.check)  # also for a run that continues this one
        if state.index == len(goals) - 1 and goals[-1].expect and state.watch and state.watch.index == state.index:
            with suppress(Restarted):
                evaluated = await Checker(run, state.watch, self._backend).verify()
                proofs = [each for each in evaluated if each.proves and _can_prove_after_restart(each.check)]
                if proofs and all(each.holds for each in evaluated):
                    self._finish_goal(evaluated)
                    state.is_whole = False
                    return True
                for event in evaluated:
                    run.emit(event)
        raise RunEnded(
            "stopped",
            "restarted_after_submit",
            "The app restarted after a submit was sent, so nothing was repeated. See if it arrived, then run again.",
        )

    async def _wait_until_ready(self, restarted: list[TargetHandle]) -> None:
        for connection in restarted:
            while True:
                self._state.generations.pop(connection, None)
                with suppress(Restarted), self._run.timing("app"):
                    await self._run.targets[connection].observe()
                    break

    def _start_over(self, restarted: list[TargetHandle]) -> None:
        state = self._state
        if state.start_overs >= _MOST_START_OVERS:
            advice = f"The app restarted {_MOST_START_OVERS + 1} times in this run. Leave it alone and run again."
            raise RunEnded("stopped", "restarted_too_often", advice)
        state.start_overs += 1
        state.watch = None
        for index in self._indexes:
            if self._goals[index].connection in restarted:
                state.finished.discard(index)
                state.histories.pop(index, None)
        state.stretch = state.since = 0


def _can_prove_after_restart(check: Check) -> bool:
    """A restart also empties a cart and shows the first screen, so only data gained or kept outside counts."""
    gained = check.changes_by > 0 if check.changes_by is not None else bool(check.equals)
    return check.kind == "http" or (check.kind == "state" and gained)
