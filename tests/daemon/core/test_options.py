from jevd.daemon.core.decision import Decision, Taken
from jevd.daemon.core.options import Rules
from jevd.daemon.core.stalls import lack_of_progress
from jevd.daemon.core.view import View
from jevd.protocol.requests import Risk
from tests.fixtures.screens import button, control, field, question, screen


def keys(asked):
    return [each.key for each in View(asked).options]


def taken(on, key, tier="tap", **fields):
    return Taken(question(on).by_key[key], Decision(key, "test", 1), tier, on, **fields)


def test_keys_begin_with_the_operation_and_a_fill_quotes_its_text():
    asked = question(screen(field("Email"), button("Start return")), "use {email}", {"email": "ada@example.com"})
    assert keys(asked) == ["fill_email", "tap_start_return", "wait", "finish", "give_up"]
    assert asked.by_key["fill_email"].sentence == 'Type "ada@example.com" into the "Email" field'


def test_namesakes_are_told_apart_by_their_row_and_keys_are_unique():
    rows = [button("Delete", row=(name, "Delete")) for name in ("bob", "bobby", "bob")]
    assert keys(question(screen(*rows)))[:3] == ["tap_delete_bob", "tap_delete_bobby", "tap_delete_bob_2"]


def test_a_field_that_holds_its_value_is_not_offered_again():
    asked = question(screen(field("Email", "ada@example.com")), "use {email}", {"email": "ada@example.com"})
    assert not [key for key in keys(asked) if key.startswith("fill")]


def test_what_is_left_out_says_why():
    page = screen(
        button("Pay", enabled=False),
        button("Add", covered="the cookie notice"),
        button("Book flight"),
        button("Delete account"),
        control("link", "Blog", href="https://example.com/"),
        blind_spots=("a canvas",),
    )
    rules = Rules(Risk(never=("Delete account",)), frozenset({"http://localhost:80"}))
    asked = question(page, "find fares, do not book a flight", rules=rules)
    assert keys(asked) == ["wait", "finish", "give_up"]
    assert {each.label: each.why for each in asked.left_out} == {
        "a canvas": "a blind spot",
        "Pay": "it is disabled",
        "Add": "it is covered by the cookie notice",
        "Book flight": 'the goal says "do not book a flight"',
        "Delete account": "it matches a `never` pattern",
        "Blog": "it leads to https://example.com:443, outside the run's `origins`",
    }


def test_a_choice_that_looks_like_a_placeholder_stays_text():
    asked = question(screen(control("dropdown", "Pick", value="", choices=("{password}",))), secrets={"password": "s3"})
    assert asked.goal.inputs.raw(asked.options[0].text) == "{password}"


def test_an_option_is_withdrawn_after_two_tries_with_no_effect():
    page = screen(button("Nothing"))
    idle = taken(page, "tap_nothing", changed=False)
    assert "tap_nothing" in keys(question(page, history=[idle]))
    assert "tap_nothing" not in keys(question(page, history=[idle, idle]))


def test_a_submit_is_not_offered_again_while_it_is_outstanding_or_its_fate_unknown():
    page, busy = screen(button("Save")), screen(button("Save"), "Saving", busy=True)
    assert "tap_save" in keys(question(page, history=[taken(page, "tap_save", "submit")]))
    assert "tap_save" not in keys(question(busy, history=[taken(page, "tap_save", "submit")]))
    assert "tap_save" not in keys(question(page, history=[taken(page, "tap_save", "submit", changed=False)]))
    assert "tap_save" not in keys(question(page, history=[taken(page, "tap_save", "submit", certain=False)]))


def test_going_in_circles_is_noticed():
    lap = [taken(screen(button("There")), "tap_there"), taken(screen(button("Back")), "tap_back")]
    assert lack_of_progress(lap * 3) is None
    assert "circles" in lack_of_progress(lap * 4)
