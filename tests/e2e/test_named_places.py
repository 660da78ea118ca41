"""Parts of a page that a tester names by the text above them, whatever its markup."""

import pytest

from tests.fixtures.logging_pages import assert_does, assert_stops, button, inner, link, run_on  # noqa: F401


def panels(head, first):
    return (
        f"<div>{head.format('Billing')}<p>{first}</div><div class=b>{head.format('Shipping')}<p>{button('Edit')}</div>"
    )


def moment(name, what):
    fields = f"Date: <input onchange='did(`{what}d`)'><br>Time: <input onchange='did(`{what}t`)'>"
    return f"<div><label>{name}:</label><p>{fields}</p></div>"


EDIT = button("Edit", "1")
HEADS = [
    "<div class=t>{}</div>",
    "<span style=font-weight:600>{}</span>",
    "<div class=bar-header><span>{}</span><button aria-label=Fold>-</button></div>",
    "<h3>{} <small>as on the invoice</small></h3>",
    "<h3>{} (3)</h3>",
    "<h3>{} 0/3</h3>",
]
FLAT = "<div><div class=t>Billing</div>{}<div class=t>Shipping</div>" + button("Edit", "2") + "</div>"
CASES = (
    f"<table><thead><tr><th onclick='did(0)'>ID<th onclick='did(0)'>Summary<th></thead>"
    f"<tr><td>1<td>{link('Coupon', '1')}<td><tr><td>2<td>{link('Pay')}<td>{button('Delete')}</table>"
)
DATED = "".join(f"<li>{name} <small>added today</small> {button('Edit', name)}" for name in ("Lamp", "Desk"))
CHOICE = (
    "<fieldset><legend>Action</legend><div><label><input type=radio name=a>keep</label> as <select><option>old</select>"
    "</div><div><label><input type=radio name=a onchange='did(1)'>resolve</label> as "
    "<select onchange='did(value)'><option>fixed<option>invalid</select></div></fieldset>"
)
OWNER = f"<ul><li><div>Assigned to</div><select><option>ann<option>bob</select>{button('Keep', '1')}</ul>"
MORE = "<input aria-label=Name><button onclick='i.hidden = false'>Add</button><input id=i hidden oninput='did(value)'>"
SEATS = "".join(
    f"<h3>{way}</h3><label>座位 <select onchange='did(`{way}`)'><option>二等座<option>一等座</select></label>"
    for way in ("去程", "返程")
)
PAGED = f"<table><tr><th>ID<th>Name<tr><td>{link('1')}<td>Mug<tr><td>{link('2')}<td>Cup</table><p>{link('1')} {{}}"
PRICED = "<table><tr><th>Name<th>Price<tr><td>Mug<td><span onclick='did(1)'>47</span><tr><td>Cup<td>9</table>"
TAGS = (
    "<div role=combobox aria-label=Tags aria-expanded=false onclick='s.hidden = false; s.focus()'>none</div>"
    "<input id=s hidden aria-label=Search onkeydown='if (event.key == `Enter`) did(value)'>"
)
BOOKED = f"<table><tr><th>Booked by<th>Film<th></tr><tr><td>{link('ann')}<td>Up<td>{button('Open', '1')}</table>"
FILTER = (
    "<div><label>Name</label><div><select><option>contains<option>exact</select>"
    "<input placeholder=All oninput='did(value)'></div></div>"
)
TICKED = "<table><tr><th><th>Name" + "".join(
    f"<tr><td><input type=checkbox onchange='did(`{name}`)'><td>{name}" for name in ("Up", "Heat", "Big")
)
ASKS = (
    "<button onclick='d.hidden = false'>Drop</button>"
    f"<div id=d class=modal_error hidden><div role=dialog>It is gone for good.{button('Yes', '1')}"
)
WORKED = [
    (MORE, "点击 Add，在新出现的输入框里输入 2020", "2020"),
    (MORE, "click Add and type 2020 into the new field", "2020"),
    (SEATS, "在“返程”中把座位选为“一等座”", "返程"),
    (PAGED.format(link("2", "1")), "翻到第 2 页", "1"),
    (PAGED.format(link("2", "1")), "go to page 2", "1"),
    (PRICED, "click the price in the Mug row", "1"),
    (TAGS, 'type "handmade" in Tags and press Enter', "handmade"),
    (BOOKED, "click Open in the row with ann", "1"),
    (FILTER, 'type "Up" in Name', "Up"),
    (TICKED, 'tick the checkboxes in the rows "Up" and "Big"', "UpBig"),
    (ASKS, "点击 Drop，在弹窗中再点击 Yes", "1"),
    (CHOICE, "select resolve under Action and pick invalid from the dropdown next to it", "1invalid"),
    (OWNER, "change the Assigned to dropdown to bob and click the Keep button beside it", "1"),
    (OWNER, 'leave "ann" selected and click Keep', "1"),
    (f"<h3>Open (pick one to work on it)</h3>{CASES}", "Under Open, click Coupon", "1"),
    (CASES, "点击表头 Summary，按摘要排序", "0"),
    (button("Delete", "1"), "点击 Delete，在当前页面再点一次 Delete", "11"),
    *((panels(head, EDIT), "click Edit in the Billing section", "1") for head in HEADS),
    (FLAT.format(EDIT), "click Edit under Billing", "1"),
    (FLAT.format(EDIT), "点击 Shipping 区域中的 Edit", "2"),
    (moment("Opens", "0") + moment("Ends", "e"), "Under Ends, set Date to 2031-06-30 and Time to 18:00", "ed"),
    (CASES, "click the Summary link in the first row", "1"),
    (CASES, "点击表格第一行的 Summary 链接", "1"),
    (f"<ul>{DATED}</ul>", "click Edit next to Desk", "Desk"),
    (button("Save", "1"), "keep the defaults and save it with the Save button", "1"),
    (button("Save", "1"), "其他保持默认，点击 Save", "1"),
    ("<textarea oninput='did(value)'></textarea>", "在评论编辑器中输入“好”", "好"),
]
# Scrolling builds a box for all rows, which the hover over one row did not bring up.
LAZY = (
    "<ul><li><div>Moth</div><div onmouseenter=0>Done</div><li><div>Wren</div><div>Done</div></ul>"
    "<div style='height:90px;overflow:auto' onscroll='b.hidden = false'><p style=height:200px>Runs</p></div>"
    "<input id=b type=checkbox hidden onchange='did(0)'>"
)
STOPPED = [
    ("<label>Status <select onchange='did(0)'><option>Draft<option>Active</select></label>", "tick Active"),
    (PAGED.format(""), "翻到第 2 页"),
    (PAGED.format(""), "go to page 2"),
    (LAZY, "勾选 Moth 那一行的复选框"),
    *((panels(head, "None"), "click Edit in the Billing section") for head in HEADS),
    (FLAT.format("<p>None</p>"), "click Edit under Billing"),
    (f"<div><div>Billing</div><h2>Shipping</h2>{button('Edit')}</div>", "click Edit under Billing"),
    (f"<div><div>bob</div><ul><li>ann {button('Delete')}</ul></div>", "click Delete for bob"),
    (f"<h3>Step 2</h3>{button('Edit')}", "click Edit in the Step section"),
    (
        f"<div><div class=c><i>Due</i></div><div class=c><i>By</i>{button('Edit')}</div></div>",
        "click Edit in the Due section",
    ),
    (CASES, "点击表格第一行的 Delete 按钮"),
    (CASES, "点击第一行 Delete 按钮"),
    ("<a class='btn disabled' href=# onclick='return did(0)'>Next</a>", "click Next"),
]


@pytest.mark.parametrize(("html", "goal", "wanted"), WORKED)
async def test_the_control_in_that_place_is_worked(inner, html, goal, wanted):  # noqa: F811
    await assert_does(inner, html, goal, wanted)


@pytest.mark.parametrize(("html", "goal"), STOPPED)
async def test_its_namesake_elsewhere_is_not(inner, html, goal):  # noqa: F811
    await assert_stops(inner, html, goal)


@pytest.mark.parametrize(("text", "verdict"), [("Visa", "passed"), ("Edit", "failed")])
async def test_a_check_reads_only_that_place(inner, text, verdict):  # noqa: F811
    run, _ = await run_on(inner, panels(HEADS[0], "Visa"), f'the Billing section shows "{text}"')
    assert run.verdict == verdict


async def test_a_stop_says_where_the_namesake_stands(inner):  # noqa: F811
    run, _ = await run_on(inner, panels("<h3>{}</h3>", "None"), "click Edit in the Billing section")
    assert 'The first stands in "Shipping"' in run.advice


async def test_a_page_that_builds_nothing_is_searched_only_once(inner):  # noqa: F811
    script = "addEventListener(`scroll`, () => { if (scrollY < window.y) did(`up`); window.y = scrollY })"
    html = f"<p style=height:3000px>Long</p><script>{script}</script>"
    await assert_stops(inner, html, "click Missing")
