import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jevd.daemon.core.checks import ScreenReader, Typed, as_verify
from jevd.daemon.core.data_checks import compile_path, same_json, url_with_values
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.secrets import Redactor
from jevd.protocol.checks import Check
from jevd.protocol.screen import Text
from tests.fixtures.screens import control, field, screen


def holds(on, typed=(), **check):
    return ScreenReader(on, Inputs({"name": "Ada"}), Redactor(), typed).read(as_verify(Check(**check))).holds


@pytest.mark.parametrize(
    ("shown", "wanted", "expected"),
    [
        ("Hello\u00a0 Ada!", "Hello {name}", True),
        ("Not saved", "Saved", False),
        ("11 items left", "1 item", False),
        ("Order 415", "Order 41", False),
        ("Order 41.", "Order 41", True),
        ("Total 41.50", "Total 41.5", False),
        ("Cafe\u0301", "Café", True),
    ],
)
def test_text(shown, wanted, expected):
    assert holds(screen(shown), text=wanted) == expected
    assert holds(screen(shown), no_text=wanted) != expected


def test_what_jevd_typed_does_not_count_as_text_even_when_reformatted():
    assert holds(screen(field("Name", "Ada")), text="Ada")
    assert not holds(screen(field("Name", "Ada")), [Typed(field("Renamed"), "Ada")], text="Ada")
    assert not holds(screen(field("Phone", "555-0100")), [Typed(field("Phone"), "5550100")], text="555-0100")
    assert not holds(screen(field("Result", "Error 12")), [Typed(field("Count"), "1")], no_text="Error")


def test_in_an_app_text_out_of_view_satisfies_neither_text_nor_no_text():
    app = screen(Text("Error", offscreen="down"), shows_offscreen=False)
    assert not holds(app, text="Error") and not holds(app, no_text="Error")


def test_control():
    page = screen(
        field("Full name:", "Ada"),
        control("checkbox", "Support leads", checked=True),
        control("checkbox", "Done", checked=True, row=("bobby",)),
        control("checkbox", "Done", checked=False, row=("bob",)),
    )
    assert holds(page, control="full name", value="{name}") and holds(page, control="Name", value="Ada")
    assert not holds(page, control="Name", value="Ad")
    assert not holds(page, control="Support", checked=True)
    assert not holds(page, control="Done", checked=True)
    assert holds(page, control="Done", row="bob", checked=False)
    assert not holds(page, control="Missing", enabled=False)


@pytest.mark.parametrize(
    ("check", "complaint"),
    [
        ({}, "exactly one"),
        ({"text": "a", "url": "b"}, "text and url"),
        ({"text": " "}, "empty"),
        ({"text": "a", "equals": 1}, "does not go with"),
        ({"http": "http://localhost"}, "either `equals` or `changes_by`"),
    ],
)
def test_a_check_that_could_not_fail_or_is_unclear_is_refused(check, complaint):
    with pytest.raises(msgspec.ValidationError, match=complaint):
        msgspec.convert(check, Check)


@given(st.text("'`\"\\|]?{}a😀 "))
def test_a_value_in_a_path_is_only_ever_data(value):
    inputs, rows = Inputs({"v": value}), [{"name": value}, {"name": value + "x"}]
    assert compile_path("length([?name=='{v}'])", inputs).search(rows) == 1
    assert compile_path('length([?name==`"{v}"`])', inputs).search(rows) == 1


def test_a_number_in_a_path():
    assert compile_path("[?id==`{id}`] | length(@)", Inputs({"id": "7"})).search([{"id": 7}]) == 1
    with pytest.raises(ValueError, match="in quotes"):
        compile_path("[?id=={id}]", Inputs({"id": "7"}))


def test_a_value_in_a_url_is_encoded_unless_it_is_the_base():
    inputs = Inputs({"base": "http://localhost:1", "q": "a&b/c"})
    assert url_with_values("{base}/find?q={q}", inputs) == "http://localhost:1/find?q=a%26b%2Fc"


def test_json_equality():
    assert same_json({"a": [1.0]}, {"a": [1]})
    assert not same_json([True], [1]) and not same_json("1", 1)


@pytest.mark.parametrize(("other", "expected"), [("Ann Lee", False), ("Ann Leeds", True)])
def test_a_text_must_be_in_every_row_of_that_name(other, expected):
    rows = (("Ann Lee", "Cork"), (other, "Oslo"))
    table = screen(*(Text(cell, row=f"r{at}", group="people") for at, row in enumerate(rows) for cell in row))
    assert holds(table, text="Cork", row="Ann Lee") == expected
