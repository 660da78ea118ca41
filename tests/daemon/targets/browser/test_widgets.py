"""Widgets and rows in the markup that component libraries, and people without one, give them."""

import pytest

FIELD = """<script>customElements.define('x-field', class extends HTMLElement {
constructor() { super(); this.attachShadow({mode: 'closed'}).innerHTML = '<input>' } })</script>"""
SWITCH = """<x-switch>Plan</x-switch><script>customElements.define('x-switch', class extends HTMLElement {
constructor() { super(); Object.assign(this.attachInternals(), {role: 'switch', ariaChecked: 'true'}) } })</script>"""
NAMED = {
    "a component's label": (f"<label for=a>Plan</label><x-field id=a></x-field>{FIELD}", "textfield", ""),
    "a component's ARIA name": (f"<x-field aria-label=Plan></x-field>{FIELD}", "textfield", ""),
    "a component's internals": (SWITCH, "switch", True),
    "a drawn tick box": ("<div class='checkbox is-checked' onclick=0>Plan</div>", "checkbox", True),
    "a hidden input with no label": ("<div onclick=0><input type=checkbox checked hidden>Plan</div>", "checkbox", True),
    "a section that folds": ("<div class=toggle onclick=0>Plan</div>", "clickable", None),
    "a combobox around its field": ("<div role=combobox aria-label=Plan><input></div>", "textfield", ""),
    "a drawn dropdown": ("<p class=label>Plan</p><div class=select onclick=0>Free</div>", "dropdown", "Free"),
    "a listbox button": (
        "<b id=a>Plan</b><button id=b aria-haspopup=listbox aria-labelledby='a b'>Free</button>",
        *("dropdown", "Free"),
    ),
    "a replaced select": (
        "<label for=a>Plan</label><select id=a hidden></select>"
        "<div role=combobox aria-labelledby=b><span id=b>Free</span></div>",
        *("dropdown", "Free"),
    ),
    "a drawn placeholder": (
        "<label>Plan</label><div><div class=x-placeholder>Select…</div><input role=combobox></div>",
        *("textfield", ""),
    ),
    "an editor's placeholder": ("<div contenteditable data-placeholder=Plan></div>", "textfield", ""),
    "an editor under a toolbar": (
        "<h3>Plan</h3><div><button>Bold</button></div><div contenteditable>Old</div>",
        *("textfield", "Old"),
    ),
    "an editor in a frame": (
        "<iframe id=a title=Plan></iframe><script>a.contentDocument.designMode = 'on'</script>",
        *("textfield", ""),
    ),
    "a hidden file input": ("<div><span>Plan</span><button>Choose</button><input type=file hidden></div>", "file", ""),
}
ROWS = {
    "spans": "<div><span>Ann</span> <span>Sales</span> {0}</div><div><span>Ben</span> <span>Sales</span> {1}</div>",
    "abutting spans": "<li><i class=a>Ann</i><i class=b>Sales</i>{0}<li><i class=a>Ben</i><i class=b>Sales</i>{1}",
    "a lead": "<p><b>Ann</b> has left {0}<p><b>Ben</b> has left {1}",
    "links after the name": "<li>Ann {0} | <a href=#>Copy</a><li>Ben {1} | <a href=#>Copy</a>",
    "terms": "<dl><dt>Ann<dd>555 {0}<dt>Ben<dd>556 {1}</dl>",
    "columns": "<table><tr><th>Ann<th>Ben<tr><td>{0}<td>{1}</table>",
    "a spanning cell": "<table><tr><td>Ann<td>Tue<td>{0}<tr><td rowspan=2>Ben<td>Mon<tr><td>Tue<td>{1}</table>",
    "fields": "<div><input value=Ann>{0}</div><div><input value=Ben>{1}</div>",
}
DELEGATED = {
    "by class name": "<p class=a>Team</p><script>onclick = (e) => e.target.className === 'a' && log.push(1)</script>",
    "by data": "<p data-plan-id=2>Team</p><script>onclick = (e) => e.target.dataset.planId && log.push(1)</script>",
    "on the press": "<div onmousedown=log.push(1)><div>Solo</div><div>Team</div></div>",
    "to a panel": "<div onclick=log.push(event.target.tabIndex+2)><h2 tabindex=0>Plans</h2>"
    "<div><p class=a>Solo<p class=a>Team</div></div>",
    "to a table": "<table onclick=log.push(1)><tr><td>Solo<td>$5<tr><td>Team<td>$9</table>",
    "with a tab stop": "<span tabindex=0>Team</span><script>onclick = () => log.push(1)</script>",
    "with a pointer on hover": "<style>p:hover {cursor: pointer}</style><p>Team</p>"
    "<script>onclick = () => log.push(1)</script>",
}


@pytest.mark.parametrize(("html", "role", "state"), NAMED.values(), ids=NAMED)
async def test_a_widget_has_its_name_role_and_state(show, html, role, state):
    async with show(html) as page:
        control = await page.control("Plan")
        assert (control.role, control.checked or control.value) == (role, state)


@pytest.mark.parametrize("html", ROWS.values(), ids=ROWS)
async def test_a_record_s_name_is_a_cell_of_its_row(show, html):
    async with show(html.format(*(f"<a href=# onclick=log.push({row})>Edit</a>" for row in (0, 1)))) as page:
        await page.do("tap", "Edit", row="Ben")
        assert await page.script("log") == [1]


async def test_a_name_in_pieces_is_whole_and_a_piece_of_a_name_is_no_cell(show):
    names = ["<b>Al</b> <b>Wu</b>", "<b>Al Wu</b>rst", "<mark>Al Wu</mark> jr", "<b>Al Wu</b> Diaz"]
    async with show("".join(f"<li>{name} <button>Ban</button>" for name in names)) as page:
        assert ["Al Wu" in each.row for each in (await page.target.observe()).controls] == [True, False, False, False]


@pytest.mark.parametrize("html", DELEGATED.values(), ids=DELEGATED)
async def test_a_click_that_an_ancestor_handles_is_found(show, html):
    async with show(html) as page:
        await page.do("tap", "Team")
        assert await page.script("log") == [1]


@pytest.mark.parametrize("style", ["div:not(:hover) p {display: none}", "p {height: 0} div:hover p {height: 30px}"])
async def test_a_hover_menu_with_a_plain_face(show, style):
    menu = "<div><span>Tools</span><p style=overflow:hidden><a href=# onclick=log.push(1)>Import</a></div>"
    async with show(f"<style>{style}</style><p style=display:block;height:99px></p>{menu}") as page:
        await page.do("hover", "Tools")
        await page.do("tap", "Import")
        assert await page.script("log") == [1]


async def test_a_hover_that_the_document_handles_is_found(show):
    async with show("<p id=a>More</p><script>onmouseover = (e) => e.target.closest('#a')</script>") as page:
        assert (await page.control("More")).hoverable


async def test_a_lazy_frame_is_read_under_its_heading(show, site):
    site.pages["/frame"] = "<label>Street <input></label>"
    async with show("<p style=height:9000px></p><h2>Shipping</h2><iframe loading=lazy src=/frame></iframe>") as page:
        assert (await page.control("Street")).section == "Shipping"


@pytest.mark.parametrize(
    "html",
    [
        "<div style=height:99px;overflow:auto>%s</div><script>addEventListener('scroll', () => {}, true)</script>",
        "<div id=a style=height:99px;overflow:hidden>%s</div><script>a.addEventListener('wheel', () => {})</script>",
    ],
    ids=["heard from above", "own scroll bar"],
)
async def test_a_list_that_a_script_watches_may_hold_more(show, html):
    async with show(html % "<p style=height:400px>Row") as page:
        assert [(each.more, each.lazy) for each in (await page.target.observe()).scrollables] == [(("down",), True)]


@pytest.mark.parametrize("closes", [True, False])
async def test_a_panel_under_the_filled_field_is_closed_by_leaving_it_or_else_is_a_cover(show, closes):
    html = f"""<input aria-label=Day oninput='a.hidden = false' onblur='a.hidden = {int(closes)}'>
    <div id=a hidden style=position:absolute;width:300px;height:99px onclick=log.push(0)>March</div>
    <p><button onclick=log.push(1)>Book</button>"""
    async with show(html) as page:
        await page.do("fill", "Day", "4")
        assert (await page.control("Book")).covered is None
        await page.target.act(await page.action("tap", "Book"))
        covered = (await page.control("Book")).covered
        assert (await page.script("log"), covered) == (([1], None) if closes else ([], 'the overlay "March"'))
