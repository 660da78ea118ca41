"""From what a user pastes to the websocket of a VM service. The token in it runs code in the app, so it is a secret."""

import hashlib
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

from jevd.daemon.targets.paths import is_inside
from jevd.daemon.targets.target import Address

PREFIX = "flutter:"
_LARGEST_FILE = 2048
_NAMES_OF_THIS_MACHINE = {"localhost", "127.0.0.1", "::1", "0.0.0.0"}
_URL = re.compile(r"\b(?:https?|wss?)://[^\s\"'<>`]+", re.IGNORECASE)
_WITHOUT_SCHEME = re.compile(r"(?:[\w.-]+|\[[\da-f:]+\]):\d+(?:/\S*)?", re.IGNORECASE)
_INNER_URL = re.compile(r"[?&]uri=([^&#]+)")
_AS_FLUTTER_WRITES_IT = re.compile(r"(?:https?|wss?)://[\w.:\[\]-]+:\d+(?:/[\w-]+=)?(?:/ws)?/?")
_FORMS = (
    "Give the app's folder (flutter:FOLDER), the address that `flutter run` prints "
    "(flutter:http://127.0.0.1:PORT/TOKEN=/), "
    "or the file that `flutter run --vmservice-out-file=FILE` writes (flutter:FILE)."
)


@dataclass(frozen=True)
class Endpoint:
    secure: bool
    host: str
    port: int
    path: str = field(repr=False)  # the token, without slashes around it

    @property
    def place(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self.place}/{self.path}{'/' if self.path else ''}ws"

    @property
    def machine(self) -> str:
        return "127.0.0.1" if self.host in _NAMES_OF_THIS_MACHINE else self.host

    def scrub(self, text: str) -> str:
        token = self.path.rstrip("=")
        return text.replace(token, "{token}") if token else text


@dataclass(frozen=True)
class Source:
    """Where an app's address comes from: the user's own text, or a file that is read each time."""

    given: Endpoint | Path
    home: Path

    @property
    def is_file(self) -> bool:
        return isinstance(self.given, Path)

    @property
    def shown(self) -> str:
        """Holds no token, and nothing that was read from a file."""
        return f"{PREFIX}{self.given if isinstance(self.given, Path) else self.given.place}"

    def endpoint(self) -> Endpoint:
        return _read_file(self.given, self.home) if isinstance(self.given, Path) else self.given


def folder_of(text: str, home: Path) -> Path | None:
    """The folder that `flutter:FOLDER` names, with its links followed. None for any other address."""
    if not text.strip().lower().startswith(PREFIX):
        return None
    given = source_of(text, home).given
    return given.resolve() if isinstance(given, Path) and os.path.isdir(given) else None


def source_of(text: str, home: Path) -> Source:
    """`text` begins with `flutter:`. No error repeats it, since even a mistyped address may hold the token."""
    given = text.strip()[len(PREFIX) :].strip().strip("\"'")
    if url := _URL.search(given):
        return Source(endpoint_of(url[0]), home)
    if _WITHOUT_SCHEME.fullmatch(given):
        return Source(endpoint_of(f"http://{given}"), home)
    path = Path.home() / given[2:] if given.startswith("~/") else Path(given)
    if not path.is_absolute() or "=/" in f"{given}/" or "\0" in given:
        raise ValueError(f"That is neither a VM service address nor the full path of a folder or file. {_FORMS}")
    return Source(path, home)


def address_of(text: str, home: Path) -> Address | None:
    start = text.strip().lower()
    if start.startswith(("ws://", "wss://")):
        raise ValueError("Put `flutter:` before a VM service address, or `cdp:` before a browser's.")
    if not start.startswith(PREFIX):
        return None
    source = source_of(text, home)
    endpoint = source.endpoint()
    # With the token in it, a wrong token cannot borrow the connection that the right one opened.
    identity = hashlib.sha256(f"{endpoint.machine} {endpoint.port} {endpoint.path}".encode()).hexdigest()
    return Address(raw=text, shown=source.shown, identity=f"{PREFIX}{identity}")


def endpoint_of(url: str) -> Endpoint:
    if inner := _INNER_URL.search(url):
        url = unquote(inner[1])
    try:
        parts = urlsplit(url.rstrip(".,;)"))
        host, port = parts.hostname, parts.port
    except ValueError:
        raise ValueError(f"The VM service address has a malformed host or port. {_FORMS}") from None
    secure = parts.scheme in ("https", "wss")
    if parts.scheme not in ("http", "https", "ws", "wss") or not host or not (port or secure):
        raise ValueError(f"The VM service address needs a host and a port. {_FORMS}")
    path = re.sub(r"(?:^|/)(?:ws|devtools(?:/.*)?)$", "", re.sub("%3[dD]", "=", parts.path).strip("/"))
    return Endpoint(secure, host, port or 443, path)


def _read_file(path: Path, home: Path) -> Endpoint:
    """Anything but one bare address is refused, in words that say nothing of what the file holds."""
    try:
        if is_inside(path, home):
            raise ValueError(f"{path} is in jevd's own folder. Have `flutter run` write its address elsewhere.")
        if not path.is_file():
            raise ValueError(
                f"There is no file {path}, and no such folder. Name the app's folder, or start a debug build with "
                f"`flutter run --vmservice-out-file={path}`. A release build has no VM service."
            )
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            content = file.read(_LARGEST_FILE).strip()
    except (OSError, RuntimeError):
        raise ValueError(f"The daemon cannot read {path}. Check its permissions.") from None
    if not _AS_FLUTTER_WRITES_IT.fullmatch(content):
        raise ValueError(f"{path} does not hold a VM service address, alone and in UTF-8. {_FORMS}")
    return endpoint_of(content)
