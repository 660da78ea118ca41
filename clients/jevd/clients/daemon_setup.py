"""What a daemon was started with, beside what the user has set now."""

import json
import tomllib
from collections.abc import Mapping
from pathlib import Path

from jevd.protocol import VERSION
from jevd.protocol.home import MODEL_VARIABLES, DaemonFile, Setup, fingerprint, settings_file

_BROWSER_VARIABLE = "JEVD_CHROMIUM"


def setup_of(environment: Mapping[str, str], file: Path | None = None, *, on_demand: bool) -> Setup:
    path, is_named = settings_file(environment, file)
    return Setup(
        file=str(path),
        is_named=is_named,
        settings=_settings_in(path, is_named),
        variables={
            name: fingerprint(value)
            for name in (_BROWSER_VARIABLE, *MODEL_VARIABLES)
            if (value := environment.get(name, "").strip())
        },
        on_demand=on_demand,
    )


def difference(daemon: DaemonFile, environment: Mapping[str, str], *, models: bool = False) -> str | None:
    """How the daemon differs from what the user has set, as words that follow "The running daemon".

    A variable that this client lacks is no difference: a key that one terminal gave the daemon serves the others.
    """
    started = daemon.setup
    if daemon.version != VERSION or started is None:
        return f"is jevd {daemon.version}, and this is {VERSION}"
    found = setup_of(environment, on_demand=True)
    if started.is_named and not started.on_demand and not found.is_named:
        # Its owner gave it a file of its own, which wins over the one in the home.
        found = setup_of(environment, Path(started.file), on_demand=True)
    if found.settings != started.settings:
        return f"has other settings than {found.file} gives"
    names = [name for name, value in found.variables.items() if started.variables.get(name) != value]
    names = [name for name in names if models or name not in MODEL_VARIABLES]
    return f"was not started with this {', '.join(names)}" if names else None


def _settings_in(path: Path, is_named: bool) -> str:
    """A fingerprint that comments and layout do not change."""
    try:
        if path.is_file():  # a pipe can be read only once, and that is for the daemon
            return fingerprint(json.dumps(tomllib.loads(path.read_text("utf-8-sig")), sort_keys=True, default=str))
        return fingerprint(str(path) if is_named or path.exists() else "{}")
    except (OSError, ValueError):
        return "unreadable"
