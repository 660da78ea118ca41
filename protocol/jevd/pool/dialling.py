"""From an address and the environment to an open NATS connection, or to the reason why there is none."""

import asyncio
import ssl
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import nats.errors
from nats.aio.client import Client as Nats
from nkeys import NkeysError

from jevd.pool import BadPool, PoolLost

_SECONDS = 8
_CREDENTIALS = {
    "JEVD_POOL_USER": "user",
    "JEVD_POOL_PASSWORD": "password",
    "JEVD_POOL_TOKEN": "token",
    "JEVD_POOL_NKEY": "nkeys_seed_str",
    "JEVD_POOL_CREDS": "user_credentials",
}
_TLS_FILES = ("JEVD_POOL_CA", "JEVD_POOL_CERT", "JEVD_POOL_CERT_KEY")
_CREDS_SECTIONS = (b"-BEGIN NATS USER JWT-", b"-BEGIN USER NKEY SEED-")


class Address:
    """One server, or several of a cluster with commas between. As text, it has no password."""

    def __init__(self, text: str, environment: Mapping[str, str]) -> None:
        self.servers: list[str] = []
        self.options: dict[str, Any] = {}
        for each in text.split(","):
            self._add(each.strip())
        given = {name: value for name in (*_CREDENTIALS, *_TLS_FILES) if (value := environment.get(name, "").strip())}
        for name in given.keys() & {"JEVD_POOL_CREDS", *_TLS_FILES}:
            try:
                held = Path(given[name]).read_bytes()
            except OSError as error:
                raise BadPool(f"{name} must be the path of a file that can be read: {error.strerror}.") from None
            if name == "JEVD_POOL_CREDS" and not all(each in held for each in _CREDS_SECTIONS):
                raise BadPool(f"{name} is not a NATS credentials file, with a user's JWT and seed.")
        self.options |= {option: given[name] for name, option in _CREDENTIALS.items() if name in given}
        if given.keys() & _TLS_FILES:
            self.options["tls"] = _tls(*map(given.get, _TLS_FILES))

    def __str__(self) -> str:
        return ",".join(self.servers)

    @property
    def has_tls(self) -> bool:
        return "tls" in self.options or any(each.startswith("tls:") for each in self.servers)

    def _add(self, text: str) -> None:
        try:
            url = urlsplit(text)
            if url.scheme not in ("nats", "tls") or not url.hostname or url.path.strip("/") or url.query:
                raise ValueError(text)
            url.hostname.encode("idna")
            host = f"[{url.hostname}]" if ":" in url.hostname else url.hostname
            self.servers.append(f"{url.scheme}://{host}:{url.port or 4222}")
        except ValueError:
            raise BadPool("--pool takes an address like nats://HOST:4222, or tls://HOST:4222.") from None
        if url.password is not None:
            self.options |= {"user": unquote(url.username or ""), "password": unquote(url.password)}
        elif url.username:
            self.options["token"] = unquote(url.username)


def _tls(authority: str | None, certificate: str | None, key: str | None) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=authority)
        if certificate:
            context.load_cert_chain(certificate, key, password="")  # or it would prompt for one
    except OSError as error:
        raise BadPool(f"{', '.join(_TLS_FILES)} must be PEM files, with no passphrase: {error.strerror}.") from None
    return context


async def dial(address: Address, on_link: Callable[[], Awaitable[None]]) -> Nats:
    """A server that was never there is reported at once. One that was is redialled for ever."""
    link, errors = Nats(), list[Exception]()

    async def on_error(error: Exception) -> None:
        errors[:] = [error]

    try:
        async with asyncio.timeout(_SECONDS):
            await link.connect(
                list(address.servers),
                name="jevd",
                error_cb=on_error,
                disconnected_cb=on_link,
                reconnected_cb=on_link,
                allow_reconnect=False,
                max_reconnect_attempts=1,
                reconnect_time_wait=0,
                connect_timeout=3,
                ping_interval=5,
                **address.options,
            )
    except (OSError, ValueError, NkeysError, nats.errors.Error) as error:
        with suppress(Exception):  # it is in whatever state the failure left it
            await asyncio.wait_for(link.close(), 1)
        was_reached = not isinstance(error, nats.errors.NoServersError)
        raise _explained(address, error if was_reached or not errors else errors[0], was_reached) from None
    link.options.update(allow_reconnect=True, max_reconnect_attempts=-1, reconnect_time_wait=0.5)
    return link


def _explained(address: Address, error: Exception, was_reached: bool) -> BadPool | PoolLost:
    if isinstance(error, ssl.SSLCertVerificationError):
        return BadPool(f"The certificate of {address} is not trusted: {error.verify_message}. Set JEVD_POOL_CA.")
    if isinstance(error, nats.errors.SecureConnWantedError):
        return BadPool(f"TLS was asked for, and {address} does not offer it.")
    if isinstance(error, ValueError | NkeysError | nats.errors.InvalidUserCredentialsError):
        return BadPool("The seed in JEVD_POOL_NKEY or JEVD_POOL_CREDS is not that of a NATS user.")
    if "authorization" in str(error).lower():
        return BadPool(
            f"{address} refused the credentials. Set JEVD_POOL_USER and JEVD_POOL_PASSWORD, JEVD_POOL_TOKEN, "
            "JEVD_POOL_NKEY or JEVD_POOL_CREDS."
        )
    cause = "timed out" if isinstance(error, TimeoutError) else str(error).removeprefix("nats: ")
    # A server that wants a certificate may hang up before its alert is read.
    if isinstance(error, ssl.SSLError) or (was_reached and address.has_tls and not isinstance(error, TimeoutError)):
        return BadPool(f"TLS with {address} failed ({cause}). If it asks for a certificate, set JEVD_POOL_CERT.")
    return PoolLost(f"No NATS server answers at {address} ({cause}). Start one with `nats-server -js`.")
