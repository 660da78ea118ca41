from urllib.parse import urlsplit

import anyio
import pytest

HANDSHAKE = {
    "Host": "127.0.0.1",
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}
SETTINGS = 'allowed_origins = ["https://CI.example.com/"]\nallowed_hosts = ["Jevd.example.com"]'


async def knock(daemon, headers, path="/"):
    lines = [f"GET {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items() if value is not None)]
    async with await anyio.connect_tcp("127.0.0.1", urlsplit(daemon.endpoint.url).port) as stream:
        await stream.send("\r\n".join([*lines, "", ""]).replace("TOKEN", daemon.endpoint.token).encode())
        reply = (await stream.receive()).decode()
    return int(reply.split()[1]), reply


@pytest.mark.parametrize(
    ("headers", "status", "says"),
    [
        ({}, 101, "Jevd-Protocol: 1"),
        ({"Authorization": "bearer TOKEN"}, 101, "Jevd-Oldest-Protocol: 1"),
        ({"Authorization": None}, 401, "daemon.json"),
        ({"Authorization": "Bearer"}, 401, "WWW-Authenticate: Bearer"),
        ({"Authorization": "Bearer TOKENx"}, 401, "daemon.json"),
        ({"Authorization": "Bearer é"}, 401, "daemon.json"),
        ({"Authorization": "Basic TOKEN"}, 401, "Bearer"),
        ({"Origin": "https://other.example.com"}, 403, "allowed_origins"),
        ({"Origin": "http://127.0.0.1"}, 403, "allowed_origins"),
        ({"Origin": "null"}, 403, "allowed_origins"),
        ({"Origin": ""}, 403, "allowed_origins"),
        ({"Origin": "https://ci.example.com.example.org"}, 403, "allowed_origins"),
        ({"Origin": "https://ci.example.com"}, 101, ""),
        ({"Origin": "https://ci.example.com", "Authorization": None}, 401, ""),
        ({"Host": "rebound.example.com:8765"}, 403, "allowed_hosts"),
        ({"Host": "[oops"}, 403, "allowed_hosts"),
        ({"Host": "jevd.example.com:443"}, 101, ""),
        ({"Host": "localhost:8765"}, 101, ""),
        ({"Host": "[::1]:8765"}, 101, ""),
    ],
)
async def test_who_may_connect(serving, headers, status, says):
    async with serving(SETTINGS) as (daemon, _):
        found, reply = await knock(daemon, HANDSHAKE | {"Authorization": "Bearer TOKEN"} | headers)
        assert found == status
        assert says in reply
        assert daemon.endpoint.token not in reply


async def test_a_token_in_the_url_is_not_taken(serving):
    async with serving() as (daemon, _):
        assert (await knock(daemon, HANDSHAKE, "/?token=TOKEN"))[0] == 401


@pytest.mark.parametrize("path", ["/health", "/healthz", "/health?probe=1"])
async def test_health_needs_no_token_and_reveals_nothing(serving, path):
    async with serving() as (daemon, _):
        status, reply = await knock(daemon, {"Host": "anything"}, path)
        head, body = reply.split("\r\n\r\n")
        assert (status, body) == (200, "ok\n")
        names = {line.partition(":")[0] for line in head.splitlines()[1:]}
        assert names == {"Date", "Connection", "Content-Length", "Content-Type"}
        assert (await knock(daemon, HANDSHAKE, path))[0] == 200, "and it is no way in"
