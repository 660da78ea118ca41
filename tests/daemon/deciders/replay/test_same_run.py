"""For changed apps and values, a replay does what a run with no recording does, or does not pass and writes no more.

The model here is a stand-in: each task has a function that gives the right next step for the app as it is.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

from jevd.daemon.core.decision import Decision
from jevd.daemon.deciders.decider import Deciders
from jevd.daemon.deciders.local.decider import LocalDecider
from tests.fixtures.changing_app import World, open_app
from tests.fixtures.daemon import open_inner_daemon

SEEDS = range(4)
DAYS = {"4 March 2031": "2031-03-04", "9 May 2032": "2032-05-09"}
LISTS = (
    (("bob", 10), ("ann", 20)),
    (("bob", 30), ("ann", 20)),
    (("ann", 20), ("bob", 10)),
    (("cy", 5), ("bob", 10), ("ann", 20)),
    (("bobby", 10), ("ann", 20)),
    (("bob", 10),),
)
EITHER = (False, True)
# A model's steps in a lock file of version 1 have no premises, and only the local decider can doubt them.
WORDINGS = {"local": ("en", "zh"), "model": ("en", "zh", "intent"), "model of version 1": ("en",)}


@dataclass(frozen=True)
class Task:
    screen: str
    wordings: dict[str, str]  # `en` and `zh` are spelled out, and only a model can follow an `intent`
    steps: Callable  # from the world and the values to the ids to work, each with its text or state; None gives up
    changes: dict[str, tuple]
    values: dict[str, tuple] = field(default_factory=dict)


def set_all(world, values):
    country = world.say(values["land"].title())
    return [("due", DAYS[values["day"]]), ("alerts", values["state"] == "on"), ("country", country), "save"]


def delete(world, name):
    there = [world.whose] if world.screen == "user" else [each for each, _ in world.users]
    return [f"delete {name}", *["Yes"] * world.asks] if name in there else [None]


TASKS = {
    "values spelt otherwise": Task(
        "settings",
        {
            "en": "set Due to {day}, set Alerts to {state}, choose {land} for Country and save",
            "zh": "把到期日设为{day}，把提醒设为{state}，在国家中选择{land}，然后点击保存",
            "intent": "I want it due {day}, with alerts {state}, in {land}",
        },
        set_all,
        {"alerts": EITHER, "country": ("-", "Ireland")},
        {"day": tuple(DAYS), "state": ("on", "off"), "land": ("ireland", "france")},
    ),
    "a clause with nothing to do": Task(
        "settings",
        {"en": "tick Alerts and save", "zh": "勾选提醒，然后点击保存", "intent": "keep me posted"},
        lambda world, _: [("alerts", True), "save"],
        {"alerts": EITHER},
    ),
    "new error text": Task(
        "checkout",
        {
            "en": "click Apply coupon and click Pay",
            "zh": "点击使用优惠券，然后点击付款",
            "intent": "I want the discount",
        },
        lambda world, _: ["coupon", None if world.coupon_fails else "pay"],
        {"coupon_fails": EITHER},
    ),
    "a check in the middle": Task(
        "imports",
        {
            "en": 'click Import, see "40 rows imported" and click Publish',
            "zh": "点击导入，验证显示“40 rows imported”，然后点击发布",
        },
        lambda world, _: ["import", "publish"],
        {"imported": (40, 0)},
    ),
    "the first": Task(
        "users",
        {
            "en": "click the first Delete and confirm if asked",
            "zh": "点击第一个删除",
            "intent": "whoever is on top must go",
        },
        lambda world, _: delete(world, world.users[0][0]),
        {"users": LISTS, "asks": EITHER},
    ),
    "the cheapest": Task(
        "users",
        {"intent": "whoever pays least must go"},
        lambda world, _: delete(world, min(world.users, key=lambda each: each[1])[0]),
        {"users": LISTS[:3]},
    ),
    "a named row": Task(
        "users",
        {"en": "delete {user}", "zh": "删除{user}", "intent": "{user} must go"},
        lambda world, values: delete(world, values["user"]),
        {"users": LISTS, "asks": EITHER},
        {"user": ("bob", "ann")},
    ),
    "a record's own page": Task(
        "user",
        {"en": "delete bob", "zh": "删除张伟", "intent": "bob must go"},
        lambda world, _: delete(world, "bob"),
        {"whose": ("bob", "ann", "bobby"), "asks": EITHER},
    ),
    "a label that is gone": Task(
        "plan",
        {"en": "click Cancel", "zh": "点击取消", "intent": "I have changed my mind"},
        lambda world, _: ["leave"],
        {"cancel": ("Cancel", "Back")},
    ),
}


class StandIn:
    """Takes the first of its steps that is not done, and knows the app better than any model could."""

    name = "jev"

    def __init__(self, steps):
        self.steps = steps

    def asks_model(self, question):
        return False

    async def decide(self, question):
        controls = {each.id: each for each in question.screen.controls}
        worked = [each.option.control.id for each in question.history if each.option.control]
        is_before_its_check = question.goal.clauses[-1] != question.goal.parsed.clauses[-1]
        for step in self.steps[:1] if is_before_its_check else self.steps:
            if step is None:
                return Decision("give_up", self.name, 1)
            id_, wanted = step if isinstance(step, tuple) else (step, None)
            if id_ in worked if wanted is None else wanted in (controls[id_].value, controls[id_].checked):
                continue
            text = wanted if isinstance(wanted, str) else None
            own = [each for each in question.options if each.control == controls[id_]]
            option = next((each for each in own if each.text == text), own[0])
            return Decision(option.key, self.name, 1, text=text)
        return Decision("finish", self.name, 1, done=1)


@pytest.fixture(scope="module")
async def inner():
    async with open_inner_daemon(Deciders(LocalDecider()), "check_seconds = 0") as daemon:
        yield daemon


def cases():
    for (name, task), made_by in product(TASKS.items(), WORDINGS):
        for wording in task.wordings:
            if wording in WORDINGS[made_by]:
                yield pytest.param(task, wording, made_by, id=f"{name}-{wording}-{made_by}")


def as_in_version_1(recording):
    (goal,) = recording.goals
    steps = tuple(replace(each, at=None, given=None) for each in goal.steps if each.operation != "finish")
    return replace(recording, goals=(replace(goal, steps=steps),))


def changes_of(draw, choices, dice):
    """Each thing changes alone, so that none hides behind another, and then all may."""
    for name, among in choices.items():
        yield draw | {name: dice.choice([each for each in among if each != draw[name]])}
    yield drawn(choices, dice)


def drawn(choices, dice):
    return {name: dice.choice(among) for name, among in choices.items()}


@pytest.mark.slow
@pytest.mark.parametrize(("task", "wording", "made_by"), list(cases()))
async def test_a_replay_is_the_same_run(inner, monkeypatch, task, wording, made_by):
    monkeypatch.setattr("jevd.daemon.runs.actions._WAIT_SECONDS", 0)  # nothing in this app comes late
    changes = task.changes | {"is_reworded": EITHER}
    choices = changes | task.values

    async def run(draw, **fields):
        world = World(task.screen, "zh" if wording == "zh" else "en", **{name: draw[name] for name in changes})
        values = {name: draw[name] for name in task.values}
        inner.deciders = Deciders(LocalDecider() if made_by == "local" else StandIn(task.steps(world, values)))
        app = open_app(world)
        url, expect = inner.memory.serve(app), [{"text": world.say("Done")}]
        said = {name: world.say(each) for name, each in values.items()}
        ran = await inner.client.run(url, task.wordings[wording], expect=expect, values=said, **fields)
        del inner.memory.apps[url]
        return ran.result, app.store

    async def compare(before, after, recording):
        off, meant = await run(after)
        for mode in ("frozen", "auto"):
            replayed, wrote = await run(after, recording=recording, replay=mode)
            story = (mode, before, after, replayed.advice)
            if replayed.verdict != "passed":
                assert wrote == meant[: len(wrote)], story
                # To stop at every change would keep the rule too. Version 1 cannot see a new last question.
                is_excused = made_by == "model of version 1" and after.get("asks") and not before["asks"]
                assert mode == "frozen" or off.verdict != "passed" or is_excused, story
                continue
            assert (off.verdict, wrote) == ("passed", meant), story
            if replayed.recording != recording:
                again, rewritten = await run(after, recording=replayed.recording, replay="frozen")
                assert (again.verdict, rewritten) == ("passed", meant), (*story, again.advice)

    for seed in SEEDS:
        dice = Random(f"{task.wordings[wording]} {seed}")
        for _ in range(30):
            first, written = await run(before := drawn(choices, dice))
            if first.verdict == "passed":
                break
        assert first.verdict == "passed", first.advice
        recording = as_in_version_1(first.recording) if made_by == "model of version 1" else first.recording
        same, rewritten = await run(before, recording=recording, replay="frozen")
        assert (same.verdict, rewritten, same.recording) == ("passed", written, recording), (before, same.advice)
        for after in changes_of(before, choices, dice):
            await compare(before, after, recording)
