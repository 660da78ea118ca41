import pytest

from jevd.daemon.core.screen import Screen
from jevd.protocol.screen import Control
from tests.fixtures.screens import button, control, field, question, screen

LABELS = ("Save", "Don't save", "Cancel", "Book flight", "Accept all cookies", "Reject optional cookies", "Status")
CONTROLS = [
    *(Control(label, "button", label) for label in LABELS),
    *(Control(f"Delete {name}", "button", "Delete", row=(name, "Delete")) for name in ("Ann", "Bob", "Cy")),
    *(Control(name, "checkbox", name, checked=False) for name in ("Red", "Green", "Blue")),
]


@pytest.mark.parametrize(
    ("goal", "withdrawn"),
    [
        ("Find a flight. Do not book a flight.", {"Book flight"}),
        ("fill the form but don’t save", {"Save"}),
        ("close the editor without saving", {"Save"}),
        ("Never click Save or Cancel", {"Save", "Cancel"}),
        ("1. open it\n2. do not save\n3. click Cancel", {"Save"}),
        ("make sure not to press {button}", {"Cancel"}),
        ("Click Reject optional cookies. Do not accept all cookies.", {"Accept all cookies"}),
        ("delete Bob, do not delete Ann", {"Delete Ann"}),
        ("delete Bob and do not delete Ann or Cy", {"Delete Ann", "Delete Cy"}),
        ("do not delete anything", {"Delete Ann", "Delete Bob", "Delete Cy"}),
        ("do not tick Red, Green or Blue", {"Red", "Green", "Blue"}),
        ("tick Red but not Blue", {"Blue"}),
        ("do not click Save, click Cancel", {"Save"}),
        ("leave Red alone", {"Red"}),
        ("不要点击“Save”", {"Save"}),
        ("刪除 Bob，但不要刪除 Ann", {"Delete Ann"}),
        ("get me a refund (do not save)", {"Save"}),
        ("don't forget to save", set()),
        ("click Don't save", set()),
        ("set Status to Do not cancel and save", set()),
        ("set Status to Never and save", set()),
        ('type "do not save" into Status', set()),
        ("type tea without red berries into Status", set()),
    ],
)
def test_what_a_goal_withdraws(goal, withdrawn):
    offered = {each.control for each in question(Screen(tuple(CONTROLS)), goal, {"button": "Cancel"}).options}
    assert {each.id for each in CONTROLS if each not in offered} == withdrawn


def operations(on, goal):
    return {(each.operation, each.control and each.control.label, each.text) for each in question(on, goal).options}


@pytest.mark.parametrize(
    "goal", ["press Enter but do not save", "fill in the form but do not save", "按回车，不要保存"]
)
@pytest.mark.parametrize("form", [{"form": "f"}, {}])
def test_a_prohibition_covers_enter(goal, form):
    page = screen(field("Name", "Ada", focused=True, **form), button("Save", submits=bool(form), **form))
    assert {each for each, _, _ in operations(page, goal)} == {"fill", "tap", "wait", "finish", "give_up"}
    assert ("enter", "Name", None) in operations(page, "press Enter")


@pytest.mark.parametrize("key", ["Space", "Enter"])
def test_a_prohibition_covers_a_key_on_the_control_that_has_the_focus(key):
    page = screen(button("Pay now", focused=True))
    assert ("key", None, key) in operations(page, f"press {key}")
    assert ("key", None, key) not in operations(page, f"press {key}, do not pay")


def test_a_prohibition_covers_an_entry_of_a_list():
    page = screen(control("dropdown", "Action", value="", choices=("Delete selected", "Export selected")))
    offered = operations(page, "tidy up the list, but never delete anything")
    assert {text for operation, _, text in offered if operation == "select"} == {"Export selected"}
