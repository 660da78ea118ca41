import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from jevd.daemon.core.goal import read_goal
from jevd.daemon.core.inputs import Inputs
from jevd.daemon.core.screen import Screen
from jevd.daemon.core.values import Placement, open_fields, sought_names
from jevd.protocol.screen import Control, Text

SECRET = "juniper-trail-27"


def field(label):
    """`Label`, `Label:type` or `Label:password`."""
    if isinstance(label, Control):
        return label
    name, _, kind = label.partition(":")
    return Control(name, "textfield", name, value="", input_type=kind or None, secret=kind == "password", form="f")


def goal_of(template, values=None, secrets=None):
    return read_goal(template, Inputs(values or {}, secrets or {}))


def typed(template, *labels, values=None, secrets=None, written=None, texts=()):
    goal = goal_of(template, values, secrets)
    found = Placement(goal, Screen(tuple(map(field, labels)), texts)).texts(written or {})
    return {label: [goal.inputs.raw(each) for each in templates] for label, templates in found.items()}


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("Apply the coupon code SPRING20.", {"Coupon code": "SPRING20"}),
        ("Rename the workspace to Orion.", {"New name": "Orion"}),
        ("rename the workspace to Orion in the settings", {"Title": "Orion"}),
        ("Subscribe to the mailing list with ada@example.com.", {"Email address:email": "ada@example.com"}),
        ("Check whether delivery is available for postcode 90210.", {"ZIP code": "90210"}),
        ("Check delivery for Postcode H91 E2K3", {"Postcode": "H91 E2K3"}),
        ('Replace the note text with "Ship on Friday" and save it.', {"Note text:multiline": "Ship on Friday"}),
        ("Book a visit for 4 March 2031.", {"Visit date:date": "2031-03-04"}),
        ("book a table on March 4th, 2031 at 7:30 pm", {"Day:date": "2031-03-04", "Hour:time": "19:30"}),
        ("Create a price alert at 250.", {"Alert price": "250"}),
        ("set the limit to $1,200.50", {"Limit:number": "1200.50"}),
        ("Change the display name to Samira and save the profile.", {"Display name": "Samira"}),
        ("change the email from a@old.org to b@new.org", {"Email:email": "b@new.org"}),
        (
            "Sign in as reader with the password maple-kite-42.",
            {"Login ID": "reader", "Passphrase:password": "maple-kite-42"},
        ),
        (
            "Type reader into Username and k-42 into Password, then click Sign in.",
            {"Username": "reader", "Password:password": "k-42"},
        ),
        ("type Ship in May! into Note and click Save", {"Note": "Ship in May!"}),
        ("set City to galway and Street to 12 harbour road", {"Town": "galway", "Street": "12 harbour road"}),
        ('enter the code "ab 12" in the coupon box', {"Coupon": "ab 12"}),
        ("register with first name Ada and surname Lovelace", {"First name": "Ada", "Last name": "Lovelace"}),
        ("register with username bob and city paris", {"Username": "bob", "City": "paris"}),
        ("search for running shoes and open the first result", {"What do you need?:search": "running shoes"}),
        ("add a list called weekend chores", {"Title": "weekend chores"}),
        ("fly from Zürich to San José", {"From": "Zürich", "To": "San José"}),
        ("type 「東京」 into 住所", {"住所": "東京"}),
        ("create a user named bob", {"Username": "bob"}),
        ("sign in with admin / hunter2", {"Username": "admin", "Password:password": "hunter2"}),
        ("Set the name to Barnes and Noble and save", {"Name": "Barnes and Noble"}),
        ("Type Dr. Who into Name", {"Name": "Dr. Who"}),
        ("stay from 4 May 2031 to 9 May 2031", {"Start date:date": "2031-05-04", "End date:date": "2031-05-09"}),
        ("type not-an-address into Email", {"Email:email": "not-an-address"}),
        ('set Nickname to ""', {"Nickname": ""}),
        ('type "{{x}} and {}" into Pattern', {"Pattern": "{x} and {}"}),
        ('type "do not click, then go into town" into Note', {"Note": "do not click, then go into town"}),
        ("type Bob into Name. Do not type Ann into Name.", {"Name": "Bob"}),
        ("use Bob instead of Ann as the name", {"Name": "Bob"}),
        ("set Ship to address to Cork", {"Ship to address": "Cork"}),
        ("type the order number 5198 into Reference", {"Reference": "5198"}),
        ("put 25 in Price", {"Price": "25"}),
        ("set Price to 25 for now", {"Price": "25"}),
        ("send the seller a message saying nothing has come", {"Message": "nothing has come"}),
        ("somehow get an account for the owner named Dr. Who", {"Name": "Dr. Who"}),
        (
            "change my password from old-1 to new-2",
            {"Old password:password": "old-1", "New password:password": "new-2"},
        ),
        ("在名称输入“台灯”", {"名称": "台灯"}),
        ("在名稱輸入檯燈，然後點擊儲存", {"名稱": "檯燈"}),
        ("想办法上架一个叫“台灯”的商品，价格是25", {"商品名称": "台灯", "售价:number": "25"}),
        ("想办法上架一个叫做台灯的商品", {"Name": "台灯"}),
        ("预约2031年3月4日的上门服务", {"上门日期:date": "2031-03-04"}),
        ("帮我看看邮编90210能不能配送", {"邮政编码": "90210"}),
        ("帮我用优惠码SPRING20下单", {"优惠码": "SPRING20"}),
        ("给客服留言说“请尽快发货”", {"留言内容:multiline": "请尽快发货"}),
        ("帮我办个会员，用户名是bob，城市是上海", {"账号": "bob", "所在城市": "上海"}),
        ("帮我订从“北京”到“上海”的票", {"出发地": "北京", "目的地": "上海"}),
        ("Add a note saying call me tomorrow", {"Comment": "call me tomorrow"}),
    ],
)
def test_a_literal_finds_its_field_and_no_other(goal, expected):
    assert typed(goal, *expected, "Remarks:multiline") == {
        label.partition(":")[0]: [text] for label, text in expected.items()
    }


def test_a_value_finds_its_field_by_label_and_never_by_key():
    street = replace(field("Street and number"), key="city")
    city = replace(field("Town or City"), key="street")
    values = {"street": "12 Harbour Road", "city": "Galway"}
    for goal in ("add an address at {street}, {city}", "add an address"):
        assert typed(goal, street, city, values=values) == {
            "Street and number": ["12 Harbour Road"],
            "Town or City": ["Galway"],
        }


def test_an_order_does_not_belong_in_the_order_comments():
    goal = goal_of("return order {order}", {"order": "5198"})
    screen = Screen((field("Order comments:multiline"), field("Order number")))
    assert Placement(goal, screen).texts({}) == {"Order number": ["{order}"]}
    assert [each.label for each in open_fields(goal, screen)] == ["Order comments"]


def test_unplaced_texts_are_alternatives_until_one_is_typed():
    values = {"label": "Office", "name": "Ada", "city": "Galway"}
    goal = "add an address labelled {label} for {name} in {city}"
    found = typed(goal, "Nickname", "Who receives it?", "City", values=values)
    assert found == {"Nickname": ["Office", "Ada"], "Who receives it?": ["Office", "Ada"], "City": ["Galway"]}
    found = typed(goal, replace(field("Nickname"), value="Office"), "Who receives it?", "City", values=values)
    assert found == {"Nickname": ["Office"], "Who receives it?": ["Ada"], "City": ["Galway"]}


def test_the_values_listed_after_a_name_are_no_part_of_it():
    values = {"label": "Office", "street": "1 Quay", "city": "Cork"}
    found = typed("add an address labelled {label} at {street}, {city}", "Label", "Street", "City", values=values)
    assert found == {"Label": ["Office"], "Street": ["1 Quay"], "City": ["Cork"]}


def test_a_suggestion_box_is_offered_the_name_to_pick():
    found = typed("Pick Portland, Maine from the destination suggestions and search for trips.", "Destination")
    assert found["Destination"][0] == "Portland"


def test_the_names_of_controls_and_of_the_open_record_are_not_typed():
    save = Control("save", "button", "Save draft")
    heading = Text("Order 5198", "heading")
    assert typed("For order 5198 use Save draft, then click Done", "Subject", save, texts=(heading,)) == {}


def test_one_field_takes_several_texts_in_turn():
    goal = 'type "milk" into New todo, press Enter, type "eggs" into New todo'
    assert typed(goal, "New todo") == {"New todo": ["milk", "eggs"]}


def test_the_writer_fills_open_fields_and_overrides_nothing():
    written = {"Name": "Eve", "Message": "Hi {password}"}
    found = typed(
        "write as {name}", "Name", "Message", values={"name": "Ada"}, secrets={"password": SECRET}, written=written
    )
    assert found == {"Name": ["Ada"], "Message": ["Hi {password}"]}


@pytest.mark.parametrize(
    "label",
    [
        "Comments:multiline",
        "Password:multiline",
        "Search:search",
        "Type your password here to continue",
        "Password hint",
        "Feedback (include the password)",
        "Card PIN:password",
        "API key:password",
    ],
)
@pytest.mark.parametrize(
    "goal", ["sign in as ada with password {password}", "type {password} into Password", "sign in"]
)
def test_a_password_goes_to_no_other_field_whatever_its_label_says(goal, label):
    assert SECRET not in str(typed(goal, label, secrets={"password": SECRET}))


def test_a_plain_field_called_password_gets_it_only_where_there_is_no_real_one():
    secrets, goal = {"password": SECRET}, "sign in with {password}"
    assert typed(goal, "Your password", secrets=secrets) == {"Your password": [SECRET]}
    assert typed(goal, "Your password", "Passphrase:password", secrets=secrets) == {"Passphrase": [SECRET]}


def test_each_secret_goes_to_its_own_field():
    secrets = {"old_password": "o", "new_password": "n", "api_key": "k", "admin_password": "a"}
    labels = ("Current password:password", "New password:password", "Confirm new password:password", "API key", "Name")
    assert typed("replace {old_password} by {new_password}", *labels, secrets=secrets) == {
        "Current password": ["o"],
        "New password": ["n"],
        "Confirm new password": ["n"],
        "API key": ["k"],
    }


def test_a_chinese_password_goes_to_its_field_alone():
    labels = ("账号", "登录密码:password", "密码提示", "备注:multiline")
    assert typed("想办法登录，账号是ada，密码是{s}", *labels, secrets={"s": SECRET}) == {
        "账号": ["ada"],
        "登录密码": [SECRET],
    }


def test_of_two_fields_with_one_label_the_goal_names_its_own():
    billing, shipping = (replace(field("City"), id=each, section=each) for each in ("Billing", "Shipping"))
    assert typed("type Cork into City in the Shipping section", billing, shipping) == {"Shipping": ["Cork"]}


def test_secrets_with_any_names_sign_in():
    found = typed("log in as {who} with {s}", "Email:email", "Password:password", secrets={"who": "a@b.c", "s": SECRET})
    assert found == {"Email": ["a@b.c"], "Password": [SECRET]}


def test_a_password_field_is_never_guessed_at():
    assert typed("open the Finance vault", "Password:password") == {}


@pytest.mark.parametrize(
    ("goal", "shown", "expected"),
    [
        ("Open invoice INV-1137.", "INV-11370", ["INV-1137"]),
        ("Open invoice INV-1137.", "Open INV-1137", []),
        ("put the Oak shelf in the cart", "Oak table", ["Oak shelf"]),
        ("stop the Weekly digest job", "Weekly digest", []),
        ("Deactivate Maria Lopez's account.", "Mario Lopez", ["Maria Lopez"]),
        ("Rename Report 7 to Budget 2031", "Report 70", ["Report 7"]),
        ("put one {order} in the cart", "", ["{order}"]),
        ("打开台灯", "书架", ["台灯"]),
        ("帮我退掉订单5198", "订单51980", ["5198"]),
        ("return order {order} with password {password}", "", ["{order}"]),
    ],
)
def test_a_lazy_list_is_searched_for_what_is_named_and_not_shown(goal, shown, expected):
    goal = goal_of(goal, {"order": "5198", "other": "x"}, {"password": SECRET})
    assert sought_names(goal, Screen(texts=(Text(shown),))) == expected


PIECES = [
    "type",
    "into",
    "set",
    "to",
    "and",
    ",",
    ".",
    '"',
    "'",
    "{password}",
    "{{x}}",
    "Note",
    "4 May 2031",
    "as",
    "in",
    "\n",
]


@settings(max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=12))
def test_any_goal_is_read_and_never_sends_its_password_to_an_unrelated_field(pieces):
    found = typed(" ".join(pieces), "Feedback:multiline", "Visit day:date", "Surname", secrets={"password": SECRET})
    assert SECRET not in str(found)
