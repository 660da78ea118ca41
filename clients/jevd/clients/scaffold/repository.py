"""What git knows: where the project's repository is hosted, and where a pipeline can get this jevd."""

import os
import re
import subprocess
from dataclasses import dataclass
from importlib.metadata import distributions
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit
from urllib.request import url2pathname

import msgspec

Host = Literal["github", "gitlab"]


class _Commit(msgspec.Struct):
    vcs: str
    commit_id: str


class _Installed(msgspec.Struct):
    """An installer's record of where a package came from, by PEP 610."""

    url: str
    vcs_info: _Commit | None = None


@dataclass(frozen=True)
class Repository:
    root: Path
    host: Host


def find_repository(folder: Path) -> Repository:
    root = next((each for each in (folder, *folder.parents) if (each / ".git").exists()), folder)
    if (root / ".github/workflows").is_dir():
        return Repository(root, "github")
    remote = urlsplit(_remote_of(root) or "").hostname or ""
    return Repository(root, "gitlab" if (root / ".gitlab-ci.yml").exists() or "gitlab" in remote else "github")


def install_record() -> str | None:
    return next((each.read_text("direct_url.json") for each in distributions(name="jevd")), None)


def jevd_source(record: str | None, folder: Path, root: Path) -> str | None:
    """What pip takes to install this jevd on another machine, in `folder`. Never its bare name: it is not on PyPI."""
    if record is None:
        return None
    installed = msgspec.json.decode(record, type=_Installed)
    commit = installed.vcs_info
    if not installed.url.startswith("file:"):
        url = _without_secrets(installed.url)
        return f"{commit.vcs}+{url}@{commit.commit_id}" if commit else url
    path = Path(url2pathname(urlsplit(installed.url).path)).resolve()
    if (path / ".git").is_dir():  # a clone is of use only as far as it was pushed
        commit_id = commit.commit_id if commit else _git(path, "rev-parse", "HEAD")
        remote = _remote_of(path)
        is_pushed = remote and _git(path, "branch", "--remotes", "--list", "origin/*", "--contains", commit_id)
        return f"git+{remote}@{commit_id}" if is_pushed else None
    if path.is_relative_to(root) and _git(root, "ls-files", "--", str(path)):
        return f"./{Path(os.path.relpath(path, folder)).as_posix()}"
    return None


def _remote_of(clone: Path) -> str | None:
    url = re.sub(r"^([\w.-]+@[\w.-]+):/?", r"ssh://\1/", _git(clone, "remote", "get-url", "origin"))
    return _without_secrets(url) if url.startswith(("https://", "http://", "ssh://", "git://")) else None


def _without_secrets(url: str) -> str:
    """A token may stand as the user, the password or the query. ssh's user is none."""
    parts = urlsplit(url)
    user = f"{parts.username}@" if parts.scheme == "ssh" and parts.username else ""
    return parts._replace(netloc=user + parts.netloc.rpartition("@")[2], query="").geturl()


def _git(folder: Path, *arguments: str) -> str:
    """Empty where git has no answer, or is not installed."""
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    except OSError:
        return ""
    return done.stdout.strip() if done.returncode == 0 else ""
