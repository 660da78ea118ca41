"""Recording, replay and healing on the web shop and the Flutter test app, each judged by the app's own store."""

import pytest

from jevd.clients.shop import PASSWORD, open_shop
from tests.fixtures.flutter_app import open_flutter_app
from tests.fixtures.suites import flutter_suite, run_suites, shop_suite

SHOP_TASKS = ("add_to_cart", "return_order", "report_late", "add_address")
APP_TASKS = ("add_to_cart", "return_order", "report_damage", "add_address")


@pytest.fixture(scope="module")
def shop_recording(daemon, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    with open_shop() as shop:
        ran = run_suites(daemon, shop_suite(folder / "a.jevd.yaml", shop.url, SHOP_TASKS), "--jobs", 4)
    assert ran.code == 0, ran
    return (folder / "a.jevd.lock.json").read_text()


@pytest.fixture(scope="module")
def app_recording(daemon, tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    with open_flutter_app() as app:
        ran = run_suites(daemon, flutter_suite(folder / "a.jevd.yaml", app.address, APP_TASKS))
    assert ran.code == 0, ran
    return (folder / "a.jevd.lock.json").read_text()


@pytest.fixture
def suite(tmp_path):
    return tmp_path / "a.jevd.yaml"


@pytest.fixture
def lock(tmp_path):
    return tmp_path / "a.jevd.lock.json"


def test_a_replay_asks_no_decider_takes_no_screenshot_and_writes_nothing(daemon, shop_recording, suite, lock):
    lock.write_text(shop_recording)
    written = lock.stat().st_mtime_ns
    with open_shop() as shop:
        ran = run_suites(daemon, shop_suite(suite, shop.url, SHOP_TASKS), "--jobs", 4, "--report", suite.parent / "r")
        store = shop.store()
    assert (ran.code, ran.deciders) == (0, {"replay"}), ran
    assert (store["sign_ins"], store["addresses"][-1]["city"], store["returns"][-1]["order"]) == (4, "Galway", "5198")
    assert not any(line.get("screenshot") for line in ran.lines)
    assert lock.stat().st_mtime_ns == written


def test_a_recording_is_the_same_on_another_port_and_holds_no_secret_or_value(daemon, shop_recording, suite, lock):
    lock.write_text(shop_recording.replace('"Return"', '"Outdated"'))
    with open_shop() as shop:
        ran = run_suites(daemon, shop_suite(suite, shop.url, SHOP_TASKS), "--replay", "record", "-k", "return")
    assert (ran.code, ran.deciders, lock.read_text()) == (0, {"local"}, shop_recording), ran
    assert not [text for text in (PASSWORD, "5198", "Galway", "127.0.0.1", "in the row") if text in shop_recording]


# tests/bench/healing.py takes every task through every seed.
@pytest.mark.parametrize(("seed", "task"), [(2, "return_order"), (4, "add_address")])
def test_the_shop_heals_under_light_churn(daemon, shop_recording, suite, lock, seed, task):
    lock.write_text(shop_recording)
    with open_shop("light", seed) as shop:
        healed = run_suites(daemon, shop_suite(suite, shop.url, SHOP_TASKS), "--test", task)
        assert healed.code == 0 and healed.tests[task]["healed"], healed
        assert lock.read_text() != shop_recording
        shop.reset()
        again = run_suites(daemon, suite, "--test", task, "--replay", "frozen")
    assert (again.code, again.tests[task]["healed"]) == (0, []), again


@pytest.mark.parametrize(("seed", "task"), [(1, "add_to_cart"), (3, "report_damage")])
def test_the_flutter_app_heals_under_light_churn(daemon, app_recording, suite, lock, seed, task):
    lock.write_text(app_recording)
    with open_flutter_app("light", seed) as app:
        healed = run_suites(daemon, flutter_suite(suite, app.address, APP_TASKS), "--test", task)
        assert healed.code == 0 and healed.tests[task]["healed"], healed
        assert len(app.writes()) <= 1


def test_a_lost_write_fails_the_replay_and_no_healing_is_kept(daemon, shop_recording, suite, lock):
    lock.write_text(shop_recording)
    with open_shop("light", 1, lose_writes=True) as shop:
        ran = run_suites(daemon, shop_suite(suite, shop.url, SHOP_TASKS, check_seconds=0.2), "--test", "return_order")
    test = ran.tests["return_order"]
    assert (ran.code, test["verdict"], lock.read_text()) == (1, "failed", shop_recording), ran
    lines = suite.read_text().split("\n")
    assert "- do: open Orders" in lines[test["goal_line"] - 1]
    assert "- http:" in lines[test["failure_line"] - 1]


def test_a_lost_write_fails_the_flutter_replay(daemon, app_recording, suite, lock):
    lock.write_text(app_recording)
    with open_flutter_app(lose_writes=True) as app:
        ran = run_suites(daemon, flutter_suite(suite, app.address, APP_TASKS, check_seconds=0.2), "-k", "return")
        assert [write["lost"] for write in app.writes()] == [True]
    assert (ran.code, ran.deciders) == (1, {"replay"}), ran


def test_frozen_exits_5_with_no_recording_or_one_that_no_longer_fits(daemon, shop_recording, suite, lock):
    with open_shop("heavy") as shop:
        frozen = (shop_suite(suite, shop.url, SHOP_TASKS), "--replay", "frozen", "-k", "cart")
        missing = run_suites(daemon, *frozen)
        assert not lock.exists()
        lock.write_text(shop_recording)
        outdated = run_suites(daemon, *frozen)
        assert shop.store()["sign_ins"] == 0
    assert (missing.code, missing.tests["add_to_cart"]["reason"]) == (5, "recording_missing")
    assert (outdated.code, outdated.tests["add_to_cart"]["reason"]) == (5, "step_does_not_fit")
    assert lock.read_text() == shop_recording
