"""A name means the same control to a step, a check and a prohibition."""

import pytest

from jevd.daemon.core.checks import ScreenReader
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.screen import Screen
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.language.parse import parse
from jevd.protocol.screen import Control, Text
from tests.daemon.deciders.local.test_decider import button, walk

SAME = [
    ("Save", "Save"),
    ("save", "SAVE"),
    ("Save", "Save changes"),
    ("Add address", "Add another address"),
    ("Save address", "Save new address"),
    ("Discard changes", "Discard changes to this recipe"),
    ("Addresses", "Saved Addresses"),
    ("Café", "Cafe\u0301"),
    ("保存", "保 存"),
    ("删除", "刪除"),
]
OTHER = [
    ("Cancel", "Cancel subscription"),
    ("Cancel", "Cancel this subscription"),
    ("Discard changes", "Discard changes to all recipes"),
    ("Save", "Don't save"),
    ("Save", "Save as draft"),
    ("Save address", "Save as new address"),
    ("Delete", "Delete all"),
    ("Send invoice", "Send invoice reminder"),
    ("+1", "-1"),
    ("Resume", "Résumé"),
    ("Option 2", "Option 21"),
    ("取消", "取消订阅"),
    ("删除", "全部删除"),
]


def holds(sentence, screen):
    reader = ScreenReader(screen, Inputs(), Redactor())
    return all(reader.read(each.command).holds for each in parse(sentence).clauses)


@pytest.mark.parametrize(
    ("name", "label", "is_it"),
    [
        *(("Phone", each, True) for each in ("Work phone", "Phone number", "Phone (with its area code)")),
        *(("Notes", each, True) for each in ("Notes for the driver", "Order notes", "Enter your notes")),
        *(("Notes", each, False) for each in ("Invoice notes", "Notes heading", "Enter your release notes")),
        *(("备注", each, True) for each in ("备注信息", "备注（选填）", "订单备注")),
        *(("备注", each, False) for each in ("发票备注", "备注标题")),
    ],
)
def test_a_compound_is_another_field_unless_the_page_is_about_it(name, label, is_it):
    screen = Screen((Control("it", "textfield", label, value=""),), title="Order 订单")
    assert holds(f'the "{name}" field is empty', screen) == is_it


@pytest.mark.parametrize(("name", "label", "is_it"), [(*each, each in SAME) for each in SAME + OTHER])
def test_a_step_and_a_check_agree(name, label, is_it):
    control = button(label, id="it")
    assert walk(f'click "{name}"', control).steps == ["tap it"] * is_it
    assert holds(f'verify that the "{name}" button is enabled', Screen((control,))) == is_it


@pytest.mark.parametrize(("name", "label"), SAME)
def test_what_a_step_would_press_a_prohibition_covers(name, label):
    walked = walk(f'do not click "{name}". click "{label}"', button(label))
    assert (walked.steps, walked.end) == ([], "not_offered")


def table(columns, *rows):
    controls = tuple(
        Control(f"delete {cells[0]}", "button", "Delete", row=cells, columns=columns, item=cells[0]) for cells in rows
    )
    texts = (
        Text(cell, row=cells[0], group="table", column=column)
        for cells in rows
        for cell, column in zip(cells, columns, strict=True)
    )
    return controls, tuple(texts)


@pytest.mark.parametrize(
    ("columns", "name", "steps"),
    [
        (("Ref", "Patient", "Doctor"), "A-1", ["tap delete A-1"]),
        (("Ref", "Patient", "Doctor"), "Ann", ["tap delete A-1"]),
        (("Ref", "Patient", "Doctor"), "Bob", []),
        (("Ref", "Manager", "Doctor"), "Ann", []),
        (("Ref", "Team", "Name"), "Ann", []),
        (("编号", "病患", "医生"), "Ann", ["tap delete A-1"]),
    ],
)
def test_a_record_goes_by_the_cells_that_name_it(columns, name, steps):
    controls, texts = table(columns, ("A-1", "Ann", "Bob"), ("A-2", "Ann (copy)", "Cy"))
    assert walk(f"click Delete for {name}", *controls, texts=texts).steps == steps


@pytest.mark.parametrize(("title", "steps"), [("Orders", ["tap delete 1"]), ("Users", [])])
def test_what_someone_owns_is_a_row_only_in_a_list_of_such_things(title, steps):
    controls, texts = table(("Number", "Customer"), ("1", "Ann"), ("2", "Bob"))
    assert walk("delete Ann's order", *controls, texts=texts, title=title).steps == steps


@pytest.mark.parametrize(
    ("sentence", "is_so"),
    [
        ('every row contains "Open"', True),
        ('every row contains "Ann"', False),
        ('only "Open" is listed', True),
        ('only "Ann" is listed', False),
        ("列表中只显示“Ann”", False),
        ('verify "Ann" and "Cy" are not shown', False),
        ('verify "Cy" and "Di" are not shown', True),
        ('I should see "Ann" but not "Bob"', False),
        ('I should see "Ann" but not "Cy"', True),
        ('the "Ann" heading is shown', False),
    ],
)
def test_no_word_of_a_check_is_dropped(sentence, is_so):
    controls, texts = table(("Name", "Status"), ("Ann", "Open"), ("Bob", "Open"))
    assert holds(sentence, Screen(controls, (*texts, Text("Users", "heading")))) == is_so
