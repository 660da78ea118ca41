"""What `jevd init` writes runs, and is red on a broken app."""

import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import yaml

from tests.fixtures.daemon import clean_environment, open_daemon
from tests.fixtures.flutter_sdk import Project, install_tools

PAGE = """<title>Shop</title><nav><h1>Acme</h1><a href=/>Home</a></nav>
<main><h2>Today's "offers"</h2><p>Updated at 10:42</p><p>Free delivery</p><button>Browse</button></main>"""
SERVER = """const read = (name) => require("fs").readFileSync(name, "utf8");
require("http").createServer(({ url }, reply) => {
  const status = url == "/broken.js" ? 500 : Number(read("status"));
  reply.writeHead(status, { "Content-Type": "text/html" }).end(read("page.html"));
}).listen(process.env.PORT, "127.0.0.1");"""


def checks_in(folder):
    return yaml.safe_load((folder / "e2e/smoke.jevd.yaml").read_text())["tests"][0]["goals"][0]["expect"][:-1]


def test_a_web_project_from_nothing_to_a_pipeline_that_can_be_red(daemon, tmp_path):
    def serve(page, status=200):
        (tmp_path / "page.html").write_text(page)
        (tmp_path / "status").write_text(str(status))

    def init_anew():
        (tmp_path / "e2e/smoke.jevd.yaml").unlink(missing_ok=True)
        assert daemon.cli("init", cwd=tmp_path).returncode == 0
        return checks_in(tmp_path)

    def shell(script):
        return subprocess.Popen(["bash", "-e", "-c", script], cwd=tmp_path, env=environment, start_new_session=True)

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (tmp_path / "package.json").write_text(f'{{"scripts": {{"dev": "PORT={port} node server.js"}}}}')
    (tmp_path / "server.js").write_text(SERVER)
    path = os.pathsep.join((str(Path(sys.executable).parent), os.environ["PATH"]))
    environment = clean_environment(PATH=path, JEVD_HOME=tmp_path / "home", npm_config_offline="true")

    (placeholder,) = init_anew()  # nothing answers yet
    workflow = yaml.safe_load((tmp_path / ".github/workflows/jevd.yml").read_text())
    steps = {each["name"]: each["run"] for each in workflow["jobs"]["test"]["steps"] if "run" in each}
    assert re.match(r'pipx install "\$\{JEVD_SOURCE:\?', steps["Install jevd"])
    serve(PAGE)
    starting = shell(steps["Start the app"])
    try:
        assert starting.wait() == 0
        for broken in ((PAGE, 500), ("<script type=module src=/broken.js></script><p>src/App.jsx",)):
            serve(*broken)
            assert init_anew() == [placeholder] and "REPLACE" in placeholder["text"]
        serve(PAGE)
        assert init_anew() == [{"text": 'Today\'s "offers"'}, {"text": "Free delivery"}, {"control": "Browse"}]
        serve(PAGE.replace("10:42", "10:43"))
        assert shell(steps["Test"]).wait() == 0 and (tmp_path / "report/junit.xml").stat().st_size

        with (tmp_path / "e2e/smoke.jevd.yaml").open("a") as suite:
            suite.write("check_seconds: 0.1\n")
        for broken in ((PAGE, 500), (PAGE.partition("<main>")[0],), (f"{PAGE}<p role=alert>Could not load offers",)):
            serve(*broken)
            assert daemon.cli("run", "e2e", cwd=tmp_path).returncode == 1
    finally:
        os.killpg(starting.pid, signal.SIGKILL)


def test_a_flutter_app_is_launched_for_its_checks(tmp_path):
    project = Project(tmp_path / "shop")
    project.write("pubspec.yaml", "name: shop\ndependencies:\n  flutter:\n    sdk: flutter\n")
    with open_daemon(install_tools(tmp_path)) as daemon:
        done = daemon.cli("init", "--device", "linux", cwd=project.folder)
        assert done.returncode == 0 and "jevd run e2e --device linux" in done.stdout, done.stdout + done.stderr
        assert "control" in checks_in(project.folder)[-1], done.stdout
        assert daemon.cli("run", "e2e", "--replay", "frozen", "--device", "linux", cwd=project.folder).returncode == 0
