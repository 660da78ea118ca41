"""Keys, and values that hold what a key would type."""

import pytest

from jevd.daemon.core.ending import RunEnded
from jevd.daemon.targets.target import Action, Done, Stale

SENDS = "<form onsubmit='log.push(`sent`); return false'>{}<input aria-label=Other><button>Pay</button></form>"
MASKED = r"""<input aria-label=Card oninput="value = value.replace(/\D/g, '').replace(/(.{4})(?=.)/g, '$1 ')">"""
# It takes one character at a time, so the text goes in key by key.
NO_PASTE = "onbeforeinput='if (event.data?.length > 1) event.preventDefault()'"
KEYS = "<script>onkeydown = (e) => log.push([e.ctrlKey && 'ctrl', e.shiftKey && 'shift', e.code].filter(Boolean).join(' '))</script>"  # noqa: E501


async def press(page, chord):
    outcome = await page.target.act(Action("key", await page.target.observe(), text=chord))
    await page.target.settle()
    return outcome


async def focused(page):
    return [each.label for each in (await page.target.observe()).controls if each.focused]


@pytest.mark.parametrize("field", [MASKED, f"<input aria-label=Card {NO_PASTE}>"], ids=["pasted", "typed"])
async def test_a_line_break_never_sends_a_form(show, field):
    async with show(SENDS.format(field)) as page:
        for line_break in ("\n", "\r", "\r\n", "\u2028"):
            with pytest.raises(RunEnded) as ended:
                await page.do("fill", "Card", f"4000{line_break}0566")
            assert ended.value.reason == "value_refused"
        assert (await page.control("Card")).value == ""
        for line_break in ("\n", "\r", "\r\n", "\u2028"):
            await page.do("fill", "Card", f"40000566{line_break}")
            assert (await page.control("Card")).value.replace(" ", "") == "40000566"
        assert await page.script("log") == []


@pytest.mark.parametrize("how", ["", NO_PASTE], ids=["pasted", "typed"])
@pytest.mark.parametrize("field", ["<textarea {}></textarea>", "<div contenteditable {}></div>"])
async def test_line_breaks_and_tabs_go_in_as_text(show, field, how):
    async with show(KEYS + SENDS.format(field.format(f"aria-label=Note style=white-space:pre {how}"))) as page:
        await page.do("fill", "Note", "a\tb\r\nc")
        assert ((await page.control("Note")).value, await focused(page)) == ("a\tb\nc", ["Note"])
        assert not {"Enter", "Tab"} & set(await page.script("log"))


async def test_keys_go_to_whatever_has_the_focus(show):
    async with show(KEYS + "<input aria-label=Name value=Ada><input type=checkbox aria-label=News>") as page:
        for chord in ("F2", "Tab", "Tab", "Space", "Shift+Tab", "End", "Backspace", "Shift+1"):
            assert await press(page, chord) == Done()
        assert ((await page.control("Name")).value, (await page.control("News")).checked) == ("Ad!", True)
        await page.script("log = []")
        for chord in ("Control+A", "Delete"):
            await press(page, chord)
        assert (await page.control("Name")).value == ""
        assert await page.script("log") == ["ctrl ControlLeft", "ctrl KeyA", "Delete"]


async def test_a_key_goes_to_its_control_without_a_click(show):
    html = """<input aria-label=Name autofocus><div onclick=0>Plain</div>
        <button onclick='log.push(`click`)' onkeydown='log.push(event.key)'>Menu</button>"""
    async with show(html) as page:
        await page.do("key", "Menu", "ArrowDown")
        assert isinstance(await page.target.act(await page.action("key", "Plain", "Enter")), Stale)
        assert await page.script("log") == ["ArrowDown"]


async def test_a_key_is_withheld_once_the_focus_or_its_row_has_changed(show):
    row = "<li><b>{}</b> <button onclick='log.push(`deleted`)'>Delete</button>"
    async with show(f"<ul>{row.format('Ann')}{row.format('Bob')}</ul>") as page:
        changes = ("[0].focus()", "[1].focus()", "[1].previousElementSibling.textContent = 'Cy'", "[1].blur()")
        for change in changes:
            screen = await page.target.observe()
            await page.script(f"document.querySelectorAll('button'){change}")
            assert isinstance(await page.target.act(Action("key", screen, text="Enter")), Stale)
        assert await page.script("log") == []


async def test_a_key_follows_the_focus_into_a_frame(show, site):
    site.pages["/inner"] = "<input aria-label=Code>"
    async with show(f"<input aria-label=Name><iframe src={site.other_url}/inner></iframe>") as page:
        await page.do("fill", "Code", "12")
        assert await press(page, "Backspace") == Done()
        assert (await page.control("Code")).value == "1"
        assert await press(page, "Shift+Tab") == Done()
        assert await press(page, "x") == Done()
        assert (await page.control("Name")).value == "x"


async def test_escape_dismisses_a_dialog(show):
    html = """<button onclick='log.push(confirm(`Sure?`))'>Delete</button>
        <button onclick='help.showModal()'>Help</button><dialog id=help>Hello</dialog>"""
    async with show(KEYS + html) as page:
        await page.do("tap", "Delete")
        asking = await page.target.observe()
        with pytest.raises(RunEnded):
            await press(page, "Enter")
        assert await press(page, "Escape") == Done()
        assert isinstance(await page.target.act(Action("key", asking, text="Escape")), Stale)
        assert await page.script("log") == [False]
        await page.do("tap", "Help")
        assert await press(page, "Escape") == Done()
        assert "Hello" not in await page.texts()


async def test_an_unknown_key_is_refused(show):
    async with show(KEYS) as page:
        for chord in ("", "Esc", "a+Control", "Control+", "F13", "hello"):
            with pytest.raises(RunEnded, match="not a key"):
                await press(page, chord)
        assert await page.script("log") == []


@pytest.mark.parametrize("held", ["Control", "Meta"])
async def test_editing_chords_do_the_same_on_every_system_and_only_once(show, held):
    async with show("<input aria-label=Name>") as page:
        await page.do("fill", "Name", "ab")
        values = []
        for key in ("a", "x", "v", "v", "z", "Shift+z"):
            await press(page, f"{held}+{key}")
            values.append((await page.control("Name")).value)
        assert values == ["ab", "", "ab", "abab", "ab", "abab"]
