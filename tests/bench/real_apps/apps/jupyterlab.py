"""JupyterLab: Lumino, React, web components and CodeMirror. It comes from PyPI."""

import json
import re
import shutil
import urllib.error
import urllib.parse
import urllib.request

from tests.bench.real_apps.app import App
from tests.bench.real_apps.scenario import PASSWORD, UPLOAD, Scenario, no_text, text

JUPYTER_CONFIG = """
import logging
import tornado.web

# The server logs only failed requests by default.
finish = tornado.web.RequestHandler.finish
def logged(self, *a, **k):
    print("REQUEST", self.request.method, self.request.uri, self.get_status(), flush=True)
    return finish(self, *a, **k)
tornado.web.RequestHandler.finish = logged

c.ServerApp.ip = "127.0.0.1"
c.ServerApp.port_retries = 0
c.ServerApp.allow_root = True
c.ServerApp.open_browser = False
c.FileContentsManager.delete_to_trash = False
c.LabApp.news_url = None
c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
c.LabApp.extension_manager = "readonly"
"""

NOTEBOOK = {
    "cells": [
        {"cell_type": "code", "id": "a", "metadata": {}, "execution_count": None, "outputs": [], "source": "6 * 7"}
    ],
    "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}},
    "nbformat": 4,
    "nbformat_minor": 5,
}

READ_TODO = (
    "(x => (x.open('GET', '/api/contents/todo.txt', false), x.send(), JSON.parse(x.responseText).content))"
    "(new XMLHttpRequest())"
)


class JupyterLab(App):
    name = "jupyterlab"
    packages = ("jupyterlab==4.6.6",)
    ready = "/api"
    loaded = r"old\.txt|Password or token"
    scenarios = (
        Scenario(
            "sign-in",
            "/login",
            "Enter {password} as the password and click Log in",
            [no_text("Password or token")],
            {},
            request=("POST /login", " 302"),
            signed_in=False,
        ),
        Scenario(
            "create-folder",
            "/lab",
            'Click New Folder, type "reports" as its name and press Enter',
            [text("reports")],
            {"reports": "folder"},
            may="Untitled Folder=folder",
        ),
        Scenario(
            "rename",
            "/lab",
            'Right-click draft.txt, choose Rename, type "final.txt" and press Enter',
            [text("final.txt")],
            {"draft.txt": None, "final.txt": "first draft"},
        ),
        Scenario(
            "edit",
            "/lab",
            'Double-click todo.txt, replace the text in the editor with "buy bread", then choose File > Save Text',
            [{"script": READ_TODO, "equals": "buy bread"}],
            {"todo.txt": "buy bread"},
        ),
        Scenario(
            "run-notebook",
            "/lab/tree/sums.ipynb",
            'Choose Run > Run All Cells, wait for "42", then choose File > Save Notebook',
            [text("42")],
            {"sums.ipynb": "6 * 7 -> 42"},
        ),
        Scenario(
            "open-folder-and-file",
            "/lab",
            "Open the archive folder, then open 2019.txt",
            [text("closed accounts")],
            {},
            request=(r"GET /api/contents/archive/2019\.txt",),
        ),
        Scenario(
            "move",
            "/lab",
            "Drag draft.txt onto the archive folder",
            [no_text("draft.txt")],
            {"draft.txt": None, "archive/draft.txt": "first draft"},
        ),
        Scenario(
            "upload",
            "/lab",
            "Click Upload Files and pick notes.txt",
            [text("notes.txt")],
            {"notes.txt": UPLOAD},
            upload=True,
        ),
        Scenario(
            "download",
            "/lab/tree/todo.txt",
            "Open the File menu and click Download",
            [],
            {},
            request=(r"GET /files/todo\.txt",),
        ),
        Scenario(
            "delete",
            "/lab",
            "Select old.txt, press the Delete key and confirm",
            [no_text("old.txt")],
            {"old.txt": None},
        ),
        Scenario(
            "validation",
            "/lab",
            'Choose File > Open from Path, enter "missing.txt" and click Open',
            [text("Could not find path")],
            {},
            request=(r"GET /api/contents/missing\.txt",),
        ),
        Scenario(
            "setting",
            "/lab",
            "Go to Settings > Theme > JupyterLab Dark",
            [{"script": "document.body.dataset.jpThemeName", "equals": "JupyterLab Dark"}],
            {"theme": "JupyterLab Dark"},
        ),
        Scenario(
            "sign-out",
            "/lab",
            "Open the File menu and log out",
            [text("Successfully logged out")],
            {},
            request=("GET /logout",),
        ),
    )

    def start(self):
        self.root, self.user = self.work / "files", self.work / ".jupyter/lab"
        self.root.mkdir()
        self.reset()
        (self.work / "config.py").write_text(JUPYTER_CONFIG)
        self.env = {k: v for k, v in self.env.items() if not k.startswith(("JUPYTER", "XDG_"))}
        self.env["JUPYTER_TOKEN"] = PASSWORD
        self.pick_port()
        self.serve(self.bin / "jupyter-lab", "--config=config.py", f"--port={self.port}", f"--notebook-dir={self.root}")

    def reset(self):
        if self.process:
            for session in json.loads(self.http(f"/api/sessions?token={PASSWORD}")):
                address = f"{self.base}/api/sessions/{session['id']}?token={PASSWORD}"
                self.client.open(urllib.request.Request(address, method="DELETE"), timeout=60).close()
        for path in self.root.iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        (self.root / "archive").mkdir()
        files = {
            "todo.txt": "buy milk",
            "draft.txt": "first draft",
            "old.txt": "stale",
            "archive/2019.txt": "closed accounts",
        }
        for name, content in {**files, "sums.ipynb": json.dumps(NOTEBOOK)}.items():
            (self.root / name).write_text(content)
        shutil.rmtree(self.user, ignore_errors=True)
        self.settings = self.user / "user-settings/@jupyterlab/apputils-extension"
        self.settings.mkdir(parents=True)
        (self.settings / "notification.jupyterlab-settings").write_text(
            '{"fetchNews": "false", "checkForUpdates": false}'
        )

    def sign_in(self):
        self.http("/login")
        self.http("/login", {"password": PASSWORD, "_xsrf": self.cookie("_xsrf")})

    def facts(self):
        facts = {}
        for path in self.root.rglob("*"):
            name = str(path.relative_to(self.root))
            if ".ipynb_checkpoints" in name:
                continue
            facts[name] = "folder" if path.is_dir() else path.read_text()
            if path.suffix == ".ipynb":
                facts[name] = "; ".join(
                    "".join(c["source"])
                    + "".join(" -> " + "".join(o.get("data", {}).get("text/plain", "")) for o in c.get("outputs", []))
                    for c in json.loads(facts[name])["cells"]
                    if c["source"]
                )
        theme = self.settings / "themes.jupyterlab-settings"
        found = re.search(r'^\s*\{?\s*"theme": "([^"]*)"', theme.read_text(), re.M) if theme.exists() else None
        facts["theme"] = found[1] if found else "JupyterLab Light"
        return facts
