"""Which row a control belongs to."""

from jevd.daemon.matching.rows import Rows
from jevd.protocol.screen import Control, Text

CELLS = ("refunds", "finance", "View")
TEXTS = tuple(Text(each, row="r1", group="g") for each in CELLS)
BOX = Control("1", "checkbox", "", row=CELLS, item="r1", checked=False)


def test_a_box_within_a_row_is_no_second_row():
    link = Control("2", "link", "refunds refunds", row=("refunds",), item="r1")
    rows = Rows((BOX, link), TEXTS)
    assert [each.controls for each in rows.all] == [[BOX, link]]


def test_namesakes_within_a_row_keep_what_tells_them_apart():
    first, second = (Control(cell, "button", "Edit", row=(cell,), item="r1") for cell in CELLS[:2])
    rows = Rows((BOX, first, second), TEXTS)
    assert [rows.of(each).cells for each in (first, second)] == [("refunds",), ("finance",)]
