"""The probe's replies and marionette's listings, as recorded from the real framework."""

import copy
import json
from pathlib import Path

import msgspec
import pytest

from jevd.daemon.core.secrets import Redactor
from jevd.daemon.targets.flutter.app_errors import message_of
from jevd.daemon.targets.flutter.binding import find_again
from jevd.daemon.targets.flutter.discovery import expression
from jevd.daemon.targets.flutter.geometry import holds
from jevd.daemon.targets.flutter.listing import Memory, read_listing
from jevd.daemon.targets.flutter.probe import read_probe
from jevd.daemon.targets.target import Stale
from tests.bench.flutter_screens import measure, view_of
from tests.fixtures import flutter_screens
from tests.fixtures.flutter_screens import PASSWORDS, SCREENS, missed, with_listing, with_probe

RECORDINGS = Path(flutter_screens.__file__).parents[1] / "flutter_recordings"


def named(observation, label):
    return next(each for each in observation.screen.controls if each.label == label)


def entry(type_, x=16, y=100, width=358, height=56, **facts):
    return {"type": type_, "bounds": {"x": x, "y": y, "width": width, "height": height}, **facts}


def listed(*entries, memory=None):
    return read_listing({"elements": list(entries)}, memory or Memory())


@pytest.mark.parametrize("name", SCREENS)
def test_the_probe_gets_every_control_right_and_adds_none(name):
    screen = with_probe(name).screen
    assert missed(name, with_probe) == []
    assert sum(not (each.offscreen or each.covered) for each in screen.controls) == len(SCREENS[name]["truth"])
    assert len({each.id for each in screen.controls}) == len(screen.controls)
    assert not screen.shows_offscreen


def test_the_listing_alone_gets_what_it_holds():
    assert measure(with_listing)["right"] >= 37


@pytest.mark.parametrize("name", SCREENS)
def test_both_sights_agree_on_title_and_overlay_and_the_listing_has_no_noise(name):
    probed, screen = with_probe(name).screen, with_listing(name).screen
    assert screen.title == probed.title
    assert {each.zone for each in screen.controls} - {"appbar"} == {each.zone for each in probed.controls} - {"appbar"}
    assert len({each.bounds for each in screen.controls}) == len(screen.controls)
    words = "".join([*(each.text for each in screen.texts), *(each.label for each in screen.controls)])
    assert not any("\ue000" <= letter <= "\uf8ff" for letter in words)
    assert "Scrim" not in words


@pytest.mark.parametrize(("name", "password"), PASSWORDS.items())
def test_a_password_in_a_listing_reaches_neither_a_model_nor_a_client(name, password):
    screen = with_listing(name).screen
    assert password in [each.value for each in screen.controls]  # checks go by the raw text
    assert password not in "".join(view_of(screen))
    assert password not in msgspec.json.encode([*map(Redactor().control, screen.controls), *screen.texts]).decode()


@pytest.mark.parametrize(
    "facts",
    [
        {"obscureText": True},
        {"key": "newPassword"},
        {"label": "Card PIN"},
        {"label": "密碼"},
        {"decoration": 'InputDecoration(hintText: "Your pass phrase")'},
        {"keyboardType": "TextInputType(name: TextInputType.visiblePassword, signed: null, decimal: null)"},
        {"autofillHints": "[password]"},
    ],
)
def test_any_sign_makes_a_field_secret(facts):
    (field,) = listed(entry("TextField", **{"obscureText": "false", "text": "", **facts})).screen.controls
    assert field.secret


def test_ordinary_fields_are_not_secret():
    for label in ("Shipping address", "Passenger", "Opinion"):
        field = entry("TextField", obscureText=False, keyboardType="TextInputType.text", label=label, text="x")
        assert not listed(field).screen.controls[0].secret


def test_0_7_hides_the_keyboard_and_so_any_text_that_the_run_did_not_type():
    fields = (
        entry("TextField", y=y, obscureText="false", label="Salasana", text=text)
        for y, text in ((100, "Ada"), (200, "zq7"))
    )
    assert [each.secret for each in listed(*fields, memory=Memory(typed={"Ada"})).screen.controls] == [False, True]


def test_a_form_field_shows_only_what_the_run_typed_and_a_revealed_password_stays_secret():
    memory = Memory(typed={"Ada"})
    fields = listed(entry("TextFormField", text="Ada"), entry("TextFormField", y=200, text="zq7"), memory=memory)
    assert [each.secret for each in fields.screen.controls] == [False, True]
    for obscured in (True, False):
        (field,) = listed(entry("TextField", obscureText=obscured, key="code", text="x"), memory=memory).screen.controls
        assert field.secret


def test_the_shape_of_0_7():
    lines = map(json.loads, (RECORDINGS / "listing-0.7.jsonl").read_bytes().splitlines())
    for reply in (line["reply"]["result"] for line in lines):
        screen = read_listing(reply, Memory()).screen
        assert [(each.label, each.secret) for each in screen.controls[:2]] == [("Email", False), ("Password", True)]
        assert [each.role for each in screen.controls[2:4]] == ["checkbox", "button"]
    tile = [entry(type_) for type_ in ("RadioListTile<String>", "InkWell", "GestureDetector")]
    inside = [entry("Radio<String>", 32, 108, 40, 40), entry("Text", 88, 116, 262, 24, text="Express")]
    screen = listed(*tile, *inside, entry("BackButton", 4, 4, 48, 48)).screen
    assert [(each.role, each.label) for each in screen.controls] == [("button", "Back"), ("radio", "Express")]
    assert screen.can_go_back


def test_the_listing_offers_no_way_back_from_a_root_route():
    assert not any(with_listing(name).screen.can_go_back for name in ("01-sign-in", "03-home", "16-cupertino"))


def test_a_card_is_tapped_beside_the_button_in_its_middle():
    observation = with_listing("04-unkeyed-cards")
    card, button = observation.screen.controls[:2]
    assert holds(card.bounds, observation.spots[card.id])
    assert not holds(button.bounds, observation.spots[card.id])


def test_only_a_list_with_rows_still_to_build_is_lazy():
    assert [with_probe(name).screen.scrollables[0].lazy for name in ("05-long-list", "06-form-errors")] == [True, False]


def test_a_button_under_a_snackbar_is_on_offer_but_not_in_view():
    checkout = named(with_probe("13-snackbar-over-button"), "Checkout")
    assert (checkout.covered, checkout.offscreen) == (None, "down")


def test_a_listing_remembers_the_button_that_a_snackbar_has_covered():
    memory, covered = Memory(), SCREENS["13-snackbar-over-button"]["listing_0_6"]["elements"]
    button = entry("FilledButton", 56, 796, 334, 48, key="checkout")
    before = listed(button, *covered[:-3], memory=memory).screen
    for _ in range(2):
        now = listed(*covered, memory=memory)
        checkout = find_again(next(each for each in before.controls if each.key == "checkout"), before, now)
        assert checkout.offscreen and checkout.id not in now.spots
    assert "checkout" not in [each.key for each in listed(*covered[:-3], memory=memory).screen.controls]


def test_a_reply_from_a_newer_or_troubled_probe_is_still_read():
    controls = [{"id": 1, "role": "dial", "enabled": True, "new": 1}, {"id": 2, "role": "checkbox", "checked": "mixed"}]
    screen = read_probe({"size": [390, 844], "controls": controls, "errorWidget": True, "skipped": ["Dial"]}).screen
    assert [(each.role, each.checked) for each in screen.controls] == [("clickable", None), ("checkbox", None)]
    assert len(screen.blind_spots) == 2


def test_a_reused_element_does_not_carry_a_decision_to_another_row():
    before = with_probe("05-long-list")
    wanted = before.screen.controls[5]
    reply = copy.deepcopy(SCREENS["05-long-list"]["probe"])
    reply["controls"][5]["context"], reply["controls"][6]["context"] = reply["controls"][6]["context"], list(wanted.row)
    assert find_again(wanted, before.screen, read_probe(reply)) == Stale("its row changed")


def test_like_controls_in_a_listing_are_bound_to_their_place():
    before = listed(entry("TextFormField"), entry("TextFormField", y=200))
    scrolled = listed(entry("TextFormField", y=60), entry("TextFormField", y=160))
    assert find_again(before.screen.controls[0], before.screen, before) == before.screen.controls[0]
    assert isinstance(find_again(before.screen.controls[0], before.screen, scrolled), Stale)


def test_failures_of_marionette_itself_are_not_the_apps_errors():
    def error(during):
        parts = [{"description": f"It was thrown {during}"}, {"type": "ErrorSummary", "description": "Bad state: boom"}]
        return message_of({"description": "Exception caught by gesture", "properties": parts})

    assert error("while handling a gesture:") == "Exception caught by gesture: Bad state: boom"
    assert error('during a service extension callback for "ext.flutter.marionette.tap":') is None


@pytest.mark.parametrize("name", ["probe.dart", "hands.dart", "timers.dart"])
def test_an_expression_is_one_line_that_no_comment_cuts_short(name):
    assert "\n" not in expression(name) and "//" not in expression(name)
