"""A real application: installed once, served on loopback, and put back to its seed before each scenario."""

import contextlib
import http.cookiejar
import json
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.parse
import urllib.request
from pathlib import Path

CACHE = Path(tempfile.gettempdir()) / "jevd-real-apps"


def call(*command, **options):
    done = subprocess.run([str(c) for c in command], capture_output=True, text=True, **options)
    if done.returncode:
        raise SystemExit(f"{' '.join(map(str, command))[:200]} failed:\n{(done.stdout + done.stderr)[-2000:]}")
    return done.stdout


def rows(database, query):
    with contextlib.closing(sqlite3.connect(database, timeout=20)) as db, db:
        return db.execute(query).fetchall()


def copy_database(source, target):
    one, other = (contextlib.closing(sqlite3.connect(each, timeout=20)) for each in (source, target))
    with one as old, other as new:
        old.backup(new)


def end(process):
    process.terminate()
    try:
        process.wait(15)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


class App:
    """A subclass adds `start`, `reset` and `facts`, which is the state that a scenario is judged by."""

    name = ""
    packages = ()
    ready = "/"  # answers once the server is up
    loaded = ""  # a pattern that `jevd look` shows once a single-page application has booted
    scenarios = ()

    def __init__(self, work):
        self.work, self.process = Path(work), None
        self.prefix = CACHE / self.name
        self.bin = self.prefix / "bin"
        self.log = self.work / "server.log"
        self.env = dict(os.environ, HOME=str(self.work), PYTHONUNBUFFERED="1")
        self.env["PATH"] = f"{self.bin}{os.pathsep}{os.environ['PATH']}"
        self.new_client()

    def install(self):
        mark = self.prefix / "installed.txt"
        if not (mark.exists() and mark.read_text() == " ".join(self.packages)):
            shutil.rmtree(self.prefix, ignore_errors=True)
            CACHE.mkdir(exist_ok=True)
            self.fetch()
            mark.write_text(" ".join(self.packages))

    def fetch(self):
        call(sys.executable, "-m", "venv", self.prefix)
        call(self.bin / "python", "-m", "pip", "install", "-q", "--no-compile", *self.packages)

    def pick_port(self):
        with socket.socket() as s:
            s.bind(("127.0.0.1", 0))
            self.port = s.getsockname()[1]
        self.base = f"http://127.0.0.1:{self.port}"

    def serve(self, *command):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [str(c) for c in command], cwd=self.work, env=self.env, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        deadline = time.time() + 180
        while time.time() < deadline and self.process.poll() is None:
            time.sleep(0.5)
            with contextlib.suppress(OSError):
                self.http(self.ready)
                return
        raise SystemExit(f"{self.name} did not start:\n{self.log.read_text()[-2000:]}")

    def stop(self):
        if self.process:
            end(self.process)

    def new_client(self):
        self.jar = http.cookiejar.CookieJar()
        self.client = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self.jar)
        )

    def http(self, path, form=None):
        data = urllib.parse.urlencode(form).encode() if form else None
        with self.client.open(self.base + path, data, timeout=60) as answer:
            return answer.read().decode(errors="replace")

    def cookie(self, name):
        return next((c.value for c in self.jar if c.name == name), "")

    def sign_in(self):
        """Signs in without a browser, so that one scenario's sign-in cannot fail the others."""

    def sign_in_state(self):
        cookies = [
            {"name": c.name, "value": c.value, "domain": "127.0.0.1", "path": c.path, "expires": -1,
             "httpOnly": False, "secure": False, "sameSite": "Lax"}
            for c in self.jar
        ]  # fmt: skip
        path = self.work / "signed-in.json"
        path.write_text(json.dumps({"cookies": cookies, "origins": []}))
        return path
