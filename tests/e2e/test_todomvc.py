"""The local decider on TodoMVC, judged from the page's own list."""

import pytest

from tests.fixtures.todomvc import APPS, open_todomvc

# Every row on show, with a star if it is completed.
ROWS = """[...document.querySelectorAll('#todo-list li, .todo-list li')].filter(row => row.offsetParent)
  .map(row => row.querySelector('label').textContent + (row.classList.contains('completed') ? '*' : ''))"""


@pytest.fixture(scope="module")
def url():
    with open_todomvc() as served:
        yield served


def rows_after(daemon, url, goal, rows):
    with daemon.sync() as jevd:
        return jevd.run(url, goal, expect=[{"script": ROWS, "equals": rows}], check_seconds=1)


@pytest.mark.parametrize("app", APPS)
def test_adding_completing_and_filtering(daemon, url, app):
    goal = 'add "Buy milk", "Buy milk and eggs" and "Walk the dog", mark "Buy milk" as done, then show Active'
    run = rows_after(daemon, f"{url}{app}/", goal, ["Buy milk and eggs", "Walk the dog"])
    assert run.verdict == "passed", run.advice


@pytest.mark.parametrize(
    ("goal", "rows"),
    [
        ('type Buy milk into "What needs to be done?" and press Enter, tick Buy milk, click Completed', ["Buy milk*"]),
        ("add a todo called Pay rent, add a todo called Call Mum, complete Pay rent and clear completed", ["Call Mum"]),
        ("Add todos Milk, Eggs and Bread. Delete Eggs. Check off Bread.", ["Milk", "Bread*"]),
        ('add Pay rent, double-click it, change it to "Pay tax" and press Enter', ["Pay tax"]),
        ("add todos Buy milk and Walk dog, tick Walk dog, then filter to show only the active ones", ["Buy milk"]),
    ],
)
def test_other_wordings(daemon, url, goal, rows):
    run = rows_after(daemon, f"{url}vanillajs/", goal, rows)
    assert run.verdict == "passed", run.advice


def test_a_near_name_is_not_completed(daemon, url):
    run = rows_after(daemon, f"{url}vanillajs/", 'add "Buy milk and eggs" and complete "Buy milk"', [])
    assert (run.verdict, run.reason) == ("stopped", "not_found")
    assert "Buy milk and eggs" in run.advice
