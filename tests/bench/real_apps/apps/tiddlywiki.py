"""TiddlyWiki: one page, drawn by a widget tree of its own. It comes from npm, and has no sign-in form."""

import contextlib
import json
import re
import time
import urllib.parse
import urllib.request

from tests.bench.real_apps.app import App, call
from tests.bench.real_apps.scenario import UPLOAD, Scenario, no_text, text

SEED = {
    "$:/SiteTitle": {"text": "Team notes"},
    "$:/DefaultTiddlers": {"text": "Welcome [[Release plan]] [[Old ideas]]"},
    "Welcome": {"text": "Start with the [[Release plan]]."},
    "Release plan": {"text": "Ship in May.", "tags": "Work"},
    "Old ideas": {"text": "Nothing came of these."},
    "Budget": {"text": "Ten thousand for travel.", "tags": "Work"},
    "Recipes": {"text": "Lentil soup.", "tags": "Home"},
}
DRAFT = "draft=True"


class TiddlyWiki(App):
    name = "tiddlywiki"
    packages = ("tiddlywiki@5.3.8",)
    ready = "/status"
    loaded = "Team notes"
    scenarios = (
        Scenario(
            "create",
            "/",
            'Click the new tiddler button, replace "New Tiddler" with "Standup", '
            'type "Every day at ten" into the text area and click Confirm changes',
            [text("Every day at ten"), no_text("Draft of")],
            {"Standup": "Every day at ten", "open:Standup": True},
            may=DRAFT,
        ),
        Scenario(
            "edit",
            "/",
            'Click Edit on the "Release plan" tiddler, '
            'change the text to "Ship in June." and click "Confirm changes to this tiddler"',
            [text("Ship in June."), no_text("Draft of")],
            {"Release plan": "Ship in June.|Work"},
            may=DRAFT,
        ),
        Scenario(
            "tag",
            "/",
            "点击“Old ideas”卡片上的 Edit this tiddler 按钮，在 tag name 输入框中输入“Archive”并按回车，"
            "然后点击 Confirm changes to this tiddler",
            [text("Archive"), no_text("Draft of")],
            {"Old ideas": "Nothing came of these.|Archive"},
            may=DRAFT,
        ),
        Scenario(
            "search",
            "/",
            'Search for "travel" and open Budget from the results',
            [text("Ten thousand for travel.")],
            {"open:Budget": True},
        ),
        Scenario(
            "filter-by-tag",
            "/",
            "Click the Work tag and choose Budget from the dropdown",
            [text("Ten thousand for travel.")],
            {"open:Budget": True},
        ),
        Scenario("recent", "/", "切换到 Recent 标签页，点击 Recipes", [text("Lentil soup.")], {"open:Recipes": True}),
        Scenario(
            "reorder",
            "/",
            'In the sidebar, drag "Old ideas" above "Welcome"',
            [{"order": ["Nothing came of these.", "Ship in May."]}],
            {"old ideas first": True},
        ),
        Scenario(
            "upload",
            "/",
            "Open the Tools tab, upload notes.txt with the import button, then click the first Import button",
            [text("The following tiddlers were imported")],
            {"notes.txt": UPLOAD},
            upload=True,
        ),
        Scenario(
            "delete",
            "/",
            'Open More actions on "Old ideas", click delete and accept the confirmation',
            [no_text("Nothing came of these.")],
            {"Old ideas": None, "open:Old ideas": None},
        ),
        Scenario(
            "discard",
            "/",
            'Edit the Welcome tiddler, type "Oops" in the text area, click Discard changes and confirm',
            [text("Start with the"), no_text("Draft of")],
            {},
            may=DRAFT,
            request=("Draft of 'Welcome'",),
        ),
        Scenario(
            "setting",
            "/",
            'Open the control panel and set Subtitle to "Shared by all of us"',
            [text("Shared by all of us")],
            {"$:/SiteSubtitle": "Shared by all of us"},
        ),
        Scenario(
            "close", "/", 'Close the "Release plan" tiddler', [no_text("Ship in May.")], {"open:Release plan": None}
        ),
    )

    def fetch(self):
        call("npm", "install", "--prefix", self.prefix, "--no-audit", "--no-fund", *self.packages)

    def start(self):
        self.pick_port()
        program = (self.prefix / "node_modules/.bin/tiddlywiki", self.work / "wiki")
        call(*program, "--init", "server")
        self.serve(*program, "--listen", "host=127.0.0.1", f"port={self.port}")

    def send(self, method, path, title, fields=None):
        request = urllib.request.Request(
            f"{self.base}/{path}/default/tiddlers/{urllib.parse.quote(title, safe='')}",
            json.dumps(fields).encode() if fields else None,
            {"X-Requested-With": "TiddlyWiki", "Content-Type": "application/json"},
            method=method,
        )
        self.client.open(request, timeout=60).close()

    def reset(self):
        self.send("DELETE", "bags", "$:/StoryList")
        for title in self.tiddlers().keys() - SEED.keys():
            self.send("DELETE", "bags", title)
        for title, fields in SEED.items():
            self.send("PUT", "recipes", title, {"title": title, "modified": "20250301120000000", **fields})

    def tiddlers(self):
        """What the server keeps on disk."""
        found = {}
        for path in (self.work / "wiki/tiddlers").glob("*"):
            if path.suffix not in (".tid", ".meta"):
                continue
            with contextlib.suppress(FileNotFoundError):  # it deletes in the background
                head, _, body = path.read_text().partition("\n\n")
                fields = dict(line.partition(": ")[::2] for line in head.splitlines())
                fields["text"] = path.with_suffix("").read_text() if path.suffix == ".meta" else body
                found[fields.get("title", "")] = fields
        return found

    def facts(self):
        time.sleep(1)  # it writes in the background
        tiddlers = self.tiddlers()
        facts = {
            title: f"{fields['text']}|{fields.get('tags', '')}".rstrip("|")
            for title, fields in tiddlers.items()
            if not re.match(r"Draft of |\$:/(StoryList|Import)", title)
        }
        facts["draft"] = any("draft.of" in fields for fields in tiddlers.values()) or None
        story = tiddlers.get("$:/StoryList", {}).get("list") or SEED["$:/DefaultTiddlers"]["text"]
        shown = [re.sub(r"Draft of '(.*)'", r"\1", a or b) for a, b in re.findall(r"\[\[(.*?)]]|(\S+)", story)]
        facts.update({f"open:{title}": True for title in shown if title in facts and not title.startswith("$:/")})
        facts["old ideas first"] = shown[:1] == ["Old ideas"] or None
        return facts
