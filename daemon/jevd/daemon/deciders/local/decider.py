"""Follows a goal clause by clause.

It keeps no state. Its place comes back in the history as `progress`: twice the number of clauses that are done, plus
one if the next has been begun.
"""

from dataclasses import replace

from jevd.daemon.core.decision import Decision, Question
from jevd.daemon.core.option import FINISH, GIVE_UP
from jevd.daemon.deciders.local import advice
from jevd.daemon.deciders.local import intents as to
from jevd.daemon.deciders.local.errors import new_errors
from jevd.daemon.deciders.local.following import follow
from jevd.daemon.deciders.local.names import IN_KEY
from jevd.daemon.deciders.local.plan import Clause, Plan, is_implied, plan_of
from jevd.daemon.deciders.local.scene import EDITS, Act, Holds, Index, Missing, Outcome, Scene, Stop
from jevd.daemon.deciders.local.vocabulary import starts

NAME = "local"
_WAITS = 2
_WAITS_WHEN_TOLD = 10  # the app is busy, or the clause says to wait


class LocalDecider:
    name = NAME

    def asks_model(self, question: Question) -> bool:
        return False

    async def decide(self, question: Question) -> Decision:
        return decide(question)


def decide(question: Question) -> Decision:
    plan, index = plan_of(question.goal.template), Index(question)
    progress = max((step.decision.progress for step in question.history), default=0)
    if refusal := _refusal(plan, Scene(index, plan.mask), progress):
        return refusal
    place, expects_error = progress // 2, False
    while place < len(plan.clauses):
        clause = plan.clauses[place]
        own = [step for step in question.history if step.decision.progress == 2 * place + 1]
        scene = Scene(index, plan.mask, own)
        outcome, covered = _outcome(scene, plan, place)
        if isinstance(outcome, Holds):
            expects_error |= isinstance(clause.intent, to.See)
            place += covered
            continue
        editing = isinstance(outcome, Act) and outcome.option.operation in EDITS
        errors = new_errors(question.history, question.screen, still_editing=editing)
        if errors and not expects_error and not isinstance(clause.intent, to.See):
            outcome = Stop("app_error", f"the app says {advice.listed(scene, errors[:3])}")
        elif isinstance(outcome, Missing):
            outcome = _look_further(scene, clause, outcome) or _absent(scene, clause, outcome)
        if isinstance(outcome, Stop):
            return _give_up(scene, clause, outcome, 2 * place)
        return _act(scene, clause, outcome, 2 * (place + covered) if outcome.completes else 2 * place + 1)
    return _finish(Scene(index, plan.mask), 2 * len(plan.clauses), expects_error)


def _refusal(plan: Plan, scene: Scene, progress: int) -> Decision | None:
    """Nothing is begun that cannot be finished, and nothing is done twice."""
    for clause in plan.clauses:
        if isinstance(clause.intent, to.Unknown):
            return _give_up(scene, clause, Stop("needs_model", f"it {clause.intent.why}"), progress)
    if not progress and any(step.tier == "submit" for step in scene.question.history):
        why = "another decider has sent something for this goal, and it cannot tell which clauses that covered"
        return _give_up(scene, plan.clauses[0], Stop("needs_model", why), progress)
    return None


def _outcome(scene: Scene, plan: Plan, place: int) -> tuple[Outcome, int]:
    """What to do about the clause at this place, and how many clauses that covers. The longest name that fits wins."""
    clause = plan.clauses[place]

    def outcome_of(reading: Clause, covered: int) -> Outcome:
        later = tuple(each.intent for each in plan.clauses[place + covered :])
        return follow(replace(scene, wording=reading.text, later=later), reading)

    written = (at - place + 1 for at in range(place + 1, len(plan.clauses)) if not is_implied(plan.clauses[at].intent))
    longer = [(covered, reading) for reading, covered in zip(clause.joined, written, strict=False)]
    for covered, reading in reversed(longer):
        if all(scene.shows_together(*joint) for joint in reading.joints):
            outcome = outcome_of(reading, covered)
            if not isinstance(outcome, Missing) or outcome.blocked:
                return outcome, covered
    outcome = outcome_of(clause, 1)
    # In "choose Research and Development for Team", only the longer reading names the list that is to be opened.
    if isinstance(outcome, Missing) and isinstance(clause.intent, to.Choose) and not clause.intent.pairs:
        for covered, reading in longer:
            opening = outcome_of(reading, covered)
            if isinstance(opening, Act) and not opening.completes and not scene.acted:
                return opening, 1
    return outcome, 1


def _look_further(scene: Scene, clause: Clause, missing: Missing) -> Act | None:
    """Searches each lazy list once, and waits a little for what may come late."""
    offered = scene.index.options.get(None, [])
    searched = {step.option.scrollable.id for step in scene.own if step.option.scrollable}
    if missing.sought and not missing.blocked and not scene.screen.busy:
        for option in reversed(offered):
            if option.operation == "search" and option.scrollable and option.scrollable.id not in searched:
                return Act(option, text=scene.mask.name(missing.sought), completes=False)
    is_told = scene.screen.busy or isinstance(clause.intent, to.See)
    if _may_be_an_intent(clause, missing) and not scene.question.history and not is_told:
        return None
    waits = sum(step.option.operation == "wait" for step in scene.own)
    wait = scene.option(None, "wait")
    return Act(wait, completes=False) if wait and waits < (_WAITS_WHEN_TOLD if is_told else _WAITS) else None


def _may_be_an_intent(clause: Clause, missing: Missing) -> bool:
    """ "Book a table" is a step only where there is such a button."""
    is_loose = isinstance(clause.intent, to.Do | to.Create) or starts("put|write|use|provide", clause.text)
    return bool(is_loose) and not missing.blocked and missing.kind not in ("row", "entry")


def _absent(scene: Scene, clause: Clause, missing: Missing) -> Stop:
    if missing.blocked:
        return Stop("not_offered", advice.blocked(scene, missing))
    is_intent = _may_be_an_intent(clause, missing) and " " in clause.text
    return Stop("needs_model" if is_intent else "not_found", advice.not_found(scene, missing))


def _give_up(scene: Scene, clause: Clause, stop: Stop, progress: int) -> Decision:
    said = advice.cannot(scene, clause, stop.why)
    if stop.reason == "needs_model":
        said += f" {advice.SPELL_IT_OUT}"
    return Decision(
        GIVE_UP.key, NAME, 1.0, {GIVE_UP.key: 1.0}, done=0, progress=progress, reason=stop.reason, advice=said
    )


def _act(scene: Scene, clause: Clause, act: Act, progress: int) -> Decision:
    key = act.option.key
    rivals = [option.key for each in act.rivals[:4] if (option := scene.option(each, act.option.operation))]
    shares = dict.fromkeys([key, *rivals], 1 / (1 + len(act.rivals))) if rivals else {key: act.confidence}
    decision = Decision(key, NAME, act.confidence, shares, done=0, text=act.text, progress=progress)
    if act.confidence >= IN_KEY:
        return decision
    return replace(decision, reason="ambiguous", advice=advice.cannot(scene, clause, advice.ambiguous(scene, act)))


def _finish(scene: Scene, progress: int, expects_error: bool) -> Decision:
    """An error after the last step may be what is being tested, so the decision only tells of it."""
    decision = Decision(FINISH.key, NAME, 1.0, {FINISH.key: 1.0}, done=1.0, progress=progress)
    errors = new_errors(scene.question.history, scene.screen, still_editing=False)
    if not errors or expects_error:
        return decision
    said = f"After the last step the app says {advice.listed(scene, errors[:3])}. If it should, check for that."
    return replace(decision, reason="app_error", advice=said)
