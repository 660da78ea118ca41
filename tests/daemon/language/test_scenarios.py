"""How the steps of a Gherkin scenario are read, and which of them cannot be carried out."""

import pytest

from jevd.daemon.language import commands as to
from jevd.daemon.language.parse import parse
from jevd.daemon.language.scenarios import by_line, first_unfit, spelled_out
from jevd.protocol.receiving import fields_of
from jevd.protocol.requests import Line


def read(keyword, text, *rows, has_model=False):
    table = tuple(tuple(row.split("|")) for row in rows)
    wording, scenario = spelled_out(text, [Line(keyword=keyword, table=table)], None)
    parsed = by_line(parse(wording), wording)
    unfit = first_unfit(parsed, scenario, has_model=has_model)
    return unfit[1] if unfit else [gist(each.command) for each in parsed.clauses]


def gist(command):
    if isinstance(command, to.Verify):
        return fields_of(command.check)
    if isinstance(command, to.Fill):
        return min((each.name for each in command.field if each.name), key=len), command.text.template
    return type(command).__name__


@pytest.mark.parametrize(
    ("step", "meant"),
    [
        (("when", 'I fill "Notes" with:', "x"), [("Notes", "x")]),
        (("when", 'I enter the following text into "Notes":', "x"), [("Notes", "x")]),
        (("when", "I tick the following:", "A", "B"), ["SetState", "SetState"]),
        (("when", "I add the following groups:", "name", "A"), ["Create", "Commit"]),
        (("when", "I fill in the form with:", "Field|Value", "Name|Ada"), [("Name", "Ada")]),
        (("when", "I fill in the following:", "Name|Ada", "City|Cork"), [("Name", "Ada"), ("City", "Cork")]),
        (("when", "I fill in the following:", "Name|City", "Ada|Cork"), [("Name", "Ada"), ("City", "Cork")]),
        (("when", "I log in with:", "username|password", "a|b"), [("username", "a"), ("password", "b"), "Do"]),
        (("given", "I am logged in with:", "user|a", "password|b"), [("user", "a"), ("password", "b"), "Do"]),
        (
            ("then", "they should be listed in this order:", "A", "B", "C"),
            [{"order": ("A", "B")}, {"order": ("B", "C")}],
        ),
        (("when", "I add a user with:", "A|B|C", "1|2|3"), ["Create", ("A", "1"), ("B", "2"), ("C", "3"), "Commit"]),
        (("when", "我填写以下信息：", "名称|台灯", "颜色|红"), [("名称", "台灯"), ("颜色", "红")]),
        (("when", "我新增一个用户，信息如下：", "用户名|a"), ["Create", ("用户名", "a"), "Commit"]),
        (("when", '我在"备注"中输入以下内容：', "x"), [("备注", "x")]),
        (("then", "I should see the following errors:", "A", "B"), [{"text": "A"}, {"text": "B"}]),
        (("then", "I should not see the following:", "A"), [{"no_text": "A"}]),
        (("then", "the form should show:", "Name|Ada"), [{"label": "Name", "value": "Ada"}]),
        (
            ("then", "the table should contain:", "Login|Town", "bob|Cork"),
            [{"text": "bob"}, {"label": "Town", "row": "bob", "value": "Cork"}],
        ),
        (("then", "我应该看到以下内容：", "甲"), [{"text": "甲"}]),
        (("then", "I am on the Orders page"), [{"screen": "Orders"}]),
        (("then", "我在订单页面"), [{"screen": "订单"}]),
        (("and", "I am on the Orders page"), [{"screen": "Orders"}]),
        (("and", "I click Save"), ["Press"]),
        (("given", "I am on the Orders page"), ["Press"]),
        (("given", "I'm on the Orders page"), ["Press"]),
        (("given", "我在订单页面"), ["Press"]),
        (("then", "I'm on the Orders page"), [{"screen": "Orders"}]),
        (("given", 'I have created a group named "A"'), ["Create", "Commit"]),
        (
            ("when", "I create the following users:", "A|B|C", "1|2|3"),
            ["Create", ("A", "1"), ("B", "2"), ("C", "3"), "Commit"],
        ),
    ],
)
def test_a_step_and_its_table(step, meant):
    assert read(*step) == meant


@pytest.mark.parametrize(
    ("step", "why"),
    [
        (("then", "everything works"), "checks nothing"),
        (("then", "I click Save"), "checks nothing"),
        (("then", 'if a dialog appears, I see "Sure?"'), "checks nothing"),
        (("and", "the user returns to the Orders page"), "checks nothing"),
        (("given", "a published report exists"), "names nothing"),
        (("given", "存在一份已发布的报告"), "names nothing"),
        (("given", "no reports exist"), "what is not there"),
        (("given", "the following users exist:", "A|B|C", "1|2|3"), "table"),
        (("when", "I click Save", "x"), "table"),
        (("then", 'I should see "A"', "B"), "table"),
        (("then", "I should not see the following rows:", "A|B|C", "1|2|3"), "table"),
        (("then", "the table should contain exactly:", "A|B|C", "1|2|3"), "table"),
    ],
)
def test_a_step_that_would_be_passed_over_is_unfit_under_any_decider(step, why):
    assert why in read(*step, has_model=True)


def test_only_a_model_takes_a_when_that_is_an_intent():
    step = ("when", "the cheapest lamp because it is on sale")
    assert "names nothing" in read(*step)
    assert read(*step, has_model=True) == ["Free"]


@pytest.mark.parametrize(
    "step", ["I am on the homepage", "the user opens the app", "the browser is open", "我打开首页"]
)
def test_opening_the_app_is_done_only_where_the_test_begins(step):
    def commands(wording, is_at_start):
        lines = [Line(keyword="given")] * len(wording.split("\n"))
        spelled, scenario = spelled_out(wording, lines, None, is_at_start=is_at_start)
        return [] if scenario.unread else [gist(each.command) for each in parse(spelled).clauses]

    assert commands(step, True) == ["Nothing"]
    assert "Nothing" not in commands(step, False) + commands(f"I click Cart\n{step}", True)


def test_an_open_quote_cannot_swallow_the_next_step():
    wording = 'I type 5" into Size\nI type 7" into Width'
    wording, scenario = spelled_out(wording, [Line(keyword="when")] * 2, None)
    assert first_unfit(by_line(parse(wording), wording), scenario, has_model=True)[0] == 2
