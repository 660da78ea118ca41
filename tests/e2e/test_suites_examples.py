"""The commands of the example pipelines in docs/examples/ci, but for the installation, in a shell."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from junitparser import JUnitXml

from jevd.clients.shop import PASSWORD
from tests.fixtures.daemon import clean_environment

EXAMPLES = Path(__file__).parents[2] / "docs/examples/ci"


def commands_in(pipeline):
    """Those that start the app, the one that tests, and the one that merges, if any."""
    jobs = pipeline.get("jobs", pipeline)
    steps = [step for name in ("test", "report") if name in jobs for step in jobs[name].get("steps", [jobs[name]])]
    commands = [each for step in steps for each in step.get("script", [step.get("run", "")])]
    return [each.strip() for each in commands if re.match("jevd |curl ", each)]


@pytest.mark.parametrize(
    ("name", "shard_variables"),
    [
        ("github.yml", ()),
        ("github-shards.yml", ("SHARD", "SHARDS")),
        ("gitlab-ci.yml", ("CI_NODE_INDEX", "CI_NODE_TOTAL")),
    ],
)
def test_an_example_pipeline_is_green(tmp_path, name, shard_variables):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    (tmp_path / "e2e").mkdir()
    (tmp_path / "e2e/shop.jevd.yaml").write_text((EXAMPLES / "shop.jevd.yaml").read_text().replace("3000", port))
    shutil.copy(EXAMPLES / "shop.jevd.lock.json", tmp_path / "e2e")
    commands = commands_in(yaml.safe_load((EXAMPLES / name).read_text().replace("3000", port)))
    if shard_variables:
        number, total = shard_variables
        commands[-2] = f"{total}=4; for {number} in 1 2 3 4; do {commands[-2]}; done"
    path = os.pathsep.join((str(Path(sys.executable).parent), os.environ["PATH"]))
    environment = clean_environment(PATH=path, SHOP_PASSWORD=PASSWORD, JEVD_HOME=tmp_path / "home")
    script = ["bash", "-e", "-c", "\n".join(["trap 'kill $!' EXIT", *commands])]
    with subprocess.Popen(script, cwd=tmp_path, env=environment, start_new_session=True) as shell:
        try:
            assert shell.wait() == 0
        finally:
            if shell.poll() is None:
                os.killpg(shell.pid, signal.SIGKILL)
    junit = JUnitXml.fromfile(str(tmp_path / "report/junit.xml"))
    assert [case.is_passed for suite in junit for case in suite] == [True, True]
    assert "2 tests passed" in (tmp_path / "report/index.html").read_text()
