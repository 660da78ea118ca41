"""The addresses that name a web page, or a browser to attach to."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from jevd.daemon.core.credentials import without_tokens
from jevd.daemon.core.ending import RunEnded
from jevd.daemon.targets.browser.fence import is_under
from jevd.daemon.targets.browser.settings import BrowserSettings
from jevd.daemon.targets.target import Address
from jevd.protocol.origins import origin_of

ATTACH = "cdp:"


def read_address(text: str, settings: BrowserSettings, home: Path) -> Address | None:
    text = text.strip()
    scheme, _, rest = text.partition(":")
    match scheme.lower():
        case "http" | "https":
            return _web(f"{scheme.lower()}:{rest}")
        case "file":
            return _file(f"file:{rest}", settings, home)
        case "cdp":
            return _browser(rest)
    return None


def link_address(text: str, base: str) -> Address:
    """Where a link with this URL or path would lead from the page at `base`."""
    with suppress(ValueError):
        url = urljoin(base, text.strip())
        if text.strip() and urlsplit(url).scheme in ("http", "https"):
            return _web(url)
    advice = "jevd can visit only an http or https address. Write it like http://localhost:3000/orders, or /orders."
    raise RunEnded("stopped", "unsupported", advice)


def without_password(url: str) -> str:
    parts = urlsplit(url)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl() if "@" in parts.netloc else url


def _web(url: str) -> Address:
    origin = origin_of(url)
    if origin is None:
        raise ValueError("The URL has no host, or a bad port. Write it like http://localhost:3000/path.")
    if not origin.isascii():  # the browser names a host in its ASCII form
        parts = urlsplit(origin)
        origin = f"{parts.scheme}://{(parts.hostname or '').encode('idna').decode()}:{parts.port}"
    return Address(url, without_tokens(without_password(url)), origin=origin)


def _file(url: str, settings: BrowserSettings, home: Path) -> Address:
    if not settings.allow_files:
        raise ValueError("`file:` targets are off. Serve the folder over http, or set `allow_files` under [browser].")
    if not url.startswith("file:///") or url.startswith("file:////"):
        raise ValueError("A `file:` URL needs an absolute path, like file:///srv/site/index.html.")
    if is_under(url, home):
        raise ValueError("That file is in the daemon's own home, which no page may show. Move it elsewhere.")
    return Address(url, url)


def _browser(text: str) -> Address:
    endpoint, mark, tab = text.partition("#")
    if endpoint.isdecimal():
        endpoint = f"127.0.0.1:{endpoint}"
    if "://" not in endpoint:
        endpoint = f"http://{endpoint}"
    origin = origin_of(f"http{endpoint[2:]}" if endpoint.startswith("ws") else endpoint)
    if origin is None:
        raise ValueError("Give the browser's debugging port after `cdp:`, like cdp:9222 or cdp:127.0.0.1:9222#orders.")
    # The path of a browser's websocket is its token.
    shown = f"{ATTACH}{origin.partition('://')[2]}{mark}{tab}"
    return Address(f"{ATTACH}{endpoint}{mark}{tab}", shown, identity=shown.replace("localhost:", "127.0.0.1:", 1))
