"""Names that are taken from nearby text."""

import pytest


def dropdown(shown, *entries):
    options = "".join(f"<div role=option>{each}</div>" for each in entries)
    return f"<div role=combobox style=display:inline-block>{shown}<div role=listbox hidden>{options}</div></div>"


def own(name):
    return name, None


def hinted(name):
    return name, "hint"


EDITOR = "<div contenteditable style=height:30px></div>"
TICK = "<input type=checkbox>"
NAMELESS = ("", None)
# Each field's `label or hint`, and `guessed` where that name is the guess.
SHAPES = {
    "dropdowns that show their names": (
        f"<h1>Ticket</h1><div>{dropdown('Label', 'bug')}{dropdown('Milestone', 'May')}{dropdown('Owner')}</div>",
        [own("Label"), own("Milestone"), own("Owner")],
    ),
    "the same after a text": (f"<p>Filter by</p>{dropdown('Size')}{dropdown('Colour')}", [own("Size"), own("Colour")]),
    "one that shows no entry of its own": (f"<p>Opened today</p>{dropdown('Label', 'bug')}", [own("Label")]),
    "one that shows an entry": (f"<p>Country</p>{dropdown('Peru', 'Chad', 'Peru')}", [hinted("Country")]),
    "one that asks for a choice": (f"<p>Country</p>{dropdown('Select one', 'Chad')}", [hinted("Country")]),
    "one that asks in Chinese": (f"<p>國家</p>{dropdown('請選擇', '秘魯')}", [hinted("國家")]),
    "one under a loose label": (f"<label>Country</label>{dropdown('Peru')}", [("Country", "label")]),
    "selects under a title": (
        "<h2>Cars</h2><select><option>Make</select><select><option>Model</select>",
        [own("Make"), own("Model")],
    ),
    "selects after one text": (
        "Born <select><option>Day</select><select><option>Month</select>",
        [hinted("Born"), own("Month")],
    ),
    "a field after a dropdown": (f"{dropdown('Label')}<input>", [own("Label"), NAMELESS]),
    "a field after a clickable": ("<div onclick=0>Clear</div><input>", [NAMELESS]),
    "an editor after a link": (f"<p><a href=/>Help</a></p>{EDITOR}", [NAMELESS]),
    "an editor after a labelled field": (f"<label>Title <input></label>{EDITOR}", [own("Title"), NAMELESS]),
    "two editors": (f"<p>Notes</p>{EDITOR}{EDITOR}", [hinted("Notes"), NAMELESS]),
    "a text between two fields": (f"{TICK} Gift <input>", [hinted("Gift"), NAMELESS]),
    "the text of a named tick box": ("<input type=checkbox aria-label=Gift> Gift <input>", [own("Gift"), NAMELESS]),
    "a text in the next field's wrapper": (f"{TICK}<div>Name <input></div>", [NAMELESS, hinted("Name")]),
    "tick boxes before their texts": (f"<div>Pick {TICK} Tea {TICK} Jam</div>", [hinted("Tea"), hinted("Jam")]),
    "tick boxes after their texts": (f"<div>Tea {TICK} Jam {TICK}</div>", [hinted("Tea"), hinted("Jam")]),
    "a placeholder": ("<p>Find us</p><input placeholder=Town>", [own("Town")]),
    "the title of a row": (f"<ul><li>{TICK}<a href=/>Report</a></ul>", [hinted("Report")]),
    "an action of a row": (f"<table><tr><td>Report<td><div><a href=/>Edit</a>{TICK}</div></table>", [NAMELESS]),
    "a link in the cell before": ("<table><tr><td><a href=/>Motto</a><td><input></table>", [hinted("Motto")]),
    "an editor in place of a hidden field": (
        f"<h2 onclick=f()><label for=b>Body</label></h2><input type=hidden id=b><div><p>0 words</p>{EDITOR}</div>",
        [("Body", "label")],
    ),
    "an editor after a hidden field with no label": (f"<input type=hidden id=b>{EDITOR}", [NAMELESS]),
    "a column": (
        "<table><tr><th colspan=2>Item<th>Count<tr><td><td><input><td><input><input><tr><td><td><td><input></table>",
        [hinted("Item"), hinted("Count"), NAMELESS, hinted("Count")],
    ),
}


@pytest.mark.parametrize(("html", "names"), SHAPES.values(), ids=SHAPES)
async def test_a_guess_is_nobody_elses_name(show, html, names):
    async with show(html) as page:
        controls = (await page.target.observe()).controls
    fields = [each for each in controls if each.role not in ("link", "clickable")]
    guessed = [each.guessed if each.guessed == "label" or not each.label else None for each in fields]
    assert list(zip((each.label or each.hint or "" for each in fields), guessed, strict=True)) == names


async def test_a_guess_stands_beside_a_controls_own_name(show):
    async with show("<p>Find us</p><input placeholder=Town><label>Email</label><input placeholder=a@b.c>") as page:
        controls = (await page.target.observe()).controls
    assert [(each.label, each.hint, each.guessed) for each in controls] == [
        ("Town", "Find us", "hint"),
        ("Email", "a@b.c", "label"),
    ]
