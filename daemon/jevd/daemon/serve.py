"""`jevd serve`: the daemon as a process. One runs in each home."""

import asyncio
import gc
import importlib
import os
import re
import secrets
import socket
import ssl
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import anyio
import filelock
import msgspec
import structlog

from jevd.daemon.journal.store import JournalRefused
from jevd.daemon.logs import configure_logs
from jevd.daemon.settings import BadSettings, Settings, Tls, load_settings
from jevd.daemon.system import system
from jevd.daemon.systemd import Systemd
from jevd.daemon.targets.browser.driver import open_browser_driver
from jevd.daemon.tasks import background
from jevd.pool import BadPool, PoolLost
from jevd.protocol import VERSION
from jevd.protocol.files import end_of_stdin, make_private_file, make_private_folder, patiently
from jevd.protocol.home import DAEMON_FILE, LOCK_FILE, DaemonFile, Setup, home_folder
from jevd.protocol.origins import is_loopback

if TYPE_CHECKING:
    from jevd.daemon.gateway.server import Gateway
    from jevd.daemon.runs.runner import Runner

log = structlog.get_logger()

_SHORTEST_TOKEN = 16
_NO_SUCH_HOST = socket.EAI_NONAME  # above zero on macOS and Windows
_OWN_DESCRIPTORS = 1024  # for targets, models, the journal, and clients that are being turned away
_LOCK_SECONDS = 0.5  # a client holds the lock for an instant, to learn whether a daemon runs


class CannotServe(Exception):
    """The home or the port is taken, or the journal or the pool cannot be used."""


def serve(
    host: str | None,
    port: int | None,
    settings_file: Path | None,
    setup: Setup,
    *,
    until_stdin_closes: bool = False,
    pool: str | None = None,
    labels: Sequence[str] = (),
    pages: int = 0,
) -> None:
    """Returns when the daemon has stopped. Raises BadSettings or CannotServe.

    `pages` is how many its runs are known to open, in a daemon that is started for one suite.
    """
    configure_logs()
    systemd = Systemd(os.environ)
    environment = {**os.environ, **systemd.credentials()}
    home = home_folder(environment)
    settings = load_settings(home, environment, settings_file, host=host, port=port)
    system.allow_descriptors(settings.limits.connections + _OWN_DESCRIPTORS)
    try:
        make_private_folder(home)
        with filelock.FileLock(home / LOCK_FILE, timeout=_LOCK_SECONDS, mode=0o600):
            opening = partial(_open_daemon, settings, home, environment, pool, labels, pages)
            serving = partial(_serve, settings, setup, home, environment, systemd, until_stdin_closes, opening)
            anyio.run(serving, backend_options={"loop_factory": system.new_event_loop})
    except filelock.Timeout:
        raise CannotServe(f"A daemon runs in {home} already. Stop it with `jevd stop`, or set JEVD_HOME.") from None
    except BadPool as error:
        raise BadSettings(str(error)) from None
    except (JournalRefused, PoolLost) as error:
        raise CannotServe(str(error)) from None
    except OSError as error:
        raise CannotServe(f"The home folder {home} cannot be used: {error}. Fix that, or set JEVD_HOME.") from None


async def _serve(
    settings: Settings,
    setup: Setup,
    home: Path,
    environment: dict[str, str],
    systemd: Systemd,
    until_stdin_closes: bool,
    opening: Callable[[socket.socket, str, ssl.SSLContext | None], AbstractAsyncContextManager["Gateway"]],
) -> None:
    is_activated = systemd.listener is not None
    token, tls = _token(environment, home, is_activated), _tls(settings.tls)
    signalled = anyio.Event()
    with systemd.listener or _listen(settings) as listener, system.on_stop_signal(signalled.set):
        if tls is None and not is_loopback(listener.getsockname()[0]):
            log.warning(
                "daemon.unencrypted",
                advice="It listens beyond loopback, so tokens and secrets travel in clear. Set [tls].",
            )
        url = _url(settings, listener, is_activated)
        # With socket activation the file stays: it is how a client finds the socket that starts the daemon.
        with _announcing(home / DAEMON_FILE, keep=is_activated) as announce:
            async with background() as tasks, opening(listener, token, tls) as gateway:
                stop = gateway.handlers.stop_requested
                if setup.on_demand:  # for clients that do not compare settings themselves, such as an editor
                    gateway.handlers.are_settings_current = partial(_are_current, settings, home, environment)

                async def stop_on_signal() -> None:
                    await signalled.wait()
                    stop.set()

                async def stop_with_parent() -> None:
                    await asyncio.wrap_future(end_of_stdin())
                    stop.set()

                tasks.start_soon(stop_on_signal)
                tasks.start_soon(systemd.keep_alive)
                if until_stdin_closes:
                    tasks.start_soon(stop_with_parent)
                announce(DaemonFile(url, token, os.getpid(), VERSION, setup))
                systemd.notify("READY=1")
                log.info("daemon.ready", url=url, home=str(home), version=VERSION)
                await stop.wait()
                systemd.notify("STOPPING=1")
                log.info("daemon.stopping")


@asynccontextmanager
async def _open_daemon(
    settings: Settings,
    home: Path,
    environment: dict[str, str],
    pool: str | None,
    labels: Sequence[str],
    pages: int,
    listener: socket.socket,
    token: str,
    tls: ssl.SSLContext | None,
) -> AsyncIterator["Gateway"]:
    async with open_browser_driver(settings.browser, home, pages) as browser:
        # Most of the daemon is loaded only now, and in a thread, so that the browser starts meanwhile.
        await anyio.to_thread.run_sync(importlib.import_module, "jevd.daemon.assembly")
        from jevd.daemon.assembly import open_daemon

        # What is loaded by now lasts, and a look makes many objects of which few are in cycles.
        gc.freeze()
        gc.set_threshold(20_000)
        is_worker = pool is not None
        async with (
            open_daemon(settings, home, browser, environment, listener, token, tls, is_worker=is_worker) as gateway,
            _working_for(pool, labels, environment, gateway.runner),
        ):
            yield gateway


def _working_for(
    pool: str | None, labels: Sequence[str], environment: dict[str, str], runner: "Runner"
) -> AbstractAsyncContextManager[None]:
    if pool is None:
        return nullcontext()
    from jevd.daemon.worker.worker import open_worker

    return open_worker(pool, labels, environment, runner)


def _are_current(settings: Settings, home: Path, environment: dict[str, str]) -> bool:
    try:
        return load_settings(home, environment) == settings
    except BadSettings:
        return False


def _listen(settings: Settings) -> socket.socket:
    host = settings.host.strip("[]")
    try:
        return socket.create_server((host, settings.port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:  # a TypeError is for a name that cannot be encoded
        number = getattr(error, "errno", None) or 0
        cause = system.socket_error(number) if number > 0 and number != _NO_SUCH_HOST else "no such host"
        raise CannotServe(f"Cannot listen on {host}:{settings.port}: {cause}. Pick another --host or --port.") from None


def _url(settings: Settings, listener: socket.socket, is_activated: bool) -> str:
    host, port = listener.getsockname()[:2]
    if settings.tls is not None and (settings.tls.name or not is_activated):
        host = settings.public_host.strip("[]")
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"{'wss' if settings.tls else 'ws'}://{f'[{host}]' if ':' in host else host}:{port}"


def _token(environment: dict[str, str], home: Path, is_activated: bool) -> str:
    if token := environment.get("JEVD_TOKEN", "").strip():
        if len(token) < _SHORTEST_TOKEN or not re.fullmatch("[!-~]+", token):
            raise BadSettings(
                f"JEVD_TOKEN needs {_SHORTEST_TOKEN} or more ASCII characters, with no space or comment. "
                "Try `openssl rand -hex 32`."
            )
        return token
    if is_activated:
        # The client that woke the daemon has read the token of the last one.
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode((home / DAEMON_FILE).read_bytes(), type=DaemonFile).token
    return secrets.token_urlsafe(32)


def _tls(tls: Tls | None) -> ssl.SSLContext | None:
    if tls is None:
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(tls.certificate, tls.key, password="")  # or it would prompt for one
    except OSError as error:
        files = " and ".join(filter(None, (tls.certificate, tls.key)))
        raise BadSettings(
            f"[tls] cannot use {files}: {error.strerror}. It needs a PEM certificate and its key, with no passphrase."
        ) from None
    return context


@contextmanager
def _announcing(path: Path, *, keep: bool) -> Iterator[Callable[[DaemonFile], None]]:
    def announce(contents: DaemonFile) -> None:
        draft = path.with_suffix(".tmp")
        draft.unlink(missing_ok=True)
        make_private_file(draft)
        draft.write_bytes(msgspec.json.encode(contents))
        patiently(lambda: draft.replace(path))

    try:
        yield announce
    finally:
        if not keep:
            patiently(lambda: path.unlink(missing_ok=True))
