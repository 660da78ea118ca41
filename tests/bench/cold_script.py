"""The hand-written Playwright side of tests/bench/cold_suite.py. It is run as a program, and imports nothing of jevd.

python cold_script.py URL CHROMIUM FLAG...
"""

import os
import sys

from playwright.sync_api import expect, sync_playwright


def link(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def button(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def add_group(page, name):
    link(page, "Groups")
    page.get_by_role("link", name="Add group").click()
    page.get_by_label("Name:").fill(name)
    button(page, "Save")


def add_editors(page):
    add_group(page, "Editors")
    return "was added successfully"


def refuse_a_namesake(page):
    add_group(page, "Accounting")
    return "already exists"


def rename_group(page):
    link(page, "Groups")
    link(page, "Support leads")
    page.get_by_label("Name:").fill("Helpdesk")
    button(page, "Save")
    return "was changed successfully"


def delete_group(page):
    link(page, "Groups")
    link(page, "Reviewers")
    link(page, "Delete")
    button(page, "Yes, I’m sure")
    return "was deleted successfully"


def make_staff(page):
    link(page, "Users")
    link(page, "bob")
    page.get_by_label("Staff status").check()
    button(page, "Save")
    return "was changed successfully"


def change_email(page):
    link(page, "Users")
    link(page, "carol")
    page.get_by_label("Email address").fill("c@c.test")
    button(page, "Save")
    return "was changed successfully"


def deactivate(page):
    link(page, "Users")
    link(page, "dave")
    page.get_by_label("Active", exact=True).uncheck()
    button(page, "Save")
    return "was changed successfully"


def search(page):
    link(page, "Users")
    page.locator("#searchbar").fill("bobby")
    button(page, "Search")
    return "1 result"


def filter_users(page):
    link(page, "Users")
    link(page, "Accounting")
    return "1 result"


def add_user(page):
    link(page, "Users")
    page.get_by_role("link", name="Add user").click()
    page.get_by_label("Username:").fill("frank")
    page.get_by_label("Password:", exact=True).fill(os.environ["NEW_PASSWORD"])
    page.get_by_label("Password confirmation:").fill(os.environ["NEW_PASSWORD"])
    button(page, "Save")
    return "was added successfully"


def delete_selected(page):
    link(page, "Users")
    page.get_by_role("row").filter(has_text="erin@").get_by_role("checkbox").check()
    page.locator("select[name=action]").select_option(label="Delete selected users")
    page.locator("button[name=index]").click()
    button(page, "Yes, I’m sure")
    return "Successfully deleted 1 user"


def log_out(page):
    button(page, "Log out")
    return "Log in again"


TESTS = (
    *(add_editors, refuse_a_namesake, rename_group, delete_group, make_staff, change_email),
    *(deactivate, search, filter_users, add_user, delete_selected, log_out),
)

if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=sys.argv[2], args=sys.argv[3:])
        for test in TESTS:
            context = browser.new_context(viewport={"width": 1280, "height": 800})
            page = context.new_page()
            page.goto(sys.argv[1])
            page.get_by_label("Username").fill("admin")
            page.get_by_label("Password").fill(os.environ["ADMIN_PASSWORD"])
            button(page, "Log in")
            expect(page.get_by_text(test(page))).to_be_visible(timeout=30_000)
            context.close()
        browser.close()
