"""A Wine prefix that holds Python for Windows, and jevd as pip installs it from this checkout's wheel."""

import os
import select
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.fixtures.daemon import clean_environment

ROOT = Path(__file__).parents[2]
PREFIX = ROOT / ".tools" / "wine"
DRIVE = PREFIX / "drive_c"
PYTHON, JEVD = (DRIVE / "venv" / "Scripts" / name for name in ("python.exe", "jevd.exe"))

_FOR_TESTS = (
    *("django", "hypothesis", "jsonschema", "junitparser", "playwright", "pytest", "pytest-timeout", "trustme"),
    "typesafe-sdk",
)
# Debian's `wine` is a script that asks for the 32-bit half at each start.
_WINE = shutil.which("wine64", path="/usr/lib/wine") or "wine"
_WINESERVER = shutil.which("wineserver", path="/usr/lib/wine") or "wineserver"
# Or now and then Linux puts a new process's heap where Wine must map Windows' own pages, and it does not start.
_FIXED_ADDRESSES = ("setarch", "--addr-no-randomize")
_UV = (sys.executable, "-m", "uv", "--quiet")


def on_windows(path):
    """As a program under Wine names it."""
    path = Path(path).resolve()
    drive, below = ("C:", DRIVE.resolve()) if path.is_relative_to(DRIVE.resolve()) else ("Z:", "/")
    return "\\".join((drive, *path.relative_to(below).parts))


def wine_environment(**variables):
    """With the code page of a Western Windows, and none of this machine's Python."""
    kept = {name: value for name, value in clean_environment().items() if not name.startswith(("PYTHON", "PYTEST"))}
    kept.pop("JEVD_CHROMIUM", None)
    wine = {"WINEPREFIX": str(PREFIX.resolve()), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml="}
    return kept | wine | {"LC_ALL": "C.UTF-8"} | {name: str(value) for name, value in variables.items()}


def start(*command, environment=None, **options):
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(
        [*_FIXED_ADDRESSES, _WINE, *map(str, command)], env=wine_environment(**environment or {}), **streams | options
    )


def output(process):
    """Its pieces, until it exits. The pipe stays open after that, in whatever it has left running."""
    while True:
        has_exited = process.poll() is not None
        if select.select([process.stdout], [], [], 0.05)[0] and (piece := os.read(process.stdout.fileno(), 1 << 16)):
            yield piece
        elif has_exited:
            return


def finish(process):
    with process:
        try:
            said = b"".join(output(process))
        finally:
            process.kill()
    return subprocess.CompletedProcess(process.args, process.returncode, said.decode().replace("\r\n", "\n"))


def run(*command, **options):
    return finish(start(*command, stdin=subprocess.DEVNULL, **options))


def require(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stdout
    return done.stdout


def install():
    python = DRIVE / "python" / "python.exe"
    if not JEVD.exists():
        PREFIX.mkdir(parents=True, exist_ok=True)
        require("wineboot", "--init")
        require("winecfg", "-v", "win10")
        if not shutil.which("micromamba"):
            sys.exit("Python for Windows comes from conda-forge. Put micromamba on the PATH.")
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", python.parent, "--platform", "win-64"]
        create += ["--override-channels", "--channel", "conda-forge", "python=3.11"]
        subprocess.run(create, env=os.environ | {"CONDA_OVERRIDE_WIN": "10"}, check=True)
        require(on_windows(python), "-m", "venv", on_windows(DRIVE / "venv"))
    _add_random_numbers()
    packages = DRIVE / "venv" / "Lib" / "site-packages"
    subprocess.run(
        [
            *(*_UV, "pip", "install", "--python", sys.executable, "--python-version", "3.11", "--target", packages),
            *("--python-platform", "x86_64-pc-windows-msvc", "--compile-bytecode"),
            *("--constraint", ROOT / ".ci" / "constraints.txt", "--requirement", ROOT / "pyproject.toml"),
            *("--extra", "pool", *_FOR_TESTS),
        ],
        check=True,
    )
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*_UV, "build", "--wheel", "--out-dir", folder, ROOT], check=True)
        [wheel] = Path(folder).glob("*.whl")
        require(PYTHON, "-m", "pip", "install", "--no-index", "--no-deps", "--force-reinstall", on_windows(wheel))
    require(PYTHON, "-m", "tests.wine.edge", cwd=ROOT)


def _add_random_numbers():
    """Wheels in Rust get them from this library, which Wine 8 lacks. Its one call is an alias of an older one."""
    library = DRIVE / "windows" / "system32" / "bcryptprimitives.dll"
    if not library.exists():
        (exports := PREFIX / "exports.def").write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        subprocess.run(["x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", library, exports], check=True)


def shut_down():
    """Ends what runs in this prefix, and nothing else."""
    subprocess.run([_WINESERVER, "--kill"], env=wine_environment(), check=False)
