"""What a daemon and its clients agree on outside the socket: the home folder, and which settings name a model."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

import platformdirs
from msgspec import Struct

DAEMON_FILE = "daemon.json"
LOCK_FILE = "daemon.lock"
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


class DaemonFile(Struct, frozen=True):
    """The contents of `daemon.json`."""

    url: str
    token: str
    pid: int
    version: str


def home_folder(environment: Mapping[str, str]) -> Path:
    return Path(environment.get("JEVD_HOME") or platformdirs.user_state_dir("jevd")).expanduser().absolute()


def fingerprint(setting: str) -> str:
    """Enough to notice that two settings differ, and too little to recover a key."""
    return hashlib.sha256(setting.strip().rstrip("/").encode()).hexdigest()[:8]
