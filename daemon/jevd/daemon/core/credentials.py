"""The secrets in a page's cookies, storage and address."""

import re
from typing import Any

_TOKEN = re.compile(r"[\w+/=%.~-]{16,}", re.ASCII)
_CREDENTIAL = re.compile("auth|token|jwt|session|secret|credential", re.IGNORECASE)
_IN_AN_ADDRESS = re.compile(r"(?i)([?&#][\w.-]{0,30}(?:token|password|secret|api[_-]?key)=)[^&#{]+(?=[&#]|$)")
_MOST_CREDENTIALS = 50


def without_tokens(url: str) -> str:
    """Many tools sign in by a link. A secret's placeholder stays."""
    return _IN_AN_ADDRESS.sub(r"\1…", url)


def credentials_in(state: dict[str, Any] | None) -> dict[str, str]:
    """What looks like a token in a cookie, or in storage that speaks of one. An app may show it, or a check read it."""
    stored = (item for origin in _listed(state, "origins") for item in _listed(origin, "localStorage"))
    items = [*_listed(state, "cookies"), *(each for each in stored if _CREDENTIAL.search(str(list(each.values()))))]
    tokens = (token for each in items for token in _TOKEN.findall(str(each.get("value"))) if re.search(r"\d", token))
    return {f"sign_in_{number}": token for number, token in enumerate(list(tokens)[:_MOST_CREDENTIALS], 1)}


def _listed(part: dict[str, Any] | None, name: str) -> list[dict[str, Any]]:
    """The browser refuses a state of another shape, with advice."""
    items = (part or {}).get(name)
    return [each for each in items if isinstance(each, dict)] if isinstance(items, list) else []
