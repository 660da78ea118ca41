"""The origin of a web address."""

from urllib.parse import urlsplit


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
