"""Properties of the goal parser."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jevd.daemon.core.goal import read_goal
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.options import Offer
from jevd.daemon.core.screen import Screen
from jevd.daemon.deciders.local.decider import decide
from jevd.daemon.language import commands as to
from jevd.daemon.language.languages import languages
from jevd.daemon.language.parse import parse
from jevd.protocol.checks import Check
from jevd.protocol.placeholders import literal
from jevd.protocol.screen import Control
from tests.bench.parsing import largest_goals

WORDS = """
click type into set to and then , . ; " ' “ ” {name} {{name}} the 2nd row with do not without saving
log in as password add named rename choose for tick Name Save bob 1. > : find search confirm clear delete
it 's ( ) / 😀 verify is shown if appears remember |
点击 在 输入 的 ， 。 不要 验证 「 」 显示 将 改为 密码 登录 \U000f0000
""".split()  # noqa: SIM905
soups = st.lists(st.sampled_from([*WORDS, "\n"]) | st.text(max_size=4), min_size=1, max_size=14).map(" ".join)
SCREEN = Screen(
    (
        Control("1", "textfield", "Name", value=""),
        Control("2", "button", "Save"),
        Control("3", "checkbox", checked=False, row=("bob",)),
        Control("4", "dropdown", "Team", choices=("bob", "")),
    )
)
labels = st.sampled_from(["Name", "Full name", "E-mail", "Straße"])
texts = st.one_of(soups, st.text(max_size=20)).map(lambda text: text.replace('"', ""))
steps = st.one_of(
    st.tuples(st.sampled_from(['type "{text}" into {label}', 'set {label} to "{text}"']), labels, texts),
    st.tuples(st.sampled_from(["click {label}", "open {label}"]), labels, st.none()),
)


@pytest.mark.slow
@settings(max_examples=300)
@given(soups)
def test_any_text_gets_a_decision_among_the_options(text):
    goal = read_goal(text, Inputs({"name": "Ada"}))
    question = Offer(goal, SCREEN).question()
    decision = decide(question)
    assert decision.option in question.by_key
    assert decision.option != "give_up" or (decision.reason and decision.advice)


@settings(max_examples=150)
@given(st.lists(steps, min_size=1, max_size=5), st.sampled_from([", ", " and ", ", then ", ". ", "\n", "; "]))
def test_every_step_is_one_clause_and_quoted_text_is_kept_exactly(written, glue):
    goal = glue.join(form.format(label=label, text=literal(text or "")) for form, label, text in written)
    read = [
        (it.field.written, Inputs().raw(it.text.template)) if isinstance(it, to.Fill) else (it.target.written, None)
        for it in (clause.command for clause in parse(goal).clauses)
    ]
    assert read == [(label, text) for _, label, text in written]


def test_the_if_of_a_check_is_no_condition():
    (clause,) = parse('Check if "Saved" is displayed').clauses
    assert (clause.command.check.text, clause.condition) == ("Saved", None)


def test_a_goal_of_the_largest_size_is_read_unless_it_is_one_endless_sentence():
    for name, goal in largest_goals():
        if name == "zh examples, joined by '，'":
            continue  # it lies at the limit, and each new example may move it to the other side
        if name == """'"a", ' repeated""":
            with pytest.raises(ValueError, match="too many ways"):
                parse(goal)
        else:
            assert parse(goal).clauses, name


@pytest.mark.parametrize(
    ("goal", "typed"),
    [
        ("remember the SKU as sku, type the value of sku into Note", "{sku}"),
        ("remember the SKU as sku, type $sku into Note", "{sku}"),
        ("type the variable sku into Note", "{sku}"),
        ("type $sku into Note", "$sku"),
        ("type the stored Language into Note", None),
    ],
)
def test_only_what_is_known_to_be_a_value_is_recalled(goal, typed):
    command = parse(goal).clauses[-1].command
    assert (command.text.template if isinstance(command, to.Fill) else None) == typed


def test_a_user_and_a_password_in_values_are_one_sign_in():
    assert [type(each.command) for each in parse("log in as {user} and {password}").clauses] == [to.SignIn]


@pytest.mark.parametrize("check", ['verify that "bob" is not shown', "check that bob is not listed"])
def test_a_check_after_then_is_read_as_it_is_alone(check):
    assert parse(f"click Save, then {check}").clauses[-1].command.check.no_text == "bob"


@pytest.mark.parametrize("goal", ["tap Sign in, open Catalogue", "tap Sign in and open Catalogue"])
def test_the_next_step_is_never_the_noun_of_a_name(goal):
    (longer,) = parse(goal).clauses[0].longer
    assert not [each for each in longer.command.target if each.noun == "open Catalogue"]


@pytest.mark.parametrize(
    "goal",
    [
        "我使用用户名“maria”，密码“x1”登录",
        '使用用户名"maria"和密码"x1"登录',
        "用户使用账号maria和密码x1登录",
        "我已经使用用户名maria和密码x1登录",
        "我以“maria”身份登录",
        "我已经登录，账号为“maria”，密码为“x1”",
        "用户 maria 使用密码 x1 登录成功",
        'I log in using "maria" and "x1"',
    ],
)
def test_a_sign_in_is_one_clause_and_its_user_has_no_other_word(goal):
    assert [each.user.template for clause in parse(goal).clauses for each in clause.readings] == ["maria"]


def test_a_row_shows_a_cell_of_a_value():
    check = parse('the row for "Lamp" should show a quantity of 7').clauses[0].command.check
    assert (check.row, check.label, check.value) == ("Lamp", "quantity", "7")


@pytest.mark.parametrize(
    "goal", ["click Save. Should not redirect", "点击保存，不要出现错误", "点击保存，不要出现“错误”"]
)
def test_what_only_the_app_could_do_is_no_prohibition(goal):
    assert isinstance(parse(goal).clauses[-1].command, to.Verify | to.Free)


def test_a_condition_is_not_dropped_with_a_purpose():
    assert isinstance(parse("use the Delete button to remove it unless it is locked").clauses[0].command, to.Free)


def test_a_click_may_follow_a_quotation_with_no_comma():
    assert [each.written for each in parse("在用户名输入“maria”点击登录").clauses] == [
        "在用户名输入“maria”",
        "点击登录",
    ]


@pytest.mark.parametrize(
    ("goal", "are_shown"),
    [
        ('verify that the table shows "A" and "B" is not shown', [True, False]),
        ("验证表格显示“A”和“B”不存在", [True, False]),
        ('verify "A" and "B" are gone', [False, False]),
        ('I should not see "A" or "B"', [False, False]),
        ("页面不显示“A”或“B”", [False, False]),
        ('I should see "A" or "B"', [True, None]),
        ('I should see "A" instead of "B"', [True, False]),
        ('I should see zero "A" stickers', [None]),
        ('I should see "A" nowhere', [None]),
        ('not all rows contain "A"', [None]),
        ("那么不应包含“A”或“B”", [False, False]),
        ('"A" is shown and "B" and "C" are gone', [True, False, False]),
        ('the table shows "A" and "B", and "C" is gone', [True, True, False]),
        ('the table shows "A", "B" and "C" is gone', [True, None, False]),
    ],
)
def test_each_text_is_checked_to_be_shown_or_gone_as_it_is_said(goal, are_shown):
    commands = [each.command for each in parse(goal).clauses]
    assert [None if isinstance(each, to.Free) else each.check.kind == "text" for each in commands] == are_shown


def test_two_checks_of_order_may_share_a_sentence():
    clauses = parse('verify that "A" comes before "B" and "B" comes before "C"').clauses
    assert [list(each.command.check.order) for each in clauses] == [["A", "B"], ["B", "C"]]


@pytest.mark.parametrize(
    ("language", "verify", "joint"),
    [("en", "verify that ", " and "), ("en", "verify that ", ", "), ("zh", "验证", "，并且")],
)
def test_a_check_means_the_same_after_a_verb_and_after_another_check(language, verify, joint):
    examples = [each.example for each in languages()[language].patterns["statement"]]
    # These two are also steps: "edit X with Y", and 按 is "press".
    examples = [each for each in examples if not each.startswith(("Edit is", "列表按"))]
    alone = {each: [clause.command for clause in parse(verify + each).clauses] for each in examples}
    checks = [each for each in examples if [type(command) for command in alone[each]] == [to.Verify]]
    assert len(checks) > 40
    for first, second in pairwise(checks):
        both = [each.command for each in parse(verify + first + joint + second).clauses]
        assert [each.check for each in both] == [alone[first][0].check, alone[second][0].check], (first, second)


@pytest.mark.parametrize(
    ("goal", "check"),
    [
        ('verify that no "Draft" is shown', Check(no_text="Draft")),
        ("verify that 3 results are shown", Check(rows="*", count=3)),
        ('the error message says "Required"', Check(text="Required")),
    ],
)
def test_a_check_is_not_read_as_something_else(goal, check):
    assert parse(goal).clauses[0].command.check == check


@pytest.mark.parametrize(
    ("goal", "commands"),
    [
        ("保存且名称输入“台灯”", [to.Do, to.Fill]),
        ("勾选“精选”，使用账号 admin 和密码 x1 登录", [to.SetState, to.SignIn]),
        ("use the Export button to download the list, and replace Bob with Rob in Name", [to.Press, to.Fill]),
    ],
)
def test_a_step_is_kept_whole_after_another(goal, commands):
    assert [type(each.readings[-1]) for each in parse(goal).clauses] == commands


@pytest.mark.parametrize(
    ("goal", "rows"),
    [
        ('tick "C". "A" and "B" should have the status "Retired"', ["A", "B"]),
        ("勾选“C”。“A”和“B”的状态都应该是“已报废”", ["A", "B"]),
        ('tick "C". The "A" row should show "Free" and it should contain "Bob"', ["A", "A"]),
        ("勾选“C”。“A”这一行应显示“空闲”，并且显示“李娜”，而不是“王芳”", ["A", "A", "A"]),
    ],
)
def test_each_check_keeps_its_row(goal, rows):
    assert [each.command.check.row for each in parse(goal).clauses[1:]] == rows


def test_two_controls_are_not_one_name_that_is_always_absent():
    clauses = parse('I should not see a "New" link or any "Delete" buttons').clauses
    assert [(each.command.check.control, each.command.check.negated) for each in clauses] == [
        ("New", True),
        ("Delete", True),
    ]
