"""Where an address points."""

import ipaddress
from urllib.parse import urljoin, urlsplit


def origin_of(url: str) -> str | None:
    """`scheme://host:port` in one spelling, or None for a URL that is not on the web."""
    try:
        parts = urlsplit(url)
        port = parts.port or {"http": 80, "https": 443}.get(parts.scheme)
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not parts.hostname:
        return None
    return f"{parts.scheme}://{f'[{parts.hostname}]' if ':' in parts.hostname else parts.hostname}:{port}"


def on_target(written: str, address: str | None) -> str:
    """A /path is on the target, if that is a page."""
    is_a_path = written.startswith("/") and origin_of(address or "")
    return urljoin(address or "", "/") + written[1:] if is_a_path else written


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"
