"""What code does in a goal that a model follows. The model is a stand-in that picks what it is told to."""

import pytest

from jevd.protocol.screen import Control
from tests.fixtures.daemon import open_inner_daemon
from tests.fixtures.memory_target import MemoryApp
from tests.fixtures.model_server import Pick, follows, open_model_server


@pytest.fixture(scope="module")
def server():
    with open_model_server() as server:
        yield server


@pytest.fixture(scope="module")
async def inner(server):
    async with open_inner_daemon(None, "check_seconds = 0.2", server.environment()) as daemon:
        yield daemon


@pytest.fixture
def shop(server):
    def home(page):
        return [
            f"Orders: {len(page.store)}",
            page.store and f"Order number: {page.store[-1]}",
            Control("order", "button", "Place order"),
            Control("reference", "textfield", "Reference", form="form"),
            Control("track", "button", "Track", form="form", submits=True),
            Control("delete", "button", "Delete history"),
            page.said,
        ]

    server.requests.clear()
    handlers = {
        "order": lambda page: page.store.append(f"A-{71 + len(page.store)}"),
        "track": lambda page: page.say(f"Parcel {page.values['reference']} is on its way"),
        "delete": lambda page: page.store.clear(),
    }
    return MemoryApp({"Shop": home}, handlers, store=[])


def by_stretch(stretches):
    """Takes the steps that are listed for a word of its task, and then finishes."""

    def judge(asked):
        steps = next(each for word, each in stretches.items() if word in asked.task)
        return follows(*steps)(asked)

    return judge


def tasks(server):
    return {each.body["state"]["task"] for each in server.of_kind("jev")}


@pytest.mark.parametrize(("count", "verdict"), [(1, "passed"), (2, "failed")])
async def test_a_check_that_ends_the_goal_gives_the_verdict(inner, server, shop, count, verdict):
    server.judge = follows("Place order")
    run = await inner.client.run(inner.memory.serve(shop), f'somehow buy it. I should see "Orders: {count}"')
    assert (run.verdict, shop.store) == (verdict, ["A-71"]), run.advice
    assert tasks(server) == {"somehow buy it"}


async def test_a_model_that_finishes_too_soon_does_not_pass(inner, server, shop):
    server.judge = follows()
    run = await inner.client.run(inner.memory.serve(shop), 'somehow buy it. I should see "Orders: 1"')
    assert (run.verdict, run.reason, shop.actions) == ("failed", "check_failed", [])


@pytest.mark.parametrize(("count", "verdict", "steps"), [(1, "passed", 3), (2, "failed", 1)])
async def test_a_check_in_the_middle_guards_the_rest(inner, server, shop, count, verdict, steps):
    server.judge = by_stretch({"buy": ["Place order"], "parcel": ['Type "B-2"', "Track"]})
    goal = f'somehow buy it. Verify that "Orders: {count}" is shown. Then get news of the parcel with reference B-2.'
    run = await inner.client.run(inner.memory.serve(shop), goal, expect=[{"text": "Parcel B-2 is on its way"}])
    assert (run.verdict, len(shop.actions)) == (verdict, steps), run.advice
    assert not any("Orders" in task for task in tasks(server))


async def test_a_remembered_value_feeds_a_later_step_and_check(inner, server, shop):
    server.judge = by_stretch({"buy": ["Place order"], "parcel": ['Type "A-71"', "Track"]})
    goal = (
        "somehow buy it. Remember the order number as n. Then get news of the parcel with reference {n}."
        ' I should see "Parcel {n} is on its way".'
    )
    run = await inner.client.run(inner.memory.serve(shop), goal)
    assert (run.verdict, shop.actions[1]) == ("passed", ("fill", "reference", "A-71")), run.advice


@pytest.mark.parametrize(
    "goal",
    [
        'Do not delete anything. Somehow buy it. I should see "Orders: 1". Then somehow tidy up.',
        "想办法买下来，不要点击“Delete history”",
    ],
)
async def test_what_is_forbidden_is_never_offered(inner, server, shop, goal):
    offered = set()

    def judge(asked):
        offered.update(asked.options)
        return Pick("Delete history") if asked.find("Delete history") else follows("Place order")(asked)

    server.judge = judge
    await inner.client.run(inner.memory.serve(shop), goal)
    assert shop.store == ["A-71"]
    assert "tap_place_order" in offered and "tap_delete_history" not in offered


@pytest.mark.parametrize(
    "goal",
    [
        "在名称输入“台灯”，在上架日期输入2031年3月4日，然后点击保存。页面显示“已保存”",
        "想办法上架一个叫“台灯”的商品，日期定在2031年3月4日。页面显示“已保存”",
    ],
)
async def test_the_texts_of_a_chinese_goal_are_typed_with_no_writer(inner, server, goal):
    def form(page):
        return [
            Control("name", "textfield", "名称", form="form"),
            Control("day", "textfield", "上架日期", input_type="date", form="form"),
            Control("save", "button", "保存", form="form", submits=True),
            page.store and "已保存",
        ]

    app = MemoryApp({"商品": form}, {"save": lambda page: page.store.append(dict(page.values))}, store=[])
    server.judge = follows('Type .* "名称"', 'Type .* "上架日期"', "保存")
    run = await inner.client.run(inner.memory.serve(app), goal)
    assert (run.verdict, app.store) == ("passed", [{"name": "台灯", "day": "2031-03-04"}]), run.advice
