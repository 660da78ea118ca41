"""Pages whose markup says less than a person sees, each with near misses at which jevd must stop. In Chromium."""

import pytest

from tests.fixtures.logging_pages import assert_does, assert_stops, button, inner, link  # noqa: F401


def asking(header):
    return (
        "<button onclick=d.showModal()>Remove</button>"
        f"<dialog id=d><div class='head bg-danger'>{header}</div>{button('Go on', 'on')}</dialog>"
    )


def closing(how):
    """The entry is chosen on the release, and the pointer's leaving restyles the list."""
    return (
        "<button id=b role=combobox aria-label=Size onclick='l.hidden = false'>Small</button>"
        "<div role=listbox id=l hidden onmouseout='this.className = `left`'><p role=option>Small</p>"
        f"<p role=option onmouseover='this.id = `e1`' {how}>Large</p></div>"
        f"<form>{button('Save', '${b.textContent}')}</form>"
    )


def amount(field):
    return (
        f"<label>Price</label><div><select id=s><option>EUR<option>USD</select>{field}</div>"
        f"{button('Save', '${s.value} ${n.value}')}"
    )


def editor(field):
    return (
        f"<label for=t>Notes</label>{field}<div><div role=menubar><button role=menuitem>File</button></div>"
        "<div><iframe id=f title='Rich text' srcdoc='<body contenteditable><p><br>'></iframe></div></div>"
        + button("Save", "${f.contentDocument.body.textContent}")
    )


HEADINGS = (
    f"<h2>Rooms <span>[{link('edit', 'rooms')}]</span></h2><p>Two"
    f"<h2>Desks <span>[{link('edit', 'desks')}]</span></h2><p>Nine"
    f"<h2>Keys</h2>{button('Order', 'keys')}<h2>Lamps</h2><p>Four</p>{button('Order')}"
    f"<h2>Notes by {link('Ann')}</h2><p>None</p>{button('Print')}"
)
PAGE_OR_BUTTON = f"<nav>{link('Delete')}</nav><form>{button('Delete page', 'deleted')}</form>"
TOOLS = f"<span>{link('mail')} {link('call')}</span>"
HISTORY = (
    f"<ul><li>{link('09:10')} <span>{link('Ann')} {TOOLS}</span> {link('revert', 'ann')}"
    f"<li>{link('09:20')} <span>{link('Bob')} {link('Baker')} {TOOLS}</span> {link('revert')}</ul>"
)
CLIPS = "b.textContent = `Large`; l.style = `position:absolute;width:1px;height:1px;overflow:hidden`"
TAGS = (
    "<label for=t>Tags</label><div style=position:relative>"
    "<select id=t multiple style='position:absolute;width:.5px;height:100%;padding:0;border:0'><option>Red</select>"
    "<button role=combobox onclick='l.hidden = false'>Nothing selected</button>"
    "<div role=listbox id=l hidden><p role=option onclick='did(`red`)'>Red</div></div>"
)
MENU = (
    f"<p>{link('Drafts')} {link('Spam')}</p>"
    "<button aria-expanded=false onclick='m.hidden = false; this.ariaExpanded = true'>Move to</button>"
    f"<ul id=m hidden style=position:absolute><li>{link('Drafts', 'moved')}<li>{link('Later')}</ul>"
)
CARDS = (
    f"<div class=card><div class=card-header>Members {button('Invite', 'invite')}</div>"
    f"<div><ul><li>Ann<li>Bob</ul>{button('Add', 'member')}</div></div>"
    f"<section><b>Guests</b><ul><li>Cy<li>Di</ul><p>{button('Add', 'guest')}</section>"
    f"<p><b>Rooms</b> are let by the day</p><p>{button('Add')} {button('Leave')}"
)
TABLES = (
    f"<h2>Open bills</h2><table><tr><th>Item<th><tr><td>Gas<td>{button('Edit', 'gas')}</table>"
    f"<h2>Payments</h2><table><tr><th>Item<th><tr><td>Rent<td>{button('Edit')} {button('Refund')}</table>"
)
FORMS = (
    f"<form><input aria-label=Email>{button('Subscribe')}</form>"
    f"<form><input aria-label=Email oninput='did(value)'>{button('Log in')}</form>"
)
RED_BUTTON = (
    "<button onclick='x.hidden = false'>More</button>"
    "<div id=x hidden class='btn btn-danger' onclick='did(`wiped`)'>Wipe it all</div>"
)

POSTS = (
    "onpointerdown='return false' "
    "onpointerup='l.remove(); onmessage = () => b.textContent = `Large`; postMessage(0, `*`)'"
)
HELPED = (
    "<button onclick='f.hidden = false'>New</button><form id=f hidden><div class='{}'><label>Name <input></label>"
    "<p class=form-help style=color:brown>It may be left out.</p></div>" + button("Save", "saved") + "</form>"
)
MODAL = (
    f"{link('Yes')}<div id=modal-overlay style='position:fixed;inset:0;background:#0008'>"
    f"<div style='background:#fff;margin:50px'>Remove it? {button('Yes', 'yes')}</div></div>"
)
TICKETS = (
    "<button onclick='t.hidden = false'>List</button><div id=t hidden class=empty-footer><table><thead><tr>"
    f"<th>Ticket<th></thead><tr class=danger><td>4. Lamp flickers<td>{button('Close', '4')}"
    f"<tr><td>5. Desk wobbles <span class='badge bg-danger'>Very late</span><td>{button('Close', '5')}</table></div>"
)
BOARD = (
    "<table><tr><th>To do<th>Doing<th>Done<tr style=height:99px><td>"
    "<p style=cursor:grab onmousedown='return false'>Paint</p>"
    + "".join(
        f"<td valign=top><div style=width:200px;height:30px onmouseup='did(`{each}`)'></div>"
        for each in ("doing", "done")
    )
    + "</table>"
)

WORKED = [
    (HELPED.format("row"), "click New and click Save", "saved"),
    (MODAL, "click Yes in the dialog", "yes"),
    (TICKETS, 'click List, verify that the table has 2 rows, click Close in the row with "Lamp flickers"', "4"),
    (TICKETS, "click List, verify that no error is shown, click Close in the second row", "5"),
    (BOARD, 'drag Paint to the "Done" column', "done"),
    (f"<h1>Sign in</h1><form><input type=password>{button('Sign in')}</form>", "open the login page", ""),
    (HEADINGS, "click edit next to the Rooms heading", "rooms"),
    (HEADINGS, "click edit in the Desks section", "desks"),
    (HEADINGS, "click Order next to the Keys heading", "keys"),
    (PAGE_OR_BUTTON, "click Delete page", "deleted"),
    (HISTORY, "click revert in the row with Ann", "ann"),
    (closing(f"onmouseup='{CLIPS}'"), "choose Large for Size and click Save", "Large"),
    (closing(POSTS), "select Large for Size and click Save", "Large"),
    (amount("<input id=n>"), "set Price to 40 and click Save", "EUR 40"),
    (amount("<input id=n value=7>"), "set Price to USD and click Save", "USD 7"),
    (editor("<textarea id=t hidden></textarea>"), "type Hello into Notes and click Save", "Hello"),
    (asking("Are you sure?"), "click Remove and click Go on", "on"),
    (RED_BUTTON, "click More and click Wipe it all", "wiped"),
    (TAGS, "choose Red for Tags", "red"),
    (MENU, "click Move to and choose Drafts from the menu", "moved"),
    (CARDS, "click Add in the Members card", "member"),
    (CARDS, "click Invite in the Members card", "invite"),
    (CARDS, "click Add in the Guests section", "guest"),
    (TABLES, "click Edit in the bills table", "gas"),
    (FORMS, 'type "ada" into Email in the login form', "ada"),
]
STOPPED = [
    (HELPED.format("row has-error"), "click New and click Save"),
    (TICKETS, 'click List and click Close in the row with "flickers"'),
    (HEADINGS, "click Order next to the Lamps heading"),
    (HEADINGS, "click Print in the Notes section"),
    (PAGE_OR_BUTTON, "open Delete page"),
    (HISTORY, "click revert in the row with Bob"),
    (closing("onmousedown='this.textContent = `Huge`'"), "choose Large for Size and click Save"),
    (amount("<input id=n placeholder=Note>"), "set Price to 40 and click Save"),
    (amount("<br><input id=n>"), "set Price to 40 and click Save"),
    (amount("<input id=n>"), "choose GBP for Price and click Save"),
    (editor("<input id=t disabled>"), "type Hello into Notes and click Save"),
    (asking("The room is in use"), "click Remove and click Go on"),
    (asking("Could not remove it. Go on?"), "click Remove and click Go on"),
    (MENU, "click Move to and choose Spam from the menu"),
    (CARDS, "click Leave in the Guests section"),
    (CARDS, "click Add in the Rooms section"),
    (TABLES, "click Refund in the bills table"),
    (FORMS, 'type "ada" into Email in the payment form'),
]


@pytest.mark.parametrize(("html", "goal", "wanted"), WORKED, ids=[each[1] for each in WORKED])
async def test_what_a_person_would_mean_is_done(inner, html, goal, wanted):  # noqa: F811
    await assert_does(inner, html, goal, wanted)


@pytest.mark.parametrize(("html", "goal"), STOPPED, ids=[each[1] for each in STOPPED])
async def test_a_near_miss_stops(inner, html, goal):  # noqa: F811
    await assert_stops(inner, html, goal)
