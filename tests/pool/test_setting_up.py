"""Keys, addresses, credentials and TLS, and the error for each that is wrong."""

import os
import secrets
import socket
import subprocess
import sys

import nkeys
import pytest
import trustme

from jevd.clients.errors import BadSetup, Unreachable
from jevd.clients.pool import executor
from jevd.daemon.worker import worker
from jevd.pool import BadPool, PoolLost
from jevd.pool.bus import open_bus
from jevd.pool.dialling import Address
from jevd.pool.seal import Seal, Unreadable
from tests.fixtures.daemon import clean_environment
from tests.fixtures.pool import open_nats

KEY = {"JEVD_POOL_KEY": secrets.token_hex(32)}


async def connect(url, **variables):
    async with open_bus(url, KEY | variables, 0) as bus:
        return bus.link.is_connected


@pytest.mark.parametrize("key", ["", "hunter2", "a long phrase " * 6, "0" * 64, "0123456789abcdef" * 4, "9f" * 16])
def test_a_weak_or_missing_key_is_refused(key):
    with pytest.raises(BadPool, match="openssl rand -hex 32"):
        Seal({"JEVD_POOL_KEY": key})


def test_a_seal_opens_only_with_its_key_and_in_its_place():
    seal, other = Seal(KEY), Seal({"JEVD_POOL_KEY": secrets.token_hex(32)})
    sealed = seal.close("here", b"text")
    assert seal.open("here", sealed) == b"text"
    for who, place, data in (
        (other, "here", sealed),
        (seal, "there", sealed),
        (seal, "here", sealed[:-1]),
        (seal, "here", b""),
    ):
        with pytest.raises(Unreadable):
            who.open(place, data)


@pytest.mark.parametrize("url", ["", "localhost:4222", "http://a", "nats://", "nats://a:port", "nats://u:pw@a/b"])
def test_a_bad_address_is_refused(url):
    with pytest.raises(BadPool, match="like nats://HOST:4222"):
        Address(url, {})


async def test_no_server_is_told_without_the_password():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(PoolLost, match="No NATS server answers") as raised:
            await connect(f"nats://ada:hunter2@127.0.0.1:{unused.getsockname()[1]}")
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("hidden", "code", "said"), [("sys.modules['nats'] = None", 2, '"/path/to/jevd[pool]"'), ("", 2, "JEVD_POOL_KEY")]
)
def test_the_extra_is_needed_and_imported_only_for_a_pool(hidden, code, said):
    script = f"""import sys; {hidden}
import jevd.daemon.serve, jevd.clients.cli.run, jevd.clients.cli.serve, jevd.clients.cli.status
assert not sys.modules.get("nats") and "nacl" not in sys.modules
jevd.clients.cli.main()"""
    command = [sys.executable, "-c", script, "status", "--pool", "nats://127.0.0.1:9"]
    done = subprocess.run(command, env=clean_environment(), capture_output=True, text=True)
    assert (done.returncode, said in done.stderr) == (code, True), done.stderr


@pytest.mark.slow
async def test_a_server_without_jetstream_is_told():
    with open_nats(jetstream=False) as nats, pytest.raises(BadPool, match="no JetStream"):
        await connect(nats.url)


@pytest.mark.slow
async def test_passwords_and_nkeys():
    seed = nkeys.encode_seed(os.urandom(32), nkeys.PREFIX_BYTE_USER)
    public = nkeys.from_seed(seed).public_key.decode()
    with open_nats(f'authorization {{users = [{{user: ada, password: "p@ss"}}, {{nkey: {public}}}]}}') as nats:
        assert await connect(nats.url, JEVD_POOL_USER="ada", JEVD_POOL_PASSWORD="p@ss")
        assert await connect(nats.url.replace("//", "//ada:p%40ss@"))
        assert await connect(nats.url, JEVD_POOL_NKEY=seed.decode())
        for wrong in ({}, {"JEVD_POOL_USER": "ada", "JEVD_POOL_PASSWORD": "other"}):
            with pytest.raises(BadPool, match="refused the credentials"):
                await connect(nats.url, **wrong)
        for wrong in ({"JEVD_POOL_NKEY": "SUnonsense"}, {"JEVD_POOL_CREDS": __file__}):
            with pytest.raises(BadPool, match="JEVD_POOL_CREDS"):
                await connect(nats.url, **wrong)
        with pytest.raises(BadPool, match="does not offer it"):
            await connect(nats.url.replace("nats:", "tls:"))


@pytest.mark.slow
async def test_tls_with_a_client_certificate_and_a_token(tmp_path):
    authority, ca, pem = trustme.CA(), tmp_path / "ca.pem", tmp_path / "both.pem"
    authority.cert_pem.write_to_path(ca)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    tls = f'tls {{cert_file: "{pem}", key_file: "{pem}", ca_file: "{ca}", verify: true, timeout: 5}}'
    with open_nats(f"{tls}\nauthorization {{token: sesame}}") as nats:
        url = nats.url.replace("nats:", "tls:")
        assert await connect(url, JEVD_POOL_CA=str(ca), JEVD_POOL_CERT=str(pem), JEVD_POOL_TOKEN="sesame")
        with pytest.raises(BadPool, match="not trusted"):
            await connect(url)
        with pytest.raises(BadPool, match="JEVD_POOL_CERT"):
            await connect(url, JEVD_POOL_CA=str(ca), JEVD_POOL_TOKEN="sesame")


async def test_a_client_is_told_why_no_worker_fits(office, monkeypatch):
    async def join(*labels):
        async with office.client(*labels):
            pass

    monkeypatch.setattr(executor, "_JOINING_SECONDS", 0)
    with pytest.raises(Unreachable, match="has no worker"):
        await join()
    monkeypatch.setattr(worker, "VERSION", "9.9")
    async with office.worker("linux"):
        with pytest.raises(BadSetup, match=r"the workers run 9\.9"):
            await join("linux")
        with pytest.raises(BadSetup, match=r"has the label mac\. Their labels are: linux"):
            await join("mac")
        async with office.worker("mac"):
            with pytest.raises(BadSetup, match=r"No one worker .* has both of the labels linux and mac"):
                await join("linux", "mac")
        office.nats.environment = KEY
        with pytest.raises(BadSetup, match="another JEVD_POOL_KEY"):
            await join()
        with pytest.raises(BadPool, match="another JEVD_POOL_KEY"):
            async with office.worker():
                pass
    async with office.worker():  # the key is changed once all workers have left
        pass
