import html
import json
from base64 import b64encode
from contextlib import suppress
from urllib.parse import quote, quote_plus

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jevd.daemon.core.secrets import Redactor
from jevd.daemon.core.view import View
from jevd.protocol.screen import Control, Text
from tests.fixtures.screens import button, field, question, screen

strong_secrets = st.text('ABC123 &<"\\%+é😀-', min_size=3).map(lambda middle: f"X7-{middle}-Z")


@given(strong_secrets, st.text(), st.text())
def test_no_spelling_of_a_secret_survives_and_redacting_twice_changes_nothing(secret, before, after):
    redact = Redactor({"password": secret})
    for spelling in (secret, quote(secret), quote_plus(secret), json.dumps(secret)[1:-1]):
        once = redact(before + spelling + after)
        assert spelling not in once and "{password}" in once
        assert redact(once) == once


@given(st.text("abcdefgh {}"))
def test_text_without_the_secret_is_untouched(text):
    assert Redactor({"password": "maple-kite-42"})(text) == text


@given(strong_secrets, st.integers(0, 300))
def test_nothing_that_a_model_gets_holds_a_secret_or_a_piece_of_one(secret, padding):
    echo = "." * padding + secret
    page = screen(echo, button(echo, row=(echo,)), button(echo), field("Token", echo, error=echo), title=echo, url=echo)
    view = View(
        question(page, "type {token} into Token", secrets={"token": secret}, redact=Redactor({"token": secret}))
    )
    sent = view.screen + "".join(each.key + each.sentence for each in view.options)
    assert "x7" not in sent.lower()


def test_an_ordinary_word_is_hidden_only_where_it_may_be_an_echo():
    redact = Redactor({"password": "admin"})
    redact.note(screen("Django administration", "Ask an admin", title="Log in", url="http://host/admin/login/"))
    assert redact("You are admin") == "You are admin"
    redact.typing("admin")
    assert redact("Ask an admin") == "Ask an admin"
    assert redact("Site administration") == "Site administration"
    assert redact("Wrong password: admin") == "Wrong password: {password}"
    assert redact.url("http://host/admin/?pw=admin") == "http://host/admin/?pw={password}"


def test_a_password_field_is_hidden_whoever_filled_it():
    redact = Redactor({"password": "maple-kite-42"})
    assert redact.control(field("Password", "maple-kite-42", secret=True)).value == "{password}"
    assert redact.control(field("Password", "remembered", secret=True)).value == "{hidden}"


def test_data_and_urls():
    redact = Redactor({"pin": "123456789"})
    assert redact.data({"123456789": [123456789, True, None]}) == {"{pin}": ["{pin}", True, None]}
    assert redact.url("https://me:pw@host/123456789") == "https://host/{pin}"


def test_a_secret_in_a_heading_is_hidden_in_all_that_stands_under_it():
    secret = "X7-secret-Z"
    redact = Redactor({"token": secret})
    control = Control("1", "button", columns=(secret,), section=secret, outer_sections=(secret,))
    text = Text("Paid", column=secret, section=secret, outer_sections=(secret,))
    assert repr([redact.control(control), redact.text(text)]).count("{token}") == 6


def after_typing(secret, *shown_before, **fields):
    redact = Redactor({"it": secret})
    redact.note(screen(*shown_before, **fields))
    redact.typing(secret)
    return redact


@pytest.mark.parametrize(
    ("secret", "echo"),
    [
        ("4000056655665556", "4000 0566 5566 5556"),
        ("4000 0566 5566 5556", "4000-0566-5566-5556"),
        ("de89370400440532013000", "DE89 3704 0044 0532 0130 00"),
        ("555-0142", "5550142"),
        ("482193", "４８２ １９３"),
        ("swordfish", "SWORDFISH"),
        ("Straße-77x", "STRASSE-77X"),
        ("芝麻开门2031", "芝麻 开门 2031"),
        ("p@ss w/rd&é", "p@ss%20w/rd&%C3%A9"),
        ("p@ss w/rd&é", "p%2540ss%2520w%252frd%2526%25c3%25a9"),
        ("50%41 <b>'x", html.escape("50%41 <b>'x").replace("&#x27;", "&#39;")),
        ('a"b😀\\n-7x', quote(json.dumps('a"b😀\\n-7x')[1:-1])),
        ("first-line-7\r\nsecond-line-8", "first-line-7\\nsecond-line-8"),
        ("first-line-7\nsecond-line-8", "second-line-8"),
        ("päss wörd/密77", "p%E4ss%20w%F6rd/%u5BC677"),
        ("a81f0c7be2d94f6a8c35b7d0e19f2a64", "8C35B7D0E19F2A64"),
        ("sk-live-4f9a8b7c6d5e", "sk-live-4f9a"),
    ],
)
def test_an_echo_is_hidden_however_the_app_spells_it(secret, echo):
    redact = after_typing(secret)
    assert redact(f"Got 100% &amp; ({echo}…)") == "Got 100% &amp; ({it}…)"


@pytest.mark.parametrize("user", ["al", "ann", "anna"])
def test_a_secret_in_basic_authentication(user):
    header = b64encode(f"{user}:maple-kite-42".encode()).decode()
    assert len(after_typing("maple-kite-42")(header).replace("{it}", "")) <= 12


@pytest.mark.parametrize(
    ("secret", "text"),
    [
        ("Password!", "Forgot your password?"),
        ("admin", "Road minutes"),
        ("4821", "Order 14 8210"),
        ("Loading123", "Loading…"),
        ("password", "Your Password is too short"),
        ("password1", "{it} 1"),
    ],
)
def test_what_only_resembles_a_secret_is_left(secret, text):
    assert after_typing(secret, "Password")(text) == text


def test_the_users_own_words_may_hold_a_password_in_the_wrong_case():
    assert Redactor({"it": "maple-42"})("type MAPLE-42, then maple-42") == "type MAPLE-42, then {it}"


def test_a_short_secret_in_a_path_or_fragment():
    redact = after_typing("4821", url="http://host:4821/orders/4821")
    assert redact.url("http://host:4821/verify/4821#pin=4821") == "http://host:4821/verify/{it}#pin={it}"
    assert redact.url("http://host:4821/orders/4821/edit") == "http://host:4821/orders/4821/edit"


def test_a_secret_that_is_taken_apart_or_cut_short():
    short = field("Last digits")
    redact = after_typing("4000056655665556", short)
    kept = msgspec.structs.replace(short, value="40000")
    redact.note(screen(kept, "Card 4000", "0566", "5566", "5556 (Visa)", "2031"))
    assert [redact(each) for each in ("Card 4000", "0566", "5556 (Visa)", "2031")] == [
        "Card {it}",
        "{it}",
        "{it} (Visa)",
        "2031",
    ]
    assert redact.control(kept).value == "{it}"

    redact, boxes = after_typing("482193"), [field("Digit", digit) for digit in "482193"]
    redact.note(screen(*boxes))
    assert {redact.control(each).value for each in boxes} == {"{it}"}
    redact.note(screen("4"))
    assert redact("4") == "4"


def test_a_later_run_hides_a_short_secret_and_keeps_the_apps_own_words():
    later = Redactor()
    later.inherit(after_typing("admin", "Django administration"))
    assert (later("You typed admin"), later("Site administration")) == ("You typed {it}", "Site administration")


@pytest.mark.parametrize("kind", [Control, Text])
def test_every_field_that_holds_the_apps_text_is_redacted(kind):
    secret, filled = "maple-kite-42", {}
    for each in msgspec.structs.fields(kind):
        for value in (secret, [secret]):
            with suppress(msgspec.ValidationError):
                filled[each.name] = msgspec.convert(value, each.type)
    redact = Redactor({"it": secret})
    shown = redact.control(Control(role="link", **filled)) if kind is Control else redact.text(Text(**filled))
    own = {"id", "form", "scrollable", "item", "zone", "input_type"} if kind is Control else {"row", "group", "zone"}
    assert {name for name in filled if secret in getattr(shown, name)} == own


def test_a_secret_that_a_rows_cells_take_apart():
    redact, row = Redactor({"key": "sk7Hq2Lx9Wv4"}), button("Enable", row=("SK7H", "Q2LX", "9WV4"))
    redact.typing("sk7Hq2Lx9Wv4")
    redact.note(screen(row))
    assert redact.control(row).row == ("{key}",) * 3


def test_base64_keeps_neither_end_of_a_secret():
    redact = Redactor({"it": "Maple-kite-42n"})
    assert redact(f"Basic {b64encode(b'deploy:Maple-kite-42n').decode()}") == "Basic ZGVwbG95{it}"
