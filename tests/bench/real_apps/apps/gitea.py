"""Gitea: Go templates, Fomantic UI and Vue. It comes from conda-forge."""

import json
import shutil
import time
import urllib.error
import urllib.parse
import urllib.request
from base64 import b64encode

from tests.bench.real_apps.app import App, call, copy_database, rows
from tests.bench.real_apps.scenario import PASSWORD, UPLOAD, Scenario, no_text, text, url

GITEA_INI = """
RUN_USER = {user}
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
WORK_PATH = {work}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
PATH = {work}/gitea.db
SQLITE_TIMEOUT = 20000
[repository]
ROOT = {work}/repos
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[indexer]
ISSUE_INDEXER_TYPE = db
[cache]
ITEM_TTL = -1
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[log]
LEVEL = Info
"""


class Gitea(App):
    name = "gitea"
    packages = ("gitea=1.25.5",)
    ready = "/api/healthz"
    scenarios = (
        Scenario(
            "sign-in",
            "/user/login",
            "Sign in as dana with password {password}",
            [text("dana/shop")],
            {},
            request=("POST /user/login", "303"),
            signed_in=False,
        ),
        Scenario(
            "create-repository",
            "/",
            'Open the Create menu, choose New Repository, enter "billing" as the repository name, tick '
            '"Make repository private" and click Create Repository',
            [url("/dana/billing")],
            {"repo:billing": "private"},
        ),
        Scenario(
            "create-issue",
            "/dana/shop",
            'Go to the Issues tab, click New Issue, enter "Checkout hangs" as the title, type "Only on Safari" in the '
            "comment box and click Create Issue",
            [url("/issues/5")],
            {"issue:5": "Checkout hangs|Only on Safari|open"},
        ),
        Scenario(
            "edit",
            "/dana/shop/issues",
            'Open the issue "Typo in footer", click Edit, change the title to "Typo in header" and save',
            [text("changed title from")],
            {"issue:2": "Typo in header||open"},
        ),
        # In a browser, Escape does not close this menu once an entry was clicked, so the label is never stored.
        Scenario(
            "label",
            "/dana/shop/issues/2",
            'Click Labels in the sidebar, select "docs" and press Escape to close the menu',
            [text("added the")],
            {"labelled:2:docs": True},
        ),
        Scenario(
            "comment-and-close",
            "/dana/shop/issues/3",
            'Write the comment "Fixed in 2.1" and click Close with Comment',
            [text("closed this issue")],
            {"comment:3:Fixed in 2.1": True, "issue:3": "Cart icon is blurry||closed"},
        ),
        Scenario(
            "search-and-filter",
            "/dana/shop/issues",
            'Filter by the label "bug", then search for "cart"',
            [url("q=cart"), text("Cart total is wrong"), no_text("Cart icon is blurry")],
            {},
            request=("GET /dana/shop/issues", "q=cart", r"labels=1\b"),
        ),
        Scenario(
            "reorder",
            "/dana/docs/issues",
            'Drag the pinned issue "Roadmap" in front of the pinned issue "Read me first"',
            [{"http": "BASE/api/v1/repos/dana/docs/issues/pinned", "path": "[0].title", "equals": "Roadmap"}],
            {"pinned": "Roadmap, Read me first"},
        ),
        Scenario(
            "upload",
            "/dana/shop",
            "Click Add File, choose Upload File, upload notes.txt and click Commit Changes",
            [text("Upload files to")],
            {"file:notes.txt": UPLOAD},
            upload=True,
        ),
        Scenario(
            "download",
            "/dana/shop/tags",
            "Download the ZIP of tag v1.0",
            [],
            {},
            request=(r"GET /dana/shop/archive/v1\.0\.zip",),
        ),
        Scenario(
            "delete",
            "/dana/shop/labels",
            'Delete the label "wontfix" and confirm',
            [text("The label has been deleted")],
            {"label:wontfix": None},
        ),
        Scenario(
            "validation",
            "/repo/create",
            'Try to create a repository named "shop"',
            [text("The repository name is already used")],
            {},
            request=("POST /repo/create",),
        ),
        Scenario("sign-out", "/", "Open the profile menu and click Sign Out", [text("Sign In")], {"signed in": None}),
    )

    def fetch(self):
        tool = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
        if not tool:
            raise SystemExit("Gitea comes from conda-forge: put micromamba on PATH.")
        call(tool, "create", "-q", "-y", "-p", self.prefix, "-c", "conda-forge", *self.packages)

    def api(self, path, body=None):
        headers = {
            "Content-Type": "application/json",
            "Authorization": "Basic " + b64encode(f"dana:{PASSWORD}".encode()).decode(),
        }
        request = urllib.request.Request(f"{self.base}/api/v1{path}", json.dumps(body or {}).encode(), headers)
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60).close()

    def start(self):
        self.pick_port()
        self.db, ini, user = self.work / "gitea.db", self.work / "app.ini", call("id", "-un").strip()
        ini.write_text(GITEA_INI.format(user=user, work=self.work, port=self.port))
        self.env["USER"] = user
        gitea = (self.bin / "gitea", "-c", ini, "-w", self.work)
        call(*gitea, "migrate", env=self.env)
        call(
            *gitea,
            "admin",
            "user",
            "create",
            "--username",
            "dana",
            "--password",
            PASSWORD,
            "--email",
            "dana@example.com",
            "--must-change-password=false",
            env=self.env,
        )
        self.serve(*gitea, "web")
        self.api("/user/repos", {"name": "shop", "auto_init": True, "readme": "Default"})
        for name in ("bug", "docs", "wontfix"):
            self.api("/repos/dana/shop/labels", {"name": name, "color": "#336699"})
        for title, labels in (
            ("Cart total is wrong", [1]),
            ("Typo in footer", []),
            ("Cart icon is blurry", []),
            ("Login loops", [1]),
        ):
            self.api("/repos/dana/shop/issues", {"title": title, "labels": labels})
        for tag in ("v1.0", "v1.1"):
            self.api("/repos/dana/shop/tags", {"tag_name": tag})
        self.api("/user/repos", {"name": "docs"})
        for number, title in enumerate(("Read me first", "Roadmap"), 1):
            self.api("/repos/dana/docs/issues", {"title": title})
            self.api(f"/repos/dana/docs/issues/{number}/pin")
        time.sleep(4)  # its queues finish
        copy_database(self.db, self.work / "seed.db")
        shutil.copytree(self.work / "repos", self.work / "seed-repos")

    def reset(self):
        copy_database(self.work / "seed.db", self.db)
        shutil.rmtree(self.work / "repos")
        shutil.copytree(self.work / "seed-repos", self.work / "repos")

    def sign_in(self):
        self.http("/user/login")
        self.http("/user/login", {"user_name": "dana", "password": PASSWORD, "_csrf": self.cookie("_csrf")})

    def facts(self):
        def each(query):
            return rows(self.db, query)

        facts = {f"repo:{n}": "private" if p else "public" for n, p in each("select name, is_private from repository")}
        for n, title, body, closed in each('select "index", name, content, is_closed from issue where repo_id = 1'):
            facts[f"issue:{n}"] = f"{title}|{body}|{'closed' if closed else 'open'}"
        facts.update({f"label:{n}": True for (n,) in each("select name from label")})
        for n, label in each("select issue_id, name from issue_label join label on label.id = label_id"):
            facts[f"labelled:{n}:{label}"] = True
        facts.update(
            {f"comment:{n}:{c}": True for n, c in each("select issue_id, content from comment where type = 0")}
        )
        facts["pinned"] = ", ".join(
            n for (n,) in each("select name from issue_pin p join issue on issue.id = issue_id order by p.pin_order")
        )
        git = (self.bin / "git", "--git-dir", self.work / "repos/dana/shop.git")
        facts["refs"] = call(*git, "for-each-ref", "--format=%(refname)")
        for name in call(*git, "ls-tree", "-r", "--name-only", "main").splitlines():
            facts[f"file:{name}"] = call(*git, "show", f"main:{name}")
        facts["signed in"] = "/user/logout" in self.http("/explore/repos") or None
        return facts
