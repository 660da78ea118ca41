"""Widgets, gestures and slow starts, from the goal's words to the page's own state. In Chromium, with no key."""

import pytest

from jevd.daemon.deciders.decider import Deciders
from jevd.daemon.deciders.local.decider import LocalDecider
from jevd.protocol.requests import File
from tests.daemon.targets.browser.harness import Reply, Site
from tests.fixtures import faults
from tests.fixtures.daemon import open_inner_daemon

PASS = "document.title = `PASS`"
SAVES = "<button onclick='document.title = {} ? `PASS` : `FAIL`'>Save</button>"
PAGES = {
    "a click with a key held": (
        f"<button onclick='if (event.shiftKey && !event.ctrlKey) {PASS}'>Pick</button>",
        "按住 Shift 键点击 Pick",
    ),
    "a sign with a modifier": (
        f"<p>Keys</p><script>onkeydown = e => {{ if (e.ctrlKey && e.key == '/') {PASS} }}</script>",
        "press Ctrl+/",
    ),
    "a dropped file": (
        "<div ondragover='return false' ondrop='event.dataTransfer.files[0].text().then(t => document.title = t)'>"
        "Drop files here</div>",
        "drop a.txt onto the drop zone",
    ),
    "the browser's tabs": (
        f"<title>Shop</title><button onclick='window.open(`/help`)'>Manual</button>"
        f"<button onclick='{PASS}'>Pay</button>",
        "click Manual, switch to the Shop tab, go to the second tab, go to the original tab, "
        "close the new tab, click Pay",
    ),
    "a folder that a click only selects": (
        "<style>li{cursor:pointer}</style><ul id=list><li><b>archive</b><p>1 kB<li><b>notes</b><p>2 kB</ul>"
        f"<script>list.ondblclick = e => {{ if (e.target.closest('li') == list.children[0]) {PASS} }}</script>",
        "open the archive folder",
    ),
    "a name that is edited in place": (
        "<input aria-label=Filter><button onclick='this.after(n = document.createElement(`input`)); n.focus()'>"
        "New folder</button>" + SAVES.format("n.value == `Maps`"),
        'click New folder, type "Maps" as its name and click Save',
    ),
    "a file that is picked": (
        f"<button onclick='f = document.createElement(`input`); f.type = `file`; f.onchange = () => {PASS}; f.click()'>"
        "Import</button>",
        "click Import and pick a.txt",
    ),
    "links that stand as tabs": (
        "<p><a href=/all>Issues</a></p><p><a href=/ class=active>Code</a> "
        f"<a href=/own onclick='{PASS}; return false'>Issues</a></p>",
        "go to the Issues tab",
    ),
    "a menu with a longer name, which a hover does not open": (
        "<div onmouseenter=0 onclick='m.hidden = false'>Profile and settings</div>"
        f"<p id=m hidden><button onclick='{PASS}'>Sign out</button></p>",
        "open the profile menu and click Sign out",
    ),
    "a label with alternatives": (
        "<label>Name or email <input id=a></label><label>New name <input></label>" + SAVES.format("a.value == `ada`"),
        "enter ada as the name and click Save",
    ),
    "an entry that reads as a choice": (
        "<button onclick='m.hidden = false'>File</button>"
        f"<div id=m role=menu hidden><p role=menuitem onclick='{PASS}'>Open from Path…</div>",
        "choose File > Open from Path",
    ),
    "a form that is open already": (
        f"<h1>New group</h1><form onsubmit='if (n.value == `Ops`) {PASS}; return false'>"
        "<label>Name <input id=n></label><label>Note <input></label><button>Create group</button></form>",
        'create a group named "Ops"',
    ),
    "a date in plain fields": (
        "<fieldset><legend>Birthday</legend><label>Day <input id=d></label><label>Month <select id=m><option>January"
        "<option>March</select></label><label>Year <input id=y></label></fieldset>"
        + SAVES.format("[d.value, m.value, y.value] == `04,March,2031`"),
        "将 Birthday 设置为 2031年3月4日，点击 Save",
    ),
    "a page that is blank until a late timer": (
        f"<body><script>setTimeout(() => document.body.innerHTML = '<button id=b>Go</button>', 5500);"
        f"onclick = () => {PASS}</script>",
        "click Go",
    ),
    "a page whose script comes late": ("<button id=b>Go</button><script async src=/late.js></script>", "click Go"),
}


@pytest.fixture(scope="module")
async def inner():
    async with open_inner_daemon(Deciders(LocalDecider()), "check_seconds = 0.5") as daemon:
        yield daemon


@pytest.mark.parametrize("case", faults.cases("widgets"), ids=lambda case: case["name"])
async def test_a_widget_is_worked_as_a_person_would(inner, case):
    with faults.open_page("widgets", case) as (url, titles):
        run = await inner.client.run(url, case["goal"], expect=[{"title": "PASS"}])
    assert (run.verdict, "FAIL" in titles) == ("passed", False), run.advice


@pytest.mark.parametrize(("html", "goal"), PAGES.values(), ids=PAGES)
async def test_a_first_wording_works(inner, html, goal):
    with Site() as site:
        late = Reply(f"b.onclick = () => {PASS}", headers={"Content-Type": "text/javascript"}, seconds=4.2)
        site.pages = {"/": html, "/help": "<title>Help - Shop</title><p>Read me", "/late.js": late}
        file = File(name="a.txt", content=b"PASS")
        run = await inner.client.run(site.url, goal, expect=[{"title": "PASS"}], files={"a.txt": file})
    assert run.verdict == "passed", run.advice


async def test_an_unknown_key_is_named_before_anything_is_pressed(inner):
    with Site() as site:
        site.pages["/"] = "<button>Go</button>"
        run = await inner.client.run(site.url, "click Go and press Ctrl+Blorp")
    assert (run.verdict, run.result.steps) == ("stopped", 0)
    assert 'a key that jevd does not know, "Ctrl+Blorp"' in run.advice
