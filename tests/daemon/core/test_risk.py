import pytest

from jevd.daemon.core.option import Option
from jevd.daemon.core.risk import is_never, origin_of, tier_of
from jevd.protocol.requests import Risk
from tests.fixtures.screens import button, control, field, screen

NO_PATTERNS = Risk()


def tier(*controls, operation="tap", on=-1, risk=NO_PATTERNS):
    return tier_of(Option("", operation, "", controls[on]), screen(*controls), risk)


@pytest.mark.parametrize(
    ("role", "label", "expected"),
    [
        ("button", "Save", "submit"),
        ("button", "Add item to cart", "submit"),
        ("button", "Place your order", "submit"),
        ("button", "Add address", "tap"),
        ("button", "Orders", "tap"),
        ("button", "Sign in", "tap"),
        ("button", "Apply filters", "tap"),
        ("button", "Save search", "submit"),
        ("link", "Create account", "tap"),
        ("link", "Delete", "submit"),
        ("clickable", "Pay now", "submit"),
    ],
)
def test_wording(role, label, expected):
    assert tier(control(role, label)) == expected


def test_a_form_is_submitted_whatever_its_button_says():
    assert tier(field("Note", form="f"), button("Onward", form="f", submits=True)) == "submit"
    assert tier(field("Note", form="f"), button("Next", form="f")) == "submit"
    assert tier(field("Note", form="f"), button("Cancel", form="f")) == "tap"


@pytest.mark.parametrize("label", ["Continue", "Anmelden", "Log in"])
def test_a_sign_in_form_stays_a_tap(label):
    form = (field("Email", form="f"), field("Password", secret=True, form="f"), button(label, form="f", submits=True))
    assert tier(*form) == tier(*form, operation="enter", on=1) == "tap"


@pytest.mark.parametrize("label", ["Delete account", "Sign up", "Change email"])
def test_a_password_field_does_not_make_every_form_a_sign_in(label):
    form = (field("Email", form="f"), field("Password", secret=True, form="f"), button(label, form="f", submits=True))
    assert tier(*form) == "submit"


def test_enter_searches_in_a_search_field_and_submits_in_any_other():
    assert tier(field("Products", "lamp", input_type="search"), operation="enter") == "tap"
    assert tier(field("What needs to be done?", "milk"), operation="enter") == "submit"


def test_a_dialog_is_confirmed_by_anything_but_declining():
    assert tier(button("Got it", zone="dialog")) == "submit"
    assert tier(button("Cancel", zone="dialog")) == "tap"
    assert tier(button("Cancel order", zone="dialog")) == "submit"


def test_the_users_patterns_raise_any_control():
    assert tier(control("switch", "Go live", checked=False), operation="toggle", risk=Risk(submit=("go*",))) == "submit"


@pytest.mark.parametrize(
    ("pattern", "label", "refused"),
    [
        ("Delete account", "delete account", True),
        ("Delete account", "Delete account now", True),
        ("Delete account", "Delete my account", True),
        ("Delete account", "Delete address", False),
        ("Pay*", "Payment details", True),
        ("Pay", "Repay loan", False),
        ("*a*a*a*a*a*a*a*a*b", "a" * 500, False),
        ("(x)", "(x)", True),
    ],
)
def test_never_patterns(pattern, label, refused):
    it = button(label)
    assert is_never(Option("", "tap", "", it), screen(it), Risk(never=(pattern,))) == refused


def test_never_also_covers_enter_and_a_choice():
    name, wipe = field("Name", "x", form="f"), button("Wipe", form="f", submits=True)
    assert is_never(Option("", "enter", "", name), screen(name, wipe), Risk(never=("Wipe",)))
    action = control("dropdown", "Action", choices=("Wipe all users",))
    assert is_never(Option("", "select", "", action, "Wipe all users"), screen(action), Risk(never=("Wipe",)))


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("HTTP://Example.com/a?b", "http://example.com:80"),
        ("https://me:pw@example.com:443", "https://example.com:443"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
        ("mailto:a@example.com", None),
        ("http://example.com:port", None),
    ],
)
def test_origins_have_one_spelling(url, origin):
    assert origin_of(url) == origin
