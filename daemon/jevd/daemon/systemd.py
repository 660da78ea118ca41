"""What systemd hands a service and expects of it: a socket, credentials, readiness and a heartbeat."""

import os
import socket
import sys
from collections.abc import MutableMapping
from contextlib import suppress
from pathlib import Path

import anyio
import structlog

from jevd.daemon.settings import BadSettings

log = structlog.get_logger()

_FIRST_PASSED_DESCRIPTOR = 3
_IP_FAMILIES = (socket.AF_INET, socket.AF_INET6)
_NOTIFY_SECONDS = 20


def _passed_listener(count: str) -> socket.socket:
    with suppress(OSError):
        listener = socket.socket(fileno=_FIRST_PASSED_DESCRIPTOR)
        listener.set_inheritable(False)
        if count == "1" and listener.type == socket.SOCK_STREAM and listener.family in _IP_FAMILIES:
            return listener
    raise BadSettings("The socket unit must pass exactly one TCP socket, as `ListenStream=127.0.0.1:8765` does.")


class Systemd:
    """Takes its variables out of the environment, so that no child takes them for its own."""

    def __init__(self, environment: MutableMapping[str, str]) -> None:
        pid = str(os.getpid())
        self._address = environment.pop("NOTIFY_SOCKET", "")
        microseconds, is_watched = environment.pop("WATCHDOG_USEC", ""), environment.pop("WATCHDOG_PID", pid) == pid
        self._watchdog_seconds = int(microseconds) / 1e6 if is_watched and microseconds.isdigit() else 0
        environment.pop("LISTEN_FDNAMES", None)
        passed, is_ours = environment.pop("LISTEN_FDS", "0"), environment.pop("LISTEN_PID", "") == pid
        self.listener = _passed_listener(passed) if is_ours and passed != "0" else None
        self._credentials = environment.pop("CREDENTIALS_DIRECTORY", "")

    def credentials(self) -> dict[str, str]:
        """Each credential is named for the environment variable that it stands in for."""
        try:
            files = Path(self._credentials).iterdir() if self._credentials else ()
            return {file.name: file.read_text("utf-8-sig").strip() for file in files if file.name.isupper()}
        except (OSError, UnicodeDecodeError) as error:
            cause = getattr(error, "strerror", "one of them is not UTF-8 text")
            raise BadSettings(f"The credentials in {self._credentials} cannot be read: {cause}.") from None

    def notify(self, state: str) -> None:
        """It waits for room in systemd's queue, which can be full at boot: a lost READY=1 times the unit out."""
        if sys.platform != "win32" and self._address:
            try:
                with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as datagram:
                    datagram.settimeout(_NOTIFY_SECONDS)
                    datagram.connect("\0" + self._address[1:] if self._address[0] == "@" else self._address)
                    datagram.send(state.encode())
            except OSError as error:
                log.warning("systemd was not notified", state=state, cause=str(error))

    async def keep_alive(self) -> None:
        """From the event loop, so that a loop which is stuck is caught."""
        while self._watchdog_seconds:
            self.notify("WATCHDOG=1")
            await anyio.sleep(self._watchdog_seconds / 2)
