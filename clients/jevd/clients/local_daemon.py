"""Finding the daemon on this machine, and starting one."""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

import msgspec

from jevd.clients.errors import BadSetup, ClientError, Unreachable
from jevd.clients.link import Endpoint
from jevd.clients.system import runs_as, start_apart
from jevd.protocol.files import make_private_file, make_private_folder, patiently
from jevd.protocol.home import DAEMON_FILE, LOCK_FILE, DaemonFile, home_folder, settings_file
from jevd.protocol.literals import USAGE_EXIT_CODE

LOG_FILE = "daemon.log"
# -P keeps the user's folder off the import path.
SERVE = (sys.executable, "-P", "-m", "jevd.clients.cli", "serve")

_START_SECONDS = 60
_EXIT_SECONDS = 60
_MOST_LOG_BYTES = 20_000_000


def read_daemon_file(home: Path) -> DaemonFile | None:
    try:
        return msgspec.json.decode(patiently((home / DAEMON_FILE).read_bytes), type=DaemonFile)
    except (FileNotFoundError, NotADirectoryError, msgspec.DecodeError):
        return None
    except OSError as error:
        raise BadSetup(
            f"{home / DAEMON_FILE} cannot be read: {error.strerror}. Set JEVD_HOME to a folder of yours."
        ) from None


def is_running(home: Path) -> bool:
    """A daemon holds the lock from before it listens until it has exited, so this is true through both."""
    import filelock  # slow to import, and not needed while a daemon answers

    try:
        with filelock.FileLock(home / LOCK_FILE, timeout=0, mode=0o600):
            return False
    except filelock.Timeout:
        return True


async def await_exit(home: Path) -> None:
    try:
        async with asyncio.timeout(_EXIT_SECONDS):
            while is_running(home):  # noqa: ASYNC110 (it is another process)
                await asyncio.sleep(0.02)
    except TimeoutError:
        raise ClientError(f"The daemon was told to stop, and is still there after {_EXIT_SECONDS} s.") from None


async def start_daemon(environment: Mapping[str, str], *, only_after_crash: bool = False) -> None:
    """Starts one in the background, unless another client gets there first. Returns when it has announced itself."""
    home = home_folder(environment)
    async with starting_alone(home):
        # In this order: one that is stopping has its daemon.json until just before it lets go of the lock.
        if not is_running(home) and not (only_after_crash and read_daemon_file(home) is None):
            await launch(home, environment)


@asynccontextmanager
async def starting_alone(home: Path) -> AsyncIterator[None]:
    """One client at a time starts or replaces the daemon of a home."""
    import filelock

    try:
        await asyncio.to_thread(make_private_folder, home)
        async with filelock.AsyncFileLock(home / "start.lock", timeout=_START_SECONDS, mode=0o600):
            yield
    except filelock.Timeout:
        raise Unreachable(f"Another client has been starting a daemon for too long. See {home / LOG_FILE}.") from None
    except OSError as error:
        raise BadSetup(
            f"The home folder {home} cannot be used: {error.strerror}. Set JEVD_HOME to a folder of yours."
        ) from None


async def launch(home: Path, environment: Mapping[str, str]) -> None:
    process = _spawn(home, environment, detached=True)
    await asyncio.to_thread(_await_announcement, process, home)
    process.returncode = 0  # it outlives this client on purpose; this keeps Popen from warning of that


@contextmanager
def ephemeral_daemon(environment: Mapping[str, str] = os.environ, *, pages: int = 0) -> Iterator[Endpoint]:
    """A daemon with the user's settings and a journal of its own. It ends with the block, or with this process.

    `pages` is how many its runs will open, where that is known. It then starts the browser as it starts itself.
    """
    settings, _ = settings_file(environment)
    inherited = {"JEVD_SETTINGS": str(settings)} if settings.exists() else {}
    inherited["JEVD_TOKEN"] = ""  # that one is another daemon's, and others may know it
    with tempfile.TemporaryDirectory(prefix="jevd-", ignore_cleanup_errors=True) as folder:
        process = _spawn(Path(folder), {**environment, **inherited}, "--pages", str(pages), detached=False)
        announced: DaemonFile | None = None
        try:
            announced = _await_announcement(process, Path(folder))
            yield Endpoint(announced.url, announced.token)
        finally:
            if announced is None:
                process.kill()  # it may be far from ready to hear that it should stop
            try:
                process.communicate(timeout=30)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


def _spawn(home: Path, environment: Mapping[str, str], *more_flags: str, detached: bool) -> subprocess.Popen[bytes]:
    log = home / LOG_FILE
    if log.exists() and log.stat().st_size > _MOST_LOG_BYTES:
        with suppress(PermissionError):  # on Windows, while someone follows it
            log.replace(log.with_suffix(".log.old"))
    make_private_file(log)
    environment = {**environment, "JEVD_HOME": str(home)}
    if environment.get("JEVD_SETTINGS"):
        environment["JEVD_SETTINGS"] = str(settings_file(environment)[0])
    flags = ("--on-demand",) if detached else ("--host", "127.0.0.1", "--port", "0", "--until-stdin-closes")
    with log.open("ab") as output:
        return start_apart(  # Ctrl-C is for the client, which then cancels its run
            (*SERVE, *flags, *more_flags),
            outlives=detached,
            env=environment,
            cwd=home,
            stdin=subprocess.DEVNULL if detached else subprocess.PIPE,
            stdout=output,
            stderr=output,
        )


def _await_announcement(process: subprocess.Popen[bytes], home: Path) -> DaemonFile:
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline:
        announced = read_daemon_file(home)
        if announced is not None and runs_as(process, announced.pid):
            return announced
        if process.poll() is not None:
            said = (home / LOG_FILE).read_text("utf-8", "replace").rstrip().rpartition("\n")[2].removeprefix("jevd: ")
            raise (BadSetup if process.returncode == USAGE_EXIT_CODE else ClientError)(
                f"The daemon did not start. {said}"
            )
        time.sleep(0.01)
    process.kill()
    raise Unreachable(f"The daemon did not start within {_START_SECONDS} s. See {home / LOG_FILE}.")
