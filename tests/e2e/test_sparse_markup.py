"""Pages that say little in their markup: tables for layout, bare labels, icons with a library's tooltip."""

import pytest

from tests.daemon.targets.browser.harness import Reply, Site
from tests.fixtures.logging_pages import assert_does, assert_stops, button, inner, link, run_on  # noqa: F401

pytestmark = [pytest.mark.anyio, pytest.mark.slow]


def field(what):
    return f"<input oninput=did(`{what}`)>"


def icon(picture, what, on_link="", on_icon=""):
    drawn = (
        f"<span class='glyphicon glyphicon-{picture}' style='display:inline-block;width:16px;height:16px' {on_icon}>"
    )
    return f"<a href=# {on_link} onclick='return did(`{what}`)'>{drawn}</span></a>"


LABELS_ABOVE = (
    f"<form><table><tr><td><b>Login DN:</b><tr><td>{field('dn')}<tr><td>{link('Unit')}<td>required"
    f"<tr><td colspan=2><table><tr><td>{field('unit')}<td>*</table></table></form>"
)
ADDRESSES = "".join(
    f"<p><label><input type=radio name=a onclick=did(`{name}`)>{name}@a.test <span>{state}</span></label>"
    for name, state in (("ada", "Verified Primary"), ("ada.work", "Unverified"))
)
TOOLTIPS = "".join(
    icon(picture, picture, on_icon=f"data-tooltip=true title='' data-original-title={name}")
    for picture, name in (("tasks", "Multi-Operations"), ("random", "Sorting"))
)
JOBS = "<table><tr><th>Name<th>Priority<th>{}</table>".format(
    "".join(
        f"<tr><td>{name}<td><select onchange=did(`{name}`+value)><option>Low<option>High</select>"
        f"<td>{icon('trash', name, on_link='title=Purge')}"
        for name in ("books", "films")
    )
)
CART = "<table><tr><th>Name<th>Price<th>Quantity{}</table>".format(
    "".join(f"<tr><td>{name}<td>12<td>{field(name)}" for name in ("Oak", "Elm"))
)
SETTINGS = (
    f"<table><tr><th>Setting<th>Value<tr><td>Timeout<td>{field('timeout')}<tr><td>Port<td>{field('port')}</table>"
)
TREE = "<table><tr><td>{}</table>".format(
    "".join(
        f"<div><a href=# onclick='return did(`{name}`)'><img src=tree_expand.png alt=+- width=16 height=16></a>"
        f"{link(name)}</div>"
        for name in ("Groups", "People")
    )
)
TWICE = f"<p><label>Code {field(1)}</label><p><label>Code (again) {field(2)}</label>"
MENU = (
    f"<strong>Menu:</strong><ul><li>{link('Sign Out', 'menu')}<li>{link('Email')}</ul><h1>Leave</h1>{link('Sign Out')}"
)
TAGS = (
    "<label for=q><img alt=Search width=9></label><input id=q oninput=did(`search`)>"
    "<label>Tags <select multiple style=width:1px;height:1px;clip-path:inset(50%);position:absolute></select>"
    "<span role=combobox aria-expanded=false><input type=search oninput=did(`tags`)></span></label>"
)
STYLED_ICON = (
    "<button class='MuiIconButton-colourPrimary' onclick=did(`icon`)>"
    "<svg class=MuiSvgIcon-colourPrimary width=16 height=16></svg></button>"
)

WORKED = [
    (TAGS, "type later into Tags", "tags"),
    (TAGS, "在搜索框输入“guide”", "search"),
    (f"<label>Ramp up (users/second) {field('ramp')}</label>", "set Ramp up to 2", "ramp"),
    (LABELS_ABOVE, "type admin into Login DN", "dn"),
    (LABELS_ABOVE, "type Alumni into Unit", "unit"),
    (ADDRESSES, "select ada.work@a.test", "ada.work"),
    (ADDRESSES, "click the ada@a.test radio button", "ada"),
    (TOOLTIPS, "click the Sorting icon", "random"),
    (TOOLTIPS, "click Multi-Operations", "tasks"),
    (JOBS, "点击 films 那一行的删除图标", "films"),
    (JOBS, "in the row with films, choose High for Priority", "filmsHigh"),
    (CART, "set Quantity in the row with Elm to 3", "Elm"),
    (SETTINGS, "set Port to 3", "port"),
    (SETTINGS, "set Value in the row with Port to 3", "port"),
    (TREE, "expand People", "People"),
    (TWICE, 'type "x1" into Code and into "Code (again)"', "12"),
    (TWICE.replace("(again)", "confirmation"), 'type "x1" into Code and into Code confirmation', "12"),
    (f"{TWICE}<dialog open>{button('OK', 'ok')}</dialog>", 'type "x1" into Code, in the dialog, click OK', "1ok"),
    (MENU, "点击菜单中的 Sign Out 链接", "menu"),
]
STOPPED = [
    (LABELS_ABOVE, "type Alumni into required"),
    (CART, "set Quantity to 3"),
    (CART, "set Price in the row with Elm to 3"),
    (ADDRESSES, "select work@a.test"),
    (ADDRESSES.replace("Unverified", "Copy"), "select ada.work@a.test"),
    (f"<label>Backup rate per second {field('backup')}</label>", "set Rate to 2"),
    (STYLED_ICON, "click Colour primary"),
    (JOBS, "in the row with music, choose High for Priority"),
]


@pytest.mark.parametrize(("html", "goal", "wanted"), WORKED, ids=[each[1] for each in WORKED])
async def test_what_is_named_is_worked(inner, html, goal, wanted):  # noqa: F811
    await assert_does(inner, html, goal, wanted)


@pytest.mark.parametrize(("html", "goal"), STOPPED, ids=[each[1] for each in STOPPED])
async def test_its_look_alike_is_not(inner, html, goal):  # noqa: F811
    await assert_stops(inner, html, goal)


@pytest.mark.parametrize("claim", ['The page should list "eve@a.test"', "页面列出“eve@a.test”"])
@pytest.mark.parametrize(("entry", "verdict"), [("<li>eve@a.test Verified", "passed"), ("", "failed")])
async def test_a_message_about_a_record_does_not_list_it(inner, claim, entry, verdict):  # noqa: F811
    after = f"<ul><li>Confirmation sent to eve@a.test.</ul><ul><li>ada@a.test{entry}</ul>"
    html = f"<input aria-label=Email><button onclick='document.body.innerHTML = `{after}`'>Add</button>"
    run = (await run_on(inner, html, f"type eve@a.test into Email and click Add. {claim}"))[0]
    assert run.verdict == verdict, run.advice


@pytest.mark.parametrize(("gone", "verdict"), [("c", "passed"), ("b", "failed")])
async def test_a_comma_ends_a_list_of_things_that_are_seen(inner, gone, verdict):  # noqa: F811
    html = f"<p>Ant<p id=b>Bee<p id=c>Cat<p><button onclick='{gone}.remove()'>Clear</button>"
    run = (await run_on(inner, html, 'click Clear. I should see "Ant" and "Bee", and "Cat" is no longer shown'))[0]
    assert run.verdict == verdict, run.advice


async def test_a_stop_offers_no_way_to_a_control_that_only_shares_a_few_letters(inner):  # noqa: F811
    run = (await run_on(inner, button("Top"), "click Multi-Operations"))[0]
    assert 'Nearest: "Top".' in run.advice
    assert "reached by" not in run.advice


async def test_a_stop_on_a_page_whose_data_failed_says_so(inner):  # noqa: F811
    with Site() as site:
        site.pages |= {"/": f"{button('Help')}<script>fetch('/users')</script>", "/users": Reply(status=500)}
        run = await inner.client.run(site.url, "click Edit")
    assert "a request for the page's data or code failed" in run.advice


@pytest.mark.parametrize(
    ("style", "claim", "verdict"),
    [
        ("text-transform:uppercase", 'I should see "STOPPED"', "passed"),
        ("text-transform:uppercase", 'I should see "stopped"', "passed"),
        ("text-transform:uppercase", 'I should not see "STOPPED"', "failed"),
        ("text-transform:uppercase", 'I should see "Stopped"', "failed"),
        ("text-transform:capitalize", 'I should see "State: Stopped"', "passed"),
        ("color:red", 'I should see "STOPPED"', "failed"),
    ],
)
async def test_a_text_is_shown_in_the_case_in_which_it_is_drawn(inner, style, claim, verdict):  # noqa: F811
    html = f"<p>State: <b id=s style={style}>running</b><p><button onclick='s.textContent = `stopped`'>Halt</button>"
    run = (await run_on(inner, html, f"click Halt. {claim}"))[0]
    assert run.verdict == verdict, run.advice


SORT_LINES = "<form><table>{}</table></form>".format(
    "".join(
        f"<tr><th>{caption}<td><select><option>id</select><th>Descending:<td><input type=checkbox onclick=did({at})>"
        for at, caption in enumerate(("Sort on:", " ", "Group on:"))
    )
)
GROUPED = (
    "<script>document.addEventListener('dblclick', () => {})</script><h1>Issues</h1>"
    "<table><tr><th>ID<th>Title<tr><th colspan=2>urgent<tr><td>4<td>Toner is low<tr><td>1<td>Paper jams</table>"
)


@pytest.mark.parametrize(
    ("goal", "wanted"),
    [("tick the first Descending checkbox", "0"), ('tick Descending in the row with "Group on:"', "2")],
)
async def test_a_box_goes_by_the_caption_in_the_cell_before_it(inner, goal, wanted):  # noqa: F811
    await assert_does(inner, GROUPED + SORT_LINES, goal, wanted)


@pytest.mark.parametrize(
    ("beside", "claim", "passes"),
    [
        (SORT_LINES, "I should see 2 issues", True),
        (SORT_LINES, "the table has 2 rows", True),
        (SORT_LINES, "I should see 3 issues", False),
        ("<ul><li>Help<li>About<li>Terms</ul>", "I should see 3 issues", False),
    ],
)
async def test_what_stands_beside_a_grouped_table_is_not_counted_for_it(inner, beside, claim, passes):  # noqa: F811
    run = (await run_on(inner, GROUPED + beside, claim))[0]
    assert run.verdict == ("passed" if passes else "failed"), run.advice


async def test_a_check_of_every_row_quotes_the_one_that_fails(inner):  # noqa: F811
    run = (await run_on(inner, GROUPED, 'every row contains "Toner"'))[0]
    assert 'in row 2, "1 | Paper jams": not shown' in run.advice


def panel(title):
    rows = "".join(
        f"<div class=row><div class=post>{title.format(link(post))}</div><div>New</div><div>{link(forum)}</div></div>"
        for post, forum in (("Knife care", "Cooking"), ("Seed swap", "Gardening"))
    )
    return f"<h1>Queue</h1><div><div class=card><div class=card-body>{rows}</div></div></div>"


@pytest.mark.parametrize("title", ["{}", "<table><tr><td>{}</table>"])
@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("the list has 2 rows", "passed"),
        ("the list has 1 row", "failed"),
        ('the row with "Knife care" shows "Cooking"', "passed"),
        ('the row with "Knife care" shows "Gardening"', "failed"),
        ('the first row does not contain "Cooking"', "failed"),
    ],
)
async def test_neither_a_panel_nor_a_table_for_layout_is_a_row(inner, title, claim, verdict):  # noqa: F811
    run = (await run_on(inner, panel(title), claim))[0]
    assert run.verdict == verdict, run.advice
