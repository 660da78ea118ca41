"""The daemon's settings: defaults, then a TOML file, then the environment, then flags."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import msgspec
from jevd.daemon.targets.browser.settings import BrowserSettings
from msgspec import Meta, field

from jevd.daemon.core.limits import Limits
from jevd.daemon.deciders.settings import JevSettings, LlmSettings
from jevd.daemon.journal.journal import History
from jevd.daemon.runs.plan import Policy
from jevd.daemon.targets.flutter.settings import FlutterSettings
from jevd.protocol.mistakes import explain
from jevd.protocol.requests import Budget, Floors, Params, Risk

SETTINGS_FILE = "settings.toml"


class BadSettings(Exception):
    """The daemon cannot start as it was told to. The message names the cause and the fix."""


class Tls(Params, frozen=True, kw_only=True):
    """Paths of PEM files. `key` may be left out if the certificate's file holds it."""

    certificate: str
    key: str | None = None


class Settings(Params, frozen=True, kw_only=True):
    host: str = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535)] = 0
    allowed_origins: tuple[str, ...] = ()
    allowed_hosts: tuple[str, ...] = ()
    tls: Tls | None = None
    check_seconds: Annotated[float, Meta(ge=0, le=3600)] = 5
    floors: Floors = Floors()
    budget: Budget = Budget()
    risk: Risk = Risk()
    limits: Limits = Limits()
    history: History = History()
    browser: BrowserSettings = field(default_factory=BrowserSettings)
    flutter: FlutterSettings = field(default_factory=FlutterSettings)
    jev: JevSettings = field(default_factory=JevSettings)
    llm: LlmSettings = field(default_factory=LlmSettings)

    @property
    def policy(self) -> Policy:
        return Policy(self.floors, self.budget, self.risk, self.limits, self.check_seconds)


def load_settings(home: Path, environment: Mapping[str, str], file: Path | None = None, **flags: Any) -> Settings:
    named = file or environment.get("JEVD_SETTINGS")
    path = Path(named or home / SETTINGS_FILE)
    try:
        fields = tomllib.loads(path.read_text(encoding="utf-8-sig")) if named or path.exists() else {}
        settings = msgspec.convert(fields, Settings)
    except OSError as error:
        raise BadSettings(f"The settings file {path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise BadSettings(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise BadSettings(f"{path} is not valid TOML: {error}.") from None
    except msgspec.ValidationError as error:
        raise BadSettings(f"{path}: {explain(error, Settings)}") from None
    if chromium := environment.get("JEVD_CHROMIUM"):
        flags["browser"] = msgspec.structs.replace(settings.browser, chromium=chromium)
    return msgspec.structs.replace(settings, **{name: value for name, value in flags.items() if value is not None})
