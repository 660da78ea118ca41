import pytest

from jevd.daemon.core.screen import Screen
from jevd.daemon.core.secrets import Redactor
from jevd.daemon.core.unnamed_controls import key_advice
from jevd.protocol.screen import Bounds, Control
from tests.fixtures.flutter_screens import SCREENS, with_listing, with_probe


def advise(*controls, kind="flutter", redact=None):
    return key_advice(Screen(controls=controls), kind, redact or Redactor())


@pytest.mark.parametrize(
    ("kind", "role", "fix"),
    [
        ("flutter", "button", "tooltip"),
        ("flutter", "textfield", "labelText"),
        ("flutter", "switch", "Semantics"),
        ("browser", "button", "aria-label"),
        ("browser", "textfield", "<label>"),
    ],
)
def test_a_nameless_control_gets_its_place_and_what_to_add(kind, role, fix):
    (advice,) = advise(Control("7", role, bounds=Bounds(342, 4, 48, 48)), kind=kind)
    assert advice.control == "7" and "at 342, 4 has no name" in advice.problem and fix in advice.fix


@pytest.mark.parametrize(("key", "faults"), [("settings_gear", 0), ("btn2", 1), ("iconButton", 1), (":r1:", 1)])
def test_a_key_is_a_name_only_if_it_says_something(key, faults):
    assert len(advise(Control("1", "button", key=key))) == faults


def test_namesakes_are_listed_unless_something_tells_them_apart():
    first, second = (Control(id_, "button", "Add to cart", key="add") for id_ in "12")
    advice = advise(first, second)
    assert [each.control for each in advice] == ["1", "2"]
    assert "ValueKey('add_to_cart_${item.id}')" in advice[0].fix
    for difference in ({"row": ("Eggs",)}, {"key": "add_eggs"}, {"section": "Dairy"}, {"zone": "dialog"}):
        assert advise(first, Control("2", "button", "Add to cart", **{"key": "add", **difference})) == []


def test_links_are_faulted_only_if_they_look_alike_and_lead_apart():
    def links(*paths):
        return advise(*(Control(str(at), "link", "More", href=path) for at, path in enumerate(paths)), kind="browser")

    assert links("/a", "/a") == []
    assert len(links("/a", "/b")) == 2


def test_advice_holds_no_secret():
    twins = (Control(id_, "button", "Copy plum-Tree-42", row=("plum-Tree-42",)) for id_ in "12")
    advice = advise(*twins, redact=Redactor({"password": "plum-Tree-42"}))
    assert len(advice) == 2 and "plum" not in repr(advice)


def test_real_screens_are_faultless_with_the_probe_and_not_without():
    assert [each for name in SCREENS for each in key_advice(with_probe(name).screen, "flutter", Redactor())] == []
    assert len(key_advice(with_listing("10-dialog").screen, "flutter", Redactor())) == 2
