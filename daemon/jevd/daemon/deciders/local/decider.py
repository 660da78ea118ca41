"""Follows a goal clause by clause. It keeps no state: each decision says which clause it is for."""

from dataclasses import replace
from itertools import pairwise

from jevd.daemon.core.decision import Decision, Question, Taken
from jevd.daemon.core.operations import EDITS, LOOKS
from jevd.daemon.core.option import FINISH, GIVE_UP
from jevd.daemon.core.options import Offer
from jevd.daemon.deciders.local import advice
from jevd.daemon.deciders.local.errors import new_errors
from jevd.daemon.deciders.local.longer import outcome_and_reading
from jevd.daemon.deciders.local.outcomes import Act, Holds, Missing, Stop
from jevd.daemon.deciders.local.position import Position
from jevd.daemon.deciders.local.scene import Board, Scene
from jevd.daemon.language import commands as to
from jevd.daemon.language.commands import Clause
from jevd.daemon.matching.grades import Grade
from jevd.protocol.recording import Span

NAME = "local"
_WAITS_IN_VAIN = 2
_MOST_WAITS = 10
_AMBIGUOUS = 0.15  # below every default floor
# From how well a name fits. These are no probabilities. OTHER_CELL will do for a tap, and not for a submit.
_CONFIDENCE = {
    Grade.OTHER_CELL: 0.6,
    Grade.IN_KEY: 0.72,
    Grade.OTHER_NAME: 0.74,
    Grade.KEY: 0.79,
    Grade.GAINED_WORDS: 0.82,
    Grade.PART: 0.86,
    Grade.NEARLY: 0.9,
    Grade.SAME_WORDS: 0.96,
    Grade.EXACT: 1.0,
}


class LocalDecider:
    name = NAME

    def asks_model(self, question: Question) -> bool:
        return False

    async def decide(self, question: Question) -> Decision:
        return decide(question)


def decide(question: Question) -> Decision:
    """Nothing is begun that cannot be finished, and nothing is done twice."""
    scene = Scene(Board(question))
    for clause in question.goal.parsed.clauses:
        if isinstance(clause.command, to.Free):
            return _give_up(scene, clause, Stop("needs_model", advice.unreadable(clause, clause.command)))
    steps = aligned(question)
    if steps is None:
        why = "another decider has taken steps for this goal, and it cannot tell which clauses those covered"
        return _give_up(scene, question.goal.clauses[0], Stop("needs_model", why))
    return _decide(question, Position(steps))


def aligned(question: Question) -> list[Taken] | None:
    """The steps for the clauses in hand, each with its clause. None if that cannot be told.

    For a step that does not say, from a model or an old recording, it is what this decider would have done there.
    """
    steps: list[Taken] = []
    for number, step in enumerate(question.history[question.since :], question.since):
        if step.decision.completes is not None:
            steps.append(step)
        elif step.decision.by not in ("user", "code") and step.option.operation not in ("wait", "search"):
            then = Offer(question.goal, step.screen, history=question.history[:number], since=question.since).question()
            own = _decide(then, Position(steps), looks_further=False)
            if own.reason is None and _is_the_same(own, then, step):
                steps.append(replace(step, decision=own))
            elif not (_leaves_its_trace(step) or _is_a_detour(step, own)):
                return None
    return steps


def _is_the_same(own: Decision, then: Question, step: Taken) -> bool:
    option, taken, raw = then.by_key[own.option], step.option, then.goal.inputs.raw
    is_one_control = option.control == taken.control or (
        option.control and taken.control and option.control.href and option.control.href == taken.control.href
    )
    texts = [own.text if own.text is not None else option.text, taken.text]
    is_one_move = (option.operation, option.to) == (taken.operation, taken.to)
    return bool(is_one_control) and is_one_move and raw(texts[0] or "") == raw(texts[1] or "")


def _is_a_detour(step: Taken, own: Decision) -> bool:
    """It followed a link where this decider, too, was only on its way."""
    return own.completes is False and step.tier == "tap" and bool(step.option.control and step.option.control.href)


def _leaves_its_trace(step: Taken) -> bool:
    """A clause that sets a field finds it set, so it does not matter in which order that was done."""
    control = step.option.control
    is_only_focus = step.option.operation == "tap" and control is not None and control.role == "textfield"
    return step.option.operation in EDITS | LOOKS or is_only_focus


def _decide(question: Question, position: Position, *, looks_further: bool = True) -> Decision:
    board, whole = Board(question), question.goal.parsed.clauses
    pending = [each for each in question.goal.clauses if not position.is_done(each)]
    while pending:
        clause = pending[0]
        outcome, covered = outcome_and_reading(board, position, whole, clause)
        if isinstance(outcome, Holds):
            pending = [each for each in pending[1:] if each.at.start >= covered.at.end]
            continue
        scene = Scene(board, position.own(clause))
        editing = isinstance(outcome, Act) and _stays_in_the_form(clause, outcome)
        if clause.follows_a_path and isinstance(outcome, Act) and _leaves_the_menu(scene, outcome):
            outcome = Stop("not_found", "the menu that the step before it opened has no such entry")
        elif errors := new_errors(question, still_editing=editing):
            outcome = Stop("app_error", f"the app says {advice.listed(scene, errors[:3])}")
        elif isinstance(outcome, Missing):
            further = _look_further(scene, clause, outcome) if looks_further else None
            outcome = further or _absent(scene, clause, outcome)
        if isinstance(outcome, Stop):
            return _give_up(scene, clause, outcome)
        return _act(scene, clause, outcome, covered.at if outcome.completes else clause.at)
    return _finish(Scene(board))


def _stays_in_the_form(clause: Clause, act: Act) -> bool:
    """The next field may be under another tab, or be a list that must be opened."""
    control = act.option.control
    is_on_the_way = not act.completes and isinstance(clause.command, to.Fill | to.Choose | to.SetState)
    leads_on = control is not None and not control.href and (is_on_the_way or control.role == "tab")
    return act.option.operation in EDITS or leads_on


def _leaves_the_menu(scene: Scene, act: Act) -> bool:
    """ "More > Delete" is not the Delete of a row behind the menu."""
    steps = [each for each in scene.question.history if each.option.control]
    if scene.own or not steps or act.option.control is None or steps[-1].screen.url != scene.screen.url:
        return False
    before = {each.id for each in steps[-1].screen.controls}
    opener = scene.now(steps[-1].option.control) if steps[-1].option.control else None
    new = [each for each in scene.screen.controls if each.id not in before]
    is_open = any(each.zone == "menu" or each.role == "menuitem" for each in new) or bool(
        new and opener and opener.expanded
    )
    return is_open and act.option.control.id in before and act.option.control.zone != "menu"


def _look_further(scene: Scene, clause: Clause, missing: Missing) -> Act | None:
    """Searches each lazy list once, and waits a little for what may come late."""
    searched = {step.option.scrollable.id for step in scene.own if step.option.scrollable}
    if missing.sought and not missing.blocked and not scene.screen.busy:
        for option in reversed(scene.offered(None)):
            if option.operation == "search" and option.scrollable and option.scrollable.id not in searched:
                return Act(option, text=missing.sought, completes=False)
    if _may_be_an_intent(clause, missing) and not scene.question.history and not scene.screen.busy:
        return None
    wait = scene.option(None, "wait")
    return Act(wait, completes=False) if wait and _is_worth_waiting(scene) else None


def _is_worth_waiting(scene: Scene) -> bool:
    """An app that is starting passes through several screens, and each of them cuts a wait short."""
    screens = [*(step.screen for step in scene.own), scene.screen]
    waits = [pair for step, pair in zip(scene.own, pairwise(screens), strict=True) if step.option.operation == "wait"]
    in_vain = sum((len(one.controls), len(one.texts)) == (len(then.controls), len(then.texts)) for one, then in waits)
    return len(waits) < _MOST_WAITS and (in_vain < _WAITS_IN_VAIN or scene.screen.busy or scene.screen.is_blank)


def _may_be_an_intent(clause: Clause, missing: Missing) -> bool:
    """ "Book a table" is a step only where there is such a button."""
    command = clause.command
    is_loose = isinstance(command, to.Create | to.Give) or (isinstance(command, to.Do) and command.record is not None)
    return is_loose and not missing.blocked and missing.kind not in ("row", "entry", "place")


def _absent(scene: Scene, clause: Clause, missing: Missing) -> Stop:
    if missing.blocked or missing.kind == "key":
        return Stop("not_offered", advice.blocked(scene, missing))
    why = advice.not_found(scene, missing)
    return (
        Stop("needs_model", f"{why}. {advice.SPELL_IT_OUT}")
        if _may_be_an_intent(clause, missing)
        else Stop("not_found", why)
    )


def _give_up(scene: Scene, clause: Clause, stop: Stop) -> Decision:
    said = advice.cannot(scene, clause, stop.why)
    return Decision(GIVE_UP.key, NAME, 1.0, {GIVE_UP.key: 1.0}, done=0, reason=stop.reason, advice=said)


def _act(scene: Scene, clause: Clause, act: Act, at: Span) -> Decision:
    key, confidence = act.option.key, _AMBIGUOUS if act.rivals else _CONFIDENCE[act.grade]
    rivals = [option.key for each in act.rivals[:4] if (option := scene.option(each, act.option.operation))]
    shares = dict.fromkeys([key, *rivals], 1 / (1 + len(act.rivals))) if rivals else {key: confidence}
    decision = Decision(key, NAME, confidence, shares, done=0, text=act.text, at=at, completes=act.completes)
    if confidence >= _CONFIDENCE[Grade.IN_KEY]:
        return decision
    said = advice.cannot(scene, clause, advice.ambiguous(scene, act))
    return replace(decision, reason="ambiguous" if act.rivals else None, advice=said)


def _finish(scene: Scene) -> Decision:
    """An error after the last step may be what is being tested, so the decision only tells of it."""
    decision = Decision(FINISH.key, NAME, 1.0, {FINISH.key: 1.0}, done=1.0)
    errors = new_errors(scene.question, still_editing=False)
    if not errors:
        return decision
    said = f"After the last step the app says {advice.listed(scene, errors[:3])}. If it should, check for that."
    return replace(decision, reason="app_error", advice=said)
