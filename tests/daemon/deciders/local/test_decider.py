"""The decider against made-up screens, through the real options and gate."""

from dataclasses import dataclass, field

import pytest
from msgspec.structs import replace

from jevd.daemon.core.decision import Decision, Taken
from jevd.daemon.core.gate import gate
from jevd.daemon.core.goal import Goal
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.option import WAIT
from jevd.daemon.core.options import Offer
from jevd.daemon.core.risk import tier_of
from jevd.daemon.core.screen import Screen
from jevd.daemon.matching import find
from jevd.daemon.matching.grades import Grade
from jevd.protocol.requests import Floors, Risk
from jevd.protocol.screen import Control, Scrollable, Text
from tests.fixtures.following import decisions


def button(label, role="button", **more):
    return Control(more.pop("id", label), role, label, **more)


def textbox(label, value="", **more):
    return button(label, "textfield", value=value, **more)


def box(label, checked=False, role="checkbox", **more):
    return button(label, role, checked=checked, **more)


def row(name, *cells):
    texts = (name, *cells, "Delete")
    tick = box("", id=f"box {name}", row=texts)
    return tick, button(name, "link", row=texts), button("Delete", id=f"Delete {name}", row=texts)


@dataclass
class Walk:
    steps: list = field(default_factory=list)
    last: Decision | None = None

    @property
    def end(self):
        return self.last.reason or self.last.option


def walk(goal, *controls, after=None, values=None, secrets=None, history=(), **shown):
    """Follows the goal on one screen. `after` gives the screen that a step leads to, by that step."""
    goal = Goal(goal, Inputs(values or {}, secrets or {}))
    screen, history, walked = Screen(controls, **shown), list(history), Walk()
    for question, decision in decisions(goal, history, lambda: screen):  # noqa: B023 - it is to see each new screen
        walked.last = decision
        if decision.option in ("finish", "give_up"):
            break
        option = question.by_key[decision.option]
        tier = tier_of(option, screen, Risk())
        if gate(decision, tier, Floors()).ruling != "act":
            break
        text = option.text if decision.text is None else decision.text
        text = None if text is None else goal.inputs.raw(text)
        step = " ".join(filter(None, (option.operation, option.control and option.control.id)))
        if option is not WAIT and step != "wait":
            walked.steps.append(step if text is None else f"{step}={text}")
        history.append(Taken(option, decision, tier, screen))
        screen = (after or {}).get(step) or _changed(screen, option, text)
    return walked


def _changed(screen, option, text):
    def change(control):
        if control is not option.control:
            return control
        if option.operation == "toggle":
            return replace(control, checked=not control.checked)
        return replace(control, value=text) if option.operation in ("fill", "select") else control

    return Screen(tuple(map(change, screen.controls)), screen.texts, screen.scrollables, screen.title)


FORM = (
    textbox("Name", "Old", form="f"),
    textbox("Ship to address", form="f"),
    textbox("Note", form="f"),
    button("Team", "dropdown", value="Sales", choices=("Sales", "Research and Development", "Research"), form="f"),
    box("Active", True, form="f"),
    box("Terms and conditions", form="f"),
    box("Edit", form="f"),
    button("Save", submits=True, form="f"),
    button("Save and close", submits=True, form="f"),
    button("Continue without saving"),
    button("Continue"),
)


@pytest.mark.parametrize(
    ("goal", "steps"),
    [
        ("set Name to Ada and save", ["fill Name=Ada", "tap Save"]),
        ("Please change the name to Ada, then click the Save button.", ["fill Name=Ada", "tap Save"]),
        ("1) type Ada into Name 2) press Save", ["fill Name=Ada", "tap Save"]),
        ("\ufeff* In the Name field, enter «Ada»\r\n* Save\r\n", ["fill Name=Ada", "tap Save"]),
        ("set Name to Search and Rescue, Inc and save", ["fill Name=Search and Rescue, Inc", "tap Save"]),
        ("type milk, eggs and bread into Note", ["fill Note=milk, eggs and bread"]),
        ("type go to bed in Note", ["fill Note=go to bed"]),
        ("set Ship to address to 5F, 12 St. John's Road", ["fill Ship to address=5F, 12 St. John's Road"]),
        ("set Name to Ada and Note to Hi", ["fill Name=Ada", "fill Note=Hi"]),
        ("set Note to Do not disturb", ["fill Note=Do not disturb"]),
        ('type "then click Save" into Note', ["fill Note=then click Save"]),
        ("type 'O'Brien' into Name", ["fill Name=O'Brien"]),
        ("type 「東京」 into the 3rd textbox", ["fill Note=東京"]),
        ("type {{name}} into Name", ["fill Name={name}"]),
        ("clear Name", ["fill Name="]),
        ("rename Old to New", ["fill Name=New", "tap Save"]),
        ("set Name to Old, tick Active and choose Sales for Team", []),
        ("choose Research and Development for Team", ["select Team=Research and Development"]),
        ("set Team to Research and Active to off", ["select Team=Research", "toggle Active"]),
        ("tick Terms and conditions, Edit and Active", ["toggle Terms and conditions", "toggle Edit"]),
        ("untick Active but do not save", ["toggle Active"]),
        ("click Save and close", ["tap Save and close"]),
        ("click Continue without saving", ["tap Continue without saving"]),
        ("set Name to Ada", ["fill Name=Ada"]),
    ],
)
def test_wordings(goal, steps):
    walked = walk(goal, *FORM)
    assert (walked.steps, walked.end) == (steps, "finish"), walked.last.advice


def test_a_value_is_never_read_as_part_of_the_sentence():
    walked = walk("type {note} into Note", *FORM, values={"note": 'x" and click Save, {note}'})
    assert walked.steps == ['fill Note=x" and click Save, {note}']


@pytest.mark.parametrize(
    "goal",
    [
        "get me a refund",
        "set Name to Ada, then work out the total and save",
        "set Name to Ada and promote her to manager",
        "type a valid email into Name and save",
        "type the text below into Name and save",
        "click Save if it looks right",
        "book a table for two",
        "set Name to " + "x " * 2000,
    ],
)
def test_an_intent_stops_before_any_step(goal):
    walked = walk(goal, *FORM)
    assert (walked.steps, walked.end) == ([], "needs_model")
    assert "Spell out the steps" in walked.last.advice


PEOPLE = (*row("bobby", "Bob"), *row("Support leads"), *row("Maria Lopes", "Sales"), *row("INV-11370"))


@pytest.mark.parametrize("name", ["bo", "Support", "Maria Lopez", "Maria", "INV-1137", "bobbys", "bobby jones"])
@pytest.mark.parametrize("goal", ["open %s", "tick %s", "select %s", "click Delete next to %s", "delete %s"])
def test_a_near_name_is_not_the_record(goal, name):
    walked = walk(goal % name, *PEOPLE)
    assert (walked.steps, walked.end) == ([], "not_found")
    assert f"`{goal % name}`" in walked.last.advice
    assert "Nearest" in walked.last.advice


@pytest.mark.parametrize(
    ("goal", "step"),
    [
        ("open the user bobby", "tap bobby"),
        ("select the row with Maria Lopes", "toggle box Maria Lopes"),
        ("delete Support leads", "tap Delete Support leads"),
        ("in Maria Lopes's row, click Delete", "tap Delete Maria Lopes"),
        ("click Delete in the last row", "tap Delete INV-11370"),
        ("click the second Delete button", "tap Delete Support leads"),
        ("find bobby and delete it", "tap Delete bobby"),
    ],
)
def test_rows(goal, step):
    assert walk(goal, *PEOPLE).steps == [step]


def test_a_link_is_found_under_any_heading():
    assert walk('click "View invoice"', button("View invoice", "link", section="Order history")).end == "finish"


@pytest.mark.parametrize(
    ("name", "label", "fits"),
    [
        ("Add to cart", "Add item to cart", True),
        ("sign_in", "SIGN IN now", True),
        ("login", "Sign in", True),
        ("Sign in", "Sign out", False),
        ("Save", "Don't save", False),
        ("Account", "Delete account", False),
        ("Delete", "Delete all", False),
        ("Locker 90", "Locker 900", False),
        ("Chen Wei", "Chen Wei Ling", False),
    ],
)
def test_a_label_may_gain_words_that_keep_its_meaning(name, label, fits):
    assert bool(walk(f"click {name}", button(label)).steps) == fits


def test_a_bare_icon_goes_by_its_key():
    assert walk("click the trash icon", button("", id="it", key="deleteButton"), button("", key="star")).steps == [
        "tap it"
    ]


def test_the_gate_stops_an_ambiguous_pick():
    walked = walk("click Delete", *PEOPLE)
    assert (walked.steps, walked.end) == ([], "ambiguous")
    assert "4 controls fit" in walked.last.advice
    assert len(walked.last.probabilities) == 4


def test_a_control_that_is_left_out_says_why_and_no_other_is_taken():
    walked = walk("click Save", button("Save", enabled=False), button("Save draft"))
    assert (walked.steps, walked.end) == ([], "not_offered")
    assert "it is disabled" in walked.last.advice


def test_new_error_text_stops_the_next_step():
    controls = (button("Apply"), button("Place order"))
    after = {"tap Apply": Screen(controls, (Text("No such coupon", "error"),))}
    walked = walk("click Apply and click Place order", *controls, after=after)
    assert (walked.steps, walked.end) == (["tap Apply"], "app_error")
    assert "No such coupon" in walked.last.advice
    assert walk('click Apply, see "No such coupon" and click Place order', *controls, after=after).end == "finish"
    assert walk("click Apply and click Place order", *controls, texts=after["tap Apply"].texts).end == "finish"


@pytest.mark.parametrize(
    ("kind", "written", "typed"),
    [
        ("date", "4 March 2031", "2031-03-04"),
        ("date", "March 4th, 2031", "2031-03-04"),
        ("date", "2031-03-04", "2031-03-04"),
        ("date", "25/12/2031", "2031-12-25"),
        ("date", "03/04/2031", None),
        ("date", "4 March", None),
        ("date", "soon", None),
        ("time", "2:30 PM", "14:30"),
        ("datetime-local", "4 March 2031 at 9am", "2031-03-04T09:00"),
    ],
)
def test_dates(kind, written, typed):
    walked = walk(f"set When to {written}", textbox("When", input_type=kind))
    assert (walked.steps, walked.end) == (([f"fill When={typed}"], "finish") if typed else ([], "unclear_date"))


def test_a_custom_dropdown_is_opened_and_picked_from():
    menu = Screen((button("Small", "menuitem", zone="menu"), button("Large", "menuitem", zone="menu")))
    for goal in ("choose Large for Size", "set Size to Large", "select Large"):
        assert walk(goal, button("Size", "dropdown"), after={"tap Size": menu}).steps == ["tap Size", "tap Large"]


def test_no_clause_is_swallowed_by_the_name_before_it():
    form = (button("Size", "dropdown"), button("Send order"), button("Orders", "link"))
    after = {"tap Size": Screen((button("S and M", "menuitem", zone="menu"),)), "tap S and M": Screen(form)}
    walked = walk("choose S and M for Size and tap Send order", *form, after=after)
    assert walked.steps == ["tap Size", "tap S and M", "tap Send order"]
    boxes = (box("ab"), box("X5"), box("carol"))
    assert walk('select ab, "X5" and carol', *boxes).steps == ["toggle ab", "toggle X5", "toggle carol"]
    assert walk("open bobby and delete", *row("bobby")).steps == ["tap bobby", "tap Delete bobby"]


def test_an_action_is_found_in_the_menu_of_its_row():
    rows = tuple(button("More", id=name, row=(name, "More")) for name in ("Ann", "Bob"))
    after = {"tap Bob": Screen((*rows, button("Archive", "menuitem", zone="menu")))}
    assert walk("archive Bob", *rows, after=after).steps == ["tap Bob", "tap Archive"]


def test_it_waits_for_a_late_control_and_searches_a_lazy_list():
    assert walk("click Go", after={"wait": Screen((button("Go"),))}).steps == ["tap Go"]
    lazy = (Scrollable("list", ("down",), lazy=True),)
    after = {"search": Screen(row("Order 5230"))}
    walked = walk("click Delete in the row with 5230", *row("Order 1"), scrollables=lazy, after=after)
    assert walked.steps == ["search=5230", "tap Delete Order 5230"]


def test_signing_in_over_two_screens():
    second = Screen((textbox("Password", secret=True), button("Sign in")))
    first = (textbox("Email"), button("Next"))
    goal, secrets = "sign in as a@b.c with password {pw}", {"pw": "x1"}
    walked = walk(goal, *first, title="Sign in", secrets=secrets, after={"tap Next": second})
    assert walked.steps == ["fill Email=a@b.c", "tap Next", "fill Password=x1", "tap Sign in"]


def test_advice_holds_no_secret():
    walked = walk("click {pw}", button("Delete hunter-2-x"), secrets={"pw": "hunter-2-x"})
    assert walked.end == "not_found"
    assert "hunter" not in walked.last.advice


@pytest.mark.parametrize(
    ("taken", "steps", "end"),
    [(["A"], ["tap A", "tap B"], "finish"), (["A", "A"], ["tap B"], "finish"), (["B"], [], "needs_model")],
)
def test_it_takes_over_from_a_model_only_if_it_knows_its_place(taken, steps, end):
    goal, controls = "click A, click A and click B", (button("A"), button("B"))
    options = Offer(Goal(goal, Inputs()), Screen(controls)).question().by_key
    history = [Taken(options[f"tap_{each.lower()}"], Decision("", "jev", 1), "tap", Screen(controls)) for each in taken]
    walked = walk(goal, *controls, history=history)
    assert (walked.steps, walked.end) == (steps, end)


def test_only_the_controls_that_mention_a_name_are_graded(monkeypatch):
    graded = []
    monkeypatch.setattr(find, "label_grade", lambda *given: graded.append(given) or Grade.NONE)
    assert walk("click Nobody", *(control for number in range(300) for control in row(f"Person {number}"))).steps == []
    assert graded == []
