"""Lists of cards, whose controls say more to a screen reader than they show."""

import pytest

from jevd.daemon.core.screen import Screen
from jevd.protocol.screen import Text
from tests.daemon.deciders.local.test_decider import button, walk


def card(name, tag):
    within = {"row": (name, tag), "item": name}
    return (
        button(name, "link", **within),
        button(tag, "clickable", id=f"tag {tag}", **within),
        button("Edit this recipe", id=f"edit {name}", **within),
    )


CARDS = (*card("Soup", "Winter"), *card("Salad", "Summer"))
TEXTS = tuple(Text(each.label, row=each.item, group="cards") for each in CARDS if each.role != "button")


@pytest.mark.parametrize(
    ("goal", "steps"),
    [
        ("edit the Salad recipe", ["tap edit Salad"]),
        ('click Edit on the "Soup" recipe', ["tap edit Soup"]),
        ("edit the Salad dressing", []),
        ("click the Winter tag", ["tap tag Winter"]),
        ("click the Soup tag", []),
        ("click the Winter sale", []),
    ],
)
def test_a_noun_must_be_what_the_thing_is(goal, steps):
    assert walk(goal, *CARDS, texts=TEXTS).steps == steps


def test_an_action_in_a_table_goes_by_the_verb_that_it_shows():
    within = {"row": ("Soup", "Draft"), "columns": ("Title", "Status"), "item": "1"}
    texts = [
        Text(cell, row="1", group="table", column=column) for cell, column in (("Soup", "Title"), ("Draft", "Status"))
    ]
    delete = button("Delete page 'Soup'", "link", id="it", hint="Delete", **within)
    assert walk("click Delete", delete, texts=tuple(texts)).steps == ["tap it"]


@pytest.mark.parametrize(("path", "steps"), [("files/a.csv?v=2", ["tap a.csv"]), ("files/7/edit", [])])
def test_a_file_is_downloaded_by_its_own_link(path, steps):
    within = {"row": ("Prices", "a.csv"), "columns": ("Title", "File"), "item": "1"}
    link = button("a.csv", "link", href=f"http://127.0.0.1/{path}", **within)
    texts = (
        Text("Prices", row="1", group="table", column="Title"),
        Text("a.csv", row="1", group="table", column="File"),
    )
    age = button("Just now", **within)  # a row with buttons is not opened in search of the verb
    assert walk("download a.csv", link, age, texts=texts, url="http://127.0.0.1/").steps == steps


@pytest.mark.parametrize(("unfolds", "steps"), [(True, ["tap Winter", "tap new"]), (False, ["tap Winter"])])
def test_the_dropdown_is_what_the_step_before_unfolded(unfolds, steps):
    old, new = (button("Stew", "link", id=each) for each in ("old", "new"))
    after = {"tap Winter": Screen((button("Winter", "clickable", expanded=unfolds), old, new))}
    closed = button("Winter", "clickable", expanded=False)
    assert walk("click Winter and choose Stew from the dropdown", closed, old, after=after).steps == steps


def test_the_place_of_a_drag_holds_for_both_ends():
    listed = [button(name, "link", landmarks=("sidebar",), draggable=True) for name in ("Soup", "Salad")]
    namesake = button("Soup", "link", id="card", landmarks=("main",), draggable=True)
    assert walk("in the sidebar, drag Salad above Soup", namesake, *listed).steps == ["drag Salad"]
    assert walk("drag Salad above Soup", namesake, *listed).steps == []
