import gettext
import json
from importlib.resources import files
from pathlib import Path

import pytest

from jevd.daemon.core.forbidden import matches_any
from jevd.daemon.core.option import Option
from jevd.daemon.core.risk import is_unknown, tier_of
from jevd.protocol.requests import Risk
from tests.fixtures.screens import button, control, field, screen

NO_PATTERNS = Risk()
# Model-labelled. The word lists were written with these in view, so they guard the lists and do not measure them.
LABELS = json.loads((Path(__file__).parents[2] / "fixtures/risk_labels.json").read_text(encoding="utf-8"))


def is_never(option, on, risk):
    return matches_any(risk.never, option, on)


def tier(*controls, operation="tap", on=-1, risk=NO_PATTERNS):
    """The tier, or "unknown" for a submit that the gate may lower."""
    asked = Option("", operation, "", controls[on]), screen(*controls), risk
    return {(True, "submit"): "unknown", (False, "submit"): "submit", (False, "tap"): "tap"}[
        is_unknown(*asked), tier_of(*asked)
    ]


@pytest.mark.parametrize(
    ("role", "label", "expected"),
    [
        ("button", "Save", "submit"),
        ("button", "Add item to cart", "submit"),
        ("button", "Place your order", "submit"),
        ("button", "Add address", "unknown"),
        ("button", "Your orders", "unknown"),
        ("button", "Usuń", "unknown"),
        ("button", "", "unknown"),
        ("menuitem", "Move to trash", "submit"),
        ("link", "Konto löschen", "submit"),
        ("link", "Cancel my Pro subscription", "submit"),
        ("link", "Speichern", "tap"),
        ("link", "Your orders", "tap"),
        ("tab", "Your orders", "tap"),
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


@pytest.mark.parametrize("case", LABELS, ids=lambda case: case["label"])
def test_a_plain_button_in_ten_languages(case):
    assert tier(button(case["label"])) == case["risk"]


@pytest.mark.parametrize("language", ["zh_Hans", "zh_Hant", "ja", "ko", "de", "fr", "es", "pt_BR", "ru", "pl", "ar"])
def test_no_button_that_writes_in_django_admin_is_a_tap(language):
    translation = gettext.translation("django", str(files("django") / "contrib/admin/locale"), [language])
    for english in ("Save", "Save and view", "Delete", "Remove", "Yes, I’m sure", "Change my password"):
        label = translation.gettext(english)
        assert label != english and tier(button(label)) != "tap"


@pytest.mark.parametrize("place", [{"zone": "navigation"}, {"zone": "appbar"}, {"zone": "drawer"}, {"expanded": False}])
def test_navigation_by_structure_is_a_tap_unless_its_words_write(place):
    tiers = [tier(button(label, **place)) for label in ("Your orders", "保存", "Done")]
    assert tiers == ["tap", "submit", "unknown"]


def test_a_number_is_a_page_only_beside_next_or_previous():
    numbers = [button(each) for each in "123"]
    assert tier(*numbers, button("下一页"), on=0) == tier(button("‹"), *numbers) == "tap"
    assert tier(*numbers, button("Help"), on=0) == "unknown"


def test_a_sign_is_read_with_its_tooltip_and_key():
    assert tier(button("×")) == "tap"
    assert tier(button("×", hint="Supprimer")) == tier(button("×", key="destroy")) == "submit"


@pytest.mark.parametrize("label", ["Cancel", "×", "关闭"])
def test_declining_on_a_record_may_act_on_it(label):
    assert tier(button(label, row=("Order 5198",))) == "unknown"
    assert tier(button(label, row=("Delete order 5198?",), zone="dialog")) == "tap"


def test_a_form_is_submitted_whatever_its_button_says():
    assert tier(field("Note", form="f"), button("Onward", form="f", submits=True)) == "submit"
    assert tier(field("Note", form="f"), button("Next", form="f")) == "submit"
    assert tier(field("Note", form="f"), button("Cancel", form="f")) == "tap"


@pytest.mark.parametrize("label", ["Continue", "Anmelden", "Log in", "Submit", "登入", "ログイン"])
def test_a_sign_in_form_stays_a_tap(label):
    form = (field("Email", form="f"), field("Password", secret=True, form="f"), button(label, form="f", submits=True))
    assert tier(*form) == tier(*form, operation="enter", on=1) == "tap"


@pytest.mark.parametrize("label", ["Delete account", "Sign up", "Change email", "註冊", "修改邮箱"])
def test_a_password_field_does_not_make_every_form_a_sign_in(label):
    form = (field("Email", form="f"), field("Password", secret=True, form="f"), button(label, form="f", submits=True))
    assert tier(*form) == "submit"


def test_an_unknown_button_may_sign_up_but_a_search_form_only_searches():
    unknown = button("Załóż konto", form="f", submits=True)
    assert tier(field("Email", form="f"), field("Hasło", secret=True, form="f"), unknown) == "unknown"
    assert tier(field("搜尋商品", form="f"), button("Go", form="f", submits=True)) == "tap"


def test_enter_searches_in_a_search_field_and_submits_in_any_other():
    assert tier(field("Products", "lamp", input_type="search"), operation="enter") == "tap"
    assert tier(field("What needs to be done?", "milk"), operation="enter") == "submit"


def test_a_dialog_is_confirmed_by_anything_but_declining():
    assert tier(button("Got it", zone="dialog")) == "submit"
    assert tier(button("Cancel", zone="dialog")) == "tap"
    assert tier(button("Cancel order", zone="dialog")) == "submit"
    assert tier(button("取消", zone="dialog")) == tier(button("No, go back", zone="dialog")) == "tap"
    assert tier(button("Cancel invoice", zone="dialog")) == "unknown"


def test_the_users_patterns_raise_any_control():
    assert tier(control("switch", "Go live", checked=False), operation="toggle", risk=Risk(submit=("go*",))) == "submit"
    assert tier(button("Your orders"), risk=Risk(submit=("orders",))) == "submit"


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
