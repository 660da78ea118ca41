"""What stands near a table or a field, and must not be taken for it."""

import pytest

from tests.fixtures.logging_pages import assert_does, assert_stops, inner, link, run_on  # noqa: F401

pytestmark = [pytest.mark.anyio, pytest.mark.slow]

PAGES = "<main><table><tr><th>Name<th>Size<tr><td>Recipes<td>4<tr><td>Roadmap<td>9</table></main>"
TRAIL = f"<ul><li>{link('Home')}<li>{link('Budget')}</ul>"


@pytest.mark.parametrize("beside", [TRAIL, f"<header>{TRAIL}</header>"])
@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ('"Budget" is listed in the table', "failed"),
        ('the table does not contain "Budget"', "passed"),
        ('the table contains "Recipes"', "passed"),
    ],
)
async def test_a_list_beside_a_table_is_not_in_it(inner, beside, claim, verdict):  # noqa: F811
    run = (await run_on(inner, beside + PAGES, claim))[0]
    assert run.verdict == verdict, run.advice


def limits(*tasks):
    field = "<input type=number aria-label='Rate limit for {0}' oninput=did(`{0}`+value)>"
    rows = "".join(f"<tr><td>{task}<td>{field.format(task)}" for task in tasks)
    return f"<h1>Limits</h1><table><tr><th>Task<th>Rate limit{rows}</table>"


async def test_a_field_of_another_row_does_not_stand_in_for_one_that_is_missing(inner):  # noqa: F811
    await assert_stops(inner, limits("charge"), "in the row with email set Rate limit to 33")


@pytest.mark.parametrize("number", ["30", "2.5"])
async def test_a_number_before_a_place_needs_no_quotes(inner, number):  # noqa: F811
    goal = f"set Rate limit to {number} in the row with email"
    await assert_does(inner, limits("charge", "email"), goal, f"email{number}")


@pytest.mark.parametrize(
    ("told", "verdict"),
    [
        ("<div class='metric-card metric-card-danger'><p>Failed</p><p>3</p></div>", "failed"),
        ("<div class='card card-danger'><p>The import failed</p></div>", "passed"),
        ("<div class=text-danger><p>Error</p><p>500</p></div>", "passed"),
    ],
)
async def test_a_count_of_failures_is_no_error(inner, told, verdict):  # noqa: F811
    html = f"<button onclick='d.hidden = false'>Workers</button><div id=d hidden>{told}</div>"
    run = (await run_on(inner, html, "click Workers, verify that an error is shown"))[0]
    assert run.verdict == verdict, run.advice


@pytest.mark.parametrize("tooltip", ["title=Theme", "data-bs-original-title=Theme onmouseover=0"])
async def test_an_icon_goes_by_the_tooltip_of_its_wrapper(inner, tooltip):  # noqa: F811
    icon = "<button aria-label='Select theme, now: System' onclick=did(`theme`)><svg width=9 height=9></svg></button>"
    await assert_does(inner, f"<ul><li {tooltip}>{icon}<ul hidden><li>Dark</ul></ul>", "click Theme", "theme")


async def test_a_failed_check_tells_of_a_question_that_hides_the_page(inner):  # noqa: F811
    html = "<button onclick='confirm(`Discard the draft?`)'>Leave</button>"
    run = (await run_on(inner, html, 'click Leave. I should see "Home"'))[0]
    assert 'a dialog is open, which says "Discard the draft?"' in run.advice


async def test_a_nameless_icon_goes_by_it_too(inner):  # noqa: F811
    icon = "<button onclick=did(`off`)> <svg class=fa-fire width=9 height=9></svg></button>"
    await assert_does(inner, f"<div data-original-title='Disable worker'>{icon}</div>", "click Disable worker", "off")


SLIDING = (
    "<div style='position:relative;overflow:hidden;width:90px;height:30px' onclick=0>"
    "<div style='position:absolute;display:flex;width:180px;left:{}px'>"
    "<p style=flex:1;margin:0>Running<p style=flex:1;margin:0>Paused</div></div>"
)


@pytest.mark.parametrize(("left", "shown", "clipped"), [(0, "Running", "Paused"), (-90, "Paused", "Running")])
async def test_a_switch_shows_only_the_words_that_it_does_not_clip(inner, left, shown, clipped):  # noqa: F811
    for text, verdict in ((shown, "passed"), (clipped, "failed")):
        run = (await run_on(inner, SLIDING.format(left), f'I should see "{text}"'))[0]
        assert run.verdict == verdict, run.advice


async def test_a_link_that_reads_as_a_verb_names_its_row_under_a_naming_column(inner):  # noqa: F811
    rows = "".join(f"<tr><td>{link(key)}<td>{text}" for key, text in (("checkout", "Zur Kasse"), ("cart", "Korb")))
    for text, verdict in (("Zur Kasse", "passed"), ("Korb", "failed")):
        claim = f'The row with checkout should show "{text}"'
        run = (await run_on(inner, f"<table><tr><th>Key<th>German{rows}</table>", claim))[0]
        assert run.verdict == verdict, run.advice


async def test_a_menus_entry_goes_by_what_comes_before_a_bullet(inner):  # noqa: F811
    entries = link("Unread mail • <code>is:unread</code>", "unread") + link("Read mail • <code>is:read</code>")
    await assert_does(inner, f"<div role=menu>{entries}</div>", "choose Unread mail", "unread")


@pytest.mark.parametrize(
    ("holder", "verdict"),
    [
        ("<h3 id=o></h3>", "failed"),
        ("<div><div class=card><p id=o><p>Use straw.</div></div>", "failed"),
        ("<ul><li>Old<li id=o></ul>", "passed"),
    ],
)
async def test_a_preview_does_not_list_what_its_form_still_holds(inner, holder, verdict):  # noqa: F811
    form = "<form onsubmit='o.textContent = s.value; return false'>"
    form += "<label>Subject <input id=s></label><button>Send</button>"
    goal = 'set Subject to "Mulch" and click Send. Verify that "Mulch" is listed.'
    run = (await run_on(inner, holder + form, goal))[0]
    assert run.verdict == verdict, run.advice
