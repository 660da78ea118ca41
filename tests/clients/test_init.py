"""`jevd init` where it opens no app. tests/e2e/test_init.py runs what it writes."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from jevd.clients.cli.init import command
from jevd.clients.scaffold.project import find_project
from jevd.clients.scaffold.repository import jevd_source
from jevd.clients.suites.suite import load_suite

SUITE, WORKFLOW = Path("e2e/smoke.jevd.yaml"), Path(".github/workflows/jevd.yml")
FLUTTER = {"pubspec.yaml": "dependencies:\n  flutter:\n    sdk: flutter\n", "lib/main.dart": ""}
DJANGO = {"manage.py": "from django.core.management import execute_from_command_line"}


@pytest.fixture(autouse=True)
def in_own_repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if shutil.which("git"):
        git("init")


def git(*arguments):
    if not shutil.which("git"):
        pytest.skip("it needs git")
    author = ("-c", "user.name=a", "-c", "user.email=a@example.com")
    return subprocess.run(["git", *author, *arguments], check=True, capture_output=True, text=True).stdout.strip()


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")


def node(**scripts):
    return {"package.json": "\ufeff" + json.dumps({"scripts": scripts})}


def init(*arguments):
    return CliRunner().invoke(command, ["--expect-text", "Welcome", *arguments], catch_exceptions=False)


def read(path):
    return yaml.safe_load(Path(path).read_text("utf-8"))


@pytest.mark.parametrize(
    ("files", "port", "start"),
    [
        (node(dev="vite", start="node built.js"), 5173, "npm run dev"),
        (node(dev="vite --port=4000") | {"pnpm-lock.yaml": ""}, 4000, "pnpm run dev"),
        (node(dev="vite") | {"vite.config.mts": "{ server: {\n open: true, port: 4100 } }"}, 4100, "npm run dev"),
        (node(dev="next dev --webpack") | {"yarn.lock": ""}, 3000, "yarn run dev"),
        (node(dev="next dev -p 3100"), 3100, "npm run dev"),
        (node(start="PORT=3200 react-scripts start"), 3200, "npm run start"),
        (node(start="ng serve"), 4200, "npm run start"),
        (DJANGO | node(dev="vite") | {"uv.lock": ""}, 8000, "uv run python manage.py runserver 8000"),
    ],
)
def test_a_web_project_tells_its_port_and_how_it_starts(tmp_path, files, port, start):
    write(files)
    project = find_project(tmp_path, tmp_path, None)
    assert (project.urls[0], project.start) == (f"http://localhost:{port}/", start)


@pytest.mark.parametrize(
    ("files", "arguments", "said"),
    [
        ({"pubspec.yaml": "name: plain_dart"} | node(test="jest"), (), "--url"),
        ({"pubspec.yaml": FLUTTER["pubspec.yaml"]}, (), "no lib/main.dart"),
        ({"package.json": "{"}, (), "package.json cannot be read"),
        ({}, ("--url", "localhost:3000"), "whole address"),
        ({}, ("--url", "http://ada:secret@localhost/"), "user or password"),
        (DJANGO, ("--expect-text", " "), "a line of text"),
        (DJANGO | {"e2e": "a file"}, (), "e2e: "),
    ],
)
def test_what_it_cannot_work_with_is_named_and_nothing_is_written(files, arguments, said):
    write(files)
    done = init(*arguments)
    assert (done.exit_code, said in done.stderr) == (2, True), done.output
    assert not SUITE.exists() and not WORKFLOW.exists()


def test_no_file_is_overwritten():
    mine = {SUITE: "mine", WORKFLOW: "mine", ".gitlab-ci.yml": "mine", ".gitlab/ci/jevd.yml": "mine"}
    write(DJANGO | mine)
    github, gitlab = init(), init("--ci", "gitlab")
    assert (github.exit_code, gitlab.exit_code) == (0, 0) and "Wrote" not in github.output + gitlab.output
    assert "Add `- local: .gitlab/ci/jevd.yml` under `include`" in gitlab.output
    assert {Path(each).read_text() for each in mine} == {"mine"}


def test_a_later_pipeline_starts_the_app_where_the_suite_looks():
    write(DJANGO)
    init("--url", "http://127.0.0.1:8123/shop/", "--ci", "none")
    assert not WORKFLOW.exists()
    init()
    assert "runserver 8123" in WORKFLOW.read_text() and "http://127.0.0.1:8123/shop/" in WORKFLOW.read_text()


@pytest.mark.parametrize(("url", "is_red"), [("http://localhost:9000/", True), ("https://staging.example.com/", False)])
def test_a_pipeline_that_cannot_start_the_app_says_so_unless_that_is_elsewhere(url, is_red):
    assert ("command that starts the app" in init("--url", url).output) == is_red
    assert ("exit 1" in WORKFLOW.read_text()) == is_red


def test_an_app_in_a_folder_gets_its_own_job_at_the_top_of_the_repository(tmp_path, monkeypatch):
    git("remote", "add", "origin", "git@gitlab.example.com:team/shop.git")
    (app := tmp_path / "apps/my 店").mkdir(parents=True)
    monkeypatch.chdir(app)
    write({"pubspec.yaml": FLUTTER["pubspec.yaml"], "lib/main_dev.dart": "", "linux/CMakeLists.txt": ""})
    init("--expect-text", 'No: "{x}" #1')
    (test,) = load_suite(SUITE).tests
    assert (test.settings.target, test.settings.entry) == ("flutter:..", "lib/main_dev.dart")
    assert [each.text for each in test.goals[0].goal.expect] == ["Welcome", 'No: "{{x}}" #1', None]
    ((included,),) = read(tmp_path / ".gitlab-ci.yml").values()
    job = read(tmp_path / included["local"])["jevd-apps-my-店"]
    assert job["script"][0] == "cd ./'apps/my 店/'" and job["script"][-1].startswith("xvfb-run -a jevd run e2e ")
    assert job["artifacts"]["reports"]["junit"] == "apps/my 店/report/junit.xml"


def test_the_pipeline_installs_jevd_from_where_it_came_and_never_by_name(tmp_path):
    def source(url, commit=None):
        record = {"url": url, **({"vcs_info": {"vcs": "git", "commit_id": commit}} if commit else {})}
        return jevd_source(json.dumps(record), tmp_path / "app", tmp_path)

    assert jevd_source(None, tmp_path, tmp_path) is None
    assert source("https://token@example.com/jevd.git", "abc") == "git+https://example.com/jevd.git@abc"
    assert source("https://example.com/jevd.whl?key=secret") == "https://example.com/jevd.whl"

    write({"vendor/jevd/pyproject.toml": "", "clone/pyproject.toml": ""})
    assert source((tmp_path / "vendor/jevd").as_uri()) is None
    git("add", "vendor")
    assert source((tmp_path / "vendor/jevd").as_uri()) == "./../vendor/jevd"

    for arguments in ("init", "add .", "commit -m first", "remote add origin git@example.com:team/jevd.git"):
        git("-C", "clone", *arguments.split())
    assert source((tmp_path / "clone").as_uri()) is None
    git("-C", "clone", "update-ref", "refs/remotes/origin/main", "HEAD")  # as a push does
    commit = git("-C", "clone", "rev-parse", "HEAD")
    assert source((tmp_path / "clone").as_uri()) == f"git+ssh://git@example.com/team/jevd.git@{commit}"
