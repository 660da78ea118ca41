"""`jevd prove` on an app in memory. tests/e2e/test_prove.py has real pages, lost writes and Flutter."""

import pytest
import yaml

from jevd.clients.suites.preparing import Options
from jevd.clients.suites.proving import Proofs
from jevd.clients.suites.running import Batch
from jevd.clients.suites.suite import load_suite, lock_path
from jevd.daemon.runs.trials.altering import near_miss
from jevd.protocol.errors import InvalidParams
from jevd.protocol.screen import Control, Text
from tests.fixtures.daemon import open_inner_daemon
from tests.fixtures.memory_target import MemoryApp
from tests.fixtures.suites import write_suite

pytestmark = pytest.mark.anyio

SECRETS = {"PASSWORD": "plum-Kettle-42"}
SIGN_IN = "type ada into Login, type {password} into Password, tick Remember me and click Sign in"
ADD = 'type {name} into Name, choose "Large" for Size, tick Urgent and click Save'
READS_BACK = [{"text": "{name} is Large and urgent", "after_reload": True}]


@pytest.fixture(scope="module")
async def inner():
    async with open_inner_daemon() as daemon:
        yield daemon


def orders_app(may_save=lambda page: True, zone="snackbar"):
    def sign_in(page):
        return [
            Control("login", "textfield", "Login", form="in"),
            Control("password", "textfield", "Password", secret=True, form="in"),
            Control("remember", "checkbox", "Remember me", checked=False, form="in"),
            Control("sign_in", "button", "Sign in", form="in", submits=True),
        ]

    def orders(page):
        return [
            Control("name", "textfield", "Name", form="new"),
            Control("size", "dropdown", "Size", value="Small", choices=("Small", "Medium", "Large"), form="new"),
            Control("urgent", "checkbox", "Urgent", checked=False, form="new"),
            Control("save", "button", "Save", form="new", submits=True),
            page.said and Text(page.said, zone=zone),
            *page.store,
        ]

    def save(page):
        if may_save(page):
            name, size, is_urgent = (page.values.get(each) for each in ("name", "size", "urgent"))
            page.store.append(f"{name} is {size} and {'urgent' if is_urgent else 'can wait'}")
            page.say("Saved")

    return MemoryApp(
        {"Sign in": sign_in, "Orders": orders}, {"sign_in": lambda page: page.go("Orders"), "save": save}, []
    )


@pytest.fixture
def prove(inner, tmp_path):
    async def prove(app, expect, do=ADD, reset=None, **settings):
        test = {"name": "adds", "values": {"name": "Ada {unique}"}, "goals": [{"do": do, "expect": expect}], **settings}
        start = {"secrets": {"password": {"env": "PASSWORD"}}, "before_each": [{"do": SIGN_IN}]}
        path = write_suite(tmp_path / "a.jevd.yaml", target=inner.memory.serve(app), **start, tests=[test])
        tests, results = load_suite(path).tests, []
        await Batch(tests, Options(), SECRETS).run(inner.client, 1, lambda *_: None, results.append)
        assert results[0].outcome.verdict == "passed", results[0].outcome.message
        lock = lock_path(path).read_bytes()
        proofs = Proofs(tests, Options(replay="frozen"), SECRETS, lambda *_: None, reset)
        await proofs.run(inner.client, 1, lambda *_: None, results.append)
        assert lock_path(path).read_bytes() == lock
        return results[1].outcome

    return prove


def fates(outcome):
    return [(each.kind, each.fate) for each in outcome.faults]


async def test_a_test_that_reads_the_record_back_catches_each_fault_and_its_sign_in_is_left_alone(prove):
    app = orders_app()
    outcome = await prove(app, READS_BACK)
    assert (outcome.verdict, outcome.warnings) == ("passed", [])
    assert fates(outcome) == [("altered_value", "caught")] * 3 + [("withheld_submit", "caught")]
    assert [each.partition(" is ")[2] for each in app.store] == [
        *["Large and urgent"] * 3,
        "Medium and urgent",
        "Large and can wait",
        "Large and urgent",
    ]
    signing_in = [each for each in app.actions if each[1] in ("login", "password", "remember", "sign_in")]
    assert signing_in == signing_in[:4] * 7


@pytest.mark.parametrize("zone", ["snackbar", None])
async def test_a_test_that_only_expects_a_message_misses_each_fault(prove, zone):
    outcome = await prove(orders_app(zone=zone), [{"text": "Saved"}])
    assert (outcome.verdict, outcome.reason) == ("failed", "fault_missed")
    assert {fate for _, fate in fates(outcome)} == {"missed"}
    assert outcome.faults[-1].sentence == '"Save" is withheld, yet "Saved" is shown'


async def test_what_a_field_still_holds_catches_nothing_and_the_check_that_is_advised_does(prove):
    do, weak = "type {name} into Name and click Save", [{"text": "Saved"}, {"control": "Name", "value": "{name}"}]
    missed = (await prove(orders_app(), weak, do)).faults[0]
    assert (missed.kind, missed.fate) == ("altered_value", "missed")
    advised = yaml.safe_load(missed.detail.partition(": ")[2])
    assert (await prove(orders_app(), [*weak, advised], do)).verdict == "passed"


async def test_a_value_or_a_control_can_be_marked_as_unchecked(prove):
    outcome = await prove(orders_app(), [{"text": "{unique} is Large"}], unchecked=["name", "urg*"])
    assert outcome.verdict == "passed"
    assert [fate for _, fate in fates(outcome)] == ["unchecked", "caught", "unchecked", "caught"]


async def test_a_test_that_can_pass_only_once_is_refused_unless_the_app_is_reset(prove, tmp_path):
    def sold_out(page):
        return len(page.store) < 2

    do, expect = "type {name} into Name and click Save", [{"text": "Saved"}]
    outcome = await prove(orders_app(sold_out), expect, do, unchecked=["Save"], check_seconds=0.1)
    assert (outcome.verdict, outcome.reason) == ("failed", "not_repeatable")

    stock = tmp_path / "stock"

    def takes_stock(page):
        was_there = stock.exists()
        stock.unlink(missing_ok=True)
        return was_there

    stock.touch()
    assert (await prove(orders_app(takes_stock), [{"text": "{name}"}], do, f'echo > "{stock}"')).verdict == "passed"


async def test_a_reset_that_fails_is_named(prove):
    outcome = await prove(orders_app(), READS_BACK, reset="echo no database&& exit 1")
    assert (outcome.reason, outcome.advice) == ("invalid_test", "The --reset command exited with 1. no database")


async def test_a_fault_needs_its_sound_run(inner):
    url, fields = inner.memory.serve(orders_app()), {"replay": "frozen", "keep": False}
    with pytest.raises(InvalidParams, match="r_gone are not kept"):
        await inner.client.run(url, "click Sign in", trial={"sound_run": "r_gone", "fault": 1}, **fields)


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("Ada", "Adb"),
        ("It is late.", "It is latd."),
        ("ada@example.com", "adb@example.com"),
        ("120.50", "120.51"),
        ("1", "2"),
        ("台灯", "台灮"),
        ("--", None),
    ],
)
def test_a_near_miss_keeps_the_form_of_a_text(text, other):
    assert near_miss(text) == other


def test_a_near_miss_of_a_date_is_a_date():
    days = ["2031-04-30", "2031-03-01", "2031-03-10"]
    assert [near_miss(each, is_date=True) for each in days] == ["2031-04-29", "2031-03-02", "2031-03-09"]
