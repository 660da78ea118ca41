import pytest

from jevd.daemon.core.search import directions_to, shows
from tests.fixtures.screens import button, screen


def rows(*names):
    return screen(*(button("Open", row=(name, "$5")) for name in names))


def test_a_name_is_found_only_whole():
    assert shows(rows("Order 41"), "order 41") and not shows(rows("Order 415"), "Order 41")


@pytest.mark.parametrize(
    ("listed", "name", "first"),
    [
        (("Item 120", "Item 121"), "Item 30", "up"),
        (("Item 120", "Item 121"), "Item 300", "down"),
        (("#5121", "#5120"), "5198", "up"),
        (("Ann", "Bob"), "Al", "down"),
    ],
)
def test_numbered_rows_say_which_way_to_go(listed, name, first):
    assert directions_to(rows(*listed), name)[0] == first
