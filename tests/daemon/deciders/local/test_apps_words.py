"""Words that people use of a phone's screen."""

import pytest

from jevd.daemon.deciders.decider import Deciders
from jevd.daemon.deciders.local.decider import LocalDecider
from jevd.protocol.screen import Control, Text
from tests.fixtures.daemon import open_inner_daemon
from tests.fixtures.memory_target import MemoryApp

CONTROLS = [
    Control("drawer", "button", "Open navigation menu"),
    Control("terms", "checkbox", "I agree to the terms of service.", checked=False),
    Control("ads", "checkbox", "I do not accept adverts", checked=False),
    Control("privacy", "checkbox", "我已阅读并同意隐私政策", checked=False),
    Control("heart", "button", hint="favorite"),
    Control("wipe", "button", "Clear"),
    Control("day", "button", "15"),
    "Range",
    Control("week", "button", "Week", selected=False),
    Control("picker", "button", "Show time picker"),
    Control("settings", "tab", "Settings", landmarks=("navigation",)),
]


@pytest.fixture(scope="module")
async def inner():
    async with open_inner_daemon(Deciders(LocalDecider()), "check_seconds = 0") as daemon:
        yield daemon


@pytest.mark.parametrize(
    ("goal", "tapped"),
    [
        ("tap the heart", ["heart"]),
        ("点击爱心图标", ["heart"]),
        ("open the drawer", ["drawer"]),
        ("open the side menu", ["drawer"]),
        ("打开侧边菜单", ["drawer"]),
        ("tap Settings in the bottom bar", ["settings"]),
        ("点击底部导航栏的 Settings", ["settings"]),
        ("agree to the terms of service", ["terms"]),
        ("accept the terms", ["terms"]),
        ("accept adverts", []),
        ("同意隐私政策", ["privacy"]),
        ("tap the cross icon", []),
        ("launch the app and tap the heart", ["heart"]),
        ("use the bottom bar to switch to Settings", ["settings"]),
        ("save the range by tapping Week", ["week"]),
        ("找到并点击 Week", ["week"]),
        ("tap the 15th", ["day"]),
        ("选择 15 号", ["day"]),
        ("select Week in Range", ["week"]),
        ("scroll down to Show time picker and tap it", ["picker"]),
        ('I should see "Range" and a "Week" button. Tap Week', ["week"]),
    ],
)
async def test_each_reaches_its_control(inner, goal, tapped):
    app = MemoryApp({"Home": lambda _: CONTROLS})
    run = await inner.client.run(inner.memory.serve(app), goal)
    assert [name for _, name, _ in app.actions] == tapped, run.advice


@pytest.mark.parametrize(
    "goal", ["pick 14 February 2027 in the calendar", "在日历中选择2027年2月14日", "pick 2027-02-14"]
)
async def test_a_calendar_that_is_open_is_turned_to_the_day(inner, goal):
    def calendar(_):
        month = "February 2027" if app.actions else "January 2027"
        days = [Control(f"day{day}", "button", str(day), zone="dialog") for day in range(1, 29)]
        heading, turner = (
            Control(*each, zone="dialog") for each in (("m", "button", month), ("next", "button", "Next month"))
        )
        return [heading, turner, *days]

    app = MemoryApp({"Home": calendar})
    run = await inner.client.run(inner.memory.serve(app), goal)
    assert [name for _, name, _ in app.actions] == ["next", "day14"], run.advice


@pytest.mark.parametrize(
    "goal", ["scroll down to Item 35 and tap its Star button", "滚动到 Item 35，点击它的 Star 按钮"]
)
async def test_its_is_of_what_was_scrolled_to(inner, goal):
    rows = [Control(name, "button", "Star", row=(name,), item=name) for name in ("Item 34", "Item 35")]
    app = MemoryApp({"Home": lambda _: rows})
    run = await inner.client.run(inner.memory.serve(app), goal)
    assert [name for _, name, _ in app.actions] == ["Item 35"], run.advice


@pytest.mark.parametrize(
    ("check", "holds"),
    [
        ("check that the Option 2 radio button is selected", True),
        ("验证 Dark Mode 已开启", True),
        ("验证 Dark Mode 开关已打开", True),
        ("验证 Dark Mode 开关已关闭", False),
        ("验证 Dark Mode 处于关闭状态", False),
    ],
)
async def test_a_state_is_read_from_its_own_control(inner, check, holds):
    controls = [
        Control("box", "checkbox", "Option 2", section="Checkboxes"),
        "Radio buttons",
        Control("radio", "radio", "Option 2", checked=True, section="Radio buttons"),
        Control("dark", "switch", "Dark Mode", checked=True),
    ]
    run = await inner.client.run(inner.memory.serve(MemoryApp({"Home": lambda _: controls})), check)
    assert run.verdict == ("passed" if holds else "failed"), run.advice


def planner():
    def home(page):
        names = ("Game Night", "Support", "Item 2", "Item 4")
        rows = [Text(each, row=each, group="list") for each in names]
        for name in names:
            rows.append(Control(name, "clickable", name, row=(name,), item=name))
            rows.append(Control(f"heart {name}", "button", hint="favorite", row=(name,), item=name))
        rows.append(Control("cross", "button", hint="close", row=("Item 4",), item="Item 4"))
        rows.append(Control("close", "button", "Close", row=("Support",), item="Support"))
        rows.append(Control("favorites", "button", "Favorites"))
        return [Control("drawer", "button", "Open navigation menu"), Control("reset", "button", "Reset all"), *rows]

    def form(page):
        ticks = (Control(each, "checkbox", each, checked=False) for each in ("Month", "XS"))
        return [Control("date", "textfield", "Date"), Control("title", "textfield", value="New event"), *ticks]

    screens = {
        "Planner": home,
        "Drawer": lambda _: [Control("profile", "button", "Profile", zone="drawer")],
        "Alert": lambda _: [Control("yes", "button", "Reset", zone="dialog")],
        "Form": form,
    }
    ways = {"drawer": "Drawer", "reset": "Alert", "Game Night": "Form", "yes": "Planner"}
    return MemoryApp(screens, {id_: lambda page, title=title: page.go(title) for id_, title in ways.items()})


@pytest.mark.parametrize(
    ("goal", "worked", "verdict"),
    [
        ("From the side menu open Profile", ["drawer", "profile"], "unverified"),
        ("从侧边栏进入 Profile", ["drawer", "profile"], "unverified"),
        ("open the Game Night event", ["Game Night"], "unverified"),
        ("open the Support leads", [], "stopped"),
        ("delete the Game Night reminder", [], "stopped"),
        ("tap the heart next to Item 2 and the heart next to Item 4", ["heart Item 2", "heart Item 4"], "unverified"),
        (
            "tap the heart on Item 2 and on Item 4, open Favorites",
            ["heart Item 2", "heart Item 4", "favorites"],
            "unverified",
        ),
        ("tap the heart on Item 2 and on Item 4, tap the heart", ["heart Item 2", "heart Item 4"], "unverified"),
        ("open Game Night, turn on XS, then turn it off again. It should be off", ["Game Night", "XS", "XS"], "passed"),
        ('tap the heart on Item 2. "Item 9" should not be listed, but "Item 8" should', ["heart Item 2"], "failed"),
        ("点击 Reset all，对话框应关闭", ["reset"], "failed"),
        ("tap the heart on Item 2，列表中应包含“Item 2”但不包含“Item 4”", ["heart Item 2"], "failed"),
        (
            "tap Reset all, tap Reset. The alert should close, and the event should be removed",
            ["reset", "yes"],
            "stopped",
        ),
        ("点击 Reset all，Reset 按钮不可用", ["reset"], "failed"),
        ("tap Reset all, and when the alert appears tap Reset", ["reset", "yes"], "unverified"),
        ("When the user tap Reset all", ["reset"], "unverified"),
        ('tap the heart on Item 2. The page shows "Item 2" and does not show "Item 4"', ["heart Item 2"], "failed"),
        ('tap the heart on Item 2. I should see "Item 2" and not see "Item 4"', ["heart Item 2"], "failed"),
        ('tap the heart on Item 2. The page should show "Item 2" and should not crash', [], "stopped"),
        ('tap Reset all. I should see "Reset" but do not delete anything', ["reset"], "unverified"),
        ("页面应显示“Item 2”，不得出现“Item 4”", [], "failed"),
        ('if a dialog appears, click OK, verify that "Saved" is shown', [], "failed"),
        ("如果出现弹窗，点击“确定”，验证页面显示“已保存”", [], "failed"),
        ('open Game Night to verify that "Saved" appears', ["Game Night"], "failed"),
        ("remove Item 4", ["cross"], "unverified"),
        ("remove Support", ["Support"], "stopped"),
        ("滚动到 Item 4，点击该行的爱心图标", ["heart Item 4"], "unverified"),
        ("打开 Game Night，在 Date 中输入“明年”，把 Title 掰弯", [], "stopped"),
        ('tap the heart on Item 2. Check that "Item 2" is listed and "Item 9" is not', ["heart Item 2"], "unverified"),
        ('tap the heart on Item 2. Check that "Item 2" is listed and "Item 4" is not', ["heart Item 2"], "failed"),
        ('open Game Night and replace the title "New event" with "Trip"', ["Game Night", "title"], "unverified"),
        ("open Game Night, tick XS. That option should now be checked", ["Game Night", "XS"], "passed"),
        ("open Game Night, tick XS. Month and XS should both be checked", ["Game Night", "XS"], "failed"),
        ("打开 Game Night，勾选 XS。Month 和 XS 都应该被勾选", ["Game Night", "XS"], "failed"),
        ("open Game Night, tick XS and Month, Month and XS are both checked", ["Game Night", "XS", "Month"], "passed"),
        (
            "tap Reset all, choose Reset in the confirmation alert. The user should be returned to the Planner screen",
            ["reset", "yes"],
            "passed",
        ),
        ("open Game Night. I should be taken back to the Planner screen", ["Game Night"], "failed"),
    ],
)
async def test_a_wordy_tester(inner, goal, worked, verdict):
    app = planner()
    run = await inner.client.run(inner.memory.serve(app), goal)
    assert ([name for _, name, _ in app.actions if name], run.verdict) == (worked, verdict), run.advice


def wiki(_page):
    everything = ("Folders", "Music", "Photos")
    for name in ("bob", "ann"):
        yield Text(name, row=name, group="rules")
        yield Control(f"edit {name}", "radio", "Edit", checked=False, row=(name,), item=name)
    yield Control("create", "link", "Create this page [e]")
    yield Control("send", "button", "Send (Ctrl+Enter)")
    yield Control("title", "textfield", "Wiki title aka. your wiki's name")
    yield Control("prefix", "textfield", "Subject prefix for mails. Leave blank to use the wiki title")
    yield Control("mode", "dropdown", hint="Owner", choices=("is", "contains"), row=("Owner",), item="owner")
    yield Control("owner", "textfield", row=("Owner",), item="owner")
    yield Control("comment", "textfield", "You may use markup here.", section="Add Comment")
    yield Control("result", "link", "#3: defect: Total is rounded wrongly (new)", href="/3")
    yield Control("day", "link", "2026-02-05", href="/day")
    yield Control("enter", "button", "Log in", form="login", submits=True)
    yield Text("Bills")
    yield Text("Taxi", row="taxi", group="table", column="For what?")
    yield Control("music", "button", "Music", row=everything, expanded=False)


@pytest.mark.parametrize(
    ("goal", "worked", "verdict"),
    [
        ('click "Create this page" and click Send', ["create", "send"], "unverified"),
        ("change the Wiki title to Acme", ["title"], "unverified"),
        ("set Owner to alice", ["owner"], "unverified"),
        ("set Owner to contains", ["mode"], "unverified"),
        ('type "Soon" into Add Comment', ["comment"], "unverified"),
        ('open the result "Total is rounded wrongly"', ["result"], "unverified"),
        ('open the result "Total"', [], "stopped"),
        ("click the date 2026-02-05", ["day"], "unverified"),
        ("type x into Private code in the login form", [], "stopped"),
        ("verify that the bills table is empty", [], "stopped"),
        ("expand the Music folder", ["music"], "unverified"),
        ("select Edit in the row with bob. Edit should be selected in the row with bob", ["edit bob"], "passed"),
        ("select Edit in the row with bob. Edit should be selected in the row with ann", ["edit bob"], "failed"),
    ],
)
async def test_labels_that_say_more_than_a_name(inner, goal, worked, verdict):
    app = MemoryApp({"Wiki": wiki})
    run = await inner.client.run(inner.memory.serve(app), goal)
    assert ([name for _, name, _ in app.actions if name], run.verdict) == (worked, verdict), run.advice
