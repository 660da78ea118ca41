"""Markup that says something else than it shows."""

import pytest


def switches(strip, *states):
    each = (f"<button role=switch aria-checked={on}>{name}</button>" for name, on in zip("AB", states, strict=True))
    return f"<div class={strip}>{''.join(each)}</div>"


async def test_switches_are_tabs_only_in_a_strip_of_tabs(show):
    html = switches("tabs", "true", "false") + switches("tab-pane", "true", "false") + switches("tabs", "true", "true")
    async with show(html) as page:
        controls = (await page.target.observe()).controls
    assert [(each.role, each.selected) for each in controls] == [("tab", True), ("tab", False)] + [("switch", None)] * 4


async def test_a_title_that_repeats_the_name_does_not_hide_the_text_and_a_region_may_be_a_sidebar(show):
    html = "<div role=region aria-label=Sidebar><button aria-label='Copy this' title='Copy this'>clone</button></div>"
    async with show(html) as page:
        control = await page.control("Copy this")
    assert (control.hint, control.landmarks) == ("clone", ("sidebar",))


@pytest.mark.parametrize("edge", [19.3, 19.8, 20.2, 20.7])
async def test_a_click_on_the_edge_of_an_icons_stroke(show, edge):
    html = f"""<button aria-label=Undo onclick="document.title = 'undone'"
        style="position:absolute;left:0.4px;top:0;padding:0;border:0;width:41px;height:40px">
        <svg width=41 height=40><rect x={edge} width=9 height=40 /></svg></button>"""
    async with show(html) as page:
        await page.do("tap", "Undo")
        assert await page.script("document.title") == "undone"


async def test_a_tab_called_saving_is_no_busy_mark(show):
    script = "box.innerHTML = `<b role=tab>Saving</b>`; setTimeout(() => box.append(`late`), 8000)"
    async with show(f"<p id=box></p><button onclick='{script}'>Go</button>") as page:
        await page.do("tap", "Go")
        assert "late" not in await page.script("box.textContent")


async def test_a_badge_that_floats_to_the_end_is_not_its_buttons_name(show):
    html = "<button><h4><div style=float:right><span>Paused</span></div><div>Music</div></h4></button>"
    async with show(html) as page:
        assert (await page.control("Music")).detail == ("Paused",)


async def test_a_margin_or_a_drawn_separator_parts_two_words(show):
    html = """<style>i::before { content: " • " } u { margin-right: 8px } mark { padding: 4px }</style>
    <p><b>Bakery</b><i></i>Cake<p><u>Recent</u><u>Media</u><p>In<mark>voice</mark><b></b>s"""
    async with show(html) as page:
        assert await page.texts() == ["Bakery Cake", "Recent Media", "Invoices"]


async def test_a_press_that_closes_suggestions_is_followed_by_its_click(show):
    html = """<dialog open><h3>Add</h3>
    <button onclick="document.title = 'clicked'" onmousedown="list.remove()">Note</button>
    <div id=list><p>Cafe<p>Grocer</div></dialog>"""
    async with show(html) as page:
        await page.do("tap", "Note")
        assert await page.script("document.title") == "clicked"
