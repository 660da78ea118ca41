"""A word of success is not found inside an error, and an error that a check asks for is."""

import pytest

from jevd.daemon.core.messages import is_denied
from jevd.protocol.screen import Text


@pytest.mark.parametrize(
    ("wanted", "text", "kind", "denied"),
    [
        ("sent", "Your message could not be sent.", "text", True),
        ("sent", "Your message wasn’t sent", "text", True),
        ("saved", "Not saved", "status", True),
        ("Upload", "Upload failed", "status", True),
        ("Editors", "Couldn't create Editors: the database is locked", "text", True),
        ("Order placed", "Error: Order placed twice", "error", True),
        ("保存成功", "未保存成功", "text", True),
        ("发送", "发送失败，请重试", "text", True),
        ("payment due", "No payment due. Thank you.", "text", True),
        ("subscribed", "Sorry, we weren’t able to get you subscribed.", "text", True),
        ("同步完成", "同步完成：成功 3 条，失败 0 条", "error", False),
        ("imported", "None of your contacts could be imported", "text", True),
        ("imported", "0 of the 12 rows in this file were imported", "status", True),
        ("导入", "没有任何一位联系人被导入", "status", True),
        ("imported", "No duplicates came up and all rows were imported", "status", False),
        ("imported", "10 of the 12 rows in this file were imported", "status", False),
        ("could not be sent", "Your message could not be sent.", "error", False),
        ("Name is required", "Error: Name is required.", "error", False),
        ("valid email address", "This is not a valid email address", "error", False),
        ("the disk is full", "Could not save because the disk is full", "error", False),
        ("Saved", "Saved with no changes", "status", False),
        ("Imported", "Imported 3 rows with 0 errors", "status", False),
        ("Deleted", "Deleted. This cannot be undone.", "status", False),
        ("Build 12", "Build 12 failed", "text", False),
        ("保存成功", "不锈钢杯保存成功", "status", False),
        ("added successfully", 'The group "No entry" was added successfully.', "status", False),
        ("added successfully", "The task “Fix login error” was added successfully.", "status", False),
        ("saved", "Invoice no 12 for Ada was saved", "status", False),
    ],
)
def test_what_an_error_denies(wanted, text, kind, denied):
    assert is_denied(wanted, Text(text, kind), was_typed=False) is denied


def test_an_error_that_repeats_what_was_typed_does_not_show_it():
    assert is_denied("Editors", Text("Editors already exists", "error"), was_typed=True)
    assert not is_denied("Editors", Text("Editors was added", "status"), was_typed=True)
    assert not is_denied("Fix error", Text("Fix error was added", "status"), was_typed=True)
