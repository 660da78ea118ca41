"""How jevd acts on the real framework's widgets."""

import pytest

from jevd.protocol.methods import LOOK, RESTART
from jevd.protocol.requests import Look, OfTarget
from tests.real_flutter.running import Case


def cases(*each):
    return pytest.mark.parametrize("case", each, ids=str)


@cases(
    Case("mail_tabs", "open Invoice", ["Invoice"]),
    Case("mail_tabs", "delete Mail 3", ["Mail 3"], ends="stopped"),
    Case("rows_on_a_page", "tap Checkout", ["Checkout"]),
    Case("refused_delete", "swipe Bob left", ["refused"], [{"no_text": "Bob"}], "failed"),
    Case("slide_to_pay", "tap Help", ["Help"]),
    Case("card_stack", "tap Filters", ["Filters"]),
    Case("signature_pad", "tap Send", ["Send"]),
    Case("wheel", "tap Order", ["Order"]),
    Case("wheel", "choose Size 25", ["size 25"]),
    Case("upright_slider", "tap Apply", ["Apply"]),
    Case("nested", "tap Album 70, then tap Album 2", ["Album 70", "Album 2"]),
    Case("locked_pages", "tap Secret", [], ends="not_found"),
    Case("chat", "tap Message 70", ["Message 70"]),
    Case("five_hundred", "tap Item 400", ["Item 400"]),
    Case("five_hundred", "scroll down to Item 35 and tap it", ["Item 35"]),
    Case("endless", "tap Post 200", ["Post 200"]),
    Case("loads_more", "tap Story 80", ["Story 80"]),
    Case("refresh", 'scroll down until "Item 29"', [], [{"text": "Item 29"}]),
    Case("refresh", 'scroll down until "Item 16"', [], [{"text": "Item 16"}]),
)
def test_a_search_finds_and_touches_nothing_else(case, jevd, app):
    case.play(jevd, app)


def test_a_search_through_the_pages_loses_nothing_that_was_typed(jevd, app):
    Case("form_on_a_page", "type Ada into Name and tap Nonesuch", [], ends="not_found").play(jevd, app)
    assert [each.value for each in jevd.call(LOOK, Look(target=app.target)).controls] == ["Ada"]


@pytest.mark.parametrize(("screen", "row"), [("endless", "Post 40"), ("chat", "Message 2"), ("nested", "Album 9")])
def test_a_search_that_finds_nothing_puts_every_row_back(jevd, app, screen, row):
    def places():
        return [(each.label, each.bounds) for each in jevd.call(LOOK, Look(target=app.target)).controls]

    Case(screen, f"tap {row}", [row]).play(jevd, app)
    before = places()
    assert jevd.run(app.target, "tap Nonesuch").reason == "not_found"
    assert places() == before


@pytest.mark.timeout(1200)
def test_a_search_for_a_missing_name_changes_nothing_on_any_screen(jevd, app):
    def shown():
        screen = jevd.call(LOOK, Look(target=app.target))
        return [(each.label, each.value, each.checked) for each in screen.controls], [
            each.offset for each in screen.scrollables
        ]

    changed = {}
    for name in app.call("ext.screens.names")["names"]:
        app.open(name)
        before = (app.log(), shown())
        run = jevd.run(app.target, "tap Nonesuch")
        if (after := (app.log(), shown())) != before or run.verdict != "stopped":
            changed[name] = (run.reason, before, after)
    assert not changed


@cases(
    Case("debounce", "type Bob into Search and tap the first Delete", ["deleted Bob"]),
    Case("debounced_stream", "type Bob into Search and tap the first Delete", ["deleted Bob"]),
    Case("undo_countdown", "tap Send and tap Undo", ["Send", "Undo"]),
    *(
        Case("state_in_a_string", "tap Return", ["Return"], [{"state": name, "path": path, "equals": value}])
        for name, path, value in (
            ("ext.screens.orders", 'orders."5207"', "returned"),
            ("screens.orders", 'json.orders."5207"', "returned"),
            ("screens.orders", "contains(json, 'returned')", True),
        )
    ),
)
def test_the_app_keeps_its_own_time_and_state(case, jevd, app):
    case.play(jevd, app)


@cases(
    Case("save_under_the_keyboard", "type Ada into Name and tap Save", ["saved"]),
    Case("checked_on_blur", "type nope into Email, type Cork into City and tap Save", [], ends="app_error"),
    Case("enter_actions", "type Ada into First and press Enter", ["in Second"]),
    Case("enter_actions", "type milk into Query and press Enter", ["searched milk"]),
    Case("enter_actions", "type Hi into Message and press Enter", ["Hi", "Hi\n"]),
    Case("enter_actions", "type Hi into Message and press Backspace", ["Hi", "H"]),
    Case("thousands", "type 12000 into Amount", ["12,000"]),
    Case("cents", "type 12000 into Amount", ["120.00"], ends="value_refused"),
    Case("code_boxes", "type 1234 into Code", ["0: 1", "1: 2", "2: 3", "3: 4"]),
    Case("date_picker", "set Birthday to 4 March 1990", ["1990-03-04"]),
    Case("date_picker", "set Birthday to 4 March 1890", [], ends="value_refused"),
    Case("date_picker", "set Birthday to 04/03/1990", [], ends="unclear_date"),
    Case("typed_date_picker", "set Birthday to 4 March 1990", ["1990-03-04"]),
    Case("date_wheels", "set Birthday to 4 March 1990 and tap Done", ["1990-03-04"]),
    Case("list_picker", "set Country to Ireland", ["Ireland"]),
    Case("list_picker", "choose Ireland for Country", ["Ireland"]),
    Case("time_picker", "set Alarm to 6:45 pm", ["TimeOfDay(18:45)"]),
    Case("time_picker", "tap Alarm, set the time to 6:45 pm and tap OK", ["TimeOfDay(18:45)"]),
    Case("time_picker", "tap Alarm, pick 6:45 pm and tap OK", ["TimeOfDay(18:45)"]),
)
def test_a_field_is_filled_as_a_person_would(case, jevd, app):
    case.play(jevd, app)


TASKS = (
    Case("presses", "double-tap Photo, long-press Photo and right-click Photo", ["double", "long", "secondary"]),
    Case("presses", "tap Details and go back", ["Details", "came back"]),
    Case("fling", "swipe left", ["flung"]),
    Case("rows_on_a_page", "swipe Item 3 left", ["dismissed Item 3"]),
    Case("volume", "set Volume to 7 and tap Apply", ["volume 7.0"]),
    Case("refresh", "scroll down, then pull to refresh", ["refreshed"]),
    Case("reorder", "drag Item 0 below Item 2", ["1 2 0 3 4"]),
    Case("shortcuts", "press Control+s, press F2, press Shift+ArrowDown", ["save", "rename", "extend"]),
    Case("enter_actions", "type milk into Query and press Enter", ["searched milk"]),
)


@cases(
    Case("refresh", "下拉刷新", ["refreshed"]),
    Case("reorder", "drag Item 0 above Item 3", ["1 2 0 3 4"]),
    Case("reorder", "drag Item 4 above Item 1", ["0 4 1 2 3"]),
    Case("reorder", "drag Item 4 below Item 1", ["0 1 4 2 3"]),
    Case("reorder_by_handles", "drag Item 0 below Item 2", ["1 2 0 3 4"]),
    Case("drop", "drag Apple onto Basket", ["dropped Apple"]),
    Case("drop", "drag Pear onto Basket", ["dropped Pear"]),
    Case("drop", "drag Stone onto Basket", [], ends="unsupported"),
)
def test_a_drag_moves_only_what_it_names(case, jevd, app):
    case.play(jevd, app)


@pytest.mark.timeout(600)
def test_the_same_tasks_pass_before_and_after_a_hot_restart(jevd, app):
    """Each app that is given runs this: the one with marionette, and the one without."""
    for _ in range(2):
        for case in TASKS:
            case.play(jevd, app)
        assert jevd.call(LOOK, Look(target=app.target, screenshot=True)).screenshot.data.startswith(b"\x89PNG")
        jevd.call(RESTART, OfTarget(target=app.target))
