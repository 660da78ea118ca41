import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from tests.fixtures.daemon import clean_environment

ROOT = Path(__file__).parents[2]
UV = (sys.executable, "-m", "uv", "--quiet")


def test_no_portion_hides_the_others():
    assert list(ROOT.glob("*/jevd/__init__.py")) == []


def test_the_demo_runs_from_a_wheel_outside_the_checkout(tmp_path):
    subprocess.run([*UV, "build", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    (wheel,) = tmp_path.glob("*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    # From the disk and not from git: the build leaves out what .gitignore matches, though the code may need it.
    sources = [each for each in ROOT.glob("*/jevd/**/*") if each.is_file() and "__pycache__" not in each.parts]
    packed = {name for name in names if ".dist-info/" not in name}
    assert packed == {Path(*each.relative_to(ROOT).parts[1:]).as_posix() for each in sources}

    venv = tmp_path / "venv"
    subprocess.run([*UV, "venv", "--python", sys.executable, venv], check=True)
    subprocess.run([*UV, "pip", "install", "--python", venv, "-c", ROOT / ".ci/constraints.txt", wheel], check=True)
    environment = clean_environment(JEVD_HOME=tmp_path / "home")
    done = subprocess.run([venv / "bin/jevd", "demo"], cwd=tmp_path, env=environment, capture_output=True, text=True)
    shutil.rmtree(venv)
    verdicts = [line.split()[0] for line in done.stdout.splitlines() if line.startswith(("PASSED", "FAILED"))]
    assert (done.returncode, verdicts) == (0, ["PASSED", "PASSED", "FAILED"]), done.stdout + done.stderr
    assert re.search(r'missed +The write of "Send ticket" is lost', done.stdout)
