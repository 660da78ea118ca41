"""Loads and reloads a tab's page, and says why one did not load."""

from contextlib import suppress
from urllib.parse import urldefrag

from jevd.daemon.targets.browser.cdp import CdpError, Silent
from jevd.daemon.targets.browser.dialogs import DialogOpen
from jevd.daemon.targets.browser.settle import arrival
from jevd.daemon.targets.browser.tab import Tab
from jevd.daemon.targets.target import TargetError
from jevd.protocol.origins import origin_of


async def navigate(tab: Tab, url: str) -> None:
    window = tab.window
    documents = tab.documents
    try:
        reply = await tab.session.call("Page.navigate", window.settings.load_seconds, url=url)
    except Silent:
        raise window.too_slow(tab) from None
    except DialogOpen:
        return
    except CdpError as error:
        window.raise_if_broken()
        raise TargetError("unreachable", f"The browser cannot open that address ({error}). Check the URL.") from None
    if window.fence.refused:
        return
    if reply.get("isDownload"):
        raise TargetError("download", "That address is a download, not a page. Give the page that links to it.")
    if error_text := reply.get("errorText"):
        raise load_failure(url, error_text)
    if "loaderId" in reply:
        await window.changed.until(lambda: tab.documents != documents or window.error, window.settings.load_seconds)


async def reload(tab: Tab) -> None:
    """Whatever the page asks, it goes."""
    tab.reloading = True
    try:
        if tab.dialog:
            with suppress(CdpError):
                await tab.session.call("Page.handleJavaScriptDialog", tab.window.settings.answer_seconds, accept=False)
            tab.dialog = None
        await load_again(tab)
    finally:
        tab.reloading = False


async def load_again(tab: Tab) -> None:
    """A page that a form's POST produced is fetched anew with GET, so that the form is not sent again."""
    window, documents = tab.window, tab.documents
    if tab.method == "GET":
        tab.session.post("Page.reload")
        arrived = await window.changed.until(
            lambda: tab.documents != documents or tab.dialog or window.error or window.fence.refused,
            window.settings.load_seconds,
        )
        if not arrived:
            raise window.too_slow(tab)
    else:
        url, fragment = urldefrag(tab.url)
        await navigate(tab, url)
        if fragment and not tab.dialog:
            await navigate(await arrival(window), f"{url}#{fragment}")


def load_failure(url: str, error_text: str) -> TargetError:
    code = error_text.removeprefix("net::")
    where = origin_of(url) or "The file"
    if "CERT" in code:
        fix = "Trust its issuer, or pass --ignore-certificate-errors (`ignore_certificate_errors` under `browser`)."
        return TargetError("certificate", f"The certificate of {where} is not trusted ({code}). {fix}")
    fixes = {
        "ERR_HTTP_RESPONSE_CODE_FAILURE": "Its server answered with an error and no page: check the path and its log.",
        "ERR_INVALID_AUTH_CREDENTIALS": "It asks for a password: put it in the URL, as in http://user:password@host/.",
        "ERR_UNSAFE_PORT": "Chromium refuses that port: serve the app on another.",
        "ERR_SSL_PROTOCOL_ERROR": "It may not speak https: try http.",
        "ERR_CACHE_MISS": "That page came from a form, which is never sent again.",
    }
    fix = fixes.get(code, "Check the address, and that the app is running.")
    return TargetError("unreachable", f"{where} did not load ({code}). {fix}")
