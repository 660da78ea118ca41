"""Checks that held on the first screen too, and prove something or not."""

import pytest

from jevd.daemon.deciders.decider import Deciders
from jevd.daemon.deciders.local.decider import LocalDecider
from jevd.protocol.screen import Control, Text
from tests.fixtures.memory_target import MemoryApp

NAMES = ("Mug", "Lamp", "Desk")
SAVE = Control("save", "button", "Save")
PASSED, FAILED, UNPROVEN = ("passed", None), ("failed", "check_failed"), ("unverified", "checks_prove_nothing")


@pytest.fixture(autouse=True)
def local(inner):
    inner.deciders = Deciders(LocalDecider())


async def outcome(inner, app, *goals):
    run = await inner.client.run(inner.memory.serve(app), *goals, check_seconds=0)
    return run.verdict, run.reason


def rows(names, *buttons):
    for name in names:
        yield Text(name, row=name, group="list")
        yield from (Control(f"{each} {name}", "button", each, row=(name,), item=name) for each in buttons)


def shop(listed=lambda store: store, stores=True, answers=True, stored=()):
    def add(page):
        page.say("Added" * answers)
        page.store.extend(["Mug"] * stores)

    screens = {
        "Shop": lambda page: [page.said, Control("list", "link", "Wishlist"), *rows(NAMES, "Add", "View")],
        "Wishlist": lambda page: [Control("help", "link", "Help"), *rows(listed(page.store), "Remove")],
        "Mug": lambda page: list(rows(["Mug"], "Compare")),
    }
    handlers = {"Add Mug": add, "View Mug": lambda page: page.go("Mug"), "list": lambda page: page.go("Wishlist")}
    return MemoryApp(screens, handlers, store=list(stored))


@pytest.mark.parametrize(
    ("app", "steps", "expected"),
    [
        (shop(), "click Add for Mug, open Wishlist", PASSED),
        (shop(stores=False), "click Add for Mug, open Wishlist", FAILED),
        (shop(listed=lambda _: NAMES), "click Add for Mug, open Wishlist", UNPROVEN),
        (shop(stores=False, answers=False, stored=["Mug"]), "click Add for Mug, open Wishlist", UNPROVEN),
        (shop(stored=["Mug"]), "open Wishlist, go back, click Add for Mug, open Wishlist", UNPROVEN),
        (shop(stored=["Mug"]), "click Add for Lamp, open Wishlist", UNPROVEN),
        (shop(stored=["Mug"]), "open Wishlist", UNPROVEN),
        (shop(stores=False), "click Add for Mug, click View for Mug", UNPROVEN),
    ],
)
async def test_a_record_in_another_list_without_its_neighbours(inner, app, steps, expected):
    assert await outcome(inner, app, f'{steps}. Verify that "Mug" is listed') == expected


async def test_it_is_proof_only_of_the_submit_since_the_previous_checks(inner):
    goals = (
        {"do": "click Add for Mug", "expect": [{"text": "Added"}]},
        'open Wishlist and verify that "Mug" is listed',
    )
    assert await outcome(inner, shop(), *goals) == UNPROVEN


def account(*, works=True, asks=False):
    def home(page):
        if page.said:
            return [Text(page.said, zone="dialog"), Control("yes", "button", "Yes", zone="dialog")]
        return ["Books", Control("out", "button", "Sign out"), Control("back", "button", "Done")]

    def leave(page):
        page.go("Sign in" if works else "Home")

    screens = {"Sign in": lambda _: [Control("user", "textfield", "Username"), Control("in", "button", "Sign in")]}
    handlers = {"in": lambda page: page.go("Home"), "back": leave, "yes": leave}
    return MemoryApp(screens | {"Home": home}, handlers | {"out": (lambda page: page.say("Leave?")) if asks else leave})


@pytest.mark.parametrize(
    ("app", "steps", "expected"),
    [
        (account(), "sign out", PASSED),
        (account(asks=True), "sign out and click Yes", PASSED),
        (account(works=False), "sign out", FAILED),
        (account(), "click Done", UNPROVEN),
    ],
)
async def test_signing_out_brings_the_first_screen_back(inner, app, steps, expected):
    goal = f"type sam into Username, click Sign in, {steps}. I should see the Username field"
    assert await outcome(inner, app, goal) == expected


def expenses(on_cancel):
    def cancel(page):
        page.go("List")
        on_cancel(page)

    screens = {
        "List": lambda page: ["Expenses", Control("new", "link", "New"), *rows(page.store, "Delete")],
        "Question": lambda _: [Control("cancel", "button", "Cancel"), Control("close", "button", "Close")],
        "Form": lambda _: [Control("name", "textfield", "Name"), Control("cancel", "button", "Cancel"), SAVE],
    }
    ways = {"Delete Mug": "Question", "new": "Form", "close": "List", "save": "Question"}
    handlers = {id_: lambda page, title=title: page.go(title) for id_, title in ways.items()}
    return MemoryApp(screens, handlers | {"cancel": cancel}, store=list(NAMES))


@pytest.mark.parametrize(
    ("on_cancel", "goal", "expected"),
    [
        (id, 'click Delete for Mug, click Cancel. I should still see "Mug"', PASSED),
        (lambda page: page.store.pop(0), 'click Delete for Mug, click Cancel. I should still see "Mug"', FAILED),
        (id, 'click Delete for Mug, click Cancel. I should still see "Lamp"', UNPROVEN),
        (id, 'click Delete for Mug, click Close. I should still see "Mug"', UNPROVEN),
        (id, 'open New, type Pen into Name, click Cancel. I should not see "Pen"', PASSED),
        (lambda page: page.store.append("Pen"), 'open New, type Pen into Name, cancel. I should not see "Pen"', FAILED),
        (id, 'open New, type Pen into Name, click Cancel. I should not see "Ink"', UNPROVEN),
        (id, 'open New, type Pen into Name, click Save, click Cancel. I should not see "Pen"', UNPROVEN),
    ],
)
async def test_cancel_changes_nothing(inner, on_cancel, goal, expected):
    assert await outcome(inner, expenses(on_cancel), goal) == expected


async def test_the_cancel_of_a_row_calls_nothing_off(inner):
    screens = {
        "Home": lambda _: ["Mug", Control("orders", "link", "Orders")],
        "Orders": lambda page: [page.said, *rows(NAMES, "Cancel")],
    }
    app = MemoryApp(screens, {"orders": lambda page: page.go("Orders"), "Cancel Mug": lambda page: page.say("Done")})
    assert await outcome(inner, app, 'open Orders, click Cancel for Mug. I should see "Mug"') == UNPROVEN
