"""Wagtail: Stimulus, React and Draft.js. It comes from PyPI."""

import json
import re
import shutil

from tests.bench.real_apps.app import App, call, copy_database, rows
from tests.bench.real_apps.scenario import PASSWORD, UPLOAD, Scenario, no_text, text, url

SETTINGS = """
from cms.settings.dev import *
WAGTAIL_ENABLE_UPDATE_CHECK = False
WAGTAIL_GRAVATAR_PROVIDER_URL = None
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
"""

MODELS = """
from wagtail.fields import RichTextField
from wagtail.models import Page

class HomePage(Page):
    body = RichTextField(blank=True)
    content_panels = Page.content_panels + ["body"]
"""

SEED = """
from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from home.models import HomePage
from wagtail.documents.models import Document

User.objects.create_superuser("dana", "dana@example.com", {password!r}, first_name="Dana", last_name="Reed")
User.objects.create_user("bob", "bob@example.com", first_name="Bob", last_name="Stone")
home = HomePage.objects.get()
for title, live in ("About", True), ("Pricing", True), ("Careers", False), ("Contact", True):
    page = home.add_child(instance=HomePage(title=title, live=live))
    page.save_revision()
for title in "Price list", "Old brochure", "Handbook":
    Document.objects.create(title=title, file=ContentFile(title.encode(), title.lower().replace(" ", "-") + ".txt"))
"""


class Wagtail(App):
    name = "wagtail"
    packages = ("wagtail==7.0.3", "django==5.2.7")
    ready = "/admin/login/"
    scenarios = (
        Scenario(
            "sign-in",
            "/admin/login/",
            "Sign in as dana with password {password}",
            [text("Dana Reed")],
            {"signed in": True},
            signed_in=False,
        ),
        # The check is wrong: Wagtail says "Page 'Our team' created.", so the run rightly fails.
        Scenario(
            "create",
            "/admin/pages/3/",
            'Click Add child page, enter "Our team" as the title, '
            'type "We are twelve people" in the Body and click Save draft',
            [text("has been created")],
            {"page:8": "Our team|We are twelve people|draft"},
        ),
        Scenario(
            "edit-and-publish",
            "/admin/pages/3/",
            'Open Careers, change the title to "Jobs", click More actions and choose Publish',
            [text("has been published")],
            {"page:6": "Jobs||live"},
        ),
        Scenario(
            "search",
            "/admin/",
            "点击侧边栏的 Documents，在搜索框中输入“Handbook”",
            [text("handbook.txt"), no_text("Old brochure")],
            {},
            request=("GET /admin/documents/", "q=Handbook"),
        ),
        Scenario(
            "filter",
            "/admin/users/",
            "Click the filter button, choose Administrator and select Yes",
            [text("Dana Reed"), no_text("Bob Stone")],
            {},
            request=("GET /admin/users/", "(?i)is_superuser=true"),
        ),
        Scenario(
            "reorder",
            "/admin/pages/3/",
            'Open the Actions menu, choose "Sort menu order" and drag Contact above About',
            [text("has been moved successfully")],
            {"order": "7 4 5 6"},
        ),
        Scenario(
            "upload",
            "/admin/documents/",
            'Click "Add a document" and upload notes.txt',
            [text("Upload successful")],
            {"document:notes": UPLOAD},
            upload=True,
        ),
        Scenario(
            "download",
            "/admin/documents/",
            "Download price-list.txt",
            [{"download": "price-list.txt", "contains": "Price list"}],
            {},
            request=("GET /documents/1/price-list.txt",),
        ),
        Scenario(
            "delete",
            "/admin/pages/3/",
            'Open the More options menu of the Pricing row, click Delete and confirm with "Yes, delete it"',
            [text("deleted")],
            {"page:5": None, "order": "4 6 7"},
        ),
        Scenario(
            "validation",
            "/admin/",
            'Go to Settings > Groups, click "Add a group", enter "Editors" as the name and click Create',
            [text("A group with that name already exists")],
            {},
            request=("POST /admin/groups/new/",),
        ),
        Scenario(
            "setting",
            "/admin/account/",
            "在 Admin theme 下拉框中选择 Dark，然后点击 Save 按钮",
            [text("Your account settings have been changed successfully")],
            {"theme:dark": True},
        ),
        Scenario(
            "sign-out",
            "/admin/",
            "Click Dana at the bottom of the sidebar and log out",
            [url("/admin/login/")],
            {"signed in": None},
        ),
    )

    def start(self):
        self.pick_port()
        self.db = self.work / "db.sqlite3"
        call(self.bin / "wagtail", "start", "cms", self.work, env=self.env)
        (self.work / "bench.py").write_text(SETTINGS)
        (self.work / "home/models.py").write_text(MODELS)
        self.env["DJANGO_SETTINGS_MODULE"] = "bench"
        manage, here = (self.bin / "python", "manage.py"), {"env": self.env, "cwd": self.work}
        call(*manage, "makemigrations", "home", **here)
        empty = self.prefix / "migrated.db"  # its migrations take longer than all else
        if empty.exists():
            copy_database(empty, self.db)
        else:
            call(*manage, "migrate", **here)
            copy_database(self.db, empty)
        call(*manage, "shell", "-c", SEED.format(password=PASSWORD), **here)
        copy_database(self.db, self.work / "seed.db")
        shutil.copytree(self.work / "media", self.work / "seed-media")
        self.serve(*manage, "runserver", "--noreload", f"127.0.0.1:{self.port}")

    def reset(self):
        copy_database(self.work / "seed.db", self.db)
        shutil.rmtree(self.work / "media")
        shutil.copytree(self.work / "seed-media", self.work / "media")

    def sign_in(self):
        self.http("/admin/login/")
        self.http(
            "/admin/login/",
            {"username": "dana", "password": PASSWORD, "csrfmiddlewaretoken": self.cookie("csrftoken")},
        )

    def facts(self):
        def each(query):
            return rows(self.db, query)

        facts = {}
        for number, title, live, locked, revision in each(
            "select p.id, title, live, locked, content from wagtailcore_page p "
            "left join wagtailcore_revision r on r.id = latest_revision_id"
        ):
            draft = json.loads(revision or "{}")
            body = re.sub("<.*?>", "", draft.get("body", ""))
            facts[f"page:{number}"] = f"{draft.get('title', title)}|{body}|{'live' if live else 'draft'}"
            facts[f"locked:{number}"] = locked or None
        facts["order"] = " ".join(
            str(n) for (n,) in each("select id from wagtailcore_page where id between 4 and 7 order by path")
        )
        for title, file in each("select title, file from wagtaildocs_document"):
            path = self.work / "media" / file
            facts[f"document:{title}"] = path.exists() and path.read_text()
        for name, *rest in each("select username, last_name, email, is_active, is_superuser from auth_user"):
            facts[f"user:{name}"] = "|".join(map(str, rest))
        facts.update({f"member:{u}:{g}": True for u, g in each("select user_id, group_id from auth_user_groups")})
        facts.update({f"group:{n}": True for (n,) in each("select name from auth_group")})
        facts.update(
            {f"theme:{t}": True for (t,) in each("select theme from wagtailusers_userprofile") if t != "system"}
        )
        facts["signed in"] = bool(each("select 1 from django_session")) or None
        return facts
