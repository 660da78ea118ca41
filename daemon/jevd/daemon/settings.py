"""The daemon's settings: defaults, then a TOML file, then the environment, then flags."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

import msgspec
from msgspec import Meta, field

from jevd.daemon.core.limits import Limits
from jevd.daemon.deciders.settings import JevSettings, LlmSettings
from jevd.daemon.journal.journal import History
from jevd.daemon.runs.policy import Policy
from jevd.daemon.targets.browser.settings import BrowserSettings
from jevd.daemon.targets.flutter.settings import FlutterSettings
from jevd.protocol.home import settings_file
from jevd.protocol.mistakes import explain
from jevd.protocol.requests import Budget, Floors, Params, Risk


class BadSettings(Exception):
    """The daemon cannot start as it was told to. The message names the cause and the fix."""


class Tls(Params, frozen=True, kw_only=True):
    """Paths of PEM files. `key` may be left out if the certificate's file holds it.

    `name` is a host name in the certificate, by which clients on this machine reach the daemon.
    """

    certificate: str
    key: str | None = None
    name: str | None = None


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

    def __post_init__(self) -> None:
        for origin in self.allowed_origins:
            if not urlsplit(origin).netloc or "*" in origin or urlsplit(origin).path.strip("/"):
                raise ValueError(f"{origin!r} in `allowed_origins` is not an origin; write it like https://example.com")
        if not all(pattern.strip() for pattern in self.risk.submit + self.risk.never):
            raise ValueError("a pattern under [risk] is empty; give a label or key, with * for any text")

    @property
    def public_host(self) -> str:
        """The host in daemon.json: with TLS it must be one that the certificate names."""
        return (self.tls and self.tls.name) or self.host

    @property
    def policy(self) -> Policy:
        return Policy(self.floors, self.budget, self.risk, self.limits, self.check_seconds)


def load_settings(home: Path, environment: Mapping[str, str], file: Path | None = None, **flags: Any) -> Settings:
    path, named = settings_file({**environment, "JEVD_HOME": str(home)}, file)
    try:
        text = path.read_text(encoding="utf-8-sig") if named or path.exists() else ""
        settings = msgspec.convert(tomllib.loads(text), Settings)
    except OSError as error:
        raise BadSettings(f"The settings file {path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise BadSettings(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise BadSettings(f"{path} is not valid TOML: {error}.{_lookalike(text, error)}") from None
    except msgspec.ValidationError as error:
        raise BadSettings(f"{path}: {explain(error, Settings)}") from None
    if chromium := environment.get("JEVD_CHROMIUM"):
        flags["browser"] = msgspec.structs.replace(settings.browser, chromium=chromium)
    if settings.tls is not None:
        flags["tls"] = _beside(path, settings.tls)
    settings = msgspec.structs.replace(settings, **{name: value for name, value in flags.items() if value is not None})
    if not settings.host.strip("[] "):  # which a socket would take to mean every interface
        raise BadSettings("The host is empty. Give an address such as 127.0.0.1.")
    return settings


def _lookalike(text: str, error: tomllib.TOMLDecodeError) -> str:
    """Pasted text brings curly quotes and spaces that look right. The line itself is not shown: it may hold a key."""
    if place := re.search(r"line (\d+), column (\d+)", str(error)):
        character = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
        if not character.isascii():
            return f" There is a {unicodedata.name(character, 'stray character').lower()} there; retype it."
    return ""


def _beside(file: Path, tls: Tls) -> Tls:
    def located(name: str) -> str:
        return str(file.parent / Path(name).expanduser())

    return Tls(certificate=located(tls.certificate), key=tls.key and located(tls.key), name=tls.name)
