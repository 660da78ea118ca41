import json
from urllib.parse import quote, quote_plus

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
    redact.note(screen("Django administration", "Ask an admin", title="Log in"))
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
