from jevd.daemon.core.decision import Decision, Taken
from jevd.daemon.core.view import View
from jevd.protocol.screen import Control, Text
from tests.fixtures.judging import button, question, text_field

SECRET = "juniper-trail-27"


def test_the_screen_reads_in_a_few_lines():
    controls = [
        text_field("Email", value="ada@example.com", required=True),
        Control("news", "checkbox", "News", checked=False),
        button("Save"),
        button("Pay", enabled=False),
    ]
    texts = (Text("Profile", "heading"), Text("Not saved", "error"))
    assert View(question("save", controls, texts=texts, title="Shop")).screen.splitlines() == [
        "title: Shop",
        "error: Not saved",
        "text: Profile",
        'textfield "Email" = "ada@example.com" required',
        'checkbox "News" off',
        'button "Pay" disabled',
        "can tap: Save",
    ]


def test_a_long_screen_is_ranked_for_the_goal_and_what_is_cut_is_named():
    view = View(question("reserve locker 900", [button(f"Locker {number}") for number in range(1000)]))
    for each in (view, view.shrunk().shrunk().shrunk()):
        assert {"tap_locker_900", "finish", "give_up"} <= {option.key for option in each.options}
        assert len(each.options) + len(each.left_out) == 1003
        assert f"left out: {len(each.left_out)} options" in each.screen


def test_a_chinese_goal_ranks_the_screen_by_its_words():
    controls = [*(button(f"商品 {number}") for number in range(300)), button("申请退货")]
    texts = (*(Text(f"第 {number} 条公告，请留意本店的营业时间") for number in range(200)), Text("退货须在七天内提出"))
    view = View(question("想办法把坏掉的灯退货", controls, texts=texts))
    assert "tap_申请退货" in {option.key for option in view.options}
    assert "退货须在七天内提出" in view.screen


def test_a_fill_with_no_text_is_offered_unless_the_field_clearly_has_one():
    view = View(question('type "Ada" into Name, about "ticket 7"', [text_field("Name"), text_field("Subject")]))
    assert [option.sentence for option in view.options if option.operation == "fill"] == [
        'Type "Ada" into the "Name" field',
        'Type "ticket 7" into the "Subject" field',
        'Type into the "Subject" field (no text is given for it)',
    ]


def test_no_secret_is_in_it():
    controls = [text_field("Password", value=SECRET, secret=True), button(f"Forget {SECRET}")]
    screen = {"texts": (Text(f"You typed {SECRET}"),), "title": SECRET, "url": f"http://shop.test/?p={SECRET}"}
    view = View(question(f"unlock by {{password}}, that is {SECRET}", controls, secrets={"password": SECRET}, **screen))
    assert "juniper" not in str([view.task, view.screen, [(each.key, each.sentence) for each in view.options]])


def test_the_recent_actions_are_the_last_eight_and_say_which_had_no_effect():
    first = question()
    step = Taken(first.options[0], Decision("tap_orders", "jev", 1), "tap", first.screen)
    idle = Taken(first.options[1], step.decision, "tap", first.screen, changed=False)
    recent = View(question(history=(*[step] * 9, idle))).recent_actions
    assert recent == [*['Tap the "Orders" button'] * 7, 'Tap the "Help" button (nothing changed)']


def test_enter_is_offered_only_where_no_button_does_the_same():
    def enters(goal, *buttons):
        fields = [text_field("Name", value="Ada"), text_field("City", value="Cork")]
        return [each.key for each in View(question(goal, [*fields, *buttons])).options if each.operation == "enter"]

    save = button("Save", form="form", submits=True)
    assert (enters("save it"), enters("save it", save)) == (["enter_city"], [])
    assert enters("press Enter in Name", save) == ["enter_name", "enter_city"]
