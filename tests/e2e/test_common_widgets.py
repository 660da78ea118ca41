"""Widgets as component libraries build them, each cut down to what made it hard. In Chromium."""

import pytest

from tests.fixtures.logging_pages import assert_does, assert_stops, button, inner, link, run_on  # noqa: F401

SVG = "<svg width=20 height=20 class='MuiSvgIcon-root MuiSvgIcon-fontSizeMedium' data-testid={}Icon></svg>"
LIST = "<ul id=u role=listbox hidden><li role=option onclick='did(`Dark`); u.hidden = true'>Dark</ul>"
SETTINGS = (
    f"<div role=dialog><div role=combobox aria-label=Theme onclick='u.hidden = false'>Light</div>{LIST}"
    f"{button('Close', 'closed')}</div>"
)
OVER_ITS_INPUT = (
    "<label for=i>Theme</label><div style=position:relative;width:200px onclick='u.hidden = false'>"
    "<div><input id=i role=combobox readonly style=width:190px></div>"
    f"<div style=position:absolute;inset:0>Please select</div></div>{LIST}"
)
CAPTIONED = (
    "<div class=f><span>Theme</span><div><button onclick='u.hidden = false'>Light</button></div></div>"
    f"<div class=f><span>Week</span><div>{button('Monday')}</div></div>{LIST}"
)
CARDS = "".join(
    f"<article><h2>{name}</h2><p>Some words</p>"
    f"<button aria-label='{{0}}' onclick=did(`{name}`)>{SVG.format('Pen')}</button></article>"
    for name in ("Ramen", "Toast")
)
TABLE = (
    "<table><colgroup style=cursor:pointer><col class=name><col></colgroup>"
    "<tr><th><input type=checkbox><th style=cursor:pointer onclick=did(`sorted`)>Name<th>Count"
    + "".join(
        f"<tr><td><input type=checkbox onclick=did(0)><td>{link(name, name)}<td ondblclick=did(`cell{count}`)>{count}"
        for name, count in (("Lamp", 3), ("Desk", 4))
    )
    + "</table>"
)
SUGGESTING = (
    f"<input aria-label=Find oninput='s.hidden = {{}}'><ul id=s hidden><li onclick=did(`suggested`)>Lamp</ul>{TABLE}"
)
IN_PLACE = (
    "<p onclick='e.hidden = false; e.focus()'>Gardening</p><input id=e hidden value=Gardening oninput=did(value)>"
)
HOVER_MENU = (
    "<ul role=menubar><li role=menuitem style=width:60px><span aria-haspopup=true onmouseenter='m.hidden = false'"
    f" onclick='m.hidden = true'><a href=#>Update</a></span></ul><p id=m hidden>{link('Add file', 'added')}"
)
SIDEBAR = "<body style=margin:0>" + "".join(
    f"<div class=r><a href=/{name} onclick='return did(`{name}`)' style=display:flex;width:220px>"
    f"<div>{name}</div><div>9.50</div></a></div>"
    for name in ("Cash", "Bank")
)
STAGES = (
    "<p id=p>One</p><script>"
    "const stages = new Worker(URL.createObjectURL(new Blob(['setInterval(() => postMessage(0), 700)'])));"
    " let left = 5; stages.onmessage = () => left-- > 0 && document.body.insertAdjacentHTML('beforeend',"
    " left ? '<p>Next' : '<button onclick=did(1)>Go</button>')</script>"
)
ASKS = "<button onclick='did(prompt(`New name`, `Old`))'>Rename</button>"
FILES = (
    "<h1>Tenant</h1><section><h2>Documents</h2><ul><li>passport.pdf<li>payslip.pdf</ul></section>"
    "<section><h2>Add a file</h2><p>lease.pdf</section>"
)
BOARD = "<h1>Sprint</h1>" + "".join(
    f"<div class=col><h3>{name}</h3><p>{task}</div>" for name, task in (("To do", "Paint"), ("Done", "Sand"))
)
POP_UP = (
    '<button onclick="window.open().document.body.innerHTML ='
    " '<button onclick=opener.did(1);window.close()>Allow</button>'\">Connect</button>"
)
LINES = (
    "<table><thead><tr><th>Name<th>Count<tbody id=t><tr><td><input value=a oninput=did(0)><td>1</table>"
    "<button onclick=\"t.insertRow({}).innerHTML = '<td><input oninput=did(value)><td>2'\">Add line</button>"
)
CROSS = f"<button onclick=did(1)>{SVG.format('Clear')}</button>"
ACTIONS = (
    "<button onclick='u.hidden = false'>Actions</button>"
    "<p id=u hidden><button onclick='u.hidden = true; q.hidden = false'>Ban</button></p>"
    f"<div id=q role=dialog hidden>Are you sure?{button('No')}{button('Yes', 'banned')}</div>"
)
SORTING = (
    "<button aria-expanded=false>Views</button><button aria-expanded=false onclick='m.hidden = false'>Sort</button>"
    "<div id=m role=menu hidden><div role=menuitemcheckbox onclick=did(1)>Size</div></div>"
)
BOX = "<label><input type=checkbox onclick=did(1)>{}</label>"
PICKER = (
    "<form onsubmit='return did(d.value)'><label>Due <input id=d value=2031-06-30"
    " onblur='value = /^[-\\d]{10}$/.test(value) ? value : defaultValue'></label><button>Save</button></form>"
)
BILLS = "<table><tr><th>When<th>Payer<th>For<th>Tags<th>Aliases" + "".join(
    f"<tr><td>2031-05-0{day}<td>{payer}<td>{what}<td>{button('Add', 'tag')}<td>{button('Add', day)}"
    for day, (payer, what) in enumerate((("Ann", "Tea"), ("Ann", "Tram"), ("Bob", "Bread"), ("Bob", "Bus")), 1)
)
ENTRIES = "<ul>" + "".join(
    f"<li>{link('Edit', note)}<p><b>Shop</b><span class=separator></span>{note} <span class=tag>#food</span>"
    for note in ("Entered twice", "Weekly shop")
)
POSTS = "".join(
    f"<article><h3>{who}</h3><p>Some words</p>{link('Edit this post', who)}</article>" for who in ("ann", "bob")
)
TREE = (
    "<div role=tree><div role=treeitem style=width:600px><span oncontextmenu='return did(1)'>Sales</span></div></div>"
)
CELL = (
    "<div role=grid><div role=row><div role=columnheader>Stock</div></div><div role=row>"
    "<div role=gridcell tabindex=0 style=cursor:pointer onmousedown=\"innerHTML = '<input value=7 oninput=did(value)>';"
    ' firstChild.focus(); return false">7</div></div></div>' + button("Save", "saved")
)
THEME = f"<h2>Theme</h2>{BOX}<h2>Sounds</h2>{BOX.format('Off')}"
HOVER_ROWS = "<style>tr:not(:hover) button { visibility: hidden }</style><table>" + "".join(
    f"<tr><td>{who}<td>12<td>{button('Edit', who)}" for who in ("Ann", "Bob")
)
COLUMNS = "".join(
    f"<section ondragover='return false' ondrop=did(`{name}`)><h2>{name}</h2><ul><li draggable=true>{one}"
    f"<li draggable=true>{other}</ul></section>".replace("draggable=true", "draggable=true style=cursor:pointer")
    for name, one, other in (("Backlog", "Dark mode", "Fix search"), ("Review", "New logo", "Old form"))
)
ORDERS = "<table><tr><th>Number<th>Status<th>" + "".join(
    f"<tr><td>{number}<td>Open<td>{link('View', number)}" for number in (5001, 5002)
)
EDITOR = "<label>Notes <textarea onkeydown='event.ctrlKey && event.key == `s` && did(value)'></textarea></label>"
TWO_FIELDS = (
    "<label>Column name <input oninput=did(value)></label>"
    "<label>Column type <select onchange=did(value)><option>TEXT<option>DATE</select></label>"
)
EMPTY_PICKER = PICKER.replace("value=2031-06-30", "role=combobox aria-haspopup=dialog")
WIDE = f"<p style=margin-left:1000px>{link('Settings', 1)}<p><button style=width:4000px>Row</button>"
SEARCHES = (
    f"{button('Search')}<form onsubmit='return did(1)'><p><input aria-label=Name><p><button>Search</button></form>"
)
RENAMES = (
    "<button onclick='e.hidden = false; e.focus()'>Rename</button>"
    "<input id=e hidden aria-label='Tab name' value=Old oninput=did(value)>"
)
TAGS = "<table><tr><th>Name<th>Tags" + "".join(
    f"<tr><td>{link(name)}<td><span style=cursor:pointer onclick=did(`{name}`)>publish</span>"
    for name in ("docs", "lint")
)
GROUP = f"<nav><button onclick='u.hidden = false'>Builds</button><p id=u hidden>{link('Schedulers', 1)}</nav>"
TWO_LISTS = "".join(
    f"<div role=combobox aria-label={name} onclick='{name}.hidden = false'>None</div><ul id={name} role=listbox hidden>"
    f"<li role=option onclick='did(innerText); {name}.hidden = true'>{entry}</ul>"
    for name, entry in (("Product", "Webshop"), ("Type", "Smoke"), ("Owner", "Ann"))
)

LAYER = "<div style='position:absolute;inset:-4px;cursor:pointer' class=ripple onclick='{}'></div>"
RIPPLED = (
    "<div style='position:relative;width:24px;height:24px'><input id=c type=checkbox onchange='did(1)' "
    f"style='opacity:0;width:100%;height:100%;margin:0'>{LAYER.format('c.click()')}</div><label for=c>Shuffle</label>"
)
DRAWN_BOX = (
    "<table><tr><th><th>Name<tr><td><div class=simple-checkbox style='position:relative;width:24px' onclick='did(1)'>"
    f"<svg role=img width=24 height=24></svg>{LAYER.format('')}</div><td>Old pilot</table>"
)
FADING_LABEL = "<label id=l for=s>Search</label><input id=s onfocus='l.remove()' oninput='did(value)'>"
READ_ONLY = f"<label>Theme <input readonly onclick='u.hidden = false'></label>{LIST}"
WRAPPED = f"<div role=combobox aria-expanded=false><input aria-label=Theme oninput='u.hidden = false'></div>{LIST}"
PICTURED = "".join(
    f"<div class=card><div style='width:{{0}}px;height:{{0}}px' onclick='did(`{name}`)'></div><div>{name}</div></div>"
    for name in ("Tagging", "Sorting")
)
FOLDED = "<a href=# title='Import lists of pages' onclick='return did(1)'>{}<span hidden>Import</span></a>"
FOLDERS = f"<nav>{link('Folder')}</nav><h1>Files</h1><ul><li>{link('Drafts', '1')}<li>{link('Photos')}</ul>"
POLL = "<h4>{}</h4><label><input type=radio>Leek</label><label><input type=radio onchange='did(1)'>Kale</label>"
FILES_TO_GET = "<table><tr><th>Name<th></tr>" + "".join(
    f"<tr><td>{name}<td><a href=# title=\"Download '{name}'\" onclick='return did(`{name}`)'>{SVG.format('Get')}</a>"
    for name in ("rent.txt", "lease.txt")
)
SIGN_IN = (
    f"<header>{button('Login')}</header><main><div class=card><div>Login</div><form><input aria-label=Username>"
    f"<input aria-label=Password type=password></form>{button('Login', '1')}</div></main>"
)
COMPLAINING = (
    PICTURED.format(120).replace("did(`Sorting`)", "e.hidden = false")
    + "<div><label for=n>Title</label><input id=n oninput='did(value)'>"
    + "<p id=e class=error hidden>Title is required</div>"
)
PLAIN_MENU = (
    f"<div class=card><button onclick='m.hidden = false'>Actions</button>{button('Delete')}"
    f"<table><tr><th>Name<th>Actions<tr><td>Spam<td>None</table></div><div id=m hidden>{button('Create', '1')}</div>"
)
WORKED = [
    (SIGN_IN, "log in as ann with password x1", "1"),
    (COMPLAINING, "pick Sorting and type Towns into Title", "Towns"),
    (PLAIN_MENU, "choose Create from the Actions menu", "1"),
    (FOLDERS, "open the Drafts folder", "1"),
    (POLL.format("Which did best?"), "select Kale in the poll", "1"),
    (FILES_TO_GET, "click the download icon next to lease.txt", "lease.txt"),
    (button("Yes, sure", "1"), "点击“Yes, sure”确认", "1"),
    (RIPPLED, "tick Shuffle", "1"),
    (DRAWN_BOX, "tick the Old pilot row", "1"),
    (FADING_LABEL, "type lamp into Search", "lamp"),
    (READ_ONLY, "set Theme to Dark", "Dark"),
    (WRAPPED, "pick Dark in Theme", "Dark"),
    (PICTURED.format(120), "pick Sorting", "Sorting"),
    (FOLDED.format(SVG.format("Upload")), "go to Import", "1"),
    (f"<p>Tags: {link('News', '1')} {link('Work')}", "click the News tag", "1"),
    (
        f"<button onclick='d.showModal()'>Drop</button><dialog id=d><b class=danger>⚠️</b>{button('Yes', '1')}</dialog>",
        "click Drop and click Yes",
        "1",
    ),
    (TWO_LISTS, "pick Webshop for Product and Smoke for Type", "WebshopSmoke"),
    (TWO_LISTS, "pick Webshop for Product, Smoke for Type and Ann for Owner", "WebshopSmokeAnn"),
    (TWO_LISTS.replace("Smoke", "Smoke and mirrors"), "pick Smoke and mirrors for Type", "Smoke and mirrors"),
    (TAGS, "click the publish tag in the docs row", "docs"),
    (GROUP, "Under Builds open Schedulers", "1"),
    (button("Save", 1), "点击 Save 保存", "1"),
    (link("Download", 1), "wait for the Download link and click it", "1"),
    (TWO_FIELDS.replace("Column name", "开始日期"), "开始日期填 2031-05-06，Column type 选 DATE", "2031-05-06DATE"),
    (WIDE, "点击右上角的 Settings", "1"),
    (SEARCHES, "click the Search button under the form", "1"),
    (RENAMES, 'click Rename and replace the name with "Triage"', "Triage"),
    (TWO_FIELDS.replace("Column type", "Assigned To"), "把 Column name 改为 a，Assigned To 选择 DATE", "aDATE"),
    (ORDERS + f"</table>{button('Next', 1)}", "Below the table, click Next", "1"),
    (COLUMNS, 'drag the "Fix search" card from Backlog over to the Review column', "Review"),
    (ORDERS, "点击订单 5002 那一行的 View", "5002"),
    (EDITOR, 'set Notes to "Hi" and save with Ctrl+S', "Hi"),
    (EDITOR, "在 Notes 里输入“Hi”，然后按 Ctrl+S 发送", "Hi"),
    (TWO_FIELDS, "Column name 填 launched，Column type 选 DATE", "launchedDATE"),
    (ASKS, 'click Rename, enter "New" in the prompt and accept it', "New"),
    (ACTIONS, 'choose "Ban" from the Actions menu and accept the confirmation', "banned"),
    (ACTIONS, "click Actions, click Ban and answer Yes in the dialog", "banned"),
    (SORTING, "点击 Sort，在下拉菜单中选择 Size", "1"),
    (BOX.format("Send me the weekly digest"), "tick weekly digest", "1"),
    (BOX.format("Remember me for 30 days"), "tick Remember me", "1"),
    (BOX.format("启用每周摘要"), "勾选每周摘要", "1"),
    (THEME.replace("{}", "Light"), "turn on the Theme switch", "1"),
    (PICKER, "set Due to 15 September 2031 and click Save", "2031-09-15"),
    ("<label>Posts per page <input oninput=did(value)></label>", "Posts per page 改为 25", "25"),
    (
        "<div role=dialog><input type=date oninput=did(value)></div>",
        "In the dialog set the date to 2031-03-04",
        "2031-03-04",
    ),
    (BILLS, "click Add in the Aliases column of the Tram row", "2"),
    (ENTRIES, 'click Edit on the "Entered twice" line', "Entered twice"),
    (POSTS, 'click "Edit this post" on bob\'s post', "bob"),
    (TREE, "在“Sales”上点右键", "1"),
    (CELL, "click 7, change it to 45 and click Save", "45saved"),
    (HOVER_ROWS, "hover over Bob and click his Edit button", "Bob"),
    (
        f"<h4>Notes<button aria-label='Edit notes' onclick=did(1)>{SVG.format('Pen')}</button></h4>",
        "click the pencil icon next to Notes",
        "1",
    ),
    (LINES.format(0), "click Add line and type c into Name in the new row", "c"),
    (LINES.format(-1), "点击 Add line，在新增的一行的 Name 中输入“c”", "c"),
    (f"<div role=dialog><h2>Edit</h2>{CROSS}<input aria-label=Name></div>", "close the dialog", "1"),
    (SETTINGS, "choose Dark in the Theme dropdown, close the dialog", "Darkclosed"),
    (OVER_ITS_INPUT, "choose Dark for Theme", "Dark"),
    (OVER_ITS_INPUT.replace("Theme", "客户等级"), "客户等级选择“Dark”", "Dark"),
    (CAPTIONED, "choose Dark in the Theme dropdown", "Dark"),
    (f"<button onclick=did(1)>{SVG.format('Edit')}</button>", "click the pencil icon", "1"),
    (CARDS.format("rename recipe"), "click the rename icon on the Toast card", "Toast"),
    (link("Book Club <span class=badge>3</span>", "1") + link("Poetry"), "open the Book Club shelf", "1"),
    ("<a href=/s onclick='return did(1)'>2. tree-baseline</a>", "open the tree-baseline study", "1"),
    (TABLE, "点击 Name 列标题", "sorted"),
    (TABLE, "打开“Desk”", "Desk"),
    (TABLE, "double-click the Count cell in the row with Desk", "cell4"),
    (SUGGESTING.format("false"), 'type La into Find and click the suggestion "Lamp"', "suggested"),
    (IN_PLACE, 'click Gardening and replace the text with "Botany"', "Botany"),
    (HOVER_MENU, "open the Update menu and click Add file", "added"),
    (SIDEBAR, "open Bank in the sidebar", "Bank"),
    (STAGES, "click Go", "1"),
    (ASKS, "点击 Rename，在弹窗中输入“New”并点击 OK", "New"),
    (POP_UP, "click Connect and click Allow in the pop-up window", "1"),
]
STOPPED = [
    (POLL.format("Side dish"), "select Kale for the starter"),
    (PICTURED.format(20), "click Sorting"),
    (TWO_LISTS, "pick Webshop for Brand and Smoke for Type"),
    (PICKER.replace("value=2031-06-30", "onfocus='value = defaultValue = 2030'"), "set Due to May and click Save"),
    (link("bob"), "点击 bob 删除"),
    (BOX.format("Email alerts to my team"), "switch on Email alerts"),
    (BOX.format("Send email alerts to my team"), "tick email alerts"),
    (BOX.format("My team's email alerts"), "tick email alerts"),
    (BOX.format("Email alerts (team)"), "tick Email alerts"),
    (EMPTY_PICKER, "set Due to 15 September 2031 and click Save"),
    (BOX.format("Weekly digest for my team"), "switch on Weekly digest"),
    (BOX.format("Team weekly digest"), "tick weekly digest"),
    (BOX.format("团队每周摘要"), "勾选每周摘要"),
    (THEME.replace("{}", "Animations"), "turn on the Theme switch"),
    (PICKER, 'set Due to "next week" and click Save'),
    (LINES.replace("t.insertRow({})", "new Image()"), "click Add line, then type c into Name in the new row"),
    (f"<div role=dialog><h2>Edit</h2><input aria-label=Name>{CROSS}</div>", "close the dialog"),
    (CARDS.format("delete all"), "click the delete icon on the Toast card"),
    (SUGGESTING.format("true"), 'type La into Find and click the suggestion "Lamp"'),
    ("<button onclick='e.focus()'>New</button><input id=e oninput=did(0)>", 'click New and replace the text with "A"'),
    (button("Allow"), "click Allow in the new tab"),
]
KEEPS = (
    "<label>Notes <input id=n oninput='localStorage.{} = value'></label><script>n.value = localStorage.n ?? ''</script>"
)
CALENDAR = (
    "<form onsubmit='{}; return false'><label>Due <input id=d onclick='c.hidden = false'></label><button>Save</button>"
    "</form><div id=c hidden><p>May 2031</p>"
    + "".join(
        f"<a href=# onclick='d.value = `2031-05-{n:02}`; c.hidden = true; return false'>{n}</a> " for n in range(1, 32)
    )
    + "</div>"
)
PICKS_A_DAY = 'click Due, pick 15 May 2031 in the calendar, click Save, I should see "2031-05-15"'
LEAVING = (
    "<a href=/ onclick='sessionStorage.said = `Back`; {}'>Next</a><p><script>document.write(sessionStorage.said ?? '');"
    "addEventListener('beforeunload', () => fail())</script>"
)
CHECKED = [
    ("<p>Published</p>", 'The page should say "Published" with no error', "passed"),
    ("<p>Published</p><p class=error>Upload failed</p>", 'The page should say "Published" with no error', "failed"),
    (LEAVING.format(""), 'click Next, I should see "Back"', "passed"),
    (LEAVING.format("fail()"), 'click Next, I should see "Back"', "failed"),
    (CALENDAR.format("outerHTML = `Due on ` + d.value"), PICKS_A_DAY, "passed"),
    (CALENDAR.format("0"), PICKS_A_DAY, "unverified"),
    (KEEPS.format("n"), 'set Notes to "Hi", reload the page, I should see "Hi"', "passed"),
    (KEEPS.format("lost"), 'set Notes to "Hi", reload the page, I should see "Hi"', "failed"),
    (FILES, 'wait until "lease.pdf" shows up (it can take 20 seconds)', "passed"),
    (FILES, '"payslip.pdf" is listed under Documents', "passed"),
    (FILES, '"lease.pdf" is listed under Documents', "failed"),
    (BOARD, 'the "Done" column contains "Sand"', "passed"),
    (BOARD, 'the "Done" column contains "Paint"', "failed"),
]


@pytest.mark.parametrize(("html", "goal", "wanted"), WORKED, ids=[each[1] for each in WORKED])
async def test_it_is_worked(inner, html, goal, wanted):  # noqa: F811
    await assert_does(inner, html, goal, wanted)


@pytest.mark.parametrize(("html", "goal"), STOPPED, ids=[each[1] for each in STOPPED])
async def test_its_look_alike_is_not(inner, html, goal):  # noqa: F811
    await assert_stops(inner, html, goal)


@pytest.mark.parametrize(("html", "goal", "verdict"), CHECKED, ids=[each[1] for each in CHECKED])
async def test_its_check_gives_the_right_verdict(inner, html, goal, verdict):  # noqa: F811
    assert (await run_on(inner, html, goal))[0].verdict == verdict


async def test_a_plain_object_that_is_thrown_is_told_by_its_message(inner):  # noqa: F811
    html = "<button onclick='Promise.reject(new class Kt { name = `ApiError`; message = `No such page` })'>Go</button>"
    assert "ApiError: No such page" in (await run_on(inner, html, "click Go"))[0].advice


PICKER_AND_NAME = (
    "<label>Owner <input type=search role=combobox aria-expanded=false oninput=did(`owner`)></label>"
    "<label>Name <input type={} oninput=did(`name`)></label>"
)


@pytest.mark.parametrize("goal", ['type "x" into the search box', 'search for "x"', '在搜索框输入"x"'])
async def test_a_picker_is_not_the_search_box(inner, goal):  # noqa: F811
    await assert_stops(inner, PICKER_AND_NAME.format("text"), goal)
    await assert_does(inner, PICKER_AND_NAME.format("search"), goal, "name")


async def test_a_switch_may_say_that_it_toggles(inner):  # noqa: F811
    switch = "<button role=switch aria-checked=true aria-label='toggle active' "
    switch += "onclick='ariaChecked=false;did(`{0}`)'>·</button>"
    rows = "".join(f"<tr><td>{{0}}<td>{switch}".format(name) for name in ("db", "db-replica"))
    goal = "turn off Active in the row with db-replica"
    await assert_does(inner, f"<table><tr><th>Name<th>Active{rows}</table>", goal, "db-replica")


def unmarked_picker(label):
    return (
        f"<input aria-label='{label}' oninput='l.hidden = !`Storage`.includes(value)'>{button('Update', '!')}"
        "<ul id=l hidden><li onclick='l.hidden = true; did(`picked`)'>Storage</ul>"
    )


@pytest.mark.parametrize(("entry", "wanted"), [("Storage", "picked!"), ("Legacy", "!")])
async def test_a_choice_in_a_plain_field_takes_the_suggestion_that_comes(inner, entry, wanted):  # noqa: F811
    await assert_does(inner, unmarked_picker("Groups"), f'choose "{entry}" for Groups, click Update', wanted)


async def test_a_choice_that_a_field_only_searched_for_is_not_made(inner):  # noqa: F811
    await assert_stops(inner, unmarked_picker("Groups. Type to search"), 'choose "Legacy" for Groups, click Update')


async def test_a_fixed_menu_escapes_the_clipping_within_a_transformed_sidebar(inner):  # noqa: F811
    menu = "<ul style='position:fixed;left:200px;top:20px'><li><button onclick=did(`gui`)>GUI</button></ul>"
    html = f"<aside style='width:175px;transform:translateX(0)'><div style=overflow:hidden>Menu{menu}</div></aside>"
    await assert_does(inner, html, "click GUI", "gui")
