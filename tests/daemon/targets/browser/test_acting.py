"""Each kind of field and gesture, judged by what the page holds afterwards."""

import pytest

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.targets.target import Action, Done, Stale, Unreadable
from jevd.protocol.requests import File
from tests.daemon.targets.browser.harness import Reply

REDRAW = "const copy = this.cloneNode(); this.replaceWith(copy); %s"


@pytest.mark.parametrize(
    ("field", "text", "held"),
    [
        ("<input value=old>", "Zoë \U0001f600 '\"</script>", "Zoë \U0001f600 '\"</script>"),
        ("<input value=old>", "", ""),
        ("<textarea>old</textarea>", "two\nlines", "two\nlines"),
        ("<div contenteditable><p>Old <b>one</b></p></div>", "New", "New"),
        ("<input type=number value=3>", "-12.5", "-12.5"),
        ("<input type=date>", "4 March 2031", "2031-03-04"),
        ("<input type=time>", "2:30 pm", "14:30"),
        ("<input type=range max=10>", "7", "7"),
        (f"<input oninput='{REDRAW % 'copy.value = this.value'}'>", "Samira", "Samira"),
        (
            f"<input oninput='if (log.push(1) < 2) setTimeout(() => {{ {REDRAW % 'copy.value = ``'} }}, 80)'>",
            "Sam",
            "Sam",
        ),
        (
            "<input oninput='value = value.replace(/\\D/g, ``).replace(/(...)(.+)/, `($1) $2`)'>",
            "5551234",
            "(555) 1234",
        ),
        ("<input onbeforeinput='return event.data.length < 2'>", "keys only", "keys only"),
        (
            "<b role=slider tabindex=0 aria-valuenow=2 onkeydown='this.ariaValueNow -= 38 - event.keyCode'>o</b>",
            "5",
            "5",
        ),
    ],
)
async def test_a_field_ends_up_with_its_text(show, field, text, held):
    tag, rest = field.split(" " if field.index(" ") < field.index(">") else ">", 1) if " " in field else (None, None)
    html = f"{tag} aria-label=Field {rest}" if tag else field.replace(">", " aria-label=Field>", 1)
    async with show(html) as page:
        await page.do("fill", "Field", text)
        assert (await page.control("Field")).value == held


@pytest.mark.parametrize(
    ("attributes", "text"),
    [("maxlength=3", "too long"), ("type=number", "1.5 kg"), ("type=date", "03/04/2031"), ("type=range max=10", "11")],
)
async def test_a_field_that_will_not_take_its_text_stops_the_run_without_repeating_it(show, attributes, text):
    async with show(f"<input aria-label=Field {attributes}>") as page:
        with pytest.raises(RunEnded) as raised:
            await page.do("fill", "Field", text)
        assert raised.value.reason == "value_refused" and text not in raised.value.advice


async def test_selecting_ticking_and_enter(show):
    html = """<form onsubmit="log.push([...new FormData(this).values()]); return false"><input name=q aria-label=Query>
    <label>Tags <select name=t multiple><option>a<option disabled>b<option>c</select></label>
    <input id=n name=n type=checkbox hidden><label for=n>News</label></form>"""
    async with show(html) as page:
        assert (await page.control("Tags")).choices == ("a", "c")
        await page.do("select", "Tags", "a")
        await page.do("select", "Tags", "c")
        await page.do("toggle", "News")
        await page.do("fill", "Query", "x")
        await page.do("enter", "Query")
        assert await page.script("log") == [["x", "a", "c", "on"]]


async def test_gestures(show):
    html = """<p ondblclick=log.push('double')>Twice</p><p oncontextmenu=log.push('menu')>Right</p>
    <p onpointerdown="since = event"
    onpointerup="log.push(event.x < since.x - 99 ? 'swipe' : event.timeStamp - since.timeStamp > 500)">Held</p>"""
    async with show(html) as page:
        await page.do("double_tap", "Twice")
        await page.do("long_press", "Held")
        await page.do("swipe", "Held", direction="left")
        await page.do("right_click", "Right")
        assert await page.script("log") == ["double", True, "swipe", "menu"]


async def test_a_file_reaches_a_hidden_input_and_a_chooser_that_a_script_opens(show):
    html = """<label>Logo <input type=file hidden onchange=take(this)></label><button onclick=pick()>Browse</button>
    <script>
    take = async ({files: [file]}) => log.push([file.name, file.type, await file.text()]);
    pick = () => { const input = document.createElement('input'); input.type = 'file';
      input.onchange = () => take(input); input.click() }
    </script>"""
    file = File(name="é.txt", content="Zoë".encode())
    async with show(html) as page:
        await page.do("upload", "Logo", file=file)
        await page.do("tap", "Browse")
        await page.do("upload", "Choose a file", file=file)
        assert (
            await page.script("new Promise(done => setTimeout(done, 100, log))") == [["é.txt", "text/plain", "Zoë"]] * 2
        )


async def test_native_dialogs_are_screens(show):
    html = "<button onclick='log.push(confirm(`Sure?`), prompt(`Name:`, `x`)); alert(`Done`)'>Go</button>"
    async with show(html) as page:
        behind = await page.action("tap", "Go")
        await page.do("tap", "Go")
        assert [(each.label, each.zone, each.row) for each in (await page.target.observe()).controls] == [
            ("OK", "dialog", ("Sure?",)),
            ("Cancel", "dialog", ("Sure?",)),
        ]
        assert await page.target.act(behind) == Stale("a dialog opened")
        assert (await page.target.screenshot()).data
        await page.do("tap", "Cancel")
        await page.do("fill", "Name", "Ada")
        await page.do("tap", "OK")
        assert (await page.texts(), await page.names()) == (["Done"], ["OK"])
        await page.do("tap", "OK")
        assert await page.script("log") == [False, "Ada"]


async def test_a_new_tab_comes_to_the_front_and_back_closes_it(show, site):
    site.pages["/help"] = Reply("<h1>Help</h1><a href=/more>More</a>", seconds=0.2)
    site.pages["/more"] = "<h1>More help</h1>"
    async with show("<a href=/help target=_blank>Open</a>") as page:
        await page.do("tap", "Open")
        await page.do("tap", "More")
        for heading in (["Help"], []):
            screen = await page.target.observe()
            assert screen.can_go_back and await page.target.act(Action("back", screen)) == Done()
            await page.target.settle()
            assert await page.texts("heading") == heading
        assert not (await page.target.observe()).can_go_back


async def test_scrolling_an_endless_page_brings_its_later_rows(show):
    html = """<div id=rows></div><p id=end>More</p><script>n = 0; new IntersectionObserver(([entry]) => {
    if (entry.isIntersecting) for (let i = 0; i < 9; i++) rows.innerHTML += `<p style=height:99px>Row ${++n}`
    }).observe(end)</script>"""
    async with show(html) as page:
        screen = await page.target.observe()
        assert screen.scrollables[0].lazy and "Row 10" not in await page.texts()
        await page.target.act(Action("scroll", screen, direction="down", scrollable=screen.scrollables[0]))
        await page.target.settle()
        assert "Row 10" in await page.texts()


async def test_a_script_gets_values_as_data(show):
    text = '"); throw 1; //\u2028${x}'
    async with show("<script>const own = 5</script>") as page:
        assert await page.target.read_script("[values.text, own]", {"text": text}) == [text, 5]
        assert await page.script("{a: '\\ud83d'.length}") == {"a": 1}
        for script in ("missing.name", "0 / 0", "1 +"):
            with pytest.raises(Unreadable):
                await page.script(script)
