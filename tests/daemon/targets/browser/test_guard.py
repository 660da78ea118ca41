"""An action lands on what was decided on, or not at all."""

import anyio
import pytest

from jevd.daemon.targets.target import Action, Done, Stale, Unknown
from tests.daemon.targets.browser.harness import Reply

ROWS = """<table id=t><tr><td id=a>Ann<td><button onclick=log.push(a.textContent)>Fire</button>
<tr><td id=b>Ben<td><button onclick=log.push(b.textContent)>Fire</button></table>
<script>swap = () => { [a.textContent, b.textContent] = [b.textContent, a.textContent] }</script>"""


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("swap()", 'its row changed from "Ann | Fire" to "Ben | Fire"'),
        ("t.onpointermove = () => { t.onpointermove = null; swap() }, 0", "its row changed"),
        ("t.rows[0].remove()", "gone"),
        ("t.querySelector('button').textContent = 'Hire'", "its label changed"),
        ("t.querySelector('button').disabled = true", "disabled"),
        (
            "t.insertAdjacentHTML('afterend', '<div style=position:fixed;inset:0 onclick=log.push(0)>Offer</div>')",
            "Offer",
        ),
        ("location.reload()", "page changed|gone"),
    ],
    ids=["before", "on approach", "removed", "relabelled", "disabled", "covered", "navigated"],
)
async def test_a_broken_binding_is_stale_with_its_cause_and_nothing_is_clicked(show, change, cause):
    async with show(ROWS) as page:
        action = await page.action("tap", "Fire", row="Ann")
        await page.script(change)
        outcome = await page.target.act(action)
        assert isinstance(outcome, Stale) and any(each in outcome.cause for each in cause.split("|")), outcome
        assert await page.script("log") == []


async def test_a_click_withheld_after_the_app_had_the_press_is_not_stale(show):
    async with show(f"{ROWS}<script>t.onmousedown = swap</script>") as page:
        outcome = await page.target.act(await page.action("tap", "Fire", row="Ann"))
        assert isinstance(outcome, Unknown) and "withheld" in outcome.cause
        assert await page.script("log") == []


@pytest.mark.parametrize(
    "html",
    [
        "<button onmousedown='log.push(1); this.remove()'>Go</button>",
        "<button onmousedown='log.push(1); m.hidden = false'>Go</button>"
        "<div id=m hidden style=position:fixed;inset:0>Menu</div>",
        "<input autofocus onblur='e.hidden = false'><p id=e hidden style=height:90px>Required</p>"
        "<p><button onclick=log.push(1)>Go</button>"
        "<script>document.onmousedown = () => {}</script>",
    ],
    ids=["acts on the press and goes", "opens a menu on the press", "is moved by a field's error"],
)
async def test_a_control_that_reacts_to_the_press_acts_once(show, html):
    async with show(html) as page:
        await page.do("tap", "Go")
        assert await page.script("log") == [1]


async def test_a_submit_is_bound_to_its_form_s_values(show):
    async with show(
        "<form onsubmit='log.push(1); return false'><input id=a aria-label=Sum value=5><button>Pay"
    ) as page:
        screen, pay = await page.find("Pay")
        await page.script("a.value = 500")
        assert await page.target.act(Action("tap", screen, pay, fields=screen.fields_beside(pay))) == Stale(
            'the field "Sum" changed'
        )
        assert await page.script("log") == []


async def test_rows_that_differ_only_in_a_field_are_bound_to_it(show):
    row = "<li><input aria-label=Name value=%s><button onclick=log.push(1)>Drop</button>"
    async with show(row % "ann" + row % "ben") as page:
        screen = await page.target.observe()
        await page.script("document.querySelector('input').value = 'ben'")
        assert isinstance(await page.target.act(Action("tap", screen, screen.controls[1])), Stale)


async def tries_until_done(page, name, row, most=6):
    for tries in range(1, most + 1):
        action = await page.action("tap", name, row=row)
        await page.script("tick()")
        if await page.target.act(action) == Done():
            return tries
    return None


async def test_a_ticker_elsewhere_costs_nothing_and_one_in_the_row_does_not_starve(show):
    html = """<p id=clock>0</p><button onclick=log.push('help')>Help</button>
    <li>Copper <span>$1.00</span> <p>1 s ago</p><button onclick=log.push('copper')>Buy</button>
    <li>Tin <span>$2.00</span> <p>1 s ago</p><button onclick=log.push('tin')>Buy</button>
    <script>n = 1; tick = () => { clock.textContent = ++n;
      for (const li of document.querySelectorAll('li')) {
        li.children[0].textContent = `$${n}.25`; li.children[1].textContent = `${n} s ago` } }
    </script>"""
    async with show(html) as page:
        assert await tries_until_done(page, "Help", None) == 1
        outcomes = []
        while Done() not in outcomes and len(outcomes) < 6:
            screen = await page.target.observe()
            await page.script("tick()")
            outcomes.append(await page.target.act(Action("tap", screen, screen.controls[-1])))
        assert (len(outcomes), await page.script("log")) == (3, ["help", "tin"])


@pytest.mark.parametrize("names", [("Order 1", "Order 2"), ("Refund $1.50", "Refund $2.50")])
async def test_a_number_that_names_the_row_is_never_taken_for_a_ticker(show, names):
    async with show(ROWS.replace("Ann", names[0]).replace("Ben", names[1]) + "<script>tick = swap</script>") as page:
        assert await tries_until_done(page, "Fire", names[0]) is None


async def test_a_submit_is_not_sent_again_while_the_first_is_outstanding(show, site):
    site.pages["/save"] = Reply(seconds=30)
    async with show("<button onclick=\"fetch('/save', {method: 'POST'})\">Save</button>") as page:
        assert await page.target.act(await page.action("tap", "Save")) == Done()
        assert (await page.target.observe()).busy
        assert await page.target.act(await page.action("tap", "Save")) == Stale(
            "what it sent before is still outstanding"
        )
        while "POST /save" not in site.requests:  # noqa: ASYNC110
            await anyio.sleep(0.01)
        assert site.requests.count("POST /save") == 1
