"""Roundabout wordings, and those that must stop because following them could write the wrong thing."""

import pytest

from jevd.daemon.core.screen import Screen
from jevd.protocol.screen import Text
from tests.daemon.deciders.local.test_decider import box, button, row, textbox, walk

PERSON = (
    textbox("First name", "Bob", form="f"),
    textbox("Last name", "Baker", form="f"),
    textbox("Email", "bob@example.com", form="f", input_type="email"),
    textbox("Note", form="f"),
    box("Active", True, form="f"),
    box("Staff status", form="f"),
    button("Save", submits=True, form="f"),
    button("Groups", "link", href="http://127.0.0.1/groups"),
)
PAGE = {"texts": (Text("Change user", "heading"), Text("bob", "heading"))}
PEOPLE = (box("Select all", row=("Name",)), button("Name", "link", row=("Name",)), *row("bob"), *row("bobby"))


@pytest.mark.parametrize(
    ("goal", "steps"),
    [
        ("set First name to Rob instead of Bob", ["fill First name=Rob"]),
        ("replace Bob with Rob in First name", ["fill First name=Rob"]),
        ("set First name to Rob please and save", ["fill First name=Rob", "tap Save"]),
        ("set First name to Rob before saving", ["fill First name=Rob", "tap Save"]),
        ("fill in First name: Rob, Last name: Ng", ["fill First name=Rob", "fill Last name=Ng"]),
        ("fill in first name Rob and last name Ng", ["fill First name=Rob", "fill Last name=Ng"]),
        ("type X into First name and Last name", ["fill First name=X", "fill Last name=X"]),
        ("set Note to Leave it at the door", ["fill Note=Leave it at the door"]),
        ("type Ready for review into Last name", ["fill Last name=Ready for review"]),
        ('set Last name to "Ready for review"', ["fill Last name=Ready for review"]),
        ("add the note Call back", ["fill Note=Call back", "tap Save"]),
        ("remove his email", ["fill Email="]),
        ("remove the tick from Active", ["toggle Active"]),
        ("make him staff by ticking Staff status and saving", ["toggle Staff status", "tap Save"]),
        ("make bob staff", ["toggle Staff status", "tap Save"]),
        ("make bob staff but do not save", ["toggle Staff status"]),
        ("deactivate bob", ["toggle Active", "tap Save"]),
    ],
)
def test_a_records_own_page(goal, steps):
    walked = walk(goal, *PERSON, **PAGE)
    assert (walked.steps, walked.end) == (steps, "finish"), walked.last.advice


@pytest.mark.parametrize(
    "text",
    [
        "Rob or Robert",
        "Rob for him",
        "Rob (capital R)",
        "Rob while keeping the rest",
        "Rob, keeping everything else",
        "Rob under Personal info",
        "Rob and Last name Ng",
        "Rob and last name Ng",
        "Rob, untik Active",
        "Rob, svae",
        "Rob save",
        '"Rob" in capitals',
    ],
)
def test_text_with_no_clear_end_is_not_typed(text):
    walked = walk(f"set First name to {text} and save", *PERSON, **PAGE)
    assert (walked.steps, walked.end) == ([], "needs_model")
    assert "in quotes" in walked.last.advice


@pytest.mark.parametrize(
    "goal",
    [
        "make bobby staff",
        'type "rob" in upper case in First name',
        "choose red with the note picker",
        "deactivate bobby by unticking Active",
        "set First name and Last name to Rob and Ng",
        "set First name to Rob instead of Bill",
    ],
)
def test_what_is_not_about_this_page_changes_nothing(goal):
    walked = walk(goal, *PERSON, **PAGE)
    assert walked.steps == []
    assert walked.end in ("not_found", "needs_model")


def test_a_name_is_not_overwritten_by_what_is_added():
    form = (textbox("Name", "Reviewers", form="f"), button("Save", submits=True, form="f"))
    assert walk('add the permission "Can view" and save', *form).steps == []


def test_a_half_edited_form_is_not_left_to_look_for_a_record():
    walked = walk("untick Active, tick the group Support and save", *PERSON, **PAGE)
    assert (walked.steps, walked.end) == (["toggle Active"], "not_found")


@pytest.mark.parametrize(
    ("goal", "steps"),
    [
        ("tick the checkboxes next to bob and bobby", ["toggle box bob", "toggle box bobby"]),
        ("tick both", ["toggle box bob", "toggle box bobby"]),
        ("delete bob and bobby", ["tap Delete bob", "tap Delete bobby"]),
        ("delete bob (not bobby)", ["tap Delete bob"]),
        ("open the first result", ["tap bob"]),
        ('tick everything except "bob"', []),
        ('delete the row after "bob"', []),
    ],
)
def test_several_rows(goal, steps):
    assert walk(goal, *PEOPLE).steps == steps


def test_a_verb_with_no_row_does_not_take_a_link_that_is_about_something_else():
    sorting = button("Remove from sorting", "link", row=("Name", "Email"))
    assert walk("delete them", sorting).steps == []


def test_a_row_that_is_named_is_never_dropped_from_the_clause():
    remove = button("Remove", row=("Holiday home", "Remove"))
    assert walk("click Remove on Home", remove, texts=(Text("Holiday home", "heading"),)).steps == []


@pytest.mark.parametrize(
    ("goal", "answer"),
    [
        ("delete bob", ["tap Yes, I'm sure"]),
        ("delete bob and confirm", ["tap Yes, I'm sure"]),
        ("delete bob and click Yes", ["tap Yes, I'm sure"]),
        ("delete bob, then click No, take me back", ["tap No, take me back"]),
        ("delete bob but do not confirm", []),
        ("click Delete next to bob", []),
    ],
)
def test_only_a_clause_that_asks_for_a_deletion_answers_the_question(goal, answer):
    asking = Screen((button("Yes, I'm sure"), button("No, take me back", "link")), (Text("Are you sure?"),))
    walked = walk(goal, *PEOPLE, after={"tap Delete bob": asking})
    assert (walked.steps, walked.end) == (["tap Delete bob", *answer], "finish"), walked.last.advice


@pytest.mark.parametrize(
    ("goal", "added"),
    [
        ("add Buy milk and Walk dog", []),
        ('add "A" and "B" to the list', ["A", "B"]),
        ("add two tasks: Salt and Pepper", ["Salt", "Pepper"]),
        ("Add these todos:\n- Buy milk\n- Pay rent", ["Buy milk", "Pay rent"]),
        ("add a task to buy milk", ["buy milk"]),
        ("add apples and pears", ["apples and pears"]),
        ("add Salt and Pepper", []),
    ],
)
def test_what_is_added_to_a_list(goal, added):
    field = textbox("New", id="it")
    walked = walk(goal, field, after={"enter it": Screen((field,))})
    assert walked.steps == [step for name in added for step in (f"fill it={name}", "enter it")]
    assert walked.end == ("finish" if added else "needs_model")


def test_a_filter_is_not_the_column_or_the_page_of_that_name():
    def links(title):
        return (button(each, "link", id=f"{title} {each}", row=(title, "Yes", "No")) for each in ("Yes", "No"))

    controls = (button("Staff status", "link"), *links("By staff status"), *links("By active"))
    assert walk("filter by staff status Yes", *controls).steps == ["tap By staff status Yes"]
    assert walk("filter by staff status", *controls).steps == []


def test_signing_in_takes_the_runs_password_or_asks_for_one():
    form = (textbox("Email"), textbox("Password", secret=True), button("Sign in"))
    assert walk("sign in as a@b.c", *form).end == "value_missing"
    walked = walk("sign in as a@b.c", *form, secrets={"password": "x1"})
    assert walked.steps == ["fill Email=a@b.c", "fill Password=x1", "tap Sign in"]


@pytest.mark.parametrize(
    ("goal", "controls", "steps"),
    [
        ("type lamp into Find and press Enter", [textbox("Find")], ["fill Find=lamp", "enter Find"]),
        ("turn on Autoplay", [button("Autoplay", selected=False)], ["tap Autoplay"]),
        ("turn on Autoplay", [button("Autoplay", selected=True)], []),
        ("close the offer", [button("×", zone="dialog", row=("Offer! ×",))], ["tap ×"]),
        ("choose Falkon for Browser", [textbox("Browser")], ["fill Browser=Falkon"]),
        ("click More twice", [button("More")], ["tap More", "tap More"]),
        (
            "choose Small for Size",
            [button("Your size", "dropdown", value="", choices=("Small",)), button("Send", row=("Your size", "Send"))],
            ["select Your size=Small"],
        ),
    ],
)
def test_single_controls(goal, controls, steps):
    walked = walk(goal, *controls)
    assert (walked.steps, walked.end) == (steps, "finish"), walked.last.advice


@pytest.mark.parametrize(
    "goal",
    [
        "click the Save button in the top right corner to store the changes",
        "click only Save",
        "find and click Save",
        "the librarian clicks Save",
        "To store it, click Save",
        "点击“Save”即可",
    ],
)
def test_what_stands_round_a_name_is_no_part_of_it(goal):
    walked = walk(goal, *PERSON, **PAGE)
    assert (walked.steps, walked.end) == (["tap Save"], "finish"), walked.last.advice


def test_a_search_with_no_search_field_does_not_send_a_form():
    assert walk("search for bob", textbox("Year"), textbox("Genre"), button("Search")).steps == []


@pytest.mark.parametrize(
    ("entry", "steps", "end"), [("Export", ["tap Export"], "finish"), ("Delete bob", [], "not_found")]
)
def test_a_path_stays_within_its_menu(entry, steps, end):
    opened = Screen((button("More", expanded=True), button("Export", "menuitem", zone="menu"), *PEOPLE))
    walked = walk(f"click More > {entry}", button("More", expanded=False), *PEOPLE, after={"tap More": opened})
    assert (walked.steps, walked.end) == (["tap More", *steps], end)
