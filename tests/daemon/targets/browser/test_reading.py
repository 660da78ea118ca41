"""What a screen says about a page."""

import pytest

from jevd.daemon.targets.target import TargetError


async def test_controls_are_named_as_a_person_would_name_them(show):
    html = """<label for=a>Name: *</label><input id=a> <p><span id=b>City</span> <input aria-labelledby=b></p>
    <table><tr><th>Year</th><td><input></td></tr></table> <p><label>Orphan</label><input></p> <input placeholder=Find>
    <p><input type=checkbox> Remember me</p> <button title="Print it"><svg width=9 height=9></svg></button>
    <button><i class="fa-solid fa-trash"></i>&#8203;</button>
    <a href=/x><img src=/icons/star.png width=20 height=20></a>
    <button><img alt=Share></button> <input type=submit> <button>\U0001f600<script>
    document.currentScript.before("half \\ud83d")</script></button>"""
    async with show(html) as page:
        assert await page.names() == [
            *("Name", "City", "Year", "Orphan", "Find", "Remember me", "Print it", "trash", "star", "Share", "Submit"),
            "\U0001f600half \ufffd",
        ]


@pytest.mark.parametrize(
    "html",
    [
        "<ul>{% <li><b>NAME</b> <p>Admin</p><ul><li><button>Edit</button><li><button>Remove</button></ul> %}</ul>",
        "{% <div><div><div>NAME</div><div>Admin</div></div>"
        "<div><button>Edit</button><button>Remove</button></div></div> %}",
        "<div style='display:grid;grid-template-columns:1fr 1fr'>{% <span>NAME</span><button>Remove</button> %}</div>",
        "{% <button>Remove</button> NAME<br> %}",
        "{% <section class=NAME><h3>NAME</h3><form><button>Remove</button></form></section> %}",
        "{% <figure><img alt=NAME width=9 height=9><button>Remove</button></figure> %}",
    ],
    ids=["list", "divs", "flat grid", "lines", "cards", "pictures"],
)
async def test_repeated_buttons_are_told_apart_by_an_exact_cell(show, html):
    before, rest = html.split("{%")
    row, after = rest.split("%}")
    rows = [
        row.replace("NAME", name).replace(">Remove", f" onclick=log.push('{name}')>Remove")
        for name in ("bobby", "bob", "al")
    ]
    async with show(before + "".join(rows) + after) as page:
        await page.do("tap", "Remove", row="bob")
        assert await page.script("log") == ["bob"]


async def test_texts_are_whole_blocks_of_what_is_shown_and_never_what_was_typed(show):
    html = """<h2>Terms</h2><p>Read <a href=/t>the <b>terms</b></a>, then agree.</p>
    <p hidden>a</p><p style=opacity:0>b</p>
    <p style=visibility:hidden>c</p><p style="position:absolute;left:-999px">d</p>
    <div style="height:0;overflow:hidden">e</div>
    <details><summary>More</summary>f</details><textarea aria-label=Note>g</textarea>
    <div contenteditable><p>h</p></div>"""
    async with show(html) as page:
        assert await page.texts() == ["Terms", "Read the terms, then agree.", "More"]
        assert (await page.control("More")).expanded is False


async def test_errors_are_marked_and_tied_to_their_fields(show):
    html = """<div role=alert>Two problems</div><div role=alert class="alert alert-success">Stored</div>
    <form><div class="field has-error"><label>Age <input></label><span class=error>Too low</span></div>
    <div><label>Zip <input aria-invalid=true aria-describedby=z></label></div><p id=z>Five digits</p>
    <p style=color:red>That card was declined</p><p style=color:red>-4.5%</p>
    <button class=btn-danger type=button>Wipe</button>
    <label>Mail <input type=email value=nope></label><button>Send</button></form>"""
    async with show(html) as page:
        assert await page.texts("error") == ["Two problems", "Too low", "Five digits", "That card was declined"]
        assert [(await page.control(name)).error for name in ("Age", "Zip", "Mail")] == ["Too low", "Five digits", None]
        await page.do("tap", "Send")
        assert "@" in (await page.control("Mail")).error


async def test_a_control_knows_its_form_section_zone_and_state(show):
    html = """<nav><a href=/home aria-current=page>Home</a></nav><form><fieldset><legend>Billing</legend>
    <label>Pin <input type=password required value=12></label></fieldset><button disabled>Pay</button></form>
    <div role=switch aria-checked=true tabindex=0>Dark</div><canvas aria-label=Chart></canvas>"""
    async with show(html) as page:
        screen = await page.target.observe()
        home, pin, pay, dark = screen.controls
        assert (home.zone, home.selected, home.href.endswith("/home")) == ("navigation", True, True)
        assert (pin.section, pin.secret, pin.required, pin.value) == ("Billing", True, True, "12")
        assert (pay.form, pay.submits, pay.enabled, pay.section) == (pin.form, True, False, None)
        assert (dark.role, dark.checked) == ("switch", True)
        assert screen.blind_spots == ('a canvas "Chart" of 300 by 150 pixels',)


@pytest.mark.parametrize(
    "cover",
    [
        "<dialog><h2>Sure?</h2><button>Yes</button></dialog><script>document.querySelector('dialog').showModal()</script>",
        "<div style='position:fixed;inset:0;background:#0008'></div>"
        "<div role=dialog aria-label=Sure? style='position:absolute;top:90px'><button>Yes</button></div>",
        "<div style='position:fixed;inset:0'><p style='margin:300px'>Sure? <button>Yes</button></div>",
    ],
    ids=["modal", "backdrop", "overlay"],
)
async def test_a_covered_control_names_its_cover_even_out_of_view(show, cover):
    async with show(f"<button>Near</button><p style=height:3000px>Long</p><button>Far</button>{cover}") as page:
        near, far, yes = (await page.target.observe()).controls
        assert "Sure?" in near.covered and "Sure?" in far.covered
        assert (yes.covered, yes.zone, "Sure?" in yes.row) == (None, "dialog", True)


async def test_a_bar_or_a_background_covers_nothing_that_scrolling_can_reach(show):
    html = """<div style="position:fixed;inset:0;background:#eee"></div><main style="position:relative">
    <p style=height:720px>Long</p><button onclick=log.push(1)>Low</button><p style=height:900px></p>
    <button>Far</button></main>
    <div style="position:fixed;bottom:0;left:0;right:0;height:120px;background:#fff">We use cookies</div>"""
    async with show(html) as page:
        assert [each.covered for each in (await page.target.observe()).controls] == [None, None]
        await page.do("tap", "Low")
        assert await page.script("log") == [1]


@pytest.mark.parametrize(
    "html",
    [
        "<span onclick=log.push(1)>Team</span>",
        "<p style=cursor:pointer>Team</p><script>addEventListener('click', () => log.push(1))</script>",
        "<ul onclick=log.push(1)><li>Solo<li>Team</ul>",
        "<b class=plan>Team</b>"
        "<script>document.onclick = (event) => event.target.closest('.plan') && log.push(1)</script>",
        "<div id=d><h3>Team</h3><p>For five</p></div>"
        "<script>d.addEventListener('mousedown', () => log.push(1))</script>",
        "<div><template shadowrootmode=closed><button onclick=log.push(1)>Team</button></template></div>",
        "<div id=d>Team</div>"
        "<script>d.attachShadow({mode: 'closed'}).innerHTML = '<button onclick=log.push(1)><slot>'</script>",
        "<style>li b {visibility:hidden} li:hover b {visibility:visible}</style>"
        "<li>Plan <b onclick=log.push(1)>Team</b>",
        "<style>li ul {display:none} li:hover > ul {display:block;position:absolute}</style>"
        "<ul><li><a href=#>Buy</a><ul><li>Plans<ul><li><a href=# onclick=log.push(1)>Team</a></ul></ul></ul>",
        "<iframe srcdoc='<p style=height:900px></p><button onclick=parent.log.push(1)>Team</button>'></iframe>",
        "<div style=width:200px;overflow:auto;white-space:nowrap><i style=margin-right:900px></i>"
        "<button onclick=log.push(1)>Team",
    ],
    ids=[
        *("attribute", "cursor", "delegated to a list", "delegated to the page", "press", "declared closed root"),
        *("closed root with a slot", "row hover", "nested hover menu", "srcdoc frame", "sideways scroller"),
    ],
)
async def test_whatever_a_person_could_click_is_listed_and_clicked(show, html):
    async with show(html) as page:
        await page.do("tap", "Team")
        assert await page.script("log") == [1]


async def test_a_menu_that_a_script_opens_on_hover(show):
    html = """<div onmouseenter="m.hidden = false" onmouseleave="m.hidden = true"><span>Reports</span>
    <div id=m hidden><a href=# onclick=log.push(1)>Tax</a></div></div>"""
    async with show(html) as page:
        assert (await page.control("Reports")).hoverable
        await page.do("hover", "Reports")
        await page.do("tap", "Tax")
        assert await page.script("log") == [1]


async def test_frames_within_frames_of_other_sites_are_read_in_place_and_driven(show, site):
    site.pages["/middle"] = f"<p>Middle</p><iframe src={site.url}/inner style=margin-left:60px></iframe>"
    site.pages["/inner"] = (
        "<label>Card <input id=c></label><button onclick='top.postMessage(c.value, `*`)'>Pay</button>"
    )
    html = f"""<button>First</button><p style=height:1500px></p>
    <iframe src={site.other_url}/middle width=500 height=300></iframe>
    <button>Last</button><script>onmessage = (event) => log.push(event.data)</script>"""
    async with show(html) as page:
        assert await page.names() == ["First", "Card", "Pay", "Last"]
        assert (await page.control("Pay")).bounds.y > 1500
        await page.do("fill", "Card", "4242")
        await page.do("tap", "Pay")
        assert await page.script("log") == ["4242"]


async def test_an_unchanged_page_gives_the_same_screen_and_a_changed_value_a_new_one(show):
    async with show("<input id=a aria-label=Name>") as page:
        assert await page.target.observe() is await page.target.observe()
        await page.script("a.value = 'set by a script'")
        assert (await page.control("Name")).value == "set by a script"


async def test_a_page_beyond_the_stated_size_is_refused(show):
    async with show("<div id=a hidden></div>") as page:
        await page.script("a.innerHTML = '<i></i>'.repeat(200_001), 0")
        with pytest.raises(TargetError, match="max_elements") as raised:
            await page.target.observe()
        assert raised.value.reason == "page_too_large"
