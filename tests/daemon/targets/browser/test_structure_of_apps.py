"""Rows and columns on apps that were not written for these tests."""

import pytest

from tests.daemon.targets.browser.test_structure import rows_of
from tests.fixtures.todomvc import APPS, open_todomvc


async def test_djangos_sorted_list_of_users(show, django_admin):
    users = django_admin.query("select username, last_name from auth_user order by last_name desc, username")
    async with show(url=f"{django_admin.url.rstrip('/')}/auth/user/?o=-4.1") as page:
        await page.do("fill", "Username", django_admin.username)
        await page.do("fill", "Password", django_admin.password)
        await page.do("tap", "Log in")
        screen, bob = await page.find("bob")
    tables = [rows for rows in rows_of(screen) if rows[0][0].column]
    records = [{text.column: text.text for text in row} for rows in tables for row in rows]
    assert [(each["Username"], each.get("Last name", "-").strip("-")) for each in records] == users
    assert dict(zip(bob.columns, bob.row, strict=True))["Last name"] == "Baker"


@pytest.mark.parametrize("app", APPS)
async def test_a_to_do_list_has_its_items_and_no_filters(show, app):
    with open_todomvc() as url:
        async with show(url=f"{url}{app}/") as page:
            for title in ("Milk", "Eggs"):
                await page.do("fill", "What needs to be done?", title)
                await page.do("enter", "What needs to be done?")
            screen = await page.target.observe()
    assert [[row[0].text for row in rows] for rows in rows_of(screen)] == [["Milk", "Eggs"]]
    assert [each.hint for each in screen.controls if each.role == "checkbox" and each.item] == ["Milk", "Eggs"]
