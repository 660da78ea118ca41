"""Goals on the Flutter test app through a real daemon with no key, judged by the app's own store."""

import json
from contextlib import ExitStack, aclosing
from urllib.parse import urlsplit

import pytest

from jevd.clients.client import connect, submission
from jevd.clients.shop import PASSWORD as WEB_PASSWORD
from jevd.clients.shop import open_shop
from jevd.clients.shop.tasks import TASKS as WEB_TASKS
from jevd.daemon.core.goal import Goal
from jevd.daemon.core.inputs import Inputs
from jevd.protocol import methods
from jevd.protocol.events import RunFinished, RunPaused, StepActed
from jevd.protocol.recording import RecordedGoal, RecordedStep, Recording
from jevd.protocol.requests import AddTarget, OfRun, OfTarget, Step
from tests.bench import flutter_restarts
from tests.fixtures.daemon import open_daemon
from tests.fixtures.flutter_app import open_flutter_app
from tests.fixtures.flutter_app.tasks import PASSWORD, SIGN_IN, TASKS

BY_NAME = {task.name: task for task in TASKS}
SECRETS = {"password": PASSWORD}


@pytest.fixture(scope="module")
def daemon():
    with open_daemon() as running:
        yield running


@pytest.fixture(scope="module")
def jevd(daemon):
    with daemon.sync() as client:
        yield client


@pytest.fixture(scope="module")
def running_app():
    with open_flutter_app() as app:
        yield app


@pytest.fixture
def app(running_app):
    running_app.lose_writes = False
    running_app.hot_restart()
    return running_app


def assert_the_store_holds_each_task_once(app):
    assert [write["to"] for write in app.writes()] == ["cart", "returns", "tickets", "tickets", "addresses"]
    store = app.store()
    assert store["signedIn"] and store["cart"] == ["Oak shelf"]
    assert store["returns"] == [{"order": "5198", "reason": "Wrong size"}]
    assert [(each["order"], each["topic"]) for each in store["tickets"]] == [
        ("5203", "Late parcel"),
        ("5230", "Arrived damaged"),
    ]
    assert [(each["name"], each["default"]) for each in store["addresses"]] == [("Ada Lovelace", True)]


def test_six_tasks_from_the_command_line_and_no_secret_is_kept(daemon):
    printed = ""
    with open_flutter_app() as app:
        for task in TASKS:
            values = [f"--value={name}={text}" for name, text in task.values.items()]
            done, events = daemon.cli_events(
                *("do", f"flutter:{app.address}", task.steps, "--secret=password=SHOP_PASSWORD", *values),
                *(f"--expect={json.dumps(check)}" for check in task.expect),
                environment={"SHOP_PASSWORD": PASSWORD},
            )
            assert (done.returncode, events[-1]["verdict"]) == (0, "passed"), (task.name, events[-1])
            printed += done.stdout + done.stderr
        assert_the_store_holds_each_task_once(app)
        printed += daemon.cli("target", "list").stdout + daemon.cli("look", f"flutter:{app.address}", "--json").stdout
    kept = b"".join(file.read_bytes() for file in daemon.home.rglob("*") if file.is_file() and "journal" in file.name)
    assert b"Oak shelf" in kept
    for secret in (PASSWORD, urlsplit(app.address).path.split("/")[1].rstrip("=")):
        assert secret.encode() not in kept + (printed + daemon.log()).encode()


def test_six_tasks_under_four_seeds_of_light_churn_side_by_side(jevd):
    with ExitStack() as stack:
        apps = {seed: stack.enter_context(open_flutter_app(churn="light", seed=seed)) for seed in range(4)}
        runs = {
            (seed, task.name): jevd.submit(
                submission(
                    f"flutter:{app.address}", [task.steps], task.expect, {"values": task.values, "secrets": SECRETS}
                )
            )
            for seed, app in apps.items()
            for task in TASKS
        }
        ended = {name: jevd.wait(run) for name, run in runs.items()}
        assert {name: run.advice for name, run in ended.items() if run.verdict != "passed"} == {}
        for app in apps.values():
            assert_the_store_holds_each_task_once(app)


def test_a_lost_write_fails_though_the_app_says_saved(jevd, app):
    app.lose_writes = True
    task = BY_NAME["add_to_cart"]
    expect = [{"text": "Saved"}, *task.expect]
    run = jevd.run(f"flutter:{app.address}", SIGN_IN, task.steps, expect=expect, secrets=SECRETS, check_seconds=0.3)
    assert (run.verdict, run.reason) == ("failed", "check_failed")
    assert "state" in run.advice and app.writes()[-1]["lost"]


def test_a_run_crosses_from_the_app_to_a_web_page(jevd, app):
    on_the_web = WEB_TASKS["sign_in"]
    with open_shop() as shop:
        goals = [
            {"do": SIGN_IN, "expect": BY_NAME["sign_in"].expect},
            {
                "target": shop.url,
                "do": on_the_web.steps.replace("{password}", "{web_password}"),
                "expect": on_the_web.expect(shop.url),
            },
            {"do": BY_NAME["add_to_cart"].steps, "expect": BY_NAME["add_to_cart"].expect},
        ]
        run = jevd.run(f"flutter:{app.address_file}", *goals, secrets={**SECRETS, "web_password": WEB_PASSWORD})
    assert run.verdict == "passed", run.advice
    assert app.store()["cart"] == ["Oak shelf"]


def test_a_restart_before_the_run_gives_a_clean_app(jevd, app):
    for restart in (False, True):
        run = jevd.run(
            f"flutter:{app.address}", SIGN_IN, expect=BY_NAME["sign_in"].expect, secrets=SECRETS, restart=restart
        )
        assert run.verdict == "passed", run.advice
    assert app.store()["events"] == ["signed in"]


def test_a_run_leaves_the_speed_of_animations_alone(jevd, app):
    run = jevd.submit(submission(f"flutter:{app.address}", [SIGN_IN], (), {"secrets": SECRETS, "paused": True}))
    next(event for event in jevd.events(run=run) if isinstance(event, RunPaused))
    during = app.time_dilation()
    assert jevd.call(methods.CANCEL, OfRun(run=run)).verdict == "cancelled"
    assert during == 1


@pytest.mark.parametrize(("is_recorded", "tier"), [(False, "submit"), (True, "tap")])
def test_a_restart_repeats_an_unknown_button_only_if_it_was_recorded_as_a_tap(jevd, is_recorded, tier):
    goal = "open Orders, tap Return in the row with 5198 and tap Back"
    fields = {"paused": True}
    if is_recorded:
        steps = (
            RecordedStep(operation="tap", role="tab", label="Orders", tier="tap"),
            RecordedStep(operation="tap", role="button", label="Return", row=("Order 5198",), tier="tap"),
            RecordedStep(operation="tap", role="button", label="Back", tier="tap"),
        )
        recording = Recording(goals=(RecordedGoal(goal=Goal(goal, Inputs()).hash, steps=steps),))
        fields |= {"recording": recording, "replay": "frozen"}
    with open_flutter_app(signed_in=True) as app:
        run, tiers = jevd.submit(submission(f"flutter:{app.address}", [goal], (), fields)), []
        for event in jevd.events(run=run):
            if isinstance(event, StepActed) and "Return" in event.sentence:
                tiers.append(event.tier)
            elif isinstance(event, RunPaused) and not tiers:
                jevd.call(methods.STEP, Step(run=run))
            elif isinstance(event, RunPaused):
                app.hot_restart()
                jevd.call(methods.RESUME, OfRun(run=run))
            elif isinstance(event, RunFinished):
                finished = event
    assert tiers == [tier] * (1 + is_recorded), finished.advice
    assert (finished.reason == "restarted_after_submit") != is_recorded


def test_hot_restarts_at_every_kind_of_moment(daemon):
    outcomes, faults = flutter_restarts.measure(daemon, restarts=4, seed=1)
    assert faults == []
    assert {moment for moment, _ in outcomes} == set(flutter_restarts.MOMENTS)


async def test_watchers_hear_of_each_name_that_is_added_or_removed(daemon, app):
    address = f"flutter:{app.address}"
    async with connect(daemon.endpoint) as client:
        start = (await client.call(methods.STATUS)).seq
        await client.call(methods.ADD_TARGET, AddTarget(name="watch", address=address))
        await client.call(methods.ADD_TARGET, AddTarget(name="tablet", address=address))
        await client.call(methods.REMOVE_TARGET, OfTarget(target="tablet"))
        await client.call(methods.REMOVE_TARGET, OfTarget(target=address))
        async with aclosing(client.events(after=start)) as events:
            ours = (each async for each in events if getattr(each, "target", None) in ("watch", "tablet"))
            heard = [await anext(ours) for _ in range(4)]
    assert [(each.type, each.target) for each in heard] == [
        ("target.connected", "watch"),
        ("target.connected", "tablet"),
        ("target.lost", "tablet"),
        ("target.lost", "watch"),
    ]


@pytest.mark.parametrize(
    ("steps", "check", "allowed", "reason"),
    [
        ("tap Buttons, tap Throw", {"text": "Milk"}, [], "app_error"),
        ("tap Faults, tap Save", {"text": "Saved"}, [], "app_error"),
        ("tap Faults, tap Save", {"text": "Saved"}, ["no database"], None),
        ("tap Faults, tap Postpone", {"no_text": "Task 0"}, [], "check_failed"),
        ("tap Faults, tap Finish", {"no_text": "Task 0"}, [], None),
        ("tap Loading", {"no_text": "Ticker"}, [], "check_failed"),
    ],
)
def test_an_app_that_breaks_or_only_hides_a_row_fails(jevd, app, steps, check, allowed, reason):
    goal = f"tap Widget gallery, {steps}"
    run = jevd.run(f"flutter:{app.address}", goal, expect=[check], allow_errors=allowed, check_seconds=0.1)
    assert (run.verdict, run.reason) == ("failed" if reason else "passed", reason), run.advice
