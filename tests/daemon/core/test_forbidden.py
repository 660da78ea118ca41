import pytest

from jevd.daemon.core.forbidden import prohibitions
from jevd.daemon.core.goal import Goal
from jevd.daemon.core.inputs import Inputs
from jevd.protocol.screen import Control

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
        ("don't forget to save", set()),
        ("click Don't save", set()),
        ("set Status to Do not cancel and save", set()),
        ("set Status to Never and save", set()),
        ('type "do not save" into Status', set()),
        ("type tea without red berries into Status", set()),
    ],
)
def test_what_a_goal_withdraws(goal, withdrawn):
    found = prohibitions(Goal(goal, Inputs({"button": "Cancel"})))
    assert {control.id for control in CONTROLS if any(each.covers(control) for each in found)} == withdrawn
