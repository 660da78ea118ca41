"""Trees, icon fonts, drawn scroll bars and the other parts of admin screens, each cut down. In Chromium."""

import pytest

from tests.daemon.targets.browser.harness import Reply, Site
from tests.fixtures.logging_pages import assert_does, assert_stops, button, inner, link, run_on  # noqa: F401

LIGATURE = "<span class=material-icons style=display:block>{}</span>"
ICON = "<a href=# aria-label={} onclick='return did(`{}`)'><i class='fa fa-{}' style=padding:8px></i></a>"
SCROLL_BAR = (
    "<div style=position:relative;height:200px><div style=overflow:hidden;height:0>{}"
    "<div style=position:absolute;inset:0>{}</div></div></div>"
)
TREE = "".join(
    f"<div class=node onclick=did(`selected`)><i class='node-toggle {state}' style=padding:8px "
    f"onclick='event.stopPropagation(); did(`{name}`)'></i><span>{name}</span></div>"
    for name, state in (("Servers", ""), ("Jobs", "open"))
)
NAMES = ("Home", "Offers", "Contact")
BY_COLUMNS = (
    "<div style=display:flex><ul style=margin:0>"
    + "".join(f"<li><a href=/{name} style=display:block;height:40px>{name}</a>" for name in NAMES)
    + "</ul><div style=margin-top:{}px>"
    + "".join(f"<div style=height:40px>{button('Remove', name)}</div>" for name in NAMES)
    + "</div></div>"
)
DROPDOWN = (
    "<nav><ul><li><a href=# data-toggle=dropdown onclick='m.hidden = false; ariaExpanded = true; return false'>{}</a>"
    "<ul id=m hidden style=position:absolute><li>{}<li>" + link("Other") + "</ul></ul></nav>"
)
FETCHED = (
    "<label>Tags</label><span role=combobox aria-expanded=false style=display:block;width:200px;height:20px "
    "onclick='ariaExpanded = true; p.hidden = false; q.focus()'></span><div id=p hidden><input id=q type=search "
    "oninput='u.innerHTML = `<li role=option onclick=did(textContent)>network<li role=option>netting`'>"
    "<ul id=u role=listbox><li role=alert>Please enter 1 or more characters</ul></div>"
)
TABBED = (
    "<label>Name <input oninput='e.hidden = false'></label><p id=e class=error hidden>Host must be given</p>"
    "<button role=tab aria-selected=false onclick='h.hidden = false; ariaSelected = true'>Connection</button>"
    "<label id=h hidden>Host <input oninput='e.hidden = true' onchange=did(value)></label>" + button("Save", "")
)
ASKS = (
    "<button onclick='d.hidden = false'>Remove server</button><div id=d role=dialog hidden>"
    f"<h2 onmousedown=did(`wrong`)>Remove server?</h2>{button('Cancel')}{button('Drop it', 'dropped')}</div>"
)
REVISIONS = "<table><tr><th>Name<th>Rev.<th>" + "".join(f"<tr><td>Guide<td>{n}<td>{button('Revert', n)}" for n in "21")
BLANK_ROW = "<tr><td><select onchange=did(`{}`)><option>Chair<option>Lamp</select><td><input>"
LINES = (
    f"<table id=t><tr><th>Product<th>Count{BLANK_ROW.format('wrong')}</table><template id=n>{BLANK_ROW.format('new')}"
    "</template><button onclick='t.tBodies[0].append(n.content)'>Another</button>"
)
SORTS = (
    "<table><thead><tr><th><input type=checkbox onclick=did(`all`)><th onclick='did(`+`); {}'>Price<th>Name"
    "<tbody id=t><tr><td><td>20<td>Lamp<tr><td><td>5<td>Mug</table>"
)
TURNS = SORTS.format("t.append(t.rows[0])")
EXPORTS = f"<button onclick='m.hidden = false'>Export</button><div id=m hidden>{link('JSON')}{link('CSV', 'csv')}</div>"
PASSWORDS = (
    "<label>Password <input type=password></label><label>Check <input type=password oninput=did(value.length)></label>"
)
DRAWN = "<div style=cursor:pointer onclick=did(`{}`)><svg width=24 height=24>{}</svg></div>"
DOTS, BARS = "<circle cx={0} cy=9 r=1 />", "<line x1=3 x2=21 y1={0} y2={0} />"
SHAPES = "".join(
    DRAWN.format(name, "".join(map(it.format, (5, 12, 19)))) for name, it in (("dots", DOTS), ("bars", BARS))
)
BEFORE_ITS_SELECT = (
    "<label for=s>Supplier</label><div><a href=# onclick='p.hidden = false; return false'>Lumen</a></div>"
    "<select id=s hidden><option>Lumen<option>Baltic</select><div id=p hidden><input aria-label=Supplier type=search>"
    "<ul role=listbox><li role=option onclick=did(`Baltic`)>Baltic</ul></div>"
)
AMONG_TAGS = (
    "<div><ul><li><input aria-label=Tags oninput='p.innerHTML = `<li role=option onclick=did(textContent)>` + value'>"
    "</ul></div><select multiple hidden></select><ul id=p role=listbox></ul>"
)
PRICES = (
    f"<table><tr><th>Name<th>{link('Price', 'sorted')}<th>Stock"
    f"<tr><td>Lamp<td>{link('34', 'price')}<td>{link('7')}</table>"
)
BESIDE = "<select><option>equals<option>more</select><input oninput=did(value)><br><br><input aria-label=Search>"
ROWS = "<table>" + "".join(
    f"<tr style=cursor:move onmousedown='did(event.target.localName)'><td><a href=/{name}>{name}</a><td>Today"
    for name in ("Sand", "Paint")
)
TABS = (
    "<ul><li class=active><a href=# data-toggle=tab>General</a><li><a href=# data-toggle=tab "
    "onclick='s.hidden = false; parentElement.className = `active`'>Sharing</a></ul>"
    "<div id=s hidden><p class=alert-danger>{}</p>"
    "<label><input type=checkbox onclick=did(`ticked`)>Laptop</label></div>"
)
PACKAGES = "<ul>" + "".join(
    f"<li><span style=cursor:pointer onmouseover=0>{name}</span> {button('Edit', name)}" for name in ("Photos", "Talks")
)
MENU = f"<a href=# aria-expanded=false onclick='m.hidden = false'>Actions</a><p id=m hidden>{link('Settings', 'set')}"
CALENDAR = (
    "<label>Due <input onfocus='c.hidden = false' style=display:block></label>"
    "<div id=c hidden style=position:absolute;width:300px;height:200px;background:white>May</div>"
    "<label><input type=checkbox onclick=did(`ticked`)>Featured</label>"
    "<script>addEventListener('mousedown', ({ target }) => { c.hidden ||= target === document.body })</script>"
)
HEADS = (
    "<table><tr>"
    + "".join(
        f"<th>{name} <button aria-label=filter onclick=did(`{name}`) style=padding:8px></button>"
        for name in ("Kind", "Status")
    )
    + "<tr><td>Post<td>Draft</table>"
)
STAYS_OPEN = (
    "<input aria-label=Tags role=combobox aria-expanded=false readonly onclick='ariaExpanded = true; p.hidden = false'>"
    "<div id=p hidden><div onclick=did(`a`)>react</div><div onclick=did(`b`)>design</div></div>"
)
IMPORTS = (
    "<button onclick='n.hidden = false'>Import</button><div id=n hidden role=alert>"
    "<div role=progressbar aria-valuenow=100>100%</div>{}</div>" + button("Next", "next")
)
IN_PLACE = (
    "<label>Text length <input id=text_length></label>"
    "<p onclick='innerHTML = `<input value=Lamp oninput=did(value)>`; firstChild.focus(); onclick = null'>Lamp</p>"
)
TEXTS = (
    "<label>Note <textarea id=n>old</textarea></label><label>Title <input id=t value=Hello></label>"
    "<div id=c contenteditable aria-label=Body><p><b>bold</b></p></div>"
    "<button onclick='did([n.value.replace(`\\n`, `/`), t.value, c.innerHTML].join())'>Save</button>"
)
BY_ROWS = "<form>" + "".join(
    "<table><tr><th>Column<th>Type<th>Value<tr><td>id<td>int<td><input><tr><td>city<td>text"
    f"<td><input oninput=did({n})></table>"
    for n in "12"
)
COMMENTS = "<h1>Comments</h1><table><tr><th>Author<th>Text<th>" + "".join(
    f"<tr><td>{name}<td>Well done<td>{button('Approve', name)}" for name in ("Ann", "Maria")
)
A_TABLE_EACH = (
    "<div id=g><table><thead><tr><td>#<td>Name</table><div id=b>"
    + "".join(f"<div class=line><table><tr><td>{n}<td>{name}</table></div>" for n, name in enumerate(NAMES, 1))
    + "</div></div><script>b.onmouseover = () => {}; b.parentElement.addEventListener('click', e =>"
    " did(e.target.parentElement.cells[1].textContent))</script>"
)
WINDOW = f"<div class=window-header style=cursor:move><span>Login</span></div>{button('Login', 'in')}"
MARKS_THE_POINTED = (
    "<div id=l><dl><dt>Network</dl><dl><dt>Proxy</dl><dl><dt>Cache</dl></div><script>"
    "l.addEventListener('click', e => did(e.target.textContent));"
    "l.addEventListener('mouseover', e => e.target.closest('dl')?.classList.add('list-over'))</script>"
)
POOLS = "".join(f"<div class=card><p>{name} (4 Slots)</p>{button('Edit', name)}</div>" for name in ("main", "etl"))

EMOJI = "<a href=# title='{1}' onclick='return did(`{3}`)'><img src=/{2}.svg alt={0} width=20 height=20></a>"
CARDS = "<style>article ul{visibility:hidden} article:hover ul{visibility:visible}</style>" + "".join(
    f"<article><h3>{name}</h3><p>3 items</p><ul><li>{EMOJI.format('🔗', 'Share', 'share', 'wrong')}"
    f"<li>{EMOJI.format('✏️', 'Edit', 'edit', name)}</ul></article>"
    for name in ("Work", "Family")
)
ASKS_AT_ONCE = (
    "<button onclick='f.hidden = false; this.hidden = true'>New share</button><div id=f hidden>"
    "<label>User <input oninput='e.hidden = true; did(value)'></label>"
    "<label>Path <input value=a></label><p id=e class=error role=alert>{}</div>"
)
LINES_OF_FIELDS = "<form><h2>Chapters</h2><div class=module><div>Heading</div>{}</div></form>".format(
    "".join(
        f"<div class=line><input type=text value={name}><ul><li><a href=# title=Remove style=padding:8px "
        f"onclick='return did(`{name}`)'></a></ul></div>"
        for name in ("Source", "Rapids", "Delta")
    )
)
ROLES = "".join(
    f"<fieldset><legend>{legend}</legend>"
    + "".join(f"<label><input type=checkbox onclick=did(`{name}`)>{name}</label>" for name in names)
    + "</fieldset>"
    for legend, names in (("People", ("Owen", "Pia")), ("Roles", ("Manager", "Reporter")))
)
LIMITS = "<fieldset><legend>Edit</legend>{}</fieldset>".format(
    "".join(f"<select onchange=did(`{now}`)><option>{now}<option>Admins</select>" for now in ("Nobody", "Everyone"))
)
ROW_MENU = (
    "<a href=#>Priority</a><table onclick=0 oncontextmenu='m.hidden = event.target.localName == `a`; return false'>"
    "<tr><th>#<th>Status<th>Subject"
    + "".join(
        f"<tr onclick=0><td><a href=/{number}>{number}</a><td>New<td><a href=/{number}>{name}</a>"
        for number, name in ((3, "Tides"), (4, "Berths"))
    )
    + f"</table><div id=m class=context-menu hidden style=position:absolute><ul><li>{link('Priority', 'it')}</ul></div>"
)
TYPES = "<label>Type <select onchange=did(value)><option>Calendar<option>Address book</select></label>"
PEOPLE_TO_TICK = "<table><tr><th><th>Name{}</table>".format(
    "".join(f"<tr><td><input type=checkbox onclick=did(`{name}`)><td>{name}" for name in ("Ann", "Bob", "Cy"))
)

WORKED = [
    (f"<div role=menu>{link('Create')}</div>{ICON.format('Add', 'it', 'plus')}", "click the plus icon", "it"),
    (ICON.format("Config", "it", "bars"), "open the hamburger menu", "it"),
    ("<button title=Options onclick=did(`it`)>⚙</button>", "click the gear icon", "it"),
    (button("13ms") + ICON.format("Files", "it", "folder"), "click the first icon", "it"),
    (
        "<p>All 5 sites</p><select onchange=did(value)><option>Choose an action<option>Copy</select>",
        'pick Copy from "Choose an action"',
        "Copy",
    ),
    (
        f"<a href=# class=tab onclick='return did(`it`)'>SQL</a><table><tr><td>orders<td>{link('SQL')}</table>",
        "open the SQL tab",
        "it",
    ),
    (
        "<table><tr><td>name<td>TEXT<td><input oninput=did(`wrong`)><tr><td>city<td>TEXT<td><input oninput=did(value)>",
        'change city to "York"',
        "York",
    ),
    (PEOPLE_TO_TICK, "tick the first two rows", "AnnBob"),
    (PEOPLE_TO_TICK, "select the last 2 rows", "BobCy"),
    (PEOPLE_TO_TICK, "勾选前两行", "AnnBob"),
    (CARDS, "hover over the Family card and click its Edit icon", "Family"),
    (EMOJI.format("➕", "Create a calendar", "x1", "new"), "click the green + button", "new"),
    (EMOJI.format("⬆️", "Upload a calendar", "upload", "up"), "click the upload button", "up"),
    (ASKS_AT_ONCE.format("User is empty"), "click New share, enter bob as User", "bob"),
    ("<p>Type DELETE below<p><input oninput=did(value)>", "type DELETE in the confirmation box", "DELETE"),
    (LINES_OF_FIELDS, "click Remove in the Rapids row", "Rapids"),
    (ROLES, "tick Owen and the Reporter role", "OwenReporter"),
    (LIMITS, 'in the Edit section, change the dropdown from "Everyone" to "Admins"', "Everyone"),
    (ROW_MENU, 'right-click the row with "Tides", click Priority in the menu', "it"),
    (f"{TYPES}<label>Title <input oninput=did(`wrong`)></label>", "Type 选择 Address book", "Address book"),
    (TYPES + button("选择", "it"), "Click 选择 button", "it"),
    (A_TABLE_EACH, "click Contact", "Contact"),
    (WINDOW, "click Login", "in"),
    (f"{button('Login')}<div class=ui-window style=position:absolute>{WINDOW}</div>", "click Login in the popup", "in"),
    (MARKS_THE_POINTED, "click Proxy", "Proxy"),
    (POOLS, "click Edit on the etl card", "etl"),
    *(
        (TEXTS, f"{goal}, click Save", wanted)
        for goal, wanted in (
            ('append " more" to Note', "old more,Hello,<p><b>bold</b></p>"),
            ('prepend "Re: " to Title', "old,Re: Hello,<p><b>bold</b></p>"),
            ('add "er" to the end of Body', "old,Hello,<p><b>bolder</b></p>"),
            ('type "a" into Note, press Enter, type "b"', "a/b,Hello,<p><b>bold</b></p>"),
            ('click Title, press End, type "!"', "old,Hello!,<p><b>bold</b></p>"),
            ('click Title, press Ctrl+A, type "Bye"', "old,Bye,<p><b>bold</b></p>"),
            ('select all the text in Note, type "new"', "new,Hello,<p><b>bold</b></p>"),
            ("在 Note 末尾输入“好”", "old好,Hello,<p><b>bold</b></p>"),
        )
    ),
    (TEXTS + link("Home", "home"), "click Title, press Home", "home"),
    (BY_ROWS, "in the second form type Lyon into the city field", "2"),
    (BY_ROWS, "type Lyon into city in the first table", "1"),
    (COMMENTS, "点击 Maria 的评论的 Approve", "Maria"),
    (f"<div style=width:200px>{link('shop', 'left')}</div>", "click shop in the left tree", "left"),
    (IN_PLACE, 'Ctrl-click Lamp, replace its text with "Mug"', "Mug"),
    (ICON.format("Search", "found", "search"), "click the magnifier button", "found"),
    (CALENDAR, "set Due to 2031-05-01 and tick Featured", "ticked"),
    (HEADS, "click the filter icon on the Status column", "Status"),
    (STAYS_OPEN, "select react and design in Tags", "ab"),
    (IMPORTS.format("Importing: 2/2"), "click Import and click Next", "next"),
    (PRICES, 'click the "34" cell', "price"),
    ("<select onchange=did(value)><option>Status<option>Lost</select>", 'in the Status filter choose "Lost"', "Lost"),
    ("<textarea oninput=did(value)></textarea>", 'type "SELECT 1" into the query box', "SELECT 1"),
    (
        "<input aria-label=Title><div role=dialog><input aria-label=Title oninput=did(value)></div>",
        'change Title to "Other" in the drawer',
        "Other",
    ),
    (TABS.format("To reset the login, run the setup"), "on the Sharing tab tick Laptop", "ticked"),
    (PACKAGES, "hover over Talks and click its Edit button", "Talks"),
    (PACKAGES, "hover over Talks and click Edit", "Talks"),
    (PACKAGES, "鼠标悬停在 Talks 上，点击该行的 Edit", "Talks"),
    (MENU, "reopen Actions > Settings", "set"),
    ("<h1>Folders</h1><button aria-expanded=false onclick=did(1)>Archive</button>", "open the Archive folder", "1"),
    (SHAPES, "click the three dots", "dots"),
    (SHAPES, "click the hamburger icon", "bars"),
    (
        "<style>button::before { content: attr(label) }</style><button label=Confirm onclick=did(1)></button>",
        "click Confirm",
        "1",
    ),
    (f"{button('2')}<div class=app_Pagination>{button('2', 'page')}</div>", "click 2 in the pagination", "page"),
    (BEFORE_ITS_SELECT, "change Supplier to Baltic", "Baltic"),
    (AMONG_TAGS, "select eco and new in Tags", "econew"),
    (
        AMONG_TAGS + BEFORE_ITS_SELECT.replace("p.", "q.").replace("id=p", "id=q"),
        "choose eco for Tags and select Baltic from the Supplier dropdown",
        "ecoBaltic",
    ),
    (PRICES, "click the price 34 in the row with Lamp", "price"),
    (PRICES, "点击 Price 列的表头", "sorted"),
    (BESIDE, 'click the "equals" dropdown and type 200 in the box next to it', "200"),
    (link("Renew it⁺", "renew"), "click Renew it", "renew"),
    (ROWS, "drag Paint above Sand", "td"),
    (TURNS, "sort by Price descending", "++"),
    (TURNS, "sort the table by Price from low to high", "+"),
    (TURNS, "按 Price 降序排序", "++"),
    (TURNS + link("Price descending", "link"), "sort by Price descending", "link"),
    (TURNS, "tick the header checkbox", "all"),
    (EXPORTS, "export the list as CSV", "csv"),
    (EXPORTS + link("Download as CSV file", "one"), "download it as CSV", "one"),
    (link("导出为 CSV", "csv") + link("导出为 PDF"), "导出 CSV", "csv"),
    (PASSWORDS, 'set Password to "x1-long" and type the same in Check', "7"),
    ("<label>Count <input value=1 onchange=did(value)></label>", "increase Count to 3, tab out of the field", "3"),
    (link(LIGATURE.format("add") + "<div>Add a line</div>", "added"), "click Add a line", "added"),
    (button(LIGATURE.format("more_vert"), "more") + button("Save"), "click the three dots icon", "more"),
    (ICON.format("View", "viewed", "eye") + ICON.format("Edit", "wrong", "pen"), "click the eye icon", "viewed"),
    (ICON.format("Record", "added", "plus"), "click the + button", "added"),
    (SCROLL_BAR.format("", link("Orders", "orders")), "open Orders", "orders"),
    (TREE, "expand Servers and then Jobs", "Servers"),
    (TREE, "展开 Servers", "Servers"),
    (TREE, "click Servers", "selected"),
    (BY_COLUMNS.format(0), "click Remove in the Offers row", "Offers"),
    (DROPDOWN.format("Security", link("Users", "users")), "under Security click Users", "users"),
    (DROPDOWN.format("Contacts", link("List Contacts", "all")), "from the Contacts menu choose List Contacts", "all"),
    (
        DROPDOWN.format("Columns", link("Name", "name")) + "<br><br><br><label><input type=checkbox>Name</label>",
        "click Columns and choose Name",
        "name",
    ),
    (FETCHED, "type net into Tags and pick network from the suggestions", "network"),
    (FETCHED, "choose network for Tags", "network"),
    (TABBED, "set Name to Ada, click Connection, set Host to db and click Save", "db"),
    (ASKS, "click Remove server and confirm", "dropped"),
    (REVISIONS, "click Revert in the row where Rev. is 1", "1"),
    (LINES, "click Another. In the new row, select Lamp for Product", "new"),
    (link("Hours", "+"), "click Hours, then click it again", "++"),
    (button("Database...", "a") + button("Save", "b"), "click Database... Click Save", "ab"),
    ("<select onchange=did(value)><option>Starts<option>Has</select>", 'change "Starts" to "Has"', "Has"),
    (
        button("Create") + f"<div class=app-modal style=position:fixed;top:99px>{button('Create', 'made')}</div>",
        "click Create in the dialog",
        "made",
    ),
    (
        "<div contenteditable onblur=did(innerText)><p>Since 1999</div>" + button("Done", ""),
        'click the text "Since 1999", replace it with "Since 2004" and click Done',
        "Since 2004",
    ),
]
STOPPED = [
    (PEOPLE_TO_TICK, "tick the first five rows"),
    (PEOPLE_TO_TICK, "tick the first two users"),
    (PEOPLE_TO_TICK, "select Last 2 days"),
    (PEOPLE_TO_TICK * 2, "tick the top two rows"),
    (PEOPLE_TO_TICK, 'the first two rows show "Ann"'),
    (EMOJI.format("⬆️", "Upload all drafts", "upload", "wrong"), "click the upload button"),
    (EMOJI.format("❌", "Delete the account", "delete", "wrong"), "click the delete button"),
    (ASKS_AT_ONCE.format("Could not load, as the list is empty"), "click New share, enter bob as User"),
    ("<input oninput=did(value)><input oninput=did(value)>", "type DELETE in the confirmation box"),
    (ROLES, "tick the Owen role"),
    (BY_ROWS, "type Lyon into the city field"),
    (BY_ROWS, "type Lyon into city in the third table"),
    (COMMENTS, "点击 Maria 的订单的 Approve"),
    ("<label>Code <input maxlength=2 value=AB></label>" + button("Save"), 'append "C" to Code, click Save'),
    (IMPORTS.format("The import failed"), "click Import and click Next"),
    (TABS.format("The devices could not be loaded"), "on the Sharing tab tick Laptop"),
    (PRICES, "click the price 7 in the row with Lamp"),
    (EXPORTS, "export the list as PDF"),
    (link("Import CSV"), "export it as CSV"),
    (SORTS.format("document.title = `-`"), "sort by Price ascending"),
    (ICON.format("Archive", "wrong", "trash"), "click the Delete button"),
    (SCROLL_BAR.format(link("Orders"), link("Help")), "open Orders"),
    (BY_COLUMNS.format(100), "click Remove in the Contact row"),
    ("<table><tr><th><input type=checkbox onclick=did(`wrong`)><th>Name<tr><td><td>Ann</table>", "tick Name"),
]
SORTED = "<nav><a href=/>Home</a></nav><table><tr><th>Name<th>Size<tr><td>{}<td>1<tr><td>{}<td>2</table>"
SIGNS_OUT = (
    "<button id=a onclick='sessionStorage.in = 1; location.reload()'>Log in</button>"
    "<button id=b onclick='{}; outerHTML = `Bye`; history.pushState(0, 0, `/bye`)'>Logout ann</button>"
    "<script>(sessionStorage.in ? a : b).remove()</script>"
)
OUT = 'click Log in, click "Logout ann", go to /, there should be a "Log in" button'
UNFOLDS = (
    "<progress></progress><h1>Files</h1><button onclick='u.hidden = false'>Manuals</button>"
    "<ul id=u hidden><li>a.zip<li id=b>b.zip <button onclick='{}'>Delete</button></ul>"
)
GONE = 'click Manuals, click Delete, check that "b.zip" is gone'
CHECKED = [
    (UNFOLDS.format("b.remove()"), GONE, "passed"),
    (UNFOLDS.format("0"), GONE, "failed"),
    (SORTED.format("Scratch", "Home"), 'I should see "Size" and "Scratch" comes before "Home"', "passed"),
    (SORTED.format("Home", "Scratch"), 'I should see "Size" and "Scratch" comes before "Home"', "failed"),
    ("<ul role=tree><li role=treeitem>Preprod</ul>", 'the tree should show "Preprod"', "passed"),
    ("<p>Preprod<ul role=tree><li role=treeitem>Staging</ul>", 'the tree should show "Preprod"', "failed"),
    (LIGATURE.format("done"), 'I should see "done"', "failed"),
    (SIGNS_OUT.format("sessionStorage.clear()"), OUT, "passed"),
    (SIGNS_OUT.format("0"), OUT, "failed"),
]


@pytest.mark.parametrize(("html", "goal", "wanted"), WORKED, ids=[each[1] for each in WORKED])
async def test_it_is_worked(inner, html, goal, wanted):  # noqa: F811
    await assert_does(inner, html, goal, wanted)


@pytest.mark.parametrize(("html", "goal"), STOPPED, ids=[each[1] for each in STOPPED])
async def test_its_look_alike_is_not(inner, html, goal):  # noqa: F811
    await assert_stops(inner, html, goal)


@pytest.mark.parametrize(("html", "goal", "verdict"), CHECKED, ids=[each[1] for each in CHECKED])
async def test_its_check_gives_the_right_verdict(inner, html, goal, verdict):  # noqa: F811
    run = (await run_on(inner, html, goal))[0]
    assert run.verdict == verdict, run.advice


HOLDS_BACK = """<button onclick="t.textContent = 'Lisbon'; n.hidden = false; setTimeout(end, 3500)">Save</button>
<p id=t><div id=n role=status hidden>Updated <button>Undo</button></div><script>
const scheduler = new MessageChannel(), end = () => { n.hidden = true; scheduler.port2.postMessage(0) };
scheduler.port1.onmessage = () => fetch("/save", { method: "POST" });
</script>"""


@pytest.mark.parametrize(("status", "verdict"), [(200, "passed"), (422, "failed"), (500, "failed")])
async def test_a_write_that_is_held_back_for_undo_is_waited_for(inner, status, verdict):  # noqa: F811
    saved = []
    with Site() as site:
        site.pages = {"/": HOLDS_BACK, "/save": lambda request: saved.append(1) or Reply(status=status)}
        run = await inner.client.run(site.url, 'click Save, I should see "Lisbon"')
    assert (run.verdict, saved) == (verdict, [1]), run.advice


async def test_a_place_that_is_a_page_of_the_navigation_is_gone_to(inner):  # noqa: F811
    with Site() as site:
        site.pages = {"/": "<nav><a href=/files>Files</a></nav>", "/files": "<h1>Files</h1><a href=/s>Scan</a>"}
        site.pages["/s"] = "<p>Scanned"
        run = await inner.client.run(site.url, 'in Files, click Scan. I should see "Scanned"')
    assert run.verdict == "passed", run.advice


async def test_a_message_that_passes_while_the_next_page_settles_is_seen(inner):  # noqa: F811
    with Site() as site:
        site.pages = {"/": "<form action=/next method=post><button>Save</button></form>", "/slow": Reply(seconds=3)}
        site.pages["/next"] = """<a href=/>Home</a><p id=m role=status>Saved</p>
        <script>fetch("/slow"); setTimeout(() => m.remove(), 1500)</script>"""
        run = await inner.client.run(site.url, 'click Save, I should see "Saved"')
    assert run.verdict == "passed", run.advice


@pytest.mark.parametrize(("is_stored", "verdict"), [(True, "passed"), (False, "failed")])
async def test_a_preview_does_not_spoil_a_check_of_the_page_that_is_come_back_to(inner, is_stored, verdict):  # noqa: F811
    days = [99]

    def save(request):
        days.extend([25] * is_stored)
        return Reply(status=303, headers={"Location": "/"})

    with Site() as site:
        site.pages = {"/": lambda _: f"<h1>Leave</h1><p>{days[-1]} days</p><a href=/undo>Undo</a>", "/save": save}
        site.pages["/undo"] = "<h1>Preview</h1><p>25 days<form method=post action=/save><button>Save</button></form>"
        run = await inner.client.run(site.url, 'click Undo, click Save. I should see "25 days"')
    assert run.verdict == verdict, run.advice


async def test_a_refused_read_is_no_refused_step(inner):  # noqa: F811
    html = """<p id=p>Family</p><a href=/>Home</a>
    <button onclick="p.textContent = 'Sign in'; fetch('/mine', { method: 'PROPFIND' })">Log out</button>"""
    with Site() as site:  # it answers a method that it lacks with 501
        site.pages["/"] = html
        run = await inner.client.run(site.url, 'click Log out. I should see "Sign in"')
    assert run.verdict == "passed", run.advice


async def test_a_token_in_the_address_reaches_the_app_and_no_event(inner):  # noqa: F811
    with Site() as site:
        site.pages["/?file=a&access_token=Plum-42"] = "<button onclick=\"this.after('Opened')\">Open</button>"
        run = await inner.client.run(f"{site.url}/?file=a&access_token=Plum-42", 'click Open, I should see "Opened"')
    told = str([each async for each in inner.client.raw_events(run=run.run)])
    assert run.verdict == "passed", run.advice
    assert "file=a&access_token=…" in told
    assert "Plum" not in told
