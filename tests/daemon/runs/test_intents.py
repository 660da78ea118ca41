"""What a model needs to follow an intent. The model is a stand-in that picks what it is told to."""

import json

import pytest

from jevd.daemon.core.decision import Decision
from jevd.daemon.core.sharing import with_shared_confidence
from jevd.protocol.events import StepWritten
from jevd.protocol.screen import Control, Text
from tests.fixtures.daemon import open_inner_daemon
from tests.fixtures.memory_target import MemoryApp
from tests.fixtures.model_server import Pick, always, follows, open_model_server
from tests.fixtures.screens import button, field, question, screen

COLUMNS = ("Account", "First name", "Email")


@pytest.fixture(scope="module")
def server():
    with open_model_server() as server:
        yield server


@pytest.fixture(scope="module")
async def inner(server):
    async with open_inner_daemon(None, "check_seconds = 0.1", server.environment(llm=True)) as daemon:
        yield daemon


@pytest.fixture
def staff(inner, server):
    """A table of 200 people, with its search and its paging after the rows."""

    def people(page):
        yield Control("self", "link", "People", href=f"{url}#People")
        for number in range(200):
            cells = (f"u{number}", "Lena" if number in (150, 151) else "Ann", f"u{number}@example.com")
            yield from (Text(it, row=f"r{number}", group="t", column=at) for it, at in zip(cells, COLUMNS, strict=True))
            yield Control(cells[0], "link", cells[0], row=cells, columns=COLUMNS, item=f"r{number}")
        yield Control("q", "textfield", "Search", form="search", input_type="search")
        yield Control("find", "button", "Go", form="search", submits=True)
        yield Control("next", "link", "2")
        yield page.said

    def person(page):
        names = [Control(name, "textfield", name, value="Frost", form="f") for name in ("Last name",)]
        rest = [
            Control("Desk", "textfield", "Desk", form="f"),
            Control("save", "button", "Save", form="f", submits=True),
        ]
        return [*names, *rest, page.said]

    def save(page):
        page.store.update(page.values)
        page.said = "Saved" if page.values else Text("Nothing has changed", "error")

    handlers = {f"u{number}": lambda page: page.go("Person") for number in range(200)}
    app = MemoryApp({"People": people, "Person": person}, handlers | {"save": save})
    app.url = url = inner.memory.serve(app)
    server.requests.clear()
    return app


async def test_a_long_table_keeps_its_cells_and_leaves_room_for_the_way_forward(inner, server, staff):
    seen = []
    server.judge = lambda asked: seen.append(asked) or Pick("give_up")
    await inner.client.run(staff.url, "請把Lena的電子郵件改成lena.f@example.com")
    (asked,) = seen
    assert all(map(asked.find, ("tap_u150", "tap_u151", '"Search" field', "tap_go", "tap_2", "left out")))
    assert "tap_people" not in asked.options and len(asked.options) <= 120
    assert "rows: Account | First name | Email\n" in asked.screen
    assert "- u150 | Lena | u150@example.com\n- u151 | Lena | u151@example.com" in asked.screen


async def test_a_model_can_ask_for_the_other_options(inner, server, staff):
    server.judge = lambda asked: Pick("finish" if asked.recent_actions else asked.find("tap_u199") or "left out")
    run = await inner.client.run(staff.url, "open the newest colleague", expect=[{"title": "Person"}])
    assert (run.verdict, staff.actions) == ("passed", [("tap", "u199", None)])


async def test_the_writer_is_asked_once_a_field_is_picked_and_what_it_invents_is_marked(inner, server, staff):
    server.judge = follows('"u150"', '(Replace the text of|into) the "Last name"', 'into the "Desk"', "Save")
    server.writer = {"last": "Nowak", "desk": "B12"}
    run = await inner.client.run(staff.url, "Lena married and is a Nowak now", expect=[{"text": "Saved"}])
    (written,) = [each for each in await inner.events(run.run) if isinstance(each, StepWritten)]
    assert (run.verdict, staff.store, written.invented) == ("passed", {"Last name": "Nowak", "Desk": "B12"}, ["Desk"])
    (request,) = server.of_kind("write")
    assert "u150 | Lena" in json.loads(request.body["messages"][1]["content"])["earlier_screens"][0]
    assert run.result.unpriced_tokens > 0


async def test_a_search_can_be_tried_again(inner, server, staff):
    def judge(asked):
        server.writer = {"search": ("王小明", "小明", "")[len(asked.recent_actions)]}
        return Pick('"Search" field' if len(asked.recent_actions) < 2 else "give_up")

    server.judge = judge
    await inner.client.run(staff.url, "恢復王小明的帳號")
    assert staff.actions == [("fill", "q", "王小明"), ("fill", "q", "小明")]


async def test_giving_up_quotes_the_apps_error(inner, server, staff):
    server.judge = follows('"u150"', "Save", then="give_up")
    run = await inner.client.run(staff.url, "keep Lena as she is")
    assert run.reason == "gave_up" and '"Nothing has changed"' in run.advice


async def test_a_model_with_no_price_has_a_budget_of_tokens(inner, server, staff, monkeypatch):
    monkeypatch.setattr("jevd.daemon.core.budget.MOST_UNPRICED_TOKENS", 10)
    server.judge = always("tap_2")
    run = await inner.client.run(staff.url, "look around", decider="llm")
    assert (run.reason, len(server.requests)) == ("over_budget", 1)


@pytest.mark.parametrize(
    ("chances", "is_shared"),
    [
        ({"fill_street": 0.4, "fill_city": 0.4}, True),
        ({"fill_street": 0.4, "fill_note": 0.4}, False),
        ({"tap_save": 0.4, "tap_save_and_add_another": 0.4}, True),
        ({"tap_save": 0.4, "tap_save_as_draft": 0.4}, False),
        ({"tap_save_and_add_another": 0.4, "tap_save": 0.3}, False),
    ],
)
def test_options_that_are_right_together_are_gated_together(chances, is_shared):
    fields = [field("Street", form="f"), field("City", form="f"), field("Note", "Ring twice", form="f")]
    buttons = [button(each, form="f", submits=True) for each in ("Save", "Save and add another", "Save as draft")]
    decision = Decision(next(iter(chances)), "jev", 0.3, chances, among=9)
    shared = with_shared_confidence(decision, question(screen(*fields, *buttons)))
    assert shared.confidence == pytest.approx(0.775 if is_shared else 0.3)


async def test_a_written_text_is_not_offered_again_for_the_next_record(inner, server):
    def person(page):
        return [Control("mail", "textfield", "Email", value="", form="f"), Control("next", "button", "Next")]

    def judge(asked):
        steps = ('"Email" field', "Next", '"Email" field', "give_up")
        server.writer = {"email": "ben@example.org" if asked.recent_actions else "ana@example.org"}
        return Pick(steps[len(asked.recent_actions)])

    app = MemoryApp({"Person": person}, {"next": lambda page: page.values.clear()})
    server.judge = judge
    await inner.client.run(inner.memory.serve(app), "everybody's mail has moved to the new domain")
    assert [text for _, _, text in app.actions if text] == ["ana@example.org", "ben@example.org"]
