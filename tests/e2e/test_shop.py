"""The local decider on the web shop and the Flutter shop, plain and churned, judged from their stores."""

import pytest

from jevd.clients.shop import PASSWORD, open_shop
from jevd.clients.shop.tasks import SIGN_IN, TASKS
from tests.fixtures.flutter_app import open_flutter_app
from tests.fixtures.flutter_app import tasks as flutter


def do_on_the_web(jevd, shop, task, wording="steps"):
    goals = [getattr(task, wording)] if task.name == "sign_in" else [SIGN_IN, getattr(task, wording)]
    fields = {"values": dict(task.values), "secrets": {"password": PASSWORD}}
    return jevd.run(shop.url, *goals, expect=task.expect(shop.url), **fields)


def outcomes_on_the_web(daemon, churn, seed):
    with open_shop(churn, seed) as shop, daemon.sync() as jevd:
        for task in TASKS.values():
            shop.reset()
            yield task.name, do_on_the_web(jevd, shop, task)


def outcomes_in_flutter(daemon, churn, seed):
    with open_flutter_app(churn=churn, seed=seed) as app, daemon.sync() as jevd:
        for task in flutter.TASKS:
            goals = [task.steps] if task.name == "sign_in" else [flutter.SIGN_IN, task.steps]
            fields = {"values": task.values, "secrets": {"password": flutter.PASSWORD}, "restart": True}
            yield task.name, jevd.run(f"flutter:{app.address}", *goals, expect=task.expect, **fields)


@pytest.mark.parametrize(("churn", "seed"), [("none", 0), ("light", 4)])
def test_the_web_shops_tasks(daemon, churn, seed):
    runs = dict(outcomes_on_the_web(daemon, churn, seed))
    assert len(runs) == 6
    assert {name: run.advice for name, run in runs.items() if run.verdict != "passed"} == {}


def test_the_flutter_shops_tasks_under_light_churn(daemon):
    runs = dict(outcomes_in_flutter(daemon, "light", 7))
    assert len(runs) == 6
    assert {name: run.advice for name, run in runs.items() if run.verdict != "passed"} == {}


def test_an_intent_needs_a_model_and_writes_nothing(daemon):
    with open_shop() as shop, daemon.sync() as jevd:
        before = shop.store()
        runs = [do_on_the_web(jevd, shop, task, "goal") for task in TASKS.values() if task.name != "sign_in"]
        assert shop.store() | {"sign_ins": 0} == before | {"sign_ins": 0}
    assert [(run.verdict, run.reason) for run in runs] == [("stopped", "needs_model")] * 5
