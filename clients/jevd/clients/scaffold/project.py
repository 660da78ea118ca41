"""What kind of project a folder holds, where its app answers, and how it is installed and started."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal
from urllib.parse import quote, urlsplit

import msgspec

from jevd.clients.errors import BadSetup
from jevd.protocol.origins import is_loopback, origin_of

_SCRIPTS = ("dev", "start", "serve")
# The default port of each dev server, by the words that start it. The first that fits counts.
_PORTS = {
    "vite preview": 4173,
    "remix vite:dev": 5173,
    "react-router dev": 5173,
    "vite": 5173,
    "vitepress": 5173,
    "astro": 4321,
    "ng": 4200,
    "ember": 4200,
    "gatsby": 8000,
    "parcel": 1234,
    "vue-cli-service": 8080,
    "webpack": 8080,
    "eleventy": 8080,
    "http-server": 8080,
}
_USUAL_PORT = 3000  # Next, Nuxt, Create React App, Express
_PORT_IN_SCRIPT = re.compile(r"(?:--port[ =]|\s-p[ =]?|\bPORT=)(\d{2,5})\b")
_PORT_IN_CONFIG = re.compile(r"\b(?:server|devServer)\s*:\s*\{[^{}]*?\bport\s*:\s*(\d{2,5})\b")
_NODE_MANAGERS = {
    "pnpm-lock.yaml": ("pnpm", ("corepack enable", "pnpm install --frozen-lockfile")),
    "yarn.lock": ("yarn", ("corepack enable", "yarn install")),
    "bun.lock": ("bun", ("npm install --global bun", "bun install --frozen-lockfile")),
    "bun.lockb": ("bun", ("npm install --global bun", "bun install --frozen-lockfile")),
    "package-lock.json": ("npm", ("npm ci",)),
}
_PYTHON_MANAGERS = {
    "uv.lock": ("uv run python", ("pip install uv", "uv sync --locked")),
    "poetry.lock": ("poetry run python", ("pipx install poetry", "poetry install --no-root")),
    "Pipfile.lock": ("pipenv run python", ("pip install pipenv", "pipenv sync")),
    "requirements.txt": ("python", ("pip install --requirement requirements.txt",)),
    "pyproject.toml": ("python", ("pip install .",)),
}


@dataclass(frozen=True, kw_only=True)
class Project:
    """`urls` are where its first screen may be, the likeliest first. `install` and `start` are shell commands."""

    kind: Literal["Flutter", "Django", "Node", "web"]
    urls: tuple[str, ...] = ()
    install: tuple[str, ...] = ()
    start: str | None = None
    entry: str | None = None
    ci_device: str | None = None

    @property
    def is_local(self) -> bool:
        """Whether a pipeline must start its server."""
        return any(is_loopback(urlsplit(each).hostname or "") for each in self.urls)


class _Package(msgspec.Struct):
    scripts: dict[str, object] = {}


def find_project(folder: Path, root: Path, url: str | None) -> Project:
    """`root` is the top of its repository. Raises BadSetup."""
    if url is not None:
        given = Project(kind="web", urls=(_checked(url),))
        found = given.is_local and (_django(folder, urlsplit(url).port or 80) or _node(folder, root))
        return replace(found, urls=given.urls) if found else given
    if found := _flutter(folder) or _django(folder, 8000) or _node(folder, root):
        return found
    raise BadSetup(
        "This folder has no Flutter app (pubspec.yaml), Django site (manage.py) or package.json with a dev, start or "
        "serve script. Run this in your app's folder, or give its address: --url http://localhost:3000"
    )


def _checked(url: str) -> str:
    if origin_of(url) is None or not url.isprintable():
        raise BadSetup("--url takes a page's whole address, such as http://localhost:3000.")
    if "@" in urlsplit(url).netloc:
        raise BadSetup("--url is written into files that you commit, so it must not hold a user or password.")
    # A suite and a pipeline would both fill in what stands in braces.
    return re.sub(r"[{} ]", lambda found: quote(found[0]), url)


def _flutter(folder: Path) -> Project | None:
    if not re.search(r"""\bsdk:\s*["']?flutter\b""", _text(folder / "pubspec.yaml")):
        return None
    entries = sorted(each.name for each in folder.glob("lib/main*.dart"))
    if not entries:
        raise BadSetup("This Flutter package has no lib/main.dart. Run this in an app's folder, such as its example.")
    entry = None if "main.dart" in entries else f"lib/{entries[0]}"
    return Project(kind="Flutter", entry=entry, ci_device="linux" if (folder / "linux").is_dir() else "flutter-tester")


def _django(folder: Path, port: int) -> Project | None:
    if "django" not in _text(folder / "manage.py").lower():
        return None
    managers = (manager for name, manager in _PYTHON_MANAGERS.items() if (folder / name).is_file())
    python, install = next(managers, ("python", ("pip install django",)))
    return Project(
        kind="Django",
        urls=(f"http://localhost:{port}/", f"http://localhost:{port}/admin/"),
        install=(*install, f"{python} manage.py migrate"),
        start=f"{python} manage.py runserver {port}",
    )


def _node(folder: Path, root: Path) -> Project | None:
    try:
        scripts = msgspec.json.decode(_text(folder / "package.json") or "{}", type=_Package).scripts
    except msgspec.DecodeError as error:
        raise BadSetup(f"package.json cannot be read: {error}.") from None
    name = next((each for each in _SCRIPTS if each in scripts), None)
    if name is None:
        return None
    # A workspace keeps one lock file, at its top.
    folders = [each for each in (folder, *folder.parents) if each.is_relative_to(root)]
    managers = (manager for each in folders for lock, manager in _NODE_MANAGERS.items() if (each / lock).is_file())
    tool, install = next(managers, ("npm", ("npm install",)))
    url = f"http://localhost:{_port(str(scripts[name]), folder)}/"
    return Project(kind="Node", urls=(url,), install=install, start=f"{tool} run {name}")


def _port(script: str, folder: Path) -> int:
    configs = (_PORT_IN_CONFIG.search(_text(each)) for each in sorted(folder.glob("*.config.*[jt]s")))
    if given := _PORT_IN_SCRIPT.search(script) or next(filter(None, configs), None):
        return int(given[1])
    return next((port for words, port in _PORTS.items() if re.search(rf"(?<![\w-]){words}\b", script)), _USUAL_PORT)


def _text(path: Path) -> str:
    return path.read_text("utf-8-sig", "replace") if path.is_file() else ""
