"""Controls that are named as a person sees them: by their visible words, and by where they are. In Chromium."""

import pytest

from tests.fixtures.logging_pages import assert_does, assert_stops, button, inner, link, run_on  # noqa: F401

HIDDEN = "style='position:absolute;width:1px;height:1px;overflow:hidden'"
HOVER_MENU = (
    "<style>li ul { display: none; position: absolute } li:hover ul { display: block }</style>"
    f"<ul><li style=width:20px><a href=# style=display:block>+</a><ul><li>{link('New bug')}"
    f"<li>{link('New note', 'note')}</ul></ul><p>{link('New bug', 'bug')}"
)
ICONS = (
    "<table><tr><th>Name<th><tr><td>Lamp<td>" + link("<img alt=Drop> Drop", "lamp") + "<tr><td>Desk<td>"
    f"{link('<img alt=Drop> Drop')}</table>{link('<img alt=Structure> stock', 'stock')}"
)
BADGE = link("3 Comments waiting") + link(f"Comments <b aria-hidden=true>3</b><i {HIDDEN}>3 unread</i>", "comments")
TWO_LINES = "<label><input type=checkbox onclick=did(`on`)>Private by default<br>New links are hidden from all</label>"
BULK = "<select aria-label='Bulk action' onchange='did(`{}`)'><option>Nothing<option>Archive</select>"
AROUND = f"{BULK.format('top')}<table><tr><th>Name<tr><td>{link('Lamp')}</table>{BULK.format('bottom')}"
FILTER = (
    "<table><tr><td><label><input type=checkbox checked>Kind</label><td><select><option>is<option>is not</select>"
    "<td><select onchange=did(value)><option>Bug<option>Wish</select></table>"
)
RECIPES = "<h1>All</h1>" + "".join(
    f"<article><h2>{name}</h2><p>{text}</p>{button('Delete', name)}</article>"
    for name, text in (("Ramen", "Takes all day long"), ("Toast", "Quick"))
)
ROLELESS = (
    f"{link('Rename')}<button onclick='m.hidden = false'>Tools</button>"
    f"<div id=m hidden>{link('Rename', 'renamed')}</div>{link('Print')}"
)
REPEATED = (
    "<div><button onclick='did(`menu`)'>Manage</button><div hidden><a href=/lock/{}>Lock</a></div></div><p>Topic</p>"
)
SHAPE = (
    "<svg><g style=cursor:pointer onclick=did(`node`)><rect width=99 height=30 onmousedown=0 class=shape />"
    "<text y=20 style=pointer-events:none>Start</text></g></svg>"
)
WRAPPED_LIST = (
    "<label for=t>Track <i style=display:block>Optional</i></label><div role=combobox onclick='l.hidden = false'>"
    "<select id=t hidden></select>None</div>"
    "<div role=listbox id=l hidden><p role=option onclick=did(`web`)>Web (2)</div>"
)
SEARCH = "<fieldset><legend>Search</legend><input oninput=did(value)></fieldset>"
UNMARKED = (
    f"<nav>{link('Home')}</nav><div style=width:200px>{link('Stock', 'left')}</div>"
    f"<div style='margin:200px 500px'>{link('Stock')} {link('Orders')}</div>"
)
BOXES = "<label><input type=checkbox>{}</label>" * 3
PICKING = f"<form><fieldset>{BOXES.format('Ann', 'Bob', 'Cy')}</fieldset><fieldset>{BOXES.format(*'ABC')}</fieldset>"
OPEN_MENU = (
    "<table><tr><th>Name<th>State<tr><td>Lamp<td><button onclick='m.hidden = false'>draft</button>"
    "<div role=menu id=m hidden><p role=menuitem>accepted</div></table>"
)
TOLD = "<p>Seen: <a href=# aria-label='Edit “Lamp”' onclick='did(`lamp`)'>Desk lamp</a> today"
OPTIONAL = "<div><label>Nickname <i style=display:block>Optional</i></label><input oninput=did(value)></div>"
TEST_IDS = "".join(
    f"<li>{name} <button class='ui-btn ui-btn-icon-only' data-testid=delete-thing onclick=did(`{name}`)>&nbsp;</button>"
    for name in ("Lamp", "Desk")
)
PINNED = (
    "<table><tr><td><input type=checkbox aria-label='Toggle row selection' onclick=did(`row`)><td>Lamp"
    "<td><input type=checkbox aria-label=Pin onclick=did(`wrong`)></table>"
)
TOGGLE = (
    "<nav><a href=# aria-expanded=false onclick='m.hidden = false; this.ariaExpanded = true'>Staff</a>"
    f"<div id=m hidden>{link('Staff', 'entry')} {link('Roles')}</div></nav>"
)
STACKED = "".join(
    f"<div><input type=radio name=s id={each} style=position:absolute;top:9px;opacity:0 onclick=did(id)>"
    f"<label for={each}>{each}</label></div>"
    for each in ("Draft", "Live", "Gone")
)
PAIRS = "".join(f"<label>{each} <input oninput=did(value)></label>" for each in ("First name", "Last name", "City"))
MOVED = "<div style=position:relative>" + "".join(
    f"<div class=row-{stripe} style='position:absolute;transform:translateY({y}px)'>{name}</div>"
    for stripe, y, name in (("odd", 30, "Lamp"), ("even", 0, "Desk"))
)
FIELD = "<div class=field><div class=field-label><button>{}</button></div><div><div><div><div><div>{}" + "</div>" * 6
BUTTON_LABELS = FIELD.format("Price", "<input oninput=did(value)>") + FIELD.format(
    "State", "<input readonly onclick='l.hidden = false'>"
)
BUTTON_LABELS += f"<ul id=l hidden><li>{button('Draft', 'draft')}</ul>"
DRAWN_ICON = (
    "<style>i::after { content: attr(data-icon) }</style><button data-tooltip=X5XcecCJ9KZL9VVpT11Cg onclick=did(`add`)>"
    "<span class=content><i data-icon=add></i></span><div class=spinner style=width:0></div></button>"
)
BACKDROP = (
    f"<p style=height:700px>Lamp {button('Delete')}</p><div style=position:fixed;inset:0>"
    "<div style=position:absolute;inset:0;background:#0008></div>"
    f"<div style=position:relative;margin:200px>Sure? {button('Delete', 'yes')}</div></div>"
)
PROSE = "<label>Title <input></label><p><textarea {} oninput=did(value)></textarea>"
NAMELESS_LIST = (
    "<button aria-expanded=false onclick=did(`wrong`)>Domain List</button>"
    "<p><select name=domain onchange=did(value)><option>a.test<option>b.test</select>"
)
PLAIN_ROWS = "".join(
    f"<div class=line><span><input type=checkbox aria-label='Select task {at}' onclick=did({at})></span>"
    f"<div>{name}</div></div>"
    for at, name in ((1, "Lamp"), (2, "Desk"))
)
PLAIN_MENU = (
    "<div onclick=did(`wrong`)>ID</div><p>Lamp</p><button onclick='m.hidden = false'>Order by</button><ul id=m hidden>"
    "<li><p>Columns</p><div onclick=did(`id`)>ID</div></ul>"
)
IN_RED = "<button onclick='m.hidden = false'>More</button><div id=m hidden>{}" + button("Go on", "on") + "</div>"
MAIL = "<table>" + "".join(
    f"<tr><td>Ann<td>{day}<td><a href=/{day} onclick='return did({day})'>{subject}</a>"
    for day, subject in ((1, "Lunch"), (2, "Budget"))
)
ICON_AND_WORD = f"<p>{button('<i aria-label=Options>&nbsp;</i>', 'icon')}<p>{button('Options', 'word')}"
SUGGESTED = f"{link('sales')}<ul role=listbox><li role=option onclick=did(`picked`)>sales</ul>"
REPLACED = (
    "<label for=s>Action</label><select id=s hidden><option>None<option>Archive</select><div>"
    f"<a href=# onclick='l.hidden = false'>None</a><ul id=l hidden><li>{link('Archive', 'archive')}</ul></div>"
)
OPENS_EMPTY = (
    "<button onclick='f.hidden = false'>New</button><div id=f hidden>"
    "<label>Name <input aria-invalid=true oninput=did(value)></label></div><script>f.innerHTML += `{}`</script>"
)
CLIPPED = (
    "<label for=s>Alerts</label> <span style='display:inline-block;overflow:hidden;width:40px'>"
    "<input id=s type=checkbox role=switch style=opacity:0;pointer-events:none onclick=did(`on`)></span>"
)
SORTABLE = (
    "<input aria-label=Summary onclick=did(`wrong`)>"
    "<table><tr><th aria-label='Summary: activate to sort' onclick=did(`sorted`)>Summary<tr><td>Lamp</table>"
)
DEEP_SWITCH = "<label>Automated</label><div><div><p>Yes<p>No</p><input type=checkbox onclick=did(`on`)></div></div>"
FINDER = "<button onclick='f.hidden = false; f.focus()'>Find</button><input id=f hidden oninput=did(value)>"
TYPED_LIST = (
    "<input role=combobox aria-label=Status oninput='l.hidden = false'>"
    "<div role=listbox id=l hidden><p role=option onclick=did(`draft`)>Draft</div>"
)
RENAMING_LIST = (
    "<span role=combobox onmousedown='l.hidden = false; this.setAttribute(`aria-labelledby`, `o`)'>None</span>"
    "<div role=listbox id=l hidden><p role=option id=o>None<p role=option onclick=did(`drop`)>Drop</div>"
)
CELLS = f"<table><tr><td>{link('tomas', 'tomas')}<td onclick=did(`wrong`)>5<tr><td>{link('ada')}<td onclick=0>6</table>"
TITLED_ICON = f"<p role=menuitem onclick=did(`wrong`)>Create<p title=Add>{link('<i style=padding:9px></i>', 'add')}"
STANDING_MENU = (
    "<div role=menu><p role=menuitem onclick=did(`wrong`)>Create</div>"
    f"<form><input aria-label=Name>{button('Create', 'made')}</form>"
)
TOOLTIP = "<button title=Add onpointerover='this.title = ``' onclick=did(`add`)><i class='fa fa-plus'></i></button>"

STANDS_IN = (
    "<label for=s>Country</label><select id=s hidden data-placeholder='Pick one'><option><option>Peru</select>"
    "<div id=w style=cursor:pointer;position:relative;width:99px><a>Pick one</a>"
    "<div id=d style='position:absolute;clip:rect(0,0,0,0)'><input><ul id=u></ul></div></div>"
    "<script>w.onmousedown = () => { if (!u.firstChild) d.style.clip = '',"
    " u.innerHTML = '<li onclick=did(`Peru`)>Peru' }</script>"
)
SEVERAL = (
    "<label for=s>Tags</label><select id=s multiple hidden><option>red</select>"
    "<div><input onkeyup=\"u.innerHTML = '<li onclick=did(`red`)>red'\"><ul id=u></ul></div>"
)
LOCKED = "<label>{} <input type={} readonly onfocus='readOnly = false' oninput=did(value.length)></label>"
LOCKED_SIGN_IN = (
    "<form>" + LOCKED.format("User", "text") + LOCKED.format("Password", "password") + button("Log in", "in")
)

WORKED = [
    (STANDS_IN, "choose Peru for Country", "Peru"),
    (SEVERAL, "choose red for Tags", "red"),
    (LOCKED.format("Code", "text"), "type 1234 into Code", "4"),
    (LOCKED_SIGN_IN, "log in as ann with password s3cret99", "38in"),
    (
        f"<div><label>Email <input></label><p class=error>Required</div>{link('Go on', 'on')}",
        'I should see "Required" under the Email field. Click Go on',
        "on",
    ),
    (IN_RED.format("<p class=text-danger>Pending total €25.00</p>"), "click More, then Go on", "on"),
    (f"<form><input oninput=did(value)>{button('Search tickets')}</form>", "type lamp into the search box", "lamp"),
    (FILTER, 'select Wish in the dropdown that shows "Bug"', "Wish"),
    (f"<select aria-label='Editor font'><option>A</select>{PROSE.format('')}", 'type "Hi" into the editor', "Hi"),
    (f"<table><tr><td>{link('Guide<br><small>/guide/</small>', 'guide')}<p>How to</table>", "click Guide", "guide"),
    ("<input placeholder='Find tasks' oninput=did(value)>", "在 Find tasks 搜索框中输入“灯”", "灯"),
    (STANDING_MENU, "set Name to Ada and click Create", "made"),
    (TOOLTIP, "click Add", "add"),
    (TYPED_LIST, "choose Draft for Status", "draft"),
    (RENAMING_LIST, 'select Drop from the "None" dropdown', "drop"),
    (CELLS, 'click "tomas"', "tomas"),
    (TITLED_ICON, "click the Add icon", "add"),
    (SORTABLE, "click the Summary column header", "sorted"),
    (DEEP_SWITCH, "turn on Automated", "on"),
    ("<input readonly><input oninput=did(value)>", "type Ada into the text box", "Ada"),
    (FINDER + "<input aria-label=Title>", 'click Find and type "jazz" into the search box', "jazz"),
    (
        f"<ul><li><label>Done</label> - 1</ul>{link('Go on', 'on')}",
        'verify that "Done - 1" is shown, click Go on',
        "on",
    ),
    (CLIPPED, "turn on Alerts", "on"),
    (REPLACED, "choose Archive for Action", "archive"),
    (OPENS_EMPTY.format("<p role=alert>Name cannot be empty"), "click New and set Name to Ada", "Ada"),
    (PAIRS + link("Rights", "!"), "set City to Cork, go to the Rights tab", "Cork!"),
    (button("<i class=material-icons>cloud_upload</i> Import all", "all"), "click Import all", "all"),
    (MAIL, 'click the message "Budget"', "2"),
    (ICON_AND_WORD, "click Options", "word"),
    (ICON_AND_WORD, "click the Options icon", "icon"),
    (SUGGESTED, "click sales in the suggestions", "picked"),
    (IN_RED.format("<p class=item_danger style=cursor:pointer>Delete all tasks</p>"), "click More, click Go on", "on"),
    (IN_RED.format("<p class=alert-danger role=alert>This cannot be undone.</p>"), "click More and Go on", "on"),
    (NAMELESS_LIST, "choose b.test in the domain dropdown", "b.test"),
    (PLAIN_ROWS, "tick the checkbox in the row with Desk", "2"),
    (PLAIN_MENU, "click Order by and choose ID", "id"),
    (BUTTON_LABELS, "set Price to 42", "42"),
    (BUTTON_LABELS, "choose Draft for State", "draft"),
    (DRAWN_ICON, "click the plus icon", "add"),
    (BACKDROP, "click Delete in the dialog", "yes"),
    (PROSE.format("placeholder='What is on your mind?'"), 'type "Hi" into the comment box', "Hi"),
    (PROSE.format(""), "在评论框中输入“你好”", "你好"),
    (TOLD, 'click "Desk lamp"', "lamp"),
    (OPTIONAL, "set Nickname to Al", "Al"),
    (TEST_IDS, "click the trash icon next to Desk", "Desk"),
    ("<button id=overflow-menu onclick=did(`menu`)>Open</button>", "open the three-dot menu", "menu"),
    (PINNED, "tick the checkbox in the row with Lamp", "row"),
    (TOGGLE, "click Staff and click Staff in the menu", "entry"),
    (button("Change") + STACKED + button("Change", "!"), "select Live and click the Change button below it", "Live!"),
    (PAIRS, "fill in First name with Ada, Last name with Byron and City with Leeds", "AdaByronLeeds"),
    (f"<h1>Delete Lamp</h1>{button('Delete', 'yes')}", "在确认页面点击 Delete 按钮", "yes"),
    (link("editor", "editor"), "点击 editor 链接筛选作者", "editor"),
    (f"{link('Models', 'page')}<table><tr><th onclick=did(0)>Models<tr><td>3</table>", "go to Models", "page"),
    (HOVER_MENU, "click New bug", "bug"),
    (HOVER_MENU, "click New note", "note"),
    (ICONS, "click Drop in the row with Lamp", "lamp"),
    (ICONS, "click stock", "stock"),
    (ICONS, "click the stock table", "stock"),
    (BADGE, "open Comments", "comments"),
    (TWO_LINES, 'tick "Private by default"', "on"),
    (AROUND, 'choose "Archive" in the Bulk action dropdown above the table', "top"),
    (AROUND, 'choose "Archive" in the Bulk action dropdown below the table', "bottom"),
    (FILTER, "select Wish in the Kind filter", "Wish"),
    (FILTER, "select Wish in the Bug dropdown", "Wish"),
    (RECIPES, 'click Delete on the "Ramen" recipe', "Ramen"),
    (RECIPES, "点击“Toast”这条食谱的Delete按钮", "Toast"),
    (RECIPES, 'click Delete on the recipe that says "Takes all day long"', "Ramen"),
    (ROLELESS, "click Tools and click Rename in the menu", "renamed"),
    (REPEATED.format(1) * 2, "click Manage", "menu"),
    (SHAPE, 'click the "Start" node', "node"),
    (SHAPE, "点击 Start 节点", "node"),
    (WRAPPED_LIST, "choose Web for Track", "web"),
    (SEARCH, "type Cork into the text box in the Search section", "Cork"),
    (UNMARKED, "click Stock in the sidebar", "left"),
    (UNMARKED, "click Stock in the admin sidebar", "left"),
    (f"<h1>Tags</h1>{link('soup', 'soup')} {link('stew')}", "click the soup tag", "soup"),
    (link("<i class='fa fa-bars'>&nbsp;</i>", "menu") + HOVER_MENU, "open the main menu", "menu"),
    (
        f"<p><em>With selected:</em> {button('Delete', 'ticked')}</p>{RECIPES}",
        "点击“With selected”旁边的 Delete",
        "ticked",
    ),
]
SIDE_BY_SIDE = "<label>Size <select><option>S</select></label> <label>Box <select onchange=did(0)><option>S<option>L"
DELETES_AT_ONCE = (
    "<form id=f><p>Lamp <button onclick='f.innerHTML = f.lastChild.outerHTML; return false'>Delete</button>"
    f"<p>Desk {button('Delete')}</form>"
)

PROJECTS = "".join(
    f"<section><h2>{kind}</h2><ul><li>{link(name)}<li>{link('Other')}</ul></section>"
    for kind, name in (("Projects", "Orion"), ("Teams", "Apollo"))
)
KEYS = f"<div class=card><p><label>API key <input></label><p><label>Hook <input></label> {button('Copy')}</div>"

STOPPED = [
    ("<label>Serial <input readonly oninput=did(0)></label>", "type 1234 into Serial"),
    (f"<div style='position:absolute;clip-path:inset(100%)'>{button('Purge')}</div>{link('Home')}", "click Purge"),
    ("<h2>Home</h2><label>Street <input oninput=did(0)></label>", "type Cork into City in the Home section"),
    ("<label>Emergency contact phone <input oninput=did(0)></label>", "set Phone to 5551234"),
    (f"<nav>{link('Archive')}</nav><button>More</button>", "click More and choose Archive from the menu"),
    (f"<button role=tab>General</button><p>Ask {link('Billing')}", "click the Billing tab"),
    (f"<nav>{link('Archive')}</nav>{ROLELESS}", "click Tools and click Archive in the menu"),
    ("<input placeholder='Search comments' oninput=did(0)>", 'type "Fine" into the comment box'),
    (f"{link('Home')}<p style=margin-left:190px>{link('Reports')}", "click Reports in the sidebar"),
    (PROJECTS, 'open the "Apollo" project'),
    (f"<table><tr><th>Name<tr><td>Lamp</table><p>{button('Refresh')}", "click Refresh above the table"),
    (f"<div class=card><h2>Home</h2>Cork</div><div class=card>Work {button('Edit')}</div>", "click Edit in Home"),
    (KEYS, "click Copy next to the API key"),
    (f"<p align=right>{link('Me')}<p>{link('Help')}", "click Help at the top right"),
    (SIDE_BY_SIDE, "choose L for Size"),
    ("<select aria-label=Copy onchange=did(0)><option>None<option>Report (2)</select>", "choose Report for Copy"),
    (PROSE.format(""), 'type "Hi" into the subject field'),
    (DELETES_AT_ONCE, "click Delete next to Lamp and click Delete in the dialog"),
    (OPENS_EMPTY.format("<div><p>-</div><input><p role=alert>Access denied"), "click New and set Name to Ada"),
    (IN_RED.format("<p class=danger style=cursor:pointer>Upload failed</p>"), "click More, click Go on"),
    (IN_RED.format("<p style=color:red>Could not save. Your text will be lost.</p>"), "click More and Go on"),
    (PROSE.format("aria-label=Description"), 'type "Hi" into the comment box'),
    (f"<h1>Lamp</h1>{button('Delete')}", "on the confirmation page click Delete"),
    (ICONS, 'click "Structure stock" in the row with Lamp'),
    (AROUND, 'choose "Archive" in the Bulk action dropdown'),
    (f"<a href=/menus>Invoices</a>{RECIPES}", 'click Delete on the "Ramen" invoice'),
    (RECIPES, 'click "Delete" in the Payments table'),
    (ROLELESS, "click Tools and click Print in the dialog"),
    (REPEATED.format(1) + REPEATED.format(2), "click Manage"),
    (UNMARKED, "click Orders in the navigation bar"),
]


@pytest.mark.parametrize(("html", "goal", "wanted"), WORKED, ids=[each[1] for each in WORKED])
async def test_what_a_person_sees_is_worked(inner, html, goal, wanted):  # noqa: F811
    await assert_does(inner, html, goal, wanted)


@pytest.mark.parametrize(("html", "goal"), STOPPED, ids=[each[1] for each in STOPPED])
async def test_a_near_miss_stops(inner, html, goal):  # noqa: F811
    await assert_stops(inner, html, goal)


@pytest.mark.parametrize(
    ("html", "goal"),
    [
        (f"<aside>{link('Home')}</aside>{link('Stock')}", 'the sidebar shows "Stock"'),
        (f"<header>{link('Docs')}</header><main><header>{link('Bills')}</header>", "the header has a Bills link"),
        ("<p role=alert class=error>设置已更新", "验证出现成功提示“设置已更新”"),
        (MOVED, '"Lamp" comes before "Desk"'),
        (PICKING, 'the row with Ann shows "Bob"'),
        (OPEN_MENU, 'click draft, verify that the row with Lamp shows "accepted"'),
    ],
)
async def test_a_check_goes_by_what_is_drawn(inner, html, goal):  # noqa: F811
    assert (await run_on(inner, html, goal))[0].verdict == "failed"
