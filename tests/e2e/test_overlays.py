"""Menus, popovers and dialogs over a page, and what they hide or leave in view. In Chromium."""

import pytest

from tests.fixtures.logging_pages import assert_does, assert_stops, button, inner, run_on  # noqa: F401


def icon(name):
    return f"<span role=img aria-label={name} style=display:inline-block;width:16px;height:16px></span>"


FILTER = (
    "<table><tr><th>Job<tr><td><a href=# onclick='return did(`page`)'>backup</a></table>"
    "<button onclick='m.hidden = false'>Filter</button><div id=m hidden role=menu style=position:absolute>"
    f"<button role=menuitem onclick=did(`entry`)>{icon('job')}<span>backup</span></button></div>"
)
SETTINGS = "<div aria-live=polite><div role=dialog>{}</div></div>".format(
    "".join(
        f"<div><div>{caption}</div><span aria-haspopup=dialog aria-expanded=false><button onclick='m.hidden = false'>"
        f"<span>{value}</span>{icon('arrow_drop_down')}</button></span></div>"
        for caption, value in (("Hour format", "Automatic"), ("Theme", "Dark"))
    )
    + "<div>Limit (0-99):</div><div><input placeholder='0 - 99' oninput=did(`limit`)></div>"
    + "<div id=m hidden role=menu><button role=menuitem onclick=did(`24`)>24-hour</button></div>"
)
RESETS = f"<div role=dialog><div><div>Hour format</div>{button('Automatic')}</div><div><div>Theme</div>{button('Dark')}"
EDITOR = (
    "<div><label for=lost>Text</label><textarea id=made hidden></textarea><div>"
    "<iframe srcdoc='<body contenteditable aria-label=Editor oninput=parent.did(`text`)>'></iframe></div></div>"
)
TOOLED_EDITOR = (
    "<div><div class=label>Subject:</div><div><input oninput=did(`subject`)></div></div>"
    "<div><textarea id=c hidden placeholder='Your message'></textarea><div><div role=toolbar>"
    + "".join(f"<button aria-label=tool{number}></button>" for number in range(12))
    + "</div><iframe srcdoc='<!doctype html><body contenteditable"
    " onfocus=this.replaceChildren(document.createElement(`p`)) oninput=parent.did(`message`)>Your message'>"
    "</iframe></div></div>"
)
HOVER_MENU = (
    "<ul><li onmouseenter='m.hidden = false'><a href=/groups>Groups</a><ul id=m hidden>"
    f"<li><a href=/new onclick='return did(`entry`)'>Create</a></ul></ul><form>{button('Create', 'page')}</form>"
)
PARTIES = (
    "<p id=at>1 / 2<table><tr><th>Name<th>Town{}</table>"
    f"<dialog id=q><p>Are you sure to remove those records?</p>{button('OK', 'ok')}</dialog>"
    "<button onclick=q.showModal()>Delete</button>"
).format(
    "".join(
        f"<tr><td onclick='at.textContent = `{number} / 2`' ondblclick=did(`{name}`)>{name}<td>{town}"
        for number, name, town in ((1, "Alder", "Leeds"), (2, "Fern", "York"))
    )
)

WORKED = [
    (FILTER, "click Filter, click backup", "entry"),
    (SETTINGS, 'choose "24-hour" for Hour format', "24"),
    (SETTINGS, "type 4 into Limit", "limit"),
    (EDITOR, "type Hello into Text", "text"),
    (TOOLED_EDITOR, "type Hello into Subject", "subject"),
    (TOOLED_EDITOR, 'type Hello into "Your message"', "message"),
    (HOVER_MENU, "hover over Groups, click Create", "entry"),
    (PARTIES, "open Fern", "Fern"),
    (PARTIES, "click Fern, click Delete, click OK", "ok"),
]


@pytest.mark.parametrize(("html", "goal", "wanted"), WORKED, ids=[each[1] for each in WORKED])
async def test_it_is_worked(inner, html, goal, wanted):  # noqa: F811
    await assert_does(inner, html, goal, wanted)


async def test_a_dialogs_button_that_opens_nothing_is_not_tried_for_a_list(inner):  # noqa: F811
    await assert_stops(inner, RESETS, 'choose "24-hour" for Hour format')


NAVIGATION = (
    "<style>li ul {display:none} li:hover ul {display:block}</style><p style=height:60px>Site</p>"
    "<nav><ul><li><a href=/a>Policies</a><ul><li><a href=/b>Travel</a></ul><li><a href=/c>News</a></ul></nav>"
    "<table><tr><th>Title<th>State<tr><td>Printing<td>private</table>"
)


@pytest.mark.parametrize(
    ("goal", "verdict"),
    [
        ('I should see "Travel"', "failed"),
        ('I should not see "Travel"', "failed"),
        ("the Travel link should be visible", "failed"),
        ('hover over Policies. I should see "Travel"', "passed"),
        ('The table contains "Travel"', "failed"),
        ('The table does not contain "Travel"', "passed"),
        ('The table contains "Policies"', "failed"),
        ("表格中显示“Policies”", "failed"),
        ('The table does not contain "Policies"', "passed"),
        ('The table contains "Printing"', "passed"),
    ],
)
async def test_a_closed_menu_shows_nothing_and_no_menu_is_the_table(inner, goal, verdict):  # noqa: F811
    run = (await run_on(inner, NAVIGATION, goal))[0]
    assert run.verdict == verdict, run.advice
