import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread

import anyio
import psutil
import pytest

from jevd.clients.link import Endpoint
from jevd.clients.local_daemon import read_daemon_file
from jevd.daemon.settings import BadSettings
from jevd.daemon.systemd import Systemd
from jevd.protocol.home import fingerprint
from tests.fixtures.daemon import JEVD, clean_environment
from tests.fixtures.wire import open_wire

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")

UNITS = Path(__file__).parents[2] / "systemd"


@contextmanager
def activated(listener, **variables):
    """Starts a daemon as systemd does: the socket is descriptor 3, and LISTEN_PID is the daemon's own."""
    script = 'exec 3<&0 </dev/null; LISTEN_FDS=1 LISTEN_PID=$$ exec "$@"'
    command = ["sh", "-c", script, "sh", *JEVD, "serve"]
    with subprocess.Popen(
        command, stdin=listener, env=clean_environment(**variables), stderr=subprocess.PIPE
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def manager(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as datagrams:
        datagrams.bind(str(tmp_path / "n"))
        datagrams.settimeout(60)
        yield datagrams


def hear(manager, state):
    while manager.recv(100) != state:
        pass


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
@pytest.mark.parametrize("scope", ["user", "system"])
def test_the_units_verify(tmp_path, scope):
    for unit in (UNITS / scope).iterdir():
        # It insists that the program exists.
        (tmp_path / unit.name).write_text(re.sub(r"(?<=ExecStart=)\S+/jevd", sys.executable, unit.read_text()))
    command = ["systemd-analyze", f"--{scope}", "verify", tmp_path / "jevd.service", tmp_path / "jevd.socket"]
    environment = os.environ | {"XDG_RUNTIME_DIR": str(tmp_path)}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert "jevd." not in done.stderr  # an unknown directive is only warned of


def test_the_drop_in_for_a_worker_verifies(tmp_path):
    (tmp_path / "jevd.service.d").mkdir()
    copies = {each: tmp_path / each.name for each in (UNITS / "system").iterdir()}
    for unit, copy in (copies | {UNITS / "pool.conf": tmp_path / "jevd.service.d" / "pool.conf"}).items():
        text = re.sub(r"(?m)^#(?=\w+=)", "", unit.read_text())
        copy.write_text(re.sub(r"(?<=ExecStart=)\S+/jevd", sys.executable, text))
    done = subprocess.run(["systemd-analyze", "verify", tmp_path / "jevd.service"], capture_output=True, text=True)
    assert (done.returncode, "jevd." in done.stderr) == (0, False), done.stderr


def test_readiness_waits_for_room_in_a_full_queue(manager):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as other_unit, suppress(BlockingIOError):
        other_unit.setblocking(False)
        while True:
            other_unit.sendto(b"STATUS=busy", manager.getsockname())
    notifying = Thread(target=Systemd({"NOTIFY_SOCKET": manager.getsockname()}).notify, args=["READY=1"])
    notifying.start()
    notifying.join(0.2)
    hear(manager, b"READY=1")


async def test_activation_readiness_watchdog_and_credentials(tmp_path, manager):
    (credentials := tmp_path / "credentials").mkdir()
    (credentials / "JEVD_TOKEN").write_text("a-token-from-a-credential\n")
    (credentials / "TYPESAFE_API_KEY").write_text("a-key\n")
    (credentials / "tls.key").write_bytes(b"\xff")
    variables = {"NOTIFY_SOCKET": manager.getsockname(), "WATCHDOG_USEC": 100_000, "CREDENTIALS_DIRECTORY": credentials}
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        activated(listener, JEVD_HOME=tmp_path, TYPESAFE_BASE_URL="http://127.0.0.1:9", **variables) as process,
    ):
        endpoint = Endpoint(f"ws://127.0.0.1:{listener.getsockname()[1]}", "a-token-from-a-credential")
        assert manager.recv(100) == b"READY=1"
        assert read_daemon_file(tmp_path).url == endpoint.url
        assert [manager.recv(100) for _ in range(3)] == [b"WATCHDOG=1"] * 3
        async with open_wire(endpoint) as wire:
            status = await wire.result("daemon.status")
        assert status["model_settings"]["TYPESAFE_API_KEY"] == fingerprint("a-key")
        listening = [each for each in psutil.Process(process.pid).net_connections() if each.status == "LISTEN"]
        assert [each.fd for each in listening] == [3]
        process.terminate()
        hear(manager, b"STOPPING=1")
        assert process.wait(40) == 0


async def test_a_client_that_calls_between_two_daemons_is_served_with_the_token_it_has(tmp_path, manager):
    variables = {"JEVD_HOME": tmp_path, "NOTIFY_SOCKET": manager.getsockname()}
    with socket.create_server(("127.0.0.1", 0)) as listener:
        with activated(listener, **variables) as first:
            hear(manager, b"READY=1")
            first.terminate()
            assert first.wait(40) == 0
        announced = read_daemon_file(tmp_path)
        with socket.create_connection(listener.getsockname()) as early, activated(listener, **variables) as second:
            async with open_wire(announced, sock=early, open_timeout=60) as wire:
                assert (await wire.result("daemon.status"))["pid"] == second.pid


@pytest.mark.skipif(not shutil.which("systemd-socket-activate"), reason="systemd is not installed")
async def test_systemd_s_own_activator_starts_it_on_the_first_connection(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    endpoint = Endpoint(f"ws://{address}", "a-token-from-the-unit")
    variables = (f"--setenv=JEVD_HOME={tmp_path}", f"--setenv=JEVD_TOKEN={endpoint.token}")
    command = ["systemd-socket-activate", f"--listen={address}", *variables, *JEVD, "serve"]
    async with await anyio.open_process(command, env=clean_environment(SYSTEMD_LOG_TARGET="console")) as process:
        try:
            assert b"Listening" in await process.stderr.receive()
            assert read_daemon_file(tmp_path) is None
            async with open_wire(endpoint, open_timeout=60) as wire:
                assert (await wire.result("daemon.status"))["pid"] == process.pid
        finally:
            process.kill()


def test_a_socket_that_clients_could_not_use_is_refused(tmp_path):
    with socket.socket(socket.AF_UNIX) as listener, activated(listener, JEVD_HOME=tmp_path) as process:
        assert b"exactly one TCP socket" in process.communicate(timeout=60)[1]
        assert process.returncode == 2


def test_what_is_meant_for_another_process_is_ignored_and_hidden_from_children():
    environment = {"LISTEN_FDS": "1", "LISTEN_PID": "1", "LISTEN_FDNAMES": "jevd", "CREDENTIALS_DIRECTORY": "/nowhere"}
    environment |= {"NOTIFY_SOCKET": "/nowhere", "WATCHDOG_USEC": "1", "WATCHDOG_PID": "1", "PATH": "/bin"}
    systemd = Systemd(environment)
    assert (systemd.listener, environment) == (None, {"PATH": "/bin"})
    systemd.notify("READY=1")
    with pytest.raises(BadSettings, match="/nowhere cannot be read"):
        systemd.credentials()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has abstract sockets")
def test_notifying_an_abstract_socket():
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind("")
        Systemd({"NOTIFY_SOCKET": "@" + manager.getsockname()[1:].decode()}).notify("READY=1")
        assert manager.recv(100, socket.MSG_DONTWAIT) == b"READY=1"
