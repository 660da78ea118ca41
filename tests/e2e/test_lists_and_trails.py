"""Mail lists, paths, routes and switches that are only drawn, each cut down. In Chromium."""

import pytest

from tests.fixtures.logging_pages import assert_does, assert_stops, button, inner, link, run_on  # noqa: F401

MAILS = "<style>button{display:flex} i{width:30px;height:30px;border-radius:50%}</style>" + "".join(
    f"<button onclick=did(`{who}`)><i>{who[:2].upper()}</i>"
    f"<div><div>{who}@a.test</div><div>{subject}</div></div></button>"
    for who, subject in (("ann", "Password reset"), ("bob", "Invoice 1042"), ("cy", "Dana Diaz"))
)
SWITCH = (
    "<button style=display:flex onclick='did(`flip`);"
    " k.style.marginLeft = k.offsetLeft - t.offsetLeft > 9 ? 0 : `18px`'>"
    "<span>Show hints</span><div id=t style=width:36px;height:20px;border-radius:99px>"
    "<div id=k style=width:16px;height:16px;border-radius:{};margin-left:{}></div></div></button>"
)
TRAILS = "<style>span::after{content:' / '}</style>" + "".join(
    f"<p><a href=# onclick='return did(`{name}`)'><span>Home</span><span>Blog</span><b>{name}</b></a>"
    for name in ("Harvest", "Harvest notes")
)
ROUTES = "<div><a href=#/{} onclick='return did(`new`)'>Create</a></div><p>Lamp<div><a href=#/{}>Create</a></div>"
SORTS = "<table><tr>{}<tr><td>Lamp<td>9</table>".format(
    "".join(
        f"<th>{name}<a href=# onclick='return did(`{name}`)'><svg class=bi-{{0}} width=16 height=16></svg></a>"
        for name in ("Title", "Price")
    )
)
STATES = "<table><tr><th>Talk<th>State{}</table>".format(
    "".join(
        f"<tr><td>{talk}<td><details role=menu><summary>{state}</summary><a href=/>rejected</a></details>"
        for talk, state in (("Async", "submitted"), ("Queues", "accepted"))
    )
)
TITLED = (
    "<div role=dialog aria-label=Search><div style=cursor:move onmousedown=did(`bar`)>Search</div>"
    f"<input aria-label=Words>{button('Search', 'go')}</div>"
)
ASKS = "<button onclick='did(confirm(`Sure?`))'>Delete</button>"
TICKS = "<table><tr><th><input type=checkbox onclick=did(`all`)><th>Name{}</table>".format(
    "".join(f"<tr><td><input type=checkbox onclick=did(`{name}`)><td>{name}" for name in ("alpha", "beta"))
)
COUNTED = "<select aria-label=Status onchange=did(value)><option>All<option>Failed (3)<option>Done{}</select>"
FILTER = "<label>Filter: <input oninput=did(value)></label><input aria-label=Name>"
MASKED = (
    "<input aria-label=Tags oninput='m.hidden = false' onkeydown='event.key == `Enter` && did(value)'>"
    "<div id=m hidden style=position:fixed;inset:0></div>"
)
MEMBERS = "<table><tr><th><th>Address{}</table>".format(
    "".join(
        f'<tr><td><input type=checkbox onclick=did(`{name}`)><td>"{name}" &lt;{name.lower()}@a.test&gt;'
        for name in ("Bob", "Jimbob")
    )
)
PASSWORDS = "<select><option>Password:<option>No password</select>" + "".join(
    f"<p><input type=password oninput=did({number})>" for number in (1, 2)
)
ADDS_A_FILTER = "<button onclick='f.hidden = false'>tags</button><p><input id=f hidden name=flt1 oninput=did(value)>"
TWO_USERS = (
    "<nav><a href=/users>Users</a></nav><button aria-expanded=false onclick='m.hidden = false'>Users</button>"
    f"<div id=m hidden>{button('Members', 'members')}</div>"
)

WORKED = [
    (MASKED, 'type "rail" into Tags, press Enter', "rail"),
    (MEMBERS, "tick the checkbox in the row with bob@a.test", "Bob"),
    (MEMBERS, "tick Jimbob", "Jimbob"),
    (PASSWORDS, "type Plum-42 into the second password field", "2"),
    (PASSWORDS, "type Plum-42 into the first password field", "1"),
    (ADDS_A_FILTER, 'click tags, type "food" into the filter value', "food"),
    (TWO_USERS, "click Users > Members", "members"),
    (TICKS, "点击全选", "all"),
    (TICKS, "勾选全选", "all"),
    (TICKS, "勾选表头的复选框", "all"),
    (TICKS, "tick the checkbox in the table header", "all"),
    (COUNTED.format(" (9)"), "filter by status Failed", "Failed (3)"),
    (COUNTED.format(" (9)"), "将 Status 筛选为 Failed", "Failed (3)"),
    (FILTER, "在过滤框中输入“a”", "a"),
    (FILTER, 'filter the list by "a"', "a"),
    (MAILS, "click Password reset", "ann"),
    (MAILS, 'open the email "Invoice 1042"', "bob"),
    (MAILS, "打开“Invoice 1042”", "bob"),
    (MAILS, "click bob@a.test", "bob"),
    (SWITCH.format("50%", "2px"), "turn on Show hints", "flip"),
    (SWITCH.format("50%", "18px"), "switch on Show hints", ""),
    (SWITCH.format("50%", "18px"), "turn off Show hints", "flip"),
    ("<label><input type=radio onclick=did(`on`)>Display name</label>", "Select Display name", "on"),
    (TRAILS, "click Harvest", "Harvest"),
    (TRAILS, 'click "Home / Blog / Harvest notes"', "Harvest notes"),
    (ROUTES.format("new", "new"), "click Create", "new"),
    (SORTS.format("sort-up"), "sort by Price", "Price"),
    (link("Prices") + link("Price") + SORTS.format("sort-up"), "sort by Price", "Price"),
    (link("Price") + SORTS.format("sort-up"), "按 Price 排序", "Price"),
    (TITLED, "click Search", "go"),
    (ASKS, "点击 Delete，在弹窗中点击“取消”", "false"),
]
STOPPED = [
    (MEMBERS, "tick the checkbox in the row with ob@a.test"),
    (PASSWORDS, "type Plum-42 into the third password field"),
    (TWO_USERS, "click Users, click Members"),
    (TICKS, "click header"),
    (COUNTED.format(""), "choose Failed for Status"),
    (FILTER, "filter by status Failed"),
    (MAILS, "click Dana Diaz"),
    (MAILS, "delete Password reset"),
    (SWITCH.format("0", "2px"), "turn off Show hints"),
    (TRAILS, "click Blog"),
    (ROUTES.format("new", "other"), "click Create"),
    (SORTS.format("funnel"), "sort by Price"),
]


@pytest.mark.parametrize(("html", "goal", "wanted"), WORKED, ids=[each[1] for each in WORKED])
async def test_it_is_worked(inner, html, goal, wanted):  # noqa: F811
    await assert_does(inner, html, goal, wanted)


@pytest.mark.parametrize(("html", "goal"), STOPPED, ids=[each[1] for each in STOPPED])
async def test_its_look_alike_is_not(inner, html, goal):  # noqa: F811
    await assert_stops(inner, html, goal)


@pytest.mark.parametrize(
    ("state", "verdict"), [("accepted", "passed"), ("submitted", "failed"), ("rejected", "failed")]
)
async def test_a_closed_menu_shows_its_rows_state(inner, state, verdict):  # noqa: F811
    run = (await run_on(inner, STATES, f'The row with Queues shows "{state}"'))[0]
    assert run.verdict == verdict, run.advice


SIGNS_IN = (
    "<form onsubmit='hidden = true; t.hidden = false; return false'><input aria-label=User>"
    "<input aria-label=Password type=password><button>Log in</button></form><table id=t hidden><tr><th>Name<th>"
    + "".join(f"<tr><td>{name}<td><button onclick='ASK && closest(`tr`).remove()'>Delete</button>" for name in "AB")
    + "</table>"
)


@pytest.mark.parametrize(("ask", "verdict"), [("confirm(`Sure?`)", "passed"), ("[confirm(`Sure?`)]", "failed")])
async def test_a_cancel_after_signing_in_is_proved_by_the_record_that_stays(inner, ask, verdict):  # noqa: F811
    goal = 'log in as ann with password Plum-42, click Delete in the row with B, click Cancel. I should see "B"'
    run = (await run_on(inner, SIGNS_IN.replace("ASK", ask), goal))[0]
    assert run.verdict == verdict, run.advice


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [('contain "harvest"', "failed"), ('not contain "harvest"', "failed"), ('contain "path=/blog/harvest"', "passed")],
)
async def test_a_path_in_the_query_proves_nothing_unless_its_parameter_is_named(inner, claim, verdict):  # noqa: F811
    html = "<button onclick='history.pushState(0, 0, `?path=%2Fblog%2Fharvest`)'>Open</button>"
    run = (await run_on(inner, html, f"click Open. The URL should {claim}"))[0]
    assert run.verdict == verdict, run.advice


async def test_a_failure_quotes_the_error_and_not_its_cross(inner):  # noqa: F811
    html = (
        "<button onclick='m.hidden = false'>Save</button><div id=m hidden class=alert-danger><button>×</button>Too late"
    )
    run = (await run_on(inner, html, 'click Save, I should see "Saved"'))[0]
    assert '"Too late"' in run.advice


# Its third state is the order of the ids, which the cells begin with.
TOLD_SORT = (
    "<table><thead><tr><th onclick='did(`+`); ariaSort = turns.shift(); b.append(b.rows[0])'>Ticket<th>Owner"
    "<tbody id=b><tr><td>1. Fan<td>Ann<tr><td>2. Desk<td>Bob<tr><td>3. Eraser<td>Cy</table>"
    "<script>turns = ['ascending', 'descending', null]</script>"
)


async def test_a_sort_stops_where_the_heading_and_its_cells_disagree(inner):  # noqa: F811
    run, done = await run_on(inner, TOLD_SORT, "sort by Ticket ascending")
    assert (done, run.verdict) == ("+", "stopped")
    assert "its heading says ascending, but its cells are not" in run.advice
