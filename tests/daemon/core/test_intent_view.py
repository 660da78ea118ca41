"""What a model is offered and told for an intent. Each case is a kind of fault that tests/bench/intents showed."""

import pytest

from jevd.daemon.core.goal import read_goal
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.view import View
from jevd.daemon.language.commands import Verify
from jevd.protocol.screen import Text
from tests.fixtures.screens import button, control, field, question, screen

MOVED = "I've moved: send future parcels to 12 Harbour Road, Galway H91 E2K3, Ireland"


def sentences(on, goal, operation="fill", **offer):
    return [each.sentence for each in View(question(on, goal, **offer)).options if each.operation == operation]


def test_a_text_that_is_placed_by_a_hint_leaves_the_way_to_the_writer_open():
    assert sentences(screen(field("Full name")), "keep an entry for Ida Moss called Ida", has_writer=True) == [
        'Type "Ida" into the "Full name" field',
        'Type into the "Full name" field (some other text)',
    ]


@pytest.mark.parametrize(
    ("goal", "values"), [('type "Ida" into Full name', {}), ("list {full_name}", {"full_name": "Ida"})]
)
def test_a_text_that_is_sent_to_its_field_has_no_rival(goal, values):
    offered = sentences(screen(field("Full name")), goal, values=values, has_writer=True)
    assert offered == ['Type "Ida" into the "Full name" field']


def test_no_guess_stands_beside_the_writers_text():
    city = field("City")
    offered = sentences(screen(city), "Ida Moss lives in Galway", written={city.id: "Galway"}, has_writer=True)
    assert offered == ['Type "Galway" into the "City" field']


def test_a_sentence_after_a_colon_is_a_text_only_for_the_field_that_it_names():
    offered = " ".join(sentences(screen(field("Street")), MOVED))
    assert '"12 Harbour Road"' in offered and "send future" not in offered and "I've" not in offered
    assert sentences(screen(field("Note")), "Note: leave it at the door") == [
        'Type "leave it at the door" into the "Note" field'
    ]


def test_a_name_does_not_begin_in_the_word_that_leads_up_to_it():
    offered = sentences(screen(field("Name")), "建立一個叫做客服主管的群組，讓它可以刪除使用者")
    assert offered == ['Type "客服主管" into the "Name" field']


def test_a_form_is_not_told_as_a_list_and_its_captions_are_told_once():
    cells = ("Name:", "Save")
    caption = Text("Name:", row="card", group="cards")
    form = screen(caption, field("Name", row=cells, item="card"), button("Save", row=cells, item="card"))
    assert View(question(form)).screen.splitlines() == ['textfield "Name" empty', "can tap: Save"]


def test_the_buttons_of_every_row_are_no_part_of_any():
    def row(name, *buttons):
        cells = (name, "In stock", *buttons)
        yield from (Text(each, row=name, group="products") for each in cells[:2])
        yield from (control("button", each, row=cells, item=name) for each in buttons)

    products = screen(*row("Mug", "Put in basket", "Look closer"), *row("Tent", "Put in basket", "Look closer"))
    assert "- Mug | In stock\n- Tent | In stock\n" in View(question(products)).screen
    assert sentences(products, "", "tap")[0] == 'Tap the "Put in basket" button in "Mug | In stock"'


@pytest.mark.parametrize(
    ("goal", "is_a_check"),
    [
        ("Cleo should be able to look at the audit trail, and to get into this site", False),
        ("Cleo should be allowed to sign in", False),
        ("Omar prefers to be reached at omar@example.com", False),
        ("I should be able to see Welcome", True),
        ('Status should be "able to ship"', True),
    ],
)
def test_what_somebody_should_be_able_to_do_is_an_aim(goal, is_a_check):
    clauses = read_goal(goal, Inputs({}, {})).parsed.clauses
    assert any(isinstance(each.command, Verify) for each in clauses) == is_a_check


def test_an_option_in_a_table_is_placed_by_its_rows_data_and_not_by_its_neighbours():
    def row(number, *links):
        cells, columns = (number, *links), ("Order", *[""] * len(links))
        return [control("link", each, row=cells, columns=columns, item=number) for each in links]

    orders = screen(*row("17", "Track it", "Get help"), *row("18", "Track it", "Get help"), *row("19", "Get help"))
    assert sentences(orders, "", "tap")[:2] == ['Tap the "Track it" link in "17"', 'Tap the "Get help" link in "17"']


def test_the_cells_of_a_heat_map_do_not_push_out_a_link():
    cells = (control("clickable", "day") for _ in range(300))
    offered = sentences(screen(*cells, control("link", "New Repository")), "our handbook needs a home", "tap")
    assert 'Tap the "New Repository" link' in offered and len(offered) < 300
