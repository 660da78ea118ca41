import json
import signal
import socket
import ssl
import subprocess
import sys
from contextlib import AsyncExitStack, closing

import anyio
import pytest
import trustme
from websockets.exceptions import ConnectionClosed, InvalidStatus

from jevd.daemon import serve
from jevd.daemon.journal.store import Store
from jevd.daemon.settings import BadSettings, Settings, Tls
from tests.fixtures.daemon import Daemon, clean_environment, open_daemon, run_jevd
from tests.fixtures.ledger import open_ledger
from tests.fixtures.systems import IS_WINDOWS, is_private, not_on_windows
from tests.fixtures.wire import NO_BROWSER, QUICK_RUN, eventually, open_wire, request, silent_app


def refused(home, *arguments, **variables):
    done = run_jevd("serve", *arguments, environment=clean_environment(JEVD_HOME=home, **variables), timeout=60)
    assert "Traceback" not in done.stderr
    return done.returncode, done.stderr


def test_one_daemon_a_home_announced_to_its_owner_alone():
    with open_daemon() as daemon:
        file = daemon.home / "daemon.json"
        announced = json.loads(file.read_text())
        assert announced.keys() == {"url", "token", "pid", "version", "setup"}
        assert announced["url"].startswith("ws://127.0.0.1:")
        assert is_private(file)

        code, said = refused(daemon.home)
        assert (code, "already" in said) == (3, True)
        assert json.loads(file.read_text()) == announced
        status = daemon.cli("status").stdout
        assert all(word in status for word in ("uptime", "queue", "memory", "models", "steps"))

        if IS_WINDOWS:
            daemon.ask_to_stop()
        else:
            daemon.process.send_signal(signal.SIGINT)
        assert daemon.process.wait(40) == 0
        assert not file.exists()
        assert [json.loads(line)["event"] for line in daemon.log().splitlines()] == ["daemon.ready", "daemon.stopping"]
        assert announced["token"] not in daemon.log()


@pytest.mark.parametrize(
    ("file", "text", "variables", "code", "says"),
    [
        ("settings.toml", "prot = 1", {}, 2, "Did you mean `port`?"),
        ("settings.toml", "", {"JEVD_TOKEN": "0123456789abcdef  # for CI"}, 2, "no space or comment"),
        ("settings.toml", "", {"JEVD_LLM_PRESET": "opnai", "JEVD_LLM_MODEL": "m"}, 2, "JEVD_LLM_PRESET"),
        ("journal.sqlite", "my notes\n" * 999, {}, 3, "journal.sqlite is damaged"),
    ],
    ids=["setting", "token", "model", "journal"],
)
def test_a_daemon_that_cannot_start_says_why(tmp_path, file, text, variables, code, says):
    (tmp_path / file).write_text(text)
    found, said = refused(tmp_path, **variables)
    assert found == code
    assert says in said
    assert (tmp_path / file).read_text() == text
    assert not (tmp_path / "daemon.json").exists()


def test_a_short_token_is_refused(tmp_path):
    with pytest.raises(BadSettings, match="16 or more"):
        serve._token({"JEVD_TOKEN": "x" * 15}, tmp_path, is_activated=False)
    assert serve._token({"JEVD_TOKEN": "x" * 16 + "\r\n"}, tmp_path, is_activated=False) == "x" * 16


@not_on_windows("it has no limit on descriptors")
async def test_the_limit_on_connections_is_reached_in_a_shell_that_allows_few_descriptors(tmp_path):
    import resource

    (tmp_path / "settings.toml").write_text("[limits]\nconnections = 80")
    daemon = Daemon(tmp_path, clean_environment(JEVD_HOME=tmp_path))
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    daemon.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, hard)))
    async with AsyncExitStack() as stack:
        stack.callback(daemon.stop)
        for _ in range(80):
            await stack.enter_async_context(open_wire(daemon.endpoint))
        with pytest.raises(InvalidStatus, match="503"):
            await stack.enter_async_context(open_wire(daemon.endpoint))


def test_a_home_that_is_a_file(tmp_path):
    (tmp_path / "home").touch()
    code, said = refused(tmp_path / "home")
    assert (code, "set JEVD_HOME" in said) == (3, True)


def test_an_address_that_cannot_be_had():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(serve.CannotServe, match="already in use"):
        serve._listen(Settings(port=taken.getsockname()[1]))
    with pytest.raises(serve.CannotServe, match="no such host"):
        serve._listen(Settings(host="é" * 99))


@pytest.mark.slow
async def test_sigterm_lets_a_run_finish_refuses_new_ones_and_interrupts_those_that_wait():
    with open_ledger() as ledger, open_daemon("[limits]\nbrowser_contexts = 1\ndrain_seconds = 60") as daemon:
        async with open_wire(daemon.endpoint) as wire:
            await wire.result("events.subscribe")
            ledger.may_answer.clear()
            first, second = [(await wire.result("run.submit", **ledger.run(name)))["run"] for name in ("Ada", "Bob")]
            await eventually(lambda: anyio.to_thread.run_sync(len, ledger.entries), 90)

            daemon.ask_to_stop()
            assert (await wire.result("run.wait", run=second))["reason"] == "interrupted"
            assert "stopping" in (await wire.error("run.submit", **QUICK_RUN))["message"]
            ledger.may_answer.set()
            with pytest.raises(ConnectionClosed) as closed:
                await wire.events_through(10**9)
        assert closed.value.rcvd.code == 1001
        assert (wire.events[-1]["run"], wire.events[-1]["verdict"]) == (first, "passed")
        assert daemon.process.wait(40) == 0
        assert ledger.entries == ["Ada"]


async def test_the_drain_has_a_deadline_that_a_stalled_client_cannot_move():
    with (
        open_daemon(f"[limits]\ndrain_seconds = 0.1\nsend_seconds = 600\n{NO_BROWSER}") as daemon,
        silent_app() as slow_run,
    ):
        async with open_wire(daemon.endpoint, narrow=True) as stalled:
            run = (await stalled.result("run.submit", **slow_run))["run"]
            stalled.stop_reading()
            await stalled.send(json.dumps({"id": "x" * 10_000_000}))
            assert daemon.cli("stop").stdout == "Stopped.\n"
            assert daemon.process.wait(40) == 0
        with closing(Store(daemon.home / "journal.sqlite")) as store:
            assert json.loads(store.run(run)[1])["reason"] == "interrupted"
        assert "Traceback" not in daemon.log()


async def test_tls(tmp_path):
    authority = trustme.CA()
    authority.issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(tmp_path / "server.pem")
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    trusting = ssl.create_default_context(cafile=tmp_path / "ca.pem")
    settings = '[tls]\ncertificate = "server.pem"\nname = "localhost"\n[limits]\nsend_seconds = 2'
    with open_daemon(settings, home=tmp_path) as daemon:
        assert daemon.url.startswith("wss://localhost:")
        async with open_wire(daemon.endpoint, ssl=trusting) as wire:
            is_whole = (await wire.exchange({"id": "x" * 3_000_000}))["id"] == "x" * 3_000_000
            assert is_whole
            async with open_wire(daemon.endpoint, narrow=True, ssl=trusting) as stalled:
                stalled.stop_reading()
                for _ in range(3):  # TLS takes in the first answer whole, however large
                    await stalled.send([request("rpc.discover", number) for number in range(150)])
                await eventually(lambda: anyio.to_thread.run_sync(lambda: "client.dropped" in daemon.log()), 90)
        assert daemon.cli("status", environment={"SSL_CERT_FILE": str(tmp_path / "ca.pem")}).returncode == 0
        assert "not trusted" in daemon.cli("status").stderr
        assert "Traceback" not in daemon.log()


def test_tls_files_that_do_not_fit(tmp_path):
    one, other = trustme.CA().issue_cert("localhost"), trustme.CA().issue_cert("localhost")
    one.cert_chain_pems[0].write_to_path(certificate := tmp_path / "cert.pem")
    other.private_key_pem.write_to_path(tmp_path / "other.pem")
    for key, says in (("other.pem", "key values mismatch"), ("gone.pem", "No such file")):
        with pytest.raises(BadSettings, match=f"{key}.*{says}"):
            serve._tls(Tls(certificate=str(certificate), key=str(tmp_path / key)))


def test_listening_beyond_loopback_without_tls_is_warned_of(tmp_path):
    # In a network of its own, where there is nothing beyond loopback to listen to.
    alone = ["unshare", "--map-root-user", "--net"]
    if sys.platform != "linux" or subprocess.run([*alone, "true"], check=False).returncode:
        pytest.skip("it needs a network namespace")
    command = [*alone, sys.executable, "-m", "jevd.clients.cli", "serve", "--host", "0.0.0.0", "--until-stdin-closes"]
    done = subprocess.run(
        command, env=clean_environment(JEVD_HOME=tmp_path), input=b"", capture_output=True, check=True
    )
    warning, ready, _ = map(json.loads, done.stderr.splitlines())
    assert (warning["event"], "[tls]" in warning["advice"]) == ("daemon.unencrypted", True)
    assert ready["url"].startswith("ws://127.0.0.1:")
