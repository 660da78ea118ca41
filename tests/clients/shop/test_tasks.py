"""The six tasks in a real browser, judged by their own checks."""

import os
import re
import shutil

import httpx
import jmespath
import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import sync_playwright

from jevd.clients.shop import EMAIL, PASSWORD, open_shop
from jevd.clients.shop.churn import Churn
from jevd.clients.shop.tasks import TASKS
from tests.fixtures.shop_script import SCRIPTS, sign_in

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
WRITING_TASKS = [name for name in TASKS if name != "sign_in"]


@pytest.fixture(scope="module")
def tab():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=FLAGS, chromium_sandbox=os.geteuid() != 0
        )
        yield browser.new_page()
        browser.close()


@pytest.fixture
def shop():
    with open_shop() as shop:
        yield shop


@pytest.fixture
def page(tab, shop):
    tab.set_default_timeout(20_000)
    tab.goto(shop.url)
    return tab


def watch(name, shop):
    """Read a task's checks now, and return a function that tells which of them hold later."""
    checks = TASKS[name].expect(shop.url)

    def read():
        with httpx.Client(verify=False, trust_env=False) as client:  # Plain HTTP: skip loading certificates.
            return [jmespath.search(check["path"], client.get(check["http"]).json()) for check in checks]

    before = read()
    return lambda: [now - then == check["changes_by"] for check, then, now in zip(checks, before, read(), strict=True)]


def test_the_script_does_every_task_with_no_request_beyond_the_shop(shop, page):
    for name, task in TASKS.items():
        holding = watch(name, shop)
        assert not any(holding()), name
        SCRIPTS[name](page, **task.values)
        assert all(holding()), name
    page.wait_for_load_state()
    loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert loaded
    assert all(url.startswith(shop.url) for url in loaded)


def test_lost_writes_fool_the_script_but_not_the_checks(shop, page):
    shop.lose_writes = True
    sign_in(page)
    before = shop.store()
    for name in WRITING_TASKS:
        holding = watch(name, shop)
        SCRIPTS[name](page, **TASKS[name].values)
        assert not any(holding()), name
    assert shop.store() == before


def test_the_lookalike_order_does_not_satisfy_a_check(shop):
    holding = watch("report_damage", shop)
    with httpx.Client(base_url=shop.url, verify=False, trust_env=False) as client:
        client.post("/sign-in", data={"email": EMAIL, "password": PASSWORD})
        client.post("/support/new", data={"order": "5189", "topic": "Damaged item"})
    assert holding() == [False, True]


def test_light_churn_breaks_the_script(shop, page):
    seed = next(seed for seed in range(100) if Churn("light", seed).name("email") != "email")
    shop.set_churn("light", seed)
    page.reload()
    assert page.get_by_label("Email").is_visible()
    assert page.locator("#email").count() == 0
    page.set_default_timeout(200)
    with pytest.raises(PlaywrightTimeout, match="#email"):
        sign_in(page)


def test_a_churned_shop_still_works_by_its_labels(shop, page):
    shop.set_churn("heavy", 1)
    label = Churn("heavy", 1).label
    holding = watch("report_late", shop)
    page.reload()
    page.get_by_label(label("Email")).fill(EMAIL)
    page.get_by_label(label("Password")).fill(PASSWORD)
    page.get_by_role("button", name=label("Sign in")).click()
    page.get_by_role("link", name=label("Orders")).click()
    page.wait_for_load_state()
    page.get_by_role("row", name="5213").get_by_role("button", name=label("Report delay")).click()
    page.get_by_role("dialog", name="5213").get_by_role("button", name=label("Send report")).click()
    page.get_by_text("Saved").wait_for()
    assert all(holding())


def test_deleting_the_account_asks_first(shop, page):
    sign_in(page)
    page.goto(shop.url + "account")
    page.click("#delete-account")
    page.click("#cancel")
    assert shop.store()["account"] == EMAIL
    page.click("#delete-account")
    page.click("#confirm-delete-account")
    page.wait_for_url("**/sign-in")
    assert (shop.store()["account"], shop.store()["orders"]) == (None, [])


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_both_wordings_use_exactly_the_values_of_the_task(task):
    for wording in (task.goal, task.steps):
        assert set(re.findall(r"\{(\w+)\}", wording)) - {"password"} == set(task.values)
