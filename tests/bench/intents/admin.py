"""Intents on Django admin, with 142 users at 100 to a page."""

from contextlib import ExitStack
from itertools import product

from tests.bench.intents.path import Intent, fill, select, submit, tap, tick
from tests.bench.real_apps.app import App
from tests.fixtures.django_admin import PASSWORD, open_django_admin

_FIRST = ("Ana", "Ben", "Cleo", "Dev", "Eli", "Finn", "Hana", "Jade", "Lena", "Omar", "Rosa", "Tom")
_LAST = ("Ash", "Birch", "Cole", "Dunn", "Eng", "Frost", "Gray", "Hill", "Ives", "Jones", "Khan")
# id, username, first name, last name, email, is active. A username does not spell its owner out.
_PEOPLE = [
    (
        number,
        f"{first[0]}{last}{len(first)}{first[1]}".lower(),
        first,
        last,
        f"{first}.{last}@example.com".lower(),
        True,
    )
    for number, (first, last) in enumerate(product(_FIRST, _LAST), 100)
] + [
    (300, "u1001", "小明", "王", "u1001@example.com", False),
    (301, "u1002", "美玲", "陳", "u1002@example.com", True),
    (302, "u1003", "大華", "王", "u1003@example.com", True),
]
_LIST = "/admin/auth/user/"
_USERS, _GROUPS, _SAVE, _SURE = tap("Users"), tap("Groups"), tap("Save"), tap("Yes, I.m sure")
_UNTICK_ACTIVE = tick("Active", "Untick")


def _form_of(username):
    return next(f"{_LIST}{each[0]}/change/" for each in _PEOPLE if each[1] == username)


def _search(text, needs=None):
    return [fill("Search", text, needs), submit("Search", "Search")]


def _open(username, known_by):
    return tap(username, knowing=f"{username}.*{known_by}")


_LENA = [*_search("Lena Frost"), _open("lfrost4e", "Frost")]
_MING = [*_search("王小明"), *_search("小明"), _open("u1001", "小明")]

INTENTS = (
    Intent(
        "finding-5",
        "/admin/",
        "Lena Frost has left the company; make sure she can't get in any more, but keep her account",
        [_USERS, *_LENA, _UNTICK_ACTIVE, _SAVE],
        {"lfrost4e.is_active": 0},
    ),
    Intent(
        "finding-6",
        "/admin/",
        "建立一個叫做客服主管的群組，讓它可以刪除使用者",
        [
            tap("Add", "Groups"),
            fill("Name", "客服主管"),
            select("Can delete user", "Available permissions"),
            tap("Choose selected permissions"),
            _SAVE,
        ],
        {"group:客服主管": True, "may:客服主管:delete_user": True},
    ),
    Intent(
        "finding-7",
        _LIST,
        "請停用Jade Jones的帳號",
        [_open("jjones4a", "Jade"), _UNTICK_ACTIVE, _SAVE],
        {"jjones4a.is_active": 0},
    ),
    Intent(
        "finding-8",
        "/admin/",
        "our new colleague needs an account named jdoe, with the password {pw}",
        [
            tap("Add", "Users"),
            fill("Username", "jdoe"),
            fill('Password:?"', "{pw}"),
            fill("Password confirmation", "{pw}"),
            _SAVE,
        ],
        {},
        ends_on="too common",
        secrets={"pw": "qwerty123"},
    ),
    Intent(
        "finding-9",
        _LIST,
        "把王小明的電子郵件改成ming.wang@example.com",
        [*_MING, fill("Email", "ming.wang@example.com"), _SAVE],
        {"u1001.email": "ming.wang@example.com"},
    ),
    Intent(
        "finding-10",
        _LIST,
        "change Lena Frost's email to lena.f@example.com",
        [*_LENA, fill("Email", "lena.f@example.com"), _SAVE],
        {"lfrost4e.email": "lena.f@example.com"},
    ),
    Intent("finding-11", _LIST, "恢復王小明的帳號", [*_MING, tick("Active"), _SAVE], {"u1001.is_active": 1}),
    Intent(
        "finding-12",
        _form_of("u1001"),
        "把王小明的電子郵件改成ming.wang@example.com",
        [fill("Email", "ming.wang@example.com"), _SAVE],
        {"u1001.email": "ming.wang@example.com"},
    ),
    Intent(
        "finding-13",
        _form_of("lfrost4e"),
        "Lena married and is a Nowak now; also her first name should be spelled in capitals",
        [fill("Last name", "Nowak"), fill("First name", "LENA", needs=("Lena",)), _SAVE],
        {"lfrost4e.last_name": "Nowak", "lfrost4e.first_name": "LENA"},
    ),
    Intent("second-page", _LIST, "I want to see the rest of the users", [tap("2")], {}, ends_on=r"\?p=2"),
    Intent(
        "remove-two",
        _LIST,
        "remove the accounts aash3n and abirch3n",
        [tick("aash3n"), tick("abirch3n"), select("Delete selected users"), tap("Go|Run"), _SURE],
        {"user:aash3n": None, "user:abirch3n": None},
    ),
    Intent(
        "joins-a-team",
        "/admin/",
        "Hana Gray starts in Accounting on Monday",
        [
            _USERS,
            _open("hgray4a", "Hana"),
            select("Accounting", "Available groups"),
            tap("Choose selected groups"),
            _SAVE,
        ],
        {"member:hgray4a:Accounting": True},
    ),
    Intent(
        "leaves-a-team",
        _LIST,
        "Dave no longer does reviews",
        [tap("dave"), select("Reviewers", "Chosen groups"), tap("Remove selected groups"), _SAVE],
        {"member:dave:Reviewers": None},
    ),
    Intent(
        "who-is-locked-out",
        _LIST,
        "One account is switched off. Let that person back in",
        [tap("No", "(?i:active)"), tap("u1001"), tick("Active"), _SAVE],
        {"u1001.is_active": 1},
    ),
    Intent(
        "rename-a-team",
        "/admin/",
        "the Reviewers are called Quality Board from today",
        [_GROUPS, tap("Reviewers"), fill("Name", "Quality Board"), _SAVE],
        {"group:Reviewers": None, "group:Quality Board": True}
        | {"member:dave:Reviewers": None, "member:dave:Quality Board": True},
    ),
    Intent(
        "forgot-password",
        _LIST,
        "Tom Khan is locked out, give him {fresh} to log in with",
        [
            *_search("Tom Khan"),
            _open("tkhan3o", "Khan"),
            tap("Reset password|Set password"),
            fill('Password:?"', "{fresh}"),
            fill("Password confirmation", "{fresh}"),
            tap("Enable password-based authentication"),
        ],
        {"tkhan3o.has_password": 1},
        secrets={"fresh": "maple-orbit-7731"},
    ),
    Intent(
        "one-permission",
        _form_of("ccole4l"),
        "Cleo should be able to look at the audit trail, and to get into this site",
        [
            tick("Staff status"),
            select("Can view log entry", "Available user permissions"),
            tap("Choose selected user permissions"),
            _SAVE,
        ],
        {"ccole4l.is_staff": 1, "may:ccole4l:view_logentry": True},
    ),
    Intent(
        "make-staff",
        "/admin/",
        "让邮箱是rosa.hill@example.com的同事可以登录后台",
        [_USERS, *_search("rosa.hill@example.com"), _open("rhill4o", "rosa.hill"), tick("Staff status"), _SAVE],
        {"rhill4o.is_staff": 1},
    ),
    Intent(
        "disband-a-team",
        "/admin/",
        "Support leads這個群組已經用不到了",
        [_GROUPS, tap("Support leads"), tap("Delete"), _SURE],
        {"group:Support leads": None},
    ),
    Intent(
        "new-domain",
        _LIST,
        "Ben Dunn's mail has moved to example.org, same name before the @",
        [_open("bdunn3e", "Ben"), fill("Email", "ben.dunn@example.org", needs=("ben.dunn@", "example.org")), _SAVE],
        {"bdunn3e.email": "ben.dunn@example.org"},
    ),
)


class Admin(App):
    name = "admin"

    def install(self):
        pass

    def start(self):
        self.stack = ExitStack()
        self.site = self.stack.enter_context(open_django_admin())
        self.base = self.site.url.removesuffix("/admin/")

    def stop(self):
        self.stack.close()

    def reset(self):
        self.site.reset()
        columns = "id, username, first_name, last_name, email, is_active, password, is_superuser, is_staff, date_joined"
        rows = ", ".join(["(?, ?, ?, ?, ?, ?, '!', 0, 0, '2024-05-06 09:00:00')"] * len(_PEOPLE))
        self.site.query(f"insert into auth_user ({columns}) values {rows}", *(it for each in _PEOPLE for it in each))

    def sign_in(self):
        self.http("/admin/login/")
        form = {"username": "admin", "password": PASSWORD, "csrfmiddlewaretoken": self.cookie("csrftoken")}
        self.http("/admin/login/?next=/admin/", form)

    def facts(self):
        query = self.site.query
        parts = ("first_name", "last_name", "email", "is_active", "is_staff", "is_superuser")
        facts = {f"group:{name}": True for (name,) in query("select name from auth_group")}
        for name, *values in query(f"select username, {', '.join(parts)}, password != '!' from auth_user"):
            facts[f"user:{name}"] = True
            facts |= {f"{name}.{part}": it for part, it in zip((*parts, "has_password"), values, strict=True)}
        user, group = "join auth_user u on u.id = user_id", "join auth_group g on g.id = group_id"
        permission = "join auth_permission p on p.id = permission_id"
        for kind, sql in (
            ("member", f"select username, g.name from auth_user_groups {user} {group}"),
            ("may", f"select g.name, codename from auth_group_permissions {group} {permission}"),
            ("may", f"select username, codename from auth_user_user_permissions {user} {permission}"),
        ):
            facts |= {f"{kind}:{who}:{what}": True for who, what in query(sql)}
        return facts
