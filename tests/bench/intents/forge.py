"""Intents on Gitea."""

from tests.bench.intents.path import Intent, fill, submit, tap, tick
from tests.bench.real_apps.app import rows
from tests.bench.real_apps.apps.gitea import Gitea

_REPOSITORY = "/dana/shop"
_ISSUES = tap("Issues", r'in "\d+')  # the tab, which has a count
_COMMENT = "Leave a comment"

INTENTS = (
    Intent(
        "report-a-bug",
        _REPOSITORY,
        "Let the team know that checkout hangs on Safari",
        [_ISSUES, tap("New Issue"), fill("Title", "Checkout hangs on Safari", needs=()), tap("Create Issue")],
        {"issue:5": "Checkout hangs on Safari||open"},
    ),
    Intent(
        "it-is-fixed",
        _REPOSITORY,
        "The blurry icon was fixed in 2.1; say so and wrap it up",
        [_ISSUES, tap("Cart icon is blurry"), fill(_COMMENT, "Fixed in 2.1", ("2.1",)), tap("Close with Comment")],
        {"comment:3:Fixed in 2.1": True, "issue:3": "Cart icon is blurry||closed"},
    ),
    Intent(
        "wrong-title",
        f"{_REPOSITORY}/issues",
        "That typo is really in the header, not the footer, so the title is misleading",
        [
            tap("Typo in footer"),
            tap("Edit"),
            fill(r"(?!Leave)[^\"]*(?:title|typo)", "Typo in header", needs=("Typo in footer", "header")),
            tap("Save"),
        ],
        {"issue:2": "Typo in header||open"},
    ),
    Intent(
        "secret-project",
        "/",
        "I need somewhere to keep the code of billing, and nobody else may see it",
        [
            tap("New Repository"),
            fill("Repository Name", "billing"),
            tick("Make repository private|Visibility"),
            tap("Create Repository"),
        ],
        {"repo:billing": "private"},
    ),
    Intent(
        "unused-label",
        _REPOSITORY,
        "We never use wontfix, get rid of it",
        [_ISSUES, tap("Labels"), tap("Delete", "wontfix"), tap("Yes|Confirm.*")],
        {"label:wontfix": None},
    ),
    Intent(
        "anything-on-login",
        _REPOSITORY,
        "has anyone reported trouble with login?",
        [_ISSUES, fill("Search", "login"), submit("Search.*", "Search")],
        {},
        ends_on="q=login",
    ),
    Intent(
        "moved-city",
        "/user/settings",
        "People should see that I am Dana Whitlock and that I live in Porto these days",
        [fill("Full Name", "Dana Whitlock"), fill("Location", "Porto"), tap("Update Profile")],
        {"profile": "Dana Whitlock|Porto"},
    ),
    Intent(
        "plan-a-release",
        _REPOSITORY,
        "We aim to ship Spring launch by 4 March 2031; track that",
        [
            _ISSUES,
            tap("Milestones", "Labels"),
            tap("New Milestone"),
            fill("Title", "Spring launch"),
            fill("Due Date", "2031-03-04", needs=("4 March 2031",)),
            tap("Create Milestone"),
        ],
        {"milestone:Spring launch": "2031-03-04"},
    ),
    Intent(
        "bookmark",
        "/",
        "I like the shop project and want to find it again among my favourites",
        [tap("dana/shop|shop"), tap("Star")],
        {"starred:shop": True},
    ),
    Intent(
        "report-in-chinese",
        _REPOSITORY,
        "回報一個問題，標題是結帳頁面空白，內容寫只有手機會發生",
        [
            _ISSUES,
            tap("New Issue"),
            fill("Title", "結帳頁面空白"),
            fill(_COMMENT, "只有手機會發生"),
            tap("Create Issue"),
        ],
        {"issue:5": "結帳頁面空白|只有手機會發生|open"},
    ),
    Intent(
        "no-longer-happens",
        _REPOSITORY,
        "登录一直循环的那个问题已经不会出现了",
        [_ISSUES, tap("Login loops"), tap("Close Issue")],
        {"issue:4": "Login loops||closed"},
    ),
    Intent(
        "describe-it",
        _REPOSITORY,
        "这个仓库还没有简介，就写户外用品网店吧",
        [tap("Settings"), fill("Description", "户外用品网店"), tap("Update Settings")],
        {"about:shop": "户外用品网店"},
    ),
    Intent(
        "new-label",
        f"{_REPOSITORY}/issues",
        "我們需要一個叫緊急的標籤",
        [
            tap("Labels"),
            tap("New Label"),
            fill("Name", "緊急"),
            fill("#?c320f6|Color", "#ee0701", needs=()),
            tap("Save|Create Label"),
        ],
        {"label:緊急": True},
    ),
)


class Forge(Gitea):
    def facts(self):
        facts = super().facts()
        for sql in (
            "select 'profile', full_name || '|' || location from user where name = 'dana'",
            "select 'milestone:' || name, date(deadline_unix, 'unixepoch', 'localtime') from milestone",
            "select 'starred:' || name, true from star join repository on repository.id = repo_id",
            "select 'about:' || name, description from repository where description != ''",
        ):
            facts |= dict(rows(self.db, sql))
        return facts
