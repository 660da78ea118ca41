"""The local decider takes the steps that release 0.1 took, on the screens that it met."""

import pytest

from jevd.daemon.core.decision import Taken
from jevd.daemon.core.goal import read_goal
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.options import with_text
from jevd.protocol.requests import File
from tests.fixtures.following import decisions
from tests.fixtures.release_0_1.goals import CASES
from tests.fixtures.release_0_1.table import read_table, screen_of, step_of

TABLE = read_table()


def walk(case, screens, tiers):
    """The steps that the decider takes, and how it ends. A step leads to the next screen, and a wait to the same."""
    files = {name: File(name=name, content=content) for name, content in case.files.items()}
    goal, history, steps = read_goal(case.goal, Inputs(case.values, case.secrets, files)), [], []
    inputs = goal.inputs
    for question, decision in decisions(goal, history, lambda: screens[len(steps)]):
        screen = screens[len(steps)]
        if decision.reason or decision.option in ("finish", "give_up"):
            return steps, decision.reason or decision.option, decision.advice
        option = with_text(question.by_key[decision.option], decision.text, question)
        if option.operation == "wait":
            history.append(Taken(option, decision, "scroll", screen, changed=False))
            continue
        steps.append(step_of(option, inputs))
        if len(steps) == len(screens):
            return steps, "a step too many", None
        changed = screen.fingerprint != screens[len(steps)].fingerprint
        history.append(Taken(option, decision, tiers[len(steps) - 1], screen, changed=changed))
    raise AssertionError("The last decision ends the goal.")


@pytest.mark.parametrize("name", CASES)
def test_a_goal_takes_the_same_steps(name):
    row = TABLE[name]
    screens = [screen_of(digest) for digest in (*(step["screen"] for step in row["steps"]), row["last_screen"])]
    pinned = [{field: step[field] for field in step.keys() - {"screen", "tier"}} for step in row["steps"]]

    steps, ending, advice = walk(CASES[name], screens, [step["tier"] for step in row["steps"]])

    if row["ends"] == "not_found":
        pinned = pinned[: len(steps)]  # The search for what is not there may be given up sooner.
    assert (steps, ending) == (pinned, row["ends"]), advice
