"""Cookies and local storage, in the shape of Playwright's storage state."""

from contextlib import suppress
from typing import Any, Literal

import msgspec
from msgspec import Struct

from jevd.daemon.targets.browser.cdp import CdpError
from jevd.daemon.targets.browser.navigating import navigate
from jevd.daemon.targets.browser.settle import arrival
from jevd.daemon.targets.browser.tab import ScriptFailed
from jevd.daemon.targets.browser.window import Window
from jevd.daemon.targets.target import TargetError
from jevd.protocol.origins import origin_of

_READ_STORAGE = (
    "({origin: location.origin, localStorage: Object.entries(localStorage).map(([name, value]) => ({name, value}))})"
)


class _Cookie(Struct, rename="camel", omit_defaults=True):
    name: str
    value: str
    domain: str
    path: str
    expires: float = -1
    http_only: bool = False
    secure: bool = False
    same_site: Literal["Strict", "Lax", "None"] | None = None


class _Item(Struct):
    name: str
    value: str


class _Origin(Struct, rename="camel"):
    origin: str
    local_storage: list[_Item] = []


class _State(Struct):
    cookies: list[_Cookie]
    origins: list[_Origin] = []


def _in_context(window: Window) -> dict[str, str]:
    return {"browserContextId": window.context} if window.context else {}


async def restore(window: Window, saved: dict[str, Any]) -> None:
    seconds = window.settings.answer_seconds
    try:
        state = msgspec.convert(saved, _State)
        cookies = msgspec.to_builtins(state.cookies)
        await window.root.call("Storage.setCookies", seconds, cookies=cookies, **_in_context(window))
    except (msgspec.ValidationError, CdpError) as error:
        advice = f"The sign-in state cannot be used: {error}. Save it again from a target that is signed in."
        raise TargetError("bad_sign_in_state", advice) from None
    # Storage is reached through a document of its origin. A blank one stands in, so the app's server is not asked.
    window.seeding = True
    try:
        for each in state.origins:
            if each.local_storage and window.context and (origin := origin_of(each.origin)):
                await window.tab.call("Page.navigate", url=origin)
                items = msgspec.json.encode(msgspec.to_builtins(each.local_storage)).decode()
                tab = await arrival(window)
                await tab.main.evaluate(f"for (const {{name, value}} of {items}) localStorage.setItem(name, value)")
                await navigate(tab, "about:blank")  # from the stand-in, an address such as "/#/orders" loads nothing
                await arrival(window)
    finally:
        window.seeding = False


async def save(window: Window) -> dict[str, Any]:
    cookies = (await window.root.call("Storage.getCookies", window.settings.answer_seconds, **_in_context(window)))[
        "cookies"
    ]
    origins = {}
    for frame in [frame for tab in window.tabs for frame in tab.frames.values()]:
        with suppress(CdpError, ScriptFailed):  # a frame with no origin of its own has no storage
            stored = (await frame.evaluate(_READ_STORAGE))["value"]
            origins[stored["origin"]] = stored
    if window.context is None:
        # A user's browser holds their sign-ins to every other site too.
        hosts = [f".{origin.partition('://')[2].rsplit(':', 1)[0]}" for origin in origins]
        cookies = [each for each in cookies if any(host.endswith(f".{each['domain'].lstrip('.')}") for host in hosts)]
    return {
        "cookies": [
            {"sameSite": "Lax"} | {name: each[name] for name in _COOKIE_FIELDS if name in each} for each in cookies
        ],
        "origins": [each for each in origins.values() if each["localStorage"]],
    }


_COOKIE_FIELDS = _Cookie.__struct_encode_fields__
