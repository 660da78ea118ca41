"""A way out when a name fails: testid, css and key, and the wordings that jevd itself offers."""

import re

import pytest

from jevd.daemon.core.operations import LOOKS
from jevd.daemon.deciders.decider import Deciders
from jevd.daemon.deciders.local.decider import LocalDecider
from jevd.protocol import methods
from jevd.protocol.requests import Look
from tests.fixtures.daemon import open_inner_daemon
from tests.fixtures.static import serve_html

PAGE = """<!doctype html><title>Desk</title><h1>Desk</h1>
<button id=gear class=icon><svg data-testid=gear width=20 height=20></svg></button>
<button id=":r1:" class=icon style="width:30px;height:20px"></button>
<div data-testid=city><label>Town</label><div><input id=town></div></div>
<select id=size data-cy=size><option>Small<option>Large</select><input type=checkbox id=terms>
<table><tr><th>Name<th>Action
<tr data-testid=user-1><td>ann<td><button id=ann>Delete</button>
<tr data-testid='user-"2'><td>bob<td><button id=bob>Delete</button></table>
<section><h2>Billing</h2><button id=bill>Save</button></section>
<section><h2>Post</h2><button id=post>Save</button></section>
<p>Total: <span data-testid=total>12</span></p><div class=pad id=pad style="width:50px;height:50px"></div>
<div data-testid=card id=card>A long note about this card <button id=drop>Drop</button></div><p id=log></p>
<script>const note = (said) => { log.textContent = `${log.textContent} ${said}`.trim() };
addEventListener('click', ({ target }) => target.matches('input,select') || note(target.closest('[id]').id));
addEventListener('change', ({ target }) => note(`${target.id}=${target.checked || target.value}`));
</script>"""


@pytest.fixture(scope="module")
async def inner():
    async with open_inner_daemon(Deciders(LocalDecider()), "check_seconds = 0.1") as daemon:
        yield daemon


@pytest.fixture(scope="module")
def url():
    with serve_html({"index.html": PAGE}) as served:
        yield served


def logged(text):
    return [{"label": 'css="#log"', "value": text}]


@pytest.mark.parametrize(
    ("goal", "log"),
    [
        ('click testid="gear", click key=":r1:", click css=".pad" and click testid="card"', "gear :r1: pad card"),
        (
            'type Cork into testid=\'city\', tick key="terms" and choose Large for testid="size"',
            "town=Cork terms=true size=Large",
        ),
        ('click Delete in testid="user-1", then click Delete in the row with testid="user-{n}"', "ann bob"),
        ('click the second css="section button" and click css="[data-testid=\'user-{n}\'] button"', "post bob"),
        ("点击testid=“gear”，在key=“town”中输入“台北”，点击css=“#post”", "gear town=台北 post"),
        (
            'click key="post". testid="total" should be 12. Verify that testid="card" contains "long note", '
            'css=".none" is not shown, testid="gear" is visible and key="terms" is not checked',
            "post",
        ),
    ],
)
async def test_a_locator_names_a_control_or_a_place_and_replays(inner, url, goal, log):
    fields = {"expect": logged(log), "values": {"n": '"2'}}
    run = await inner.client.run(url, goal, **fields)
    assert run.verdict == "passed", run.advice
    again = await inner.client.run(url, goal, recording=run.result.recording, replay="frozen", **fields)
    assert again.verdict == "passed", again.advice


@pytest.mark.parametrize(
    ("goal", "ending", "said"),
    [
        ('click key="post", then click css="td >>> b"', ("stopped", "bad_selector"), "td >>> b"),
        ('click css=".icon"', ("stopped", "below_floor"), "2 controls fit"),
        ('click testid="post"', ("stopped", "not_found"), "post"),
        ("click {it}", ("stopped", "not_found"), "#post"),
        ('verify that testid="total" is 13', ("failed", "check_failed"), "12"),
    ],
)
async def test_one_that_does_not_fit_presses_nothing(inner, url, goal, ending, said):
    run = await inner.client.run(url, goal, values={"it": 'css="#post"'})
    assert (run.verdict, run.reason) == ending and said in run.advice, run.advice
    assert {each.operation for each in await inner.events(run.run) if each.type == "step.acted"} <= LOOKS


@pytest.mark.parametrize(("language", "click"), [("en", "click {}"), ("zh", "点击{}")])
async def test_each_wording_that_look_gives_reaches_its_control(inner, url, language, click):
    looked = await inner.client.call(methods.LOOK, Look(target=url, wordings=True, language=language))
    buttons = {each.id for each in looked.controls if each.role == "button"}
    wordings = [each.wording for each in looked.options if each.control in buttons]
    assert language != "en" or "Delete in the row with bob" in wordings
    run = await inner.client.run(url, *map(click.format, wordings), expect=logged("gear :r1: ann bob bill post drop"))
    assert run.verdict == "passed", (wordings, run.advice)


async def test_a_stop_offers_wordings_that_work(inner, url):
    offered = re.findall("`(.+?)`", (await inner.client.run(url, "click Save")).advice)[1:]
    run = await inner.client.run(url, *(f"click {each}" for each in offered), expect=logged("bill post"))
    assert run.verdict == "passed", (offered, run.advice)
