"""Rows, columns, sections and landmarks."""

import pytest

PEOPLE = [{"Name": "Ann", "Team": "Sales"}, {"Name": "Bob", "Team": "Legal"}]
BODY = "<tr><td>Ann<td>Sales<tr><td>Bob<td>Legal"


def rows_of(screen):
    """The texts of each row, in a list for each group."""
    groups = {}
    for text in screen.texts:
        if text.row:
            groups.setdefault(text.group, {}).setdefault(text.row, []).append(text)
    return [list(rows.values()) for rows in groups.values()]


def aria_row(role, *cells):
    return f"<div role=row>{''.join(f'<span role={role}>{each}</span>' for each in cells)}</div>"


TABLES = {
    "thead": f"<table><thead><tr><td>Name<td>Team<tbody>{BODY}<tfoot><tr><td>Total<td>2</table>",
    "a first row of th": f"<table><tr><th>Name<th>Team{BODY}</table>",
    "row headers": "<table><tr><th>Name<th>Team<tr><th><a href=/a>Ann</a><td>Sales<tr><th>Bob<td>Legal</table>",
    "stacked headings": f"<table><thead><tr><th rowspan=2>Name<th>Work<tr><th>Team<tbody>{BODY}</table>",
    "a heading across two columns": """<table><tr><th colspan=2>Name<th>Team
        <tr><td><td>Ann<td>Sales<tr><td colspan=2>Bob<td>Legal</table>""",
    "a hidden column": """<table><tr><th hidden>Id<th>Name<th>Team
        <tr><td hidden>1<td>Ann<td>Sales<tr><td hidden>2<td>Bob<td>Legal</table>""",
    "group titles": "<table><tr><th>Name<th>Team<tr><th colspan=2>A<tr><td>Ann<td>Sales<tr><th>B<tr><td>Bob<td>Legal",
    "sortable headings": f"""<table><thead><tr><th><div class=sortoptions><span class=sortpriority>1</span></div>
        <div><a href=?o=1>Name</a></div><th><button>Team ▲2</button><tbody>{BODY}</table>""",
    "a title within the sorter": f"""<table><thead><tr><th><div class=column-sorters>Name<i class=caret>up</i></div>
        <th><span class=sort-arrow>Team</span><tbody>{BODY}</table>""",
    "two tables": f"""<div><table><thead><tr><th>Name<th>Team<th class=gutter></table></div>
        <div style="overflow:auto"><table>{BODY}</table></div>""",
    "an ARIA grid": f"""<div role=grid>{aria_row("columnheader", "Name", "Team")}<div role=rowgroup>
        {aria_row("gridcell", "Ann", "Sales")}{aria_row("cell", "Bob", "Legal")}</div></div>""",
}


@pytest.mark.parametrize("html", TABLES.values(), ids=TABLES)
async def test_a_table_gives_its_records(show, html):
    async with show(html) as page:
        screen = await page.target.observe()
    [rows] = rows_of(screen)
    assert [{text.column: text.text for text in row} for row in rows] == PEOPLE
    heading = next(each for each in screen.texts if each.text.startswith("Name"))
    assert (heading.row, heading.group) == (None, rows[0][0].group)


async def test_a_control_knows_the_column_of_each_text_of_its_row(show):
    html = """<table><tr><th>Team<th>Name<th>Manager<th>
        <tr><td rowspan=2>Sales<td><b>Ann</b> <i>Lee</i><td>Bob<td><button>Delete</button>
        <tr><td>Bob<td>Cy<td><button>Delete</button></table>
        <table><tr><td>Tea<td><button>Buy</button></table>"""
    async with show(html) as page:
        screen, bobs = await page.find("Delete", "Cy")
    assert list(zip(bobs.columns, bobs.row, strict=True)) == [
        *(("Team", "Sales"), ("Name", "Bob"), ("Manager", "Cy"), ("", "Delete"))
    ]
    anns, _, buy = screen.controls
    assert dict(zip(anns.row, anns.columns, strict=True))["Ann Lee"] == "Name"
    assert [each.text for each in screen.texts if each.row == bobs.item] == ["Bob", "Cy", "Delete"]
    assert buy.item and buy.row and not buy.columns


def cards(template, *names):
    return "".join(template.format(each) for each in names or ("Tea", "Jam"))


CARD = "<div class=card><h3>{}</h3><p>In stock</p><button>Buy</button></div>"
LISTS = {
    "a list": (f"<ul>{cards('<li>{}')}</ul>", ["Tea", "Jam"]),
    "a list in a line": (f"<ul>{cards('<li style=display:inline>{}')}</ul>", ["Tea", "Jam"]),
    "an ARIA list": (f"<div role=list>{cards('<div><div role=listitem>{}</div></div>')}</div>", ["Tea", "Jam"]),
    "cards": (f"<h1>Shop</h1><div>{cards(CARD)}</div>", ["Tea", "Jam"]),
    "cards in columns": (f"<div class=row>{cards(f'<div class=col>{CARD}</div>')}</div>", ["Tea", "Jam"]),
    "the last card": (f"<h1>Shop</h1><div>{cards(CARD, 'Tea')}</div>", ["Tea"]),
    "rows of cells": (cards("<div class=line><div class=cell>{}</div><div class=cell>2</div></div>"), ["Tea", "Jam"]),
    "to-dos": (f"<div>{cards('<div class=todo><input type=checkbox> {}</div>')}</div>", ["Tea", "Jam"]),
    "no results": ("<table><tr><th>Name<th>Team<tr><td colspan=2>No results</table>", []),
    "an empty list": ("<ul><li class=empty-state>Nothing here</ul>", []),
    "navigation": (f"<nav><ul>{cards('<li><a href=/>{}</a>')}</ul></nav>", []),
    "pages": (f"<ul class=pagination>{cards('<li><a href=/>{}</a>')}</ul>", []),
    "links in a footer": (f"<footer><ul>{cards('<li><a href=/>{}</a>')}</ul></footer>", []),
    "tags in a row": (f"<table>{cards('<tr><td>{}<td><ul><li style=display:inline>new</ul>')}</table>", ["Tea", "Jam"]),
    "a menu": (f"<ul role=menu>{cards('<li role=menuitem>{}')}</ul>", []),
    "a form": (f"<form>{cards('<div class=form-item><label>{} <input></label><p>Help</div>')}</form>", []),
    "prose": (f"<article><h2>News</h2>{cards('<p>{}</p>')}</article><p>End", []),
    "a table for layout": (f"<table role=presentation>{BODY}</table>", []),
}


@pytest.mark.parametrize(("html", "titles"), LISTS.values(), ids=LISTS)
async def test_only_records_are_rows(show, html, titles):
    async with show(html) as page:
        groups = rows_of(await page.target.observe())
    assert [[row[0].text for row in rows] for rows in groups] == ([titles] if titles else [])


async def test_sections_nest_by_element_and_by_level(show, site):
    site.pages["/card"] = "<fieldset><legend>Card</legend><button>Pay</button></fieldset>"
    html = """<h1>Checkout</h1><h2>Billing</h2><fieldset><legend>Address</legend><button>Find</button></fieldset>
        <h3>Notes</h3><p>None yet</p><form><iframe src=/card></iframe></form>
        <section><h2>Shipping</h2><p>By post</p></section><div role=dialog><h2>Sure?</h2><p>No undo</p></div>"""
    async with show(html) as page:
        screen = await page.target.observe()
    assert {each.label: (each.section, *each.outer_sections) for each in screen.controls} == {
        "Find": ("Address", "Billing", "Checkout"),
        "Pay": ("Card", "Notes", "Billing", "Checkout"),
    }
    assert screen.controls[1].landmarks == ("form",)
    texts = {each.text: (each.section, *each.outer_sections) for each in screen.texts}
    assert texts["None yet"] == ("Notes", "Billing", "Checkout")
    assert (texts["Shipping"], texts["By post"]) == (("Checkout",), ("Shipping", "Checkout"))
    assert texts["No undo"] == ("Sure?",)


async def test_landmarks_go_by_tag_role_and_name(show):
    html = """<body class=sidebar><div class="has-sidebar sidebar-open">
        <header><nav><ul><li><a href=/>Home</a></ul></nav></header>
        <div id=leftSideBar><button>Filter</button></div>
        <main><form><div role=toolbar><button>Bold</button></div></form>
        <div class=el-table__header><table><tr><th><button>Sort</button></table></div></main>
        <div class=Page_footer__a1B2c><button>Help</button></div></div>"""
    async with show(html) as page:
        screen = await page.target.observe()
    expected = {
        "Home": ("header", "navigation", "list"),
        "Filter": ("sidebar",),
        "Bold": ("main", "form", "toolbar"),
        "Sort": ("main", "table"),
        "Help": ("footer",),
    }
    assert {each.label: each.landmarks for each in screen.controls} == expected
    assert {each.text: each.landmarks for each in screen.texts} == expected
