"""What a daemon and its clients agree on outside the socket: the home folder, and where settings come from."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

import platformdirs
from msgspec import Struct

DAEMON_FILE = "daemon.json"
LOCK_FILE = "daemon.lock"
SETTINGS_FILE = "settings.toml"
MODEL_VARIABLES = (
    "TYPESAFE_API_KEY",
    "TYPESAFE_BASE_URL",
    "TYPESAFE_DEFAULT_MODEL",
    "JEVD_JEV_PRESET",
    "JEVD_LLM_MODEL",
    "JEVD_LLM_BASE_URL",
    "JEVD_LLM_API_KEY",
    "JEVD_LLM_PRESET",
)


class Setup(Struct, frozen=True, kw_only=True):
    """What a daemon was started with. `settings` and the values of `variables` are fingerprints."""

    file: str
    is_named: bool  # by a flag or JEVD_SETTINGS
    settings: str
    variables: dict[str, str]
    on_demand: bool  # a client started it, so a client may replace it


class DaemonFile(Struct, frozen=True):
    """The contents of `daemon.json`."""

    url: str
    token: str
    pid: int
    version: str
    setup: Setup | None = None


def home_folder(environment: Mapping[str, str]) -> Path:
    named = environment.get("JEVD_HOME") or platformdirs.user_state_dir("jevd", appauthor=False)
    return Path(named).expanduser().absolute()


def settings_file(environment: Mapping[str, str], given: Path | None = None) -> tuple[Path, bool]:
    """Its path, and whether the user named it. The one in the home need not exist."""
    named = given or environment.get("JEVD_SETTINGS")
    return Path(named or home_folder(environment) / SETTINGS_FILE).expanduser().absolute(), bool(named)


def fingerprint(setting: str) -> str:
    """Enough to notice that two settings differ, and too little to recover a key."""
    return hashlib.sha256(setting.strip().rstrip("/").encode()).hexdigest()[:8]
